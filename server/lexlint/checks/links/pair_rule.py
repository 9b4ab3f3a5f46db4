"""What the rules about two entries for one word have in common."""

import math
import re
from collections.abc import Iterator, Sequence

from lexlint.checks.links.entry_pairs import Candidate, EntryPairs, Pair, Portrait
from lexlint.checks.links.glosses import has_few_values
from lexlint.facts.block import Block
from lexlint.facts.folding import looked_up
from lexlint.findings import Finding
from lexlint.kinds.rule import Rule
from lexlint.scoring import Evidence

_NUMBERING = re.compile(r"^\(?\d\d?[.)] ")
_SEPARATOR = re.compile(r"[;,](?![^()]{0,200}\))")


def meanings(portrait: Portrait) -> dict[str, str]:
    """Each item of the entry's translations and definitions, folded and as written."""
    items = (
        item.strip()
        for value in portrait.all("translation", "definition")
        for item in _SEPARATOR.split(value)
    )
    # A digit is a part of the meaning, as in 1PL and 3PL, unless it only numbers the item.
    return {
        word + "".join(filter(str.isdigit, _NUMBERING.sub("", item))): item
        for item in sorted(items)
        if (word := looked_up(item))
    }


def shared_meaning(pair: Pair) -> str:
    own, theirs = meanings(pair.later), meanings(pair.earlier)
    return min(
        (own[key] for key in own.keys() & theirs.keys()),
        key=lambda item: (not item.isascii(), item),
        default="",
    )


class PairRule(Rule):
    """A subclass weighs the headwords, adds evidence of its own, and words. An entry is reported once."""

    are_spelt_alike: bool

    def weigh(self, candidate: Candidate) -> Evidence | None:
        """By the headwords alone. Reading the entries can only lower it."""
        raise NotImplementedError

    def compare(self, pair: Pair) -> dict[str, float] | None:
        """None for two entries that are known to be different words."""
        raise NotImplementedError

    def word(self, pair: Pair, evidence: Evidence) -> tuple[str, str]:
        """The pattern and the reason."""
        raise NotImplementedError

    def survey(self, blocks: Sequence[Block]) -> None:
        self._pairs = EntryPairs(self.context, blocks)

    def follow(self, old: Sequence[Block], new: Sequence[Block]) -> set[int]:
        return self._pairs.follow()

    def evidence(self, signal: str, candidate: Candidate, **features: float) -> Evidence:
        has_variants = self.dialect.links.has_variants
        sharers = math.log(candidate.sharers / 2)
        return Evidence(signal, overlap=1, sharers=sharers, has_variants=has_variants, **features)

    def find(self, block: Block) -> Iterator[Finding]:
        best = dict[int, tuple[Evidence, Pair]]()
        weighed = ((each, self.weigh(each)) for each in self._pairs.candidates(block, self.are_spelt_alike))
        hopeful = {each: evidence for each, evidence in weighed if evidence and self.is_wanted(evidence)}
        for pair, hope in zip(self._pairs.read(block, list(hopeful)), hopeful.values(), strict=True):
            features, owner = self.compare(pair), pair.later.entry.owner
            if features is not None and not _are_linked(pair) and (shared := self._features(pair))["overlap"]:
                evidence = hope.plus(**features, **shared)
                if owner not in best or evidence.score > best[owner][0].score:
                    best[owner] = evidence, pair
        for evidence, pair in best.values():
            if self.is_wanted(evidence):
                entry, words = pair.later.entry, self.word(pair, evidence)
                yield Finding(entry, *entry.tag_span(0), evidence, *words, twin=pair.earlier.entry)

    def _features(self, pair: Pair) -> dict[str, float]:
        later, earlier = pair
        own, theirs = meanings(later).keys(), meanings(earlier).keys()
        grammar = later.contradictions(earlier, "grammar")
        return {
            "overlap": len(own & theirs) / max(min(len(own), len(theirs)), 1),
            "other_meanings": math.log1p(min(len(own - theirs), len(theirs - own))),
            "other_grammar": any(has_few_values(self.context.model, key) for key in grammar),
            "other_words": bool(later.contradictions(earlier, "definition", "note", "etymology")),
            "other_label": later.all("label") != earlier.all("label"),
        }


def _are_linked(pair: Pair) -> bool:
    """Whether one entry points at the other, which shows that its editor knew of both."""
    return any(
        {name.lstrip("#") for names in one.all("reference") for name in [names, *names.split()]}
        & other.all("id")
        or (one.word != other.word and other.word in one.all("link", "form", "headword"))
        for one, other in (pair, pair[::-1])
    )
