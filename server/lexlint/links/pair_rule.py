"""What the rules about two entries for one word have in common."""

import math
import re
from collections.abc import Iterator, Sequence

from lexlint.checks import Rule
from lexlint.facts.block import Block
from lexlint.findings import Finding
from lexlint.links.namesakes import Namesakes, Pair, Portrait
from lexlint.links.words import folded_word
from lexlint.scoring import Evidence

# A field of grammar with more values than this is a list of subjects, and two of them contradict nothing.
_FEW_VALUES = 30
_SEPARATOR = re.compile(r"[;,](?![^()]{0,200}\))")


def meanings(portrait: Portrait) -> dict[str, str]:
    """Each item of the entry's translations and definitions, folded and as written."""
    items = (
        item.strip()
        for value in portrait.all("translation", "definition")
        for item in _SEPARATOR.split(value)
    )
    return {word: item for item in sorted(items) if (word := folded_word(item))}


def shared_meaning(pair: Pair) -> str:
    own, theirs = meanings(pair.later), meanings(pair.earlier)
    return min(
        (own[key] for key in own.keys() & theirs.keys()),
        key=lambda item: (not item.isascii(), item),
        default="",
    )


class PairRule(Rule):
    """A subclass chooses its pairs, adds its own evidence, and words. An entry is reported once."""

    def weigh(self, pair: Pair, features: dict[str, float]) -> Evidence:
        raise NotImplementedError

    def is_concerned(self, pair: Pair) -> bool:
        raise NotImplementedError

    def word(self, pair: Pair, evidence: Evidence) -> Finding:
        raise NotImplementedError

    def survey(self, blocks: Sequence[Block]) -> None:
        self._namesakes = self.context.shared(Namesakes)
        self._namesakes.survey(blocks)

    def follow(self, old: Sequence[Block], new: Sequence[Block]) -> set[int]:
        return self._namesakes.follow()

    def find(self, block: Block) -> Iterator[Finding]:
        best: dict[int, tuple[Evidence, Pair]] = {}
        place = self.context.index.place
        for pair in sorted(
            filter(self.is_concerned, self._namesakes.pairs(block)),
            key=lambda pair: place(pair.earlier.entry.owner),
        ):
            if not _are_linked(pair) and shared_meaning(pair):
                evidence, owner = self.weigh(pair, self._features(pair)), pair.later.entry.owner
                if owner not in best or evidence.score > best[owner][0].score:
                    best[owner] = evidence, pair
        for evidence, pair in best.values():
            if evidence.score >= self.context.floor:
                found = self.word(pair, evidence)
                found.twin = pair.earlier.entry
                yield found

    def _features(self, pair: Pair) -> dict[str, float]:
        later, earlier, _ = pair
        own, theirs = meanings(later).keys(), meanings(earlier).keys()
        profiles = self.context.model.fields
        grammar = (profiles.get(key) for key in later.contradictions(earlier, "grammar"))
        return {
            "overlap": len(own & theirs) / min(len(own), len(theirs)),
            "sharers": math.log(pair.sharers / 2),
            "other_grammar": any(each and 0 < len(each.values) <= _FEW_VALUES for each in grammar),
            "other_words": bool(later.contradictions(earlier, "definition", "note", "etymology")),
            "other_label": later.all("label") != earlier.all("label"),
        }


def _are_linked(pair: Pair) -> bool:
    """Whether one entry points at the other, which shows that its editor knew of both."""
    return any(
        {name.lstrip("#") for names in one.all("reference") for name in [names, *names.split()]}
        & other.all("id")
        or (one.word != other.word and other.word in one.all("link", "form", "headword"))
        for one, other in (pair[:2], pair[1::-1])
    )
