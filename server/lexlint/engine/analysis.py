"""Reading entries into blocks, learning from them, and examining them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import partial

from lexlint.checks import check_named
from lexlint.checks.base import Check, Context
from lexlint.checks.syntax.syntax_error import problems
from lexlint.engine.workers import Progress, each, silent
from lexlint.findings import Finding
from lexlint.index import Index
from lexlint.model.fields import profile_fields
from lexlint.model.learned import Model
from lexlint.model.usage import StructureCounts
from lexlint.reading.block import Block, Part, partition
from lexlint.reading.document import Document


def needs_contents(checks: Sequence[Check]) -> bool:
    return any(check.family not in ("syntax", "structure") for check in checks)


def read_blocks(parts: Iterable[Part], with_contents: bool, progress: Progress = silent) -> list[Block]:
    return each(partial(Block, with_contents=with_contents), list(partition(parts)), "Reading", progress)


def learn(
    format_name: str,
    blocks: Sequence[Block],
    index: Index,
    checks: Sequence[Check],
    progress: Progress = silent,
) -> Model:
    habits = {check.name: Counter[str]() for check in checks}
    for learned in each(
        lambda block: [check.learn(block, index) for check in checks], blocks, "Learning", progress
    ):
        for check, counts in zip(checks, learned, strict=True):
            habits[check.name].update(counts)
    kept = {name: dict(counts) for name, counts in habits.items() if counts}
    return Model(format_name, StructureCounts.of(blocks), profile_fields(blocks), kept)


def examine(
    blocks: Sequence[Block], context: Context, checks: Sequence[Check], progress: Progress = silent
) -> list[Finding]:
    def examine_one(block: Block) -> list[Finding]:
        return [finding for check in checks for finding in check.find(block, context)]

    return [finding for found in each(examine_one, blocks, "Checking", progress) for finding in found]


def syntax_findings(document: Document, serials: Iterable[int]) -> list[Finding]:
    return list(check_named("syntax-error").sign(problems(document, serials)))
