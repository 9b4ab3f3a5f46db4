"""Measuring findings against what editors corrected."""
