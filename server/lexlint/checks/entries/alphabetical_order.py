"""A headword is far from its place in a dictionary that is otherwise in alphabetical order.

    <orth>malo</orth> <orth>mani</orth> <orth>dasu</orth> <orth>mate</orth> <orth>mawa</orth>

Often the entry stands where it should and one of its first letters is mistyped. The alphabet is the
dictionary's own: lexlint learns the order of the first letters from the file, or reads it from a simple
sort order in the `WritingSystems` folder, and beyond them asks only that words which begin alike stand
together. So digraphs and letters with accents may sort anywhere. Case, accents, spaces and punctuation are
ignored. Only the first three letters are looked at, and an entry that is only a few places out is not
reported. Nor is one that is sorted under another of its spellings, under a later word or without its
prefix. Two letters that the dictionary often takes for the same count for less, and so does a file in which
many entries are out of place. An entry that no one letter would put in order may only have been added late,
and is asked about.

Fix: none. Correct the headword, or move the entry.
"""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np

from lexlint.checks.entries.file_order import LETTERS, Stray, beginnings_in, orders_of, put_in
from lexlint.facts.block import Block
from lexlint.facts.folding import plain
from lexlint.facts.headwords import forms_in, headword_of, headword_place
from lexlint.findings import Finding
from lexlint.kinds.counts import Counts, rarity
from lexlint.kinds.rule import Check, Guideline, Rule
from lexlint.kinds.spots import Value
from lexlint.scoring import Evidence
from lexlint.wording import quoted

# In a sorted file, so many entries stand together with the same first letter, on average.
_RUN = 6


def _swap(stray: Stray) -> str:
    """The letter by which it is out of place, and the one that its neighbours have there."""
    both = stray.letters, stray.letters_before
    return "".join(sorted(letters.ljust(LETTERS)[stray.depth - 1] for letters in both))


class Order(Rule):
    key = "alphabetical-order"

    def survey(self, blocks: Sequence[Block]) -> None:
        self._orders = orders_of(self.context.dictionary.documents, blocks)

    def study(self, blocks: Sequence[Block]) -> Counts:
        orders = orders_of(self.context.dictionary.documents, blocks).values()
        runs = [run for order in orders for run in order.initials()]
        entries = sum(length for _, length in runs)
        if entries < _RUN * max(len(runs), _RUN):
            return Counts()
        # A letter's place is that of its longest run: a digraph may give it a second one.
        longest = {
            letter: place
            for _, place, letter in sorted((n, at, each) for at, (each, n) in enumerate(runs) if n > 1)
        }
        alphabet = {letter: rank for rank, letter in enumerate(sorted(longest, key=longest.__getitem__), 1)}
        if (stated := self._stated_alphabet()).keys() >= alphabet.keys():
            alphabet = stated
        strays, counts = [stray for order in orders for stray in order.strays(alphabet).values()], Counts()
        counts.add(("alphabet",), alphabet)
        counts.add(("entries",), {"all": entries, "strays": len(strays)})
        counts.add(("swaps",), map(_swap, strays))
        return counts

    def _stated_alphabet(self) -> dict[str, int]:
        """The sort order of the headwords' writing system, if the project has one."""
        headwords = [each for each in self.context.model.fields.values() if each.purpose == "headword"]
        language = max(headwords, key=lambda each: each.count).language if headwords else ""
        system = self.context.dictionary.writing_systems().get(language.lower())
        initials = dict.fromkeys(plain(line)[:1] for line in (system.order if system else ()))
        return {letter: rank for rank, letter in enumerate(filter(None, initials), 1)}

    @cached_property
    def _strays(self) -> dict[int, dict[int, Stray]]:
        """By document, then by owner."""
        return {number: order.strays(self.norm("alphabet")) for number, order in self._orders.items()}

    def follow(self, old: Sequence[Block], new: Sequence[Block]) -> set[int]:
        if not self.norm("entries"):
            return set()
        strays, edited = self._strays, {owner for block in [*old, *new] for owner in block.owners.tolist()}
        was, now = (
            [(block.owners.tolist(), beginnings_in(block).tolist()) for block in blocks]
            for blocks in (old, new)
        )
        numbers, affected = set[int](), set[int]()
        for block in [*old, *new] if was != now else ():
            numbers |= put_in(self._orders, block.owners, beginnings_in(block) * (block in new))
        for number in numbers:
            before, strays[number] = strays[number], self._orders[number].strays(self.norm("alphabet"))
            affected |= {owner for owner, _ in before.items() ^ strays[number].items()}
        return affected - edited

    def find(self, block: Block) -> Iterator[Finding]:
        if not self.norm("entries"):
            return
        for number in np.unique(block.owners >> 32).tolist():
            strays = self._strays[number]
            for entry in np.isin(block.owners, list(strays)).nonzero()[0].tolist() if strays else ():
                yield from self._finding(block, entry, strays[int(block.owners[entry])])

    def _finding(self, block: Block, entry: int, stray: Stray) -> Iterator[Finding]:
        counts = self.norm("entries")
        at_best = Evidence(
            "order",
            tidiness=rarity(counts["all"], counts["strays"], 6),
            strays=math.log(max(counts["strays"], 1)),
            recurs=math.log(max(self.norm("swaps")[_swap(stray)], 1)),
            by_alphabet=not stray.is_among_alike,
            mends=True,
            sole=counts["strays"] <= 1,
        ).or_ask("entries are far from their place in the alphabet")
        place, headword = headword_place(block, entry), headword_of(block, entry)
        if not place or not self.is_wanted(at_best):
            return
        own = block.entry(entry)
        before, after = (
            self.context.index.twin(owner, own).headword for owner in (stray.before, stray.after)
        )
        if before < headword < after or any(
            _is_accounted_for(headword, other, stray.depth) for other in (before, after)
        ):
            return
        start = plain(before)[: stray.depth]
        if any(plain(form).startswith(start) for form in _forms(block, entry)):
            return
        mends = _one_letter_mends(plain(before), plain(headword), plain(after), stray.depth)
        starts = (word[: stray.depth].lower() for word in (headword, before, after))
        evidence = at_best.plus(
            mends=mends,
            spelt_well=not mends,
            sole=mends and counts["strays"] <= 1,
            marked=any(plain(start) != start for start in starts),
            phrase=" " in headword,
            short=len(plain(headword)) <= 3 or headword.isupper(),
        )
        reason = (
            f"{quoted(headword)} stands between {quoted(before)} and {quoted(after)}, while "
            f"{counts['all'] - counts['strays']:,} other entries are in alphabetical order. "
            "Check its first letters, or move it."
        )
        yield Value(block, *place).finding(reason, evidence, "headword out of place")

    def guidelines(self) -> Iterator[Guideline]:
        alphabet, counts = self.norm("alphabet"), self.norm("entries")
        if counts:
            letters = " ".join(sorted(alphabet, key=alphabet.__getitem__)[:60])
            words = f"Entries are in alphabetical order: {letters}{' …' if len(alphabet) > 60 else ''}"
            yield Guideline("alphabetical-order", words, counts["all"] - counts["strays"], counts["strays"])


