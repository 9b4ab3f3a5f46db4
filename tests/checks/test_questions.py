"""What may be a convention is asked about once, and the answer is a decision."""

import json

import pytest
from click.testing import CliRunner

import dictionaries
from lexlint import api
from lexlint.cli import lexlint
from lexlint.dictionary.opening import open_dictionaries
from lexlint.editing.live import LiveDictionary
from lexlint.engine import catalogue
from lexlint.engine.checking import Options, check_paths
from lexlint.engine.questions import MOST_QUESTIONS
from lexlint.engine.verdicts import Decisions
from lexlint.findings import FLOOD
from lexlint.kinds.rule import Check, Rule
from lexlint.kinds.spots import Spot, Value
from lexlint.review.comparison import Listing, differences
from lexlint.scoring import Evidence


class Marks(Rule):
    """A mark is `;` or `?` and a letter, which names its pattern. Those with `?` are too weak to list,
    and those with `!` to ask about.
    """

    def find(self, block):
        for column in (each for each in block.columns if each.field.purpose == "definition"):
            for value in (Value(block, column, row) for row in range(len(column.nodes))):
                if (sign := value.text[0]) in ";?!":
                    evidence = Evidence("paper", suspicion={";": 7, "?": 5, "!": 4}[sign])
                    evidence = evidence.or_ask("definitions have a mark") if sign != ";" else evidence
                    yield value.finding(
                        Spot(0, 1, "A mark in “a. b”. Remove it.", "", is_sure=True), evidence, value.text[1]
                    )


@pytest.fixture
def marked(tmp_path, monkeypatch):
    def write(marks, rests_on_counts=True):
        check = Check("mark", "text", "A mark.", (Marks,), rests_on_counts=rests_on_counts)
        monkeypatch.setitem(catalogue.CHECKS, "mark", check)
        monkeypatch.chdir(tmp_path)
        (tmp_path / "lexlint.toml").write_text('select = ["mark"]\n')
        changes = {n: ("<def>", f"<def>{mark} ") for n, mark in enumerate(marks)}
        (path := tmp_path / "marsh.tei").write_text(dictionaries.tei(changes=changes))
        return path

    return write


def run(*words):
    return CliRunner().invoke(lexlint, list(map(str, words)))


def test_a_question_stands_apart_and_leaves_the_exit_code(marked):
    path = marked(["?a"] * 7)
    text, report = run("check", path), json.loads(run("check", path, "--format", "json").stdout)
    [question] = report["questions"]
    assert (text.exit_code, report["findings"], len(question["places"])) == (0, [], 7)
    assert f"{question['id']}  7 definitions have a mark. Is that intended?" in text.stdout
    assert text.stdout.count("marsh.tei:") == 3
    assert [each.pattern for each in api.check(path).questions] == ["mark: a"]


@pytest.mark.parametrize(
    ("count", "rests_on_counts", "listed"),
    [(FLOOD - 1, True, FLOOD - 1), (FLOOD, True, 0), (FLOOD, False, FLOOD)],
)
def test_a_large_pattern_that_rests_on_counts_is_one_question(marked, count, rests_on_counts, listed):
    results = api.check(marked([";a"] * count, rests_on_counts))
    assert len(results.findings) == listed
    asked = f"{count} places are like this one: A mark in “a. b”. Is that intended?"
    assert [each.message for each in results.questions] == ([] if listed else [asked])


@pytest.mark.parametrize("mark", ["?a", ";a"])
@pytest.mark.parametrize(("verdict", "listed"), [("mistake", FLOOD), ("intended", 0)])
def test_an_answer_lists_or_silences_until_it_is_withdrawn(marked, mark, verdict, listed):
    path = marked([mark] * FLOOD)
    [question] = api.check(path).questions
    assert run("decisions", "answer", question.id, verdict, "-d", path).exit_code == 0
    after = api.check(path)
    assert (len(after.findings), after.questions) == (listed, [])
    assert run("decisions", "withdraw", question.id).exit_code == 0
    assert api.check(path).questions == [question]


@pytest.mark.parametrize("mark", ["?a", ";a"])
def test_an_answer_lists_no_place_that_was_too_weak_to_be_asked_about(marked, mark):
    path = marked([mark] * FLOOD + ["!a"] * 9)
    run("decisions", "answer", api.check(path).questions[0].id, "mistake", "-d", path)
    assert len(api.check(path).findings) == FLOOD
    assert f"Wrote {FLOOD} findings" in run("check", path, "-o", "report.html").stderr


