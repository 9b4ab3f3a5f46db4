"""Dictionary files as documents and entries, with their settings, and which files belong together."""
