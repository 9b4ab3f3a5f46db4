"""The names by which a dialect's users know its fields: `Gloss (en)` for `<gloss lang="en">`."""

import re
from functools import lru_cache

from lexlint.formats.dialect import Dialect
from lexlint.formats.markers import marker_of
from lexlint.formats.paths import ends_in
from lexlint.xml.markup import local
from lexlint.xml.tokens import attributes_of, language_of, name_of

_PLACEHOLDER = re.compile(r"{([^{}]+)}")


@lru_cache(maxsize=1 << 12)
def field_name(dialect: Dialect, path: tuple[str, ...], attribute: str = "") -> str:
    """Of the last of these tokens, or of its attribute. What the dialect does not name is called as it is."""
    named = tuple(token for token in path if name_of(token) not in dialect.carriers) or path[-1:]
    values = {local(key): value for key, value in attributes_of(named[-1]) if local(key) != "lang"}
    ending = _best_ending(dialect, named, "")
    name = dialect.names[ending] if ending else _as_written(dialect, name_of(named[-1]))
    told = {*_PLACEHOLDER.findall(name), *re.findall(r"\[([^=]+)=", ending.rpartition("/")[2])}
    name = _PLACEHOLDER.sub(lambda found: values.get(found[1], ""), name).strip() or name_of(named[-1])
    # A bare number would be taken for that of a sense.
    details = [
        f"{key} {value}" if value.isdigit() else value for key, value in values.items() if key not in told
    ]
    if own := attribute and attribute_name(dialect, named, attribute):
        # Where the attribute is named with its element, that name says it all.
        name = own if _best_ending(dialect, named, attribute).partition("@")[0] else f"{own} of {name}"
    details += [language for language in map(language_of, path) if language][-1:]
    said = ", ".join(dict.fromkeys(filter(None, details)))
    return f"{name} ({said})" if said else name


@lru_cache(maxsize=1 << 12)
def attribute_name(dialect: Dialect, path: tuple[str, ...], attribute: str) -> str:
    """Empty for the attribute that is simply its element's content."""
    ending = _best_ending(dialect, path, attribute)
    return dialect.names[ending] if ending else local(attribute)


def _as_written(dialect: Dialect, element: str) -> str:
    return element if dialect.has_tags else "\\" + marker_of(element.encode()).decode(errors="replace")


def _best_ending(dialect: Dialect, path: tuple[str, ...], attribute: str) -> str:
    fitting = (ending for ending in dialect.names if ends_in(path, local(attribute), ending))
    return max(fitting, key=lambda ending: (ending.count("/"), len(ending)), default="")
