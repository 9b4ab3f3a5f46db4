"""From the example filter's results to the rows that an editor is sent."""

import zlib
from typing import TYPE_CHECKING

from lexlint.editing import places
from lexlint.errors import LexlintError
from lexlint.examples.entries.lexemes import Lexeme
from lexlint.lsp.rankings import RankedEntry, RankedExample, RankedSense

if TYPE_CHECKING:
    from lexlint.examples import Example


def tidied(text: str) -> str:
    return " ".join(text.split())


def sense_named(lexeme: Lexeme, name: str | None) -> int | None:
    ids = [sense.id for sense in _senses(lexeme)]
    if name is None:
        return 0 if ids else None
    if name not in ids:
        raise LexlintError("The entry's senses have changed. Find the examples again.")
    return ids.index(name)


def ranked_entry(lexeme: Lexeme, examples: "list[Example]") -> RankedEntry:
    senses = _senses(lexeme)
    rows = [
        RankedExample(
            tidied(each.sentence.text),
            each.score,
            each.keep,
            # The row shows the decision, which may change while it is open.
            each.reasons if each.decision is None else each.reasons[1:],
            in_entry=False,
            source=each.sentence.source or None,
            sense=None if each.sense is None else senses[each.sense].id,
            good=each.decision,
            span=_span(each),
            file=each.sentence.file or None,
            last_resort=each.last_resort,
        )
        for each in examples
    ]
    entry = RankedEntry("", "", senses, rows)
    follow(entry, lexeme)
    return entry


def follow(entry: RankedEntry, lexeme: Lexeme) -> None:
    """Brings up to date what the rows say of the entry."""
    entry.id, entry.key, entry.headword = places.entry_id(lexeme.entry), lexeme.key, lexeme.headword
    entry.senses = _senses(lexeme)
    held = {each.text: None if n is None else entry.senses[n].id for n, each in lexeme.citations}
    ids = {sense.id for sense in entry.senses}
    for row in entry.examples:
        row.in_entry = row.text in held
        row.sense = held.get(row.text, row.sense if row.sense in ids else None)


def _senses(lexeme: Lexeme) -> list[RankedSense]:
    """An id names the sense's place and meaning, so that it fits no other sense after an edit."""
    labels = [sense.gloss[:100] or f"sense {n}" for n, sense in enumerate(lexeme.senses, 1)]
    return [RankedSense(f"{n}:{zlib.crc32(label.encode()):x}", label) for n, label in enumerate(labels)]


def _span(example: "Example") -> tuple[int, int] | None:
    if span := example.span:
        text, (start, end) = example.sentence.text, span
        return len(tidied(text[: start + 1])) - 1, len(tidied(text[:end]))
    return None
