"""The short cut to similar headwords loses none that could be offered."""

from hypothesis import given, settings
from hypothesis import strategies as st
from rapidfuzz.distance import OSA

from lexlint.checks.links.near_words import NearWords, slips_allowed
from lexlint.facts.folding import folded

word = st.text("abcA-語", max_size=9)


@settings(derandomize=True, max_examples=200)
@given(word, st.lists(word, max_size=5, unique=True))
def test_every_word_within_the_allowed_slips_is_found(lost, headwords):
    found = NearWords("".join(f"{each}\0" for each in headwords)).of(lost)
    near = [each for each in headwords if OSA.distance(lost, each) <= 2]
    wanted = {w for w in near if OSA.distance(lost, w) <= slips_allowed(lost) or folded(w) == folded(lost)}
    assert wanted <= set(found) <= set(near)
