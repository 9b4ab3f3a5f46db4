"""An entry as the data from which the HTML report draws it, and the part that a finding marks."""

from collections.abc import Iterator

from msgspec import Struct

from lexlint.dictionary.entry import Entry
from lexlint.findings import Finding
from lexlint.xml.markup import local
from lexlint.xml.tokens import attributes_of
from lexlint.xml.tree import Attribute, Node

_AROUND_A_SYNTAX_ERROR = 600


class Piece(Struct, array_like=True, gc=False):
    """A run of text, or the value of the named attribute. Its offset in the entry names it."""

    offset: int
    text: str
    attribute: str = ""


class Part(Struct, gc=False, omit_defaults=True):
    """An element. `role` is sense, carrier, inline or source, or empty for a field."""

    offset: int
    label: str
    items: list["Part | Piece"]
    role: str = ""
    language: str = ""


# The offset of a part; or that of a piece, with the span of code points to mark in it.
Mark = tuple[int] | tuple[int, int, int]


def view_of(entry: Entry) -> Part:
    return _part(entry, entry.root, is_inline=False)


def _part(entry: Entry, node: Node, is_inline: bool) -> Part:
    dialect, items = entry.document.dialect, list[Part | Piece]()
    items += (Piece(each.value_start, each.value, local(each.name)) for each in _shown(entry, node))
    children = node.children
    is_mixed = len(children) < len(node.items) or not children
    for start, end, child in _gaps(node):
        if is_mixed and start < end:
            items.append(Piece(start, entry.text(start, end)))
        if child:
            items.append(_part(entry, child, is_mixed))
    shaping = {local(name): value for name, value in attributes_of(node.token)}
    language = shaping.pop("lang", "")
    label = shaping.pop("att", None) or " ".join([node.name, *shaping.values()])
    if node.name in dialect.senses:
        return Part(node.start, label, items, "sense", language)
    role = "carrier" if node.name in dialect.carriers else "inline" if is_inline else ""
    return Part(node.start, label, items, role, language)


def _shown(entry: Entry, node: Node) -> list[Attribute]:
    dialect = entry.document.dialect
    return [
        each
        for each in node.attributes
        if (name := local(each.name)) not in dialect.in_token
        and name not in dialect.bookkeeping
        and name not in dialect.ids
    ]


def _gaps(node: Node) -> Iterator[tuple[int, int, Node | None]]:
    """The stretches around the children, each with the child after it."""
    start = node.content_start
    for child in node.children:
        yield start, child.start, child
        start = child.end
    yield start, node.content_end, None


def mark_of(finding: Finding) -> Mark:
    entry, start, end = finding.entry, finding.start, finding.end
    node = entry.root.at(start)
    spans = [(each.value_start, each.value_end) for each in _shown(entry, node)]
    if node.has_text or not node.children:
        spans += ((first, last) for first, last, _ in _gaps(node) if first < last)
    for first, last in spans:
        if first <= start < last:
            return first, len(entry.text(first, start)), len(entry.text(first, min(end, last)))
    return (node.start,)


def source_of(finding: Finding) -> tuple[Part, Mark]:
    """An entry that does not parse can only be shown as it is written."""
    data = finding.entry.data or finding.entry.document.data
    spans = [
        (max(finding.start - _AROUND_A_SYNTAX_ERROR, 0), finding.start),
        (finding.start, finding.end),
        (finding.end, finding.end + _AROUND_A_SYNTAX_ERROR),
    ]
    before, marked, after = (data[start:end].decode(errors="replace") for start, end in spans)
    view = Part(0, "", [Piece(1, before + marked + after)], "source")
    return view, (1, len(before), len(before) + len(marked))
