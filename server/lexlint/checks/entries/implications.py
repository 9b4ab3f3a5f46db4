"""One thing that a value implies: its evidence, and how it is said in words and in XPath."""

import math
from dataclasses import dataclass

from lexlint.checks.entries.conditions import FIRST_WORD, GRAMMAR, asides
from lexlint.facts.columns import Field
from lexlint.facts.learned import Model
from lexlint.formats.dialect import Dialect
from lexlint.kinds import xpaths
from lexlint.kinds.counts import Norm, rarity
from lexlint.kinds.rule import Guideline
from lexlint.scoring import Evidence
from lexlint.wording import quoted


@dataclass
class Implication:
    """Where the field `key` has `value`, a consequence nearly always has one outcome."""

    level: str
    key: str
    sort: str
    about: str
    value: str
    # Of the two fields, if they are of grammar.
    purposes: tuple[str, str]
    norm: Norm
    # The outcomes where the field has another value. Their number is under "".
    elsewhere: Norm
    # The outcomes that go with some value in most of its cases.
    marks: set[str]

    @property
    def usual(self) -> str:
        return self.norm.usual

    def evidence(self, outcome: str | None = None) -> Evidence:
        """For a case with this outcome, or with the one that is commonest elsewhere."""
        if outcome is None:
            outcome = next((text for text in self.elsewhere.ranked if text not in ("", self.usual)), "")
        kind = {"yes": "unexpected", "no": "lacking"}[outcome] if self.sort == "has" else self.sort
        if self.sort in ("has", "value"):
            kind += "/grammar" if all(self.purposes) else "/other"
        is_of_word_class = self.purposes[0] == "part-of-speech"
        return Evidence(
            f"combination/{FIRST_WORD if self.level == FIRST_WORD else kind}",
            rarity=self.norm.tally().rarity(5),
            scarce=rarity(self.norm.support, self.norm[outcome], 5),
            # A class of words that is different on purpose seldom has just one member.
            sole=self.norm.tally().broken <= 1
            and outcome in self.marks
            and (is_of_word_class or outcome != "yes"),
            # The outcome is the mark of another value, and so this may be a case of that one.
            rival=outcome in self.marks and self.level != FIRST_WORD,
            elsewhere=math.sqrt(self.elsewhere[outcome] / self.elsewhere[""]),
            # How far the usual outcome is this value's alone, as "to" is the verbs'.
            exclusive=1
            if kind.startswith("unexpected")
            else self.norm.support / (self.norm.support + self.elsewhere[self.usual]),
            part_of_speech=is_of_word_class,
        )

    def _condition(self, model: Model) -> str:
        verb = "begins with" if self.level == FIRST_WORD else "is"
        return f"{model.profile(self.key).label} {verb} {quoted(self.value)}"

    def _outcome(self, outcome: str, model: Model) -> str:
        if self.sort == "has":
            return f"{model.profile(self.about).label} is {'given' if outcome == 'yes' else 'absent'}"
        if self.sort == "value":
            return f"{model.profile(self.about).label} is {quoted(outcome)}"
        if self.sort == "case":
            return f"the headword begins with a {'small letter' if outcome == 'small' else outcome}"
        return f"the headword {'begins with' if self.sort == 'start' else 'ends in'} {quoted(outcome)}"

    def breach(self, outcome: str, model: Model) -> str:
        other = model.profile(self.about).label if self.sort in ("has", "value") else "the headword"
        verb = {"yes": "Remove", "no": "Add"}[outcome] if self.sort == "has" else "Correct"
        return (
            f"Here {self._condition(model)}, but {self._outcome(outcome, model)}. With {quoted(self.value)}, "
            f"{self._outcome(self.usual, model)} in {self.norm.support:,} of {self.norm.total():,} places. "
            f"{verb} {other}, or correct {model.profile(self.key).label}."
        )

    def breaches(self, outcome: str, model: Model) -> str:
        return f"times {self._condition(model)}, but {self._outcome(outcome, model)}"

    @property
    def pattern(self) -> str:
        """It names the exception, whatever that has instead."""
        if self.sort == "has":
            breach = f"{'without' if self.usual == 'yes' else 'with'} {self.about}"
        elif self.sort == "value":
            breach = f"with an unusual {self.about}"
        else:
            breach = f"with an unusual {self.sort} of the headword"
        return f"{self.value} in {self.key} {breach}"

    def guideline(self, field: Field, other: Field | None, model: Model, dialect: Dialect) -> Guideline:
        is_aside = self.level in asides(dialect)
        where = (
            f" in a <{self.level}>" if self.level != FIRST_WORD and self.level not in dialect.records else ""
        )
        outcome = {
            "has": ["has" if self.usual == "yes" else "no", other or ""],
            "value": [other or "", self.usual],
        }
        name = xpaths.guideline_name(
            where, field, self.value, *outcome.get(self.sort, [self.sort, self.usual])
        )
        words = f"Where {self._condition(model)}{where}, {self._outcome(self.usual, model)}."
        if self.level == FIRST_WORD:
            test = f"[starts-with({xpaths.value(field)}, {xpaths.literal(self.value + ' ')})]"
        else:
            places = _one_of(dialect.records | dialect.senses | asides(dialect))
            test = f"[{xpaths.value(field)}={xpaths.literal(self.value)}]"
            test += f"[ancestor-or-self::*[{places}][1][self::{self.level}]]"
        if other:
            found = _beside(other, dialect, self.level if is_aside else "")
            if self.sort == "value":
                assertion = f"not({found}) or {found}[{xpaths.value(other)}={xpaths.literal(self.usual)}]"
            else:
                assertion = found if self.usual == "yes" else f"not({found})"
        else:
            assertion = self._about_headword(model, dialect)
        context = xpaths.element(field, dialect) + test
        return Guideline(name, words, *self.norm.tally(), context, assertion)

    def _about_headword(self, model: Model, dialect: Dialect) -> str:
        word, usual = xpaths.headword(dialect), self.usual
        if self.sort == "case":
            letters = {char for profile in model.fields.values() for char in profile.characters}
            wrong = "".join(sorted(filter(str.islower if usual == "capital" else str.isupper, letters)))
            test = f"not(contains('{wrong}', substring({word}, 1, 1)))"
        else:
            start = "1" if self.sort == "start" else f"string-length({word}) - {len(usual) - 1}"
            upper, lower = xpaths.literal(usual.upper()), xpaths.literal(usual)
            test = f"translate(substring({word}, {start}, {len(usual)}), {upper}, {lower})={lower}"
        return f"string-length({word}) < 3 or translate({word}, ' .,(0123456789', '') != {word} or {test}"


def _one_of(names: frozenset[str]) -> str:
    return xpaths.any_of(f"self::{name}" for name in names)


def _beside(field: Field, dialect: Dialect, aside: str) -> str:
    """The field's elements that count for the context: those of its aside, or of its sense and its entry."""
    below = xpaths.below(field, dialect)
    if aside:
        return f"ancestor-or-self::{aside}[1]/{below}"
    if field.purpose in GRAMMAR and asides(dialect):
        below += f"[not(ancestor::*[{_one_of(asides(dialect))}])]"
    own = f"ancestor-or-self::*[{_one_of(dialect.records | dialect.senses)}][1]/{below}"
    if not dialect.senses:
        return own
    entry = f"ancestor::*[{_one_of(dialect.records)}][1]"
    return f"({own} | {entry}/{below}[not(ancestor::*[{_one_of(dialect.senses)}])])"
