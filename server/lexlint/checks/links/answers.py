"""Which links are answered by a link back, and of what kind."""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np

from lexlint.arrays import Bools, Hashes, Ints, distinct, group, mix
from lexlint.checks.links.link_rule import count_kinds, resolved
from lexlint.checks.links.links import Links, links_of, names_of
from lexlint.facts.block import Block
from lexlint.facts.ids import elements_at
from lexlint.facts.index import Index
from lexlint.facts.tables import Rows, Table

# The key of the habits that `learn_answers` counts.
ANSWERS = "answers"


def _ends(block: Block) -> tuple[Ints, Hashes]:
    """The relations, by number, each with a name by which a link back may know its source."""
    return block.remember(_ends, lambda: _read_ends(block))


def _read_ends(block: Block) -> tuple[Ints, Hashes]:
    links = links_of(block)
    is_declared = bool(block.dialect.links.references)
    is_relation = links.where(lambda kind: kind.type or not is_declared) & ~links.is_empty
    numbers = (is_relation & (links.sources != 0) & (links.sources != links.targets)).nonzero()[0]
    if is_declared or not len(numbers):
        return numbers, links.sources[numbers]
    # A link from a sense may be answered by one to its entry.
    entries = names_of(block)[block.roots][block.entries_at(links.nodes[numbers])]
    has_two = (entries != 0) & (entries != links.sources[numbers]) & ~links.is_text[numbers]
    return np.concatenate([numbers, numbers[has_two]]), np.concatenate(
        [links.sources[numbers], entries[has_two]]
    )


def pairs(block: Block) -> Rows:
    links, (numbers, sources) = links_of(block), _ends(block)
    targets = links.targets[numbers]
    return {
        "key": mix(sources, targets),
        "owner": links.owners[numbers],
        "type": links.labelled(lambda kind: kind.type)[numbers],
    }


def answering(blocks: Sequence[Block], table: Table) -> set[int]:
    """The owners of the links that point back at those in the blocks."""
    keys = (mix(links_of(block).targets[_ends(block)[0]], _ends(block)[1]) for block in blocks)
    return set[int]().union(*map(table.owners, keys))


def answers(block: Block, table: Table) -> tuple[Ints, Hashes]:
    """A row for each link back: the number of the link that it answers, and the hash of its type."""

    def look_up() -> tuple[Ints, Hashes]:
        numbers, sources = _ends(block)
        found, rows = table.join(mix(links_of(block).targets[numbers], sources), "type")
        return numbers[found], rows["type"]

    return block.remember(table, look_up)


def answerable(block: Block, index: Index, words: Table) -> Bools:
    """The relations whose target is there, and could point back."""
    return block.remember((answerable, index), lambda: _answerable(block, index, words))


def _answerable(block: Block, index: Index, words: Table) -> Bools:
    links, target = links_of(block), resolved(block, index)
    is_there = target.is_unique
    if links.is_text.any():
        is_there = is_there | (links.is_text & (words.counts(links.targets) > 0))
    if block.dialect.links.references:  # A synset cannot point at a sense.
        is_there = is_there & (target.elements == elements_at(block, links.holders))
    is_relation = np.zeros(len(links), bool)
    is_relation[_ends(block)[0]] = True
    return is_there & is_relation


def learn_answers(block: Block, links: Links, is_answerable: Bools, table: Table) -> Counter[str]:
    counts = count_kinds(links, is_answerable, "all")
    numbers, types = answers(block, table)
    numbers, types = numbers[is_answerable[numbers]], types[is_answerable[numbers]]
    labels, firsts = group(types)
    once = distinct(numbers * len(firsts) + labels)
    pairs = links.kind.take(once // max(len(firsts), 1)) * len(firsts) + once % max(len(firsts), 1)
    sizes = np.bincount(pairs)
    for pair in sizes.nonzero()[0].tolist():
        kind, label = divmod(pair, len(firsts))
        counts[f"{links.kinds[kind].key}\t{int(types[firsts[label]])}"] += int(sizes[pair])
    return counts


def usual_answers(habits: Mapping[str, int]) -> dict[str, int]:
    """For each kind of link, by its key, the hash of the type that most often answers it."""
    by_count = (key.partition("\t") for key in sorted(habits, key=lambda key: (habits[key], key)))
    return {kind: int(answer) for kind, _, answer in by_count if kind != "all"}
