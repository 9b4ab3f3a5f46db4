"""The style guide, and pinning and unpinning rules. All are of the texts as they are now, saved or not."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import Annotated, TypeVar

import click
import msgspec

from lexlint.dictionary.opening import Dictionary, dictionary_around
from lexlint.engine.guide import guide_of
from lexlint.lsp.editor import Editor, required_path
from lexlint.lsp.messages import File
from lexlint.lsp.progress import report, reporting
from lexlint.report import guide_report, pins
from lexlint.workers import Progress, silent

T = TypeVar("T")


class RuleNames(File):
    names: Annotated[list[str], msgspec.Meta(min_length=1)]


class Pin(RuleNames):
    # For every dictionary of its format in the project.
    everywhere: bool = False


async def rules(editor: Editor, asked: File) -> object:
    def described(dictionary: Dictionary) -> object:
        guide = guide_of(dictionary, progress)
        rows = [msgspec.structs.replace(row, entries=[]) for row in guide_report.rows_of(guide)]
        text = "\n".join([click.unstyle(guide_report.render(guide, unfolded=True)), *guide.notes])
        return {"text": text, "rules": rows}

    async with reporting(editor, "Writing the style guide") as progress:
        return await _with_dictionary(editor, asked.uri, described, progress)


async def pin(editor: Editor, asked: Pin) -> object:
    async def job(progress: Progress) -> str:
        def pin_them(dictionary: Dictionary) -> str:
            return pins.pin(guide_of(dictionary, progress), asked.names, asked.everywhere, progress)

        return await _with_dictionary(editor, asked.uri, pin_them, progress)

    return await report(editor, "Pinning rules", job)


async def pinned(editor: Editor, asked: File) -> list[pins.Pinned]:
    return await _with_dictionary(editor, asked.uri, pins.stated_in)


async def unpin(editor: Editor, asked: RuleNames) -> object:
    return editor.tell(await _with_dictionary(editor, asked.uri, partial(pins.unpin, names=asked.names)))


async def _with_dictionary(
    editor: Editor, uri: str, use: Callable[[Dictionary], T], progress: Progress = silent
) -> T:
    """It need not have been checked, so a rule that keeps it from being checked can be unpinned."""
    path, texts = required_path(uri), editor.workspace.open_texts()
    result = await asyncio.to_thread(lambda: use(dictionary_around(path, texts, progress)))
    editor.watcher.follow_project_files()
    return result
