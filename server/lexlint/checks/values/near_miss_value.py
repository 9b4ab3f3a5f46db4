"""A rare value is nearly one of the field's common values.

    “nuon”    (as a part of speech, where 300 are “noun”)

This is for fields that have only a few values, such as a part of speech or a usage label. The two may
differ in case, spaces, punctuation, one letter, or as a word and its abbreviation. Short codes that differ
in one letter (`adj`, `adv`), values that differ in a number, and lists of known values (`a adv`) are taken
to be meant. A name is reported only if it is another with a full stop or a space left out.

Labels and sources that differ only in case, accents or punctuation compete whatever their counts, and so do
“noun” and “n”. A rare label that is common in another field may belong there. An abbreviation among words is
reported if it lacks the stop or the brackets that it mostly has. Where the evidence is weak, lexlint asks.

Fix: write the common value.
"""

import math
import re
from functools import lru_cache

from lexlint.checks.values.abbreviations import Abbreviations
from lexlint.checks.values.rival_labels import RivalLabels, loses_a_comma
from lexlint.facts.columns import Field
from lexlint.facts.fields import FieldProfile
from lexlint.facts.notation import Notation, parts_of
from lexlint.facts.slips import difference, folded_value, is_short_for, is_slip
from lexlint.kinds.closed_sets import ClosedSet, Verdict
from lexlint.kinds.counts import rarity
from lexlint.kinds.rule import Check
from lexlint.kinds.spots import Spot
from lexlint.scoring import Evidence
from lexlint.wording import how_often, quoted

_LONGEST_NAME = len("interrogative")
_CODED = ("part-of-speech", "grammar")
_WORDS = {"form": "case, spaces or punctuation", "spelling": "spelling", "abbreviation": "abbreviation"}


class _NearMisses(ClosedSet):
    def judge(self, field: Field, value: str) -> Verdict | None:
        profile = self.profile(field)
        count, notation = max(profile.values.get(value, 0), 1), self.context.notation(field)
        if notation in (Notation.IPA, Notation.TRANSLITERATION) or self.is_stated_abbreviation(field, value):
            return None
        commoner = (item for item in profile.values.items() if item[1] >= 5 * count)
        for common, times in sorted(commoner, key=lambda item: (-item[1], item[0])):
            # A line break is layout, and a stray space in what is no label is left to its own check.
            if value.split() == common.split() and ("\n" in value + common or not field.purpose):
                break
            kind = _kind_of_miss(value, common, profile)
            if kind and (
                notation is not Notation.NAMES or "".join(_pieces(value)) == "".join(_pieces(common))
            ):
                evidence = Evidence(
                    f"value/{kind}",
                    ratio=rarity(times - 1, count, 7),
                    count=math.log(count),
                    members=math.log(len(profile.values)),
                    only_case=value.lower() == common.lower(),
                    one_letter=len(folded_value(common)) == 1,
                    names=notation is Notation.NAMES,
                    grammar=field.purpose in _CODED,
                    edge=value.strip() == common or value.strip(" ,;") == common,
                )
                reason = (
                    f"{quoted(value)} occurs {how_often(count)} as {field}, and "
                    f"{quoted(common)} {times:,} times. They differ only in {_WORDS[kind]}."
                )
                is_sure = kind == "form" and notation is not Notation.NAMES
                spot = Spot(0, len(value), reason, common, f"Change to {quoted(common)}", is_sure=is_sure)
                variant = f"{value!r} for {common!r} in {field.key}"
                return Verdict(spot, evidence, f"a slip for {common!r} in {field.key}", variant)
        return None


def _kind_of_miss(value: str, common: str, profile: FieldProfile) -> str:
    if "?" in value or loses_a_comma(value, common, profile.values):  # The editor's doubt is no slip.
        return ""
    if difference(value, common) in ("case", "form"):
        return "form"
    parts = parts_of(value)
    if len(parts) > 1 and all(part in profile.values for part in parts):
        return ""
    pieces = _pieces(value)
    if is_slip(value, common) and len(pieces) == len(_pieces(common)):
        kind = "spelling"
    else:
        short, long = sorted((value, common), key=len)
        # A compound or a name that begins like a label is another label.
        is_cut = len(long) <= _LONGEST_NAME and (short.islower() or short.endswith(".") or long.isascii())
        # Among codes with no stops, a longer one is mostly another: int and intsf, noun and nounPhrase.
        is_other = profile.purpose in _CODED and value == long and not short.endswith(".")
        kind = "abbreviation" if is_cut and not is_other and is_short_for(short, long) else ""
    # A code made of parts, such as n.pr.m, may have any of them changed, added or left out.
    is_code = kind and len(pieces) > 1 and all(_is_usual(piece, value, profile) for piece in pieces)
    is_lettered = value[1:2] == "-" and value[1:] == common[1:]  # As a-stem and i-stem are.
    return "" if is_code or is_lettered else kind


@lru_cache(maxsize=1 << 12)
def _pieces(value: str) -> tuple[str, ...]:
    return tuple(re.findall(r"[^\W_]+", value))


def _is_usual(piece: str, value: str, profile: FieldProfile) -> bool:
    return any(piece in other and piece in _pieces(other) for other in profile.values if other != value)


CHECK = Check("near-miss-value", "value", __doc__, (_NearMisses, RivalLabels, Abbreviations))
