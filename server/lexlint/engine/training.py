"""Training a model to keep: on all entries, on reviewed ones, or round by round without the suspects."""

from dataclasses import dataclass

import numpy as np

from lexlint.checks.paper.tiers import count_sentences
from lexlint.dictionary.document import Part
from lexlint.dictionary.entry import Entry, owners_of
from lexlint.dictionary.opening import Dictionary
from lexlint.engine import analysis
from lexlint.engine.checking import Examination, Options, blocks_of
from lexlint.engine.store import StoredModel
from lexlint.errors import LexlintError
from lexlint.facts.block import read_blocks
from lexlint.facts.index import Index
from lexlint.limits import ENOUGH_ENTRIES
from lexlint.wording import counted
from lexlint.workers import Progress, silent


@dataclass
class Training:
    stored: StoredModel
    # How many entries each round after the first has left out.
    left_out: list[int]


def reviewed_parts(dictionary: Dictionary) -> list[Part]:
    paths = dictionary.dialect.reviewed
    parts: list[Part] = [
        (
            document,
            np.array([n for n in indexes.tolist() if any(Entry.at(document, n).values_at(paths))], np.int64),
        )
        for document, indexes in dictionary.parts()
    ]
    if (count := sum(len(indexes) for _, indexes in parts)) < ENOUGH_ENTRIES:
        raise LexlintError(
            f"{dictionary.name}: {counted(count, 'entry is', 'entries are')} marked as reviewed, "
            f"and a model needs {ENOUGH_ENTRIES}. The marks looked for are: {', '.join(paths) or 'none'}. "
            "Name your own as `reviewed` under [format] in lexlint.toml."
        )
    return parts


def train(
    dictionary: Dictionary, reviewed: bool = False, rounds: int = 1, progress: Progress = silent
) -> Training:
    """Each further round leaves out the entries in which the last model found a structural mistake."""
    parts = reviewed_parts(dictionary) if reviewed else dictionary.parts()
    left_out = list[int]()
    whole = blocks_of(dictionary, True, progress)
    index = Index(dictionary.documents, whole)
    while True:
        blocks = read_blocks(parts, True, progress) if reviewed or left_out else whole
        model = analysis.learn_model(dictionary, whole, index, blocks, progress)
        if model.is_too_small:
            raise LexlintError(
                f"{dictionary.name}: too small to learn from "
                f"(entries: {model.counts.entries}, needed: {ENOUGH_ENTRIES})."
            )
        if len(left_out) + 1 >= rounds:
            break
        found = Examination(dictionary, Options(select=["structure"]), progress, model).findings(progress)
        suspects = np.array([finding.entry.owner for finding in found], np.int64)
        parts = [(each, kept[~np.isin(owners_of(each, kept), suspects)]) for each, kept in parts]
        if not (dropped := model.counts.entries - sum(len(kept) for _, kept in parts)):
            break
        left_out.append(dropped)
    chosen = counted(
        model.counts.entries, *(("reviewed entry", "reviewed entries") if reviewed else ("entry", "entries"))
    )
    suffix = f", without {counted(sum(left_out), 'suspect')}" if left_out else ""
    return Training(StoredModel.of(chosen + suffix, model, count_sentences(blocks)), left_out)
