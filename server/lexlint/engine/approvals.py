"""What a reviewer has approved to be written: text in place of a passage, or one very fix."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import accumulate
from typing import NamedTuple, Self

from msgspec import Struct

from lexlint.dictionary.entry import Entry
from lexlint.engine.anchors import letters, runs_in
from lexlint.engine.changes import WORD, change_of
from lexlint.errors import LexlintError
from lexlint.findings import Finding, Fix
from lexlint.wording import printable, quoted
from lexlint.xml import edits, markup
from lexlint.xml.edits import Edit
from lexlint.xml.tree import Node

# In characters: how far a passage, or the context that is shown with it, reaches from the mark.
_REACH = 100
_LINE_BREAK = re.compile(r"[ \t]*[\r\n][ \t\r\n]*")
_PIECE = re.compile(rf"\s+|{WORD.pattern}|.")


class Passage(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The text that a correction replaces, after `at` letters of a node's text or of its attribute."""

    found: str
    at: int = 0
    attribute: str = ""


class Excerpt(NamedTuple):
    before: str
    passage: Passage
    after: str


class Approval(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Either a passage with its new text, or the title of a fix with a digest of the change that it makes."""

    passage: Passage | None = None
    text: str = ""
    fix: str = ""
    change: str = ""

    def __post_init__(self) -> None:
        if bool(self.passage) == bool(self.fix) or bool(self.passage) != bool(self.text.strip()):
            raise ValueError("an approval has either `passage` and `text`, or `fix`")
        if re.search("[\0-\x08\n-\x1f\ud800-\udfff\ufffe\uffff]", self.text):
            raise ValueError("a correction cannot hold a line break or a control character")

    @classmethod
    def typed(cls, finding: Finding, text: str) -> Self:
        """Of text that is to stand in place of the finding's passage."""
        if (excerpt := excerpt_of(finding)) is None:
            raise LexlintError("This finding marks no text that could be retyped.")
        if not text.strip() or text.strip() == excerpt.passage.found:
            raise LexlintError(f"Type what is to stand in place of {quoted(excerpt.passage.found)}.")
        try:
            return cls(excerpt.passage, text.strip())
        except ValueError as error:
            raise LexlintError(f"{str(error).capitalize()}.") from None

    @classmethod
    def of(cls, finding: Finding, fix: Fix) -> Self:
        return cls.of_each(finding, [fix], excerpt_of(finding))[0]

    @classmethod
    def of_each(cls, finding: Finding, fixes: Sequence[Fix], excerpt: Excerpt | None) -> list[Self]:
        """As text where they can be, which is then written whatever a later check finds or offers."""
        entry = finding.entry
        run = _run_of(entry, entry.root.at(finding.start), excerpt.passage) if excerpt and fixes else None
        span = run and run.span(entry, run.first, run.last)

        def as_text(fix: Fix) -> tuple[Passage, str] | None:
            if excerpt and span and all(span[0] <= edit.start <= edit.end <= span[1] for edit in fix.edits):
                raw = edits.apply(entry.data[span[0] : span[1]], [edit.moved(-span[0]) for edit in fix.edits])
                text = _LINE_BREAK.sub(" ", markup.unescape(raw, entry.document.surroundings.entity))
                if text and text == printable(text).strip() != excerpt.passage.found and b"<" not in raw:
                    return excerpt.passage, text
            return None

        return [
            cls(*pair) if (pair := as_text(fix)) else cls(fix=fix.title, change=change_of(entry, fix.edits))
            for fix in fixes
        ]

    @classmethod
    def of_word(cls, passage: Passage, word: str, text: str) -> Self | None:
        """Of text in place of one word of the passage. None unless the word stands there just once."""
        is_clear = passage.found.count(word) == 1 and text != word
        return cls(passage, passage.found.replace(word, text)) if is_clear else None

    @property
    def title(self) -> str:
        if self.passage is None:
            return self.fix
        return f"Write {quoted(self.text, 250)} for {quoted(self.passage.found, 250)}"

    def fix_for(self, finding: Finding) -> Fix | None:
        """The caller knows that the finding's place reads as it did. None if the fix is no longer offered."""
        if self.passage:
            return self.written_in(finding.entry, finding.entry.root.at(finding.start))
        same = (fix for fix in finding.fixes if change_of(finding.entry, fix.edits) == self.change)
        # A change of white space alone has no digest to know it by.
        fix = next((each for each in same if self.change or each.title == self.fix), None)
        return fix and replace(fix, is_approved=True)

    def stands_in(self, text: str) -> bool:
        """Whether the text seems to have this correction already."""
        if self.passage is None:
            return False
        old, new, text = map(letters, (self.passage.found, self.text, text))
        return new in (text if old in new else text.replace(old, " "))

    def written_in(self, entry: Entry, node: Node) -> Fix | None:
        """Only what the reviewer changed is replaced, so that two corrections of one field both have room,
        and neither brings back a space that the other has removed.
        """
        if self.passage is None or (run := _run_of(entry, node, self.passage)) is None:
            return None
        now, old, new = map(_PIECE.findall, (run.text[run.first : run.last], self.passage.found, self.text))
        if list(map(letters, now)) != list(map(letters, old)):
            return None
        starts = list(accumulate(map(len, now), initial=run.first))
        quote, made = chr(entry.data[run.end]) if self.passage.attribute else "", []
        for kind, first, last, *wanted in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
            text = "".join(new[slice(*wanted)])
            if kind != "equal" and text != _LINE_BREAK.sub(" ", "".join(now[first:last])):
                if (span := run.span(entry, starts[first], starts[last])) is None:
                    return None
                made.append(Edit(*span, markup.escape(text, quote)))
        return Fix(self.title, edits.joined(made), is_approved=True) if entry.as_written(made) else None


class _Run(NamedTuple):
    """Text between two tags, or an attribute's value: its bytes, its text, and a stretch of that text."""

    start: int
    end: int
    text: str
    first: int
    last: int

    def span(self, entry: Entry, first: int, last: int) -> tuple[int, int] | None:
        raw = entry.data[self.start : self.end]
        span = markup.raw_span(raw, first, last, entry.document.surroundings.entity)
        return span and (self.start + span[0], self.start + span[1])


def excerpt_of(finding: Finding) -> Excerpt | None:
    """What a reviewer may retype: the marked words, or the text around any other mark."""
    if finding.entry.is_broken or (source := _source_of(finding)) is None:
        return None
    entry, (node, attribute, start, end) = finding.entry, source
    text, preceding = entry.text(start, end), _runs(entry, node, attribute)
    offset = next(at for at, first, _ in preceding if first == start)
    mark = [len(entry.text(start, min(max(each, start), end))) for each in (finding.start, finding.end)]
    for first, last in _stretches(text, *mark):
        found = _LINE_BREAK.sub(" ", text[first:last])
        if letters(found) and _Run(start, end, text, first, last).span(entry, first, last):
            before, after = (_LINE_BREAK.sub(" ", each) for each in (text[:first], text[last:]))
            return Excerpt(
                before if len(before) <= _REACH else f"…{before[-_REACH:]}",
                Passage(found, offset + len(letters(text[:first])), attribute),
                after if len(after) <= _REACH else f"{after[:_REACH]}…",
            )
    return None


def context_of(finding: Finding) -> str:
    excerpt = excerpt_of(finding)
    return f"{excerpt.before}{excerpt.passage.found}{excerpt.after}".strip() if excerpt else ""


def _source_of(finding: Finding) -> tuple[Node, str, int, int] | None:
    """The finding's node, and the attribute or run of text that its mark is in."""
    entry, start = finding.entry, finding.start
    node = field = entry.root.at(start)
    for each in node.attributes:
        if each.start <= start <= each.value_end:
            return node, each.name, each.value_start, each.value_end
    if start < node.content_start:
        # A tag stands for its text only if it is a field with one text: not a sense with one gloss.
        while len(field.items) == 1 and isinstance(inner := field.items[0], Node):
            if inner.name not in entry.document.dialect.carriers:
                break
            field = inner
        runs = [] if field.children else runs_in(field)
    else:
        gaps = ((run, entry.data[min(start, run.end) : max(start, run.start)]) for run in runs_in(node))
        runs = [run for run, gap in gaps if run.start <= start <= run.end or not gap.strip()]
    return (node, "", runs[0].start, runs[0].end) if runs else None


def _stretches(text: str, first: int, last: int) -> Iterator[tuple[int, int]]:
    """Best first. The wider cannot be retyped if it holds a comment or a page break."""
    low = max(first - _REACH, 0)
    words = [each.span() for each in WORD.finditer(text, low, last + _REACH)]
    touched = [(start, end) for start, end in words if start < last and first < end]
    marked = text[first:last]
    is_of_words = any(map(str.isalnum, marked)) and not WORD.sub("", marked).strip()
    if not (touched and is_of_words):
        start = text.rfind(" ", 0, low) + 1
        end = text.find(" ", last + _REACH) % (len(text) + 1)
        yield end - len(text[start:end].lstrip()), start + len(text[start:end].rstrip())
    if touched:
        yield touched[0][0], touched[-1][1]


def _runs(entry: Entry, node: Node, attribute: str) -> Iterator[tuple[int, int, int]]:
    """For each run of the node's text: how many letters precede it, and its bytes."""
    values = [(each.value_start, each.value_end) for each in node.attributes if each.name == attribute]
    at = 0
    for start, end in values if attribute else [(run.start, run.end) for run in runs_in(node)]:
        yield at, start, end
        at += len(letters(entry.text(start, end)))


def _run_of(entry: Entry, node: Node, passage: Passage) -> _Run | None:
    wanted = letters(passage.found)
    for at, start, end in _runs(entry, node, passage.attribute):
        text = entry.text(start, end)
        if wanted and at <= passage.at and letters(text).startswith(wanted, passage.at - at):
            counts = list(accumulate((len(letters(char)) for char in text), initial=at))
            first, last = bisect_right(counts, passage.at) - 1, bisect_left(counts, passage.at + len(wanted))
            return _Run(start, end, text, first, last)
    return None
