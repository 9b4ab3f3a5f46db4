"""Each open dictionary's example filter, and keeping its decisions true to the text."""

import asyncio
from contextlib import suppress
from weakref import WeakKeyDictionary

from lexlint.editing import places
from lexlint.editing.loaded import LoadedDictionary, LoadedFile
from lexlint.editing.pacing import giving_way
from lexlint.errors import LexlintError
from lexlint.examples.entries.dictionary_survey import MOST_SURVEYED, Survey
from lexlint.examples.entries.lexemes import Lexeme, entries_of, lexeme_keyed, lexeme_of, word_lexemes
from lexlint.examples.entries.undoing import amended
from lexlint.examples.example_filter import ExampleFilter
from lexlint.examples.sentences import Decision
from lexlint.lsp.editor import Editor

# A dictionary is surveyed once each time that it is read.
_filters = WeakKeyDictionary[LoadedDictionary, ExampleFilter]()


async def filter_of(editor: Editor, file: LoadedFile) -> ExampleFilter:
    loaded, dictionary = file.loaded, file.loaded.dictionary

    if loaded not in _filters:
        lexemes: list[Lexeme] = []
        async for entry in giving_way(entries_of(dictionary, MOST_SURVEYED)):
            editor.workspace.refresh()  # The index must know of what was typed meanwhile.
            lexemes += word_lexemes([entry], loaded.live.context.index)
        survey = await asyncio.to_thread(Survey, dictionary, lexemes, MOST_SURVEYED)
        _filters[loaded] = ExampleFilter(dictionary.settings, survey)
    return _filters[loaded]


async def settled_filter(editor: Editor, file: LoadedFile, lexemes: list[Lexeme] | None) -> ExampleFilter:
    """Once insertions that were undone no longer count: those into these entries, or else into any."""
    async with editor.inserting:
        example_filter, changes = await filter_of(editor, file), list[Decision]()
        ids = {lexeme.key: places.entry_id(lexeme.entry) for lexeme in lexemes or ()}
        names = {each.path.name: each for each in file.loaded.files.values()}
        decisions = await asyncio.to_thread(example_filter.decisions)
        async for decision in giving_way(each for each in decisions if each.inserted_in in names):
            if lexemes is None or decision.entry in ids:
                editor.workspace.refresh()
                with suppress(LexlintError):
                    lexeme = lexeme_named(
                        names[decision.inserted_in], ids.get(decision.entry, ""), decision.entry
                    )
                    changes += filter(None, [amended(decision, lexeme)])
        if changes:
            await asyncio.to_thread(example_filter.record, changes)
    return example_filter


def lexeme_named(file: LoadedFile, name: str, key: str) -> Lexeme:
    """The name lasts while the file is open. The key finds the entry again after that."""
    index, lexeme = file.live.context.index, None
    with suppress(LexlintError):
        lexeme = lexeme_of(places.entry_named(file, name), index)
    if key and not (lexeme and lexeme.key == key):
        lexeme = lexeme_keyed(file.loaded.dictionary, index, key) or lexeme
    if lexeme is None:
        raise LexlintError("That entry is gone, or has a syntax error now.")
    return lexeme
