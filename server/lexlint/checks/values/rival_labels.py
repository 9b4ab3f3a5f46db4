"""Two spellings of one label, however often each occurs, and a label in its neighbour's field."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache, cached_property

from lexlint.facts.block import Block
from lexlint.facts.columns import Field, Role
from lexlint.facts.folding import composed
from lexlint.facts.notation import Notation
from lexlint.facts.samples import by_field
from lexlint.kinds.closed_sets import ClosedSet, Verdict
from lexlint.kinds.counts import Counts, rarity
from lexlint.kinds.rule import Context
from lexlint.kinds.spots import Spot
from lexlint.scoring import Evidence
from lexlint.wording import how_often, quoted
from lexlint.xml.tokens import name_of

_LABELS = ("part-of-speech", "grammar", "label")
# A field with more different values, or longer ones, holds no labels.
_MOST_VALUES, _LONGEST = 1000, 25
_SPELT = (Notation.VALUE, Notation.LIST, Notation.NAMES, Notation.WORDS)
# A longer word is no safe sign of the same label (n and name, geo and geol), so these are listed.
_NAMES = """n noun nom nomen nome substantive subst sb sustantivo sust|v vb verb verbe verbo
|adj adjective adjectif adjektiv adjetivo
|adv adverb adverbe adverbio|pron pronoun pronom pronomen|prep preposition|conj conjunction conjonction
|interj intj interjection|num numeral|sg sing singular|pl plur plural|m masc masculine|f fem feminine
|tr trans transitive|intr itr intrans intransitive|and et und &"""
_SHORT = {name: names.split()[0] for names in _NAMES.split("|") for name in names.split()}
# The hyphen of an affix counts, and so does a sign such as ? or +.
_PIECE = re.compile(r"[^\W_]+|(?<!\w)-|-(?!\w)|[^\s.,;:\-]")
_LISTING = re.compile(r"[,;]\s*\w")
_NAME = re.compile(r"(?:\A|(?<=; ))[^\W\d_]{4,}")


@cache
def _label(value: str, purpose: str | None) -> tuple[str, ...]:
    """Without case, accents, stops and spaces."""
    bare = composed(value.strip())
    if purpose:  # Any other field may hold words, which differ in their accents.
        bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", bare))
    pieces = _PIECE.findall(bare.casefold())
    if purpose == "part-of-speech":
        # A slash joins as "and" does.
        pieces = [_SHORT.get("&" if piece == "/" else piece, piece) for piece in pieces]
    return tuple(pieces)


def loses_a_comma(value: str, other: str, values: Mapping[str, int]) -> bool:
    """Where a field often lists labels, “Pl, obl” names two and “Pl obl” one."""
    if len(_LISTING.findall(value)) <= len(_LISTING.findall(other)):
        return False
    return sum(count for each, count in values.items() if _LISTING.search(each)) > values[other]


def _means_another(field: Field, value: str, common: str, values: Mapping[str, int]) -> bool:
    """Of sources, initials (AP) and a word that is cut short (Ap.) are two works."""
    are_two = field.purpose == "source" and value.isupper() != common.isupper() and "." in value + common
    return are_two or loses_a_comma(value, common, values)


class RivalLabels(ClosedSet):
    key = "near-miss-value/rivals"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._commonest: dict[Field, dict[tuple[str, ...], str]] = {}

    def study(self, blocks: Sequence[Block]) -> Counts:
        """The values of labels that are too many, or too seldom used, to be known as a closed set."""
        counts = Counts()
        for values in by_field(blocks, self._may_hold_labels):
            sample = [] if self.profile(values.field).values else values.sample(5000)
            # A field of unknown purpose shows by its repeats that it holds labels.
            most = _MOST_VALUES if values.field.purpose else min(len(sample) / 3, _MOST_VALUES)
            if 0 < len(set(sample)) <= most:
                for _, column in values.parts:
                    counts.add((values.field,), column.distinct.counts())
        return counts

    def _values(self, field: Field) -> Mapping[str, int]:
        return self.profile(field).values or self.norm(field)

    def reads(self, field: Field) -> bool:
        return self._may_hold_labels(field) and bool(self._values(field))

    def _may_hold_labels(self, field: Field) -> bool:
        if field.role not in (Role.TEXT, Role.VALUE) or name_of(field.path[-1]) in self.dialect.marks:
            return False
        is_short = self.context.notation(field) in _SPELT and self.profile(field).median <= _LONGEST
        return field.purpose in (*_LABELS, "source") or (not field.purpose and is_short)

    def judge(self, field: Field, value: str) -> Verdict | None:
        if self.is_stated_abbreviation(field, value):
            return None
        values, is_grammar = self._values(field), field.purpose == "part-of-speech"
        if field not in self._commonest:
            ranked = sorted(values, key=lambda each: (values[each], each))
            self._commonest[field] = {_label(each, field.purpose): each for each in ranked}
        common, count = self._commonest[field].get(_label(value, field.purpose), value), values.get(value, 1)
        if common.split() == value.split() or not any(map(str.isalpha, value)):
            is_source = field.purpose == "source"
            return self._recased(field, value) if is_source else self._misplaced(field, value, count)
        # Of two that are as common, neither is the dictionary's way.
        if (values[common] <= count and not is_grammar) or _means_another(field, value, common, values):
            return None
        evidence = Evidence(
            "rival-label",
            ratio=rarity(values[common], count, 4),
            count=math.log(max(count, 1)),
            grammar=is_grammar,
            # A transcribed book keeps its running heads as they were printed.
            prose=0 if field.purpose else self.context.model.prose_share,
            # Such codes may differ in case on purpose.
            one_letter=len(value) == 1 and not is_grammar,
        ).or_ask(f"{field.plural} are spelt in a second way")
        reason = (
            f"{quoted(value)} and {quoted(common)} look like two spellings of one label. {field} has the "
            f"first {how_often(count)} and the second {how_often(values[common])}."
        )
        spot = Spot(0, len(value), reason, common, f"Change to {quoted(common)}", is_sure=True)
        return Verdict(
            spot, evidence, f"two spellings in {field.key}", f"{value!r} for {common!r} in {field.key}"
        )

    @cached_property
    def _names(self) -> Counter[str]:
        """The words of all sources."""
        names = Counter[str]()
        for field in self.context.fields.values():
            for value, count in self._values(field).items() if field.purpose == "source" else ():
                names.update(dict.fromkeys(_NAME.findall(value), count))
        return names

    def _recased(self, field: Field, value: str) -> Verdict | None:
        """One source among several in a value."""
        for found in _NAME.finditer(value):
            count, common = self._names[found[0]], found[0].title()
            if self._names[common] > 5 * max(count, 1):
                evidence = Evidence("rival-label", ratio=rarity(self._names[common], count, 4))
                reason = f"The source {quoted(found[0])} is mostly written {quoted(common)}."
                return Verdict(Spot(*found.span(), reason, common), evidence, f"two spellings in {field.key}")
        return None

    @cached_property
    def _homes(self) -> dict[str, tuple[int, Field]]:
        """For each label, where it is commonest."""
        homes: dict[str, tuple[int, Field]] = {}
        for _, field in sorted(self.context.fields.items()):
            for value, count in self._values(field).items() if field.purpose in _LABELS else ():
                if count > homes.get(value, (0,))[0]:
                    homes[value] = count, field
        return homes

    def _misplaced(self, field: Field, value: str, count: int) -> Verdict | None:
        times, home = self._homes.get(value, (0, field))
        if field.purpose not in _LABELS or times < 20 * count or count * 100 > self.profile(field).count:
            return None
        # One kind of label may stand in several places.
        is_same_kind = field.path[-1] == home.path[-1] or field.purpose == home.purpose == "part-of-speech"
        own, theirs = self._values(field), self._values(home)
        share_a_list = 2 * sum(own[each] for each in own.keys() & theirs.keys()) > sum(own.values())
        if is_same_kind or share_a_list or not value[0].isalpha():
            return None
        evidence = Evidence(
            "misplaced-label", ratio=rarity(times, count, 6), one_letter=len(value.rstrip(".")) == 1
        ).or_ask(f"{field.plural} seem to belong in another field")
        reason = (
            f"{quoted(value)} occurs {how_often(count)} as {field}, and {times:,} times as {home}. "
            "Move it there, if that is what it means."
        )
        return Verdict(reason, evidence, f"a value of {home.key} in {field.key}")
