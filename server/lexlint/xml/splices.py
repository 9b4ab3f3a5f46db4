"""Changes to a tree, as edits that keep the entry's own indentation, quotes and line ends."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from lexlint.xml import markup
from lexlint.xml.edits import Edit, apply
from lexlint.xml.tokens import attributes_of, name_of, start_tag
from lexlint.xml.tree import Node, Text

Item = Node | Text
_INDENTED = re.compile(rb"(?<=>)[ \t\r\n]*[\r\n]([ \t]*)(?=<)")
_MORE_ON_THE_LINE = re.compile(rb"[ \t]*(?=<[^/])")
_COMMENTS_ON_THE_LINE = re.compile(rb"(?:[ \t]*<!--.*?-->)+", re.DOTALL)
_LINE_START = re.compile(r"(\r\n|\r|\n)([ \t]*)\Z")


@dataclass(frozen=True)
class Draft:
    """An element to be written. Its token may hold any attributes."""

    token: str
    text: str = ""
    children: Sequence["Draft"] = ()
    self_closing: bool = False


class Splicer:
    def __init__(self, data: bytes, root: Node, margin: str, layout: frozenset[str]) -> None:
        """`margin` is the white space in front of the entry, which is not part of its text."""
        self._data, self._root, self._margin, self._layout = data, root, margin, layout

    def wrap(self, parent: Node, items: Sequence[Item], *tokens: str) -> list[Edit]:
        """In one new element for each token, outermost first."""
        start, end = items[0].start, items[-1].end
        tags = [self._tags(token, parent) for token in tokens]
        opening, closing = "".join(tag[0] for tag in tags), "".join(tag[1] for tag in reversed(tags))
        lead = self._lead(start)
        if not lead or any(isinstance(item, Text) for item in items):
            return [Edit(start, start, opening), Edit(end, end, closing)]
        inner = lead + self._step()
        indented = self._reindent(start, end, lead, inner)
        return [Edit(start, start, opening + inner), *indented, Edit(end, end, lead + closing)]

    def unwrap(self, node: Node) -> list[Edit]:
        start, end = node.content_start, node.content_end
        if self._is_prose(node) or not self._lead(node.start):
            return [Edit(node.start, start, ""), Edit(end, node.end, "")]
        start, end = self._skip_space(start), self._back_over_space(end)
        outdented = self._reindent(start, end, self._lead(start), self._lead(node.start))
        return [Edit(node.start, start, ""), *outdented, Edit(end, node.end, "")]

    def rename(self, node: Node, name: str) -> list[Edit]:
        starts = [node.start + 1] if node.is_self_closing else [node.start + 1, node.content_end + 2]
        skip, length = len(node.prefix.encode()), len(node.name.encode())
        return [Edit(start + skip, start + skip + length, name) for start in starts]

    def set_attribute(self, node: Node, name: str, value: str | None) -> list[Edit]:
        present = next((found for found in node.attributes if found.name == name), None)
        if present is None:
            quote, at = self._quote(), node.start + 1 + len((node.prefix + node.name).encode())
            return [Edit(at, at, f" {name}={quote}{markup.escape(value or '', quote)}{quote}")]
        if value is None:
            return [Edit(self._back_over_space(present.start), present.value_end + 1, "")]
        quote = chr(self._data[present.value_end])
        return [Edit(present.value_start, present.value_end, markup.escape(value, quote))]

    def retoken(self, node: Node, token: str) -> list[Edit]:
        """Gives the node the token's name and attributes."""
        old, new = dict(attributes_of(node.token)), dict(attributes_of(token))
        edits = self.rename(node, name_of(token)) if name_of(token) != node.name else []
        for key in sorted(old | new):
            if old.get(key) != new.get(key):
                edits += self.set_attribute(node, key, new.get(key))
        return edits

    def close_after(self, node: Node, last: Item) -> list[Edit]:
        """Moves the end tag to just after `last`: a later sibling, or one of the node's own items."""
        lead, closing = self._lead(node.start), node.end_tag
        if node.is_self_closing:
            cut, before = Edit(node.end - 2, node.end, ">"), "" if isinstance(last, Text) else lead
        else:
            start = node.content_end if self._is_prose(node) else self._back_over_space(node.content_end)
            cut = Edit(start, node.end, "")
            before = self._lead(node.content_end) if start < node.content_end else ""
        if last.end > node.end:
            inner = self._lead(node.items[-1].start) if node.items else lead and lead + self._step()
            moved = self._reindent(node.end, last.end, self._lead(last.start), inner)
        else:
            moved = self._reindent(last.end, cut.start, self._lead(node.items[-1].start), lead)
        return [cut, Edit(last.end, last.end, before + closing), *moved]

    def close_at_once(self, node: Node) -> list[Edit]:
        """Moves all of the node's content to after it."""
        return self.close_after(node, Text(node.content_start, node.content_start))

    def open_before(self, node: Node, first: Item) -> list[Edit]:
        """Moves the start tag to just before `first`: an earlier sibling, or one of the node's own items."""
        lead = self._lead(node.start)
        if node.is_self_closing:
            opening = self._data[node.start : node.end - 2].decode().rstrip() + ">"
            start = self._back_over_space(node.start)
            space = "" if lead else self._data[start : node.start].decode()
            closing = node.end_tag + space
            return [Edit(first.start, first.start, opening), Edit(start, node.end, closing)]
        end = node.content_start if self._is_prose(node) else self._skip_space(node.content_start)
        inner = self._lead(end) if end > node.content_start else ""
        opening = self._data[node.start : node.content_start].decode()
        if first.start < node.start:
            moved = self._reindent(first.start, node.start, lead, inner)
            gap = inner[len(lead) :] if lead and inner.startswith(lead) else ""
            return [Edit(first.start, first.start, opening + inner), *moved, Edit(node.start, end, gap)]
        moved = self._reindent(end, first.start + 1, inner, lead)
        return [Edit(node.start, end, ""), *moved, Edit(first.start, first.start, opening + inner)]

    def split_before(self, node: Node, item: Item, token: str) -> list[Edit]:
        """Ends the node before the item and starts another with the token."""
        opening, closing = self._tags(token, node)
        at, lead = self._back_over_space(item.start), self._lead(node.start)
        return [Edit(at, at, self._lead(node.content_end) + closing + lead + opening)]

    def move(self, node: Node, beside: Item) -> list[Edit]:
        """Moves a node past its sibling `beside`, in whichever direction that lies."""
        start = self._start_with_margin(node)
        space, text = self._data[start : node.start].decode(), self._data[node.start : node.end].decode()
        if node.parent and node.parent.has_text:
            space = " "  # Or two words would be run together.
        if beside.start < node.start:
            return [Edit(beside.start, beside.start, text + space), Edit(start, node.end, "")]
        return [Edit(start, node.end, ""), Edit(beside.end, beside.end, space + text)]

    def remove(self, node: Node) -> list[Edit]:
        """Comments and page breaks inside the node are the user's too, and stay."""
        comments = markup.asides(self._data[node.start : node.end], self._layout)
        start = node.start if comments else self._start_with_margin(node)
        if start < node.start and (more := _MORE_ON_THE_LINE.match(self._data, node.end)):
            return [Edit(node.start, more.end(), "")]  # What follows keeps the line.
        return [Edit(start, node.end, b" ".join(comments).decode())]

    def insert(self, parent: Node, index: int, draft: Draft) -> list[Edit]:
        """Writes a new element so that it becomes parent.items[index]."""
        return self._put(parent, index, lambda lead: self._written(draft, parent, lead))

    def relocate(self, node: Node, host: Node, index: int) -> list[Edit]:
        """Moves a node to another parent, before what is now host.items[index]."""

        def written(lead: str) -> str:
            indents = self._reindent(node.start, node.end, self._lead(node.start), lead)
            text = apply(self._data[node.start : node.end], [each.moved(-node.start) for each in indents])
            space = " " if host.has_text else ""  # Or two words would be run together.
            return space + text.decode() if index else text.decode() + space

        return [Edit(self._start_with_margin(node), node.end, ""), *self._put(host, index, written)]

    def join(self, first: Node, second: Node) -> list[Edit]:
        """Makes one element of two neighbours, neither of which is empty."""
        starts = first.content_end, second.start
        closing, opening = starts if self._is_prose(first) else map(self._back_over_space, starts)
        return [Edit(closing, first.end, ""), Edit(opening, second.content_start, "")]

    def exchange(self, outer: Node, inner: Node) -> list[Edit]:
        """Gives each of the two the other's name and attributes."""
        edits = []
        for node, other in ((outer, inner), (inner, outer)):
            tag = self._data[other.start : other.content_start - 1 - other.is_self_closing].decode()
            edits.append(Edit(node.start, node.content_start - 1 - node.is_self_closing, tag))
            if not node.is_self_closing:
                edits.append(Edit(node.content_end, node.end, other.end_tag))
        return edits

    def _put(self, parent: Node, index: int, written: Callable[[str], str]) -> list[Edit]:
        """`written` makes the text, given the line end and indentation that it will stand after."""
        if parent.items:
            neighbour = parent.items[max(index - 1, 0)]
            lead = "" if parent.has_text else self._lead(neighbour.start)
            text = written(lead)
            if index == 0 and not lead:
                return [Edit(neighbour.start, neighbour.start, text)]
            # A comment stays with the line that it ends, or else with the element below it.
            at = neighbour.end if index else parent.content_start
            at = comments.end() if lead and (comments := _COMMENTS_ON_THE_LINE.match(self._data, at)) else at
            if index == 0 and not self._data[at : neighbour.start].strip():
                return [Edit(neighbour.start, neighbour.start, text + lead)]
            return [Edit(at, at, lead + text)]
        outer = self._lead(parent.start if parent.is_self_closing else parent.content_end)
        lead = outer and outer + self._step()
        text = lead + written(lead)
        if parent.is_self_closing:
            return [Edit(parent.end - 2, parent.end, f">{text}{outer}{parent.end_tag}")]
        at = self._back_over_space(parent.content_end)
        return [Edit(at, at, text)]

    def _written(self, draft: Draft, parent: Node, lead: str) -> str:
        opening, closing = self._tags(draft.token, parent)
        if not draft.children:
            return (
                opening[:-1] + "/>" if draft.self_closing else opening + markup.escape(draft.text) + closing
            )
        like = next((node for node in self._root.walk() if node.name == name_of(draft.token)), None)
        if like and like.items and not self._lead(like.items[0].start):
            lead = ""
        inner = lead and lead + self._step()
        content = "".join(inner + self._written(child, parent, inner) for child in draft.children)
        return opening + content + lead + closing

    def _tags(self, token: str, parent: Node) -> tuple[str, str]:
        return start_tag(token, self._quote(), parent.prefix), f"</{parent.prefix}{name_of(token)}>"

    def _quote(self) -> str:
        first = next((node.attributes[0] for node in self._root.walk() if node.attributes), None)
        return chr(self._data[first.value_end]) if first else '"'

    def _is_prose(self, node: Node | None) -> bool:
        """In prose the white space between tags is part of the text."""
        return node is not None and (node.has_text or (node.parent is not None and node.parent.has_text))

    def _start_with_margin(self, node: Node) -> int:
        return node.start if self._is_prose(node.parent) else self._back_over_space(node.start)

    def _back_over_space(self, offset: int) -> int:
        while offset and self._data[offset - 1] in b" \t\r\n":
            offset -= 1
        return offset

    def _skip_space(self, offset: int) -> int:
        while self._data[offset] in b" \t\r\n":
            offset += 1
        return offset

    def _lead(self, offset: int) -> str:
        """The line end and indentation before the offset; nothing if it is in mid-line."""
        space = self._data[self._back_over_space(offset) : offset].decode() if offset else self._margin
        found = _LINE_START.search(space)
        return found[0] if found else ""

    def _step(self) -> str:
        """One level of indentation."""
        for node in self._root.walk():
            outer, inner = self._lead(node.start), self._lead(node.items[0].start) if node.items else ""
            if outer and inner.startswith(outer):
                return inner[len(outer) :]
        return ""

    def _reindent(self, start: int, end: int, old_lead: str, new_lead: str) -> list[Edit]:
        if not old_lead or not new_lead or old_lead == new_lead or b"<![" in self._data[start:end]:
            return []
        old, new = old_lead.lstrip("\r\n").encode(), new_lead.lstrip("\r\n")
        return [
            Edit(gap.start(1), gap.start(1) + len(old), new)
            for gap in _INDENTED.finditer(self._data, start, end)
            if gap[1].startswith(old) and not self._root.at(gap.start()).has_text
        ]
