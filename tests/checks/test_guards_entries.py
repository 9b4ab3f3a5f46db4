"""What the checks that compare fields and entries leave alone, each beside the near twin that they report."""

import re
from functools import partial

import pytest

import twins
from agreeing import book, word
from dictionaries import tei
from outcomes import fixed
from twins import ODD, amid, assert_only_the_mistake_is_found, cases, either, sub

changed, text_of, added = (partial(each, make=book) for each in (twins.changed, twins.text_of, twins.added))
OWN = word(ODD)
DEFINITION, TRANSLATION = text_of("def"), text_of("quote")
SENTENCES = text_of("def", "A {word} by the ditch.")
EXAMPLE = changed(r"Timu [^<]*")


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
    "an acronym that a word begins with": (text_of("def", "us {word}"), "US fern", "Us fern"),
    "a short abbreviation at the end": (DEFINITION, "a fern, a reed etc.", "a fern by the ditch."),
    "the stop of a headword that is an abbreviation": (
        changed(r"<orth>\w+(.*?)</def>"), r"<orth>bak.\1 willow.</def>", r"<orth>bak\1 willow.</def>",
    ),
    "a name": (either("Hale {word}", "bako"), "author", "gloss", True),
    "the spacing of a name": (either("{word}; hale", "bako ; hale"), "author", "def"),
    "a mark between ideographs": (DEFINITION, "a fern 依る;拠る", "a fern ab;ba"),
    "a full stop that begins a word": (SENTENCES, "A fern .ing the ditch.", "A fern by the ditch ."),
    "a mark with a space before it and none after": (DEFINITION, "a fern ;or reed", "a fern;or reed"),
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
    "a number in a note": (either("{word}", "1. fern"), "note", "gloss", True),
    "a colon that the headword has too": (
        changed(r"<orth>\w+(.*?<quote>)[^<]*"), r"<orth>bako: limu\1to: fern", r"<orth>bako\1uc:fern",
    ),
    "a word in square brackets": (DEFINITION, "a [caron] fern", "a [acaron] fern"),
    "a log of changes": (either("{word}", "TODO"), "change", "note"),
    "the name of a character in a log": (either("{word}", "y[acaron]n"), "change", "note"),
    "a value that begins and ends like one": (TRANSLATION, "TOTO", "TODO"),
    "a label in a transcription": (
        amid("<gloss>uc:fern</gloss>", added), "<gloss>ˈ{word}ː</gloss>", "<gloss>{word}</gloss>",
    ),
    "a number later in the running text of a sense": (
        changed('(?<=<sense n="2">).*</cit>', "a <hi>{word}</hi> or so"), "a <hi>fern</hi>2. reed",
        "2. a <hi>fern</hi> reed",
    ),
    "a label in the running text of a sense": (
        changed('(?<=<sense n="2">).*</cit>', "a <hi>{word}</hi> or so"), "uc:a <hi>fern</hi> reed",
        "2. a <hi>fern</hi> reed",
    ),
    "a word that is the name of a script too": (
        lambda text: added([f'<foreign xml:lang="fr">{each}</foreign>' for each in (text, "{word}")])(""),
        "Latin", "Arabic",
    ),
    "the name of a script in small letters": (
        lambda text: added([f'<foreign xml:lang="fr">{each}</foreign>' for each in (text, "{word}")])(""),
        "arabic", "Arabic",
    ),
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
    "one word of a phrase": (
        changed(r"<orth>\w+(.*)Timu [^<]*"), r"<orth>bakodu golani\1Timu sare golani.",
        r"<orth>bakodu\1Timu sare golani.",
    ),
    "an example in running text": (EXAMPLE, "Timu <oRef/> sare golani.", "Timu sare golani."),
}  # fmt: skip


def senses(*numbers):
    return "".join(f'<sense n="{n}"><def>a reed</def></sense>'.replace(' n=""', "") for n in numbers)


