"""From a row of a column to a finding at the very characters, with its fix."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import partial

import numpy as np

from lexlint.arrays import Bools, Ints
from lexlint.dictionary.entry import Entry
from lexlint.facts.block import Block
from lexlint.facts.columns import Column, Field, Role
from lexlint.facts.headwords import headword_of
from lexlint.facts.queries import columns_for
from lexlint.findings import Finding, Fix, Harm
from lexlint.kinds.rule import Context
from lexlint.scoring import Evidence
from lexlint.wording import quoted
from lexlint.xml import markup
from lexlint.xml.edits import Edit
from lexlint.xml.tokens import start_tag


@dataclass(frozen=True)
class Spot:
    """Characters of a value, what is odd about them, and what might stand there instead."""

    start: int
    end: int
    reason: str
    replacement: str | None = None
    # Of the fix, if not "Write …".
    title: str = ""
    is_safe: bool = False
    is_sure: bool = False
    # Evidence that only the value itself gives.
    features: Mapping[str, float] | None = None


def finding_at(
    block: Block, column: Column, row: int, spot: Spot, evidence: Evidence, pattern: str
) -> Finding:
    entry, (start, end) = block.entry_at(int(column.nodes[row])), column.span(row)
    span = markup.raw_span(entry.data[start:end], spot.start, spot.end, entry.document.surroundings.entity)
    finding = Finding(entry, start, end, evidence, pattern, spot.reason)
    if column.field.purpose == "headword":
        finding.harm = Harm.GRAVE
    if span:
        finding.start, finding.end = start + span[0], start + span[1]
        if spot.replacement is not None:
            text, quote = spot.replacement, chr(entry.data[end]) if column.field.attribute else ""
            title = spot.title or f"Write {quoted(text)}"
            finding.propose = partial(
                replacement, finding.start, finding.end, text, quote, title, spot.is_safe, spot.is_sure
            )
            if column.field.role is Role.TEXT and not quote and block.contents.is_inline[column.nodes[row]]:
                old = column.value(row)
                new = old[: spot.start] + text + old[spot.end :]
                if new and old.startswith(new) and _is_of_the_sentence(old[len(new) :], new):
                    finding.propose = partial(_moving_out, entry, end, old[len(new) :], spot.is_sure)
    return finding


def _is_of_the_sentence(mark: str, before: str) -> bool:
    return mark.rstrip(" ") in (",", ";", ":", ".") and before[-1] not in f",;:{mark}"


def _moving_out(entry: Entry, end: int, mark: str, is_sure: bool) -> Iterator[Fix]:
    """A mark that is wrong in an element may be right after it, as in `<lang>Ar.;</lang> Heb.`"""
    node, start = entry.root.at(end - 1), end - len(mark)
    if entry.data[start:end] != mark.encode():
        return
    if entry.data.startswith(mark[0].encode(), node.end):
        yield Fix(f"Remove {quoted(mark)}", (Edit(start, end, ""),), is_sure=is_sure)
    else:
        edits = Edit(start, end, ""), Edit(node.end, node.end, mark)
        yield Fix(f"Move {quoted(mark)} out of {start_tag(node.token)}", edits, is_sure=is_sure)


@dataclass
class Value:
    """One row of a column."""

    block: Block
    column: Column
    row: int

    @property
    def field(self) -> Field:
        return self.column.field

    @property
    def text(self) -> str:
        return self.column.value(self.row)

    @property
    def node(self) -> int:
        return int(self.column.nodes[self.row])

    @property
    def headword(self) -> str:
        return headword_of(self.block, self.block.entry_number(self.node))

    def finding(self, spot: Spot | str, evidence: Evidence, pattern: str, variant: str = "") -> Finding:
        """A reason without a spot is about the whole value."""
        spot = Spot(0, len(self.text), spot) if isinstance(spot, str) else spot
        finding = finding_at(self.block, self.column, self.row, spot, evidence, pattern)
        finding.variant = variant
        return finding


def values_in(block: Block, column: Column, rows: Ints) -> Iterator[Value]:
    return (Value(block, column, row) for row in rows.tolist())


def is_in_running_text(block: Block, column: Column, rows: Ints | slice = slice(None)) -> Bools:
    """For each row, whether its value is a piece of a longer text, so that its edges say little."""
    nodes, is_inline = column.nodes[rows], block.contents.is_inline
    if column.field.attribute or column.field.role is Role.PROSE:
        return np.full(len(nodes), not column.field.attribute)
    is_among_text = is_inline[nodes] | is_inline[np.maximum(block.parent[nodes], 0)]
    return np.asarray(is_among_text | is_wrapped(block, column)[rows])


def is_wrapped(block: Block, column: Column) -> Bools:
    """For each row, whether it is one of several lines over which an example or its analysis runs."""
    if column.field.purpose not in ("example", None) or block.dialect.has_tags:
        return np.zeros(len(column), bool)
    lines = np.concatenate([block.roots[:0], *(each.nodes for each in columns_for(block, "example"))])
    counts = np.bincount(block.parent[lines], minlength=len(block.token))
    return np.asarray(counts[block.parent[column.nodes]] > 1)


def replacement(
    start: int, end: int, text: str, quote: str, title: str, is_safe: bool = False, is_sure: bool = False
) -> Iterator[Fix]:
    yield Fix(title, (Edit(start, end, markup.escape(text, quote)),), is_safe, is_sure=is_sure or is_safe)


def removal(
    entry: Entry, offset: int, adjective: str, context: Context, is_sure: bool = False
) -> Iterator[Fix]:
    """Removes the element at the offset, unless something refers to an id in it."""
    node = entry.root.at(offset)
    ids = [
        found for inner in node.walk() for name in entry.document.dialect.ids if (found := inner.get(name))
    ]
    if not context.index.is_referred_to(ids):
        yield Fix(
            f"Remove the {adjective} {start_tag(node.token)}",
            tuple(entry.splicer.remove(node)),
            is_sure=is_sure,
        )
