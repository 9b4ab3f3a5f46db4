<?xml version="1.0" encoding="UTF-8"?>
<!-- A sample for lexlint, with mistakes on purpose. The language is invented. -->
<LexicalResource>
  <GlobalInformation>
    <feat att="label" val="Marsh lexicon"/>
  </GlobalInformation>
  <Lexicon>
    <feat att="language" val="qaa"/>
    <LexicalEntry id="babi">
      <feat att="partOfSpeech" val="noun"/>
      <Lemma>
        <feat att="writtenForm" val="babi"/>
      </Lemma>
      <Sense id="babi-1">
        <Definition>
          <feat att="text" val="a thin cloud that lies on the marsh"/>
          <feat att="language" val="eng"/>
        </Definition>
      </Sense>
    </LexicalEntry>
    <LexicalEntry id="bago">
      <feat att="partOfSpeech" val="noun"/>
      <Lemma>
        <feat att="writtenForm" val="bago"/>
      </Lemma>
      <Sense id="bago-1">
        <Definition>
          <feat att="text" val="the brother of a parent"/>
          <feat att="language" val="eng"/>
        </Definition>
      </Sense>
    </LexicalEntry>
    <LexicalEntry id="bamu">
      <feat att="partOfSpeech" val="noun"/>
      <Lemma>
        <feat att="writtenForm" val="bamu"/>
      </Lemma>
      <Sense id="bamu-1">
        <Definition>
          <feat att="text" val="a grain grown in flooded fields"/>
          <feat att="language" val="eng"/>
        </Definition>
      </Sense>
    </LexicalEntry>
    <LexicalEntry id="bano">
      <feat att="partOfSpeech" val="adjective"/>
      <Lemma>
        <feat att="writtenForm" val="bano"/>
      </Lemma>
      <Sense id="bano-1">
        <Definition>
          <feat att="text" val="large from side to side"/>
          <feat att="language" val="eng"/>
        </Definition>
      </Sense>
    </LexicalEntry>
    <LexicalEntry id="bewa">
      <feat att="partOfSpeech" val="adjective"/>
      <Lemma>
        <feat att="writtenForm" val="bewa"/>
      </Lemma>
      <Sense id="bewa-1">
        <Definition>
          <feat att="text" val="having no light"/>
          <feat att="language" val="eng"/>
        </Definition>
      </Sense>
    </LexicalEntry>
    <LexicalEntry id="bodeda">
      <feat att="partOfSpeech" val="verb"/>
      <Lemma>
        <feat att="writtenForm" val="bodeda"/>
      </Lemma>
      <Sense id="bodeda-1">
        <Definition>
          <feat att="text" val="to make the sound of joy"/>
          <feat att="language" val="eng"/>
        </Definition>
      </Sense>
    </LexicalEntry>
    <LexicalEntry id="dabi">
      <feat att="partOfSpeech" val="noun"/>
      <Lemma>
        <feat att="writtenForm" val="dabi"/>
      </Lemma>
      <Sense id="dabi-1">
        <Definition>
          <feat att="text" val="a large stream that flows to the sea"/>
          <feat att="language" val="eng"/>
        </Definition>
      </Sense>
    </LexicalEntry>
    <LexicalEntry id="dala">
      <feat att="partOfSpeech" val="adjective"/>
      <Lemma>
        <feat att="writtenForm" val="dala"/>
      </Lemma>
      <Sense id="dala-1">
        <Definition>
          <feat att="text" val="having a sharp bad taste"/>
          <feat att="language" val="eng"/>
        </Definition>
      </Sense>
    </LexicalEntry>
    <LexicalEntry id="data">
      <feat att="partOfSpeech" val="verb"/>
      <Lemma>
        <feat att="writtenForm" val="data"/>
      </Lemma>
      <Sense id="data-1">
        <Definition>
          <feat att="text" val="to make cloth or baskets"/>
          <feat att="language" val="eng"/>
        </Definition>
      </Sense>
    </LexicalEntry>
    <LexicalEntry id="dawi">
      <feat att="partOfSpeech" val="verb"/>
      <Lemma>
        <feat att="writtenForm" val="dawi"/>
      </Lemma>
      <Sense id="dawi-1">
        <Definition>
          <feat att="text" val="to make a house or a boat"/>
          <feat att="language" val="eng"/>
        </Definition>
      </Sense>
    </LexicalEntry>
    <LexicalEntry id="dege">
      <feat att="partOfSpeech" val="noun"/>
      <Lemma>
        <feat att="writtenForm" val="dege"/>
      </Lemma>
      <Sense id="dege-1">
        <Definition>
          <feat att="text" val="white grains taken from sеa water"/>
          <feat att="language" val="eng"/>
        </Definition>
      </Sense>
    </LexicalEntry>
    <LexicalEntry id="diko">
      <feat att="partOfSpeech" val="noun"/>
      <Lemma>
        <feat att="writtenForm" val="diko"/>
      </Lemma>
      <Sense id="diko-1">
        <Definition>
          <feat att="text" val="the round thing laid by a bird"/>
          <feat att="language" val="eng"/>
        </Definition>
      </Sense>
    </LexicalEntry>
    <LexicalEntry id="dokile">
      <feat att="partOfSpeech" val="verb"/>
      <Lemma>
        <feat att="writtenForm" val="dokile"/>
      </Lemma>
      <Sense id="dokile-1">
        <Definition>
          <feat att="text" val="to give for a time"/>
          <feat att="language" val="eng"/>
        </Definition>
      </Sense>
    </LexicalEntry>
    <LexicalEntry id="domu">
      <feat att="partOfSpeech" val="noun"/>
      <Lemma>
        <feat att="writtenForm" val="domu"/>
      </Lemma>
      <Sense id="domu-1">
        <Definition>
          <feat att="text" val="a long thin fish of the mud"/>
          <feat att="language" val="eng"/>
        </Definition>
      </Sense>
    </LexicalEntry>
    <LexicalEntry id="domubu">
      <feat att="partOfSpeech" val="adjective"/>
      <Lemma>
        <feat att="writtenForm" val="domubu"/>
      </Lemma>
      <Sense id="domubu-1">
        <Definition>
          <feat att="text" val="moving in a short time"/>
          <feat att="language" val="eng"/>
        </Definition>
      </Sense>
    </LexicalEntry>
    <LexicalEntry id="gade">
      <feat att="partOfSpeech" val="adjective"/>
      <Lemma>
        <feat att="writtenForm" val="gade"/>
      </Lemma>
      <Sense id="gade-1">
        <Definition>
          <feat att="text" val="small from side to side"/>
          <feat att="language" val="eng"/>
        </Definition>
      </Sense>
    </LexicalEntry>
    <LexicalEntry id="gaga">
      <feat att="partOfSpeech" val="adjective"/>
      <Lemma>
        <feat att="writtenForm" val="gaga"/>
      </Lemma>
      <Sense id="gaga-1">
        <Definition>
          <feat att="text" val="in need of rest"/>
          <feat att="language" val="eng"/>
        </Definition>
      </Sense>
    </LexicalEntry>
    <LexicalEntry id="gage">
      <feat att="partOfSpeech" val="verb"/>
      <Lemma>
        <feat att="writtenForm" val="gage"/>
      </Lemma>
      <Sense id="gage-1">
        <Definition>
          <feat att="text" val="to make a hole in the ground"/>
          <feat att="language" val="eng"/>
        </Definition>
      </Sense>
    </LexicalEntry>
    <LexicalEntry id="gaka">
      <feat att="partOfSpeech" val="adjective"/>
      <Lemma>
        <feat att="writtenForm" val="gaka"/>
      </Lemma>
      <Sense id="gaka-1">
        <Definition>
          <feat att="text" val="made a short time ago"/>
          <feat att="language" val="eng"/>
        </Definition>
      </Sense>
    </LexicalEntry>
    <LexicalEntry id="gala">
      <feat att="partOfSpeech" val="noun"/>
      <Lemma>
        <feat att="writtenForm" val="gala"/>
      </Lemma>
      <Sense id="gala-1">
        <Definition>
          <feat att="text" val="a mesh of cord for catching fish"/>
          <feat att="language" val="eng"/>
        </Definition>
      </Sense>
    </LexicalEntry>
    <LexicalEntry id="gate">
      <feat att="partOfSpeech" val="noun"/>
      <Lemma>
        <feat att="writtenForm" val="gate"/>
      </Lemma>
      <Sense id="gate-1">
        <Definition>
          <feat att="text" val="a dish of oil with a wick"/>
          <feat att="language" val="eng"/>
        </Definition>
      </Sense>
    </LexicalEntry>
    <LexicalEntry id="gawedo">
      <feat att="partOfSpeech" val="verb"/>
      <Lemma>
        <feat att="writtenForm" val="gawedo"/>
      </Lemma>
      <Sense id="gawedo-1">
        <Definition>
          <feat att="text" val="to cut and gather a crop"/>
          <feat att="language" val="eng"/>
        </Definition>
      </Sense>
    </LexicalEntry>
    <LexicalEntry id="genu">
      <feat att="partOfSpeech" val="noun"/>
      <Lemma>
        <feat att="writtenForm" val="genu"/>
      </Lemma>
      <Sense id="genu-1">
        <Definition>
          <feat att="text" val="a way built over a stream"/>
          <feat att="language" val="eng"/>
        </Definition>
      </Sense>
    </LexicalEntry>
    <LexicalEntry id="gete">
      <feat att="partOfSpeech" val="verb"/>
      <Lemma>
        <feat att="writtenForm" val="gete"/>
      </Lemma>
      <Sense id="gete-1">
        <Definition>
          <feat att="text" val="to stay until something happens"/>
          <feat att="language" val="eng"/>
        </Definition>
      </Sense>
    </LexicalEntry>
    <LexicalEntry id="goboro">
      <feat att="partOfSpeech" val="noun"/>
      <Lemma>
        <feat att="writtenForm" val="goboro"/>
      </Lemma>
      <Sense id="goboro-1">
        <Definition>
          <feat att="text" val="a person who comes to stay"/>
          <feat att="language" val="eng"/>
        </Definition>
      </Sense>
    </LexicalEntry>
    <LexicalEntry id="gonake">
      <feat att="partOfSpeech" val="adjective"/>
      <Lemma>
        <feat att="writtenForm" val="gonake"/>
      </Lemma>
      <Sense id="gonake-1">
        <Definition>
          <feat att="text" val="ready to be eaten"/>
          <feat att="language" val="eng"/>
        </Definition>
      </Sense>
    </LexicalEntry>
    <LexicalEntry id="goru">
      <feat att="partOfSpeech" val="adjective"/>
      <Lemma>
        <feat att="writtenForm" val="goru"/>
      </Lemma>
      <Sense id="goru-1">
        <Definition>
          <feat att="text" val="not going far down"/>
          <feat att="language" val="eng"/>
        </Definition>
      </Sense>
    </LexicalEntry>
    <LexicalEntry id="gubu">
      <feat att="partOfSpeech" val="verb"/>
      <Lemma>
        <feat att="writtenForm" val="gubu"/>
      </Lemma>
      <Sense id="gubu-1">
        <Definition>
          <feat att="text" val="to put a question"/>
          <feat att="language" val="eng"/>
        </Definition>
      </Sense>
    </LexicalEntry>
    <LexicalEntry id="guka">
      <feat att="partOfSpeech" val="noun"/>
      <Lemma>
        <feat att="writtenForm" val="guka"/>
      </Lemma>
      <Sense id="guka-1">
        <Definition>
          <feat att="text" val="soft wet earth"/>
          <feat att="language" val="eng"/>
        </Definition>
      </Sense>
    </LexicalEntry>
    <LexicalEntry id="guwi">
      <feat att="partOfSpeech" val="noun"/>
      <Lemma>
        <feat att="writtenForm" val="guwi"/>
      </Lemma>
      <Sense id="guwi-1">
        <Definition>
          <feat att="text" val="the way into a house"/>
          <feat att="language" val="eng"/>
        </Definition>
      </Sense>
    </LexicalEntry>
    <LexicalEntry id="kawo">
      <feat att="partOfSpeech" val="verb"/>
      <Lemma>
        <feat att="writtenForm" val="kawo"/>
      </Lemma>
      <Sense id="kawo-1">
        <Definition>
          <feat att="text" val="to move a boat with oars"/>
          <feat att="language" val="eng"/>
        </Definition>
      </Sense>
    </LexicalEntry>
    <LexicalEntry id="keto">
      <feat att="partOfSpeech" val="noun"/>
      <Lemma>
        <feat att="writtenForm" val="keto"/>
      </Lemma>
      <Sense id="keto-1">
        <Definition>
          <feat att="text" val="a place where people buy and sell"/>
          <feat att="language" val="eng"/>
        </Definition>
      </Sense>
    </LexicalEntry>
    <LexicalEntry id="kika">
      <feat att="partOfSpeech" val="noun"/>
      <Lemma>
        <feat att="writtenForm" val="kika"/>
      </Lemma>
      <Sense id="kika-1">
        <Definition>
          <feat att="text" val="a woman who has a child"/>
          <feat att="language" val="eng"/>
        </Definition>
      </Sense>
    </LexicalEntry>
    <LexicalEntry id="kini">
      <feat att="partOfSpeech" val="noun"/>
      <Lemma>
        <feat att="writtenForm" val="kini"/>
      </Lemma>
      <Sense id="kini-1">
        <Definition>
          <feat att="text" val="a point of light in the night sky"/>
          <feat att="language" val="eng"/>
        </Definition>
      </Sense>
    </LexicalEntry>
    <LexicalEntry id="kira">
      <feat att="partOfSpeech" val="noun"/>
      <Lemma>
        <feat att="writtenForm" val="kira"/>
      </Lemma>
      <Sense id="kira-1">
        <Definition>
          <feat att="text" val="air that moves"/>
          <feat att="language" val="eng"/>
        </Definition>
      </Sense>
    </LexicalEntry>
    <LexicalEntry id="koweno">
      <feat att="partOfSpeech" val="verb"/>
      <Lemma>
        <feat att="writtenForm" val="koweno"/>
      </Lemma>
      <Sense id="koweno-1">
        <Definition>
          <feat att="text" val="to chase animals for food"/>
          <feat att="language" val="eng"/>
        </Definition>
      </Sense>
    </LexicalEntry>
    <LexicalEntry id="kumo">
      <feat att="partOfSpeech" val="verb"/>
      <Lemma>
        <feat att="writtenForm" val="kumo"/>
      </Lemma>
      <Sense id="kumo-1">
        <Definition>
          <feat att="text" val="to send through the air"/>
          <feat att="language" val="eng"/>
        </Definition>
      </Sense>
    </LexicalEntry>
    <LexicalEntry id="kuro">
      <feat att="partOfSpeech" val="adjective"/>
      <Lemma>
        <feat att="writtenForm" val="kuro"/>
      </Lemma>
      <Sense id="kuro-1">
        <Definition>
          <feat att="text" val="hard to lift"/>
          <feat att="language" val="eng"/>
        </Definition>
      </Sense>
    </LexicalEntry>
    <LexicalEntry id="kuwi">
      <feat att="partOfSpeech" val="noun"/>
      <Lemma>
        <feat att="writtenForm" val="kuwi"/>
      </Lemma>
      <Sense id="kuwi-1">
        <Definition>
          <feat att="text" val="land with water all around it"/>
          <feat att="language" val="eng"/>
        </Definition>
      </Sense>
    </LexicalEntry>
    <LexicalEntry id="lakose">
      <feat att="partOfSpeech" val="noun"/>
      <Lemma>
        <feat att="writtenForm" val="lakose"/>
      </Lemma>
      <Sense id="lakose-1">
        <Definition>
          <feat att="text" val="a tall grass that grows in shallow water"/>
          <feat att="language" val="eng"/>
        </Definition>
      </Sense>
    </LexicalEntry>
    <LexicalEntry id="lani">
      <feat att="partOfSpeech" val="noun"/>
      <Lemma>
        <feat att="writtenForm" val="lani"/>
      </Lemma>
      <Sense id="lani-1">
        <Definition>
          <feat att="text" val="a small vessel for crossing water"/>
          <feat att="language" val="eng"/>
        </Definition>
      </Sense>
    </LexicalEntry>
    <LexicalEntry id="lasa">
      <feat att="partOfSpeech" val="noun"/>
      <Lemma>
        <feat att="writtenForm" val="lasa"/>
      </Lemma>
      <Sense id="lasa-1">
        <Definition>
          <feat att="text" val="a furry animal that hunts fish"/>
          <feat att="language" val="eng"/>
        </Definition>
      </Sense>
    </LexicalEntry>
    <LexicalEntry id="lase">
      <feat att="partOfSpeech" val="noun"/>
      <Lemma>
        <feat att="writtenForm" val="lase"/>
      </Lemma>
      <Sense id="lase-1">
        <Definition>
          <feat att="text" val="the cover of a house"/>
          <feat att="language" val="eng"/>
        </Definition>
      </Sense>
    </LexicalEntry>
    <LexicalEntry id="lewu">
      <feat att="partOfSpeech" val="noun"/>
      <Lemma>
        <feat att="writtenForm" val="lewu"/>
      </Lemma>
      <Sense id="lewu-1">
        <Definition>
          <feat att="text" val="a grey wading bird with long legs"/>
          <feat att="language" val="eng"/>
        </Definition>
      </Sense>
    </LexicalEntry>
    <LexicalEntry id="limana">
      <feat att="partOfSpeech" val="adjective"/>
      <Lemma>
        <feat att="writtenForm" val="limana"/>
      </Lemma>
      <Sense id="limana-1">
        <Definition>
          <feat att="text" val="able to cut"/>
          <feat att="language" val="eng"/>
        </Definition>
      </Sense>
    </LexicalEntry>
    <LexicalEntry id="linasa">
      <feat att="partOfSpeech" val="verb"/>
      <Lemma>
        <feat att="writtenForm" val="linasa"/>
      </Lemma>
      <Sense id="linasa-1">
        <Definition>
          <feat att="text" val="to walk through water"/>
          <feat att="language" val="eng"/>
        </Definition>
      </Sense>
    </LexicalEntry>
    <LexicalEntry id="lolo">
      <feat att="partOfSpeech" val="noun"/>
      <Lemma>
        <feat att="writtenForm" val="lolo"/>
      </Lemma>
      <Sense id="lolo-1">
        <Definition>
          <feat att="text" val="the heat and light of burning wood"/>
          <feat att="language" val="eng"/>
        </Definition>
      </Sense>
    </LexicalEntry>
    <LexicalEntry id="lono">
      <feat att="partOfSpeech" val="adjective"/>
      <Lemma>
        <feat att="writtenForm" val="lono"/>
      </Lemma>
      <Sense id="lono-1">
        <Definition>
          <feat att="text" val="even to the touch"/>
          <feat att="language" val="eng"/>
        </Definition>
      </Sense>
    </LexicalEntry>
    <LexicalEntry id="loroti">
      <feat att="partOfSpeech" val="verb"/>
      <Lemma>
        <feat att="writtenForm" val="loroti"/>
      </Lemma>
      <Sense id="loroti-1">
        <Definition>
          <feat att="text" val="to reply to a question"/>
          <feat att="language" val="eng"/>
        </Definition>
      </Sense>
    </LexicalEntry>
    <LexicalEntry id="losuru">
      <feat att="partOfSpeech" val="noun"/>
      <Lemma>
        <feat att="writtenForm" val="losuru"/>
      </Lemma>
      <Sense id="losuru-1">
        <Definition>
          <feat att="text" val="the daily rise and fall of the sea"/>
          <feat att="language" val="eng"/>
        </Definition>
      </Sense>
    </LexicalEntry>
    <LexicalEntry id="lowugu">
      <feat att="partOfSpeech" val="adjective"/>
      <Lemma>
        <feat att="writtenForm" val="lowugu"/>
      </Lemma>
      <Sense id="lowugu-1">
        <Definition>
          <feat att="text" val="tasting like honey"/>
          <feat att="language" val="eng"/>
        </Definition>
      </Sense>
    </LexicalEntry>
    <LexicalEntry id="luwe">
      <feat att="partOfSpeech" val="noun"/>
      <Lemma>
        <feat att="writtenForm" val="luwe"/>
      </Lemma>
      <Sense id="luwe-1">
        <Definition>
          <feat att="text" val="a clay vessel for cooking"/>
          <feat att="language" val="eng"/>
        </Definition>
      </Sense>
    </LexicalEntry>
    <LexicalEntry id="mado">
      <feat att="partOfSpeech" val="noun"/>
      <Lemma>
        <feat att="writtenForm" val="mado"/>
      </Lemma>
      <Sense id="mado-1">
        <Definition>
          <feat att="text" val="the leader of a village"/>
          <feat att="language" val="eng"/>
        </Definition>
      </Sense>
    </LexicalEntry>
    <LexicalEntry id="mala">
      <feat att="partOfSpeech" val="verb"/>
      <Lemma>
        <feat att="writtenForm" val="mala"/>
      </Lemma>
      <Sense id="mala-1">
        <Definition>
          <feat att="text" val="to take the water out of"/>
          <feat att="language" val="eng"/>
        </Definition>
      </Sense>
    </LexicalEntry>
    <LexicalEntry id="manata">
      <feat att="partOfSpeech" val="verb"/>
      <Lemma>
        <feat att="writtenForm" val="manata"/>
      </Lemma>
      <Sense id="manata-1">
        <Definition>
          <feat att="text" val="to rest on top of water"/>
          <feat att="language" val="eng"/>
        </Definition>
      </Sense>
    </LexicalEntry>
    <LexicalEntry id="mara">
      <feat att="partOfSpeech" val="noun"/>
      <Lemma>
        <feat att="writtenForm" val="mara"/>
      </Lemma>
      <Sense id="mara-1">
        <Definition>
          <feat att="text" val="words that are sung"/>
          <feat att="language" val="eng"/>
        </Definition>
      </Sense>
    </LexicalEntry>
    <LexicalEntry id="masa">
      <feat att="partOfSpeech" val="verb"/>
      <Lemma>
        <feat att="writtenForm" val="masa"/>
      </Lemma>
      <Sense id="masa-1">
        <Definition>
          <feat att="text" val="to take from one place to another"/>
          <feat att="language" val="eng"/>
        </Definition>
      </Sense>
    </LexicalEntry>
    <LexicalEntry id="mema">
      <feat att="partOfSpeech" val="noun"/>
      <Lemma>
        <feat att="writtenForm" val="mema"/>
      </Lemma>
      <Sense id="mema-1">
        <Definition>
          <feat att="text" val="a blade with a handle"/>
          <feat att="language" val="eng"/>
        </Definition>
      </Sense>
    </LexicalEntry>
    <LexicalEntry id="mesa">
      <feat att="partOfSpeech" val="verb"/>
      <Lemma>
        <feat att="writtenForm" val="mesa"/>
      </Lemma>
      <Sense id="mesa-1">
        <Definition>
          <feat att="text" val="to put seeds in the ground"/>
          <feat att="language" val="eng"/>
        </Definition>
      </Sense>
    </LexicalEntry>
    <LexicalEntry id="meta">
      <feat att="partOfSpeech" val="noun"/>
      <Lemma>
        <feat att="writtenForm" val="meta"/>
      </Lemma>
      <Sense id="meta-1">
        <Definition>
          <feat att="text" val="a young person"/>
          <feat att="language" val="eng"/>
        </Definition>
      </Sense>
    </LexicalEntry>
    <LexicalEntry id="mewi">
      <feat att="partOfSpeech" val="noun"/>
      <Lemma>
        <feat att="writtenForm" val="mewi"/>
      </Lemma>
      <Sense id="mewi-1">
        <Definition>
          <feat att="text" val="the part of a plant that is sown"/>
          <feat att="language" val="eng"/>
        </Definition>
      </Sense>
    </LexicalEntry>
    <LexicalEntry id="mira">
      <feat att="partOfSpeech" val="noun"/>
      <Lemma>
        <feat att="writtenForm" val="mira"/>
      </Lemma>
      <Sense id="mira-1">
        <Definition>
          <feat att="text" val="the flat green part of a plant"/>
          <feat att="language" val="eng"/>
        </Definition>
      </Sense>
    </LexicalEntry>
    <LexicalEntry id="misawu">
      <feat att="partOfSpeech" val="noun"/>
      <Lemma>
        <feat att="writtenForm" val="misawu"/>
      </Lemma>
      <Sense id="misawu-1">
        <Definition>
          <feat att="text" val="the part of a plant under the ground"/>
          <feat att="language" val="eng"/>
        </Definition>
      </Sense>
    </LexicalEntry>
    <LexicalEntry id="modo">
      <feat att="partOfSpeech" val="noun"/>
      <Lemma>
        <feat att="writtenForm" val="modo"/>
      </Lemma>
      <Sense id="modo-1">
        <Definition>
          <feat att="text" val="a water bird with a flat bill"/>
          <feat att="language" val="eng"/>
        </Definition>
      </Sense>
    </LexicalEntry>
    <LexicalEntry id="musama">
      <feat att="partOfSpeech" val="noun"/>
      <Lemma>
        <feat att="writtenForm" val="musama"/>
      </Lemma>
      <Sense id="musama-1">
        <Definition>
          <feat att="text" val="a group of houses"/>
          <feat att="language" val="eng"/>
        </Definition>
      </Sense>
    </LexicalEntry>
    <LexicalEntry id="nali">
      <feat att="partOfSpeech" val="verb"/>
      <Lemma>
        <feat att="writtenForm" val="nali"/>
      </Lemma>
      <Sense id="nali-1">
        <Definition>
          <feat att="text" val="to make food ready with heat"/>
          <feat att="language" val="eng"/>
        </Definition>
      </Sense>
    </LexicalEntry>
    <LexicalEntry id="naraba">
      <feat att="partOfSpeech" val="noun"/>
      <Lemma>
        <feat att="writtenForm" val="naraba"/>
      </Lemma>
      <Sense id="naraba-1">
        <Definition>
          <feat att="text" val="a strong wind with rain"/>
          <feat att="language" val="eng"/>
        </Definition>
      </Sense>
    </LexicalEntry>
    <LexicalEntry id="nege">
      <feat att="partOfSpeech" val="noun"/>
      <Lemma>
        <feat att="writtenForm" val="nege"/>
      </Lemma>
      <Sense id="nege-1">
        <Definition>
          <feat att="text" val="a small animal that jumps and swims"/>
          <feat att="language" val="eng"/>
        </Definition>
      </Sense>
    </LexicalEntry>
    <LexicalEntry id="niko">
      <feat att="partOfSpeech" val="noun"/>
      <Lemma>
        <feat att="writtenForm" val="niko"/>
      </Lemma>
      <Sense id="niko-1">
        <Definition>
          <feat att="text" val="the sweet food made by bees"/>
          <feat att="language" val="eng"/>
        </Definition>
      </Sense>
    </LexicalEntry>
    <LexicalEntry id="nite">
      <feat att="partOfSpeech" val="noun"/>
      <Lemma>
        <feat att="writtenForm" val="nite"/>
      </Lemma>
      <Sense id="nite-1">
        <Definition>
          <feat att="text" val="the grey cloud that rises from a fire"/>
          <feat att="language" val="eng"/>
        </Definition>
      </Sense>
    </LexicalEntry>
    <LexicalEntry id="nowalo">
      <feat att="partOfSpeech" val="noun"/>
      <Lemma>
        <feat att="writtenForm" val="nowalo"/>
      </Lemma>
      <Sense id="nowalo-1">
        <Definition>
          <feat att="text" val="a thick cord of twisted fibre"/>
          <feat att="language" val="eng"/>
        </Definition>
      </Sense>
    </LexicalEntry>
    <LexicalEntry id="nuki">
      <feat att="partOfSpeech" val="noun"/>
      <Lemma>
        <feat att="writtenForm" val="nuki"/>
      </Lemma>
      <Sense id="nuki-1">
        <Definition>
          <feat att="text" val="the light of the night sky"/>
          <feat att="language" val="eng"/>
        </Definition>
      </Sense>
    </LexicalEntry>
    <LexicalEntry id="rake">
      <feat att="partOfSpeech" val="noun"/>
      <Lemma>
        <feat att="writtenForm" val="rake"/>
      </Lemma>
      <Sense id="rake-1">
        <Definition>
          <feat att="text" val="water that falls from the clouds"/>
          <feat att="language" val="eng"/>
        </Definition>
      </Sense>
    </LexicalEntry>
    <LexicalEntry id="rawa">
      <feat att="partOfSpeech" val="verb"/>
      <Lemma>
        <feat att="writtenForm" val="rawa"/>
      </Lemma>
      <Sense id="rawa-1">
        <Definition>
          <feat att="text" val="to make music with the voice"/>
          <feat att="language" val="eng"/>
        </Definition>
      </Sense>
    </LexicalEntry>
    <LexicalEntry id="rege">
      <feat att="partOfSpeech" val="noun"/>
      <Lemma>
        <feat att="writtenForm" val="rege"/>
      </Lemma>
      <Sense id="rege-1">
        <Definition>
          <feat att="text" val="a woven cover for the floor"/>
          <feat att="language" val="eng"/>
        </Definition>
      </Sense>
    </LexicalEntry>
    <LexicalEntry id="rida">
      <feat att="partOfSpeech" val="verb"/>
      <Lemma>
        <feat att="writtenForm" val="rida"/>
      </Lemma>
      <Sense id="rida-1">
        <Definition>
          <feat att="text" val="to swallow water"/>
          <feat att="language" val="eng"/>
        </Definition>
      </Sense>
    </LexicalEntry>
    <LexicalEntry id="rita">
      <feat att="partOfSpeech" val="adjective"/>
      <Lemma>
        <feat att="writtenForm" val="rita"/>
      </Lemma>
      <Sense id="rita-1">
        <Definition>
          <feat att="text" val="going a long way down"/>
          <feat att="language" val="eng"/>
        </Definition>
      </Sense>
    </LexicalEntry>
    <LexicalEntry id="ruke">
      <feat att="partOfSpeech" val="verb"/>
      <Lemma>
        <feat att="writtenForm" val="ruke"/>
      </Lemma>
      <Sense id="ruke-1">
        <Definition>
          <feat att="text" val="to put out of sight"/>
          <feat att="language" val="eng"/>
        </Definition>
      </Sense>
    </LexicalEntry>
    <LexicalEntry id="runika">
      <feat att="partOfSpeech" val="noun"/>
      <Lemma>
        <feat att="writtenForm" val="runika"/>
      </Lemma>
      <Sense id="runika-1">
        <Definition>
          <feat att="text" val="steps for climbing to a house"/>
          <feat att="language" val="eng"/>
        </Definition>
      </Sense>
    </LexicalEntry>
    <LexicalEntry id="ruti">
      <feat att="partOfSpeech" val="verb"/>
      <Lemma>
        <feat att="writtenForm" val="ruti"/>
      </Lemma>
      <Sense id="ruti-1">
        <Definition>
          <feat att="text" val="to get for money"/>
          <feat att="language" val="eng"/>
        </Definition>
      </Sense>
    </LexicalEntry>
    <LexicalEntry id="saga">
      <feat att="partOfSpeech" val="noun"/>
      <Lemma>
        <feat att="writtenForm" val="saga"/>
      </Lemma>
      <Sense id="saga-1">
        <Definition>
          <feat att="text" val="a container woven from reeds"/>
          <feat att="language" val="eng"/>
        </Definition>
      </Sense>
    </LexicalEntry>
    <LexicalEntry id="sana">
      <feat att="partOfSpeech" val="adjective"/>
      <Lemma>
        <feat att="writtenForm" val="sana"/>
      </Lemma>
      <Sense id="sana-1">
        <Definition>
          <feat att="text" val="having nothing inside"/>
          <feat att="language" val="eng"/>
        </Definition>
      </Sense>
    </LexicalEntry>
    <LexicalEntry id="saru">
      <feat att="partOfSpeech" val="adjective"/>
      <Lemma>
        <feat att="writtenForm" val="saru"/>
      </Lemma>
      <Sense id="saru-1">
        <Definition>
          <feat att="text" val="having little heat"/>
          <feat att="language" val="eng"/>
        </Definition>
      </Sense>
    </LexicalEntry>
    <LexicalEntry id="seta">
      <feat att="partOfSpeech" val="verb"/>
      <Lemma>
        <feat att="writtenForm" val="seta"/>
      </Lemma>
      <Sense id="seta-1">
        <Definition>
          <feat att="text" val="to make whole again"/>
          <feat att="language" val="eng"/>
        </Definition>
      </Sense>
    </LexicalEntry>
    <LexicalEntry id="sinone">
      <feat att="partOfSpeech" val="verb"/>
      <Lemma>
        <feat att="writtenForm" val="sinone"/>
      </Lemma>
      <Sense id="sinone-1">
        <Definition>
          <feat att="text" val="to go up with hands and feet"/>
          <feat att="language" val="eng"/>
        </Definition>
      </Sense>
    </LexicalEntry>
    <LexicalEntry id="sisi">
      <feat att="partOfSpeech" val="verb"/>
      <Lemma>
        <feat att="writtenForm" val="sisi"/>
      </Lemma>
      <Sense id="sisi-1">
        <Definition>
          <feat att="text" val="to move through water"/>
          <feat att="language" val="eng"/>
        </Definition>
      </Sense>
    </LexicalEntry>
    <LexicalEntry id="taleko">
      <feat att="partOfSpeech" val="verb"/>
      <Lemma>
        <feat att="writtenForm" val="taleko"/>
      </Lemma>
      <Sense id="taleko-1">
        <Definition>
          <feat att="text" val="to go down under water"/>
          <feat att="language" val="eng"/>
        </Definition>
      </Sense>
    </LexicalEntry>
    <LexicalEntry id="talu">
      <feat att="partOfSpeech" val="noun"/>
      <Lemma>
        <feat att="writtenForm" val="talu"/>
      </Lemma>
      <Sense id="talu-1">
        <Definition>
          <feat att="text" val="a hole dug for water"/>
          <feat att="language" val="eng"/>
        </Definition>
      </Sense>
    </LexicalEntry>
    <LexicalEntry id="tamo">
      <feat att="partOfSpeech" val="noun"/>
      <Lemma>
        <feat att="writtenForm" val="tamo"/>
      </Lemma>
      <Sense id="tamo-1">
        <Definition>
          <feat att="text" val="a hollow log covered with skin"/>
          <feat att="language" val="eng"/>
        </Definition>
      </Sense>
    </LexicalEntry>
    <LexicalEntry id="tede">
      <feat att="partOfSpeech" val="adjective "/>
      <Lemma>
        <feat att="writtenForm" val="tede"/>
      </Lemma>
      <Sense id="tede-1">
        <Definition>
          <feat att="text" val="having some heat"/>
          <feat att="language" val="eng"/>
        </Definition>
      </Sense>
    </LexicalEntry>
    <LexicalEntry id="tenita">
      <feat att="partOfSpeech" val="adjective"/>
      <Lemma>
        <feat att="writtenForm" val="tenita"/>
      </Lemma>
      <Sense id="tenita-1">
        <Definition>
          <feat att="text" val="covered with water"/>
          <feat att="language" val="eng"/>
        </Definition>
      </Sense>
    </LexicalEntry>
    <LexicalEntry id="tesi">
      <feat att="partOfSpeech" val="verb"/>
      <Lemma>
        <feat att="writtenForm" val="tesi"/>
      </Lemma>
      <Sense id="tesi-1">
        <Definition>
          <feat att="text" val="to rest with closed eyes"/>
          <feat att="language" val="eng"/>
        </Definition>
      </Sense>
    </LexicalEntry>
    <LexicalEntry id="tiwo">
      <feat att="partOfSpeech" val="verb"/>
      <Lemma>
        <feat att="writtenForm" val="tiwo"/>
      </Lemma>
      <Sense id="tiwo-1">
        <Definition>
          <feat att="text" val="to say the numbers in order"/>
          <feat att="language" val="eng"/>
        </Definition>
      </Sense>
    </LexicalEntry>
    <LexicalEntry id="tosebo">
      <feat att="partOfSpeech" val="adjective"/>
      <Lemma>
        <feat att="writtenForm" val="tosebo"/>
      </Lemma>
      <Sense id="tosebo-1">
        <Definition>
          <feat att="text" val="having lived a long time"/>
          <feat att="language" val="eng"/>
        </Definition>
      </Sense>
    </LexicalEntry>
    <LexicalEntry id="wamu">
      <feat att="partOfSpeech" val="verb"/>
      <Lemma>
        <feat att="writtenForm" val="wamu"/>
      </Lemma>
      <Sense id="wamu-1">
        <Definition>
          <feat att="text" val="to clean with water"/>
          <feat att="language" val="eng"/>
        </Definition>
      </Sense>
    </LexicalEntry>
    <LexicalEntry id="wela">
      <feat att="partOfSpeech" val="noun"/>
      <Lemma>
        <feat att="writtenForm" val="wela"/>
      </Lemma>
      <Sense id="wela-1">
        <Definition>
          <feat att="text" val="a short oar with a broad blade"/>
          <feat att="language" val="eng"/>
        </Definition>
      </Sense>
    </LexicalEntry>
    <LexicalEntry id="wigu">
      <feat att="partOfSpeech" val="adjective"/>
      <Lemma>
        <feat att="writtenForm" val="wigu"/>
      </Lemma>
      <Sense id="wigu-1">
        <Definition>
          <feat att="text" val="making little sound"/>
          <feat att="language" val="eng"/>
        </Definition>
      </Sense>
    </LexicalEntry>
    <LexicalEntry id="woda">
      <feat att="partOfSpeech" val="verb"/>
      <Lemma>
        <feat att="writtenForm" val="woda"/>
      </Lemma>
      <Sense id="woda-1">
        <Definition>
          <feat att="text" val="to fasten with a cord"/>
          <feat att="language" val="eng"/>
        </Definition>
      </Sense>
    </LexicalEntry>
    <LexicalEntry id="wubi">
      <feat att="partOfSpeech" val="noun"/>
      <Lemma>
        <feat att="writenForm" val="wubi"/>
      </Lemma>
      <Sense id="wubi-1">
        <Definition>
          <feat att="text" val="a shelled animal that walks sideways"/>
          <feat att="language" val="eng"/>
        </Definition>
      </Sense>
    </LexicalEntry>
    <LexicalEntry id="wuka">
      <feat att="partOfSpeech" val="noun"/>
      <Lemma>
        <feat att="writtenForm" val="wuka"/>
      </Lemma>
      <Sense id="wuka-1">
        <Definition>
          <feat att="text" val="a narrow way for walking"/>
          <feat att="language" val="eng"/>
        </Definition>
      </Sense>
    </LexicalEntry>
  </Lexicon>
</LexicalResource>
