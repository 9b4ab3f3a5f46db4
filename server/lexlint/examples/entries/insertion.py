"""Writes a new example into a sense, in the dictionary's own markup and where its schema allows one."""

from collections import Counter

from lexlint import formats
from lexlint.dictionary.entry import Entry
from lexlint.errors import LexlintError
from lexlint.examples.entries.lexemes import Lexeme
from lexlint.examples.entries.printed_examples import kind_of, template_tree
from lexlint.facts.usage import Usage
from lexlint.wording import quoted
from lexlint.xml import edits
from lexlint.xml.edits import Edit
from lexlint.xml.encoding import Encoding
from lexlint.xml.splices import Draft
from lexlint.xml.tokens import attributes_of, make_token, name_of
from lexlint.xml.tree import Node


def insertion(
    lexeme: Lexeme, sense: int | None, text: str, source: str, writing_system: str, model: Usage
) -> tuple[Entry, list[Edit]]:
    """The entry to change, which in a wordnet may be the synset, and the edits. No sense means the entry."""
    examples = lexeme.entry.document.dialect.examples
    places = [(lexeme.entry, lexeme.entry.root)] if sense is None else lexeme.senses[sense].places
    templates = _templates(lexeme.entry, model)
    if not templates:
        raise LexlintError("lexlint does not know how this dictionary writes an example.")
    usual = (place for place in places if model.holds(place[1].token, template_tree(templates[0]).token))
    entry, holder = next(usual, places[0])
    if holder.name not in examples.holders:
        raise LexlintError(
            f"{quoted(lexeme.headword)} has no sense that could hold an example. Add one first."
        )
    values = {"{text}": text, "{source}": source, "{lang}": writing_system}
    # An editor saves in the declared encoding, and would lose a character that is not in it.
    encoding = Encoding.of(bytes(entry.document.data[:200])).name
    for template in templates:
        root = template_tree(template)
        made = entry.splicer.insert(
            holder, _place(holder, root, examples.before), _draft(template, root, values)
        )
        made = [edit._replace(text=_encodable(edit.text, encoding)) for edit in made]
        if entry.document.surroundings.first_problem(edits.apply(entry.data, made)) is None:
            return entry, made
    raise LexlintError("The example cannot be written so that the entry stays well-formed.")


def _templates(entry: Entry, model: Usage) -> list[str]:
    """The one that the dictionary uses most comes first."""
    examples, uses = entry.document.dialect.examples, Counter[tuple[str, str | None]]()
    if special := dict(examples.written_under).get((formats.root_name(entry.document.data) or "").upper()):
        return [special]
    for (parent, child), count in model.pairs.items():
        if name_of(parent) in examples.holders:
            uses[name_of(child), dict(attributes_of(child)).get("type")] += count
    return sorted(examples.written, key=lambda template: -uses[kind_of(template_tree(template))])


def _place(holder: Node, example: Node, before: frozenset[str]) -> int:
    """After the last example like it; failing that, as late as it may stand."""
    children = [(n, item) for n, item in enumerate(holder.items) if isinstance(item, Node)]
    alike = [n + 1 for n, child in children if kind_of(child) == kind_of(example)]
    return (
        max(alike) if alike else next((n for n, each in children if each.name in before), len(holder.items))
    )


def _draft(template: str, node: Node, values: dict[str, str]) -> Draft:
    """An attribute, or an element with no children, is left out if what it should hold is not known."""

    def text_in(inner: Node) -> str:
        return "" if inner.children else template.encode()[inner.content_start : inner.content_end].decode()

    def is_known(inner: Node) -> bool:
        held = [text_in(inner), *(each.value for each in inner.attributes)]
        return bool(inner.children) or all(values.get(each, True) for each in held)

    attributes = [
        (each.name, value) for each in node.attributes if (value := values.get(each.value, each.value))
    ]
    children = [_draft(template, child, values) for child in node.children if is_known(child)]
    text = values.get(text_in(node), text_in(node))
    return Draft(make_token(node.name, attributes), text, children, node.is_self_closing)


def _encodable(text: str, encoding: str) -> str:
    try:
        return text.encode(encoding, "xmlcharrefreplace").decode(encoding)
    except LookupError:
        return _encodable(text, "ascii")
