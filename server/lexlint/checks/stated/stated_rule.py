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

import glob
import re
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

import numpy as np

from lexlint.arrays import Bools
from lexlint.dictionary import files
from lexlint.dictionary.entry import Entry, documents_of
from lexlint.dictionary.opening import Dictionary
from lexlint.facts.block import Block
from lexlint.findings import Finding
from lexlint.formats.tags_in_words import in_words
from lexlint.kinds.rule import Check, Context, Rule
from lexlint.scoring import Evidence
from lexlint.wording import quoted
from lexlint.xml import markup
from lexlint.xml.tokens import name_of

if TYPE_CHECKING:
    from lexlint.checks.stated.batches import Batch
    from lexlint.checks.stated.rule_tables import Scope, Stated


class _Stated(Rule):
    needs_norm = False

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._all = _all_rules(context.dictionary)
        self._rules = [(rule, documents) for rule, documents in self._all if documents]
        # The numbers of the rules whose context has found nothing so far, and the entries not yet tried.
        self._idle, self._untried = set(range(len(self._rules))), set[int]()
        self._names: set[str] = set()

    def survey(self, blocks: Sequence[Block]) -> None:
        for block in blocks if self._rules else ():
            self._names.update(map(name_of, block.tokens))
            self._untried.update(block.owners.tolist())

    def follow(self, old: Sequence[Block], new: Sequence[Block]) -> list[int]:
        self._untried.difference_update(*(block.owners.tolist() for block in old))
        self.survey(new)
        return []

    def find(self, block: Block) -> Iterator[Finding]:
        if not self._rules:
            return
        batch = batch_of(block)
        self._untried.difference_update(block.owners.tolist())
        for index, (rule, documents) in enumerate(self._rules):
            outcome = rule.test.run(batch, entries_in(block, documents))
            if outcome.tested or outcome.unchecked:
                self._idle.discard(index)
            name, message = rule.written.name, " ".join(rule.written.message.split())
            for (number, ordinal), lacks in zip(outcome.failures, rule.lacks(batch, outcome), strict=True):
                yield _finding(block.entry(number), ordinal, name, message, lacks)
            for number in outcome.unchecked:
                reason = (
                    f"This entry was not checked against the rule {quoted(name)}, which would take too long. "
                    "Make the rule simpler."
                )
                yield _finding(block.entry(number), 0, f"{name} (not checked)", reason, [])

    def notes(self) -> Iterator[str]:
        known = self._names | self.context.dictionary.dialect.layout
        for rule, _ in (self._rules[index] for index in sorted(self._idle) if not self._untried):
            lacking = [[name for name in names if name not in known] for names in rule.test.needs]
            what = f"an element {quoted(lacking[0][0])}" if all(lacking) else quoted(rule.written.context)
            yield f"the rule {quoted(rule.written.name)} tests nothing: no entry has {what}."
        for written in self._without_files:
            named = ", ".join(map(quoted, written.files))
            yield f"the rule {quoted(written.name)} tests nothing: no file fits its `files`, {named}."

    @cached_property
    def _without_files(self) -> list["Scope"]:
        """As after a dictionary was renamed. A rule for another dictionary of the project is in order."""
        settings, format = self.context.dictionary.settings, self.context.dictionary.dialect.name
        unused = [rule.written for rule, documents in self._all if not documents]
        rules = [rule for rule in unused if rule.format in ("", format)]
        # A name that is there may be of a kind that no search of the folder gives, such as a zip.
        rules = [
            rule
            for rule in rules
            if not any(glob.glob(each, root_dir=settings.folder) for each in rule.files)  # noqa: PTH207
        ]
        for path in files.files_in(settings.folder, settings) if rules else ():
            if not (rules := [rule for rule in rules if not files.matches(path, rule.files, settings)]):
                break
        return list(rules)


def rules_of(dictionary: Dictionary) -> list[tuple["Stated", set[int]]]:
    """Those that hold in it, each with the numbers of its documents."""
    return [(rule, documents) for rule, documents in _all_rules(dictionary) if documents]


def _all_rules(dictionary: Dictionary) -> list[tuple["Stated", set[int]]]:
    """With none, nothing is loaded."""
    if not dictionary.settings.rule:
        return []
    from lexlint.checks.stated.rule_tables import stated_rules

    return [(rule, documents_under(rule.written, dictionary)) for rule in stated_rules(dictionary.settings)]


def documents_under(rule: "Scope", dictionary: Dictionary) -> set[int]:
    return {
        document.number
        for document in dictionary.documents
        if rule.format in ("", dictionary.dialect.name)
        if not rule.files or files.matches(document.path, rule.files, dictionary.settings)
    }


def entries_in(block: Block, documents: set[int]) -> Bools:
    numbers = documents_of(block.owners).tolist()
    return np.fromiter(map(documents.__contains__, numbers), bool, len(numbers))


def batch_of(block: Block) -> "Batch":
    from lexlint.checks.stated.batches import Batch

    return Batch(block.texts(), block.entry(0).document.surroundings)


def _finding(entry: Entry, ordinal: int, pattern: str, reason: str, lacks: list[str]) -> Finding:
    """At the start tag that is so many into the entry."""
    tag = markup.TAG.match(entry.data, _tag_starts(entry.data)[ordinal] if ordinal else 0)
    assert tag
    if lacks:
        name = markup.local(tag[2].decode())
        sentence = f" This <{name}> has no {', and no '.join(lacks)}."
        reason += in_words(entry.document.dialect, sentence, (name,))
    return Finding(entry, *tag.span(), Evidence("certain"), pattern, reason, is_demanded=True)


@lru_cache(maxsize=4)
def _tag_starts(data: bytes) -> list[int]:
    """Unlike the other checks, a rule sees page layout."""
    return [found.start() for found in re.finditer(rb"<[^/]", markup.mask(data, frozenset()))]


CHECK = Check("stated-rule", "value", __doc__, (_Stated,))
