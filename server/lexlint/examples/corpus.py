"""A corpus's index, in SQLite: its sentences, its vocabulary, and FTS5 over both."""

import hashlib
import math
import sqlite3
import stat
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from functools import partial
from itertools import count, islice, product
from pathlib import Path

import msgspec

from lexlint import storage
from lexlint.errors import LexlintError
from lexlint.examples import language
from lexlint.examples.affixes import stem_of
from lexlint.examples.background import SAMPLE_SIZE, Background, evenly
from lexlint.examples.forms import Form
from lexlint.examples.marks import Marks, bare
from lexlint.examples.matching import Matcher, readings
from lexlint.examples.reading import READERS
from lexlint.examples.segmenting import corpus_sentences
from lexlint.examples.sentences import Headword, Sentence
from lexlint.examples.tokens import Tokens, tokens_of
from lexlint.workers import Progress, silent

VERSION = 2
CANDIDATES = 1000
_MAX_FORMS = 300
_MAX_PHRASES = 12
_WORDS_FOR_AFFIXES = 30_000
_CHECKED_PER_CANDIDATE = 5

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
CREATE VIRTUAL TABLE word_parts USING fts5(bare, content=words, content_rowid=id, tokenize=trigram);
CREATE VIRTUAL TABLE postings USING fts5(words, content='', columnsize=0, tokenize=ascii);
CREATE TEMP TABLE staged (id INTEGER, words TEXT);
"""
_decode = msgspec.msgpack.Decoder(Sentence).decode


class Corpus:
    """An index that is ready. Each look-up opens its own connection, so threads may share one."""

    def __init__(self, index: Path, stamp: bytes, lang: str, entries: Sequence[Headword] = ()) -> None:
        self.index, self.stamp, self.lang = index, stamp, lang
        with self._opened() as database:
            (total,) = database.execute("SELECT max(id) FROM sentences").fetchone()
            numbers = evenly(range(1, (total or 0) + 1), SAMPLE_SIZE)
            sample = [sentence for number in numbers for sentence in _stored(database, number)]
            rows = database.execute("SELECT CAST(form AS TEXT) FROM words LIMIT ?", (_WORDS_FOR_AFFIXES,))
            self.background = Background(Tokens(sample, lang), entries, [form for (form,) in rows if form])

    def lookup(self, headword: Headword, limit: int = CANDIDATES) -> list[Sentence]:
        """Sentences that hold the headword: all of them, or an even sample of `limit`."""
        matcher = Matcher(headword, self.background)
        with self._opened() as database:
            hits = islice(_hits(database, matcher), limit * _CHECKED_PER_CANDIDATE)
            stored = ((number, sentence) for number in hits for sentence in _stored(database, number))
            found = dict(islice(((n, s) for n, s in stored if matcher.find(s, tokens_of(s))), limit))
        return [found[number] for number in sorted(found)]

    @contextmanager
    def _opened(self) -> Iterator[sqlite3.Connection]:
        try:
            with closing(_read_only(self.index)) as database:
                yield database
        except (sqlite3.Error, msgspec.DecodeError, UnicodeError) as error:
            raise LexlintError(f"{self.index}: the index is damaged ({error}). Delete it.") from error


def open_corpus(
    paths: Sequence[Path],
    lang: str | None = None,
    *,
    entries: Sequence[Headword] = (),
    earlier: Corpus | None = None,
    index_dir: Path | None = None,
    progress: Progress = silent,
) -> Corpus:
    """Indexes these files and folders, unless their index is up to date. `entries` teach the affixes.

    If nothing has changed, `earlier` is returned, with all that it has learned.
    """
    import platformdirs

    lang = language.language_code(lang)
    files = list(dict.fromkeys(file for path in paths for file in _files(path)))
    folder = index_dir or platformdirs.user_cache_path("lexlint")
    name = hashlib.sha256(
        ascii([lang, *(str(storage.resolved(path)) for path in paths)]).encode()
    ).hexdigest()
    index = folder / f"corpus-{name[:16]}.sqlite"
    try:
        states = [((now := file.stat()).st_size, now.st_mtime_ns, str(file.resolve())) for file in files]
        stamp = ascii([VERSION, lang, states]).encode()
        _make_private(folder, is_ours=index_dir is None)
        if _stamp(index) != stamp:
            with storage.replacing(index) as scratch, closing(sqlite3.connect(scratch)) as database:
                scratch.chmod(0o600)
                _build(database, files, lang, partial(progress, "Indexing"))
                database.execute("INSERT INTO stamp VALUES (?)", (stamp,))
                database.commit()
    except OSError as error:
        raise LexlintError(f"{error.filename}: cannot be used: {error.strerror}.") from error
    except sqlite3.Error as error:
        raise storage.unwritable(index, error) from error
    return earlier if earlier and earlier.stamp == stamp else Corpus(index, stamp, lang, entries)


def first_sentences(paths: Sequence[Path]) -> list[str]:
    """Enough of a corpus to tell its language by."""
    files = evenly([file for path in paths for file in _files(path) if file.is_file()], 10)
    return [s.text for file in files for s in islice(corpus_sentences(file, language.NEUTRAL, silent), 300)]


def _make_private(folder: Path, is_ours: bool) -> None:
    """An index holds the whole corpus. A folder that the user keeps other things in is left as it is."""
    storage.make_folder(folder)
    indexes = set(folder.glob("corpus-*.sqlite"))
    folders = [folder] if is_ours or indexes == set(folder.iterdir()) else []
    for path in (*folders, *indexes):
        # What belongs to another user is theirs to protect.
        with suppress(OSError):
            if (mode := path.stat().st_mode) & 0o077 and not mode & stat.S_ISVTX:
                path.chmod(mode & 0o700)


def _files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    suffixes = {".txt", *READERS} - {".json"}
    return sorted(
        file
        for file in path.rglob("*")
        if file.suffix.lower() in suffixes
        and file.is_file()
        and not any(part.startswith(".") for part in file.relative_to(path).parts)
    )


def _read_only(index: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{index.resolve().as_uri()}?mode=ro", uri=True)


def _stamp(index: Path) -> object:
    try:
        with closing(_read_only(index)) as database:
            return next((value for (value,) in database.execute("SELECT value FROM stamp")), None)
    except (sqlite3.Error, UnicodeError):
        return None


class _Vocabulary(dict[str, str]):
    """Gives each token the number of its folded form, as text. Marks are numbered too."""

    def __init__(self) -> None:
        self.forms: dict[str, int] = defaultdict(count(1).__next__)

    def __missing__(self, token: str) -> str:
        self[token] = number = str(self.forms[language.fold(token)])
        return number


def _build(
    database: sqlite3.Connection, files: Sequence[Path], lang: str, reached: Callable[[float], None]
) -> None:
    database.executescript(_SCHEMA)
    vocabulary, lemmas, total = _Vocabulary(), set[tuple[str, str]](), 0
    sentences = _all_sentences(files, lang, lambda share: reached(0.7 * share))
    while chunk := list(enumerate(islice(sentences, 5000), total + 1)):
        total += len(chunk)
        rows = [(number, msgspec.msgpack.encode(sentence)) for number, sentence in chunk]
        database.executemany("INSERT INTO sentences VALUES (?, ?)", rows)
        postings = [
            (number * _SCRAMBLE % _MODULUS, " ".join(map(vocabulary.__getitem__, tokens_of(sentence))))
            for number, sentence in chunk
        ]
        database.executemany("INSERT INTO staged VALUES (?, ?)", postings)
        for _, sentence in chunk:
            if sentence.parse:
                lemmas.update(zip(sentence.parse.lemmas, sentence.parse.words, strict=True))
                lemmas.update((token, sentence.parse.words[at]) for at, _, token in sentence.parse.joined)
    if not total:
        raise LexlintError(f"{files[0] if files else 'The corpus'}: holds no sentences.")

    reached(0.7)
    marks = Marks(vocabulary.forms, lang)
    for token in vocabulary:
        for word in readings(token, lang):
            lemmas.update([(word, token), (marks.lemma(word) or word, token)])
    names = {(bare(name), language.fold(name), int(vocabulary[token])) for name, token in lemmas if name}
    database.executemany("INSERT INTO names VALUES (?, ?, ?)", sorted(names))
    words = ((number, form, bare(form)) for form, number in vocabulary.forms.items())
    database.executemany("INSERT INTO words VALUES (?, ?, ?)", words)
    reached(0.75)
    database.execute("INSERT INTO word_parts(word_parts) VALUES ('rebuild')")
    staged = database.execute("SELECT id, words FROM staged ORDER BY id")
    for done in range(0, total, 20_000):
        reached(0.8 + 0.18 * done / total)
        database.executemany("INSERT INTO postings(rowid, words) VALUES (?, ?)", staged.fetchmany(20_000))
    staged.close()
    database.execute("INSERT INTO postings(postings) VALUES ('optimize')")
    reached(1)


def _all_sentences(files: Sequence[Path], lang: str, reached: Callable[[float], None]) -> Iterator[Sentence]:
    sizes = [file.stat().st_size for file in files]
    total, done, size = sum(sizes) or 1, 0, 0

    def within_file(_: str, share: float) -> None:
        reached((done + share * size) / total)

    for file, size in zip(files, sizes, strict=True):
        reached(done / total)
        yield from corpus_sentences(file, lang, within_file)
        done += size


def _hits(database: sqlite3.Connection, matcher: Matcher) -> Iterator[int]:
    """Sentences with a sure form of the headword, then those with a word that only holds its letters."""
    asked, seen = {""}, set()
    for loose in (False, True):
        query = " OR ".join(filter(None, (_query(database, f, matcher, loose) for f in matcher.forms)))
        if query not in asked:
            asked.add(query)
            for (posting,) in database.execute("SELECT rowid FROM postings(?)", (query,)):
                if posting not in seen:
                    seen.add(posting)
                    yield posting * _UNSCRAMBLE % _MODULUS


def _query(database: sqlite3.Connection, form: Form, matcher: Matcher, loose: bool) -> str:
    """The query holds only numbers of words, so nothing in a headword is ever read as syntax."""
    choices = [_word_numbers(database, form, key, matcher, loose) for key in form.words]
    if not all(choices):
        return ""
    if len(choices) == 1 or math.prod(map(len, choices)) > _MAX_PHRASES:
        return " AND ".join(f"({' OR '.join(numbers)})" for numbers in choices)
    between = sum(gap.value + 1 for gap in form.gaps) - 1
    if between < len(form.gaps):
        return " OR ".join(map(" + ".join, product(*choices)))
    return " OR ".join(f"NEAR({' '.join(numbers)}, {between})" for numbers in product(*choices))


def _word_numbers(
    database: sqlite3.Connection, form: Form, word: str, matcher: Matcher, loose: bool
) -> list[str]:
    key = matcher.background.marks.key
    named = database.execute("SELECT CAST(name AS TEXT), word FROM names WHERE bare = ?", (bare(word),))
    numbers = [number for name, number in named if key(name) == key(word)]
    if loose and not language.is_unspaced(word):
        core = stem_of(bare(word))
        if len(core) >= 3:
            sql = "SELECT id, form FROM words WHERE id IN (SELECT rowid FROM word_parts(?))"
            rows = database.execute(sql, ('"' + core.replace('"', '""') + '"',))
        else:
            rows = database.execute("SELECT id, form FROM words WHERE instr(bare, ?)", (core,))
        # Words are numbered as they first occur, so the commonest come first.
        affixed = (number for number, token in rows if matcher.footing(token, word, form.bound) is not None)
        numbers += islice(affixed, _MAX_FORMS)
    return list(map(str, dict.fromkeys(numbers)))


def _stored(database: sqlite3.Connection, number: int) -> Iterator[Sentence]:
    for (data,) in database.execute("SELECT CAST(data AS BLOB) FROM sentences WHERE id = ?", (number,)):
        yield _decode(data or b"")
