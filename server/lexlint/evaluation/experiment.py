"""The experiment of Rodrigues et al. (2011), with a dictionary's own corrections as the truth."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass
from itertools import chain
from operator import indexOf

import numpy as np
from msgspec import Struct

from lexlint.arrays import Floats, Ints
from lexlint.checks.paper.tiers import RANKINGS, Scored, Trees, Words, shape_groups
from lexlint.dictionary.opening import Dictionary
from lexlint.engine.checking import PLOT_DEPTH, Examination, Options
from lexlint.engine.verdicts import Decisions
from lexlint.evaluation.changed_trees import corrections
from lexlint.facts.block import Block
from lexlint.findings import Finding
from lexlint.ngrams import NgramModel, count_grams
from lexlint.review.records import path_text
from lexlint.workers import Progress, silent

RANKS = (15, 30, 50, 100, 500, 1000)
# Stands in for a tier: an entry with all its trees, ranked by the worst of them.
WHOLE = "whole entry"

# What is ranked: one tag sentence with its tier, or all those of an entry.
Unit = tuple[tuple[str, Words], ...]
# A tree: its entry's owner, and its place among that entry's tag sentences.
Tree = tuple[int, int]


class Row(Struct):
    ranking: str
    order: int | None
    # At each of the ranks; None past the number of trees.
    precision: list[float | None]
    mean: float | None


class Tier(Struct):
    name: str
    trees: int
    changed: int
    rows: list[Row]


class Miss(Struct):
    path: str
    line: int
    headword: str
    # Of its best finding under the threshold, if it has one.
    score: float | None


class Evaluation(Struct):
    version: int
    ranks: Sequence[int]
    tiers: list[Tier]
    # Entries: those in the default list, those of them that were changed, and the changed ones not in it.
    listed: int
    found: int
    missed: list[Miss]


@dataclass
class _Population:
    """The units of a tier, and the changed ones among them, counted by their tag sentences."""

    units: Counter[Unit]
    changed: Counter[Unit]


def evaluate(
    before: Dictionary,
    after: Dictionary,
    orders: Sequence[int],
    counts_text: bool,
    progress: Progress = silent,
) -> Evaluation:
    corrected = corrections(before, after, counts_text)
    examination = Examination(before, Options(depth=PLOT_DEPTH), progress)
    examination.decisions = Decisions()  # They would give the answers away.
    candidates = [each for each in examination.candidates(progress) if not each.entry.is_broken]
    findings = examination.chosen(candidates)
    # Chosen afresh, as a finding of another family may have spoken for the place.
    structural = examination.chosen(copy(each) for each in candidates if each.family == "structure")

    populations, trees_of = _populations(examination.blocks)
    truth: set[Tree] = set()
    for correction in corrected:
        trees = trees_of[correction.entry.owner].sentences
        populations[WHOLE].changed[trees] += 1
        truth |= {(correction.entry.owner, place) for place in (-1, *correction.trees)}
        for place in correction.trees:
            populations[trees[place][0]].changed[trees[place],] += 1

    rows = {name: _bounds(population) for name, population in populations.items()}
    for ranking, chosen in (("default", findings), ("structure only", structural)):
        ranked = _by_tier(chosen, trees_of)
        for name, population in populations.items():
            rows[name].append(_row_of_findings(ranking, ranked[name], truth, population))
    for name, row in _paper_rows(populations, orders, progress):
        rows[name].append(row)

    listed = {finding.entry.owner for finding in findings if examination.is_listed(finding)}
    best = {finding.entry.owner: round(finding.score, 2) for finding in reversed(findings)}
    entries = (correction.entry for correction in corrected if correction.entry.owner not in listed)
    missed = [Miss(path_text(e.document.path), e.line, e.headword, best.get(e.owner)) for e in entries]
    tiers = [
        Tier(name, each.units.total(), each.changed.total(), rows[name]) for name, each in populations.items()
    ]
    return Evaluation(1, RANKS, tiers, len(listed), len(corrected) - len(missed), missed)


def precision_at(rank: int, levels: Iterable[tuple[int, int]]) -> float | None:
    """`levels` has, worst first, how many trees share a score and how many of them were changed.

    Where the rank falls among ties, it takes their average, so the order of the file plays no part.
    """
    hits, left = 0.0, rank
    for size, changed in levels:
        if size >= left:
            return (hits + changed * left / size) / rank
        hits, left = hits + changed, left - size
    return None


def _row(ranking: str, order: int | None, levels: Sequence[tuple[int, int]]) -> Row:
    precisions = [precision_at(rank, levels) for rank in RANKS]
    known = [each for each in precisions if each is not None]
    return Row(ranking, order, precisions, sum(known) / len(known) if known else None)


def _populations(blocks: Sequence[Block]) -> tuple[dict[str, _Population], dict[int, Trees]]:
    """By tier; and each entry's trees, by its owner."""
    whole, trees_of = Counter[Unit](), dict[int, Trees]()
    for block, numbers, trees in shape_groups(blocks):
        whole[trees.sentences] += len(numbers)
        trees_of.update(dict.fromkeys(block.owners[numbers].tolist(), trees))
    units = defaultdict[str, Counter[Unit]](Counter, {WHOLE: whole} if whole else {})
    for sentences, count in whole.items():
        for sentence in sentences:
            units[sentence[0]][sentence,] += count
    return {name: _Population(each, Counter()) for name, each in units.items()}, trees_of


