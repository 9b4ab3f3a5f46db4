"""What an entry can do without, and most have: a part of speech, an example's translation, and its stop."""

from collections.abc import Iterator

import numpy as np

from lexlint.arrays import Bools, Ints, distinct
from lexlint.checks.entries.edges import STOPS
from lexlint.facts.block import Block
from lexlint.facts.columns import Column, Field, Role
from lexlint.facts.headwords import headwords_of
from lexlint.facts.letters import letters_of, script_of
from lexlint.facts.queries import columns_for, holding, nearest
from lexlint.findings import Finding, Harm
from lexlint.kinds.conventions import Case, Cases, ElementConvention, FieldConvention, FieldHabit, Habit
from lexlint.kinds.spots import Spot
from lexlint.scoring import Evidence
from lexlint.wording import excerpt, quoted

_LACKS = {"sense": "part of speech", "example": "translation"}


def _filled(block: Block, *purposes: str) -> Ints:
    own = (each.nodes[each.is_filled] for each in block.columns if each.field.purpose in purposes)
    return np.concatenate([block.roots[:0], *own])


def _examples_at(block: Block, nodes: Ints) -> Ints:
    """The elements that hold the texts of examples, and their translations with them."""
    return nearest(block, block.parent[nodes], ~block.named(block.dialect.carriers))


def _are_words(block: Block) -> Bools:
    """For each entry. A phrase or an affix often has no part of speech."""
    is_word = np.ones(len(block), bool)
    for column, rows, entries in headwords_of(block):
        is_word[entries] = ~letters_of(block, column).has(" -=".__contains__)[rows]
    return is_word


class Gaps(ElementConvention):
    key, right = "incomplete-entry/gaps", "has"

    def observe(self, block: Block) -> Iterator[Cases]:
        is_sense, labels = block.named(block.dialect.senses), _filled(block, "part-of-speech")
        # A label outside the senses speaks for them all, and that of a sense for its subsenses.
        is_shared = np.zeros(len(block), bool)
        is_shared[block.entries_at(labels[~is_sense[nearest(block, labels, is_sense)]])] = True
        meant = holding(block, [_filled(block, "translation", "definition")])
        is_inner = is_sense | block.named(block.dialect.examples.nested)
        senses = (is_sense & ~is_inner[block.parent] & meant).nonzero()[0]
        senses = senses[_are_words(block)[block.entries_at(senses)]]
        has_it = holding(block, [labels])[senses] | is_shared[block.entries_at(senses)]
        yield from _cases("sense", senses, has_it)
        examples = distinct(_examples_at(block, _filled(block, "example")))
        examples = examples[~is_sense[examples] & (block.parent[examples] >= 0)]
        translated = holding(block, [_filled(block, "example-translation", "translation")])
        yield from _cases("example", examples, translated[examples])

    def weigh(self, habit: Habit) -> Evidence:
        (what,) = habit.context
        # The checks of structure say when this is surely a mistake.
        return Evidence("gap", rarity=habit.tally.rarity(4)).or_ask(f"{what}s have no {_LACKS[what]}")

    def word(self, block: Block, habit: Habit, cases: Cases, evidence: Evidence) -> Iterator[Finding]:
        (what,) = habit.context
        reason = f"This {what} has no {_LACKS[what]}. {habit.support:,} others have one. Fill it in."
        pattern = f"no {_LACKS[what]} for {what}"
        for node in cases.places.tolist():
            yield Finding(
                *block.start_tag(node), evidence, pattern, reason, is_absence=True, harm=Harm.ORDINARY
            )


def _cases(what: str, nodes: Ints, has_it: Bools) -> Iterator[Cases]:
    yield Cases("has", nodes[has_it], (what,))
    yield Cases("lacks", nodes[~has_it], (what,))


def _stop_of_example(translation: Case) -> str:
    """The last character of the example before it: a question stays one."""
    columns = columns_for(translation.block, "example")
    rows = ((each, int(each.nodes.searchsorted(translation.node)) - 1) for each in columns)
    ends = [(each.nodes[row], each.value(row)[-1:]) for each, row in rows if row >= 0]
    return max(ends)[1] if ends else ""


class TranslatedStops(FieldConvention):
    key, right = "house-style/translated-stops", "has"

    def reads(self, field: Field) -> bool:
        return field.purpose == "example-translation" and super().reads(field)

    def observe(self, block: Block, column: Column) -> Iterator[Cases]:
        is_sentence, ends = np.zeros(len(block.token), bool), np.zeros(len(block.token), np.int8)
        for example in block.columns:
            if example.field.purpose == "example" and example.field.role is Role.TEXT:
                texts = letters_of(block, example)
                has_stop = texts.table(STOPS.__contains__)[texts.lasts]
                is_sentence[_examples_at(block, example.nodes[has_stop])] = True
                ends[example.nodes] = np.where(has_stop, 1, -1)
        letters, is_judged = letters_of(block, column), is_sentence[nearest(block, column.nodes, is_sentence)]
        # One element may hold several examples, each before its translation.
        if len(examples := ends.nonzero()[0]):
            is_judged &= ends[examples[examples.searchsorted(column.nodes) - 1]] > 0
        # Those that begin with a small letter may be phrases, with a habit of their own.
        is_small = letters.table(str.islower)[letters.firsts]
        for outcome, test in (("has", STOPS.__contains__), ("lacks", str.isalpha)):
            is_case = is_judged & letters.table(test)[letters.lasts]
            yield Cases(outcome, (is_case & ~is_small).nonzero()[0])
            yield Cases(outcome, (is_case & is_small).nonzero()[0], ("small",))

    def weigh(self, habit: FieldHabit) -> Evidence:
        return Evidence("gap/stop", rarity=habit.tally.rarity(4))

    def word(self, case: Case) -> Finding:
        text, end = case.text, len(case.text)
        reason = (
            f"{excerpt(text, end, end)} has no stop at its end, though its example has. "
            f"{case.habit.support:,} other translations keep it."
        )
        stop = _stop_of_example(case)
        is_known = stop in (".", "?", "!") and script_of(text[-1]) in ("Latin", "Cyrillic")
        spot = Spot(end - 1, end, reason, text[-1] + stop if is_known else None, f"Add {quoted(stop)}")
        finding = case.report(spot, "no stop after the translation of a sentence")
        finding.of_many = "translations lack the stop that ends their example"
        return finding
