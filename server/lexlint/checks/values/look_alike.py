"""A word has a character that only looks like the one that is meant.

    “a small fеrn”    (the е is Cyrillic)

Such a word looks right but is never found by a search. An orthography that borrows a letter, as
many borrow Greek β or χ, does so often and is left alone, and so is the IPA.

A language or field may also use two characters for one: ’ and ', g and ɡ, : and ː, = and ⸗, ə and ǝ. The
rarer is reported, or asked about if it is common.

Fix: write the letter in the word's own script, or the commoner character.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from functools import cache, cached_property

import msgspec
import numpy as np

from lexlint import storage
from lexlint.arrays import distinct
from lexlint.checks.values.unseen_characters import RivalCharacters
from lexlint.facts.block import Block
from lexlint.facts.columns import Column
from lexlint.facts.folding import composed
from lexlint.facts.letters import script_of, texts_of
from lexlint.facts.notation import Notation
from lexlint.findings import FLOOD, Harm
from lexlint.kinds.rule import Check
from lexlint.kinds.spots import Spot
from lexlint.kinds.traits import Suspects, TraitRule
from lexlint.wording import character, quoted

_WORD = re.compile(r"(?:[^\W_]|[\u0300-\u036f])+")
# Scripts that are written without spaces stand next to any other.
_UNSPACED = {"", "Han", "Thai", "Lao", "Khmer", "Myanmar", "Tibetan"}


@cache
def _confusables() -> dict[str, msgspec.Raw]:
    data = storage.package_file("confusable_homoglyphs", "confusables.json").read_bytes()
    return msgspec.json.decode(data, type=dict[str, msgspec.Raw])


@cache
def _twins(char: str, script: str) -> list[str]:
    """The letters of the script that Unicode lists as confusable with this one, with its accents."""

    def alike(letter: str) -> set[str]:
        return {each["c"] for each in msgspec.json.decode(_confusables().get(letter, b"[]"))}

    base, *marks = list(unicodedata.normalize("NFD", char))
    # The list leads from each letter to one model letter, and from that to all the others.
    near = alike(base).union(*map(alike, alike(base)))
    fitting = (each for each in near if len(each) == 1 and script_of(each) == script)
    same_case = (each for each in fitting if each.isupper() == base.isupper())
    return sorted(composed(each + "".join(marks)) for each in same_case)


class _LookAlikes(TraitRule):
    check, name = "look-alike", "two scripts in one word"

    def applies_to(self, column: Column) -> bool:
        return self.context.notation(column.field) is Notation.CODE or super().applies_to(column)

    def screen(self, block: Block) -> Iterator[Suspects]:
        for letters in texts_of(block):
            own = "" if letters.column.data.isascii() else self._script_of(letters.column)
            scripts = [script_of(char) for char in letters.symbols] if own else []
            if set(scripts) - _UNSPACED - {own}:
                # A digit takes the part of the field's own script, as in a page number such as 12a.
                scripts = [
                    own if char.isdigit() else each
                    for char, each in zip(letters.symbols, scripts, strict=True)
                ]
                numbers = {
                    script: number for number, script in enumerate(sorted(set(scripts) - _UNSPACED), 1)
                }
                spread = letters.spread(np.array([numbers.get(script, 0) for script in scripts], np.uint8))
                meets = (spread[:-1] != spread[1:]) & (spread[:-1] > 0) & (spread[1:] > 0)
                yield Suspects(letters.column, distinct(letters.rows_at(meets.nonzero()[0])))

    def _script_of(self, column: Column) -> str:
        return self.profile(column.field).script or "Latin"

    @cached_property
    def _borrowed(self) -> set[tuple[str, str]]:
        """The letters that the headwords often have, each after their script. Any field may quote them."""
        return {
            (profile.script, char)
            for profile in self.context.model.fields.values()
            if profile.purpose == "headword"
            for char, count in profile.characters.items()
            if count >= max(FLOOD, profile.count / 100)
        }

    def locate(self, value: str, column: Column) -> Iterator[Spot]:
        usual, known = self._script_of(column), self.profile(column.field).characters
        for word in _WORD.finditer(value):
            scripts = Counter(usual if char.isdigit() else script_of(char) for char in word[0])
            if all(script_of(char) in ("", usual) or (usual, char) in self._borrowed for char in word[0]):
                continue
            choices = sorted(set(scripts) - _UNSPACED, key=lambda each: (-scripts[each], each != usual, each))
            for own in choices if len(choices) > 1 else ():
                strangers = [char for char in word[0] if script_of(char) not in ("", own)]
                twins = {
                    char: max(_twins(char, own), key=lambda twin: known.get(twin, 0), default="")
                    for char in strangers
                }
                if strangers and len(strangers) * 2 <= len(word[0]) and all(twins.values()):
                    is_new = not all(twin in known for twin in twins.values())
                    if is_new and own == "Latin" and set(strangers) <= set("βθχ"):
                        break  # The IPA has these, and so have spellings that are made from it.
                    is_known = all(len(twin) == 1 for twin in twins.values())
                    yield Spot(
                        *word.span(),
                        f"The {own} word {quoted(word[0])} holds {character(strangers[0])}. "
                        "Retype it in one script.",
                        word[0].translate(str.maketrans(twins)) if is_known else None,
                        f"Write it all in {own} letters",
                        is_sure=own == usual and len(word[0]) > 2 * len(strangers) and not is_new,
                        features={"short": len(word[0]) <= 2 * len(strangers), "new_twin": is_new},
                    )
                    break


CHECK = Check("look-alike", "text", __doc__, (_LookAlikes, RivalCharacters), Harm.GRAVE)
