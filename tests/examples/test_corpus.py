import os
import random
import textwrap

import pytest

from lexlint.errors import LexlintError
from lexlint.examples import Headword, open_corpus

SENTENCES = [
    "The old boat lay on the sand for the whole of a long and very cold winter.",
    "Dr. Reed painted two boats before the first storm of the autumn came in.",
    "Nobody in the village could remember a year with so little rain in May.",
    "Was the boat ready when the children came down to the shore to look at it?",
]


@pytest.fixture
def corpus(tmp_path):
    return lambda *paths, **options: open_corpus(paths, "en", index_dir=tmp_path / "index", **options)


def texts(corpus, word="boat"):
    return [sentence.text for sentence in corpus.lookup(Headword(word))]


@pytest.mark.parametrize(
    "content",
    ["\n".join(SENTENCES), " ".join(SENTENCES), textwrap.fill(" ".join(SENTENCES), 50).replace("\n", "\r\n")],
    ids=["lines", "paragraph", "wrapped"],
)
def test_every_layout_gives_the_same_sentences(corpus, write, content):
    assert texts(corpus(write("a.txt", content))) == [SENTENCES[0], SENTENCES[1], SENTENCES[3]]


def test_a_folder_keeps_metadata_and_parses(corpus, write, conllu, tmp_path):
    write("b.csv", "text,genre,date\nA boat sank.,news,2001\n,news,2002\n")
    index = corpus(tmp_path)
    (boat,), (sleeps,) = index.lookup(Headword("boat")), index.lookup(Headword("schlafen"))
    assert (boat.source, boat.file, boat.genre, boat.date) == ("", "b.csv", "news", "2001")
    assert sleeps.parse.tags[2] == "VERB"


def test_the_index_is_built_again_only_when_stale(corpus, write):
    path, shares = write("a.txt", "A boat."), []
    corpus(path)
    assert texts(corpus(path, progress=lambda _, share: shares.append(share))) == ["A boat."]
    assert not shares
    write("a.txt", "Two boats.")
    assert texts(corpus(path, progress=lambda _, share: shares.append(share))) == ["Two boats."]
    assert shares[-1] == 1


def test_a_stop_or_a_bad_row_leaves_the_old_index(corpus, write, stop):
    old = corpus(write("a.csv", "text,genre\nA boat.,news"))
    with pytest.raises(stop.error):
        corpus(write("a.csv", "text,genre\nTwo boats.,news"), progress=stop)
    with pytest.raises(LexlintError, match=r"a\.csv:2:"):
        corpus(write("a.csv", "text,genre\na,b,c"))
    assert texts(old) == ["A boat."]
    assert list(old.index.parent.iterdir()) == [old.index]


@pytest.mark.skipif(os.name == "nt", reason="Windows has no permission bits")
def test_only_the_user_can_read_an_index_even_an_older_one(corpus, write, tmp_path):
    path = write("a.txt", "A boat.")
    index = corpus(path).index
    assert [each.stat().st_mode & 0o777 for each in (index.parent, index)] == [0o700, 0o600]
    older = write("index/corpus-0123.sqlite", "")
    for each in (index.parent, index, older):
        each.chmod(0o755)
    corpus(path)
    assert not any(each.stat().st_mode & 0o077 for each in (index.parent, index, older))
    tmp_path.chmod(0o755)
    assert open_corpus([path], "en", index_dir=tmp_path).index.stat().st_mode & 0o777 == 0o600
    assert tmp_path.stat().st_mode & 0o777 == 0o755, "a folder with other files is the user's own affair"


def test_a_long_paragraph_is_cut_only_between_sentences(corpus, write):
    sentences = [f"Dr. Reed painted boat number {number} in a day." for number in range(600)]
    assert texts(corpus(write("a.txt", " ".join(sentences)))) == sentences


def test_a_text_without_capitals_is_split_too(corpus, write):
    assert texts(corpus(write("a.txt", "ŋa boat ko. ɛ be? boat wulu."))) == ["ŋa boat ko.", "boat wulu."]


def test_a_common_word_is_sampled_from_the_whole_corpus(corpus, write):
    path = write("a.tsv", "text\tdate\n" + "".join(f"Boat {n}.\t{1900 + n // 100}\n" for n in range(1000)))
    found = corpus(path).lookup(Headword("boat"), limit=50)
    assert (len(found), len({sentence.date for sentence in found})) == (50, 10)


@pytest.mark.parametrize("word", ['"', 'bo"at', "boat OR x", "NEAR(", "*", "", "%"])
def test_a_headword_is_never_query_syntax(corpus, write, word):
    assert texts(corpus(write("a.txt", "A boat.")), word) == []


def test_a_damaged_index_is_rebuilt_or_reported(corpus, write):
    path = write("a.txt", "\n".join(SENTENCES))
    index = corpus(path).index
    data = index.read_bytes()
    index.write_bytes(b"not a database")
    assert len(texts(corpus(path))) == 3
    for seed in range(100):
        rng = random.Random(seed)
        end = rng.randrange(1, len(data) // 4096 + 1) * 4096 - rng.randrange(200)
        index.write_bytes(data[: end - 4] + rng.randbytes(4) + data[end:])
        try:
            assert len(texts(corpus(path))) <= 3
        except LexlintError as error:
            assert "Delete it" in str(error)
