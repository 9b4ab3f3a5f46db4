"""The same word stands twice in a row.

    <def>a small fern near the the lantern</def>

It is most likely a slip if the word is one of the language's commonest, such as "the" or "in". It is not
reported where the grammar allows it ("had had", "nous nous"), in a value of two words, or where a
word stands three times. Many languages double words on purpose, and show it in whole values such as
`pole pole` or `cita-cita`. There, and in examples ("far far away"), it takes more to be reported.

Fix: remove the second.
"""

import math
from collections import Counter
from collections.abc import Iterator

import numpy as np

from lexlint.arrays import Ints
from lexlint.checks.spelling import built_in
from lexlint.checks.spelling.packed import fold
from lexlint.checks.spelling.places import Place, pages
from lexlint.checks.spelling.speller import Spellers
from lexlint.checks.spelling.tokens import Tokens, spelt_columns
from lexlint.checks.spelling.vocabulary import CountsWords
from lexlint.facts.block import Block
from lexlint.findings import Finding
from lexlint.kinds.rule import Check, Rule
from lexlint.kinds.spots import Spot, finding_at
from lexlint.scoring import Evidence
from lexlint.wording import quoted

_FEWEST_WORDS = 3
_SPACES = " \N{NO-BREAK SPACE}\n"


def _doubled(tokens: Tokens, between: str) -> Ints:
    """The first tokens of pairs."""
    is_same = tokens.labels[1:] == tokens.labels[:-1]
    pairs = tokens.before_one_of(between, is_same.nonzero()[0])
    return pairs[~np.isin(pairs + 1, pairs) & ~np.isin(pairs - 1, pairs)] if len(pairs) > 1 else pairs


class DoubledWords(Rule):
    key, is_slow = "doubled-words", True

    def learn(self, block: Block) -> Counter[str]:
        counts = Counter[str]()
        for tokens in spelt_columns(block, self.context):
            key = tokens.column.field.key
            for _, row, start, end in tokens.places(_doubled(tokens, f"{_SPACES}-")):
                value = tokens.column.value(row)
                is_whole = len(value.split(maxsplit=_FEWEST_WORDS)) < _FEWEST_WORDS or value[end] == "-"
                counts.update(
                    [f"{'whole' if is_whole else 'inside'}\t{key}", f"word\t{fold(value[start:end])}"]
                )
        return counts

    def find(self, block: Block) -> Iterator[Finding]:
        for page in pages(block, self.context):
            for token, row, start, end in page.tokens.places(_doubled(page.tokens, _SPACES)):
                place = Place(page, token, token + 1, row, start, 2 * end - start + 1)
                first, second = place.text[: end - start], place.text[end - start + 1 :]
                language = built_in.languages().get(page.speller.language.tag)
                if (
                    (first == second or (first == second.title() and place.opens_a_sentence))
                    and len(place.value.split(maxsplit=_FEWEST_WORDS)) >= _FEWEST_WORDS
                    and place.is_whole
                    and not (language and fold(first) in language.twice.split())
                ):
                    reason, title = f"{quoted(first)} stands twice.", f"Remove the second {quoted(second)}"
                    spot = Spot(place.start, place.end, reason, first, title)
                    pattern = f"doubled in {page.column.field.key}"
                    evidence = self._evidence(place, first, second)
                    yield finding_at(block, page.column, row, spot, evidence, pattern)

    def _evidence(self, place: Place, first: str, second: str) -> Evidence:
        page, field = place.page, place.page.column.field
        lexicon, languages = page.speller.lexicon, self.context.shared(Spellers).languages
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
