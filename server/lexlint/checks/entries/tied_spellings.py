"""Two fields that spell one word: a headword and its pronunciation, citation form or transliteration."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cpdist

from lexlint.arrays import Floats, Ints
from lexlint.checks.entries.respelling import Respelling, respelling_of, unexplained
from lexlint.facts.block import Block
from lexlint.facts.columns import Column, Field, Role
from lexlint.facts.folding import plain, plain_values
from lexlint.facts.headwords import headword_rank
from lexlint.facts.letters import letters_of
from lexlint.facts.queries import nearest
from lexlint.facts.samples import FieldValues, by_field, spaced_evenly
from lexlint.findings import Finding
from lexlint.formats.dialect import Dialect
from lexlint.kinds.counts import Counts, rarity
from lexlint.kinds.rule import Guideline, Rule
from lexlint.kinds.spots import Value
from lexlint.kinds.xpaths import guideline_name
from lexlint.scoring import Evidence
from lexlint.wording import quoted

_FEWEST_PAIRS, _SAMPLE, _WIDEST, _LONGEST = 50, 1000, 8, 60
# Fields are tied if so much of their letters is the same, or else if their lengths go together so well.
_LIKENESS, _CORRELATION = 0.6, 0.8
# In standard deviations: a pair that differs by less is not looked at.
_SUSPECT = 2.5
# An abbreviation or a number is not said as it is written, and a list or an ending is not one word.
_NOT_SPELT_OUT = re.compile(r"[\d,;(~…&%+]|\S ?/ ?\S|\S \[|\.\.|^\W?-|-\W?$|-\]|\]-")


class _Tie(NamedTuple):
    """How the other field follows from the one. Without `spelt`, only their lengths are compared."""

    spelt: Respelling | None
    slope: float

    def misses(self, ones: list[str], others: list[str]) -> tuple[Floats, Floats]:
        """For words that are already respelt, how many letters differ, and of how many."""
        a, b = (np.fromiter(map(len, words), float, len(words)) for words in (ones, others))
        if self.spelt is None:
            return np.abs(b - self.slope * a), np.maximum(b, self.slope * a) + 1e-9
        return cpdist(ones, others, scorer=Levenshtein.distance).astype(float), np.maximum(a, b) + 1e-9

    def differences(self, one: str, other: str) -> dict[str, float]:
        """What no correspondence accounts for. Silent letters are common, and sounds from nowhere are not."""
        longer = max(len(other) - self.slope * len(one), 0)
        links = self.spelt.links if self.spelt else None
        extra = unexplained(one, other, links) if links else 0
        silent = unexplained(other, one, links, is_reversed=True) if links else 0
        return {
            "longer": math.log1p(min(longer, 8)),
            "extra": math.log1p(min(extra, 8)),
            "silent": math.log1p(min(silent, 8)),
        }


def paired_rows(block: Block, one: Column, other: Column) -> tuple[Ints, Ints]:
    """Each row of the other column, with the only row of the one beside it, in its sense or its entry."""
    are_siblings = (
        len(one.field.path) == len(other.field.path) == 2 and one.field.path[0] == other.field.path[0]
    )
    if one.field.purpose == other.field.purpose in ("translation", "definition"):
        is_sense = block.named(block.dialect.senses)
        a, b, size = nearest(block, one.nodes, is_sense), nearest(block, other.nodes, is_sense), len(is_sense)
    elif are_siblings and not block.dialect.carriers:
        a, b, size = block.parent[one.nodes], block.parent[other.nodes], len(block.parent)
    else:
        a, b, size = block.entries_at(one.nodes), block.entries_at(other.nodes), len(block)
    only = np.full(size, -1, np.int32)
    only[a] = np.arange(len(a))
    only[np.bincount(a, minlength=size) > 1] = -1
    rows = (only[b] >= 0).nonzero()[0]
    return only[b[rows]], rows


def _tie_of(pairs: list[tuple[str, str]]) -> tuple[_Tie, Floats, Floats] | None:
    ones, others = [a for a, _ in pairs], [b for _, b in pairs]
    lengths = np.array([list(map(len, ones)), list(map(len, others))])
    correlation = np.corrcoef(lengths)[0, 1] if lengths.std(axis=1).all() else 0
    if correlation < _CORRELATION / 2:
        return None
    spelt, slope = respelling_of(ones, others), lengths[1].sum() / lengths[0].sum()
    tie = _Tie(spelt, slope)
    respelt = (
        "\0".join(words).translate(str.maketrans(letters)).split("\0")
        for words, letters in zip((ones, others), spelt[:2], strict=True)
    )
    misses, sizes = tie.misses(*respelt)
    if misses.sum() <= (1 - _LIKENESS) * sizes.sum():
        return tie, misses, sizes
    tie = _Tie(None, slope)
    return (tie, *tie.misses(ones, others)) if correlation >= _CORRELATION else None


def kind_of_tie(dialect: Dialect, one: Field, other: Field) -> str:
    """How the two may be tied. A translation is not, however like the headword it is."""
    is_headword = headword_rank(dialect, one) is not None
    if "pronunciation" in (one.purpose, other.purpose):
        return "sound" if is_headword else ""
    if is_headword and other.purpose == "form":
        return "form" if dialect.is_inflection(other.path, other.attribute) else ""
    if is_headword and other.purpose == "headword":
        return "citation"
    # Such as `ne` and `ne-Latn`. Two texts in one spelling may well say different things.
    a, b = (re.split("[-_]", field.language)[0] for field in (one, other))
    is_transliteration = a == b and one.language != other.language and one.purpose == other.purpose
    is_own = a == b and bool(a or not dialect.purposes)
    return "other" if is_transliteration or (is_headword and is_own and not other.purpose) else ""


class TiedSpellings(Rule):
    key = "tied-fields/spellings"

    def _is_short_text(self, field: Field) -> bool:
        return field.role is Role.TEXT and 0 < self.profile(field).median < _LONGEST / 2

    def study(self, blocks: Sequence[Block]) -> Counts:
        largest = enumerate(sorted(by_field(blocks, self._is_short_text), key=len, reverse=True))
        forms = "headword", "form", "pronunciation"
        chosen = [
            each
            for rank, each in largest
            if len(each) >= _FEWEST_PAIRS and (rank < _WIDEST or each.field.purpose in forms)
        ]
        chosen.sort(key=lambda each: headword_rank(self.dialect, each.field) is None)
        counts = Counts()
        for one, other in combinations(chosen[: 2 * _WIDEST], 2):
            if kind_of_tie(self.dialect, one.field, other.field):
                self._study_pair(one, other.field, counts)
        return counts

    def _study_pair(self, values: FieldValues, other: Field, counts: Counts) -> None:
        paired = [
            (one, column, *paired_rows(block, one, column))
            for block, one in values.parts
            if (column := block.by_key.get(other.key))
        ]
        lengths, pairs = [len(rows) for *_, rows in paired], list[tuple[str, str]]()
        for (one, column, a, b), rows in zip(paired, spaced_evenly(lengths, _SAMPLE), strict=True):
            pairs += zip(one.values_at(a[rows]), column.values_at(b[rows]), strict=True)
        pairs = [(plain(a[:_LONGEST]), plain(b[:_LONGEST])) for a, b in pairs if _are_comparable(a, b)]
        pairs = [pair for pair in pairs if all(pair)]
        found = _tie_of(pairs) if len(pairs) >= _FEWEST_PAIRS else None
        if not found:
            return
        (tie, misses, sizes), names = found, (values.field, other)
        rate = misses.sum() / sizes.sum()
        figures = {
            "pairs": sum(lengths),
            "slope": 1000 * tie.slope,
            "rate": 1000 * rate,
            "variance": 1000 * np.mean((misses - rate * sizes) ** 2 / sizes),
            "sample": len(pairs),
            "inexact": np.sum(misses >= 1),
            "unlike": np.sum(misses >= sizes / 2),
        }
        counts.add(("ties", *names), {name: round(figure) for name, figure in figures.items()})
        if tie.spelt:
            for side, letters in zip("ab", tie.spelt[:2], strict=True):
                counts.add((side, *names), map("".join, letters.items()))
            counts.add(("links", *names), tie.spelt.links)

    def _tie(self, names: tuple[str, ...]) -> _Tie:
        a, b = ({pair[0]: pair[1] for pair in self.norm(side, *names)} for side in "ab")
        spelt = Respelling(a, b, set(self.norm("links", *names))) if a else None
        return _Tie(spelt, self.norm("ties", *names)["slope"] / 1000)

    def find(self, block: Block) -> Iterator[Finding]:
        for names, figures in self.norms("ties").items():
            one, other = map(block.by_key.get, names)
            if one and other:
                yield from self._found(block, one, other, self._tie(names), figures)

    def _found(
        self, block: Block, one: Column, other: Column, tie: _Tie, figures: Counter[str]
    ) -> Iterator[Finding]:
        a_rows, b_rows = paired_rows(block, one, other)
        if not len(a_rows):
            return
        ones = plain_values(letters_of(block, one), tie.spelt.for_ones if tie.spelt else None, a_rows)
        others = plain_values(letters_of(block, other), tie.spelt.for_others if tie.spelt else None, b_rows)
        misses, sizes = tie.misses(ones, others)
        # In standard deviations. Fields that always agree must not give infinity.
        spread = np.sqrt((figures["variance"] + 5) / 1000 * sizes)
        excess = (misses - figures["rate"] / 1000 * sizes) / spread
        kind = kind_of_tie(self.dialect, one.field, other.field) if tie.spelt else "length"
        for at in (excess > _SUSPECT).nonzero()[0].tolist():
            a, b = one.value(a_rows[at]), other.value(b_rows[at])
            is_part = ones[at] in others[at] or others[at] in ones[at]
            if not (ones[at] and others[at] and _are_comparable(a, b)) or (is_part and kind != "sound"):
                continue
            evidence = Evidence(
                f"tied/spelling/{kind or 'other'}",
                excess=math.log(min(excess[at], 12) / _SUSPECT),
                # How seldom other pairs differ at all, and how seldom in half their letters.
                exact=max(rarity(figures["sample"], figures["inexact"], 5) - 1, 0),
                tight=rarity(figures["sample"], figures["unlike"], 5),
                sole=figures["unlike"] <= 1 and bool(misses[at] >= sizes[at] / 2),
                capital=a[:1].isupper(),
                **tie.differences(plain(a[:_LONGEST]), plain(b[:_LONGEST])),
            )
            value = Value(block, other, b_rows[at])
            if self.is_wanted(evidence) and _labels(Value(block, one, a_rows[at])) == _labels(value):
                reason = (
                    f"{quoted(b)} does not fit {quoted(a)}. In {figures['pairs']:,} places the "
                    f"{'spelling' if tie.spelt else 'length'} of {other.field} follows "
                    f"from {one.field}. Check that both are of the same word."
                )
                pattern = " and ".join(sorted([one.field.key, other.field.key]))
                yield value.finding(reason, evidence, pattern)

    def guidelines(self) -> Iterator[Guideline]:
        for names, figures in self.norms("ties").items():
            one, other = map(self.context.fields.get, names)
            if one and other:
                unlike = figures["pairs"] * figures["unlike"] // figures["sample"]
                words = f"{other} is the same word as {one}, in a spelling that follows from it."
                yield Guideline(guideline_name(other, "fits", one), words, figures["pairs"] - unlike, unlike)


def _labels(value: Value) -> set[str]:
    """Those beside it. Forms that are labelled apart, as by their dialects, need not agree."""
    block = value.block
    return {
        label
        for column in block.columns
        if column.field.purpose == "label"
        for label in column.values_at((block.parent[column.nodes] == block.parent[value.node]).nonzero()[0])
    }


def _are_comparable(one: str, other: str) -> bool:
    """A pronunciation may be given for just one word of a phrase."""
    if _NOT_SPELT_OUT.search(one) or _NOT_SPELT_OUT.search(other.strip()) or "." in one or len(one) < 2:
        return False
    if one[1:] != one[1:].lower() and not one.istitle():
        return False
    return len(one.replace("-", " ").split()) <= len(other.replace("-", " ").split())
