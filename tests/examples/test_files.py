import os
import random
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from lexlint.errors import LexlintError
from lexlint.examples import Decision, Ranker, Sentence, load_decisions, read_sentences, record_decisions

EXPECTED = [Sentence('Say "hi", Åsa.', "say", date="1999")]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.tsv", 'headword\ttext\tdate\nsay\tSay "hi", Åsa.\t1999\n'),
        (
            "a.TSV",
            '\ufeffMy list\r\n\r\nLemma\t Sentence \tYear\t\r\n\t\t\r\nsay\t"Say ""hi"", Åsa."\t1999\t\r\n',
        ),
        ("a.txt", 'My list\r\nheadword\tText\tdate\r\nsay\t"Say ""hi"", Åsa."\t1999\r\n'),
        ("a.txt", 'text;headword;date\n"Say ""hi"", Åsa.";say;1999'),
        ("a.csv", 'id,text,headword,date\n1,"Say ""hi"", Åsa.",say,1999'),
        ("a.csv", 'sep=;\rText;Headword;Date\r"Say ""hi"", Åsa.";say;1999\r;;\r'),
        ("a.jsonl", '\n{"headword": "say", "text": "Say \\"hi\\", Åsa.", "date": 1999, "genre": null}\n'),
        ("a.dat", '{"headword": "say", "text": "Say \\"hi\\", Åsa.", "date": "1999", "citation": "p. 3"}'),
    ],
)
def test_files_as_people_save_them(write, name, content):
    assert read_sentences(write(name, content)) == EXPECTED


def test_plain_text_is_a_sentence_a_line(write):
    path = write("a.txt", "\ufeffOne. Two.\r\n\r\n  Three\u2028four \r\n")
    assert [sentence.text for sentence in read_sentences(path)] == ["One. Two.", "Three\u2028four"]


def test_numbered_lines_are_a_table_but_indented_ones_are_not(write):
    for content in ("1\tA boat sank.\n2\tIt rained.\n", "\tA boat sank.\n\tIt rained.\n"):
        assert [s.text for s in read_sentences(write("a.txt", content))] == ["A boat sank.", "It rained."]


def test_conllu(conllu):
    first, second = read_sentences(conllu)
    assert first.parse.words[3:5] == ("in", "dem")
    assert (first.genre, second.genre, second.text) == ("fiction", "", "Ein altes Haus.")


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.txt", "", "holds no sentences"),
        ("a.txt", b"Fine.\nCaf\xe9.", ":2: this is not UTF-8"),
        ("a.txt", "Fine.".encode("utf-16"), ":1: this is not UTF-8"),
        pytest.param("a.txt", "x" * 10_001, ":1: the sentence is over 10,000", id="long"),
        ("a.jsonl", '{"text": "a"}\n{"text": ', ":2: each line must be one JSON object"),
        ("a.jsonl", '{"headword": "a"}', ":1: .*`text`"),
        ("a.jsonl", '{"text": "a", "version": 2}', ":1: this row is of version 2"),
        ("a.jsonl", "<<<<<<< HEAD", ":1: a merge"),
        ("a.csv", "a,b\n1,2", "needs a header"),
        ("a.csv", "text,genre\nYes, we can.,news", ":2: the row has 3 cells"),
        ("a.csv", 'text,genre\nok,x\n"Open,news\nok,x', ":3: the row is broken"),
        ("a.tsv", 'text\tgenre\n"Two\nlines."\tnews', ":2: the row has 1 cells"),
        ("a.conllu", "1\tword\n", ":1: a CoNLL-U line"),
        ("a.conllu", "1\ta\ta\tX\t_\t_\t7\troot\t_\t_\n", ":1: .*head points outside"),
    ],
)
def test_bad_input_names_line_and_cause(write, name, content, message):
    with pytest.raises(LexlintError, match=message):
        read_sentences(write(name, content))


def test_the_latest_decision_wins_over_a_plain_row(write, conllu):
    path = write("d.jsonl", '{"headword": "boat", "text": "A  boat.", "good": true}')
    later = [Decision(Sentence("A boat.", "boat"), False), Decision(read_sentences(conllu)[0], True)]
    record_decisions(path, later)
    assert load_decisions(path) == later


def test_a_broken_row_costs_no_decision(write):
    path = write("d.jsonl", '{"text": "cut of')
    record_decisions(path, [Decision(Sentence("New."), True)])
    with pytest.raises(LexlintError, match=r"d\.jsonl:1:"):
        load_decisions(path)
    assert path.read_text() == '{"text": "cut of\n{"version":1,"good":true,"text":"New."}\n'


def test_writers_at_once_lose_nothing(tmp_path):
    path = tmp_path / "new" / "d.jsonl"
    decisions = [Decision(Sentence(f"Line\n{number}."), True) for number in range(24)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda decision: record_decisions(path, [decision]), decisions))
    assert set(load_decisions(path)) == set(decisions)


def test_decisions_from_a_spreadsheet(write):
    path = write("d.csv", "text;good\nA.;TRUE\nB.;\nC.;no\n")
    assert load_decisions(path) == [Decision(Sentence("A."), True), Decision(Sentence("C."), False)]
    with pytest.raises(LexlintError, match="JSON Lines"):
        record_decisions(path, [])
    with pytest.raises(LexlintError, match=':2: a decision needs "good"'):
        load_decisions(write("d.csv", "text;good\nA.;perhaps\n"))


@pytest.mark.parametrize("name", ["a.conllu", "a.jsonl", "a.csv", "a.tsv"])
def test_damaged_files_are_read_or_refused(write, conllu, model, tmp_path, name):
    stored = tmp_path / "stored.jsonl"
    record_decisions(stored, [Decision(sentence, True) for sentence in read_sentences(conllu)])
    table = b'text,headword,date\n"A, b.",b,1999\nC d.,d,2001\n'
    intact = {"a.conllu": conllu.read_bytes(), "a.jsonl": stored.read_bytes(), "a.csv": table}
    data, read = intact.get(name, table.replace(b",", b"\t")), 0
    for seed in range(150):
        rng = random.Random(seed)
        cut = rng.randrange(len(data))
        content = data[:cut] + bytes([rng.choice(b'\t\n",_19-[\xff ')]) + data[cut + rng.randrange(4) :]
        try:
            examples = Ranker(model=model).rank(read_sentences(write(name, content)))
            read += all(example.to_json()["reasons"] for example in examples)
        except LexlintError as error:
            assert name in str(error)
    assert 0 < read < 150


@pytest.mark.skipif(sys.platform == "win32", reason="It has no names for pipes.")
def test_a_pipe_is_read_whole():
    reading, writing = os.pipe()
    os.write(writing, b"One boat.\nTwo boats.\n")
    os.close(writing)
    assert [each.text for each in read_sentences(Path(f"/dev/fd/{reading}"))] == ["One boat.", "Two boats."]
    os.close(reading)
