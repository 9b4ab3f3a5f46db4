"""The style guide, and pinning its rules. Both are of the texts as they are now, saved or not."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

import click
import msgspec

from lexlint.dictionary.opening import dictionary_around
from lexlint.engine.guide import Guide, guide_of
from lexlint.errors import LexlintError
from lexlint.lsp.commands import File, report
from lexlint.lsp.editor import Editor
from lexlint.lsp.progress import reporting
from lexlint.report import guide_report, pins
from lexlint.workers import Progress

T = TypeVar("T")


class Pin(msgspec.Struct):
    uri: str
    names: list[str]


async def rules(editor: Editor, asked: File) -> object:
    def described(guide: Guide) -> object:
        rows = [msgspec.structs.replace(row, entries=[]) for row in guide_report.rows_of(guide)]
        text = "\n".join([click.unstyle(guide_report.render(guide, unfolded=True)), *guide.notes])
        return {"text": text.encode(errors="replace").decode(), "rules": msgspec.to_builtins(rows)}

    async with reporting(editor, "Writing the style guide") as progress:
        return await _with_guide(editor, asked.uri, described, progress)


async def pin(editor: Editor, asked: Pin) -> object:
    if not asked.names:
        raise LexlintError("Name the rules to pin.")

    async def job(progress: Progress) -> str:
        said = await _with_guide(editor, asked.uri, lambda guide: pins.pin(guide, asked.names), progress)
        editor.workspace.loader.follow_project_files()
        return said

    return await report(editor, "Pinning rules", job)


async def _with_guide(editor: Editor, uri: str, use: Callable[[Guide], T], progress: Progress) -> T:
    path = (await editor.dictionary_file(uri)).path
    texts = editor.workspace.open_texts()
    return await asyncio.to_thread(lambda: use(guide_of(dictionary_around(path, texts, progress), progress)))
