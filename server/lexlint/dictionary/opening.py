"""A dictionary: the files that share one model, with their settings."""

import os
from collections.abc import Container, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import chain
from pathlib import Path

from lexlint import formats, storage
from lexlint.dictionary import files
from lexlint.dictionary.document import Document, Part
from lexlint.dictionary.files import NotADictionary
from lexlint.dictionary.grouping import TITLE_WITHIN, group_files, title_of
from lexlint.dictionary.inclusions import Inclusion, inclusions_in
from lexlint.dictionary.settings import Settings, load_settings
from lexlint.errors import LexlintError
from lexlint.formats.dialect import Dialect
from lexlint.formats.ranges import Ranges, read_ranges
from lexlint.wording import printable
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
        return read_ranges(first.path, first.frame) if self.dialect.name == "lift" else {}


def open_dictionaries(
    paths: Sequence[Path], progress: Progress = silent, among: Container[Path] | None = None
) -> list[Dictionary]:
    """Every file that is named must be a dictionary; a folder must hold at least one.

    `among` has the resolved paths of the only files that are looked at in a folder.
    """
    opener, empty = _Opener({}), list[str]()
    for path in paths:
        if path.is_dir():
            if not opener.open_any(
                files.dictionary_files_in(path, opener.settings_in(path), among), progress
            ):
                empty.append(f"{path}: there is no LIFT, TEI or LMF dictionary in this folder.")
        elif not opener.open(path):
            empty.append(f"{path}: no entries were found in it.{opener.syntax_hint(path)}")
    for problem in chain(*opener.unread_parts().values(), empty):
        raise NotADictionary(problem)
    opener.require_no_ruin()
    return opener.dictionaries()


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
    opener = _Opener(unsaved)
    if not opener.open(path):
        raise NotADictionary(f"{path}: no entries were found in it.")
    settings, own = opener.settings_in(path.parent), opener.documents[path.resolve()]
    likely = list(likely_parts(path, own.dialect, own.frame, settings))
    if likely:
        opener = _Opener(unsaved, own)
        opener.open_any(likely, progress, LexlintError)
        opener.open(path)
    return next(each for each in opener.dictionaries() if own in each.documents)


def likely_parts(path: Path, dialect: Dialect, head: bytes, settings: Settings) -> Iterator[Path]:
    """The files that may be of one dictionary with this one, and itself. None if it stands alone."""
    is_listed = any(files.matches(path, each.files, settings) for each in settings.dictionary)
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
    has_other_root = bool(dialect.roots) and root not in dialect.roots
    return has_other_root or (bool(title) and title_of(dialect, head) not in ("", title))


