"""Builds a corpus's index, in SQLite: its sentences, its vocabulary, and FTS5 over both."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, count, islice
from pathlib import Path

import msgspec

from lexlint.errors import LexlintError
from lexlint.examples.files.running_text import corpus_sentences
from lexlint.examples.matching.analyses import unmarked
from lexlint.examples.matching.matcher import readings
from lexlint.examples.sentences import Morph, Sentence
from lexlint.examples.text import language
from lexlint.examples.text.optional_marks import Marks, bare
from lexlint.examples.text.token_arrays import tokens_of
from lexlint.workers import Progress, part_of

# Postings are numbered in a scrambled order, so that the first hits of a common word are a fair sample
# of the whole corpus and not of its first file.
_SCRAMBLE = 2654435761
_MODULUS = 2**32
_UNSCRAMBLE = pow(_SCRAMBLE, -1, _MODULUS)

_SCHEMA = """
PRAGMA journal_mode = OFF;
PRAGMA synchronous = OFF;
CREATE TABLE stamp (value BLOB);
CREATE TABLE sentences (id INTEGER PRIMARY KEY, data BLOB);
CREATE TABLE words (id INTEGER PRIMARY KEY, form TEXT, bare TEXT);
CREATE TABLE names (bare TEXT, name TEXT, word INTEGER, PRIMARY KEY (bare, name, word)) WITHOUT ROWID;
CREATE TABLE morphs (name TEXT, id TEXT, data BLOB, PRIMARY KEY (name, id)) WITHOUT ROWID;
CREATE VIRTUAL TABLE word_parts USING fts5(bare, content=words, content_rowid=id, tokenize=trigram);
CREATE VIRTUAL TABLE postings USING fts5(words, content='', columnsize=0, tokenize=ascii);
CREATE TEMP TABLE staged (id INTEGER, words TEXT);
"""


def sentence_number(posting: int) -> int:
    return posting * _UNSCRAMBLE % _MODULUS


class _Vocabulary(dict[str, str]):
    """Gives each token the number of its folded form, as text. Marks are numbered too."""

    def __init__(self) -> None:
        self.forms: dict[str, int] = defaultdict(count(1).__next__)

    def __missing__(self, token: str) -> str:
        self[token] = number = str(self.forms[language.fold(token)])
        return number


def build(database: sqlite3.Connection, files: Sequence[Path], lang: str, progress: Progress) -> None:
    database.executescript(_SCHEMA)
    vocabulary, lemmas, total = _Vocabulary(), set[tuple[str, str]](), 0
    # Each distinct analysis of a morpheme is searched for as a word is.
    morphs: dict[Morph, str] = defaultdict(map("m{}".format, count()).__next__)

    def terms(sentence: Sentence) -> str:
        analysed = chain.from_iterable(sentence.parse.morphs if sentence.parse else ())
        return " ".join(
            [*map(vocabulary.__getitem__, tokens_of(sentence)), *map(morphs.__getitem__, analysed)]
        )

    sentences = _all_sentences(files, lang, part_of(progress, 0, 0.7))
    while chunk := list(enumerate(islice(sentences, 1000), total + 1)):
        total += len(chunk)
        rows = [(number, msgspec.msgpack.encode(sentence)) for number, sentence in chunk]
        database.executemany("INSERT INTO sentences VALUES (?, ?)", rows)
        postings = [(number * _SCRAMBLE % _MODULUS, terms(sentence)) for number, sentence in chunk]
        database.executemany("INSERT INTO staged VALUES (?, ?)", postings)
        for _, sentence in chunk:
            if sentence.parse:
                lemmas.update(zip(sentence.parse.lemmas, sentence.parse.words, strict=True))
                lemmas.update((token, sentence.parse.words[at]) for at, _, token in sentence.parse.joined)
    if not total:
        raise LexlintError(f"{files[0]}: holds no sentences.")

    progress("Indexing", 0.7)
    marks = Marks(vocabulary.forms, lang)
    for token in vocabulary:
        for word in readings(token, lang):
            lemmas.update([(word, token), (marks.lemma(word) or word, token)])
    names = {(bare(name), language.fold(name), int(vocabulary[token])) for name, token in lemmas if name}
    database.executemany("INSERT INTO names VALUES (?, ?, ?)", sorted(names))
    for morph, term in morphs.items():
        rows_of = {
            (unmarked(name), term, msgspec.msgpack.encode(morph)) for name in morph.names or [morph.form]
        }
        database.executemany("INSERT INTO morphs VALUES (?, ?, ?)", rows_of)
    words = ((number, form, bare(form)) for form, number in vocabulary.forms.items())
    database.executemany("INSERT INTO words VALUES (?, ?, ?)", words)
    progress("Indexing", 0.75)
    database.execute("INSERT INTO word_parts(word_parts) VALUES ('rebuild')")
    staged = database.execute("SELECT id, words FROM staged ORDER BY id")
    for done in range(0, total, 20_000):
        progress("Indexing", 0.8 + 0.18 * done / total)
        database.executemany("INSERT INTO postings(rowid, words) VALUES (?, ?)", staged.fetchmany(20_000))
    staged.close()
    database.execute("INSERT INTO postings(postings) VALUES ('optimize')")
    progress("Indexing", 1)


def _all_sentences(files: Sequence[Path], lang: str, progress: Progress) -> Iterator[Sentence]:
    sizes = [file.stat().st_size for file in files]
    total, done = sum(sizes) or 1, 0
    for file, size in zip(files, sizes, strict=True):
        progress("Reading", done / total)
        yield from corpus_sentences(file, lang, part_of(progress, done / total, size / total))
        done += size
