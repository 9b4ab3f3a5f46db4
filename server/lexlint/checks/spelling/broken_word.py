"""A space stands inside a word.

    <def>a small fern beside the lan tern</def>

Reported: two pieces that make a known word, where at least one of them is no word by itself. Two words
that the language writes as one ("grand father") are reported where the dictionary mostly does so too.
Elsewhere they may be its style, and those of a field with many slips are asked about together, if there are
five or more. So are English ones with a hyphen ("grand-son").

Fix: remove the space or the hyphen.
"""

from collections.abc import Iterator

import numpy as np

from lexlint.arrays import Bools, Floats, Ints
from lexlint.checks.spelling.lexicon import PARTICLE_ZIPF
from lexlint.checks.spelling.mending import finding_of
from lexlint.checks.spelling.packed import fold
from lexlint.checks.spelling.readings import weighed
from lexlint.checks.spelling.word_list import SMALL, VETTED
from lexlint.checks.spelling.word_places import HYPHENS, Page, ReadsPages
from lexlint.findings import Finding
from lexlint.kinds.rule import Check
from lexlint.scoring import DOUBTFUL, EVEN_ODDS, Evidence, weights_of
from lexlint.wording import quoted

# Lists have nearly every run of a few letters as some word. Under this Zipf value it says little.
_RARE = 3.0
_SHORTEST, _SHORTEST_PART = 5, 3
# From the first Zipf value on, a word is rather a particle or a pronoun than the head of a compound.
# From the second on it makes many phrases, such as "far away", and the dictionary must join them too.
_GRAMMATICAL, _EVERYDAY = 5.9, 5.4
# From this Zipf value on, a compound has settled as one word.
_SETTLED = 3.5
_SENTENCES = ("example", "example-translation")
# The log of how much more often the dictionary must write a compound as one word, for a finding.
_MOSTLY = 1.0
_OF_A_PLACE = ("alone", "meant_nearby", "echo", "copied")


