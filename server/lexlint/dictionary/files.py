"""From the paths that a user names to dictionary files."""

import os
import re
from collections.abc import Callable, Container, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from fnmatch import fnmatch
from pathlib import Path

from lexlint import formats, limits, storage
from lexlint.dictionary import toolbox_files
from lexlint.dictionary.document import Document
from lexlint.dictionary.guessed import Guesser
from lexlint.dictionary.settings import Settings
from lexlint.errors import LexlintError, NotADictionary
from lexlint.formats import archive
from lexlint.formats.dialect import Dialect
from lexlint.xml import markup, syntax
from lexlint.xml.encoding import Encoding, head_of

SUFFIXES = {".xml", ".lift", ".tei", ".lmf", ".dix", ".xdxf", ".sfm"}
WAY_FORWARD = "For XML of another kind, name the element of an entry under [format] in lexlint.toml."
Fallback = Callable[[Path, bytes, Settings], Dialect | None]
_HEAD = 1_000_000
_WORTH_A_THREAD = 500_000


class NotXml(NotADictionary):
    """What a failed export leaves. In a folder too, it must not pass for a clean dictionary."""


def files_in(folder: Path, settings: Settings, suffixes: Container[str] = SUFFIXES) -> Iterator[Path]:
    """In a fixed order. Hidden folders and pipes are left out, and links to folders are not followed.

    A folder that cannot be listed is yielded itself, so that reading it fails as for a file.
    """
    closed = list[Path]()
    for parent, folders, names in os.walk(folder, onerror=lambda error: closed.append(Path(error.filename))):
        folders[:] = sorted(name for name in folders if not name.startswith(".") and name != "node_modules")
        for name in sorted(names):
            path = Path(parent, name)
            if (
                name[0] != "."
                and (path.suffix.lower() in suffixes or (".xml" in suffixes and _may_be_one(path, settings)))
                and not matches(path, settings.exclude, settings)
                and not storage.is_special(path)
            ):
                yield path
    yield from (path for path in closed if not matches(path, settings.exclude, settings))


def _may_be_one(path: Path, settings: Settings) -> bool:
    """Toolbox's endings say little, and a pattern of the settings may take in notes and pictures too."""
    is_listed = bool(listings_of(path, settings))
    if not (is_listed or path.suffix.lower() in toolbox_files.SUFFIXES) or not os.access(path, os.R_OK):
        return False
    head = head_of(path, toolbox_files.HEAD) if path.is_file() else b""
    may_be_xml = is_listed or path.suffix.lower() in (".tbx", ".dic", ".lex")
    return bool(may_be_xml and formats.root_name(head)) or toolbox_files.is_dictionary(head, settings)


def dictionary_files_in(folder: Path, settings: Settings, among: Container[Path] | None = None) -> list[Path]:
    """With each zip that holds an export which is not also there unpacked, byte for byte."""
    found = [
        path
        for path in files_in(folder, settings, {*SUFFIXES, ".zip"})
        if among is None or storage.resolved(path) in among
    ]

    def holds_another_export(path: Path) -> bool:
        try:
            return not archive.is_unpacked(path, found)
        except LexlintError as error:
            raise LexlintError(
                f"{error} If it is no dictionary, list it under `exclude` in lexlint.toml."
            ) from None

    return [path for path in found if not archive.is_archive(path) or holds_another_export(path)]


def relative_name(path: Path, settings: Settings) -> str:
    """As the settings would name it."""
    try:
        return Path(os.path.relpath(storage.resolved(path), settings.folder)).as_posix()
    except ValueError:  # It is on another drive.
        return storage.resolved(path).as_posix()


def matches(path: Path, patterns: list[str], settings: Settings) -> bool:
    """Patterns are relative to the settings. `*` also matches `/`, and a folder stands for all in it."""
    if not patterns:
        return False
    relative = relative_name(path, settings)
    return any(fnmatch(relative, each) or fnmatch(relative, f"{each.rstrip('/')}/*") for each in patterns)


