"""Numbers in a sequence, as dictionaries write them: 2, II., (b), γ, 1.2 and 3a."""

import re
from functools import lru_cache
from typing import NamedTuple

_UNITS = ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"]
_ROMAN = [tens + units for tens in ("", "x", "xx", "xxx", "xl") for units in _UNITS]
_LATIN, _GREEK = ["", *"abcdefghijklmnopqrstuvwxyz"], ["", *"αβγδεζηθικλμνξοπρστυφχψω"]
_SERIES = [
    each for series in (_ROMAN, _LATIN, _GREEK) for each in (series, [name.upper() for name in series])
]
_ARABIC = -1
_WRITTEN = re.compile(
    r"(\s*[(\[]?(?:[0-9]{1,3}\.?(?=[^\W\d])|(?:\w{1,3}\.)+?(?=\w))??)([0-9]{1,3}|[^\W\d_]{1,7})([.)\]:°]*\s*)"
)


class Ordinal(NamedTuple):
    before: str
    # Its place in `_SERIES`, or `_ARABIC`.
    series: int
    value: int
    after: str

    def written(self, step: int = 0) -> str | None:
        """The number that comes so many steps later, if the series has one."""
        value = self.value + step
        if self.series == _ARABIC:
            return f"{self.before}{value}{self.after}"
        names = _SERIES[self.series]
        return self.before + names[value] + self.after if 0 < value < len(names) else None


@lru_cache(maxsize=1 << 12)
def readings(text: str) -> tuple[Ordinal, ...]:
    """There may be several, lowest first: `i` is a roman numeral and a letter."""
    found = _WRITTEN.fullmatch(text)
    if not found:
        return ()
    before, core, after = found.groups()
    if core.isdecimal():
        return (Ordinal(before, _ARABIC, int(core), after),)
    ordinals = (
        Ordinal(before, n, series.index(core), after) for n, series in enumerate(_SERIES) if core in series
    )
    return tuple(sorted(ordinals, key=lambda ordinal: ordinal.value))


def step_between(one: str, other: str) -> tuple[Ordinal, int] | None:
    """The first as it is best read, and how far on the second is; None if they are of different series."""
    steps = [
        # Many alphabets of labels have no j.
        (a, 1 if (one.strip("(). ") + other.strip("(). ")).lower() == "ik" else b.value - a.value)
        for a in readings(one)
        for b in readings(other)
        if a.series == b.series and a.before.strip("([ ") == b.before.strip("([ ")
    ]
    return min(steps, key=lambda pair: abs(pair[1] - 1), default=None)
