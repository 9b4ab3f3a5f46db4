"""One thing that a value implies: its evidence, and how it is said in words and in XPath."""

import math
from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from lexlint.checks.entries.mining import commonest, profile_of, rarity
from lexlint.checks.entries.questions import FIRST_WORD, GRAMMAR, asides
from lexlint.facts.columns import Field
from lexlint.facts.model import Model
from lexlint.formats.dialect import Dialect
from lexlint.kinds import xpaths
from lexlint.kinds.rule import Guideline
from lexlint.scoring import Evidence
from lexlint.wording import quoted


@dataclass
class Implication:
    """Where the field `key` has `value`, a question is nearly always answered in one way."""

    level: str
    key: str
    asking: str
    about: str
    value: str
    # Of the two fields, if they are of grammar.
    purposes: tuple[str, str]
    answers: Counter[str]
    # The answers where the field has another value. Their number is under "".
    elsewhere: Counter[str]
    # The answers that go with some value in most of its cases.
    marks: set[str]

    @cached_property
    def usual(self) -> str:
        return commonest(self.answers)

    @property
    def support(self) -> int:
        return self.answers[self.usual]

    @cached_property
    def exceptions(self) -> int:
        return self.answers.total() - self.support

    def evidence(self, answer: str | None = None) -> Evidence:
        """For a case with this answer, or with the one that is commonest elsewhere."""
        others = Counter(
            {text: count for text, count in self.elsewhere.items() if text not in ("", self.usual)}
        )
        answer = commonest(others) if answer is None else answer
        kind = {"yes": "unexpected", "no": "lacking"}[answer] if self.asking == "has" else self.asking
        if self.asking in ("has", "value"):
            kind += "/grammar" if all(self.purposes) else "/other"
        is_of_word_class = self.purposes[0] == "part-of-speech"
        return Evidence(
            f"combination/{FIRST_WORD if self.level == FIRST_WORD else kind}",
            rarity=min(rarity(self.support, self.exceptions), 5),
            scarce=min(rarity(self.support, self.answers[answer]), 5),
            # A class of words that is different on purpose seldom has just one member.
            sole=self.exceptions <= 1 and answer in self.marks and (is_of_word_class or answer != "yes"),
            # The answer is the mark of another value, and so this may be a case of that one.
            rival=answer in self.marks and self.level != FIRST_WORD,
            elsewhere=math.sqrt(self.elsewhere[answer] / self.elsewhere[""]),
            # How far the usual answer is this value's alone, as "to" is the verbs'.
            exclusive=1
            if kind.startswith("unexpected")
            else self.support / (self.support + self.elsewhere[self.usual]),
            part_of_speech=is_of_word_class,
        )

    def _condition(self, model: Model) -> str:
        verb = "begins with" if self.level == FIRST_WORD else "is"
        return f"{profile_of(model, self.key).label} {verb} {quoted(self.value)}"

    def _outcome(self, answer: str, model: Model) -> str:
        if self.asking == "has":
            return f"{profile_of(model, self.about).label} is {'given' if answer == 'yes' else 'absent'}"
        if self.asking == "value":
            return f"{profile_of(model, self.about).label} is {quoted(answer)}"
        if self.asking == "case":
            return f"the headword begins with a {answer}{' letter' * (answer == 'small')}"
        return f"the headword {'begins with' if self.asking == 'start' else 'ends in'} {quoted(answer)}"

    def breach(self, answer: str, model: Model) -> str:
        other = profile_of(model, self.about).label if self.asking in ("has", "value") else "the headword"
        verb = {"yes": "Remove", "no": "Add"}[answer] if self.asking == "has" else "Correct"
        return (
            f"Here {self._condition(model)}, but {self._outcome(answer, model)}. With {quoted(self.value)}, "
            f"{self._outcome(self.usual, model)} in {self.support:,} of {self.answers.total():,} places. "
            f"{verb} {other}, or correct {profile_of(model, self.key).label}."
        )

    @property
    def pattern(self) -> str:
        """It names the exception, whatever that has instead."""
        if self.asking == "has":
            breach = f"{'without' if self.usual == 'yes' else 'with'} {self.about}"
        elif self.asking == "value":
            breach = f"with an unusual {self.about}"
        else:
            breach = f"with an unusual {self.asking} of the headword"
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
            where, field, self.value, *outcome.get(self.asking, [self.asking, self.usual])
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
            if self.asking == "value":
                assertion = f"not({found}) or {found}[{xpaths.value(other)}={xpaths.literal(self.usual)}]"
            else:
                assertion = found if self.usual == "yes" else f"not({found})"
        else:
            assertion = self._about_headword(model, dialect)
        context = xpaths.element(field, dialect) + test
        return Guideline(name, words, self.support, self.exceptions, context, assertion)

    def _about_headword(self, model: Model, dialect: Dialect) -> str:
        word, usual = xpaths.headword(dialect), self.usual
        if self.asking == "case":
            letters = {char for profile in model.fields.values() for char in profile.characters}
            wrong = "".join(sorted(filter(str.islower if usual == "capital" else str.isupper, letters)))
            test = f"not(contains('{wrong}', substring({word}, 1, 1)))"
        else:
            start = "1" if self.asking == "start" else f"string-length({word}) - {len(usual) - 1}"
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
