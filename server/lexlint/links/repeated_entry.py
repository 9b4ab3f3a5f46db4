"""An entry says what an earlier entry says, in this file or another of the dictionary.

Ids, dates and homograph numbers are not compared. Two entries that share only their headword are
homographs, and are not reported.

Fix: none, since other entries may refer to either.
"""

from collections.abc import Iterator

from lexlint.checks import Check
from lexlint.facts.block import Block
from lexlint.findings import Finding
from lexlint.links.unique_rule import Keys, Repeat, UniqueRule
from lexlint.scoring import Evidence
from lexlint.xml.tokens import start_tag


class Copy(UniqueRule):
    def keys(self, block: Block) -> Iterator[Keys]:
        has_text = block.contents.has_text[block.roots]
        yield Keys(block.contents.entry_hashes[has_text], block.roots[has_text])

    def word(self, repeat: Repeat) -> Iterator[Finding]:
        token = repeat.block.token_of(repeat.node)
        reason = f"This {start_tag(token)} repeats an earlier one word for word. Keep one of them."
        found = Finding(
            *repeat.block.start_tag(repeat.node), Evidence("repeat/copy"), token, reason, is_whole=True
        )
        yield self.paired(found, repeat)


CHECK = Check("repeated-entry", "text", __doc__, (Copy,))
