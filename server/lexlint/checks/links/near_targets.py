"""The ids and headwords that a lost reference may have meant."""

import unicodedata
from collections.abc import Callable, Iterator

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA, Postfix, Prefix

from lexlint.arrays import ODD, Hashes
from lexlint.dictionary.entry import Entry
from lexlint.facts.folding import composed, folded
from lexlint.facts.slips import is_slip
from lexlint.findings import Fix
from lexlint.kinds.spots import replacement
from lexlint.wording import character, quoted

_MOST_EDITS = 2


def slips_allowed(word: str) -> int:
    return min(len(word) // 4, 3)


def _letter_sets(text: str) -> Hashes:
    """For words that each end in NUL, a bit for each of their letters. Several letters share a bit."""
    codes = np.frombuffer(folded(text).encode("utf-32-le"), np.uint32)
    starts = np.append(0, (codes == 0).nonzero()[0] + 1)[:-1]
    return np.bitwise_or.reduceat(np.uint64(1) << (codes * ODD >> np.uint64(58)), starts)


class NearWords:
    def __init__(self, text: str) -> None:
        """Each word ends in NUL."""
        self._words, self._sets = np.array(text.split("\0")[:-1], object), _letter_sets(text)

    def of(self, word: str) -> list[str]:
        """The nearest few. One that differs only in case or punctuation counts however short it is."""
        # One edit takes at most one letter away and adds one.
        differences = np.bitwise_count(self._sets ^ _letter_sets(f"{word}\0")[0])
        likely = sorted(set(self._words[differences <= 2 * min(slips_allowed(word), _MOST_EDITS)]))
        return [
            each
            for each, _, _ in process.extract(word, likely, scorer=OSA.distance, score_cutoff=_MOST_EDITS)
        ]


def pointing_at(
    entry: Entry, start: int, end: int, name: str, similar: Callable[[str], list[str]]
) -> Iterator[Fix]:
    """Only the nearest: beside one slip, two are far-fetched."""
    if entry.text(start, end) != name:
        return
    names = similar(name)
    same = [each for each in names if folded(each) == folded(name)]
    for meant in same or _nearest(name, names):
        title = f"Point at {quoted(meant)}{_unseen_difference(name, meant)}"
        yield from replacement(start, end, meant, '"', title, is_sure=same == [meant])


def _nearest(name: str, names: list[str]) -> list[str]:
    near = process.extract(name, names, scorer=OSA.distance, score_cutoff=slips_allowed(name), limit=None)
    nearest = [each for each, distance, _ in near if distance == near[0][1]]
    # Among numbered ids, any number has neighbours.
    is_chance = any(map(str.isdigit, name)) and [distance for _, distance, _ in near[: len(nearest)]] != [1]
    return [each for each in nearest if not is_chance or is_slip(name, each)][:3]


def _unseen_difference(found: str, meant: str) -> str:
    """Words for it, where a reader could take the two for the same."""
    if composed(found) == composed(meant):
        return ", whose accents are encoded in another way"
    before = Prefix.similarity(found, meant)
    after = Postfix.similarity(found[before:], meant[before:])
    old, new = (each[before : len(each) - after] for each in (found, meant))
    scripts = {unicodedata.name(char, "").partition(" ")[0] for char in old + new if char.isalpha()}
    is_blank = all(char.isspace() or not char.isprintable() for char in old + new)
    are_marks = len(old) == len(new) == 1 and not (old + new).isascii() and not scripts
    if not (is_blank or are_marks or len(scripts) > 1 or quoted(found) == quoted(meant)):
        return ""
    ours, theirs = (character(each) if len(each) == 1 else quoted(each) for each in (old, new))
    return (
        f", with {theirs} for {ours}" if old and new else f", without {ours}" if old else f", with {theirs}"
    )
