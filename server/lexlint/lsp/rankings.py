"""Ranked examples, and how an editor without the panel is shown them."""

import zlib
from pathlib import Path

import msgspec

from lexlint import storage


class RankedSense(msgspec.Struct):
    id: str
    label: str
    number: str = ""


class RankedExample(msgspec.Struct, rename="camel"):
    text: str
    score: float
    keep: bool
    reasons: list[str]
    in_entry: bool
    source: str | None
    sense: str | None
    good: bool | None
    span: tuple[int, int] | None = None
    file: str | None = None
    last_resort: bool = False
    translations: dict[str, str] = {}
    writing_system: str = ""


class RankedEntry(msgspec.Struct):
    id: str
    headword: str
    senses: list[RankedSense]
    examples: list[RankedExample]
    key: str = ""
    name: str = ""


class Ranking(msgspec.Struct, rename="camel"):
    uri: str
    entries: list[RankedEntry]
    language: str = ""
    corpus: str | None = None
    left_out: str = ""

    def entry(self, name: str) -> RankedEntry | None:
        return next((entry for entry in self.entries if entry.id == name), None)

    def note(self, name: str, text: str, good: bool) -> None:
        for example in entry.examples if (entry := self.entry(name)) else ():
            if example.text == text:
                example.good = good

    def summary(self) -> str:
        lines = [line for entry in self.entries for line in _lines(entry, with_reasons=False)]
        return "\n".join([*lines[:11], self.left_out]).strip()

    def page(self) -> Path:
        """A text file in the cache. Each has a new name, since editors do not read an open file again."""
        import platformdirs

        lines = [line for entry in self.entries for line in [*_lines(entry, with_reasons=True), ""]]
        text = "\n".join(
            [
                *lines,
                f"Language: {self.language}. {self.left_out}".strip(),
                "Accept and reject are code actions in the entry.",
                "",
            ]
        ).encode()
        folder = platformdirs.user_cache_path("lexlint") / "rankings"
        storage.make_folder(folder)
        folder.chmod(0o700)  # The corpus may be private.
        for earlier in folder.glob("examples-*.txt"):
            earlier.unlink(missing_ok=True)
        path = folder / f"examples-{zlib.crc32(text):08x}.txt"
        storage.write_atomically(path, text)
        return path


def _lines(entry: RankedEntry, with_reasons: bool) -> list[str]:
    lines = [entry.name if entry.examples else f"{entry.name}: no sentences."]
    for number, each in enumerate(entry.examples, 1):
        source = f"  [{each.source or each.file}]" if each.source or each.file else ""
        mark = "keep" if each.keep else "weak" if each.last_resort else ""
        lines.append(f"{number:3}. {each.score:.2f} {mark:4}  {each.text}{source}")
        lines += [
            f"{'':16}{reason}" for reason in (*each.translations.values(), *each.reasons) if with_reasons
        ]
    return lines
