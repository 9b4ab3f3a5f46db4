"""A dictionary: the files that share one model, with their settings."""

import os
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from lexlint import formats, storage
from lexlint.dictionary import files, toolbox_files
from lexlint.dictionary.document import Document, Part
from lexlint.dictionary.grouping import TITLE_WITHIN, title_of
from lexlint.dictionary.opener import Opener
from lexlint.dictionary.settings import Settings
from lexlint.errors import LexlintError, NotADictionary
from lexlint.formats.dialect import Dialect
from lexlint.formats.ranges import Ranges, read_ranges
from lexlint.formats.writing_systems import WritingSystem, read_writing_systems
from lexlint.workers import Progress, silent
from lexlint.xml.encoding import head_of


@dataclass
class Dictionary:
    documents: list[Document]
    settings: Settings
    # For each included part that could not be read, where it is included and why.
    unread_parts: list[str] = field(default_factory=list)

    @property
    def paths(self) -> list[Path]:
        return [document.path for document in self.documents]

    @property
    def dialect(self) -> Dialect:
        return self.documents[0].dialect

    @property
    def name(self) -> str:
        paths = self.paths
        return str(paths[0]) if len(paths) == 1 else f"{paths[0]} and {len(paths) - 1:,} more"

    @property
    def decision_files(self) -> list[Path]:
        """All whose decisions hold. New ones are stored in the last, which overrides the others."""
        return decision_files(_folders_of(self.documents), self.settings.decisions_path)

    def parts(self) -> list[Part]:
        return [(document, document.usable()) for document in self.documents]

    def ranges(self) -> Ranges:
        first = self.documents[0]
        return read_ranges(first.path, first.frame) if self.dialect.name == "lift" else first.project.ranges()

    def writing_systems(self) -> dict[str, WritingSystem]:
        return read_writing_systems(self.documents[0].path) if self.dialect.name == "lift" else {}


def open_dictionaries(
    paths: Sequence[Path], progress: Progress = silent, among: Container[Path] | None = None
) -> list[Dictionary]:
    """Every file that is named must be a dictionary; a folder must hold at least one.

    `among` has the resolved paths of the only files that are looked at in a folder.
    """
    opener, named = Opener({}), dict[Path, list[Path]]()
    for path in paths:
        if path.is_dir():
            named[path] = files.dictionary_files_in(path, opener.settings_in(path), among)
            opener.open_any(named[path], progress)
        else:
            named[path] = [opener.open(path).path]
    if unread := opener.unread_parts():
        raise NotADictionary(unread[0])
    for path, found in named.items():
        if not any(map(opener.has_entries, found)):
            raise NotADictionary(_why_empty(path, opener))
    opener.require_no_damaged_part()
    return [_dictionary_of(each, opener) for each in opener.groups()]


def _why_empty(path: Path, opener: Opener) -> str:
    if path.is_dir():
        return f"{path}: there is no dictionary in this folder. {files.WAY_FORWARD}"
    document = opener.open(path)
    return f"{path}: no entries were found in it." + "".join(
        f" Line {document.lines.line_at(problem.offset) + 1} is not well-formed: {problem.message}"
        for problem in document.problems.values()
    )


def _dictionary_of(documents: list[Document], opener: Opener) -> Dictionary:
    folders = _folders_of(documents)
    try:
        folder = Path(os.path.commonpath(folders))
    except ValueError:  # They are on different drives.
        folder = folders[0]
    settings, unread = opener.settings_in(folder), opener.unread_parts(documents)
    if len(documents) > 1 and not documents[0].dialect.has_tags:
        documents = toolbox_files.read_as_one(documents, settings)
    return Dictionary(documents, settings, unread)


def open_one(paths: Sequence[Path], progress: Progress = silent) -> Dictionary:
    first, *others = open_dictionaries(paths, progress)
    if others:
        raise LexlintError(
            f"{first.name} and {others[0].name} are different dictionaries. Name one, "
            "or list its files under [[dictionary]] in lexlint.toml."
        )
    return first


def dictionary_around(path: Path, unsaved: Mapping[Path, bytes], progress: Progress = silent) -> Dictionary:
    """The dictionary that an open file is part of. Raises NotADictionary for any other XML."""
    opener = Opener(unsaved)
    own = opener.open(path)
    if not opener.has_entries(path):
        raise NotADictionary(f"{path}: no entries were found in it.")
    likely = list(likely_parts(path, own.dialect, own.frame, opener.settings_in(path.parent)))
    if likely:  # They are read in their own order, as for a check of the folder.
        opener = Opener(unsaved, own)
        opener.open_any(likely, progress, LexlintError)
        opener.open(path)
    return _dictionary_of(next(each for each in opener.groups() if own in each), opener)


def likely_parts(path: Path, dialect: Dialect, head: bytes, settings: Settings) -> Iterator[Path]:
    """The files that may be of one dictionary with this one, and itself. None if it stands alone."""
    is_listed = files.listings_of(path, settings)
    if dialect.one_file and not is_listed:
        return
    # Without settings to say where the project ends, only the file's own folder is looked through.
    has_project, title = settings.is_written, title_of(dialect, head)
    for each in files.files_in(settings.folder if has_project else path.parent, settings):
        is_near = has_project or each.parent == path.parent
        if is_near and (is_listed or each == path or not _is_another(each, dialect, title)):
            yield each


def _is_another(path: Path, dialect: Dialect, title: str) -> bool:
    """Whether the head of a large file shows that it need not be read to the end."""
    try:
        head = head_of(path, 10 * TITLE_WITHIN)
    except LexlintError:
        return True
    root = formats.root_name(head)
    if len(head) < 10 * TITLE_WITHIN or root is None or b"/XInclude" in head:
        return False
    return not dialect.fits_root(root) or (bool(title) and title_of(dialect, head) not in ("", title))


def _folders_of(documents: Iterable[Document]) -> list[Path]:
    return list(map(storage.resolved, dict.fromkeys(each.path.parent for each in documents)))


def decision_files(folders: Iterable[Path], store: Path) -> list[Path]:
    """The project's `store`, and before it any that were made in or above these folders, below it."""
    inner = {each for folder in folders for each in (folder, *folder.parents) if store.parent in each.parents}
    made = (folder / store.name for folder in sorted(inner))
    return [*(path for path in made if path.is_file()), store]
