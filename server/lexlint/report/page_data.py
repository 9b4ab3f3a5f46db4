"""What the HTML report's script is given. It reads the array-like structs by position."""

import re
import zlib
from base64 import b64encode
from collections import defaultdict
from hashlib import sha256
from pathlib import Path

import msgspec
from msgspec import Struct

from lexlint.dictionary.entry import Entry
from lexlint.dictionary.naming import sense_at
from lexlint.dictionary.opening import Dictionary
from lexlint.dictionary.round_trip import exporter_of
from lexlint.engine import verdicts
from lexlint.engine.checking import Report
from lexlint.engine.verdicts import Decision, place_of
from lexlint.findings import Finding
from lexlint.report.entry_view import Mark, Part, Viewer, counterpart, mark_of, source_of
from lexlint.report.sending import SentPaths
from lexlint.report.words import pattern_in_words, problem_and_fix
from lexlint.review import saved
from lexlint.review.records import names_in, path_text

_GUID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.IGNORECASE)


class _Dictionary(Struct):
    # Its first file, by which an import finds where decisions go.
    file: str
    # The browser keeps decisions under this, so that a later report of the same dictionary finds them.
    identity: str
    # A guess at the name of the FLEx project, or None if FLEx did not write the file.
    project: str | None
    # Those already stored that bear on a listed finding.
    decisions: list[Decision]


class _Entry(Struct, array_like=True, gc=False):
    """Here and below, a number stands for a text that recurs, or for an entry."""

    name: str
    dictionary: int
    file: int
    line: int
    key: str
    headword: str
    opens_in_flex: bool


class _Beside(Struct, array_like=True, gc=False):
    entry: int
    mark: Mark | None
    is_twin: bool


class _Finding(Struct, array_like=True, gc=False):
    entry: int
    sense: str
    line: int
    score: float
    pattern: int
    title: int
    problem: int
    fix: int
    # None for a syntax error, which takes no decision.
    subject: str | None
    variant: int
    variant_title: int
    mark: Mark
    beside: _Beside | None


class PageData:
    def __init__(self, report: Report, paths: SentPaths) -> None:
        self._report, self._paths, self._names = report, paths, names_in(report.dictionaries)
        self._homes = {
            document.number: number
            for number, dictionary in enumerate(report.dictionaries)
            for document in dictionary.documents
        }
        self._texts: dict[str, int] = {}
        self._numbers: dict[int, int] = {}
        self._entries: list[Entry] = []
        self._sources: dict[int, Part] = {}
        self._marked: dict[int, set[int]] = defaultdict(set)

    def as_json(self) -> str:
        findings = list(map(self._finding, self._report.findings))
        dictionaries = list(map(self._dictionary, self._report.dictionaries))
        data = {
            "saved": {"format": saved.FORMAT, "version": saved.VERSION},
            "dictionaries": dictionaries,
            "entries": [self._entry(each, dictionaries) for each in self._entries],
            "findings": findings,
            "texts": list(self._texts),
            "views": self._views(),
        }
        data["edition"] = sha256(msgspec.json.encode(data)).hexdigest()[:12]
        return msgspec.json.encode(data).decode()

    def _text(self, text: str) -> int:
        return self._texts.setdefault(text, len(self._texts))

    def _number(self, entry: Entry) -> int:
        if entry.is_broken or entry.owner not in self._numbers:
            self._numbers[entry.owner] = len(self._entries)
            self._entries.append(entry)
        return self._numbers[entry.owner]

    def _finding(self, finding: Finding) -> _Finding:
        entry, number, beside = finding.entry, self._number(finding.entry), None
        if entry.is_broken:
            self._sources[number], mark = source_of(finding)
        else:
            mark = mark_of(finding)
            self._marked[number].add(mark[0])
            if (other := finding.twin or finding.normal) and not other.is_broken:
                beside = self._beside(finding, other)
        problem, fix = map(self._paths.without_folders, problem_and_fix(finding))
        return _Finding(
            number,
            sense_at(entry, finding.start),
            finding.position()[0],
            finding.score,
            self._text(finding.pattern),
            self._text(pattern_in_words(entry.document.dialect, finding.pattern, finding.reason)),
            self._text(problem),
            self._text(fix),
            None if finding.family == "syntax" else place_of(finding)[2],
            self._text(finding.variant),
            self._text(finding.variant_title),
            mark,
            beside,
        )

    def _beside(self, finding: Finding, other: Entry) -> _Beside | None:
        """A normal entry is worth the room only if it has the right form to show."""
        mark = counterpart(finding, other)
        if not mark and not finding.twin:
            return None
        number = self._number(other)
        self._marked[number].update(mark or ())
        return _Beside(number, mark, bool(finding.twin))

    def _entry(self, entry: Entry, dictionaries: list[_Dictionary]) -> _Entry:
        document = entry.document
        home = self._homes[document.number]
        return _Entry(
            self._names[document.number].of(entry),
            home,
            self._text(self._paths.name(document.path)),
            entry.line,
            entry.key,
            entry.headword,
            dictionaries[home].project is not None and bool(_GUID.fullmatch(entry.key)),
        )

    def _dictionary(self, dictionary: Dictionary) -> _Dictionary:
        first = dictionary.documents[0]
        opening = next((Entry.at(each, 0).key for each in dictionary.documents if len(each)), "")
        return _Dictionary(
            self._paths.name(first.path),
            sha256(f"{first.path.name}\0{opening}".encode(errors="replace")).hexdigest()[:12],
            path_text(Path(first.path.stem)) if exporter_of(first) == "FLEx" else None,
            self._bearing(verdicts.load(*dictionary.decision_files)),
        )

    def _bearing(self, stored: verdicts.Decisions) -> list[Decision]:
        keys = {None, *(entry.key for entry in self._entries)} if len(stored) else set()
        return [each for each in stored if each.pattern in self._texts and each.entry in keys]

    def _views(self) -> str:
        """One line of JSON for each entry, compressed: the page parses only those that it draws."""
        dictionaries = self._report.dictionaries
        viewers = [Viewer(each, self._names[each.documents[0].number]) for each in dictionaries]
        views = (
            self._sources.get(number)
            or viewers[self._homes[entry.document.number]].view(entry, self._marked[number])
            for number, entry in enumerate(self._entries)
        )
        return b64encode(zlib.compress(b"\n".join(map(msgspec.json.encode, views)), 3)).decode()
