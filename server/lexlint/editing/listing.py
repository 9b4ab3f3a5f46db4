"""The findings of all dictionaries as one list, with a row for each pattern, and a tour through it."""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from lexlint.editing.loaded import LoadedDictionary
from lexlint.editing.places import finding_id
from lexlint.editing.workspace import Workspace
from lexlint.findings import Finding


def rows(workspace: Workspace) -> list[list[Finding]]:
    """Of open files and those checked from disk. The worst row, and the worst of each row, come first."""
    workspace.refresh()
    parts, priorities = defaultdict[str, list[list[Finding]]](list), dict[str, float]()
    for loaded in workspace.loaded:
        shown = {document for document, file in loaded.files.items() if workspace.is_shown(file)}
        for alike in loaded.live.patterns() if shown else ():
            pattern, priority = alike[0].pattern, alike[0].priority
            if len(shown) < len(loaded.files):
                alike = [each for each in alike if each.entry.document in shown]
            if alike:
                parts[pattern].append(alike)
                priorities[pattern] = max(priority, priorities.get(pattern, priority))
    return [_merged(parts[pattern]) for pattern in sorted(parts, key=lambda each: -priorities[each])]


def row(workspace: Workspace, pattern: str) -> list[Finding]:
    workspace.refresh()
    return _merged([_shown(workspace, loaded, pattern) for loaded in workspace.loaded])


def _shown(workspace: Workspace, loaded: LoadedDictionary, pattern: str) -> list[Finding]:
    alike = loaded.live.alike(pattern)
    return [each for each in alike if workspace.is_shown(loaded.files[each.entry.document])]


def _merged(parts: list[list[Finding]]) -> list[Finding]:
    if len(parts) == 1:
        return parts[0]
    return sorted((each for part in parts for each in part), key=lambda each: -each.score)


def with_pattern(workspace: Workspace, own: LoadedDictionary, pattern: str) -> list[LoadedDictionary]:
    """What “everywhere” reaches: this dictionary, and every other that has a share in the pattern's row."""
    return [own, *(each for each in workspace.loaded if each is not own and _shown(workspace, each, pattern))]


@dataclass
class Stop:
    finding: Finding
    # In the list, from 1.
    number: int
    total: int
    starts_again: bool = False


class Tour:
    """Visits each finding once, in the list's order. It remembers places, as repairs change the list."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._visited: dict[tuple[Path, str], None] = {}
        self._pattern = ""

    def forward(self, skips_pattern: bool = False) -> Stop | None:
        findings = self._findings()
        if skips_pattern:
            self._visited |= {self._key(each): None for each in findings if each.pattern == self._pattern}
        number = next((n for n, each in enumerate(findings) if self._key(each) not in self._visited), None)
        if number is None:
            self._visited.clear()
        return self._stop(findings, number or 0, number is None) if findings else None

    def back(self) -> Stop | None:
        """To the last stop before this one whose finding is still there."""
        findings, keys = self._findings(), list(self._visited)
        numbers = {self._key(each): number for number, each in enumerate(findings)}
        for place in reversed(range(len(keys) - 1)):
            if keys[place] in numbers:
                self._visited = dict.fromkeys(keys[:place])
                return self._stop(findings, numbers[keys[place]])
        return None

    def _findings(self) -> list[Finding]:
        return [finding for each in rows(self._workspace) for finding in each]

    def _stop(self, findings: list[Finding], index: int, starts_again: bool = False) -> Stop:
        self._visited[self._key(findings[index])], self._pattern = None, findings[index].pattern
        return Stop(findings[index], index + 1, len(findings), starts_again)

    def _key(self, finding: Finding) -> tuple[Path, str]:
        return finding.entry.document.path, finding_id(finding)
