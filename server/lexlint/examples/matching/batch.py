"""Sentences that are ranked together, with their headwords found."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from lexlint.arrays import Bools
from lexlint.examples.matching.background import Background
from lexlint.examples.matching.matcher import Matcher
from lexlint.examples.sentences import Headword, Sentence
from lexlint.examples.text.token_arrays import Tokens


class Batch(Tokens):
    def __init__(
        self,
        sentences: Sequence[Sentence],
        lang: str,
        headword: Headword | None = None,
        background: Background | None = None,
    ) -> None:
        """`headword` tells more of the word that it spells. By default the sentences are their own corpus."""
        super().__init__(sentences, lang)
        self.background = background or Background(self)
        matchers = {
            text: Matcher(Headword(text), self.background) for text in {s.headword for s in sentences}
        }
        if headword:
            matchers[headword.text] = Matcher(headword, self.background)
        self.matches = [
            matchers[sentence.headword].find(sentence, tokens) if sentence.headword else None
            for sentence, tokens in zip(sentences, self.tokens, strict=True)
        ]

    @cached_property
    def is_headword(self) -> Bools:
        marked = np.zeros(len(self.rows), bool)
        found = zip(self.starts.tolist(), self.matches, strict=True)
        marked[[start + at for start, match in found if match for at in match.tokens]] = True
        return marked
