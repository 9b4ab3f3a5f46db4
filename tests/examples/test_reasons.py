"""What the filter says of a sentence must be true."""

import pytest
from msgspec.structs import replace

from lexlint.errors import LexlintError
from lexlint.examples import Headword, Ranker, Sentence, load_rules
from lexlint.examples.text.language import frequency_lookup


def ranked(texts, headword, lang):
    headword = Headword(headword) if isinstance(headword, str) else headword
    return {each.sentence.text: each for each in Ranker(lang).rank(map(Sentence, texts), headword)}


def said(texts, headword, lang):
    return " ".join(ranked(texts, headword, lang)[texts[0]].reasons)


ABOUT_A_GOD = ["Dovi kome dari polu tika.", "Lemi mosu kati Dovi nosa.", "Wali rena pura Dovi tika."]


def test_a_capital_alone_drops_no_sentence():
    opening, inside, _ = map(ranked(ABOUT_A_GOD, "dovi", "qaa").get, ABOUT_A_GOD)
    assert (opening.keep, opening.span, inside.keep, inside.span) == (True, (0, 4), False, (15, 19))
    assert "‘Dovi’ has a capital, so it may be a name." in inside.reasons


def test_an_entrys_own_examples_show_that_it_takes_a_capital():
    headword = Headword("dovi", examples=("Kati Mosu Dovi Rena pura.",))
    found = ranked([*ABOUT_A_GOD, *headword.examples], headword, "qaa")
    assert all(each.span and "may be a name" not in " ".join(each.reasons) for each in found.values())


@pytest.mark.parametrize("lang", ["en", "und"])
def test_i_is_no_name(lang):
    assert "name" not in said(["I saw the bank.", "Then I think I like the bank."], "bank", lang)


@pytest.mark.parametrize("lang", ["en", "de", "qaa"])
@pytest.mark.parametrize("length", range(2, 9))
def test_no_sentence_is_both_too_short_and_nicely_short(lang, length):
    text = " ".join("Banks are closed today in most small towns".split()[:length]) + "."
    reasons = said([text], "Banks", lang)
    assert not ("Short, so" in reasons and "Short enough" in reasons)


def test_no_sentence_has_both_uncommon_words_and_only_everyday_ones():
    reasons = said(["The otter is in the water now."], "water", "en")
    assert "uncommon" in reasons and "everyday" not in reasons


def test_a_list_in_another_script_does_not_judge_a_transcription():
    assert "word list" not in said(["Mbāreḥ ruḥna ʕal bēt sawa bakkīr."], "bēt", "ar")


def test_a_word_that_the_texts_often_use_is_not_called_rare():
    texts = [f"We saw the {each} doonbye the river." for each in ("house", "boat", "mill")]
    assert "doonbye" in said(texts[:1], "river", "en")
    assert "doonbye" not in said(texts, "river", "en")


@pytest.mark.parametrize(
    ("text", "has_verb"),
    [
        ("Otters dig their dens.", True),
        ("Some birds line their dens with moss.", True),
        ("The fox guards its dens.", True),
        ("Who dug the dens?", True),
        ("Fish swim in the den.", True),
        ("The boy put a stone in the den.", True),
        ("My father and mother live in a den.", True),
        ("The dens of the otters.", False),
        ("A den of fish and sheep.", False),
    ],
)
def test_a_verb_is_known_by_its_place(text, has_verb):
    assert ("No main verb" not in said([text], "den", "en")) == has_verb


def test_traditional_characters_are_as_common_as_simplified_ones():
    frequency = frequency_lookup("zh")
    assert frequency("學校") == frequency("学校") > 1e-5


def test_a_model_from_other_defaults_still_goes_with_the_users_rules(model, write):
    rules = load_rules(write("a.toml", "[rules.short]\npenalty = 0.4"), "en")
    older = {name: replace(rule, reason="Once worded so.") for name, rule in rules.rules.items()}
    assert Ranker(model=replace(model, rules=replace(rules, rules=older)), rules=rules).lang == "en"
    with pytest.raises(LexlintError, match="other rules"):
        Ranker(model=model, rules=rules)
