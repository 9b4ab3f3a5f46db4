"""For each doubted word, the few known words that were likeliest meant, and what ranks them."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lexlint.arrays import Bools, Floats, Hashes, Ints, mix
from lexlint.checks.spelling import far_words
from lexlint.checks.spelling.lexicon import ESTABLISHED_USES, PARTICLE_ZIPF, Lexicon
from lexlint.checks.spelling.near_words import Edits, edits_to_known, far_edits, kinds_of, spelt_out
from lexlint.checks.spelling.packed import Packed, hash_words
from lexlint.checks.spelling.readings import MARGIN, weighed
from lexlint.checks.spelling.word_list import CAPITAL, LISTED

# A word with a correction of this rank needs no search further off.
_PLAIN_RANK = 8.5
# What a place can add to a correction's rank.
_GAIN = 3.0
# That search is dear, and where so many words are unknown, those with the least excuse are enough.
_MOST_SEARCHED = 2_000
_SHORT, _LONG, _OFTEN = 3, 7, 2.0
Features = dict[str, NDArray[Any]]


@dataclass
class Corrections:
    edits: Edits
    meant: list[str]
    features: Features

    def only(self, rows: Ints) -> "Corrections":
        features = {name: each[rows] for name, each in self.features.items()}
        return Corrections(self.edits.only(rows), [self.meant[row] for row in rows.tolist()], features)


def corrections(words: Packed, about: dict[str, Floats], lexicon: Lexicon) -> Corrections:
    """In the order of the words. `about` is the evidence on the words themselves."""
    near, is_open = _near(words, about, lexicon), (about["listed"] + about.get("compounded", 0)) == 0
    is_open[near.edits.word[weighed("reading", near.features) >= _PLAIN_RANK]] = False
    numbers = np.flatnonzero(is_open & (words.lengths >= far_words.SHORTEST) & bool(lexicon.main))
    excuses = 10 * (about["recorded"] + about["foreign"]) + about["suffixed"] + about["compound"]
    far = _far(words, numbers[excuses[numbers].argsort(kind="stable")[:_MOST_SEARCHED]], lexicon)
    edits, blank = (
        Edits._make(map(np.concatenate, zip(near.edits, far.edits, strict=True))),
        near.edits.at * 0,
    )
    features = {name: np.append(near.features.get(name, blank), each) for name, each in far.features.items()}
    both, behind = Corrections(edits, near.meant + far.meant, features), _behind(edits, features)
    # The list may spell with a letter that the dictionary never writes. Then the word is left as it is.
    is_foreign = lexicon.has_unused_letter(Packed.of(both.meant))
    is_kept = (
        (behind < MARGIN + _GAIN) & ~is_foreign & ~np.isin(edits.word, edits.word[is_foreign & (behind == 0)])
    )
    # Of two ways to one word, the first stays.
    rows = np.unique(mix(edits.meant, words.hashes[edits.word]), return_index=True)[1]
    rows = rows[is_kept[rows]]
    return both.only(rows[edits.word[rows].argsort(kind="stable")])


def _near(words: Packed, about: dict[str, Floats], lexicon: Lexicon) -> Corrections:
    edits = edits_to_known(words, lexicon.shapes.alphabet, lexicon.all_words)
    edits = edits.only(_could_be_meant(words, edits.word, edits.meant, lexicon))
    features = _ranking(words, edits, lexicon)
    # Of a word that passes for known, only the usual slips are doubted.
    passes = (lexicon.is_vouched_for(words.hashes) & bool(lexicon.main))[edits.word]
    is_usual = features["accent"] | (features["doubling"] & (about["standard"] == 0)[edits.word])
    is_usual |= features["accented"] & (about["listed"] == 0)[edits.word]
    rows = np.flatnonzero((~passes | is_usual) & (_behind(edits, features) < MARGIN + _GAIN))
    edits = edits.only(rows)
    return Corrections(edits, spelt_out(words, edits), {name: each[rows] for name, each in features.items()})


def _far(words: Packed, numbers: Ints, lexicon: Lexicon) -> Corrections:
    found, others = far_words.search(words.chosen(numbers), lexicon.pools if len(numbers) else [])
    kept = np.flatnonzero(_could_be_meant(words, numbers[found], hash_words(others), lexicon))
    numbers, others = numbers[found[kept]], [others[row] for row in kept.tolist()]
    edits, (likeness, is_alike) = (
        far_edits(words, numbers, others),
        far_words.likeness(words.chosen(numbers), others),
    )
    return Corrections(edits, others, _ranking(words, edits, lexicon) | likeness).only(is_alike.nonzero()[0])


def _behind(edits: Edits, features: Features) -> Floats:
    """By how much each edit trails the best of its word."""
    ranks, best = weighed("reading", features), np.full(edits.word.max(initial=0) + 1, -np.inf)
    np.maximum.at(best, edits.word, ranks)
    behind = best[edits.word] - ranks
    return np.where(features["rival"], np.minimum(behind, MARGIN), behind)


def _ranking(words: Packed, edits: Edits, lexicon: Lexicon) -> Features:
    attested = np.maximum(lexicon.attestation(words.hashes), lexicon.rarest)[edits.word]
    is_name = lexicon.entries(edits.meant) & LISTED == CAPITAL
    lengths, usage = words.lengths[edits.word], np.log1p(lexicon.uses[edits.meant])
    # One letter of a pronoun, an article or the like is mistyped.
    is_particle = (lexicon.attestation(edits.meant) >= PARTICLE_ZIPF) & (edits.old != 0) & (edits.new != 0)
    is_particle &= ((lexicon.uses[words.hashes] < 2) & lexicon.is_unusual(words.hashes))[edits.word]
    kinds = kinds_of(words, edits)
    return {
        **kinds,
        "rival": kinds["doubling"] & (lengths >= _LONG) & lexicon.is_listed(edits.meant),
        "gap": np.clip(lexicon.commonness(edits.meant) - attested, -1, 4.5) * bool(lexicon.rarest),
        "usage": usage,
        "of_a_particle": usage * is_particle * (lengths <= _SHORT),
        "two_letters": is_particle & (lengths < _SHORT) & (usage > _OFTEN),
        "unlisted": ~lexicon.is_listed(edits.meant) & bool(lexicon.main),
        "unusual": lexicon.is_unusual(edits.meant),
        "meant_name": is_name & (not lexicon.language.traits.nouns),
        "crowd": np.log(np.bincount(edits.word)[edits.word]),
    }


def _could_be_meant(words: Packed, numbers: Ints, meant: Hashes, lexicon: Lexicon) -> Bools:
    own, uses = np.maximum(lexicon.uses[words.hashes], 1)[numbers], lexicon.uses[meant]
    is_usual = (uses >= ESTABLISHED_USES) & (uses > 2 * own)
    is_defined = (lexicon.headwords[meant] > 0) & (lexicon.headwords[words.hashes] == 0)[numbers]
    # A list that does not fit the dictionary, such as a modern one for an old text, brings in no words.
    is_listed = lexicon.is_listed(meant) & ((uses > 0) | bool(lexicon.main))
    is_word: Bools = is_listed | is_usual | is_defined
    if lexicon.rarest:
        attested = lexicon.attestation(words.hashes)[numbers]
        is_word &= (attested == 0) | (lexicon.attestation(meant) > attested + 0.3)
    return is_word
