"""The kernels of Lemnitzer et al. (2015), and one on letters.

Each kernel counts the parts that two sentences share. So it is the dot product of two vectors of
counts, and a linear SVM on those vectors is the kernel SVM, with no matrix of every pair.
"""

from collections.abc import Callable
from hashlib import blake2b
from typing import NamedTuple

import numpy as np

from lexlint.arrays import Hashes, Ints
from lexlint.examples.matching.batch import Batch
from lexlint.examples.taste.sparse import Sparse
from lexlint.examples.text import language
from lexlint.examples.text.token_arrays import Column

MAX_SUBSTRING = 6
DECAY = 0.7  # A part counts this much less for each token, or each level, beyond its first.
MAX_SUBTREE_DEPTH = 4


class Counts(NamedTuple):
    """A row for each sentence and a column for each part. `keys` names the parts, in rising order."""

    matrix: Sparse
    keys: Hashes


def lemma_substrings(batch: Batch) -> Counts:
    """Where a sentence has no lemmas, its words in lower case stand in."""
    keys = _or_else(batch, "lemmas", batch.folded)
    return _substrings(keys, batch.rows, len(batch.sentences), MAX_SUBSTRING)


def tag_substrings(batch: Batch) -> Counts:
    """Where a sentence has no tags, rough word classes stand in."""
    keys = _or_else(batch, "tags", batch.words.mapped(_word_classes(batch.lang)))
    return _substrings(keys, batch.rows, len(batch.sentences), MAX_SUBSTRING)


def subtrees(batch: Batch) -> Counts:
    """A subtree is a word with all its dependents down to some depth, labelled by tag and relation."""
    heads = [
        head
        for sentence, tokens in zip(batch.sentences, batch.tokens, strict=True)
        for head in (sentence.parse.heads if sentence.parse else [-1] * len(tokens))
    ]
    children = np.flatnonzero(np.array(heads) > 0)
    parents = np.array(heads, np.intp)[children] - 1 + batch.starts[batch.rows[children]]
    order = np.argsort(parents, kind="stable")
    children, parents = children[order], parents[order]
    # A dependent's place is its rank among its siblings and its side of the head.
    ranks = np.arange(len(parents)) - np.searchsorted(parents, parents)
    places = (2 * ranks + (children > parents)).astype(np.uint64)
    labels = _joined(_keys(batch.parsed("tags")), _keys(batch.parsed("relations")))
    trees, grows = labels, np.array(heads) >= 0
    parts = [(batch.rows[grows], trees[grows])]
    for _ in range(MAX_SUBTREE_DEPTH):
        deeper = labels.copy()
        np.add.at(deeper, parents, _joined(trees[children], places))
        trees, grows = deeper, deeper != trees
        parts.append((batch.rows[grows], trees[grows]))
    return _counted(parts, len(batch.sentences), DECAY)


def letter_substrings(batch: Batch) -> Counts:
    """Runs of two to four letters in a word, with its edges: affixes, spelling and punctuation."""
    words = [f" {word} " for word in batch.words.distinct]
    letters = np.frombuffer("".join(words).encode("utf-32-le", "replace"), np.uint32).astype(np.uint64)
    owners = np.repeat(np.arange(len(words)), list(map(len, words)))
    in_words = _counted(_runs(letters, owners, 4)[1:], len(words), 1)
    return Counts(
        in_words.matrix.rows_added_up(batch.words.ids, batch.rows, len(batch.sentences)), in_words.keys
    )


KERNELS: dict[str, Callable[[Batch], Counts]] = {
    "lemmas": lemma_substrings,
    "tags": tag_substrings,
    "trees": subtrees,
    "letters": letter_substrings,
}


def _word_classes(lang: str) -> Callable[[str], str]:
    """Marks and function words are classes of their own. Other words go by capital or ending."""
    listed = language.frequencies(lang)

    def word_class(word: str) -> str:
        folded = language.fold(word)
        if word[0].isdigit():
            return "9"
        if not word[0].isalpha() or (listed.get(folded, 0) > 5e-4 if listed else len(word) < 4):
            return folded
        return "X" if word[0].isupper() else "-" + folded[-2:]

    return word_class


def _keys(column: Column) -> Hashes:
    def key(text: str) -> int:
        return int.from_bytes(blake2b(text.encode(errors="replace"), digest_size=8).digest())

    return column.numbers(key, np.uint64)


def _or_else(batch: Batch, name: str, stand_in: Column) -> Hashes:
    if not batch.has_parses:
        return _keys(stand_in)
    column = batch.parsed(name)
    return np.where(column.where(bool), _keys(column), _keys(stand_in))


def _joined(first: Hashes, second: Hashes) -> Hashes:
    """A 64-bit hash of each pair."""
    mixed: Hashes = first * np.uint64(0x9E3779B97F4A7C15) + second + np.uint64(1)
    mixed *= np.uint64(0xBF58476D1CE4E5B9)
    mixed ^= mixed >> np.uint64(31)
    return mixed


def _runs(items: Hashes, owners: Ints, longest: int) -> list[tuple[Ints, Hashes]]:
    """For each length from 1, the owner and key of every run of items that stays within one owner."""
    runs, keys = [(owners, items)], items
    for extra in range(1, longest):
        keys = _joined(keys[:-1], items[extra:])
        within = owners[:-extra] == owners[extra:]
        runs.append((owners[extra:][within], keys[within]))
    return runs


def _substrings(items: Hashes, rows: Ints, count: int, longest: int) -> Counts:
    return _counted(_runs(items, rows, longest), count, DECAY)


def _counted(parts_by_size: list[tuple[Ints, Hashes]], count: int, decay: float) -> Counts:
    rows, keys = map(np.concatenate, zip(*parts_by_size, strict=True))
    weights = np.repeat(decay ** np.arange(len(parts_by_size)), [len(part) for part, _ in parts_by_size])
    distinct, columns = np.unique(keys, return_inverse=True)
    return Counts(Sparse.summed(rows, columns, weights.astype(float), count, len(distinct)), distinct)
