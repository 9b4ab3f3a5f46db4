"""Ids and the references to them, across all files of a dictionary."""
