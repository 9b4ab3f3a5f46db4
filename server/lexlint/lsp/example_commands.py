"""The example filter's commands. docs/protocol.md describes them."""

import asyncio
from contextlib import suppress
from pathlib import Path

import msgspec
from lsprotocol import types

from lexlint.dictionary.entry import Entry
from lexlint.editing import places, repairs
from lexlint.editing.loaded import LoadedFile
from lexlint.errors import LexlintError
from lexlint.examples.entries.insertion import insertion
from lexlint.examples.entries.lexemes import Lexeme, lexeme_of
from lexlint.examples.entries.printed_examples import Citation
from lexlint.examples.sentences import Sentence, tidied
from lexlint.lsp.editor import Editor, path_of
from lexlint.lsp.example_filters import filter_of, lexeme_named, settled_filter
from lexlint.lsp.example_rows import follow, follow_saved, ranked_entry, sense_named
from lexlint.lsp.messages import File, Nothing, Range
from lexlint.lsp.progress import report, reporting
from lexlint.lsp.rankings import RankedEntry, RankedExample, Ranking
from lexlint.wording import counted
from lexlint.workers import Progress

_MOST_ENTRIES, _MOST_FOUND = 200, 50


class Place(File):
    range: Range


class Search(Place):
    corpus: str | None = None


class Verdict(File, rename="camel"):
    entry: str
    text: str
    good: bool
    source: str | None = None
    sense: str | None = None
    key: str = ""
    translations: dict[str, str] = msgspec.field(default_factory=dict)
    writing_system: str = ""


class Refresh(msgspec.Struct):
    ranking: Ranking
    rerank: bool = False


async def rank(editor: Editor, place: Place) -> Ranking:
    file, (start, end), lexemes = await _lexemes_at(editor, place)
    groups = [(each, each.citations) for each in lexemes]

    def is_selected(citation: Citation) -> bool:
        base = citation.entry.start
        return start < base + citation.node.end and base + citation.node.start < end

    touched = [(lexeme, [pair for pair in cited if is_selected(pair[1])]) for lexeme, cited in groups]
    if start < end and any(cited for _, cited in touched):
        groups = [(lexeme, cited) for lexeme, cited in touched if cited]
    asked = [(each, [Sentence(c.text, source=c.source) for _, c in cited]) for each, cited in groups]
    return await _present(editor, await _ranked(editor, file, place.uri, asked))


async def find(editor: Editor, search: Search) -> object:
    file, _, (lexeme, *_) = await _lexemes_at(editor, search)
    settings = file.loaded.dictionary.settings
    if not search.corpus and not settings.examples.corpus:
        if editor.options.get("examplePanel"):
            return {"needsCorpus": True}
        raise LexlintError("Name a corpus first: `corpus` under [examples] in lexlint.toml.")
    if not lexeme.headword:
        raise LexlintError("This entry has no headword to search for.")
    corpus = settings.folder / Path(search.corpus or settings.examples.corpus)
    return await _present(editor, await _found(editor, file, search.uri, lexeme, corpus))


async def refresh(editor: Editor, asked: Refresh) -> Ranking:
    """It needs nothing but the ranking, so that may be older than this server."""
    ranking = asked.ranking
    if not asked.rerank and not await editor.file(ranking.uri) and (path := path_of(ranking.uri)):
        await asyncio.to_thread(follow_saved, ranking, path)
        return ranking
    file = await editor.dictionary_file(ranking.uri)
    found: list[tuple[RankedEntry, Lexeme]] = []
    for entry in ranking.entries:
        with suppress(LexlintError):  # The entry is being typed in, or gone.
            found.append((entry, lexeme_named(file, entry.id, entry.key)))
    if asked.rerank and ranking.corpus and found:
        ranking = await _found(editor, file, ranking.uri, found[0][1], Path(ranking.corpus))
    elif asked.rerank and found:
        rows = [(each, list(map(_sentence, entry.examples))) for entry, each in found]
        ranking = await _ranked(editor, file, ranking.uri, rows)
    else:
        example_filter = await settled_filter(editor, file, [lexeme for _, lexeme in found])
        texts = [(lexeme.as_headword, [row.text for row in entry.examples]) for entry, lexeme in found]
        for (entry, lexeme), verdicts in zip(
            found, await asyncio.to_thread(example_filter.verdicts, texts), strict=True
        ):
            follow(entry, lexeme)
            for row, verdict in zip(entry.examples, verdicts, strict=True):
                row.good = verdict
    editor.ranking = ranking
    return ranking


