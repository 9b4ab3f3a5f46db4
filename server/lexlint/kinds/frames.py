"""Rules for what lies outside the entries."""

from collections.abc import Iterable

from lexlint.dictionary.document import Document
from lexlint.facts.block import Block
from lexlint.findings import Finding
from lexlint.kinds.rule import Rule


class FrameRule(Rule):
    """Its findings belong to the entry FRAME, so their offsets count from the start of the file."""

    def find(self, block: Block) -> Iterable[Finding]:
        return ()

    def find_outside(self, document: Document) -> Iterable[Finding]:
        """An editor asks after every edit of the document."""
        raise NotImplementedError
