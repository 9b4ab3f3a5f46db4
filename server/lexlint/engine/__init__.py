"""From entries, a model and decisions to ranked findings; and how models and decisions are stored."""
