"""Where links lead: to which entry, and whether a link comes back. It follows edits."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lexlint.arrays import Bools, Hashes, Ints, mix
from lexlint.facts.block import Block, once_per_block
from lexlint.facts.columns import Field, Role
from lexlint.facts.headwords import is_form
from lexlint.facts.ids import defined, elements_at, keyed_rows, names_of
from lexlint.facts.index import Index
from lexlint.facts.links import NO_WORD, links_of, word_hashes
from lexlint.facts.tables import Rows, taken
from lexlint.formats.dialect import Dialect
from lexlint.xml.tokens import name_of


class Resolved(NamedTuple):
    """What each link points at. Owners, elements and parts of speech are known where the id is unique."""

    counts: Ints
    owners: Ints
    elements: Ints
    parts: Ints


def _holds_forms(dialect: Dialect, field: Field) -> bool:
    """Also where the word stands loose in its element, beside a label."""
    return is_form(dialect, field) or (field.role is Role.PROSE and name_of(field.path[-1]) in dialect.forms)


def _forms(block: Block) -> Rows:
    """A row for each headword and other form, unless the format refers to entries only by id."""
    columns = [each for each in block.columns if _holds_forms(block.dialect, each.field)]
    columns = [] if block.dialect.links.references else columns
    rows = keyed_rows(block, [(word_hashes(block, each), each.nodes) for each in columns])
    rows["spelling"] = np.concatenate([rows["key"][:0], *(each.hashes for each in columns)])
    return taken(rows, rows["key"] != NO_WORD)


def _citations(block: Block) -> Rows:
    """A row for each link that might name a form."""
    links = links_of(block)
    return keyed_rows(block, [] if block.dialect.links.references else [(links.words(block), links.nodes)])


@once_per_block
def _ends(block: Block) -> tuple[Ints, Hashes]:
    """The relations, by number, each with a name by which a link back may know its source."""
    links, is_declared = links_of(block), bool(block.dialect.links.references)
    (numbers,) = (links.where(lambda kind: kind.type or not is_declared) & links.lead_away).nonzero()
    sources = links.sources[numbers]
    if is_declared:
        return numbers, sources
    # A link from a sense may be answered by one to its entry.
    entries = names_of(block)[block.roots][block.entries_at(links.nodes[numbers])]
    has_two = (entries != 0) & (entries != sources) & ~links.is_text[numbers]
    return np.append(numbers, numbers[has_two]), np.append(sources, entries[has_two])


def _relations(block: Block) -> Rows:
    links, (numbers, sources) = links_of(block), _ends(block)
    types = links.labelled(lambda kind: kind.type)[numbers]
    return {"key": mix(sources, links.targets[numbers]), "owner": links.owners[numbers], "type": types}


class Network:
    def __init__(self, index: Index, blocks: Sequence[Block]) -> None:
        self._index, self.forms = index, index.table(_forms, blocks)
        self._citations, self._relations = index.table(_citations, blocks), index.table(_relations, blocks)

    def affected_by(self, edited: Sequence[Block]) -> set[int]:
        """The entries that link to these, if their forms or relations have changed. The index sees to ids."""
        if not len(self.forms.changed["key"]) and not len(self._relations.changed["key"]):
            return set()
        names = np.concatenate([rows(block)["key"] for block in edited for rows in (defined, _forms)])
        return self._index.references.owners(names) | self.citing(names)

    def citing(self, words: Hashes) -> set[int]:
        return self._citations.owners(words)

    def resolved(self, block: Block) -> Resolved:
        def look_up() -> Resolved:
            counts, rows = self._index.ids.single(links_of(block).targets, "element", "part")
            counts[links_of(block).is_text] = 0
            (unknown,) = (counts != 1).nonzero()
            rows["owner"][unknown], rows["element"][unknown], rows["part"][unknown] = -1, 0, 0
            return Resolved(counts, rows["owner"], rows["element"], rows["part"])

        return block.remember(self._index.ids, look_up)

    def name_a_form(self, block: Block) -> Bools:
        """The links whose whole value is a headword or another form."""
        return block.remember(self.forms, lambda: self.forms.counts(links_of(block).words(block)) > 0)

    def links_back(self, block: Block) -> tuple[Ints, Hashes]:
        """A row for each: the number of the link that it answers, and the hash of its own type."""

        def look_up() -> tuple[Ints, Hashes]:
            numbers, sources = _ends(block)
            found, rows = self._relations.join(mix(links_of(block).targets[numbers], sources), "type")
            return numbers[found], rows["type"]

        return block.remember(self._relations, look_up)

    def reversible(self, block: Block) -> Bools:
        """The relations whose target is there, and could point back."""
        links, target = links_of(block), self.resolved(block)
        is_there: Bools = target.counts == 1
        if block.dialect.links.references:  # A synset cannot point at a sense.
            is_there &= target.elements == elements_at(block, links.holders)
        elif links.is_text.any():
            is_there |= links.is_text & self.name_a_form(block)
        return is_there & (np.bincount(_ends(block)[0], minlength=len(links)) > 0)
