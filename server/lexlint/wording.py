"""How numbers and users' text appear in messages."""

import unicodedata


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def quoted(text: str, limit: int = 50) -> str:
    shown = text if len(text) <= limit else text[: limit - 1] + "…"
    return "“" + "".join(char if char.isprintable() else " " for char in shown) + "”"


def character(char: str) -> str:
    name = f"U+{ord(char):04X} {unicodedata.name(char, '').lower()}".strip()
    is_visible = char.isprintable() and unicodedata.category(char)[0] not in "MZ"
    return f"“{char}” ({name})" if is_visible else name
