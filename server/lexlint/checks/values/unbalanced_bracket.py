"""A bracket or a double quotation mark has no partner.

    “several (people”

Labels such as `a)` and inch marks are not reported. Nor are transcriptions such as Beta Code, in which
a bracket is a letter's mark. In running text, a bracket may have its partner elsewhere in the entry.

Fix: close a bracket at the end of the value, open one at its start, or remove a stray one. It is a guess.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from lexlint.facts.block import Block
from lexlint.facts.columns import Column, Role
from lexlint.facts.letters import texts_of
from lexlint.findings import Finding, no_fixes
from lexlint.kinds.rule import Check, Context
from lexlint.kinds.spots import Spot
from lexlint.kinds.traits import Suspects, TraitRule
from lexlint.wording import excerpt

_NAME = "unbalanced-bracket"
# Languages disagree on which of these open and which close, so they are only counted.
_QUOTES = '"“”„«»'
_TWO_WIDTHS = re.compile(r"\([^()（）]*）|（[^()（）]*\)")
_LABEL = re.compile(r"(?:^|[\s,;:.])(?:\d{1,2}|\w|[ivx]{2,4})\Z")


class _Brackets(TraitRule):
    check, needs_whole_values = _NAME, True

    def __init__(self, pair: str, context: Context) -> None:
        self.name = pair
        super().__init__(context)

    def screen(self, block: Block) -> Iterator[Suspects]:
        for letters in texts_of(block, (Role.TEXT,)):
            if self.name[0] in letters.symbols or self.name[1] in letters.symbols:
                opened, closed = (letters.tally(mark.__eq__) for mark in self.name)
                yield Suspects(letters.column, (opened != closed).nonzero()[0])

    def find(self, block: Block) -> Iterator[Finding]:
        opening, closing = (mark.encode() for mark in self.name)
        for finding in super().find(block):
            if 0 < finding.entry.data.count(opening) == finding.entry.data.count(closing):
                evidence = finding.evidence.plus(closed_elsewhere=self.context.model.prose_share)
                reason = (
                    f"{finding.reason} Its partner is in another value: a list may have been cut at a comma."
                )
                yield replace(finding, evidence=evidence, reason=reason, propose=no_fixes)
            else:
                yield finding

    def locate(self, value: str, column: Column) -> Iterator[Spot]:
        opening, closing, waiting = self.name[0], self.name[1], list[int]()
        if opening in "(（" and (mixed := _TWO_WIDTHS.search(value)):
            reason = f"One bracket in {excerpt(value, *mixed.span())} is wide, and the other narrow."
            put = ("({})" if mixed[0][1:-1].isascii() else "（{}）").format(mixed[0][1:-1])
            if opening == "(":
                yield Spot(*mixed.span(), reason, put, "Make them alike")
            return
        for at, char in enumerate(value):
            if char == opening:
                waiting.append(at)
            elif char == closing and waiting:
                waiting.pop()
            elif char == closing and not (
                _LABEL.search(value[max(at - 6, 0) : at]) and value[at + 1 :].strip()
            ):
                first = len(value) - len(value.lstrip())
                reason = f"The {closing} in {excerpt(value, at, at + 1)} is never opened."
                if value[at - 1 : at] == closing or at == first:
                    yield Spot(at, at + 1, reason, "", f"Remove the {closing}")
                    return
                # Only a phrase in round brackets is likely to have lost the first.
                if closing in ")）" and " " in (inside := value[first:at]):
                    yield Spot(
                        first, at + 1, reason, opening + inside + closing, f"Add {opening} at the start"
                    )
                else:
                    yield Spot(first, at + 1, reason, value[first:at], f"Remove the {closing}")
                return
        if waiting:
            rest = value[waiting[-1] :].rstrip()
            reason = f"The {opening} in {excerpt(value, waiting[-1], len(value))} is never closed."
            put, title = rest + closing, f"Add {closing} at the end"
            if rest == opening:
                put, title = (closing, f"Write {closing}") if waiting[1:] else ("", f"Remove the {opening}")
            yield Spot(waiting[-1], waiting[-1] + len(rest), reason, put, title)


class _Quotations(TraitRule):
    check, name, needs_whole_values = _NAME, "quotation marks", True

    def screen(self, block: Block) -> Iterator[Suspects]:
        for letters in texts_of(block, (Role.TEXT,)):
            if any(mark in letters.symbols for mark in _QUOTES):
                yield Suspects(letters.column, (letters.tally(_QUOTES.__contains__) & 1).nonzero()[0])

    def locate(self, value: str, column: Column) -> Iterator[Spot]:
        marks = [at for at, char in enumerate(value) if char in _QUOTES]
        if not any(value[at - 1 : at].isdigit() and value[at] in '"”' for at in marks):
            shown = excerpt(value, marks[-1], marks[-1] + 1)
            reason = f"A quotation mark in {shown} has no partner. Add it, or remove this one."
            yield Spot(marks[-1], marks[-1] + 1, reason)


_PAIRS = "()", "[]", "{}", "（）", "「」"
CHECK = Check(_NAME, "text", __doc__, (*(partial(_Brackets, pair) for pair in _PAIRS), _Quotations))
