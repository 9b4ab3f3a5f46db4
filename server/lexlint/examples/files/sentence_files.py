"""Reads sentences from plain text, CoNLL-U, TSV, CSV, JSON Lines and interlinear texts, a few at a time."""

import csv
import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, groupby, islice
from pathlib import Path
from sys import intern
from typing import Any

import msgspec

from lexlint import json_lines
from lexlint.checks.spelling import built_in
from lexlint.errors import LexlintError
from lexlint.examples.files.flextext import read_flextext
from lexlint.examples.sentences import CIRCUMSTANCES, MAX_SENTENCE_LENGTH, Parse, Sentence
from lexlint.facts.folding import composed
from lexlint.workers import Progress, silent
from lexlint.xml.encoding import head_of

MAX_LINE_LENGTH = 20_000_000
MAX_SETTINGS_LENGTH = 1_000_000
FLEXTEXT = ".flextext"

Record = tuple[int, dict[str, Any]]
"""A line number, and the fields that start there."""
Reader = Callable[[Path, Iterator[str]], Iterator[Record]]

_FIELDS = {
    **dict.fromkeys(("text", "sentence", "example", "citation"), "text"),
    **dict.fromkeys(("headword", "lemma", "keyword"), "headword"),
    **dict.fromkeys(("date", "year"), "date"),
    **{name: name for name in ("source", "genre", "good", "version", "parse")},
    **{name: name for name in ("translations", "writing_system", *CIRCUMSTANCES)},
}
# "Free translation (en)", "translation_pt-BR", "English translation". But "translation_id" is no Indonesian.
_TRANSLATION = re.compile(
    r"(?:(?!free)(\w+) )?(?:free[ _-]?)?translation(?!_id$)(?:[ _:(\[-]+(\w[\w-]*)[)\]]?)?", re.IGNORECASE
)
_UD_TRANSLATION = re.compile(r"^text(?=_[a-z]{2,3}$)")
# How files begin that would pass for plain text, or be blamed for their encoding.
_NO_CORPORA = {
    rb"<\?xml|<!(?:doctype|--)|<(?!s>)\w[^<>]*>\s*<": "is XML or HTML",
    rb"%PDF|{\\rtf|PK\x03\x04|(?:\xef\xbf\xbd)+\x11": "is a document or an archive",
    rb"\\\w+\s(?:.*?\n\\\w+\s){2}": "has backslash markers, as a Toolbox file does",
    rb'File type = "ooText|WEBVTT|\d+\s+[\d:,]+ --> ': "holds subtitles or time-aligned annotations",
}
_SETTING = re.compile(r"""\s*(?:\w[\w.-]* = |\[+[\w.]+]+$|"[^"]*": |[][{}],?$|\[\s*{")""")
_CONLLU_LINE = re.compile(r"\d{1,6}([-.]\d{1,6})?(\t[^\t]*){9}")
_AS_WRITTEN: dict[str, Any] = dict.fromkeys(("feats", "deps", "misc"), lambda cells, at: cells[at])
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
    reader = READERS.get(path.suffix.lower())
    opening = head_of(path, 4000).lstrip() if path.is_file() else b""  # A pipe can be read only once.
    if opening.startswith(b"<") and b"<interlinear-text" in opening:
        return read_flextext(path, progress)
    for sign, kind in _NO_CORPORA.items():
        if re.match(sign, opening, re.IGNORECASE | re.DOTALL):
            raise _no_corpus(path, kind)
    if path.suffix.lower() == FLEXTEXT and path.exists():
        raise _no_corpus(path, "has no interlinear text")
    lines = read_lines(path, progress)
    head = list(islice(lines, 30))
    if reader is None:
        start = "".join(head).lstrip()
        is_conllu = re.match(r"(#.*\n)*1(-\d+)?(\t[^\t\n]*){9}", start[:20_000]) is not None
        reader = _json_lines if re.match(r'{\s*"', start) else _conllu if is_conllu else _text_reader(head)
    settings = [bool(_SETTING.match(line)) for line in head if line.strip()]
    if reader is _plain_lines and 2 * sum(settings) > len(settings):
        raise _no_corpus(path, "holds settings or data")
    return reader(path, chain(head, lines))


def _no_corpus(path: Path, cause: str) -> LexlintError:
    return LexlintError(
        f"{path}: is not a corpus: it {cause}. Give plain text, .flextext, CoNLL-U, TSV, CSV or JSON Lines."
    )


