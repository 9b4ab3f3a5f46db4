"""Misspelt words, and lost or stray spaces inside the text."""
