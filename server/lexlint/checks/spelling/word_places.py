"""A word where it stands: whether it is a whole word there, and what its neighbours and its entry say."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from operator import countOf

import numpy as np
from rapidfuzz.distance import Prefix

from lexlint.arrays import Bools, Ints
from lexlint.checks.spelling.column_words import Tokens, spelt_columns
from lexlint.checks.spelling.far_words import without_accents
from lexlint.checks.spelling.lexicon import HEADWORDS
from lexlint.checks.spelling.packed import LONGEST, fold, hash_of, hash_words
from lexlint.checks.spelling.speller import Speller, Spellers
from lexlint.checks.spelling.vocabulary import CountsWords
from lexlint.dictionary.entry import Entry
from lexlint.facts.block import Block
from lexlint.findings import Finding
from lexlint.kinds.rule import Context
from lexlint.kinds.spots import is_in_running_text
from lexlint.wording import quoted
from lexlint.xml.markup import raw_span

# What may stand before and after a whole word. A bracket or hyphen may also cut a word short.
_BEFORE = re.compile(r"""(?:(?:^|(?<![-‐¬=⸗\xad])\s|[,;:/—–…])[(\[{"“„«»‘`'¿¡]*|\w[-‐‑'’])$""")
_AFTER = re.compile(r"""(?:['’]s\b)?(?:[)\]}"”“«»’'.,;:!?…،؛؟।]*(?:$|\s|[/—–]|--)|[,;]|[-‐‑]\w)""")
_APOSTROPHE, _OPENS_A_QUOTE = re.compile(r"['’](?!s\b)"), re.compile(r"(?<!\w)['‘`]")
_STARTS_A_SENTENCE = re.compile(r"""(?:^|[.!?]\s+)[\s(\["“„«‘`'¿¡]*$""")
_NAME_BEFORE = re.compile(r"\b[A-Z][\w.]* $")
_GOES_ON = re.compile(rb"(?:</?[^<>]*>)+[A-Za-z]")
_COMES_FROM = re.compile(rb"(?:[A-Za-z-]|\xc2\xac)(?:<[^<>]*>)+$")
_TAG = re.compile(r"<[^<>]*>")
_WORD = re.compile(r"[^\W\d_]+")
_ATTRIBUTE = re.compile(r"""=\s*["']([^"'<>]*)""")
_LATIN = r"[a-z]{2,}(?:us|um|is|a|ae|ii|ans|ens|es|ex|ix|on|or|os|ys|o|i)\b"
_SPECIES = re.compile(rf"\b(?=((?:[A-Z](?:\.|[ou]s)|[A-Za-z]{_LATIN})[ .]{_LATIN}))")
_MENTIONS = re.compile(r"(?i)\b(?:cf\.?|see|called|loan|vs\.?):? ['\"‘“]?$")
_BETWEEN_ITEMS = re.compile(r"\([^()]*\)|[,;/]")
_QUOTES = (*"'\"‘’“”«»„",)
HYPHENS = ("-", "\N{HYPHEN}", "\N{NON-BREAKING HYPHEN}")
_NEARBY = 2
_PASSAGE = 4
_COMMON_ZIPF = 3.5
_SHORTEST_KIN = 5


class EntryWords:
    """The folded words of an entry. Few are ever asked about, so they are searched for and not listed."""

    def __init__(self, entry: Entry) -> None:
        self._written = fold(entry.data.decode())
        self._text = _TAG.sub(" ", self._written)

    def __contains__(self, word: str) -> bool:
        return word in _beginning(word, self._text)

    def count(self, word: str) -> int:
        return countOf(_beginning(word, self._text), word)

    def kin(self, stem: str) -> Iterator[str]:
        """Those that begin so, with those in attributes, where a synset names its members."""
        yield from _beginning(stem, self._text)
        if self._written.count(stem) > self._text.count(stem):
            yield from _beginning(stem, " ".join(_ATTRIBUTE.findall(self._written)))


def _beginning(stem: str, text: str) -> Iterator[str]:
    at = text.find(stem)
    while at >= 0:
        if not (at and _WORD.match(text[at - 1])) and (word := _WORD.match(text, at)):
            yield from [word[0]] if len(word[0]) >= len(stem) else ()
        at = text.find(stem, at + 1)


class Page:
    """The words of one column of a block, with the speller of their language."""

    def __init__(self, block: Block, tokens: Tokens, speller: Speller) -> None:
        self.block, self.tokens, self.column, self.speller = block, tokens, tokens.column, speller
        self.lexicon = speller.lexicon
        self.has_glosses = self.column.field.purpose in ("translation", "definition")
        # The last that was asked for, as places come in order.
        self._value = -1, ""

    def value(self, row: int) -> str:
        if self._value[0] != row:
            self._value = row, self.column.value(row)
        return self._value[1]

    def places(self, tokens: Ints, words: int = 1) -> Iterator["Place"]:
        """Of so many words from each of the tokens on."""
        for token, row, start, _ in self.tokens.places(tokens):
            last = token + words - 1
            yield Place(
                self, token, last, row, start, start + int(self.tokens.ends[last] - self.tokens.starts[token])
            )

    @cached_property
    def is_among_text(self) -> Bools:
        """For each row."""
        return is_in_running_text(self.block, self.column)

    @cached_property
    def is_known(self) -> Bools:
        """For each distinct word."""
        return self.lexicon.is_known(self.tokens.hashes)

    @cached_property
    def is_spaced(self) -> Bools:
        """For each token, whether only a space parts it from the next."""
        is_spaced = np.zeros(len(self.tokens.labels), bool)
        is_spaced[self.tokens.before_a_space()] = True
        return is_spaced

    @cached_property
    def is_defined(self) -> Bools:
        """For each distinct word, whether it is a headword and this is another field."""
        return (self.lexicon.headwords[self.tokens.hashes] > 0) & (self.column.field.purpose not in HEADWORDS)

    @cached_property
    def roughness(self) -> dict[str, float]:
        return self.speller.roughness_of(self.column.field)


@dataclass
class Place:
    """Tokens `first` to `last` of a page, which are `start` to `end` of the value in `row`."""

    page: Page
    first: int
    last: int
    row: int
    start: int
    end: int

    @cached_property
    def value(self) -> str:
        return self.page.value(self.row)

    @property
    def text(self) -> str:
        return self.value[self.start : self.end]

    @property
    def before(self) -> str:
        return self.value[max(self.start - 12, 0) : self.start]

    @property
    def opens_a_sentence(self) -> bool:
        return bool(_STARTS_A_SENTENCE.search(self.before))

    @cached_property
    def _entry(self) -> Entry:
        return self.page.block.entry_at(int(self.page.column.nodes[self.row]))

    @property
    def is_a_plain_word(self) -> bool:
        """Whole, and with no capital but the first. "DNA" is no slip for "DNS"."""
        return self.text[1:] == self.text[1:].lower() and self.is_whole

    @property
    def own_apostrophe(self) -> str:
        """The one that follows it, unless that closes a quotation: it may stand for a letter or a sound."""
        found = _APOSTROPHE.match(self.value, self.end)
        return found[0] if found and not _OPENS_A_QUOTE.search(self.value, 0, self.start) else ""

    @property
    def is_whole(self) -> bool:
        """Not a piece of a code, of a word with letters in brackets, or of a word that markup cuts."""
        if self.end - self.start > 2 * LONGEST:
            return False
        if not _BEFORE.search(self.before) or not _AFTER.match(self.value, self.end) or self.own_apostrophe:
            return False
        entry, (start, end) = self._entry, self.page.column.span(self.row)
        raw = entry.data[start:end]
        if b"<" in raw and not raw_span(raw, self.start, self.end, entry.document.surroundings.entity):
            return False
        if not self._is_among_text:
            return True
        return not (
            (self.start == 0 and _COMES_FROM.search(entry.data, max(start - 120, 0), start))
            or (self.end == len(self.value) and _GOES_ON.match(entry.data, end))
        )

    @property
    def _is_among_text(self) -> bool:
        return bool(self.page.is_among_text[self.row])

    @cached_property
    def entry_words(self) -> EntryWords:
        entry = self._entry
        return self.page.block.remember((EntryWords, entry.owner), partial(EntryWords, entry))

    def evidence(self) -> dict[str, float]:
        """Each between 0 and 1."""
        uses, (start, end) = self.entry_words.count(fold(self.text)), self.page.column.span(self.row)
        # A reversal that copies a gloss copies its slip too.
        copies = uses > 1 and self._entry.data.count(b">%b<" % self._entry.data[start:end])
        is_echoed = uses > max(copies, not self.page.column.field.attribute)
        return self.evidence_nearby | {"echo": is_echoed, "copied": uses > 1 and not is_echoed}

    @cached_property
    def evidence_nearby(self) -> dict[str, float]:
        """That which needs no look at the whole entry."""
        text, value, field = self.text, self.value, self.page.column.field
        word, page, before = fold(text), self.page, self.before
        is_capital = text[0].isupper() and not page.speller.language.traits.nouns
        is_alone = len(text) == len(value.strip())
        opens = not is_alone and not self._is_among_text and self.opens_a_sentence
        after = value[self.end : self.end + 3]
        is_beside_a_capital = bool(_NAME_BEFORE.search(self.before)) or after.removeprefix(" ")[:1].isupper()
        return {
            "name": is_capital and not opens,
            "full_name": is_capital and is_beside_a_capital,
            "opening": is_capital and opens,
            "alone": is_alone,
            "in_headword": field.purpose in HEADWORDS,
            "defined": self.first == self.last and page.is_defined.item(page.tokens.labels[self.first]),
            "hyphenated": self.before.endswith((*HYPHENS, "'", "’")) or after.startswith(HYPHENS),
            "abbreviated": after.startswith(".") and (len(word) < 6 or not after[2:].isupper())
            and (len(after) > 1 or len(word) < 5 or self._is_among_text or len(value.split(maxsplit=3)) < 3),
            "strangers": self._strangers(),
            "in_a_phrase": len(self._beside[0]) / 2 + len(self._beside[1]) / 2,
            "among_text": self._is_among_text,
            "quoted": bool(_MENTIONS.search(before)) or (before[-1:] in _QUOTES and after[:1] in _QUOTES),
            "species": bool(self.species),
            **self.page.roughness,
        }  # fmt: skip

    def evidence_for(self, meant: str) -> dict[str, float]:
        """What the place says of one other spelling. Each is between 0 and 1."""
        word, (before, after) = fold(self.text), self._beside
        in_a_row = [*before, *map(hash_of, meant.split()), *after] if before or after or " " in meant else []
        fit = self.page.speller.neighbours.share_seen(in_a_row)
        if " " in meant:
            return {"fit": fit}
        # The two stems reach just past the first letter that differs.
        same = Prefix.similarity(word, meant)
        stem = max(same + 2, _SHORTEST_KIN)
        kin = self.entry_words.kin
        return {
            "fit": fit,
            "meant_nearby": meant in self.entry_words,
            "unmarked": self._is_unmarked and without_accents(meant) == word,
            "meant_kin": stem <= len(meant) and any(kin(meant[:stem])),
            "own_kin": stem <= len(word) and any(each != word for each in kin(word[:stem])),
            # Forms of a word differ at its edges.
            "own_headword": self.page.column.field.purpose not in HEADWORDS
            and 0 < same < len(word) - 2
            and self.is_in_the_headword(meant),
        }

    def is_listed_beside(self, other: str) -> bool:
        """Whether both are items of one list, in this value or in those of the entry next to it."""
        if other not in self.entry_words:
            return False
        page, nodes = self.page, self.page.column.nodes
        rows = range(max(self.row - 1, 0), min(self.row + 2, len(nodes)))
        own = (page.column.value(row) for row in rows if page.block.entry_at(int(nodes[row])) is self._entry)
        return {fold(self.text), other} <= {*map(str.strip, _BETWEEN_ITEMS.split(fold(";".join(own))))}

    def is_in_the_headword(self, word: str) -> bool:
        return word in self.entry_words and word in _WORD.findall(fold(self._entry.headword))

    @cached_property
    def species(self) -> str:
        """The scientific name that it seems to be half of: two rare words with Latin endings."""
        for name in _SPECIES.finditer(self.value, max(self.start - LONGEST, 0), self.end + LONGEST):
            if name.start() <= self.start < name.start() + len(name[1]):
                halves = hash_words([each for each in _WORD.findall(fold(name[1])) if each[1:]])
                if self.page.lexicon.rarest and self.page.lexicon.attestation(halves).max() < _COMMON_ZIPF:
                    return name[1]
        return ""

    @cached_property
    def _is_unmarked(self) -> bool:
        """Whether it stands in a passage that has no accents or tone marks at all."""
        passage = self.value[max(self.start - LONGEST, 0) : self.end + LONGEST]
        return passage.count(" ") >= _PASSAGE and without_accents(passage) == passage

    @cached_property
    def _beside(self) -> tuple[list[int], list[int]]:
        """The hashes of the word before and the word after, if only a space lies between."""
        tokens, is_spaced = self.page.tokens, self.page.is_spaced
        return (
            [tokens.hashes.item(tokens.labels[self.first - 1])] if is_spaced[self.first - 1] else [],
            [tokens.hashes.item(tokens.labels[self.last + 1])] if is_spaced[self.last] else [],
        )

    def _strangers(self) -> float:
        """The share of the words nearby that are unknown too, as in a phrase of another language."""
        starts, labels = self.page.tokens.starts, self.page.tokens.labels
        base = starts.item(self.first) - self.start
        nearby = [
            self.page.is_known.item(labels.item(token))
            for token in range(max(self.first - _NEARBY, 0), min(self.last + _NEARBY + 1, len(labels)))
            if not self.first <= token <= self.last and 0 <= starts.item(token) - base < len(self.value)
        ]
        return nearby.count(False) / max(len(nearby), 2)

    def offer_as_right(self, finding: Finding) -> Finding:
        """Lets a decision on the finding hold for the word in the whole language."""
        word, language = fold(self.text), self.page.speller.language
        finding.variant = f"{word} ({language.tag})"
        finding.variant_title = f"{quoted(self.text)} is right in {language.name}"
        return finding


def pages(block: Block, context: Context) -> list[Page]:
    def make() -> list[Page]:
        spellers = context.shared(Spellers)
        pairs = ((each, spellers.of(each.column.field)) for each in spelt_columns(block, context))
        return [Page(block, tokens, speller) for tokens, speller in pairs if speller and len(tokens.labels)]

    return block.remember((Page, context), make)


class ReadsPages(CountsWords):
    def find(self, block: Block) -> Iterable[Finding]:
        return (finding for page in pages(block, self.context) for finding in self.find_on(page))

    def find_on(self, page: Page) -> Iterable[Finding]:
        raise NotImplementedError
