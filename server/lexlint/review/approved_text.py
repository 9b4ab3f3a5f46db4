"""Approved text is written whether or not a check still finds fault with its place."""

from collections.abc import Iterator, Set

from lexlint.dictionary.entry import Entry
from lexlint.dictionary.opening import Dictionary
from lexlint.engine.anchors import letters
from lexlint.engine.verdicts import Decision, Decisions
from lexlint.facts.entry_lookup import entries_with
from lexlint.findings import Finding, Fix
from lexlint.review.bulk import Left, if_importable
from lexlint.scoring import Evidence
from lexlint.xml.tree import Node


def corrections_due(
    dictionary: Dictionary, decisions: Decisions, wanted: Set[Decision]
) -> Iterator[tuple[Decision, Finding, Fix | Left]]:
    """Each that is not written yet, with a finding that stands for its place."""
    keys = {each.entry for each in wanted if each.entry is not None}
    for document in dictionary.documents if keys else ():
        for entry in entries_with(keys, document):
            on_entry = decisions.on_entry(entry.key)
            for decision in filter(wanted.__contains__, on_entry):
                if due := _due(decision, entry, on_entry):
                    yield decision, *due


def _due(decision: Decision, entry: Entry, others: list[Decision]) -> tuple[Finding, Fix | Left] | None:
    (nodes, is_exact), approval, anchor = decision.locate(entry), decision.approval, decision.anchor
    if not (nodes and anchor and approval and approval.passage):
        return None
    node = nodes[0]
    if any(_contradicts(each, decision, entry, node) for each in others):
        return None
    reason = f"{approval.title}."
    finding = Finding(entry, node.start, node.content_start, Evidence("certain"), decision.pattern, reason)
    finding.family = "text"
    if is_exact and (fix := approval.written_in(entry, node)):
        return finding, if_importable(finding, fix)
    texts, found = [anchor.text_in(entry, each) for each in nodes], letters(approval.passage.found)
    # Once it is written, or the place was corrected in another way, there is nothing to remind of.
    is_open = any(found in letters(text) for text in texts) and not any(map(approval.stands_in, texts))
    return (finding, Left.UNWRITABLE if is_exact else Left.CHANGED) if is_open else None


def _contradicts(one: Decision, other: Decision, entry: Entry, node: Node) -> bool:
    """As when the place was decided again after an edit, or under another check."""
    if not (one.anchor and other.anchor and one.anchor.mark == other.anchor.mark):
        return False
    is_rival = one.verdict == "intended" or one.approval not in (None, other.approval)
    return is_rival and one.locate(entry) == ([node], True)
