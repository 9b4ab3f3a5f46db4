"""An element says what an earlier one beside it says, with nothing to tell the two apart.

    <sense><cit type="trans"><quote>reed</quote></cit><cit type="trans"><quote>reed</quote></cit></sense>

Ids and numbering are not compared; any other attribute is. This is reported however often it
happens. Elements inside running text, marks such as `<pc>`, and records of edits may repeat.

A translation that stands in two senses of one entry is reported too, unless something tells the senses
apart: a label, a part of speech, or a definition or example that each has of its own.

Fix: remove the later one, unless it has an id that something may refer to.
"""

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache, partial

import numpy as np

from lexlint.arrays import Ints
from lexlint.checks.links.echoes import echoes_of, senses_of
from lexlint.checks.links.link_rule import Tally
from lexlint.checks.links.links import is_at
from lexlint.checks.links.unique_rule import repeats_within
from lexlint.facts.block import Block
from lexlint.facts.columns import Column, Field, Role
from lexlint.facts.ids import columns_for, holding
from lexlint.facts.notation import Notation
from lexlint.facts.scan import NONE
from lexlint.findings import Finding
from lexlint.formats.dialect import Dialect
from lexlint.kinds.rule import Check, Context, Rule
from lexlint.kinds.spots import removal
from lexlint.scoring import Evidence
from lexlint.xml.tokens import name_of, start_tag

_NUMBERED = re.compile(rb"\0\s*\(?\d\d?[.)] ")


def _finding(
    block: Block, node: int, evidence: Evidence, pattern: str, reason: str, context: Context, is_sure: bool
) -> Finding:
    entry, start, end = block.start_tag(node)
    fixes = partial(removal, entry, start, "repeated", context, is_sure)
    return Finding(entry, start, end, evidence, pattern, reason, fixes, is_whole=True)


class RepeatedSibling(Rule):
    needs_norm = False

    def find(self, block: Block) -> Iterator[Finding]:
        twins = block.contents.twins
        later, firsts = repeats_within(block.parent[twins], block.contents.twin_hashes)
        if not len(later):
            return
        columns = [each for each in block.columns if each.field.role is not Role.ID]
        seen = [each for each in columns if not self._is_unseen(each.field)]
        is_seen = (
            holding(block, _nodes(seen)) if len(seen) < len(columns) else np.ones(len(block.token), bool)
        )
        meanings = columns_for(block, "translation", "definition")
        is_meaning, is_numbered = holding(block, _nodes(meanings)), holding(block, map(_numbered, meanings))
        for node, earlier in zip(twins[later].tolist(), twins[firsts].tolist(), strict=True):
            token, parent = block.token_of(node), block.token_of(block.parent[node])
            if name_of(token) in block.dialect.marks or not is_seen[node] or _is_in_a_log(block, node):
                continue
            near = np.arange(max(earlier, node - 500), node)
            between = near[block.parent[near] == block.parent[node]]
            # A label may come again for each of the things between them, and a word in each numbered group.
            is_apart = bool(is_numbered[between[between > earlier]].any()) or any(
                name_of(block.tokens[each]) != name_of(token) for each in set(block.token[between].tolist())
            )
            evidence = Evidence(
                "repeat/sibling",
                is_apart=is_apart,
                is_meaning=bool(is_meaning[node]),
                prose=self.context.model.prose_share,
            )
            reason = f"This {start_tag(token)} repeats an earlier one in the same {start_tag(parent)}."
            # Two elements may be the same only because each has lost what it was about.
            is_complete = bool(is_meaning[node]) or node not in block.parent[node + 1 : node + 2]
            is_sure = is_complete and not is_apart and not _leaves_a_gap(block, node)
            yield _finding(block, node, evidence, f"{token} in {parent}", reason, self.context, is_sure)

    def _is_unseen(self, field: Field) -> bool:
        return self.context.notation(field) is Notation.BOOKKEEPING and field.purpose != "file"


def _nodes(columns: Iterable[Column]) -> Iterator[Ints]:
    return (column.nodes for column in columns)


def _numbered(column: Column) -> Ints:
    """The nodes whose value begins with a number such as `2.` or `(2)`."""
    starts = [found.start() for found in _NUMBERED.finditer(b"\0" + column.data)]
    return column.nodes[column.rows_at(starts)]


def _leaves_a_gap(block: Block, node: int) -> bool:
    """Whether the node has a number, and so has a sibling after it."""
    for column in (each for each in block.bookkeeping if is_at(each.field, *block.dialect.sense_number)):
        at = int(column.nodes.searchsorted(node))
        following = column.nodes[at : at + 200]
        if node in following[:1] and block.parent[node] in block.parent[following[1:]]:
            return True
    return False


def _is_in_a_log(block: Block, node: int) -> bool:
    while node != NONE and not _is_a_log(block.dialect, block.token_of(node)):
        node = int(block.parent[node])
    return node != NONE


@lru_cache(maxsize=1 << 12)
def _is_a_log(dialect: Dialect, token: str) -> bool:
    return dialect.purpose_of([token]) == "bookkeeping"


class RepeatedTranslation(Rule):
    key, needs_norm = "translation-in-two-senses", False

    def learn(self, block: Block) -> Counter[str]:
        return +Counter(
            senses=int(senses_of(block).sum()), echoes=len({each.sense for each in echoes_of(block)})
        )

    def find(self, block: Block) -> Iterator[Finding]:
        rarity = max(Tally(self.habits["senses"], self.habits["echoes"]).rarity, 0)
        reported = set[int]()
        for echo in echoes_of(block):
            evidence = Evidence(
                "repeat/translation",
                rarity=rarity,
                is_told_apart=echo.is_told_apart,
                has_extra=echo.has_extra,
                is_contained=echo.is_contained,
                shared=math.log(echo.shared),
            )
            if evidence.score < self.context.floor or echo.sense in reported:
                continue
            node, token, sense = echo.node, block.token_of(echo.node), block.token_of(echo.sense)
            reason = f"This {start_tag(token)} repeats one in an earlier {start_tag(sense)} of the entry."
            if echo.adds_nothing:
                reported.add(node := echo.sense)
                reason = f"This {start_tag(sense)} adds nothing: an earlier one has all that it says."
            elif not echo.is_told_apart:
                reason += " No label tells the two apart."
            yield _finding(
                block, node, evidence, f"{token} in two of {sense}", reason, self.context, is_sure=False
            )


CHECK = Check("repeated-element", "text", __doc__, (RepeatedSibling, RepeatedTranslation))
