"""The dictionary's own words, counted field by field. They are part of the model, so typing changes none."""

import re
from collections import defaultdict
from collections.abc import Iterable

import msgspec

from lexlint.checks import Context, Rule
from lexlint.dictionary.grouping import TITLE_WITHIN, title_of
from lexlint.facts.block import Block
from lexlint.facts.columns import Field
from lexlint.findings import Finding
from lexlint.spelling.built_in import code_of
from lexlint.spelling.tokens import spelt_columns

KEY = "vocabulary"
# A habit is "FIELD\tword". These two stand for FIELD in the habits that are no words.
_FIELD, _HINT = "#field", "#hint"
_LANGUAGE = re.compile(rb"""[\s:](?:lang|language|ident|id)\s*=\s*["']([A-Za-z]{2,3})["'-]""")


class Vocabulary:
    def __init__(self, context: Context) -> None:
        by_field: dict[str, dict[str, int]] = defaultdict(dict)
        for habit, count in context.model.habits.get(KEY, {}).items():
            key, _, word = habit.rpartition("\t")
            by_field[key][word] = count
        fields = (msgspec.json.decode(each, type=Field) for each in sorted(by_field[_FIELD]))
        self.words = {field: by_field[field.key] for field in fields if by_field[field.key]}
        # The languages with a built-in list that the dictionary's header names.
        self.hints = sorted(by_field[_HINT])


class CountsWords(Rule):
    """Every check here has a rule of this kind. The engine counts the words once for all of them."""

    key, needs_norm, is_slow = KEY, False, True

    def learn(self, block: Block) -> dict[str, int]:
        counts = dict.fromkeys(self.context.shared(_hints), 0)
        for tokens in spelt_columns(block, self.context):
            field = tokens.column.field
            counts[f"{_FIELD}\t{msgspec.json.encode(field).decode()}"] = 0
            counts.update(tokens.counts(f"{field.key}\t"))
        return counts

    def find(self, block: Block) -> Iterable[Finding]:
        return ()


def _hints(context: Context) -> Iterable[str]:
    first = context.dictionary.documents[0]
    title = title_of(first.dialect, first.frame)
    names = [word for word in re.findall(r"\w+", title) if len(word) > 3]
    names += [tag.decode() for tag in _LANGUAGE.findall(first.frame, 0, TITLE_WITHIN)]
    # Such as eng-deu, in the title or the name of the file.
    for pair in re.findall(r"\b([a-z]{3})[-_]([a-z]{3})\b", f"{title} {first.path.name}"):
        names += pair
    return sorted({f"{_HINT}\t{code}" for name in names if (code := code_of(name))})
