"""Times every dictionary command, as a whole process, beside a bare lxml parse, and prints Markdown.

    python benchmarks/commands.py DICTIONARY... [--runs 3] [--only check,fix]

A dictionary is a real file or folder: generated ones repeat their shapes and words, which flatters.
Each cell has the best wall time, its ratio to the parse, and the peak memory. `compare` and `evaluate`
get the dictionary as both versions. `wn validate` is timed on a wordnet, if wn is installed.
It runs on Linux. `editor.py` times the language server, and `example_filter.py` the examples.
"""

import argparse
import compileall
import os
import subprocess
import sys
import tempfile
import time
from importlib.util import find_spec
from pathlib import Path

PYTHON, LEXLINT = [sys.executable, "-c"], [sys.executable, "-m", "lexlint"]
PARSE = "import sys, lxml.etree as e; parser = e.XMLParser(resolve_entities=False); "
PARSE += "trees = [e.parse(name, parser) for name in sys.argv[1:]]"
API = "import sys; from lexlint import api; api.check(sys.argv[1])"
BARE, FIRST = "lxml parse", "first check"


def files_of(path):
    return sorted(each for each in path.rglob("*") if each.suffix in (".xml", ".lift", ".tei")) or [path]


def is_a_wordnet(path):
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return b"WN-LMF" in file.read(1000)


def commands_for(path):
    check = [*LEXLINT, "check", path]
    commands = {BARE: [*PYTHON, PARSE, *files_of(path)], FIRST: check, "check": check}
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
    cells, floor = {}, None
    with tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_CACHE_HOME"] = folder
        for name, command in commands_for(path).items():
            if name in (BARE, FIRST) or not names or name in names:
                times = 1 if name == FIRST else runs
                seconds, megabytes, work = min(measure(command, folder) for _ in range(times))
                floor = floor or seconds
                cells[name] = f"{seconds:.2f} s, {seconds / floor:.1f}×, {megabytes:,.0f} MB"
                print(path.name, name, cells[name], f"(processor: {work:.2f} s)", file=sys.stderr)
    return cells


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("dictionaries", nargs="+", type=lambda name: Path(name).resolve(strict=True))
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--only", type=lambda names: names.split(","), help="the rows to time")
    arguments = parser.parse_args()
    # As an installation does.
    compileall.compile_dir(Path(find_spec("lexlint").origin).parent, quiet=1)
    columns = {}
    for path in arguments.dictionaries:
        megabytes = sum(each.stat().st_size for each in files_of(path)) / 1e6
        columns[f"{path.name}, {megabytes:,.0f} MB"] = cells_for(path, arguments.only, arguments.runs)
    rows = [["", *columns], ["---"] * (len(columns) + 1)]
    for name in dict.fromkeys(name for cells in columns.values() for name in cells):
        rows.append([name, *(cells.get(name, "") for cells in columns.values())])
    print("\n".join(f"| {' | '.join(row)} |" for row in rows))


if __name__ == "__main__":
    main()