class _Opener:
    def __init__(self, unsaved: Mapping[Path, bytes], known: Document | None = None) -> None:
        self._unsaved, self._known = unsaved, known
        self.documents: dict[Path, Document] = {}
        self._links: dict[int, Hashable] = {}
        self._entries: dict[Path, int] = {}
        self._passed_over: list[Path] = []
        self._inclusions: list[Inclusion] = []
        # Why an included file was not read, by its resolved path.
        self._obstacles: dict[Path, str] = {}
        self.settings_in = cache(load_settings)
        self._resolved = cache(storage.resolved)

    def open(self, path: Path, otherwise: Dialect | None = None) -> int:
        """Reads the file and what it includes, once each. Returns how many entries they have."""
        key = storage.resolved(path) if path.is_symlink() else self._resolved(path.parent) / path.name
        if key not in self._entries:
            settings = self.settings_in(path.parent)
            if self._known and self._known.path == path:
                document = self._known
            else:
                document = files.read_document(path, settings, self._unsaved, otherwise)
            self.documents[key], self._entries[key] = document, len(document)
            for inclusion in inclusions_in(document):
                self._inclusions.append(inclusion)
                count = 0 if inclusion.obstacle else self._follow(inclusion, settings)
                self._entries[key] += count
            for number, listed in enumerate(settings.dictionary):
                if files.matches(path, listed.files, settings):
                    self._links[document.number] = settings.folder, number
        return self._entries[key]

    def _follow(self, inclusion: Inclusion, settings: Settings) -> int:
        """Not out of the project: a file from a stranger must not have others read, shown or fixed."""
        document, target = inclusion.document, storage.resolved(inclusion.path)
        project = settings.folder if settings.is_written else self._resolved(document.path.parent)
        if not target.is_relative_to(project):
            obstacle = (
                "it lies outside the project. Name it too, or put a lexlint.toml in a folder above both"
            )
        elif not os.path.isfile(target):  # noqa: PTH113 (Path.is_file can raise.)
            obstacle = "there is no such file. Restore it"
        else:
            try:
                return self.open(inclusion.path, document.dialect)
            except NotADictionary:
                obstacle = "it is empty, or is not XML. Restore it"
        self._obstacles[target] = obstacle
        return 0

    def unread_parts(self) -> dict[Document, list[str]]:
        """By the file that includes them."""
        unread: dict[Document, list[str]] = {}
        for each in self._inclusions:
            document, target = each.document, storage.resolved(each.path)
            settings = self.settings_in(document.path.parent)
            is_read = target in self.documents and not each.is_inside_an_entry
            if not is_read and not files.matches(target, settings.exclude, settings):
                unread.setdefault(document, []).append(
                    f"{document.path}:{document.lines.line_at(each.offset) + 1}: {printable(each.name)} "
                    f"was not checked: {each.obstacle or self._obstacles[target]}. To do without it, "
                    f'add "{printable(files.relative_name(target, settings))}" to `exclude` in lexlint.toml.'
                )
        return unread

    def _tie(self, document: Document, included: Document) -> None:
        key, old = self._links.setdefault(document.number, document.number), self._links.get(included.number)
        if old is not None:
            self._links = {number: key if link == old else link for number, link in self._links.items()}
        self._links[included.number] = key

    def open_any(
        self, paths: Sequence[Path], progress: Progress, passed_over: type[Exception] = NotADictionary
    ) -> int:
        entries = 0
        for number, path in enumerate(paths):
            progress("Opening", number / len(paths))
            try:
                entries += self.open(path)
            except passed_over as error:
                if passed_over is NotADictionary and isinstance(error, files.NotXml):
                    raise
                self._passed_over.append(path)
        return entries

    def require_no_ruin(self) -> None:
        """A folder may hold any XML, but what is left of a dictionary's part must not pass for clean."""
        parts = [each for key, each in self.documents.items() if self._entries[key]]
        by_folder = {each.path.parent: each for each in parts if not each.dialect.one_file}
        by_name = {each.path.name: each for each in parts}
        for path in (each for each in self._passed_over if each.suffix.lower() in files.SUFFIXES):
            settings = self.settings_in(path.parent)
            is_listed = any(files.matches(path, each.files, settings) for each in settings.dictionary)
            kin = [by_folder.get(path.parent), by_name.get(path.name)]
            part = next((each for each in kin + [*parts[:1]] * is_listed if each is not None), None)
            if (
                part is not None
                and self._resolved(path) not in self.documents
                and (ruin := files.ruin_of(path, part.dialect))
            ):
                raise NotADictionary(
                    f"{path}: {ruin} It may be a part of the same dictionary as {part.path}. "
                    "Restore it, or list it under `exclude` in lexlint.toml."
                )

    def syntax_hint(self, path: Path) -> str:
        document = self.documents[path.resolve()]
        return "".join(
            f" Line {document.lines.position(problem.offset)[0] + 1} is not well-formed: {problem.message}"
            for problem in document.problems.values()
        )

    def dictionaries(self) -> list[Dictionary]:
        for inclusion in self._inclusions:
            if self._entries.get(target := storage.resolved(inclusion.path)):
                self._tie(inclusion.document, self.documents[target])
        by_project: dict[Path | None, list[Document]] = {}
        for key, document in self.documents.items():
            if self._entries[key] or document.problems:
                settings = self.settings_in(document.path.parent)
                by_project.setdefault(settings.folder if settings.is_written else None, []).append(document)
        groups = [each for documents in by_project.values() for each in group_files(documents, self._links)]
        unread = self.unread_parts()
        return [
            Dictionary(
                group,
                self.settings_in(_common_folder(group)),
                [part for each in group for part in unread.get(each, ())],
            )
            for group in groups
        ]


def _folders_of(documents: Iterable[Document]) -> list[Path]:
    return list(map(storage.resolved, dict.fromkeys(each.path.parent for each in documents)))


def _common_folder(documents: Iterable[Document]) -> Path:
    folders = _folders_of(documents)
    try:
        return Path(os.path.commonpath(folders))
    except ValueError:  # They are on different drives.
        return folders[0]


def decision_files(folders: Iterable[Path], store: Path) -> list[Path]:
    """The project's `store`, and before it any that were made in or above these folders, below it."""
    inner = {each for folder in folders for each in (folder, *folder.parents) if store.parent in each.parents}
    made = (folder / store.name for folder in sorted(inner))
    return [*(path for path in made if path.is_file()), store]
