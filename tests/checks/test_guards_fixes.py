"""Which fixes may be made in bulk, and what is judged by the rest of its kind."""

import re

import pytest

from dictionaries import tei
from twins import ODD, changed, text_of


@pytest.mark.parametrize(
    ("word", "is_sure"),
    [("h\u0435ron", True), ("\u043en", False), ("\u0430 \u0440\u0435\u043aa", False)],
    ids=["one stranger", "half of them", "a word of another script"],
)
def test_a_look_alike_is_sure_only_in_a_word_of_the_usual_script(check, word, is_sure):
    [finding] = check(text_of("def")(f"a small {word} near the reed"), select=["look-alike"], top=5)
    assert [each.is_sure for each in finding.fixes] == [is_sure]


@pytest.mark.parametrize(("name", "is_sure"), [("qoute", True), ("emph", False)])
def test_only_a_misspelt_name_is_surely_changed(check, name, is_sure):
    [finding] = check(changed("<quote>(.*?)</quote>")(rf"<{name}>\1</{name}>"), select=["structure"], top=1)
    assert (finding.fixes[0].title, finding.fixes[0].is_sure) == ("Change to <quote>", is_sure)


def test_a_new_order_in_running_text_is_no_surprise(check):
    def prose(*names):
        return lambda text: re.sub(
            "(?s)<sense>.*</sense>", f"<sense>{''.join(f'see <{n}>reed</{n}> ' for n in names)}</sense>", text
        )

    changes = {n: prose("def", "bibl", "foreign") for n in range(400)} | {ODD: prose("def", "foreign")}
    changes |= {n: prose("def", "bibl") for n in range(0, 400, 3)} | {
        n: prose("def") for n in range(2, 400, 9)
    }
    assert [each.entry.serial for each in check(tei(400, changes), select=["structure"], top=5)] == []


@pytest.mark.parametrize(("letter", "count"), [("o\u0300", 0), ("e\u0301", 5)])
def test_a_letter_that_is_always_written_apart_is_not_judged_by_others(check, letter, count):
    changes = {n: ("<def>", f"<def>{letter if n < 5 else 'é'} ") for n in range(200)}
    assert len(check(tei(changes=changes), select=["mixed-normalisation"])) == count
