"""The form of a code: `a` stands for a run of letters, and `9` for a number."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache

import numpy as np
from rapidfuzz.distance import Levenshtein

from lexlint.facts.block import Block
from lexlint.facts.columns import Column, Field, Role
from lexlint.facts.distinct import Distinct
from lexlint.facts.fields import FieldProfile
from lexlint.facts.folding import plain
from lexlint.facts.letters import CharacterTable, is_word_character, letters_of
from lexlint.facts.samples import FieldValues
from lexlint.findings import Finding
from lexlint.kinds import xpaths
from lexlint.kinds.conventions import CASES, Case, Cases, FieldConvention, FieldHabit
from lexlint.kinds.counts import Counts, rarity
from lexlint.kinds.rule import Guideline
from lexlint.kinds.spots import Spot
from lexlint.scoring import Evidence
from lexlint.wording import quoted

_SAMPLE, _FEWEST, _LONGEST, _MOST_FORMS, _FIRST_FEW = 100, 30, 80, 20, 8
# Words with only a space, a hyphen or an apostrophe between them count as one run of letters.
_WORDS = re.compile(r"a(?:[ '’-]a)+")


_CHANGES = {
    "punctuation": "other punctuation", "space": "other spaces", "edge": "a mark at the edge",
    "prefix": "a number without its letters",
    "bracket": "brackets", "more": "a part too many", "less": "a part too few", "cut": "a part cut off",
}  # fmt: skip


@cache
def _sign(char: str) -> str:
    return "9" if char.isdecimal() else "a" if is_word_character(char) else " " if char.isspace() else char


_SIGNS = CharacterTable(lambda char: ord(_sign(char)))


def _pieces(value: str) -> list[tuple[str, str]]:
    """Each sign of the value's form, with the text that it stands for."""
    signs = "".join(map(_sign, value))
    return [
        (run[0][0], value[run.start() : run.end()]) for run in re.finditer(r"a+(?:[ '’-]a+)*|9+| +|.", signs)
    ]


def _forms(block: Block, column: Column) -> Distinct:
    letters, is_ascii = letters_of(block, column), column.data.isascii()
    codes = (
        letters.spread(_SIGNS(letters).astype(np.uint8)) if is_ascii else _SIGNS(letters).take(letters.ids)
    )
    is_kept = (codes != ord("a")) & (codes != ord("9")) & (codes != ord(" "))
    is_kept |= codes != np.roll(codes, 1)
    data = codes[is_kept].tobytes()
    forms = Distinct.of(data if is_ascii else data.decode("utf-32-le").encode())
    return forms.mapped(lambda form: _WORDS.sub("a", form).strip())


def may_hold_codes(field: Field, profile: FieldProfile) -> bool:
    is_free = field.role is Role.VALUE or (
        field.role is Role.TEXT and field.purpose in ("source", "link", None)
    )
    return is_free and field.purpose not in ("file", "bookkeeping") and not profile.values


def are_codes(values: FieldValues) -> bool:
    """They are short, and nearly all have a number."""
    sample = values.sample(_SAMPLE)
    coded = sum(len(value) <= _LONGEST and bool(re.search(r"\d", value)) for value in sample)
    return coded >= max(_FEWEST, 0.85 * len(sample))


@lru_cache(maxsize=1 << 12)
def _triples(form: str) -> frozenset[str]:
    return frozenset(f"\t{form}\t"[at : at + 3] for at in range(len(form)))


def _kind_of_change(form: str, usual: str) -> str:
    runs, usual_runs = (re.sub("[^a9]", "", each) for each in (form, usual))
    if set(form) - set(usual) & set("()[]"):
        return "bracket"
    if runs == usual_runs:
        edge = form.strip(" .,;:") == usual.strip(" .,;:")
        return (
            "edge" if edge else "space" if form.replace(" ", "") == usual.replace(" ", "") else "punctuation"
        )
    if form in {usual[: found.start()] + usual[found.start() + 1 :] for found in re.finditer("a9", usual)}:
        return "prefix"
    if len(runs) >= len(usual_runs):
        return "more"
    return "cut" if usual.startswith(form) or usual.endswith(form) else "less"


