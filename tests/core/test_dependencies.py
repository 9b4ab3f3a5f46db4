"""What is imported is declared, and not just there because another package needs it."""

import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
EXTRAS = PROJECT["optional-dependencies"]


def names(requirements):
    return {re.sub(r"[_.]", "-", re.match(r"[\w.-]+", each)[0].lower()) for each in requirements}


def packages_imported_in(folder):
    files, modules = list(folder.rglob("*.py")), set()
    for node in (node for file in files for node in ast.walk(ast.parse(file.read_bytes()))):
        if isinstance(node, ast.Import):
            modules |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom) and not node.level:
            modules.add(node.module)
    own = {"lexlint", *(path.stem for path in (*folder.iterdir(), *(ROOT / "benchmarks").iterdir()))}
    outside = {module.partition(".")[0] for module in modules} - sys.stdlib_module_names - own
    installed = packages_distributions()
    return names(package for module in outside for package in installed.get(module, [module]))


def test_the_product_declares_what_it_imports_and_nothing_else():
    declared = names([*PROJECT["dependencies"], *EXTRAS["kenlm"], *EXTRAS["spacy"]])
    # Only their data is read.
    assert packages_imported_in(ROOT / "server") | {"confusable-homoglyphs", "pyspellchecker"} == declared


def test_what_is_frozen_or_read_in_private_ways_has_a_highest_version():
    capped = names(each for each in PROJECT["dependencies"] if "<" in each)
    assert capped >= {"confusable-homoglyphs", "pyspellchecker", "simplemma", "spylls", "wordfreq"}


def test_the_package_holds_no_data_but_our_own_text_files():
    files = [path for path in (ROOT / "server").rglob("*") if path.is_file() and path.suffix != ".pyc"]
    assert [path.name for path in files if b"\0" in path.read_bytes()] == []
    assert PROJECT["license"] == "MIT"


def test_the_tests_declare_what_they_import():
    assert packages_imported_in(ROOT / "tests") <= names([*PROJECT["dependencies"], *EXTRAS["test"]])
