"""The table of words. docs/protocol.md describes the commands."""

from typing import Annotated

import msgspec

from lexlint.editing import deciding, doubtful_words
from lexlint.editing.pacing import giving_way
from lexlint.engine.approvals import context_of
from lexlint.engine.word_table import Word
from lexlint.lsp.approving import write_approved
from lexlint.lsp.decision_commands import announce
from lexlint.lsp.editor import Editor
from lexlint.lsp.list_commands import listed_as
from lexlint.lsp.messages import File

_MOST_OTHERS = 2000
_Text = Annotated[str, msgspec.Meta(pattern=r"\S")]


class Decided(File, rename="camel"):
    word: _Text
    variant: str
    spellings: Annotated[list[_Text], msgspec.Meta(min_length=1)]
    is_likely: bool
    # With none, the word is right.
    text: _Text | None = None


async def words(editor: Editor, asked: File) -> object:
    await editor.workspace.finished()
    likely, others = await doubtful_words.table_of((await editor.dictionary_file(asked.uri)).loaded)

    def row_of(word: Word, is_likely: bool) -> object:
        return {
            "word": word.text,
            "variant": word.places[0].variant,
            "spellings": doubtful_words.spellings_of(word),
            "count": len(word.places),
            "context": context_of(word.places[0]),
            "replacements": word.replacements,
            "hasBest": is_likely and word.has_best,
            "isLikely": is_likely,
            "first": listed_as(editor, word.places[0]),
        }

    table = [(each, True) for each in likely] + [(each, False) for each in others[:_MOST_OTHERS]]
    return [row_of(*each) async for each in giving_way(table)]


async def decide_word(editor: Editor, asked: Decided) -> object:
    await editor.workspace.finished()
    file = await editor.dictionary_file(asked.uri)
    word = await doubtful_words.word_named(file.loaded, asked.variant, asked.spellings, asked.is_likely)
    if asked.text is None:
        step = await deciding.decide(editor.workspace, file, word.places[0], "intended-variant")
        return announce(editor, step, is_far_reaching=False)
    return await write_approved(editor, doubtful_words.approvals_of(word, asked.word, asked.text.strip()))
