"""Whether one short string is a slip of the keyboard for another."""

import re
import unicodedata
from functools import lru_cache

from rapidfuzz.distance import OSA

_MOST_EDITS = 2
_JOINING, _NO_DIGIT = re.compile(r"[\s._\-,;:]+"), re.compile(r"\D")


def folded(text: str) -> str:
    """Without case, spaces, accents' encoding, and the punctuation that only joins or abbreviates."""
    return _JOINING.sub("", unicodedata.normalize("NFKC", text).casefold())


# Each value of a closed set is compared with every other.
folded_value = lru_cache(maxsize=1 << 12)(folded)


def is_slip(found: str, meant: str) -> bool:
    a, b = folded_value(found), folded_value(meant)
    if a == b:
        return bool(a) and found != meant
    if OSA.distance(a, b, score_cutoff=_MOST_EDITS) > _MOST_EDITS:
        return False
    words = [pair for pair in zip(found.split(), meant.split(), strict=False) if pair[0] != pair[1]]
    if len(words) == 1 < len(found.split()) == len(meant.split()):
        return is_slip(*words[0])
    if _NO_DIGIT.sub("", a) != _NO_DIGIT.sub("", b) and not _is_doubling(a, b):
        return False  # Class 6 is no slip for class 9.
    # Short codes differ by one letter on purpose (adj, adv), but not by a doubled or swapped one.
    if len(b) < 4 or (len(a) < 4 and a[:1] != b[0]):
        return _is_doubling(a, b) or (len(a) > 2 and sorted(a) == sorted(b) and OSA.distance(a, b) == 1)
    return OSA.distance(a, b) <= (_MOST_EDITS if len(b) >= 12 else 1)


def _is_doubling(found: str, meant: str) -> bool:
    return len(found) == len(meant) + 1 and any(
        meant[: at + 1] + meant[at:] == found for at in range(len(meant)) if meant[at].isalpha()
    )
