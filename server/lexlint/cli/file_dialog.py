"""Windows' own dialog for opening a file, for a launcher that is double-clicked. No Tk is installed there."""

import ctypes
import sys
from collections.abc import Iterable
from ctypes import c_uint16, c_uint32, c_void_p, c_wchar_p
from pathlib import Path

assert sys.platform == "win32"

_LONGEST_PATH = 32_768
# The file must exist; no box for read-only; the current folder stays.
_FLAGS = 0x1000 | 0x4 | 0x8


class _Request(ctypes.Structure):
    """OPENFILENAMEW."""

    _fields_ = (
        *(("size", c_uint32), ("owner", c_void_p), ("instance", c_void_p), ("filter", c_void_p)),
        *(("own_filter", c_void_p), ("own_filter_size", c_uint32), ("filter_number", c_uint32)),
        *(("file", c_void_p), ("file_size", c_uint32), ("name", c_void_p), ("name_size", c_uint32)),
        *(("folder", c_wchar_p), ("title", c_wchar_p), ("flags", c_uint32), ("offsets", c_uint16 * 2)),
        *(("unused", c_void_p * 5), ("more_flags", c_uint32 * 2)),
    )


def ask_for_file(title: str, suffixes: Iterable[str]) -> Path | None:
    patterns = ";".join(f"*{each}" for each in suffixes)
    kinds = ctypes.create_unicode_buffer(f"Dictionaries\0{patterns}\0All files\0*.*\0")
    file = ctypes.create_unicode_buffer(_LONGEST_PATH)
    request = _Request(
        size=ctypes.sizeof(_Request),
        filter=ctypes.addressof(kinds),
        file=ctypes.addressof(file),
        file_size=_LONGEST_PATH,
        title=title,
        flags=_FLAGS,
    )
    return Path(file.value) if ctypes.windll.comdlg32.GetOpenFileNameW(ctypes.byref(request)) else None
