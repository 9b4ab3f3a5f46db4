"""What a lost reference is offered in its place."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rapidfuzz.distance import OSA

from dictionaries import tei
from lexlint.checks.links.near_targets import NearWords, slips_allowed
from lexlint.facts.folding import folded

word = st.text("abcA-語", max_size=9)


@settings(derandomize=True, max_examples=200)
@given(word, st.lists(word, max_size=5, unique=True))
def test_every_word_within_the_allowed_slips_is_found(lost, headwords):
    found = NearWords("".join(f"{each}\0" for each in headwords)).of(lost)
    near = [each for each in headwords if OSA.distance(lost, each) <= 2]
    wanted = {w for w in near if OSA.distance(lost, w) <= slips_allowed(lost) or folded(w) == folded(lost)}
    assert wanted <= set(found) <= set(near)


@pytest.mark.parametrize(
    ("lost", "ids", "titles"),
    [
        ("marsh-s-strom", ["marsh-s-storm", "marsh-s-stream", "marsh-s-stone"], ["“marsh-s-storm”"]),
        ("marsh-s-Storm", ["marsh-s-storm", "marsh-s-stork"], ["“marsh-s-storm”"]),
        ("marsh-s-stor", ["marsh-s-storm", "marsh-s-stork"], ["“marsh-s-stork”", "“marsh-s-storm”"]),
        ("marsh-00120-n", ["marsh-00121-n", "marsh-00122-n"], []),
        ("marsh-00120-n", ["marsh-00177-n"], []),
        ("marsh-00120-n", ["marsh-00210-n", "marsh-00177-n"], ["“marsh-00210-n”"]),
        ("marsh-0012-m", ["marsh-0012-n", "marsh-0013-m"], ["“marsh-0012-n”"]),
        ("caf\u00e9-1", ["cafe\u0301-1"], ["“cafe\u0301-1”, whose accents are encoded in another way"]),
        ("storm\u200b", ["storm"], ["“storm”, without an invisible character (U+200B zero width space)"]),
        (
            "st\u043erm",
            ["storm"],
            ["“storm”, with “o” (U+006F latin small letter o) for “\u043e” (U+043E cyrillic small letter o)"],
        ),
        (
            f"{'a' * 60}-stoorm",
            [f"{'a' * 60}-storm"],
            [f"“{'a' * 49}…”, without “o” (U+006F latin small letter o)"],
        ),
    ],
)
def test_only_the_nearest_ids_are_offered_and_unseen_differences_are_named(check, lost, ids, titles):
    changes = {n: ("<sense>", f'<sense xml:id="{each}">') for n, each in enumerate(ids)}
    (finding,) = check(tei(40, changes | {20: ("#e25", f"#{lost}")}), select=["dangling-reference"])
    assert [fix.title.removeprefix("Point at ") for fix in finding.fixes] == titles
