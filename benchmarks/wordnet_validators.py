"""Plants each fault that a wordnet's validators look for, and runs `wn validate` and lexlint on the file.

    wordnet_validators.py [--wn PYTHON]

PYTHON is an interpreter that has the `wn` package. Its validator reads only the file, and downloads nothing.
A tool finds a fault if it reports anything: the sound wordnet must pass both.
lexlint runs with its default settings, on a wordnet too small to learn from and on a larger one.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from lexlint.engine.checking import Options, check_paths

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
from wordnets import FAULTS, tree

SIZES = 9, 400


def wn_codes(python: str, path: Path) -> set[str]:
    """Or that it stopped with an error."""
    report = path.with_suffix(".json")
    report.unlink(missing_ok=True)
    command = [python, "-m", "wn", "validate", str(path), "--output-file", str(report)]
    done = subprocess.run(
        command, capture_output=True, check=False, env=os.environ | {"WN_DATA_DIR": str(path.parent)}
    )
    if not report.exists():
        return {"crashes"} if done.returncode else set()
    return set(json.loads(report.read_bytes()))


def lexlint_checks(path: Path) -> set[str]:
    return {finding.check for finding in check_paths([path], Options()).findings}


def results(python: str, folder: Path, fault=lambda text: text) -> list[set[str]]:
    paths = [folder / f"{size}.xml" for size in SIZES]
    for path, size in zip(paths, SIZES, strict=True):
        path.write_text(fault(tree(size)), "utf-8")
    return [wn_codes(python, paths[-1]), *map(lexlint_checks, paths)]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--wn", default=sys.executable, metavar="PYTHON")
    python = parser.parse_args().wn
    with tempfile.TemporaryDirectory() as scratch:
        if any(sound := results(python, Path(scratch))):
            sys.exit(f"The sound wordnet does not pass: {sound}. Does {python} have wn?")
        rows = [(name, results(python, Path(scratch), fault)) for name, _, _, fault in FAULTS]
    print("| fault | `wn validate` |", *(f"lexlint, {size} synsets |" for size in SIZES))
    print("|---" * (len(SIZES) + 2) + "|")
    for name, cells in rows:
        print(f"| {name} |", *(f"{', '.join(sorted(cell)) or 'no'} |" for cell in cells))
    totals = (
        sum(bool(cell - {"crashes"}) for cell in column) for column in zip(*(r for _, r in rows), strict=True)
    )
    print(f"| **Found, of {len(rows)}** |", *(f"**{total}** |" for total in totals))
