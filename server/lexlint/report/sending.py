"""Files' names for reports that are sent to others, who need not learn how the sender's disk is laid out."""

import os
import re
from collections import defaultdict
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from lexlint.engine.checking import Report
from lexlint.review.records import path_text


class SentPaths:
    """A name leads to its file from the current folder or from the report's, where an import looks."""

    def __init__(self, report: Report, output: Path | None) -> None:
        self._report = report
        self._starts = [Path.cwd(), *([_whole(output).parent] if output else [])]
        self._names: dict[Path, str] = {}

    def name(self, path: Path) -> str:
        """Of a file that lies below neither folder, only as much as tells it from the report's others."""
        if path not in self._names:
            self._names[path] = _text(self._below(path) or self._tail(path))
        return self._names[path]

    def route(self, path: Path) -> str:
        """The same, but it always leads to the file."""
        with suppress(ValueError):  # No relative path leads to another drive.
            path = self._below(path) or Path(os.path.relpath(path))
        return _text(path)

    def without_folders(self, text: str) -> str:
        return self._folders.sub("", text) if os.sep in text else text

    def _below(self, path: Path) -> Path | None:
        whole = _whole(path)
        for start in self._starts:
            # From the root or from above the home folder, a relative path tells as much as a whole one.
            if whole.is_relative_to(start) and start not in _home().parents and start != start.parent:
                return whole.relative_to(start)
        return None

    @cached_property
    def _paths(self) -> list[Path]:
        return [
            document.path for dictionary in self._report.dictionaries for document in dictionary.documents
        ]

    def _tail(self, path: Path) -> Path:
        parts = _whole(path).parts
        others = {_whole(each).parts for each in self._namesakes[path.name]} - {parts}
        sizes = (
            size for size in range(1, len(parts)) if all(each[-size:] != parts[-size:] for each in others)
        )
        return Path(*parts[-next(sizes, 1) :])

    @cached_property
    def _namesakes(self) -> dict[str, list[Path]]:
        namesakes = defaultdict(list)
        for path in self._paths:
            namesakes[path.name].append(path)
        return namesakes

    @cached_property
    def _folders(self) -> re.Pattern[str]:
        given = {path.parent for path in self._paths} | {Path.cwd()}
        given |= {dictionary.settings.folder for dictionary in self._report.dictionaries}
        given |= {folder.resolve() for folder in given}
        folders = {str(each) for folder in given for each in (folder, *folder.parents) if each.name}
        whole = sorted((each for each in folders if Path(each).is_absolute() or ".." in each), key=len)
        choices = "|".join(map(re.escape, reversed(whole))) or "(?!)"
        return re.compile(rf"(?<![\w.:/])(?:{choices}){re.escape(os.sep)}")


def _home() -> Path:
    return Path(os.path.expanduser("~"))  # noqa: PTH111 (Path.home can raise.)


def _whole(path: Path) -> Path:
    return Path(os.path.realpath(path.parent)) / path.name


def _text(path: Path) -> str:
    return path_text(path).replace(os.sep, "/")
