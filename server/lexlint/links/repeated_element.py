"""An element says exactly what an earlier one beside it says.

    <SynsetRelation relType="also" target="y7"/>
    <SynsetRelation relType="also" target="y7"/>

Ids and numbering are not compared; any other attribute is. This is reported however often it
happens. Elements inside running text, and marks such as `<pc>`, may repeat.

A translation that stands in two senses of one entry is reported if that is rare in the dictionary.

Fix: remove the later one, unless it has an id that something may refer to.
"""

from collections import Counter
from collections.abc import Iterator
from functools import partial

import numpy as np

from lexlint.arrays import Bools, Ints, group, mix
from lexlint.checks import Context
from lexlint.facts.block import Block
from lexlint.facts.index import Index
from lexlint.findings import Finding
from lexlint.rules.spots import removal
from lexlint.rules.traits import score_by_rate
from lexlint.scoring import EVEN_ODDS as THRESHOLD
from lexlint.xml.tokens import name_of, start_tag

NEEDS_NO_NORM = True


def _repeats(block: Block, scope: Ints, chosen: Bools | slice = slice(None)) -> list[tuple[int, int]]:
    """Each twin that has an earlier one in the same scope, with that earlier one."""
    twins = block.contents.twins[chosen]
    labels, firsts = group(mix(block.contents.twin_hashes[chosen], scope[chosen]))
    later = (firsts[labels] != np.arange(len(twins))).nonzero()[0]
    return list(zip(twins[later].tolist(), twins[firsts[labels[later]]].tolist(), strict=True))


def find(block: Block, context: Context) -> Iterator[Finding]:
    parents = block.parent[block.contents.twins]
    for node, earlier in _repeats(block, parents):
        token, parent = block.token_of(node), block.token_of(block.parent[node])
        if name_of(token) not in block.dialect.marks:
            # A label or a grammar group may come again for each of the things between them.
            score = THRESHOLD + (4.5 if _is_one_run(block, earlier, node) else -1.0)
            reason = f"This {start_tag(token)} repeats an earlier one in the same {start_tag(parent)}."
            yield _finding(block, node, score, f"{token} in {parent}", reason, context)
    habits, model = context.habits(__name__), context.model.usage
    for node, token, parent in _in_two_senses(block):
        if model.comes_in_runs(parent, token):
            score = score_by_rate(habits[f"{token} {parent}"], model.pairs[parent, token], 0.02, 2.0)
            reason = f"This {start_tag(token)} repeats one in an earlier {start_tag(parent)} of the entry."
            yield _finding(block, node, score, f"{token} in two of {parent}", reason, context)


def _in_two_senses(block: Block) -> Iterator[tuple[int, str, str]]:
    twins = block.contents.twins
    is_sense = np.array([name_of(token) in block.dialect.senses for token in block.tokens])
    chosen = is_sense[block.token[block.parent[twins]]] & block.contents.has_text[twins]
    for node, earlier in _repeats(block, block.parent[block.parent[twins]], chosen):
        if block.parent[node] != block.parent[earlier]:
            yield node, block.token_of(node), block.token_of(block.parent[node])


def learn(block: Block, index: Index) -> Counter[str]:
    return Counter(f"{token} {parent}" for _, token, parent in _in_two_senses(block))


def _is_one_run(block: Block, first: int, last: int) -> bool:
    """Whether the siblings just before the last, back to the first, all have its name."""
    near = slice(max(first, last - 500), last)
    between = set(block.token[near][block.parent[near] == block.parent[last]].tolist())
    return all(name_of(block.tokens[token]) == name_of(block.token_of(last)) for token in between)


def _finding(block: Block, node: int, score: float, pattern: str, reason: str, context: Context) -> Finding:
    entry, start, end = block.start_tag(node)
    return Finding(
        entry,
        start,
        end,
        score,
        pattern,
        reason,
        partial(removal, entry, start, "repeated", context),
        is_whole=True,
    )
