"""An element says what an earlier one beside it says, with nothing to tell the two apart.

    <sense><cit type="trans"><quote>reed</quote></cit><cit type="trans"><quote>reed</quote></cit></sense>

Ids and numbering are not compared; any other attribute is. Words and references are reported however
often they repeat, and many repeats of a note or anything else are one question. A template's filler, which
is a note that stands once for every five entries or oftener, may repeat. Two relations of a wordnet need a
different `dc:type`, and not just another source.
Elements inside running text, marks such as `<pc>`, and records of edits may repeat. So may a
reference to a part of the word, if the two have different places in its order or the word is a reduplication.

A translation that stands in two senses of one entry is reported too, unless something tells the senses
apart: a label, a part of speech, or a definition or example that each has of its own. If only a subject
or some of their other translations do, it is a question.

Fix: remove the later one, unless it has an id that something may refer to.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import partial

import numpy as np

from lexlint.arrays import Bools, Ints, hash_texts, mix, repeated, repeats_within
from lexlint.checks.links.shared_translations import SharedTranslation
from lexlint.facts.block import Block, once_per_block
from lexlint.facts.columns import Column, Field, Role
from lexlint.facts.folding import plain
from lexlint.facts.links import LinkKind, Links, links_of
from lexlint.facts.notation import Notation
from lexlint.facts.queries import columns_at, columns_for, holding, is_at
from lexlint.facts.samples import by_field
from lexlint.facts.scan import NONE
from lexlint.findings import FLOOD, Finding
from lexlint.kinds.counts import Tally
from lexlint.kinds.link import Case, LinkRule
from lexlint.kinds.rule import Check, Rule
from lexlint.kinds.spots import removal
from lexlint.scoring import Evidence
from lexlint.wording import quoted
from lexlint.xml.tokens import name_of, start_tag

_DATE = re.compile(rb"\0\d{4}([-_./])\d\d?\1\d\d?(?!\d)")
_REDUPLICATION = re.compile(r"(.{2,30})\1")
_NUMBERED = re.compile(rb"\0\s*\(?\d\d?[.)] ")
_SAMPLE, _ENTRIES_PER_FILLER = 500, 5


class RepeatedSibling(Rule):
    key, needs_norm = "repeated-element/fillers", False

    def study(self, blocks: Sequence[Block]) -> Counter[str]:
        counts = Counter[str]()
        fewest = max(self.context.model.counts.entries / _ENTRIES_PER_FILLER, 3 * FLOOD)
        for values in by_field(blocks, _may_be_filled_in, with_bookkeeping=False):
            sample = Counter(values.sample(_SAMPLE) if len(values) >= fewest else ())
            times = {text: count * len(values) // sample.total() for text, count in sample.items() if text}
            counts.update({text: count for text, count in times.items() if count >= fewest})
        return counts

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
        for column in columns if self.habits else ():
            if _may_be_filled_in(column.field):
                is_seen[column.nodes[np.isin(column.hashes, hash_texts([*self.habits]))]] = False
        meanings = columns_for(block, "translation", "definition")
        is_meaning, is_numbered = (
            holding(block, _nodes(meanings)),
            holding(block, (_matching(_NUMBERED, each) for each in meanings)),
        )
        words = (each for each in seen if each.field.purpose and each.field.role is not Role.VALUE)
        is_lexical = holding(block, _nodes(each for each in words if each.field.purpose != "note"))
        is_dated = holding(block, (_matching(_DATE, each) for each in columns if not each.field.purpose))
        for node, earlier in zip(twins[later].tolist(), twins[firsts].tolist(), strict=True):
            token, parent = block.token_of(node), block.token_of(block.parent[node])
            if name_of(token) in block.dialect.marks or not is_seen[node] or _is_in_a_log(block, node):
                continue
            if (is_dated[node] and not is_lexical[node]) or _is_another_part(block, node, earlier):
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
            entry, start, end = block.start_tag(node)
            fixes = partial(removal, entry, start, "repeated", self.context, is_sure)
            found = Finding(entry, start, end, evidence, f"{token} in {parent}", reason, fixes, is_whole=True)
            # Where an element holds no words of the dictionary, to repeat may be its way.
            found.rests_on_counts = not is_lexical[node] and not _are_references(block)[node]
            found.of_many = f"times {start_tag(token)} repeats an earlier one in its {start_tag(parent)}"
            yield found

    def _is_unseen(self, field: Field) -> bool:
        return self.context.notation(field) is Notation.BOOKKEEPING and field.purpose != "file"


def _may_be_filled_in(field: Field) -> bool:
    """By a template. A part of speech or a label is common because it is true of many words."""
    return field.role is Role.TEXT and not field.attribute and field.purpose in ("note", "file", None)


def _nodes(columns: Iterable[Column]) -> Iterator[Ints]:
    return (column.nodes for column in columns)


def _matching(beginning: re.Pattern[bytes], column: Column) -> Ints:
    starts = [found.start() for found in beginning.finditer(b"\0" + column.data)]
    return column.nodes[column.rows_at(starts)]


@once_per_block
def _are_references(block: Block) -> Bools:
    """For each node, whether it holds a link or names the source of a word."""
    return holding(block, [links_of(block).nodes, *_nodes(columns_for(block, "etymology"))])


def _is_another_part(block: Block, node: int, earlier: int) -> bool:
    """Whether two equal references may name a part that the word has twice."""
    dialect = block.dialect
    if dialect.links.references or name_of(block.token_of(node)) in dialect.senses:
        return False
    if not _are_references(block)[node]:
        return False
    entry = block.entry_at(node)
    one, other = (entry.root.at(block.start_tag(each)[1]) for each in (node, earlier))
    places = ({one.get(name) or "", other.get(name) or ""} for name in dialect.bookkeeping)
    are_numbered_apart = any(len(each) > 1 and all(map(str.isdigit, each)) for each in places)
    return are_numbered_apart or bool(_REDUPLICATION.fullmatch(plain(entry.headword)))


def _leaves_a_gap(block: Block, node: int) -> bool:
    """Whether the node has a number, and so has a sibling after it."""
    for column in (each for each in block.bookkeeping if is_at(each.field, *block.dialect.sense_number)):
        at = int(column.nodes.searchsorted(node))
        following = column.nodes[at : at + 200]
        if node in following[:1] and block.parent[node] in block.parent[following[1:]]:
            return True
    return False


def _is_in_a_log(block: Block, node: int) -> bool:
    while node != NONE and block.dialect.purpose_of([block.token_of(node)]) != "bookkeeping":
        node = int(block.parent[node])
    return node != NONE


class RepeatedRelation(LinkRule):
    def test(self, block: Block, links: Links) -> tuple[Bools, Bools]:
        is_repeat, subtypes = np.zeros(len(links), bool), np.zeros(len(block.token), np.uint64)
        for column in columns_at(block, self.markup.subtype):
            subtypes[column.nodes[column.is_filled]] = column.hashes[column.is_filled]
        (numbers,) = links.where(lambda kind: kind.type and self.markup.subtype).nonzero()
        nodes, twins = links.nodes[numbers], block.contents.twins
        types = links.labelled(lambda kind: kind.type)[numbers]
        keys = mix(links.targets[numbers], types, subtypes[nodes], block.parent[nodes])
        numbers, keys = numbers[is_shared := repeated(keys)], keys[is_shared]
        is_repeat[numbers[repeats_within(links.holders[numbers], keys)[0]]] = True
        # One that is the same in all is a repeated sibling.
        copies = twins[repeats_within(block.parent[twins], block.contents.twin_hashes)[0]]
        return ~is_repeat, is_repeat & ~np.isin(links.nodes, copies)

    def weigh(self, kind: LinkKind, tally: Tally) -> Evidence:
        return Evidence("repeat/sibling")

    def word(self, case: Case) -> Iterator[Finding]:
        relation = f"{quoted(case.kind.type)} relation to {quoted(self.target(case))}"
        reason = f"An earlier {relation} differs only in what is noted of it. Merge the two."
        yield self.finding(case, reason, f"second {case.kind.key}")


CHECK = Check("repeated-element", "text", __doc__, (RepeatedSibling, RepeatedRelation, SharedTranslation))
