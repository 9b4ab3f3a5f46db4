r"""The text still holds markup of the format that it was converted from.

    <text>to untie \ex kufungula \c V1</text>

Looked for: Toolbox markers such as `\ge` and `|fv{…}`, HTML tags and entities that have become
text, wiki links and templates, and UTF-8 that was read as Latin-1 (`Ã¤` for `ä`).

Fix: an entity that was escaped twice, or a misread letter, is written as its character.
The rest needs an editor.
"""

import html
import re
from collections.abc import Iterator

from lexlint.arrays import Ints, distinct
from lexlint.facts.columns import Column
from lexlint.facts.letters import Letters
from lexlint.rules.spots import Spot
from lexlint.rules.traits import Traits
from lexlint.wording import quoted

_ENTITY = "an entity"
_MARKUP = {
    "a Toolbox marker": r"\\(?<![^\s\0]\\)[a-z][a-z_0-9]{0,7}(?![^\s\0])",
    "a Toolbox style": r"\|(?:f[a-z]\{|[bi](?=[^|\0]{1,200}\|r))",
    "a tag": r"<(?:/[A-Za-z][\w:]*|br ?/?|(?:[biup]|em|sup|sub|span|font)(?: [^<>\0]{0,200})?(?=>[^\0]))>",
    _ENTITY: r"&(?:#\d{2,7}|#x[0-9A-Fa-f]{2,6}|[a-zA-Z]{2,8});",
    "a wiki link": r"\[\[[^\[\]\0]{1,200}\]\]",
    "a wiki template": r"\{\{[^{}\0]{1,200}\}\}",
}
_MISREAD = "a letter in the wrong encoding"
_LATIN_1 = re.compile("(?:[ÃÂÅ][\x80-\xbf])+")
_IN_BYTES = {trait: re.compile(pattern.encode()) for trait, pattern in _MARKUP.items()}


def _screen(letters: Letters) -> Iterator[tuple[str, Ints]]:
    for trait, pattern in _MARKUP.items():
        if pattern[pattern[0] == "\\"] in letters.symbols:
            yield trait, letters.rows_matching(_IN_BYTES[trait])
    after = letters.positions("ÃÂÅ".__contains__) + 1
    if len(after):
        yield _MISREAD, distinct(letters.rows_at(after[letters.table(_is_continuation)[letters.ids[after]]]))


def _is_continuation(char: str) -> bool:
    return "\x80" <= char <= "\xbf" and char not in "\xa0»"


def _locate(trait: str, value: str, column: Column) -> Spot | None:
    if trait == _MISREAD and (found := _LATIN_1.search(value)):
        meant = found[0].encode("latin-1").decode()
        return Spot(*found.span(), f"{quoted(found[0])} looks like {trait}.", meant, f"Write {quoted(meant)}")
    found = re.search(_MARKUP[trait], value)
    if not found or (trait == _ENTITY and html.unescape(found[0]) == found[0]):
        return None
    reason = f"{quoted(found[0])} looks like {trait} left in the text."
    if trait == _ENTITY:
        return Spot(
            *found.span(), reason, html.unescape(found[0]), f"Write {quoted(html.unescape(found[0]))}"
        )
    return Spot(*found.span(), reason)


_traits = Traits(__name__, _screen, _locate, 0.5, 5.5)
learn, find = _traits.learn, _traits.find
