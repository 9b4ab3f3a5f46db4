"""An entry as the data from which the HTML report draws it, and the part that a finding marks."""

from collections import Counter
from collections.abc import Collection, Iterator
from functools import cache, cached_property
from itertools import islice

from msgspec import Struct

from lexlint.dictionary.entry import Entry
from lexlint.dictionary.naming import EntryNames, sense_numbers
from lexlint.dictionary.opening import Dictionary
from lexlint.findings import Finding
from lexlint.formats.names import attribute_name, field_name
from lexlint.formats.tags_in_words import tokens_in, tokens_to
from lexlint.xml import markup
from lexlint.xml.markup import local
from lexlint.xml.tokens import attributes_of, language_of, make_token, name_of
from lexlint.xml.tree import Attribute, Node

_AROUND_A_SYNTAX_ERROR = 200
# A value is a default if, in a sample of so many tags, its attribute has it this often and in this share.
_SAMPLE, _OFTEN, _SHARE = 3000, 10, 0.8
# Looking up the words of a synset costs more than all the rest of an entry.
_MOST_LOOKUPS = 4
# Of an entry of more bytes than this, only its opening and what lies near a mark is given.
_LONG, _OPENING, _NEAR = 12_000, 1_000, 3_000


class Piece(Struct, array_like=True, gc=False, omit_defaults=True):
    """A run of text, or an attribute's value with its label. Its offset in the entry names it."""

    offset: int
    text: str
    label: str | None = None


class Part(Struct, gc=False, omit_defaults=True):
    """An element. `role` is sense, carrier, inline or source, or empty for a field."""

    offset: int
    label: str
    items: list["Part | Piece"]
    role: str = ""
    language: str = ""


# The offset of a part; or that of a piece, with the span of code points to mark in it.
Mark = tuple[int] | tuple[int, int, int]
Tokens = tuple[str, ...]
_LEFT_OUT = Piece(-1, " […] ")


class Viewer:
    """Makes the views of one dictionary's entries."""

    def __init__(self, dictionary: Dictionary, names: EntryNames) -> None:
        self._dictionary, self._dialect = dictionary, dictionary.dialect
        self._label, self._attribute_label = cache(self._label_of), cache(self._attribute_label_of)
        self._words_of = cache(names.words_of)

    def view(self, entry: Entry, marked: Collection[int] = ()) -> Part:
        """Ids, edit logs and default values are left out, unless their offset is `marked`."""
        dialect, numbers, lookups = self._dialect, sense_numbers(entry), _MOST_LOOKUPS

        def is_given(start: int, end: int) -> bool:
            is_near = (start - _NEAR < offset < end + _NEAR for offset in marked)
            return len(entry.data) <= _LONG or start < _OPENING or any(is_near)

        def is_a_log(node: Node, path: Tokens) -> bool:
            is_marked = (node.start <= offset < node.end for offset in marked)
            return dialect.purpose_of((*path, node.token)) == "bookkeeping" and not any(is_marked)

        def piece(attribute: Attribute, path: Tokens, is_quiet: bool) -> Piece | None:
            nonlocal lookups
            label, text = self._attribute_label(path, attribute.name), attribute.value
            if attribute.value_start in marked:
                return Piece(attribute.value_start, text, local(attribute.name) if label is None else label)
            if label is None or is_quiet:
                return None
            if local(attribute.name) in dialect.references and lookups:
                text, lookups = self._words_of(text) or text, lookups - 1
            elif self._is_default(path, attribute):
                return None
            return Piece(attribute.value_start, text, label)

        def part(node: Node, path: Tokens, is_inline: bool) -> Part:
            path = (*path, node.token)
            label, language, role = self._label(path)
            is_inline, children = is_inline and role != "sense", node.children
            is_quiet = is_inline and bool(node.items)
            items: list[Part | Piece] = [p for each in node.attributes if (p := piece(each, path, is_quiet))]
            is_mixed = is_inline or len(children) < len(node.items) or not children
            for start, end, child in _gaps(node):
                if node.end - node.start > _NEAR and not is_given(start, child.end if child else end):
                    items += [] if items[-1:] == [_LEFT_OUT] else [_LEFT_OUT]
                    continue
                if is_mixed and start < end:
                    items.append(Piece(start, entry.text(start, end)))
                if child and not is_a_log(child, path):
                    items.append(part(child, path, is_mixed))
            if role == "sense" and len(numbers) > 1:
                label = f"{label} {numbers.get(node.start, '')}"
            return Part(node.start, label, items, role or ("inline" if is_inline else ""), language)

        return part(entry.root, (), is_inline=False)

    def _label_of(self, path: Tokens) -> tuple[str, str, str]:
        """With the language, which stands apart, and the role."""
        dialect, name = self._dialect, name_of(path[-1])
        if name in dialect.senses or name in dialect.carriers:
            role = "sense" if name in dialect.senses else "carrier"
            return field_name(dialect, (name,)), language_of(path[-1]), role
        plain = (
            make_token(name_of(token), (pair for pair in attributes_of(token) if local(pair[0]) != "lang"))
            for token in path
        )
        return field_name(dialect, tuple(plain)), language_of(path[-1]), ""

    def _attribute_label_of(self, path: Tokens, attribute: str) -> str | None:
        dialect = self._dialect
        is_in_heading = len(path) == 1 and f"@{local(attribute)}" in dialect.homograph
        if is_in_heading or local(attribute) in {*dialect.in_token, *dialect.bookkeeping, *dialect.ids}:
            return None
        label = attribute_name(dialect, path, attribute)
        return None if label and dialect.purpose_of(path, attribute) == "bookkeeping" else label

    def _is_default(self, path: Tokens, attribute: Attribute) -> bool:
        """However usual, a value is shown where the dialect knows it for content."""
        name = local(attribute.name)
        is_content = self._attribute_label(path, attribute.name) != name or name in self._dialect.texts
        return not is_content and (name_of(path[-1]), attribute.name, attribute.value) in self._defaults

    @cached_property
    def _defaults(self) -> set[tuple[str, str, str]]:
        """Element, attribute and value, such as those that a schema's defaults wrote into every tag."""
        tags = (
            tag
            for each in filter(len, self._dictionary.documents)
            for tag in markup.TAG.finditer(each.data, int(each.spans[0, 0]))
        )
        values = Counter(
            (local(tag[2].decode(errors="replace")), key, tag[3][start:end].decode(errors="replace"))
            for tag in islice((tag for tag in tags if tag[3]), _SAMPLE)
            for key, _, start, end in markup.attributes(tag[3], 0, len(tag[3]))
        )
        totals = Counter[tuple[str, str]]()
        for key, count in values.items():
            totals[key[:2]] += count
        return {key for key, count in values.items() if count >= max(_OFTEN, _SHARE * totals[key[:2]])}


