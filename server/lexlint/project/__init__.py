"""Files, settings and stored models: the only layer that reads the disk for the engine or holds state."""
