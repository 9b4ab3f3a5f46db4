"""Parts of entries, misspelt entries and text that stand between the entries, where no other check looks."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache, partial
from itertools import groupby
from typing import NamedTuple

from lexlint.checks.structure import outside_fixes
from lexlint.checks.structure.likelihood import StructureModel
from lexlint.checks.structure.phrases import in_entries, shown
from lexlint.dictionary.document import FRAME, Document
from lexlint.dictionary.entry import Entry
from lexlint.dictionary.layout import STAND_IN
from lexlint.facts.events import TEXT, TOP
from lexlint.facts.slips import is_slip
from lexlint.findings import Finding, Fix, Harm
from lexlint.formats import root_start
from lexlint.kinds.frames import FrameRule
from lexlint.kinds.rule import Context
from lexlint.scoring import Evidence
from lexlint.wording import counted, quoted
from lexlint.xml import markup
from lexlint.xml.splices import Item
from lexlint.xml.tokens import name_of
from lexlint.xml.tree import Node, Text

CHECKS = ("misplaced-element", "wrong-element", "stray-text")
# Notes, sources and names stand between entries for good reasons; what is said of a word does not.
_LEXICAL = {"headword", "form", "pronunciation", "part-of-speech", "translation", "definition", "example"}
# An entity there is likely to be another file of entries.
_NAME, _TEXT = re.compile(rb"<([^\s<>/]+)"), re.compile(rb">\s*+[^<]")
_ENTITIES = re.compile(rb"(?:&(?!#|amp;|lt;|gt;)[^\s;]+;\s*)+")


class Stray(NamedTuple):
    """A run of items with no entry among them. Offsets are those of the frame."""

    check: str
    token: str
    # The name of the record that it is, or is part of.
    record: str
    start: int
    marked_end: int
    end: int
    words: str = ""
    # No entry comes before it in its parent, so it may be a heading.
    is_leading: bool = False


class OutsideRule(FrameRule):
    def __init__(self, check: str, context: Context) -> None:
        super().__init__(context)
        self._check = check

    def find_outside(self, document: Document) -> Iterator[Finding]:
        strays = [each for each in self.context.shared(_Frames).of(document) if each[0].check == self._check]
        if not strays:
            return
        offsets = [offset for stray, _ in strays for offset in (stray.start, stray.marked_end, stray.end)]
        places, frame = iter(document.from_frame(offsets)), Entry.frame_of(document)
        for (stray, evidence), start, marked_end, end in zip(strays, places, places, places, strict=False):
            pattern, reason = self._words(stray)
            fixes = partial(self._fixes, document, stray, start, end)
            harm = (
                Harm.GRAVE if stray.check == "wrong-element" or any(map(str.isalpha, stray.words)) else None
            )
            yield Finding(frame, start, marked_end, evidence, pattern, reason, fixes, harm=harm)

    def _fixes(self, document: Document, stray: Stray, start: int, end: int) -> Iterable[Fix]:
        if stray.check == "wrong-element":
            return outside_fixes.renamed(document, start, end, stray.record)
        return outside_fixes.taken_in(document, start, end, stray.record, self.context.shared(StructureModel))

    def _words(self, stray: Stray) -> tuple[str, str]:
        token, record, usage = stray.token, shown(stray.record), self.context.model.usage
        if stray.check == "wrong-element":
            return f"{name_of(token)} for {stray.record}", (
                f"{shown(token)} looks like a slip for {record}, so programs will not see this entry. "
                "Change it to that."
            )
        subject, advice = f"The text {quoted(stray.words)}", "Move it into one, or delete it."
        if token != TEXT:
            subject, advice = shown(token), "Move it into the entry that it belongs to."
            count, home = usage.home_of(token)
            advice = f"In {in_entries(count)} it is inside {shown(home)}. {advice}" if count else advice
        return f"{token} outside the entries", f"{subject} stands outside any entry. {advice}"

    def notes(self) -> Iterator[str]:
        frames = self.context.shared(_Frames)
        unlisted = sum(
            stray.check == self._check == "stray-text" and not evidence.is_listed
            for document in self.context.dictionary.documents
            for stray, evidence in frames.of(document)
        )
        if unlisted:
            yield f"{counted(unlisted, 'passage')} of text outside the entries went unchecked."


class _Frames:
    """The strays of each document, read anew only when its frame has changed."""

    def __init__(self, context: Context) -> None:
        self._usage, self._dialect = context.model.usage, context.dictionary.dialect
        self._records = [name_of(token) for token in self._usage.usual_children(TOP)]
        # The children of most records, and the elements of the tiers.
        self._usual = {
            child
            for record in self._usage.usual_children(TOP)
            for child in self._usage.usual_children(record)
            if self._usage.pairs[record, child] * 2 > self._usage.pairs[TOP, record]
        }
        self._parts = {*map(name_of, self._usual), *self._dialect.senses, *self._dialect.forms}
        self._purpose_of, self._is_slip = cache(self._dialect.purpose_of), cache(is_slip)
        self._read: dict[int, tuple[bytes, list[tuple[Stray, Evidence]]]] = {}

    def of(self, document: Document) -> list[tuple[Stray, Evidence]]:
        if FRAME in document.problems or not self._records:
            return []
        frame = document.frame
        if self._read.get(document.number, (None,))[0] is not frame:
            strays = list(self._strays(document))
            alike = Counter(stray.token for stray in strays)
            size = sum(stray.end - stray.start for stray in strays if stray.token == TEXT)
            weighed = [(each, self._evidence(each, alike, size)) for each in strays]
            self._read[document.number] = frame, weighed
        return self._read[document.number][1]

    def _evidence(self, stray: Stray, alike: Counter[str], all_text: int) -> Evidence:
        if stray.check == "wrong-element":
            return Evidence("outside/entry")
        others = math.log(alike[stray.token])
        if stray.token == TEXT:
            length = math.log(max(all_text / 10_000, 1))
            return Evidence("outside/text", others=others, leading=stray.is_leading, length=length)
        if name_of(stray.token) in self._dialect.senses:
            return Evidence("outside/sense")
        return Evidence("outside/part", others=others, leading=stray.is_leading)

    def _strays(self, document: Document) -> Iterator[Stray]:
        dialect, start = self._dialect, root_start(document.frame)
        frame = b" " * start + document.frame[start:]
        for first, last in document.header_spans():
            frame = frame[:first] + b" " * (last - first) + frame[last:]
        if STAND_IN not in frame or not self._may_have_strays(markup.mask(frame, dialect.layout)):
            return
        root = document.parse(frame)
        names = {node.name for node in root.walk() if any(map(_is_entries, node.items))}
        for node in (each for each in root.walk() if each.name in names):
            yield from self._in_holder(node, frame, names)

    def _may_have_strays(self, masked: bytes) -> bool:
        """A quick look, for thousands of sections or files with nothing else."""
        names = {markup.local(name.decode()) for name in set(_NAME.findall(masked))}
        return bool(_TEXT.search(masked.rstrip())) or any(
            name in self._parts or any(self._is_slip(name, record) for record in self._records)
            for name in names
        )

    def _in_holder(self, holder: Node, frame: bytes, holders: set[str]) -> Iterator[Stray]:
        first = next((item.start for item in holder.items if _is_entries(item)), None)
        for is_loose, items in groupby(holder.items, lambda item: self._is_loose(item, frame, holders)):
            run = list(items)
            for node in (item for item in run if isinstance(item, Node) and not is_loose):
                if record := self._record_meant(node, holders):
                    yield Stray("wrong-element", node.token, record, node.start, node.content_start, node.end)
            head = next((each for each in run if is_loose and self._is_stray(each)), None)
            # A part of the file that has no entries may be a preface.
            if head and (first is not None or (isinstance(head, Node) and head.name in self._dialect.senses)):
                text = markup.unescape(frame[head.start : min(run[-1].end, head.start + 400)])
                token, end = (head.token, head.content_start) if isinstance(head, Node) else (TEXT, head.end)
                line_end = re.compile(rb"[\r\n]").search(frame, head.start, end) if token == TEXT else None
                yield Stray(
                    "stray-text" if token == TEXT else "misplaced-element",
                    token,
                    max(self._records, key=lambda record: self._usage.usual_children(record).get(token, 0)),
                    head.start,
                    line_end.start() if line_end else end,
                    run[-1].end,
                    " ".join(text.split()),
                    first is None or head.start < first,
                )

    def _is_loose(self, item: Item, frame: bytes, holders: set[str]) -> bool:
        """Whether it is text, or an element that entries hold."""
        if isinstance(item, Text):
            return not _ENTITIES.fullmatch(frame, item.start, item.end)
        is_known = self._usage.names[item.name] > 0 and item.name not in holders
        return is_known and (self._is_stray(item) or not self._record_meant(item, holders))

    def _is_stray(self, item: Item) -> bool:
        """Whether it has no business between entries."""
        if isinstance(item, Text):
            return True
        purposes = (self._purpose_of(((node.parent or node).token, node.token)) for node in item.walk())
        is_a_tier = item.name in self._dialect.senses | self._dialect.forms
        return is_a_tier or item.token in self._usual or not _LEXICAL.isdisjoint(purposes)

    def _record_meant(self, node: Node, holders: set[str]) -> str:
        """The record whose name it misses by a slip, or whose content it has under an unknown name."""
        if (
            node.name in holders | self._dialect.skipped
            or not node.items
            or any(map(_is_entries, node.walk()))
        ):
            return ""
        for record in self._records:
            has_content = (
                not self._usage.names[node.name]
                and all(self._usage.holds(record, child.token) for child in node.children)
                and any(child.name in self._dialect.senses for child in node.children)
            )
            if self._is_slip(node.name, record) or has_content:
                return record
        return ""


def _is_entries(item: Item) -> bool:
    return isinstance(item, Node) and item.name == STAND_IN[1:-2].decode()
