"""A slip in lexlint.toml is named in plain words."""

import pytest

from lexlint.dictionary.settings import load_settings
from lexlint.errors import LexlintError


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("treshold = 3", "`treshold` is no setting. Check its spelling"),
        ("[spelling]\nthreshold = 3", "`threshold` is no setting of `spelling`."),
        ('ignore = "stray-space"', "`ignore` must be a list, in square brackets."),
        ('[notation]\nIPA = ["pron"]', "`notation` has no `IPA`, only words, running-text, ipa,"),
        ('[format]\nrecords = ["a"]\npurposes.gloss = ["b"]', "`purposes` has no `gloss`, only headword,"),
    ],
)
def test_a_wrong_setting_is_explained(tmp_path, text, message):
    (tmp_path / "lexlint.toml").write_text(text)
    with pytest.raises(LexlintError) as raised:
        load_settings(tmp_path)
    assert f"lexlint.toml: {message}" in str(raised.value)


@pytest.mark.parametrize("base", ["[]", '["lift"]', "{}", "0"])
def test_extends_takes_one_name(tmp_path, base):
    (tmp_path / "lexlint.toml").write_text(f"[format]\nextends = {base}")
    with pytest.raises(LexlintError, match="extends must be one of"):
        load_settings(tmp_path)