class CodeForms(FieldConvention):
    key = "odd-format/shapes"

    def reads(self, field: Field) -> bool:
        return may_hold_codes(field, self.profile(field))

    def observe(self, block: Block, column: Column) -> Iterator[Cases]:
        return (Cases(form, rows) for form, rows in _forms(block, column).rows() if form)

    def learn_field(self, values: FieldValues) -> Counts:
        """Also a sample of each common form, and the forms that are one value again and again."""
        if not are_codes(values):
            return Counts()
        counts, field, firsts = super().learn_field(values), values.field, defaultdict[str, list[str]](list)
        forms = counts.norm(CASES, field)
        common = forms.ranked[:_MOST_FORMS]
        if sum(forms[form] for form in common) < 0.9 * forms.total():
            return Counts()
        for block, column in values.parts:
            for form, rows, *_ in self.observed(block, column):
                firsts[form] += column.values_at(rows[: _FIRST_FEW - len(firsts[form])])
        for form in common:
            counts.add(("samples", field, form), [firsts[form][0][:_LONGEST]])
        counts.add(("constant", field), (form for form in forms if forms[form] > 1 == len(set(firsts[form]))))
        return counts

    def _sample(self, field: Field, form: str) -> str:
        return self.norm("samples", field, form).usual

    def _meant(self, habit: FieldHabit) -> str:
        """The common form that a rare one is nearest to, if there is one."""
        forms, form = habit.norm, habit.outcome
        common = (
            each for each in forms if forms[each] >= 15 * habit.count and self._sample(habit.field, each)
        )
        return min(
            common, key=lambda each: Levenshtein.distance(form, each) * 2 - math.log(forms[each]), default=""
        )

    def weigh(self, habit: FieldHabit) -> Evidence | None:
        forms, form, count, total = habit.norm, habit.outcome, habit.count, habit.norm.total()
        if len(form) > _LONGEST or not (meant := self._meant(habit)):
            return None
        accepted = [each for each in forms if forms[each] > 3 * count]
        is_a_list = any(
            set(form.split(mark)) <= {*accepted, "9"}
            for mark in ("-", "–", " ", ", ", "; ", ",")
            if mark in form and (len(form) > len(meant) + 1 or mark in "-–")
        )
        if is_a_list or not _triples(form).difference(*map(_triples, accepted)):
            return None
        others = sum(n for each, n in forms.items() if each != form and 50 * n < total)
        kind, is_text = _kind_of_change(form, meant), habit.field.role is Role.TEXT
        return Evidence(
            f"format/{kind}",
            rarity=rarity(forms[meant], count),
            # In a field that has many odd forms, one more says little.
            strictness=rarity(total, others + 1, 6),
            distance=math.log(min(Levenshtein.distance(form, meant), 6)) * (kind != "cut"),
            only=not others and count == 1,
            constant=form in self.norm("constant", habit.field),
            # What people read is freer than a key, and there a form that recurs is meant.
            text=is_text,
            recurs=min(math.log(count), 3) * is_text,
        )

    def word(self, case: Case) -> Finding | None:
        form, meant, text, key = case.habit.outcome, self._meant(case.habit), case.text, case.field.key
        extra = set(Counter(form) - Counter(meant)) - {"a", "9"}
        if extra & set(case.headword) and plain(case.headword) in plain(text):
            return None  # A key that is made from the headword has the headword's punctuation.
        like = self._sample(case.field, meant)
        reason = f"{quoted(text)} is not in the usual form. "
        reason += f"{case.habit.norm[meant]:,} values of {case.field} are like {quoted(like)}."
        spot = Spot(0, len(text), reason, _mended(text, like))
        finding = case.report(spot, f"{_CHANGES[_kind_of_change(form, meant)]} in {key}")
        finding.variant = f"the form {form} in {key}"
        finding.variant_title = f"Values like {quoted(text)} are right"
        return finding

    def describe(self, habit: FieldHabit) -> Guideline | None:
        field, forms = habit.field, habit.norm
        right = [form for form in forms.ranked if not self.is_held(habit, form)]
        likes, support = [self._sample(field, form) for form in right], sum(forms[form] for form in right)
        if not all(likes):
            return None
        shown = ", ".join(map(quoted, likes[:5])) + (" and others" if len(likes) > 5 else "")
        return Guideline(
            xpaths.guideline_name(field, "form"),
            f"The values of {field} have the form of {shown}.",
            support,
            forms.total() - support,
            f"{xpaths.element(field, self.dialect)}[{xpaths.value(field)}]",
            _same_punctuation(field, right),
        )


def _same_punctuation(field: Field, forms: list[str]) -> str:
    """XPath 1.0 has no patterns. It can compare what is left of a value without letters and digits."""
    marks = '!"#$%&()*+,./:;<=>?@[\\]^_`{|}~'
    value = xpaths.value(field)
    left = f"translate({value}, translate({value}, {xpaths.literal(marks)}, ''), '')"
    return xpaths.any_of(
        f"{left}={xpaths.literal(''.join(filter(marks.__contains__, form)))}" for form in forms
    )


def _mended(value: str, like: str) -> str | None:
    """The value's letters and numbers with the other's punctuation, if they are of the same kinds."""
    own, pieces = [piece for piece in _pieces(value) if piece[0] in "a9"], _pieces(like.strip())
    if [sign for sign, _ in own] != [sign for sign, _ in pieces if sign in "a9"]:
        return None
    texts = iter(text for _, text in own)
    return "".join(next(texts) if sign in "a9" else sign for sign, _ in pieces)
