"""How complete a dictionary is, by its dialect's demands. All is counted on the blocks' arrays."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, lru_cache

import msgspec
import numpy as np
from numpy.typing import NDArray

from lexlint import workers
from lexlint.arrays import Bools, Ints
from lexlint.facts.block import Block, are_small
from lexlint.facts.columns import Column
from lexlint.facts.scan import NONE
from lexlint.formats.dialect import Dialect, Requirement
from lexlint.formats.paths import ends_in
from lexlint.xml.markup import local
from lexlint.xml.tokens import language_of, name_of

# A language that fewer than this share of those who meet a demand have is a stray, and no aim of the team.
_LANGUAGE_SHARE = 0.05
_MOST_LANGUAGES = 8


class Measure(msgspec.Struct, frozen=True):
    """How many of the elements that a demand is made of meet it."""

    name: str
    words: str
    met: int
    total: int

    @property
    def percent(self) -> int:
        """Rounded down, so that 100 means all."""
        return 100 * self.met // max(self.total, 1)


def measures(dialect: Dialect, blocks: Sequence[Block]) -> list[Measure]:
    counts = tally(dialect, blocks)
    return [
        Measure(
            name_in(demand, language), words_in(demand, language), counts[f"{demand.name}\t{language}"], total
        )
        for demand in dialect.readiness
        if (total := counts[demand.name])
        for language in languages_of(demand, counts)
    ]


def name_in(demand: Requirement, language: str) -> str:
    return f"{demand.name}:{language}" if language else demand.name


def words_in(demand: Requirement, language: str) -> str:
    return f"Every {demand.every} has {wanted_in(demand, language)}"


def wanted_in(demand: Requirement, language: str) -> str:
    return f"{demand.has} in {language}" if language else demand.has


def languages_of(demand: Requirement, counts: Mapping[str, int]) -> list[str]:
    """Those in which the demand is made. The empty one stands for any."""
    found = Counter(
        {key.partition("\t")[2]: n for key, n in sorted(counts.items()) if key.startswith(f"{demand.name}\t")}
    )
    fewest = _LANGUAGE_SHARE * found.pop("", 0)
    languages = [language for language, count in found.most_common(_MOST_LANGUAGES) if count >= fewest]
    return languages if len(languages) > 1 else [""]


def tally(dialect: Dialect, blocks: Sequence[Block]) -> Counter[str]:
    """The elements that each demand is made of; and after a tab, how many meet it in each language."""
    languages = {demand: _commonest_languages(demand, blocks) for demand in dialect.readiness}

    def in_block(block: Block) -> Counter[str]:
        counts, places = Counter[str](), Places(block)
        for demand in dialect.readiness:
            holders = places.holders(demand)
            counts[demand.name] = len(holders)
            for language in ["", *languages[demand]] if len(holders) else ():
                counts[f"{demand.name}\t{language}"] = int(places.are_met(demand, holders, language).sum())
        return counts

    return sum(workers.each(in_block, blocks, is_small=are_small(blocks)), Counter())


def _commonest_languages(demand: Requirement, blocks: Sequence[Block]) -> list[str]:
    """More than can be listed: many values need not be spread over many senses."""
    values = Counter[str]()
    for block in blocks if demand.in_each_language else ():
        for column in _columns(block, demand):
            values[column.field.language] += len(column)
    return [language for language, _ in values.most_common(2 * _MOST_LANGUAGES) if language]


def _columns(block: Block, demand: Requirement) -> Iterator[Column]:
    paths = _giving(block.dialect, demand)
    return (
        each for each in block.columns if _is_at(block.dialect, each.field.path, each.field.attribute, paths)
    )


def _giving(dialect: Dialect, demand: Requirement) -> tuple[str, ...]:
    return demand.at + tuple(path for each in demand.purposes for path in dialect.purposes.get(each, ()))


@lru_cache(maxsize=1 << 14)
def _is_at(dialect: Dialect, lineage: tuple[str, ...], attribute: str, paths: tuple[str, ...]) -> bool:
    named = [token for token in lineage if name_of(token) not in dialect.carriers]
    return any(ends_in(named, local(attribute), path) for path in paths)


class Places:
    """Flags have one for each node of the block, and a last one for what is above the entries."""

    def __init__(self, block: Block) -> None:
        self._block, self._dialect = block, block.dialect
        self._parent = np.append(block.parent, NONE)
        self._flags: dict[tuple[str, ...], Bools] = {}

    def holders(self, demand: Requirement) -> Ints:
        """The innermost: a sense that only groups others needs nothing of its own."""
        is_holder = self._at(demand.of) & self._is_unit | self._filled(demand.of)
        nodes = is_holder.nonzero()[0]
        is_holder &= ~self._above(self._parent[nodes], self._at(()))
        return is_holder.nonzero()[0]

    def are_met(self, demand: Requirement, holders: Ints, language: str) -> Bools:
        parts = [
            column.nodes[column.is_filled]
            for column in _columns(self._block, demand)
            if (column.field.language == language if language else column.field.attribute)
        ]
        if not language:  # Unlike a column, this has the elements whose text is all in others.
            parts.append(self._filled(_giving(self._dialect, demand)).nonzero()[0])
        else:
            parts.append(self._marked(demand, language))
        givers, is_apart = np.concatenate([np.arange(0), *parts]), self._at(demand.apart)
        is_met = self._above(givers, is_apart)[holders]
        if demand.inherited_from and not is_met.all():
            is_source = self._at(demand.inherited_from)
            is_given = self._above(givers, is_apart | is_source) & is_source
            above = holders
            while (above := self._parent[above]).max(initial=NONE) != NONE:
                is_met |= is_given[above]
        return is_met

    def _above(self, nodes: Ints, is_last: Bools) -> Bools:
        """Flags the nodes and what is above them, up to and with the first that is flagged as last."""
        reached = np.zeros(len(self._parent), bool)
        reached[NONE] = True
        while len(nodes := nodes[~reached[nodes]]):
            reached[nodes] = True
            nodes = self._parent[nodes[~is_last[nodes]]]
        return reached

    def _filled(self, paths: tuple[str, ...]) -> Bools:
        return self._at(paths) & self._has_text

    @cached_property
    def _has_text(self) -> Bools:
        """Where there are carriers, only their text is a field's own: an example may hold just a note."""
        block, carriers = self._block, self._dialect.carriers
        has_text = np.append(block.contents.has_text, False)
        if carriers:
            nodes = (self._is_carrier & block.contents.has_text).nonzero()[0]
            has_text[:] = False
            has_text[block.parent[nodes]] = True
            has_text[NONE] = False
        return has_text

    def _marked(self, demand: Requirement, language: str) -> Ints:
        """By the tags, for text that is styled and so in no column of its field."""
        block, is_giver = self._block, self._at(_giving(self._dialect, demand))
        is_in, is_unmarked = ((self._languages == each).take(block.token) for each in (language, ""))
        is_in_parent = is_unmarked & np.append(is_in, False)[block.parent]
        is_given = is_giver[:-1] & (is_in | is_in_parent) | self._is_carrier & is_in & is_giver[block.parent]
        return np.flatnonzero(is_given & block.contents.has_text)

    @cached_property
    def _languages(self) -> NDArray[np.str_]:
        """Of each token."""
        return np.array([*map(language_of, self._block.tokens)])

    @cached_property
    def _is_carrier(self) -> Bools:
        return self._block.named(self._dialect.carriers)

    @cached_property
    def _is_unit(self) -> Bools:
        return self._at(tuple(sorted(self._dialect.records | self._dialect.senses)))

    @cached_property
    def _lineages(self) -> tuple[Ints, list[tuple[str, ...]]]:
        """For each node a number, and for each number the tokens of a parent and a child."""
        block = self._block
        lineages: list[tuple[str, ...]] = [(event.parent, event.child) for event in block.events]
        return np.append(block.steps[0], len(lineages)), [*lineages, ()]

    def _at(self, paths: Sequence[str]) -> Bools:
        paths = tuple(paths)
        if paths not in self._flags:
            numbers, lineages = self._lineages
            fits = {
                each: bool(each)
                and name_of(each[-1]) not in self._dialect.carriers
                and _is_at(self._dialect, each, "", paths)
                for each in set(lineages)
            }
            self._flags[paths] = np.array([fits[each] for each in lineages]).take(numbers)
        return self._flags[paths]
