"""What stands outside the entries of a wordnet: elements with ids, and among them its lexicons."""

import re
from bisect import bisect_right
from collections.abc import Iterator

import numpy as np

from lexlint.arrays import Hashes, Ints, hash_texts, mix
from lexlint.dictionary.document import Document
from lexlint.facts.block import Block
from lexlint.kinds.rule import Context
from lexlint.xml import markup


def ids_outside(document: Document, elements: frozenset[str]) -> Iterator[tuple[str, str, list[int]]]:
    """Each with the name of its element, and its span in the frame."""
    if not elements:
        return
    frame = markup.mask(document.frame, frozenset())
    for tag in re.finditer(rb"<(%b)\s%b" % (markup.any_of(elements), markup.IN_TAG), frame):
        for attribute, _, start, end in markup.attributes(frame, tag.end(1), tag.end()):
            if attribute in document.dialect.ids and start < end:
                yield markup.unescape(frame[start:end]), tag[1].decode(), [start, end]


def _lexicons(document: Document) -> tuple[list[int], list[str]]:
    """Where each begins, and its id. One lexicon may go on through many files."""
    found = list(ids_outside(document, document.dialect.links.lexicons))
    return [0, *document.from_frame([span[0] for *_, span in found])], ["", *(name for name, *_ in found)]


class Lexicons:
    def __init__(self, context: Context) -> None:
        self._are_several = len({n for each in context.dictionary.documents for n in _lexicons(each)[1]}) > 2
        # By owner. It is kept, since the text that an edit has replaced has no place any more.
        self._names: dict[int, str] = {}

    def within(self, block: Block, keys: Hashes, nodes: Ints) -> Hashes:
        """The keys of these nodes, changed so that they are equal only within one lexicon."""
        if not self._are_several:
            return keys
        return mix(keys, block.remember(self, lambda: self._of_entries(block))[block.entries_at(nodes)])

    def _of_entries(self, block: Block) -> Hashes:
        known = dict[Document, tuple[list[int], list[str]]]()
        for number in np.flatnonzero([owner not in self._names for owner in block.owners.tolist()]).tolist():
            entry = block.entry(number)
            if entry.document not in known:
                known[entry.document] = _lexicons(entry.document)
            starts, names = known[entry.document]
            self._names[entry.owner] = names[bisect_right(starts, entry.start) - 1]
        return hash_texts([self._names[owner] for owner in block.owners.tolist()])
