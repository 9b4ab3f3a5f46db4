"""A character that its field hardly ever has (Bloodgood and Strauss 2016).

    <quote>to bind#done already</quote>

How much that says depends on the character. A control code or a replacement character is nearly
always a mistake, a symbol often, and punctuation only in a field that has next to none. A rare
letter or digit is usually a loan word or a name, and is listed only with `--top`.

Fix: an invisible control code is removed. The rest needs an editor.
"""

import math
import unicodedata
from collections.abc import Iterator
from functools import cache, partial

from lexlint.checks.base import Context
from lexlint.checks.traits import score_by_rate
from lexlint.checks.values import Spot, finding_at
from lexlint.findings import THRESHOLD, Finding
from lexlint.model.fields import FieldProfile
from lexlint.reading.block import Block
from lexlint.reading.letters import texts_of
from lexlint.wording import character, counted, quoted

# Keys that editors use for notes to themselves, and that converters leave behind.
_MARKERS = "#@|_^`\\¬¦"
# What any field may have now and then.
_EVERYDAY = "-'’.…?!()\ufffc"


@cache
def _sort(char: str) -> str:
    category = unicodedata.category(char)
    if char in "\0\t\n\r ":
        return ""
    if category in ("Cc", "Co", "Cn") or char in "\ufffd\ufeff\u200b\u00ad":
        return "damage"
    if char in _MARKERS:
        return "marker"
    return "punctuation" if category[0] in "PS" and char not in _EVERYDAY else "other"


def _score(profile: FieldProfile, punctuation: int, char: str) -> float:
    count, sort = profile.characters.get(char, 0), _sort(char)
    if sort == "damage":
        return score_by_rate(count, profile.count, 0.02, 6.0)
    if sort == "marker":
        return score_by_rate(count, profile.count, 0.002, 4.0)
    if (
        sort == "punctuation"
        and (score := score_by_rate(punctuation - count + 1, profile.count, 0.004, 3.0)) > THRESHOLD
    ):
        return score if count <= 2 else THRESHOLD - 2
    return (
        min(math.log((profile.count + 1) / max(count, 1)) / 2 - 1, THRESHOLD - 1)
        if sort and count < 3
        else -math.inf
    )


def _punctuation(profile: FieldProfile) -> int:
    return sum(count for char, count in profile.characters.items() if _sort(char) == "punctuation")


def find(block: Block, context: Context) -> Iterator[Finding]:
    for letters in texts_of(block):
        column, key = letters.column, letters.column.field.key
        profile = context.model.fields.get(key)
        if profile is None or profile.values:
            continue
        punctuation = context.remember((__name__, key), partial(_punctuation, profile))
        scores = {char: _score(profile, punctuation, char) for char in letters.symbols}
        odd = {char for char, score in scores.items() if score >= context.floor}
        for row in letters.rows_with(odd.__contains__).tolist() if odd else ():
            value = column.value(row)
            char = max(sorted(odd.intersection(value)), key=scores.__getitem__)
            at, times = value.index(char), counted(max(profile.characters.get(char, 0), 1), "time")
            reason = (
                f"{quoted(value)} holds {character(char)}, "
                f"found {times} in the {profile.count:,} values of {column.field}."
            )
            is_junk = unicodedata.category(char) in ("Cc", "Cf") and not "\x80" <= char <= "\x9f"
            spot = Spot(at, at + 1, reason, "" if is_junk and _sort(char) == "damage" else None, "Remove it")
            yield finding_at(block, column, row, spot, scores[char], f"U+{ord(char):04X} in {key}", context)