def listings_of(path: Path, settings: Settings) -> list[int]:
    """The numbers of the `[[dictionary]]` tables that name the file."""
    return [n for n, each in enumerate(settings.dictionary) if matches(path, each.files, settings)]


def read_document(
    path: Path, settings: Settings, unsaved: Mapping[Path, bytes] = {}, otherwise: Fallback | None = None
) -> Document:
    """`unsaved` holds, by resolved path and as UTF-8, the texts that an editor has open.

    `otherwise` gives the dialect of XML whose root names none. By default it is guessed.
    """
    if unsaved and (text := unsaved.get(storage.resolved(path))) is not None:
        return open_document(path, text, settings, None, otherwise)
    if archive.is_archive(path):
        raw = archive.read_export(path)
    else:
        raw = storage.read_small(path, limits.FILE_BYTES)
    encoding, text = _decoded(path, raw, settings)
    return open_document(path, text, settings, encoding, otherwise)


def read_text(path: Path, settings: Settings) -> bytes:
    """As UTF-8."""
    return _decoded(path, storage.read_bytes(path), settings)[1]


def _decoded(path: Path, raw: bytes, settings: Settings) -> tuple[Encoding, bytes]:
    encoding = Encoding.of(raw)
    if encoding.name == "utf-8" and toolbox_files.has_fields(raw.removeprefix(encoding.mark)):
        return toolbox_files.decoded(path, raw, settings)
    return encoding, encoding.to_utf8(raw, path)


def open_document(
    path: Path,
    data: bytes,
    settings: Settings,
    encoding: Encoding | None = None,
    otherwise: Fallback | None = None,
) -> Document:
    if toolbox_files.has_fields(data):
        return _within_limits(toolbox_files.opened(path, data, settings, encoding), is_well_formed=True)
    dialect = formats.detect(data, settings.dialects)
    if dialect is None and formats.root_name(data):
        dialect = (otherwise or Guesser())(path, data, settings)
    if dialect is None:
        kind = NotADictionary if formats.root_name(data) or path.suffix.lower() == ".xml" else NotXml
        raise kind(f"{path}: {_what_it_is(data)}")
    if len(data) < _WORTH_A_THREAD:
        document, problem = Document(path, data, dialect, encoding), syntax.first_problem(data)
    else:
        with ThreadPoolExecutor(1) as pool:
            parse = pool.submit(syntax.first_problem, data)
            document, problem = Document(path, data, dialect, encoding), parse.result()
    # Entries that lack their end tags only seem to be nested.
    if problem and problem.is_limit and not (problem.message == syntax.TOO_DEEP and document.has_loose_ends):
        raise _refusal(document, problem.offset, problem.message)
    return _within_limits(document, is_well_formed=problem is None)


def _within_limits(document: Document, is_well_formed: bool) -> Document:
    document.check_syntax(is_well_formed)
    for serial, found in document.problems.items():
        if found.is_limit:
            index = document.index_of(serial)
            start = 0 if index is None else int(document.spans[index, 0])
            raise _refusal(document, start + found.offset, found.message)
    return document


def damage_in(path: Path, dialect: Dialect) -> str | None:
    """What is wrong with a file that is no dictionary, unless it is just another kind of XML."""
    head = head_of(path, _HEAD)
    if formats.root_name(head) is None:
        return _what_it_is(head)
    has_entries = re.search(rb"</(?:[\w.-]+:)?%b\s*>" % markup.any_of(dialect.records), head)
    if has_entries and syntax.first_problem(read_text(path, Settings())):
        return "it has entries, but its start is damaged."
    return None


def _refusal(document: Document, offset: int, message: str) -> LexlintError:
    return LexlintError(f"{document.path}:{document.lines.position(offset)[0] + 1}: past a limit. {message}")


def _what_it_is(data: bytes) -> str:
    if not data or data.isspace():
        return "the file is empty."
    if root := formats.root_name(data):
        return f"<{root}> is not the root of LIFT, TEI or LMF, and it has no clear entries. {WAY_FORWARD}"
    return (
        "this is a binary file, not XML." if b"\0" in data[:2000] else "this is not XML, nor a Toolbox file."
    )
