"""What a review comes to, entry by entry: the corrections that lexlint makes, and those left for people."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime
from difflib import SequenceMatcher
from typing import NamedTuple, Self

from lexlint.dictionary.entry import Entry
from lexlint.dictionary.naming import EntryNames, sense_at
from lexlint.dictionary.opening import Dictionary
from lexlint.dictionary.round_trip import exporter_of
from lexlint.dictionary.saving import Revised
from lexlint.engine.approvals import excerpt_of
from lexlint.engine.checking import Options
from lexlint.examples.sentences import Decision
from lexlint.findings import Finding, Fix
from lexlint.formats.tags_in_words import in_words
from lexlint.report.findings_in_words import check_in_words, field_of, problem_and_fixes
from lexlint.review.bulk import Left, Policy, Trust
from lexlint.review.fixing import Revision
from lexlint.review.new_examples import NewExample, add_examples
from lexlint.wording import printable
from lexlint.workers import Progress
from lexlint.xml import edits, markup

# In words and the spaces between them: how much is shown on either side of a change.
_CONTEXT = 14
_PIECE = re.compile(r"\s|[^\s.,;]+|.")
_WHY_NOT: dict[Left | None, str] = {
    Left.CHANGED: "The text has changed since you approved",
    Left.UNWRITABLE: "The file's encoding or layout has no room for what you approved",
}


class Piece(NamedTuple):
    """Text that stays, then text that gives way to other text."""

    kept: str
    old: str = ""
    new: str = ""


class Item(NamedTuple):
    where: str
    words: str
    pieces: list[Piece]
    # Why it is listed, or which other entry it concerns.
    remark: str = ""


class EntryItems(NamedTuple):
    name: str
    key: str
    items: list[Item]


@dataclass(frozen=True)
class Outcome:
    changes: list[Revised]
    made: list[EntryItems]
    to_do: list[EntryItems]
    # The accepted examples that the changes add.
    examples: list[Decision]

    @property
    def count(self) -> int:
        return sum(len(each.items) for each in self.made)

    @classmethod
    def of(cls, dictionary: Dictionary, options: Options, progress: Progress) -> Self:
        """It changes the dictionary's text in memory."""
        revision = Revision(dictionary, options, datetime.now(UTC), progress)
        decisions, names = revision.decisions, EntryNames(dictionary.documents)
        threshold = dictionary.settings.threshold

        def choose(finding: Finding) -> Fix | Left | None:
            decision = decisions.ruling(finding)
            if decision is None or decision.verdict != "mistake":
                return None
            # Each change is shown before it is written, so a decision on a pattern may vouch for those of
            # its places that were listed.
            is_vouched = decision.entry is None and finding.evidence.reaches(threshold)
            return Policy(Trust.PATTERN if is_vouched else Trust.CONFIRMED, decisions).choose(finding)

        def to_do(finding: Finding) -> Item:
            decision, (problem, *fixes) = decisions.ruling(finding), problem_and_fixes(finding)
            approved = decision and decision.approved_fix(finding)
            is_export = exporter_of(finding.entry.document)
            if (twin := finding.twin) and names.of(twin) not in problem:
                problem += (
                    f" The other entry is “{names.of(twin)}”{'' if is_export else f', line {twin.line}'}."
                )
            if approved:
                item = _item(finding, approved)._replace(remark=problem)
            else:
                advice = f"Suggested: {fixes[0].removesuffix('.')}. " if fixes else ""
                if decision and decision.approval and (why := _WHY_NOT.get(revision.left.get(finding))):
                    advice += f"{why}: {in_words(dictionary.dialect, decision.approval.title)}."
                before, passage, after = excerpt_of(finding) or ("", None, "")
                text = (before + passage.found + after).strip() if passage else ""
                item = _item(finding)._replace(
                    words=problem, pieces=[] if text in problem else [Piece(text)], remark=advice
                )
            if is_export:
                return item
            line = f"{printable(finding.entry.document.path.name)}, line {finding.position()[0]}"
            return item._replace(where=", ".join(filter(None, (item.where, line))))

        examples = add_examples(revision)
        revision.settle(choose, [each for each in decisions if each.approval and each.approval.passage])
        left = (
            each
            for each in revision.findings
            if each.family == "syntax" or decisions.verdict(each) == "mistake"
        )
        made = ((finding.entry, _made(finding, fix)) for finding, fix in revision.made)
        unmade = ((each.entry, to_do(each)) for each in dict.fromkeys([*left, *revision.left]))
        return cls(
            revision.changes(),
            _by_entry(made, names, [each for each in examples if not each.problem]),
            _by_entry(unmade, names, [each for each in examples if each.problem]),
            [each.decision for each in examples if not each.problem],
        )


def _made(finding: Finding, fix: Fix) -> Item:
    """With the kind of mistake, as the new text may look just like the old."""
    item, kind = _item(finding, fix), check_in_words(finding.pattern.partition(":")[0])
    return item._replace(where=" · ".join(filter(None, (item.where, kind))))


def _item(finding: Finding, fix: Fix | None = None) -> Item:
    entry = finding.entry
    words = in_words(entry.document.dialect, fix.title) if fix else ""
    sense, field = sense_at(entry, finding.start), field_of(finding)
    where = [sense and f"Sense {sense}", "" if field in ("Sense", "Entry") else field]
    return Item(", ".join(filter(None, where)), words, _pieces(entry, fix) if fix else [])


def _pieces(entry: Entry, fix: Fix) -> list[Piece]:
    """Nothing unless the fix stays within one run of text."""
    data = entry.data
    start, end = data.rfind(b">", 0, fix.edits[0].start) + 1, data.find(b"<", fix.edits[-1].end)
    old = data[start:end]
    if entry.is_broken or end < 0 or b"<" in old or any("<" in edit.text for edit in fix.edits):
        return []
    new = edits.apply(old, [edit.moved(-start) for edit in fix.edits])
    before, after = (
        _PIECE.findall(markup.unescape(each, entry.document.surroundings.entity)) for each in (old, new)
    )
    pieces, kept = [], list[str]()
    for kind, first, last, new_first, new_last in SequenceMatcher(None, before, after).get_opcodes():
        if kind == "equal":
            kept = before[first:last]
        else:
            lead = "".join(kept if len(kept) <= _CONTEXT else ["…", *kept[-_CONTEXT:]])
            pieces.append(Piece(lead, "".join(before[first:last]), "".join(after[new_first:new_last])))
            kept = []
    return [*pieces, Piece("".join(kept if len(kept) <= _CONTEXT else [*kept[:_CONTEXT], "…"]))]


def _by_entry(
    items: Iterable[tuple[Entry, Item]], names: EntryNames, examples: list[NewExample]
) -> list[EntryItems]:
    gathered = defaultdict[tuple[str, str], list[Item]](list)
    for entry, item in items:
        gathered[names.of(entry) or f"Line {entry.line}", entry.key].append(item)
    for decision, name, problem in examples:
        sentence, (number, *_) = decision.sentence, decision.into_sense.split("\t")
        text = "\n".join(filter(None, [sentence.text, *sentence.translations.values(), sentence.source]))
        item = Item(f"Sense {number}", "Add this example:", [Piece("", "", text)], problem)
        gathered[name, decision.entry].append(item)
    entries = (EntryItems(name, key, sorted(own)) for (name, key), own in gathered.items())
    return sorted(entries, key=lambda each: (_letters(each.name), len(each.name), each.name))


def _letters(name: str) -> list[str]:
    return [each for each in unicodedata.normalize("NFD", name.casefold()) if each.isalpha()]
