"""What editors have said of findings, as sorted JSON Lines that merge in git."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from enum import IntEnum
from pathlib import Path
from typing import Literal, NamedTuple, Self

import msgspec

from lexlint import json_lines, storage
from lexlint.dictionary.entry import Entry
from lexlint.dictionary.opening import Dictionary
from lexlint.engine.anchors import Anchor, Located, Mark, subject_of
from lexlint.engine.approvals import Approval
from lexlint.engine.changes import change_of, digest
from lexlint.errors import LexlintError
from lexlint.findings import Finding, Fix
from lexlint.scoring import THRESHOLD

# Version 1 had no anchors, approvals or decisions for one dictionary. Its lines are kept as they are.
VERSION = 2
Verdict = Literal["intended", "mistake"]


class Place(NamedTuple):
    """What a decision is about. A later one on the same place replaces it."""

    pattern: str
    entry: str | None
    subject: str | None
    anchor: str
    dictionary: str


class Fit(IntEnum):
    NONE = 0
    # By a decision of version 1, which cannot tell two places with the same text apart.
    ALIKE = 1
    EDITED = 2
    EXACT = 3


class Decision(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, kw_only=True):
    """Without an entry it holds for its whole pattern: in the named dictionary, or else in the project."""

    pattern: str
    entry: str | None = None
    subject: str | None = None
    headword: str = ""
    dictionary: str = ""
    verdict: Verdict
    approval: Approval | None = None
    # A digest of the change that was turned down, so that no other check asks for it again.
    declined: str = ""
    anchor: Anchor | None = None
    version: int

    def __post_init__(self) -> None:
        if (self.entry is None) != (self.subject is None) or (self.anchor and self.entry is None):
            raise ValueError("`entry` and `subject` go together, and `anchor` needs them")
        if self.approval and not (self.anchor and self.verdict == "mistake"):
            raise ValueError("only a mistake at one place can have an `approval`")

    @classmethod
    def on(
        cls, finding: Finding, verdict: Verdict, everywhere: bool = False, approval: Approval | None = None
    ) -> Self:
        if everywhere:
            return cls.wide(finding.pattern, verdict)
        pattern, key, subject = place_of(finding)
        declined = finding.fixes[:1] if verdict == "intended" else []
        return cls(
            pattern=pattern,
            entry=key,
            subject=subject,
            headword=finding.entry.headword,
            verdict=verdict,
            approval=approval,
            declined=change_of(finding.entry, declined[0].edits) if declined else "",
            anchor=Anchor.of(finding),
            version=VERSION,
        )

    @classmethod
    def word_is_right(cls, finding: Finding, dictionary: Dictionary | None) -> Self:
        """On the finding's variant: in that dictionary, or with None in all those of the project."""
        return cls.wide(finding.variant, "intended", name_of(dictionary) if dictionary else "")

    @classmethod
    def wide(cls, pattern: str, verdict: Verdict, dictionary: str = "") -> Self:
        return cls(pattern=pattern, dictionary=dictionary, verdict=verdict, version=VERSION)

    @property
    def place(self) -> Place:
        anchor = self.anchor.name if self.anchor else ""
        return Place(self.pattern, self.entry, self.subject, anchor, self.dictionary)

    @property
    def id(self) -> str:
        """For people and pages to name it by."""
        parts = self.place if self.anchor or self.dictionary else self.place[:3]
        return digest(msgspec.json.encode(parts).decode(), size=16)

    @property
    def check(self) -> str:
        return self.pattern.partition(":")[0]

    def reach(self, store: Path) -> str:
        """In words, such as `in the dictionary “marsh”`."""
        if self.entry is not None:
            return f"in the entry “{self.headword or self.entry}”" if self.entry else "outside the entries"
        if self.dictionary:
            return f"in the dictionary “{self.dictionary}”"
        return f"in every dictionary in the folder “{store.parent.name or store.parent}”"

    def locate(self, entry: Entry) -> Located:
        if self.anchor is None or self.subject is None:
            return Located([], False)
        if entry.key == self.entry:
            return self.anchor.locate(entry, self.subject, self.headword == entry.headword)
        # Its headword was its key, and has been corrected.
        return Located(self.anchor.locate(entry, self.subject, is_same_word=True).nodes, False)

    def fit(self, finding: Finding, mark: Mark) -> Fit:
        """How well it names the finding's place, whatever the pattern. It is one on the finding's entry."""
        entry, anchor = finding.entry, self.anchor
        if anchor is None:
            return Fit.ALIKE if self.subject == place_of(finding)[2] else Fit.NONE
        if (anchor.mark.marked, anchor.mark.attribute) != (mark.marked, mark.attribute):
            return Fit.NONE
        if entry.is_broken:
            return Fit.EXACT
        node, (nodes, is_exact) = entry.root.at(finding.start), self.locate(entry)
        if node not in nodes:
            return Fit.NONE
        if is_exact:
            return Fit.EXACT if anchor.mark.at == mark.at else Fit.NONE
        return Fit.EDITED if anchor.mark.is_now(mark, anchor.text_in(entry, node)) else Fit.NONE

    def reads_as_it_did(self, finding: Finding) -> bool:
        return self.fit(finding, Mark.of(finding)) is Fit.EXACT

    def approved_fix(self, finding: Finding) -> Fix | None:
        return self.approval.fix_for(finding) if self.approval and self.reads_as_it_did(finding) else None

    def is_written_at(self, finding: Finding) -> bool:
        entry = finding.entry
        if entry.is_broken or not (self.approval and self.anchor):
            return False
        return self.approval.stands_in(self.anchor.text_in(entry, entry.root.at(finding.start)))

    def declines(self, finding: Finding) -> bool:
        """Whether another check asks, at or around this place, for the change that was turned down."""
        if not self.declined or self.check == finding.check or finding.entry.is_broken:
            return False
        nodes = self.locate(finding.entry).nodes
        return any(
            any(edit.start <= node.end and node.start <= edit.end for edit in fix.edits for node in nodes)
            and change_of(finding.entry, fix.edits) == self.declined
            for fix in (finding.fixes if nodes else ())
        )


