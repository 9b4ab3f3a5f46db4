"""Finds a headword in sentences, with what their corpus and dictionary teach about the language."""
