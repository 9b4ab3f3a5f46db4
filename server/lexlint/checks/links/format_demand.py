"""An entry or synset lacks what its format demands of it, or has what the format forbids.

    <Synset id="y1" ili="in" partOfSpeech="n"><Definition>a bed of reeds</Definition></Synset>

These hold in a wordnet of any size:

- An entry has a sense.
- A synset that proposes a new concept, with `ili="in"`, has an `<ILIDefinition>`.
- A synset that has its place in the Interlingual Index (ILI) has none.
- A definition or an example is not blank.
- A synset has a part of speech, if most have one.

Where a wordnet hardly ever meets a demand, a note says so in place of the findings.

Fix: remove what is forbidden or blank.
"""

from collections.abc import Iterator
from functools import partial

import numpy as np

from lexlint.arrays import Bools, hash_texts
from lexlint.facts.block import Block
from lexlint.facts.columns import Column, Role
from lexlint.facts.queries import columns_at
from lexlint.findings import Finding
from lexlint.formats.link_markup import Demand
from lexlint.kinds.counts import Tally
from lexlint.kinds.rule import Check, Rule
from lexlint.kinds.spots import removal
from lexlint.kinds.tallied import Observed, Tallied
from lexlint.scoring import Evidence
from lexlint.wording import counted, quoted
from lexlint.xml.tokens import start_tag


def _words(demand: Demand) -> str:
    values = " or ".join(map(quoted, sorted(filter(None, demand.among | demand.unless))))
    which = (
        f" whose {demand.attribute} is {'' if demand.among else 'not '}{values}" if demand.attribute else ""
    )
    child = f"its <{demand.needs}>" if demand.needs else f"no <{demand.forbids}>"
    return f"Each <{demand.record}>{which} must have {child}"


def _are_blank(column: Column) -> Bools:
    return np.array([not value.strip() for value in column.values()], bool)


def _subject_to(block: Block, demand: Demand) -> Bools:
    is_record = block.named([demand.record])
    if not demand.attribute or not is_record.any():
        return is_record
    is_chosen, values = np.zeros(len(is_record), bool), hash_texts(sorted(demand.among | demand.unless))
    for column in columns_at(block, f"@{demand.attribute}"):
        is_chosen[column.nodes] = np.isin(column.hashes, values) == bool(demand.among)
    return is_record & is_chosen


class Demanded(Tallied[Demand]):
    key, stored_as = "format-demand", "{outcome} {key}"

    def kinds(self) -> tuple[Demand, ...]:
        return self.dialect.links.demands

    def observe(self, block: Block) -> Iterator[Observed[Demand]]:
        for demand in self.kinds():
            is_subject = _subject_to(block, demand)
            children = block.named([demand.needs or demand.forbids]).nonzero()[0]
            count, parents = int(is_subject.sum()), block.parent[children]
            forbidden, is_subject[parents] = children[is_subject[parents]], False
            broken = is_subject.nonzero()[0] if demand.needs else forbidden
            yield Observed(demand, count - len(broken), broken)

    def weigh(self, kind: Demand, tally: Tally) -> Evidence:
        return Evidence("absent/child", habit=tally.habit)

    def find(self, block: Block) -> Iterator[Finding]:
        for _, demand, node, tally, evidence in self.breaches(block):
            reason = f"{_words(demand)}, as the format demands. {tally} keep to that."
            found = Finding(
                *block.start_tag(node), evidence, demand.key, reason, is_absence=bool(demand.needs)
            )
            if demand.forbids:
                found.propose = partial(removal, found.entry, found.start, "forbidden", self.context)
            yield found

    def notes(self) -> Iterator[str]:
        for demand in self.kinds():
            if not self.is_held(demand):
                were = counted(self.tally(demand).broken, "was", "were")
                yield f"{_words(demand)}. Hardly any keeps to that, so {were} not listed."

    def describe(self, kind: Demand, tally: Tally) -> tuple[str, str] | None:
        return (f"{self.key}:{kind.key.replace(' ', '-')}", f"{_words(kind)}.") if tally.kept else None


class AllOrNone(Tallied[Demand]):
    key = "all-or-none"

    def observe(self, block: Block) -> Iterator[Observed[Demand]]:
        for path in block.dialect.links.all_or_none:
            record, _, attribute = path.partition("@")
            lacks = block.named([record])
            count = int(lacks.sum())
            for column in columns_at(block, path):
                lacks[column.nodes] = _are_blank(column)
            yield Observed(Demand(record, attribute), count - int(lacks.sum()), lacks.nonzero()[0])

    def weigh(self, kind: Demand, tally: Tally) -> Evidence | None:
        return Evidence("absent/child") if tally.kept > tally.broken else None

    def find(self, block: Block) -> Iterator[Finding]:
        for _, demand, node, tally, evidence in self.breaches(block):
            reason = f"This <{demand.record}> has no {demand.needs}, though {tally} have one. Add it."
            yield Finding(*block.start_tag(node), evidence, demand.key, reason)


class Blank(Rule):
    needs_norm = False

    def find(self, block: Block) -> Iterator[Finding]:
        if not (names := block.dialect.links.filled):
            return
        is_blank = ~block.contents.has_text
        for column in columns_at(block, *names):
            is_blank[column.nodes[_are_blank(column)]] = column.field.role is Role.TEXT
        for node in (block.named(names) & is_blank).nonzero()[0].tolist():
            (entry, start, end), token = block.start_tag(node), block.token_of(node)
            reason = f"This {start_tag(token)} is blank. Fill it in, or remove it."
            fixes = partial(removal, entry, start, "blank", self.context)
            yield Finding(entry, start, end, Evidence("blank"), f"blank {token}", reason, fixes)


CHECK = Check("format-demand", "value", __doc__, (Demanded, AllOrNone, Blank))
