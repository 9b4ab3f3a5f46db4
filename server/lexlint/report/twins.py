"""Entries made twice, and how their spellings differ. Pairs that differ alike are quick to judge together."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from unicodedata import category, normalize

from rapidfuzz.distance import Postfix, Prefix

from lexlint.dictionary.naming import spelling_of
from lexlint.findings import Finding
from lexlint.wording import quoted

# So many pairs with the same letters in question get a group of their own.
_OFTEN = 3
_OTHERWISE = "Differ in other letters"
# Each is taken out of both spellings in turn, until they are the same.
_DIFFERENCES: dict[str, Callable[[str], str]] = {
    "capitals": str.casefold,
    "spaces or hyphens": lambda word: re.sub(r"[\s\-‐‑=_.]", "", word),
    "apostrophes": lambda word: re.sub("['‘’ʼʻꞌ`´ʔ]", "", word),
    "accents or tones": lambda word: "".join(c for c in word if category(c) not in ("Mn", "No", "Sk")),
    "doubled letters": lambda word: re.sub(r"(.)\1+", r"\1", word),
}


def is_made_twice(finding: Finding) -> bool:
    return finding.twin is not None and finding.check in ("repeated-entry", "two-spellings")


def differences(findings: Iterable[Finding]) -> dict[Finding, str]:
    """For each finding of an entry made twice, the title of its group."""
    spellings = {
        each: (spelling_of(each.entry), spelling_of(each.twin))
        for each in filter(is_made_twice, findings)
        if each.twin
    }
    kinds = {
        each: "The same word for word" if each.is_whole else _kind(*pair) for each, pair in spellings.items()
    }
    letters = {each: _letters(*spellings[each]) for each, kind in kinds.items() if kind == _OTHERWISE}
    counts = Counter(letters.values())
    return kinds | {each: title for each, title in letters.items() if counts[title] >= _OFTEN}


def _kind(*spellings: str) -> str:
    one, other = (normalize("NFD", each) for each in spellings)
    if one == other:
        return "Spelt the same"
    for name, without in _DIFFERENCES.items():
        if without(one) == without(other):
            return f"Differ only in {name}"
    for without in _DIFFERENCES.values():
        one, other = without(one), without(other)
    return "Differ in several small ways" if one == other else _OTHERWISE


def _letters(*spellings: str) -> str:
    one, other = (normalize("NFC", each) for each in spellings)
    start = Prefix.similarity(one, other)
    end = Postfix.similarity(one[start:], other[start:])
    less, more = sorted(each[start : len(each) - end] for each in (one, other))
    return f"Differ in {quoted(less)} and {quoted(more)}" if less else f"With and without {quoted(more)}"
