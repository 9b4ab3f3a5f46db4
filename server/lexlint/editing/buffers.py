"""The text of a file that the editor has open."""

from pathlib import Path

from lexlint.editing.loaded import Home
from lexlint.xml.lines import Lines

Replacement = tuple[int, int, bytes]


class Buffer:
    """While it has a home, the text is the document's, so that a keystroke moves it once."""

    def __init__(self, path: Path, text: bytes) -> None:
        self.path = path
        self.home: Home | None = None
        # The edits since a copy was taken for reading off the event loop.
        self.journal: list[Replacement] | None = None
        self.last_edit = 0
        self._data: bytes | bytearray = text
        self._lines: Lines | None = None

    @property
    def data(self) -> bytes | bytearray:
        return self.home.document.data if self.home else self._data

    @property
    def lines(self) -> Lines:
        if self.home:
            return self.home.document.lines
        self._lines = self._lines or Lines(self._data)
        return self._lines

    def replace(self, start: int, end: int, text: bytes) -> None:
        self.last_edit = start
        if self.journal is not None:
            self.journal.append((start, end, text))
        if self.home:
            self.home.live.replace(self.home.document, start, end, text)
            return
        if not isinstance(self._data, bytearray):
            self._data = bytearray(self._data)
        self._data[start:end] = text
        if self._lines:
            self._lines.edited(self._data, start, end, start + len(text))

    def move_to(self, home: Home | None) -> None:
        """A new home must hold the same text."""
        if home or self.home:
            self._data, self._lines, self.home = b"" if home else bytes(self.data), None, home
