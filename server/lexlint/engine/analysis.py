"""The rules of the chosen checks at work on one dictionary: surveying, learning and finding."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from functools import partial
from operator import call
from typing import Self

import msgspec

from lexlint.dictionary.document import Document
from lexlint.dictionary.opening import Dictionary
from lexlint.facts.block import Block, are_small
from lexlint.facts.fields import profile_fields
from lexlint.facts.index import Index
from lexlint.facts.learned import Model
from lexlint.facts.usage import StructureCounts
from lexlint.facts.witnesses import Witnesses
from lexlint.findings import Finding
from lexlint.kinds.frames import FrameRule
from lexlint.kinds.rule import Check, Context, Rule
from lexlint.scoring import THRESHOLD
from lexlint.workers import Progress, each, silent


def blank_model(dictionary: Dictionary, blocks: Sequence[Block]) -> Model:
    """The counts that all rules share, and as yet no rule's habits."""
    return Model(dictionary.dialect.name, StructureCounts.of(blocks), profile_fields(blocks), {})


class Analysis:
    """It has to `prepare` before anything else."""

    def __init__(
        self,
        context: Context,
        checks: Sequence[Check],
        with_slow: bool = True,
    ) -> None:
        self.context = context
        made = [(check, make(context)) for check in checks for make in check.rules]
        able = [pair for pair in made if not (pair[1].needs_norm and context.model.is_too_small)]
        self.rules = [pair for pair in able if with_slow or not pair[1].is_slow]
        self._left_out = [pair for pair in able if pair not in self.rules]

    @property
    def is_complete(self) -> bool:
        return not self._left_out

    def slow_part(self, blocks: Sequence[Block], progress: Progress = silent) -> "Analysis":
        """An analysis by just the rules that this one has left out. The two share their context."""
        part = copy(self)
        part.rules, part._left_out = self._left_out, []
        return part.prepare(blocks, blocks, progress)

    def prepare(self, blocks: Sequence[Block], lessons: Sequence[Block], progress: Progress = silent) -> Self:
        """What the model lacks is learned from `lessons`, into a copy: a lent model stays as it is."""
        self.context.fields = {key: each.field for block in blocks for key, each in block.by_key.items()}
        for _, rule in self.rules:
            rule.survey(blocks)
        habits = self.context.model.habits
        unlearned = [rule for _, rule in self.rules if rule.key and rule.key not in habits]
        self.context.model = msgspec.structs.replace(
            self.context.model, habits=habits | _learn(unlearned, lessons, progress)
        )
        return self

    def examine(
        self, blocks: Sequence[Block], progress: Progress = silent, with_structure: bool = True
    ) -> list[Finding]:
        rules = [pair for pair in self.rules if with_structure or pair[0].family != "structure"]
        self.context.progress = progress
        quick, slow = ([pair for pair in rules if pair[1].is_slow == kind] for kind in (False, True))

        def examine_one(block: Block, rules: list[tuple[Check, Rule]]) -> list[Finding]:
            found = [
                finding
                for check, rule in rules
                for finding in check.sign(each for each in rule.find(block) if rule.is_wanted(each.evidence))
            ]
            # The slow rules come last, and need the words that were counted. The first block's run at once.
            if rules is not quick and block is not blocks[0]:
                block.forget_all()
            return found

        # The slow rules do most of their work at their first block. With threads, the quick ones run
        # meanwhile. Without, all run together, so that a block's memory is free the sooner.
        first, meanwhile = (slow + quick, []) if are_small(blocks) else (slow, blocks)
        jobs = [partial(examine_one, block, first) for block in blocks]
        jobs[1:1] = [partial(examine_one, block, quick) for block in meanwhile]
        found = each(call, jobs, "Checking", progress, are_small(blocks))
        for block in blocks[:1]:
            block.forget_all()
        return self.published(finding for findings in found for finding in findings)

    def published(self, findings: Iterable[Finding]) -> list[Finding]:
        name = self.context.dictionary.settings.publication.strip().casefold()
        return [each for each in findings if not name or name not in map(str.casefold, each.left_out_of)]

    def examine_frames(self, documents: Iterable[Document]) -> list[Finding]:
        return [
            finding
            for document in documents
            for check, rule in self.rules
            if isinstance(rule, FrameRule)
            for finding in check.sign(rule.find_outside(document))
            if rule.is_wanted(finding.evidence)
        ]

    def follow(self, old: Sequence[Block], new: Sequence[Block]) -> set[int]:
        """The owners of the entries whose findings may have changed with an edit of others."""
        return {owner for _, rule in self.rules for owner in rule.follow(old, new)}

    def notes(self) -> list[str]:
        return list(dict.fromkeys(note for _, rule in self.rules for note in rule.notes()))

    def details(self) -> list[str]:
        return [note for _, rule in self.rules for note in rule.details()]


def _learn(rules: list[Rule], blocks: Sequence[Block], progress: Progress) -> dict[str, dict[str, int]]:
    by_key = {rule.key: rule for rule in rules}
    # The slow rules come first, so that the others run meanwhile.
    keys = sorted(by_key, key=lambda key: not by_key[key].is_slow)
    jobs = [partial(_studied, by_key[key], blocks) for key in keys]
    jobs += [partial(_learned, by_key.values(), block) for block in blocks]
    habits: dict[str, Counter[str]] = {key: Counter() for key in by_key}
    for learned in each(call, jobs, "Learning", progress, are_small(blocks)):
        for key, counts in learned.items():
            habits[key].update(counts)
    return {key: dict(counts) for key, counts in habits.items()}


def _studied(rule: Rule, blocks: Sequence[Block]) -> dict[str, Mapping[str, int]]:
    return {rule.key: rule.study(blocks)}


def _learned(rules: Iterable[Rule], block: Block) -> dict[str, Mapping[str, int]]:
    return {rule.key: rule.learn(block) for rule in rules}


def learned_afresh(
    dictionary: Dictionary,
    checks: Sequence[Check],
    whole: Sequence[Block],
    lessons: Sequence[Block],
    progress: Progress,
    with_slow: bool = True,
) -> Analysis:
    """With no stored model. References resolve in the whole dictionary, not only among the lessons."""
    model, index = blank_model(dictionary, lessons), Index(dictionary.documents, whole)
    context = Context(dictionary, model, index, dictionary.ranges(), Witnesses([]), THRESHOLD)
    return Analysis(context, checks, with_slow).prepare(whole, lessons, progress)
