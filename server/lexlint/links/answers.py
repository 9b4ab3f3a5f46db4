"""Which links are answered by a link back, and of what kind."""

from collections import Counter
from collections.abc import Mapping

import numpy as np

from lexlint.arrays import Bools, Hashes, Ints, count_pairs, group, mix
from lexlint.facts.block import Block
from lexlint.facts.ids import entry_of
from lexlint.facts.index import Index
from lexlint.facts.tables import Rows, Table
from lexlint.links.link_rule import count_kinds, resolved
from lexlint.links.links import Links, links_of, names_of

# The key of the habits that `learn_answers` counts.
ANSWERS = "answers"


def _ends(block: Block) -> tuple[Ints, Hashes]:
    """The relations, by number, each with a name by which a link back may know its source."""
    links = links_of(block)
    is_declared = bool(block.dialect.links.references)
    is_relation = links.where(lambda kind: kind.type or not is_declared) & ~links.is_empty
    numbers = (is_relation & (links.sources != 0) & (links.sources != links.targets)).nonzero()[0]
    if is_declared or not len(numbers):
        return numbers, links.sources[numbers]
    # A link from a sense may be answered by one to its entry.
    entries = names_of(block)[block.roots][entry_of(block)[links.nodes[numbers]]]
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
        "back": mix(targets, sources),
        "type": links.labelled(lambda kind: kind.type)[numbers],
    }


def answers(block: Block, table: Table) -> tuple[Ints, Hashes]:
    """A row for each link back: the number of the link that it answers, and the hash of its type."""
    numbers, sources = _ends(block)
    found, rows = table.join(mix(links_of(block).targets[numbers], sources), "type")
    return numbers[found], rows["type"]


def answerable(block: Block, index: Index, words: Table) -> Bools:
    """The relations whose target is there, and could point back."""
    links, target = links_of(block), resolved(block, index)
    is_there = target.is_unique
    if links.is_text.any():
        is_there = is_there | (links.is_text & (words.counts(links.targets) > 0))
    if block.dialect.links.references:  # A synset cannot point at a sense.
        is_there = is_there & (target.elements == links.elements(block))
    return is_there & (np.bincount(_ends(block)[0], minlength=len(links)) > 0)


def learn_answers(block: Block, links: Links, is_answerable: Bools, table: Table) -> Counter[str]:
    counts = count_kinds(links, is_answerable, "all")
    numbers, types = answers(block, table)
    numbers, types = numbers[is_answerable[numbers]], types[is_answerable[numbers]]
    once = group(mix(types, numbers))[1]
    labels, firsts = group(types[once])
    for (kind, label), count in count_pairs(links.kind[numbers[once]], labels).items():
        counts[f"{links.kinds[kind].key}\t{int(types[once][firsts[label]])}"] += count
    return counts


def usual_answers(habits: Mapping[str, int]) -> dict[str, int]:
    """For each kind of link, by its key, the hash of the type that most often answers it."""
    by_count = (key.partition("\t") for key in sorted(habits, key=lambda key: (habits[key], key)))
    return {kind: int(answer) for kind, _, answer in by_count if kind != "all"}
