"""A value, or its end, belongs in another field.

    <gloss lang="ms"><text>something that is thrown away</text></gloss>
    <quote>Haus /n/</quote>
    <Definition>a small boat; "we crossed in a dinghy"</Definition>

Three signs are looked for: letters that fit another language's character n-gram model far better
than the field's own; a value from a closed set, such as a gender, put in slashes or braces;
and a quoted sentence at the end of a field that seldom has one.

Fix: none.
"""

import re
from collections.abc import Iterator
from functools import partial

from lexlint.arrays import Ints
from lexlint.checks import Context
from lexlint.facts.block import Block
from lexlint.facts.characters import CharacterModel
from lexlint.facts.columns import Column, Role
from lexlint.facts.letters import Letters, texts_of
from lexlint.findings import Finding
from lexlint.rules.spots import Spot, finding_at
from lexlint.rules.traits import Traits
from lexlint.scoring import EVEN_ODDS as THRESHOLD
from lexlint.wording import quoted
from lexlint.xml.tokens import name_of

_LABEL, _QUOTATION = "a grammatical label", "an example"
_PARTS = {
    _LABEL: re.compile(r"/[a-z]{1,4}\.?/|(?<= )\{[a-z]{1,4}\.?\}|(?<= )<[a-z]{1,4}\.?>"),
    _QUOTATION: re.compile(r'(?<=[;:] )["“„«](?:[^\s"“”„«»]+ ){2,}[^"“”„«»]+["”“»]\Z'),
}
_USUAL_LABELS = {"m", "f", "n", "sg", "pl", "v", "vt", "vi", "adj", "adv"}
_LABEL_IN_BYTES = re.compile(rb"[/{<][a-z]{1,4}\.?[/}>]")
# In natural logarithms: how much better another model must fit, in all and for each character.
_MARGIN, _MARGIN_EACH = 15.0, 0.7
# How much worse than its own values the other model may find the value, for each character.
_WORSE = 0.8
_SHORTEST = 6


def _screen(letters: Letters) -> Iterator[tuple[str, Ints]]:
    if any(mark in letters.symbols for mark in "/{<"):
        yield _LABEL, letters.rows_matching(_LABEL_IN_BYTES)
    is_quote = letters.table('"“”„«»'.__contains__)
    rows = (is_quote[letters.lasts] & ~is_quote[letters.firsts]).nonzero()[0]
    yield (
        _QUOTATION,
        rows[[bool(_PARTS[_QUOTATION].search(letters.column.value(row))) for row in rows.tolist()]],
    )


def _locate(trait: str, value: str, column: Column) -> Spot | None:
    if any(name_of(token) == "note" for token in column.field.path):
        return None  # A note may quote anything.
    found = _PARTS[trait].search(value)
    # In a sentence, letters between slashes are sounds.
    if not found or found[0] == value or (trait == _LABEL and len(value.split()) > 3):
        return None
    return Spot(*found.span(), f"{quoted(found[0])} looks like {trait}, which would have its own field.")


_traits = Traits(__name__, _screen, _locate, 0.1, 3.0, (Role.TEXT,), whole_only=True, is_suspect=False)
learn = _traits.learn


def find(block: Block, context: Context) -> Iterator[Finding]:
    labels = context.remember((__name__, "labels"), partial(_labels, context))
    for finding in _traits.find(block, context):
        marked = finding.entry.text(finding.start, finding.end)
        if finding.pattern.startswith(_QUOTATION) or marked[1:-1].rstrip(".") in labels:
            yield finding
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
        rows = ((letters.lengths >= _SHORTEST) & ~block.contents.is_inline[column.nodes]).nonzero()[0]
        own, lengths = models[key].scores(letters, rows), letters.lengths[rows]
        is_poor = own / lengths < models[key].typical - 0.3
        rows, own, lengths = rows[is_poor], own[is_poor], lengths[is_poor]
        for other, model in rivals.items() if len(rows) else ():
            theirs = model.scores(letters, rows)
            margins = theirs - own
            fits = (
                (theirs / lengths > model.typical - _WORSE)
                & (margins > _MARGIN - 5)
                & (margins > _MARGIN_EACH * lengths)
            )
            for row, margin in zip(rows[fits].tolist(), margins[fits].tolist(), strict=True):
                value, score = column.value(row), THRESHOLD + min((margin - _MARGIN) / 3, 2.5)
                if value.istitle():
                    score -= 2  # Names keep their spelling in any language.
                reason = (
                    f"{quoted(value)} is spelt like {model.profile.label}, "
                    f"not like the {models[key].profile.count:,} values of {column.field}."
                )
                yield finding_at(
                    block, column, row, Spot(0, len(value), reason), score, f"{other} in {key}", context
                )


def _labels(context: Context) -> set[str]:
    learned = {value.rstrip(".") for profile in context.model.fields.values() for value in profile.values}
    return learned | _USUAL_LABELS


def _models(context: Context) -> dict[str, CharacterModel]:
    return {key: CharacterModel(profile) for key, profile in context.model.fields.items() if profile.bigrams}
