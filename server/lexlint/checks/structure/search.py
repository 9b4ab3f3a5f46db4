"""For each mistake of an entry, finds the repair that best explains its odd steps."""

import math
from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass

from lexlint.checks.structure import (
    element_order,
    merged_entries,
    misplaced_element,
    missing_element,
    relocation,
    unexpected_element,
    wrong_attribute,
    wrong_element,
)
from lexlint.checks.structure.likelihood import MEANINGS, StructureModel
from lexlint.checks.structure.oddities import WIDE_MARGIN, Oddity
from lexlint.checks.structure.repair import Repair, Site
from lexlint.checks.structure.shapes import Shape
from lexlint.facts.events import END, TEXT, Event, Step
from lexlint.scoring import Evidence
from lexlint.xml.tokens import name_of

# Whatever is selected, all repairs compete: else a mistake would be given the wrong name.
_PROPOSERS: tuple[Callable[[Site], Iterator[Repair]], ...] = (
    misplaced_element.propose,
    relocation.propose,
    wrong_element.propose,
    wrong_attribute.propose,
    element_order.propose,
    missing_element.propose,
    unexpected_element.propose,
    merged_entries.propose,
)
_MOST_SITES, _FEW = 40, 3
# A repair that makes a step this unlikely has not made the entry normal.
_STILL_ODD = 3.0

# Repairs with their gains less their costs, best first.
Ranked = list[tuple[float, Repair]]


@dataclass(frozen=True)
class Diagnosis:
    evidence: Evidence
    # The best repair, and those that come close.
    repairs: list[Repair]
    # No other repair comes close, and this one leaves nothing odd.
    is_clear: bool
    # What was odd, and a step that the repair brings about, by which to find a normal entry.
    oddity: Oddity
    usual: Event | None

    @property
    def may_be_wordless(self) -> bool:
        return "wordless" in self.oddity.signs and self.repairs[0].kind == "surplus"


def diagnose(tiers: Sequence[Sequence[Site]]) -> Iterator[Diagnosis]:
    """Each tier of sites is settled before the next is looked at, so a later one changes no earlier."""
    made: list[tuple[Repair, Counter[Step]]] = []
    for tier in tiers:
        sites = [site for site in tier if not any(_explains(*each, site) for each in made)]
        sites = sorted(sites, key=lambda site: -site.oddity.most_gain)[:_MOST_SITES]
        ranked = {site: repairs for site in sites if (repairs := _ranked_repairs(site))}
        for site in sorted(ranked, key=lambda site: -ranked[site][0][0]):
            best = ranked[site][0][1]
            if not any(_explains(*each, site) or _overlap(each[0], best) for each in made):
                removed, added = best.changes()
                if explained := [each for each in sites if _explains(best, removed, each)]:
                    made.append((best, removed))
                    rivals = [pair for each in {site, *explained} for pair in ranked.get(each, ())]
                    yield _diagnosis(ranked[site][0], rivals, explained, added)


def _diagnosis(
    best: tuple[float, Repair], rivals: Ranked, sites: list[Site], added: Counter[Step]
) -> Diagnosis:
    (gain, repair), model = best, sites[0].model
    close = {_outcome(repair): best}
    for pair in sorted(rivals, key=lambda pair: (-pair[0], pair[1].title(), pair[1].first, pair[1].last)):
        if pair[0] > gain - WIDE_MARGIN:
            close.setdefault(_outcome(pair[1]), pair)
    gains = [each for each, _ in close.values()]
    residue = max(max(map(model.costs.__getitem__, added), default=0.0) - _STILL_ODD, 0.0)
    doubts = {
        "rivalry": min(1 - (gain - gains[1]) / WIDE_MARGIN, 1.0) if len(gains) > 1 else 0.0,
        "residue": min(residue, 6.0),
        "extent": math.log(max(len(repair.items), repair.last - repair.first, _FEW) / _FEW),
    }
    evidences = [
        site.oddity.evidence(
            repair.kind,
            repair.bears_out(site),
            gain,
            # Loose text is wrong wherever it may belong.
            guess=not repair.loses_nothing and "loose_text" not in site.oddity.features,
            inline=not site.lacking and len(site.parent.items) > 1 and _is_amid_text(site.parent, model),
            replaced=_has_a_substitute(site, repair),
            **doubts,
        )
        for site in sites
    ]
    evidence, site = max(zip(evidences, sites, strict=True), key=lambda pair: pair[0].score)
    seen = (event for event in map(Event._make, added) if model.events.get(event, 0) > 1)
    usual = max(seen, key=lambda event: (event.child != END, -model.costs[event]), default=None)
    repairs = [each for _, each in close.values()]
    is_amid_text = any(_is_amid_text(each.parent, model) for each in (site, repair))
    is_clear = len(repairs) == 1 and not is_amid_text and not any(map(model.is_surprising, added))
    return Diagnosis(evidence, repairs[:3], is_clear, site.oddity, usual if repair.has_an_example else None)


