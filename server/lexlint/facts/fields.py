"""What the values of each field are like."""

import re
import unicodedata
from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from functools import cache, cached_property

import msgspec
import numpy as np

from lexlint.facts.block import Block, are_small
from lexlint.facts.columns import Column, Role
from lexlint.facts.letters import Letters, letters_of, script_of
from lexlint.facts.samples import FieldValues, by_field
from lexlint.workers import each

_MOST_VALUES = 400
# Words and pairs of letters are counted in a sample of about so many characters of each field.
_SAMPLE = 120_000
_ENOUGH_LETTERS = 3_000
_WORD = re.compile(r"[^\W\d_]+|[^ ]")


class FieldProfile(msgspec.Struct, omit_defaults=True, dict=True):
    label: str
    language: str
    count: int
    purpose: str = ""
    # Each value with its count if the field is a closed set; else nothing.
    values: dict[str, int] = {}
    # For an attribute with too many values for that, the commonest.
    common_values: dict[str, int] = {}
    characters: dict[str, int] = {}
    # The median length, and the 99th percentile.
    median: int = 0
    long: int = 0
    bigrams: dict[str, int] = {}
    common_words: list[str] = []

    @cached_property
    def script(self) -> str:
        """That of most of its letters."""
        scripts = Counter[str]()
        for char, count in sorted(self.characters.items()):
            scripts[script_of(char)] += count
        del scripts[""]
        return max(scripts, key=scripts.__getitem__, default="")

    @cached_property
    def has_accents_apart(self) -> bool:
        """Whether most are characters of their own, and not parts of their letters."""
        counts = self.characters.items()
        apart = sum(count for char, count in counts if "\u0300" <= char <= "\u036f")
        return apart > sum(count for char, count in counts if not unicodedata.is_normalized("NFD", char))


@cache
def bigram_symbol(char: str) -> str:
    """Case and digits say nothing about a language, nor does the _ that glosses have for a space."""
    return "0" if char.isdigit() else " " if char.isspace() or char == "_" else char.lower()[0]


def profile_fields(blocks: Sequence[Block]) -> dict[str, FieldProfile]:
    fields = by_field(
        blocks, lambda field: field.role not in (Role.ID, Role.REFERENCE), with_bookkeeping=False
    )
    profiles = each(_profile, fields, is_small=are_small(blocks))
    return {values.field.key: profile for values, profile in zip(fields, profiles, strict=True)}


def _profile(values: FieldValues) -> FieldProfile:
    field, columns = values.field, [column for _, column in values.parts]
    profile = FieldProfile(str(field), field.language, len(values), field.purpose or "")
    if field.role is not Role.PROSE:
        profile.values = _closed_set(columns)
    if field.role is Role.VALUE:
        if not profile.values:
            profile.common_values = dict(
                Counter(map(columns[0].value, range(min(len(columns[0]), 200)))).most_common(20)
            )
    elif not profile.values:
        _describe_text(profile, [letters_of(*part) for part in values.parts])
    return profile


def _closed_set(columns: list[Column]) -> dict[str, int]:
    """A set is closed if another value would seldom be a new one."""
    first = columns[0]
    if len(first) > _MOST_VALUES and len(set(first.data.split(b"\0", 5000)[:-1])) > _MOST_VALUES:
        return {}
    values = Counter[str]()
    for column in columns:
        values.update(column.distinct.counts())
        if len(values) > _MOST_VALUES:
            return {}
    total, singles = values.total(), sum(count == 1 for count in values.values())
    is_closed = len(values) <= total / 8 and singles <= total / 20
    return dict(values.most_common()) if is_closed else {}


def _describe_text(profile: FieldProfile, parts: list[Letters]) -> None:
    characters = Counter[str]()
    for letters in parts:
        characters.update(dict(zip(letters.symbols[1:], letters.counts[1:], strict=True)))
    profile.characters = dict(characters)
    lengths = np.sort(np.concatenate([letters.lengths for letters in parts]))
    profile.median, profile.long = int(lengths[len(lengths) // 2]), int(lengths[len(lengths) * 99 // 100])

    sample = "".join(_sample(letters.column, _SAMPLE // len(parts)) for letters in parts)
    if len(sample) >= _ENOUGH_LETTERS and parts[0].column.field.role is Role.TEXT and len(characters) < 500:
        profile.bigrams = _bigrams(f"\0{sample}", ["\0", *characters])
    if characters[" "] > profile.count / 2:
        _describe_words(profile, _WORD.findall(sample))


def _bigrams(text: str, characters: list[str]) -> dict[str, int]:
    alphabet = sorted(set(map(bigram_symbol, characters)))
    numbers = np.zeros(max(map(ord, characters)) + 1, np.int64)
    numbers[list(map(ord, characters))] = [bisect_left(alphabet, bigram_symbol(char)) for char in characters]
    ids, size = numbers.take(np.frombuffer(text.encode("utf-32-le"), np.uint32)), len(alphabet)
    counts = np.bincount(ids[:-1] * size + ids[1:])
    pairs = counts.nonzero()[0]
    rows = zip(pairs.tolist(), counts[pairs].tolist(), strict=True)
    return {alphabet[pair // size] + alphabet[pair % size]: count for pair, count in rows}


def _sample(column: Column, size: int) -> str:
    """Whole values, in a few stretches from all over the column: dictionaries are sorted."""
    if len(column.data) <= size:
        return column.data.decode()
    starts = column.bounds.searchsorted(np.linspace(0, len(column.data), 20, endpoint=False))
    ends = np.minimum(column.bounds.searchsorted(column.bounds[starts] + size // 20), len(column))
    return b"".join(
        column.data[column.bounds[a] : column.bounds[b]] for a, b in zip(starts, ends, strict=True)
    ).decode()


def _describe_words(profile: FieldProfile, tokens: list[str]) -> None:
    words = Counter(tokens)
    common = [
        word
        for word, count in words.most_common(60)
        if word.isalpha() and count >= max(10, len(tokens) / 400)
    ]
    profile.common_words = common[:25]