def _gaps(node: Node) -> Iterator[tuple[int, int, Node | None]]:
    """The stretches around the children, each with the child after it."""
    start = node.content_start
    for child in node.children:
        yield start, child.start, child
        start = child.end
    yield start, node.content_end, None


def mark_of(finding: Finding) -> Mark:
    entry, start, end = finding.entry, finding.start, finding.end
    node, in_token = entry.root.at(start), entry.document.dialect.in_token
    spans = [
        (each.start, each.value_start, each.value_end)
        for each in node.attributes
        if local(each.name) not in in_token and each.value
    ]
    if node.has_text or not node.children:
        spans += ((first, first, last) for first, last, _ in _gaps(node) if first < last)
    for reach, first, last in spans:
        if reach <= start < last:
            start, end = (start, min(end, last)) if start >= first else (first, last)
            return first, len(entry.text(first, start)), len(entry.text(first, end))
    return (node.start,)


def counterpart(finding: Finding, other: Entry) -> Mark | None:
    """What to look at in the entry beside: the same field, or what the message says that it should hold."""
    here, nodes = finding.entry.root.at(finding.start), list(other.root.walk())[1:]
    same = [node for node in nodes if node.token == here.token]
    choices = [node for node in same if tokens_to(node) == tokens_to(here)]
    if finding.family == "structure":
        wanted = set(tokens_in(finding.reason)) - {*tokens_to(here), *(each.token for each in here.children)}
        lacking = [node for node in nodes if node.token in wanted]
        choices = lacking + choices if choices else same + lacking
    return (choices[0].start,) if choices else None


def source_of(finding: Finding) -> tuple[Part, Mark]:
    """An entry that does not parse can only be shown as it is written."""
    data = finding.entry.data or finding.entry.document.data
    spans = [
        (max(finding.start - _AROUND_A_SYNTAX_ERROR, 0), finding.start),
        (finding.start, finding.end),
        (finding.end, finding.end + _AROUND_A_SYNTAX_ERROR),
    ]
    before, marked, after = (data[start:end].decode(errors="replace") for start, end in spans)
    before = f"…{before}" if spans[0][0] else before
    after = f"{after}…" if spans[2][1] < len(data) else after
    view = Part(0, "", [Piece(1, before + marked + after)], "source")
    return view, (1, len(before), len(before) + len(marked))
