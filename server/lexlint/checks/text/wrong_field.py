"""A value, or its end, belongs in another field.

    <gloss lang="ms"><text>something that is thrown away</text></gloss>
    <quote>Haus /n/</quote>
    <Definition>a small boat; "we crossed in a dinghy"</Definition>

Three signs are looked for: letters that fit another language's character n-gram model far better
than the field's own; a value from a closed set, such as a gender, tacked on in slashes or braces;
and a quoted sentence at the end of a field that seldom has one.

Fix: none.
"""

import re
from collections.abc import Iterator
from functools import partial

import numpy as np

from lexlint.arrays import Ints
from lexlint.checks.base import Context
from lexlint.checks.traits import Traits
from lexlint.checks.values import Spot, finding_at
from lexlint.findings import THRESHOLD, Finding
from lexlint.model.characters import CharacterModel
from lexlint.reading.block import Block
from lexlint.reading.columns import Column, Role
from lexlint.reading.letters import Letters, texts_of
from lexlint.wording import quoted

_LABEL, _QUOTATION = "a label at the end", "a quotation at the end"
_ENDINGS = {
    _LABEL: re.compile(r"(?<=\w )(?:/[a-z]{1,4}\.?/|\{[a-z]{1,4}\.?\}|<[a-z]{1,4}\.?>)\Z"),
    _QUOTATION: re.compile(r'(?<=[;:] )["“„«](?:[^\s"“”„«»]+ ){2,}[^"“”„«»]+["”“»]\Z'),
}
_LAST = {_LABEL: "/}>", _QUOTATION: '"”“»'}
# In natural logarithms: how much better another model must fit, in all and for each character.
_MARGIN, _MARGIN_EACH = 22.0, 0.9
_SHORTEST = 12


def _screen(letters: Letters) -> Iterator[tuple[str, Ints]]:
    for trait, pattern in _ENDINGS.items():
        if (is_last := letters.table(_LAST[trait].__contains__)).any():
            is_open = ~letters.table(_LAST[trait].__contains__)[letters.firsts]
            rows = (is_last[letters.lasts] & is_open).nonzero()[0].tolist()
            yield (
                trait,
                np.array([row for row in rows if pattern.search(letters.column.value(row))], np.int64),
            )


def _locate(trait: str, value: str, column: Column) -> Spot | None:
    found = _ENDINGS[trait].search(value)
    what = "a grammatical label" if trait == _LABEL else "an example"
    return found and Spot(
        *found.span(), f"{quoted(found[0])} looks like {what}, which would have its own field."
    )


_traits = Traits(__name__, _screen, _locate, 0.1, 3.0, (Role.TEXT,), whole_only=True, is_suspect=False)
learn = _traits.learn


def find(block: Block, context: Context) -> Iterator[Finding]:
    yield from _traits.find(block, context)
    models = context.remember(__name__, partial(_models, context))
    for letters in texts_of(block, (Role.TEXT,)):
        column, key = letters.column, letters.column.field.key
        rivals = {
            other: model
            for other, model in models.items()
            if key in models and models[key].differs_from(model)
        }
        if not rivals:
            continue
        rows = (letters.lengths >= _SHORTEST).nonzero()[0]
        own, lengths = models[key].scores(letters, rows), letters.lengths[rows]
        is_poor = own / lengths < models[key].typical - 0.3
        rows, own, lengths = rows[is_poor], own[is_poor], lengths[is_poor]
        for other, model in rivals.items() if len(rows) else ():
            theirs = model.scores(letters, rows)
            margins = theirs - own
            fits = (
                (theirs / lengths > model.typical - 0.35)
                & (margins > _MARGIN / 2)
                & (margins > _MARGIN_EACH * lengths)
            )
            for row, margin in zip(rows[fits].tolist(), margins[fits].tolist(), strict=True):
                value, score = column.value(row), THRESHOLD + min((margin - _MARGIN) / 5, 2.5)
                reason = (
                    f"{quoted(value)} is spelt like {model.profile.label}, "
                    f"not like the {models[key].profile.count:,} values of {column.field}."
                )
                yield finding_at(
                    block, column, row, Spot(0, len(value), reason), score, f"{other} in {key}", context
                )


def _models(context: Context) -> dict[str, CharacterModel]:
    return {key: CharacterModel(profile) for key, profile in context.model.fields.items() if profile.bigrams}
