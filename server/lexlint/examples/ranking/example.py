"""A ranked sentence."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Self

from lexlint.examples.matching.matcher import Match, span_of
from lexlint.examples.sentences import Headword, Morph, Sentence

_UNKNOWN = Headword("")


@dataclass(slots=True, eq=False)
class Example:
    sentence: Sentence
    score: float
    """From 0 to 1. With a model, the probability that the editor accepts it."""
    keep: bool
    _match: Match | None = field(repr=False)
    _explain: Callable[[int], list[str]] = field(repr=False)
    _row: int = field(repr=False)
    sense: int | None = None
    """The place, from 0, of the gloss that it fits best. None where its words do not tell."""
    decision: bool | None = None
    """What the editor decided earlier, if anything."""
    last_resort: bool = False
    """It is not good enough to keep, but it is the best that its headword has."""
    note: str = ""
    """What the global rules did with it. It is also the first of the reasons."""
    headword: Headword = _UNKNOWN

    @property
    def morph(self) -> Morph | None:
        return self._match.morph if self._match else None

    @property
    def name(self) -> str:
        """Its entry's, as reports give it."""
        return self.headword.name or self.sentence.headword

    @property
    def sense_number(self) -> str | None:
        if self.sense is None:
            return None
        return self.headword.senses[self.sense][0] if self.headword.senses else str(self.sense + 1)

    @property
    def reasons(self) -> list[str]:
        # Worded on demand: of a thousand candidates, an editor reads twenty.
        reasons = self._explain(self._row)
        return [self.note, *reasons] if self.note else reasons

    def detached(self) -> Self:
        """With its reasons worded now, so that it does not keep all the other candidates in memory."""
        reasons = self._explain(self._row)
        self._explain = lambda _: reasons
        return self

    @property
    def is_offered(self) -> bool:
        return self.keep or self.last_resort

    @property
    def has_headword(self) -> bool:
        return self._match is not None or not self.sentence.headword

    @property
    def span(self) -> tuple[int, int] | None:
        """The headword is `sentence.text[start:end]`."""
        return span_of(self.sentence, self._match) if self._match else None

    def to_json(self) -> dict[str, Any]:
        sentence = self.sentence
        return {
            "headword": sentence.headword,
            "name": self.name,
            "text": sentence.text,
            "translations": sentence.translations,
            "score": round(self.score, 6),
            "keep": self.keep,
            "last_resort": self.last_resort,
            "reasons": self.reasons,
            "span": self.span,
            "sense": self.sense,
            "sense_number": self.sense_number,
            "decision": self.decision,
            "source": sentence.source or sentence.file,
            "genre": sentence.genre,
            "date": sentence.date,
        }