def _bounds(population: _Population) -> list[Row]:
    size, changed = population.units.total(), population.changed.total()
    return [
        _row("best possible", None, [(changed, changed), (size - changed, 0)]),
        _row("base rate", None, [(size, changed)]),
    ]


def _by_tier(findings: list[Finding], trees_of: dict[int, Trees]) -> dict[str, list[tuple[Tree, Finding]]]:
    ranked: dict[str, list[tuple[Tree, Finding]]] = defaultdict(list)
    for finding in findings:
        owner = finding.entry.owner
        sentences, places = trees_of[owner]
        root = finding.entry.root
        place = places[indexOf(root.walk(), root.at(finding.start))]
        ranked[WHOLE].append(((owner, -1), finding))
        ranked[sentences[place][0]].append(((owner, place), finding))
    return ranked


def _row_of_findings(name: str, ranked: list[tuple[Tree, Finding]], truth: set[Tree], of: _Population) -> Row:
    """A tree ranks by its worst finding. Those without one come last, as ties."""
    priorities = {tree: finding.priority for tree, finding in reversed(ranked)}
    rest = of.units.total() - len(priorities), of.changed.total() - len(priorities.keys() & truth)
    is_changed = np.array([tree in truth for tree in priorities], int)
    return _row(
        name, None, [*_levels(np.array([*priorities.values()]), np.ones_like(is_changed), is_changed), rest]
    )


def _paper_rows(
    populations: dict[str, _Population], orders: Sequence[int], progress: Progress
) -> Iterator[tuple[str, Row]]:
    """With the name of the tier. A unit scores as the worst of its sentences."""
    tiers = {name: each.units for name, each in populations.items() if name != WHOLE}
    sentences = {unit[0]: number for number, unit in enumerate(chain(*tiers.values()))}
    grams = {
        name: count_grams(((unit[0][1], count) for unit, count in units.items()), max(orders, default=1))
        for name, units in tiers.items()
    }
    columns = {
        name: (
            np.array([sentences[sentence] for unit in each.units for sentence in unit]),
            np.cumsum([0, *map(len, each.units)])[:-1],
            np.array([*each.units.values()]),
            np.array([each.changed[unit] for unit in each.units]),
        )
        for name, each in populations.items()
    }
    for order in orders:
        progress("Ranking", order / (max(orders) + 1))
        models = {name: NgramModel(counts, order) for name, counts in grams.items()}
        scored = [Scored(models[tier].scores(words)) for tier, words in sentences]
        for ranking in RANKINGS:
            scores = np.array([round(each.suspicion(ranking), 6) for each in scored])
            for name, (members, starts, sizes, changed) in columns.items():
                worst = np.maximum.reduceat(scores[members], starts)
                yield name, _row(ranking, order, _levels(worst, sizes, changed))


def _levels(scores: Floats, sizes: Ints, changed: Ints) -> list[tuple[int, int]]:
    """As many as the last rank can reach."""
    level = np.unique(-scores, return_inverse=True)[1]
    totals, hits = (np.bincount(level, each).astype(int)[: RANKS[-1]].tolist() for each in (sizes, changed))
    return list(zip(totals, hits, strict=True))
