"""All that the checks have learned from a dictionary."""

from functools import cached_property

import msgspec

from lexlint.model.fields import FieldProfile
from lexlint.model.structure import StructureModel
from lexlint.model.usage import StructureCounts

# With fewer entries, nothing can be called unusual.
ENOUGH_ENTRIES = 30


class Model(msgspec.Struct, dict=True):
    format: str
    counts: StructureCounts
    fields: dict[str, FieldProfile]
    # What each check has counted for itself, by the check's name.
    habits: dict[str, dict[str, int]]

    @cached_property
    def structure(self) -> StructureModel:
        return StructureModel(self.counts)

    @property
    def is_too_small(self) -> bool:
        return self.counts.entries < ENOUGH_ENTRIES
