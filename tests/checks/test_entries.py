"""What is wrong only beside another field or entry: each kind of fault, and its look-alike that is right."""

import re

import pytest

from agreeing import NOUN, VERB, book, spoken, synsets, word
from lexlint.checks.entries.catalogue import CHECKS
from lexlint.checks.entries.ordinals import readings, step_between
from lexlint.checks.entries.respelling import respelling_of, unexplained
from outcomes import fixed, summary

NAMES = [check.name for check in CHECKS]
OWN = word(NOUN)


def sub(pattern, put):
    return lambda entry: re.sub(pattern, put, entry, count=1, flags=re.DOTALL)


def second(number):
    return ('<sense n="2">', f'<sense n="{number}">')


# Where each documented example goes: the entry, and what it stands in for.
PLACES = {
    "incomplete-entry": (NOUN, r"<entry.*</entry>"),
    "odd-combination": (VERB, r"<gramGrp>.*?</gramGrp>"),
    "odd-format": (NOUN, r"<bibl>.*?</bibl>"),
    "numbering": (NOUN, r"<sense.*</sense>"),
    "tied-fields": (NOUN, r"<orth>.*</pron>"),
    "example-without-headword": (NOUN, r'<cit type="example">.*?</cit>'),
    "house-style": (NOUN, r"<def>.*?</def>"),
    "placeholder": (NOUN, r"<def>.*?</def>"),
    "spelt-twice": (NOUN, r"<form>.*</sense>"),
    "working-note": (NOUN, r"<def>.*?</def>"),
}


@pytest.mark.parametrize("each", CHECKS, ids=NAMES)
def test_the_documented_example_is_found(check, each):
    if each.name == "alphabetical-order":
        number = 2 + next(n for n in range(300) if word(n).startswith("m"))
        changes = {
            n: sub(r"<orth>.*?</orth>", orth) for n, orth in enumerate(each.example.split(), number - 2)
        }
    else:
        number, pattern = PLACES[each.name]
        changes = {number: sub(pattern, each.example)}
    assert {found[:2] for found in summary(check(book(changes), select=[each.name]))} == {(each.name, number)}


def test_a_regular_dictionary_has_nothing_even_near_the_threshold(check):
    assert [each.reason for each in check(book(), select=NAMES, top=5) if each.score > 4] == []


# The entry, the change, the check, the marked text, and whether the first fix undoes the change.
FAULTS = {
    "noun without gender": (NOUN, sub("<gen>.</gen>", ""), "odd-combination", "noun", False),
    "verb with gender": (VERB, ("</pos>", "</pos><gen>f</gen>"), "odd-combination", "f", True),
    "noun with to": (NOUN, ("<quote>", "<quote>to "), "odd-combination", "noun", False),
    "no meaning": (NOUN, sub("<sense.*</sense>", ""), "incomplete-entry", None, False),
    "no headword": (NOUN, sub("<form>.*</form>", ""), "incomplete-entry", None, False),
    "sense without meaning": (
        NOUN, sub('(?<=n="2">).*</cit>', "<usg>rare</usg>"), "incomplete-entry", '<sense n="2">', False,
    ),
    "translation without text": (
        NOUN, sub("<quote>.*?</quote>", "<gen>m</gen>"), "incomplete-entry", '<cit type="trans">', False,
    ),
    "gap": (NOUN, second(3), "numbering", "3", True),
    "repeat": (NOUN, second(1), "numbering", "1", True),
    "stop": (NOUN, ("</def>", ".</def>"), "house-style", ".", True),
    "no stop": (NOUN, (".</quote>", "</quote>"), "house-style", None, True),
    "capital": (NOUN, ("<def>a", "<def>A"), "house-style", "A", True),
    "no capital": (NOUN, ("<quote>Timu", "<quote>timu"), "house-style", "t", True),
    "space in a bracket": (NOUN, ("(", "( "), "house-style", "( ", True),
    "no space before a bracket": (NOUN, (" (", "("), "house-style", "(", True),
    "space before a semicolon": (NOUN, (";", " ;"), "house-style", " ;", True),
    "punctuation in a key": (NOUN, ("|K", ";|K"), "odd-format", f"{OWN};|K{NOUN}", True),
    "key without its letter": (NOUN, ("|K", "|"), "odd-format", f"{OWN}|{NOUN}", False),
    "stop for a colon": (NOUN, sub(r"(<bibl>\w+ \d+):", r"\1."), "odd-format", None, True),
    "swapped letters in a source": (NOUN, ("Hale", "Hlae"), "odd-format", "Hlae", True),
    "abbreviation without a stop": (NOUN, ("S.E.", "SE."), "odd-format", "SE.", True),
    "key of another word": (NOUN, (f'n="{OWN}', 'n="bakolu'), "tied-fields", f"bakolu|K{NOUN}", False),
    "one wrong sound": (NOUN, sub(r"(<pron>..).", r"\1f"), "tied-fields", None, False),
    "number of a citation": (NOUN, sub(r">Ez \d+", ">Ez 99"), "tied-fields", "99", True),
    "work of a citation": (NOUN, ("Ezek.", "Ezke."), "tied-fields", "Ezke", True),
    "queries": (NOUN, sub("<quote>[^<]*", "<quote>??"), "placeholder", "??", False),
    "note to self": (NOUN, ("<def>a ", "<def>a FIXME "), "placeholder", "FIXME", False),
    "number in the text": (NOUN, sub(r'(n="2">.*?<quote>)', r"\g<1>2. "), "placeholder", "2. ", True),
    "label in the text": (NOUN, ("<quote>", "<quote>uc:"), "placeholder", "uc:", True),
    "unconverted name": (NOUN, ("<def>a ", "<def>a [snull ]a "), "placeholder", "[snull ]", False),
}  # fmt: skip


