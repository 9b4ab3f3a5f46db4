"""All that the checks have learned from a dictionary."""

from functools import cached_property

import msgspec

from lexlint.facts.fields import FieldProfile
from lexlint.facts.usage import StructureCounts, Usage
from lexlint.limits import ENOUGH_ENTRIES


class Model(msgspec.Struct, dict=True):
    format: str
    counts: StructureCounts
    fields: dict[str, FieldProfile]
    # What each rule has counted, by the rule's key. A rule that is not here has not been learned.
    habits: dict[str, dict[str, int]]

    @cached_property
    def usage(self) -> Usage:
        return Usage(self.counts)

    @cached_property
    def prose_share(self) -> float:
        """From 0 for a dictionary of fields to 1 for one of running text, such as a digitised book."""
        texts = {key: each.count for key, each in self.fields.items() if "@" not in key or each.characters}
        among_tags = sum(count for key, count in texts.items() if "/#prose" in key)
        return min(3 * among_tags / max(sum(texts.values()), 1), 1.0)

    def profile(self, key: str) -> FieldProfile:
        """An empty one for a field that is new, or that a lent model does not know."""
        return self.fields.get(key) or FieldProfile(key, "", 0)

    @property
    def is_too_small(self) -> bool:
        return self.counts.entries < ENOUGH_ENTRIES