def _text_reader(head: list[str]) -> Reader:
    """Spreadsheets save tab-delimited tables as .txt, and corpora number their lines with a tab."""
    rows = [cells for _, cells in _split_at_tabs(line for line in head if line.strip())]
    if any(len(row) > 1 and "text" in map(_field_name, row) for row in rows):
        return _table
    if rows and len(labels := re.split("[,;]", rows[0][0])) > 1 and all(map(_field_name, labels)):
        return _table
    if not rows or not all(len(row) == len(rows[0]) and sum(map(bool, row)) > 1 for row in rows):
        return _plain_lines
    column = max(range(len(rows[0])), key=lambda at: sum(len(row[at].split()) * len(row[at]) for row in rows))

    def without_header(path: Path, lines: Iterator[str]) -> Iterator[Record]:
        for number, cells in _split_at_tabs(lines):
            if "".join(cells).strip():
                if len(cells) <= column:
                    raise _error(
                        path, number, f"the row lacks column {column + 1}, which holds the sentences"
                    )
                yield number, {"text": cells[column].strip()}

    return without_header


def to_sentence(path: Path, record: Record) -> Sentence:
    number, fields = record
    if fields.get("version", 1) not in (1, "1"):
        raise _error(path, number, f"this row is of version {fields['version']}; this lexlint reads 1")
    if isinstance(fields.get("date"), int):
        fields["date"] = str(fields["date"])
    if isinstance(fields.get("translations"), str):
        fields["translation:"] = fields.pop("translations")
    if given := {k.partition(":")[2]: v for k, v in fields.items() if k.startswith("translation:") and v}:
        fields["translations"] = given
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


@lru_cache(256)
def _field_name(label: str) -> str | None:
    if found := _TRANSLATION.fullmatch(unicodedata.normalize("NFKC", label).strip()):
        name, dash, rest = (found[2] or found[1] or "").partition("-")
        codes = {each.name.lower(): code for code, each in built_in.languages().items()}
        if len(code := codes.get(name.lower(), name.lower())) <= 3:
            return f"translation:{code}{dash}{rest}"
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
    import conllu

    comments: dict[str, Any] = {}
    for is_blank, group in groupby(enumerate(lines, 1), lambda pair: pair[1].isspace()):
        block = [] if is_blank else list(group)
        numbers = [number for number, line in block if not line.startswith("#")]
        for number, line in block:
            # The library would fill a short line up, and names no line in its errors.
            if not line.startswith("#") and not _CONLLU_LINE.fullmatch(line.strip()):
                raise _error(path, number, "a CoNLL-U line needs a number and 9 more columns, with tabs")
        if block:
            try:
                text = "".join(line for _, line in block)
                tokens = conllu.parse_token_and_metadata(text, field_parsers=_AS_WRITTEN)
                given = {_UD_TRANSLATION.sub("translation", k): v for k, v in tokens.metadata.items()}
                labels = ((_field_name(k.removeprefix("meta::")), v) for k, v in given.items())
                comments |= {name: value for name, value in labels if name and value}
                if numbers:
                    parse, surface = _parse(path, numbers, tokens)
                    yield numbers[0], {"text": surface} | comments | {"parse": parse}
                    comments = {}
            except (conllu.exceptions.ParseException, ValueError) as error:
                first = (numbers or block[0])[0]
                raise _error(path, first, f"the parse of this sentence is broken: {error}") from error


def _parse(path: Path, numbers: list[int], tokens: Sequence[Any]) -> tuple[Parse, str]:
    """With the text that its tokens spell."""
    words: list[Any] = []
    joined: list[tuple[int, int, str]] = []
    surface = ""
    for number, token in zip(numbers, tokens, strict=True):
        is_written = not joined or len(words) > joined[-1][1]
        match token["id"]:
            case (first, "-", last):
                joined.append((first - 1, last - 1, token["form"]))
            case int(place):
                words.append(token)
                if place != len(words):
                    raise _error(path, number, f"word {len(words)} should come here, or a blank line above")
            case _:
                continue
        if is_written:
            surface += token["form"] + ("" if "SpaceAfter=No" in token["misc"] else " ")
    lemmas, tags, native, features, relations = (
        tuple("" if word[name] in ("_", None) else intern(word[name]) for word in words)
        for name in ("lemma", "upos", "xpos", "feats", "deprel")
    )
    heads = tuple(-1 if word["head"] is None else word["head"] for word in words)
    forms = tuple(intern(word["form"]) for word in words)
    return Parse(forms, lemmas, tags, native, features, heads, relations, tuple(joined)), surface.strip()


READERS: dict[str, Reader] = {
    **dict.fromkeys((".jsonl", ".ndjson", ".json"), _json_lines),
    **dict.fromkeys((".tsv", ".tab", ".csv"), _table),
    **dict.fromkeys((".conllu", ".conll"), _conllu),
}
