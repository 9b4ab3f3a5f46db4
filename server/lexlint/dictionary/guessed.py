"""The format of a file that no dialect knows, guessed alike for all the files of its kind in a folder."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from statistics import multimode
from typing import Any

import msgspec

from lexlint import formats
from lexlint.dictionary.settings import Settings, own_dialect, sign_of
from lexlint.errors import LexlintError
from lexlint.formats.dialect import Dialect
from lexlint.formats.paths import OPENING_TEXT
from lexlint.xml.encoding import head_of

_SAMPLE_BYTES, _BYTES_OF_A_FILE, _FILES = 450_000, 75_000, 200
_NUMBERING = "[0-9][A-Z]?"
_TAG_NAME = re.compile(rb"<([^\s<>/!?]+)")


class GuessedDialect(Dialect, frozen=True):
    # As `[format]` would hold it.
    table: dict[str, Any] = {}  # noqa: RUF012 (msgspec copies it.)

    @property
    def assumptions(self) -> str:
        records, senses = (
            " or ".join(f"<{name}>" for name in sorted(each)) for each in (self.records, self.senses)
        )
        headword = " or ".join(self.headword).replace(OPENING_TEXT, "its opening text")
        return (
            f"its format was guessed: {records} is taken for an entry, {headword} for its "
            f"headword, and {senses or 'nothing'} for a sense. "
            "`lexlint init` writes the guess down, for you to correct."
        )


class Guesser:
    """A guess holds for all files of its kind, so that they can be one dictionary."""

    def __init__(self, *known: Dialect) -> None:
        self._dialects: list[Dialect] = [each for each in known if isinstance(each, GuessedDialect)]
        self._refused: set[tuple[Path, bytes]] = set()

    def __call__(self, path: Path, data: bytes, settings: Settings) -> Dialect | None:
        if settings.format:  # The project has said what its dictionaries are.
            return None
        if dialect := formats.detect(data, self._dialects):
            return dialect
        tags = _TAG_NAME.findall(data, 0, _BYTES_OF_A_FILE)
        kind = path.parent, b" ".join([*tags[:1], *multimode(tags)[:1]])
        if kind in self._refused or (table := _guessed_table(path, data)) is None:
            self._refused.add(kind)
            return None
        dialect = own_dialect(table | {"sign": sign_of(table["records"])})
        self._dialects.append(GuessedDialect(**msgspec.structs.asdict(dialect), table=table))
        return self._dialects[-1]


def _guessed_table(path: Path, data: bytes) -> dict[str, Any] | None:
    from lexlint.formats.guessing import guess_format

    samples = list[bytes]()
    for head in _heads_like(path, data):
        samples.append(head)
        if sum(map(len, samples)) >= _SAMPLE_BYTES or len(samples) == _FILES:
            break
    if len(samples) == 1:
        samples = [data[:_SAMPLE_BYTES]]
    table = guess_format(samples)
    # Where entries have numbered names, such as H1 and H2A, the rarer may come only after the sample.
    stems = {re.sub(f"{_NUMBERING}$", "", name) for name in table["records"]} if table else set()
    if table and len(table["records"]) > len(stems) == 1:
        names = re.findall(rb"</(%b%b)>" % (re.escape(min(stems).encode()), _NUMBERING.encode()), data)
        table["records"] = sorted({*table["records"], *map(bytes.decode, set(names))})
    return table


def _heads_like(path: Path, data: bytes) -> Iterator[bytes]:
    """Of the files beside it that have its root and most of its tags, and its own. The largest first."""
    own, sizes = data[:_BYTES_OF_A_FILE], {path.name: len(data)}
    root, tags = formats.root_name(own), set(_TAG_NAME.findall(own))
    with suppress(OSError):
        beside = (each for each in path.parent.iterdir() if each.suffix == path.suffix and each.is_file())
        sizes |= {each.name: each.stat().st_size for each in beside}
    for name in sorted(sizes, key=lambda name: (-sizes[name], name))[:_FILES]:
        with suppress(LexlintError):
            head = own if name == path.name else head_of(path.with_name(name), _BYTES_OF_A_FILE)
            if formats.root_name(head) == root:
                theirs = set(_TAG_NAME.findall(head))
                if len(tags & theirs) > min(len(tags), len(theirs)) / 2:
                    yield head
