"""The word lists and Hunspell dictionaries that a team names in lexlint.toml."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from lexlint import storage
from lexlint.checks.spelling import hunspell
from lexlint.checks.spelling.packed import as_text
from lexlint.checks.spelling.word_list import VETTED, WordList, made_of
from lexlint.errors import LexlintError

_SEPARATORS = re.compile(r"[\s,;\"'’-]+")


@dataclass
class TeamList:
    words: WordList
    # Each Hunspell dictionary's own test, which also knows compounds. It is slow.
    tests: list[Callable[[str], bool]]

    def accepts(self, word: str) -> bool:
        return any(test(word) or test(word.title()) for test in self.tests)


def team_list(paths: Sequence[Path]) -> TeamList:
    tests = [_hunspell(path).lookup for path in paths if _is_hunspell(path)]
    texts = (hunspell.forms_of(path) if _is_hunspell(path) else as_text(_plain_words(path)) for path in paths)
    return TeamList(made_of({VETTED: "".join(texts)}), tests)


def _is_hunspell(path: Path) -> bool:
    return path.suffix.lower() == ".dic"


def _plain_words(path: Path) -> list[str]:
    try:
        text = storage.read_bytes(path).decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise LexlintError(f"{path}:{line}: the word list is not UTF-8. Save it as UTF-8.") from None
    if "\0" in text:
        raise LexlintError(f"{path}: the word list is not UTF-8 text. Save it as UTF-8.")
    lines = (line.partition("#")[0] for line in text.splitlines())
    return [word for line in lines for word in _SEPARATORS.split(line) if word]


def _hunspell(path: Path) -> Any:
    from spylls.hunspell import Dictionary

    storage.read_bytes(path, 0)
    if not path.with_suffix(".aff").is_file():
        raise LexlintError(
            f"{path}: a Hunspell dictionary needs {path.with_suffix('.aff').name} beside it. "
            "If this is a plain list of words, let its name end in .txt."
        )
    try:
        return Dictionary.from_files(str(storage.resolved(path.parent) / path.stem))
    except Exception as error:  # spylls raises whatever its parser runs into.
        raise LexlintError(f"{path}: cannot be read as a Hunspell dictionary: {error}") from None
