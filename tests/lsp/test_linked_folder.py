import os

import pytest

from review.slips import bare_pos, tei


@pytest.mark.skipif(os.name != "posix", reason="needs links; a mapped drive is resolved as one is")
async def test_a_closed_file_is_named_by_way_of_the_folder_that_was_opened(connect, tmp_path):
    (tmp_path / "server").mkdir()
    (tmp_path / "my wörk").symlink_to(tmp_path / "server")
    async with connect() as editor:
        editor.write("a.tei", tei(changes={3: bare_pos}))
        await editor.command("lexlint.checkWorkspace")
        await editor.until(lambda: editor.client.diagnostics)
        assert list(editor.client.diagnostics) == [editor.uri("a.tei")]
