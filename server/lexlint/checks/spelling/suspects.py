"""The places of a block where a word may be wrong, each with its likeliest readings."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from unicodedata import normalize

import numpy as np

from lexlint.arrays import Bools, Floats
from lexlint.checks.spelling.lexicon import HEADWORDS
from lexlint.checks.spelling.mending import written
from lexlint.checks.spelling.packed import fold, hash_words
from lexlint.checks.spelling.passages import Doubted, doubted_on
from lexlint.checks.spelling.readings import MARGIN, Readings
from lexlint.checks.spelling.speller import Verdicts
from lexlint.checks.spelling.word_places import HYPHENS, Page, Place, pages
from lexlint.facts.block import Block
from lexlint.kinds.rule import Context
from lexlint.scoring import DOUBTFUL, Evidence, weights_of

# The evidence that any place may give. Each part is between 0 and 1.
_OF_ANY_PLACE = """name full_name known_name opening alone in_headword defined hyphenated abbreviated quoted
    strangers species echo copied meant_nearby meant_kin own_kin own_headword unmarked lowered raised
    in_a_lemma""".split()
_MOST_READINGS, _MOST_WEIGHED = 3, 5
# The log odds by which the first reading must lead the second, to be called the best.
_LEAD = 1.0
# A shorter word has so many near ones, that one which stands alone may be any of them.
_SHORT = 5
# The shorter parts of a lemma that no list has are mostly names of species, or foreign.
_LONG = 8
_ROUNDING = 0.01
_BREATHINGS = str.maketrans("", "", "\u0313\u0314")
_CLITIC = re.compile(r"(?:\w['’]s|n['’]t)$")


@dataclass
class Suspect:
    place: Place
    evidence: Evidence
    readings: Readings
    # The row of the reading that the evidence is for.
    row: int
    # Folded, best first. A reading with a space is a split.
    meant: list[str]
    has_best: bool

    def texts(self, context: Context) -> list[str]:
        return [written(meant, self.place, context) for meant in self.meant]


def suspects(block: Block, context: Context) -> list[Suspect]:
    def find() -> Iterator[Suspect]:
        for doubted in doubted_on(pages(block, context)):
            is_asked = doubted.verdicts.is_worth_asking[doubted.words]
            floors = np.where(is_asked, min(context.floor, DOUBTFUL), context.floor)
            reaches = _may_reach(floors, doubted)
            places = doubted.page.places(doubted.tokens[reaches])
            for place, word, floor in zip(places, doubted.words[reaches], floors[reaches], strict=True):
                if suspect := weigh(place, doubted.verdicts, int(word), float(floor)):
                    yield suspect

    return block.remember((Suspect, context, context.floor), lambda: [*find()])


def _may_reach(floors: Floats, doubted: Doubted) -> Bools:
    """Whether each could score so much, if all that is dear to find out spoke against its word."""
    page, verdicts, own, words = doubted
    beside = (page.is_spaced[own - 1] * 1 + page.is_spaced[own]) / 2
    rows = page.tokens.letters.rows_at(page.tokens.starts[own])
    among_text, reaches = page.is_among_text[rows], np.zeros(len(own), bool)
    fits, known = (beside, np.ones(len(own))), page.roughness | _ruled_out(page)
    for readings, best, fit in zip(verdicts.readings, verdicts.best_scores, fits, strict=True):
        weights = weights_of(readings.signal)
        most = best[words] + _most_from(known, readings.signal) - max(weights["fit"], 0) * (1 - fit)
        most += weights["in_a_phrase"] * beside + weights["among_text"] * among_text
        reaches |= most >= floors - _ROUNDING
    return reaches


def _ruled_out(page: Page) -> dict[str, float]:
    """The evidence that no place of this field can give."""
    if page.column.field.purpose not in HEADWORDS:
        return {"in_a_lemma": 0, "in_headword": 0}
    return {"own_headword": 0} if page.lexicon.is_monolingual else {"own_headword": 0, "in_a_lemma": 0}


def _most_from(known: dict[str, float], signal: str) -> float:
    """The most that a place with this evidence can add to a word's score."""
    weights = weights_of(signal)
    unknown = sum([weight for name, weight in _gains(signal) if name not in known])
    return unknown + sum([weights[name] * value for name, value in known.items() if value])


@cache
def _gains(signal: str) -> list[tuple[str, float]]:
    return [(name, weight) for name in (*_OF_ANY_PLACE, "fit") if (weight := weights_of(signal)[name]) > 0]