def _outcome(repair: Repair) -> Hashable:
    """Several sites may propose one repair, and several repairs may come to the same."""
    return repair.parent, repair.first, repair.last, repair.looks_inside, _nested(repair.items)


def _nested(items: Sequence[Shape]) -> Hashable:
    return tuple(item if item.parent else (item.token, _nested(item.items)) for item in items)


def _is_amid_text(parent: Shape, model: StructureModel) -> bool:
    return parent.has_text and model.is_for_text(parent.token)


def _has_a_substitute(site: Site, repair: Repair) -> bool:
    """Whether a parent that lacks something says it in another way, as a cross-reference does."""
    parent, model, dialect = site.parent, site.model, site.model.dialect
    if not parent.items:
        return not all(map(model.is_clerical, parent.attributes))
    if repair.kind == "rename":  # A name that the dictionary hardly uses and its format knows was looked up.
        old = repair.old.token
        if model.stands_in_for(repair.parent.token, old, repair.items[0].token):
            return True
        return model.names[name_of(old)] < _FEW and dialect.purpose_of([repair.parent.token, old]) is not None
    if repair.kind == "insert":
        lacking = repair.items[0].token
    elif repair.kind in ("join", "unwrap") and site.lacking:
        lacking = model.token_named(parent.token, site.lacking)
    else:
        return False
    others = {item.token for item in parent.items if name_of(item.token) != name_of(lacking)} - {TEXT}
    shares = (model.needs.having(parent.token, name_of(child)) for child in others)
    meanings = {child for child in (lacking, *others) if model.says(parent.token, child) in MEANINGS}
    return any(having * 4 < without for having, without in shares) or meanings > {lacking}


def _ranked_repairs(site: Site) -> Ranked:
    repairs = (repair for propose in _PROPOSERS for repair in propose(site) if not _is_unwritten(repair))
    scored = [(repair.gain() - repair.cost, repair) for repair in repairs if not repair.is_hopeless()]
    # Halves that repeat each other are two, whatever else in them might be mended.
    if "restart" in site.oddity.signs:
        scored = [pair for pair in scored if "restart" in pair[1].bears_out(site)] or scored
    best = sorted(scored, key=lambda pair: -pair[0])[:12]
    # Beside a second mistake, even the right repair leaves an order that is new.
    return [pair for pair in best if not pair[1].makes_a_new_order()] or [
        (score - WIDE_MARGIN, repair) for score, repair in best
    ]


def _is_unwritten(repair: Repair) -> bool:
    """Whether it would change only the tags of an element that has none in the file."""
    implied = repair.model.dialect.implied
    if implied and repair.kind == "insert":
        return repair.items[0].token in implied
    if not implied or repair.kind not in ("rename", "unwrap", "join"):
        return False
    return any(each.token in implied or each.token == TEXT for each in (repair.old, *repair.items[:1]))


def _explains(repair: Repair, removed: Counter[Step], site: Site) -> bool:
    return site.oddity.step in removed and repair.touches(site)


def _overlap(one: Repair, other: Repair) -> bool:
    """An insertion counts as covering the item after it."""
    last = min(max(each.last, each.first + 1) for each in (one, other))
    return one.parent is other.parent and max(one.first, other.first) < last
