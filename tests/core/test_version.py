import json
import re
import tomllib
from pathlib import Path

PROJECT = Path(__file__).parents[2]


def read(name):
    return (PROJECT / name).read_text("utf-8")


def test_the_package_the_extension_and_the_changelog_have_one_version():
    versions = {
        tomllib.loads(read("pyproject.toml"))["project"]["version"],
        json.loads(read("package.json"))["version"],
        json.loads(read("package-lock.json"))["version"],
        re.search(r"^## (\d\S*)", read("CHANGELOG.md"), re.MULTILINE)[1],
    }
    assert len(versions) == 1
