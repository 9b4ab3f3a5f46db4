"""A reference in words that a reader can follow, but no program: it is not spelt just as its headword is."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from lexlint.arrays import Bools, hash_texts
from lexlint.checks.links.homograph_numbers import word_and_number
from lexlint.facts.block import Block
from lexlint.facts.folding import looked_up
from lexlint.facts.links import LinkKind, Links, links_of
from lexlint.findings import Finding
from lexlint.kinds.counts import Tally
from lexlint.kinds.link import Case, LinkRule
from lexlint.kinds.spots import replacement
from lexlint.scoring import Evidence
from lexlint.wording import quoted


class Inexact(LinkRule):
    key, custom = "exact-reference", "are spelt just as their headword is"

    def test(self, block: Block, links: Links) -> tuple[Bools, Bools]:
        if not links.is_text.any():
            return links.is_text, links.is_text
        places, forms = self.network.forms.join(links.targets, "spelling")
        is_found = links.is_text & (np.bincount(places, minlength=len(links)) > 0)
        spellings, is_exact = links.gathered(lambda column: column.hashes, np.uint64), np.zeros_like(is_found)
        is_exact[places[forms["spelling"] == spellings[places]]] = True
        # What is left may be one of a list, or have a number.
        rest = (is_found & ~is_exact).nonzero()[0]
        texts = list(map(links.name, rest.tolist()))
        for words in (texts, [word_and_number(text)[0] for text in texts]):
            spellings[rest] = hash_texts(words)
            is_exact[places[forms["spelling"] == spellings[places]]] = True
        return is_found & is_exact, is_found & ~is_exact

    def weigh(self, kind: LinkKind, tally: Tally) -> Evidence:
        return Evidence("blind/inexact", rarity=tally.rarity())

    def word(self, case: Case) -> Iterator[Finding]:
        word = word_and_number(name := self.target(case))[0]
        found = self.finding(case, "", f"inexact {case.kind.field.key}")
        owners = self.network.forms.owners(links_of(case.block).targets[[case.number]])
        entries = [self.context.index.twin(each, found.entry) for each in owners - {found.entry.owner}]
        # A reference need not repeat the ending or the number that follows a headword.
        near = {each.headword: each for each in sorted(entries, key=lambda entry: entry.key)}
        meant = [each for each in near if looked_up(each) == looked_up(word) and _is_bare(each)]
        if len(near) == len(meant) == 1 and _is_bare(word) and meant[0].split() != word.split():
            found.twin = near[meant[0]]
            found.reason = (
                f"{quoted(word)} is spelt {quoted(meant[0])} as a headword, so a search for one misses the "
                f"other. {case.tally} {case.kind.links} {self.custom}."
            )
            if found.entry.text(found.start, found.end) == name:
                text, title = name.replace(word, meant[0], 1), f"Point at {quoted(meant[0])}"
                found.propose = partial(replacement, found.start, found.end, text, "", title)
            yield found


def _is_bare(word: str) -> bool:
    return not any(char.isdigit() or char in ",・" for char in word)
