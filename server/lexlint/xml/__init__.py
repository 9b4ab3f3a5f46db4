"""XML as text: encodings, lines, record boundaries, syntax, trees with offsets, and splices."""
