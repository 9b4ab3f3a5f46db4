"""Sets lexlint's spelling checks beside hunspell and codespell, on the same fields.

    spelling_peers.py [--threshold SCORE] [--corrections LIST.json FOLDER] [DICTIONARY...]

The fields are those that lexlint takes for English, German, Spanish or Portuguese. For each DICTIONARY it
prints the flags raised and the CPU time. LIST.json has, for files in FOLDER, what their editors later
corrected: [{"file", "slips": [{"edit": "a ⟦wrnog→wrong⟧ word"}]}]. For the
corrections that change one word, it prints how many each program flags, and for how many of its own
lexlint's first fix is the editors'.

It needs Debian's hunspell, hunspell-en-us, -en-gb, -de-de, -es, -pt-br, -pt-pt and codespell.
"""

import argparse
import json
import os
import re
import subprocess
import time
from collections import Counter, defaultdict
from pathlib import Path

import labelled

from lexlint.checks.spelling.speller import Spellers
from lexlint.scoring import THRESHOLD

HUNSPELL = {"en": "en_US,en_GB", "de": "de_DE", "es": "es_ES", "pt": "pt_BR,pt_PT"}
CHECKS = ["misspelt-word", "glued-words", "broken-word"]
PROGRAMS = ["lexlint", "hunspell", "codespell"]


def output_of(command: list[str], text: str) -> tuple[str, float]:
    before = os.times()
    done = subprocess.run(command, input=text, capture_output=True, encoding="utf-8", check=False)
    after = os.times()
    return done.stdout, sum(after[2:4]) - sum(before[2:4])


class Trial:
    """lexlint's time includes reading the XML. The others are handed the bare values."""

    def __init__(self, path: Path, threshold: float) -> None:
        start = time.process_time()
        examination = labelled.examined(path, CHECKS, threshold)
        found = [each for each in examination.findings() if each.score >= threshold]
        self.seconds = Counter(lexlint=time.process_time() - start)
        languages = examination.context.shared(Spellers).languages
        self.values: dict[str, list[str]] = defaultdict(list)
        for column in (column for block in examination.blocks for column in block.columns):
            language = languages.get(column.field)
            if language and language.has_list and language.tag in HUNSPELL:
                self.values[language.tag] += column.values()
        found = [each for each in found if each.variant.endswith(tuple(f"({tag})" for tag in HUNSPELL))]
        self.flags = {program: Counter[str]() for program in PROGRAMS}
        self.flags["lexlint"].update(each.entry.text(each.start, each.end) for each in found)
        self.mended = {
            (each.entry.text(each.start, each.end), fix.edits[0].text)
            for each in found
            for fix in each.fixes[:1]
        }
        self.words = set[str]()
        for tag, values in self.values.items():
            text = "".join(" ".join(value.split()) + "\n" for value in values)
            self.words.update(re.findall(r"\w+", text))
            listed, seconds = output_of(["hunspell", "-l", "-i", "utf-8", "-d", HUNSPELL[tag]], text)
            self.flags["hunspell"].update(listed.split())
            self.seconds["hunspell"] += seconds
            if tag == "en":
                listed, seconds = output_of(["codespell", "-"], text)
                self.flags["codespell"].update(re.findall(r"(\S+) ==> ", listed))
                self.seconds["codespell"] += seconds


def flags_and_time(path: Path, threshold: float) -> None:
    trial = Trial(path, threshold)
    values = sum(map(len, trial.values.values()))
    print(f"\n{path.name}: {values:,} values\n{'':10}   flags  per 1,000 values  seconds")
    for program, flags in trial.flags.items():
        rate = 1000 * flags.total() / max(values, 1)
        print(f"{program:10} {flags.total():7,} {rate:17.2f} {trial.seconds[program]:8.1f}")


def corrections_found(listing: Path, folder: Path, threshold: float) -> None:
    found, flags, values = Counter[tuple[str, str]](), Counter[str](), 0
    for version in json.loads(listing.read_bytes()):
        edits = [
            pair for slip in version["slips"] for pair in re.findall(r"⟦(\w{2,})→([\w ]+)⟧", slip["edit"])
        ]
        if not edits:
            continue
        trial = Trial(folder / version["file"], threshold)
        values += sum(map(len, trial.values.values()))
        flags.update({program: own.total() for program, own in trial.flags.items()})
        for word, right in edits:
            kind = "run together" if right.replace(" ", "") == word else "misspelt"
            if word in trial.words:
                found[kind, "first fix"] += (word, right) in trial.mended
                found.update(
                    (kind, name) for name in ("all", *PROGRAMS) if name == "all" or word in trial.flags[name]
                )
    print(f"\n{'':10} {'misspelt':>9} {'run together':>13}  flags in {values:,} values")
    for name in ("all", *PROGRAMS, "first fix"):
        raised = f"{flags[name]:7,}" if name in flags else ""
        print(f"{name:10} {found['misspelt', name]:9} {found['run together', name]:13} {raised}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("paths", nargs="*", type=Path, metavar="DICTIONARY")
    parser.add_argument("--corrections", nargs=2, type=Path, metavar=("LIST", "FOLDER"))
    parser.add_argument("--threshold", type=float, default=THRESHOLD)
    args = parser.parse_args()
    if args.corrections:
        corrections_found(*args.corrections, args.threshold)
    for each in args.paths:
        flags_and_time(each, args.threshold)
