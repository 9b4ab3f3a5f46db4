"""Training a model to keep: on all entries, on reviewed ones, or round by round without the suspects."""

from dataclasses import dataclass

from lexlint.checks.paper.tiers import count_sentences
from lexlint.dictionary.opening import Dictionary
from lexlint.engine import catalogue
from lexlint.engine.analysis import learned_afresh
from lexlint.engine.checking import Examination, Options, blocks_of
from lexlint.engine.reviewed import reviewed_lessons
from lexlint.engine.store import StoredModel
from lexlint.errors import LexlintError
from lexlint.facts.block import blocks_of_entries
from lexlint.limits import ENOUGH_ENTRIES
from lexlint.wording import counted
from lexlint.workers import Progress, silent


@dataclass
class Training:
    stored: StoredModel
    # How many entries each round after the first has left out.
    left_out: list[int]


def train(
    dictionary: Dictionary, reviewed: bool = False, rounds: int = 1, progress: Progress = silent
) -> Training:
    """Each further round leaves out the entries in which the last model found a structural mistake."""
    whole = blocks_of(dictionary, True, progress)
    lessons = reviewed_lessons(dictionary) if reviewed else None
    left_out = list[int]()
    while True:
        blocks = whole if lessons is None else blocks_of_entries(lessons, True)
        model = learned_afresh(dictionary, catalogue.selected(), whole, blocks, progress).context.model
        if model.is_too_small:
            raise LexlintError(
                f"{dictionary.name}: too small to learn from "
                f"(entries: {model.counts.entries}, needed: {ENOUGH_ENTRIES})."
            )
        if len(left_out) + 1 >= rounds:
            break
        found = Examination(dictionary, Options(select=["structure"]), progress, model).findings(progress)
        suspects = {finding.entry.owner for finding in found}
        lessons = lessons or [block.entry(number) for block in whole for number in range(len(block))]
        lessons = [entry for entry in lessons if entry.owner not in suspects]
        if not (dropped := model.counts.entries - len(lessons)):
            break
        left_out.append(dropped)
    chosen = counted(
        model.counts.entries, *(("reviewed entry", "reviewed entries") if reviewed else ("entry", "entries"))
    )
    suffix = f", without {counted(sum(left_out), 'suspect')}" if left_out else ""
    return Training(StoredModel.of(chosen + suffix, model, count_sentences(blocks)), left_out)
