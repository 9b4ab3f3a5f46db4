"""Pairs of dictionaries that differ in one small thing: one is as its editor meant it, and the other is not.

A guard against a false alarm is shown by both. Without the mistake, the silence might have any cause.
"""

import re
from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

import pytest

from agreeing import book
from dictionaries import tei

# The entry that differs. In `book` it is a noun, in the middle of a letter.
ODD = 136


class Twins(NamedTuple):
    # Makes a dictionary of either of the next two.
    make: Callable[[Any], str]
    meant: Any
    mistaken: Any
    # Whether the mistake is weak evidence, which is listed only on request. What is meant is not even then.
    is_weak: bool = False


def cases(tables):
    """For `parametrize`, from a table of named twins for each check."""
    return [
        pytest.param(name, Twins(*row), id=f"{name}: {title}")
        for name, table in tables.items()
        for title, row in table.items()
    ]


def assert_only_the_mistake_is_found(check, name, twins):
    def reasons(variant):
        findings = check(twins.make(variant), select=[name], top=50 if twins.is_weak else None)
        return [finding.reason for finding in findings]

    assert reasons(twins.meant) == []
    assert reasons(twins.mistaken) != []


def sub(pattern, replacement):
    return lambda entry: re.sub(pattern, replacement, entry, count=1, flags=re.DOTALL)


@cache
def _split(make, count):
    """The entries, with what stands before and after them."""
    return re.split(r"(?=<entry )|(?<=</entry>)(?!\s*<entry )", make() if make is book else make(count))


def changed(pattern, usual=None, make=tei, count=200, every=1):
    """A maker of dictionaries that writes its argument for the pattern in the odd entry.

    `usual` is written in the others, or in one of `every` few. It may be a list, to take turns from.
    Both may have the pattern's groups, `{n}` for the entry's number and `{word}` for its headword.
    """
    usual, pattern = [usual] if isinstance(usual, str) else usual, re.compile(pattern, re.DOTALL)

    def written(entry, number, text):
        word = re.search(r"<(?:orth|text)>(\w*)", entry)[1]
        entry, times = pattern.subn(text.replace("{n}", str(number)).replace("{word}", word), entry, count=1)
        assert times, f"entry {number} has no {pattern.pattern}"
        return entry

    def dictionary(odd):
        head, *entries, tail = _split(make, count)
        for number, entry in enumerate(entries):
            if number == ODD:
                entries[number] = written(entry, number, odd)
            elif usual and number % every == 0:
                entries[number] = written(entry, number, usual[number // every % len(usual)])
        return "".join([head, *entries, tail])

    return dictionary


def text_of(element, usual=None, **options):
    """As `changed`, for the text of the first such element."""
    return changed(rf"(?<=<{element}>)[^<]*", usual, **options)


def added(usual=None, make=tei, **options):
    """As `changed`, for more content at the end of the first sense."""
    return changed("(?=</sense>)", usual, make, **options)


def amid(odd, changer, *arguments, **options):
    """A maker of dictionaries whose odd entry is always the same. Its argument is what the others have."""
    return lambda usual: changer(*arguments, usual, **options)(odd)


def either(usual, odd):
    """A maker of dictionaries with one more element in each sense. Its argument is that element's name."""
    usual = [usual] if isinstance(usual, str) else usual
    return lambda name: added([f"<{name}>{each}</{name}>" for each in usual])(f"<{name}>{odd}</{name}>")
