"""Many fixes take a while to work out. A keystroke meanwhile would put them in the wrong places."""

import asyncio
from unittest.mock import Mock

import pytest

import dictionaries
from lexlint.editing import pacing, repairs
from lexlint.editing.workspace import Workspace


@pytest.mark.parametrize("turns", range(0, 12, 2))
async def test_fixes_are_refused_if_their_text_is_typed_in(tmp_path, monkeypatch, turns):
    monkeypatch.setattr(pacing, "_SLICE_SECONDS", -1)
    (tmp_path / "lexlint.toml").write_text('select = ["stray-space"]')
    text = dictionaries.tei(300, dict.fromkeys(range(0, 240, 40), ("</def>", " </def>"))).encode()
    (path := tmp_path.resolve() / "a.tei").write_bytes(text)
    workspace = Workspace(Mock())
    workspace.open(path, text)
    file = await workspace.ready(path)
    [(_, made)] = await repairs.safe_repairs(workspace, file)
    assert len(made) == 6

    sleep, passed = asyncio.sleep, iter(range(100))

    async def typing(seconds):
        if next(passed) == turns:
            workspace.edit(workspace.buffers[path], at := text.index(b"<entry"), at, b"\n")
        await sleep(0)

    monkeypatch.setattr(pacing, "asyncio", Mock(sleep=typing))
    with pytest.raises(pacing.TextChanged):
        await repairs.safe_repairs(workspace, file)
