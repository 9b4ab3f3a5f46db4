"""The sizes past which a dictionary is refused, or too small. Nesting and entity limits are libxml2's."""

FILE_BYTES = 1_000_000_000
ENTRY_BYTES = 5_000_000
NESTING = 256
# Distinct tags, with the attributes that are part of them. Real dictionaries have under a hundred.
TOKENS = 2_000
# With fewer entries, nothing can be called unusual.
ENOUGH_ENTRIES = 30
