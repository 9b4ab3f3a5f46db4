"""The example filter's commands. docs/protocol.md describes them."""

import asyncio
import zlib
from pathlib import Path
from typing import TYPE_CHECKING

from lsprotocol import types

from lexlint.dictionary.settings import Settings
from lexlint.editing import places, repairs
from lexlint.editing.loaded import Home
from lexlint.errors import LexlintError
from lexlint.examples.insertion import insertion
from lexlint.examples.lexemes import Lexeme, lexeme_of
from lexlint.lsp.commands import File, Nothing, report
from lexlint.lsp.editor import Editor, Range
from lexlint.lsp.progress import reporting
from lexlint.lsp.rankings import RankedEntry, RankedExample, RankedSense, Ranking
from lexlint.workers import Progress

# The filter itself is slow to import, so that is done off the event loop, on first use.
if TYPE_CHECKING:
    from lexlint.examples import Example
    from lexlint.examples.example_filter import ExampleFilter

_MOST_ENTRIES, _MOST_FOUND = 200, 50


class Place(File):
    range: Range


class Search(Place):
    corpus: str | None = None


class Verdict(File):
    entry: str
    text: str
    good: bool
    source: str | None = None
    sense: str | None = None


async def rank(editor: Editor, place: Place) -> Ranking:
    home, (start, end), lexemes = await _lexemes_at(editor, place)
    groups = [(each, each.citations) for each in lexemes]
    touched = [
        (
            lexeme,
            [
                (n, c)
                for n, c in cited
                if start < c.entry.start + c.node.end and c.entry.start + c.node.start < end
            ],
        )
        for lexeme, cited in groups
    ]
    if start < end and any(cited for _, cited in touched):
        groups = [(lexeme, cited) for lexeme, cited in touched if cited]
    sieve = await _filter(home.loaded.dictionary.settings, lexemes[0].language)
    from lexlint.examples import Sentence
    from lexlint.examples.example_filter import headword_of

    asked = [
        (headword_of(each), [Sentence(c.text, source=c.source) for _, c in cited]) for each, cited in groups
    ]
    ranked = await asyncio.to_thread(sieve.rank, asked)
    entries = [_ranked(lexeme, examples) for (lexeme, _), examples in zip(groups, ranked, strict=True)]
    return await _present(editor, Ranking(place.uri, entries))


async def find(editor: Editor, search: Search) -> object:
    home, _, (lexeme, *_) = await _lexemes_at(editor, search)
    settings = home.loaded.dictionary.settings
    if not search.corpus and not settings.examples.corpus:
        if editor.options.get("examplePanel"):
            return {"needsCorpus": True}
        raise LexlintError("Name a corpus first: `corpus` under [examples] in lexlint.toml.")
    if not lexeme.headword:
        raise LexlintError("This entry has no headword to search for.")
    sieve = await _filter(settings, lexeme.language)
    from lexlint.examples.example_filter import headword_of

    corpus = settings.folder / Path(search.corpus or settings.examples.corpus)
    async with reporting(editor, "Finding examples", after=2.0) as progress:
        found = await asyncio.to_thread(sieve.find, headword_of(lexeme), corpus, progress)
    kept_first = sorted(found, key=lambda each: not each.keep)[:_MOST_FOUND]
    best = sorted(kept_first, key=lambda each: -each.score)
    return await _present(editor, Ranking(search.uri, [_ranked(lexeme, best)]))


