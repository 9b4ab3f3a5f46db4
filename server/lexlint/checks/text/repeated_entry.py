"""An entry says exactly what an earlier entry says, in this file or another of the dictionary.

Ids, dates and homograph numbers are not compared. Two entries that share only their headword are
homographs, and are not reported.

Fix: none, since other entries may refer to either.
"""

from collections.abc import Iterator

from lexlint.checks.base import Context
from lexlint.document.tokens import start_tag
from lexlint.findings import THRESHOLD, Finding
from lexlint.reading.block import Block

NEEDS_NO_NORM = True


def find(block: Block, context: Context) -> Iterator[Finding]:
    index, hashes = context.index, block.contents.entry_hashes
    repeated = (index.contents.counts(hashes) > 1) & block.contents.has_text[block.roots]
    firsts: dict[int, int] = {}
    for number in repeated.nonzero()[0].tolist():
        key, root = int(hashes[number]), int(block.roots[number])
        if key not in firsts:
            firsts[key] = index.earliest(index.contents.owners(key))
        if firsts[key] != block.owners[number]:
            entry, start, end = block.start_tag(root)
            reason = f"This {start_tag(block.token_of(root))} repeats an earlier one word for word."
            yield Finding(
                entry,
                start,
                end,
                THRESHOLD + 4,
                block.token_of(root),
                reason,
                normal=index.entry(firsts[key]),
                is_whole=True,
            )
