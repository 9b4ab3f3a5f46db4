"""Which findings two checks have in common, told by content and never by line."""

import gc
from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from hashlib import sha256
from typing import Self, TypeVar

from msgspec import Struct

from lexlint.dictionary.naming import EntryNames
from lexlint.dictionary.opening import Dictionary
from lexlint.engine.checking import Options, Report, check_dictionaries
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


class Listing(Struct):
    """As much of a check as a later one is compared with."""

    places: list[Place]
    # For each, a digest of its entry. None for what is wrong between two, and can be mended in the other.
    entries: list[bytes | None]
    held_back: list[Place]

    @classmethod
    def of(cls, report: Report) -> Self:
        def entry_of(finding: Finding) -> bytes | None:
            is_shared = finding.family == "reference" or finding.check == "repeated-entry" or finding.twin
            return None if is_shared else _digest(finding.entry.data)

        # An answer brings a question's places into the list, but does not make them new.
        asked = (place for question in report.questions for place in question.places)
        unlisted = dict.fromkeys([*report.held_back, *asked])
        places, held_back = (list(map(place_of, each)) for each in (report.findings, unlisted))
        return cls(places, list(map(entry_of, report.findings)), held_back)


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
    old, listing = earlier.findings, Listing.of(earlier)
    del earlier
    for finding in old:
        # A fix that is yet to be worked out keeps all that its check has read in memory.
        finding.propose = finding.fixes.copy if with_old_fixes else no_fixes
    gc.collect()
    report = check_dictionaries([after], options, progress)
    new, fixed, lapsed = differences(listing, Listing.of(report), report)
    return Comparison(
        [report.findings[index] for index in sorted(new)],
        [finding for index, finding in enumerate(report.findings) if index not in new],
        [old[index] for index in sorted(fixed)],
        [old[index] for index in sorted(lapsed)],
        report.notes,
        names_in([before, after]),
    )


def differences(old: Listing, new: Listing, later: Report) -> tuple[set[int], set[int], set[int]]:
    """By index: what is new in the later listing, and what of the earlier is fixed and has lapsed."""
    pairs = same_places(old.places, new.places)
    fresh = _not_among(set(range(len(new.places))).difference(pairs.values()), new, old.held_back)
    unlisted = set(range(len(old.places))).difference(pairs)
    gone = _not_among(unlisted, old, new.held_back)
    documents = later.dictionaries[0].documents if gone else []
    untouched = {_digest(each.data[a:b]) for each in documents for a, b in each.spans.tolist()}
    broken = b"".join(finding.entry.data for finding in later.findings if finding.entry.is_broken)

    def is_fixed(index: int) -> bool:
        key = old.places[index][1].encode()
        is_unread = key and any(mark % key in broken for mark in (b'"%b"', b">%b<"))
        return old.entries[index] not in untouched and not is_unread

    fixed = set(filter(is_fixed, gone))
    return fresh, fixed, unlisted - fixed


def _not_among(indexes: set[int], listing: Listing, places: Sequence[Place]) -> set[int]:
    ordered = sorted(indexes)
    paired = same_places([listing.places[index] for index in ordered], places)
    return indexes.difference(ordered[each] for each in paired)


def _digest(entry: bytes | bytearray) -> bytes:
    return sha256(unindented(entry)).digest()[:8]
