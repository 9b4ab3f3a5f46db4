"""A part of speech against what the rest of the dictionary gives to glosses like those of its sense.

A gloss is a witness as a whole, and by how it begins and ends. So are the edges of the headword.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from lexlint.arrays import Finder, Floats, Hashes, Ints, hash_joined, hash_texts, mix
from lexlint.checks.links.glosses import COMMONPLACE, Glosses, first_glosses, gloss_languages
from lexlint.facts.block import Block, once_per_block
from lexlint.facts.columns import Column
from lexlint.facts.folding import looked_up_values
from lexlint.facts.headwords import headwords_of
from lexlint.facts.ids import name_for, parts_at
from lexlint.facts.letters import is_word_character, letters_of
from lexlint.facts.links import NO_WORD
from lexlint.facts.queries import columns_for, nearest
from lexlint.findings import Finding
from lexlint.kinds.counts import Counts
from lexlint.kinds.rule import Rule
from lexlint.kinds.spots import Spot
from lexlint.scoring import Evidence
from lexlint.wording import quoted

# Smaller classes are finer shades of the large ones, and share their glosses by right.
_LARGE_CLASS = 0.1
_MOST_CUES = 20_000
_REMARK = re.compile(rb"[(;][^\0]*")
# As logarithms of odds: what a witness must say to count as one, and past which more tells nothing.
_TELLING, _WIDE_MARGIN = 1.0, 7.0


class _Witness(NamedTuple):
    """Some values that speak of a part of speech. Each row of `edges` is one kind of cue."""

    of: Glosses
    edges: Hashes
    # None for headwords.
    wholes: Hashes | None


def _edges(block: Block, column: Column, rows: Ints, length: int) -> Hashes:
    """The first letters of each value, the last of its first word, and whether it has a capital."""
    letters = letters_of(block, column)
    codes, starts = np.array(list(map(ord, letters.symbols))), (letters.ends - letters.lengths)[rows]
    (gaps,) = (~letters.spread(letters.table(is_word_character))).nonzero()
    stops, steps = gaps[gaps.searchsorted(starts)], np.arange(length)[:, None]
    first = codes[letters.ids[np.minimum(starts + steps, letters.ends[rows])]]
    last = codes[letters.ids[np.maximum(stops - 1 - steps, starts)]]
    capitals = letters.table(str.isupper)[letters.ids[starts]].astype(np.int64)
    cues = mix(*first), mix(*last), mix(capitals)
    kinds = hash_texts([f"{kind} {column.field.key}" for kind in ("start", "end", "case")])
    return np.stack([mix(each + kind) for each, kind in zip(cues, kinds, strict=True)])


@once_per_block
def _stated(block: Block) -> list[Glosses]:
    """The parts of speech that are the only one of their sense or entry. An affix is glossed otherwise."""
    columns = [] if block.dialect.links.meaning else columns_for(block, "part-of-speech")
    holders = [nearest(block, each.nodes, block.named(block.dialect.senses)) for each in columns]
    is_sole = np.bincount(np.concatenate([block.roots[:0], *holders]), minlength=len(block.token)) == 1
    is_affix = np.zeros(len(block), bool)
    for column, rows, entries in headwords_of(block) if columns else ():
        letters = letters_of(block, column)
        is_mark = letters.table("-=".__contains__)
        is_affix[entries] = (is_mark[letters.firsts] | is_mark[letters.lasts])[rows]
    chosen = [(is_sole[each] & ~is_affix[block.entries_at(each)]).nonzero()[0] for each in holders]
    return [Glosses(*each[:2], each[2][each[1]]) for each in zip(columns, chosen, holders, strict=True)]


@once_per_block
def _witnesses(block: Block) -> list[_Witness]:
    is_holder, found = np.zeros(len(block.token), bool), []
    for stated in _stated(block):
        is_holder[stated.holders] = True
    if not len(holders := is_holder.nonzero()[0]):
        return []
    for each in first_glosses(block, is_holder):
        words = hash_joined(looked_up_values(_REMARK.sub(b"", each.column.data)))[1]
        wholes = mix(words[each.rows] + hash_texts([each.column.field.language]))
        # What is all remark, as "(a plant)" is, tells nothing.
        has = words[each.rows] != NO_WORD
        each = each.where(has)
        found.append(_Witness(each, _edges(block, each.column, each.rows, 3), wholes[has]))
    for column, rows, entries in headwords_of(block):
        row_of = np.full(len(block), -1)
        row_of[entries] = rows
        own = row_of[block.entries_at(holders)]
        forms = Glosses(column, own, holders).where(own >= 0)
        found.append(_Witness(forms, _edges(block, column, forms.rows, 2), None))
    return found


class WordClass(Rule):
    key = "class-by-gloss"

    def study(self, blocks: Sequence[Block]) -> Counts:
        counts, cues, parts = Counts(), [np.zeros(0, np.uint64)], list[Ints]([np.zeros(0, np.int32)])
        for block in blocks if len(gloss_languages(self.context.fields.values())) > 1 else ():
            for stated in _stated(block):
                counts.add(
                    ("classes",), map(name_for, filter(None, parts_at(block, stated.holders).tolist()))
                )
            for of, edges, wholes in _witnesses(block):
                for each in [*edges, *([] if wholes is None else [wholes])]:
                    cues.append(each)
                    parts.append(parts_at(block, of.holders))
        names, labels, sizes = np.unique(np.concatenate(cues), return_inverse=True, return_counts=True)
        kept = np.sort(np.argsort(-sizes, kind="stable")[: min(_MOST_CUES, int((sizes > 1).sum()))])
        numbers, classes = np.concatenate(parts), counts.norm("classes")
        for number in np.bincount(numbers).nonzero()[0].tolist():
            if classes[name_for(number)] >= _LARGE_CLASS * classes.total() > 0:
                own = np.bincount(labels[numbers == number], minlength=len(names))[kept]
                pairs = zip(names[kept].tolist(), own.tolist(), strict=True)
                counts.add(("cues", name_for(number)), {str(cue): size for cue, size in pairs if size})
        return counts

    @cached_property
    def _classes(self) -> list[str]:
        return sorted(name for (name,) in self.norms("cues"))

    @cached_property
    def _table(self) -> tuple[Finder, Ints]:
        """For each cue, how many of each class have it. The last row is for an unknown cue."""
        norms = [self.norm("cues", name) for name in self._classes]
        cues = sorted(set[str]().union(*norms), key=int)
        sizes = np.array([[norm[cue] for norm in norms] for cue in [*cues, ""]])
        return Finder(np.array(list(map(int, cues)), np.uint64)), sizes

    def _others(self, cues: Hashes, own: Ints) -> Ints:
        """No sense vouches for itself."""
        finder, sizes = self._table
        others: Ints = (sizes[finder.slots(cues)] - np.eye(len(self._classes), dtype=int)[own]).clip(0)
        return others

    def _leads(self, others: Ints, own: Ints, doubt: float) -> Floats:
        """For each class, how far a cue speaks for it against the sense's own, as a logarithm of odds."""
        sizes = np.array([self.norm("classes")[name] for name in self._classes], float)
        share = sizes / (sizes + sizes[own, None])
        vouching = others[np.arange(len(own)), own, None]
        leads: Floats = np.log((others / share + doubt) / (vouching / (1 - share) + doubt))
        return leads

    def find(self, block: Block) -> Iterator[Finding]:
        if len(self._classes) < 2 or not _witnesses(block):
            return
        holders = np.sort(np.concatenate([each.holders for each in _stated(block)]))
        numbers, labels = np.unique(parts_at(block, holders), return_inverse=True)
        known = {name: number for number, name in enumerate(self._classes)}
        own = np.array([known.get(name_for(each), -1) for each in numbers.tolist()])[labels]
        sizes = np.log([self.norm("classes")[name] for name in self._classes])
        margins, is_judged = sizes - sizes[own, None], own >= 0
        languages = np.zeros(margins.shape, int)
        for of, edges, wholes in _witnesses(block):
            at = holders.searchsorted(of.holders)
            leads = np.stack([self._leads(self._others(cues, own[at]), own[at], 2.0) for cues in edges])
            # The edges of one word say much the same, so only the strongest on each side counts.
            lead = leads.max(axis=0).clip(0) + leads.min(axis=0).clip(None, 0)
            if wholes is not None:
                lead += self._leads(others := self._others(wholes, own[at]), own[at], 1.0)
                # A field that few entries have may be that of one class.
                if 4 * self.profile(of.column.field).count >= self.norm("classes").total():
                    languages[at] += lead > _TELLING
                # Where another sense has both this gloss and this class, the gloss may go with either.
                is_vouched = others[np.arange(len(at)), own[at]] > 0
                is_judged[at] &= (others.sum(axis=1) <= COMMONPLACE) & ~is_vouched
            margins[at] += lead
        margins[(languages < 2) | ~is_judged[:, None]] = 0
        for at in (margins.max(axis=1) > _TELLING).nonzero()[0].tolist():
            rival = int(margins[at].argmax())
            evidence = Evidence("contradiction/class", margin=min(float(margins[at, rival]), _WIDE_MARGIN))
            evidence = evidence.or_ask("parts of speech differ from those of other words with such glosses")
            if self.is_wanted(evidence):
                yield self._finding(block, holders[at], self._classes[rival], evidence)

    def _finding(self, block: Block, holder: int, rival: str, evidence: Evidence) -> Finding:
        [stated] = (value for of in _stated(block) for value in of.values(block, holder))
        witnesses = (each.of for each in _witnesses(block) if each.wholes is not None)
        glosses = (value for of in witnesses for value in of.values(block, holder))
        meanings = " / ".join(quoted(each.text) for each in glosses)
        reason = (
            f"This is marked {quoted(stated.text)}, but it means {meanings}. "
            f"Elsewhere, words that are glossed so, or much like it, are {quoted(rival)}."
        )
        return stated.finding(Spot(0, len(stated.text), reason, rival), evidence, stated.field.key)
