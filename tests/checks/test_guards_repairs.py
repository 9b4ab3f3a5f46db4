"""Where a structural repair holds back, each beside the like case in which it does not."""

import re

import pytest

from dictionaries import lift, tei
from lexlint.checks.structure.likelihood import is_misspelt
from outcomes import fixed


@pytest.fixture
def found(check):
    return lambda text: check(text, select=["structure"])


def titles(finding):
    return [fix.title for fix in finding.fixes]


def test_another_code_of_three_letters_is_another_language():
    assert not is_misspelt("cit[lang=fer]", "cit[lang=fre]")
    assert is_misspelt("cit[type=fer]", "cit[type=fre]")


def test_a_split_does_not_copy_a_guid_or_a_date(found):
    text = re.sub(r'</entry>\n<entry [^>]*_11" guid[^>]*>\n', "", lift())
    [finding] = found(text)
    assert re.search(r'</entry>\n<entry id="\w+_10-2">\n', fixed(finding))


def test_halves_are_not_joined_if_an_attribute_would_be_lost(found):
    def cut(attribute):
        whole = tei().replace("</orth>", "</orth><pron>ba</pron>")
        [finding] = found(
            whole.replace("</orth><pron>", f'</orth></form><form type="lemma"{attribute}><pron>', 1)
        )
        return titles(finding)

    join = 'Join with the <form type="lemma"> before it'
    assert join in cut("") and join not in cut(' n="2"')


def test_a_loose_sense_is_not_taken_in_past_a_heading(found):
    def between(before):
        text = re.sub(r"(?s)(<sense.*?</sense>)\s*</entry>", rf"</entry>{before}\1", tei(), count=1)
        return [title for each in found(text) for title in titles(each)]

    assert "Move into the entry before it" in between("")
    assert "Move into the entry before it" not in between("<head>B</head>")


def test_many_entries_without_a_sense_are_left_to_the_check_for_incomplete_ones(found):
    def without_senses(count):
        return found(re.sub("(?s)<sense.*?</sense>", "", tei(2000), count=count))

    assert [each.check for each in without_senses(2)] == ["missing-element"] * 2
    assert without_senses(11) == []


def test_an_empty_element_that_points_elsewhere_lacks_nothing(check):
    def score(attribute):
        text = re.sub(
            '(?s)<cit type="trans".*?</cit>',
            lambda m: m[0][: m[0].index(">")] + f"{attribute}/>",
            tei(),
            count=1,
        )
        return check(text, select=["structure"], top=1)[0].score

    assert score(' corresp="#e2"') < score(' n="2"')


def test_no_repair_amid_running_text_is_sure(found):
    def misspelt(around):
        text = tei().replace("</sense>", f"<note>{around}<hi>reed</hi>{around}</note></sense>")
        [finding] = found(text.replace("<hi>reed</hi>", "<hii>reed</hii>", 1))
        return finding.fixes[0]

    assert misspelt("").is_sure and not misspelt(" or ").is_sure
