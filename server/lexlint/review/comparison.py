"""Which findings two checks have in common, told by content and never by line."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from lexlint.dictionary.opening import Dictionary
from lexlint.engine.checking import Options, check_dictionaries
from lexlint.engine.decisions import place_of
from lexlint.errors import LexlintError
from lexlint.findings import Finding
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
        lambda place: place[:2],
        lambda place: (place[0].partition(":")[0], *place[1:]),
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


def compare(
    before: Dictionary, after: Dictionary, options: Options, progress: Progress = silent
) -> Comparison:
    """The later version's settings and decisions hold for both."""
    require_versions(before, after)
    old = check_dictionaries([replace(before, settings=after.settings)], options, progress).findings
    report = check_dictionaries([after], options, progress)
    pairs = same_places(list(map(place_of, old)), list(map(place_of, report.findings)))
    comparison, known = Comparison([], [], [], [], report.notes), set(pairs.values())
    for index, finding in enumerate(report.findings):
        (comparison.open if index in known else comparison.new).append(finding)

    texts = {unindented(each.data[a:b]) for each in after.documents for a, b in each.spans.tolist()}
    broken = b"".join(finding.entry.data for finding in report.findings if finding.entry.is_broken)
    for index, finding in enumerate(old):
        if index not in pairs:
            entry = finding.entry
            # A reference, or a repeated entry, can be put right from the other end.
            is_alone = finding.family != "reference" and finding.check != "repeated-entry"
            is_untouched = is_alone and unindented(entry.data) in texts
            is_unread = bool(entry.key) and any(
                mark % entry.key.encode() in broken for mark in (b'"%b"', b">%b<")
            )
            (comparison.lapsed if is_untouched or is_unread else comparison.fixed).append(finding)
    return comparison
