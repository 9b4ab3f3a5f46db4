"""The form of a code: `a` stands for a run of letters, and `9` for a number."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, partial

import numpy as np
from rapidfuzz.distance import Levenshtein

from lexlint.checks.entries.mining import (
    CharacterTable,
    Kinds,
    Miner,
    Parts,
    column_named,
    fields_of,
    habit,
    is_listed,
    rarity,
    sample,
    values_at,
)
from lexlint.checks.entries.scopes import headword_at, plain
from lexlint.facts.block import Block
from lexlint.facts.columns import Column, Field, Role
from lexlint.facts.letters import is_word_character, letters_of
from lexlint.findings import Finding
from lexlint.kinds import xpaths
from lexlint.kinds.rule import Context, Guideline
from lexlint.kinds.spots import Spot, finding_at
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


def _forms(block: Block, column: Column) -> Kinds:
    def read() -> Kinds:
        letters = letters_of(block, column)
        signs = _SIGNS(letters)
        signs = signs.astype(np.uint8) if column.data.isascii() else signs
        codes = letters.spread(signs) if signs.itemsize == 1 else signs.take(letters.ids)
        is_kept = np.ones(len(codes), bool)
        is_kept[1:] = (codes[1:] != codes[:-1]) | (
            (codes[1:] != ord("a")) & (codes[1:] != ord("9")) & (codes[1:] != 32)
        )
        data = codes[is_kept].tobytes()
        labels, forms = Kinds.of(data if signs.itemsize == 1 else data.decode("utf-32-le").encode())
        return Kinds(labels, [_WORDS.sub("a", form).strip() for form in forms])

    return block.remember((_forms, column.field), read)


def _may_be_code(context: Context, field: Field) -> bool:
    profile = context.model.fields.get(field.key)
    is_free = field.role is Role.VALUE or (
        field.role is Role.TEXT and field.purpose in ("source", "link", None)
    )
    return is_free and field.purpose not in ("file", "bookkeeping") and not (profile and profile.values)


def codes_in(blocks: Sequence[Block], context: Context) -> Iterator[tuple[Field, Parts]]:
    """The fields whose values are short, and nearly all have a number."""
    for field, parts in fields_of(blocks, partial(_may_be_code, context)).items():
        values = sample(parts, _SAMPLE)
        coded = sum(len(value) <= _LONGEST and bool(re.search(r"\d", value)) for value in values)
        if coded >= max(_FEWEST, 0.85 * len(values)):
            yield field, parts


def _triples(form: str) -> set[str]:
    return {f"\t{form}\t"[at : at + 3] for at in range(len(form))}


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


class Shapes(Miner):
    key = "odd-format/shapes"

    def study(self, blocks: Sequence[Block]) -> Counter[str]:
        counts = Counter[str]()
        for field, parts in codes_in(blocks, self.context):
            forms, values = Counter[str](), defaultdict[str, list[str]](list)
            for block, column in parts:
                labels, texts = _forms(block, column)
                numbers = {form: number for number, form in enumerate(dict.fromkeys(texts))}
                labels = np.array([numbers[form] for form in texts])[labels]
                rows = np.split(labels.argsort(kind="stable"), np.bincount(labels).cumsum()[:-1])
                for form, own in zip(numbers, rows, strict=True):
                    forms[form] += len(own)
                    values[form] += values_at(column, own[: _FIRST_FEW - len(values[form])])
            del forms[""]
            common = sorted(forms, key=lambda form: (-forms[form], form))[:_MOST_FORMS]
            if sum(forms[form] for form in common) >= 0.9 * forms.total():
                counts.update({habit("forms", field.key, form): count for form, count in forms.items()})
                counts.update(
                    habit("samples", field.key, form, values[form][0][:_LONGEST]) for form in common
                )
                counts[habit("texts", field.key)] = int(field.role is Role.TEXT)
                constant = (form for form in forms if forms[form] > 1 and len(set(values[form])) == 1)
                counts.update(habit("constant", field.key, form) for form in constant)
        return counts

    def _judged(self, key: str, form: str) -> tuple[str, Evidence] | None:
        """The common form that a rare one may be meant for."""
        forms = self.row("forms", key)
        count, total = max(forms[form], 1), forms.total()
        common = [each for each in forms if forms[each] >= 15 * count and self.row("samples", key, each)]
        if not common or not form or 15 * count > total or len(form) > _LONGEST:
            return None
        usual = min(
            common, key=lambda each: (Levenshtein.distance(form, each) * 2 - math.log(forms[each]), each)
        )
        accepted = [each for each in forms if forms[each] > 3 * count and forms[each] >= 3]
        novel = _triples(form).difference(*map(_triples, accepted))
        if not novel or any(
            set(form.split(mark)) <= {*accepted, "9"}
            for mark in ("-", "–", " ", ", ", "; ", ",")
            if mark in form and (len(form) > len(usual) + 1 or mark in "-–")
        ):
            return None
        others = sum(n for each, n in forms.items() if each != form and 50 * n < total)
        kind, is_text = _kind_of_change(form, usual), bool(self.row("texts")[key])
        return usual, Evidence(
            f"format/{kind}",
            rarity=rarity(forms[usual], count),
            # In a field that has many odd forms, one more says little.
            strictness=min(rarity(total, others + 1), 6),
            distance=math.log(min(Levenshtein.distance(form, usual), 6)) * (kind != "cut"),
            only=not others and count == 1,
            constant=bool(self.row("constant", key)[form]),
            # What people read is freer than a key, and there a form that recurs is meant.
            text=is_text,
            recurs=min(math.log(count), 3) * is_text,
        )

    def find(self, block: Block) -> Iterator[Finding]:
        for (key,) in self.table("forms"):
            column = column_named(block, key)
            forms = _forms(block, column) if column else Kinds.of(b"")
            for number, form in enumerate(forms.texts):
                judged = self._judged(key, form)
                if column and judged and self.is_wanted(evidence := judged[1]):
                    extra = set(Counter(form) - Counter(judged[0])) - {"a", "9"}
                    for row in forms.rows(number):
                        headword = headword_at(block, column.nodes[row])
                        # A key that is made from the headword has the headword's punctuation.
                        if not (extra & set(headword) and plain(headword) in plain(column.value(row))):
                            yield self._finding(block, column, row, form, judged[0], evidence)

    def _finding(
        self, block: Block, column: Column, row: int, form: str, usual: str, evidence: Evidence
    ) -> Finding:
        key, value = column.field.key, column.value(row)
        like = min(self.row("samples", key, usual))
        reason = f"{quoted(value)} is not in the usual form. "
        reason += f"{self.row('forms', key)[usual]:,} values of {column.field} are like {quoted(like)}."
        mended = _mended(value, like)
        spot = Spot(0, len(value), reason, mended, f"Write {quoted(mended or '')}")
        pattern = f"{_CHANGES[_kind_of_change(form, usual)]} in {key}"
        finding = finding_at(block, column, row, spot, evidence, pattern)
        finding.variant, finding.variant_title = (
            f"the form {form} in {key}",
            f"Values like {quoted(value)} are right",
        )
        return finding

    def guidelines(self) -> Iterator[Guideline]:
        for (key,), forms in self.table("forms").items():
            field, total = self.fields.get(key), forms.total()
            right = [
                form for form in forms if not ((judged := self._judged(key, form)) and is_listed(judged[1]))
            ]
            right.sort(key=lambda form: (-forms[form], form))
            if field and len(right) <= _MOST_FORMS and all(self.row("samples", key, form) for form in right):
                likes = ", ".join(quoted(min(self.row("samples", key, form))) for form in right[:5])
                support = sum(forms[form] for form in right)
                yield Guideline(
                    xpaths.guideline_name(field, "form"),
                    f"The values of {field} have the form of {likes}{' and others' * (len(right) > 5)}.",
                    support,
                    total - support,
                    f"{xpaths.element(field, self.context.dictionary.dialect)}[{xpaths.value(field)}]",
                    _same_punctuation(field, right),
                )


def _same_punctuation(field: Field, forms: list[str]) -> str:
    """XPath 1.0 has no patterns. It can compare what is left of a value without letters and digits."""
    marks = "".join(sorted({*'!"#$%&()*+,./:;<=>?@[\\]^_`{|}~'}))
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
