"""An entry has no headword or no meaning, a sense has no meaning, or a translation has no text.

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
from functools import partial

from lexlint.checks.entries.lacks import gives, parts_of_entries
from lexlint.checks.entries.mining import Miner, commonest, habit, is_listed, rarity
from lexlint.dictionary.entry import Entry
from lexlint.facts.block import Block
from lexlint.findings import Finding, Fix, Harm
from lexlint.kinds import xpaths
from lexlint.kinds.rule import Check, Guideline
from lexlint.scoring import Evidence
from lexlint.xml.edits import Edit
from lexlint.xml.tokens import name_of, start_tag
from lexlint.xml.tree import Text

# From the first letter up to a bracket, without the punctuation at the end.
_BARE_WORDS = re.compile(r"[^\W\d_](?:[^(\[<&;:=\r\n]*[^\s(\[<&;:=,.])?")


class Completeness(Miner):
    key = "incomplete-entry"

    def learn(self, block: Block) -> Counter[str]:
        counts = Counter[str]()
        for seen in block.remember(self, partial(parts_of_entries, block, self.context.model)):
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
        observed = block.remember(self, partial(parts_of_entries, block, self.context.model))
        block.forget(self)
        for what, element, _, lacking, is_linked in observed:
            evidence = self._evidence(what, element)
            if not evidence or not self.is_wanted(evidence):
                continue
            having = self.row("parts", what, element)["has"]
            for node, linked in zip(lacking.tolist(), is_linked.tolist(), strict=True):
                entry, start, end = block.start_tag(node)
                lack = "translation, definition or reference" if what == "meaning" else what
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
                if gift in gives(dialect, field)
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
