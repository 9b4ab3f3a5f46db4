"""A proofreader for dictionaries."""
