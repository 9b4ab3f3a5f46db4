"""A value is written in a script that its field and language hardly ever use.

    <gloss lang="en"><text>лодка</text></gloss>

Only whole values count: a foreign word inside a sentence is normal.

Fix: none. Either the language code is wrong or the text is in the wrong field.
"""

from collections.abc import Iterator
from functools import partial

from lexlint.arrays import Ints
from lexlint.facts.columns import Column, Role
from lexlint.facts.letters import Letters, script_of
from lexlint.rules.spots import Spot
from lexlint.rules.traits import Traits
from lexlint.wording import quoted


def _screen(letters: Letters) -> Iterator[tuple[str, Ints]]:
    scripts = sorted(set(map(script_of, letters.symbols)) - {""})
    present = {script: letters.has(partial(_is_in, script)) for script in scripts}
    alone = sum(present.values()) == 1
    for script, has_it in present.items():
        yield f"{script} script", (has_it & alone).nonzero()[0]


def _is_in(script: str, char: str) -> bool:
    return script_of(char) == script


def _locate(trait: str, value: str, column: Column) -> Spot | None:
    # One letter of another script is a symbol, or the name of that letter.
    return (
        Spot(0, len(value), f"{quoted(value)} is in {trait}.") if sum(map(str.isalpha, value)) > 1 else None
    )


_traits = Traits(__name__, _screen, _locate, 0.02, 5.0, (Role.TEXT,), is_suspect=False)
learn, find = _traits.learn, _traits.find