SENSES = changed("<sense.*</sense>", senses(1, 2, 3))
SOME_UNNUMBERED = changed("<sense.*</sense>", [senses(1, 2, 3), senses(1, "", 2), senses(1, "", 3)])


def homographs(numbers, usual=(1, 2)):
    """Each two entries have one headword. The odd entry and the next have these numbers."""

    def numbered(n):
        own = (numbers if n // 2 == ODD // 2 else usual)[n % 2]
        return sub(r'<entry n=".*?">(.*?<orth>)\w+', rf'<entry n="{own}">\g<1>{word(n - n % 2)}')

    return book({n: numbered(n) for n in range(300)})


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
    "the numbers of another sense's parts": (SENSES, senses(1.1, 1.2, 2.4), senses(1.1, 1.2, 1.4)),
    "a label that is no number": (SENSES, senses("*", 2, 3), senses(2, 3)),
    "homographs in the other order": (homographs, (2, 1), (2, 2)),
    "numbers too high for homographs": (homographs, (98, 98), (2, 2)),
    "homograph numbers that seldom run on": (lambda usual: homographs((1, 1), usual), (1, 3), (1, 2), True),
    "the number of an entry within the entry": (
        lambda inner: homographs((1, 2)).replace("</sense>\n</entry>", f"</sense>{inner}", 1),
        '<entry n="4"/></entry>', f'</entry><entry n="4"><form><orth>{word(0)}</orth></form></entry>',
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
    "a list with commas": (SOURCE, "Hale 12:54, 56", "Hale 12,54", True),
    "a range of whole citations": (SOURCE, "Hale 12:54-Hale 13:1", "Hale 12-54", True),
    "one more part of a key that has any number": (
        text_of("bibl", ["{n}.1.2", "{n}.1"]), "1.2.3.4", "1.2;3", True,
    ),
    "a long remark": (SOURCE, "Hale 12.54" + ", a 1" * 30, "Hale 12.54", True),
    "a log of changes": (either("Hale {n}:1", "Hale 12.54"), "change", "bibl"),
    "the name of a file": (
        lambda name: added(f'<graphic {name}="img/{{n}}.png"/>')(f'<graphic {name}="img/1,png"/>'),
        "url", "key",
    ),
    "a definition": (either("Hale {n}:1", "Hale 12.54"), "def", "bibl"),
    "a short source with another letter": (text_of("bibl", "Jos {n}:1"), "Job 12:54", "Jso 12:54"),
    "a name without stops that is cut in two": (
        amid("Du Val", text_of, "author"), ["DuVal", "{word}"], ["Du.Val", "{word}"], True,
    ),
    "a name that few have": (
        amid("SE.", text_of, "author"), ["S.E."] + ["{word}"] * 60, ["S.E.", "{word}"], True,
    ),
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
    "the sounds of one letter": (
        changed('n="[^"]*(.*)<orth>.*</pron>'), rf'n="1\1{said("l")}', rf'n="1\1{said("li")}', True,
    ),
    "a key that is one word of a phrase": (KEY, r'n="limu|K1"\1bako limu', r'n="dasu|K1"\1bako limu'),
    "a key that joins the words of a phrase": (KEY, r'n="baolimu"\1ba o limu', r'n="daolimu"\1ba o limu'),
    "a key that joins two words and goes on": (KEY, r'n="balimuni"\1ba limu', r'n="balimuni"\1balimu'),
    "a key that seldom is the headword": (
        amid('n="bakolu', changed, 'n="[^"]*'), ['n="{word}', 'n="dasu{n}', 'n="mani{n}'], 'n="{word}', True,
    ),
    "an attribute of a sense": (
        lambda name: changed(f"<{name} ", f'<{name} key="{{word}}" ')(f'<{name} key="bakolu" '),
        "sense", "entry",
    ),
    "a translation that is mostly like the headword": (either("{word}", "telimunosa"), "gloss", "orth"),
    "a citation with no number": (CITED, cited("Ezek.28.13", "Ez ibid."), cited("Ezek.28.13", "Ez 15")),
    "a key that names an edition too": (
        CITED, cited("LXX:Ezek.28.13", "Ez 28:13"), cited("Ezek:LXX.28.13", "Ez 28:13"), True,
    ),
    "a key that leaves out the edition": (
        changed("<ref .*</ref>", cited("LXX:Ezek.{n}.1", "Ez {n}:1")), cited("Ezek.2.1", "Ez 2:1"),
        cited("LXX:Ezke.2.1", "Ez 2:1"), True,
    ),
    "a label that goes with any work": (
        amid(cited("Gen.2.1", "ib 2:1"), changed, "<ref .*</ref>"),
        [cited(f"{work}.{{n}}.1", "ib {n}:1") for work in ("Ezek", "Job", "Ruth")],
        cited("Job.{n}.1", "ib {n}:1"), True,
    ),
    "keys that seldom have the numbers of their text": (
        amid(cited("p.28", "Ez 15"), changed, "<ref .*</ref>"), cited("p.9{n}", "Ez {n}"),
        cited("p.{n}", "Ez {n}"), True,
    ),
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
    "a translation with an empty element": (
        changed("<quote>.*?</quote>"), "<quote/><gen>m</gen>", "<gen>m</gen>",
    ),
    "a translation deep in its element": (
        changed("<quote>.*?</quote>"), "<form><orth>fern</orth></form>", "<gen>m</gen>",
    ),
}  # fmt: skip

GENDER = changed("<gen>.</gen>")


def verb(headword):
    """Where all other verbs end in -ru."""
    endings = dict.fromkeys(range(3, 300, 3), ("</orth>", "ru</orth>"))
    return book(endings | {0: sub(r"<orth>\w+", f"<orth>{headword}")})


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
    "the ending of a phrase": (verb, "bako limo", "bakolimo", True),
    "the ending of an abbreviation": (verb, "bak.", "bako", True),
    "the ending of a word with a number": (verb, "bako2", "bako", True),
    "the ending of a very short word": (verb, "bo", "bako", True),
    "a gender that many nouns do without": (
        lambda step: book({n: sub("<gen>.</gen>", "") for n in range(1, 300, step)}), 6, 300, True,
    ),
    "a dictionary of running text": (
        lambda text: GENDER("").replace("><", f">{text}<"), " see also the word ", "",
    ),
}  # fmt: skip

