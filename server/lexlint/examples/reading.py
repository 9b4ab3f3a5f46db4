"""Reads sentences from plain text, CoNLL-U, TSV, CSV and JSON Lines, a line at a time."""

import csv
import re
from collections.abc import Callable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Any

import msgspec

from lexlint import json_lines
from lexlint.errors import LexlintError
from lexlint.examples.language import composed
from lexlint.examples.sentences import MAX_SENTENCE_LENGTH, Parse, Sentence
from lexlint.workers import Progress, silent

MAX_LINE_LENGTH = 20_000_000
MAX_SETTINGS_LENGTH = 1_000_000

Record = tuple[int, dict[str, Any]]
"""A line number, and the fields that start there."""

_FIELDS = {
    **dict.fromkeys(("text", "sentence", "example", "citation"), "text"),
    **dict.fromkeys(("headword", "lemma", "keyword"), "headword"),
    **dict.fromkeys(("date", "year"), "date"),
    **{name: name for name in ("source", "genre", "good", "version", "parse")},
}
_QUOTED_CELL = re.compile(r'"((?:[^"]|"")*+)"')


def read_sentences(path: Path) -> list[Sentence]:
    sentences = [to_sentence(path, record) for record in read_records(path)]
    if not sentences:
        raise LexlintError(f"{path}: holds no sentences.")
    return sentences


def read_settings_text(path: Path) -> str:
    text = ""
    for line in read_lines(path):
        text += line
        if len(text) > MAX_SETTINGS_LENGTH:
            raise LexlintError(f"{path}: is longer than the limit of {MAX_SETTINGS_LENGTH:,} characters.")
    return composed(text)


def read_lines(path: Path, progress: Progress = silent) -> Iterator[str]:
    try:
        # Undecodable bytes are let through as surrogates, so that their line can be named.
        with path.open(encoding="utf-8-sig", errors="surrogateescape") as file:
            size, done = path.stat().st_size, 0
            for number, line in enumerate(iter(lambda: file.readline(MAX_LINE_LENGTH + 1), ""), 1):
                if len(line) > MAX_LINE_LENGTH:
                    raise _error(path, number, f"the line is over {MAX_LINE_LENGTH:,} characters long")
                if "\0" in line or (not line.isascii() and re.search("[\udc80-\udcff]", line)):
                    raise _error(path, number, "this is not UTF-8 text, or holds a NUL. Save it as UTF-8")
                done += len(line)
                if number % 2000 == 0:
                    progress("Reading", done / max(size, done))
                yield line
    except OSError as error:
        raise LexlintError(f"{path}: cannot be read: {error.strerror}.") from error


def read_records(path: Path, progress: Progress = silent) -> Iterator[Record]:
    """The name's ending gives the format. Under another name, the first line shows JSON or CoNLL-U."""
    lines = read_lines(path, progress)
    head = list(islice(lines, 30))
    reader = READERS.get(path.suffix.lower())
    if reader is None:
        start = "".join(head).lstrip()
        is_conllu = re.match(r"(#.*\n)*1(-\d+)?(\t[^\t\n]*){9}", start[:20_000]) is not None
        reader = _json_lines if re.match(r'{\s*"', start) else _conllu if is_conllu else _plain_lines
    return reader(path, chain(head, lines))


def to_sentence(path: Path, record: Record) -> Sentence:
    number, fields = record
    if fields.get("version", 1) not in (1, "1"):
        raise _error(path, number, f"this row is of version {fields['version']}; this lexlint reads 1")
    if isinstance(fields.get("date"), int):
        fields["date"] = str(fields["date"])
    try:
        sentence = msgspec.convert(fields, Sentence)
    except msgspec.ValidationError as error:
        raise _error(path, number, str(error)) from error
    if not sentence.text.strip():
        raise _error(path, number, "the text is empty")
    if len(sentence.text) > MAX_SENTENCE_LENGTH:
        raise _error(path, number, f"the sentence is over {MAX_SENTENCE_LENGTH:,} characters long")
    return sentence


def _error(path: Path, number: int, cause: str) -> LexlintError:
    return LexlintError(f"{path}:{number}: {cause}.")


def _field_name(label: str) -> str | None:
    return _FIELDS.get(label.strip().lower())


def _plain_lines(path: Path, lines: Iterator[str]) -> Iterator[Record]:
    # Blank lines are left out, but the gap in the numbers still shows where a paragraph ends.
    return ((number, {"text": line.strip(), "plain": True}) for number, line in _filled(lines))


def _filled(lines: Iterator[str]) -> Iterator[tuple[int, str]]:
    return ((number, line) for number, line in enumerate(lines, 1) if not line.isspace())


def _json_lines(path: Path, lines: Iterator[str]) -> Iterator[Record]:
    decode = msgspec.json.Decoder(dict[str, Any]).decode
    for number, line in _filled(lines):
        json_lines.refuse_merge_marker(line, f"{path}:{number}")
        try:
            row = decode(line.lstrip("\ufeff"))
        except (msgspec.DecodeError, RecursionError) as error:
            raise _error(path, number, f"each line must be one JSON object ({error})") from error
        # A field's own name wins over another name for it.
        labels = sorted(row, key=lambda label: label == _field_name(label))
        yield number, {name: row[k] for k in labels if (name := _field_name(k)) and row[k] is not None}


