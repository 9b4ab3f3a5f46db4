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

    @property
    def is_too_small(self) -> bool:
        return self.counts.entries < ENOUGH_ENTRIES
