"""Well-formedness, by libxml2. Nothing outside the given bytes is ever read."""

import re
import threading
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from lxml import etree

from lexlint import limits
from lexlint.xml import markup

TOO_DEEP = f"Elements are nested more than {limits.NESTING} deep."
_LIMITS = {
    "Excessive depth": TOO_DEEP,
    "amplification": "Entities expand to more than five times the size of the text.",
    "entity nesting": "Entities are nested too deeply.",
    "XML_PARSE_HUGE": "A name, comment or attribute value is larger than 10 MB.",
}
_NAMESPACE = re.compile(rb"""xmlns:([\w.-]+)\s*=\s*["']""")
_QUOTED = rb"""(?:"[^"]*"|'[^']*')"""
_ENTITY_FILE = re.compile(
    rb"(<!ENTITY\s+(?P<parameter>%%\s+)?(?P<name>\S+)\s+(?:SYSTEM|PUBLIC\s+%b)\s+)(?P<file>%b)"
    % (_QUOTED, _QUOTED)
)
_parsers = threading.local()


@dataclass(frozen=True)
class Problem:
    offset: int
    message: str
    is_limit: bool = False


class _NoTree:
    def close(self) -> None:
        return None


def first_problem(data: bytes) -> Problem | None:
    if not hasattr(_parsers, "silent"):
        _parsers.silent = etree.XMLParser(  # type: ignore[call-overload]
            target=_NoTree(), encoding="utf-8", resolve_entities=False, no_network=True
        )
    parser = _parsers.silent
    with suppress(etree.XMLSyntaxError):  # The log has the first error; this may hold a later one.
        etree.fromstring(data or b" ", parser)
    for error in parser.error_log:
        if error.type_name == "ERR_INVALID_URI" and (plain := _with_plain_file_names(data)) != data:
            return first_problem(plain)
        # A namespace name that is no URI, and an entity of an unread DTD, harm nobody.
        if error.level >= etree.ErrorLevels.ERROR and not error.type_name.startswith("WAR_"):
            return _problem(data, error.line, error.column, error.message)
    return None


def lenient_tree(data: bytes) -> etree._Element | None:
    """As much as can be read. None if there is no root."""
    parser = etree.XMLParser(encoding="utf-8", resolve_entities=False, no_network=True, recover=True)
    return etree.fromstring(data, parser)


def _with_plain_file_names(data: bytes) -> bytes:
    """The older libxml2 in lxml for Windows refuses an entity from `wörter.xml`. Offsets are kept."""
    end = prolog.end() if (prolog := markup.PROLOG.match(data)) else 0
    return _ENTITY_FILE.sub(lambda m: m[1] + b'"%b"' % (b"_" * (len(m["file"]) - 2)), data[:end]) + data[end:]


def _problem(data: bytes, line: int, column: int, message: str) -> Problem:
    start = 0
    for _ in range(line - 1):
        start = data.find(b"\n", start) + 1 or start
    before = data[start : start + 4 * column].decode(errors="surrogateescape")[: max(column - 1, 0)]
    offset = start + len(before.encode(errors="surrogateescape"))
    for sign, limit in _LIMITS.items():
        if sign in message:
            return Problem(offset, limit, is_limit=True)
    return Problem(offset, re.sub(r" line \d+", "", message.strip().partition("\n")[0]))


@dataclass(frozen=True)
class Surroundings:
    """What an entry needs from its file to be parsed alone."""

    doctype: bytes = b""
    prefixes: frozenset[bytes] = frozenset()

    @classmethod
    def of(cls, frame: bytes) -> "Surroundings":
        prolog = markup.PROLOG.match(frame)
        doctype = prolog["doctype"] if prolog and prolog["doctype"] else b""
        if doctype and first_problem(doctype + b"<_/>"):
            doctype = b'<!DOCTYPE _ SYSTEM "unread">'  # The frame reports it; entries need not.
        return cls(doctype, frozenset(_NAMESPACE.findall(frame)) - {b"xml", b"xmlns"})

    @cached_property
    def _opening(self) -> bytes:
        declarations = b"".join(b' xmlns:%b="urn:%b"' % (name, name) for name in sorted(self.prefixes))
        return self.doctype + b"<_" + declarations + b">"

    def first_problem(self, content: bytes) -> Problem | None:
        problem = first_problem(self._opening + content + b"</_>")
        if problem is None:
            return None
        offset = min(max(problem.offset - len(self._opening), 0), len(content.rstrip()))
        return Problem(offset, problem.message, problem.is_limit)

    @cached_property
    def internal_entities(self) -> dict[str, str]:
        if b"<!ENTITY" not in self.doctype:
            return {}
        root = lenient_tree(self.doctype + b"<_/>")
        subset = None if root is None else root.getroottree().docinfo.internalDTD
        entities = subset.iterentities() if subset else ()
        return {
            entity.name: entity.content for entity in entities if entity.name and entity.content is not None
        }

    @cached_property
    def entity_files(self) -> dict[str, str]:
        """The names of the files that external entities stand for."""
        declared = _ENTITY_FILE.finditer(markup.mask(self.doctype, frozenset()))
        return {
            m["name"].decode(errors="replace"): m["file"][1:-1].decode(errors="replace")
            for m in declared
            if not m["parameter"]
        }

    def entity(self, name: str) -> str:
        """The text of an entity. One that loops or explodes has none."""
        if name not in self.internal_entities:
            return markup.standard_entity(name)
        if name not in self._expanded:
            is_sound = self.first_problem(f"&{name};".encode()) is None
            content = self.internal_entities[name].encode() if is_sound else b""
            self._expanded[name] = markup.unescape(content, self.entity)
        return self._expanded[name]

    @cached_property
    def _expanded(self) -> dict[str, str]:
        return {}

    @cached_property
    def markup_entities(self) -> list[bytes]:
        """References to the entities that hold elements, which the text does not show."""
        return [f"&{name};".encode() for name, content in self.internal_entities.items() if "<" in content]
