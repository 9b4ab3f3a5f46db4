"""The experiment of Rodrigues et al. (2011), with a dictionary's own corrections as the truth."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache

from msgspec import Struct

from lexlint.dictionary.entry import Entry
from lexlint.dictionary.opening import Dictionary
from lexlint.engine.checking import LOWEST_SCORE, Examination, Options
from lexlint.engine.decisions import Decisions
from lexlint.engine.scores import is_listed, lower_threshold
from lexlint.evaluation.corrections import corrections, own_nodes
from lexlint.facts.block import Block
from lexlint.findings import Finding
from lexlint.paper.tiers import RANKINGS, Scored, TierCounts, Words, estimate, sentences_of, shape_groups
from lexlint.review.records import path_text
from lexlint.workers import Progress, silent

RANKS = (15, 30, 50, 100, 500, 1000)
# Stands in for a tier: an entry with all its trees, ranked by the worst of them.
WHOLE = "whole entry"

Trees = tuple[tuple[str, Words], ...]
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

    units: Counter[Trees]
    changed: Counter[Trees]


def evaluate(
    before: Dictionary,
    after: Dictionary,
    orders: Sequence[int],
    counts_text: bool,
    progress: Progress = silent,
) -> Evaluation:
    corrected = corrections(before, after, counts_text)
    examination = Examination(before, Options(), progress)
    lower_threshold(examination, LOWEST_SCORE)
    examination.decisions = Decisions()  # They would give the answers away.
    findings = [finding for finding in examination.findings(progress) if not finding.entry.is_broken]

    populations = _populations(examination.blocks)
    truth: set[Tree] = set()
    for correction in corrected:
        trees = tuple((each.tier, each.words) for each in sentences_of(correction.entry))
        populations[WHOLE].changed[trees] += 1
        truth |= {(correction.entry.owner, place) for place in (-1, *correction.trees)}
        for place in correction.trees:
            populations[trees[place][0]].changed[trees[place],] += 1

    rows = {name: _bounds(population) for name, population in populations.items()}
    ranked = _by_tier(findings)
    for name, population in populations.items():
        structural = [pair for pair in ranked[name] if pair[1].family == "structure"]
        rows[name].append(_row_of_findings("default", ranked[name], truth, population))
        rows[name].append(_row_of_findings("structure only", structural, truth, population))
    for order in orders:
        progress("Ranking", order / (max(orders) + 1))
        for name, paper_rows in _paper_rows(populations, order).items():
            rows[name] += paper_rows

    listed = {finding.entry.owner for finding in findings if is_listed(finding, examination)}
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


def _populations(blocks: Sequence[Block]) -> dict[str, _Population]:
    populations: dict[str, _Population] = defaultdict(lambda: _Population(Counter(), Counter()))
    for _, numbers, trees in shape_groups(blocks):
        populations[WHOLE].units[tuple(trees)] += len(numbers)
        for tree in trees:
            populations[tree[0]].units[tree,] += len(numbers)
    return dict(populations)


def _bounds(population: _Population) -> list[Row]:
    size, changed = population.units.total(), population.changed.total()
    return [
        _row("best possible", None, [(changed, changed), (size - changed, 0)]),
        _row("base rate", None, [(size, changed)]),
    ]


def _by_tier(findings: list[Finding]) -> dict[str, list[tuple[Tree, Finding]]]:
    ranked: dict[str, list[tuple[Tree, Finding]]] = defaultdict(list)
    trees_in = cache(_trees_by_node)
    for finding in findings:
        entry = finding.entry
        tier, place = trees_in(entry)[entry.root.at(finding.start).start]
        ranked[WHOLE].append(((entry.owner, -1), finding))
        ranked[tier].append(((entry.owner, place), finding))
    return ranked


def _trees_by_node(entry: Entry) -> dict[int, tuple[str, int]]:
    trees = enumerate(own_nodes(entry))
    return {node.start: (sentence.tier, place) for place, (sentence, nodes) in trees for node in nodes}


def _row_of_findings(name: str, ranked: list[tuple[Tree, Finding]], truth: set[Tree], of: _Population) -> Row:
    """A tree ranks by its worst finding. Those without one come last, as ties."""
    priorities = {tree: finding.priority for tree, finding in reversed(ranked)}
    rest = of.units.total() - len(priorities), of.changed.total() - len(priorities.keys() & truth)
    return _row(name, None, [*_levels((score, 1, tree in truth) for tree, score in priorities.items()), rest])


def _paper_rows(populations: dict[str, _Population], order: int) -> dict[str, list[Row]]:
    counts: TierCounts = {
        name: Counter({words: n for ((_, words),), n in population.units.items()})
        for name, population in populations.items()
        if name != WHOLE
    }
    models = estimate(counts, order)
    scored = {(tier, words): Scored(models[tier].scores(words)) for tier in counts for words in counts[tier]}
    rows: dict[str, list[Row]] = defaultdict(list)
    for ranking in RANKINGS:
        scores = {tree: round(each.suspicion(ranking), 6) for tree, each in scored.items()}
        for name, each in populations.items():
            units = (
                (max(map(scores.__getitem__, trees)), n, each.changed[trees])
                for trees, n in each.units.items()
            )
            rows[name].append(_row(ranking, order, _levels(units)))
    return rows


def _levels(units: Iterable[tuple[float, int, int]]) -> list[tuple[int, int]]:
    sizes, hits = Counter[float](), Counter[float]()
    for score, size, changed in units:
        sizes[score] += size
        hits[score] += changed
    return [(sizes[score], hits[score]) for score in sorted(sizes, reverse=True)]
