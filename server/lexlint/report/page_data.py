"""What the HTML report's script is given. It reads the array-like structs by position."""

import re
import zlib
from base64 import b64encode
from collections import defaultdict
from functools import cache
from hashlib import sha256
from itertools import islice
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from lexlint.dictionary.entry import Entry
from lexlint.dictionary.naming import meanings_of, sense_at
from lexlint.dictionary.opening import Dictionary
from lexlint.dictionary.round_trip import exporter_of
from lexlint.engine import verdicts
from lexlint.engine.anchors import Anchor
from lexlint.engine.approvals import Approval, Excerpt, excerpt_of
from lexlint.engine.changes import digest
from lexlint.engine.checking import Report
from lexlint.engine.questions import Question
from lexlint.engine.verdicts import Decision
from lexlint.engine.word_table import is_of_a_word
from lexlint.findings import Finding
from lexlint.report.entry_view import Mark, Part, Viewer, counterpart, mark_of, source_of
from lexlint.report.findings_in_words import field_of, pattern_in_words, problem_and_fixes, question_in_words
from lexlint.report.sending import SentPaths
from lexlint.report.twins import differences
from lexlint.review import saved
from lexlint.review.records import names_in, path_text
from lexlint.review.sheet_keys import MOST_FIXES

GUID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.IGNORECASE)
# Of an entry's glosses and definitions, so many and so many characters can be searched.
_MOST_MEANINGS, _SEARCHED = 50, 1000


class _Dictionary(Struct):
    # Its first file, by which an import finds where decisions go.
    file: str
    # The browser keeps decisions under this, so that a later report of the same dictionary finds them.
    identity: str
    # A guess at the name of the FLEx project, or None if FLEx did not write the file.
    project: str | None
    # What a decision for this dictionary alone calls it.
    name: str
    # By its id, each stored decision's answer as a number, so that the page can tell what has been imported.
    answers: dict[str, int]
    # By id, those that speak for a listed finding.
    decisions: dict[str, Decision]


class _Entry(Struct, array_like=True, gc=False):
    """Here and below, a number stands for a text that recurs, or for an entry."""

    name: str
    dictionary: int
    file: int
    line: int
    key: str
    headword: str
    opens_in_flex: bool
    # To be searched.
    meanings: str


class _Beside(Struct, array_like=True, gc=False):
    entry: int
    mark: Mark | None
    is_twin: bool


class _Place(Struct, array_like=True, gc=False):
    id: str
    subject: str | None
    anchor: Anchor | None
    declined: str
    # The ids of the stored decisions on this place, the ruling one first.
    stored: list[str]
    # The ids that decisions would have on the variant and on the pattern, each in this dictionary and in all.
    wider: list[int]


class _Finding(Struct, array_like=True, gc=False):
    entry: int
    sense: str
    line: int
    score: float
    pattern: int
    title: int
    problem: int
    fixes: list[tuple[int, Approval]]
    excerpt: Excerpt | None
    # None for a syntax error with no fix, which takes no decision.
    place: _Place | None
    variant: int
    variant_title: int
    mark: Mark
    beside: _Beside | None
    field: int
    # Whether the first fix is no guess among several.
    has_best: bool
    # If it belongs in the table of words, the word; if it is of an entry made twice, how the two differ.
    word: str
    difference: int
    left_out_of: list[int]


class _Question(Struct):
    message: str
    places: list[_Finding]
    examples: list[int]


