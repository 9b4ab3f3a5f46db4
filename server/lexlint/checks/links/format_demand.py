"""An entry or synset lacks what its format demands of it, or has what the format forbids.

    <Synset id="y1" ili="in" partOfSpeech="n"><Definition>a bed of reeds</Definition></Synset>

These hold in a wordnet of any size:

- An entry has a sense.
- A synset that proposes a new concept, with `ili="in"`, has an `<ILIDefinition>`.
- A synset that has its place in the Interlingual Index (ILI) has none.
- A definition or an example is not blank.

Where a wordnet hardly ever meets a demand, a note says so in place of the findings.

Fix: remove what is forbidden or blank.
"""

from collections import Counter
from collections.abc import Iterator
from functools import partial

import numpy as np

from lexlint.arrays import Bools, Ints, hash_texts
from lexlint.checks.links.link_rule import Tally
from lexlint.facts.block import Block
from lexlint.facts.ids import among, by_token, hashes_of
from lexlint.findings import Finding
from lexlint.formats.links import Demand
from lexlint.kinds.rule import Check, Guideline, Rule
from lexlint.kinds.spots import removal
from lexlint.scoring import THRESHOLD, Evidence
from lexlint.wording import counted, quoted
from lexlint.xml.markup import local
from lexlint.xml.tokens import start_tag


def _name(demand: Demand) -> str:
    return f"{demand.record} {'needs' if demand.needs else 'forbids'} {demand.needs or demand.forbids}"


def _words(demand: Demand) -> str:
    values = " or ".join(map(quoted, sorted(filter(None, demand.among | demand.unless))))
    which = (
        f" whose {demand.attribute} is {'' if demand.among else 'not '}{values}" if demand.attribute else ""
    )
    child = f"its <{demand.needs}>" if demand.needs else f"no <{demand.forbids}>"
    return f"Each <{demand.record}>{which} must have {child}"


def _subject_to(block: Block, demand: Demand) -> Bools:
    is_record = by_token(block, demand.record.__eq__)
    if not demand.attribute or not is_record.any():
        return is_record
    is_chosen, values = np.zeros(len(is_record), bool), hash_texts(sorted(demand.among | demand.unless))
    for column in (each for each in block.columns if local(each.field.attribute) == demand.attribute):
        is_chosen[column.nodes] = among(hashes_of(block, column), values) == bool(demand.among)
    return is_record & is_chosen


def _tested(block: Block) -> list[tuple[Demand, int, Ints]]:
    """For each demand, how many records it is made of, and the nodes that offend."""
    found: list[tuple[Demand, int, Ints]] = []
    for demand in block.dialect.links.demands:
        is_subject = _subject_to(block, demand)
        children = by_token(block, (demand.needs or demand.forbids).__eq__).nonzero()[0]
        count, parents = int(is_subject.sum()), block.parent[children]
        forbidden, is_subject[parents] = children[is_subject[parents]], False
        found.append((demand, count, is_subject.nonzero()[0] if demand.needs else forbidden))
    return found


class Demanded(Rule):
    key, needs_norm = "format-demand", False

    def learn(self, block: Block) -> Counter[str]:
        counts = Counter[str]()
        for demand, count, nodes in block.remember(_tested, lambda: _tested(block)):
            counts.update(
                {f"kept {_name(demand)}": count - len(nodes), f"broken {_name(demand)}": len(nodes)}
            )
        return +counts

    def _weigh(self, demand: Demand) -> tuple[Evidence, Tally]:
        tally = Tally(self.habits[f"kept {_name(demand)}"], self.habits[f"broken {_name(demand)}"])
        return Evidence("absent/child", habit=tally.habit), tally

    def find(self, block: Block) -> Iterator[Finding]:
        for demand, _, nodes in block.remember(_tested, lambda: _tested(block)):
            evidence, tally = self._weigh(demand)
            for node in nodes.tolist() if evidence.score >= self.context.floor else ():
                reason = f"{_words(demand)}, as the format demands. {tally} keep to that."
                found = Finding(
                    *block.start_tag(node), evidence, _name(demand), reason, is_absence=bool(demand.needs)
                )
                if demand.forbids:
                    found.propose = partial(removal, found.entry, found.start, "forbidden", self.context)
                yield found

    def notes(self) -> Iterator[str]:
        for demand in self.context.dictionary.dialect.links.demands:
            evidence, tally = self._weigh(demand)
            if evidence.score < THRESHOLD:
                were = counted(tally.broken, "was", "were")
                yield f"{_words(demand)}. Hardly any keeps to that, so {were} not listed."

    def guidelines(self) -> Iterator[Guideline]:
        for demand in self.context.dictionary.dialect.links.demands:
            if (tally := self._weigh(demand)[1]).kept:
                yield Guideline(f"{self.key}:{_name(demand).replace(' ', '-')}", f"{_words(demand)}.", *tally)


class Blank(Rule):
    needs_norm = False

    def find(self, block: Block) -> Iterator[Finding]:
        if not (names := block.dialect.links.filled):
            return
        for node in (by_token(block, names.__contains__) & ~block.contents.has_text).nonzero()[0].tolist():
            (entry, start, end), token = block.start_tag(node), block.token_of(node)
            reason = f"This {start_tag(token)} is blank. Fill it in, or remove it."
            fixes = partial(removal, entry, start, "blank", self.context)
            yield Finding(entry, start, end, Evidence("blank"), f"blank {token}", reason, fixes)


CHECK = Check("format-demand", "value", __doc__, (Demanded, Blank))
