"""What the checks that compare fields and entries leave alone, each beside the near twin that they report."""

from functools import partial

import pytest

import twins
from agreeing import book, word
from twins import ODD, amid, assert_only_the_mistake_is_found, cases

changed, text_of, added = (partial(each, make=book) for each in (twins.changed, twins.text_of, twins.added))
OWN = word(ODD)
DEFINITION, TRANSLATION = text_of("def"), text_of("quote")
SENTENCES = text_of("def", "A {word} by the ditch.")
EXAMPLE = changed(r"Timu [^<]*")


def either(usual, odd):
    """Its argument is the name of the element that all entries have."""
    return lambda name: added(f"<{name}>{usual}</{name}>")(f"<{name}>{odd}</{name}>")


STYLE = {
    "an acronym among small letters": (text_of("def", "dna of {word}"), "DNA of a fern", "Dna of a fern"),
    "pH among capitals": (SENTENCES, "pH of a ditch.", "ph of a ditch."),
    "a letter and a hyphen among capitals": (SENTENCES, "x-ray of a fern.", "xray of a fern."),
    "a letter and a digit among capitals": (SENTENCES, "b12 of a fern.", "bee of a fern."),
    "a name that no other value has in small letters": (DEFINITION, "Roman fern", "A small fern"),
    "a bracket at the start": (SENTENCES, "(a) fern by the ditch.", "a fern by the ditch."),
    "a bracket at the end": (SENTENCES, "A fern (by the ditch)", "A fern by the ditch"),
    "a question mark for a full stop": (SENTENCES, "A fern by the ditch?", "A fern by the ditch"),
    "an ellipsis at the end": (DEFINITION, "a fern by the ditch...", "a fern by the ditch."),
    "an abbreviation with inner stops": (DEFINITION, "a fern by the s.ditch.", "a fern by the ditch."),
    "an ordinal at the end": (DEFINITION, "a fern by the ditch 12345.", "a fern by the ditch."),
    "a field with no one style": (
        amid("a fern by the ditch", text_of, "def"), ["A {word}."] * 7 + ["a {word}"], "A {word}.",
    ),
    "a piece of running text": (
        lambda text: added(f"<note>{text}<term>A {{word}}</term></note>")(
            f"<note>{text}<term>a fern</term></note>"
        ),
        "see ", "", True,
    ),
    "an ending in brackets": (DEFINITION, "a fern(s) or reed", "a fern(by the urn) or reed"),
    "two endings in brackets": (DEFINITION, "a teuz(ed/ien) or reed", "a teuz(by the urn) or reed"),
    "a suffix in brackets": (DEFINITION, "a fern(-like thing) or reed", "a fern(like thing) or reed"),
    "a formula": (DEFINITION, "a sum f(x or y) or reed", "a sum of(x or y) or reed"),
    "a smiley": (DEFINITION, "a fern ;) or reed", "a fern ; or reed"),
    "a semicolon before a number": (DEFINITION, "a fern;2 reeds", "a fern;two reeds"),
    "a space before a semicolon, as in French": (
        amid("a fern ; a reed", text_of, "def"), "a {word} ; a reed", "a {word}; a reed",
    ),
    "a field that spaces a mark in both ways": (
        amid("a fern ; a reed", text_of, "def"), ["a {word}; a reed"] * 4 + ["a {word} ; a reed"],
        "a {word}; a reed",
    ),
    "a mark that the field seldom has": (
        lambda every: text_of("quote", "{word}; reed", every=every)("fern ; reed"), 25, 5, True,
    ),
}  # fmt: skip

PLACEHOLDERS = {
    "the Spanish word todo": (TRANSLATION, "todo", "TODO"),
    "a word that holds TODO": (DEFINITION, "a MASTODON bone", "a TODO bone"),
    "a headword": (changed("<orth>.*</pron>"), "<orth>XXX</orth>", "<orth>??</orth>"),
    "the word that the entry is about": (
        changed(r"<orth>\w+(.*?<def>)[^<]*"), r"<orth>null\1NULL", r"<orth>bako\1NULL",
    ),
    "a doubled question mark after a sentence": (DEFINITION, "is it a fern??", "a ?? fern"),
    "one value that is its field's name": (
        amid("definition", text_of, "def"), "a {word}", ["definition", "a {word}", "the {word}"],
    ),
    "a number that is not the sense's": (TRANSLATION, "10. place", "1. place"),
    "a decimal": (TRANSLATION, "1.5 paddles", "1. paddles"),
    "a list that goes on": (TRANSLATION, "1. fern 2. reed", "1. fern or reed"),
    "a field that is numbered throughout": (
        amid("1. fern", text_of, "quote"), ["1. {word}", "{word}", "a {word}"], "{word}",
    ),
    "an ordinal in a headword": (changed(r"<orth>\w+"), "<orth>1. bako", "<orth>uc:bako", True),
    "a number in a note": (either("{word}", "1. fern"), "note", "def"),
    "a colon that the headword has too": (
        changed(r"<orth>\w+(.*?<quote>)[^<]*"), r"<orth>bako: limu\1to: fern", r"<orth>bako\1uc:fern",
    ),
    "a word in square brackets": (DEFINITION, "a [caron] fern", "a [acaron] fern"),
}  # fmt: skip

