"""An entry breaks a rule that the team has stated in lexlint.toml.

    <sense><gloss lang="en"><text>heron</text></gloss></sense>

That breaks this rule:

    [[rule]]
    name = "portuguese-gloss"
    message = "Every sense needs a gloss in Portuguese."
    context = "sense"
    assert = "gloss[@lang='pt']"

`lexlint rules` lists the conventions that the dictionary follows, and `--pin` makes one a rule with no
XPath to type. A rule holds in a dictionary of any size, however often it is broken. An entry that is
too large for a rule is listed as not checked. [Rules](../rules.md) says what a rule can do.

Fix: none.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np

from lexlint.arrays import Bools
from lexlint.dictionary import files
from lexlint.dictionary.entry import Entry, documents_of
from lexlint.dictionary.opening import Dictionary
from lexlint.facts.block import Block
from lexlint.findings import Finding
from lexlint.kinds.rule import Check, Context, Rule
from lexlint.scoring import Evidence
from lexlint.wording import quoted
from lexlint.xml import markup
from lexlint.xml.tokens import name_of

if TYPE_CHECKING:
    from lexlint.checks.stated.batches import Batch
    from lexlint.checks.stated.reading import Stated, Written


class _Stated(Rule):
    needs_norm = False

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._rules = rules_of(context.dictionary)
        self._names: set[str] = set()

    def survey(self, blocks: Sequence[Block]) -> None:
        self._names |= {name_of(token) for block in blocks for token in block.tokens}

    def follow(self, old: Sequence[Block], new: Sequence[Block]) -> list[int]:
        self.survey(new)
        return []

    def find(self, block: Block) -> Iterator[Finding]:
        if not self._rules:
            return
        batch, certain = batch_of(block), Evidence("certain")
        for rule, documents in self._rules:
            outcome = rule.test.run(batch, entries_in(block, documents))
            name, message = rule.written.name, rule.written.message
            unchecked = (
                f"This entry was not checked against the rule {quoted(name)}, which would take too long. "
                "Make the rule simpler."
            )
            for places, pattern, reason in (
                (outcome.failures, name, " ".join(message.split())),
                ([(number, 0) for number in outcome.unchecked], f"{name} (not checked)", unchecked),
            ):
                for number, ordinal in places:
                    entry = block.entry(number)
                    yield Finding(
                        entry, *_start_tag(entry, ordinal), certain, pattern, reason, is_demanded=True
                    )

    def notes(self) -> Iterator[str]:
        known = self._names | self.context.dictionary.dialect.layout
        for rule, _ in self._rules:
            lacking = [[name for name in names if name not in known] for names in rule.test.needs]
            if all(lacking):
                name = quoted(rule.written.name)
                yield f"the rule {name} tests nothing: no entry has an element {quoted(lacking[0][0])}."


def rules_of(dictionary: Dictionary) -> list[tuple["Stated", set[int]]]:
    """Those that hold in it, each with the numbers of its documents. With none, nothing is loaded."""
    if not dictionary.settings.rule:
        return []
    from lexlint.checks.stated.reading import stated_rules

    rules = ((rule, documents_under(rule.written, dictionary)) for rule in stated_rules(dictionary.settings))
    return [(rule, documents) for rule, documents in rules if documents]


def documents_under(rule: "Written", dictionary: Dictionary) -> set[int]:
    return {
        document.number
        for document in dictionary.documents
        if rule.format in ("", dictionary.dialect.name)
        if not rule.files or files.matches(document.path, rule.files, dictionary.settings)
    }


def entries_in(block: Block, documents: set[int]) -> Bools:
    return np.isin(documents_of(block.owners), list(documents))


def batch_of(block: Block) -> "Batch":
    from lexlint.checks.stated.batches import Batch

    return Batch(block.texts(), block.entry(0).document.surroundings)


def _start_tag(entry: Entry, ordinal: int) -> tuple[int, int]:
    tag = markup.TAG.match(entry.data, _tag_starts(entry.data)[ordinal] if ordinal else 0)
    assert tag
    return tag.span()


@lru_cache(maxsize=4)
def _tag_starts(data: bytes) -> list[int]:
    """Unlike the other checks, a rule sees page layout."""
    return [found.start() for found in re.finditer(rb"<[^/]", markup.mask(data, frozenset()))]


CHECK = Check("stated-rule", "value", __doc__, (_Stated,))
