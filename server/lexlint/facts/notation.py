"""How the values of a field are written, which decides what can be wrong with them."""

from enum import Enum

from lexlint.dictionary.settings import Settings
from lexlint.facts.columns import Field, Role
from lexlint.facts.fields import FieldProfile


class Notation(Enum):
    # Whole values in a language's ordinary spelling.
    WORDS = "words"
    # Ordinary spelling, but each value is only a piece of a longer text.
    RUNNING_TEXT = "running-text"
    IPA = "ipa"
    # Beta Code, SAMPA and the like, in which signs and digits are parts of letters.
    TRANSLITERATION = "transliteration"
    # One value of a closed set.
    VALUE = "value"
    # Several values of a closed set.
    LIST = "list"
    # Names and abbreviations: an open set, however often its members recur.
    NAMES = "names"
    # Keys, citations and numbers.
    CODE = "code"
    # Logs, dates and file names, which no reader of the dictionary sees.
    BOOKKEEPING = "bookkeeping"


def notation_of(field: Field, profile: FieldProfile | None, settings: Settings) -> Notation:
    if field.purpose in ("bookkeeping", "file"):
        return Notation.BOOKKEEPING
    if field.purpose == "pronunciation" or "fonipa" in field.language:
        return Notation.IPA
    if field.purpose in ("name", "source"):
        return Notation.NAMES
    if profile and profile.values:
        return Notation.VALUE
    if field.role is Role.PROSE:
        return Notation.RUNNING_TEXT
    return Notation.WORDS if field.role is Role.TEXT else Notation.CODE
