"""How the values of a field are written, which decides what can be wrong with them."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from enum import Enum

from lexlint.dictionary.opening import Dictionary
from lexlint.facts.columns import Field, Role
from lexlint.facts.fields import FieldProfile

# What no ordinary spelling has in every other word: marks of stress and length, and Beta Code's accents.
_IPA_MARKS, _ACCENT_SIGNS = "ˈˌː", "/\\="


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


class Notations(dict[Field, Notation]):
    """What the settings declare; failing that, what the field's purpose, language and values show."""

    def __init__(self, dictionary: Dictionary, profiles: Mapping[str, FieldProfile]) -> None:
        self._dialect, self._declared = dictionary.dialect, dictionary.settings.notation
        self._profiles = profiles
        # A field with few values is written like the others of its language.
        self._by_language: dict[str, Counter[str]] = defaultdict(Counter)
        for profile in profiles.values():
            if profile.language:
                self._by_language[profile.language].update(profile.characters)

    def __missing__(self, field: Field) -> Notation:
        declared = self._dialect.best_fit(self._declared, field.path, field.attribute)
        profile = self._profiles.get(field.key) or FieldProfile(str(field), field.language, 0)
        self[field] = Notation(declared) if declared else self._learned(field, profile)
        return self[field]

    def _learned(self, field: Field, profile: FieldProfile) -> Notation:
        subtags, characters = set(field.language.lower().split("-")), Counter(profile.characters)
        if field.purpose in ("bookkeeping", "file") or subtags & {"zxxx", "audio"}:
            return Notation.BOOKKEEPING
        if subtags & {"fonxsamp", "fonkirsh"} or _is_beta_code(self._by_language[field.language]):
            return Notation.TRANSLITERATION
        if field.purpose == "pronunciation" or "fonipa" in subtags:
            return (
                Notation.TRANSLITERATION if characters and all(map(str.isascii, characters)) else Notation.IPA
            )
        if field.purpose in ("name", "source"):
            return Notation.NAMES
        if profile.values:
            return _of_a_set(profile.values)
        if field.role is Role.PROSE:
            return Notation.RUNNING_TEXT
        if field.role is not Role.TEXT or field.purpose == "number":
            return Notation.CODE
        return _of_text(field, profile, characters)


def _of_a_set(values: Mapping[str, int]) -> Notation:
    several = [value for value in values if len(parts_of(value)) > 1]
    if sum(all(part in values for part in parts_of(value)) for value in several) * 2 > max(len(several), 2):
        return Notation.LIST
    is_open = len(values) > 100 and sum(value[:1].isupper() for value in values) > 0.8 * len(values)
    return Notation.NAMES if is_open else Notation.VALUE


def _of_text(field: Field, profile: FieldProfile, characters: Counter[str]) -> Notation:
    letters = _count(characters, str.isalpha)
    if sum(characters[mark] for mark in _IPA_MARKS) * 25 > letters and field.purpose != "headword":
        return Notation.IPA
    if _is_beta_code(characters):
        return Notation.TRANSLITERATION
    if _count(characters, str.isdigit) * 3 > letters and field.purpose != "headword":
        return Notation.CODE
    is_named = (
        field.purpose is None and 0 < profile.median <= 8 and _count(characters, str.isupper) * 4 > letters
    )
    return Notation.NAMES if is_named else Notation.WORDS


def parts_of(value: str) -> list[str]:
    """The members of a list of values."""
    return value.replace(",", " ").replace(";", " ").split()


def _is_beta_code(characters: Counter[str]) -> bool:
    letters, plain = _count(characters, str.isalpha), _count(characters, str.isascii)
    signs = sum(characters[sign] for sign in _ACCENT_SIGNS)
    return letters > 100 and signs * 15 > letters and plain > 0.98 * characters.total()


def _count(characters: Counter[str], test: Callable[[str], bool]) -> int:
    return sum(count for char, count in characters.items() if test(char))
