"""The dictionary's own words, counted field by field. They are part of the model, so typing changes none."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain

import msgspec
import numpy as np

from lexlint.arrays import Hashes, Ints, by_value
from lexlint.checks.spelling.built_in import code_of
from lexlint.checks.spelling.column_words import Tokens, spelt_columns
from lexlint.checks.spelling.neighbours import Neighbours, neighbours_as_text
from lexlint.checks.spelling.packed import Packed, as_text
from lexlint.checks.spelling.table import Table
from lexlint.dictionary.grouping import TITLE_WITHIN, title_of
from lexlint.facts.block import Block
from lexlint.facts.columns import Field
from lexlint.findings import Finding
from lexlint.kinds.rule import Context, Rule
from lexlint.workers import each, silent

KEY = "words"
# A habit is "FIELD\twords", with the words that the field has so often, and spaces between them.
# These stand in FIELD in the habits that are no counts of words.
_FIELD, _HINT, _APART, _NEIGHBOURS = "#field", "#hint", "#apart ", "#neighbours"
_LANGUAGE = re.compile(rb"""[\s:](?:lang|language|ident|id)\s*=\s*["']([A-Za-z]{2,3})["'-]""")


class FieldWords:
    """A key of `counts` may hold several words, with spaces between."""

    def __init__(self, counts: Mapping[str, int], pairs: Mapping[str, int] | None = None) -> None:
        packed, sizes = Packed(as_text([*counts]).replace(" ", "\0")), [key.count(" ") + 1 for key in counts]
        self.words, self.hashes, self.lengths = packed.words, packed.hashes, packed.lengths
        self.counts: Ints = np.fromiter(counts.values(), np.int32, len(counts)).repeat(sizes)
        # For some words of the dictionary, how often this field has them as two.
        self.pairs = {word: count for key, count in (pairs or {}).items() for word in key.split(" ")}


class Vocabulary:
    def __init__(self, context: Context) -> None:
        by_field: dict[str, dict[str, int]] = defaultdict(dict)
        for habit, count in context.model.habits.get(KEY, {}).items():
            key, _, words = habit.rpartition("\t")
            by_field[key][words] = count
        fields = (msgspec.json.decode(text, type=Field) for text in sorted(by_field[_FIELD]))
        self.fields = {one: FieldWords(by_field[one.key], by_field[_APART + one.key]) for one in fields}
        # The languages with a built-in list that the dictionary's header names.
        self.hints = sorted(by_field[_HINT])
        self.neighbours = Neighbours("".join(by_field[_NEIGHBOURS]))


class CountsWords(Rule):
    """Every check here has a rule of this kind. The engine counts the words once for all of them."""

    key, needs_norm, is_slow = KEY, False, True

    def study(self, blocks: Sequence[Block]) -> dict[str, int]:
        columns: dict[Field, list[Tokens]] = defaultdict(list)
        for own in each(lambda block: list(spelt_columns(block, self.context)), blocks, "", silent):
            for tokens in own:
                if len(tokens.labels):
                    columns[tokens.column.field].append(tokens)
        habits = dict.fromkeys(_hints(self.context), 0)
        spellings: dict[int, str] = {}
        for field, parts in columns.items():
            habits[f"{_FIELD}\t{msgspec.json.encode(field).decode()}"] = 0
            for part in parts:
                spellings.update(zip(part.hashes.tolist(), part.words(), strict=True))
            hashes = np.concatenate([part.hashes for part in parts])
            uses = Table.summing(hashes, np.concatenate([np.bincount(part.labels) for part in parts]))
            habits.update(_by_count(field.key, uses, spellings))
        known = Table.counting(np.fromiter(spellings, np.uint64))
        for field, parts in columns.items():
            joined = Table.counting(np.concatenate([_written_apart(part, known) for part in parts]))
            habits.update(_by_count(_APART + field.key, joined, spellings))
        habits[f"{_NEIGHBOURS}\t{neighbours_as_text([*chain(*columns.values())])}"] = 0
        return habits

    def find(self, block: Block) -> Iterable[Finding]:
        return ()


def _by_count(name: str, counts: Table, spellings: Mapping[int, str]) -> Iterator[tuple[str, int]]:
    for count, numbers in by_value(counts.values):
        yield f"{name}\t" + " ".join(map(spellings.__getitem__, counts.keys[numbers].tolist())), count


def _written_apart(tokens: Tokens, known: Table) -> Hashes:
    """The known words that two tokens with a space between them would make."""
    joined = tokens.joined(np.arange(len(tokens.labels) - 1))
    return joined[tokens.before_a_space(known.find(joined)[0])]


def _hints(context: Context) -> Iterable[str]:
    first = context.dictionary.documents[0]
    title = title_of(first.dialect, first.frame)
    names = [word for word in re.findall(r"\w+", title) if len(word) > 3]
    names += [tag.decode() for tag in _LANGUAGE.findall(first.frame, 0, TITLE_WITHIN)]
    names += re.findall(r"\w+", " ".join(first.project.languages.values()))
    # Such as eng-deu, in the title or the name of the file.
    for pair in re.findall(r"\b([a-z]{3})[-_]([a-z]{3})\b", f"{title} {first.path.name}"):
        names += pair
    return sorted({f"{_HINT}\t{code}" for name in names if (code := code_of(name))})
