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
from lexlint.checks.entries.implications import Implication
from lexlint.checks.entries.mining import Miner, commonest, habit, is_listed
from lexlint.checks.entries.questions import FIRST_WORD, GRAMMAR, Condition, Question, Questions
from lexlint.checks.entries.scopes import headword_at
from lexlint.dictionary.entry import Entry
from lexlint.facts.block import Block
from lexlint.findings import Finding, Fix
from lexlint.kinds.rule import Check, Guideline
from lexlint.kinds.spots import Spot, finding_at, removal
from lexlint.scoring import Evidence
from lexlint.wording import quoted
from lexlint.xml.splices import Draft
from lexlint.xml.tokens import start_tag

_FEWEST = 15
# By a value of the condition, the answers to one question.
_Answers = dict[str, Counter[str]]


class Combinations(Miner):
    key = "odd-combination"

    @property
    def _is_running_text(self) -> bool:
        return self.context.model.prose_share >= 0.5

    def notes(self) -> Iterator[str]:
        if self._is_running_text and self.table("purposes"):
            yield "it is running text, so what goes with each part of speech was not checked."

    def study(self, blocks: Sequence[Block]) -> Counter[str]:
        totals: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        tables: dict[tuple[str, str, str, str], _Answers] = defaultdict(lambda: defaultdict(Counter))
        seen: dict[tuple[str, str, str, str], list[Ints]] = defaultdict(list)
        numbers: dict[str, int] = {}

        def numbered(texts: list[str]) -> Ints:
            return np.array([numbers.setdefault(text, len(numbers)) for text in texts], np.int64)

        # In running text, nothing shows which word a piece of grammar is said of.
        for block in blocks if not self._is_running_text else ():
            questions = Questions(block, self.context.model)
            for condition in questions.conditions():
                name, (labels, values) = (condition.level, condition.column.field.key), condition.values
                totals[name].update(condition.values.counts())
                cases = numbered(values)[labels] << 32
                for asking, about, answers, texts, *_ in questions.about(condition):
                    seen[*name, asking, about].append(cases | numbered([*texts, ""])[answers])
        words = list(numbers)
        for names, parts in seen.items():
            pairs = np.concatenate(parts)
            for (first, second), count in count_pairs(pairs >> 32, pairs & 0xFFFFFFFF).items():
                tables[names][words[first]][words[second]] = count
        counts = Counter(
            habit("purposes", key, field.purpose)
            for key, field in self.fields.items()
            if field.purpose in GRAMMAR
        )
        for names, table in tables.items():
            for value, total in totals[names[:2]].items():
                if names[2] == "has":  # A block without the field was not asked about it.
                    table[value]["no"] += total - table[value].total()
                del table[value][""]
            counts.update(_kept(names, table))
        return counts

    @cached_property
    def _implications(self) -> dict[tuple[str, ...], dict[tuple[str, str], dict[str, Implication]]]:
        """By condition, question and value, those whose exceptions may be worth a finding."""
        found: dict[tuple[str, ...], dict[tuple[str, str], dict[str, Implication]]] = {}
        for names, elsewhere in self.table("elsewhere").items():
            level, key, asking, about, value = names
            purposes = commonest(self.row("purposes", key)), commonest(self.row("purposes", about))
            rule = Implication(
                level,
                key,
                asking,
                about,
                value,
                purposes,
                self.row("answers", *names),
                elsewhere,
                set(self.row("marks", *names[:-1])),
            )
            found.setdefault((level, key), {}).setdefault((asking, about), {})[value] = rule
        return found

    @cached_property
    def _small_words(self) -> set[str]:
        """Such as "the", after which "to" begins no verb."""
        return {word for profile in self.context.model.fields.values() for word in profile.common_words[:8]}

    def find(self, block: Block) -> Iterator[Finding]:
        if not self._implications:
            return
        questions = Questions(block, self.context.model)
        conditions = list(questions.conditions())
        for condition in conditions:
            by_question = self._implications.get((condition.level, condition.column.field.key))
            for question in questions.about(condition, set(by_question)) if by_question else ():
                assert by_question
                rules = [by_question[question[:2]].get(value) for value in condition.values.texts]
                # For each value, which answers are odd. The last column is for none.
                are_odd = np.array(
                    [
                        [rule is not None and text != rule.usual for text in question.texts] + [False]
                        for rule in rules
                    ],
                    bool,
                )
                is_odd = are_odd[condition.values.labels, question.answers] if rules else are_odd
                for case in is_odd.nonzero()[0].tolist():
                    rule = rules[condition.values.labels[case]]
                    assert rule
                    evidence = self._evidence(block, conditions, condition, question, case, rule)
                    if self.is_wanted(evidence) and not _is_only_empty(block, condition.places[case], rule):
                        yield self._finding(block, condition, question, case, rule, evidence)

    def _evidence(
        self,
        block: Block,
        all_: list[Condition],
        condition: Condition,
        question: Question,
        case: int,
        rule: Implication,
    ) -> Evidence:
        answer, place = question.texts[question.answers[case]], condition.places[case]
        evidence = rule.evidence(answer)
        if not self.is_wanted(evidence):
            return evidence
        excuse = 0.0
        for other in all_:
            if other.level == condition.level != FIRST_WORD and other.column.field.key not in (
                rule.key,
                rule.about,
            ):
                for at in (other.places == place).nonzero()[0].tolist():
                    value = other.values.texts[other.values.labels[at]]
                    answers = self.row(
                        "answers", other.level, other.column.field.key, rule.asking, rule.about, value
                    )
                    excuse = max(excuse, (answers[answer] - 1) / max(answers.total(), 1))
        headword = headword_at(block, place)
        if condition.level == FIRST_WORD:
            second = condition.column.value(condition.rows[case]).split()[1:2]
            evidence = evidence.plus(phrase_like=set(second) <= self._small_words)
        return evidence.plus(
            excuse=math.sqrt(excuse),
            phrase=" " in headword and answer != "yes",
            capital=headword[:1].isupper(),
            # The rules for a word's first and last letters hold for neither an affix nor X-ray.
            affix=headword != headword.strip("-=") or (rule.asking == "case" and "-" in headword),
        )

    def _finding(
        self,
        block: Block,
        condition: Condition,
        question: Question,
        case: int,
        rule: Implication,
        evidence: Evidence,
    ) -> Finding:
        answer, column, row = question.texts[question.answers[case]], condition.column, condition.rows[case]
        reason = rule.breach(answer, self.context.model)
        if question.column and question.rows is not None and question.rows[case] >= 0:
            column, row = question.column, question.rows[case]
        spot = Spot(0, len(column.value(row)), reason)
        if rule.asking == "value":
            spot = Spot(0, spot.end, reason, rule.usual, f"Write {quoted(rule.usual)}")
        finding = finding_at(block, column, row, spot, evidence, rule.pattern)
        if rule.asking == "has" and answer == "no":
            finding.is_absence = True
            finding.propose = partial(_insertion, finding.entry, finding.start, column.field.path, rule.about)
        elif rule.asking == "has" and not column.field.attribute and column.field.purpose in GRAMMAR:
            finding.propose = partial(removal, finding.entry, finding.start, "unexpected", self.context)
        return finding

    def guidelines(self) -> Iterator[Guideline]:
        for by_question in self._implications.values():
            for rule in (rule for rules in by_question.values() for rule in rules.values()):
                field, other = self.fields.get(rule.key), self.fields.get(rule.about)
                if field and (other or len(rule.about) < 2) and is_listed(rule.evidence()):
                    yield rule.guideline(field, other, self.context.model, self.context.dictionary.dialect)


