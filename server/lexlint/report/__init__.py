"""Findings as text, JSON, SARIF, CSV and HTML."""
