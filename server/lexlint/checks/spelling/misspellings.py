"""For each unknown word, the known words that it may be a slip for, and the evidence."""

from collections import Counter
from dataclasses import dataclass
from itertools import compress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lexlint.arrays import ODD, Bools, Floats, Hashes, Ints, mix
from lexlint.checks.spelling.edits import edits_to_known, kinds_of, with_others
from lexlint.checks.spelling.lexicon import ESTABLISHED_USES, Lexicon
from lexlint.checks.spelling.packed import Packed, hash_words
from lexlint.checks.spelling.readings import Readings
from lexlint.checks.spelling.sounds import mild_edits
from lexlint.checks.spelling.table import Table
from lexlint.checks.spelling.unlisted_words import evidence_for_the_words

# The log of the number of words with a suffix, from which on it is an inflection.
_INFLECTED = 7
_MENDED = 4
_LONG = 7
# An old letter, a new one, and whether they stand at the edge of the word.
Change = tuple[int, int, bool]


@dataclass
class Census:
    """What the whole vocabulary shows."""

    changes: Counter[Change]
    # Only those that make a word's letters far likelier, and so are seldom chance.
    mendings: Counter[Change]
    # The log of the share of unknown words that are plainly slips, over a tenth. That of headwords is second.
    sloppiness: Floats
    # How many long words have each change after each letter.
    habits: Table


@dataclass
class Misspellings(Readings):
    changes: list[Change]
    census: Census


def misspellings(
    words: Packed, about: dict[str, Floats], lexicon: Lexicon, census: Census | None
) -> Misspellings:
    """`about` is the evidence on the words themselves. Without a census, they are the vocabulary."""
    edits = edits_to_known(words, lexicon.shapes.alphabet, lexicon.all_words)
    edits = edits.only(_could_be_meant(words, edits.word, edits.meant, lexicon))
    # Of a word that passes for known, only the usual slips are doubted.
    passes = lexicon.is_vouched_for(words.hashes) & bool(lexicon.main)
    kinds = kinds_of(words, edits)
    edits = edits.only(~passes[edits.word] | kinds["accent"] | kinds["doubling"])
    edits, meant = with_others(words, edits, *_sounding_alike(words, lexicon))
    kinds, is_headword = kinds_of(words, edits), lexicon.headwords[words.hashes] > 0
    is_edge = kinds["first"] | kinds["last"] | kinds["late"]
    changes = list(zip(edits.old.tolist(), edits.new.tolist(), is_edge.tolist(), strict=True))
    shape = lexicon.likelihood(Packed.of(meant)) - about["likelihood"][edits.word]
    attested = np.maximum(lexicon.attestation(words.hashes), lexicon.rarest)[edits.word]
    gap = np.clip(lexicon.commonness(edits.meant) - attested, -1, 4.5) * bool(lexicon.rarest)
    habit = mix(mix(words.letters[edits.at - 1], edits.old), edits.new)
    if census is None:
        is_typing = kinds["swap"] | kinds["doubling"] | kinds["dropped"] | kinds["accent"]
        is_likely = ~lexicon.is_unusual(edits.meant) & ((gap > 1) | (not lexicon.rarest))
        sloppiness = _sloppiness(words, about, is_headword, edits.word[is_typing & ~is_edge & is_likely])
        mendings = Counter(compress(changes, shape > _MENDED))
        habits = Table.counting(habit[words.lengths[edits.word] >= _LONG])
        census = Census(Counter(changes), mendings, sloppiness, habits)
    by_chance = 1.5 + census.habits.values.sum() / 300
    there = np.array([census.changes[each] for each in changes])
    mended = np.array([census.mendings[each] for each in changes])
    spoilt = np.array([census.mendings[new, old, edge] for old, new, edge in changes])
    is_replaced = (edits.old != 0) & (edits.new != 0) & (edits.sort == 0) & ~is_edge
    is_marked = (edits.old > 127) & (kinds["accent"] | kinds["accented"] | kinds["respelt"])
    features: dict[str, NDArray[Any]] = {
        **{name: each[edits.word] for name, each in about.items() if name != "likelihood"},
        **kinds,
        "gap": gap,
        "mild": np.array(
            [
                is_two and mild_edits(words.words[word], other)
                for word, other, is_two in zip(edits.word.tolist(), meant, kinds["two"].tolist(), strict=True)
            ]
        ),
        "crowd": np.log(np.bincount(edits.word)[edits.word]),
        "sloppy": census.sloppiness[is_headword[edits.word] * 1],
        "usage": np.log1p(lexicon.uses[edits.meant]),
        "unlisted": ~lexicon.is_listed(edits.meant) * 1.0 * bool(lexicon.main),
        "unusual": lexicon.is_unusual(edits.meant) * 1.0,
        "shape": np.clip(shape, -5, 12),
        # A scanner or an old spelling changes a letter one way. Letters that tell words apart go both ways.
        "confusion": np.log(np.maximum(mended / (2 * spoilt + 2), 1)) * is_replaced,
        # An accent or ß that is written again and again is the dictionary's own spelling.
        "deliberate": np.log(np.maximum(there, 1)) * is_marked,
        # Slips are all different. One change in many words is an inflection, or another spelling.
        "systematic": np.log(np.maximum(census.habits[habit] / by_chance, 1)) * ~kinds["two"],
        **evidence_for_the_words(words, edits, lexicon),
    }
    if lexicon.main:
        # The dictionary writes the one letter where others write the other, and seldom that.
        letters = lexicon.letter_counts[edits.new * ODD]
        features["orthography"] = np.log(np.maximum(4 * there / (letters + 4), 1)) * is_marked
    else:
        features["meant_defined"] = (lexicon.headwords[edits.meant] > 0) & ~is_headword[edits.word] & ~is_edge
    signal = "near-word" if not lexicon.main else "misspelt" if lexicon.rarest else "misspelt/uncounted"
    return Misspellings(signal, edits.word, meant, features, changes, census)


