"""Whether the files in hand are only a part of their dictionary. Lost references alone never say so."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping

import numpy as np

from lexlint.checks.links.links import is_at
from lexlint.checks.links.words import beginnings, headword_rows
from lexlint.facts.block import Block
from lexlint.kinds.rule import Context

_PAST_THE_ALPHABETS = 0x2E80


def learn_signs(block: Block) -> Counter[str]:
    """The fields that divide the whole, and how headwords begin."""
    division = block.dialect.links.division
    counts = Counter({f"division\t{c.field.key}": len(c) for c in block.columns if is_at(c.field, *division)})
    for column, rows, _ in () if block.dialect.one_file or division else headword_rows(block):
        for label, codes in zip(("first", "second"), beginnings(column.data)[rows].T, strict=True):
            sizes = np.bincount(codes[(codes > 0) & (codes < _PAST_THE_ALPHABETS)])
            for code in sizes.nonzero()[0].tolist():
                counts[f"{label}\t{unicodedata.normalize('NFD', chr(code)).casefold()[0]}"] += int(
                    sizes[code]
                )
    return counts


def sign_of_part(context: Context, habits: Mapping[str, int]) -> str:
    """In words, or nothing."""
    documents, pattern = context.dictionary.documents, context.dictionary.dialect.links.part_sign
    if pattern and any(re.search(pattern.encode(), document.frame) for document in documents):
        return "the head of the file says that it needs others"
    for key in _labelled(habits, "division"):
        profile = context.model.fields.get(key)
        values = profile and (profile.values or profile.common_values)
        if profile and values and len(values) <= len(documents):
            return f"each file has one value of {profile.label}"
    # Each file is one letter, but for a few strays. What follows it varies, unlike in a numbered list.
    initials = Counter(_labelled(habits, "first"))
    main = sum(count for _, count in initials.most_common(min(len(documents), 10)))
    if len(_labelled(habits, "second")) > 4 and main > 0.9 * context.model.counts.entries:
        return "the headwords are those of one letter to a file"
    return ""


def _labelled(habits: Mapping[str, int], label: str) -> dict[str, int]:
    return {key.partition("\t")[2]: count for key, count in habits.items() if key.startswith(f"{label}\t")}
