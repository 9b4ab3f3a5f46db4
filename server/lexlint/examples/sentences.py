"""What the example filter works on: sentences, their parses, headwords and decisions."""

import re
from collections.abc import Iterable, Sequence
from typing import TypeVar

import msgspec

T = TypeVar("T")
MAX_SENTENCE_LENGTH = 10_000
# XML cannot hold these.
_CONTROLS = re.compile(r"[\0-\x1f\ud800-\udfff\ufffe\uffff]")


class Morph(msgspec.Struct, frozen=True, array_like=True):
    """A morpheme of an interlinear text."""

    form: str
    names: tuple[str, ...]  # Its entry's headword, in each writing system.
    homograph: str
    glosses: tuple[str, ...]
    is_guess: bool  # Nobody has approved that it is this entry.


class Parse(msgspec.Struct, frozen=True, omit_defaults=True):
    """A tagger's analysis: the columns of CoNLL-U, with "" (or head -1) where it gave no value."""

    words: tuple[str, ...]
    lemmas: tuple[str, ...]
    tags: tuple[str, ...]
    native_tags: tuple[str, ...]
    features: tuple[str, ...]
    heads: tuple[int, ...]  # Counted from 1; the root's is 0.
    relations: tuple[str, ...]
    # Tokens that stand for several words, as "zum" does: the first and last word, from 0, and the token.
    joined: tuple[tuple[int, int, str], ...] = ()
    morphs: tuple[tuple[Morph, ...], ...] = ()  # Those of each word, if the text is interlinear.

    def __post_init__(self) -> None:
        if not self.words or not all(self.words):
            raise ValueError("a word is empty")
        columns = (*msgspec.structs.astuple(self)[:-2], self.morphs or self.words)
        if any(len(column) != len(self.words) for column in columns):
            raise ValueError("the columns of the parse differ in length")
        if min(self.heads) < -1 or max(self.heads) > len(self.words):
            raise ValueError("a head points outside the sentence")
        if not all(0 <= first <= last < len(self.words) and token for first, last, token in self.joined):
            raise ValueError("a multiword token reaches outside the sentence")


class Sentence(msgspec.Struct, frozen=True, omit_defaults=True):
    text: str
    headword: str = ""
    source: str = ""
    genre: str = ""
    date: str = ""
    parse: Parse | None = None
    file: str = ""  # The corpus file that holds it, which is no source to cite.
    translations: dict[str, str] = {}  # By language tag, which may be "".
    writing_system: str = ""  # The text's language tag, if its file gives one.

    def __hash__(self) -> int:
        return hash((self.text, self.headword))


class Headword(msgspec.Struct, frozen=True):
    """A word to illustrate.

    `variants` are the entry's other forms. `glosses` has one text for each sense; add the sense's
    existing examples to it, since only words in the sentences' own language can tell senses apart.
    """

    text: str
    variants: tuple[str, ...] = ()
    glosses: tuple[str, ...] = ()
    part_of_speech: str = ""  # As the dictionary writes it.
    examples: tuple[str, ...] = ()  # Those that the entry has already.
    entry: str = ""  # Tells the entry from others with the same headword.
    name: str = ""  # As reports call it: with its homograph number.
    lemmas: tuple[str, ...] = ()  # The forms by which an interlinear text may name it.
    senses: tuple[tuple[str, tuple[str, ...]], ...] = ()  # The number of each, and its glosses one by one.


class Decision(msgspec.Struct, frozen=True):
    """An editor's verdict on a sentence as an example of `sentence.headword`."""

    sentence: Sentence
    good: bool
    entry: str = ""  # See `Headword.entry`. Without it, the verdict holds for each entry of the headword.
    taste: str = ""  # The language that it teaches a taste for.
    inserted_in: str = ""  # The name of the file that accepting it has changed.
    beside: tuple[str, ...] = ()  # Examples like it that the entry had already.
    undone: bool = False  # The insertion was taken back, and the verdict with it.
    # The review page inserts later: into the sense of this number, tab and gloss.
    into_sense: str = ""
    is_due: bool = False


# What a stored row has beside its sentence and its verdict.
CIRCUMSTANCES = Decision.__struct_fields__[2:]


def tidied(text: str) -> str:
    """As an entry would hold it."""
    return " ".join(_CONTROLS.sub(" ", text).split())


def without_parses(sentences: Iterable[Sentence]) -> list[Sentence]:
    return [msgspec.structs.replace(sentence, parse=None) for sentence in sentences]


def evenly(items: Sequence[T], most: int) -> Sequence[T]:
    return items[:: max(1, -(-len(items) // most))]
