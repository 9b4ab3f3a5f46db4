"""The report as a working page, served to this computer's own browser."""
