"""Each kernel against a count of every pair of parts."""

import random

import numpy as np
import pytest

from lexlint.examples import Sentence
from lexlint.examples.matching.batch import Batch
from lexlint.examples.sentences import Parse
from lexlint.examples.taste.kernels import DECAY, KERNELS, MAX_SUBSTRING, MAX_SUBTREE_DEPTH


def random_sentence(rng):
    size = rng.randint(1, 10)
    order = rng.sample(range(1, size + 1), size)
    heads = {word: rng.choice(order[max(0, place - 2) : place] or [0]) for place, word in enumerate(order)}
    words = tuple(rng.choices(["ab", "abab", "bä", "b"], k=size))
    lemmas, tags, relations = (tuple(rng.choices(values, k=size)) for values in ("xy", "NV", "ssso"))
    blank = ("",) * size
    parse = Parse(words, lemmas, tags, blank, blank, tuple(heads[w] for w in sorted(heads)), relations)
    return Sentence(" ".join(words), parse=parse)


def substrings(items, sizes):
    return [items[start : start + size] for size in sizes for start in range(len(items) - size + 1)]


def weighted_substrings(items):
    return [(part, DECAY ** (len(part) - 1)) for part in substrings(items, range(1, MAX_SUBSTRING + 1))]


def subtrees(parse):
    def tree(word, depth):
        children = [child for child, head in enumerate(parse.heads, 1) if head == word and depth]
        below = tuple((child > word, tree(child, depth - 1)) for child in children)
        return parse.tags[word - 1], parse.relations[word - 1], below

    return [
        (tree(word, depth), DECAY**depth)
        for word in range(1, len(parse.words) + 1)
        for depth in range(MAX_SUBTREE_DEPTH + 1)
        if not depth or tree(word, depth) != tree(word, depth - 1)
    ]


PARTS = {
    "lemmas": lambda parse: weighted_substrings(parse.lemmas),
    "tags": lambda parse: weighted_substrings(parse.tags),
    "trees": subtrees,
    "letters": lambda parse: [(part, 1) for w in parse.words for part in substrings(f" {w} ", (2, 3, 4))],
}


@pytest.mark.parametrize("name", KERNELS)
def test_kernel_equals_brute_force(name):
    rng = random.Random(1)
    sentences = [random_sentence(rng) for _ in range(40)]
    parts = [PARTS[name](sentence.parse) for sentence in sentences]
    expected = np.array(
        [[sum(u * v for a, u in first for b, v in second if a == b) for second in parts] for first in parts]
    )
    counts = KERNELS[name](Batch(sentences, "und"))
    assert products(counts.matrix) == pytest.approx(expected)
    norms, unit = np.sqrt(expected.diagonal()), counts.matrix.unit_rows(np.ones(len(counts.keys)))
    assert products(unit) == pytest.approx(expected / np.outer(norms, norms))


def products(matrix):
    dense = np.zeros((matrix.height, matrix.width))
    dense[matrix.rows, matrix.columns] = matrix.values
    return dense @ dense.T
