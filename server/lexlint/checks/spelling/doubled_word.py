"""The same word stands twice in a row.

    <def>a small fern near the the lantern</def>

It is most likely a slip if the word is one of the language's commonest, such as "the" or "in". It is not
reported where the grammar allows it ("had had", "nous nous"), in a value of two words, or where a
word stands three times. Many languages double words on purpose, and show it in whole values such as
`pole pole` or `cita-cita`. There, and in examples ("far far away"), it takes more to be reported.

Fix: remove the second.
"""

import math
import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from lexlint.checks.spelling.column_words import Tokens, spelt_columns
from lexlint.checks.spelling.packed import fold
from lexlint.checks.spelling.speller import Spellers
from lexlint.checks.spelling.vocabulary import CountsWords
from lexlint.checks.spelling.word_places import Place, pages
from lexlint.facts.block import Block
from lexlint.findings import Finding
from lexlint.kinds.rule import Check, Rule
from lexlint.kinds.spots import Spot, finding_at
from lexlint.scoring import Evidence
from lexlint.wording import quoted

_FEWEST_WORDS = 3
_BETWEEN = re.compile(r"\s+|-")


class _Pair(NamedTuple):
    token: int
    row: int
    start: int
    first: str
    between: str
    second: str


def _doubled(tokens: Tokens) -> list[_Pair]:
    """Not where a word stands three times."""
    firsts = (tokens.labels[1:] == tokens.labels[:-1]).nonzero()[0]
    firsts = firsts[tokens.letters.ids[tokens.ends[firsts]] != 0]  # Not at the end of a value.
    pairs, value_of = dict[int, _Pair](), cache(tokens.column.value)
    for token, row, start, end in tokens.places(firsts):
        if match := _BETWEEN.match(value := value_of(row), end):
            second = value[match.end() : match.end() + end - start]
            if tokens.starts[token + 1] - tokens.ends[token] == len(match[0]):
                pairs[token] = _Pair(token, row, start, value[start:end], match[0], second)
    return [pair for token, pair in pairs.items() if token - 1 not in pairs and token + 1 not in pairs]


def _is_a_phrase(value: str) -> bool:
    return len(value.split(maxsplit=_FEWEST_WORDS)) >= _FEWEST_WORDS


class DoubledWords(Rule):
    key, is_slow = "doubled-words", True

    def learn(self, block: Block) -> Counter[str]:
        counts = Counter[str]()
        for tokens in spelt_columns(block, self.context):
            key = tokens.column.field.key
            for _, row, _, first, between, _ in _doubled(tokens):
                is_whole = between == "-" or not _is_a_phrase(tokens.column.value(row))
                counts.update([f"{'whole' if is_whole else 'inside'}\t{key}", f"word\t{fold(first)}"])
        return counts

    def find(self, block: Block) -> Iterator[Finding]:
        for page in pages(block, self.context):
            for token, row, start, first, between, second in _doubled(page.tokens):
                place = Place(page, token, token + 1, row, start, start + len(first + between + second))
                if (
                    (first == second or (first == second.title() and place.opens_a_sentence))
                    and between != "-"
                    and _is_a_phrase(place.value)
                    and place.is_whole
                    and fold(first) not in page.speller.language.traits.twice.split()
                ):
                    reason, title = f"{quoted(first)} stands twice.", f"Remove the second {quoted(second)}"
                    spot = Spot(place.start, place.end, reason, first, title)
                    pattern = f"doubled in {page.column.field.key}"
                    evidence = self._evidence(place, first, second)
                    yield finding_at(block, page.column, row, spot, evidence, pattern)

    def _evidence(self, place: Place, first: str, second: str) -> Evidence:
        page, field = place.page, place.page.column.field
        lexicon, languages = page.lexicon, self.context.shared(Spellers).languages
        word = page.tokens.hashes[page.tokens.labels[[place.first]]]
        fields = [each.key for each, language in languages.items() if language == lexicon.language]
        whole, inside = (sum(self.habits[f"{kind}\t{key}"] for key in fields) for kind in ("whole", "inside"))
        zipf = (
            lexicon.commonness(word)[0]
            if lexicon.rarest
            else 9 + math.log10((lexicon.uses[word][0] + 1) / (lexicon.total + 2000))
        )
        return Evidence(
            "doubled",
            common=max(float(zipf) - 5.5, 0),
            definition=field.purpose in ("definition", "note"),
            # Of the word's uses, how many are doubled.
            habit=max(self.habits[f"word\t{fold(first)}"] - 1, 0) * 2 / max(int(lexicon.uses[word][0]), 2),
            reduplicating=math.log1p(300 * whole / (len(lexicon.words) + 2000)),
            rate=math.log1p(10_000 * max(inside - 1, 0) / (lexicon.total + 2000)),
            example=field.purpose == "example",
            capital=second[0].isupper(),
            cased=first != second,
            letter=len(first) == 1,
            unlisted=not lexicon.main,
            **place.evidence(),
        )


CHECK = Check("doubled-word", "text", __doc__, (DoubledWords, CountsWords))
