"""An entry says exactly what an earlier entry says, in this file or another of the dictionary.

Ids, dates and homograph numbers are not compared. Two entries that share only their headword are
homographs, and are not reported.

Fix: none, since other entries may refer to either.
"""

from collections.abc import Iterator

from lexlint.checks import Context
from lexlint.facts.block import Block
from lexlint.findings import Finding
from lexlint.scoring import EVEN_ODDS as THRESHOLD
from lexlint.xml.tokens import start_tag

NEEDS_NO_NORM = True


def find(block: Block, context: Context) -> Iterator[Finding]:
    index, hashes = context.index, block.contents.entry_hashes
    repeated = (index.contents.counts(hashes) > 1) & block.contents.has_text[block.roots]
    reasons = [f"This {start_tag(token)} repeats an earlier one word for word." for token in block.tokens]
    numbers = repeated.nonzero()[0]
    tokens = block.token[block.roots[numbers]].tolist()
    for number, key, token in zip(numbers.tolist(), hashes[numbers].tolist(), tokens, strict=True):
        entry, first = block.entry(number), index.first_in(index.contents, key)
        if entry.owner != first.owner:
            span, pattern = entry.tag_span(0), block.tokens[token]
            yield Finding(entry, *span, THRESHOLD + 4, pattern, reasons[token], normal=first, is_whole=True)
