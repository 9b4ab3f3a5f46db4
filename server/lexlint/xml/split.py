"""Finds the outermost records of a text, well-formed or not, in one pass."""

import re
from array import array
from collections.abc import MutableSequence
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import pairwise

from lexlint.xml.markup import IN_TAG, any_of

_TERMINATORS = {b"!--": b"--", b"![CDATA[": b"]]>", b"?": b"?>"}
_CLOSING, _OPENING, _PLAIN_COMMENT, _ASIDE = 1, 2, 3, 4  # The groups of `_boundaries`.


@dataclass
class Split:
    # The start and the end of each record in turn.
    spans: MutableSequence[int] = field(default_factory=lambda: array("q"))
    # Openers and closers without a partner, in order. An edit anywhere may give them one.
    loose_ends: list[int] = field(default_factory=list)
    # A comment, or the like, runs past the end of the stretch that was asked for.
    spilled: bool = False


@cache
def _boundaries(names: frozenset[str], prefixed: bool) -> re.Pattern[bytes]:
    name = any_of(names)
    if prefixed:
        name = rb"(?:[^\s<>/:]++:)?" + name
    return re.compile(
        rb"<(?:/(?:%b)\s*>()|(?:%b)(?![^\s<>/])(?:%b>)?()|!--[^-]*+-->()|(!--|!\[CDATA\[|\?))"
        % (name, name, IN_TAG)
    )


def split(
    data: bytes | bytearray, records: frozenset[str], skipped: frozenset[str], start: int, end: int
) -> Split:
    """Records inside a `skipped` element are left out. An unclosed record ends at the next."""
    names = records | skipped
    prefixed = re.compile(b":" + any_of(names))
    pattern = _boundaries(names, prefixed.search(data, start, end) is not None)
    found, unclosed = Split(), list[int]()
    spans, missing = found.spans, set[bytes]()
    position: int | None = start
    while position is not None:
        matches, position = pattern.finditer(data, position, end), None
        for match in matches:
            kind = match.lastindex
            if kind == _OPENING:
                first, last = match.span()
                if data.startswith(b"/>", last - 2):
                    spans.extend((first, last))
                else:
                    unclosed.append(first)
            elif kind == _CLOSING and unclosed:
                first = unclosed.pop()
                while spans and spans[-2] > first:
                    del spans[-2:]
                spans.append(first)
                spans.append(match.end())
            elif kind == _CLOSING:
                found.loose_ends.append(match.start())
            elif kind == _ASIDE:
                position = _aside_end(data, bytes(match[_ASIDE]), match.end(), missing)
                if position is not None:
                    found.spilled |= position > end
                    break
                found.loose_ends.append(match.start())
    if unclosed:
        found.loose_ends = sorted(found.loose_ends + unclosed)
        found.spans = _with_unclosed(spans, unclosed, end)
    if skipped:
        _drop(found.spans, data, skipped)
    return found


def _with_unclosed(spans: MutableSequence[int], unclosed: list[int], end: int) -> MutableSequence[int]:
    ends = dict(zip(spans[::2], spans[1::2], strict=True))
    starts = sorted([*ends, *unclosed])
    return array(
        "q",
        [at for start, following in pairwise([*starts, end]) for at in (start, ends.get(start, following))],
    )


def _drop(spans: MutableSequence[int], data: bytes | bytearray, names: frozenset[str]) -> None:
    is_named = re.compile(rb"<(?:[^\s<>/:]++:)?%b(?![^\s<>/])" % any_of(names)).match
    kept = array("q")
    named = [n for n, found in enumerate(map(partial(is_named, data), spans[::2])) if found]
    for first, last in pairwise([-1, *named, len(spans)]):
        kept.extend(spans[2 * first + 2 : 2 * last])
    spans[:] = kept


def _aside_end(data: bytes | bytearray, opener: bytes, start: int, missing: set[bytes]) -> int | None:
    """Where a comment, CDATA section or processing instruction ends, if it does."""
    terminator = _TERMINATORS[opener]
    at = -1 if terminator in missing else data.find(terminator, start)
    if at < 0:
        missing.add(terminator)
        return None
    if opener == b"!--":
        return at + 3 if data[at + 2 : at + 3] == b">" else None
    return at + len(terminator)
