"""The places of a block where a word may be wrong, each with its likeliest reading."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from unicodedata import normalize

import numpy as np

from lexlint.arrays import Ints
from lexlint.checks.spelling.mending import written
from lexlint.checks.spelling.misspellings import Misspellings
from lexlint.checks.spelling.packed import fold, hash_words
from lexlint.checks.spelling.places import HYPHENS, Page, Place, pages
from lexlint.checks.spelling.readings import MARGIN, Readings
from lexlint.checks.spelling.speller import Verdicts
from lexlint.facts.block import Block
from lexlint.kinds.rule import Context
from lexlint.kinds.spots import is_in_running_text
from lexlint.scoring import Evidence, weights_of

# The evidence that any place may give. Each part is between 0 and 1.
_OF_ANY_PLACE = """name full_name known_name opening alone in_headword defined hyphenated abbreviated
    strangers echo meant_nearby lowered meant_kin own_kin after_name own_headword""".split()
_MOST_READINGS = 3
_ROUNDING = 0.01
_BREATHINGS = str.maketrans("", "", "\u0313\u0314")
_CLITIC = re.compile(r"(?:\w['’]s|n['’]t)$")


@dataclass
class Suspect:
    place: Place
    evidence: Evidence
    readings: Readings
    # The row of the best reading.
    row: int
    # Folded, best first. A reading with a space is a split.
    meant: list[str]

    def texts(self, context: Context) -> list[str]:
        return [written(meant, self.place, context) for meant in self.meant]


def suspects(block: Block, context: Context) -> list[Suspect]:
    return block.remember(
        (Suspect, context, context.floor),
        lambda: [each for page in pages(block, context) for each in _suspects_on(page, context.floor)],
    )


def judged(page: Page) -> Iterator[tuple[Verdicts, Ints]]:
    """On the model's words and on any new ones, with the number there of each word of the page, or -1."""
    tokens, speller = page.tokens, page.speller
    yield speller.verdicts, speller.verdicts.numbers[tokens.hashes] - 1
    if len(new := (speller.lexicon.uses[tokens.hashes] == 0).nonzero()[0]):
        words = tokens.words()
        verdicts = speller.verdicts_on(sorted({words[label] for label in new.tolist()}))
        yield verdicts, verdicts.numbers[tokens.hashes] - 1


def _suspects_on(page: Page, floor: float) -> Iterator[Suspect]:
    for verdicts, numbers in judged(page):
        for place in page.places(_reaching(floor, page, verdicts, numbers)):
            word = int(numbers[page.tokens.labels[place.first]])
            if place.is_a_plain_word and (suspect := weigh(place, verdicts, word, floor)):
                yield suspect


def weigh(place: Place, verdicts: Verdicts, word: int, floor: float) -> Suspect | None:
    """None if the word has no other reading that reaches the floor."""
    if _ceiling(verdicts, word, place.evidence_nearby) <= floor - _ROUNDING:
        return None
    suspect = _weigh(place, verdicts, word)
    if suspect.evidence.score < floor or _is_right_after_all(suspect):
        return None
    phrase = _after_an_apostrophe(place)
    return replace(suspect, meant=[phrase]) if phrase else suspect


def _reaching(floor: float, page: Page, verdicts: Verdicts, numbers: Ints) -> Ints:
    """The tokens that could score so much, if all that is dear to find out spoke against their words."""
    tokens, column = page.tokens, page.column
    of_edits, of_splits = (each[numbers] for each in verdicts.best_scores)
    doubted = np.flatnonzero(np.isfinite(np.maximum(of_edits, of_splits))[tokens.labels])
    spaced = tokens.before_a_space() if len(doubted) else doubted
    beside = np.bincount(np.concatenate([spaced, spaced + 1]), minlength=len(tokens.labels))[doubted] / 2
    among_text = np.array(
        is_in_running_text(page.block, column, tokens.letters.rows_at(tokens.starts[doubted]))
    )
    reaches = np.zeros(len(doubted), bool)
    for readings, best, fit in ((verdicts.misspellings, of_edits, beside), (verdicts.splits, of_splits, 1)):
        gains = defaultdict(float, {name: max(each, 0) for name, each in weights_of(readings.signal).items()})
        most = best[tokens.labels[doubted]] + sum(gains[name] for name in _OF_ANY_PLACE)
        most += gains["fit"] * fit + gains["in_a_phrase"] * beside + gains["among_text"] * among_text
        reaches |= most >= floor - _ROUNDING
    return doubted[reaches]


def _ceiling(verdicts: Verdicts, word: int, here: dict[str, float]) -> float:
    """The most that it could score at a place with this evidence, whichever word was meant."""
    ceilings: list[float] = []
    for readings, best in zip((verdicts.misspellings, verdicts.splits), verdicts.best_scores, strict=True):
        weights = weights_of(readings.signal)
        unknown = sum([max(weights.get(name, 0), 0) for name in (*_OF_ANY_PLACE, "fit") if name not in here])
        known = sum([weights.get(name, 0) * value for name, value in here.items() if value])
        ceilings.append(best.item(word) + known + unknown)
    return max(ceilings)


def _weigh(place: Place, verdicts: Verdicts, word: int) -> Suspect:
    here = {name: float(value) for name, value in place.evidence().items() if value}
    weighed, fit_of = [], cache(place.fit_of)
    for readings in (verdicts.misspellings, verdicts.splits):
        if rows := readings.rows_of(word, fit_of):
            features = dict(readings.evidence_of(rows[0])) | here
            # Texts have many names that no list has.
            features["known_name"] = here.get("name", 0) * min(features.get("attested", 0), 1.5) / 1.5
            best = readings.meant[rows[0]]
            features |= {"meant_nearby": best in place.entry_words, "fit": fit_of(best)}
            if isinstance(readings, Misspellings):
                features |= place.evidence_for(best)
            weighed.append((Evidence(readings.signal, **features), readings, rows))
    weighed.sort(key=lambda each: -each[0].score)
    evidence, readings, rows = weighed[0]
    meant = [
        each.meant[row] for own, each, rows in weighed if own.score > evidence.score - MARGIN for row in rows
    ]
    splits = verdicts.splits
    if splits.census.are_many:
        # Where many spaces are lost, "stirup" is rather "stir up" than "stirrup".
        phrases = [splits.meant[row] for row in splits.all_rows(word) if splits.has_a_particle[row]]
        meant.sort(key=lambda each: each not in phrases)
    return Suspect(place, evidence, readings, rows[0], meant[:_MOST_READINGS])


def _is_right_after_all(suspect: Suspect) -> bool:
    """Hunspell may make it. And a Greek word loses its breathing in a compound, as in ἀν-ευρίσκω."""
    place, word = suspect.place, fold(suspect.place.text)
    without_breathing = normalize("NFD", suspect.meant[0]).translate(_BREATHINGS)
    is_second_half = place.before.endswith(HYPHENS) and without_breathing == normalize("NFD", word)
    return is_second_half or place.page.speller.accepts(word)


def _after_an_apostrophe(place: Place) -> str:
    """In "carpenter'ssquare", the first letter ends the word before."""
    speller, word = place.page.speller, fold(place.text)
    if speller.language.tag != "en" or not _CLITIC.search(place.before + place.text[0]):
        return ""
    if speller.lexicon.is_known(hash_words([word[1:]]))[0]:
        return f"{word[0]} {word[1:]}"
    splits = speller.verdicts_on([word[1:]]).splits
    return f"{word[0]} {splits.meant[splits.scores.argmax()]}" if splits.meant else ""
