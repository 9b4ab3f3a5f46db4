"""Slips that pass for words: the lists have "occured", and Portuguese "agua" is also a form of a verb."""

import numpy as np

from lexlint.arrays import Bools
from lexlint.checks.spelling.far_words import without_accents
from lexlint.checks.spelling.lexicon import Lexicon
from lexlint.checks.spelling.near_words import edits_to_known, kinds_of
from lexlint.checks.spelling.packed import Packed, hash_words
from lexlint.checks.spelling.word_list import VETTED

# Shorter words often differ by a doubled letter alone, as "supper" and "super" do.
_LONG = 6
_RARE_ZIPF = 3
# In powers of ten, by how much the right spelling is the commoner.
_DOUBLING_LEAD, _ACCENT_LEAD = 1.3, 0.55


def is_common_slip(words: Packed, passes: Bools, lexicon: Lexicon) -> Bools:
    """Whether each `passes` for known, though a doubled letter or an accent makes a far commoner word."""
    if not (lexicon.main and lexicon.rarest):
        return np.zeros(len(words), bool)
    zipfs = lexicon.attestation(words.hashes)
    is_slip: Bools = passes & (lexicon.main.accented[words.hashes] / 10 - zipfs >= _ACCENT_LEAD)
    # Texts alone speak for "jóven", and the list has it without the accent.
    unlisted = np.flatnonzero(passes & ~lexicon.is_listed(words.hashes))
    plain = hash_words([*map(without_accents, words.chosen(unlisted))])
    is_slip[unlisted] |= lexicon.is_listed(plain) & (
        lexicon.attestation(plain) - zipfs[unlisted] >= _ACCENT_LEAD
    )
    is_rare = (words.lengths >= _LONG) & (zipfs > 0) & (zipfs < _RARE_ZIPF)
    numbers = np.flatnonzero(passes & is_rare & (lexicon.entries(words.hashes) & VETTED == 0))
    chosen = words.only(numbers)
    edits = edits_to_known(chosen, words.letters[:0], lexicon.all_words)
    own = numbers[edits.word]
    lead = (lexicon.attestation(edits.meant) - zipfs[own]) * lexicon.is_listed(edits.meant)
    # Near either edge, an affix may bring the second letter.
    is_inside = (chosen.place[edits.at] > 1) & (chosen.left[edits.at] > 3)
    is_slip[own[kinds_of(chosen, edits)["doubling"] & is_inside & (lead >= _DOUBLING_LEAD)]] = True
    return is_slip
