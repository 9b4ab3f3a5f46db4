"""Mistakes to plant in the invented dictionaries."""

import re

import dictionaries


def tei(count=1000, **options):
    """So large that a slip made three times is still far from usual."""
    return dictionaries.tei(count, **options)


def bare_pos(entry):
    return re.sub(r"<gramGrp>\s*(.*?)\s*</gramGrp>", r"\1", entry, flags=re.DOTALL)


def misspelt_def(entry):
    return entry.replace("def>", "dfe>")


def no_form(entry):
    return re.sub(r"\s*<form.*</form>", "", entry, flags=re.DOTALL)


def misspelt_gloss(entry):
    return entry.replace("<gloss", "<glos").replace("</gloss", "</glos")


def bare_ampersand(entry):
    return entry.replace("<def>a ", "<def>salt & a ")
