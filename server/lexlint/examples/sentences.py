"""What the example filter works on: sentences, their parses, headwords and decisions."""

from collections.abc import Iterable

import msgspec

MAX_SENTENCE_LENGTH = 10_000


class Parse(msgspec.Struct, frozen=True):
    """A tagger's analysis: the columns of CoNLL-U, with "" (or head -1) where it gave no value."""

    words: tuple[str, ...]
    lemmas: tuple[str, ...]
    tags: tuple[str, ...]
    native_tags: tuple[str, ...]
    features: tuple[str, ...]
    heads: tuple[int, ...]  # Counted from 1; the root's is 0.
    relations: tuple[str, ...]

    def __post_init__(self) -> None:
        if not self.words or not all(self.words):
            raise ValueError("a word is empty")
        if any(len(column) != len(self.words) for column in msgspec.structs.astuple(self)):
            raise ValueError("the columns of the parse differ in length")
        if min(self.heads) < -1 or max(self.heads) > len(self.words):
            raise ValueError("a head points outside the sentence")


class Sentence(msgspec.Struct, frozen=True, omit_defaults=True):
    text: str
    headword: str = ""
    source: str = ""
    genre: str = ""
    date: str = ""
    parse: Parse | None = None


class Headword(msgspec.Struct, frozen=True):
    """A word to illustrate.

    `variants` are the entry's other forms. `glosses` has one text for each sense; add the sense's
    existing examples to it, since only words in the sentences' own language can tell senses apart.
    """

    text: str
    variants: tuple[str, ...] = ()
    glosses: tuple[str, ...] = ()


class Decision(msgspec.Struct, frozen=True):
    """An editor's verdict on a sentence as an example of `sentence.headword`."""

    sentence: Sentence
    good: bool


def without_parses(sentences: Iterable[Sentence]) -> list[Sentence]:
    return [msgspec.structs.replace(sentence, parse=None) for sentence in sentences]
