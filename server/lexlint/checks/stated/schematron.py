"""Rules as ISO Schematron, for editors such as Oxygen. They find there what they find here."""

import re
from collections.abc import Sequence
from dataclasses import replace

from lxml import etree

from lexlint.checks.stated.rule_tables import Stated
from lexlint.checks.stated.xpath_regex import Untranslatable, in_xpath_syntax
from lexlint.checks.stated.xpath_tree import Path, calls, choices_of
from lexlint.checks.stated.xpath_writer import Writer, literal
from lexlint.dictionary.document import Document
from lexlint.dictionary.layout import STAND_IN
from lexlint.errors import LexlintError
from lexlint.wording import printable, quoted
from lexlint.xml import markup

_SCHEMATRON = "http://purl.oclc.org/dsdl/schematron"
_PREFIX = "d"


def schema(rules: Sequence[Stated], documents: Sequence[Document]) -> bytes:
    """For files that are written like these."""
    dialect, namespace = documents[0].dialect, _namespace(documents)
    prefix = f"{_PREFIX}:" if namespace else ""
    is_record = " or ".join(f"self::{prefix}{name}" for name in sorted(dialect.records))
    needs_matches = any(
        calls(each, "matches") for rule in rules for each in (rule.test.context, rule.test.assertion)
    )
    variables: dict[str, str] = {}

    def without_braces(text: str) -> str:
        """The reference processor copies a test to where a brace would begin code."""
        if "{" in text or "}" in text:
            return "$" + variables.setdefault(text, f"text{len(variables) + 1}")
        return literal(text)

    writer = Writer(
        _prefixed_attributes(documents),
        upward=f"[ancestor-or-self::*[{is_record}]]",
        sideways=f"[ancestor::*[{is_record}]]",
        is_inner=(dialect.records | dialect.senses).__contains__,
        prefix=prefix,
        literal=without_braces,
        spells_out_conversions=needs_matches,
        regular_expression=lambda *given: (in_xpath_syntax(*given),),
    )
    is_live = f"[not(@{dialect.deleted})]" if dialect.deleted else ""
    is_checked = f"[ancestor-or-self::*[{is_record}]{is_live}]"
    is_checked += "".join(f"[not(ancestor::{prefix}{name})]" for name in sorted(dialect.skipped))

    root = etree.Element(f"{{{_SCHEMATRON}}}schema", nsmap={None: _SCHEMATRON})
    root.set("queryBinding", "xslt2" if needs_matches else "xslt")
    _add(root, "title", f"Rules for {documents[0].path.name}, exported by lexlint")
    if namespace:
        _add(root, "ns", prefix=_PREFIX, uri=namespace)
    for rule in rules:
        # Within one pattern, only the first rule that fits an element would be tried.
        pattern = _add(root, "pattern")
        _add(pattern, "title", rule.written.name)
        for path in choices_of(rule.test.context):
            try:
                context, test = _parted(writer, path, writer.write(rule.test.assertion))
            except Untranslatable as error:
                raise LexlintError(
                    f"The rule {quoted(rule.written.name)} cannot be exported: {error}"
                ) from None
            _add(
                _add(pattern, "rule", context=context + is_checked), "assert", rule.written.message, test=test
            )
    for text, name in variables.items():
        root.insert(1 + bool(namespace), _add(root, "let", name=name, value=literal(text)))
    return etree.tostring(root, xml_declaration=True, encoding="UTF-8", pretty_print=True)


def _parted(writer: Writer, path: Path, test: str) -> tuple[str, str]:
    """A context may hold no variable, so predicates that have one move to the test."""
    context, last = writer.pattern(path), path.steps[-1]
    if "$text" not in context:
        return context, test
    bare = Path((*path.steps[:-1], replace(last, predicates=())))
    fitting = f"../{writer.step(last)}"
    return writer.pattern(bare), f"count(. | {fitting}) != count({fitting}) or ({test})"


def _add(parent: etree._Element, name: str, text: str = "", /, **attributes: str) -> etree._Element:
    element = etree.SubElement(parent, f"{{{_SCHEMATRON}}}{name}", attributes)
    element.text = printable(text) or None
    return element


def _prefixed_attributes(documents: Sequence[Document]) -> frozenset[str]:
    """One too many does no harm: it is then looked for with or without a prefix."""
    found = {name for each in documents for name in re.findall(rb":([\w.-]+)\s*=", bytes(each.data))}
    return frozenset({"id", "lang", *map(bytes.decode, found)})


def _namespace(documents: Sequence[Document]) -> str:
    """That of the first entry, which may declare it itself."""
    document = next((each for each in documents if len(each)), documents[0])
    tag = markup.TAG.match(document.entry_text(0).data) if len(document) else None
    if tag is None:
        return ""
    text = document.frame.replace(
        STAND_IN, b'<%b%b is-first-entry=""/>' % (tag[2], tag[3].removesuffix(b"/")), 1
    )
    parser = etree.XMLParser(encoding="utf-8", resolve_entities=False, no_network=True, recover=True)
    root = etree.fromstring(text, parser)
    found = (
        each for each in (() if root is None else root.iter(etree.Element)) if "is-first-entry" in each.attrib
    )
    return next((etree.QName(each).namespace or "" for each in found), "")
