"""A token is a tag with the attributes that shape its meaning: `cit[type=trans]`.

It holds no white space, so it is also a word of an ARPA file.
"""

import re
from collections.abc import Iterable
from functools import lru_cache
from urllib.parse import quote, unquote

from lexlint.xml.markup import escape

Attributes = tuple[tuple[str, str], ...]
_UNSAFE = re.compile(r"[\s\[\]%/@]")


def make_token(name: str, attributes: Iterable[tuple[str, str]]) -> str:
    return name + "".join(f"[{key}={_UNSAFE.sub(_percent, value)}]" for key, value in sorted(attributes))


def _percent(match: re.Match[str]) -> str:
    return quote(match[0], safe="")


@lru_cache(maxsize=1 << 16)
def name_of(token: str) -> str:
    return token.partition("[")[0]


@lru_cache(maxsize=1 << 16)
def attributes_of(token: str) -> Attributes:
    return tuple((key, unquote(value)) for key, value in re.findall(r"\[([^=]+)=([^\]]*)\]", token))


def names_a_language(attribute: str) -> bool:
    return attribute == "lang" or attribute.endswith((":lang", "_lang", "-lang"))


def language_of(token: str) -> str:
    return next((value for key, value in attributes_of(token) if names_a_language(key)), "")


@lru_cache(maxsize=1 << 12)
def start_tag(token: str, quote: str = '"', prefix: str = "") -> str:
    written = "".join(f" {key}={quote}{escape(value, quote)}{quote}" for key, value in attributes_of(token))
    return f"<{prefix}{name_of(token)}{written}>"
