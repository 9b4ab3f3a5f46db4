"""What the checks of single values leave alone, each beside the near twin that they report."""

import pytest

from dictionaries import lift
from twins import added, amid, assert_only_the_mistake_is_found, cases, changed, either, text_of

DEFINITION, HEADWORD, TRANSLATION = text_of("def"), text_of("orth"), text_of("quote")
# Marks must be used rightly somewhere before a wrong one can be told.
PUNCTUATED = text_of("def", "a fern, or {word} (in old use) by it — see 1:2. Or not")
SPOKEN = changed("(?<=</orth>)", "<pron>ˈ{word}ə</pron>")


def labels(*usual):
    return text_of("pos", usual)


NEAR_MISSES = {
    "another number": (labels("class 6", "class 9"), "class 7", "clas 6"),
    "another number in one word": (labels("class6", "class9"), "class7", "clas6"),
    "one more digit": (labels("class1", "class2"), "class11", "classs1"),
    "a short code whose outer letters change places": (labels("vit", "noun"), "tiv", "vti"),
    "a short code with another letter": (labels("adj", "noun"), "adv", "ajd"),
    "a short code with one more letter": (labels("adj", "noun"), "adjs", "addj"),
    "two letters in the other order": (labels("vt", "noun"), "tv", "vtt"),
    "a short code after the same word": (labels("verb tr", "noun"), "verb ti", "vreb tr"),
    "a short word without the first letter": (labels("verb", "noun"), "erb", "vrb"),
    "two letters off a word of middling length": (labels("pronoun", "verb"), "prenoum", "pronoum"),
    "three letters off a long word": (labels("demonstrative", "verb"), "demanstretiva", "demanstretive"),
    "other punctuation, where that is all": (labels("-", "noun"), ".", "noun."),
    "a value that recurs": (amid("noun", text_of, "pos"), ["noun"] * 4 + ["nuon"], ["noun"] * 49 + ["nuon"]),
    "a line break for a space": (labels("proper noun", "verb"), "proper\n  noun", "proper  noun"),
    "a list of known values": (labels("a", "adv", "n", "aadv"), "n adv", "Adv"),
    "a phrase that begins like a value": (labels("noun", "verb"), "noun phrase", "nouns"),
    "two letters that begin a value": (labels("adjective", "verb"), "ad", "ad."),
    "a code of known parts": (labels("n.pr.m", "n.f", "v.tr"), "n.pr.f", "n.pr.x"),
    "one more part": (labels("noun", "verb"), "noun.f", "nounf"),
    "a name with another letter": (
        added(["<author>Plato</author>", "<author>A.R.</author>"]), "<author>Plate</author>",
        "<author>AR.</author>",
    ),
    "a sound that differs in one letter": (either(["ˈbakə", "ˈlimu"], "ˈbaku"), "pron", "usg", True),
    "a log of changes": (either(["added", "revised"], "revized"), "change", "usg"),
    "a value with no letters in a list of them": (labels("-", "+", "noun"), "--", "+."),
}  # fmt: skip

SPACES = {
    "a line break at the start": (DEFINITION, "\n  a fern", "  a fern"),
    "a line break at the end": (DEFINITION, "a fern\n  ", "a fern  "),
    "the indentation of a second line": (DEFINITION, "a small\n  fern", "a small  fern"),
    "a space before a comment": (DEFINITION, "a fern <!-- check -->", "a fern "),
    "a space after a comment": (DEFINITION, "<!-- check --> a fern", " a fern"),
    "spaces around a line break": (DEFINITION, "a small <lb/> fern", "a small  fern"),
    "a space before an inline element": (DEFINITION, "a <hi>fern</hi>", "a fern "),
    "a space at the edge of an inline element": (
        added(["<note>an <term>old {word}</term> too</note>", "<note><term>old {word}</term></note>"]),
        "<note>an <term>old fern </term>too</note>", "<note><term>old fern </term></note>",
    ),
    "a habit of the field": (amid("a fern ", text_of, "def"), "a {word} ", "a {word}"),
    "a comma that opens a quotation": (PUNCTUATED, "a fern ,or reed’", "a fern , or reed"),
    "a smiley": (PUNCTUATED, "a fern :( or reed", "a fern ( or reed)"),
    "a colon after a word": (PUNCTUATED, "a fern, page: 11", "a fern, 12: 11"),
    "a transcription": (SPOKEN, "<pron>ˈba  kə</pron>", "<pron>ˈbakə </pron>"),
    "a log of changes": (either("{word}", "by hand "), "change", "def"),
    "a space at the edge of a highlight": (either("{word}", "a fern "), "hi", "def"),
    "two spaces in an attribute": (
        added('<note subtype="a {word}" place="a {word}">a {word}</note>'), '<note place="a  b">a</note>',
        '<note place="a b ">a</note>',
    ),
}  # fmt: skip

