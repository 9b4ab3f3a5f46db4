"""How numbers and users' text appear in messages."""

import re
import unicodedata

_UNPRINTABLE = re.compile(r"[\0-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")
# What to call a character that cannot be shown by itself, by its Unicode category.
_UNSEEN = {
    "Co": "a private character of some font",
    "Cn": "an unknown character",
    "C": "an invisible character",
    "M": "a mark on a letter",
    "Z": "a kind of space",
}


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def printable(text: str) -> str:
    """A dictionary's text must not move the cursor or change the colours."""
    return _UNPRINTABLE.sub(" ", text)


def how_often(number: int) -> str:
    return "once" if number == 1 else f"{number:,} times"


def quoted(text: str, limit: int = 50) -> str:
    shown = text if len(text) <= limit else text[: limit - 1] + "…"
    if not shown.isprintable():
        # As a space, it would make one word look like two.
        shown = shown.replace("\N{SOFT HYPHEN}", "⟨soft hyphen⟩")
        shown = "".join(char if char.isprintable() else " " for char in shown)
    return f"“{shown}”"


def excerpt(text: str, start: int, end: int, reach: int = 20) -> str:
    """Quotes a stretch with the whole words near it, and with dots where the text goes on."""
    end = min(end, start + 3 * reach)
    is_short = len(text) <= 2.5 * reach
    first, last = (0, len(text)) if is_short else (max(start - reach, 0), end + reach)
    if first:
        first = text.find(" ", first - 1, max(start - 1, 0)) + 1 or first
    if last < len(text) and (space := text.rfind(" ", end + 1, last + 1)) > 0:
        last = space
    shown = f"{'…' if first else ''}{text[first:last]}{'…' if last < len(text) else ''}"
    return quoted(shown, len(shown))


def character(char: str) -> str:
    category, name = (
        unicodedata.category(char),
        f"U+{ord(char):04X} {unicodedata.name(char, '').lower()}".strip(),
    )
    kind = _UNSEEN.get(category) or _UNSEEN.get(category[0])
    return f"{kind} ({name})" if kind else f"“{char}” ({name})"
