"""A large text in a sixth of the memory or less, for when only bits of it are still read."""

import zlib
from functools import lru_cache

from lexlint.workers import each

_PIECE = 1 << 15
_QUICKEST, _NO_HEADER = 1, -15


# The rules work through a block's entries one after another, so its pieces are asked for again and again.
@lru_cache(maxsize=128)
def _opened(piece: bytes) -> bytes:
    return zlib.decompress(piece, _NO_HEADER, _PIECE)


class Compressed:
    """It is sliced and compared as bytes are."""

    def __init__(self, data: bytes) -> None:
        def compress(start: int) -> bytes:
            return zlib.compress(data[start : start + _PIECE], _QUICKEST, _NO_HEADER)

        self._size, self._pieces = len(data), each(compress, range(0, len(data), _PIECE))

    def __len__(self) -> int:
        return self._size

    def __getitem__(self, span: slice) -> bytes:
        start, end, _ = span.indices(self._size)
        numbers = range(start // _PIECE, (end + _PIECE - 1) // _PIECE)
        return b"".join(
            _opened(self._pieces[n])[max(start - n * _PIECE, 0) : end - n * _PIECE] for n in numbers
        )

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, bytes | bytearray)
            and len(other) == self._size
            and all(
                other.startswith(_opened(piece), number * _PIECE) for number, piece in enumerate(self._pieces)
            )
        )

    def expanded(self) -> bytearray:
        """With no second copy on the way."""
        data = bytearray(self._size)
        for number, piece in enumerate(self._pieces):
            data[number * _PIECE : (number + 1) * _PIECE] = _opened(piece)
        return data


Text = bytes | bytearray | Compressed
