"""One word stands twice in an entry, and the two spellings differ by a slip.

    <form><orth>bakolimu</orth></form><cit type="example"><quote>Timu bakolmu.</quote></cit>

A headword is compared with its examples and inflected forms, and a gloss with its reversal. A difference at
the edge of a word is taken for an affix, and a language whose words often change inside is left alone.
A variant is meant to differ, and an example may use it.

Fix: write it as the headword or the gloss has it. That is a guess: either may be the wrong one.
"""

import re
from collections.abc import Iterator
from operator import contains

import numpy as np
from rapidfuzz.distance import OSA, Prefix

from lexlint.arrays import Ints, runs
from lexlint.facts.block import Block, once_per_block
from lexlint.facts.columns import Column, Field, Role
from lexlint.facts.folding import composed, plain
from lexlint.findings import Finding
from lexlint.kinds.conventions import Case, Cases, FieldConvention, FieldHabit, cases_of
from lexlint.kinds.counts import rarity
from lexlint.kinds.rule import Check
from lexlint.kinds.spots import Spot
from lexlint.scoring import Evidence
from lexlint.wording import quoted

# By a field's purpose, that of the field whose words it repeats.
_REPEATS = {"example": "headword", "form": "headword", "translation": "translation"}
# Shorter words are one letter apart by chance.
_SHORTEST, _LONGEST, _LONGEST_VALUE = 5, 60, 1000
_WORD = re.compile(r"[^\s.,;:!?\"“”«»()\[\]/]+")
_ITEM = re.compile(r"[^,;\s][^,;]*(?<! )")
_ASKED = {
    "example": "examples spell their word a little differently from the headword",
    "form": "forms differ from their headword in a doubled letter",
    "translation": "translations stand twice in their entry, with one letter different",
}


def _is_slip(one: str, other: str, margin: int) -> bool:
    """Of one letter or its accent. `margin` letters at each end must agree, since affixes stand there."""
    if not _SHORTEST <= len(one) <= _LONGEST or OSA.distance(one, other, score_cutoff=1) != 1:
        return False
    if plain(one) == plain(other):
        return len(one) == len(other) and one.isalpha()
    starts_alike = one[:margin] == other[:margin] or " " in one
    return starts_alike and one[-margin:] == other[-margin:]


def _differs_in_doubling(headword: str, form: str) -> bool:
    """Inside the stem: the two go on alike after it, but not to the end, as a variant spelling would."""
    at = Prefix.similarity(headword, form)
    return at > 1 and any(
        long[at : at + 1] == long[at - 1]
        and long[at + 1 :] != short[at:]
        and Prefix.similarity(long[at + 1 :], short[at:]) >= 2
        for long, short in ((headword, form), (form, headword))
    )


def _twin(purpose: str, text: str, words: list[str]) -> tuple[str, tuple[int, int]] | None:
    """The one of the words that the text nearly has, and where."""
    if max(map(len, [text, *words])) > _LONGEST_VALUE:
        return None
    if purpose == "form":
        twins = (word for word in words if _differs_in_doubling(word.lower(), text.lower()))
        return next(((word, (0, len(text))) for word in twins), None)
    if purpose == "translation":
        words = [item for word in words for item in _ITEM.findall(word)]
    folded = {composed(word.strip().lower()): word.strip() for word in words}
    parts = [
        (composed(each[0].lower()), each.span())
        for each in (_WORD if purpose == "example" else _ITEM).finditer(text)
    ]
    if purpose == "example" and any(word in composed(text.lower()) for word in folded):
        return None
    for part, span in parts:
        for word, written in folded.items() if part not in folded else ():
            if _is_slip(word, part, 2 if purpose == "example" else 1):
                return written, span
    return None


@once_per_block
def _sources(block: Block) -> dict[str | None, list[Column]]:
    """The columns of translations by their language, and under None those of headwords."""
    found: dict[str | None, list[Column]] = {}
    for column in block.columns:
        field = column.field
        is_source = field.purpose == "headword" or (field.purpose == "translation" and field.language)
        if is_source and field.role is Role.TEXT:
            found.setdefault(None if field.purpose == "headword" else field.language, []).append(column)
    return found


