"""Small invented dictionaries that are regular, so that they give no findings until a test spoils them.

`tei()`, `lift()`, `wordnet()` and `lmf()` return the text. `changes` maps an entry's number to a
function of its text, or to a pair for one `str.replace`.
"""

import random

from lexlint.dictionary.entry import Entry

NOUNS = """anchor barley candle ditch ember fern gourd heron inlet jackal kiln lantern millet nettle otter
paddle quarry reed sickle thatch urn vine walnut yoke bellows cistern dune estuary flint granary hearth
""".split()
ADJECTIVES = "small broad bitter hollow narrow smooth heavy early distant crooked pale woven".split()
PLACES = ["near", "beside", "under", "behind"]


def headword(number):
    """Distinct for each number below 100,000."""
    consonants, vowels, code = "bdgklmnrst", "aeiou", number * 7919 % 125_000 + 125_000 * (number % 3 == 0)
    syllables = []
    for _ in range(3 + (code >= 125_000)):
        code, rest = divmod(code, 50)
        syllables.append(consonants[rest // 5] + vowels[rest % 5])
    return "".join(syllables)


def _entries(template, count, changes, seed):
    rng, definitions = random.Random(seed), set()
    for n in range(count):
        a, b, c = rng.sample(NOUNS, 3)
        text = template.format(
            n=n,
            other=(n + 5) % count,
            word=headword(n + 1000 * seed),
            # Not the target's headword, so that a test can change that without spoiling a second entry.
            target=headword(60_000 + n**3 % 9973),
            pos=rng.choice(["noun", "noun", "verb", "adjective"]),
            gloss=f"{rng.choice(ADJECTIVES)} {a}",
            definition=f"a {rng.choice(ADJECTIVES)} {b} {rng.choice(PLACES)} the {c}",
        )
        # No two synsets may have one definition.
        while (definition := text.partition("<Definition>a ")[2].partition("<")[0]) in definitions:
            text = text.replace(definition, f"{ADJECTIVES[len(definition) % 12]} {definition}")
        definitions |= {definition} - {""}
        change = (changes or {}).get(n)
        if change:
            changed = change(text) if callable(change) else text.replace(*change, 1)
            assert changed != text, f"the change to entry {n} does nothing"
            text = changed
        yield text


TEI_ENTRY = """\
    <entry xml:id="e{n}">
      <form type="lemma">
        <orth>{word}</orth>
      </form>
      <gramGrp>
        <pos>{pos}</pos>
      </gramGrp>
      <sense>
        <cit type="trans" xml:lang="en">
          <quote>{gloss}</quote>
        </cit>
        <def>{definition}</def>
        <xr><ref target="#e{other}">{target}</ref></xr>
      </sense>
    </entry>
"""


def tei(count=200, changes=None, seed=0, title="Marsh words"):
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n<TEI xmlns="http://www.tei-c.org/ns/1.0">\n'
        f"  <teiHeader><fileDesc><titleStmt><title>{title}</title></titleStmt></fileDesc></teiHeader>\n"
        f"  <text><body>\n{''.join(_entries(TEI_ENTRY, count, changes, seed))}  </body></text>\n</TEI>\n"
    )


LIFT_ENTRY = """\
<entry dateModified="2020-03-04T05:06:07Z" id="{word}_{n}" guid="00000000-0000-4000-8000-{n:012}">
<lexical-unit>
<form lang="qaa"><text>{word}</text></form>
</lexical-unit>
<trait name="morph-type" value="stem"/>
<sense id="s{n}">
<grammatical-info value="{pos}">
</grammatical-info>
<gloss lang="en"><text>{gloss}</text></gloss>
<definition>
<form lang="en"><text>{definition}</text></form>
</definition>
</sense>
</entry>
"""


def lift(count=200, changes=None, seed=0):
    return (
        '<?xml version="1.0" encoding="UTF-8" ?>\n<lift producer="SIL.FLEx 9.1" version="0.13">\n'
        f"{''.join(_entries(LIFT_ENTRY, count, changes, seed))}</lift>\n"
    )


WORDNET_ENTRY = """\
    <LexicalEntry id="w{n}">
      <Lemma writtenForm="{word}" partOfSpeech="n"/>
      <Sense id="s{n}" synset="y{n}"/>
    </LexicalEntry>
"""
WORDNET_SYNSET = """\
    <Synset id="y{n}" ili="" partOfSpeech="n">
      <Definition>{definition}</Definition>
      <SynsetRelation relType="also" target="y{other}"/>
      <Example>we saw the {gloss}</Example>
    </Synset>
"""


def wordnet(count=200, changes=None, seed=0, synset_changes=None):
    records = [
        *_entries(WORDNET_ENTRY, count, changes, seed),
        *_entries(WORDNET_SYNSET, count, synset_changes, seed),
    ]
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        '<LexicalResource xmlns:dc="https://globalwordnet.github.io/schemas/dc/">\n'
        '  <Lexicon id="marsh" label="Marsh" language="qaa" email="" license="" version="1">\n'
        f"{''.join(records)}  </Lexicon>\n</LexicalResource>\n"
    )


LMF_ENTRY = """\
    <LexicalEntry id="e{n}">
      <feat att="partOfSpeech" val="{pos}"/>
      <Lemma>
        <feat att="writtenForm" val="{word}"/>
      </Lemma>
      <Sense id="s{n}">
        <Definition>
          <feat att="text" val="{definition}"/>
          <feat att="language" val="eng"/>
        </Definition>
      </Sense>
    </LexicalEntry>
"""


def lmf(count=200, changes=None, seed=0):
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n<LexicalResource>\n  <Lexicon>\n'
        f"{''.join(_entries(LMF_ENTRY, count, changes, seed))}  </Lexicon>\n</LexicalResource>\n"
    )


TOOLBOX_RECORD = """\
\\lx {word}
\\ps {pos}
\\ge {gloss}
\\de {definition}
\\nt
\\xv Ki {word} lu.
\\xe It is {definition}.
\\dt 01/Feb/2020

"""


def toolbox(count=200, changes=None, seed=0, record=TOOLBOX_RECORD):
    return "\\_sh v3.0  400  MDF 4.0\n\n" + "".join(_entries(record, count, changes, seed))


def entries_of(document):
    """Those that parse and are not marked as deleted."""
    return [Entry.at(document, index) for index in document.usable().tolist()]
