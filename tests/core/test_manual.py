"""The manual names every command, option and key, and its links lead somewhere."""

import re
import tomllib
from pathlib import Path
from typing import get_args

import click
import msgspec
import pytest

from lexlint.cli import lexlint
from lexlint.dictionary import settings
from lexlint.facts.notation import Notation
from lexlint.formats import dialect, link_markup

PROJECT = Path(__file__).parents[2]
PAGES = sorted([*PROJECT.glob("*.md"), *PROJECT.glob("docs/**/*.md"), *PROJECT.glob("clients/vscode/*.md")])
FENCED = re.compile(r"(?ms)^```(\w*)\n(.*?)^```")


def prose_of(path):
    return FENCED.sub("", path.read_text("utf-8"))


def section(page, title):
    """Up to the next heading of its level."""
    found = re.search(rf"(?ms)^## {re.escape(title)}\n(.*?)(?=^## |\Z)", prose_of(PROJECT / "docs" / page))
    assert found, f"{page} has no section {title}"
    return found[1]


def unnamed(names, text):
    in_code = {word for code in re.findall("`([^`\n]+)`", text) for word in re.findall(r"^\[*([\w-]+)", code)}
    return set(names) - in_code


def keys_of(*structs):
    return [field.encode_name for struct in structs for field in msgspec.structs.fields(struct)]


def commands(group=lexlint, above=()):
    context = click.Context(group)
    for name in group.list_commands(context):
        command = group.get_command(context, name)
        if isinstance(command, click.Group):
            yield from commands(command, (*above, name))
        else:
            yield " ".join([*above, name]), command


def test_every_command_has_a_section_with_each_of_its_options():
    for name, command in commands():
        options = [each for each in command.params if isinstance(each, click.Option) and not each.hidden]
        names = [spelling for option in options for spelling in option.opts]
        assert not unnamed(names, section("commands.md", name)), name


def test_no_command_in_the_manual_has_an_option_that_is_gone():
    known = {name: {opt for each in command.params for opt in each.opts} for name, command in commands()}
    uses = [
        (page.name, name, option)
        for page in PAGES
        if page.name != "CHANGELOG.md"
        for name, rest in re.findall(rf"lexlint ({'|'.join(known)})\b([^`\n#]*)", page.read_text("utf-8"))
        for option in re.findall(r"(?<= )--?[a-z][a-z-]*", rest)
    ]
    assert uses
    assert not [use for use in uses if use[2] not in known[use[1]] | {"--help"}]


def test_every_setting_is_described():
    tables = (
        settings._Written,
        settings.DictionarySettings,
        settings.SpellingSettings,
        settings.ExampleSettings,
    )
    assert not unnamed(keys_of(*tables), section("settings.md", "Every setting"))
    notations = [notation.value for notation in Notation]
    assert not unnamed(notations, section("settings.md", "Say how a field is written"))


TABLES_OF_A_FORMAT = {
    "`[format.purposes]`": get_args(dialect.Purpose),
    "`[format.names]`": [],
    "`[format.links]`": keys_of(link_markup.LinkMarkup, link_markup.Reference, link_markup.Demand),
    "`[format.export]`": keys_of(dialect.Export),
    "`[[format.readiness]]`": keys_of(dialect.Requirement),
    "`[format.examples]`": keys_of(dialect.ExampleMarkup),
}


def test_every_key_of_a_format_is_described():
    for title, keys in TABLES_OF_A_FORMAT.items():
        assert not unnamed(keys, section("formats.md", title)), title
    tables = {title.strip("`[]").removeprefix("format.") for title in TABLES_OF_A_FORMAT}
    assert unnamed(keys_of(dialect.Dialect), section("formats.md", "`[format]`")) <= tables


def test_the_settings_in_the_manual_can_be_read(tmp_path):
    pages = [page for page in PAGES if page.stem not in ("examples", "editors", "architecture")]
    blocks = [
        text for page in pages for kind, text in FENCED.findall(page.read_text("utf-8")) if kind == "toml"
    ]
    assert len(blocks) > 10
    for text in blocks:
        is_only_a_table = "[format]" not in text and "format" in tomllib.loads(text)
        (tmp_path / "lexlint.toml").write_text(
            '[format]\nextends = "tei"\n' * is_only_a_table + text, "utf-8"
        )
        settings.load_settings(tmp_path)


def anchors_of(page):
    """As GitHub makes them."""
    titles = re.findall(r"(?m)^#+ (.*)", prose_of(page))
    return {re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles}


@pytest.mark.parametrize("folder", sorted({page.parent for page in PAGES}), ids=lambda folder: folder.name)
def test_every_link_leads_to_a_file_and_a_heading(folder):
    lost = []
    for page in folder.glob("*.md"):
        for link in re.findall(r"\]\((?!\w+:)([^()\s]+)\)", prose_of(page)):
            name, _, anchor = link.partition("#")
            target = folder / name if name else page
            if not target.exists() or (anchor and anchor not in anchors_of(target)):
                lost.append(f"{page.name}: {link}")
    assert not lost
