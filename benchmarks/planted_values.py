"""Plants faults in the values of real dictionaries and counts those in the default list.

    python benchmarks/planted_values.py DICTIONARY... [--seed N]

Each kind goes into five values of each dictionary, chosen at random among those it can apply to.
"""

import argparse
import random
import re
import tempfile
import unicodedata
from collections import Counter
from pathlib import Path

from lexlint.dictionary.opening import open_one
from lexlint.engine.checking import Examination, Options, check_paths
from lexlint.facts.columns import Role
from lexlint.xml import edits, markup
from lexlint.xml.edits import Edit

EACH = 5
CYRILLIC = str.maketrans("aeopc", "аеорс")


def once(pattern, replacement):
    def change(value, rng, others):
        found = list(re.finditer(pattern, value))
        if not found:
            return value
        match = rng.choice(found)
        new = replacement(match[0]) if callable(replacement) else match.expand(replacement)
        return value[: match.start()] + new + value[match.end() :]

    return change


def other_form(letter):
    return unicodedata.normalize("NFD" if len(letter) == 1 else "NFC", letter)


IN_TEXT = {
    "look-alike letter": once(r"(?<=[a-z])[aeopc](?=[a-z])", lambda letter: letter.translate(CYRILLIC)),
    "other normalisation": once(r"[a-z][\u0300-\u0308]|[à-öù-ýā-ď]", other_form),
    "unclosed bracket": once(r"(?<= )\w", r"(\g<0>"),
    "Toolbox marker": once(r"\Z", r" \\xv"),
    "doubled word": once(r"(?<= )[a-z]{2,}(?= )", r"\g<0> \g<0>"),
    "glued words": once(r"(?<=\w\w) (?=\w\w)", ""),
    "edge space": once(r"\A|\Z", " "),
    "stray sign": once(r"(?<=[a-z])(?=[a-z])", "§"),
    "emptied": lambda value, rng, others: "",
    "other language": lambda value, rng, others: rng.choice(others) if others else value,
}
IN_CLOSED_SET = {
    "misspelt value": once(r"(?<=\w)[a-z]", r"\g<0>\g<0>"),
    "value's case": lambda value, rng, others: value[:1].swapcase() + value[1:],
}
IN_REFERENCE = {"dangling reference": once(r"\w\Z", r"\g<0>x")}


def kinds_for(column, model):
    profile = model.fields.get(column.field.key)
    if column.field.role is Role.REFERENCE:
        return IN_REFERENCE
    if profile is None or profile.count < 100:
        return {}
    return IN_CLOSED_SET if profile.values else IN_TEXT if column.field.role is Role.TEXT else {}


def plant(path, rng):
    """The spoiled text, and the kind of fault in each spoiled entry."""
    examination = Examination(open_one([path]), Options())
    places = [
        (block, column, row, kinds)
        for block in examination.blocks
        for column in block.columns
        if (kinds := kinds_for(column, examination.context.model))
        for row in range(len(column))
        if not block.contents.is_inline[column.nodes[row]]
    ]
    rng.shuffle(places)
    texts = [(c.field.language, c.value(row)) for _, c, row, kinds in places[:2000] if kinds is IN_TEXT]
    planted, splices = {}, []
    for block, column, row, kinds in places[:20_000]:
        entry = block.entry_at(int(column.nodes[row]))
        kind, value, language = rng.choice(list(kinds)), column.value(row), column.field.language
        if entry.serial in planted or list(planted.values()).count(kind) == EACH:
            continue
        others = [text for code, text in texts if language and code and code != language]
        if (spoiled := kinds[kind](value, rng, others)) != value:
            planted[entry.serial] = kind
            start, end = (entry.start + at for at in column.span(row))
            splices.append(Edit(start, end, markup.escape(spoiled, '"' if column.field.attribute else "")))
    return edits.apply(bytes(examination.dictionary.documents[0].data), splices), planted


def reported(path):
    return Counter(finding.entry.serial for finding in check_paths([path], Options()).findings)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--seed", default="1")
    arguments = parser.parse_args()
    tried, found = Counter(), Counter()
    for path in arguments.files:
        data, planted = plant(path, random.Random(arguments.seed + path.name))
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, path.name).write_bytes(data)
            new = reported(Path(folder, path.name)) - reported(path)
        tried.update(planted.values())
        found.update(kind for serial, kind in planted.items() if serial in new)
    for kind in [*IN_TEXT, *IN_CLOSED_SET, *IN_REFERENCE]:
        print(f"{kind:22} {found[kind]:3} of {tried[kind]}")
    print(f"{'all':22} {found.total():3} of {tried.total()}")


if __name__ == "__main__":
    main()
