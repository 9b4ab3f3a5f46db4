"""The kinds of rule that checks are made of."""
