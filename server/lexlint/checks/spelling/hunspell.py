"""Writes out the forms of a Hunspell dictionary. spylls reads its rules."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, partial
from pathlib import Path
from typing import Any

from lexlint.checks.spelling.packed import as_text

# A stem, its flags, and perhaps a description.
_LINE = re.compile(r"^([^/\s][^/\t\n]*?)(?:/(\S*).*|\t.*| \w\w:.*| *)$", re.MULTILINE)
_ONE_OF = re.compile(r"\[.*?\]")
# Affixes can make billions of forms. Only so many letters of them are written out.
_MOST_LETTERS = 50_000_000


def forms_of(path: Path) -> str:
    """The stems, and each with a prefix, a suffix or both. A NUL follows each form."""
    parts, size = list[str](), 0
    for part in _forms(path):
        parts.append(part)
        if (size := size + len(part)) > _MOST_LETTERS:
            break
    return "".join(parts)


def _forms(path: Path) -> Iterator[str]:
    """Each affix is put on all its stems at once, which is many times quicker than stem by stem."""
    from spylls.hunspell.readers import FileReader, read_aff

    reader = FileReader(str(path.with_suffix(".aff")))
    rules, context = read_aff(reader)
    reader.io.close()
    bound = {rules.NEEDAFFIX, rules.ONLYINCOMPOUND, rules.CIRCUMFIX, rules.FORBIDDENWORD}
    by_flags, by_suffix, forbidden = defaultdict(list), defaultdict[str, list[str]](list), set[str]()
    for stem, flags in _LINE.findall(path.read_text(context.encoding, "replace").partition("\n")[2]):
        by_flags[flags].append(stem)
    prefixed = []
    for written, stems in by_flags.items():
        flags = sorted(set(context.parse_flags(written)))
        if rules.FORBIDDENWORD in flags:
            forbidden.update(stems)
        elif rules.ONLYINCOMPOUND not in flags:
            if bound.isdisjoint(flags):
                yield as_text(stems)
            crossing = []
            for prefix in (each for flag in flags for each in rules.PFX.get(flag, ())):
                if bound.isdisjoint(prefix.flags):
                    forms = [prefix.add + each.removeprefix(prefix.strip) for each in _fit(prefix, stems)]
                    prefixed += forms
                    crossing += forms if prefix.crossproduct else []
            for flag in flags:
                by_suffix[flag] += stems
                by_suffix[flag] += crossing if flag in rules.SFX and rules.SFX[flag][0].crossproduct else []
    yield _without(forbidden, as_text(prefixed))
    for flag, stems in by_suffix.items():
        cut: dict[tuple[str, str], str] = {}
        by_ending = cache(partial(_by_ending, stems))
        for suffix in rules.SFX.get(flag, ()):
            if (key := (suffix.condition, suffix.strip)) not in cut:
                alike = by_ending(len(_ONE_OF.sub(".", suffix.condition)))
                fitting = (stem for ending in _fit(suffix, alike) for stem in alike[ending])
                cut[key] = as_text([stem.removesuffix(suffix.strip) for stem in fitting])
            if bound.isdisjoint(suffix.flags):
                yield _without(forbidden, cut[key].replace("\0", f"{suffix.add}\0"))


def _by_ending(stems: list[str], letters: int) -> dict[str, list[str]]:
    alike = defaultdict(list)
    for stem in stems:
        alike[stem[-letters:]].append(stem)
    return alike


def _fit(affix: Any, stems: Iterable[str]) -> Iterator[str]:
    return filter(affix.cond_regexp.search, stems)


def _without(forbidden: set[str], text: str) -> str:
    return as_text([each for each in text.split("\0")[:-1] if each not in forbidden]) if forbidden else text
