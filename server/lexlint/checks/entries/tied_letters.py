"""Where one spelling follows from another letter by letter, a letter that the other lacks."""

from collections.abc import Iterator, Sequence
from itertools import combinations

import numpy as np

from lexlint.arrays import Ints
from lexlint.checks.entries.tied_spellings import kind_of_tie, paired_rows
from lexlint.facts.block import Block
from lexlint.facts.columns import Column, Field, Role
from lexlint.facts.folding import composed
from lexlint.facts.notation import Notation
from lexlint.facts.samples import by_field
from lexlint.findings import Finding
from lexlint.kinds.counts import Counts, rarity
from lexlint.kinds.rule import Rule
from lexlint.kinds.spots import Value
from lexlint.scoring import Evidence
from lexlint.wording import quoted

_FEWEST_PAIRS, _SAMPLE, _LONGEST, _MOST_FIELDS, _MOST_LETTERS = 200, 3000, 60, 8, 200
# A letter is judged if so many words have it, and at most this share of them lack what it stands for.
_FEWEST_WORDS, _MOST_BROKEN = 20, 0.06
# Unless this share of all the letters written can be judged, the spelling is not letter for letter.
_COVERED = 0.65


def _pairs(block: Block, one: Column, other: Column) -> list[tuple[int, str, str]]:
    """With the row of the other. Values that differ much in length, or in their words, are left out."""
    a_rows, b_rows = paired_rows(block, one, other)
    texts = zip(b_rows.tolist(), one.values_at(a_rows), other.values_at(b_rows), strict=True)
    return [
        (row, composed(a.lower()), composed(b.lower()))
        for row, a, b in texts
        if len(b) / 2 < len(a) < min(2 * len(b), _LONGEST)
        and a.count(" ") == b.count(" ")
        and "?" not in a + b
    ]


def _tallies(words: Sequence[str], letters: str) -> Ints:
    """How often each word has each of the letters, which are sorted."""
    codes, known = (np.frombuffer(text.encode("utf-32-le"), np.uint32) for text in ("".join(words), letters))
    rows, at = np.arange(len(words)).repeat([*map(len, words)]), known.searchsorted(codes)
    is_known = known.take(at, mode="clip") == codes
    cells = np.bincount(rows[is_known] * len(letters) + at[is_known], minlength=len(words) * len(letters))
    return cells.reshape(len(words), len(letters))


def _counterparts(own: Ints, others: Ints, having: Ints) -> tuple[list[int], int]:
    """The letters of the other spelling that stand for one letter, and in how many words none does.

    `having` tells for each of those letters how many words have it.
    """
    has_it, chosen = own > 0, list[int]()
    lacking, beside = own[has_it], others[has_it]
    usual = having / len(others)
    # A letter that mostly stands without this one, as i does without ī, is no second way to write it.
    is_its_own = (beside > 0).sum(axis=0) * 2 > having * (1 + has_it.mean())
    while lacking.any():
        is_there = beside[lacking > 0] > 0
        gains = (is_there.mean(axis=0) - usual) / (1.001 - usual) * (is_there.sum(axis=0) >= 3)
        gains *= is_its_own if chosen else 1
        gains[chosen] = 0
        if gains.max() < 0.2:
            break
        chosen.append(int(gains.argmax()))
        lacking = np.maximum(lacking - beside[:, chosen[-1]], 0)
    return chosen, int(np.count_nonzero(lacking))


def _letters(words: Sequence[str]) -> str:
    return "".join(sorted(char for char in set("".join(words)) if char.isalnum() or not char.isascii()))


def _shown(letter: str) -> str:
    """A mark needs something to stand on."""
    return quoted(letter if letter.isalnum() else f"◌{letter}")