HEADWORD = changed(r"<orth>\w+</orth>")


def headwords(words):
    entries = "".join(f"<entry><form><orth>{each}</orth></form></entry>" for each in words)
    return f"<TEI><text><body>{entries}</body></text></TEI>"


def among(before, letters="bdgkm"):
    """A maker of sorted lists that have its argument before the word of this number."""
    words = [f"{a}{b}{c}{d}" for a in letters for b in "aeio" for c in "lnr" for d in "aeiou"]
    return lambda odd: headwords([*words[:before], *odd.split(","), *words[before:]])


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
    "a later word that is no prefix away": (among(7), "to bu", "to mu", True),
    "a very short first word": (among(7), "b o", "bo", True),
    "two that stand together": (among(67), "bala,bale", "bala", True),
    "two with one between them": (among(67), "bala,dane,dani,bale", "bala", True),
    "a letter of its own between two others": (among(120), "ŋala", "bala", True),
    "a rare letter that is in its place": (among(120), "fala", "mala", True),
    "a list that is not sorted": (
        lambda run: headwords(
            f"{'t' if n == 42 else 'bdg'[n // run % 3]}{word(n)}" for n in range(300)
        ),
        5, 100, True,
    ),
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


@pytest.mark.parametrize("ending", ["\N{LATIN SMALL LETTER E WITH ACUTE}", "e\N{COMBINING ACUTE ACCENT}"])
def test_a_sentence_lacks_its_stop_however_its_last_accent_is_written(check, ending):
    text = re.sub("</def>", " by the water.</def>", tei()).replace("the water.", f"the caf{ending}", 1)
    [finding] = check(text, select=["house-style"])
    assert f"caf{ending}.</def>" in fixed(finding)
