"""The senses that have no example, each with the best sentences of the corpus."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace

from lexlint.dictionary.opening import Dictionary
from lexlint.engine.checking import index_of
from lexlint.examples import Example
from lexlint.examples.entries.dictionary_survey import MOST_SURVEYED, Survey
from lexlint.examples.entries.lexemes import Lexeme, entries_of, word_lexemes
from lexlint.examples.example_filter import ExampleFilter
from lexlint.examples.files.sentence_files import FLEXTEXT
from lexlint.examples.files.verdict_log import decision_key
from lexlint.examples.sentences import tidied
from lexlint.review.new_examples import accepted_on_the_page
from lexlint.workers import Progress

_FEW, _SECONDS = 3, 1.0


@dataclass
class Offer:
    lexeme: Lexeme
    # The places of the senses that have no example.
    lacking: list[int]
    examples: list[Example]


def corpus_of(dictionary: Dictionary) -> list[Path]:
    """What the settings name, or else the interlinear texts beside the dictionary."""
    if name := dictionary.settings.examples.corpus:
        return [dictionary.settings.folder / name]
    # A Mac leaves a hidden namesake beside each file that it copies to a stick.
    beside = dictionary.paths[0].absolute().parent.glob("[!.]*")
    return sorted(each for each in beside if each.suffix.lower() == FLEXTEXT)


class Offers:
    def __init__(self, dictionary: Dictionary, corpus: Sequence[Path], progress: Progress) -> None:
        self.dictionary, self.corpus, self._index = dictionary, corpus, index_of(dictionary)
        self.sieve = ExampleFilter(dictionary.settings, Survey.of(dictionary, self._index, MOST_SURVEYED))
        self.found: list[Offer] = []
        # How many senses with no example the corpus has nothing to offer for, so far.
        self.unserved, self.is_complete = 0, False
        self._rest = self._offers(progress)

    def extend_to(self, count: int) -> None:
        """Or as far as it gets before other work should have its turn."""
        deadline = time.monotonic() + _SECONDS
        for offer in self._rest:
            self.found += [offer] if offer else []
            if len(self.found) >= count or time.monotonic() > deadline:
                return
        self.is_complete = True

    def decide(self, offer: Offer, example: Example, good: bool | None, sense: int) -> None:
        """None takes a decision back. An accepted sentence waits for the review to be written."""
        sentence = self.sieve.survey.in_house_spelling(example.sentence, offer.lexeme)
        decision = self.sieve.judged(offer.lexeme, sentence, bool(good))
        if good:
            into = offer.lexeme.senses[sense]
            sentence = replace(sentence, headword=offer.lexeme.headword)
            decision = replace(
                decision, sentence=sentence, into_sense=f"{into.number}\t{into.gloss}", is_due=True
            )
        self.sieve.record([replace(decision, undone=good is None)])
        example.decision = good

    def _offers(self, progress: Progress) -> Iterator[Offer | None]:
        """None after each entry. Those whose examples wait to be written come last, so work can resume."""
        find, chosen = self.sieve.finder(self.corpus, progress), list[Offer]()
        waiting = (each for each in accepted_on_the_page(self.dictionary) if each.is_due)
        due = {(each.entry, decision_key(each.sentence)) for each in waiting}
        entries = entries_of(self.dictionary)[::-1]
        total = len(entries)
        while entries:
            progress("Searching the texts", 1 - len(entries) / total)
            for lexeme in word_lexemes([entries.pop()], self._index):
                if lacking := _lacking(lexeme):
                    ranked, _ = find(lexeme.as_headword)
                    for each in ranked:  # What an editor has accepted and not saved is open again.
                        if each.decision and (lexeme.key, decision_key(each.sentence)) not in due:
                            each.decision = None
                    offer = Offer(lexeme, lacking, _best(lexeme, lacking, ranked))
                    if not offer.examples:
                        self.unserved += len(lacking)
                    elif any(each.decision for each in offer.examples):
                        chosen.append(offer)
                    else:
                        yield offer
            yield None
        yield from chosen


def _lacking(lexeme: Lexeme) -> list[int]:
    """A sense that only groups others needs none, and an only sense has those of its entry."""
    if len(lexeme.senses) == 1 and lexeme.own_citations:
        return []
    groups = {each.number.rpartition(".")[0] for each in lexeme.senses}
    return [
        n
        for n, each in enumerate(lexeme.senses)
        if not each.citations and (each.gloss or each.number not in groups)
    ]


def _best(lexeme: Lexeme, lacking: list[int], ranked: list[Example]) -> list[Example]:
    """For each sense, and for no known sense: the first few that are kept, or else the best one."""
    unrejected = (
        each for each in ranked if each.decision is not False and not lexeme.holders_of(each.sentence.text)
    )
    distinct = [*{tidied(each.sentence.text): each for each in reversed(list(unrejected))}.values()]
    distinct.sort(key=lambda each: (not each.decision, -each.score))
    best = []
    for sense in (*lacking, None):
        own = [each for each in distinct if each.sense == sense]
        kept = [each for each in own if each.keep]
        best += kept[: max(_FEW, sum(bool(each.decision) for each in kept))] or own[:1]
    return [each.detached() for each in best]
