"""The first stage: applies the hard and soft rules to a batch, and says why each score is what it is."""

from collections import defaultdict
from collections.abc import Collection
from functools import cached_property

import numpy as np

from lexlint.arrays import Bools, Floats
from lexlint.examples.matching.batch import Batch
from lexlint.examples.rules import gdex
from lexlint.examples.rules.measures import Outcome, apply
from lexlint.examples.rules.rule_set import Rules


class Assessment:
    """Half of a score is for passing the hard rules; the other half is what the soft rules leave."""

    def __init__(self, batch: Batch, rules: Rules) -> None:
        self.batch = batch
        self.outcomes = {name: apply(rule, batch) for name, rule in rules.rules.items()}
        self._verdicts = gdex.judge(rules.gdex, batch) if rules.gdex else []
        self.quality: Floats = np.ones(len(batch.sentences))
        soundness = self.quality.copy()
        for outcome in self.outcomes.values():
            left = (1 - outcome.rule.penalty) ** outcome.excess
            self.quality *= left
            if not outcome.rule.preference:
                soundness *= left
        passed = ~self.rejected()
        self.scores: Floats = (passed + self.quality) / 2
        # The score without the preferences: a sentence may be fit to print though an easier one goes first.
        self.fitness: Floats = (passed + soundness) / 2
        if rules.gdex:
            self.quality = np.array([verdict.score for verdict in self._verdicts])
            self.fitness = self.scores = np.where(passed, self.quality, self.quality / 2)
        self.is_good: Bools = self.fitness > rules.keep_above

    def rejected(self, waived: Collection[str] = ()) -> Bools:
        broken = np.zeros(len(self.batch.sentences), bool)
        for name, outcome in self.outcomes.items():
            if outcome.rule.hard and name not in waived:
                broken |= outcome.excess > 0
        return broken

    @cached_property
    def reasons(self) -> list[list[str]]:
        """For each sentence, the rules that it breaks (the gravest first), and the merits of a good one."""
        reasons: list[list[str]] = [[] for _ in self.batch.sentences]
        outcomes = sorted(self.outcomes.values(), key=lambda o: (not o.rule.hard, -o.rule.penalty))
        for outcome in outcomes:
            if outcome.rule.hard or outcome.rule.penalty:
                told = (outcome.excess > 0) & (outcome.values >= outcome.rule.reason_from)
                self._tell(reasons, outcome.rule.reason, outcome, told)
        for row, verdict in enumerate(self._verdicts):
            reasons[row] += verdict.reasons
        for outcome in outcomes:
            if (rule := outcome.rule).praise:
                is_met = outcome.values <= rule.praise_up_to if rule.praise_up_to else outcome.excess == 0
                for name in self.outcomes.keys() & rule.praise_unless:
                    is_met = is_met & (self.outcomes[name].excess == 0)
                self._tell(reasons, rule.praise, outcome, self.is_good & is_met & outcome.applies)
        return reasons

    def _tell(self, reasons: list[list[str]], text: str, outcome: Outcome, among: Bools) -> None:
        found = self._counted_words(outcome, among) if "{found}" in text else None
        rows = np.flatnonzero(among)
        for row, value in zip(rows.tolist(), outcome.values[rows].tolist(), strict=True):
            worded = text.replace("{value}", str(int(value)))
            if found is not None:
                worded = worded.replace("{found}", " ".join(list(found[row])[:5]))
            reasons[row].append(worded)

    def _counted_words(self, outcome: Outcome, among: Bools) -> dict[int, dict[str, None]]:
        found: dict[int, dict[str, None]] = defaultdict(dict)
        if outcome.tokens is not None:
            words, wanted = self.batch.words, outcome.tokens & among[self.batch.rows]
            for row, word in zip(self.batch.rows[wanted].tolist(), words.ids[wanted].tolist(), strict=True):
                found[row][f"‘{words.distinct[word]}’"] = None
        return found
