"""Tells a Toolbox dictionary from other files, and reads it."""

import codecs
import re
from collections.abc import Sequence
from pathlib import Path

from lexlint import formats
from lexlint.dictionary.document import Document
from lexlint.dictionary.settings import Settings
from lexlint.dictionary.toolbox_document import ToolboxDocument
from lexlint.errors import LexlintError, NotADictionary
from lexlint.toolbox.project import DatabaseType, type_of
from lexlint.toolbox.scheme import Scheme
from lexlint.toolbox.view import OPENING
from lexlint.xml.encoding import Encoding
from lexlint.xml.lines import Lines

# Besides .sfm. Files of many other kinds end in these too.
SUFFIXES = {".db", ".txt", ".dic", ".lex", ".mdf", ".tbx"}
HEAD = 50_000
_MOST_MARKERS = 999
_NO_DICTIONARY = (
    "this has Toolbox's markers, but no records with a headword and a meaning; it may be a text. "
    "If it is a dictionary, name its record marker as `record` under [toolbox] in lexlint.toml."
)
_FIELD = re.compile(rb"\\(?<![^\r\n]\\)[\w.-]+(?!\S)")


def has_fields(text: bytes) -> bool:
    return bool(_FIELD.search(text, 0, HEAD)) and b"\0" not in text[:2000] and not formats.root_name(text)


def is_dictionary(head: bytes, settings: Settings) -> bool:
    return has_fields(head) and _scheme(head, settings, DatabaseType()).is_dictionary


def _scheme(text: bytes, settings: Settings, typ: DatabaseType) -> Scheme:
    mdf = formats.detect(OPENING, [each for each in settings.dialects if not each.has_tags])
    assert mdf, "the built-in dialects are always among them"
    return Scheme(text, settings.toolbox, typ, mdf)


def _encoding(settings: Settings) -> Encoding:
    return Encoding(codecs.lookup(settings.toolbox.encoding or "utf-8").name.removesuffix("-sig"))


def decoded(path: Path, raw: bytes, settings: Settings) -> tuple[Encoding, bytes]:
    """The file does not say what it is written in, unless by a byte order mark."""
    encoding = own if (own := Encoding.of(raw)).mark else _encoding(settings)
    body = raw.removeprefix(encoding.mark)
    try:
        return encoding, body.decode(encoding.name).encode()
    except UnicodeDecodeError as error:
        if not is_dictionary(body, settings):
            raise NotADictionary(f"{path}: {_NO_DICTIONARY}") from None
        raise LexlintError(
            f"{path}:{Lines(body).line_at(error.start) + 1}: this line is not {encoding.name.upper()}. Name "
            'the file\'s encoding under [toolbox] in lexlint.toml, such as encoding = "cp1252".'
        ) from None


def opened(path: Path, text: bytes, settings: Settings, encoding: Encoding | None) -> ToolboxDocument:
    if len(set(_FIELD.findall(text))) > _MOST_MARKERS:
        raise LexlintError(f"{path}: past a limit. There are more than {_MOST_MARKERS} different markers.")
    scheme = _scheme(text, settings, type_of(path, text, settings.toolbox, settings.folder))
    if not scheme.is_dictionary:
        raise NotADictionary(f"{path}: {_NO_DICTIONARY}")
    return ToolboxDocument(path, text, scheme, encoding or _encoding(settings))


def read_as_one(parts: Sequence[Document], settings: Settings) -> list[Document]:
    """The same must be assumed of a marker in all the files of a dictionary."""
    scheme = _scheme(b"\n".join(each.text for each in parts), settings, parts[0].project)
    return [ToolboxDocument(each.path, bytes(each.text), scheme, each.encoding) for each in parts]
