"""Works out the `[format]` of a dictionary in its own XML, from its elements' names and values."""

import re
import tomllib
from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import chain
from pathlib import Path
from statistics import mean, pstdev
from typing import Any

from lexlint.formats.dialect import USUALLY_IN_TOKEN
from lexlint.formats.guessing import survey
from lexlint.formats.guessing.survey import Element, Field, is_wordlike, name_of
from lexlint.formats.paths import OPENING_TEXT
from lexlint.xml import tokens

# Fewer records are taken for entries only if the names of the elements say so.
_MANY = 20
_MOST_KINDS = 40
_MEANINGS = {"translation", "definition"}
_WORDINGS = {*_MEANINGS, "example"}
_NAME = re.compile("[a-z]{3,}")
_SENTENCE = re.compile(r"\S+ \S+ .*[.!?。]\W*")


def guess_format(samples: Sequence[bytes]) -> dict[str, Any] | None:
    """From the starts of files of one kind. None unless they look like a dictionary."""
    roots = [root for root in map(survey.read_sample, samples) if root is not None]
    if not roots or _is_among(root := name_of(roots[0]), _words()["others"]):
        return None
    entries = survey.find_entries(roots, lambda name: _is_among(name, _words()["entries"]))
    records, fields = [*dict.fromkeys(map(name_of, entries))], survey.fields_of(entries, _purpose_named)
    # The entry's loose text may say what it means, but it is no field.
    marked = [each for each in fields if each.path]
    named = _purposes_by_name(marked, root)
    if not (headwords := _headwords(marked, named, set(range(len(entries))))):
        return None
    headword, others = headwords[0], [each for each in fields if each not in headwords]
    purposes = {path: each for path, each in named.items() if each != "headword"} | _parts_of_speech(marked)
    is_named = named.get(headword.path) == "headword"
    if not _is_a_dictionary(root, entries, headword, others, {*purposes.values()}, is_named):
        return None
    texts = [each for each in marked if each in others and not each.attribute and each.path not in purposes]
    purposes |= _purposes_by_content(texts, entries, headword, {*purposes.values()})
    senses = _senses(entries, headword, [each for each in others if purposes.get(each.path) in _MEANINGS])
    purposes |= {each.path: "headword" for each in headwords}
    if mean(map(survey.is_running_text, entries)) > 0.5:
        purposes = {}  # Its elements mark pieces of sentences, and the headword's marks other words too.
    wordings = (each for each in fields if each in headwords or purposes.get(each.path) in _WORDINGS)
    table = {
        "roots": [root],
        "records": records,
        "senses": senses,
        "forms": [step for each in headwords for step in each.steps[:-1]],
        "headword": [re.sub(f"^{re.escape(records[0])}@", "@", each.path) for each in headwords],
        "texts": sorted({each.attribute for each in wordings} - {""}),
        "references": _references(fields),
        "in-token": _kind_attributes(fields),
        "purposes": _paths_by_purpose(fields, purposes),
    }
    # An `n` mostly only numbers its element, but some dictionaries keep names in it.
    has_names = any(each.attribute == "n" and each.share(_NAME.fullmatch) > 0.1 for each in fields)
    return {key: value for key, value in table.items() if value} | ({"bookkeeping": []} if has_names else {})


def _paths_by_purpose(fields: list[Field], purposes: dict[str, str]) -> dict[str, list[str]]:
    """A parent is named only where it matters: the sample may lack some."""
    paths: dict[str, set[str]] = {purpose: set() for purpose in purposes.values()}
    for each in (each for each in fields if each.path in purposes):
        is_plain = len({purposes.get(other.path) for other in fields if other.ending == each.ending}) == 1
        path = each.ending if is_plain else each.path
        paths[purposes[each.path]].add(each.name if path == OPENING_TEXT else path)
    return {purpose: sorted(each) for purpose, each in paths.items()}


@cache
def _words() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("words.toml").read_text("utf-8"))


def _is_among(name: str, words: str) -> bool:
    return re.sub("[-_]", "", name.casefold()) in words.split()


@cache
def _purpose_named(name: str) -> str:
    named = (purpose for purpose, words in _words()["purposes"].items() if _is_among(name, words))
    return next(named, "note" if name.casefold().endswith(("note", "notes")) else "")


def _purposes_by_name(fields: list[Field], root: str) -> dict[str, str]:
    purposes = {}
    for each in fields:
        purpose = _purpose_named(f"{root}/{each.name}") or _purpose_named(each.name)
        if purpose == "translation" and "example" in map(_purpose_named, each.steps[:-1]):
            purpose = "example-translation"
        if purpose:
            purposes[each.path] = purpose
    return purposes


def _headwords(fields: list[Field], named: dict[str, str], entries: set[int]) -> list[Field]:
    """A few words that nearly every entry has near its start, and few share.

    Where its name tells, a field need only be common. Entries without it may have another, such as a reading.
    """
    rivals = [each for each in fields if named.get(each.path) == "headword"]
    # So much counts a telling name: the share of the entries that have a field with one.
    weight = len(entries.intersection(chain(*(each.firsts for each in rivals)))) / max(len(entries), 1)

    def fitness(each: Field) -> float:
        firsts = [first for number, first in each.firsts.items() if number in entries]
        words, purpose = [word for word, _ in firsts], named.get(each.path)
        is_named = purpose == "headword"
        is_common = len(words) >= (0.2 if is_named else 0.7) * len(entries)
        if not is_common or len(set(words)) < 0.6 * len(words) or each.name == "id" or purpose in _WORDINGS:
            return 0
        lateness = mean(min(place, 4) for _, place in firsts) + bool(each.attribute) / 2
        return (mean(map(is_wordlike, words)) >= 0.7) * (2 * weight if is_named else 1) / (1 + lateness)

    best = max(fields, key=fitness, default=None)
    if best is None or fitness(best) <= 0.3:
        return []
    rest = entries - best.firsts.keys()
    return [best, *(_headwords(rivals, named, rest) if len(rest) > len(entries) / 10 else ())]


