"""The table of words for a spreadsheet. A row decides all the places of its word."""

from collections.abc import Iterator
from pathlib import Path

from msgspec.structs import replace

from lexlint.engine.approvals import context_of
from lexlint.engine.checking import Report
from lexlint.engine.word_table import Word, likely_slips
from lexlint.findings import Finding
from lexlint.report.csv_report import as_sheet
from lexlint.report.sending import SentPaths
from lexlint.review.records import names_in
from lexlint.review.sheet_keys import MOST_FIXES, Key
from lexlint.review.sheets import as_text

_HEADER = "decision,word,count,context,fix,other fixes,correction,headword,kind,file,key"
# A word with more places takes several rows, or its key would not fit in a cell.
_PLACES_IN_A_ROW = 40


def render(report: Report, separator: str = ",", output: Path | None = None) -> bytes:
    homes = {document: each for each in report.dictionaries for document in each.documents}
    names, paths = names_in(report.dictionaries), SentPaths(report, output)

    def key_of(place: Finding, file: str = "", fix: str = "") -> Key:
        key = Key.of(place, homes[place.entry.document], file, fix)
        return replace(key, word=Word([place]).text)

    def rows_of(whole: Word, is_likely: bool) -> Iterator[list[str]]:
        for start in range(0, len(whole.places), _PLACES_IN_A_ROW):
            word = Word(whole.places[start : start + _PLACES_IN_A_ROW])
            (first, *others), offered = word.places, word.replacements[:MOST_FIXES]
            # Where two are close, the column of the best stays empty.
            best, file = (
                offered[:1] if is_likely and word.has_best else [],
                paths.route(first.entry.document.path),
            )
            rest = [replace(key_of(each), fixes=[], word_is_right=None) for each in others]
            cells = [
                "",
                word.text,
                str(len(word.places)),
                " | ".join(list(dict.fromkeys(map(context_of, word.places)))[:3]),
                "".join(best),
                " ".join(f"Fix {n}: {each}." for n, each in enumerate(offered, 1) if each not in best),
                "",
                names[first.entry.document.number].of(first.entry),
                "Likely slip" if is_likely else "No list knows it",
                file,
            ]
            yield [*map(as_text, cells), replace(key_of(first, file, "".join(best)), others=rest).written()]

    slips = (
        word
        for dictionary in report.dictionaries
        for word in likely_slips(each for each in report.findings if homes[each.entry.document] is dictionary)
    )
    rows = [row for word in slips for row in rows_of(word, True)]
    rows += [row for word in report.other_words for row in rows_of(word, False)]
    return as_sheet([_HEADER.split(","), *rows], separator)
