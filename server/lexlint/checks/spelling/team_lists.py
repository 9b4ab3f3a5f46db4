"""The word lists and Hunspell dictionaries that a team names in lexlint.toml."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import Any

from lexlint import storage
from lexlint.checks.spelling.word_list import VETTED, WordList, arrays_of
from lexlint.errors import LexlintError

# Hunspell's affixes can make billions of forms. Only so many are offered as fixes, but all are accepted.
_MOST_FORMS = 2_000_000
_SEPARATORS = re.compile(r"[\s,;\"'’-]+")


@dataclass
class TeamList:
    words: WordList
    # Each Hunspell dictionary's own test, which also knows compounds. It is slow.
    tests: list[Callable[[str], bool]]

    def accepts(self, word: str) -> bool:
        return any(test(word) or test(word.title()) for test in self.tests)


def team_list(paths: Sequence[Path]) -> TeamList:
    dictionaries = [_hunspell(path) for path in paths if _is_hunspell(path)]
    plain = (_plain_words(path) for path in paths if not _is_hunspell(path))
    forms = (islice(forms_of(each), _MOST_FORMS) for each in dictionaries)
    return TeamList(
        WordList(arrays_of({VETTED: chain(*plain, *forms)}).__getitem__),
        [each.lookup for each in dictionaries],
    )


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


def forms_of(dictionary: Any) -> Iterator[str]:
    """The stems, and then each with one affix."""
    rules = dictionary.aff
    bound = {rules.NEEDAFFIX, rules.ONLYINCOMPOUND, rules.CIRCUMFIX, rules.FORBIDDENWORD}
    stems = [each for each in dictionary.dic.words if each.stem]
    forbidden = {each.stem for each in stems if rules.FORBIDDENWORD in each.flags}
    yield from (each.stem for each in stems if bound.isdisjoint(each.flags))
    for each in stems:
        stem = each.stem
        for flag in () if {rules.ONLYINCOMPOUND, rules.FORBIDDENWORD} & each.flags else sorted(each.flags):
            for affixes, is_suffix in ((rules.SFX, True), (rules.PFX, False)):
                for affix in affixes.get(flag, ()):
                    if bound.isdisjoint(affix.flags) and affix.cond_regexp.search(stem):
                        form = (
                            stem.removesuffix(affix.strip) + affix.add
                            if is_suffix
                            else affix.add + stem.removeprefix(affix.strip)
                        )
                        if form not in forbidden:
                            yield form
