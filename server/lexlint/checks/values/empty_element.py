"""An element holds nothing, where others of its name hold something.

    <example></example>

This is reported however often it happens, since exports leave hundreds of them. Left alone are
elements that are always empty in this dictionary, marks such as `<oRef/>`, references and what holds one,
and labels that say something by their attributes, such as `<lang xml:lang="fr"/>` or
`<etymology type="borrowed"/>`.
Any other element with attributes but no text is reported if nearly all others of its kind have text.

Fix: remove it, unless its parent nearly always has one; then it needs filling in.
"""

import math
from collections.abc import Iterator
from functools import partial

import numpy as np

from lexlint.facts.block import Block
from lexlint.facts.columns import Role
from lexlint.facts.events import TOP
from lexlint.findings import Finding, Harm, no_fixes
from lexlint.kinds.conventions import CASES, counts_evidence
from lexlint.kinds.counts import Counts
from lexlint.kinds.rule import Check, Rule
from lexlint.kinds.spots import removal
from lexlint.scoring import Evidence
from lexlint.xml.tokens import attributes_of, name_of, start_tag

_TELLING = ("label", "grammar", "part-of-speech", "etymology", "bookkeeping")
# An element has text, or only attributes, or neither.
_STATES = "text", "values", "empty"


class _Empty(Rule):
    key, needs_norm = "empty-element", False

    def learn(self, block: Block) -> Counts:
        states = np.where(block.contents.has_text, 0, np.where(block.contents.has_values, 1, 2))
        sizes, counts = np.bincount(block.token.astype(np.int64) * 3 + states), Counts()
        for kind in sizes.nonzero()[0].tolist():
            counts.add((CASES, block.tokens[kind // 3]), {_STATES[kind % 3]: int(sizes[kind])})
        return counts

    def _weigh(self, block: Block, token: str, has_values: bool) -> Evidence | None:
        text, values, empty = (self.norm(CASES, token)[state] for state in _STATES)
        is_typed = bool(attributes_of(token))
        is_telling = (is_typed or has_values) and block.dialect.purpose_of([token]) in _TELLING
        if name_of(token) in block.dialect.marks or is_telling or not text + values * (not has_values):
            return None
        if has_values:
            return counts_evidence("empty/values", values, text)
        # Where most are empty, being there may be all that they have to say.
        return Evidence("empty/blank", most=max(math.log(max(empty, 1) / (text + values)), 0), typed=is_typed)

    def find(self, block: Block) -> Iterator[Finding]:
        contents = block.contents
        nodes = (~contents.has_text).nonzero()[0]
        kinds = block.token[nodes].astype(np.int64) * 2 + contents.has_values[nodes]
        weighed = {
            kind: evidence
            for kind in np.bincount(kinds).nonzero()[0].tolist()
            if (evidence := self._weigh(block, block.tokens[kind // 2], bool(kind % 2)))
            and self.is_wanted(evidence)
        }
        if not weighed:
            return
        listed = nodes[np.isin(kinds, [kind for kind in weighed if weighed[kind].is_listed])]
        outermost = np.isin(kinds, list(weighed)) & ~np.isin(block.parent[nodes], listed)
        references = (column for column in block.columns if column.field.role is Role.REFERENCE)
        pointers = np.concatenate([nodes[:0], *(each.nodes[each.is_filled] for each in references)])
        outermost &= ~np.isin(nodes, np.concatenate([pointers, block.parent[pointers]]))
        for node, kind in zip(nodes[outermost].tolist(), kinds[outermost].tolist(), strict=True):
            if not _is_a_space(block, node):
                yield self._finding(block, node, weighed[kind])

    def _finding(self, block: Block, node: int, evidence: Evidence) -> Finding:
        token, parent = block.token_of(node), block.token_of(block.parent[node])
        is_blank, (entry, start, end) = not block.contents.has_values[node], block.start_tag(node)
        norm = self.norm(CASES, token)
        alike = max(norm["empty" if is_blank else "values"], 1)
        total = alike + norm["text"] + (norm["values"] if is_blank else 0)
        is_needed = parent == TOP or self.context.model.usage.always_holds(parent, token)
        reason = (
            f"This {start_tag(token)} {'is empty' if is_blank else 'has no text in it'}. "
            f"{alike:,} of {total:,} {'is' if alike == 1 else 'are'} like this. "
            f"Fill it in{'' if is_needed else ', or remove it'}."
        )
        pattern = f"{token} in {parent}" if is_blank else f"{token} without text in {parent}"
        # A start tag with anything in it may be saying something.
        is_bare = b"=" not in entry.data[start:end]
        fixes = partial(removal, entry, start, "empty", self.context, is_bare) if is_blank else no_fixes
        finding = Finding(entry, start, end, evidence, pattern, reason, no_fixes if is_needed else fixes)
        finding.is_whole, finding.is_absence = is_blank, True
        finding.rests_on_counts = not is_blank or evidence.features["most"] > 0
        finding.harm = Harm.GRAVE if is_needed else Harm.ORDINARY if alike < 20 else Harm.COSMETIC
        return finding


def _is_a_space(block: Block, node: int) -> bool:
    """In running text, the space that an element holds may be all that parts two words."""
    if not block.contents.is_inline[node]:
        return False
    entry, start, end = block.start_tag(node)
    return entry.data[end : entry.root.at(start).content_end].isspace()


CHECK = Check("empty-element", "text", __doc__, (_Empty,))
