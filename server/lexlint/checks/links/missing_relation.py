"""An entry or synset lacks a relation that nearly all like it have, or no word belongs to a synset.

    <Synset id="y900" ili="" partOfSpeech="n"><Definition>a reed that no entry names</Definition></Synset>

It is compared with those of the same kind and part of speech. A noun synset needs a hypernym where
nearly all others have one, unless it is the top of a large tree.

A synset that no sense names is reported in a wordnet of any size, unless it has `lexicalized="false"`.

Fix: none.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from lexlint.arrays import Bools, Ints, by_value, hash_of
from lexlint.checks.links.hierarchy import UPWARD, Hierarchy, order_of
from lexlint.facts.block import Block, once_per_block
from lexlint.facts.ids import keyed_rows, name_for, names_of, parts_at, targets_of
from lexlint.facts.links import named_types
from lexlint.facts.queries import columns_at, is_at, nearest
from lexlint.facts.tables import Rows
from lexlint.findings import Finding
from lexlint.kinds.counts import Counts, Tally
from lexlint.kinds.rule import Check
from lexlint.kinds.tallied import Observed, Tallied
from lexlint.scoring import Evidence
from lexlint.wording import counted, quoted
from lexlint.xml.tokens import name_of, start_tag


class Need(NamedTuple):
    """Entries with this token and part of speech have this type of relation."""

    token: str
    part: str
    order: str


def _classes(block: Block) -> Iterator[tuple[str, str, Ints]]:
    """The entries with each token and part of speech."""
    classes = parts_at(block, block.roots).astype(np.int64) * len(block.tokens) + block.token[block.roots]
    for each, entries in by_value(classes) if block.dialect.links.type else ():
        part, token = divmod(each, len(block.tokens))
        yield block.tokens[token], " ".join(name_for(part).split()), entries


@once_per_block
def _having(block: Block) -> dict[str, Bools]:
    """For each type of relation, the entries that have one of their own."""
    having = defaultdict[str, Bools](lambda: np.zeros(len(block), bool))
    for nodes, labels, types in named_types(block):
        is_own = block.parent.take(nearest(block, nodes, names_of(block) != 0)) < 0
        has = np.zeros((len(types), len(block)), bool)
        has[labels[is_own], block.entries_at(nodes[is_own])] = True
        for relation, entries in zip(types, has, strict=True):
            having[" ".join(order_of(relation, block.dialect.links).split())] |= entries
    having.pop("", None)
    return having


class Lacking(Tallied[Need]):
    """Where a relation's type is in its tag, the structure checks see what is missing."""

    key, needs_norm = "has-relation", True

    def survey(self, blocks: Sequence[Block]) -> None:
        self._hierarchy = self.context.shared(Hierarchy).surveyed(blocks)

    def follow(self, old: Sequence[Block], new: Sequence[Block]) -> set[int]:
        return self._hierarchy.follow()

    def learn(self, block: Block) -> Counts:
        counts = Counts()
        for token, part, entries in _classes(block):
            having = {order: n for order, has in _having(block).items() if (n := int(has[entries].sum()))}
            counts.add((token, part), {"": len(entries), **having})
        return counts

    def tally(self, kind: Need) -> Tally:
        norm = self.norm(kind.token, kind.part)
        return Tally(norm[kind.order], norm[""] - norm[kind.order])

    def kinds(self) -> list[Need]:
        return [Need(*key.split("\t")) for key in sorted(self.habits) if not key.endswith("\t")]

    def observe(self, block: Block) -> Iterator[Observed[Need]]:
        for token, part, entries in _classes(block):
            for order in filter(None, self.norm(token, part)):
                has = _having(block)[order][entries]
                yield Observed(Need(token, part, order), int(has.sum()), block.roots[entries[~has]])

    def weigh(self, kind: Need, tally: Tally) -> Evidence | None:
        signal = "no-hypernym" if kind.order == UPWARD else "lacking"
        return Evidence(signal, rarity=tally.rarity()) if tally.kept > tally.broken else None

    def find(self, block: Block) -> Iterator[Finding]:
        names = cache(partial(names_of, block))
        for _, need, node, tally, evidence in self.breaches(block):
            tops = self._hierarchy.graph(hash_of(UPWARD)).tops if need.order == UPWARD else {}
            relation, others = self._words(need)
            reason = f"This {start_tag(need.token)} has no {relation}. {tally} {others} have one."
            evidence = evidence.plus(below=tops.get(int(names()[node]), 0.0))
            pattern = f"{need.order} in {need.token} {need.part}".strip()
            yield Finding(*block.start_tag(node), evidence, pattern, reason, rests_on_counts=True)

    def _words(self, need: Need) -> tuple[str, str]:
        types = sorted(self.dialect.links.upward) if need.order == UPWARD else [need.order]
        part = f" with the part of speech {quoted(need.part)}" if need.part else ""
        return f"{' or '.join(map(quoted, types))} relation", start_tag(need.token) + part

    def describe(self, kind: Need, tally: Tally) -> tuple[str, str]:
        relation, others = self._words(kind)
        name = ":".join([self.key, kind.token, *kind.part.split(), kind.order.lstrip("#")])
        return name, f"Each {others} has a {relation}."


def _meant(block: Block) -> Rows:
    meanings = (each for each in targets_of(block) if is_at(each.column.field, block.dialect.links.meaning))
    return keyed_rows(block, [(each.hashes, each.column.nodes[each.rows]) for each in meanings])


class Wordless(Tallied[None]):
    key, stored_as = "has-a-word", "{outcome}"

    def survey(self, blocks: Sequence[Block]) -> None:
        dialect = self.dialect
        meanings = (each.to for each in dialect.links.references if each.path == dialect.links.meaning)
        self._records = frozenset[str]().union(*meanings) - dialect.marks
        self._meant = self.context.index.table(_meant, blocks)

    def follow(self, old: Sequence[Block], new: Sequence[Block]) -> set[int]:
        changed = np.append(self._meant.changed["key"], self.context.index.unread_references.changed)
        return self.context.index.ids.owners(changed) if self._records else set()

    def observe(self, block: Block) -> Iterator[Observed[None]]:
        if not len(roots := block.roots[block.named(self._records)[block.roots]]):
            return
        names = names_of(block)[roots]
        is_alone = (self._meant.counts(names) == 0) & (names != 0)
        is_alone[is_alone] = ~self.context.index.unread_references.has(names[is_alone])
        for path, _, value in (mark.partition("=") for mark in block.dialect.links.wordless):
            for column in columns_at(block, path):
                is_alone &= ~np.isin(roots, column.nodes[column.hashes == hash_of(value)])
        yield Observed(None, int((~is_alone).sum()), roots[is_alone])

    def weigh(self, kind: None, tally: Tally) -> Evidence:
        return Evidence("absent/word", habit=tally.habit)

    def find(self, block: Block) -> Iterator[Finding]:
        for _, _, node, tally, evidence in self.breaches(block):
            token = block.token_of(node)
            reason = f"No sense names this {start_tag(token)}, so no word leads to it. {tally} have a word."
            yield Finding(*block.start_tag(node), evidence, f"word for {name_of(token)}", reason)

    def notes(self) -> Iterator[str]:
        if not self.is_held(None):
            records = counted(self.tally(None).broken, "record has", "records have")
            yield f"{records} no word. They were not judged, as the words seem to be kept in another file."


CHECK = Check("missing-relation", "reference", __doc__, (Lacking, Wordless))
