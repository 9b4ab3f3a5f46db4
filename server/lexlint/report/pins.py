"""Pins and unpins the rules of a dictionary, and says how far each reaches."""

import glob
import os
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import msgspec
from msgspec.structs import replace

from lexlint import storage
from lexlint.checks.stated import pinning, stated_rule
from lexlint.checks.stated.rule_tables import Scope
from lexlint.dictionary import files
from lexlint.dictionary.opening import Dictionary, open_dictionaries
from lexlint.dictionary.settings import SETTINGS_FILE
from lexlint.engine.guide import Guide, count_exceptions
from lexlint.errors import LexlintError
from lexlint.report.guide_report import rules_of
from lexlint.wording import counted, printable
from lexlint.workers import Progress, silent

# A dictionary with more files is named by its folder, if it has that to itself.
_MOST_FILES, _SHOWN_FILES = 40, 3


class Pinned(msgspec.Struct):
    name: str
    message: str
    reach: str


def stated_in(dictionary: Dictionary) -> list[Pinned]:
    return [
        Pinned(scope.name, str(table.get("message", "")), _reach(scope))
        for table in dictionary.settings.rule
        if stated_rule.documents_under(scope := pinning.scope_of(table), dictionary)
    ]


def pin(guide: Guide, names: Sequence[str], everywhere: bool = False, progress: Progress = silent) -> str:
    """Says what was done. A rule binds the dictionary that it was learned from, unless `everywhere`."""
    dictionary, path = guide.dictionary, guide.dictionary.settings.folder / SETTINGS_FILE
    patterns, stated = [] if everywhere else _patterns_for(dictionary), stated_in(dictionary)
    rules = [
        rule for rule in rules_of(guide, names) if all(rule.written.name != each.name for each in stated)
    ]
    others = _others_like(dictionary, progress) if everywhere else []
    elsewhere = sum((count_exceptions(rules, other, progress) for other in others), start=Counter[str]())
    # What one format's guide says of a <sense> is false of another format's in the same folder.
    bound = [replace(rule.written, format=dictionary.dialect.name, files=patterns) for rule in rules]
    added, said = pinning.pin(bound, path), []
    new = {each.name for each in added}
    if added:
        there = sum(elsewhere[name] for name in new)
        here = sum(line.guideline.exceptions for line in guide.lines if line.guideline.name in new)
        said.append(
            f"Added {counted(len(new), 'rule')} to {path}, for {_reach(added[0])}, "
            f"with {counted(here + there, 'exception')} to list."
        )
        if others:
            said.append(
                f"{there:,} of them are in {counted(len(others), 'other dictionary', 'other dictionaries')}."
            )
    for name in (each for each in dict.fromkeys(names) if each not in new):
        reach = next((each.reach for each in stated if each.name == name), "another dictionary")
        said.append(f"{name} is stated already, for {reach}. To change that, unpin it first.")
    return printable(" ".join(said))


def unpin(dictionary: Dictionary, names: Sequence[str]) -> str:
    """Says what was done. Another dictionary's rule of the same name stays."""
    path, known = dictionary.settings.folder / SETTINGS_FILE, [each.name for each in stated_in(dictionary)]
    for name in (each for each in names if each not in known):
        hint = f"It has: {', '.join(known)}." if known else "It has none."
        raise LexlintError(f"{dictionary.name}: no rule called {name!r} is stated for it. {printable(hint)}")
    removed = pinning.unpin(
        lambda rule: rule.name in names and bool(stated_rule.documents_under(rule, dictionary)), path
    )
    return printable(
        " ".join(f"Took {each.name} out of {path}. It held for {_reach(each)}." for each in removed)
    )


def _reach(rule: Scope) -> str:
    if not rule.files:
        kind = f"{rule.format.upper()} dictionary" if rule.format else "dictionary"
        return f"every {kind} in and below that folder"
    shown, more = ", ".join(rule.files[:_SHOWN_FILES]), len(rule.files) - _SHOWN_FILES
    return f"{shown} and {counted(more, 'more file')}" if more > 0 else f"{shown} alone"


def _patterns_for(dictionary: Dictionary) -> list[str]:
    settings, paths = dictionary.settings, [storage.resolved(each.path) for each in dictionary.documents]

    def pattern(path: Path) -> str:
        return glob.escape(Path(os.path.relpath(path, settings.folder)).as_posix())

    if len(paths) > _MOST_FILES:
        folder = Path(os.path.commonpath(paths))
        if {*map(storage.resolved, files.dictionary_files_in(folder, settings))} <= {*paths}:
            return [f"{pattern(folder)}/*".removeprefix("./")]
    return sorted(map(pattern, paths))


def _others_like(dictionary: Dictionary, progress: Progress) -> list[Dictionary]:
    """The rest of what its settings govern, in its format."""
    folder, own = dictionary.settings.folder, {storage.resolved(each.path) for each in dictionary.documents}
    return [
        Dictionary(rest, other.settings)
        for other in open_dictionaries([folder], progress)
        if other.dialect.name == dictionary.dialect.name
        if other.settings.folder == folder or not (other.settings.folder / SETTINGS_FILE).is_file()
        if (rest := [each for each in other.documents if storage.resolved(each.path) not in own])
    ]
