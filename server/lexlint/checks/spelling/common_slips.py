"""Slips that are made so often that they pass for words: the lists have "occured" and "tambien"."""

import numpy as np

from lexlint.arrays import Bools, Hashes, Ints
from lexlint.checks.spelling.edits import edits_to_known, kinds_of
from lexlint.checks.spelling.lexicon import Lexicon
from lexlint.checks.spelling.packed import INVERSE, LONGEST, POWERS, Packed
from lexlint.checks.spelling.word_list import VETTED

# Shorter words often differ by a doubled letter alone, as "supper" and "super" do.
_LONG = 6
_RARE_ZIPF = 3
# In powers of ten, by how much the right spelling is the commoner.
_DOUBLING_LEAD, _ACCENT_LEAD = 1.3, 0.5


def is_common_slip(words: Packed, passes: Bools, lexicon: Lexicon) -> Bools:
    """Whether each `passes` for known, though a doubled letter or an accent makes a far commoner word."""
    is_slip = np.zeros(len(words), bool)
    if not lexicon.rarest:
        return is_slip
    zipfs, is_listed = lexicon.attestation(words.hashes), lexicon.is_listed(words.hashes)
    is_counted = passes & (zipfs > 0) & (words.lengths <= LONGEST)
    is_counted &= lexicon.entries(words.hashes) & VETTED == 0
    for chosen, twins, lead in (
        (is_listed & (words.lengths >= _LONG) & (zipfs < _RARE_ZIPF), _by_doubling, _DOUBLING_LEAD),
        (~is_listed, _by_accent, _ACCENT_LEAD),
    ):
        numbers = np.flatnonzero(chosen & is_counted)
        own, meant = twins(words.only(numbers), lexicon)
        is_ahead = lexicon.is_listed(meant) & (lexicon.attestation(meant) >= zipfs[numbers[own]] + lead)
        is_slip[numbers[own[is_ahead]]] = True
    return is_slip


def _by_doubling(words: Packed, lexicon: Lexicon) -> tuple[Ints, Hashes]:
    numbers, meant = zip(*words.parts(lambda part, first, _: _doublings(part, first, lexicon)), strict=True)
    return np.concatenate(numbers), np.concatenate(meant)


def _doublings(words: Packed, first: int, lexicon: Lexicon) -> tuple[Ints, Hashes]:
    """Not of a letter near either edge, where an affix may bring it."""
    at = ((words.place > 1) & (words.left > 3)).nonzero()[0]
    heads, letter = words.heads[at], words.letters[at] * POWERS[words.place[at]]
    rest = words.spread(words.hashes)[at] - heads
    is_double = words.letters[at] == words.letters[at + 1]
    meant = heads + np.where(is_double, (rest - letter) * INVERSE, letter + rest * POWERS[0])
    found = lexicon.all_words.find(meant)[0]
    return first + words.ends.searchsorted(at[found]), meant[found]


def _by_accent(words: Packed, lexicon: Lexicon) -> tuple[Ints, Hashes]:
    alphabet = lexicon.shapes.alphabet
    edits = edits_to_known(words, alphabet[alphabet > 127], lexicon.all_words)
    edits = edits.only(kinds_of(words, edits)["accent"])
    return edits.word, edits.meant
