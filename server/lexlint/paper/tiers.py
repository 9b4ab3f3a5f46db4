"""Tag sentences and their rankings, after Rodrigues, Zajic, Doermann, Bloodgood and Ye (2011)."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import Literal, get_args

import numpy as np

from lexlint.arrays import Ints, group
from lexlint.dictionary.entry import Entry
from lexlint.facts.block import Block
from lexlint.ngrams import NgramModel, count_grams
from lexlint.paper.kenlm_scorer import Scorer, scorer_for
from lexlint.xml.tree import Node

Ranking = Literal["logprob", "ppw", "ppwet"]
RANKINGS: tuple[Ranking, ...] = get_args(Ranking)
Words = tuple[str, ...]
# For each tier, how often each sentence occurs.
TierCounts = dict[str, Counter[Words]]


@dataclass(frozen=True)
class Sentence:
    """The opening tags of a tree, depth first, with the trees of other tiers as one word each."""

    tier: str
    nodes: list[Node]

    @property
    def words(self) -> Words:
        return tuple(node.token for node in self.nodes)


def sentences_of(entry: Entry) -> list[Sentence]:
    """In document order of their first nodes."""
    dialect, sentences = entry.document.dialect, list[Sentence]()

    def begin(node: Node) -> None:
        sentences.append(Sentence(entry.tier_of(node), [node]))
        extend(sentences[-1], node)

    def extend(sentence: Sentence, parent: Node) -> None:
        for node in parent.children:
            sentence.nodes.append(node)
            if sentence.tier != "form" and (node.name in dialect.senses or node.name in dialect.forms):
                begin(node)
            else:
                extend(sentence, node)

    begin(entry.root)
    return sentences


def shape_groups(blocks: Sequence[Block]) -> Iterator[tuple[Block, Ints, list[tuple[str, Words]]]]:
    """Entries of one shape, with the tier and words of their sentences. Each shape is parsed once."""
    known: dict[int, list[tuple[str, Words]]] = {}
    for block in blocks:
        labels, firsts = group(block.shapes)
        members = np.split(labels.argsort(kind="stable"), np.bincount(labels).cumsum()[:-1])
        for first, shape, numbers in zip(
            firsts.tolist(), block.shapes[firsts].tolist(), members, strict=True
        ):
            if shape not in known:
                known[shape] = [(each.tier, each.words) for each in sentences_of(block.entry(first))]
            yield block, numbers, known[shape]


def count_sentences(blocks: Sequence[Block]) -> TierCounts:
    counts: TierCounts = defaultdict(Counter)
    for _, numbers, sentences in shape_groups(blocks):
        for tier, words in sentences:
            counts[tier][words] += len(numbers)
    return dict(counts)


def estimate(counts: TierCounts, order: int) -> dict[str, NgramModel]:
    return {
        tier: NgramModel(count_grams(sentences.items(), order), order) for tier, sentences in counts.items()
    }


@dataclass(frozen=True)
class Scored:
    """The log10 probability of each word of a sentence, and last that of its end."""

    scores: list[float]

    @cached_property
    def logprob(self) -> float:
        return sum(self.scores)

    @property
    def ppw(self) -> float:
        return float(10 ** (-self.logprob / (len(self.scores) - 1)))

    @property
    def ppwet(self) -> float:
        return float(10 ** (-self.logprob / len(self.scores)))

    @property
    def worst(self) -> int:
        """The word of highest perplexity. An unlikely end counts against the last word."""
        return min(self.scores.index(min(self.scores)), len(self.scores) - 2)

    def perplexity(self, word: int) -> float:
        return float(10 ** -self.scores[word])

    def suspicion(self, ranking: Ranking) -> float:
        """Higher is worse, in every ranking."""
        return {"logprob": -self.logprob, "ppw": self.ppw, "ppwet": self.ppwet}[ranking]


class TierModels:
    """A scorer for each tier, and where a score stands among the dictionary's own sentences."""

    def __init__(self, scorers: Mapping[str, Scorer], own: TierCounts) -> None:
        self._scorers = scorers
        self._scored = {
            (tier, words): Scored(scorers[tier].scores(words))
            for tier in own.keys() & scorers
            for words in own[tier]
        }
        self._ladders: dict[tuple[str, Ranking], tuple[list[float], list[int]]] = {}
        for tier in own.keys() & scorers:
            for ranking in RANKINGS:
                rows = sorted(
                    (self._scored[tier, words].suspicion(ranking), n) for words, n in own[tier].items()
                )
                self._ladders[tier, ranking] = (
                    [row[0] for row in rows],
                    [0, *accumulate(row[1] for row in rows)],
                )

    @classmethod
    def trained(cls, training: TierCounts, own: TierCounts, order: int) -> "TierModels":
        return cls({tier: scorer_for(model) for tier, model in estimate(training, order).items()}, own)

    def score(self, tier: str, words: Words) -> Scored | None:
        """None for a tier that has no model."""
        if tier not in self._scorers:
            return None
        return self._scored.get((tier, words)) or Scored(self._scorers[tier].scores(words))

    def percentile(self, tier: str, ranking: Ranking, scored: Scored) -> float:
        """The percentage of the tier's sentences that are less suspicious."""
        values, below = self._ladders.get((tier, ranking), ([], [0]))
        return 100 * below[bisect_left(values, scored.suspicion(ranking))] / max(below[-1], 1)
