"""A gloss that belongs to the neighbouring entry, to judge by the other languages."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from lexlint.arrays import Hashes, Ints, hash_texts, mix
from lexlint.checks.links.glosses import COMMONPLACE, Glosses, first_glosses, gloss_languages
from lexlint.dictionary.document import Document
from lexlint.dictionary.entry import Entry, owners_of
from lexlint.facts.block import Block, once_per_block
from lexlint.facts.ids import keyed_rows
from lexlint.facts.links import word_hashes
from lexlint.facts.tables import Rows
from lexlint.findings import Finding
from lexlint.kinds.rule import Rule
from lexlint.kinds.spots import Value
from lexlint.scoring import Evidence
from lexlint.wording import quoted

_STEM = re.compile(r"\b\w{3,4}")


def _share_a_word(text: str, entry: Entry) -> bool:
    words = " ".join(entry.text_of(node) for node in entry.root.walk() if node.has_text)
    return not set(_STEM.findall(text.casefold())).isdisjoint(_STEM.findall(words.casefold()))


@once_per_block
def _in_company(block: Block) -> list[tuple[Glosses, Hashes, Hashes]]:
    """The glosses of senses in three languages or more, each with its hash and that of the others."""
    if len(gloss_languages(each.field for each in block.columns)) < 3:
        return []
    glosses, found = first_glosses(block, block.named(block.dialect.senses)), []
    languages = hash_texts([each.column.field.language for each in glosses])
    hashes = [
        mix(word_hashes(block, of.column)[of.rows] + tag) for of, tag in zip(glosses, languages, strict=True)
    ]
    sums, sizes = np.zeros(len(block.token), np.uint64), np.zeros(len(block.token), int)
    for of, own in zip(glosses, hashes, strict=True):
        sums[of.holders] += own
        sizes[of.holders] += 1
    for of, own, tag in zip(glosses, hashes, languages, strict=True):
        has = sizes[of.holders] >= 3
        found.append((of.where(has), own[has], mix((sums[of.holders] - own)[has] + tag)))
    return found


def _pairings(block: Block) -> Rows:
    """A row from each gloss to its company, and one from the company to the gloss."""
    parts = [(of, *pair) for of, own, rest in _in_company(block) for pair in ((own, rest), (rest, own))]
    others = np.concatenate([np.zeros(0, np.uint64), *(other for *_, other in parts)])
    return keyed_rows(block, [(keys, of.holders) for of, keys, _ in parts]) | {"other": others}


class NeighboursGloss(Rule):
    def survey(self, blocks: Sequence[Block]) -> None:
        self._table = self.context.index.table(_pairings, blocks)
        # The order of the entries in each file that has a suspect, as it was last seen.
        self._orders: dict[Document, Ints] = {}

    def follow(self, old: Sequence[Block], new: Sequence[Block]) -> set[int]:
        """Also the entries that an edit has brought together or parted."""
        keys = self._table.changed["key"]
        affected = self._table.owners(keys[self._table.counts(keys) <= COMMONPLACE + len(keys)])
        for document, before in self._orders.items():
            if before is not document.serials and not np.array_equal(before, document.serials):
                then, now = (each[:-1] << 32 | each[1:] for each in (before, document.serials))
                pairs, indexes = np.setxor1d(then, now), document.usable()
                is_moved = np.isin(document.serials[indexes], np.divmod(pairs, 1 << 32))
                affected.update(owners_of(document, indexes[is_moved]).tolist())
            self._orders[document] = document.serials
        return affected

    def find(self, block: Block) -> Iterator[Finding]:
        index, table = self.context.index, self._table
        for of, own, rest in _in_company(block):
            is_shared = [
                ((counts := table.counts(keys)) > 1) & (counts <= COMMONPLACE) for keys in (own, rest)
            ]
            (numbers,) = (is_shared[0] & is_shared[1]).nonzero()
            found, rows = table.join(own[numbers], "other")
            vouching = np.bincount(found[rows["other"] == rest[numbers][found]], minlength=len(numbers))
            sharers = defaultdict[int, list[int]](list)
            is_suspect = vouching[found] == 1
            for at, owner in zip(found[is_suspect].tolist(), rows["owner"][is_suspect].tolist(), strict=True):
                sharers[at].append(owner)
            for at in sorted(sharers):
                value = Value(block, of.column, of.rows[n := numbers[at]])
                entry = block.entry_at(value.node)
                self._orders.setdefault(entry.document, entry.document.serials)
                file, place = index.place(entry.owner)
                near = ((file, place - 1), (file, place + 1))
                beside = [each for each in sharers[at] if index.place(each) in near]
                if beside and (twins := table.owners(rest[[n]]) - {entry.owner}):
                    others = (index.twin(index.first(each), entry) for each in (beside, twins))
                    yield from self._findings(value, of.holders[n], *others)

    def _findings(self, value: Value, sense: int, neighbour: Entry, twin: Entry) -> Iterator[Finding]:
        """Neighbours are often akin, and a twin may have a synonym. Then they share a word."""
        others = (of for of, *_ in _in_company(value.block) if of.column is not value.column)
        company = " ".join(each.text for of in others for each in of.values(value.block, sense))
        if not _share_a_word(company, neighbour) and not _share_a_word(value.text.split(",")[0], twin):
            reason = (
                f"{quoted(value.text)} is the gloss of the neighbour {quoted(neighbour.headword)}, but the "
                f"other glosses here are those of {quoted(twin.headword)}. See whether it was copied."
            )
            words = "glosses seem to be copied from the neighbouring entry"
            found = value.finding(
                reason, Evidence("contradiction/gloss").or_ask(words), "gloss of the neighbour"
            )
            found.twin = twin
            yield found
