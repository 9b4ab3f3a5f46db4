"""What the program that owns a dictionary can take back from a file that has been fixed."""

import re
from collections import Counter
from collections.abc import Sequence

from lexlint.dictionary.document import Document
from lexlint.dictionary.entry import Entry
from lexlint.formats.paths import ends_in
from lexlint.xml import edits, markup
from lexlint.xml.edits import Edit
from lexlint.xml.tokens import language_of
from lexlint.xml.tree import Node


def exporter_of(document: Document) -> str:
    """The name of the program whose export this is; nothing if the file is the dictionary itself."""
    export = document.dialect.export
    return export.program if export.sign and re.search(export.sign.encode(), document.frame[:5000]) else ""


def survives_import(entry: Entry, made: Sequence[Edit]) -> bool:
    """Whether an import would put the edited text in the place of the old, and not beside it."""
    if entry.is_broken or not exporter_of(entry.document):
        return True
    by_string: dict[Node | None, list[Edit]] = {}
    for edit in made:
        by_string.setdefault(_replaced_string(entry, edit), []).append(edit)
    for node, own in by_string.items():
        if node is None:
            return False
        old = entry.data[node.content_start : node.content_end]
        new = edits.apply(old, [edit.moved(-node.content_start) for edit in own])
        # An import does not empty a field.
        if entry.document.surroundings.first_problem(new) or not markup.unescape(new).strip():
            return False
    return True


def _replaced_string(entry: Entry, edit: Edit) -> Node | None:
    """The innermost carrier around the edit, if an import overwrites its field."""
    dialect, field = entry.document.dialect, list[str]()
    node: Node | None = entry.root
    while node:
        if node.name not in dialect.carriers:
            field.append(node.token)
        elif not any(child.name in dialect.carriers for child in node.children):
            return node if any(ends_in(field, "", path) for path in dialect.export.replaced) else None
        around = (each for each in node.children if each.content_start <= edit.start)
        node = next((each for each in around if edit.end <= each.content_end), None)
    return None


def doubles_a_language(entry: Entry, made: Sequence[Edit]) -> bool:
    """Whether the edits give a field two forms in one language. They must leave the entry well-formed."""
    dialect, data = entry.document.dialect, entry.data
    if entry.is_broken or not dialect.one_per_language:
        return False
    if all(_is_in_text(data, edit) or _removes_an_element(entry, edit) for edit in made):
        return False
    new = entry.document.parse(b"<_>%b</_>" % edits.apply(data, made))
    return _doubles(new, dialect.one_per_language) > _doubles(entry.root, dialect.one_per_language)


def _is_in_text(data: bytes, edit: Edit) -> bool:
    is_in_a_tag = data.rfind(b"<", 0, edit.start) > data.rfind(b">", 0, edit.start)
    return not is_in_a_tag and "<" not in edit.text and b"<" not in data[edit.start : edit.end]


def _removes_an_element(entry: Entry, edit: Edit) -> bool:
    node = entry.root.at(entry.data.find(b"<", edit.start))
    return not edit.text and entry.data[edit.start : edit.end].strip() == entry.data[node.start : node.end]


def _doubles(root: Node, names: frozenset[str]) -> int:
    forms = Counter(
        (node.parent, node.name, language_of(node.token)) for node in root.walk() if node.name in names
    )
    return forms.total() - len(forms)
