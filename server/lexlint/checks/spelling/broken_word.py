"""A space stands inside a word.

    <def>a small fern beside the lan tern</def>

Reported: two pieces that make a known word, where at least one of them is no word by itself.

Fix: remove the space.
"""

from collections.abc import Iterator

import numpy as np

from lexlint.checks.spelling.mending import finding_of
from lexlint.checks.spelling.packed import fold
from lexlint.checks.spelling.places import Page, ReadsPages
from lexlint.findings import Finding
from lexlint.kinds.rule import Check
from lexlint.scoring import Evidence
from lexlint.wording import quoted

# Lists have nearly every run of a few letters as some word. Under this Zipf value it says little.
_RARE = 3.0
_SHORTEST = 5


class BrokenWords(ReadsPages):
    def find_on(self, page: Page) -> Iterator[Finding]:
        tokens, lexicon = page.tokens, page.lexicon
        is_odd = ~page.is_known
        if lexicon.rarest:
            is_odd |= (tokens.lengths < _SHORTEST) & (lexicon.attestation(tokens.hashes) < _RARE)
        is_odd = is_odd[tokens.labels]
        firsts = tokens.before_a_space((is_odd[:-1] | is_odd[1:]).nonzero()[0])
        labels = tokens.labels[np.stack([firsts, firsts + 1])]
        parts, lengths = tokens.hashes[labels], tokens.lengths[labels]
        joined = tokens.joined(firsts)
        kept = (lexicon.is_known(joined) & (lengths.sum(axis=0) >= _SHORTEST)).nonzero()[0]
        if not len(kept):
            return
        firsts, parts, joined = firsts[kept], parts[:, kept], joined[kept]
        zipfs = np.maximum(lexicon.commonness(parts), lexicon.attestation(parts))
        features = {
            # Of the whole word, over the two pieces meeting by chance.
            "odds": np.clip(lexicon.commonness(joined) - (np.maximum(zipfs, 1).sum(axis=0) - 9), 0, 10) - 5,
            "gap": np.clip(lexicon.commonness(joined) - zipfs.min(axis=0), -2, 4),
            "usage": np.log1p(lexicon.uses[joined]),
            "repeats": np.log(np.maximum(lexicon.uses[parts].min(axis=0), 1)),
            "apart": np.log(np.maximum(lexicon.apart[joined], 1)),
            "words": lexicon.is_stem(parts).sum(axis=0),
        }
        signal = "broken" if lexicon.main else "broken/unlisted"
        for number, place in enumerate(page.places(firsts, words=2)):
            if not place.is_a_plain_word:
                continue
            whole = "".join(place.text.split())
            evidence = Evidence(signal, **{name: float(each[number]) for name, each in features.items()})
            evidence = evidence.plus(**place.evidence(), meant_nearby=fold(whole) in place.entry_words)
            if self.is_wanted(evidence) and not all(map(page.speller.accepts, place.text.split())):
                reason = f"{quoted(place.text)} looks like {quoted(whole)} with a space in it."
                pattern = f"a space inside a word in {page.column.field.key}"
                yield place.offer_as_right(finding_of(place, evidence, pattern, reason, [whole]))


CHECK = Check("broken-word", "text", __doc__, (BrokenWords,))
