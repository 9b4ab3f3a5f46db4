"""For each unknown word, the likeliest run of known words that it may be, and the evidence."""

import math
from dataclasses import dataclass
from itertools import compress, pairwise

import numpy as np

from lexlint.arrays import Bools, Floats, Hashes, Ints, runs
from lexlint.checks.spelling.lexicon import PARTICLE_ZIPF, Lexicon
from lexlint.checks.spelling.packed import SHIFTS, Packed, hash_words
from lexlint.checks.spelling.readings import Readings
from lexlint.checks.spelling.word_list import CAPITAL, LISTED
from lexlint.checks.spelling.word_shapes import SHORTEST_STEM

_LONGEST_PIECE = 22
# Almost any few letters are some rare word. So the shorter a piece, the higher its Zipf value must be.
_LEAST_ZIPF = np.array([6.3, 5.0, 4.0, 2.5, *[0.5] * (_LONGEST_PIECE - 4)])
# Articles, prepositions and the like, which are seldom parts of compounds.
_GRAMMATICAL_ZIPF = 5.7
# An ending that so many words have after another word is a suffix.
_PRODUCTIVE = 150
# The log odds of a split over the letters as one new word, from which it is plainly a phrase.
_PLAIN = 6
# In powers of ten, by how much a name is rarer as a piece than in texts.
_AS_A_NAME = 1.5


@dataclass
class Phrases:
    """How many words of the vocabulary are plainly phrases, and the log of their share of the unknown."""

    count: int
    family: float

    @property
    def are_many(self) -> bool:
        """Then lost spaces are one mistake of the file, and not one of each word."""
        return self.count >= 5 and self.family > 1


@dataclass
class Splits(Readings):
    census: Phrases
    # For each row, whether it has two pieces, and neither is an article, a preposition or the like.
    is_compound: Bools


def splits(words: Packed, about: dict[str, Floats], lexicon: Lexicon, census: Phrases | None) -> Splits:
    """`about` is the evidence on the words themselves. Without a census, they are the vocabulary."""
    likely = np.flatnonzero(_opens_and_closes(words, lexicon))
    numbers, pieces = _likeliest(words.only(likely), lexicon)
    pieces = _with_suffixes(pieces, lexicon)
    word, sizes = likely[numbers], np.array([*map(len, pieces)], int)
    parts, firsts = Packed.of([piece for each in pieces for piece in each]), sizes.cumsum() - sizes
    lasts = firsts + sizes - 1
    zipf = np.maximum(lexicon.commonness(parts.hashes), lexicon.attestation(parts.hashes))

    def over(function: np.ufunc, values: Floats | Ints | Bools) -> Floats:
        return function.reduceat(values, firsts).astype(float)

    shapes, commonest = lexicon.shapes, over(np.maximum, zipf)
    # How often the outer pieces are parts of other words.
    bound = np.maximum(shapes.prefixes[parts.hashes[firsts]], shapes.suffixes[parts.hashes[lasts]])
    odds = over(np.add, zipf - 9) * np.log(10) - about["likelihood"][word]
    is_grammatical = commonest >= _GRAMMATICAL_ZIPF
    is_sentence = (sizes > 3) & is_grammatical & (words.lengths[word] >= 15) & (odds > _PLAIN)
    if census is None:
        is_plain = is_grammatical & (odds > _PLAIN) & (over(np.minimum, parts.lengths) > 1) & (bound < 20)
        is_plain &= about["prefixed"][word] < 4
        is_plain |= is_sentence
        phrases = int((is_plain & (about["attested"][word] < 1) & (about["foreign"][word] == 0)).sum())
        census = Phrases(phrases, math.log1p(min(100 * max(phrases - 1, 0) / (len(words) + 100), 25)))
    family = census.family
    features = {name: each[word] for name, each in about.items() if name != "likelihood"} | {
        "odds": np.clip(odds, -10, 15),
        "pieces": np.minimum(sizes - 2, 2.0),
        "commonest": commonest - 5,
        # Of the piece that is likeliest to be a word by chance: a short and rare one.
        "rarest": over(np.minimum, zipf + np.minimum(parts.lengths, 10) / 2) - 7,
        "letter": over(np.add, parts.lengths == 1) * ~is_sentence,
        "short": over(np.add, (parts.lengths < 4) & (zipf < _GRAMMATICAL_ZIPF)),
        "bound": np.log(np.maximum(bound, 1)) * ~is_sentence,
        "closed": ~is_grammatical * float(lexicon.language.traits.compounds),
        "apart": np.log1p(lexicon.apart[words.hashes[word]]),
        # Lost spaces make unknown words themselves.
        "strange": np.minimum(about["strange"][word], 0.7 if census.are_many else np.inf),
        "very_strange": about["very_strange"][word] * (not census.are_many),
        "sentence": is_sentence * 1.0,
        "reduplicated": (sizes == 2) & (parts.hashes[firsts] == parts.hashes[lasts]) & (not lexicon.main),
        "epidemic": np.full(len(word), max(family - 1.5, 0)),
        "family": np.full(len(word), family),
        # These rank it among the word's other readings.
        "phrase": np.clip(over(np.add, zipf - 9) + 9, -6, 5),
        "particle": (sizes == 2) & (commonest >= PARTICLE_ZIPF),
    }
    signal = "run-together" if lexicon.main else "own-words-joined"
    is_compound = (sizes == 2) & (commonest < PARTICLE_ZIPF)
    meant = [" ".join(each) for each in pieces]
    return Splits(signal, word, meant, features, census, is_compound)


