"""Fields in XPath 1.0 without prefixes, and the names under which guidelines about them are known."""

import re
from collections.abc import Iterable

from lexlint.facts.columns import Field
from lexlint.facts.letters import is_word_character
from lexlint.formats.dialect import Dialect
from lexlint.xml.markup import local
from lexlint.xml.tokens import attributes_of, language_of, name_of


def literal(text: str) -> str:
    if "'" not in text:
        return f"'{text}'"
    return "concat('" + text.replace("'", "', \"'\", '") + "')"


def attribute(name: str) -> str:
    if ":" not in name or name.startswith("xml:"):
        return f"@{name}"
    return f"@*[local-name()={literal(local(name))}]"


def step(token: str) -> str:
    """An element with the attributes that its token has."""
    tests = (f"[{attribute(key)}={literal(value)}]" for key, value in attributes_of(token))
    return name_of(token) + "".join(tests)


def element(field: Field, dialect: Dialect) -> str:
    """The elements that hold the field's values, whether as text or in an attribute."""
    path = "/".join(map(step, field.path))
    if not field.language or field.language in map(language_of, field.path):
        return path
    code = literal(field.language)
    if dialect.language_sibling:
        return f"{path}[../{step(dialect.language_sibling)}/@*={code}]"
    return f"{path}[ancestor::*/@*[local-name()='lang']={code}]"


def whole_values(field: Field, dialect: Dialect) -> str:
    """Those of the field's elements that have no markup inside, and stand in no running text."""
    inner = "*/*" if dialect.carriers else "*"
    return element(field, dialect) + (
        "" if field.attribute else f"[not({inner} | ../text()[normalize-space()])]"
    )


def value(field: Field) -> str:
    """The value, seen from its element."""
    return f"normalize-space({attribute(field.attribute) if field.attribute else '.'})"


def below(field: Field, dialect: Dialect, test: str = "") -> str:
    """The field's elements that are filled, or pass a test, seen from an element around them."""
    return f"descendant-or-self::{element(field, dialect)}[{test or value(field)}]"


def any_of(tests: Iterable[str]) -> str:
    return " or ".join(sorted(set(tests)))


def guideline_name(*parts: Field | str) -> str:
    words = (part.key if isinstance(part, Field) else part for part in parts)
    text = re.sub(r"\[[^=\]]*=", " ", " ".join(words))
    return "-".join("".join(c if c.isalnum() or is_word_character(c) else " " for c in text).split())


def of_path(path: str) -> str:
    """One of a dialect's paths, seen from the entry."""
    steps, _, name = path.partition("@")
    return "/".join(
        filter(None, [".//" + "//".join(map(step, steps.split("/"))) if steps else "", name and f"@{name}"])
    )


def headword(dialect: Dialect) -> str:
    """The headword's text, seen from anywhere in its entry."""
    entry = f"ancestor-or-self::*[{any_of(f'self::{name}' for name in dialect.records)}][1]"
    paths = [of_path(path) for path in dialect.headword if not path.startswith("@")] or ["."]
    # Each path counts only in an entry that has nothing at the better ones.
    choices = (
        f"{entry}{''.join(f'[not({better})]' for better in paths[:rank])}/{path}"
        for rank, path in enumerate(paths)
    )
    return f"normalize-space({' | '.join(choices)})"
