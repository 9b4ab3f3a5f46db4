"""The tree model, and the repairs that explain what surprises it."""
