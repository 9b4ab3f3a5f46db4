"""A corpus's index, and searching it."""
