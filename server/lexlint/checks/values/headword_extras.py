"""What stands in a headword's field and is no part of the word: a tag, a remark, or a second form."""

import re
from collections.abc import Iterator

from rapidfuzz.fuzz import ratio

from lexlint.facts.block import Block
from lexlint.facts.columns import Column, Field, Role
from lexlint.facts.letters import letters_of, script_of
from lexlint.facts.notation import Notation
from lexlint.facts.samples import FieldValues
from lexlint.findings import Finding
from lexlint.kinds.conventions import CASES, Case, Cases, FieldHabit, Residue, cases_of
from lexlint.kinds.counts import Counts, rarity
from lexlint.kinds.spots import Spot
from lexlint.scoring import Evidence
from lexlint.wording import quoted

# Brackets that touch the word hold letters that may be left out.
_BRACKETS = re.compile(r"(?<=\S) +[(\[{]([^()\[\]{}]+)[)\]}]\s*\Z|\A[(\[{]([^()\[\]{}]+\.)[)\]}] +(?=\S)")
_LABEL = re.compile(r"\A[^\W\d_]{2,10}\.?: +(?=\w)")
_SECOND = re.compile(r"\A([^,;/~(\[<]{3,60}?)( ?[,;/] ?| ~ )([^,;/~(\[<]{3,60})(?=[,;/~]|\Z)")
_ANY_BRACKETS, _SAMPLE = re.compile(r"\(([^()\n]*)\)"), 20_000
# Of 100. Two forms of one word are at least so alike, and two parts of a phrase seldom.
_ALIKE = 60
# By outcome: what it is, where it belongs, and the words of the question.
_KINDS = {
    "label": ("a label", "a note", "begin with a label"),
    "tag": ("a tag or a remark", "a label or a note", "have a tag or a remark in brackets"),
    "words": ("a remark", "a note or the meaning", "end in words in brackets"),
    "second-form": ("a second form", "a variant", "hold two forms in one field"),
    "gloss": ("a gloss", "the meaning", "are also given in the language of the glosses"),
}


def _extra(text: str, script: str) -> tuple[str, tuple[int, int]] | None:
    if found := _LABEL.match(text):
        return "label", found.span()
    if found := _BRACKETS.search(text):
        inside = found[1] or found[2]
        is_tag = re.search(r"[\d+:]|\w\.(?!\.)", inside) or inside != inside.lower()
        is_foreign = any(script_of(char) not in ("", script) for char in inside)
        return "tag" if is_tag or is_foreign else "words", found.span()
    found = _SECOND.match(text)
    if found and (
        ";" in found[2]
        or (ratio(found[1], found[3]) >= _ALIKE and not re.search(r"[ \d]", found[1] + found[3]))
    ):
        return "second-form", (found.start(2), len(text))
    return None


class HeadwordExtras(Residue):
    key = "wrong-field/headword-extras"

    def reads(self, field: Field) -> bool:
        is_spelt = self.context.notation(field) in (Notation.WORDS, Notation.IPA)
        return field.purpose in ("headword", "form") and field.role is Role.TEXT and is_spelt

    def observe(self, block: Block, column: Column) -> Iterator[Cases]:
        if self._is_in_language_of_glosses(column.field):
            yield Cases("gloss", column.is_filled.nonzero()[0])
            return
        rows = letters_of(block, column).rows_with("([{,;/~:".__contains__)
        script = self.profile(column.field).script
        extras = zip(rows.tolist(), (_extra(text, script) for text in column.values_at(rows)), strict=True)
        found = cases_of((extra[0], row, extra[1]) for row, extra in extras if extra)
        # A field of variants or plurals may well be a list.
        yield from (each for each in found if each.outcome != "second-form" or column.field.purpose != "form")

    def learn_field(self, values: FieldValues) -> Counts:
        """Also whether the words in brackets are the language's own, as the optional part of a phrase is."""
        counts = super().learn_field(values)
        if counts.norm(CASES, values.field)["words"]:
            text = "\n".join(values.sample(_SAMPLE))
            own, inside = set(_ANY_BRACKETS.sub(" ", text).split()), " ".join(_ANY_BRACKETS.findall(text))
            counts.add(("own", values.field), (str(word in own) for word in inside.replace(",", " ").split()))
        return counts

    def _is_in_language_of_glosses(self, field: Field) -> bool:
        """While most headwords are in a language that has no glosses."""
        profiles = self.context.model.fields.values()
        if not field.language or not (headwords := [each for each in profiles if each.purpose == "headword"]):
            return False
        main = max(headwords, key=lambda each: each.count)
        glossing = {each.language for each in profiles if each.purpose == "translation" and each.count > 20}
        is_other = main.language and main.language not in glossing and self.profile(field).count < main.count
        return field.purpose == "headword" and field.language in glossing and bool(is_other)

    def weigh(self, habit: FieldHabit) -> Evidence:
        asked, own = f"{habit.field.plural} {_KINDS[habit.outcome][2]}", self.norm("own", habit.field)
        is_whole = habit.outcome == "gloss"
        total = self.context.model.counts.entries if is_whole else self.profile(habit.field).count
        return Evidence(
            f"headword-extra/{habit.outcome}",
            rarity=rarity(total, habit.count, 5),
            own_words=own["True"] / max(own.total(), 1),
            prose=self.context.model.prose_share,
        ).or_ask(asked)

    def word(self, case: Case) -> Finding:
        text, (what, home, _) = case.text, _KINDS[case.habit.outcome]
        start, end = case.detail or (0, len(text))
        extra = quoted(text[start:end].strip(" ,;/~"))
        reason = f"{extra} looks like {what}, and stands in {case.field}"
        reason += f" as part of {quoted(text)}." if case.detail else "."
        reason += " The entry is sorted and searched by it." if case.field.purpose == "headword" else ""
        reason += f" Move it to {home}."
        is_label = case.habit.outcome == "label"
        spot = Spot(start, end, reason, "" if is_label else None, f"Remove {extra}")
        finding = case.report(spot, f"{case.habit.outcome.replace('-', ' ')} in {case.field.plural}")
        # Editors annotate a variant here and there, and nothing is sorted by it.
        finding.rests_on_counts = case.field.purpose == "form" and not case.evidence.is_listed
        return finding