async def decide(editor: Editor, verdict: Verdict) -> object:
    text, location = tidied(verdict.text), None
    if not text:
        raise LexlintError("The sentence is empty.")
    async with editor.inserting:
        example_filter = await filter_of(editor, await editor.dictionary_file(verdict.uri))
        earlier = await asyncio.to_thread(example_filter.decisions)
        file = await editor.dictionary_file(verdict.uri)
        lexeme = lexeme_named(file, verdict.entry, verdict.key)
        decision = example_filter.judged(lexeme, _sentence(verdict), verdict.good)
        if is_new := bool(decision.inserted_in):
            sentence = example_filter.survey.in_house_spelling(_sentence(verdict), lexeme)
            entry, edits = insertion(
                lexeme, sense_named(lexeme, verdict.sense), sentence, file.live.context.model.usage
            )
            target, at = file.loaded.files[entry.document], entry.start + edits[0].start
            repairs.require_current(editor.workspace, target)
            start = editor.range(target, at, at).start
            location = {
                "uri": editor.uri_of(target.path),
                "lines": [start.line, start.line + edits[0].text.count("\n")],
            }
            await editor.apply("Insert example", [(target, repairs.changing(entry, edits))])
        # Accepting a second time must not hide that the first time inserted it.
        is_repeated = not is_new and any(
            (each.entry, each.sentence.text, each.good, each.undone)
            == (lexeme.key, text, verdict.good, False)
            for each in earlier
        )
        if not is_repeated:
            await asyncio.to_thread(example_filter.record, [decision])
    if editor.ranking:
        editor.ranking.note(verdict.entry, text, verdict.good)
    return {"inserted": is_new} | ({"location": location} if location else {})


def _sentence(row: Verdict | RankedExample) -> Sentence:
    return Sentence(
        row.text, "", row.source or "", translations=row.translations, writing_system=row.writing_system
    )


async def retrain(editor: Editor, _: Nothing) -> object:
    async def job(progress: Progress) -> str:
        """The dictionary of the last ranking; failing that, the one that was opened last."""
        file = await editor.file(editor.ranking.uri) if editor.ranking else None
        file = file or next(filter(None, map(editor.workspace.current, reversed(editor.open_files))), None)
        if file is None or not len(file.document.usable()):
            raise LexlintError("Open a dictionary first.")
        example_filter = await settled_filter(editor, file, None)
        return await asyncio.to_thread(example_filter.retrain, progress)

    return await report(editor, "Retraining the example filter", job)


async def _ranked(
    editor: Editor, file: LoadedFile, uri: str, asked: list[tuple[Lexeme, list[Sentence]]]
) -> Ranking:
    example_filter = await settled_filter(editor, file, [lexeme for lexeme, _ in asked])
    ranked = await asyncio.to_thread(
        example_filter.rank, [(lexeme.as_headword, each) for lexeme, each in asked]
    )
    entries = [ranked_entry(lexeme, examples) for (lexeme, _), examples in zip(asked, ranked, strict=True)]
    return Ranking(uri, entries, example_filter.survey.language_name)


async def _found(editor: Editor, file: LoadedFile, uri: str, lexeme: Lexeme, corpus: Path) -> Ranking:
    example_filter = await settled_filter(editor, file, [lexeme])
    async with reporting(editor, "Finding examples", after=2.0) as progress:
        finder = await asyncio.to_thread(example_filter.finder, [corpus], progress)
        ranked, found = await asyncio.to_thread(finder, lexeme.as_headword)
    kept_first = sorted(ranked, key=lambda each: not each.is_offered)[:_MOST_FOUND]
    best = sorted(kept_first, key=lambda each: -each.score)
    causes = {
        "ranked lower": len(ranked) - len(best),
        "where it seems to be another word or a name": found.namesakes,
    }
    left_out = ", and ".join(
        f"{counted(count, 'sentence')} {cause}" for cause, count in causes.items() if count
    )
    unread = " The corpus has more, which were not read." if found.is_sample else ""
    left_out = left_out and f"Left out: {left_out}.{unread}"
    return Ranking(
        uri, [ranked_entry(lexeme, best)], example_filter.survey.language_name, str(corpus), left_out
    )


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


async def _lexemes_at(editor: Editor, place: Place) -> tuple[LoadedFile, tuple[int, int], list[Lexeme]]:
    file = await editor.dictionary_file(place.uri)
    span = editor.span(file, place.range)
    indexes = places.entries_between(file.document, *span)
    if len(indexes) > _MOST_ENTRIES:
        raise LexlintError(f"Select at most {_MOST_ENTRIES} entries.")
    entries = [entry for entry in (Entry.at(file.document, n) for n in indexes) if not entry.is_broken]
    if not entries:
        raise LexlintError(
            "Mend this entry's syntax error first." if indexes else "Put the cursor in an entry first."
        )
    return file, span, [lexeme_of(entry, file.live.context.index) for entry in entries]