@pytest.mark.parametrize("fault", FAULTS)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_one_fault_gives_one_finding(check, fault, line_end):
    number, change, name, marked, is_undone = FAULTS[fault]
    findings = check(book({number: change}).replace("\n", line_end), select=NAMES)
    assert [found[:2] for found in summary(findings)] == [(name, number)]
    assert marked in (None, summary(findings)[0][2])
    assert type(findings[0].score) is float
    if is_undone:
        assert fixed(findings[0]) == book().replace("\n", line_end)


RIGHT = {
    "gender of a translation": (VERB, ("</quote>", "</quote><gramGrp><gen>f</gen></gramGrp>")),
    "to the, in a phrase": (NOUN, ("<quote>", "<quote>to the ")),
    "a reference for a meaning": (NOUN, sub("<sense.*</sense>", "<xr><ref>bako</ref></xr>")),
    "an empty gender": (NOUN, sub("<gen>.</gen>", "<gen/>")),
    "a mark between ideographs": (NOUN, ("</def>", " 依る;拠る or reed</def>")),
    "a translation as a form": (NOUN, sub("<quote>(.*?)</quote>", r"<form><orth>\1</orth></form>")),
    "another series": (NOUN, second("1a")),
    "an abbreviation at the end": (NOUN, ("</def>", ", etc.</def>")),
    "a name at the start": (NOUN, ("<def>a", "<def>Roman")),
    "letters in brackets": (NOUN, (" (", " colo(u)r (")),
    "a range": (NOUN, sub(r'cRef="(.*?)"', r'cRef="\1-\1"')),
    "an inflected headword": (NOUN, (f" {OWN} ", f" wa{OWN[:-1]}eni ")),
    "a sign for the headword": (NOUN, (f" {OWN} ", " ~ ")),
    "the word null": (NOUN, sub("<quote>[^<]*", "<quote>null")),
    "an ordinal": (NOUN, ("<quote>", "<quote>10. ")),
    "a word in brackets": (NOUN, ("<def>a ", "<def>a [health] ")),
}


@pytest.mark.parametrize("case", RIGHT)
def test_what_only_looks_odd_is_left_alone(check, case):
    assert [each.reason for each in check(book(dict([RIGHT[case]])), select=NAMES)] == []


def test_a_mistake_made_many_times_is_one_pattern(check):
    findings = check(book({n: sub("<gen>.</gen>", "") for n in range(1, 300, 42)}), select=NAMES)
    assert (len(findings), len({each.pattern for each in findings})) == (8, 1)
    assert "192 of 200" in findings[0].reason


def test_a_missing_gender_can_be_inserted_and_a_plural_accounts_for_one(check):
    (finding,) = check(book({NOUN: sub("<gen>.</gen>", "")}), select=NAMES)
    assert finding.fixes[0].needs_input
    assert fixed(finding) == book({NOUN: sub("<gen>.</gen>", "<gen></gen>")})
    numbers = {n: ("</gen>", "</gen><number>sg</number>") for n in range(300) if n % 3}
    plurals = {n: sub("<gen>.</gen>", "<number>pl</number>") for n in range(1, 300, 42)}
    assert check(book(numbers | plurals), select=NAMES) == []


def test_a_noun_class_goes_with_a_prefix(check):
    def noun_class(name, prefix):
        return sub(r"<orth>(.*?)</pos>", rf"<orth>{prefix}\1</pos><subc>{name}</subc>")

    classes = {n: noun_class(*[("7", "ki"), ("3", "mu"), ("5", "li")][n % 3]) for n in range(300)}
    assert check(book(classes), select=["odd-combination"]) == []
    (finding,) = check(book(classes | {NOUN: noun_class("3", "li")}), select=["odd-combination"])
    assert (finding.entry.serial, "the headword begins with “m" in finding.reason) == (NOUN, True)


def test_many_entries_without_a_meaning_are_all_listed(check):
    findings = check(book({n: sub("<sense.*</sense>", "") for n in range(0, 300, 4)}), select=NAMES)
    assert [found[:2] for found in summary(findings)] == [("incomplete-entry", n) for n in range(0, 300, 4)]


def test_a_headword_in_running_text_is_put_in_its_element(check):
    prose = dict.fromkeys(range(300), ("</orth>", "</orth> (rare), "))
    bare = prose | {NOUN: sub("<orth>(.*?)</orth>", r"\1 (rare), ")}
    (finding,) = check(book(bare), select=["incomplete-entry"])
    assert fixed(finding) == book(prose)


