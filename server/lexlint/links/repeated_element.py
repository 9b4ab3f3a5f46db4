"""An element says what an earlier one beside it says, with nothing to tell the two apart.

    <sense><cit type="trans"><quote>reed</quote></cit><cit type="trans"><quote>reed</quote></cit></sense>

Ids and numbering are not compared; any other attribute is. This is reported however often it
happens. Elements inside running text, marks such as `<pc>`, and records of edits may repeat.

A translation that stands in two senses of one entry is reported too, unless the senses differ in
something besides their translations, such as a label, a definition or a part of speech.

Fix: remove the later one, unless it has an id that something may refer to.
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np

from lexlint.arrays import Bools, Hashes, Ints, hash_texts, mix
from lexlint.checks import Check, Context, Rule
from lexlint.facts.block import Block
from lexlint.facts.columns import Column, Field, Role
from lexlint.facts.ids import by_token, columns_for, entry_of, hashes_at, nearest
from lexlint.facts.notation import Notation
from lexlint.facts.scan import NONE
from lexlint.findings import Finding
from lexlint.formats.dialect import Dialect
from lexlint.links.link_rule import Tally
from lexlint.links.links import is_at
from lexlint.links.unique_rule import repeats_within
from lexlint.rules.spots import removal
from lexlint.scoring import Evidence
from lexlint.xml.tokens import name_of, start_tag

_NUMBERED = re.compile(rb"\0\s*\(?\d\d?[.)] ")


def _holding(block: Block, found: Iterable[Ints]) -> Bools:
    """For each node, whether it is one of those found, or above one."""
    holds = np.zeros(len(block.token) + 1, bool)
    nodes = np.concatenate([np.zeros(0, np.int32), *found])
    while len(nodes := nodes[~holds[nodes] & (nodes != NONE)]):
        holds[nodes] = True
        nodes = block.parent[nodes]
    return holds[:-1]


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
        is_seen = _holding(block, _nodes(each for each in block.columns if self._is_content(each.field)))
        meanings = columns_for(block, "translation", "definition")
        is_meaning, is_numbered = _holding(block, _nodes(meanings)), _holding(block, map(_numbered, meanings))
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

    def _is_content(self, field: Field) -> bool:
        is_unseen = self.context.notation(field) is Notation.BOOKKEEPING and field.purpose != "file"
        return field.role is not Role.ID and not is_unseen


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


class _Echo(NamedTuple):
    """A translation that an earlier sense has too."""

    node: int
    sense: int
    is_told_apart: bool
    # How many translations the two senses share, and how many more each has.
    shared: int
    own: int
    others: int


class RepeatedTranslation(Rule):
    key, needs_norm = "translation-in-two-senses", False

    def learn(self, block: Block) -> Counter[str]:
        echoes = block.remember(_Echo, lambda: _echoes(block))
        return +Counter(senses=int(_senses(block).sum()), echoes=len({each.sense for each in echoes}))

    def find(self, block: Block) -> Iterator[Finding]:
        rarity = max(Tally(self.habits["senses"], self.habits["echoes"]).rarity, 0)
        reported = set[int]()
        for echo in block.remember(_Echo, lambda: _echoes(block)):
            evidence = Evidence(
                "repeat/translation",
                rarity=rarity,
                is_told_apart=echo.is_told_apart,
                is_contained=not echo.is_told_apart and not (echo.own and echo.others),
                shared=0 if echo.is_told_apart else math.log(echo.shared),
            )
            if evidence.score < self.context.floor or echo.sense in reported:
                continue
            token, sense = block.token_of(echo.node), block.token_of(echo.sense)
            pattern, tag = f"{token} in two of {sense}", start_tag(sense)
            if echo.own or echo.is_told_apart:
                node, reason = (
                    echo.node,
                    f"This {start_tag(token)} repeats one in an earlier {tag} of the entry.",
                )
                reason += "" if echo.is_told_apart else " No label or definition tells the two apart."
            else:
                node, reason = (
                    echo.sense,
                    f"This {tag} adds nothing: an earlier one has all its translations.",
                )
                reported.add(node)
            yield _finding(block, node, evidence, pattern, reason, self.context, is_sure=False)


def _senses(block: Block) -> Bools:
    return by_token(block, (block.dialect.senses | block.dialect.links.groups).__contains__)


def _echoes(block: Block) -> list[_Echo]:
    twins, hashes = block.contents.twins, block.contents.twin_hashes
    if not len(twins) or not (columns := columns_for(block, "translation")):
        return []
    is_sense, is_translation = _senses(block), _holding(block, _nodes(columns))
    is_unit = is_translation & ~is_sense & is_sense[block.parent] & (block.parent != NONE)
    twins, hashes = twins[is_unit[twins]], hashes[is_unit[twins]]
    senses = block.parent[twins]
    later, firsts = repeats_within(block.parent[senses], hashes)
    later, firsts = later[senses[later] != senses[firsts]], firsts[senses[later] != senses[firsts]]
    if not len(later):
        return []
    whole = dict(zip(block.contents.twins.tolist(), block.contents.twin_hashes.tolist(), strict=True))
    rest = _rest(block, senses[later], is_sense, is_unit)
    is_concerned = np.zeros(len(block.token), bool)
    is_concerned[senses[later]] = is_concerned[senses[firsts]] = True
    units = (is_unit & is_concerned[block.parent]).nonzero()[0]
    # By sense and by tag, what its translations say. One that is no twin is like no other.
    held: dict[int, dict[int, set[int]]] = defaultdict(lambda: defaultdict(set))
    content = dict(zip(twins.tolist(), hashes.tolist(), strict=True))
    for unit, sense, token in zip(
        *(each.tolist() for each in (units, block.parent[units], block.token[units])), strict=True
    ):
        held[sense][token].add(content.get(unit, unit))
    found = []
    for node, sense, first in zip(
        *(each.tolist() for each in (twins[later], senses[later], senses[firsts])), strict=True
    ):
        own, others = (set[int]().union(*held[each].values()) for each in (sense, first))
        # Translations into another language tell senses apart too.
        is_apart = bool(rest[sense] != rest[first]) or any(
            each - others and held[first][token] - own
            for token, each in held[sense].items()
            if token != block.token[node]
        )
        # The very same sense is a repeated sibling, and is reported as that.
        if is_apart or not whole.get(sense) or whole[sense] != whole.get(first):
            found.append(
                _Echo(node, sense, is_apart, len(own & others), len(own - others), len(others - own))
            )
    return found


def _rest(block: Block, senses: Ints, is_sense: Bools, is_unit: Bools) -> Hashes:
    """For the senses in the entries of these, a hash of all that each holds besides its translations."""
    is_concerned, rest = np.zeros(len(block), bool), np.zeros(len(block.token), np.uint64)
    is_concerned[entry_of(block)[senses]] = True
    for column in (column for column in block.columns if column.field.role is not Role.ID):
        rows = is_concerned[entry_of(block)[column.nodes]].nonzero()[0]
        if len(rows) and column.field.purpose not in ("number", "bookkeeping"):
            holders = nearest(block, column.nodes[rows], is_sense | is_unit)
            np.add.at(rest, holders, mix(hashes_at(column, rows) + hash_texts([column.field.key])))
    rest[block.parent[is_sense & (block.parent != NONE)]] += np.uint64(1)
    return rest + hash_texts(block.tokens)[block.token]


CHECK = Check("repeated-element", "text", __doc__, (RepeatedSibling, RepeatedTranslation))