def _split_at_tabs(lines: Iterator[str]) -> Iterator[tuple[int, list[str]]]:
    """Corpora leave quotation marks bare and spreadsheets quote whole cells; this reads both."""
    for number, line in enumerate(lines, 1):
        cells = line.rstrip("\n").split("\t")
        if '"' in line:
            cells = [m[1].replace('""', '"') if (m := _QUOTED_CELL.fullmatch(c)) else c for c in cells]
        yield number, cells


def _rows(path: Path, lines: Iterator[str], separator: str, skipped: int) -> Iterator[tuple[int, list[str]]]:
    if separator == "\t":
        yield from ((skipped + number, cells) for number, cells in _split_at_tabs(lines))
        return
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    number = skipped + 1
    try:
        for cells in reader:
            yield number, cells
            number = skipped + reader.line_num + 1
    except csv.Error as error:
        raise _error(path, number, f"the row is broken; check its quotation marks ({error})") from error


def _header(path: Path, lines: Iterator[str]) -> tuple[int, str, list[str | None]]:
    for number, line in enumerate(islice(lines, 30), 1):
        # The separator that gives most columns; a lone column is split at tabs, so commas are safe.
        splits = [(mark, [label.strip(' "\n') for label in line.split(mark)]) for mark in "\t,;|"]
        separator, labels = max(splits, key=lambda split: sum(map(bool, map(_field_name, split[1]))))
        own = {label.lower() for label in labels}
        names = [
            name if (name := _field_name(label)) == label.lower() or name not in own else None
            for label in labels
        ]
        if "text" in names:
            if repeated := next((name for name in names if name and names.count(name) > 1), None):
                raise _error(path, number, f"two columns give the {repeated}. Rename one")
            return number, separator, names
    raise _error(path, 1, "the table needs a header row that names a `text` or `sentence` column")


def _table(path: Path, lines: Iterator[str]) -> Iterator[Record]:
    skipped, separator, names = _header(path, lines)
    for number, cells in _rows(path, lines, separator, skipped):
        cells = [cell.strip() for cell in cells]
        if not any(cells) or list(map(_field_name, cells)) == names:
            continue
        # A short row may only lack empty cells, but not if a quoted cell broke off in it.
        broken_off = len(cells) < len(names) and "".join(cells).count('"') % 2
        if any(cells[len(names) :]) or len(cells) <= names.index("text") or broken_off:
            raise _error(path, number, f"the row has {len(cells)} cells, but the header has {len(names)}")
        yield number, {name: cell for name, cell in zip(names, cells, strict=False) if name}


def _conllu(path: Path, lines: Iterator[str]) -> Iterator[Record]:
    fields: dict[str, Any] = {}
    rows: list[list[str]] = []
    surface: list[str] = []
    joined_until = 0
    for number, line in enumerate(chain(lines, ["\n"]), 1):
        if line.startswith("#"):
            label, _, value = line[1:].partition("=")
            if name := _field_name(label.strip().removeprefix("meta::")):
                fields[name] = value.strip()
        elif not line.isspace():
            cells = line.strip().split("\t")
            if len(cells) != 10 or not (ids := re.fullmatch(r"(\d{1,6})(?:([-.])(\d{1,6}))?", cells[0])):
                raise _error(path, number, "a CoNLL-U line needs a number and 9 more columns, with tabs")
            if not ids[2]:
                rows.append(cells)
                if int(ids[1]) != len(rows):
                    raise _error(path, number, f"word {len(rows)} should come here, or a blank line above")
            if ids[2] != "." and int(ids[1]) > joined_until:
                surface.append(cells[1] if "SpaceAfter=No" in cells[9] else cells[1] + " ")
                joined_until = int(ids[3] or 0)
        elif rows:
            fields.setdefault("text", "".join(surface).strip())
            first = number - len(rows)
            yield first, fields | {"parse": _parse(path, first, rows)}
            fields, rows, surface, joined_until = {}, [], [], 0


def _parse(path: Path, number: int, rows: list[list[str]]) -> Parse:
    _, words, *columns = zip(*rows, strict=True)
    lemmas, tags, native, features, heads, relations = (
        tuple("" if cell == "_" else cell for cell in column) for column in columns[:6]
    )
    try:
        return Parse(words, lemmas, tags, native, features, tuple(int(h or -1) for h in heads), relations)
    except ValueError as error:
        raise _error(path, number, f"the parse of this sentence is broken: {error}") from error


READERS: dict[str, Callable[[Path, Iterator[str]], Iterator[Record]]] = {
    **dict.fromkeys((".jsonl", ".ndjson", ".json"), _json_lines),
    **dict.fromkeys((".tsv", ".tab", ".csv"), _table),
    **dict.fromkeys((".conllu", ".conll"), _conllu),
}