class TiedLetters(Rule):
    """It counts words by the two fields, the side, and a letter with its counterparts."""

    key = "tied-fields/letters"

    def _may_be_tied(self, field: Field) -> bool:
        profile = self.profile(field)
        return (
            field.role is Role.TEXT and profile.count >= _FEWEST_PAIRS and 0 < profile.median < _LONGEST / 2
        )

    def study(self, blocks: Sequence[Block]) -> Counts:
        fields = sorted(by_field(blocks, self._may_be_tied), key=len, reverse=True)[:_MOST_FIELDS]
        # The later of two is marked. It is the one made from the other, as ne-Latn is from ne.
        fields.sort(key=lambda each: (each.field.purpose != "headword", len(each.field.language)))
        counts = Counts()
        for one, other in combinations(fields, 2):
            # An inflected or a cited form has letters of its own.
            is_same_word = other.field.purpose != "form" and (
                other.field.purpose == "pronunciation" or one.field.language != other.field.language
            )
            if is_same_word and kind_of_tie(self.dialect, one.field, other.field):
                pairs: list[tuple[int, str, str]] = []
                for block, column in one.parts:
                    if len(pairs) < _SAMPLE and (beside := block.by_key.get(other.field.key)):
                        pairs += _pairs(block, column, beside)
                if len(pairs) >= _FEWEST_PAIRS:
                    counts.update(_correspondences(one.field, other.field, pairs[:_SAMPLE]))
        return counts

    def find(self, block: Block) -> Iterator[Finding]:
        rules = self.norms("letters")
        for keys in dict.fromkeys(names[:2] for names in rules):
            one, other = map(block.by_key.get, keys)
            if not (one and other):
                continue
            own = {names[2:]: norm for names, norm in rules.items() if names[:2] == keys}
            broken = sum(norm["broken"] for norm in own.values())
            evidence = Evidence(
                "tied-letters",
                rarity=rarity(self.norm("pairs", *keys)["all"], broken, 5),
                # Even a regular spelling has loans, and sounds that change beside others.
                sounds=other.field.purpose == "pronunciation"
                and self.context.notation(one.field) is not Notation.IPA,
            )
            evidence = evidence.or_ask(
                f"{other.field.plural} do not agree letter for letter with their other spelling"
            )
            pairs = _pairs(block, one, other) if self.is_wanted(evidence) else []
            if not (pairs := [pair for pair in pairs if pair[1] != pair[2]]):
                continue
            rows, *sides = zip(*pairs, strict=True)
            letters = "".join(sorted({char for _, letter, theirs in own for char in letter + theirs}))
            tallies = [_tallies(words, letters) for words in sides]
            for (side, letter, theirs), norm in own.items():
                at = int(side)
                beside = tallies[1 - at][:, [*map(letters.index, theirs)]].sum(axis=1)
                lacking = (tallies[at][:, letters.index(letter)] > beside).nonzero()[0]
                for number in lacking.tolist():
                    reason = (
                        f"{quoted(sides[at][number])} has {_shown(letter)}, which "
                        f"{quoted(sides[1 - at][number])} does not match. In {norm['kept']:,} other pairs "
                        f"it is matched by {' or '.join(map(_shown, theirs))}. Check both."
                    )
                    pattern = f"letters of {keys[0]} and {keys[1]}"
                    yield Value(block, other, rows[number]).finding(reason, evidence, pattern)


def _correspondences(one: Field, other: Field, pairs: list[tuple[int, str, str]]) -> Counts:
    _, *sides = zip(*pairs, strict=True)
    letters, counts = [_letters(words) for words in sides], Counts()
    if not all(0 < len(each) <= _MOST_LETTERS for each in letters):
        return counts
    tallies = [_tallies(*each) for each in zip(sides, letters, strict=True)]
    for side in (0, 1):
        covered, having = 0, np.count_nonzero(tallies[1 - side], axis=0)
        for letter, own in zip(letters[side], tallies[side].T, strict=True):
            if (words := int(np.count_nonzero(own))) >= _FEWEST_WORDS:
                chosen, broken = _counterparts(own, tallies[1 - side], having)
                if chosen and broken <= max(_MOST_BROKEN * words, 1):
                    covered += own.sum()
                    theirs = "".join(letters[1 - side][at] for at in chosen)
                    names = "letters", one, other, str(side), letter, theirs
                    counts.add(names, {"kept": words - broken, "broken": broken})
        if covered < _COVERED * tallies[side].sum():
            return Counts()
    counts.add(("pairs", one, other), {"all": len(pairs)})
    return counts
