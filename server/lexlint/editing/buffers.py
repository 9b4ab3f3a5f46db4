"""The text of a file that the editor has open."""

from pathlib import Path

from lexlint.editing.loaded import LoadedFile
from lexlint.xml.lines import Lines

# Past this, reading the text afresh off the event loop is better than following the edit on it.
_LARGE_BYTES = 1_500_000


class Buffer:
    """While its file is loaded, the text is the document's, so that a keystroke moves it once."""

    def __init__(self, path: Path, text: bytes) -> None:
        self.path = path
        self.file: LoadedFile | None = None
        self.last_edit = 0
        self._data: bytes | bytearray = text
        self._lines: Lines | None = None

    @property
    def data(self) -> bytes | bytearray:
        return self.file.document.text if self.file else self._data

    @property
    def lines(self) -> Lines:
        if self.file:
            return self.file.document.text_lines
        self._lines = self._lines or Lines(self._data)
        return self._lines

    def replace(self, start: int, end: int, text: bytes) -> None:
        self.last_edit = start
        if self.file:
            self.file.live.replace(self.file.document, start, end, text)
            return
        if not isinstance(self._data, bytearray):
            self._data = bytearray(self._data)
        self._data[start:end] = text
        if self._lines:
            self._lines.edited(self._data, start, end, start + len(text))

    def move_to(self, file: LoadedFile | None) -> None:
        """The file must hold the same text."""
        if file or self.file:
            self._data, self._lines, self.file = b"" if file else bytes(self.data), None, file


def is_large(start: int, end: int, text: bytes) -> bool:
    return max(end - start, len(text)) > _LARGE_BYTES