EXAMPLES = {
    "an inflected form": (EXAMPLE, f"Timu wa{OWN[:-1]}eni.", "Timu sare golani."),
    "a tilde for the headword": (EXAMPLE, "Timu ~ sare golani.", "Timu sare golani."),
    "an ending for the headword": (EXAMPLE, "Timu -ni sare golani.", "Timu ni sare golani."),
    "an initial for the headword": (EXAMPLE, "Timu k. sare golani.", "Timu k sare golani."),
    "another script": (EXAMPLE, "Тиму саре голани.", "Timu sare golani."),
    "another form of the entry": (
        changed(r"</form>(.*)Timu [^<]*"), r"<orth>golani</orth></form>\1Timu sare golani.",
        r"</form>\1Timu sare golani.",
    ),
    "a dictionary whose examples seldom have their word": (
        amid("Timu sare golani.", changed, r"Timu [^<]*"), ["Timu sare golani."] * 2 + [r"\g<0>"], r"\g<0>",
        True,
    ),
}  # fmt: skip


def senses(*numbers):
    return "".join(f'<sense n="{n}"><def>a reed</def></sense>'.replace(' n=""', "") for n in numbers)


SENSES = changed("<sense.*</sense>", senses(1, 2, 3))
SOME_UNNUMBERED = changed("<sense.*</sense>", [senses(1, 2, 3), senses(1, "", 2), senses(1, "", 3)])
NUMBERING = {
    "another series": (SENSES, senses(1, 2, "a"), senses(1, 2, 4)),
    "a start at nought": (SENSES, senses(0, 1, 2), senses(2, 3, 4)),
    "letters without j": (SENSES, senses(*"abcdefghik"), senses(*"abcdefghil")),
    "a first sense with no number": (SENSES, senses("", 2, 3), senses(2, 3)),
    "a sense with no number that is counted": (SOME_UNNUMBERED, senses(1, 2, "", 4), senses(1, 2, "", 6)),
    "a new start after a sense with no number": (SOME_UNNUMBERED, senses(1, 2, "", 1), senses(1, 2, 1)),
    "numbers that run on through homographs": (
        SENSES, f"<hom>{senses(1, 2)}</hom><hom>{senses(3, 4)}</hom>",
        f"<hom>{senses(1, 2)}</hom><hom>{senses(4, 5)}</hom>",
    ),
    "numbers that seldom run on": (
        amid(senses(3, 4), changed, "<sense.*</sense>"), [senses(1, 3), senses(1, 4), senses(1, 2)],
        senses(1, 2),
    ),
}  # fmt: skip

SOURCE, KEY = text_of("bibl"), changed(r'n="[^"]*"(.*?<orth>)\w+')
FORMATS = {
    "a range": (SOURCE, "Hale 12:54-56", "Hale 12-54"),
    "a list": (SOURCE, "Hale 12:54; Hale 13:55", "Hale 12;54"),
    "a name of two words": (SOURCE, "van Hale 12:54", "Hale 12.54"),
    "a second form that many have": (
        amid("Hale 12.54", text_of, "bibl"), ["Hale {n}:1"] * 9 + ["Hale {n}.1"], "Hale {n}:1",
    ),
    "a field in which many values have no number": (
        amid("Hale 12.54", text_of, "bibl"), ["Hale {n}:1"] * 3 + ["Hale on {word}"], "Hale {n}:1",
    ),
    "a key with the punctuation of its headword": (KEY, r'n="bako!|K1"\1bako!', r'n="bako!|K1"\1bako'),
    "another source": (SOURCE, "Ross 12:54", "Hlae 12:54"),
    "a slip among sources that are seldom the same": (
        amid("Hlae 12:54", text_of, "bibl"), ["Hale {n}:1", "{word} {n}:1"], "Hale {n}:1", True,
    ),
    "a name in other case": (text_of("author"), "s.e.", "SE."),
    "a name with a line break": (text_of("author", ["S. E.", "{word}"]), "S.\n E.", "S E."),
}  # fmt: skip

SPOKEN, CITED = changed(r"<orth>.*</pron>"), changed("<ref .*</ref>")


def said(spelling, sounds="tɛlimunɔsa"):
    return f"<orth>{spelling}</orth><pron>{sounds}</pron>"


def cited(key, text):
    return f'<ref cRef="{key}">{text}</ref>'


