"""What editors have said of findings, as sorted JSON Lines that merge in git."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Literal

import msgspec

from lexlint import json_lines, storage
from lexlint.errors import LexlintError
from lexlint.findings import Finding
from lexlint.xml.tree import Text

VERSION = 1
Verdict = Literal["intended", "mistake"]
# A pattern, an entry's key and what stands at the place. The last two are None for "everywhere".
Place = tuple[str, str | None, str | None]


class Decision(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, kw_only=True):
    pattern: str
    entry: str | None = None
    subject: str | None = None
    headword: str = ""
    verdict: Verdict
    version: int

    @classmethod
    def on(cls, finding: Finding, verdict: Verdict, everywhere: bool = False) -> "Decision":
        if everywhere:
            return cls(pattern=finding.pattern, verdict=verdict, version=VERSION)
        pattern, entry, subject = place_of(finding)
        headword = finding.entry.headword
        return cls(
            pattern=pattern, entry=entry, subject=subject, headword=headword, verdict=verdict, version=VERSION
        )

    @property
    def place(self) -> Place:
        return self.pattern, self.entry, self.subject

    @property
    def check(self) -> str:
        return self.pattern.partition(":")[0]


def place_of(finding: Finding) -> tuple[str, str, str]:
    """Names a finding by content alone, so that it is the same after reformatting or a new export."""
    entry = finding.entry
    if entry.is_broken:
        return finding.pattern, "", ""
    node = entry.root.at(finding.start)
    words = entry.content_values(node)
    if node.parent is not None:  # An edit anywhere in an entry should not undo a decision on its tag.
        runs = [item for inner in node.walk() for item in inner.items if isinstance(item, Text)]
        words += [entry.text(run.start, run.end) for run in sorted(runs, key=lambda run: run.start)]
    subject = unicodedata.normalize("NFC", " ".join(" ".join(words).split()))[:80]
    return finding.pattern, entry.key, subject


class Decisions:
    def __init__(self, decisions: Iterable[Decision] = ()) -> None:
        # If a merge has left both verdicts on one place, the finding is shown.
        ordered = sorted(decisions, key=lambda decision: decision.verdict)
        self._by_place = {decision.place: decision for decision in ordered}
        self._patterns = {decision.pattern for decision in self}

    def __iter__(self) -> Iterator[Decision]:
        return iter(self._by_place.values())

    def __len__(self) -> int:
        return len(self._by_place)

    def verdict(self, finding: Finding) -> Verdict | None:
        """A decision on this place goes before one on its variant, and that before one on its pattern."""
        if not self._patterns:
            return None
        names = [name for name in (finding.variant, finding.pattern) if name in self._patterns]
        for entry, subject in (place_of(finding)[1:], (None, None)) if names else ():
            for name in names:
                if decision := self._by_place.get((name, entry, subject)):
                    return decision.verdict
        return None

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


def _decision(line: bytes, where: str) -> Decision:
    try:
        table = msgspec.json.decode(line, type=dict)
        if isinstance(table.get("version"), int) and table["version"] != VERSION:
            raise LexlintError(f"{where}: version {table['version']} is not known here. Upgrade lexlint.")
        return msgspec.convert(table, Decision)
    except json_lines.DECODE_ERRORS as error:
        raise LexlintError(f"{where}: not a decision ({error}). Mend or delete this line.") from None


def update(path: Path, add: Iterable[Decision] = (), withdraw: Iterable[Place] = ()) -> Decisions:
    """Reads and writes under one lock, so that two editors at once lose nothing."""
    with storage.locked(path):
        kept = {decision.place: decision for decision in load(path)}
        for place in withdraw:
            kept.pop(place, None)
        kept |= {decision.place: decision for decision in add}
        storage.write_atomically(path, b"".join(sorted(map(json_lines.line_of, kept.values()))))
    return Decisions(kept.values())