def _sloppiness(words: Packed, about: dict[str, Floats], is_headword: Bools, plain_slips: Ints) -> Floats:
    is_telling = (words.lengths >= _LONG) & (about["suffixed"] < _INFLECTED)
    is_telling &= (about["foreign"] == 0) & (about["listed"] == 0)
    is_slip = np.bincount(plain_slips, minlength=len(words)) > 0
    pools = (is_telling & ~is_headword, is_telling & is_headword)
    return np.log([10 * (is_slip[pool].sum() + 1.2) / (pool.sum() + 20) for pool in pools])


def _sounding_alike(words: Packed, lexicon: Lexicon) -> tuple[Ints, list[str]]:
    if not lexicon.main:
        return np.zeros(0, int), []
    unlisted = np.flatnonzero(~lexicon.is_known(words.hashes))
    numbers, others = lexicon.main.sounds.alike(words.only(unlisted))
    kept = _could_be_meant(words, unlisted[numbers], hash_words(others), lexicon)
    return unlisted[numbers[kept]], [others[row] for row in kept.tolist()]


def _could_be_meant(words: Packed, numbers: Ints, meant: Hashes, lexicon: Lexicon) -> Ints:
    own, uses = np.maximum(lexicon.uses[words.hashes], 1)[numbers], lexicon.uses[meant]
    is_usual = (uses >= ESTABLISHED_USES) & (uses > 2 * own)
    is_defined = (lexicon.headwords[meant] > 0) & (lexicon.headwords[words.hashes] == 0)[numbers]
    # A list that does not fit the dictionary, such as a modern one for an old text, brings in no words.
    is_listed = lexicon.is_listed(meant) & ((uses > 0) | bool(lexicon.main))
    is_word = is_listed | is_usual | is_defined
    if lexicon.rarest:
        attested = lexicon.attestation(words.hashes)[numbers]
        is_word &= (attested == 0) | (lexicon.attestation(meant) > attested + 0.5)
    return np.flatnonzero(is_word)
