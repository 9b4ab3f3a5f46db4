"""The fixes for what stands between the entries. Offsets count from the start of the file."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lexlint.checks.structure.likelihood import StructureModel
from lexlint.checks.structure.oddities import WIDE_MARGIN
from lexlint.checks.structure.phrases import shown
from lexlint.checks.structure.shapes import Shape
from lexlint.dictionary.document import Document
from lexlint.facts.events import TOP
from lexlint.findings import Fix
from lexlint.xml import markup
from lexlint.xml.edits import Edit
from lexlint.xml.splices import Item, Splicer
from lexlint.xml.tree import Node


class _Stretch(NamedTuple):
    """A part of the file, parsed in an element of its own."""

    root: Node
    splicer: Splicer
    shift: int

    @classmethod
    def of(cls, document: Document, start: int, end: int) -> "_Stretch":
        before = bytes(document.data[max(start - 200, 0) : start])
        opening = b"<_>" + before[len(before.rstrip()) :]
        root = document.parse(data := opening + document.data[start:end] + b"</_>")
        return cls(root, Splicer(data, root, "", document.dialect.layout), start - len(opening))

    def fix(self, title: str, edits: Sequence[Edit], is_sure: bool) -> Fix:
        return Fix(title, tuple(edit.moved(self.shift) for edit in edits), is_sure=is_sure)


def renamed(document: Document, start: int, end: int, record: str) -> Iterator[Fix]:
    stretch = _Stretch.of(document, start, end)
    node = stretch.root.children[0]
    is_sure = node.name.casefold() == record.casefold()
    yield stretch.fix(f"Change to {shown(record)}", stretch.splicer.rename(node, record), is_sure)


def taken_in(document: Document, start: int, end: int, record: str, model: StructureModel) -> Iterator[Fix]:
    """Into the entry before, the one after, or a new one: whichever leaves the likeliest entries."""
    if not any(char.isalnum() for char in bytes(document.data[start:end]).decode(errors="replace")):
        yield Fix("Delete it", (Edit(start, end, ""),))
        return
    index = int(document.spans[:, 0].searchsorted(start))
    low, high = _edge(document, index - 1, start), _edge(document, index, end)
    stretch = _Stretch.of(document, low, high)
    items, splicer = stretch.root.items, stretch.splicer
    run = items[low < start : len(items) - (high > end)]
    options = [(f"Wrap in {shown(record)}", Shape(record), run, splicer.wrap(stretch.root, run, record))]
    if low < start and isinstance(host := items[0], Node):
        edits = splicer.close_after(host, run[-1])
        options.append(("Move into the entry before it", Shape.of(host), [*host.items, *run], edits))
    if high > end and isinstance(host := items[-1], Node):
        edits = splicer.open_before(host, run[0])
        options.append(("Move into the entry after it", Shape.of(host), [*run, *host.items], edits))

    def change(entry: Shape, content: Sequence[Item]) -> float:
        after = entry.holding([Shape.of(item) for item in content])
        costs = after.cost(model, TOP) - (entry.cost(model, TOP) if entry.items else 0)
        is_normal = not any(
            map(model.is_surprising, {*after.steps(TOP), *after.lacks(model)} - {*entry.steps(TOP)})
        )
        return costs if is_normal else float("inf")

    ranked = sorted((change(entry, content), title, edits) for title, entry, content, edits in options)
    close = [each for each in ranked if each[0] < ranked[0][0] + WIDE_MARGIN]
    for _, title, edits in close:
        yield stretch.fix(title, edits, len(close) == 1 and not title.startswith("Wrap"))


def _edge(document: Document, index: int, near: int) -> int:
    """The far edge of the entry, if it is sound and nothing lies between it and `near`; else `near`."""
    if not 0 <= index < len(document) or document.entry_text(index).is_broken:
        return near
    first, last = document.spans[index].tolist()
    gap = document.data[last:near] if last <= near else document.data[near:first]
    if markup.mask(bytes(gap), document.dialect.layout).strip():
        return near
    return int(first if last <= near else last)
