"""An id or guid that an earlier element of the dictionary already has.

    <entry xml:id="e1"><form><orth>bako</orth></form></entry>

References to it are ambiguous, and FLEx merges such entries on import. Where most ids of a kind
repeat many times, they are taken to be local, and are compared only within each file. If most repeat
there too, they are left alone. A wordnet that is kept in several files may carry on an entry in another
file, under the same id and lemma. The ids of its lexicons and syntactic behaviours count too,
within each file.

Fix: none, since only an editor knows which of the two the references mean.
"""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from lexlint.arrays import hash_texts, mix
from lexlint.checks.links.lexicons import ids_outside
from lexlint.dictionary.document import FRAME, Document
from lexlint.dictionary.entry import Entry, documents_of
from lexlint.facts.block import Block, once_per_block
from lexlint.facts.columns import Field
from lexlint.facts.ids import id_rows, name_for, names_of
from lexlint.facts.links import headword_hashes
from lexlint.facts.queries import owners_at
from lexlint.facts.tables import Rows
from lexlint.findings import Finding, Harm
from lexlint.kinds.counts import Tally
from lexlint.kinds.frames import FrameRule
from lexlint.kinds.rule import Check
from lexlint.kinds.unique import Keys, Repeat, UniqueRule
from lexlint.scoring import Evidence
from lexlint.wording import counted, quoted
from lexlint.xml.tokens import name_of

_OFTEN = 5


@once_per_block
def _continuable(block: Block) -> Rows:
    """A row for each record that may go on in another file, by its id and headword."""
    chosen = block.named(block.dialect.links.continued)[block.roots]
    keys = mix(names_of(block)[block.roots], headword_hashes(block, exact=True))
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
        return (Keys(column.hashes[rows], rows, column) for column, rows in id_rows(block))

    def learn(self, block: Block) -> Counter[str]:
        counts = Counter[str]()
        for field, keys in self.keys_of(block).items():
            if name_of(field.path[-1]) not in block.dialect.links.continued:
                counts[f"all {field.key}"] = len(keys.hashes)
                counts[f"local {field.key}"] = int((self.table.counts(keys.hashes) >= _OFTEN).sum())
        return +counts

    def _is_local(self, key: str) -> bool:
        is_demanded = self.dialect.links.references
        return not is_demanded and self.habits[f"local {key}"] * 2 > self.habits[f"all {key}"]

    def weigh(self, kind: Field, tally: Tally) -> Evidence | None:
        return None if self._is_local(kind.key) else Evidence("repeat/id")

    def earlier(self, block: Block, node: int, owners: list[int]) -> int:
        if self._continued is None or name_of(block.token_of(node)) not in block.dialect.links.continued:
            return owners[0]
        own, place = block.entry_at(node).owner, self.context.index.place
        rows = _continuable(block)
        same = self._continued.owners(rows["key"][rows["owner"] == own])
        return next(each for each in owners if each not in same or place(each)[0] == place(own)[0])

    def word(self, repeat: Repeat) -> Iterator[Finding]:
        reason = f"Something earlier already has the id {quoted(repeat.value)}. Give this one its own."
        yield self.finding(repeat, reason)

    def notes(self) -> Iterator[str]:
        across = " across files" if len(self.context.dictionary.documents) > 1 else ""
        for key in (key.removeprefix("all ") for key in sorted(self.habits) if key.startswith("all ")):
            if self._is_local(key):
                why = "they repeat so often that they must be local"
                yield f"the ids in {key} were not judged{across}: {why}."
        if self._continued and (keys := self._continued.all()["key"]).size > (size := np.unique(keys).size):
            continued = counted(len(keys) - size, "entry has", "entries have")
            yield f"{continued} the id and lemma of an earlier one. Across files, that is allowed."


class RepeatedInFile(UniqueRule):
    """For ids that begin anew in each file. Of any others, `RepeatedId` has said the same."""

    key = "unique-id-in-file"

    def keys(self, block: Block) -> Iterator[Keys]:
        for column, rows in id_rows(block) if len(self.context.dictionary.documents) > 1 else ():
            files = documents_of(owners_at(block, column.nodes[rows]))
            yield Keys(mix(column.hashes[rows], files), rows, column)

    def weigh(self, kind: Field, tally: Tally) -> Evidence | None:
        return Evidence("repeat/id") if tally.kept > tally.broken else None

    def word(self, repeat: Repeat) -> Iterator[Finding]:
        reason = f"Something earlier in this file has the id {quoted(repeat.value)}. Give this one its own."
        yield self.finding(repeat, reason)

    def notes(self) -> Iterator[str]:
        for field in self.kinds():
            if self.tally(field).broken and not self.is_held(field):
                yield f"the ids in {field.key} were not judged within each file: most of them repeat there."


class RepeatedOutside(FrameRule):
    needs_norm = False

    def find_outside(self, document: Document) -> Iterator[Finding]:
        elements = frozenset[str]() if FRAME in document.problems else document.dialect.links.outside_ids
        ids = list(ids_outside(document, elements))
        if not ids:
            return
        numbers, rows = self.context.index.ids.join(hash_texts([name for name, *_ in ids]), "element")
        is_here = documents_of(rows["owner"]) == document.number
        names = map(name_for, rows["element"][is_here].tolist())
        holders = {ids[n][0]: each for n, each in zip(numbers[is_here].tolist(), names, strict=True)}
        for name, element, span in ids:
            if name in holders:
                reason = f"A <{holders[name]}> of this file has the id {quoted(name)} too. Give each its own."
                frame, (start, end) = Entry.frame_of(document), document.from_frame(span)
                yield Finding(frame, start, end, Evidence("repeat/id"), f"{element}@id", reason)
            holders.setdefault(name, element)


CHECK = Check("repeated-id", "reference", __doc__, (RepeatedId, RepeatedInFile, RepeatedOutside), Harm.GRAVE)
