"""An entry has no headword or no meaning, or a sense has no meaning.

    <entry><form><orth>bako</orth></form><gramGrp><pos>noun</pos></gramGrp></entry>

A meaning is a translation, a definition, a note, running text, or a reference to another entry.
A headword that stands in a form as bare text, where other entries mark it, is reported too.
It makes little difference how many entries lack the same, as long as most do not. An entry that has
an empty element, or text in an odd place, is left to the checks for those.

Fix: a bare headword is put in its element. The rest needs an editor.
"""

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np

from lexlint.agreement import xpaths
from lexlint.agreement.mining import Miner, commonest, habit, is_listed, rarity
from lexlint.agreement.scopes import entries_at, headword_rank, named
from lexlint.arrays import Bools, Ints
from lexlint.checks import Check, Guideline
from lexlint.dictionary.entry import Entry
from lexlint.facts.block import Block
from lexlint.facts.columns import Field, Role
from lexlint.facts.model import Model
from lexlint.findings import Finding, Fix, Harm
from lexlint.formats.dialect import Dialect
from lexlint.scoring import Evidence
from lexlint.xml.edits import Edit
from lexlint.xml.tokens import name_of, start_tag
from lexlint.xml.tree import Text

_MEANINGS = ("translation", "definition", "note", "link", "name", None)
# From the first letter up to a bracket, without the punctuation at the end.
_BARE_WORDS = re.compile(r"[^\W\d_](?:[^(\[<&;:=\r\n]*[^\s(\[<&;:=,.])?")


@lru_cache(maxsize=1 << 12)
def _gives(dialect: Dialect, field: Field) -> tuple[str, ...]:
    if field.role is Role.REFERENCE:
        return "meaning", "link"
    if field.role not in (Role.TEXT, Role.PROSE):
        return ()
    # Markup inside a headword, such as an italic part, is part of it.
    if "headword" in (field.purpose, dialect.purpose_of(field.path[:-1])):
        return "headword", "form"
    is_named = headword_rank(dialect, field) is not None
    if "headword" not in dialect.purposes and is_named:
        return "headword", "form"
    is_form = is_named or (
        name_of(field.path[-1]) in dialect.forms and not field.attribute and not field.purpose
    )
    return ("form",) * is_form + ("meaning",) * (field.purpose in _MEANINGS and not is_named)


class _Seen(NamedTuple):
    # What is asked for, and the name of the elements that are asked.
    what: str
    element: str
    having: int
    lacking: Ints
    # Of those that lack it, whether the entry refers to another.
    is_linked: Bools


def _any_from(starts: Ints, flags: Bools) -> Bools:
    """Whether any flag is set between each start and the next."""
    found: Bools = (
        np.diff(flags.cumsum(dtype=np.int32).take(np.append(starts[1:], len(flags)) - 1), prepend=0) > 0
    )
    return found


def _has_stray_text(block: Block, model: Model) -> Bools:
    """For each entry, whether it has text where hardly any other has: what it lacks may be there."""
    found = np.zeros(len(block), bool)
    for column in block.columns:
        field, profile = column.field, model.fields.get(column.field.key)
        is_rare = not profile or profile.count <= max(2, model.counts.entries / 100)
        if is_rare and field.role is Role.TEXT and not field.purpose:
            found[block.entry_numbers(column.nodes[~block.contents.is_inline[column.nodes]])] = True
    return found


def _observed(block: Block, model: Model) -> list[_Seen]:
    marks = {name: np.zeros(len(block.token), bool) for name in ("headword", "form", "meaning", "link")}
    for column in block.columns:
        gifts = _gives(block.dialect, column.field)
        nodes = column.nodes[column.is_filled] if gifts else column.nodes
        for name in gifts:
            marks[name][nodes] = True
    roots = block.roots
    has = {name: _any_from(roots, mark) for name, mark in marks.items()}
    is_sense = named(block, block.dialect.senses)[block.token]
    is_sense &= ~is_sense[block.parent]
    senses, entries = is_sense.nonzero()[0], np.arange(len(roots))
    is_sense[roots] = True
    starts = is_sense.nonzero()[0]
    # A sense is taken to reach to the next: what follows the last one may belong to it.
    sense_has = _any_from(starts, marks["meaning"])[starts.searchsorted(senses)]
    is_empty = (
        ~(block.contents.has_text | block.contents.has_values)
        & ~named(block, block.dialect.marks)[block.token]
    )
    is_filled, is_regular = ~_any_from(roots, is_empty), ~_has_stray_text(block, model)
    sense_entries = entries_at(block, senses)
    seen = []
    for what, nodes, owners, having, lacking in (
        ("headword", roots, entries, has["form"], ~has["form"]),
        ("marked-headword", roots, entries, has["headword"], has["form"] & ~has["headword"]),
        ("meaning", roots, entries, has["meaning"], ~has["meaning"]),
        ("meaning", senses, sense_entries, sense_has, ~sense_has & has["meaning"][sense_entries]),
    ):
        tokens = block.token[nodes]
        for element in sorted({name_of(block.tokens[token]) for token in np.bincount(tokens).nonzero()[0]}):
            is_own = named(block, [element])[tokens]
            lacks = is_own & lacking & is_regular[owners] & (is_filled[owners] | (what == "marked-headword"))
            seen.append(
                _Seen(what, element, int((is_own & having).sum()), nodes[lacks], has["link"][owners[lacks]])
            )
    return seen


