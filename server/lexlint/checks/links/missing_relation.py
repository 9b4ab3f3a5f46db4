"""An entry or synset lacks a relation that nearly all like it have, or no word belongs to a synset.

    <Synset id="y900" ili="" partOfSpeech="n"><Definition>a reed that no entry names</Definition></Synset>

It is compared with those of the same kind and part of speech. A noun synset needs a hypernym where
nearly all others have one, unless it is the top of a large tree.

A synset that no sense names is reported in a wordnet of any size, unless it has `lexicalized="false"`.

Fix: none.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np

from lexlint.arrays import Bools, Ints, distinct, hash_texts
from lexlint.checks.links.hierarchy import UPWARD, Hierarchy, order_of
from lexlint.checks.links.link_rule import Tally
from lexlint.checks.links.links import is_at, links_of, named_types, names_of
from lexlint.facts.block import Block
from lexlint.facts.ids import by_token, name_for, nearest, parts_at
from lexlint.facts.tables import Rows
from lexlint.findings import Finding
from lexlint.kinds.rule import Check, Guideline, Rule
from lexlint.scoring import THRESHOLD, Evidence
from lexlint.wording import counted, quoted
from lexlint.xml.tokens import name_of, start_tag


def _classes(block: Block) -> Iterator[tuple[str, Ints]]:
    """The entries with each element and part of speech."""
    classes = parts_at(block, block.roots).astype(np.int64) * len(block.tokens) + block.token[block.roots]
    for each in distinct(classes).tolist():
        part, token = divmod(each, len(block.tokens))
        yield f"{block.tokens[token]}\t{' '.join(name_for(part).split())}", (classes == each).nonzero()[0]


def _having(block: Block) -> dict[str, Bools]:
    """For each type of relation, the entries that have one of their own."""
    having = defaultdict[str, Bools](lambda: np.zeros(len(block), bool))
    for nodes, labels, types in named_types(block):
        is_own = block.parent.take(nearest(block, nodes, names_of(block) != 0)) < 0
        has = np.zeros((len(types), len(block)), bool)
        has[labels[is_own], block.entries_at(nodes[is_own])] = True
        for relation, entries in zip(types, has, strict=True):
            having[" ".join(order_of(relation, block.dialect).split())] |= entries
    having.pop("", None)
    return having


class Lacking(Rule):
    """Where a relation's type is in its tag, the structure checks see what is missing."""

    key = "has-relation"

    def survey(self, blocks: Sequence[Block]) -> None:
        self._hierarchy = self.context.shared(Hierarchy)
        self._hierarchy.survey(blocks)

    def follow(self, old: Sequence[Block], new: Sequence[Block]) -> set[int]:
        return self._hierarchy.follow()

    def learn(self, block: Block) -> Counter[str]:
        counts = Counter[str]()
        having = block.remember(_having, lambda: _having(block)) if block.dialect.links.type else {}
        for like, entries in _classes(block) if block.dialect.links.type else ():
            counts[f"{like}\t"] += len(entries)
            counts.update({f"{like}\t{order}": int(has[entries].sum()) for order, has in having.items()})
        return +counts

    @cached_property
    def _usual(self) -> dict[str, dict[str, Tally]]:
        usual: dict[str, dict[str, Tally]] = defaultdict(dict)
        for key, count in sorted(self.habits.items()):
            like, _, order = key.rpartition("\t")
            if order and count * 2 > (total := self.habits[f"{like}\t"]):
                usual[like][order] = Tally(count, total - count)
        return dict(usual)

    def find(self, block: Block) -> Iterator[Finding]:
        for like, entries in _classes(block) if self._usual else ():
            for order, tally in self._usual.get(like, {}).items():
                if _weigh(order, tally, 0.0).score < self.context.floor:
                    continue
                lacking = block.roots[
                    entries[~block.remember(_having, lambda: _having(block))[order][entries]]
                ]
                tops = self._hierarchy.faults(UPWARD).tops if order == UPWARD and len(lacking) else {}
                for node, name in zip(lacking.tolist(), names_of(block)[lacking].tolist(), strict=True):
                    relation, others = self._words(like, order)
                    reason = f"This has no {relation}. {tally} {others} have one."
                    evidence, pattern = (
                        _weigh(order, tally, tops.get(name, 0.0)),
                        f"{order} in {like}".replace("\t", " ").strip(),
                    )
                    yield Finding(*block.start_tag(node), evidence, pattern, reason)

    def _words(self, like: str, order: str) -> tuple[str, str]:
        token, part = like.split("\t")
        types = sorted(self.context.dictionary.dialect.links.upward) if order == UPWARD else [order]
        others = start_tag(token) + (f" with the part of speech {quoted(part)}" if part else "")
        return f"{' or '.join(map(quoted, types))} relation", others

    def guidelines(self) -> Iterator[Guideline]:
        for like, orders in self._usual.items():
            for order, tally in orders.items():
                if _weigh(order, tally, 0.0).score >= THRESHOLD:
                    relation, others = self._words(like, order)
                    name = ":".join([self.key, *like.split(), order.lstrip("#")])
                    yield Guideline(name, f"Each {others} has a {relation}.", *tally)


