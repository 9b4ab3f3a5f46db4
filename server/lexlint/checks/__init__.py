"""The checks. Each observes and words; the kinds of rule do the rest."""
