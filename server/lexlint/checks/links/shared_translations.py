"""The translations that stand in two senses of one entry, and what else the two senses hold."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

import numpy as np

from lexlint.arrays import Bools, Ints, repeats_within
from lexlint.checks.links.glosses import has_few_values
from lexlint.facts.block import Block
from lexlint.facts.columns import Role
from lexlint.facts.learned import Model
from lexlint.facts.queries import columns_for, holding, nearest
from lexlint.facts.scan import NONE
from lexlint.findings import Finding, no_fixes
from lexlint.formats.dialect import Purpose
from lexlint.kinds.counts import rarity
from lexlint.kinds.rule import Rule
from lexlint.kinds.spots import removal
from lexlint.scoring import Evidence
from lexlint.xml.tokens import start_tag

# With one of these, a sense is a different one even from a sense that has none.
_MARKING = ("label", "part-of-speech", "grammar")


@dataclass
class _Sense:
    # The hashes of its translations, by their tag.
    translations: dict[int, set[int]] = field(default_factory=lambda: defaultdict(set))
    marks: set[object] = field(default_factory=set)
    # Such as semantic domains. They tell senses apart, but one sense may well have two.
    subjects: set[object] = field(default_factory=set)
    # With its examples.
    definitions: set[object] = field(default_factory=set)
    rest: set[object] = field(default_factory=set)

    @property
    def said(self) -> set[int]:
        return set[int]().union(*self.translations.values())


class _Shared(NamedTuple):
    """The node of a translation and of its sense; what that sense holds, and what an earlier one does."""

    node: int
    sense: int
    own: _Sense
    other: _Sense


def _are_senses(block: Block) -> Bools:
    return block.named(block.dialect.senses | block.dialect.links.groups)


def _gloss_purpose(model: Model) -> Purpose:
    """Some programs, such as WeSay, keep the gloss as a definition."""
    sizes = Counter[str]()
    for profile in model.fields.values():
        sizes[profile.purpose] += profile.count
    return "definition" if sizes["definition"] > 2 * sizes["translation"] else "translation"


def _shared(block: Block, model: Model) -> list[_Shared]:
    twins, hashes = block.contents.twins, block.contents.twin_hashes
    if not len(twins) or not (columns := columns_for(block, _gloss_purpose(model))):
        return []
    is_sense, is_translation = _are_senses(block), holding(block, (each.nodes for each in columns))
    # A unit is a child of a sense that holds a translation, with whatever grammar that has.
    is_unit = is_translation & ~is_sense & is_sense[block.parent] & (block.parent != NONE)
    units, parents = twins[is_unit[twins]], block.parent[twins[is_unit[twins]]]
    later, firsts = repeats_within(block.parent[parents], hashes[is_unit[twins]])
    later, firsts = later[parents[later] != parents[firsts]], firsts[parents[later] != parents[firsts]]
    if not len(later):
        return []
    content = dict(zip(twins.tolist(), hashes.tolist(), strict=True))
    senses = _read(
        block, np.concatenate([parents[later], parents[firsts]]), is_sense, is_unit, content, model
    )
    return [
        _Shared(node, own, senses[own], senses[first])
        for node, own, first in zip(
            units[later].tolist(), parents[later].tolist(), parents[firsts].tolist(), strict=True
        )
        # The very same sense is a repeated sibling, and is reported as that.
        if content.get(own, own) != content.get(first, first)
    ]


def _are_told_apart(own: _Sense, other: _Sense, token: int) -> bool:
    # Translations into another language tell senses apart too.
    languages = ((each, other.translations[tag]) for tag, each in own.translations.items() if tag != token)
    return (
        (own.marks, own.subjects) != (other.marks, other.subjects)
        or bool(own.rest - other.rest and other.rest - own.rest)
        or any(ours - other.said and theirs - own.said for ours, theirs in languages)
    )


def _may_be_one(own: _Sense, other: _Sense) -> bool:
    """Whether half their translations are the same, and no label, definition or example tells them apart."""
    same = sum(each == other.translations.get(tag) for tag, each in own.translations.items() if each)
    are_defined_apart = own.definitions - other.definitions and other.definitions - own.definitions
    return (
        own.marks == other.marks
        and 2 * same >= sum(map(bool, own.translations.values()))
        and not are_defined_apart
    )


def _read(
    block: Block, nodes: Ints, is_sense: Bools, is_unit: Bools, content: dict[int, int], model: Model
) -> dict[int, _Sense]:
    senses = {node: _Sense(marks={block.token_of(node)}) for node in nodes.tolist()}
    is_wanted, is_concerned = np.zeros(len(block.token) + 1, bool), np.zeros(len(block), bool)
    is_wanted[nodes] = is_concerned[block.entries_at(nodes)] = True
    for child in ((is_unit | is_sense) & is_wanted[block.parent]).nonzero()[0].tolist():
        sense = senses[int(block.parent[child])]
        if is_sense[child]:
            sense.marks.add(content.get(child, child))
        else:  # One that is no twin is like no other.
            sense.translations[int(block.token[child])].add(content.get(child, child))
    for column in block.columns:
        key, purpose = column.field.key, column.field.purpose
        rows = is_concerned[block.entries_at(column.nodes)].nonzero()[0]
        if len(rows) and column.field.role is not Role.ID and purpose not in ("number", "bookkeeping"):
            holders = nearest(block, column.nodes[rows], is_sense | is_unit)
            rows, holders = rows[is_wanted[holders]], holders[is_wanted[holders]]
            for holder, value in zip(holders.tolist(), column.hashes[rows].tolist(), strict=True):
                sense = senses[holder]
                marks = (
                    sense.subjects if purpose == "grammar" and not has_few_values(model, key) else sense.marks
                )
                (marks if purpose in _MARKING else sense.rest).add((key, value))
                sense.definitions.update([(key, value)] if purpose in ("definition", "example") else ())
    return senses


class SharedTranslation(Rule):
    key, needs_norm = "translation-in-two-senses", False

    def _shared(self, block: Block) -> list[_Shared]:
        return block.remember(self, lambda: _shared(block, self.context.model))

    def learn(self, block: Block) -> Counter[str]:
        """`echoes` is what stored models call the senses that share one."""
        return +Counter(
            senses=int(_are_senses(block).sum()), echoes=len({s.sense for s in self._shared(block)})
        )

    def find(self, block: Block) -> Iterator[Finding]:
        seldom, reported = max(rarity(self.habits["senses"], self.habits["echoes"]), 0), set[int]()
        asked = set[int]()
        for node, sense, own, other in self._shared(block):
            token, holder, ours, theirs = block.token_of(node), block.token_of(sense), own.said, other.said
            is_apart = _are_told_apart(own, other, int(block.token[node]))
            evidence = Evidence("repeat/translation", rarity=seldom, is_told_apart=is_apart)
            if not is_apart:
                is_contained, shared = ours <= theirs or theirs <= ours, math.log(len(ours & theirs))
                evidence = evidence.plus(
                    has_extra=own.rest != other.rest, is_contained=is_contained, shared=shared
                )
            pattern = f"{token} in two of {holder}"
            if not evidence.is_listed and _may_be_one(own, other) and sense not in asked:
                asked.add(sense)
                evidence = Evidence("repeat/gloss").or_ask(
                    "senses repeat a gloss of an earlier sense of their entry"
                )
                pattern, variant = "gloss in two senses", pattern
            else:
                variant = ""
            if not self.is_wanted(evidence) or sense in reported:
                continue
            reason = f"This {start_tag(token)} repeats one in an earlier {start_tag(holder)} of the entry."
            if not is_apart and ours <= theirs and own.rest <= other.rest:
                reported.add(node := sense)
                reason = f"This {start_tag(holder)} adds nothing: an earlier one has all that it says."
            elif not is_apart:
                reason += " No label tells the two apart."
            entry, start, end = block.start_tag(node)
            # A sense that differs in some other way would be left without its gloss.
            fixes = no_fixes if variant else partial(removal, entry, start, "repeated", self.context)
            yield Finding(entry, start, end, evidence, pattern, reason, fixes, is_whole=True, variant=variant)