PUNCTUATION = {
    "an ellipsis by itself": (DEFINITION, "...", "."),
    "a question mark by itself": (DEFINITION, "?", "!"),
    "an ellipsis at the end": (DEFINITION, "a fern...", "a fern.."),
    "two commas that open a quotation": (DEFINITION, ",,a fern“", ", a fern"),
    "two commas that open a later quotation": (DEFINITION, "a fern, ,,or reed“", "a fern,, or reed"),
    "the hyphen of a suffix": (DEFINITION, "-fern", "- fern"),
    "the brackets of a function": (DEFINITION, "a fern()", "a fern ()"),
    "a comma before an inline element": (DEFINITION, "a fern,<hi>reed</hi>", "a fern,"),
    "an ellipsis after an element": (
        added("<note>see <term>{word}.</term> or not</note>"), "<note>see <term>fern.</term>.. or not</note>",
        "<note>see <term>fern.</term>. or not</note>",
    ),
    "a mark on the far side of a line break": (
        added("<note>see <term>{word},</term> or not</note>"),
        "<note>see <term>fern,</term><lb/>, or not</note>", "<note>see <term>fern,</term>, or not</note>",
    ),
}  # fmt: skip

BRACKETS = {
    "a letter as a label": (DEFINITION, "a) a fern", "old) a fern"),
    "a number as a label": (DEFINITION, "see 12) a fern", "see 123) a fern"),
    "a roman numeral as a label": (DEFINITION, "iii) a fern", "ill) a fern"),
    "a label, which has text after it": (DEFINITION, "a fern b) a reed", "a fern b)"),
    "brackets in brackets": (DEFINITION, "a fern (or (small) reed)", "a fern (or (small reed)"),
    "an inch mark": (DEFINITION, 'a reed of 5" or so', 'a reed of five" or so'),
    "quotation marks of any language": (DEFINITION, "a „small“ fern", "a „small fern"),
    "a partner beyond an inline element": (DEFINITION, "a (small <hi>fern</hi> here)", "a (small fern here"),
    "a bracket in a transcription": (either("{word}ə", "ba(kə"), "pron", "def"),
    "a bracket in a highlight": (either("{word}", "(a fern"), "hi", "def"),
    "a bracket in a code": (either("{n}.1", "(12.1"), "note", "bibl"),
    "a closing quotation mark after a number": (DEFINITION, "a reed of 5” or so", "a reed of 5“ or so"),
}  # fmt: skip

MARKUP = {
    "an ampersand between words": (DEFINITION, "fern &amp; reed; urn", "fern &amp;amp; reed"),
    "a sign for less": (DEFINITION, "a fern &lt;reed&gt;", "a &lt;i&gt;fern"),
    "a backslash between words": (DEFINITION, r"a fern\\ge reed", r"a fern \\ge reed"),
    "a bar between words": (DEFINITION, "a fern|bush", "a |bfern|r"),
    "one pair of square brackets": (DEFINITION, "a [fern]", "a [[fern]]"),
    "accented capitals": (DEFINITION, "SÃO fern", "sÃ£o fern"),
    "two accented letters in a row": (DEFINITION, "a Äänekoski fern", "a Ã¤ fern"),
}

LOOK_ALIKES = {
    "a whole word in another script": (DEFINITION, "a small сор", "a small соpse"),
    "a letter that looks like none of the word's script": (DEFINITION, "a small fжrn", "a small fеrn"),
    "a script that has no spaces": (DEFINITION, "a small fern一", "a small fernо"),
    "a hyphen between two scripts": (DEFINITION, "an α-fern", "an αfern"),
    "a letter that the orthography borrows": (amid("bαko", text_of, "orth"), "{word}α", "{word}a"),
    "a Greek letter in the IPA": (SPOKEN, "<pron>ˈbαkə</pron>", "<orth>bαko</orth>"),
}  # fmt: skip

SCRIPTS = {
    "a foreign word in a sentence": (DEFINITION, "the fern папоротник", "малый папоротник"),
    "one letter, as a symbol": (DEFINITION, "ж", "жук"),
    "a second script of the field": (amid("жук", text_of, "def"), ["{word}", "жук {n}"], "{word}"),
    "a label": (either("{word}", "малый жук"), "usg", "def"),
    "a code": (either("{n}a", "12жук"), "note", "bibl", True),
}  # fmt: skip

