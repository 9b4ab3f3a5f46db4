"""An element says exactly what an earlier one beside it says.

    <SynsetRelation relType="also" target="y7"/>
    <SynsetRelation relType="also" target="y7"/>

Ids and numbering are not compared; any other attribute is. This is reported however often it
happens. Elements inside running text, and marks such as `<pc>`, may repeat.

Fix: remove the later one, unless it has an id that something may refer to.
"""

from collections.abc import Iterator
from functools import partial

from lexlint.checks.base import Context
from lexlint.checks.values import removal
from lexlint.document.tokens import name_of, start_tag
from lexlint.findings import THRESHOLD, Finding, Fix
from lexlint.reading.block import Block
from lexlint.reading.entry import Entry

NEEDS_NO_NORM = True


def find(block: Block, context: Context) -> Iterator[Finding]:
    for node, earlier in block.contents.repeats.tolist():
        token, parent = block.token_of(node), block.token_of(block.parent[node])
        if name_of(token) in block.dialect.marks:
            continue
        entry, start, end = block.start_tag(node)
        between = (
            block.token[earlier:node][block.parent[earlier:node] == block.parent[node]]
            if node - earlier < 500
            else ()
        )
        # A label or a grammar group may come again for each of the things between them.
        is_in_one_run = all(name_of(block.tokens[other]) == name_of(token) for other in between)
        score = THRESHOLD + (4.5 if is_in_one_run else -1.0)
        reason = f"This {start_tag(token)} repeats an earlier one in the same {start_tag(parent)}."
        yield Finding(
            entry, start, end, score, f"{token} in {parent}", reason, partial(_fixes, entry, start, context)
        )


def _fixes(entry: Entry, start: int, context: Context) -> Iterator[Fix]:
    node = entry.root.at(start)
    ids = [
        found for inner in node.walk() for name in entry.document.dialect.ids if (found := inner.get(name))
    ]
    if not context.index.is_referred_to(ids):
        yield from removal(entry, start, f"Remove the repeated {start_tag(node.token)}")
