"""Times every dictionary command, as a whole process, beside a bare lxml parse, and prints Markdown.

    python benchmarks/commands.py DICTIONARY... [--runs 3] [--only check,fix] [--split] [--languages 100,1900]

A dictionary is a real file or folder: generated ones repeat their shapes and words, which flatters.
Each cell has the best wall time, its ratio to the parse, and the peak memory. The first check also has
its extra time, and `rules` its ratio to a check. `compare` and `evaluate` get the dictionary as both
versions. `wn validate` is timed on a wordnet, if wn is installed.
It runs on Linux. `editor.py` times the language server, and `example_filter.py` the examples.
"""

import argparse
import compileall
import os
import random
import subprocess
import sys
import tempfile
import time
from importlib.util import find_spec
from pathlib import Path

from lexlint.dictionary.opening import open_one
from lexlint.formats import root_start

PYTHON, LEXLINT = [sys.executable, "-c"], [sys.executable, "-m", "lexlint"]
PARSE = "import sys, lxml.etree as e; parser = e.XMLParser(resolve_entities=False); "
PARSE += "trees = [e.parse(name, parser) for name in open(sys.argv[1]).read().splitlines()]"
API = "import sys; from lexlint import api; api.check(sys.argv[1])"
BARE, FIRST = "lxml parse", "first check"


def split(path, folder):
    """Into one file for each entry, with the head of the file that it is from, 500 to a subfolder."""
    files = []
    for document in open_one([path]).documents:
        data, spans = document.data, document.spans.tolist()
        if spans:
            head = data[: spans[0][0]]
            # What is open at the first entry need not be what is closed after the last.
            around = document.parse(document.frame[root_start(head) :]).at(len(head) - root_start(head))
            tail = "".join(node.end_tag for node in around.parent.upward()).encode()
            files += [(document.path.suffix, head + data[start:end] + tail) for start, end in spans]
    folder /= f"{path.stem} in {len(files):,} files"
    for number, (suffix, data) in enumerate(files):
        (subfolder := folder / f"{number // 500:03}").mkdir(parents=True, exist_ok=True)
        (subfolder / f"{number:06}{suffix}").write_bytes(data)
    return folder


def with_languages(count, folder):
    """Of 10,000 entries, each has a gloss in one of so many languages."""
    rng, lines = random.Random(0), []

    def word():
        return "".join(rng.choice("bdgklmnprstw") + rng.choice("aeiou") for _ in range(rng.randint(2, 4)))

    for number in range(10_000):
        form = f'<lexical-unit><form lang="qaa"><text>{word()}</text></form></lexical-unit>'
        gloss = f'<gloss lang="qab-x-{number % count}"><text>{word()} {word()}</text></gloss>'
        lines.append(f'<entry id="e{number}">{form}<sense>{gloss}</sense></entry>')
    path = folder / f"{count}-languages.lift"
    path.write_text("\n".join(['<lift version="0.13">', *lines, "</lift>"]))
    return path


def files_of(path):
    return sorted(each for each in path.rglob("*") if each.suffix in (".xml", ".lift", ".tei")) or [path]


def is_a_wordnet(path):
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return b"WN-LMF" in file.read(1000)


def commands_for(path):
    check = [*LEXLINT, "check", path]
    commands = {BARE: [*PYTHON, PARSE, "files.txt"], FIRST: check, "check": check}
    commands |= {form: [*check, "--format", form] for form in ("json", "sarif", "csv", "html")}
    commands |= {"api": [*PYTHON, API, path], "fix": [*LEXLINT, "fix", path]}
    commands |= {name: [*LEXLINT, name, path, path] for name in ("compare", "evaluate")}
    commands["train"] = [*LEXLINT, "train", path, "--output", "trained.lexmodel"]
    commands |= {name: [*LEXLINT, name, path] for name in ("inventory", "rules")}
    if is_a_wordnet(path) and find_spec("wn"):
        commands["wn validate"] = [sys.executable, "-m", "wn", "--dir", ".", "validate", path]
    return commands


def measure(command, folder):
    """Seconds, megabytes, and seconds of processor time."""
    with tempfile.TemporaryFile() as errors:
        start = time.perf_counter()
        child = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=errors, cwd=folder)
        _, status, usage = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - start
        errors.seek(0)
        said = errors.read().decode(errors="replace")
    # Findings and a crash both end with 1.
    if os.waitstatus_to_exitcode(status) not in (0, 1) or "Traceback" in said:
        sys.exit(f"{' '.join(map(str, command))} failed:\n{said}")
    return seconds, usage.ru_maxrss / 1024, usage.ru_utime + usage.ru_stime


def cells_for(path, names, runs):
    """The first check starts without the word lists that later commands find in the cache."""
    cells, times = {}, {}
    with tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_CACHE_HOME"] = folder
        Path(folder, "files.txt").write_text("\n".join(map(str, files_of(path))))
        for name, command in commands_for(path).items():
            if name in (BARE, FIRST, "check") or not names or name in names:
                tries = 1 if name == FIRST else runs
                times[name], megabytes, work = min(measure(command, folder) for _ in range(tries))
                cells[name] = f"{times[name]:.2f} s, {times[name] / times[BARE]:.1f}×, {megabytes:,.0f} MB"
                print(path.name, name, cells[name], f"(processor: {work:.2f} s)", file=sys.stderr)
    cells[FIRST] += f" ({times[FIRST] - times['check']:.1f} s more)"
    if "rules" in cells:
        cells["rules"] += f" ({times['rules'] / times['check']:.1f} checks)"
    return cells


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("dictionaries", nargs="*", type=lambda name: Path(name).resolve(strict=True))
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--only", type=lambda names: names.split(","), help="the rows to time")
    parser.add_argument("--split", action="store_true", help="time each as a folder of one-entry files")
    parser.add_argument(
        "--languages", type=lambda counts: counts.split(","), default=[], help="add generated dictionaries"
    )
    arguments = parser.parse_args()
    # As an installation does.
    compileall.compile_dir(Path(find_spec("lexlint").origin).parent, quiet=1)
    columns = {}
    with tempfile.TemporaryDirectory() as folder:
        paths = [split(each, Path(folder)) if arguments.split else each for each in arguments.dictionaries]
        for path in paths + [with_languages(int(count), Path(folder)) for count in arguments.languages]:
            megabytes = sum(each.stat().st_size for each in files_of(path)) / 1e6
            columns[f"{path.name}, {megabytes:,.0f} MB"] = cells_for(path, arguments.only, arguments.runs)
    rows = [["", *columns], ["---"] * (len(columns) + 1)]
    for name in dict.fromkeys(name for cells in columns.values() for name in cells):
        rows.append([name, *(cells.get(name, "") for cells in columns.values())])
    print("\n".join(f"| {' | '.join(row)} |" for row in rows))


if __name__ == "__main__":
    main()