CHARACTERS = {
    "an apostrophe": (DEFINITION, "a fern’s leaf", "a fern#leaf"),
    "a joiner": (DEFINITION, "a sm\u200call fern", "a sm\u200ball fern"),
    "a sign that joins words": (DEFINITION, "a fern+reed", "a fern§reed"),
    "a sign that is spoken of": (DEFINITION, "the sign (§)", "the si§gn"),
    "a sign in a formula": (DEFINITION, "a fern of 2^3 leaves", "a fern of^many leaves"),
    "a marker that the field often has": (amid("a fern#check", text_of, "def"), "a#{word}", "a {word}"),
    "a sign of the IPA": (SPOKEN, "<pron>ˈba˥kə</pron>", "<pron>ˈba#kə</pron>"),
    "a sign in a transliteration": (
        changed("(?<=</orth>)", "<pron>{word}</pron>"), "<pron>ba@ko</pron>", "<pron>ba\u200bko</pron>",
    ),
    "a byte of a garbled letter": (DEFINITION, "a cafÃ\x89 here", "a caf\x89 here"),
    "a digit in a formula": (PUNCTUATED, "a fern in H2SO4", "a small fe7rn"),
    "a digit in a source": (either("Hale on {word}, {n}", "a fe7rn"), "bibl", "def"),
    "a dash between words": (DEFINITION, "a fern‒reed", "a fern¶reed"),
    "a sign before a capital": (DEFINITION, "a fern§Reed", "a fern§reed"),
    "a sign in an equation": (DEFINITION, "a fern§reed = urn", "a fern§reed or urn"),
    "a log of changes": (either("{word}", "by\u200bhand"), "change", "def"),
    "a value of a closed set": (amid("ba#ko", text_of, "pos"), ["noun", "verb"], "{word}"),
    "a letter that keeps coming back": (
        amid("a reþn", text_of, "def"), ["a þ{word}"] + ["a {word}"] * 60, "a {word}", True,
    ),
}  # fmt: skip

FIELDS = {
    "a label in a note": (either("{word}", "small fern /n/"), "note", "def"),
    "a quotation in a note": (either("{word}", 'a fern; "we cut the fern"'), "note", "def"),
    "a quoted word or two": (DEFINITION, 'a fern; "small fern"', 'a fern; "we cut ferns"'),
    "a letter between slashes": (TRANSLATION, "small fern /k/", "small fern /n/"),
    "a short foreign word": (text_of("quote", count=600), "bako", "bakolimudunatiso"),
}

NORMALISATION = {
    "a letter that is always encoded in the other way": (
        amid("a fe\u0301rn", text_of, "def"), ["{word}ö", "{word}e\u0301"], ["{word}ö", "{word}é"],
    ),
    "a mark that has no composed letter": (text_of("def", "{word}é"), "a fɛ\u0301rn", "a fe\u0301rn"),
    "the Greek question mark": (text_of("def", "{word}ά"), "τί\u037e", "τ\u1f71"),
    "the name of a file": (
        added("<note>{word}é</note>"), '<graphic url="fe\u0301rn.png"/>', "<note>fe\u0301rn</note>",
    ),
    "a log of changes": (either("{word}é", "fe\u0301rn"), "change", "note"),
}  # fmt: skip

EMPTY = {
    "an element that is always empty": (amid("<note/>", added), "<note/>", "<note>{word}</note>"),
    "a mark for the headword": (
        added("<oRef>{word}</oRef><note>{word}</note>"), "<oRef/><note>a</note>", "<oRef>a</oRef><note/>",
    ),
    "a reference without text": (
        changed("<xr>.*</xr>", '<ref target="#e{n}">{word}</ref>'), '<ref target="#e1"/>', '<ref n="1"/>',
    ),
    "a label that speaks by its attributes": (
        added('<usg type="dom">{word}</usg><note type="dom">{word}</note>'), '<usg type="dom"/>',
        '<note type="dom"/>',
    ),
}  # fmt: skip

ATTRIBUTES = {
    "an attribute that many do without": (
        amid("<ref>", changed, "<ref.*?>"), [r"\g<0>"] * 8 + ["<ref>"], r"\g<0>",
    ),
    "a date of change": (
        changed("<entry .*?>", make=lift), '<entry id="a" guid="b">',
        '<entry dateModified="2020-03-04T05:06:07Z" guid="b">',
    ),
    "the name of the editor": (
        lambda name: changed("<def>", f'<def {name}="{{word}}">')("<def>"), "resp", "value", True,
    ),
}  # fmt: skip


def gloss(*languages):
    return "".join(f'<gloss lang="{each}"><text>small fern</text></gloss>' for each in languages)