class Completeness(Miner):
    key = "incomplete-entry"

    def learn(self, block: Block) -> Counter[str]:
        counts = Counter[str]()
        for seen in block.remember(self, partial(_observed, block, self.context.model)):
            counts[habit("parts", seen.what, seen.element, "has")] += seen.having
            counts[habit("parts", seen.what, seen.element, "lacks")] += len(seen.lacking)
        for column in block.columns:
            if (
                column.field.purpose == "headword"
                and not column.field.attribute
                and not block.dialect.carriers
            ):
                counts[habit("marks", column.field.path[-1])] += len(column)
        return counts

    def _evidence(self, what: str, element: str) -> Evidence | None:
        counts = self.row("parts", what, element)
        of_sense = "/sense" * (element in self.context.dictionary.dialect.senses)
        if counts["has"] <= counts["lacks"] or not counts["has"]:
            return None
        return Evidence(
            f"incomplete/{what}{of_sense}",
            rarity=min(rarity(counts["has"], counts["lacks"]), 4),
            # A printed book may list a word and no more.
            prose=self.context.model.prose_share * (what == "meaning"),
        )

    def find(self, block: Block) -> Iterator[Finding]:
        observed = block.remember(self, partial(_observed, block, self.context.model))
        block.forget(self)
        for what, element, _, lacking, is_linked in observed:
            evidence = self._evidence(what, element)
            if not evidence or not self.is_wanted(evidence):
                continue
            having = self.row("parts", what, element)["has"]
            for node, linked in zip(lacking.tolist(), is_linked.tolist(), strict=True):
                entry, start, end = block.start_tag(node)
                lack = "headword" if what == "headword" else "translation, definition or reference"
                reason = f"This <{element}> has no {lack}. {having:,} others have one. Fill it in."
                finding = Finding(
                    entry,
                    start,
                    end,
                    evidence.plus(linked=linked),
                    f"no {what.replace('-', ' ')} in {element}",
                    reason,
                )
                finding.is_absence = True
                if what == "marked-headword":
                    self._point_at_form(finding, having)
                yield finding

    def _point_at_form(self, finding: Finding, having: int) -> None:
        entry, token = finding.entry, commonest(self.row("marks"))
        forms = (
            node for node in entry.root.walk() if node.name in entry.document.dialect.forms and node.has_text
        )
        form = next(forms, None)
        finding.reason = f"The headword is not marked as such. {having:,} other entries mark theirs."
        if form and token:
            finding.start, finding.end = form.start, form.content_start
            finding.reason = (
                f"The headword is not in {start_tag(token)}, as it is in {having:,} other entries."
            )
            finding.propose = partial(_marking, entry, form.start, token)

    def guidelines(self) -> Iterator[Guideline]:
        dialect = self.context.dictionary.dialect
        for (what, element), counts in self.table("parts").items():
            evidence, gift = (
                self._evidence(what, element),
                {"headword": "form", "marked-headword": "headword"}.get(what, what),
            )
            tests = {
                xpaths.below(field, dialect)
                for field in self.fields.values()
                if gift in _gives(dialect, field)
            }
            is_said = (
                what == "marked-headword" and counts["has"] == self.row("parts", "headword", element)["has"]
            )
            if evidence and is_listed(evidence) and tests and not is_said:
                words = {"meaning": "a translation, a definition or a reference", "headword": "a headword"}
                yield Guideline(
                    xpaths.guideline_name(element, "has", what),
                    f"Every <{element}> has {words.get(what, 'its headword in an element of its own')}.",
                    counts["has"],
                    counts["lacks"],
                    element + f"[not(parent::{element})]" * (element in dialect.senses),
                    xpaths.any_of(tests),
                )


def _marking(entry: Entry, offset: int, token: str) -> Iterator[Fix]:
    form = entry.root.at(offset)
    for item in form.items:
        text = entry.data[item.start : item.end].decode() if isinstance(item, Text) else ""
        if (found := _BARE_WORDS.search(text)) and not re.search("[<&]", text[: found.start()]):
            start, end = (item.start + len(text[:at].encode()) for at in found.span())
            edits = (
                Edit(start, start, start_tag(token, prefix=form.prefix)),
                Edit(end, end, f"</{form.prefix}{name_of(token)}>"),
            )
            yield Fix(f"Put it in {start_tag(token)}", edits)
            return


CHECK = Check("incomplete-entry", "value", __doc__, (Completeness,), Harm.GRAVE)
