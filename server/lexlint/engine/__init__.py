"""From entries, a model and decisions to ranked findings. Nothing here reads or writes a file."""
