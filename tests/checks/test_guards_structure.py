"""What the structure checks leave alone, each beside the near twin that they report."""

import pytest

from dictionaries import lift, tei
from twins import added, amid, assert_only_the_mistake_is_found, cases, changed, sub

BETWEEN = changed("(?<=</entry>)")
ENTRY = '<entry><form type="lemma"><orth>bako</orth></form></entry>'


def in_a_preface(part):
    return tei().replace("<body>", f"<body><div>{part}</div><div>").replace("</body>", "</div></body>")


def as_an_entity(declared):
    text = changed("<gramGrp>.*</gramGrp>")("&noun;")
    return text.replace("<TEI ", f'<!DOCTYPE TEI [<!ENTITY noun "{declared}">]>\n<TEI ')


def translated(language):
    return f'<cit type="trans" xml:lang="{language}">'


ORDER = {
    "any order in LIFT": (
        lambda make: changed(r"(<gloss.*</gloss>|<cit.*</cit>)(\s*)(<def.*</def\w*>)", make=make)(r"\3\2\1"),
        lift, tei, True,
    ),
    "an order that many entries have": (
        amid(r"\2\1", changed, "(<def>.*</def>)\\s*(<xr>.*</xr>)"), [r"\1\2"] * 9 + [r"\2\1"], r"\1\2",
    ),
    "any order in a LIFT entry": (
        lambda make: changed("(<lexical-unit>.*/>|<form.*</gramGrp>)(.*</sense>)", make=make)(r"\2\1"),
        lift, tei, True,
    ),
}  # fmt: skip

ATTRIBUTES = {
    "a type that is merely rare": (changed('"trans"'), '"example"', '"trnas"'),
    "a language code one letter from another": (
        changed("<cit.*?>", [translated("eng")] * 60 + [translated("enm")]), translated("enm"),
        translated("ENG"),
    ),
    "a type with another number": (
        changed('"trans"', ['"class6"'] * 60 + ['"class7"']), '"class7"', '"clas6"',
    ),
    "a type that many do without": (amid("", changed, ' type="lemma"'), [r"\g<0>"] * 4 + [""], r"\g<0>"),
    "a language code that only one entry has": (
        changed("<cit.*?>", translated("eng")), translated("enm"), translated("ENG"),
    ),
    "a type with a number that only one entry has": (changed('"trans"', '"class6"'), '"class7"', '"clas6"'),
}  # fmt: skip

NAMES = {
    "a name that is merely rare": (
        changed("<def>.*</def>", count=600), "<def>a fern</def><note>old use</note>", "<dfe>a fern</dfe>",
    ),
    "another kind of thing between the entries": (
        BETWEEN, "<figure><head>a fern</head></figure>", "<entyr><form><orth>bako</orth></form></entyr>",
    ),
    "a misspelt tag with nothing in it": (BETWEEN, "<entyr/>", "<entyr>bako</entyr>"),
    "an unknown element that holds no sense": (
        BETWEEN, "<item><gramGrp><pos>noun</pos></gramGrp></item>", "<item><sense>a</sense></item>",
    ),
    "a wrapper of entries whose name is like theirs": (
        BETWEEN, f"<entrys>{ENTRY}</entrys>", ENTRY.replace("entry", "entrys"),
    ),
}  # fmt: skip

MISSING = {
    "an element that many do without": (
        amid("", changed, "<gramGrp>.*</gramGrp>"), [r"\g<0>"] * 9 + [""], r"\g<0>",
    ),
    "many entries without a meaning, which another check reports": (
        amid("", changed, "<sense>.*</sense>"), [r"\g<0>"] * 14 + [""], r"\g<0>",
    ),
    "a dictionary too small to learn from": (lambda size: tei(size, {3: sub("<form.*</form>", "")}), 10, 200),
    "a mark without its usual content": (
        lambda name: added(f"<{name}><term>{{word}}</term></{name}>")(f"<{name}/>"), "hi", "re", True,
    ),
}  # fmt: skip

SURPLUS = {
    "a rare element that recurs in one place": (
        amid("<odd>a</odd>", added, count=600), [""] * 200 + ["<odd>a</odd>"], "",
    ),
    "a page break": (changed("(?=<def>)", count=600), "<pb/>", "<odd/>"),
    "a second sense that is whole": (
        changed("<sense>(.*)(<def>.*)</sense>"), r"\g<0>\g<0>", r"<sense>\1</sense><sense>\2</sense>",
    ),
}  # fmt: skip

MISPLACED = {
    "a note between the entries": (
        changed("</sense>\\s*</entry>", "<note>old</note></sense></entry>", every=3),
        "</sense></entry><note>old</note>", "</sense></entry><def>old</def>",
    ),
    "a form in a preface": (in_a_preface, "<form><orth>bako</orth></form>", "<sense><def>a</def></sense>"),
    "a second place that many entries use": (
        amid(r"\2\1", changed, r"(<xr>.*</xr>)\s*(</sense>)"), [r"\1\2"] * 9 + [r"\2\1"], r"\1\2",
    ),
}  # fmt: skip

TEXT = {
    "a heading between the entries": (BETWEEN, "<head>Words of the marsh</head>", "Words of the marsh"),
    "a comment between the entries": (BETWEEN, "<!-- Words of the marsh -->", "Words of the marsh"),
    "long passages that have yet to be marked up": (BETWEEN, "a fern or reed. " * 20_000, "a fern or reed."),
    "a file of entries that is named by an entity": (
        lambda text: BETWEEN(text).replace("<TEI ", '<!DOCTYPE TEI [<!ENTITY more "">]>\n<TEI '),
        "&more;", "&amp;more;",
    ),
    "text where many entries have it": (amid("see also", changed, "(?=<def>)"), ["see also", ""], "", True),
    "an entity that holds elements": (as_an_entity, "<gramGrp><pos>noun</pos></gramGrp>", "noun"),
    "a preface": (in_a_preface, "Words of the marsh", f"{ENTRY}Words of the marsh"),
    "a broken frame, which another check reports": (BETWEEN, "Words of the <marsh>", "Words of the marsh"),
}  # fmt: skip

MERGED = {
    "a second form": (changed("(<form.*</form>).*</sense>"), r"\1\g<0>", r"\g<0>\g<0>"),
    "a second form after the senses": (
        changed("(<form.*</form>).*</sense>"), r"\g<0>\1", r"\g<0>\g<0>",
    ),
}  # fmt: skip

GUARDS = {
    "element-order": ORDER,
    "wrong-attribute": ATTRIBUTES,
    "wrong-element": NAMES,
    "missing-element": MISSING,
    "unexpected-element": SURPLUS,
    "misplaced-element": MISPLACED,
    "stray-text": TEXT,
    "merged-entries": MERGED,
}


@pytest.mark.parametrize(("name", "twins"), cases(GUARDS))
def test_it_is_left_alone_and_its_twin_is_found(check, name, twins):
    assert_only_the_mistake_is_found(check, name, twins)
