"""How one short string differs from another, and whether that is a slip of the keyboard."""

import re
from functools import lru_cache
from typing import Literal

from rapidfuzz.distance import OSA

from lexlint.facts.folding import folded

_MOST_EDITS = 2
_NO_DIGIT = re.compile(r"\D")
# `form` is spaces, joining punctuation or the encoding of accents. `letter` is one changed, added or lost.
Difference = Literal["", "case", "form", "swap", "letter", "longer"]

# Each value of a closed set is compared with every other.
folded_value = lru_cache(maxsize=1 << 12)(folded)


def difference(found: str, meant: str) -> Difference:
    """The one small way in which they differ. Nothing if they are the same, or far apart."""
    if found == meant:
        return ""
    if found.casefold() == meant.casefold() and folded_value(found):
        return "case"
    if folded_value(found) == folded_value(meant):
        return "form" if folded_value(found) else ""
    if OSA.distance(found, meant, score_cutoff=1) == 1:
        return "swap" if sorted(found) == sorted(meant) else "letter"
    return "longer" if found.startswith(meant) else ""


def is_slip(found: str, meant: str) -> bool:
    """Whether they differ as nobody would make them on purpose."""
    a, b = folded_value(found), folded_value(meant)
    if a == b:
        return bool(difference(found, meant))
    if OSA.distance(a, b, score_cutoff=_MOST_EDITS) > _MOST_EDITS:
        return False
    words = [pair for pair in zip(found.split(), meant.split(), strict=False) if pair[0] != pair[1]]
    if len(words) == 1 < len(found.split()) == len(meant.split()):
        return is_slip(*words[0])
    if _NO_DIGIT.sub("", a) != _NO_DIGIT.sub("", b) and not _is_doubling(a, b):
        return False  # Class 6 is no slip for class 9.
    # Short codes differ by one letter on purpose (adj, adv), but not by a doubled or swapped one.
    if len(b) < 4 or (len(a) < 4 and a[:1] != b[0]):
        return _is_doubling(a, b) or (len(a) > 2 and difference(a, b) == "swap")
    return (len(b) >= 12 and a[:2] == b[:2]) or difference(a, b) in ("swap", "letter")


def is_short_for(short: str, long: str) -> bool:
    """Of one word each, so that `adverb` goes with `adv.` but `noun phrase` not with `noun`."""
    stem = folded_value(short)
    is_enough = len(stem) >= (1 if short.endswith(".") else 3) and len(long) > len(stem) + 1
    return long.isalpha() and is_enough and difference(folded_value(long), stem) == "longer"


def _is_doubling(found: str, meant: str) -> bool:
    return len(found) == len(meant) + 1 and any(
        meant[: at + 1] + meant[at:] == found for at in range(len(meant)) if meant[at].isalpha()
    )
