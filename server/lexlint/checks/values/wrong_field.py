"""A value, or its end, belongs in another field.

    TRAITS

A value is also reported if it is spelt like another language of the dictionary, to judge by which
letters follow which: an English definition among the Malay glosses, for instance. So is text that
stands word for word in two languages of one entry.

A headword that holds a label (`alt: bako`), a tag or remark in brackets (`bako (B)`) or a second form
(`bako/baku`) is asked about. Brackets that hold the language's own words are taken for optional parts.

Fix: a label before a headword is removed. The rest needs an editor.
"""

import math
from collections.abc import Iterator
from functools import cached_property

from lexlint.checks.values.copied_text import CopiedText
from lexlint.checks.values.headword_extras import HeadwordExtras
from lexlint.facts.block import Block
from lexlint.facts.characters import CharacterModel
from lexlint.facts.columns import Field, Role
from lexlint.facts.letters import Letters, script_of, texts_of
from lexlint.facts.notation import Notation
from lexlint.findings import Finding
from lexlint.kinds.rule import Check, Rule
from lexlint.kinds.spots import Value
from lexlint.kinds.traits import page_with_traits, traits_of
from lexlint.scoring import Evidence
from lexlint.wording import quoted

_NAME = "wrong-field"
# Screens, in natural logarithms: how much better another model must fit, in all and for each character.
_MARGIN, _MARGIN_EACH = 10.0, 0.6


class _OtherLanguage(Rule):
    @cached_property
    def _models(self) -> dict[str, CharacterModel]:
        profiles = self.context.model.fields.items()
        return {key: CharacterModel(profile) for key, profile in profiles if profile.bigrams}

    def _model_of(self, field: Field) -> CharacterModel | None:
        """A field with little text is spelt like the largest of its language."""
        is_plain = field.language and field.purpose not in (None, "etymology")
        alike = (
            each for each in self._models.values() if is_plain and each.profile.language == field.language
        )
        return self._models.get(field.key) or max(alike, key=lambda each: each.profile.count, default=None)

    def find(self, block: Block) -> Iterator[Finding]:
        for letters in texts_of(block, (Role.TEXT,)):
            field = letters.column.field
            # A note may quote any language, and a field of no known purpose may be meant for any.
            is_bound = field.language or field.purpose in ("headword", "translation", "definition", "example")
            if is_bound and field.purpose != "note" and self.context.notation(field) is Notation.WORDS:
                model = self._model_of(field)
                yield from self._strangers(block, letters, model) if model else ()

    def _strangers(self, block: Block, letters: Letters, own_model: CharacterModel) -> Iterator[Finding]:
        column = letters.column
        rivals = {key: model for key, model in self._models.items() if _is_rival(model, own_model)}
        if not rivals:
            return
        rows = ((letters.lengths * 2 > _MARGIN) & ~block.contents.is_inline[column.nodes]).nonzero()[0]
        own, lengths = own_model.scores(letters, rows), letters.lengths[rows]
        is_poor = own / lengths < own_model.typical - _MARGIN_EACH / 2
        rows, own, lengths = rows[is_poor], own[is_poor], lengths[is_poor]
        for other, model in rivals.items() if len(rows) else ():
            theirs = model.scores(letters, rows)
            fits = (theirs - own > _MARGIN) & (theirs - own > _MARGIN_EACH * lengths)
            figures = (each[fits].tolist() for each in (rows, theirs - own, model.typical - theirs / lengths))
            for row, margin, misfit in zip(*figures, strict=True):
                value = column.value(row)
                # Grammatical glosses, such as 1PL.DAT, are the same in any language.
                if value.isupper() or _quotes_another_script(value, own_model, model):
                    continue
                said, own_common = set(value.lower().split()), set(own_model.profile.common_words)
                evidence = Evidence(
                    "language",
                    margin=math.log(margin / _MARGIN),
                    misfit=max(misfit, 0),
                    words=math.log(len(value.split()) or 1),
                    # Names keep their spelling in any language.
                    capitals=any(word[0].isupper() for word in value.split()[1:]) or value.istitle(),
                    their_words=min(len((said - own_common) & set(model.profile.common_words)), 2),
                    own_words=min(len(said & own_common), 2),
                    # A phrase as a headword is spelt like the sentences of its own language.
                    phrase=column.field.purpose == "headword"
                    and model.profile.purpose != "translation"
                    and not model.profile.language,
                    tagged=bool(column.field.language and model.profile.language),
                    size=math.log(own_model.profile.count / 100),
                )
                if self.is_wanted(evidence):
                    reason = (
                        f"{quoted(value)} seems to be in the wrong language. It is spelt like "
                        f"{model.profile.label}, not like the "
                        f"{own_model.profile.count:,} values of {own_model.profile.label}. "
                        "Move or translate it."
                    )
                    key = column.field.key
                    pattern, variant = f"another language in {key}", f"{other} in {key}"
                    yield Value(block, column, row).finding(reason, evidence, pattern, variant)


def _quotes_another_script(value: str, own: CharacterModel, rival: CharacterModel) -> bool:
    """Letters that are foreign to both languages speak for neither."""
    script = own.profile.script
    return script == rival.profile.script and bool(set(map(script_of, value)) - {"", script})


def _is_rival(model: CharacterModel, own: CharacterModel) -> bool:
    is_ordinary = model.profile.purpose not in ("pronunciation", "name", "source", "etymology", "link")
    if model.profile.purpose == "note" and not model.profile.language:
        return False
    return is_ordinary and own.differs_from(model)


_RULES = *traits_of(_NAME), _OtherLanguage, CopiedText, HeadwordExtras
CHECK = Check(_NAME, "text", page_with_traits(_NAME, __doc__), _RULES)
