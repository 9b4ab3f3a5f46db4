"""Reads files with the parts that they include, and keeps account of what it has passed over."""

import os
from collections.abc import Hashable, Mapping, Sequence
from functools import cache
from pathlib import Path

from lexlint import storage
from lexlint.dictionary import files
from lexlint.dictionary.document import Document
from lexlint.dictionary.grouping import group_files
from lexlint.dictionary.guessed import Guesser
from lexlint.dictionary.inclusions import Inclusion, inclusions_in
from lexlint.dictionary.settings import Settings, load_settings
from lexlint.errors import NotADictionary
from lexlint.wording import printable
from lexlint.workers import Progress

_OUTSIDE = "it lies outside the project. Name it too, or put a lexlint.toml in a folder above both"


class Opener:
    def __init__(self, unsaved: Mapping[Path, bytes], known: Document | None = None) -> None:
        """`known` has been read already."""
        self._known = known
        self._guesser = Guesser() if known is None else Guesser(known.dialect)
        self.settings_in = cache(load_settings)
        self._unsaved, self._resolved_folder = unsaved, cache(storage.resolved)
        self._key = cache(self._resolved)
        # All three are by the resolved path of a file. An obstacle is why an included one was not read.
        self._documents: dict[Path, Document] = {}
        self._inclusions: dict[Path, list[Inclusion]] = {}
        self._obstacles: dict[Path, str] = {}
        self._passed_over: list[Path] = []

    def open(self, path: Path, otherwise: files.Fallback | None = None) -> Document:
        """Each file is read once."""
        key = self._key(path)
        if key not in self._documents:
            settings = self.settings_in(path.parent)
            if self._known is not None and self._key(self._known.path) == key:
                document = self._known
            else:
                document = files.read_document(path, settings, self._unsaved, otherwise or self._guesser)
            self._documents[key] = document
            self._inclusions[key] = inclusions_in(document)
            for inclusion in self._inclusions[key]:
                if not inclusion.obstacle:
                    self._follow(inclusion, settings)
        return self._documents[key]

    def open_any(
        self, paths: Sequence[Path], progress: Progress, passed_over: type[Exception] = NotADictionary
    ) -> None:
        for number, path in enumerate(paths):
            progress("Opening", number / len(paths))
            try:
                self.open(path)
            except passed_over as error:
                if passed_over is NotADictionary and isinstance(error, files.NotXml):
                    raise
                self._passed_over.append(path)

    def _resolved(self, path: Path) -> Path:
        is_link = os.path.islink(path)  # noqa: PTH114 (It never raises.)
        return storage.resolved(path) if is_link else self._resolved_folder(path.parent) / path.name

    def _follow(self, inclusion: Inclusion, settings: Settings) -> None:
        """Not out of the project: a file from a stranger must not have others read, shown or fixed."""
        document, target = inclusion.document, inclusion.target
        project = settings.folder if settings.is_written else self._resolved_folder(document.path.parent)
        if not target.is_relative_to(project):
            self._obstacles[target] = _OUTSIDE
        elif not os.path.isfile(target):  # noqa: PTH113 (Path.is_file can raise.)
            self._obstacles[target] = "there is no such file. Restore it"
        else:
            try:
                self.open(inclusion.path, lambda *_: document.dialect)
            except NotADictionary:
                self._obstacles[target] = "it is empty, or is not XML. Restore it"

    def has_entries(self, path: Path) -> bool:
        """Those of its parts count too."""
        waiting, seen = [self._key(path)], set[Path]()
        while waiting:
            if (key := waiting.pop()) in self._documents and key not in seen:
                if len(self._documents[key]):
                    return True
                seen.add(key)
                waiting += (each.target for each in self._inclusions[key])
        return False

    def unread_parts(self, documents: Sequence[Document] | None = None) -> list[str]:
        """In words: those that these documents include, or that any does."""
        unread = []
        for key in self._documents if documents is None else (self._key(each.path) for each in documents):
            for each in self._inclusions[key]:
                document, settings = each.document, self.settings_in(each.document.path.parent)
                is_read = each.target in self._documents and not each.is_inside_an_entry
                if not is_read and not files.matches(each.target, settings.exclude, settings):
                    pattern = printable(files.relative_name(each.target, settings))
                    unread.append(
                        f"{document.path}:{document.lines.line_at(each.offset) + 1}: {printable(each.name)} "
                        f"was not checked: {each.obstacle or self._obstacles[each.target]}. "
                        f'To do without it, add "{pattern}" to `exclude` in lexlint.toml.'
                    )
        return unread

    def require_no_damaged_part(self) -> None:
        """A folder may hold any XML, but what is left of a dictionary's part must not pass for clean."""
        parts = [each for each in self._documents.values() if self.has_entries(each.path)]
        by_folder = {each.path.parent: each for each in parts if not each.dialect.one_file}
        by_name = {each.path.name: each for each in parts}
        for path in self._passed_over:
            if path.suffix.lower() not in files.SUFFIXES or self._key(path) in self._documents:
                continue
            listed = parts[0] if parts and files.listings_of(path, self.settings_in(path.parent)) else None
            related = (by_folder.get(path.parent), by_name.get(path.name), listed)
            part = next((each for each in related if each is not None), None)
            if part is not None and (damage := files.damage_in(path, part.dialect)):
                raise NotADictionary(
                    f"{path}: {damage} It may be a part of the same dictionary as {part.path}. "
                    "Restore it, or list it under `exclude` in lexlint.toml."
                )

    def groups(self) -> list[list[Document]]:
        """The files of each dictionary."""
        by_project: dict[Path | None, list[Document]] = {}
        for document in self._documents.values():
            if document.problems or self.has_entries(document.path):
                settings = self.settings_in(document.path.parent)
                by_project.setdefault(settings.folder if settings.is_written else None, []).append(document)
        links = self._links()
        return [each for documents in by_project.values() for each in group_files(documents, links)]

    def _links(self) -> dict[int, Hashable]:
        """By document number, a key shared by the files that the settings or inclusions tie together."""
        links: dict[int, Hashable] = {}
        for document in self._documents.values():
            settings = self.settings_in(document.path.parent)
            if listings := files.listings_of(document.path, settings):
                links[document.number] = settings.folder, listings[-1]
        for inclusions in self._inclusions.values():
            for document, target in ((each.document, each.target) for each in inclusions):
                if self.has_entries(target):
                    key, part = links.setdefault(document.number, document.number), self._documents[target]
                    if (old := links.setdefault(part.number, key)) != key:
                        links = {number: key if link == old else link for number, link in links.items()}
        return links
