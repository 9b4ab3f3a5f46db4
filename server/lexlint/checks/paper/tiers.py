"""Tag sentences and their rankings, after Rodrigues, Zajic, Doermann, Bloodgood and Ye (2011)."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import Literal, NamedTuple, get_args

from lexlint.arrays import Ints, by_value
from lexlint.checks.paper.kenlm_scorer import Scorer, scorer_for
from lexlint.dictionary.entry import Entry
from lexlint.facts.block import Block
from lexlint.formats.dialect import Dialect
from lexlint.ngrams import NgramModel, count_grams
from lexlint.xml.tokens import name_of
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


class Cut(NamedTuple):
    """An entry's tag sentences, in document order of their first nodes. Nodes count in document order."""

    tiers: list[str]
    members: list[list[int]]
    # For each node, the sentence that it begins or else belongs to.
    places: list[int]

    @classmethod
    def of(cls, tokens: Sequence[str], parents: Sequence[int], dialect: Dialect) -> "Cut":
        cut = tiers, members, places = cls([dialect.tier_of(name_of(tokens[0]), is_record=True)], [[0]], [0])
        for node in range(1, len(tokens)):
            place = places[parents[node]]
            members[place].append(node)
            if tiers[place] != "form" and (tier := dialect.tier_of(name_of(tokens[node]))):
                place = len(tiers)
                tiers.append(tier)
                members.append([node])
            places.append(place)
        return cut


def sentences_of(entry: Entry) -> list[Sentence]:
    nodes = list(entry.root.walk())
    numbers: dict[Node | None, int] = {node: number for number, node in enumerate(nodes)}
    parents = [numbers.get(node.parent, -1) for node in nodes]
    cut = Cut.of([node.token for node in nodes], parents, entry.document.dialect)
    return [Sentence(tier, [nodes[n] for n in own]) for tier, own in zip(cut.tiers, cut.members, strict=True)]


class Trees(NamedTuple):
    """The tier and the words of each tag sentence of an entry, and `Cut.places`."""

    sentences: tuple[tuple[str, Words], ...]
    places: list[int]


def shape_groups(blocks: Sequence[Block]) -> Iterator[tuple[Block, Ints, Trees]]:
    """Entries of one shape, with their sentences. These come from the block's arrays, once for each shape."""
    known: dict[int, Trees] = {}
    for block in blocks:
        ends = block.roots + block.sizes
        for shape, members in by_value(block.shapes):
            if shape not in known:
                start, end = block.roots[members[0]], ends[members[0]]
                tokens = [block.tokens[number] for number in block.token[start:end].tolist()]
                cut = Cut.of(tokens, (block.parent[start:end] - start).tolist(), block.dialect)
                words = (tuple([tokens[n] for n in own]) for own in cut.members)
                known[shape] = Trees(tuple(zip(cut.tiers, words, strict=True)), cut.places)
            yield block, members, known[shape]


def count_sentences(blocks: Sequence[Block]) -> TierCounts:
    counts: TierCounts = defaultdict(Counter)
    for _, numbers, trees in shape_groups(blocks):
        for tier, words in trees.sentences:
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
        self._scorers, self._scored = scorers, dict[tuple[str, Words], Scored]()
        # The suspicion of each sentence, in order, and how many sentences come before it.
        self._ladders: dict[tuple[str, Ranking], tuple[Sequence[float], list[int]]] = {}
        for tier in own.keys() & scorers:
            scored = {(tier, words): Scored(scorers[tier].scores(words)) for words in own[tier]}
            self._scored |= scored
            for ranking in RANKINGS:
                rows = sorted((scored[tier, words].suspicion(ranking), n) for words, n in own[tier].items())
                self._ladders[tier, ranking] = (
                    [value for value, _ in rows],
                    [0, *accumulate(n for _, n in rows)],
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
