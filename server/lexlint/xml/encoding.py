"""Between a file's bytes and the UTF-8 that everything else works on."""

import codecs
import re
from dataclasses import dataclass
from pathlib import Path

from lexlint import storage
from lexlint.errors import LexlintError

# How an XML file says what it is written in (XML 1.0, appendix F): first bytes, mark, encoding.
_SIGNATURES = [
    (codecs.BOM_UTF32_LE, True, "utf-32-le"),
    (codecs.BOM_UTF32_BE, True, "utf-32-be"),
    (codecs.BOM_UTF8, True, "utf-8"),
    (codecs.BOM_UTF16_LE, True, "utf-16-le"),
    (codecs.BOM_UTF16_BE, True, "utf-16-be"),
    (b"<\0?\0", False, "utf-16-le"),
    (b"\0<\0?", False, "utf-16-be"),
]
_DECLARED = re.compile(rb"""<\?xml[^>]*?encoding\s*=\s*["']([\w.:-]+)""")


@dataclass(frozen=True)
class Encoding:
    name: str = "utf-8"
    mark: bytes = b""

    @classmethod
    def of(cls, raw: bytes) -> "Encoding":
        for signature, is_mark, name in _SIGNATURES:
            if raw.startswith(signature):
                return cls(name, signature if is_mark else b"")
        declared = _DECLARED.match(raw, 0, 200)
        return cls(declared[1].decode().lower()) if declared else cls()

    def to_utf8(self, raw: bytes, path: object) -> bytes:
        """Bad bytes in a UTF-8 file pass through, to become a syntax finding in their entry."""
        body = raw[len(self.mark) :]
        if self.name == "utf-8":
            return body
        try:
            text = body.decode(self.name).encode()
            # Any even number of bytes may pass for UTF-16, but then the declaration is no longer there.
            if _DECLARED.match(body, 0, 200) and not text.startswith(b"<?xml"):
                raise UnicodeError
            return text
        except LookupError:
            raise LexlintError(f"{path}:1: the declared encoding {self.name} is unknown.") from None
        except UnicodeError as error:
            line = body.count(b"\n", 0, getattr(error, "start", 0)) + 1
            raise LexlintError(
                f"{path}:{line}: the file says it is {self.name}, but its bytes are not. "
                "Correct the encoding in its first line."
            ) from None

    def can_hold(self, text: str) -> bool:
        return text.encode(self.name, "ignore").decode(self.name) == text

    def from_utf8(self, data: bytes | bytearray) -> bytes:
        if self.name == "utf-8":
            return self.mark + data
        return self.mark + data.decode().encode(self.name, "xmlcharrefreplace")


def head_of(path: Path, size: int) -> bytes:
    """The start of a file as UTF-8, to tell what it is. What cannot be decoded is replaced."""
    raw = storage.read_bytes(path, size)
    encoding = Encoding.of(raw)
    try:
        return raw.removeprefix(encoding.mark).decode(encoding.name, "replace").encode(errors="replace")
    except (LookupError, UnicodeError):
        return raw
