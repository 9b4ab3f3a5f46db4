"""For each unknown word, the known words that it may be a slip for, and the evidence."""

import math
from collections import Counter
from dataclasses import dataclass

import numpy as np

from lexlint.arrays import Floats, Ints, distinct
from lexlint.spelling.edits import Edits, edits_to_known, kinds_of, spelt_out
from lexlint.spelling.lexicon import ESTABLISHED_USES, Lexicon
from lexlint.spelling.packed import Packed
from lexlint.spelling.readings import Readings

# An old letter, a new one, and whether they stand at the edge of the word.
Change = tuple[int, int, bool]


@dataclass
class Census:
    """What the whole vocabulary shows."""

    changes: Counter[Change]
    # The log of the share of unknown words that are plainly slips, over a tenth.
    sloppiness: float


@dataclass
class Misspellings(Readings):
    changes: list[Change]
    census: Census


def misspellings(
    words: Packed, about: dict[str, Floats], lexicon: Lexicon, census: Census | None
) -> Misspellings:
    """`about` is the evidence on the words themselves. Without a census, they are the vocabulary."""
    tables = [*(each.table for each in lexicon.lists), lexicon.uses]
    edits = edits_to_known(words, lexicon.shapes.alphabet, tables)
    edits = edits.only(_could_be_meant(words, edits, lexicon))
    kinds = kinds_of(words, edits)
    # Lists have some misspellings, and rare words that a doubled letter makes of common ones.
    is_kept = (about["listed"][edits.word] == 0) | (kinds["doubling"] > 0)
    edits, kinds = edits.only(is_kept), {name: each[is_kept] for name, each in kinds.items()}
    meant = spelt_out(words, edits)
    is_edge = kinds["first"] + kinds["last"] + kinds["late"] > 0
    changes = list(zip(edits.old.tolist(), edits.new.tolist(), is_edge.tolist(), strict=True))
    if census is None:
        is_long = (words.lengths >= 7) & (about["listed"] + about["foreign"] == 0)
        is_plain = (kinds["swap"] + kinds["doubling"] + kinds["dropped"] + kinds["accent"] > 0) & ~is_edge
        plain = is_long[distinct(edits.word[is_plain])].sum()
        census = Census(Counter(changes), math.log(10 * (plain + 2) / (is_long.sum() + 20)))
    seen = census.changes
    there = np.array([seen[change] for change in changes])
    back = np.array([seen[new, old, edge] for old, new, edge in changes])
    is_replaced = (edits.old != 0) & (edits.new != 0) & (edits.sort == 0) & ~is_edge
    attested = np.maximum(lexicon.attestation(words.hashes), lexicon.rarest)[edits.word]
    features = {name: each[edits.word] for name, each in about.items() if name != "likelihood"} | kinds
    features |= {
        "gap": np.clip(lexicon.commonness(edits.meant) - attested, -1, 4.5) * bool(lexicon.rarest),
        "crowd": np.log(np.bincount(edits.word)[edits.word]),
        "sloppy": np.full(len(meant), census.sloppiness),
        "usage": np.log1p(lexicon.uses[edits.meant]),
        "unlisted": ~lexicon.is_listed(edits.meant) * 1.0 * bool(lexicon.main),
        "shape": np.clip(lexicon.likelihood(Packed(meant)) - about["likelihood"][edits.word], -5, 12),
        # A scanner or an old spelling changes a letter one way. Letters that tell words apart go both ways.
        "confusion": np.log(np.maximum(there / (2 * back + 3), 1)) * is_replaced,
        "contrast": np.log1p(1000 * back / (len(lexicon.words) + 2000)),
    }
    signal = "misspelt" if lexicon.main else "near-word"
    return Misspellings(signal, edits.word, meant, features, changes, census)


def _could_be_meant(words: Packed, edits: Edits, lexicon: Lexicon) -> Ints:
    own, uses = np.maximum(lexicon.uses[words.hashes], 1)[edits.word], lexicon.uses[edits.meant]
    is_usual = (uses >= ESTABLISHED_USES) & (uses > 2 * own)
    is_defined = (lexicon.headwords[edits.meant] > 0) & (lexicon.headwords[words.hashes] == 0)[edits.word]
    is_word = lexicon.is_listed(edits.meant) | is_usual | is_defined
    if lexicon.rarest:
        attested = lexicon.attestation(words.hashes)[edits.word]
        is_word &= (attested == 0) | (lexicon.attestation(edits.meant) > attested + 0.5)
    return np.flatnonzero(is_word)