@pytest.mark.parametrize(
    "labels", ["1. 2. 3. 4.", "I II III IV", "(a) (b) (c) (d)", "α β γ δ", "2.1 2.2 2.3 2.4"]
)
def test_senses_are_numbered_anew_from_a_gap(check, labels):
    def numbered(*places):
        senses = "".join(f'<sense n="{labels.split()[place]}"><def>a reed</def></sense>' for place in places)
        return sub("<sense.*</sense>", senses)

    right = dict.fromkeys(range(300), numbered(0, 1, 2))
    (finding,) = check(book(right | {NOUN: numbered(0, 2, 3)}), select=["numbering"])
    assert fixed(finding) == book(right)
    (finding,) = check(book(right | {NOUN: numbered(0, 2, 2)}), select=["numbering"])
    assert fixed(finding) == book(right)


def test_numbers_that_are_ranks_are_no_sequence(check):
    swapped = sub(r'n="1"(.*)n="2"', r'n="2"\1n="1"')
    assert check(book({n: swapped for n in range(300) if n % 3}), select=["numbering"]) == []


@pytest.mark.parametrize(("one", "other", "step"), [
    ("c", "d", 1), ("i", "ii", 1), ("h", "i", 1), ("i", "k", 1), ("IX.", "XI.", 2), ("2a", "2b", 1),
    ("1.9", "1.10", 1), ("2", "2", 0), ("2b", "3", None), ("1", "a", None), ("1.2", "2.1", None),
])  # fmt: skip
def test_steps_between_numbers(one, other, step):
    assert (step_between(one, other) or [None, None])[1] == step
    assert all(each.written() == one for each in readings(one))


@pytest.mark.parametrize(("number", "words"), [(1, "Another"), (3, "no such entry has 2")])
def test_homograph_numbers(check, number, words):
    def homograph(n, own):
        return sub(r'<entry n=".*?">(.*?<orth>)\w+', rf'<entry n="{own}">\g<1>{word(n - n % 2)}')

    right = {n: homograph(n, n % 2 + 1) for n in range(300)}
    assert check(book(right), select=["numbering"]) == []
    (finding,) = check(book(right | {101: homograph(101, number)}), select=["numbering"])
    assert (finding.entry.serial, finding.twin.serial, words in finding.reason) == (101, 100, True)


def headwords(words):
    entries = "".join(f"<entry><form><orth>{each}</orth></form></entry>\n" for each in words)
    return f"<TEI><text><body>\n{entries}</body></text></TEI>"


def test_order_is_judged_in_the_dictionarys_own_alphabet(check):
    letters, vowels, ends = (
        ["ŋ", "k", "c", "č", "h", "ch", "ä", "b"],
        "uoöaei",
        ["m", "n", "ng", "t", "s", "p"],
    )
    words = [f"{a}{b}{c}{d}a" for a in letters for b in vowels for c in ends for d in "lr"]
    odd = [*words[:30], words[30].title(), f"to {words[31]}", f"-{words[32]}", *words[33:]]
    assert check(headwords(odd), select=["alphabetical-order"], top=5) == []
    assert (
        check(headwords(sorted(words, key=lambda each: each[::-1])), select=["alphabetical-order"], top=5)
        == []
    )
    # Among its like, and where one letter gives way to the next.
    for place, options in ((78, {}), (144, {"top": 1})):
        slipped = [*words[:place], "b" + words[place][1:], *words[place + 1 :]]
        (finding,) = check(headwords(slipped), select=["alphabetical-order"], **options)
        assert finding.entry.serial == place
        assert f"between “{words[place - 1]}” and “{words[place + 1]}”" in finding.reason


def test_the_commonest_value_may_be_a_placeholder(check):
    def arabic(text):
        return ("</form>", f'</form><foreign xml:lang="ar">{text}</foreign>')

    changes = {n: arabic("Arabic") for n in range(60)} | {60: arabic("وفد")}
    assert [found[1:] for found in summary(check(book(changes), select=NAMES))] == [
        (n, "Arabic") for n in range(60)
    ]


def test_the_name_of_a_character_is_mended_where_it_is_clear(check):
    (finding,) = check(book({NOUN: ("<def>a ", "<def>a y[acaron]n ")}), select=NAMES)
    assert fixed(finding) == book({NOUN: ("<def>a ", "<def>a yǎn ")})


def test_an_example_may_use_any_form_of_any_word_of_its_synset(check):
    assert check(synsets(), select=NAMES) == []
    findings = check(synsets({70: "we saw the heron"}), select=NAMES)
    assert [(each.check, each.entry.headword) for each in findings] == [("example-without-headword", "y70")]


def test_letters_are_matched_with_their_sounds():
    words = [word(n) for n in range(300)]
    respelling = respelling_of(words, list(map(spoken, words)))
    assert {"eɛ", "oɔ", "bb"} <= respelling.links
    assert (respelling.for_others["ɛ"], respelling.for_ones["e"]) == ("e", "e")
    assert [unexplained("bode", other, respelling.links) for other in ("bɔdɛ", "bɔɔd", "bɔdɛxy")] == [0, 0, 2]
