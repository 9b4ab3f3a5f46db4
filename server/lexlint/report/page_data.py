"""What the HTML report's script is given. It reads the array-like structs by position.

An outline lists every place, and takes no entry's tree. The details cost twenty times as much, and come in
instalments: all in one for a report that is sent, and for a served page while it is already in use.
"""

import re
import zlib
from base64 import b64encode
from collections import Counter, defaultdict
from collections.abc import Iterable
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


class _Outline(Struct, array_like=True, gc=False):
    dictionary: int
    score: float
    pattern: int
    title: int
    variant: int
    # A syntax error with no fix takes no decision.
    is_decidable: bool
    # The ids of the stored decisions on this place, the ruling one first.
    stored: list[str]
    # The ids that decisions would have on the variant and on the pattern, each in this dictionary and in all.
    wider: list[int]
    # If it belongs in the table of words, the word; if it is of an entry made twice, how the two differ.
    word: str
    difference: int
    left_out_of: list[int]


class _Details(Struct, array_like=True, gc=False):
    entry: int
    sense: str
    line: int
    problem: int
    fixes: list[tuple[int, Approval]]
    excerpt: Excerpt | None
    place: _Place
    variant_title: int
    mark: Mark
    beside: _Beside | None
    field: int
    # Whether the first fix is no guess among several.
    has_best: bool


class _Question(Struct):
    message: str
    places: list[_Outline]
    examples: list[int]


class _Instalment(Struct):
    # These go on from those that were given before.
    texts: list[str]
    entries: list[_Entry]
    # By the number of each place: the findings, then those of questions, then those of other words.
    details: dict[int, _Details]
    # By entry, as JSON: the page parses only those that it draws.
    views: dict[int, str]