class BrokenWords(ReadsPages):
    def find_on(self, page: Page) -> Iterator[Finding]:
        tokens, lexicon = page.tokens, page.lexicon
        if not page.speller.can_judge:
            return
        firsts = page.is_spaced.nonzero()[0]
        firsts = firsts[lexicon.all_words.find(tokens.joined(firsts))[0]]
        labels, joined = tokens.labels[np.stack([firsts, firsts + 1])], tokens.joined(firsts)
        parts, lengths = tokens.hashes[labels], tokens.lengths[labels]
        attested, is_odd = lexicon.attestation(parts), ~page.is_known[labels]
        if lexicon.rarest:
            is_odd |= (lengths < _SHORTEST) & (attested < _RARE)
        is_broken = is_odd.any(axis=0) & lexicon.is_known(joined) & (lengths.sum(axis=0) >= _SHORTEST)
        is_compound = ~is_odd.any(axis=0) & (lengths.min(axis=0) >= _SHORTEST_PART) & bool(lexicon.rarest)
        is_compound &= (lexicon.entries(joined) & (SMALL | VETTED) > SMALL) & (attested[1] < _GRAMMATICAL)
        is_compound &= attested[0] < PARTICLE_ZIPF
        is_plain = attested[1] < _EVERYDAY
        if page.column.field.purpose in _SENTENCES:  # There two words may meet by chance.
            is_plain &= lexicon.attestation(joined) >= _SETTLED
        is_compound &= is_plain | (lexicon.uses[joined] > lexicon.apart[joined])
        if not (is_broken | is_compound).any():
            return
        zipfs, whole = np.maximum(lexicon.commonness(parts), attested), lexicon.commonness(joined)
        features = {
            # Of the whole word, over the two pieces meeting by chance.
            "odds": np.clip(whole - (np.maximum(zipfs, 1).sum(axis=0) - 9), 0, 10) - 5,
            "gap": np.clip(whole - zipfs.min(axis=0), -2, 4),
            "usage": np.log1p(lexicon.uses[joined]),
            "apart": np.log(np.maximum(lexicon.apart[joined], 1)),
        }
        of_pieces = {
            "repeats": np.log(np.maximum(lexicon.uses[parts].min(axis=0), 1)),
            "words": lexicon.is_stem(parts).sum(axis=0),
        }
        signal = "broken" if lexicon.main else "broken/unlisted"
        yield from self._findings(page, signal, firsts, is_broken, features | of_pieces)
        features["commonest"] = np.maximum(zipfs[0] - 5, 0)
        features |= {name: np.full(len(firsts), value) for name, value in page.roughness.items()}
        # They are many, so only those are looked at that their place could make doubtful.
        gains = sum(max(weight, 0) for name, weight in weights_of("compound").items() if name in _OF_A_PLACE)
        is_compound &= EVEN_ODDS + weighed("compound", features) + gains >= min(self.context.floor, DOUBTFUL)
        yield from self._findings(page, "compound", firsts, is_compound, features)

    def _findings(
        self, page: Page, signal: str, firsts: Ints, chosen: Bools, features: dict[str, Floats]
    ) -> Iterator[Finding]:
        language = page.speller.language
        for row, place in zip(chosen.nonzero()[0], page.places(firsts[chosen], words=2), strict=True):
            first, second = place.text.split()
            whole = first + (second.lower() if language.traits.nouns and first.istitle() else second)
            if whole[1:] != whole[1:].lower() or not place.is_whole:
                continue
            here = place.evidence() | {"meant_nearby": fold(whole) in place.entry_words}
            evidence = Evidence(signal, **{name: float(each[row]) for name, each in features.items()} | here)
            reason = "looks like {} with a space in it"
            pattern = f"a space inside a word in {page.column.field.key}"
            if signal == "compound":
                if evidence.is_listed and features["usage"][row] < features["apart"][row] + _MOSTLY:
                    evidence = Evidence("open-compound")
                evidence = evidence.or_ask(f"compounds in {language.name} are written as two words")
                reason = "is mostly written as one word, {}"
                pattern = f"a compound in two words ({language.tag})"
            elif page.speller.accepts(first) and page.speller.accepts(second):
                continue
            if self.is_wanted(evidence):
                reason = f"{quoted(place.text)} {reason.format(quoted(whole))}."
                finding = finding_of(place, evidence, pattern, reason, [whole])
                finding.rests_on_counts = signal == "compound" and not evidence.is_listed
                yield place.offer_as_right(finding)


class HyphenatedCompounds(ReadsPages):
    def find_on(self, page: Page) -> Iterator[Finding]:
        tokens, lexicon = page.tokens, page.lexicon
        if page.speller.language.tag != "en" or not (lexicon.main and page.has_glosses):
            return
        firsts = tokens.before(HYPHENS.__contains__)
        joined, labels = tokens.joined(firsts), tokens.labels[np.stack([firsts, firsts + 1])]
        is_one = (lexicon.entries(joined) & (SMALL | VETTED) > SMALL) & page.is_known[labels].all(axis=0)
        is_one &= tokens.lengths[labels].min(axis=0) >= _SHORTEST_PART
        is_one &= lexicon.attestation(tokens.hashes[labels[1]]) < _EVERYDAY
        is_one &= lexicon.attestation(joined) >= _SETTLED
        evidence = Evidence("open-compound").or_ask("compounds in English are written with a hyphen")
        for place in page.places(firsts[is_one], words=2):
            if place.is_a_plain_word:
                whole = "".join(char for char in place.text if char not in HYPHENS)
                reason = f"{quoted(place.text)} is mostly written as one word, {quoted(whole)}."
                finding = finding_of(place, evidence, "a compound with a hyphen (en)", reason, [whole])
                finding.rests_on_counts = True
                yield place.offer_as_right(finding)


CHECK = Check("broken-word", "text", __doc__, (BrokenWords, HyphenatedCompounds))