def test_an_answer_makes_no_place_new(marked):
    path = marked(["?a"] * 7)
    before = Listing.of(check_paths([path], Options()))
    run("decisions", "answer", api.check(path).questions[0].id, "mistake", "-d", path)
    later = check_paths([marked(["?a"] * 8)], Options())
    assert len(later.findings) == 8 and differences(before, Listing.of(later), later) == ({7}, set(), set())


def test_an_answer_holds_for_its_dictionary_alone(marked):
    path = marked(["?a"] * 5)
    (other := path.with_name("fen.tei")).write_text(path.read_text().replace("Marsh words", "Fen words"))
    run("decisions", "answer", api.check(path).questions[0].id, "intended", "-d", path)
    assert (len(api.check(path).questions), len(api.check(other).questions)) == (0, 1)


@pytest.mark.parametrize(("rests_on_counts", "asked"), [(True, 0), (False, 1)])
def test_a_few_doubtful_places_are_asked_about_only_on_other_evidence(marked, rests_on_counts, asked):
    assert len(api.check(marked(["?a"] * 2, rests_on_counts)).questions) == asked


def test_an_unknown_id_stores_nothing(marked):
    path = marked(["?a"] * 5)
    done = run("decisions", "answer", api.check(path).questions[0].id, "f00", "mistake")
    assert done.exit_code == 2
    assert "“f00”" in done.stderr
    assert len(api.check(path).questions) == 1


def test_the_largest_are_asked_first_and_the_rest_wait(marked):
    results = api.check(marked([f"?{letter}" for letter in "abcdefghijklmnopq" * 5 + "qqqp"]))
    assert len(results.questions) == MOST_QUESTIONS
    assert [each.pattern for each in results.questions[:2]] == ["mark: q", "mark: p"]
    assert "2 more questions wait" in results.notes[-1]


def test_top_lists_what_is_in_doubt_but_no_flood_and_the_plot_lists_neither(marked):
    path = marked(["?a"] * 4 + [";b"] * FLOOD + [";c"])
    top = api.check(path, top=10)
    assert ([each.pattern for each in top.questions], len(top.findings)) == (["mark: b"], 5)
    assert "Wrote 1 finding" in run("check", path, "-o", "report.html").stderr


def test_what_is_asked_about_is_fixed_only_when_its_pattern_is_named(marked):
    path = marked([";a"] * FLOOD)
    assert "left to be looked at" not in run("fix", path, "--select", "mark").stderr
    run("fix", path, "--pattern", "mark: a", "--write")
    assert ";a" not in path.read_text()


def test_the_editor_follows_a_pattern_into_a_flood_and_out_again(marked):
    path = marked([";a"] * (FLOOD - 1) + ["?b"] * 5)
    [dictionary] = open_dictionaries([path])
    live, [document] = LiveDictionary(dictionary), dictionary.documents
    at = bytes(document.data).rindex(b"<def>") + 5

    def shown():
        assert document in live.refresh()
        return live.count_in(document), [len(each.places) for each in live.questions()]

    live.replace(document, at, at, b";a ")
    assert shown() == (0, [FLOOD, 5])
    live.replace(document, at, at + 3, b"")
    assert shown() == (FLOOD - 1, [5])
    live.follow(Decisions([live.questions()[0].answer("mistake")]))
    assert (live.count_in(document), live.questions()) == (FLOOD + 4, [])


def test_no_two_questions_have_the_same_words(marked):
    messages = [each.message for each in api.check(marked(["?a"] * 7 + ["?b"] * 7)).questions]
    assert len(set(messages)) == 2


@pytest.mark.parametrize(
    "changes",
    [
        dict.fromkeys(range(0, 120, 3), ("<def>a", "<def>A")),
        {n: ("<def>a ", f"<def>a reed{'-' if n < 6 else '‐'}like ") for n in range(30)},
    ],
    ids=["capitals", "hyphens"],
)
def test_a_doubt_about_typography_is_not_asked(tmp_path, changes):
    (path := tmp_path / "a.tei").write_text(dictionaries.tei(600, changes), "utf-8")
    assert check_paths([path], Options(select=["house-style", "look-alike"])).questions == []