def name_of(dictionary: Dictionary) -> str:
    """Its next export, in another folder or zipped, has the same."""
    return _stem(dictionary.documents[0].path)


def _stem(path: Path) -> str:
    return path.stem.encode(errors="replace").decode()


def place_of(finding: Finding) -> tuple[str, str, str]:
    """The pattern, the entry's key and what stands there. Two findings may have the same."""
    entry = finding.entry
    if entry.is_broken:
        return finding.pattern, "", ""
    return finding.pattern, entry.key, subject_of(entry, entry.root.at(finding.start))


class Decisions:
    def __init__(self, decisions: Iterable[Decision] = ()) -> None:
        # If a merge has left both verdicts on one place, the finding is shown.
        ordered = sorted(decisions, key=lambda decision: decision.verdict)
        self._by_place = {decision.place: decision for decision in ordered}
        self._patterns = {decision.pattern for decision in self if decision.entry is not None}
        self._by_entry: dict[str, list[Decision]] = defaultdict(list)
        self._wide: dict[str, list[Decision]] = defaultdict(list)
        for each in sorted(self, key=lambda decision: not decision.dictionary):
            (self._wide[each.pattern] if each.entry is None else self._by_entry[each.entry]).append(each)
        for each in self:
            # An entry without an id goes by its headword, and keeps its decisions when that is corrected.
            if each.entry and each.entry == each.subject and each.approval and each.approval.passage:
                renamed = each.entry.replace(each.approval.passage.found, each.approval.text, 1)
                self._by_entry[renamed] += [old for old in self.on_entry(each.entry) if old.entry != renamed]

    def __iter__(self) -> Iterator[Decision]:
        return iter(self._by_place.values())

    def __len__(self) -> int:
        return len(self._by_place)

    def on_entry(self, key: str) -> list[Decision]:
        return self._by_entry.get(key, [])

    def holding(self, finding: Finding) -> list[Decision]:
        """All that speak for a finding. The first rules: its place, then its variant, then its pattern."""
        names = list(dict.fromkeys(filter(None, (finding.variant, finding.pattern))))
        return self._on_place(finding, names) + [each for name in names for each in self._wide.get(name, ())]

    def ruling(self, finding: Finding) -> Decision | None:
        return next(iter(self.holding(finding)), None) if self._by_place else None

    def verdict(self, finding: Finding) -> Verdict | None:
        decision = self.ruling(finding)
        return decision.verdict if decision else None

    def fixes_for(self, finding: Finding) -> list[Fix]:
        """What a reviewer has approved for the place comes first."""
        ruling = self.ruling(finding)
        if (approved := ruling.approved_fix(finding) if ruling else None) is None:
            return finding.fixes
        return [approved, *(fix for fix in finding.fixes if fix.title != approved.title)]

    def keeps_listed(self, finding: Finding) -> bool:
        """Whatever its score. The answer to a question speaks only for such places as it showed."""
        decision = self.ruling(finding)
        if decision is None or decision.verdict != "mistake":
            return False
        return not decision.dictionary or finding.evidence.is_doubtful

    def _on_place(self, finding: Finding, names: list[str]) -> list[Decision]:
        # Parsing costs, so a place that is not listed is looked at only for its own pattern's decisions.
        hears_others = finding.score >= THRESHOLD and not finding.is_demanded
        if not self._patterns or (not hears_others and self._patterns.isdisjoint(names)):
            return []
        decisions = self.on_entry("" if finding.entry.is_broken else finding.entry.key)
        if not decisions:
            return []
        mark, found = Mark.of(finding), []
        is_of_words = hears_others and mark.at is not None and bool(mark.marked)
        for each in decisions:
            is_own = each.pattern in names
            fit = each.fit(finding, mark) if is_own or (is_of_words and each.anchor) else Fit.NONE
            if fit or (hears_others and each.declines(finding)):
                # Where edits have left two decisions on one place, the mistake is the one that was mended.
                found.append(((-fit, not is_own, each.verdict, each.pattern != names[0]), each))
        return [each for _, each in sorted(found, key=lambda pair: pair[0])]

    def tally(self) -> Counter[tuple[str, Verdict]]:
        """How often each verdict was given, by check and by pattern."""
        return Counter(
            (name, decision.verdict) for decision in self for name in (decision.check, decision.pattern)
        )


