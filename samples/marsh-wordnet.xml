<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE LexicalResource SYSTEM "http://globalwordnet.github.io/schemas/WN-LMF-1.0.dtd">
<!-- A sample for lexlint, with mistakes on purpose. The language is invented. -->
<LexicalResource xmlns:dc="http://purl.org/dc/elements/1.1/">
  <Lexicon id="marsh" label="Marsh wordnet" language="qaa" email="marsh@example.org" license="MIT" version="1">
    <LexicalEntry id="marsh-babi">
      <Lemma writtenForm="babi" partOfSpeech="n"/>
      <Sense id="marsh-babi-1" synset="marsh-s-mist"/>
    </LexicalEntry>
    <LexicalEntry id="marsh-bago">
      <Lemma writtenForm="bago" partOfSpeech="n"/>
      <Sense id="marsh-bago-1" synset="marsh-s-uncle"/>
    </LexicalEntry>
    <LexicalEntry id="marsh-bamu">
      <Lemma writtenForm="bamu" partOfSpeech="n"/>
      <Sense id="marsh-bamu-1" synset="marsh-s-rice"/>
    </LexicalEntry>
    <LexicalEntry id="marsh-bano">
      <Lemma writtenForm="bano" partOfSpeech="a"/>
      <Sense id="marsh-bano-1" synset="marsh-s-wide"/>
    </LexicalEntry>
    <LexicalEntry id="marsh-bewa">
      <Lemma writtenForm="bewa" partOfSpeech="a"/>
      <Sense id="marsh-bewa-1" synset="marsh-s-dark"/>
    </LexicalEntry>
    <LexicalEntry id="marsh-bodeda">
      <Lemma writtenForm="bodeda" partOfSpeech="v"/>
      <Sense id="marsh-bodeda-1" synset="marsh-s-laugh"/>
    </LexicalEntry>
    <LexicalEntry id="marsh-dabi">
      <Lemma writtenForm="dabi" partOfSpeech="n"/>
      <Sense id="marsh-dabi-1" synset="marsh-s-river"/>
    </LexicalEntry>
    <LexicalEntry id="marsh-dala">
      <Lemma writtenForm="dala" partOfSpeech="a"/>
      <Sense id="marsh-dala-1" synset="marsh-s-bitter"/>
    </LexicalEntry>
    <LexicalEntry id="marsh-data">
      <Lemma writtenForm="data" partOfSpeech="v"/>
      <Sense id="marsh-data-1" synset="marsh-s-weave"/>
    </LexicalEntry>
    <LexicalEntry id="marsh-dawi">
      <Lemma writtenForm="dawi" partOfSpeech="v"/>
      <Sense id="marsh-dawi-1" synset="marsh-s-build"/>
    </LexicalEntry>
    <LexicalEntry id="marsh-dege">
      <Lemma writtenForm="dege" partOfSpeech="n"/>
      <Sense id="marsh-dege-1" synset="marsh-s-salt"/>
    </LexicalEntry>
    <LexicalEntry id="marsh-diko">
      <Lemma writtenForm="diko" partOfSpeech="n"/>
      <Sense id="marsh-diko-1" synset="marsh-s-egg"/>
    </LexicalEntry>
    <LexicalEntry id="marsh-dokile">
      <Lemma writtenForm="dokile" partOfSpeech="v"/>
      <Sense id="marsh-dokile-1" synset="marsh-s-lend"/>
    </LexicalEntry>
    <LexicalEntry id="marsh-domu">
      <Lemma writtenForm="domu" partOfSpeech="n"/>
      <Sense id="marsh-domu-1" synset="marsh-s-eel"/>
    </LexicalEntry>
    <LexicalEntry id="marsh-domubu">
      <Lemma writtenForm="domubu" partOfSpeech="a"/>
      <Sense id="marsh-domubu-1" synset="marsh-s-quick"/>
    </LexicalEntry>
    <LexicalEntry id="marsh-gade">
      <Lemma writtenForm="gade" partOfSpeech="a"/>
      <Sense id="marsh-gade-1" synset="marsh-s-narrow"/>
    </LexicalEntry>
    <LexicalEntry id="marsh-gaga">
      <Lemma writtenForm="gaga" partOfSpeech="a"/>
      <Sense id="marsh-gaga-1" synset="marsh-s-tired"/>
    </LexicalEntry>
    <LexicalEntry id="marsh-gage">
      <Lemma writtenForm="gage" partOfSpeech="v"/>
      <Sense id="marsh-gage-1" synset="marsh-s-dig"/>
    </LexicalEntry>
    <LexicalEntry id="marsh-gaka">
      <Lemma writtenForm="gaka" partOfSpeech="a"/>
      <Sense id="marsh-gaka-1" synset="marsh-s-new"/>
    </LexicalEntry>
    <LexicalEntry id="marsh-gala">
      <Lemma writtenForm="gala" partOfSpeech="n"/>
      <Sense id="marsh-gala-1" synset="marsh-s-net"/>
    </LexicalEntry>
    <LexicalEntry id="marsh-gate">
      <Lemma writtenForm="gate" partOfSpeech="n"/>
      <Sense id="marsh-gate-1" synset="marsh-s-lamp"/>
    </LexicalEntry>
    <LexicalEntry id="marsh-gawedo">
      <Lemma writtenForm="gawedo" partOfSpeech="v"/>
      <Sense id="marsh-gawedo-1" synset="marsh-s-harvest"/>
    </LexicalEntry>
    <LexicalEntry id="marsh-genu">
      <Lemma writtenForm="genu" partOfSpeech="n"/>
      <Sense id="marsh-genu-1" synset="marsh-s-bridge"/>
    </LexicalEntry>
    <LexicalEntry id="marsh-gete">
      <Lemma writtenForm="gete" partOfSpeech="v"/>
      <Sense id="marsh-gete-1" synset="marsh-s-wait"/>
    </LexicalEntry>
    <LexicalEntry id="marsh-goboro">
      <Lemma writtenForm="goboro" partOfSpeech="n"/>
      <Sense id="marsh-goboro-1" synset="marsh-s-guest"/>
    </LexicalEntry>
    <LexicalEntry id="marsh-gonake">
      <Lemma writtenForm="gonake" partOfSpeech="a"/>
      <Sense id="marsh-gonake-1" synset="marsh-s-ripe"/>
    </LexicalEntry>
    <LexicalEntry id="marsh-goru">
      <Lemma writtenForm="goru" partOfSpeech="a"/>
      <Sense id="marsh-goru-1" synset="marsh-s-shallow"/>
    </LexicalEntry>
    <LexicalEntry id="marsh-gubu">
      <Lemma writtenForm="gubu" partOfSpeech="v"/>
      <Sense id="marsh-gubu-1" synset="marsh-s-ask"/>
    </LexicalEntry>
    <LexicalEntry id="marsh-guka">
      <Lemma writtenForm="guka" partOfSpeech="n"/>
      <Sense id="marsh-guka-1" synset="marsh-s-mud"/>
    </LexicalEntry>
    <LexicalEntry id="marsh-guwi">
      <Lemma writtenForm="guwi" partOfSpeech="n"/>
      <Sense id="marsh-guwi-1" synset="marsh-s-door"/>
    </LexicalEntry>
    <LexicalEntry id="marsh-kawo">
      <Lemma writtenForm="kawo" partOfSpeech="v"/>
      <Sense id="marsh-kawo-1" synset="marsh-s-row"/>
    </LexicalEntry>
    <LexicalEntry id="marsh-keto">
      <Lemma writtenForm="keto" partOfSpeech="n"/>
      <Sense id="marsh-keto-1" synset="marsh-s-market"/>
    </LexicalEntry>
    <LexicalEntry id="marsh-kika">
      <Lemma writtenForm="kika" partOfSpeech="n"/>
      <Sense id="marsh-kika-1" synset="marsh-s-mother"/>
    </LexicalEntry>
    <LexicalEntry id="marsh-kini">
      <Lemma writtenForm="kini" partOfSpeech="n"/>
      <Sense id="marsh-kini-1" synset="marsh-s-star"/>
    </LexicalEntry>
    <LexicalEntry id="marsh-kira">
      <Lemma writtenForm="kira" partOfSpeech="n"/>
      <Sense id="marsh-kira-1" synset="marsh-s-wind"/>
    </LexicalEntry>
    <LexicalEntry id="marsh-koweno">
      <Lemma writtenForm="koweno" partOfSpeech="v"/>
      <Sense id="marsh-koweno-1" synset="marsh-s-hunt"/>
    </LexicalEntry>
    <LexicalEntry id="marsh-kumo">
      <Lemma writtenForm="kumo" partOfSpeech="v"/>
      <Sense id="marsh-kumo-1" synset="marsh-s-throw"/>
    </LexicalEntry>
    <LexicalEntry id="marsh-kuro">
      <Lemma writtenForm="kuro" partOfSpeech="a"/>
      <Sense id="marsh-kuro-1" synset="marsh-s-heavy"/>
    </LexicalEntry>
    <LexicalEntry id="marsh-kuwi">
      <Lemma writtenForm="kuwi" partOfSpeech="n"/>
      <Sense id="marsh-kuwi-1" synset="marsh-s-island"/>
    </LexicalEntry>
    <LexicalEntry id="marsh-lakose">
      <Lemma writtenForm="lakose" partOfSpeech="n"/>
      <Sense id="marsh-lakose-1" synset="marsh-s-reed"/>
    </LexicalEntry>
    <LexicalEntry id="marsh-lani">
      <Lemma writtenForm="lani" partOfSpeech="n"/>
      <Sense id="marsh-lani-1" synset="marsh-s-boat"/>
    </LexicalEntry>
    <LexicalEntry id="marsh-lasa">
      <Lemma writtenForm="lasa" partOfSpeech="n"/>
      <Sense id="marsh-lasa-1" synset="marsh-s-otter"/>
    </LexicalEntry>
    <LexicalEntry id="marsh-lase">
      <Lemma writtenForm="lase" partOfSpeech="n"/>
      <Sense id="marsh-lase-1" synset="marsh-s-roof"/>
    </LexicalEntry>
    <LexicalEntry id="marsh-lewu">
      <Lemma writtenForm="lewu" partOfSpeech="n"/>
      <Sense id="marsh-lewu-1" synset="marsh-s-heron"/>
    </LexicalEntry>
    <LexicalEntry id="marsh-limana">
      <Lemma writtenForm="limana" partOfSpeech="a"/>
      <Sense id="marsh-limana-1" synset="marsh-s-sharp"/>
    </LexicalEntry>
    <LexicalEntry id="marsh-linasa">
      <Lemma writtenForm="linasa" partOfSpeech="v"/>
      <Sense id="marsh-linasa-1" synset="marsh-s-wade"/>
    </LexicalEntry>
    <LexicalEntry id="marsh-lolo">
      <Lemma writtenForm="lolo" partOfSpeech="n"/>
      <Sense id="marsh-lolo-1" synset="marsh-s-fire"/>
    </LexicalEntry>
    <LexicalEntry id="marsh-lono">
      <Lemma writtenForm="lono" partOfSpeech="a"/>
      <Sense id="marsh-lono-1" synset="marsh-s-smooth"/>
    </LexicalEntry>
    <LexicalEntry id="marsh-loroti">
      <Lemma writtenForm="loroti" partOfSpeech="v"/>
      <Sense id="marsh-loroti-1" synset="marsh-s-answer"/>
    </LexicalEntry>
    <LexicalEntry id="marsh-losuru">
      <Lemma writtenForm="losuru" partOfSpeech="n"/>
      <Sense id="marsh-losuru-1" synset="marsh-s-tide"/>
    </LexicalEntry>
    <LexicalEntry id="marsh-lowugu">
      <Lemma writtenForm="lowugu" partOfSpeech="a"/>
      <Sense id="marsh-lowugu-1" synset="marsh-s-sweet"/>
    </LexicalEntry>
    <LexicalEntry id="marsh-luwe">
      <Lemma writtenForm="luwe" partOfSpeech="n"/>
      <Sense id="marsh-luwe-1" synset="marsh-s-pot"/>
    </LexicalEntry>
    <LexicalEntry id="marsh-mado">
      <Lemma writtenForm="mado" partOfSpeech="n"/>
      <Sense id="marsh-mado-1" synset="marsh-s-chief"/>
    </LexicalEntry>
    <LexicalEntry id="marsh-mala">
      <Lemma writtenForm="mala" partOfSpeech="v"/>
      <Sense id="marsh-mala-1" synset="marsh-s-dry"/>
    </LexicalEntry>
    <LexicalEntry id="marsh-manata">
      <Lemma writtenForm="manata" partOfSpeech="v"/>
      <Sense id="marsh-manata-1" synset="marsh-s-float"/>
    </LexicalEntry>
    <LexicalEntry id="marsh-mara">
      <Lemma writtenForm="mara" partOfSpeech="n"/>
      <Sense id="marsh-mara-1" synset="marsh-s-song"/>
    </LexicalEntry>
    <LexicalEntry id="marsh-masa">
      <Lemma writtenForm="masa" partOfSpeech="v"/>
      <Sense id="marsh-masa-1" synset="marsh-s-carry"/>
    </LexicalEntry>
    <LexicalEntry id="marsh-mema">
      <Lemma writtenForm="mema" partOfSpeech="n"/>
      <Sense id="marsh-mema-1" synset="marsh-s-knife"/>
    </LexicalEntry>
    <LexicalEntry id="marsh-mesa">
      <Lemma writtenForm="mesa" partOfSpeech="v"/>
      <Sense id="marsh-mesa-1" synset="marsh-s-plant"/>
    </LexicalEntry>
    <LexicalEntry id="marsh-meta">
      <Lemma writtenForm="meta" partOfSpeech="n"/>
      <Sense id="marsh-meta-1" synset="marsh-s-child"/>
    </LexicalEntry>
    <LexicalEntry id="marsh-mewi">
      <Lemma writtenForm="mewi" partOfSpeech="n"/>
      <Sense id="marsh-mewi-1" synset="marsh-s-seed"/>
    </LexicalEntry>
    <LexicalEntry id="marsh-mira">
      <Lemma writtenForm="mira" partOfSpeech="n"/>
      <Sense id="marsh-mira-1" synset="marsh-s-leaf"/>
    </LexicalEntry>
    <LexicalEntry id="marsh-misawu">
      <Lemma writtenForm="misawu" partOfSpeech="n"/>
      <Sense id="marsh-misawu-1" synset="marsh-s-root"/>
    </LexicalEntry>
    <LexicalEntry id="marsh-modo">
      <Lemma writtenForm="modo" partOfSpeech="n"/>
      <Sense id="marsh-modo-1" synset="marsh-s-duck"/>
    </LexicalEntry>
    <LexicalEntry id="marsh-musama">
      <Lemma writtenForm="musama" partOfSpeech="n"/>
      <Sense id="marsh-musama-1" synset="marsh-s-village"/>
    </LexicalEntry>
    <LexicalEntry id="marsh-nali">
      <Lemma writtenForm="nali" partOfSpeech="v"/>
      <Sense id="marsh-nali-1" synset="marsh-s-cook"/>
    </LexicalEntry>
    <LexicalEntry id="marsh-naraba">
      <Lemma writtenForm="naraba" partOfSpeech="n"/>
      <Sense id="marsh-naraba-1" synset="marsh-s-storm"/>
    </LexicalEntry>
    <LexicalEntry id="marsh-nege">
      <Lemma writtenForm="nege" partOfSpeech="n"/>
      <Sense id="marsh-nege-1" synset="marsh-s-frog"/>
    </LexicalEntry>
    <LexicalEntry id="marsh-niko">
      <Lemma writtenForm="niko" partOfSpeech="n"/>
      <Sense id="marsh-niko-1" synset="marsh-s-honey"/>
    </LexicalEntry>
    <LexicalEntry id="marsh-nite">
      <Lemma writtenForm="nite" partOfSpeech="n"/>
      <Sense id="marsh-nite-1" synset="marsh-s-smoke"/>
    </LexicalEntry>
    <LexicalEntry id="marsh-nowalo">
      <Lemma writtenForm="nowalo" partOfSpeech="n"/>
      <Sense id="marsh-nowalo-1" synset="marsh-s-rope"/>
    </LexicalEntry>
    <LexicalEntry id="marsh-nuki">
      <Lemma writtenForm="nuki" partOfSpeech="n"/>
      <Sense id="marsh-nuki-1" synset="marsh-s-moon"/>
    </LexicalEntry>
    <LexicalEntry id="marsh-rake">
      <Lemma writtenForm="rake" partOfSpeech="n"/>
      <Sense id="marsh-rake-1" synset="marsh-s-rain"/>
    </LexicalEntry>
    <LexicalEntry id="marsh-rawa">
      <Lemma writtenForm="rawa" partOfSpeech="v"/>
      <Sense id="marsh-rawa-1" synset="marsh-s-sing"/>
    </LexicalEntry>
    <LexicalEntry id="marsh-rege">
      <Lemma writtenForm="rege" partOfSpeech="n"/>
      <Sense id="marsh-rege-1" synset="marsh-s-mat"/>
    </LexicalEntry>
    <LexicalEntry id="marsh-rida">
      <Lemma writtenForm="rida" partOfSpeech="v"/>
      <Sense id="marsh-rida-1" synset="marsh-s-drink"/>
    </LexicalEntry>
    <LexicalEntry id="marsh-rita">
      <Lemma writtenForm="rita" partOfSpeech="a"/>
      <Sense id="marsh-rita-1" synset="marsh-s-deep"/>
    </LexicalEntry>
    <LexicalEntry id="marsh-ruke">
      <Lemma writtenForm="ruke" partOfSpeech="v"/>
      <Sense id="marsh-ruke-1" synset="marsh-s-hide"/>
    </LexicalEntry>
    <LexicalEntry id="marsh-runika">
      <Lemma writtenForm="runika" partOfSpeech="n"/>
      <Sense id="marsh-runika-1" synset="marsh-s-ladder"/>
    </LexicalEntry>
    <LexicalEntry id="marsh-ruti">
      <Lemma writtenForm="ruti" partOfSpeech="v"/>
      <Sense id="marsh-ruti-1" synset="marsh-s-buy"/>
    </LexicalEntry>
    <LexicalEntry id="marsh-saga">
      <Lemma writtenForm="saga" partOfSpeech="n"/>
      <Sense id="marsh-saga-1" synset="marsh-s-basket"/>
    </LexicalEntry>
    <LexicalEntry id="marsh-sana">
      <Lemma writtenForm="sana" partOfSpeech="a"/>
      <Sense id="marsh-sana-1" synset="marsh-s-empty"/>
    </LexicalEntry>
    <LexicalEntry id="marsh-saru">
      <Lemma writtenForm="saru" partOfSpeech="a"/>
      <Sense id="marsh-saru-1" synset="marsh-s-cold"/>
    </LexicalEntry>
    <LexicalEntry id="marsh-seta">
      <Lemma writtenForm="seta" partOfSpeech="v"/>
      <Sense id="marsh-seta-1" synset="marsh-s-mend"/>
    </LexicalEntry>
    <LexicalEntry id="marsh-sinone">
      <Lemma writtenForm="sinone" partOfSpeech="v"/>
      <Sense id="marsh-sinone-1" synset="marsh-s-climb"/>
    </LexicalEntry>
    <LexicalEntry id="marsh-sisi">
      <Lemma writtenForm="sisi" partOfSpeech="v"/>
      <Sense id="marsh-sisi-1" synset="marsh-s-swim"/>
    </LexicalEntry>
    <LexicalEntry id="marsh-taleko">
      <Lemma writtenForm="taleko" partOfSpeech="v"/>
      <Sense id="marsh-taleko-1" synset="marsh-s-sink"/>
    </LexicalEntry>
    <LexicalEntry id="marsh-talu">
      <Lemma writtenForm="talu" partOfSpeech="n"/>
      <Sense id="marsh-talu-1" synset="marsh-s-well"/>
    </LexicalEntry>
    <LexicalEntry id="marsh-tamo">
      <Lemma writtenForm="tamo" partOfSpeech="n"/>
      <Sense id="marsh-tamo-1" synset="marsh-s-drum"/>
    </LexicalEntry>
    <LexicalEntry id="marsh-tede">
      <Lemma writtenForm="tede" partOfSpeech="a"/>
      <Sense id="marsh-tede-1" synset="marsh-s-warm"/>
    </LexicalEntry>
    <LexicalEntry id="marsh-tenita">
      <Lemma writtenForm="tenita" partOfSpeech="a"/>
      <Sense id="marsh-tenita-1" synset="marsh-s-wet"/>
    </LexicalEntry>
    <LexicalEntry id="marsh-tesi">
      <Lemma writtenForm="tesi" partOfSpeech="v"/>
      <Sense id="marsh-tesi-1" synset="marsh-s-sleep"/>
    </LexicalEntry>
    <LexicalEntry id="marsh-tiwo">
      <Lemma writtenForm="tiwo" partOfSpeech="v"/>
      <Sense id="marsh-tiwo-1" synset="marsh-s-count"/>
    </LexicalEntry>
    <LexicalEntry id="marsh-tosebo">
      <Lemma writtenForm="tosebo" partOfSpeech="a"/>
      <Sense id="marsh-tosebo-1" synset="marsh-s-old"/>
    </LexicalEntry>
    <LexicalEntry id="marsh-wamu">
      <Lemma writtenForm="wamu" partOfSpeech="v"/>
      <Sense id="marsh-wamu-1" synset="marsh-s-wash"/>
    </LexicalEntry>
    <LexicalEntry id="marsh-wela">
      <Lemma writtenForm="wela" partOfSpeech="n"/>
      <Sense id="marsh-wela-1" synset="marsh-s-paddle"/>
    </LexicalEntry>
    <LexicalEntry id="marsh-wigu">
      <Lemma writtenForm="wigu" partOfSpeech="a"/>
      <Sense id="marsh-wigu-1" synset="marsh-s-quiet"/>
    </LexicalEntry>
    <LexicalEntry id="marsh-woda">
      <Lemma writtenForm="woda" partOfSpeech="v"/>
      <Sense id="marsh-woda-1" synset="marsh-s-tie"/>
    </LexicalEntry>
    <LexicalEntry id="marsh-wubi">
      <Lemma writtenForm="wubi" partOfSpeech="n"/>
      <Sense id="marsh-wubi-1" synset="marsh-s-crab"/>
    </LexicalEntry>
    <LexicalEntry id="marsh-wuka">
      <Lemma writtenForm="wuka" partOfSpeech="n"/>
      <Sense id="marsh-wuka-1" synset="marsh-s-path"/>
    </LexicalEntry>
    <Synset id="marsh-s-mist" ili="" partOfSpeech="n">
      <Definition>a thin cloud that lies on the marsh</Definition>
    </Synset>
    <Synset id="marsh-s-uncle" ili="" partOfSpeech="n">
      <Definition>the brother of a parent</Definition>
    </Synset>
    <Synset id="marsh-s-rice" ili="" partOfSpeech="n">
      <Definition>a grain grown in flooded fields</Definition>
    </Synset>
    <Synset id="marsh-s-wide" ili="" partOfSpeech="a">
      <Definition>large from side to side</Definition>
    </Synset>
    <Synset id="marsh-s-dark" ili="" partOfSpeech="a">
      <Definition>having no light</Definition>
    </Synset>
    <Synset id="marsh-s-laugh" ili="" partOfSpeech="v">
      <Definition>to make the sound of joy</Definition>
    </Synset>
    <Synset id="marsh-s-river" ili="" partOfSpeech="n">
      <Definition>a large stream that flows to the sea</Definition>
      <SynsetRelation relType="also" target="marsh-s-bridge"/>
    </Synset>
    <Synset id="marsh-s-bitter" ili="" partOfSpeech="a">
      <Definition>having a sharp bad taste</Definition>
      <SynsetRelation relType="also" target="marsh-s-sweet"/>
    </Synset>
    <Synset id="marsh-s-weave" ili="" partOfSpeech="v">
      <Definition>to make cloth or baskets</Definition>
    </Synset>
    <Synset id="marsh-s-build" ili="" partOfSpeech="v">
      <Definition>to make a house or a boat</Definition>
    </Synset>
    <Synset id="marsh-s-salt" ili="" partOfSpeech="n">
      <Definition>white grains taken from sea water</Definition>
    </Synset>
    <Synset id="marsh-s-egg" ili="" partOfSpeech="n">
      <Definition>the round thing laid by a bird</Definition>
    </Synset>
    <Synset id="marsh-s-lend" ili="" partOfSpeech="v">
      <Definition>to give for a time</Definition>
    </Synset>
    <Synset id="marsh-s-eel" ili="" partOfSpeech="n">
      <Definition>a long thin fish of the mud</Definition>
    </Synset>
    <Synset id="marsh-s-quick" ili="" partOfSpeech="a">
      <Definition>moving in a short time</Definition>
    </Synset>
    <Synset id="marsh-s-narrow" ili="" partOfSpeech="a">
      <Definition>small from side to side</Definition>
      <SynsetRelation relType="also" target="marsh-s-wide"/>
    </Synset>
    <Synset id="marsh-s-tired" ili="" partOfSpeech="a">
      <Definition>in need of rest</Definition>
    </Synset>
    <Synset id="marsh-s-dig" ili="" partOfSpeech="v">
      <Definition>to make a hole in the ground</Definition>
    </Synset>
    <Synset id="marsh-s-new" ili="" partOfSpeech="a">
      <Definition>made a short time ago</Definition>
    </Synset>
    <Synset id="marsh-s-net" ili="" partOfSpeech="n">
      <Definition>a mesh of cord for catching fish</Definition>
      <SynsetRelation relType="also" target="marsh-s-rope"/>
    </Synset>
    <Synset id="marsh-s-lamp" ili="" partOfSpeech="n">
      <Definition>a dish of oil with a wick</Definition>
    </Synset>
    <Synset id="marsh-s-harvest" ili="" partOfSpeech="v">
      <Definition>to cut and gather a crop</Definition>
    </Synset>
    <Synset id="marsh-s-bridge" ili="" partOfSpeech="n">
      <Definition>a way built over a stream</Definition>
    </Synset>
    <Synset id="marsh-s-wait" ili="" partOfSpeech="v">
      <Definition>to stay until something happens</Definition>
    </Synset>
    <Synset id="marsh-s-guest" ili="" partOfSpeech="n">
      <Definition>a person who comes to stay</Definition>
    </Synset>
    <Synset id="marsh-s-ripe" ili="" partOfSpeech="a">
      <Definition>ready to be eaten</Definition>
    </Synset>
    <Synset id="marsh-s-shallow" ili="" partOfSpeech="a">
      <Definition>not going far down</Definition>
    </Synset>
    <Synset id="marsh-s-ask" ili="" partOfSpeech="v">
      <Definition>to put a question</Definition>
      <SynsetRelation relType="also" target="marsh-s-answer"/>
    </Synset>
    <Synset id="marsh-s-mud" ili="" partOfSpeech="n">
      <Definition>soft wet earth</Definition>
    </Synset>
    <Synset id="marsh-s-door" ili="" partOfSpeech="n">
      <Definition>the way into a house</Definition>
    </Synset>
    <Synset id="marsh-s-row" ili="" partOfSpeech="v">
      <Definition>to move a boat with oars</Definition>
    </Synset>
    <Synset id="marsh-s-market" ili="" partOfSpeech="n">
      <Definition>a place where people buy and sell</Definition>
    </Synset>
    <Synset id="marsh-s-mother" ili="" partOfSpeech="n">
      <Definition>a woman who has a child</Definition>
      <SynsetRelation relType="also" target="marsh-s-child"/>
    </Synset>
    <Synset id="marsh-s-star" ili="" partOfSpeech="n">
      <Definition>a point of light in the night sky</Definition>
    </Synset>
    <Synset id="marsh-s-wind" ili="" partOfSpeech="n">
      <Definition>air that moves</Definition>
    </Synset>
    <Synset id="marsh-s-hunt" ili="" partOfSpeech="v">
      <Definition>to chase animals for food</Definition>
    </Synset>
    <Synset id="marsh-s-throw" ili="" partOfSpeech="v">
      <Definition>to send through the air</Definition>
    </Synset>
    <Synset id="marsh-s-heavy" ili="" partOfSpeech="a">
      <Definition>hard to lift</Definition>
    </Synset>
    <Synset id="marsh-s-island" ili="" partOfSpeech="n">
      <Definition>land with water all around it</Definition>
    </Synset>
    <Synset id="marsh-s-reed" ili="" partOfSpeech="n">
      <Definition>a tall grass that grows in shallow water</Definition>
    </Synset>
    <Synset id="marsh-s-boat" ili="" partOfSpeech="n">
      <Definition>a small vessel for crossing water</Definition>
      <SynsetRelation relType="also" target="marsh-s-paddle"/>
    </Synset>
    <Synset id="marsh-s-otter" ili="" partOfSpeech="n">
      <Definition>a furry animal that hunts fish</Definition>
    </Synset>
    <Synset id="marsh-s-roof" ili="" partOfSpeech="n">
      <Definition>the cover of a house</Definition>
    </Synset>
    <Synset id="marsh-s-heron" ili="" partOfSpeech="n">
      <Definition>a grey wading bird with long legs</Definition>
    </Synset>
    <Synset id="marsh-s-sharp" ili="" partOfSpeech="a">
      <Definition>able to cut</Definition>
    </Synset>
    <Synset id="marsh-s-wade" ili="" partOfSpeech="v">
      <Definition>to walk through water</Definition>
    </Synset>
    <Synset id="marsh-s-fire" ili="" partOfSpeech="n">
      <Definition>the heat and light of burning wood</Definition>
      <SynsetRelation relType="also" target="marsh-s-smoke"/>
      <SynsetRelation relType="also" target="marsh-s-smoke"/>
    </Synset>
    <Synset id="marsh-s-smooth" ili="" partOfSpeech="a">
      <Definition>even to the touch</Definition>
    </Synset>
    <Synset id="marsh-s-answer" ili="" partOfSpeech="v">
      <Definition>to reply to a question</Definition>
    </Synset>
    <Synset id="marsh-s-tide" ili="" partOfSpeech="n">
      <Definition>the daily rise and fall of the sea</Definition>
    </Synset>
    <Synset id="marsh-s-sweet" ili="" partOfSpeech="a">
      <Definition>tasting like honey</Definition>
    </Synset>
    <Synset id="marsh-s-pot" ili="" partOfSpeech="n">
      <Definition>a clay vessel for cooking</Definition>
    </Synset>
    <Synset id="marsh-s-chief" ili="" partOfSpeech="n">
      <Definition>the leader of a village</Definition>
    </Synset>
    <Synset id="marsh-s-dry" ili="" partOfSpeech="v">
      <Definition>to take the water out of</Definition>
    </Synset>
    <Synset id="marsh-s-float" ili="" partOfSpeech="v">
      <Definition>to rest on top of water</Definition>
      <SynsetRelation relType="also" target="marsh-s-sink"/>
    </Synset>
    <Synset id="marsh-s-song" ili="" partOfSpeech="n">
      <Definition>words that are sung</Definition>
    </Synset>
    <Synset id="marsh-s-carry" ili="" partOfSpeech="v">
      <Definition>to take from one place to another</Definition>
    </Synset>
    <Synset id="marsh-s-knife" ili="" partOfSpeech="n">
      <Definition>a blade with a handle</Definition>
    </Synset>
    <Synset id="marsh-s-plant" ili="" partOfSpeech="v">
      <Definition>to put seeds in the ground</Definition>
    </Synset>
    <Synset id="marsh-s-child" ili="" partOfSpeech="n">
      <Definition>a young person</Definition>
    </Synset>
    <Synset id="marsh-s-seed" ili="" partOfSpeech="n">
      <Definition>the part of a plant that is sown</Definition>
    </Synset>
    <Synset id="marsh-s-leaf" ili="" partOfSpeech="n">
      <Definition>the flat green part of a plant</Definition>
    </Synset>
    <Synset id="marsh-s-root" ili="" partOfSpeech="n">
      <Definition>the part of a plant under the ground</Definition>
    </Synset>
    <Synset id="marsh-s-duck" ili="" partOfSpeech="n">
      <Definition>a water bird with a flat bill</Definition>
    </Synset>
    <Synset id="marsh-s-village" ili="" partOfSpeech="n">
      <Definition>a group of houses</Definition>
    </Synset>
    <Synset id="marsh-s-cook" ili="" partOfSpeech="v">
      <Definition>to make food ready with heat</Definition>
    </Synset>
    <Synset id="marsh-s-storm" ili="" partOfSpeech="n">
      <Definition>a strong wind with rain</Definition>
    </Synset>
    <Synset id="marsh-s-frog" ili="" partOfSpeech="n">
      <Definition>a small animal that jumps and swims</Definition>
    </Synset>
    <Synset id="marsh-s-honey" ili="" partOfSpeech="n">
      <Definition>the sweet food made by bees</Definition>
    </Synset>
    <Synset id="marsh-s-smoke" ili="" partOfSpeech="n">
      <Definition>the grey cloud that rises from a fire</Definition>
    </Synset>
    <Synset id="marsh-s-rope" ili="" partOfSpeech="n">
      <Definition>a thick cord of twisted fibre</Definition>
    </Synset>
    <Synset id="marsh-s-moon" ili="" partOfSpeech="n">
      <Definition>the light of the night sky</Definition>
      <SynsetRelation relType="also" target="marsh-s-moon"/>
    </Synset>
    <Synset id="marsh-s-rain" ili="" partOfSpeech="n">
      <Definition>water that falls from the clouds</Definition>
      <SynsetRelation relType="also" target="marsh-s-strom"/>
    </Synset>
    <Synset id="marsh-s-sing" ili="" partOfSpeech="v">
      <Definition>to make music with the voice</Definition>
    </Synset>
    <Synset id="marsh-s-mat" ili="" partOfSpeech="n">
      <Definition>a woven cover for the floor</Definition>
    </Synset>
    <Synset id="marsh-s-drink" ili="" partOfSpeech="v">
      <Definition>to swallow water</Definition>
    </Synset>
    <Synset id="marsh-s-deep" ili="" partOfSpeech="a">
      <Definition>going a long way down</Definition>
      <SynsetRelation relType="also" target="marsh-s-shallow"/>
    </Synset>
    <Synset id="marsh-s-hide" ili="" partOfSpeech="v">
      <Definition>to put out of sight</Definition>
    </Synset>
    <Synset id="marsh-s-ladder" ili="" partOfSpeech="n">
      <Definition>steps for climbing to a house</Definition>
    </Synset>
    <Synset id="marsh-s-buy" ili="" partOfSpeech="v">
      <Definition>to get for money</Definition>
    </Synset>
    <Synset id="marsh-s-basket" ili="" partOfSpeech="n">
      <Definition>a container woven from reeds</Definition>
    </Synset>
    <Synset id="marsh-s-empty" ili="" partOfSpeech="a">
      <Definition>having nothing inside</Definition>
    </Synset>
    <Synset id="marsh-s-cold" ili="" partOfSpeech="a">
      <Definition>having little heat</Definition>
      <SynsetRelation relType="also" target="marsh-s-warm"/>
    </Synset>
    <Synset id="marsh-s-mend" ili="" partOfSpeech="v">
      <Definition>to make whole again</Definition>
    </Synset>
    <Synset id="marsh-s-climb" ili="" partOfSpeech="v">
      <Definition>to go up with hands and feet</Definition>
    </Synset>
    <Synset id="marsh-s-swim" ili="" partOfSpeech="v">
      <Definition>to move through water</Definition>
    </Synset>
    <Synset id="marsh-s-sink" ili="" partOfSpeech="v">
      <Definition>to go down under water</Definition>
    </Synset>
    <Synset id="marsh-s-well" ili="" partOfSpeech="n">
      <Definition>a hole dug for water; "we drew water at dawn"</Definition>
    </Synset>
    <Synset id="marsh-s-drum" ili="" partOfSpeech="n">
      <Definition>a hollow log covered with skin</Definition>
    </Synset>
    <Synset id="marsh-s-warm" ili="" partOfSpeech="a">
      <Definition>having some heat</Definition>
    </Synset>
    <Synset id="marsh-s-wet" ili="" partOfSpeech="a">
      <Definition>covered with water</Definition>
    </Synset>
    <Synset id="marsh-s-sleep" ili="" partOfSpeech="v">
      <Definition>to rest with closed eyes</Definition>
    </Synset>
    <Synset id="marsh-s-count" ili="" partOfSpeech="v">
      <Definition>to say the numbers in order</Definition>
    </Synset>
    <Synset id="marsh-s-old" ili="" partOfSpeech="a">
      <Definition>having lived a long time</Definition>
      <SynsetRelation relType="also" target="marsh-s-new"/>
    </Synset>
    <Synset id="marsh-s-wash" ili="" partOfSpeech="v">
      <Definition>to clean with water</Definition>
    </Synset>
    <Synset id="marsh-s-paddle" ili="" partOfSpeech="n">
      <Definition>a short oar with a broad blade</Definition>
    </Synset>
    <Synset id="marsh-s-quiet" ili="" partOfSpeech="a">
      <Definition>making little sound</Definition>
    </Synset>
    <Synset id="marsh-s-tie" ili="" partOfSpeech="v">
      <Definition>to fasten with a cord</Definition>
    </Synset>
    <Synset id="marsh-s-crab" ili="" partOfSpeech="n">
      <Definition>a shelled animal that walks sideways</Definition>
    </Synset>
    <Synset id="marsh-s-path" ili="" partOfSpeech="n">
      <Definition>a narrow way for walking</Definition>
    </Synset>
  </Lexicon>
</LexicalResource>