def _is_variant(word: str, case: Case) -> bool:
    """Whether the entry gives the word as a form or refers to it, or has two ways to say its headword."""
    block, entry = case.block, case.block.entry_number(case.node)
    columns = (each for each in block.columns if each.field.purpose in ("form", "link", "pronunciation"))
    rows = ((each, (block.entries_at(each.nodes) == entry).nonzero()[0]) for each in columns)
    given = composed("\n".join(text for column, own in rows for text in column.values_at(own)).lower())
    return composed(word.lower()) in given or " ~ " in given


class _NearTwins(FieldConvention):
    key = "spelt-twice"

    def reads(self, field: Field) -> bool:
        is_free = field.purpose == "form" and not self.dialect.is_inflection(field.path, field.attribute)
        return field.purpose in _REPEATS and not is_free and super().reads(field)

    def _is_repeated_in(self, source: Field, field: Field) -> bool:
        if source.purpose == "headword":
            return source.language == field.language or not (source.language and field.language)
        # Of two fields of translations, such as glosses and their index, the smaller repeats the larger.
        return (self.profile(source).count, source.key) > (self.profile(field).count, field.key)

    def observe(self, block: Block, column: Column) -> Iterator[Cases]:
        field = column.field
        candidates = _sources(block).get(field.language if field.purpose == "translation" else None, [])
        if not (sources := [each for each in candidates if self._is_repeated_in(each.field, field)]):
            return
        holders = np.concatenate([block.entries_at(each.nodes[each.is_filled]) for each in sources])
        sizes, entries = np.bincount(holders, minlength=len(block)), block.entries_at(column.nodes)
        # An entry with very many values would take long, and has near twins by chance.
        firsts, counts = (sizes.cumsum() - sizes)[entries], sizes[entries] * (sizes[entries] <= 20)
        if not counts.any():
            return
        words = np.array([word for each in sources for word in each.values() if word], object)
        words, texts = words[holders.argsort(kind="stable")], np.array(column.values(), object)
        rows: Ints = np.arange(len(column)).repeat(counts)
        repeats = np.zeros(len(column), bool)
        repeats[rows[np.fromiter(map(contains, texts[rows], words[runs(firsts, counts)]), bool)]] = True
        twins = {
            row: _twin(
                str(field.purpose), texts[row], words[firsts[row] : firsts[row] + counts[row]].tolist()
            )
            for row in (~repeats & (counts > 0)).nonzero()[0].tolist()
        }
        if field.purpose == "form":
            # It seldom holds the whole headword. If it begins otherwise too, it may be that of a translation.
            starts = [each[:2] for each in words[np.minimum(firsts, len(words) - 1)]]
            repeats |= np.fromiter(map(contains, texts, starts), bool)
            yield Cases("unlike", (~repeats & (counts > 0)).nonzero()[0])
        yield Cases("alike", (repeats & (counts > 0)).nonzero()[0])
        yield from cases_of(("slip", row, twin) for row, twin in twins.items() if twin)

    def weigh(self, habit: FieldHabit) -> Evidence | None:
        purpose = str(habit.field.purpose)
        if (habit.outcome, habit.usual) != ("slip", "alike"):
            return None
        # Where words change inside as they are inflected, such pairs are many.
        evidence = Evidence(f"twin/{purpose}", rarity=rarity(habit.support, habit.count, 5))
        return evidence.or_ask(_ASKED[purpose])

    def word(self, case: Case) -> Finding | None:
        (twin, (start, end)), purpose = case.detail, case.field.purpose
        found = case.text[start:end]
        if purpose == "example" and _is_variant(found, case):
            return None
        other = "another translation in this entry" if purpose == "translation" else "the headword"
        reason = f"{quoted(found)} is spelt a little differently from {other}, {quoted(twin)}. Check both."
        cased = twin[0].upper() + twin[1:] if found[0].isupper() else twin
        spot = Spot(start, end, reason, None if purpose == "form" else cased)
        return case.report(spot, f"nearly the same word in {case.field.plural}")


CHECK = Check("spelt-twice", "text", __doc__, (_NearTwins,))
