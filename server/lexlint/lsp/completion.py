"""The likeliest next elements, as completions."""

import re

from lsprotocol import types

from lexlint.editing.expectations import Suggestion, completion_at
from lexlint.lsp.editor import Editor
from lexlint.wording import counted
from lexlint.xml.tokens import name_of, start_tag

_MOST = 30


async def complete(editor: Editor, params: types.CompletionParams) -> object:
    file = await editor.file(params.text_document.uri)
    found = file and completion_at(file, editor.offset(file, params.position))
    if not file or not found:
        return None
    as_snippet = bool(editor.can("text_document.completion.completion_item.snippet_support"))
    bracket = "<" if file.document.data[found.start : found.start + 1] == b"<" else ""
    place, formats = editor.range(file, found.start, found.end), types.InsertTextFormat
    return [
        {
            "label": start_tag(each.token, prefix=found.prefix),
            "kind": types.CompletionItemKind.Property,
            "detail": f"here in {counted(each.count, 'entry', 'entries')}",
            "sortText": f"{rank:03}",
            "preselect": rank == 0,
            "filterText": bracket + found.prefix + name_of(each.token),
            "insertTextFormat": formats.Snippet if as_snippet else formats.PlainText,
            "textEdit": {"range": place, "newText": _element(each, found.prefix, as_snippet)},
        }
        for rank, each in enumerate(found.suggestions[:_MOST])
    ]


def _element(suggestion: Suggestion, prefix: str, as_snippet: bool) -> str:
    def literal(text: str) -> str:
        return re.sub(r"[$}\\]", r"\\\g<0>", text) if as_snippet else text

    def stop(number: int) -> str:
        return f"${number}" if as_snippet else ""

    opening = literal(start_tag(suggestion.token, prefix=prefix)[:-1])
    opening += "".join(f' {literal(name)}="{stop(n)}"' for n, name in enumerate(suggestion.attributes, 1))
    closing = literal(f"</{prefix}{name_of(suggestion.token)}>")
    return f"{opening}/>" if suggestion.is_empty else f"{opening}>{stop(0)}{closing}"
