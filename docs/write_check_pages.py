"""Writes docs/checks from the checks' docstrings. Run it after changing one."""

from pathlib import Path

from lexlint.engine import catalogue
from lexlint.findings import FAMILIES

FOLDER = Path(__file__).parent / "checks"
INTRODUCTION = """# Checks

Each check looks for one kind of mistake, and belongs to one of five families. `--select` and `--ignore` take
the name of either. `lexlint explain CHECK` prints the same pages, and
[How to read a finding](../findings.md) explains the words in them."""


def pages() -> dict[str, str]:
    index = [INTRODUCTION]
    written = {}
    for family in FAMILIES:
        index += ["", f"## {family}", "", "| check | what it reports |", "|---|---|"]
        for check in catalogue.selected([family]):
            index.append(f"| [{check.name}]({check.name}.md) | {check.summary} |")
            written[f"{check.name}.md"] = f"# {check.name}\n\nFamily: {family}\n\n{check.page}\n"
    return written | {"README.md": "\n".join([*index, ""])}


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for stale in FOLDER.glob("*.md"):
        stale.unlink()
    for name, text in pages().items():
        (FOLDER / name).write_text(text, "utf-8")
