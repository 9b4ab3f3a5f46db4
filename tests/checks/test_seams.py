"""Spaces and marks where running text meets an element."""

import re

import pytest

from dictionaries import tei
from outcomes import fixed, summary

USUAL = "a fern; <hi>cf.</hi> the reed, <term>sedge</term>"
SELECT = ["glued-words", "stray-punctuation", "stray-space"]


def book(changes, usual=USUAL):
    def put(text):
        return lambda entry: re.sub("<def>.*</def>", f"<def>{text}</def>", entry)

    return tei(300, {n: put(changes.get(n, usual)) for n in range(300)})


@pytest.mark.parametrize(
    ("wrong", "name", "marked"),
    [
        ("a fern;<hi>cf.</hi> the reed, <term>sedge</term>", "glued-words", ";"),
        ("a fern; <hi>cf.</hi>the reed, <term>sedge</term>", "glued-words", "t"),
        ("a fern; <hi>cf.</hi>. the reed, <term>sedge</term>", "stray-punctuation", "."),
    ],
)
def test_a_slip_at_a_seam_is_found_and_mended(check, wrong, name, marked):
    (finding,) = check(book({70: wrong}), select=SELECT)
    assert summary([finding]) == [(name, 70, marked)]
    assert fixed(finding) == book({})


@pytest.mark.parametrize(
    "right",
    [
        "a fern; <hi>cf.</hi> the reed<term>mace</term>",
        "a fern; <hi>cf.</hi> the reed,<lb/><term>sedge</term>",
        "a fern; <hi>cf.</hi> the reed 1,<term>2</term>",
        "a fern; <hi>cf.</hi>.. the reed, <term>sedge</term>",
        "a fern;\n<hi>cf.</hi>\nthe reed, <term>sedge</term>",
    ],
)
def test_what_only_looks_wrong(check, right):
    assert check(book({70: right}), select=SELECT) == []


def test_a_book_that_sets_its_elements_close_is_left_alone(check):
    assert (
        check(book({70: USUAL}, usual="a fern;<hi>cf.</hi>the reed,<term>sedge</term>"), select=SELECT) == []
    )


def test_a_line_break_inside_a_reference_is_a_space(check):
    usual = "a fern, as in <ref>Mark 12:11</ref>"
    (finding,) = check(book({70: "a fern, as in <ref>Mark 12:\n11</ref>"}, usual), select=SELECT)
    assert fixed(finding) == book({}, usual)
