"""Tags that the rest of the dictionary does not lead one to expect. `search` serves them all."""
