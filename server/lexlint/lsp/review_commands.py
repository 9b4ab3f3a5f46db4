"""Work with reviewers and other exports: the HTML report, their decisions, and comparisons."""

import asyncio

import click
import msgspec
from lsprotocol import types

from lexlint import storage
from lexlint.dictionary.opening import dictionary_around, open_one
from lexlint.editing.watching import candidates
from lexlint.engine.checking import PLOT_DEPTH, Options, check_dictionaries
from lexlint.engine.outputs import require_harmless
from lexlint.errors import LexlintError
from lexlint.lsp.editor import Editor, required_path
from lexlint.lsp.progress import report, reporting
from lexlint.report import comparison_report
from lexlint.review import importing
from lexlint.review.comparison import compare
from lexlint.wording import counted
from lexlint.workers import Progress


class WriteReport(msgspec.Struct):
    uri: str | None = None
    output: str | None = None


class Import(msgspec.Struct):
    files: list[str]
    # For decisions whose own dictionary is not found.
    dictionary: str | None = None


class Compare(msgspec.Struct):
    before: str
    after: str


async def write_report(editor: Editor, asked: WriteReport) -> object:
    """Of the texts as they are now, saved or not."""
    workspace = editor.workspace
    file = await editor.file(asked.uri) if asked.uri else None
    shown = [file] if file else [each for each in workspace.files.values() if workspace.is_shown(each)]
    paths = list({each.loaded: each.path for each in shown}.values())
    if not paths:
        raise LexlintError("Open a dictionary, or check the workspace, first.")
    output = (
        required_path(asked.output) if asked.output else paths[0].with_name(f"{paths[0].stem}-report.html")
    )
    if output.suffix.lower() not in (".html", ".htm"):
        raise LexlintError(f"{output}: the name of a report must end in .html. Nothing was written.")
    texts = workspace.open_texts()

    def write(progress: Progress) -> str:
        from lexlint.report import html_report

        dictionaries = [dictionary_around(path, texts, progress) for path in paths]
        require_harmless(output, dictionaries)
        importing.refuse_to_replace_a_review(output)
        checked = check_dictionaries(dictionaries, Options(depth=PLOT_DEPTH, with_words=True), progress)
        storage.write_atomically(output, html_report.render(checked, checked.unlisted, output), checked.paths)
        return f"Wrote {counted(len(checked.findings), 'finding')} to {output}."

    async with reporting(editor, "Writing the report") as progress:
        message = await asyncio.to_thread(write, progress)
    editor.say(message)
    if not editor.options.get("views") and editor.can("window.show_document.support"):
        await editor.server.window_show_document_async(
            types.ShowDocumentParams(output.as_uri(), external=True)
        )
    return {"message": message, "uri": output.as_uri()}


async def import_decisions(editor: Editor, asked: Import) -> object:
    files, folders, workspace = list(map(required_path, asked.files)), editor.folders, editor.workspace
    dictionary, read = required_path(asked.dictionary) if asked.dictionary else None, list(workspace.files)
    if not files:
        raise LexlintError("Name the files to import.")

    def store() -> list[importing.Imported]:
        known = list({*read, *candidates(folders)})
        return importing.import_decisions(
            files, folders[0] if folders else files[0].parent, dictionary, known
        )

    async def job(progress: Progress) -> str:
        imported = await asyncio.to_thread(store)
        workspace.loader.follow_project_files()
        workspace.listener.changed({each.store for each in imported})
        return importing.summary(imported)

    return await report(editor, "Importing decisions", job)


async def compare_versions(editor: Editor, asked: Compare) -> object:
    """Of the files as they are saved."""
    paths = required_path(asked.before), required_path(asked.after)

    def work(progress: Progress) -> object:
        before, after = (open_one([path], progress) for path in paths)
        result = compare(before, after, Options(), progress)
        message = comparison_report.summary(result)
        head = [f"From {paths[0]}", f"to   {paths[1]}", message, *result.notes, ""]
        text = "\n".join([*head, click.unstyle(comparison_report.render(result, unfolded=True))])
        return {"message": message, "text": text}

    async with reporting(editor, "Comparing") as progress:
        return await asyncio.to_thread(work, progress)