def _forms(block: Block, entry: int) -> Iterator[str]:
    """An entry may be sorted under another of its spellings."""
    for column in forms_in(block):
        yield from column.values_at((block.entries_at(column.nodes) == entry).nonzero()[0])


def _one_letter_mends(before: str, word: str, after: str, depth: int) -> bool:
    """Whether the word would fall between the two with one letter changed, added or moved."""
    at = depth - 1
    head, own, tail = word[:at], word[at:depth], word[depth:]
    letters = dict.fromkeys([before[at:depth], after[at:depth]])
    guesses = [
        head + tail[:1] + own + tail[1:],
        *(head + letter + rest for rest in (tail, own + tail) for letter in letters),
        head + tail,
    ]
    # Where the alphabet is not that of Unicode, it can still begin like the words on both sides.
    is_other_alphabet = before > after or not (before + after).isascii()
    start = before[: depth + 1] if is_other_alphabet and after.startswith(before[: depth + 1]) else "\0"
    return any(before <= guess <= after or guess.startswith(start) for guess in guesses if guess)


def _is_accounted_for(headword: str, neighbour: str, depth: int) -> bool:
    """It is sorted under a later word or without its prefix, or by a number or a very short first word."""
    if any(char.isdigit() for char in headword[:LETTERS] + neighbour[:LETTERS]) or not plain(neighbour):
        return True
    if not plain(headword[0]):  # A suffix is often sorted by its hyphen.
        return True
    start, (first, *later) = plain(neighbour)[:depth], headword.replace("-", " ").split()
    if any(plain(word).startswith(start) for word in later) or (
        plain(neighbour)[:LETTERS] in plain(headword)[2:]
    ):
        return True
    return any(len(plain(word)) < depth for word in (first, neighbour.replace("-", " ").split()[0]))


CHECK = Check("alphabetical-order", "value", __doc__, (Order,), rests_on_counts=True)
