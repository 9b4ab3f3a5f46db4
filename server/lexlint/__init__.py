"""A proofreader for XML dictionaries."""
