"""A part of speech or another grammatical value does not go with the rest of its entry or sense.

    <gramGrp><pos>verb</pos><gen>m</gen></gramGrp>

lexlint learns what each value goes with: that nouns have a gender and verbs none, that one value
implies another, that a noun class goes with a prefix or a verb with an ending, and that a translation
which begins with "to" is a verb's. The grammar of a translation or of an inflected form is kept apart
from that of the headword. An exception counts for less in a phrase, and where another of its values
accounts for it, as a plural may for a missing gender. A dictionary of running text is not judged.

Fix: remove the field, write its usual value, or insert it for you to fill in.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property, partial

import numpy as np

from lexlint.arrays import Ints, count_pairs
from lexlint.checks.entries.conditions import FIRST_WORD, GRAMMAR, Condition, Conditions, Consequence
from lexlint.checks.entries.implications import Implication
from lexlint.dictionary.entry import Entry
from lexlint.facts.block import Block
from lexlint.findings import Finding, Fix
from lexlint.kinds.conventions import CASES
from lexlint.kinds.counts import Counts, Norm
from lexlint.kinds.rule import Check, Guideline, Rule
from lexlint.kinds.spots import Spot, Value, removal
from lexlint.scoring import Evidence
from lexlint.xml.splices import Draft
from lexlint.xml.tokens import start_tag

_FEWEST = 15
# A condition's level and field, and a consequence's sort and what that is about.
_Names = tuple[str, str, str, str]


class Combinations(Rule):
    key = "odd-combination"

    @property
    def _is_running_text(self) -> bool:
        return self.context.model.prose_share >= 0.5

    def notes(self) -> Iterator[str]:
        if self._is_running_text and self.norms("purposes"):
            yield "it is running text, so what goes with each part of speech was not checked."

    def study(self, blocks: Sequence[Block]) -> Counts:
        totals: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        seen: dict[_Names, list[Ints]] = defaultdict(list)
        numbers: dict[str, int] = {}

        def numbered(texts: list[str]) -> Ints:
            return np.array([numbers.setdefault(text, len(numbers)) for text in texts], np.int64)

        # In running text, nothing shows which word a piece of grammar is said of.
        for block in blocks if not self._is_running_text else ():
            for condition in (conditions := Conditions(block, self.context.model)):
                name, (labels, values) = (condition.level, condition.column.field.key), condition.values
                totals[name].update(condition.values.counts())
                cases = numbered(values)[labels] << 32
                for sort, about, outcomes, texts, *_ in conditions.consequences(condition):
                    seen[*name, sort, about].append(cases | numbered([*texts, ""])[outcomes])
        counts, words = Counts(), list(numbers)
        for field in self.context.fields.values():
            if field.purpose in GRAMMAR:
                counts.add(("purposes", field), [field.purpose])
        for names, parts in seen.items():
            pairs, norms = np.concatenate(parts), defaultdict[str, Norm](Norm)
            for (value, outcome), count in count_pairs(pairs >> 32, pairs & 0xFFFFFFFF).items():
                norms[words[value]][words[outcome]] = count
            for text, total in totals[names[:2]].items():
                if names[2] == "has":  # A block without the field has not said so.
                    norms[text]["no"] += total - norms[text].total()
                del norms[text][""]
            _keep(names, norms, counts)
        return counts

    @cached_property
    def _implications(self) -> dict[tuple[str, ...], dict[tuple[str, str], dict[str, Implication]]]:
        """By condition, consequence and value, those whose exceptions may be worth a finding."""
        found: dict[tuple[str, ...], dict[tuple[str, str], dict[str, Implication]]] = {}
        for names, elsewhere in self.norms("elsewhere").items():
            level, key, sort, about, value = names
            purposes = self.norm("purposes", key).usual, self.norm("purposes", about).usual
            norm, marks = self.norm(CASES, *names), set(self.norm("marks", *names[:-1]))
            rule = Implication(level, key, sort, about, value, purposes, norm, elsewhere, marks)
            found.setdefault((level, key), {}).setdefault((sort, about), {})[value] = rule
        return found

    @cached_property
    def _small_words(self) -> set[str]:
        """Such as "the", after which "to" begins no verb."""
        return {word for profile in self.context.model.fields.values() for word in profile.common_words[:8]}

    def find(self, block: Block) -> Iterator[Finding]:
        if not self._implications:
            return
        for condition in (every := list(conditions := Conditions(block, self.context.model))):
            implied = self._implications.get((condition.level, condition.column.field.key), {})
            for consequence in conditions.consequences(condition, set(implied)) if implied else ():
                for case, rule in _exceptions(condition, consequence, implied[consequence[:2]]):
                    outcome, place = consequence.texts[consequence.outcomes[case]], condition.places[case]
                    evidence = rule.evidence(outcome)
                    if self.is_wanted(evidence) and not _is_only_empty(block, place, rule):
                        value = Value(block, condition.column, condition.rows[case])
                        excuse = self._excuse(every, place, rule, outcome)
                        evidence = evidence.plus(excuse=excuse, **self._features(value, rule, outcome))
                        if (
                            consequence.column
                            and consequence.rows is not None
                            and consequence.rows[case] >= 0
                        ):
                            value = Value(block, consequence.column, consequence.rows[case])
                        yield self._finding(value, rule, outcome, evidence)

    def _excuse(self, conditions: list[Condition], place: int, rule: Implication, outcome: str) -> float:
        """How far another value in the same place accounts for the outcome."""
        share = 0.0
        for other in conditions:
            key = other.column.field.key
            if other.level == rule.level != FIRST_WORD and key not in (rule.key, rule.about):
                for label in other.values.labels[other.places == place].tolist():
                    norm = self.norm(
                        CASES, other.level, key, rule.sort, rule.about, other.values.texts[label]
                    )
                    share = max(share, (norm[outcome] - 1) / max(norm.total(), 1))
        return math.sqrt(share)

    def _features(self, value: Value, rule: Implication, outcome: str) -> dict[str, float]:
        headword = value.headword
        return {
            "phrase_like": rule.level == FIRST_WORD and set(value.text.split()[1:2]) <= self._small_words,
            "phrase": " " in headword and outcome != "yes",
            "capital": headword[:1].isupper(),
            # The rules for a word's first and last letters hold for neither an affix nor X-ray.
            "affix": headword != headword.strip("-=") or (rule.sort == "case" and "-" in headword),
        }

    def _finding(self, value: Value, rule: Implication, outcome: str, evidence: Evidence) -> Finding:
        reason, put = rule.breach(outcome, self.context.model), rule.usual if rule.sort == "value" else None
        finding = value.finding(Spot(0, len(value.text), reason, put), evidence, rule.pattern)
        field, finding.of_many = value.field, rule.breaches(outcome, self.context.model)
        if rule.sort == "has" and outcome == "no":
            finding.is_absence = True
            finding.propose = partial(_insertion, finding.entry, finding.start, field.path, rule.about)
        elif rule.sort == "has" and not field.attribute and field.purpose in GRAMMAR:
            finding.propose = partial(removal, finding.entry, finding.start, "unexpected", self.context)
        return finding

    def guidelines(self) -> Iterator[Guideline]:
        for implied in self._implications.values():
            for rule in (rule for rules in implied.values() for rule in rules.values()):
                field, other = map(self.context.fields.get, (rule.key, rule.about))
                if field and (other or len(rule.about) < 2) and rule.evidence().is_listed:
                    yield rule.guideline(field, other, self.context.model, self.dialect)


def _exceptions(
    condition: Condition, consequence: Consequence, rules: dict[str, Implication]
) -> Iterator[tuple[int, Implication]]:
    """The cases of the condition that break what their value implies."""
    labels, values = condition.values
    for label, value in enumerate(values):
        if rule := rules.get(value):
            is_odd = np.array([*(text != rule.usual for text in consequence.texts), False])
            cases = (labels == label).nonzero()[0]
            yield from ((case, rule) for case in cases[is_odd[consequence.outcomes[cases]]].tolist())


def _is_only_empty(block: Block, place: int, rule: Implication) -> bool:
    """The field that seems absent is there, and `empty-element` speaks of it."""
    entry = block.entry_number(place) + 1
    nodes = range(place, block.roots[entry] if entry < len(block) else len(block.token))
    is_empty = ~(block.contents.has_text[nodes] | block.contents.has_values[nodes])
    token = rule.about.partition(" ")[0].rpartition("/")[2]
    return rule.sort == "has" and any(
        block.token_of(place + at) == token for at in is_empty.nonzero()[0].tolist()
    )


def _keep(names: _Names, norms: dict[str, Norm], counts: Counts) -> None:
    """Adds the norms of the values that nearly settle a consequence, where other values do not."""
    everywhere = Counter[str]()
    for norm in norms.values():
        everywhere.update(norm)
    # The outcomes that are the mark of some value.
    marks = {norm.usual for norm in norms.values() if 2 * norm.support > max(norm.total(), _FEWEST)}
    is_needed = False
    for value, norm in norms.items():
        is_telling = bool(value) and norm.support >= max(_FEWEST, 0.9 * norm.total())
        if is_telling:
            elsewhere = everywhere - norm
            is_telling = elsewhere.total() - elsewhere[norm.usual] >= max(_FEWEST, elsewhere.total() / 4)
        if is_telling:
            is_needed, outcomes = True, {*norm, *marks, *dict(elsewhere.most_common(20))}
            counts.add(
                ("elsewhere", *names, value),
                {"": elsewhere.total()} | {each: elsewhere[each] for each in outcomes},
            )
        # Any value may account for an exception.
        if is_telling or (names[2] in ("has", "value") and names[0] != FIRST_WORD):
            counts.add((CASES, *names, value), norm)
    counts.add(("marks", *names), marks if is_needed else ())


def _insertion(entry: Entry, offset: int, path: tuple[str, ...], key: str) -> Iterator[Fix]:
    """Only a field that stands beside the condition has an obvious place."""
    node, (parent, _, token) = entry.root.at(offset), key.partition("/")
    if node.parent and node.parent.token == parent == path[0] and not set(token) & set("/@ "):
        edits = entry.splicer.insert(node.parent, node.parent.items.index(node) + 1, Draft(token))
        yield Fix(f"Insert {start_tag(token)}", tuple(edits), needs_input=True)


CHECK = Check("odd-combination", "value", __doc__, (Combinations,), rests_on_counts=True)
