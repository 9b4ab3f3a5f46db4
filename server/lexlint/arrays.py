"""The array operations that numpy lacks: hashing spans of bytes, and grouping by hash."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.integer[Any]]
Hashes = NDArray[np.uint64]
Bools = NDArray[np.bool_]
Bytes = NDArray[np.uint8]
Floats = NDArray[np.floating[Any]]

ODD = np.uint64(0x9E3779B97F4A7C15)
_HALF = np.uint64(32)
_LOW_BYTES = np.array([(1 << 8 * count) - 1 for count in range(8)], np.uint64)
_AT_ONCE, _KEYS_AT_ONCE = 4000, 100_000


def padded(data: bytes) -> Bytes:
    """The bytes as an array from which eight can be read at any offset."""
    return np.frombuffer(data + bytes(8), np.uint8)


def narrowed(numbers: Ints) -> Ints:
    """Numbers from 0 up in the fewest bytes, to be kept. Arithmetic on them may overflow."""
    return numbers.astype(np.min_scalar_type(numbers.max(initial=0)))


def mix(*parts: NDArray[Any]) -> Hashes:
    """One hash for each row of the integer columns."""
    mixed = parts[0].astype(np.uint64)
    for part in parts[1:]:
        mixed = _stir(mixed)
        mixed += part.astype(np.uint64, copy=False)
    return _stir(mixed)


def _stir(values: Hashes) -> Hashes:
    values *= ODD
    values ^= values >> _HALF
    values *= ODD
    return values


def runs(starts: Ints, counts: Ints, step: int = 1) -> Ints:
    """range(start, start + count * step, step) for each start, one after another."""
    firsts = counts.cumsum() - counts
    spread: Ints = (starts - firsts * step).repeat(counts)
    spread += np.arange(0, len(spread) * step, step)
    return spread


def gather(values: NDArray[Any], starts: Ints, counts: Ints) -> NDArray[Any]:
    """values[start : start + count] for each start, one after another."""
    # The indexes take eight times the room of bytes. A few at a time, they stay in the processor's cache.
    parts = (slice(first, first + _AT_ONCE) for first in range(0, len(starts), _AT_ONCE))
    return np.concatenate([values[:0], *(values.take(runs(starts[part], counts[part])) for part in parts)])


def sums(values: Hashes, firsts: Ints, ends: Ints) -> Hashes:
    """The sum of values[first:end] for each pair, modulo 2**64."""
    totals = np.zeros(len(values) + 1, np.uint64)
    values.cumsum(out=totals[1:])
    return totals[ends] - totals[firsts]


def hash_spans(buffer: Bytes, starts: Ints, ends: Ints) -> Hashes:
    """A hash of each span of a padded buffer, taken eight bytes at a time."""
    lengths = ends - starts
    counts = (lengths >> 3) + 1
    after = counts.cumsum()
    offsets = runs(starts, counts, 8)
    # A view with a stride of one byte reads a 64-bit word at any offset. A span's last word is cut to fit.
    words: Hashes = np.ndarray((len(buffer) - 7,), "<u8", buffer, strides=(1,))[offsets]
    words[after - 1] &= _LOW_BYTES[lengths & 7]
    # Each word is salted with its place in the span, so that their sum depends on their order.
    offsets -= starts.repeat(counts)
    words += (offsets.view(np.uint64) + np.uint64(1)) * ODD
    words = _stir(words)
    words ^= words >> np.uint64(29)
    return sums(words, after - counts, after)


def hash_joined(data: bytes) -> tuple[Ints, Hashes]:
    """For texts that each end in NUL: where each starts (and the last ends), and their hashes."""
    buffer = padded(data)
    bounds = np.concatenate([[0], (buffer[:-8] == 0).nonzero()[0] + 1])
    return bounds, hash_spans(buffer, bounds[:-1], bounds[1:] - 1)


def hash_texts(texts: list[str]) -> Hashes:
    return hash_joined("".join(text.replace("\0", "") + "\0" for text in texts).encode())[1]


def hash_of(text: str) -> int:
    return int(hash_texts([text])[0])


def distinct(values: NDArray[Any]) -> NDArray[Any]:
    """The sorted distinct values. Several times faster than `np.unique` on integers."""
    ordered = np.sort(values)
    fresh = np.ones(len(ordered), bool)
    np.not_equal(ordered[1:], ordered[:-1], out=fresh[1:])
    return ordered[fresh]


def count_pairs(firsts: Ints, seconds: Ints) -> dict[tuple[int, int], int]:
    """How often each pair of numbers under 2**31 stands in one row, in order of the pairs."""
    pairs, counts = np.unique(firsts.astype(np.int64) << 32 | seconds, return_counts=True)
    return {divmod(pair, 1 << 32): n for pair, n in zip(pairs.tolist(), counts.tolist(), strict=True)}


def repeated(hashes: Hashes) -> Bools:
    """Which rows have a hash that another row has too."""
    order = hashes.argsort()
    ordered = hashes[order]
    same = (ordered[1:] == ordered[:-1]).nonzero()[0]
    found = np.zeros(len(hashes), bool)
    found[order[same]] = found[order[same + 1]] = True
    return found


def group(hashes: Hashes) -> tuple[Ints, Ints]:
    """Numbers equal hashes alike. Returns each row's number and each number's first row."""
    kinds = distinct(hashes)
    numbers = np.arange(len(kinds))
    # A table of the top bits answers most rows at once; a search settles the rest.
    bits = min(20, len(kinds).bit_length() + 5)
    table = np.zeros(1 << bits, np.int32)
    shift = np.uint64(64 - bits)
    table[(kinds >> shift).view(np.int64)] = numbers
    labels = table[(hashes >> shift).view(np.int64)].astype(np.int64)
    wrong = (kinds[labels] != hashes).nonzero()[0]
    labels[wrong] = kinds.searchsorted(hashes[wrong])
    firsts = np.empty(len(kinds), np.int64)
    firsts[labels[::-1]] = np.arange(len(labels) - 1, -1, -1)
    return labels, firsts


def repeats_within(scopes: Ints, hashes: Hashes) -> tuple[Ints, Ints]:
    """The rows whose hash an earlier row of their scope has, and for each the first such row."""
    labels, firsts = group(mix(hashes, scopes))
    later = (firsts[labels] != np.arange(len(hashes))).nonzero()[0]
    return later, firsts[labels[later]]


class Finder:
    """Finds hashes among sorted keys, several times faster than a binary search."""

    def __init__(self, keys: Hashes) -> None:
        self._keys = keys
        # Hashes are spread evenly, so their top bits say nearly where they stand.
        bits = max(len(keys).bit_length(), 1)
        self._shift = np.uint64(64 - bits)
        self._buckets = np.zeros((1 << bits) + 1, np.int32)
        for first in range(0, len(keys), _KEYS_AT_ONCE):
            tops = (keys[first : first + _KEYS_AT_ONCE] >> self._shift).view(np.int64)
            np.add.at(self._buckets[1:], tops, np.int32(1))
        self._buckets.cumsum(out=self._buckets)

    def slots(self, hashes: Hashes) -> Ints:
        """The first place of each among the keys. What is no key gets the place after the last."""
        keys = self._keys
        slots: Ints = self._buckets.take((hashes >> self._shift).view(np.int64))
        if not len(keys):
            return slots
        behind = (keys.take(slots, mode="clip") < hashes).nonzero()[0]
        for _ in range(6):
            if len(behind) < 100:
                break
            slots[behind] += 1
            behind = behind[keys.take(slots[behind], mode="clip") < hashes[behind]]
        slots[behind] = keys.searchsorted(hashes[behind])
        slots[keys.take(slots, mode="clip") != hashes] = len(keys)
        return slots


def by_value(values: Ints) -> list[tuple[int, Ints]]:
    """Each distinct value, in order, with the rows that have it."""
    labels, firsts = group(values.astype(np.uint64) * ODD)
    # A stable sort of small numbers is a radix sort.
    order = labels.astype(np.min_scalar_type(len(firsts))).argsort(kind="stable").astype(np.int32)
    rows = np.split(order, np.bincount(labels).cumsum()[:-1])
    return sorted(zip(values[firsts].tolist(), rows, strict=False), key=lambda pair: pair[0])
