"""A remark that an editor made for the team would be printed with the entry.

    <def>a small fern (check this)</def>

Reminders such as “check the tone” and “Question:” are reported in notes, and in brackets in any
field. How often they occur makes no difference. These may be meant for the reader, and so are asked about:

- a question in a note, or a record of an edit (“was: …”);
- a question mark on a headword, a meaning or a label that is no question;
- what an import has put in a field of residue, as it had no other place for it.

Reminders are known in English, and the commonest in French, Spanish, Portuguese, German and Indonesian.

Fix: residue is removed, and so is a question mark once the doubt is settled. The rest needs an editor.
"""

import re
from collections.abc import Iterator
from functools import partial

import numpy as np

from lexlint.facts.block import Block
from lexlint.facts.columns import Column, Field, Role
from lexlint.facts.notation import Notation
from lexlint.facts.queries import nearest
from lexlint.findings import Finding
from lexlint.kinds.conventions import Case, Cases, FieldHabit, Residue, cases_of
from lexlint.kinds.rule import Check
from lexlint.kinds.spots import Spot, removal
from lexlint.scoring import Evidence
from lexlint.wording import quoted
from lexlint.xml.tokens import name_of

_FOR_REMARKS = ("note", "etymology", "source", None)
_WORDINGS, _LABELS = ("headword", "form", "translation", "definition"), ("part-of-speech", "grammar", "name")
_STATEMENTS = _WORDINGS + _LABELS
_VERBS = "check|verify|confirm|vérifier|verificar|revisar|comprobar|prüfen|cek|periksa"
_OBJECTS = "this|that|it|these|with|if|whether|again|the|spelling|tones?|meaning|gloss|plural|class|form"
_REMINDER = rf"""(?:(?:re|double[ -])?check|verify|confirm)(?:\ (?:{_OBJECTS})\b|:)
    | (?:needs?|has|have|still)\ (?:to\ (?:be\ )?)?(?:re)?(?:check|verif|confirm|elicit)\w*
    | to\ be\ (?:checked|verified|confirmed)\b | (?:à|a|por|zu)\ (?:vérifier|verificar|revisar|prüfen)\b"""
_CLAUSE = r"(?:\A|(?<=[;(\[.,?!^*:-])|(?<=please))\s*"
# Each with words that are quick to look for, one of which every match holds.
_REMINDER_CLUES = (b"check", b"rif", b"confirm", b"elicit", b"revisar", "prüfen".encode())
_IN_BRACKETS = re.compile(rf"(?xi) (?<=[(\[]) (?P<reminder> {_REMINDER} | check(?=[?!]) )")
_NOTE_CLUES = (
    *_REMINDER_CLUES,
    b"?",
    b":",
    b"sure",
    b"i think",
    b"i do",
    b"told",
    b"need",
    b"cek",
    b"periksa",
    b"obar",
)
_IN_NOTES: tuple[re.Pattern[str], ...] = (
    re.compile(
        rf"""(?xi) {_CLAUSE} (?P<reminder> {_REMINDER} | (?:question|query|to\ ?do)s?: )
        | \b(?P<aside> (?-i:I)\ (?:think|do\ ?n.t\ (?:think|know)|am\ not\ sure) | we\ need\ to
            | told\ (?:me|us)\ (?:th\w+|it)
            | (?:not\ |un)sure\ (?:if|about|wh\w+|how|of\ th\w+)
            | this\ needs\ to | do\ not\ (?:parse|print|publish|use): )"""
    ),
    re.compile(
        rf"""(?xi) {_CLAUSE} (?: (?P<task> (?:{_VERBS})\b(?!-) )
        | (?P<record> (?:was|formerly|originally|previously|changed\ from): ) )"""
    ),
    # Not the (?) by which a scholar warns the reader, nor a question that is quoted.
    re.compile(r"""(?P<query> (?<![(\[])\?++ ) (?!["”'’»])""", re.VERBOSE),
)
_QUERIES = re.compile(r"(?P<query>\?{2,})")
_ASKING = re.compile(
    r"""(?xi) \b(?: wh(?:o|om|ose|at|ich|en|ere|y|ither|ence) | how | you | is | are | do | does | may
    | qu(?:i|e|oi|and|el\w*|em|al|ando|anto\w*|é|ién) | [lp]\w+qu(?:el|oi|ê|e) | où | com(?:ment|bien|o) | est
    | a?onde | d[oó]nde | cómo | cuá\w+ | w(?:er|as|ann|arum|ie\w*|o\w{0,4}|e[lsmn]\w*) | \w*(?:apa|mana|kah)
    )\b | ¿"""
)
_ASKING_LANGUAGES = ("en", "eng", "fr", "fra", "pt", "por", "es", "spa", "de", "deu", "id", "ms")
_DOUBT = re.compile(r" ?(?<![?(\[])\?(?![?)\]]) ?")
# By outcome: the signal, what is said of one place, and what of many.
_KINDS = {
    "reminder": ("reminder", "{found} looks like a reminder to an editor.", "places hold a reminder"),
    "aside": ("aside", "{found} looks like a remark to the team.", "notes hold a remark to the team"),
    "task": ("aside", "{found} looks like a reminder to an editor.", "notes hold a remark to the team"),
    "record": ("record", "{found} looks like the record of an edit.", "notes say what stood there before"),
    "query": ("query", "{value} holds an open question.", "places hold an open question"),
    "doubt": ("doubt", "{value} is marked as doubtful.", "values have a question mark as a sign of doubt"),
    "residue": ("residue", "{value} was left over by an import.", "values were left over by an import"),
}


