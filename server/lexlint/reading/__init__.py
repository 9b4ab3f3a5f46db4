"""Dictionary files as entries, and many entries at once as arrays."""
