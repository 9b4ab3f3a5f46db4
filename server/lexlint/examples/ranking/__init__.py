"""Puts both stages together, and chooses a varied few."""
