"""The number by which a reference in words picks one of several entries with the same headword."""

import re
from collections.abc import Iterator, Sequence

import numpy as np

from lexlint.arrays import Bools, Hashes, Ints, hash_texts
from lexlint.facts.block import Block, once_per_block
from lexlint.facts.ids import keyed_rows
from lexlint.facts.links import LinkKind, Links, headword_hashes, links_of
from lexlint.facts.queries import columns_at
from lexlint.facts.tables import Rows
from lexlint.findings import Finding
from lexlint.kinds.counts import Tally
from lexlint.kinds.link import Case, LinkRule
from lexlint.scoring import Evidence
from lexlint.wording import quoted

# A sense may be named after it: `ne_1.B`, `ne1B2`, `neB`.
_NUMBER = re.compile(r"(\D+?)(?:[ _]?([1-9][0-9]?)(?:[.,].*|[A-F][0-9]*)?|(?<=[^\W_A-Z])[A-F][0-9]*)")


def word_and_number(name: str) -> tuple[str, int]:
    return (found[1], int(found[2] or 0)) if (found := _NUMBER.fullmatch(name)) else (name, 0)


def _homographs(block: Block) -> Rows:
    nodes, numbers = list[int](), list[int]()
    for column in columns_at(block, *block.dialect.homograph):
        for node, value in zip(column.nodes.tolist(), column.values(), strict=True):
            if value.isdecimal() and len(value) < 3:
                nodes.append(node)
                numbers.append(int(value))
    at = np.array(nodes, np.int32)
    exact, words = (headword_hashes(block, is_exact)[block.entries_at(at)] for is_exact in (True, False))
    return keyed_rows(block, [(exact, at)]) | {"word": words, "number": np.array(numbers, int)}


@once_per_block
def _named(block: Block) -> tuple[Hashes, Ints]:
    """For each link, the word just as it is spelt, since `-a` is no homograph of `a`; and its number or 0."""
    links = links_of(block)
    words, numbers = [""] * len(links), np.zeros(len(links), int)
    for link in links.is_text.nonzero()[0].tolist():
        words[link], numbers[link] = word_and_number(links.name(link))
    return hash_texts(words), numbers


class WrongNumber(LinkRule):
    key, custom = "homograph-number", "give the number of a homograph that is there"

    def survey(self, blocks: Sequence[Block]) -> None:
        super().survey(blocks)
        self._table = self.context.index.table(_homographs, blocks)

    def follow(self, old: Sequence[Block], new: Sequence[Block]) -> set[int]:
        return self.network.citing(self._table.changed.get("word", np.zeros(0, np.uint64)))

    def test(self, block: Block, links: Links) -> tuple[Bools, Bools]:
        if not links.is_text.any() or not self.dialect.homograph:
            return np.zeros(len(links), bool), np.zeros(len(links), bool)
        words, named = _named(block)
        places, rows = self._table.join(words, "number")
        # A second digit may be the number of a sense.
        fits = (rows["number"] == named[places]) | (rows["number"] == named[places] // 10)
        is_kept = np.bincount(places[fits], minlength=len(links)) > 0
        has_several = links.is_text & (np.bincount(places, minlength=len(links)) > 1)
        return is_kept, has_several & ~is_kept & self.is_judged(named)

    def is_judged(self, named: Ints) -> Bools:
        return named > 0

    def weigh(self, kind: LinkKind, tally: Tally) -> Evidence:
        return Evidence("blind", rarity=tally.rarity()).or_ask(f"{kind.links} do not {self.custom}")

    def word(self, case: Case) -> Iterator[Finding]:
        words = _named(case.block)[0][case.number : case.number + 1]
        numbers = ", ".join(map(str, sorted(set(self._table.join(words, "number")[1]["number"].tolist()))))
        reason = (
            f"{quoted(self.target(case))} names no one entry: those with this headword are numbered "
            f"{numbers}. {case.tally} {case.kind.links} give such a number."
        )
        yield self.finding(case, reason, f"{self.key.replace('-', ' ')} in {case.kind.field.key}")


class NoNumber(WrongNumber):
    key, custom = "no-homograph-number", "say which of several homographs they mean"

    def is_judged(self, named: Ints) -> Bools:
        is_lacking: Bools = named == 0
        return is_lacking
