"""Whether the files in hand are only a part of their dictionary. Lost references alone never say so."""

import re
from collections.abc import Callable

import numpy as np

from lexlint.checks.links.entry_pairs import beginnings
from lexlint.facts.block import Block
from lexlint.facts.folding import base_of
from lexlint.facts.headwords import headwords_of
from lexlint.facts.queries import columns_at
from lexlint.kinds.counts import Counts, Norm
from lexlint.kinds.rule import Context

_PAST_THE_ALPHABETS = 0x2E80


def count_signs(block: Block, counts: Counts) -> None:
    """The fields that divide the whole, and how headwords begin."""
    division = block.dialect.links.division
    counts.add(("division",), {column.field.key: len(column) for column in columns_at(block, *division)})
    for column, rows, _ in () if block.dialect.one_file or division else headwords_of(block):
        for label, codes in zip(("first", "second"), beginnings(column.data)[rows].T, strict=True):
            sizes = np.bincount(codes[(codes > 0) & (codes < _PAST_THE_ALPHABETS)])
            for code in sizes.nonzero()[0].tolist():
                counts.add((label,), {base_of(chr(code)): int(sizes[code])})


def sign_of_part(context: Context, norm: Callable[[str], Norm]) -> str:
    """In words, or nothing."""
    documents, pattern = context.dictionary.documents, context.dictionary.dialect.links.part_sign
    if pattern and any(re.search(pattern.encode(), document.frame) for document in documents):
        return "the head of the file says that it needs others"
    for key in norm("division"):
        profile = context.model.fields.get(key)
        values = profile and (profile.values or profile.common_values)
        if profile and values and len(values) <= len(documents):
            return f"each file has one value of {profile.label}"
    # Each file is one letter, but for a few strays. What follows it varies, unlike in a numbered list.
    main = sum(count for _, count in norm("first").most_common(min(len(documents), 10)))
    if len(norm("second")) > 4 and main > 0.9 * context.model.counts.entries:
        return "the headwords are those of one letter to a file"
    return ""
