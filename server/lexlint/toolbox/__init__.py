"""Toolbox (Shoebox, MDF, SFM) files, presented as the XML that the rest of lexlint reads."""