class PageData:
    def __init__(self, report: Report, paths: SentPaths) -> None:
        self._report, self.paths, self._names = report, paths, names_in(report.dictionaries)
        dictionaries = report.dictionaries
        self._homes = {
            document.number: number for number, each in enumerate(dictionaries) for document in each.documents
        }
        self._stored = list(map(verdicts.held_by, dictionaries))
        self._identities = list(map(_identity, dictionaries))
        self._viewers = [Viewer(each, self._names[each.documents[0].number]) for each in dictionaries]
        self._bearing = [dict[str, Decision]() for _ in dictionaries]
        self._texts: dict[str, int] = {}
        self._titles: dict[str, int] = {}
        self._numbers: dict[int, int] = {}
        self._entries: list[Entry] = []
        self._sources: dict[int, Part] = {}
        self._differences = differences(report.findings)
        self._marked: dict[int, set[int]] = defaultdict(set)
        self._wider = cache(self._ids_of_wider)

        self._places = [*report.findings, *(place for each in report.questions for place in each.places)]
        self._first_word = len(self._places)
        self._places += (place for word in report.other_words for place in word.places)
        self._waiting = _by_entry_in_turn(self._places)
        self._dictionaries = list(map(self._dictionary, range(len(dictionaries))))
        self._outline = {
            "saved": {"format": saved.FORMAT, "version": saved.VERSION},
            "dictionaries": self._dictionaries,
            "findings": list(map(self._outline_of, report.findings)),
            "questions": list(map(self._question, report.questions)),
            "otherWords": list(map(self._outline_of, self._places[self._first_word :])),
            "texts": list(self._texts),
        }
        self.instalments: list[bytes] = []

    @property
    def is_whole(self) -> bool:
        return not self._waiting

    def as_json(self, with_details: bool) -> str:
        data = dict(self._outline)
        if with_details:
            self.describe(range(len(self._places)))
            data["details"] = b64encode(zlib.compress(self.instalments[0], 3)).decode()
        data["edition"] = sha256(msgspec.json.encode(data)).hexdigest()[:12]
        return msgspec.json.encode(data).decode()

    def describe_next(self, entries: int) -> None:
        self.describe([numbers[0] for numbers in islice(self._waiting.values(), entries)])

    def describe(self, numbers: Iterable[int]) -> None:
        """Adds an instalment with these places, and the others of their entries, which share much work."""
        texts, entries, places = len(self._texts), len(self._entries), self._places
        owners = sorted({places[number].entry.owner for number in numbers})
        details = {n: self._details(places[n]) for owner in owners for n in self._waiting.pop(owner, ())}
        # The table of words shows no whole entry.
        shown = [each for number, each in details.items() if number < self._first_word]
        viewed = {each.entry for each in shown} | {each.beside.entry for each in shown if each.beside}
        views = {number: msgspec.json.encode(self._view(number)).decode() for number in sorted(viewed)}
        new = list(map(self._entry, self._entries[entries:]))
        instalment = _Instalment(list(islice(self._texts, texts, None)), new, details, views)
        self.instalments.append(msgspec.json.encode(instalment))

    def _text(self, text: str) -> int:
        return self._texts.setdefault(text, len(self._texts))

    def _number(self, entry: Entry) -> int:
        if entry.is_broken or entry.owner not in self._numbers:
            self._numbers[entry.owner] = len(self._entries)
            self._entries.append(entry)
        return self._numbers[entry.owner]

    def _outline_of(self, finding: Finding) -> _Outline:
        entry, pattern = finding.entry, finding.pattern
        home = self._homes[entry.document.number]
        holding = self._stored[home].holding(finding)
        for each in holding:
            # An approval that has lapsed is not to be shown as one that will be written.
            has_lapsed = each.approval and not each.approved_fix(finding)
            self._bearing[home][each.id] = replace(each, approval=None) if has_lapsed else each
        if pattern not in self._titles:
            self._titles[pattern] = self._text(
                pattern_in_words(entry.document.dialect, pattern, finding.reason)
            )
        return _Outline(
            home,
            finding.score,
            self._text(pattern),
            self._titles[pattern],
            self._text(finding.variant),
            finding.family != "syntax" or bool(finding.fixes),
            [each.id for each in holding if each.entry is not None],
            self._wider(home, finding.variant) + self._wider(home, pattern),
            entry.text(finding.start, finding.end) if is_of_a_word(finding) else "",
            self._text(self._differences.get(finding, "")),
            list(map(self._text, sorted(finding.left_out_of))),
        )

    def _details(self, finding: Finding) -> _Details:
        entry, number, beside = finding.entry, self._number(finding.entry), None
        if entry.is_broken:
            self._sources[number], mark = source_of(finding)
        else:
            mark = mark_of(finding)
            self._marked[number].add(mark[0])
            if (other := finding.twin or finding.normal) and not other.is_broken:
                beside = self._beside(finding, other)
        problem, *titles = map(self.paths.without_folders, problem_and_fixes(finding))
        excerpt, own = excerpt_of(finding), Decision.on(finding, "intended")
        approvals = Approval.of_each(finding, finding.fixes[:MOST_FIXES], excerpt)
        return _Details(
            number,
            sense_at(entry, finding.start),
            finding.position()[0],
            self._text(problem),
            list(zip(map(self._text, titles), approvals, strict=False)),
            excerpt,
            _Place(own.id, own.subject, own.anchor, own.declined),
            self._text(finding.variant_title),
            mark,
            beside,
            self._text(field_of(finding)),
            any(fix.is_best for fix in finding.fixes[:1]),
        )

    def _question(self, question: Question) -> _Question:
        return _Question(
            question_in_words(question, self._report.questions),
            list(map(self._outline_of, question.places)),
            list(map(question.places.index, question.examples)),
        )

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

    def _entry(self, entry: Entry) -> _Entry:
        document = entry.document
        home = self._homes[document.number]
        return _Entry(
            self._names[document.number].of(entry),
            home,
            self._text(self.paths.name(document.path)),
            entry.line,
            entry.key,
            entry.headword,
            self._dictionaries[home].project is not None and bool(GUID.fullmatch(entry.key)),
            "\n".join(islice(meanings_of(entry), _MOST_MEANINGS))[:_SEARCHED],
        )

    def _dictionary(self, number: int) -> _Dictionary:
        dictionary, identity = self._report.dictionaries[number], self._identities[number]
        first = dictionary.documents[0]
        file = self.paths.name(first.path)
        return _Dictionary(
            file,
            digest(identity, file, size=12) if identity in self._identities[:number] else identity,
            path_text(Path(first.path.stem)) if exporter_of(first) == "FLEx" else None,
            verdicts.name_of(dictionary),
            {each.id: _answer_as_number(each) for each in self._stored[number]},
            self._bearing[number],
        )

    def _view(self, number: int) -> Part:
        entry = self._entries[number]
        viewer = self._viewers[self._homes[entry.document.number]]
        return self._sources.get(number) or viewer.view(entry, self._marked[number])


def _by_entry_in_turn(places: list[Finding]) -> dict[int, list[int]]:
    """The numbers of each entry's places. The first of every pattern lead, as the page draws those first."""
    seen, turns, entries = Counter[str](), list[int](), defaultdict[int, list[int]](list)
    for place in places:
        # The words are one table, whatever their patterns.
        seen[group := "" if is_of_a_word(place) else place.pattern] += 1
        turns.append(seen[group])
    for number in sorted(range(len(places)), key=turns.__getitem__):
        entries[places[number].entry.owner].append(number)
    return entries


def _identity(dictionary: Dictionary) -> str:
    opening = next((Entry.at(each, 0).key for each in dictionary.documents if len(each)), "")
    return digest(dictionary.documents[0].path.name, opening, size=12)


def _answer_as_number(decision: Decision) -> int:
    """As `numberOf` in page/records.js. It gives away nothing of entries that the report does not show."""
    number, approval = 0, decision.approval
    for char in decision.verdict + (approval.text + approval.fix if approval else ""):
        number = (number * 31 + ord(char)) % 2**32
    return number
