"""A language code is very rare in its field.

    <gloss lang="qaa"><text>small fern</text></gloss>    (glosses are en)

The wrong keyboard or column was probably active, or the code is misspelt. It counts most where the text
is spelt like the usual language, and where it stands in place of that language, not beside it.
Etymologies and words in running text may be in any language.

Fix: change it to the language of the dictionary that the text is most like, unless a neighbour has that.
"""

import math
from collections import Counter
from collections.abc import Iterator
from functools import cached_property, partial

import numpy as np

from lexlint.arrays import by_value
from lexlint.dictionary.entry import Entry
from lexlint.facts.block import Block
from lexlint.findings import Finding, Fix
from lexlint.formats.tags_in_words import tokens_to
from lexlint.kinds.conventions import CASES, Cases, ElementConvention, Habit, counts_evidence
from lexlint.kinds.rule import Check
from lexlint.scoring import Evidence
from lexlint.xml.tokens import attributes_of, language_of, make_token, name_of, names_a_language, start_tag


def _in_language(token: str, language: str | None) -> str:
    kept = ((key, language if names_a_language(key) else value) for key, value in attributes_of(token))
    return make_token(name_of(token), [(key, value) for key, value in kept if value is not None])


class _Languages(ElementConvention):
    key = "odd-language/languages"

    def observe(self, block: Block) -> Iterator[Cases]:
        has_language = np.array([bool(language_of(token)) for token in block.tokens])
        nodes = (has_language[block.token] & ~block.contents.is_inline).nonzero()[0]
        for place, rows in by_value(block.places()[nodes]):
            parent, token = (block.tokens[number] for number in divmod(place, len(block.tokens)))
            if not {"etymology", "label"} & {block.dialect.purpose_of([each]) for each in (parent, token)}:
                yield Cases(language_of(token), nodes[rows], (parent, _in_language(token, None)))

    @cached_property
    def _overall(self) -> Counter[str]:
        return sum(self.norms(CASES).values(), Counter[str]())

    def weigh(self, habit: Habit) -> Evidence | None:
        count, support = habit.count, habit.support
        if count * 10 > support:
            return None
        others = sum(times for times in habit.norm.values() if times * 10 <= support) - count
        is_common = self._overall[habit.outcome] >= 20 * count
        return counts_evidence(
            "convention/language", count, support, others, common=is_common, spelt_like_usual=1
        )

    def word(self, block: Block, habit: Habit, cases: Cases, evidence: Evidence) -> Iterator[Finding]:
        norm, language = habit.norm, habit.outcome
        usual = [other for other in norm.ranked[:3] if norm[other] > 10 * habit.count]
        listed = " and ".join(f"{norm[other]:,} are {other}" for other in usual or norm.ranked[:1])
        for node in cases.places.tolist():
            token, parent = block.token_of(node), block.token_of(block.parent[node])
            entry, start, end = block.start_tag(node)
            element = entry.root.at(start)
            if block.dialect.purpose_of(tokens_to(element)) == "etymology":
                continue  # A word may come from any language.
            siblings = {each.token for each in (element.parent or entry.root).children}
            text = entry.text_of(element)
            fits = {each: model.score_of(text) for each, model in self.context.language_models.items()}
            free = [
                each for each in dict.fromkeys([*usual, *fits]) if _in_language(token, each) not in siblings
            ]
            free.sort(
                key=lambda each: -fits.get(each, 0.0 if each in usual else -math.inf) - 3 * (each in usual)
            )
            lead = fits[free[0]] - fits[language] if free and {free[0], language} <= fits.keys() else 0.0
            own = evidence.plus(
                spelt_like_usual=math.tanh(lead / 6),
                # Such as a transcription beside the spelling.
                beside=not any(each in free for each in usual)
                or any(language.startswith(f"{each}-") for each in usual if each not in free),
                note=block.dialect.purpose_of([parent, token]) in ("note", "source"),
            )
            reason = (
                f"This {start_tag(_in_language(token, None))} in {start_tag(parent)} is marked as "
                f"{language}, which is rare there: {listed}. Check which language its text is in."
            )
            fixes = partial(_fixes, entry, start, [each for each in free if each in usual or each == free[0]])
            many = f"times {start_tag(token)} in {start_tag(parent)} is in a language that is rare there"
            yield Finding(entry, start, end, own, f"{token} in {parent}", reason, fixes, of_many=many)


def _fixes(entry: Entry, start: int, languages: list[str]) -> Iterator[Fix]:
    node = entry.root.at(start)
    for language in languages:
        edits = entry.splicer.retoken(node, _in_language(node.token, language))
        yield Fix(f"Change the language to {language}", tuple(edits))


CHECK = Check("odd-language", "value", __doc__, (_Languages,), rests_on_counts=True)
