"""The files that hold sentences, and an editor's verdicts on them."""
