"""The outline, and going to the target of a reference."""

import msgspec
from lsprotocol import types

from lexlint.editing import places
from lexlint.lsp.editor import Editor, path_of
from lexlint.lsp.messages import Location, Range

_KIND = types.SymbolKind.Key.value


class _Symbol(msgspec.Struct, rename="camel", gc=False):
    name: str
    kind: int
    range: Range
    selection_range: Range


async def outline(editor: Editor, params: types.DocumentSymbolParams) -> object:
    path = path_of(params.text_document.uri)
    file = await editor.workspace.ready(path) if path else None
    if file is None:
        editor.lacking_outline |= {path} if path else set()
        return None
    buffer = editor.workspace.buffers.get(file.path)
    is_nested = editor.can("text_document.document_symbol.hierarchical_document_symbol_support")
    symbols: list[object] = []
    async for rows in places.outline(file, buffer.last_edit if buffer else 0):
        for (headword, *_), place in zip(rows, editor.ranges(file, [row[1:] for row in rows]), strict=True):
            name = headword or "(no headword)"
            if is_nested:
                symbols.append(_Symbol(name, _KIND, place, Range(place.start, place.start)))
            else:
                symbols.append(
                    {"name": name, "kind": _KIND, "location": Location(params.text_document.uri, place)}
                )
    return symbols


def can_renew_outline(editor: Editor) -> bool:
    """VS Code keeps even an empty outline until the text changes, or the provider does."""
    return bool(
        editor.options.get("views") and editor.can("text_document.document_symbol.dynamic_registration")
    )


def offer_outline(editor: Editor) -> None:
    registration = types.Registration(
        "outline", types.TEXT_DOCUMENT_DOCUMENT_SYMBOL, {"documentSelector": None}
    )
    editor.server.client_register_capability(types.RegistrationParams([registration]))


def renew_outline(editor: Editor) -> None:
    if can_renew_outline(editor):
        earlier = types.Unregistration("outline", types.TEXT_DOCUMENT_DOCUMENT_SYMBOL)
        editor.server.client_unregister_capability(types.UnregistrationParams([earlier]))
        offer_outline(editor)


async def definition(editor: Editor, params: types.DefinitionParams) -> Location | None:
    file = await editor.file(params.text_document.uri)
    found = file and places.target_at(file, editor.offset(file, params.position))
    if not file or not found:
        return None
    entry, start, end = found
    other = file.loaded.files[entry.document]
    return Location(editor.uri_of(other.path), editor.range(other, entry.start + start, entry.start + end))