def _is_residue(field: Field) -> bool:
    return "residue" in field.key.lower()


def _doubts(block: Block, column: Column) -> Iterator[tuple[str, int, tuple[int, int]]]:
    field = column.field
    for row in column.rows_with(b"?"):
        text = column.value(row)
        if not (found := _DOUBT.search(text)) or len(text) < 3 or _ASKING.search(text):
            continue
        # It may end a question, unless we would know one by its words, or it is on a label or a name.
        is_told = field.language.partition("-")[0] in _ASKING_LANGUAGES or field.purpose in _LABELS
        if found.start() == 0 or (is_told and not _is_asked_elsewhere(block, column, row)):
            yield "doubt", row, found.span()


def _is_asked_elsewhere(block: Block, column: Column, row: int) -> bool:
    """A question has its mark in the entry's other languages too."""
    entry = block.entry_number(int(column.nodes[row]))
    return any(
        entry in block.remember((_doubts, other.field), partial(_entries_asking, block, other))
        for other in block.columns
        if other.field.purpose in _WORDINGS and other.field.language != column.field.language
    )


def _entries_asking(block: Block, column: Column) -> set[int]:
    return set(block.entries_at(column.nodes[column.rows_with(b"?")]).tolist())


class _WorkingNotes(Residue):
    key = "working-note"

    def reads(self, field: Field) -> bool:
        if field.role is Role.PROSE:
            return field.purpose == "note"
        is_text = field.role is Role.TEXT or field.purpose in _STATEMENTS
        return is_text and (_is_residue(field) or self.context.notation(field) is not Notation.BOOKKEEPING)

    def observe(self, block: Block, column: Column) -> Iterator[Cases]:
        field = column.field
        if _is_residue(field):
            yield Cases("residue", column.is_filled.nonzero()[0])
        elif field.purpose in _FOR_REMARKS:
            rows = column.rows_with(*_NOTE_CLUES, any_case=True)
            is_own = len(field.path) == 1 or name_of(field.path[1]) in self.dialect.carriers
            # What has no known purpose may be a quotation, and ask what it likes.
            patterns = (
                _IN_NOTES if field.purpose or (is_own and "note" in field.key.lower()) else _IN_NOTES[:1]
            )
            # An origin is often uncertain, and one question mark tells the reader so.
            if "etymology" in (field.purpose, self.dialect.purpose_of(field.path[:1])):
                patterns = (*patterns[:2], _QUERIES)
            yield from cases_of(_matches(column, rows, patterns))
        else:
            rows = column.rows_with(*_REMINDER_CLUES, any_case=True) if b"(" in column.data else []
            yield from cases_of(_matches(column, rows, (_IN_BRACKETS,)))
            yield from cases_of(_doubts(block, column) if field.purpose in _STATEMENTS else ())

    def weigh(self, habit: FieldHabit) -> Evidence:
        signal, _, asked = _KINDS[habit.outcome]
        return Evidence(f"working-note/{signal}", prose=self.context.model.prose_share).or_ask(asked)

    def word(self, case: Case) -> Finding:
        text, (kind, words, _) = case.text, _KINDS[case.habit.outcome]
        start, end = case.detail or (0, len(text))
        around = text if end <= 50 else "…" + text[end - 49 : end]
        reason = words.format(found=quoted(text[start:]), value=quoted(around))
        if text.strip() == "?":
            reason = f"{case.field} holds only a question mark."
        reason += " Move it to its field, or remove it." if kind == "residue" else " Settle it and remove it."
        spot = Spot(start, end, reason)
        if kind == "doubt":
            is_inside = start > 0 and end < len(text) and " " in text[start:end]
            spot = Spot(start, end, reason, " " if is_inside else "", "Remove the question mark")
        finding = case.report(spot, kind)
        if kind == "residue":
            block = case.block
            (holder,) = nearest(block, np.array([case.node]), ~block.named(self.dialect.carriers))
            finding.propose = partial(removal, *block.start_tag(int(holder))[:2], "leftover", self.context)
        return finding


def _matches(
    column: Column, rows: list[int], patterns: tuple[re.Pattern[str], ...]
) -> Iterator[tuple[str, int, tuple[int, int]]]:
    """For each row, the first pattern that it has: one note is one place."""
    for row in rows:
        text = column.value(row)
        if found := next(filter(None, (pattern.search(text) for pattern in patterns)), None):
            yield str(found.lastgroup), row, found.span(str(found.lastgroup))


CHECK = Check("working-note", "text", __doc__, (_WorkingNotes,))
