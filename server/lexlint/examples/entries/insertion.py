"""Writes a new example into a sense, in the dictionary's own markup and where its schema allows one."""

import re
from collections import Counter
from collections.abc import Iterator

from lexlint import formats
from lexlint.dictionary.entry import Entry
from lexlint.errors import LexlintError
from lexlint.examples.entries.lexemes import Lexeme
from lexlint.examples.entries.printed_examples import kind_of, template_tree
from lexlint.examples.sentences import Sentence
from lexlint.facts.usage import Usage
from lexlint.wording import quoted
from lexlint.xml import edits
from lexlint.xml.edits import Edit
from lexlint.xml.encoding import Encoding
from lexlint.xml.splices import Draft
from lexlint.xml.tokens import attributes_of, make_token, name_of
from lexlint.xml.tree import Node

_TRANSLATION, _ITS_LANGUAGE = "{translation}", "{translation-lang}"
_PLACEHOLDER = re.compile(r"{(?:text|source|translation)}")


def insertion(
    lexeme: Lexeme, sense: int | None, sentence: Sentence, model: Usage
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
    # An editor saves in the declared encoding, and would lose a character that is not in it.
    encoding = Encoding.of(bytes(entry.document.data[:200])).name
    for template in templates:
        root = template_tree(template)
        [draft] = _drafts(template.encode(), root, sentence, sentence.translations, model)
        made = entry.splicer.insert(holder, _place(holder, root, examples.before), draft)
        made = [edit._replace(text=_encodable(edit.text, encoding)) for edit in made]
        is_well_formed = entry.document.surroundings.first_problem(edits.apply(entry.data, made)) is None
        if is_well_formed and entry.as_written(made):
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


def _drafts(
    template: bytes, node: Node, sentence: Sentence, translations: dict[str, str], model: Usage
) -> Iterator[Draft]:
    """What has nothing to hold is left out. What has a translation and its language is repeated."""

    def written(inner: Node) -> str:
        return template[inner.start : inner.end].decode()

    def has_both(inner: Node) -> bool:
        return _TRANSLATION in written(inner) and _ITS_LANGUAGE in written(inner)

    repeats = node.parent and has_both(node) and not any(map(has_both, node.children))
    for some in [dict([pair]) for pair in translations.items()] if repeats else [translations]:
        values = {"{text}": sentence.text, "{source}": sentence.source, "{lang}": sentence.writing_system}
        values |= {_TRANSLATION: " / ".join(some.values()), _ITS_LANGUAGE: next(iter(some), "")}
        held = _PLACEHOLDER.findall(written(node)) or [each for each in values if each in written(node)]
        if held and not any(map(values.get, held)):
            continue
        given = {each.name: values.get(each.value, each.value) for each in node.attributes}
        if "|" in (node.get("type") or ""):
            given["type"] = _usual_type(node.name, given["type"].split("|"), model)
        children = [
            each for child in node.children for each in _drafts(template, child, sentence, some, model)
        ]
        text = "" if node.children else template[node.content_start : node.content_end].decode()
        token = make_token(node.name, [pair for pair in given.items() if pair[1]])
        yield Draft(token, values.get(text, text), children, node.is_self_closing)


def _usual_type(name: str, types: list[str], model: Usage) -> str:
    used = [
        (dict(attributes_of(token)).get("type"), n)
        for token, n in model.tokens.items()
        if name_of(token) == name
    ]
    return max(types, key=lambda wanted: sum(n for kind, n in used if kind == wanted))


def _encodable(text: str, encoding: str) -> str:
    try:
        return text.encode(encoding, "xmlcharrefreplace").decode(encoding)
    except LookupError:
        return _encodable(text, "ascii")