class PageData:
    def __init__(self, report: Report, paths: SentPaths) -> None:
        self._report, self._paths, self._names = report, paths, names_in(report.dictionaries)
        self._homes = {
            document.number: number
            for number, dictionary in enumerate(report.dictionaries)
            for document in dictionary.documents
        }
        self._stored = list(map(verdicts.held_by, report.dictionaries))
        self._identities = list(map(_identity, report.dictionaries))
        self._bearing = [dict[str, Decision]() for _ in report.dictionaries]
        self._texts: dict[str, int] = {}
        self._numbers: dict[int, int] = {}
        self._entries: list[Entry] = []
        self._sources: dict[int, Part] = {}
        self._differences = differences(report.findings)
        self._marked: dict[int, set[int]] = defaultdict(set)
        self._wider = cache(self._ids_of_wider)

    def as_json(self) -> str:
        findings = self._findings(self._report.findings)
        questions = list(map(self._question, self._report.questions))
        viewed = len(self._entries)  # The table of words shows no whole entry.
        words = self._findings([place for word in self._report.other_words for place in word.places])
        dictionaries = list(map(self._dictionary, range(len(self._report.dictionaries))))
        data = {
            "saved": {"format": saved.FORMAT, "version": saved.VERSION},
            "dictionaries": dictionaries,
            "entries": [self._entry(each, dictionaries) for each in self._entries],
            "findings": findings,
            "questions": questions,
            "otherWords": words,
            "texts": list(self._texts),
            "views": self._views(viewed),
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

    def _findings(self, findings: list[Finding]) -> list[_Finding]:
        """They are made entry by entry, as those of one entry share much of the work."""
        made = {each: self._finding(each) for each in sorted(findings, key=lambda each: each.entry.owner)}
        return [made[each] for each in findings]

    def _finding(self, finding: Finding) -> _Finding:
        entry, number, beside = finding.entry, self._number(finding.entry), None
        if entry.is_broken:
            self._sources[number], mark = source_of(finding)
        else:
            mark = mark_of(finding)
            self._marked[number].add(mark[0])
            if (other := finding.twin or finding.normal) and not other.is_broken:
                beside = self._beside(finding, other)
        problem, *titles = map(self._paths.without_folders, problem_and_fixes(finding))
        excerpt = excerpt_of(finding)
        approvals = Approval.of_each(finding, finding.fixes[:MOST_FIXES], excerpt)
        return _Finding(
            number,
            sense_at(entry, finding.start),
            finding.position()[0],
            finding.score,
            self._text(finding.pattern),
            self._text(pattern_in_words(entry.document.dialect, finding.pattern, finding.reason)),
            self._text(problem),
            list(zip(map(self._text, titles), approvals, strict=False)),
            excerpt,
            self._place(finding) if finding.family != "syntax" or approvals else None,
            self._text(finding.variant),
            self._text(finding.variant_title),
            mark,
            beside,
            self._text(field_of(finding)),
            any(fix.is_best for fix in finding.fixes[:1]),
            entry.text(finding.start, finding.end) if is_of_a_word(finding) else "",
            self._text(self._differences.get(finding, "")),
            list(map(self._text, sorted(finding.left_out_of))),
        )

    def _question(self, question: Question) -> _Question:
        return _Question(
            question_in_words(question, self._report.questions),
            self._findings(question.places),
            list(map(question.places.index, question.examples)),
        )

    def _place(self, finding: Finding) -> _Place:
        home, own = self._homes[finding.entry.document.number], Decision.on(finding, "intended")
        holding = self._stored[home].holding(finding)
        for each in holding:
            # An approval that has lapsed is not to be shown as one that will be written.
            has_lapsed = each.approval and not each.approved_fix(finding)
            self._bearing[home][each.id] = replace(each, approval=None) if has_lapsed else each
        stored = [each.id for each in holding if each.entry is not None]
        wider = self._wider(home, finding.variant) + self._wider(home, finding.pattern)
        return _Place(own.id, own.subject, own.anchor, own.declined, stored, wider)

    def _ids_of_wider(self, home: int, pattern: str) -> list[int]:
        names = verdicts.name_of(self._report.dictionaries[home]), ""
        return [self._text(Decision.wide(pattern, "intended", name).id) for name in names]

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
            dictionaries[home].project is not None and bool(GUID.fullmatch(entry.key)),
            "\n".join(islice(meanings_of(entry), _MOST_MEANINGS))[:_SEARCHED],
        )

    def _dictionary(self, number: int) -> _Dictionary:
        dictionary, identity = self._report.dictionaries[number], self._identities[number]
        first = dictionary.documents[0]
        file = self._paths.name(first.path)
        return _Dictionary(
            file,
            digest(identity, file, size=12) if identity in self._identities[:number] else identity,
            path_text(Path(first.path.stem)) if exporter_of(first) == "FLEx" else None,
            verdicts.name_of(dictionary),
            {each.id: _answer_as_number(each) for each in self._stored[number]},
            self._bearing[number],
        )

    def _views(self, count: int) -> str:
        """One line of JSON for each entry, compressed: the page parses only those that it draws."""
        dictionaries = self._report.dictionaries
        viewers = [Viewer(each, self._names[each.documents[0].number]) for each in dictionaries]
        views = (
            self._sources.get(number)
            or viewers[self._homes[entry.document.number]].view(entry, self._marked[number])
            for number, entry in enumerate(self._entries[:count])
        )
        return b64encode(zlib.compress(b"\n".join(map(msgspec.json.encode, views)), 3)).decode()


def _identity(dictionary: Dictionary) -> str:
    opening = next((Entry.at(each, 0).key for each in dictionary.documents if len(each)), "")
    return digest(dictionary.documents[0].path.name, opening, size=12)


def _answer_as_number(decision: Decision) -> int:
    """As `numberOf` in page/records.js. It gives away nothing of entries that the report does not show."""
    number, approval = 0, decision.approval
    for char in decision.verdict + (approval.text + approval.fix if approval else ""):
        number = (number * 31 + ord(char)) % 2**32
    return number
