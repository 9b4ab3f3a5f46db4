"""What speaks for a word that its language's list lacks, and how much it says that the list lacks it."""

import math

import numpy as np

from lexlint.arrays import Bools, Floats, Hashes, Ints, mix
from lexlint.checks.spelling.lexicon import DEEP_ZIPF, Lexicon
from lexlint.checks.spelling.near_words import Edits
from lexlint.checks.spelling.packed import Packed
from lexlint.checks.spelling.word_shapes import SHORTEST_STEM

_SHORTEST_PART, _SHORT_PART_COSTS = 3, 2.5


def evidence_for_the_words(all_words: Packed, edits: Edits, lexicon: Lexicon) -> dict[str, Floats]:
    """The evidence on each edit."""
    numbers, own = np.unique(edits.word, return_inverse=True)
    words = all_words.only(numbers)
    of_words = _from_the_list(words, lexicon) if lexicon.main else {}
    at = words.starts[own] + edits.places(all_words)
    return {name: each[own] for name, each in of_words.items()} | _kin(words, own, at, edits.meant, lexicon)


def _from_the_list(words: Packed, lexicon: Lexicon) -> dict[str, Floats]:
    is_headword = lexicon.headwords[words.hashes] > 0
    strange = np.log(np.maximum(10 * lexicon.unvouched_shares, 0.15))[is_headword * 1]
    return {
        "strange": strange,
        "very_strange": np.maximum(strange - 0.7, 0),
        "small": np.full(len(words), math.log(20_000 / min(len(lexicon.words) + 1_000, 20_000))),
        "unseen": (lexicon.attestation(words.hashes) == 0) * float(0 < lexicon.rarest < DEEP_ZIPF),
        "shallow": np.full(len(words), float(lexicon.rarest >= DEEP_ZIPF)),
    }


def as_two_words(words: Packed, lexicon: Lexicon) -> Floats:
    """The Zipf value of the rarer part. An s may link them, and a short part must be common."""
    at = ((words.place >= _SHORTEST_PART) & (words.left >= _SHORTEST_PART)).nonzero()[0]
    heads, rarer = words.heads, np.zeros(len(words.letters))
    is_linked = (words.letters[at - 1] == ord("s")) & (words.place[at] > SHORTEST_STEM)
    first = np.maximum(lexicon.commonness(heads[at]), lexicon.commonness(heads[at - 1]) * is_linked)
    second = lexicon.commonness(words.tails[at])
    first -= _SHORT_PART_COSTS * (words.place[at] == _SHORTEST_PART)
    second -= _SHORT_PART_COSTS * (words.left[at] == _SHORTEST_PART)
    rarer[at] = np.minimum(first, second)
    return words.most(rarer)


def _kin(words: Packed, own: Ints, at: Ints, meant: Hashes, lexicon: Lexicon) -> dict[str, Floats]:
    """A real word has relatives that share the very letters which the edit would change. A slip has none."""
    cuts, relatives = lexicon.shapes.relatives(words, lexicon.all_words)
    of = words.hashes[words.ends.searchsorted(cuts)]
    is_other = (relatives != of) & ~np.isin(mix(of, relatives), mix(words.hashes[own], meant))
    last = words.ends[own]

    def past_the_edit(chosen: Bools) -> Ints:
        so_far = np.sort(cuts[chosen]).searchsorted
        return so_far(last, "right") - so_far(np.minimum(at + 1, last), "right")

    return {
        "any_kin": (past_the_edit(is_other) > 0) * 1.0,
        "listed_kin": np.log1p(past_the_edit(is_other & lexicon.is_listed(relatives))),
    }
