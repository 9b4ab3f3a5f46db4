"""An entry has no headword or no meaning, a sense has no meaning, or a translation has no text.

    <entry><form><orth>bako</orth></form><gramGrp><pos>noun</pos></gramGrp></entry>

A meaning is a translation, a definition, a note, running text, or a reference to another entry.
A headword that stands in a form as bare text, where other entries mark it, is reported too.
It makes little difference how many entries lack the same, as long as most do not. An entry that has
an empty element, or text in an odd place, is left to the checks for those.

Senses of single words without a part of speech, and examples without a translation, are asked about if few.

Fix: a bare headword is put in its element. The rest needs an editor.
"""

import re
from collections.abc import Iterator
from functools import partial

from lexlint.checks.entries.essentials import essentials_in, essentials_of
from lexlint.checks.entries.gaps import Gaps
from lexlint.dictionary.entry import Entry
from lexlint.facts.block import Block
from lexlint.findings import Finding, Fix, Harm
from lexlint.kinds import xpaths
from lexlint.kinds.conventions import CASES, Cases, ElementConvention, Habit
from lexlint.kinds.counts import Counts
from lexlint.kinds.rule import Check, Guideline
from lexlint.scoring import Evidence
from lexlint.xml.edits import Edit
from lexlint.xml.tokens import name_of, start_tag
from lexlint.xml.tree import Text

# From the first letter up to a bracket, without the punctuation at the end.
_BARE_WORDS = re.compile(r"[^\W\d_](?:[^(\[<&;:=\r\n]*[^\s(\[<&;:=,.])?")


class Completeness(ElementConvention):
    key, right = "incomplete-entry", "has"

    def observe(self, block: Block) -> Iterator[Cases]:
        return essentials_of(block, self.context.model)

    def learn(self, block: Block) -> Counts:
        """Also the elements that mark headwords."""
        counts = super().learn(block)
        for column in block.columns if not block.dialect.carriers else ():
            if column.field.purpose == "headword" and not column.field.attribute:
                counts.add(("marks",), {column.field.path[-1]: len(column)})
        return counts

    def weigh(self, habit: Habit) -> Evidence:
        what, element = habit.context
        return Evidence(
            f"incomplete/{what}/sense" if element in self.dialect.senses else f"incomplete/{what}",
            rarity=habit.tally.rarity(4),
            # A printed book may list a word and no more.
            prose=self.context.model.prose_share * (what == "meaning"),
        )

    def word(self, block: Block, habit: Habit, cases: Cases, evidence: Evidence) -> Iterator[Finding]:
        what, element = habit.context
        lack = "translation, definition or reference" if what == "meaning" else what
        reason = f"This <{element}> has no {lack}. {habit.support:,} others have one. Fill it in."
        pattern = f"no {what.replace('-', ' ')} in {element}"
        nested = self.dialect.examples.nested
        for node, is_linked in cases.each():
            own = evidence.plus(linked=bool(is_linked))
            finding = Finding(*block.start_tag(node), own, pattern, reason, is_absence=True)
            # Many dictionaries give a derived word with no more than an example.
            if element in self.dialect.senses and name_of(block.token_of(block.parent[node])) in nested:
                finding.pattern += " of a subentry"
                finding.rests_on_counts, finding.of_many = True, "subentries have no meaning of their own"
            if what == "marked-headword":
                self._point_at_form(finding, habit.support)
            yield finding

    def _point_at_form(self, finding: Finding, having: int) -> None:
        entry, token = finding.entry, self.norm("marks").usual
        forms = (node for node in entry.root.walk() if node.name in self.dialect.forms and node.has_text)
        form = next(forms, None)
        finding.reason = f"No form of this entry is marked as its headword. {having:,} others have one."
        if form and token:
            finding.start, finding.end = form.start, form.content_start
            finding.reason = (
                f"The headword is not in {start_tag(token)}, as it is in {having:,} other entries."
            )
            finding.propose = partial(_marking, entry, form.start, token)

    def describe(self, habit: Habit) -> Guideline | None:
        (what, element), dialect = habit.context, self.dialect
        needed = {"headword": "form", "marked-headword": "headword"}.get(what, what)
        fields = [field for field in self.context.fields.values() if needed in essentials_in(dialect, field)]
        is_said = what == "marked-headword" and habit.support == self.norm(CASES, "headword", element)["has"]
        if is_said or not fields or not self.is_held(habit):
            return None
        words = {"meaning": "a translation, a definition or a reference", "headword": "a headword"}
        return Guideline(
            xpaths.guideline_name(element, "has", what),
            f"Every <{element}> has {words.get(what, 'its headword in an element of its own')}.",
            *habit.tally,
            f"{element}[not(parent::{element})]" if element in dialect.senses else element,
            xpaths.any_of(xpaths.below(field, dialect) for field in fields),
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


CHECK = Check("incomplete-entry", "value", __doc__, (Completeness, Gaps), Harm.GRAVE)