def weigh(place: Place, verdicts: Verdicts, word: int, floor: float) -> Suspect | None:
    """None if the word has no other reading that reaches the floor."""
    known = place.evidence_nearby | _ruled_out(place.page)
    mosts = (
        best.item(word) + _most_from(known, readings.signal)
        for readings, best in zip(verdicts.readings, verdicts.best_scores, strict=True)
    )
    if not (any(most > floor - _ROUNDING for most in mosts) and place.is_a_plain_word):
        return None
    suspect = _weighed(place, verdicts, word)
    if suspect.evidence.score < floor or _is_right_after_all(suspect):
        return None
    if "'" in suspect.meant[0] and place.value.startswith(("'", "’"), place.end):
        return None  # It may have its apostrophe already, a letter too late.
    phrase = _after_an_apostrophe(place)
    return replace(suspect, meant=[phrase], has_best=True) if phrase else suspect


def _weighed(place: Place, verdicts: Verdicts, word: int) -> Suspect:
    """The word is as doubtful as the best of its edits or its split makes it."""
    here, weights = (
        {name: float(value) for name, value in place.evidence().items() if value},
        weights_of("reading"),
    )
    ranked, evidences = list[tuple[float, str]](), list[tuple[Evidence, Readings, int]]()
    for readings in verdicts.readings:
        rows = sorted(
            readings.rows_of(word), key=lambda row: (-readings.ranks.item(row), readings.meant[row])
        )
        clues = {row: place.evidence_for(readings.meant[row]) for row in rows[:_MOST_WEIGHED]}
        ranks = {
            row: readings.ranks.item(row) + sum([weights[name] * value for name, value in own.items()])
            for row, own in clues.items()
        }
        for row in ranks if "rival" in readings.features else ():
            if readings.features["rival"][row]:
                ranks[row] = max(ranks[row], max(ranks.values()) - _LEAD / 2)
        ranked += [(-rank, readings.meant[row]) for row, rank in ranks.items()]
        if ranks:
            row = max(ranks, key=ranks.__getitem__)
            features = readings.evidence_of(row) | here | clues[row]
            features["lowered"] = features.get("meant_name", 0) * place.text[0].islower()
            is_inside = "name" in here and place.before.endswith(" ")
            features["raised"] = is_inside and not features.get("meant_name")
            is_a_part = "in_headword" in here and "alone" not in here and "recorded" in features
            features["in_a_lemma"] = is_a_part and len(place.text) >= _LONG
            # Texts have many names that no list has.
            features["known_name"] = here.get("name", 0) * min(features.get("attested", 0), 1.5) / 1.5
            evidences.append((Evidence(readings.signal, **features), readings, row))
    (first, *others) = sorted(ranked)[:_MOST_READINGS]
    meant = [text for rank, text in (first, *others) if rank < first[0] + MARGIN]
    lead = MARGIN if len(place.text) <= _SHORT and "in_a_phrase" not in here else _LEAD
    has_best = not others or others[0][0] - first[0] >= lead
    return Suspect(place, *max(evidences, key=lambda each: each[0].score), meant, has_best)


def _is_right_after_all(suspect: Suspect) -> bool:
    """It may be a species, or Hunspell may make it. A Greek word loses its breathing in a compound."""
    place, word = suspect.place, fold(suspect.place.text)
    without_breathing = normalize("NFD", suspect.meant[0]).translate(_BREATHINGS)
    is_second_half = place.before.endswith(HYPHENS) and without_breathing == normalize("NFD", word)
    # A variant or an inflection is recorded for the very letter in which it differs.
    is_a_form = place.page.column.field.purpose == "form" and any(
        map(place.is_in_the_headword, suspect.meant)
    )
    # Almost any name can be cut into three short words.
    features = suspect.evidence.features
    is_a_name = "name" in features and "pieces" in features and "epidemic" not in features
    is_a_name |= place.species[:1].isupper()
    return is_second_half or is_a_form or is_a_name or place.page.speller.accepts(word)


def _after_an_apostrophe(place: Place) -> str:
    """In "carpenter'ssquare", the first letter ends the word before."""
    speller, word = place.page.speller, fold(place.text)
    if speller.language.tag != "en" or not _CLITIC.search(place.before + place.text[0]):
        return ""
    if speller.lexicon.is_known(hash_words([word[1:]]))[0]:
        return f"{word[0]} {word[1:]}"
    splits = speller.verdicts_on([word[1:]]).splits
    return f"{word[0]} {splits.meant[splits.scores.argmax()]}" if splits.meant else ""