def _with_suffixes(phrases: list[list[str]], lexicon: Lexicon) -> list[list[str]]:
    """Joins again what the language writes as one and the list lacks, such as Spanish `doler-se`."""
    pairs = [pair for each in phrases if len(each) > 2 for pair in pairwise(each) if len(pair[1]) > 1]
    is_suffix = lexicon.shapes.suffixes[hash_words([second for _, second in pairs])] >= _PRODUCTIVE
    is_suffix &= lexicon.attestation(hash_words(["".join(pair) for pair in pairs])) > 0
    joined = {pair for pair in compress(pairs, is_suffix) if len(pair[0]) >= SHORTEST_STEM}
    for each in phrases:
        for at in reversed(range(len(each) - 1) if len(each) > 2 else range(0)):
            if len(each) > 2 and (each[at], each[at + 1]) in joined:
                each[at : at + 2] = [each[at] + each[at + 1]]
    return phrases


def _chances(pieces: Hashes, sizes: Ints, lexicon: Lexicon) -> Floats:
    """The log10 of each piece's share of running text, or minus infinity if it cannot be a word."""
    seen, chances = lexicon.all_words.find(pieces)[0], np.full(len(pieces), -np.inf)
    zipf = lexicon.commonness(pieces[seen], here=True)
    chances[seen] = np.where(zipf >= _LEAST_ZIPF.take(sizes[seen] - 1, mode="clip"), zipf - 9, -np.inf)
    if not lexicon.language.traits.nouns:
        is_name = (lexicon.entries(pieces[seen]) & LISTED == CAPITAL) & (sizes[seen] > 1)
        chances[seen] -= _AS_A_NAME * is_name
    return chances


def _opens_and_closes(words: Packed, lexicon: Lexicon) -> Bools:
    """Whether each begins with a word, and ends with one."""
    is_inside = (words.place > 0) & (words.left > 0)
    opens = words.most(is_inside & np.isfinite(_chances(words.heads, words.place, lexicon)))
    closes = words.most(is_inside & np.isfinite(_chances(words.tails, words.left, lexicon)))
    does_both: Bools = opens & closes
    return does_both


def _likeliest(words: Packed, lexicon: Lexicon) -> tuple[Ints, list[list[str]]]:
    """The Viterbi search, for all words at once: the numbers of those that split, and their pieces."""
    heads, left = words.heads, words.left
    # For each place, the chance of the best way to reach it, and the size of that way's last piece.
    best = np.full(len(heads), -np.inf)
    best[words.starts], steps = 0, np.zeros(len(heads), int)
    for place in range(int(words.lengths.max(initial=0))):
        starts = words.starts[words.lengths > place] + place
        starts = starts[np.isfinite(best[starts])]
        # The whole word is no piece.
        counts = np.minimum(left[starts] - (place == 0), _LONGEST_PIECE)
        ends, starts = runs(starts + 1, counts), starts.repeat(counts)
        chances = _chances((heads[ends] - heads[starts]) * SHIFTS[place], ends - starts, lexicon)
        totals = best[starts] + chances
        steps[ends] = np.where(totals > best[ends], ends - starts, steps[ends])
        best[ends] = np.maximum(totals, best[ends])
    numbers, pieces = np.isfinite(best[words.ends]).nonzero()[0], []
    for number in numbers.tolist():
        word, start = words.words[number], int(words.starts[number])
        cuts = [len(word)]
        while cuts[-1]:
            cuts.append(cuts[-1] - int(steps[start + cuts[-1]]))
        pieces.append([word[a:b] for a, b in pairwise(reversed(cuts))])
    return numbers, pieces
