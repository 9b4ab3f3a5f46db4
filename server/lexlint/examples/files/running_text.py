"""The sentences of a corpus file. Plain text may be a sentence a line, a paragraph a line, or wrapped."""

from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path

from lexlint.examples.files.sentence_files import Record, read_records, to_sentence
from lexlint.examples.sentences import MAX_SENTENCE_LENGTH, Sentence
from lexlint.examples.text import language
from lexlint.examples.text.splitting import split
from lexlint.workers import Progress

_SAMPLE_LINES = 300
_LONG_LINE = 300
_WRAP_WIDTHS = range(30, 160)


def corpus_sentences(path: Path, lang: str, progress: Progress) -> Iterator[Sentence]:
    """Leaves out rows with no text, and sentences past the limit of length, which are no examples."""
    records = read_records(path, progress)
    sample = list(islice(records, _SAMPLE_LINES))
    records, running = chain(sample, records), False
    if sample and "plain" in sample[0][1]:
        lines = [fields["text"] for _, fields in sample]
        if _is_wrapped(lines):
            records, running = _paragraphs(records), True
        else:
            running = sum(len([*split(line, lang)]) > 1 for line in lines) > len(lines) / 10
    for number, fields in records:
        text = fields.get("text")
        # A translation is that of the whole row.
        is_unit = "parse" in fields or any(value for name, value in fields.items() if "translation" in name)
        if isinstance(text, str) and not is_unit and (running or len(text) > _LONG_LINE):
            rows = [fields | {"text": part} for part in split(text, lang)]
        else:
            rows = [fields]
        for row in rows:
            if not isinstance(text, str) or 0 < len(row["text"]) <= MAX_SENTENCE_LENGTH:
                row["file"], row["headword"] = path.name, ""
                yield to_sentence(path, (number, row))


def _is_wrapped(lines: list[str]) -> bool:
    """Wrapped lines run to about one width and stop there, in mid-sentence."""
    width = sorted(map(len, lines))[len(lines) * 9 // 10]
    cut_off = sum(len(line) > 0.75 * width and not language.has_end_mark(line) for line in lines)
    punctuated = any(map(language.has_end_mark, lines))
    return width in _WRAP_WIDTHS and punctuated and cut_off > len(lines) / 3


def _paragraphs(records: Iterator[Record]) -> Iterator[Record]:
    lines: list[str] = []
    last = 0
    for number, fields in chain(records, [(-1, {"text": ""})]):
        # A text with no blank lines is cut at a sentence's end, so that it is never held whole.
        if lines and (number != last + 1 or (len(lines) > 200 and language.has_end_mark(lines[-1]))):
            yield last, {"text": "".join(lines)}
            lines = []
        text = fields["text"]
        lines.append(text if not lines or language.is_unspaced(text) else " " + text)
        last = number
