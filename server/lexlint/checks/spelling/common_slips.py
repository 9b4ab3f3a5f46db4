"""Slips that are made so often that they pass for words: the lists have "occured" and "tambien"."""

import numpy as np

from lexlint.arrays import Bools
from lexlint.checks.spelling.edits import edits_to_known, kinds_of
from lexlint.checks.spelling.lexicon import Lexicon
from lexlint.checks.spelling.packed import Packed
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
    is_counted = passes & (zipfs > 0) & (lexicon.entries(words.hashes) & VETTED == 0)
    is_rare = (words.lengths >= _LONG) & (zipfs < _RARE_ZIPF)
    numbers = np.flatnonzero(is_counted & (is_rare | ~is_listed))
    chosen, alphabet = words.only(numbers), lexicon.shapes.alphabet
    edits = edits_to_known(chosen, alphabet[alphabet > 127], lexicon.all_words)
    kinds, own = kinds_of(chosen, edits), numbers[edits.word]
    lead = (lexicon.attestation(edits.meant) - zipfs[own]) * lexicon.is_listed(edits.meant)
    # Near either edge, an affix may bring the second letter.
    is_inside = (chosen.place[edits.at] > 1) & (chosen.left[edits.at] > 3)
    is_slip[own[is_listed[own] & kinds["doubling"] & is_inside & (lead >= _DOUBLING_LEAD)]] = True
    is_slip[own[~is_listed[own] & kinds["accent"] & (lead >= _ACCENT_LEAD)]] = True
    return is_slip
