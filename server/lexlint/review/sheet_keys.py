"""The key at the end of each row of a sheet.

A spreadsheet turns headwords into dates and letters into question marks. So the key, in plain letters
and digits, holds all that a decision needs, and no cell has to survive but those that a reviewer fills.
"""

import zlib
from base64 import b32decode, b32encode
from typing import Self
from unicodedata import normalize

import msgspec

from lexlint.dictionary.opening import Dictionary
from lexlint.engine.approvals import Approval, Excerpt, excerpt_of
from lexlint.engine.changes import digest
from lexlint.engine.verdicts import Decision
from lexlint.findings import Finding

# A key begins with this and its version.
SIGN = "LX"
MOST_FIXES = 5
_MOST_BYTES = 1_000_000


class Key(msgspec.Struct, array_like=True, omit_defaults=True):
    # What `intended` stores.
    intended: Decision
    file: str = ""
    word_is_right: Decision | None = None
    fixes: list[Approval] = []
    excerpt: Excerpt | None = None
    # To tell whether someone has typed into the cell that shows the fix.
    fix_cell: str = ""
    # In the table of words: the word as this place has it, and its other places.
    word: str = ""
    others: list["Key"] = []

    @classmethod
    def of(cls, finding: Finding, dictionary: Dictionary, file: str, fix_cell: str) -> Self:
        excerpt = excerpt_of(finding)
        return cls(
            Decision.on(finding, "intended"),
            file,
            Decision.word_is_right(finding, dictionary) if finding.variant_title else None,
            Approval.of_each(finding, finding.fixes[:MOST_FIXES], excerpt),
            excerpt,
            digest_of_cell(fix_cell),
        )

    def written(self) -> str:
        return f"{SIGN}2{b32encode(zlib.compress(msgspec.msgpack.encode(self))).decode().rstrip('=')}"

    @classmethod
    def read(cls, text: str) -> Self:
        """Raises ValueError."""
        version, letters = text[:3], text[3:]
        try:
            data = b32decode(letters + "=" * (-len(letters) % 8))
            if version == f"{SIGN}1" and zlib.crc32(data[:-4]).to_bytes(4) == data[-4:]:
                place = msgspec.msgpack.decode(data[:-4], type=tuple[str, str, str, str])
                fields = dict(zip(("pattern", "entry", "subject", "headword"), place, strict=True))
                return cls(msgspec.convert(fields | {"verdict": "intended", "version": 1}, Decision))
            if version == f"{SIGN}2":
                inflater = zlib.decompressobj()
                packed = inflater.decompress(data, _MOST_BYTES)
                if inflater.eof:
                    return msgspec.msgpack.decode(packed, type=cls)
        except (ValueError, zlib.error, msgspec.MsgspecError):
            pass
        if version[:2] == SIGN and version[2:].isdigit() and int(version[2:]) > 2:
            raise ValueError(f"keys of version {version[2:]} are not known here. Upgrade lexlint")
        raise ValueError("the key of this row is missing or damaged. Copy it from the original report")


def digest_of_cell(text: str) -> str:
    return digest(*filter(str.isalnum, normalize("NFKC", text).upper().casefold()), size=6)
