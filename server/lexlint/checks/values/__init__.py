"""The kinds of rule, for values, text and references."""