LANGUAGES = {
    "a rare language beside the usual one": (
        changed("<gloss.*</gloss>", make=lift), gloss("en", "fr"), gloss("fr"),
    ),
    "a second language of the field": (
        amid(gloss("fr"), changed, "<gloss.*</gloss>", make=lift), [gloss("en")] * 7 + [gloss("fr")],
        gloss("en"),
    ),
    "the language of an etymon": (
        lambda name: added(f'<{name}><form lang="en"><text>{{word}}</text></form></{name}>', lift)(
            f'<{name}><form lang="fr"><text>fern</text></form></{name}>'
        ),
        "etymology", "example",
    ),
    "the language of a word in running text": (
        lambda text: added(f'<note>{text}<term xml:lang="en">{{word}}</term></note>')(
            f'<note>{text}<term xml:lang="fr">fern</term></note>'
        ),
        "from the word ", "",
    ),
}  # fmt: skip

LENGTHS = {
    "layout inside a value": (HEADWORD, "bako\n" + " " * 80 + "limu", "bako" * 20),
    "twice the usual length": (HEADWORD, "bako" * 5, "bako" * 8, True),
    "a field with few values": (
        lambda every: added("<note>{word}</note>", every=every)(f"<note>{'bako ' * 30}</note>"), 3, 1, True,
    ),
    "a log of changes": (either("{word}", "bako " * 30), "change", "def", True),
}  # fmt: skip

RARE_VALUES = {
    "a value that occurs three times": (
        amid("particle", text_of, "pos"), ["particle"] + ["noun", "verb"] * 50, ["noun", "verb"], True,
    ),
    "a name": (either(["Hale", "Ross"], "Blust"), "author", "usg", True),
    "a list of known values": (
        amid("a n", text_of, "pos"), ["a", "n", "v", "a v", "n v", "v a"], ["a", "n", "v"], True,
    ),
}  # fmt: skip

SAID = '<form lang="qaa"><text>{word} limu</text></form>'
TRANSLATED = '<translation><form lang="en"><text>the boat sank</text></form></translation>'
EXAMPLES = added(f"<example>{SAID}{TRANSLATED}</example>", lift)
ORPHANS = {
    "an example that comes after its translation": (
        EXAMPLES, f"<example>{TRANSLATED}{SAID}</example>", f"<example>{TRANSLATED}</example>",
    ),
    "an example without a translation": (
        EXAMPLES, f"<example>{SAID}</example>", f"<example>{TRANSLATED}</example>",
    ),
    "an empty translation": (
        EXAMPLES, "<example><translation/></example>", f"<example>{TRANSLATED}</example>",
    ),
}  # fmt: skip

SEAMS = added("<note>see, <term>{word},</term> or (so) <term>not</term>. <term>Or</term> so</note>")
GLUED = {
    "a comma in a number": (PUNCTUATED, "a fern of 1,000 leaves", "a fern,of many leaves"),
    "single letters in a list": (PUNCTUATED, "a fern of kind a,b", "a fern of kind ab,ba"),
    "an ending in brackets": (PUNCTUATED, "a fern(ery)", "a fern(in old use)"),
    "a prefix in brackets": (PUNCTUATED, "a (sea)fern", "a (of the sea)fern"),
    "the name of a site": (PUNCTUATED, "see marsh.Ferns.org", "see marsh.Ferns too"),
    "a dash with no space at all": (PUNCTUATED, "a fern—also a reed", "a fern —also a reed"),
    "a prefix in brackets before an element": (
        SEAMS, "<note>a (sea-)<term>fern</term></note>", "<note>a (at sea)<term>fern</term></note>",
    ),
    "an ellipsis before an element": (
        SEAMS, "<note>a . .<term>fern</term></note>", "<note>a reed.<term>Fern</term></note>",
    ),
    "a number after an element": (
        SEAMS, "<note>a <term>fern,</term>2 or so</note>", "<note>a <term>fern,</term>two or so</note>",
    ),
    "a line break after an element": (
        SEAMS, "<note>a <term>fern,</term><lb/>or so</note>", "<note>a <term>fern,</term>or so</note>",
    ),
}  # fmt: skip

GUARDS = {
    "glued-words": GLUED,
    "near-miss-value": NEAR_MISSES,
    "stray-space": SPACES,
    "stray-punctuation": PUNCTUATION,
    "unbalanced-bracket": BRACKETS,
    "leftover-markup": MARKUP,
    "look-alike": LOOK_ALIKES,
    "wrong-script": SCRIPTS,
    "uncommon-character": CHARACTERS,
    "wrong-field": FIELDS,
    "mixed-normalisation": NORMALISATION,
    "empty-element": EMPTY,
    "missing-attribute": ATTRIBUTES,
    "odd-language": LANGUAGES,
    "odd-length": LENGTHS,
    "rare-value": RARE_VALUES,
    "orphan-element": ORPHANS,
}


@pytest.mark.parametrize(("name", "twins"), cases(GUARDS))
def test_it_is_left_alone_and_its_twin_is_found(check, name, twins):
    assert_only_the_mistake_is_found(check, name, twins)
