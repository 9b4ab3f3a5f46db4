"""Which entries, senses and translations of a block have what they are there for."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from lexlint.arrays import Bools, Ints, distinct
from lexlint.facts.block import Block
from lexlint.facts.columns import Field, Role
from lexlint.facts.headwords import headword_rank
from lexlint.facts.learned import Model
from lexlint.facts.queries import holding, nearest
from lexlint.formats.dialect import Dialect
from lexlint.formats.paths import ends_in
from lexlint.kinds.conventions import Cases
from lexlint.xml.tokens import name_of

_MEANINGS = ("translation", "definition", "note", "link", "name", None)


@lru_cache(maxsize=1 << 12)
def essentials_in(dialect: Dialect, field: Field) -> tuple[str, ...]:
    """What a value of the field counts as: a headword, a form, a meaning or a link."""
    if field.role is Role.REFERENCE:
        return "meaning", "link"
    if field.role not in (Role.TEXT, Role.PROSE):
        return ()
    # Markup inside a headword, such as an italic part, is part of it.
    if "headword" in (field.purpose, dialect.purpose_of(field.path[:-1])):
        return "headword", "form"
    if headword_rank(dialect, field) is not None:
        return ("form",) if "headword" in dialect.purposes else ("headword", "form")
    if name_of(field.path[-1]) in dialect.forms and not field.attribute and not field.purpose:
        return "form", "meaning"
    return ("meaning",) if field.purpose in _MEANINGS else ()


def _any_from(starts: Ints, flags: Bools) -> Bools:
    """Whether any flag is set between each start and the next."""
    found: Bools = np.logical_or.reduceat(flags, starts)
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


def _translation_holders(block: Block) -> tuple[Bools, set[str]]:
    """The nodes that are there to hold a translation, where a dialect has such, and their names."""
    steps = {path.partition("/")[0] for path in block.dialect.purposes.get("translation", ()) if "/" in path}
    is_holder = np.array([any(ends_in([token], "", step) for step in steps) for token in block.tokens])
    return is_holder.take(block.token), set(map(name_of, steps))


def essentials_of(block: Block, model: Model) -> Iterator[Cases]:
    """A context is what is asked for, and of which element. A detail is whether the entry has a link."""
    marks = {name: np.zeros(len(block.token), bool) for name in ("headword", "form", "meaning", "link")}
    for column in block.columns:
        for name in essentials_in(block.dialect, column.field):
            marks[name][column.nodes[column.is_filled]] = True
    is_holder, holder_names = _translation_holders(block)
    holders, roots = is_holder.nonzero()[0], block.roots
    is_translated = is_holder
    if len(holders):  # A translation may be written as a form, just as the headword is.
        forms = marks["form"].nonzero()[0]
        forms = forms[is_holder[nearest(block, forms, block.named(holder_names))]]
        marks["meaning"][forms], marks["form"][forms], marks["headword"][forms] = True, False, False
        is_translated = holding(block, [marks["meaning"].nonzero()[0]])
    has = {name: _any_from(roots, mark) for name, mark in marks.items()}
    is_sense = block.named(block.dialect.senses)
    senses = (is_sense & ~is_sense[block.parent]).nonzero()[0]
    # A sense is taken to reach to the next: what follows the last one may belong to it.
    starts = distinct(np.concatenate([senses, roots]))
    sense_has = _any_from(starts, marks["meaning"])[starts.searchsorted(senses)]
    is_empty = ~(block.contents.has_text | block.contents.has_values | block.named(block.dialect.marks))
    is_regular = ~_has_stray_text(block, model)
    is_judged = is_regular & ~_any_from(roots, is_empty)
    # The last of each line says, for each entry, whether a lack in it counts.
    for what, nodes, having, counts in (
        ("headword", roots, has["form"], is_judged),
        ("marked-headword", roots, has["headword"], is_regular & has["form"]),
        ("meaning", roots, has["meaning"], is_judged),
        ("meaning", senses, sense_has, is_judged & has["meaning"]),
        ("translation", holders, is_translated[holders], is_judged),
    ):
        entries = block.entries_at(nodes)
        for element, is_own in block.by_name(nodes):
            lacks = is_own & ~having & counts[entries]
            is_linked = has["link"][entries[lacks]] & (what != "translation")
            yield Cases("has", nodes[is_own & having], (what, element))
            yield Cases("lacks", nodes[lacks], (what, element), is_linked)
