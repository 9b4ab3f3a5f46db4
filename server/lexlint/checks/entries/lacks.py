"""Which entries, senses and translations of a block have what they are there for."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import compress
from typing import NamedTuple

import numpy as np

from lexlint.arrays import Bools, Ints
from lexlint.checks.entries.scopes import headword_rank, named, nearest
from lexlint.facts.block import Block
from lexlint.facts.columns import Field, Role
from lexlint.facts.model import Model
from lexlint.formats.dialect import Dialect
from lexlint.formats.paths import ends_in
from lexlint.xml.tokens import name_of

_DEEPEST = 3
_MEANINGS = ("translation", "definition", "note", "link", "name", None)


@lru_cache(maxsize=1 << 12)
def gives(dialect: Dialect, field: Field) -> tuple[str, ...]:
    if field.role is Role.REFERENCE:
        return "meaning", "link"
    if field.role not in (Role.TEXT, Role.PROSE):
        return ()
    # Markup inside a headword, such as an italic part, is part of it.
    if "headword" in (field.purpose, dialect.purpose_of(field.path[:-1])):
        return "headword", "form"
    is_named = headword_rank(dialect, field) is not None
    if "headword" not in dialect.purposes and is_named:
        return "headword", "form"
    is_form = is_named or (
        name_of(field.path[-1]) in dialect.forms and not field.attribute and not field.purpose
    )
    return ("form",) * is_form + ("meaning",) * (field.purpose in _MEANINGS and not is_named)


class Seen(NamedTuple):
    # What is asked for, and the name of the elements that are asked.
    what: str
    element: str
    having: int
    lacking: Ints
    # Of those that lack it, whether the entry refers to another.
    is_linked: Bools


def _any_from(starts: Ints, flags: Bools) -> Bools:
    """Whether any flag is set between each start and the next."""
    found: Bools = (
        np.diff(flags.cumsum(dtype=np.int32).take(np.append(starts[1:], len(flags)) - 1), prepend=0) > 0
    )
    return found


def _has_stray_text(block: Block, model: Model) -> Bools:
    """For each entry, whether it has text where hardly any other has: what it lacks may be there."""
    found = np.zeros(len(block), bool)
    for column in block.columns:
        field, profile = column.field, model.fields.get(column.field.key)
        is_rare = not profile or profile.count <= max(2, model.counts.entries / 100)
        if is_rare and field.role is Role.TEXT and not field.purpose:
            found[block.entries_at(column.nodes[~block.contents.is_inline[column.nodes]])] = True
    return found


def parts_of_entries(block: Block, model: Model) -> list[Seen]:
    marks = {name: np.zeros(len(block.token), bool) for name in ("headword", "form", "meaning", "link")}
    for column in block.columns:
        gifts = gives(block.dialect, column.field)
        nodes = column.nodes[column.is_filled] if gifts else column.nodes
        for name in gifts:
            marks[name][nodes] = True
    holders = {
        path.partition("/")[0] for path in block.dialect.purposes.get("translation", ()) if "/" in path
    }
    is_holder = np.array([any(ends_in([token], "", each) for each in holders) for token in block.tokens])
    if is_holder.any():  # A translation may be written as a form, just as the headword is.
        forms = marks["form"].nonzero()[0]
        forms = forms[is_holder[block.token[nearest(block, forms, set(map(name_of, holders)))]]]
        marks["meaning"][forms], marks["form"][forms], marks["headword"][forms] = True, False, False
    roots = block.roots
    has = {name: _any_from(roots, mark) for name, mark in marks.items()}
    is_sense = named(block, block.dialect.senses)[block.token]
    is_sense &= ~is_sense[block.parent]
    senses, entries = is_sense.nonzero()[0], np.arange(len(roots))
    is_sense[roots] = True
    starts = is_sense.nonzero()[0]
    # A sense is taken to reach to the next: what follows the last one may belong to it.
    sense_has = _any_from(starts, marks["meaning"])[starts.searchsorted(senses)]
    is_empty = (
        ~(block.contents.has_text | block.contents.has_values)
        & ~named(block, block.dialect.marks)[block.token]
    )
    is_filled, is_regular = ~_any_from(roots, is_empty), ~_has_stray_text(block, model)
    sense_entries = block.entries_at(senses)
    seen = []
    for what, nodes, owners, having, lacking in (
        ("headword", roots, entries, has["form"], ~has["form"]),
        ("marked-headword", roots, entries, has["headword"], has["form"] & ~has["headword"]),
        ("meaning", roots, entries, has["meaning"], ~has["meaning"]),
        ("meaning", senses, sense_entries, sense_has, ~sense_has & has["meaning"][sense_entries]),
    ):
        tokens = block.token[nodes]
        for element in sorted({name_of(block.tokens[token]) for token in np.bincount(tokens).nonzero()[0]}):
            is_own = named(block, [element])[tokens]
            lacks = is_own & lacking & is_regular[owners] & (is_filled[owners] | (what == "marked-headword"))
            seen.append(
                Seen(what, element, int((is_own & having).sum()), nodes[lacks], has["link"][owners[lacks]])
            )
    return seen + list(_translations(block, is_holder, marks["meaning"], is_filled & is_regular))


def _translations(block: Block, is_holder: Bools, is_meaning: Bools, is_judged: Bools) -> Iterator[Seen]:
    """The elements that are there to hold a translation, where a dialect has such."""
    if not is_holder.any():
        return
    has = is_meaning.copy()
    below: Ints = is_meaning.nonzero()[0]
    for _ in range(_DEEPEST):
        below = block.parent[below]
        below = below[(below >= 0) & ~has[below]]
        has[below] = True
    for name in sorted({name_of(token) for token in compress(block.tokens, is_holder)}):
        nodes = (is_holder & named(block, [name]))[block.token].nonzero()[0]
        lacking = nodes[~has[nodes]]
        lacking = lacking[is_judged[block.entries_at(lacking)]]
        yield Seen("translation", name, int(has[nodes].sum()), lacking, np.zeros(len(lacking), bool))
