"""An id or guid that an earlier element of the dictionary already has.

    <entry xml:id="e1"><form><orth>bako</orth></form></entry>

References to it are ambiguous, and FLEx merges such entries on import. Where most ids of a kind
repeat many times, they are taken to be local numbers and are left alone. A wordnet that is kept in
several files may carry on an entry in another file, under the same id and lemma.

Fix: none, since only an editor knows which of the two the references mean.
"""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from lexlint.arrays import mix
from lexlint.checks.links.links import names_of
from lexlint.checks.links.unique_rule import Keys, Repeat, UniqueRule
from lexlint.checks.links.words import headwords
from lexlint.facts.block import Block
from lexlint.facts.columns import Field
from lexlint.facts.ids import by_token, id_rows
from lexlint.facts.tables import Rows
from lexlint.findings import Finding, Harm
from lexlint.kinds.rule import Check
from lexlint.kinds.spots import Spot, finding_at
from lexlint.scoring import Evidence
from lexlint.wording import counted, quoted
from lexlint.xml.tokens import name_of

_OFTEN = 5


def _continuable(block: Block) -> Rows:
    """A row for each record that may go on in another file, by its id and headword."""
    chosen = by_token(block, block.dialect.links.continued.__contains__)[block.roots]
    keys = mix(names_of(block)[block.roots], headwords(block, exact=True))
    return {"key": keys[chosen], "owner": block.owners[chosen]}


class RepeatedId(UniqueRule):
    key = "unique-id"

    def survey(self, blocks: Sequence[Block]) -> None:
        index, dictionary = self.context.index, self.context.dictionary
        is_divided = len(dictionary.documents) > 1 and dictionary.dialect.links.continued
        self.table, self._continued = index.ids, index.table(_continuable, blocks) if is_divided else None

    def follow(self, old: Sequence[Block], new: Sequence[Block]) -> set[int]:
        affected = super().follow(old, new)
        return (
            affected | self._continued.owners(self._continued.changed["key"]) if self._continued else affected
        )

    def keys(self, block: Block) -> Iterator[Keys]:
        return (
            Keys(column.hashes[rows], column.nodes[rows], column, rows) for column, rows in id_rows(block)
        )

    def learn(self, block: Block) -> Counter[str]:
        counts = Counter[str]()
        for keys in self.keys_of(block):
            if name_of(keys.field.path[-1]) not in block.dialect.links.continued:
                counts[f"all {keys.field.key}"] = len(keys.hashes)
                counts[f"local {keys.field.key}"] = int(
                    (self.table.repeats.counts(keys.hashes) >= _OFTEN).sum()
                )
        return +counts

    def is_judged(self, field: Field) -> bool:
        return not self._is_local(field.key)

    def _is_local(self, key: str) -> bool:
        is_demanded = self.context.dictionary.dialect.links.references
        return not is_demanded and self.habits[f"local {key}"] * 2 > self.habits[f"all {key}"]

    def earlier(self, block: Block, node: int, owners: list[int]) -> int:
        if self._continued is None or name_of(block.token_of(node)) not in block.dialect.links.continued:
            return owners[0]
        own, place = block.entry_at(node).owner, self.context.index.place
        rows = block.remember(_continuable, lambda: _continuable(block))
        same = self._continued.owners(rows["key"][rows["owner"] == own])
        return next(each for each in owners if each not in same or place(each)[0] == place(own)[0])

    def word(self, repeat: Repeat) -> Iterator[Finding]:
        column, row = repeat.value
        value = column.value(row)
        spot = Spot(
            0, len(value), f"An earlier element already has the id {quoted(value)}. Give this one its own."
        )
        found = finding_at(repeat.block, column, row, spot, Evidence("repeat/id"), column.field.key)
        yield self.paired(found, repeat)

    def notes(self) -> Iterator[str]:
        for key in (key.removeprefix("all ") for key in sorted(self.habits) if key.startswith("all ")):
            if self._is_local(key):
                yield f"the ids in {key} were not judged: they repeat so often that they must be local."
        if self._continued and (keys := self._continued.all()["key"]).size > (size := np.unique(keys).size):
            continued = counted(len(keys) - size, "entry has", "entries have")
            yield f"{continued} the id and lemma of an earlier one. Across files, that is allowed."


CHECK = Check("repeated-id", "reference", __doc__, (RepeatedId,), Harm.GRAVE)
