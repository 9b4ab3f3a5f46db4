"""Invented dictionaries in which many things go together: sorted, numbered, keyed and with examples."""

import random

from dictionaries import ADJECTIVES, NOUNS, PLACES, headword

_WORDS = sorted(headword(n) for n in range(300))
# An entry of each kind, in the middle of a letter.
NOUN, VERB = 136, 135
_ENTRY = """\
<entry n="{word}|K{n}">
  <form><orth>{word}</orth><pron>{sounds}</pron></form>
  <gramGrp><pos>{pos}</pos>{gender}</gramGrp>
  <sense n="1">
    <cit type="trans"><quote>{to}{a}</quote></cit>
    <def>a {quality} {b} ({place} the {c}) or {a}; the {a} {place} the ditch</def>
    <cit type="example"><quote>Timu {word} {other}.</quote></cit>
    <bibl>Hale {page}:{line}</bibl>
    <author>{author}</author>
    <ref cRef="Ezek.{page}.{line}">Ez {page}:{line}</ref>
  </sense>
  <sense n="2"><cit type="trans"><quote>{to}{c}</quote></cit></sense>
</entry>
"""


def word(number):
    return _WORDS[number]


def spoken(text):
    return text.replace("e", "ɛ").replace("o", "ɔ")


def book(changes=None):
    """`changes` maps an entry's number to a function of its text, or to a pair for one `str.replace`."""
    rng, entries = random.Random(0), []
    for n, own in enumerate(_WORDS):
        a, b, c = rng.sample(NOUNS, 3)
        text = _ENTRY.format(
            n=n, word=own, sounds=spoken(own), a=a, b=b, c=c, other=headword(n + 500),
            pos="noun" if n % 3 else "verb", to="" if n % 3 else "to ",
            gender=f"<gen>{rng.choice('mf')}</gen>" if n % 3 else "",
            quality=rng.choice(ADJECTIVES), place=rng.choice(PLACES),
            page=rng.randint(1, 48), line=rng.randint(50, 90), author="S.E." if n % 2 == 0 else own.title(),
        )  # fmt: skip
        if change := (changes or {}).get(n):
            changed = change(text) if callable(change) else text.replace(*change, 1)
            assert changed != text, f"the change to entry {n} does nothing"
            text = changed
        entries.append(text)
    return (
        f'<TEI xmlns="http://www.tei-c.org/ns/1.0">\n<text><body>\n{"".join(entries)}</body></text>\n</TEI>\n'
    )


def synsets(examples=None):
    """A wordnet. Each synset has two words, and its example uses one, or an irregular form of one."""
    entries = [
        f'<LexicalEntry id="w{n}"><Lemma writtenForm="{own}" partOfSpeech="n"/>'
        f'<Form writtenForm="{headword(n + 500)}"/><Sense id="s{n}" synset="y{n // 2}"/></LexicalEntry>\n'
        for n, own in enumerate(_WORDS)
    ]
    for n in range(len(_WORDS) // 2):
        used = [word(2 * n), word(2 * n + 1), headword(2 * n + 500)][n % 3]
        example = (examples or {}).get(n, f"we saw the {used}")
        entries.append(
            f'<Synset id="y{n}" ili="" partOfSpeech="n"><Definition>a {NOUNS[n % 31]}</Definition>'
            f"<Example>{example}</Example></Synset>\n"
        )
    return f'<LexicalResource>\n<Lexicon id="marsh">\n{"".join(entries)}</Lexicon>\n</LexicalResource>\n'
