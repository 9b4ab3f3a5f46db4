"""Reads the elements and attributes of well-formed entries into arrays, with no loop over tags.

Two numberings meet here. *Tags* count every `<…>`, start and end alike; *elements* count start tags only.

    text       <a>  <b>  x  </b>  <c/>  </a>
    tag         0    1       2     3     4
    step       +1   +1      -1     0    -1       their running sum is the depth after each tag
    element     0    1             2
    level       0    1             1
    last_tag    4    2             3             the tag that ends the element

All kinship follows from these. The tag just before an element's start either ends its previous sibling or
opens its parent. So an eldest child is the element after its parent, and its siblings share that parent.
An index of NONE (-1) reads an array's last item, which is why some arrays have a stand-in appended.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from lexlint.arrays import Bools, Bytes, Hashes, Ints, group, hash_spans, mix, padded, sums
from lexlint.xml import markup

_LESS, _GREATER, _SLASH, _SPACE = b"<>/ "
_HARMLESS = bytes.maketrans(b">\"'", b"\1\2\3")
NONE = -1


@dataclass
class Scan:
    """One row for each element, in document order. NONE stands for a missing relative."""

    start: Ints
    content_start: Ints
    content_end: Ints
    end: Ints
    parent: Ints
    previous: Ints
    last_child: Ints
    after_descendants: Ints
    # Where the text that stands just before the element, or just before its end tag, begins.
    gap_before: Ints
    gap_at_end: Ints
    text_before: Bools
    text_at_end: Bools
    # Equal for start tags that differ only in values that are not part of the token.
    signature: Hashes
    # One row for each attribute.
    attribute_node: Ints
    attribute_name: Ints
    attribute_start: Ints
    attribute_end: Ints
    attribute_names: list[str]


def scan(masked: bytes, is_in_token: Callable[[str], bool]) -> Scan:
    buffer, less, greater, quotes, quote_tag = _find_tags(masked)
    closing = buffer[less + 1] == _SLASH
    opens = (~closing).nonzero()[0]
    start, content_start = less[opens], greater[opens] + 1
    paired = buffer[content_start - 2] != _SLASH
    opened = (~closing).cumsum()  # For each tag, how many elements have begun.

    steps = -closing.astype(np.int16)
    steps[opens] = paired
    depths = steps.cumsum(dtype=np.int16)
    level = depths[opens] - paired
    # Within one level, elements end in the order in which they begin.
    by_level = level.argsort(kind="stable")
    closes = closing.nonzero()[0]
    last_tag = opens.copy()
    last_tag[by_level[paired[by_level]]] = closes[depths[closes].argsort(kind="stable")]
    ended = np.full(len(less), NONE)  # For each tag, the element that it ends.
    ended[last_tag] = np.arange(len(opens))

    previous = np.where(level > 0, ended[opens - 1], NONE)
    # Sorted by level, siblings stand together, and each run of them begins with an eldest child.
    is_first = previous[by_level] == NONE
    eldest = by_level[is_first.nonzero()[0][is_first.cumsum() - 1]]
    parent = np.empty_like(previous)
    parent[by_level] = eldest - 1
    parent[level == 0] = NONE

    gaps = np.concatenate([[0], greater[:-1] + 1])
    has_text = _has_text(buffer, gaps, less)
    attribute_node = opened[quote_tag[::2]] - 1
    value_start, value_end = quotes[::2] + 1, quotes[1::2]
    signature, attribute_name, names = _signatures(
        masked, buffer, start, content_start, attribute_node, value_start, value_end, is_in_token
    )
    return Scan(
        start=start,
        content_start=content_start,
        content_end=np.where(paired, less[last_tag], content_start),
        end=greater[last_tag] + 1,
        parent=parent,
        previous=previous,
        last_child=np.where(paired, ended[last_tag - 1], NONE),
        after_descendants=opened[last_tag],
        gap_before=gaps[opens],
        gap_at_end=gaps[last_tag],
        text_before=has_text[opens],
        text_at_end=has_text[last_tag] & paired,
        signature=signature,
        attribute_node=attribute_node,
        attribute_name=attribute_name,
        attribute_start=value_start,
        attribute_end=value_end,
        attribute_names=names,
    )


def _find_tags(masked: bytes) -> tuple[Bytes, Ints, Ints, Ints, Ints]:
    """The `<` and `>` of each tag, and the quotes around values with the tag that each is in."""
    sample = masked[:20_000]
    quote, other = b"'\"" if sample.count(b"='") > sample.count(b'="') else b"\"'"
    while True:
        buffer = padded(masked)
        # `<` and `>` differ in one bit, so one comparison finds both.
        marks = (((buffer | 2) == _GREATER) | (buffer == quote)).nonzero()[0]
        kinds = buffer[marks]
        angles = (kinds != quote).nonzero()[0]
        is_less = (kinds[angles] == _LESS).nonzero()[0]
        # A tag ends at the next bracket, and the marks between the two are its quotes.
        first, last = angles[is_less], angles[is_less + 1]
        less, greater, counts = marks[first], marks[last], last - first - 1
        # A tag needs rewriting if a value holds `>` or is in the other kind of quotes.
        others = (buffer == other).nonzero()[0]
        holder = less.searchsorted(others) - 1
        outside_values = (marks.searchsorted(others) - first[holder]) % 2 == 1
        irregular = {
            *(counts & 1).nonzero()[0].tolist(),
            *holder[outside_values & (others < greater[holder])].tolist(),
        }
        if not irregular:
            quote_tag = np.arange(len(less)).repeat(counts)
            inside = np.arange(len(quote_tag)) + (first + 1 - (counts.cumsum() - counts))[quote_tag]
            return buffer, less, greater, marks[inside], quote_tag
        masked = _requoted(masked, less[sorted(irregular)].tolist(), bytes([quote]))


def _requoted(masked: bytes, tag_starts: list[int], quote: bytes) -> bytes:
    result = bytearray(masked)
    for start in tag_starts:
        tag = markup.TAG.match(masked, start)
        assert tag, "only well-formed text is scanned"
        for _, _, first, last in markup.attributes(masked, *tag.span()):
            result[first - 1 : last + 1] = quote + masked[first:last].translate(_HARMLESS) + quote
    return bytes(result)


def _has_text(buffer: Bytes, gaps: Ints, less: Ints) -> Bools:
    """Whether there is more than white space between each tag and the one before it."""
    highest = np.maximum.reduceat(buffer, np.stack([gaps, less], axis=1).reshape(-1))[::2]
    has_text: Bools = (highest > _SPACE) & (gaps < less)
    return has_text


def _signatures(
    masked: bytes,
    buffer: Bytes,
    start: Ints,
    content_start: Ints,
    attribute_node: Ints,
    value_start: Ints,
    value_end: Ints,
    is_in_token: Callable[[str], bool],
) -> tuple[Hashes, Ints, list[str]]:
    """A hash of each start tag, and a number for each attribute's name, so that each is decoded once.

    `<cit type="trans" n="2">` is cut into the pieces `<cit type=` and ` n=`. The signature is the sum of
    their hashes, with the value mixed in only where it is part of the token.
    """
    counts = np.bincount(attribute_node, minlength=len(start))
    after = counts.cumsum()
    # The piece before a value holds its name and, for the first value, the element's name too.
    piece_start = np.concatenate([[0], value_end[:-1] + 1])[: len(value_end)]
    piece_start[(after - counts)[counts > 0]] = start[counts > 0]
    pieces = hash_spans(buffer, piece_start, value_start - 1)
    labels, firsts = group(pieces)
    bounds = zip(piece_start[firsts].tolist(), value_start[firsts].tolist(), strict=True)
    names = [masked[first : last - 1].rstrip(b"= \t\r\n").split()[-1].decode() for first, last in bounds]
    shaping = np.array([is_in_token(name) for name in names], bool)[labels].nonzero()[0]
    pieces[shaping] = mix(pieces[shaping], hash_spans(buffer, value_start[shaping], value_end[shaping]))
    signature = sums(pieces, after - counts, after)
    bare = (counts == 0).nonzero()[0]
    signature[bare] = hash_spans(buffer, start[bare], content_start[bare] - 1)
    return signature, labels, names