def load(*paths: Path) -> Decisions:
    """Where files disagree, the later holds."""
    by_place: dict[Place, Decision] = {}
    for path in filter(Path.exists, paths):
        stored = Decisions(_decision(line, where) for where, line in json_lines.read(path))
        by_place |= {decision.place: decision for decision in stored}
    return Decisions(by_place.values())


def held_by(dictionary: Dictionary) -> Decisions:
    """Those of its project, less those that were made for another dictionary alone."""
    names = {"", *(_stem(document.path) for document in dictionary.documents)}
    return Decisions(each for each in load(*dictionary.decision_files) if each.dictionary in names)


def _decision(line: bytes, where: str) -> Decision:
    try:
        table = msgspec.json.decode(line, type=dict)
        if isinstance(table.get("version"), int) and not 1 <= table["version"] <= VERSION:
            raise LexlintError(f"{where}: version {table['version']} is not known here. Upgrade lexlint.")
        return msgspec.convert(table, Decision)
    except json_lines.DECODE_ERRORS as error:
        raise LexlintError(f"{where}: not a decision ({error}). Mend or delete this line.") from None


def update(
    path: Path, add: Iterable[Decision] = (), withdraw: Iterable[Place] = (), made_from: Iterable[Path] = ()
) -> Decisions:
    """Reads and writes under one lock, so that two editors at once lose nothing."""
    with storage.locked(path):
        kept = {decision.place: decision for decision in load(path)}
        for place in withdraw:
            kept.pop(place, None)
        kept |= {decision.place: decision for decision in add}
        storage.write_atomically(path, b"".join(sorted(map(json_lines.line_of, kept.values()))), made_from)
    return Decisions(kept.values())
