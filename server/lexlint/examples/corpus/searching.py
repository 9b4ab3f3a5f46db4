"""Opens a corpus through its index, and looks headwords up in it."""

import hashlib
import math
import sqlite3
import stat
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from functools import cached_property
from itertools import islice, product
from pathlib import Path
from typing import Any, NamedTuple
from weakref import WeakSet

import msgspec

from lexlint import storage
from lexlint.errors import LexlintError
from lexlint.examples.corpus.indexing import build, sentence_number
from lexlint.examples.files.running_text import corpus_sentences
from lexlint.examples.files.sentence_files import FLEXTEXT, READERS
from lexlint.examples.matching.affixes import stem_of
from lexlint.examples.matching.analyses import names_of, unmarked
from lexlint.examples.matching.background import SAMPLE_SIZE, Background
from lexlint.examples.matching.headword_forms import Form
from lexlint.examples.matching.matcher import Matcher
from lexlint.examples.sentences import Headword, Morph, Sentence, evenly
from lexlint.examples.text import language
from lexlint.examples.text.optional_marks import bare
from lexlint.examples.text.token_arrays import Tokens, tokens_of
from lexlint.workers import Progress, silent

VERSION = 3
CANDIDATES = 1000
_MAX_FORMS = 300
_MAX_PHRASES = 12
_WORDS_FOR_AFFIXES = 30_000
_CHECKED_PER_CANDIDATE = 5
_SUFFIXES = {".txt", FLEXTEXT, *READERS} - {".json"}

_decode = msgspec.msgpack.Decoder(Sentence).decode


class Found(NamedTuple):
    sentences: list[Sentence]
    namesakes: int  # How many more have its spelling, but seemingly as another word.
    is_sample: bool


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
        return self.search(headword, limit).sentences

    def search(self, headword: Headword, limit: int = CANDIDATES) -> Found:
        matcher, found, namesakes = Matcher(headword, self.background), dict[int, Sentence](), 0
        with self._opened() as database:
            hits = _hits(database, matcher)
            for number in islice(hits, limit * _CHECKED_PER_CANDIDATE):
                for sentence in _stored(database, number):
                    if matcher.find(sentence, tokens := tokens_of(sentence)):
                        found[number] = sentence
                    else:
                        namesakes += matcher.is_spelt_in(sentence, tokens)
                if len(found) == limit:
                    break
            return Found([found[number] for number in sorted(found)], namesakes, next(hits, None) is not None)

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
    files = list(dict.fromkeys(file for path in paths for file in corpus_files(path)))
    if not files:
        raise LexlintError(f"{paths[0]}: holds no file of a corpus ({', '.join(sorted(_SUFFIXES))}).")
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
                build(database, files, lang, progress)
                database.execute("INSERT INTO stamp VALUES (?)", (stamp,))
                database.commit()
    except OSError as error:
        raise LexlintError(f"{error.filename}: cannot be used: {error.strerror}.") from error
    except sqlite3.Error as error:
        raise storage.unwritable(index, error) from error
    return earlier if earlier and earlier.stamp == stamp else Corpus(index, stamp, lang, entries)


def first_sentences(paths: Sequence[Path]) -> list[str]:
    """Enough of a corpus to tell its language by."""
    files = evenly([file for path in paths for file in corpus_files(path) if file.is_file()], 10)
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


def corpus_files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    return sorted(
        file
        for file in path.rglob("*")
        if file.suffix.lower() in _SUFFIXES
        and file.is_file()
        and not file.name.startswith("lexlint-")  # Stored decisions are no texts.
        and not any(part.startswith(".") for part in file.relative_to(path).parts)
    )


class _Connection(sqlite3.Connection):
    """A half-read cursor keeps the file open after `close`, and then Windows lets nobody replace it."""

    @cached_property
    def _cursors(self) -> WeakSet[sqlite3.Cursor]:
        return WeakSet()

    def execute(self, sql: str, parameters: Any = (), /) -> sqlite3.Cursor:
        self._cursors.add(cursor := self.cursor())
        return cursor.execute(sql, parameters)

    def close(self) -> None:
        for cursor in self._cursors:
            cursor.close()
        super().close()


def _read_only(index: Path) -> sqlite3.Connection:
    uri = index.resolve().as_uri()
    if not uri.startswith("file:///"):  # SQLite takes the server of a network drive only as part of the path.
        uri = uri.replace("//", "////", 1)
    return sqlite3.connect(f"{uri}?mode=ro", uri=True, factory=_Connection)


def _stamp(index: Path) -> object:
    try:
        with closing(_read_only(index)) as database:
            return next((value for (value,) in database.execute("SELECT value FROM stamp")), None)
    except (sqlite3.Error, UnicodeError):
        return None


def _hits(database: sqlite3.Connection, matcher: Matcher) -> Iterator[int]:
    asked, seen = {""}, set()
    for terms in _queries(database, matcher):
        query = " OR ".join(filter(None, terms))
        if query not in asked:
            asked.add(query)
            for (posting,) in database.execute("SELECT rowid FROM postings(?)", (query,)):
                if posting not in seen:
                    seen.add(posting)
                    yield sentence_number(posting)


def _queries(database: sqlite3.Connection, matcher: Matcher) -> Iterator[list[str]]:
    """For its analysed uses, then its sure forms, then the words that only hold its letters."""
    headword, sql = matcher.headword, "SELECT id, CAST(data AS BLOB) FROM morphs WHERE name = ?"
    names = {unmarked(name) for name in (*headword.variants, *dict(names_of(headword)))}
    rows = (row for name in sorted(names) for row in database.execute(sql, (name,)))
    yield [term for term, data in rows if matcher.owns(msgspec.msgpack.decode(data, type=Morph))]
    for loose in (False, True):
        yield [_query(database, form, matcher, loose) for form in matcher.forms]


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
