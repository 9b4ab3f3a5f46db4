"""The words that an example may use: its entry's forms, or in a wordnet the words of its synset."""

import numpy as np

from lexlint.arrays import Ints, runs
from lexlint.facts.block import Block
from lexlint.facts.columns import Role
from lexlint.facts.folding import plain_values
from lexlint.facts.headwords import forms_in
from lexlint.facts.letters import letters_of
from lexlint.facts.tables import Rows, Table, joined, taken

_NO_WORDS: Rows = {"written": np.zeros(0, object), "letters": np.zeros(0, object)}


def _forms_of(block: Block, entries: Ints) -> tuple[Ints, Rows]:
    """Each form of each of the entries, as written and as plain letters, with its place in `entries`."""
    is_wanted, holders, parts = np.zeros(len(block), bool), [entries[:0]], [_NO_WORDS]
    is_wanted[entries] = True
    for column in forms_in(block):
        own = block.entries_at(column.nodes)
        if is_wanted[own].any():
            letters = np.array(plain_values(letters_of(block, column)), object)
            holders.append(own)
            parts.append({"written": np.array(column.values(), object), "letters": letters})
    owners = np.concatenate(holders)
    sizes = np.bincount(owners, minlength=len(block))
    rows = owners.argsort(kind="stable")[runs((sizes.cumsum() - sizes)[entries], sizes[entries])]
    return np.arange(len(entries)).repeat(sizes[entries]), taken(joined(parts), rows)


def members_in(block: Block) -> Rows:
    """The forms of the block's entries, each under the ids of the synsets that its senses name."""
    parts = [{"key": np.zeros(0, np.uint64), "owner": block.owners[:0], **_NO_WORDS}]
    for column in block.columns:
        if column.field.role is Role.REFERENCE and column.field.attribute == block.dialect.examples.link:
            entries = block.entries_at(column.nodes)
            senses, words = _forms_of(block, entries)
            parts.append({"key": column.hashes[senses], "owner": block.owners[entries[senses]], **words})
    return joined(parts)


def words_for(block: Block, entries: Ints, members: Table) -> tuple[Ints, Rows]:
    """The words of each of the entries, with its place in `entries`."""
    numbers, words = _forms_of(block, entries)
    if not block.dialect.examples.link:
        return numbers, words
    ids = np.zeros(len(block.token), np.uint64)
    for column in block.columns:
        if column.field.role is Role.ID:
            ids[column.nodes] = column.hashes
    more_numbers, more = members.join(ids[block.roots[entries]], *words)
    return np.concatenate([numbers, more_numbers]), joined([words, more])
