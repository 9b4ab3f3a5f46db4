"""By which type of relation each kind of link is answered."""

from functools import cached_property

from lexlint.arrays import count_pairs, distinct, group, hash_of
from lexlint.facts.block import Block
from lexlint.facts.links import LinkKind, links_of
from lexlint.kinds.counts import Counts, Tally
from lexlint.kinds.link import LinkRule


class ReverseRule(LinkRule):
    """Its tally is of the links that the right type answers."""

    key = "answers"

    @cached_property
    def declared(self) -> dict[str, str]:
        return dict(self.markup.inverses) | {second: first for first, second in self.markup.inverses}

    def learn(self, block: Block) -> Counts:
        counts = Counts()
        if not len(links := links_of(block)):
            return counts
        is_reversible, (numbers, types) = self.network.reversible(block), self.network.links_back(block)
        counts.add(("all",), links.by_kind(is_reversible))
        numbers, types = numbers[is_reversible[numbers]], types[is_reversible[numbers]]
        labels, firsts = group(types)
        once = distinct(numbers << 32 | labels)
        for (kind, label), count in count_pairs(links.kind.take(once >> 32), once & 0xFFFFFFFF).items():
            counts.add((links.kinds[kind].key,), {str(types[firsts[label]]): count})
        return counts

    def reverse(self, kind: LinkKind) -> int:
        """The hash of the type that the format demands, or else of the usual one."""
        if kind.type in self.declared:
            return hash_of(self.declared[kind.type])
        return int(self.norm(kind.key).usual or 0)

    def tally(self, kind: LinkKind) -> Tally:
        kept = self.norm(kind.key)[str(self.reverse(kind))]
        return Tally(kept, self.norm("all")[kind.key] - kept)