def _weigh(order: str, tally: Tally, below: float) -> Evidence:
    return Evidence("no-hypernym" if order == UPWARD else "lacking", rarity=tally.rarity, below=below)


def _meant(block: Block) -> Rows:
    links = links_of(block)
    chosen = links.where(lambda kind: kind.is_at(block.dialect.links.meaning))
    return {"key": links.targets[chosen], "owner": links.owners[chosen]}


class Wordless(Rule):
    key, needs_norm = "has-a-word", False

    def survey(self, blocks: Sequence[Block]) -> None:
        dialect = self.context.dictionary.dialect
        meanings = (each.to for each in dialect.links.references if each.path == dialect.links.meaning)
        self._records = frozenset[str]().union(*meanings) - dialect.marks
        self._meant = self.context.index.table(_meant, blocks)

    def follow(self, old: Sequence[Block], new: Sequence[Block]) -> set[int]:
        index, changed = self.context.index, self._meant.changed["key"]
        return (
            index.ids.owners(np.append(changed, index.unread_references.changed)) if self._records else set()
        )

    def _tested(self, block: Block) -> tuple[int, list[int]]:
        """How many records there are for words to name, and those that none does."""
        roots = block.roots[by_token(block, self._records.__contains__)[block.roots]]
        if not len(roots):
            return 0, []
        names = names_of(block)[roots]
        is_alone = (self._meant.counts(names) == 0) & (names != 0)
        is_alone[is_alone] = ~self.context.index.unread_references.has(names[is_alone])
        for path, _, value in (
            mark.partition("=") for mark in block.dialect.links.wordless if is_alone.any()
        ):
            for column in (each for each in block.columns if is_at(each.field, path)):
                is_alone &= ~np.isin(roots, column.nodes[column.hashes == hash_texts([value])])
        return len(roots), roots[is_alone].tolist()

    def learn(self, block: Block) -> Counter[str]:
        count, alone = block.remember(self, lambda: self._tested(block))
        return +Counter(kept=count - len(alone), broken=len(alone))

    @property
    def _tally(self) -> Tally:
        return Tally(self.habits["kept"], self.habits["broken"])

    def find(self, block: Block) -> Iterator[Finding]:
        evidence = Evidence("absent/word", habit=self._tally.habit)
        for node in block.remember(self, lambda: self._tested(block))[1]:
            token = block.token_of(node)
            reason = (
                f"No sense names this {start_tag(token)}, so no word leads to it. {self._tally} have a word."
            )
            yield Finding(*block.start_tag(node), evidence, f"word for {name_of(token)}", reason)

    def notes(self) -> Iterator[str]:
        if Evidence("absent/word", habit=self._tally.habit).score < THRESHOLD:
            records = counted(self._tally.broken, "record has", "records have")
            yield f"{records} no word. They were not judged, as the words seem to be kept in another file."


CHECK = Check("missing-relation", "reference", __doc__, (Lacking, Wordless))
