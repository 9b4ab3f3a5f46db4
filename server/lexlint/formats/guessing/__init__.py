"""Works out the `[format]` of a dictionary in its own XML, from its elements' names and values."""

import re
import tomllib
from collections import Counter
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from statistics import mean, pstdev
from typing import Any

from lexlint.formats.guessing import survey
from lexlint.formats.guessing.survey import Element, Field, is_wordlike, name_of
from lexlint.xml.syntax import lenient_tree

# Fewer records are taken for entries only if the names of the elements say so.
_MANY = 20
_SENTENCE = re.compile(r"\S+ \S+ .*[.!?。]\W*")


def guess_format(samples: Sequence[bytes]) -> dict[str, Any] | None:
    """From the starts of files of one kind. None unless they look like a dictionary."""
    roots = [root for root in map(lenient_tree, samples) if root is not None]
    if not roots or _is_among(name_of(roots[0]), _words()["others"]):
        return None
    entries = survey.find_entries(roots, lambda name: _is_among(name, _words()["entries"]))
    fields = survey.fields_of(entries)
    headword = _headword(fields, len(entries))
    if headword is None:
        return None
    others = [each for each in fields if each is not headword]
    purposes = _purposes_by_name(others) | _parts_of_speech(others)
    senses = _senses(entries, headword)
    if not _is_a_dictionary(roots[0], entries, headword, others, {*purposes.values()}):
        return None
    texts = [each for each in others if not each.attribute and each.path not in purposes]
    purposes |= _purposes_by_content(texts, entries, headword, {*purposes.values()})
    purposes = {headword.path: "headword"} | purposes
    if mean(map(survey.is_running_text, entries)) > 0.5:
        purposes = {}  # Its elements mark pieces of sentences, and the headword's marks other words too.
    is_own_attribute = headword.steps == (name_of(entries[0]),)
    table = {
        "roots": [name_of(roots[0])],
        "records": [name_of(entries[0])],
        "senses": senses,
        "forms": [*headword.steps[:-1]],
        "headword": [f"@{headword.attribute}" if is_own_attribute else headword.path],
        "texts": sorted({each.name for each in (headword, *others) if _is_text(each, headword, purposes)}),
        "references": _references(fields),
        "purposes": _paths_by_purpose(fields, purposes),
    }
    return {key: value for key, value in table.items() if value}


def _paths_by_purpose(fields: list[Field], purposes: dict[str, str]) -> dict[str, list[str]]:
    """A parent is named only where it matters: the sample may lack some."""
    paths: dict[str, set[str]] = {purpose: set() for purpose in purposes.values()}
    for each in (each for each in fields if each.path in purposes):
        is_plain = len({purposes.get(other.path) for other in fields if other.ending == each.ending}) == 1
        paths[purposes[each.path]].add(each.ending if is_plain else each.path)
    return {purpose: sorted(each) for purpose, each in paths.items()}


@cache
def _words() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("words.toml").read_text("utf-8"))


def _is_among(name: str, words: str) -> bool:
    return re.sub("[-_]", "", name.casefold()) in words.split()


def _headword(fields: list[Field], entries: int) -> Field | None:
    """A few words that nearly every entry has near its start, and few share."""

    def fitness(each: Field) -> float:
        words = [word for word, _ in each.firsts.values()]
        is_named = _is_among(each.name, _words()["purposes"]["headword"])
        if len(words) < 0.7 * entries or len(set(words)) < 0.6 * len(words) or each.name == "id":
            return 0
        lateness = mean(min(place, 4) for _, place in each.firsts.values()) + bool(each.attribute) / 2
        return (mean(map(is_wordlike, words)) >= 0.7) * (1 + is_named) / (1 + lateness)

    best = max(fields, key=fitness, default=None)
    return best if best is not None and fitness(best) > 0.3 else None


def _is_a_dictionary(
    root: Element, entries: list[Element], headword: Field, others: list[Field], purposes: set[str]
) -> bool:
    """Any table has rows and keys, so it takes signs that these are words."""
    has_meanings = any(
        len(each.firsts) > len(entries) / 4 and each.share(lambda value: any(map(str.isalpha, value))) > 0.5
        for each in others
    )
    signs = [
        any(_is_among(name_of(each), _words()["dictionaries"]) for each in (root, entries[0])),
        _is_among(headword.name, _words()["purposes"]["headword"]),
        not purposes.isdisjoint({"definition", "translation"}),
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


def _senses(entries: list[Element], headword: Field) -> list[str]:
    """Failing a telling name, the outermost group that most entries have and some have twice."""
    groups = survey.groups_in(entries)
    if named := [name for name in groups if _is_among(name, _words()["senses"])]:
        return named
    for name, each in sorted(groups.items(), key=lambda pair: len([*pair[1][0].iterancestors()])):
        parents = {group.getparent() for group in each}
        if name not in headword.steps and len(each) > len(parents) >= 0.7 * len(entries):
            return [name]
    return []


def _purposes_by_name(fields: list[Field]) -> dict[str, str]:
    return {
        each.path: purpose
        for each in fields
        for purpose, words in _words()["purposes"].items()
        if purpose != "headword" and _is_among(each.name, words)
    }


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
    purposes = {}
    sentences = [each for each in texts if each.share(_SENTENCE.fullmatch) > 0.6]
    for each in sentences:
        stems = ((headword.firsts.get(n, ("\0", 0))[0][:3], text) for n, (text, _) in each.firsts.items())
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
    if varied and named.isdisjoint({"translation", "definition"}):
        meaning = max(varied, key=lambda each: len(each.firsts))
        purposes[meaning.path] = "translation" if meaning.share(is_wordlike) > 0.7 else "definition"
    return purposes


def _is_text(each: Field, headword: Field, purposes: dict[str, str]) -> bool:
    is_wording = purposes.get(each.path) in ("translation", "definition", "example")
    return bool(each.attribute) and (each is headword or is_wording)


def _references(fields: list[Field]) -> list[str]:
    """A sample has only some of the ids, so a part of the values is enough."""
    ids = {value for each in fields if each.attribute == "id" for value in each.values if not value.isdigit()}
    found, total = Counter[str](), Counter[str]()
    for each in fields:
        if each.attribute not in ("", "id"):
            found[each.attribute] += sum(value in ids for value in each.values)
            total[each.attribute] += len(each.values)
    return sorted(name for name in total if found[name] > max(2, total[name] / 4))
