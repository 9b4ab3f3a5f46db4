"""From the example filter's results to the rows that an editor is sent."""

import zlib
from pathlib import Path

from lexlint.dictionary.opening import open_one
from lexlint.editing import places
from lexlint.engine.checking import index_of
from lexlint.errors import LexlintError
from lexlint.examples import Example
from lexlint.examples.entries.lexemes import Lexeme, lexeme_keyed
from lexlint.examples.entries.undoing import lookalikes
from lexlint.examples.sentences import tidied
from lexlint.lsp.rankings import RankedEntry, RankedExample, RankedSense, Ranking


def sense_named(lexeme: Lexeme, name: str | None) -> int | None:
    ids = [sense.id for sense in _senses(lexeme)]
    if name is None:
        return 0 if ids else None
    if name not in ids:
        raise LexlintError("The entry's senses have changed. Find the examples again.")
    return ids.index(name)


def ranked_entry(lexeme: Lexeme, examples: list[Example]) -> RankedEntry:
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
            translations=each.sentence.translations,
            writing_system=each.sentence.writing_system,
        )
        for each in examples
    ]
    entry = RankedEntry("", "", senses, rows)
    follow(entry, lexeme)
    return entry


def follow(entry: RankedEntry, lexeme: Lexeme) -> None:
    """Brings up to date what the rows say of the entry."""
    entry.id, entry.key, entry.headword = places.entry_id(lexeme.entry), lexeme.key, lexeme.headword
    entry.name, entry.senses = lexeme.name, _senses(lexeme)
    ids = {sense.id for sense in entry.senses}
    for row in entry.examples:
        row.in_entry = bool(holders := lexeme.holders_of(row.text))
        if holders or row.sense not in ids:
            row.sense = next((entry.senses[n].id for n in holders if n is not None), None)


def follow_saved(ranking: Ranking, path: Path) -> None:
    """For a dictionary that has been closed, perhaps without saving."""
    dictionary = open_one([path])
    index = index_of(dictionary)
    for entry in ranking.entries:
        inserted = [row for row in entry.examples if row.in_entry and row.good]
        if lexeme := lexeme_keyed(dictionary, index, entry.key):
            follow(entry, lexeme)
            for row in inserted:
                row.good = True if lookalikes(row.text, lexeme) else None


def _senses(lexeme: Lexeme) -> list[RankedSense]:
    """An id names the sense's place and meaning, so that it fits no other sense after an edit."""
    labels = [(sense.gloss[:100] or f"sense {sense.number}", sense.number) for sense in lexeme.senses]
    return [RankedSense(f"{n}:{zlib.crc32(each[0].encode()):x}", *each) for n, each in enumerate(labels)]


def _span(example: Example) -> tuple[int, int] | None:
    if span := example.span:
        text, (start, end) = example.sentence.text, span
        return len(tidied(text[: start + 1])) - 1, len(tidied(text[:end]))
    return None