async def decide(editor: Editor, verdict: Verdict) -> object:
    text, source = " ".join(verdict.text.split()), verdict.source or ""
    if not text:
        raise LexlintError("The sentence is empty.")
    async with editor.inserting:
        home = await editor.dictionary_home(verdict.uri)
        lexeme = lexeme_of(places.entry_named(home, verdict.entry), home.live.context.index)
        is_new = verdict.good and all(each.text != text for _, each in lexeme.citations)
        if is_new:
            sense = _sense_named(lexeme, verdict.sense)
            entry, edits = insertion(lexeme, sense, text, source, home.live.context.model.usage)
            target = home.loaded.homes[entry.document]
            repairs.require_current(editor.workspace, target)
            await editor.apply("Insert example", [(target, repairs.changing(entry, edits))])
    sieve = await _filter(home.loaded.dictionary.settings, lexeme.language)
    from lexlint.examples import Sentence

    await asyncio.to_thread(sieve.decide, Sentence(text, lexeme.headword, source), verdict.good)
    if editor.ranking:
        editor.ranking.note(verdict.entry, text, verdict.good)
    return {"inserted": is_new}


async def retrain(editor: Editor, _: Nothing) -> object:
    async def job(progress: Progress) -> str:
        """The project of the last ranking; failing that, the one that was opened last."""
        home = await editor.home(editor.ranking.uri) if editor.ranking else None
        home = home or next(filter(None, map(editor.workspace.current, reversed(editor.files))), None)
        if home is None or not len(usable := home.document.usable()):
            raise LexlintError("Open a dictionary first.")
        language = lexeme_of(home.document.entry(int(usable[0])), home.live.context.index).language
        sieve = await _filter(home.loaded.dictionary.settings, language)
        return await asyncio.to_thread(sieve.retrain, progress)

    return await report(editor, "Retraining the example filter", job)


async def _present(editor: Editor, ranking: Ranking) -> Ranking:
    editor.ranking = ranking
    if not editor.options.get("examplePanel"):
        page = (
            types.ShowDocumentParams(ranking.page().as_uri())
            if editor.can("window.show_document.support")
            else None
        )
        if page is None or not (await editor.server.window_show_document_async(page)).success:
            editor.say(ranking.summary())
    return ranking


async def _filter(settings: Settings, language: str) -> "ExampleFilter":
    def make() -> "ExampleFilter":
        from lexlint.examples.example_filter import ExampleFilter

        return ExampleFilter(settings, language)

    return await asyncio.to_thread(make)


async def _lexemes_at(editor: Editor, place: Place) -> tuple[Home, tuple[int, int], list[Lexeme]]:
    home = await editor.dictionary_home(place.uri)
    span = editor.span(home, place.range)
    indexes = places.entries_between(home.document, *span)
    if len(indexes) > _MOST_ENTRIES:
        raise LexlintError(f"Select at most {_MOST_ENTRIES} entries.")
    entries = [entry for entry in map(home.document.entry, indexes) if not entry.is_broken]
    if not entries:
        raise LexlintError(
            "Mend this entry's syntax error first." if indexes else "Put the cursor in an entry first."
        )
    return home, span, [lexeme_of(entry, home.live.context.index) for entry in entries]


def _senses(lexeme: Lexeme) -> list[RankedSense]:
    """An id names the sense's place and meaning, so that it fits no other sense after an edit."""
    labels = [sense.gloss[:100] or f"sense {n}" for n, sense in enumerate(lexeme.senses, 1)]
    return [RankedSense(f"{n}:{zlib.crc32(label.encode()):x}", label) for n, label in enumerate(labels)]


def _sense_named(lexeme: Lexeme, name: str | None) -> int | None:
    ids = [sense.id for sense in _senses(lexeme)]
    if name is None:
        return 0 if ids else None
    if name not in ids:
        raise LexlintError("The entry's senses have changed. Find the examples again.")
    return ids.index(name)


def _ranked(lexeme: Lexeme, examples: "list[Example]") -> RankedEntry:
    senses, held = _senses(lexeme), {each.text: number for number, each in lexeme.citations}
    rows = []
    for each in examples:
        text = " ".join(each.sentence.text.split())
        number = held.get(text, each.sense)
        sense = None if number is None else senses[number].id
        source = each.sentence.source or None
        rows.append(
            RankedExample(
                text, each.score, each.keep, each.reasons, text in held, source, sense, each.decision
            )
        )
    return RankedEntry(places.entry_id(lexeme.entry), lexeme.headword, senses, rows)
