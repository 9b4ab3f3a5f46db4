"""Words and sentences in any language, with or without a tagger."""
