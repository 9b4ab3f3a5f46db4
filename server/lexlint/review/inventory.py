"""What a dictionary really holds: its elements, fields, values, letters and shapes."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

import numpy as np
from msgspec import Struct

from lexlint.arrays import distinct, group
from lexlint.checks.paper.tiers import Words, count_sentences
from lexlint.dictionary.entry import Entry
from lexlint.dictionary.opening import Dictionary
from lexlint.engine.checking import blocks_of
from lexlint.facts.block import Block
from lexlint.facts.fields import profile_fields
from lexlint.facts.letters import is_word_character, texts_of
from lexlint.facts.samples import by_field
from lexlint.ngrams import MAX_ORDER
from lexlint.workers import Progress, silent
from lexlint.xml.tree import Node

# For each shape, one entry and the number that have it.
_Shapes = list[tuple[Entry, int]]


class Element(Struct):
    # The tokens from the record down to it.
    path: Words
    count: int
    entries: int


class Field(Struct):
    name: str
    role: str
    count: int
    distinct: int
    # With their counts, if the field is a closed set.
    values: dict[str, int]


class WritingSystem(Struct):
    # A language tag, or a field that has none.
    name: str
    # Letters and accents as they are encoded, commonest first. Capitals count with their small letters.
    letters: dict[str, int]


class Shape(Struct):
    outline: str
    entries: int
    example: str


class Tier(Struct):
    name: str
    trees: int
    tokens: int
    # How many distinct n-grams there are of order 1, 2 and so on. Sentence ends are no tokens.
    ngrams: list[int]


class Inventory(Struct):
    name: str
    format: str
    entries: int
    unreadable: int
    elements: list[Element]
    fields: list[Field]
    writing_systems: list[WritingSystem]
    distinct_shapes: int
    shapes: list[Shape]
    tiers: list[Tier]


def inventory_of(dictionary: Dictionary, most_shapes: int, progress: Progress = silent) -> Inventory:
    blocks = blocks_of(dictionary, True, progress)
    shapes = _shapes(blocks)
    outlines = _outlines(shapes)
    return Inventory(
        dictionary.name,
        dictionary.dialect.name,
        sum(map(len, blocks)),
        sum(each.index_of(serial) is not None for each in dictionary.documents for serial in each.problems),
        _elements(shapes),
        _fields(blocks),
        _writing_systems(blocks),
        len(outlines),
        outlines[:most_shapes],
        [_tier(name, sentences) for name, sentences in count_sentences(blocks).items()],
    )


def _elements(shapes: _Shapes) -> list[Element]:
    """Each after its parent, and the commonest of siblings first."""
    counts, entries = Counter[Words](), Counter[Words]()
    for entry, alike in shapes:
        for path, times in Counter(_paths(entry.root, ())).items():
            counts[path] += times * alike
            entries[path] += alike
    order = sorted(counts, key=lambda path: [(-counts[path[:n]], token) for n, token in enumerate(path, 1)])
    return [Element(path, counts[path], entries[path]) for path in order]


def _paths(node: Node, above: Words) -> Iterator[Words]:
    yield (path := (*above, node.token))
    for child in node.children:
        yield from _paths(child, path)


def _fields(blocks: Sequence[Block]) -> list[Field]:
    profiles = profile_fields(blocks)
    fields = [
        Field(
            str(each.field),
            each.field.role.value,
            len(each),
            len(distinct(np.concatenate([column.hashes for _, column in each.parts]))),
            profiles[each.field.key].values if each.field.key in profiles else {},
        )
        for each in by_field(blocks, with_bookkeeping=False)
    ]
    return sorted(fields, key=lambda field: (-field.count, field.name))


def _writing_systems(blocks: Sequence[Block]) -> list[WritingSystem]:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for letters in (each for block in blocks for each in texts_of(block)):
        field = letters.column.field
        for char, count in zip(letters.symbols, letters.counts, strict=True):
            if is_word_character(char):
                counts[field.language or str(field)][char.lower()[0]] += count
    return [
        WritingSystem(name, dict(sorted(own.items(), key=lambda pair: (-pair[1], pair[0]))))
        for name, own in sorted(counts.items(), key=lambda pair: (-pair[1].total(), pair[0]))
    ]


def _shapes(blocks: Sequence[Block]) -> _Shapes:
    counts, examples = Counter[int](), dict[int, Entry]()
    for block in blocks:
        labels, firsts = group(block.shapes)
        for first, count in sorted(zip(firsts.tolist(), np.bincount(labels).tolist(), strict=True)):
            counts[shape := int(block.shapes[first])] += count
            if shape not in examples:
                examples[shape] = block.entry(first)
    return [(examples[shape], count) for shape, count in counts.most_common()]


def _outlines(shapes: _Shapes) -> list[Shape]:
    """Shapes that differ only in their text or lesser attributes are one here."""
    outlines: dict[str, Shape] = {}
    for entry, alike in shapes:
        text = _outline(entry.root)
        outlines.setdefault(text, Shape(text, 0, entry.headword)).entries += alike
    return sorted(outlines.values(), key=lambda shape: -shape.entries)


def _outline(node: Node) -> str:
    """Such as `entry(form(orth) sense(def)×2)`."""
    runs = [(text, len(list(run))) for text, run in groupby(map(_outline, node.children))]
    inner = " ".join(text if times == 1 else f"{text}×{times}" for text, times in runs)
    return f"{node.token}({inner})" if inner else node.token


def _tier(name: str, sentences: Counter[Words]) -> Tier:
    ngrams = [
        len({words[start : start + order] for words in sentences for start in range(len(words) - order + 1)})
        for order in range(1, MAX_ORDER + 1)
    ]
    return Tier(name, sentences.total(), sum(len(words) * n for words, n in sentences.items()), ngrams)