def _is_a_dictionary(
    root: str,
    entries: list[Element],
    headword: Field,
    others: list[Field],
    purposes: set[str],
    is_named: bool,
) -> bool:
    """Any table has rows and keys, so it takes signs that these are words."""
    has_meanings = any(len(each.firsts) > len(entries) / 4 and each.has_words for each in others)
    signs = [
        any(_is_among(each, _words()["dictionaries"]) for each in (root, name_of(entries[0]))),
        is_named,
        not purposes.isdisjoint(_MEANINGS),
        not purposes.isdisjoint({"part-of-speech", "pronunciation", "etymology"}),
        bool(_parts_of_speech(others)),
    ]
    words = [word for word, _ in headword.firsts.values()]
    # Names have capitals, and codes are all of one length.
    are_common_words = (
        len(words) >= _MANY
        and mean(word == word.lower() and not re.search("[ -]", word) for word in words) > 0.6
        and pstdev(map(len, words)) > 1.2
    )
    is_a_word_list = are_common_words and len(words) >= 5 * _MANY and not headword.attribute
    return has_meanings and sum(signs) + are_common_words + is_a_word_list >= 2


def _senses(entries: list[Element], headword: Field, meanings: list[Field]) -> list[str]:
    """Failing a telling name, the outermost group around a meaning that most entries have, and some twice."""
    groups = survey.groups_in(entries)
    if named := [name for name in groups if _is_among(name, _words()["senses"])]:
        return named
    for name, each in sorted(groups.items(), key=lambda pair: len([*pair[1][0].iterancestors()])):
        parents = {group.getparent() for group in each}
        inside = {name_of(inner) for group in each for inner in group.iter()}
        has_meaning = any(tokens.name_of(meaning.steps[-1]) in inside for meaning in meanings)
        if (
            has_meaning
            and headword.steps[-1] not in inside
            and len(each) > len(parents) >= 0.7 * len(entries)
        ):
            return [name]
    return []


def _parts_of_speech(fields: list[Field]) -> dict[str, str]:
    """Codes of languages, genders and sizes look like some of them, but seldom like both noun and verb."""
    nouns, verbs, others = (
        set(_words()[kind].split()) for kind in ("nouns", "verbs", "other-parts-of-speech")
    )
    purposes = {}
    for each in fields:
        values = [value.casefold().rstrip(".") for value in each.values]
        known = mean(value in nouns or value in verbs or value in others for value in values)
        if known > 0.6 and nouns.intersection(values) and verbs.intersection(values):
            purposes[each.path] = "part-of-speech"
    return purposes


def _purposes_by_content(
    texts: list[Field], entries: list[Element], headword: Field, named: set[str]
) -> dict[str, str]:
    """Examples are sentences with the headword in them. The commonest other text says what it means."""

    def headword_in(number: int) -> str:
        return headword.firsts.get(number, ("\0", 0))[0]

    def restates(each: Field) -> bool:
        """As a key does, or the body of an article in running text."""
        return mean(text.startswith(headword_in(n)) for n, (text, _) in each.firsts.items()) > 0.8

    purposes, texts = {}, [each for each in texts if each.has_words and not restates(each)]
    sentences = [each for each in texts if each.share(_SENTENCE.fullmatch) > 0.6]
    for each in sentences:
        stems = ((headword_in(n)[:3], text) for n, (text, _) in each.firsts.items())
        if mean(stem.casefold() in text.casefold() for stem, text in stems) > 0.6:
            purposes[each.path] = "example"
    beside = {each.steps[:-1] for each in sentences if each.path in purposes} - {()}
    for each in sentences:
        if each.steps[:-1] in beside:
            purposes.setdefault(each.path, "example-translation")
    varied = [
        each
        for each in texts
        if each.path not in purposes
        and len(each.firsts) > 0.6 * len(entries)
        and len(set(each.values)) > len(each.values) / 3
        and each.steps[:-1] != (headword.steps[:-1] or None)
        and each.name != headword.name
    ]
    if varied and named.isdisjoint(_MEANINGS):
        meaning = max(varied, key=lambda each: len(each.firsts))
        purposes[meaning.path] = "translation" if meaning.share(is_wordlike) > 0.7 else "definition"
    return purposes


def _kind_attributes(fields: list[Field]) -> list[str]:
    """The usual ones, where the dictionary has more of its own, such as `m_lang` and `r_type`."""
    kinds = (each for each in fields if re.fullmatch(".+[_-](lang|type)", each.attribute))
    own = {each.attribute for each in kinds if len(set(each.values)) <= _MOST_KINDS}
    return sorted(own and own | USUALLY_IN_TOKEN)


def _references(fields: list[Field]) -> list[str]:
    """A sample has only some of the ids, so a part of the values is enough."""
    ids = {value for each in fields if each.attribute == "id" for value in each.values if not value.isdigit()}
    found, total = Counter[str](), Counter[str]()
    for each in fields:
        if each.attribute not in ("", "id"):
            found[each.attribute] += sum(value in ids for value in each.values)
            total[each.attribute] += len(each.values)
    return sorted(name for name in total if found[name] > max(2, total[name] / 4))