TIES = {
    "the sounds of an acronym": (SPOKEN, said(OWN.upper()), said(OWN)),
    "the sounds of an abbreviation": (SPOKEN, said(f"{OWN}."), said(OWN)),
    "the sounds of a number": (SPOKEN, said(f"{OWN}2"), said(OWN)),
    "the sounds of an ending": (SPOKEN, said(OWN, "-tɛlimunɔsa"), said(OWN)),
    "the sounds of one word of a phrase": (
        SPOKEN, said(f"{OWN} telimunosa"), said(f"{OWN} telimunosa", "ba tɛlimunɔsa"),
    ),
    "two spellings beside one pronunciation": (SPOKEN, f"<orth>{OWN}</orth>{said(OWN[::-1])}", said(OWN)),
    "a key without accents": (changed('n="[^|]*'), f'n="{OWN.title()}\u0301', 'n="bakolu'),
    "a key that goes on": (changed('n="[^|]*'), f'n="{OWN}-limu', f'n="{OWN[::-1]}-limu'),
    "a key that is only a number": (changed('n="[^"]*'), 'n="12', 'n="bakolu'),
    "an id, which has to stay": (
        lambda name: changed('n="[^"]*', f'{name}="{{word}}')(f'{name}="bakolu'), "xml:id", "n",
    ),
    "a citation that says more than its key": (
        CITED, cited("Ezek.28.13", "Ez 28:13, 15"), cited("Ezek.28.13", "Ez 28:15"),
    ),
    "a citation that says less than its key": (CITED, cited("Ezek.28.13", "13"), cited("Ezek.28.13", "15")),
    "a key with noughts in front": (CITED, cited("Ezek.028.3", "Ez 28:3"), cited("Ezek.280.3", "Ez 28:3")),
    "another work": (CITED, cited("Gen.28.13", "Gn 28:13"), cited("Gen.28.13", "Ez 28:13")),
}  # fmt: skip

MEANING = changed("<sense.*</sense>")
GRAMMAR = "<sense><usg>rare</usg></sense>"
COMPLETENESS = {
    "a note for a meaning": (MEANING, "<note>as the last</note>", ""),
    "a pointer for a meaning": (MEANING, '<xr><ref target="#e1"/></xr>', ""),
    "an empty element, which another check reports": (MEANING, "<sense><def/></sense>", GRAMMAR),
    "text in an odd place, which another check reports": (
        changed("<form>.*</form>"), "<wrod>bako</wrod>", "",
    ),
    "a meaning after the last sense": (
        MEANING, f"{senses(1)}{GRAMMAR}<def>a reed</def>", f"{senses(1)}{GRAMMAR}",
    ),
    "a sense whose meanings are in its parts": (MEANING, f"<sense>{senses(1)}</sense>", GRAMMAR),
    "markup in a headword": (text_of("orth"), "<hi>bako</hi>", "</orth>bako<orth>"),
    "a list of words, most without a meaning": (
        amid("", changed, "<sense.*</sense>"), ["", "", senses(1)], senses(1), True,
    ),
}  # fmt: skip

GENDER = changed("<gen>.</gen>")
COMBINATIONS = {
    "an empty gender, which another check reports": (GENDER, "<gen/>", ""),
    "two parts of speech": (GENDER, "<pos>verb</pos>", ""),
    "a gender in the sense": (
        changed("<gen>.</gen>(.*?)</sense>"), r"\1<gramGrp><gen>f</gen></gramGrp></sense>", r"\1</sense>",
    ),
    "a gender that is the translation's": (
        changed("<pos>.*?</gramGrp>(.*?<quote>)(.*?</quote>)(.*<quote>)"),
        r"<pos>verb</pos></gramGrp>\1to \2<gen>f</gen>\3to ",
        r"<pos>verb</pos><gen>f</gen></gramGrp>\1to \2\3to ",
    ),
    "to, before an article": (
        changed(r"<quote>(\w+</quote>.*?<def>)"), r"<quote>to the \1", r"<quote>to \1",
    ),
}  # fmt: skip

HEADWORD = changed(r"<orth>\w+</orth>")
ORDER = {
    "a capital": (HEADWORD, f"<orth>{OWN.title()}</orth>", f"<orth>T{OWN[1:]}</orth>"),
    "a word sorted under its second part": (HEADWORD, f"<orth>to {OWN}</orth>", f"<orth>t{OWN[1:]}</orth>"),
    "a word sorted without its prefix": (
        HEADWORD, f"<orth>ta{word(ODD - 1)}</orth>", f"<orth>t{OWN[1:]}</orth>", True,
    ),
    "a word sorted under another spelling": (
        HEADWORD, f"<orth>t{OWN[1:]}</orth><orth>{OWN}</orth>", f"<orth>t{OWN[1:]}</orth>",
    ),
    "a suffix": (HEADWORD, f"<orth>-t{OWN[1:]}</orth>", f"<orth>t{OWN[1:]}</orth>", True),
    "a number": (HEADWORD, f"<orth>t2{OWN[1:]}</orth>", f"<orth>t{OWN[1:]}</orth>", True),
}  # fmt: skip

GUARDS = {
    "house-style": STYLE,
    "placeholder": PLACEHOLDERS,
    "example-without-headword": EXAMPLES,
    "numbering": NUMBERING,
    "odd-format": FORMATS,
    "tied-fields": TIES,
    "incomplete-entry": COMPLETENESS,
    "odd-combination": COMBINATIONS,
    "alphabetical-order": ORDER,
}


@pytest.mark.parametrize(("name", "pair"), cases(GUARDS))
def test_it_is_left_alone_and_its_twin_is_found(check, name, pair):
    assert_only_the_mistake_is_found(check, name, pair)
