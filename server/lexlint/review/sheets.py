"""The decisions and corrections that reviewers write into a CSV report."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from unicodedata import normalize

from msgspec.structs import replace

from lexlint.engine.approvals import Approval, Excerpt, Passage
from lexlint.engine.changes import WORD
from lexlint.engine.verdicts import Decision
from lexlint.engine.word_table import cased_like
from lexlint.errors import LexlintError
from lexlint.review.sheet_keys import MOST_FIXES, SIGN, Key, digest_of_cell
from lexlint.wording import printable, quoted

SEPARATORS = ",;\t|"
# Where a cell begins, also for a spreadsheet that expects another separator, and would be a formula.
_FORMULA = r"""(?:^{0}(?=[\s"]*[-+=@－＋＝＠])|(?<=[;,]){0}(?="*[-+=@]))"""
_UNGUARDED, _GUARD = (re.compile(_FORMULA.format(sign)) for sign in ("", "'"))
_SPREADSHEET_ERROR = re.compile(r"#[A-Z][A-Z/0]+[?!]|#N/A|Err:\d+")
_KEY = re.compile(rf"{SIGN}\d[A-Z2-7]{{16}}", re.IGNORECASE)
# What may stand in the decision column.
_FIXES = {f"fix {number}": number - 1 for number in range(1, MOST_FIXES + 1)}
_ANSWERS = {"intended", "mistake", "intended everywhere", "always a mistake", "word is right", *_FIXES}
_SHORT = {"i": "intended", "intended here": "intended", "m": "mistake", "w": "word is right"}
_SHORT |= {"f": "fix 1", "fix": "fix 1"}


@dataclass(frozen=True)
class Row:
    # The file and line that it was read from.
    where: str
    # The dictionary, as the report names it.
    file: str
    decision: Decision
    # The reviewer has taken this decision back.
    is_withdrawn: bool = False


def as_text(cell: str) -> str:
    return _UNGUARDED.sub("'", printable(cell))


def has_keys(head: bytes) -> bool:
    return _KEY.search(head.replace(b"\0", b"").decode("latin-1")) is not None


def read(path: Path, text: str, is_unicode: bool) -> list[Row]:
    """The rows that have a decision or a correction. If one cannot be understood, none is returned.

    A file that `is_unicode` is known to have kept every letter that was typed.
    """
    rows: list[Row] = []
    for line, cells in _table(path, text):
        written, key = normalize("NFKC", cells["decision"]).casefold(), cells["key"].strip(" '\xa0").upper()
        answer = " ".join(re.findall(r"[^\W\d_]+|\d+|[^\s\"'.!_-]", written))
        answer = _SHORT.get(answer, answer)
        # A row with neither a key nor a verdict is a title, a total, a note or the header again.
        is_finding = answer in _ANSWERS or key.startswith(SIGN) or bool(cells["correction"] and not written)
        if not is_finding or not (written or cells["correction"]):
            continue
        try:
            if cells.get("check") == "syntax-error":
                if answer in _FIXES or cells["correction"]:
                    raise ValueError("a syntax error takes no correction. Mend it in the file")
                continue  # It has to be mended, whatever is said of it.
            if written and answer not in _ANSWERS:
                raise ValueError(
                    f"{quoted(cells['decision'])} is not a decision. Write fix, mistake, intended, "
                    "word is right, intended everywhere or always a mistake, or leave the cell empty"
                )
            known = Key.read(key)
            decided = _of_a_word if known.word else _decided
            file = cells.get("file", "").removeprefix("'") or known.file
            rows += (Row(f"{path}:{line}", file, each) for each in decided(answer, cells, known, is_unicode))
        except ValueError as error:
            raise LexlintError(f"{path}:{line}: {error}. Nothing was imported.") from None
    return rows


def _decided(answer: str, cells: dict[str, str], key: Key, is_unicode: bool) -> Iterator[Decision]:
    """Raises ValueError, as do the functions below."""
    if key.intended.entry is None and answer in _FIXES:
        answer = "mistake"  # A question shows no fix to approve. Its places are listed next time.
    approval = _approved(answer, cells, key, is_unicode)
    if approval and answer.startswith(("intended", "word")):
        raise ValueError(f"the row says “{answer}” and has a correction. Clear one of them")
    if approval or answer == "mistake":
        yield replace(key.intended, verdict="mistake", declined="", approval=approval)
    if answer == "intended":
        yield key.intended
    elif answer == "intended everywhere":
        yield Decision.wide(key.intended.pattern, "intended")
    elif answer == "always a mistake":
        yield Decision.wide(key.intended.pattern, "mistake")
    elif answer == "word is right":
        if key.word_is_right is None:
            raise ValueError("this row is not about one word. Write intended")
        yield key.word_is_right


def _of_a_word(answer: str, cells: dict[str, str], key: Key, is_unicode: bool) -> Iterator[Decision]:
    """The row stands for all the places of its word. A correction is typed for the word alone."""
    answer = "word is right" if answer == "intended" else answer
    before, passage, after = key.excerpt or ("", Passage(key.word), "")
    left, _, right = passage.found.partition(key.word)
    alone = replace(key, excerpt=Excerpt(before + left, Passage(key.word), right + after))
    first, *wider = _decided(answer, cells, alone, is_unicode)
    if first.entry is None:
        yield from (first, *wider)
        return
    text = first.approval.text if first.approval else ""
    if text and not cells["correction"]:
        text = text[len(left) : len(text) - len(right)]
    for place in (key, *key.others):
        approval = None
        if text and place.excerpt:
            approval = Approval.of_word(
                place.excerpt.passage, place.word, cased_like(place.word, key.word, text)
            )
        yield replace(place.intended, verdict="mistake", declined="", approval=approval)
    yield from wider


def _approved(answer: str, cells: dict[str, str], key: Key, is_unicode: bool) -> Approval | None:
    if cells["correction"] and key.intended.entry is None:
        raise ValueError("this row is a question. Answer it with mistake or intended")
    if (cells["correction"] or answer in _FIXES) and key.intended.anchor is None:
        raise ValueError("this sheet is from an earlier lexlint, and takes no corrections. Make a new one")
    if cells["correction"]:
        if key.excerpt is None:
            raise ValueError("this row has no text that could be retyped. Correct it in the dictionary")
        text = _typed(cells["correction"], key.excerpt, is_unicode)
        if text != printable(key.excerpt.passage.found):
            return Approval(key.excerpt.passage, text)
        if answer in _FIXES:
            raise ValueError("the correction is the same as what was found. Change it or clear it")
    shown = cells.get("fix", "")
    is_a_mistake = answer in _FIXES or "mistake" in answer
    if is_a_mistake and is_unicode and shown and key.fix_cell not in ("", digest_of_cell(shown)):
        raise ValueError("the column “fix” has been changed. Type the right text under “correction”")
    if answer not in _FIXES:
        return None
    if _FIXES[answer] >= len(key.fixes):
        raise ValueError("this row shows no such fix. Write mistake, or type a correction")
    return key.fixes[_FIXES[answer]]


def _typed(text: str, excerpt: Excerpt, is_unicode: bool) -> str:
    """What is to stand in place of the passage, unless a spreadsheet or a misreading has spoilt it."""
    before, found, after = excerpt.before.lstrip(), excerpt.passage.found, excerpt.after.rstrip()
    if text.count("\ufffd") > found.count("\ufffd") or (
        not is_unicode and text.count("?") > found.count("?")
    ):
        raise ValueError(f"{quoted(text)} may have lost letters. Save the sheet as “CSV UTF-8”")
    if _SPREADSHEET_ERROR.fullmatch(text):
        raise ValueError("the spreadsheet took the correction for a formula. Type an apostrophe before it")
    text = text if _GUARD.search(found) else _GUARD.sub("", text)
    words, own = WORD.findall(text), WORD.findall(found)
    neighbours = (WORD.findall(before)[-1:], words[:1]), (WORD.findall(after)[:1], words[-1:])
    if len(words) <= len(own) or not any(
        one and one == other and one[0] not in own for one, other in neighbours
    ):
        return text
    if text.startswith(before) and text.endswith(after) and len(text) > len(before + after):
        return text[len(before) : len(text) - len(after)].strip()  # The whole context was retyped.
    raise ValueError(f"{quoted(text)} repeats a word beside {quoted(found)}. Type only what replaces that")


def _table(path: Path, text: str) -> Iterator[tuple[int, dict[str, str]]]:
    """The rows under the header, each with the line at which it starts."""
    lines = io.StringIO(text, newline=None)
    above, separator, names = _header(path, lines)
    reader, line = csv.reader(lines, delimiter=separator, skipinitialspace=True), above + 1
    try:
        for cells in reader:
            row = dict.fromkeys(("decision", "correction", "key"), "") | dict(
                zip(names, map(str.strip, cells), strict=False)
            )
            # A quotation mark that is never closed swallows the rows below it, decisions and all.
            if any("\n" in cell and _KEY.search(cell) for cell in cells):
                raise csv.Error("a cell runs on into the next row")
            yield line, row
            line = above + reader.line_num + 1
    except csv.Error as error:
        raise LexlintError(
            f"{path}:{line}: the row is broken; check its quotation marks ({error})."
        ) from None


def _header(path: Path, lines: Iterator[str]) -> tuple[int, str, list[str]]:
    for number, line in zip(range(1, 101), lines, strict=False):
        for separator in SEPARATORS:
            names = [re.sub(r"^\W+|\W+$", "", name).casefold() for name in line.split(separator)]
            if {"decision", "key"} <= set(names):
                for name in ("decision", "correction"):
                    if names.count(name) > 1:
                        raise LexlintError(f"{path}:{number}: two columns are called {name}. Rename one.")
                return number, separator, names
    raise LexlintError(
        f"{path}:1: no header row names the columns “decision” and “key”. "
        "Import a CSV report of lexlint, or the file that Save in its HTML report gives."
    )
