"""Which findings two checks have in common, told by content and never by line."""

import gc
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import filterfalse
from typing import TypeVar

from lexlint.dictionary.naming import EntryNames
from lexlint.dictionary.opening import Dictionary
from lexlint.engine.checking import Options, check_dictionaries
from lexlint.engine.verdicts import place_of
from lexlint.errors import LexlintError
from lexlint.findings import Finding, no_fixes
from lexlint.review.records import names_in
from lexlint.workers import Progress, silent

T = TypeVar("T")
Place = tuple[str, str, str]


def pair_up(old: Sequence[T], new: Sequence[T], *likenesses: Callable[[T], Hashable]) -> dict[int, int]:
    """Pairs old indexes with new ones, in order: by the first likeness, what is left by the next."""
    pairs: dict[int, int] = {}
    for likeness in likenesses:
        taken, waiting = set(pairs.values()), defaultdict(list)
        for index in reversed(range(len(new))):
            if index not in taken:
                waiting[likeness(new[index])].append(index)
        for index, item in enumerate(old):
            if index not in pairs and (partners := waiting.get(likeness(item))):
                pairs[index] = partners.pop()
    return pairs


def same_places(old: Sequence[Place], new: Sequence[Place]) -> dict[int, int]:
    """A mistake is still the old one if the text in it was edited, or its check words it otherwise."""
    return pair_up(
        old,
        new,
        lambda place: place,
        lambda place: tuple("".join(part.split()) for part in place),
        lambda place: place[:2],
        lambda place: (place[0].partition(":")[0], *("".join(part.split()) for part in place[1:])),
        lambda place: (place[0], "".join(place[1].split())),
    )


def require_versions(before: Dictionary, after: Dictionary) -> None:
    if before.dialect.name != after.dialect.name:
        raise LexlintError(
            f"{before.name} is {before.dialect.name} and {after.name} is {after.dialect.name}. "
            "Name two versions of one dictionary."
        )


def unindented(data: bytes | bytearray) -> bytes:
    return b"".join(map(bytes.strip, bytes(data).splitlines()))


@dataclass
class Comparison:
    """`fixed` and `lapsed` are findings of the earlier version, the others of the later."""

    new: list[Finding]
    open: list[Finding]
    fixed: list[Finding]
    # No longer listed, though not corrected: the norm has moved, or the entry cannot be read.
    lapsed: list[Finding]
    notes: list[str]
    # By the number of each document of either version.
    names: dict[int, EntryNames]


def compare(
    before: Dictionary,
    after: Dictionary,
    options: Options,
    progress: Progress = silent,
    with_old_fixes: bool = False,
) -> Comparison:
    """The later version's settings and decisions hold for both. The earlier has fixes only if asked."""
    require_versions(before, after)
    earlier = check_dictionaries([replace(before, settings=after.settings)], options, progress)
    old, was_held_back = earlier.findings, list(map(place_of, earlier.held_back))
    del earlier
    for finding in old:
        # A fix that is yet to be worked out keeps all that its check has read in memory.
        finding.propose = finding.fixes.copy if with_old_fixes else no_fixes
    gc.collect()
    report = check_dictionaries([after], options, progress)
    pairs = same_places(list(map(place_of, old)), list(map(place_of, report.findings)))
    comparison = Comparison([], [], [], [], report.notes, names_in([before, after]))
    known = set(pairs.values())
    new = (finding for index, finding in enumerate(report.findings) if index not in known)
    comparison.new = _not_among(new, was_held_back)
    comparison.open = list(filterfalse(set(comparison.new).__contains__, report.findings))

    unlisted = [finding for index, finding in enumerate(old) if index not in pairs]
    gone = _not_among(unlisted, list(map(place_of, report.held_back)))
    comparison.lapsed = list(filterfalse(set(gone).__contains__, unlisted))
    untouched = _still_in(after, [finding.entry.data for finding in gone])
    broken = b"".join(finding.entry.data for finding in report.findings if finding.entry.is_broken)
    for finding in gone:
        entry = finding.entry
        # What is wrong between two entries can be put right from the other end.
        is_alone = finding.family != "reference" and finding.check != "repeated-entry" and not finding.twin
        is_untouched = is_alone and unindented(entry.data) in untouched
        is_unread = bool(broken and entry.key) and any(
            mark % entry.key.encode() in broken for mark in (b'"%b"', b">%b<")
        )
        (comparison.lapsed if is_untouched or is_unread else comparison.fixed).append(finding)
    return comparison


def _not_among(findings: Iterable[Finding], places: Sequence[Place]) -> list[Finding]:
    findings = list(findings)
    paired = same_places(list(map(place_of, findings)), places)
    return [finding for index, finding in enumerate(findings) if index not in paired]


def _still_in(dictionary: Dictionary, entries: list[bytes]) -> set[bytes]:
    """Those that it has, however indented."""
    wanted = set(map(unindented, entries))
    documents = dictionary.documents if wanted else []
    return wanted.intersection(
        unindented(each.data[a:b]) for each in documents for a, b in each.spans.tolist()
    )