def _is_only_empty(block: Block, place: int, rule: Implication) -> bool:
    """The field that seems absent is there, and `empty-element` speaks of it."""
    entry = int(block.roots.searchsorted(place, "right"))
    nodes = range(place, block.roots[entry] if entry < len(block) else len(block.token))
    is_empty = ~(block.contents.has_text[nodes] | block.contents.has_values[nodes])
    token = rule.about.partition(" ")[0].rpartition("/")[2]
    return rule.asking == "has" and any(
        block.token_of(place + at) == token for at in is_empty.nonzero()[0].tolist()
    )


def _kept(names: tuple[str, str, str, str], table: _Answers) -> dict[str, int]:
    """The habits of one question, if some value nearly settles its answer and others do not."""
    everywhere, counts = Counter[str](), dict[str, int]()
    for answers in table.values():
        everywhere.update(answers)
    # The answers that are the mark of some value.
    marks = {
        commonest(answers)
        for answers in table.values()
        if 2 * max(answers.values(), default=0) > max(answers.total(), _FEWEST)
    }
    for value, answers in table.items():
        usual = commonest(answers)
        if not value or answers[usual] < max(_FEWEST, 0.9 * answers.total()):
            continue
        elsewhere = everywhere - answers
        is_telling = elsewhere.total() - elsewhere[usual] >= max(_FEWEST, elsewhere.total() / 4)
        if is_telling:
            counts |= {habit("marks", *names, mark): 1 for mark in marks}
            counts[habit("elsewhere", *names, value, "")] = elsewhere.total()
            counts |= {
                habit("elsewhere", *names, value, answer): elsewhere[answer]
                for answer in {*answers, *marks, *(each for each, _ in elsewhere.most_common(20))}
            }
            counts |= {habit("answers", *names, value, answer): count for answer, count in answers.items()}
    if names[2] in ("has", "value") and names[0] != FIRST_WORD:  # Any value may account for an exception.
        for value, answers in table.items():
            counts |= {habit("answers", *names, value, answer): count for answer, count in answers.items()}
    return counts


def _insertion(entry: Entry, offset: int, path: tuple[str, ...], key: str) -> Iterator[Fix]:
    """Only a field that stands beside the condition has an obvious place."""
    node, (parent, _, token) = entry.root.at(offset), key.partition("/")
    if node.parent and node.parent.token == parent == path[0] and not set(token) & set("/@ "):
        edits = entry.splicer.insert(node.parent, node.parent.items.index(node) + 1, Draft(token))
        yield Fix(f"Insert {start_tag(token)}", tuple(edits), needs_input=True)


CHECK = Check("odd-combination", "value", __doc__, (Combinations,))
