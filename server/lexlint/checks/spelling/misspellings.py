"""For each doubted word, the known words that it may be a slip for, and the evidence."""

import math
from collections import Counter
from dataclasses import dataclass
from itertools import compress

import numpy as np

from lexlint.arrays import ODD, Floats, mix
from lexlint.checks.spelling.corrections import corrections
from lexlint.checks.spelling.lexicon import Lexicon
from lexlint.checks.spelling.packed import Packed
from lexlint.checks.spelling.readings import Readings
from lexlint.checks.spelling.table import Table
from lexlint.checks.spelling.unlisted_words import evidence_for_the_words

_MENDED, _FEW = 4, 4
_LONG = 7
# From this `lost_accents` on, a word that an accent would make a far commoner one is worth a question.
MANY_LOST = 1.0
# An old letter, a new one, and whether they stand at the edge of the word.
Change = tuple[int, int, bool]


@dataclass
class Census:
    """What the whole vocabulary shows."""

    changes: Counter[Change]
    # Only those that make a word's letters far likelier, and so are seldom chance.
    mendings: Counter[Change]
    # How many long words have each change after each letter.
    habits: Table
    # The log of the share of accented words that have plainly lost their accent, over a hundredth.
    lost_accents: float


@dataclass
class Misspellings(Readings):
    changes: list[Change]
    census: Census


def misspellings(
    words: Packed, about: dict[str, Floats], lexicon: Lexicon, census: Census | None
) -> Misspellings:
    """`about` is the evidence on the words themselves. Without a census, they are the vocabulary."""
    found = corrections(words, about, lexicon)
    edits, meant, features = found.edits, found.meant, found.features
    features |= {name: each[edits.word] for name, each in about.items() if name != "likelihood"}
    is_edge = (features["first"] + features["last"] + features["late"]) > 0
    changes = list(zip(edits.old.tolist(), edits.new.tolist(), is_edge.tolist(), strict=True))
    shape = lexicon.likelihood(Packed.of(meant)) - about["likelihood"][edits.word]
    habit = mix(mix(words.letters[edits.at - 1], edits.old), edits.new)
    is_near = features["two"] == 0
    if census is None:
        lost = np.sum(features["accent"] & (edits.old < 128) & (features["listed"] == 0))
        census = Census(
            Counter(changes),
            Counter(compress(changes, shape > _MENDED)),
            Table.counting(habit[(words.lengths[edits.word] >= _LONG) & is_near]),
            math.log(100 * (lost + 0.5) / (lexicon.words.most(lexicon.words.letters > 127).sum() + 100)),
        )
    by_chance = 1.5 + census.habits.values.sum() / 300
    there = np.array([census.changes[each] for each in changes])
    mended = np.array([census.mendings[each] for each in changes])
    spoilt = np.array([census.mendings[new, old, edge] for old, new, edge in changes])
    is_replaced = (edits.old != 0) & (edits.new != 0) & (edits.sort == 0) & ~is_edge
    is_passing = features["accent"] & lexicon.is_known(words.hashes)[edits.word]
    is_marked = (edits.old > 127) & (features["accent"] | features["accented"] | features["respelt"])
    features |= {
        "shape": np.clip(shape, -5, 12),
        # Short words are a letter apart by chance, but seldom an accent.
        "tiny_accent": features["accent"] * features["tiny"] * bool(lexicon.rarest),
        "passing_accent": is_passing * 1.0,
        "lost_accents": is_passing * min(census.lost_accents, 2.0),
        # A scanner or an old spelling changes a letter one way. Letters that tell words apart go both ways.
        "confusion": np.log(np.maximum(mended / (2 * spoilt + 2), 1)) * is_replaced,
        # An accent or ß that is written again and again is the dictionary's own spelling.
        "deliberate": np.log(np.maximum(there, 1)) * is_marked,
        # Slips are all different. One change in many words is an inflection, or another spelling.
        "systematic": np.log(np.maximum(census.habits[habit] / by_chance, 1)) * is_near,
        **evidence_for_the_words(words, edits, lexicon),
    }
    if lexicon.main:
        # The dictionary writes the one letter where others write the other, and seldom that.
        letters = lexicon.letter_counts[edits.new * ODD]
        features["orthography"] = np.log(np.maximum(4 * there / (letters + 4), 1)) * is_marked
    else:
        features["widespread"] = np.log(np.maximum(there / _FEW, 1)) * features["doubling"]
        is_headword = lexicon.headwords[words.hashes] > 0
        features["meant_defined"] = (lexicon.headwords[edits.meant] > 0) & ~is_headword[edits.word] & ~is_edge
    signal = "near-word" if not lexicon.main else "misspelt" if lexicon.rarest else "misspelt/uncounted"
    return Misspellings(signal, edits.word, meant, features, changes, census)
