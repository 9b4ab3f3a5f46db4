"""Counts how many of the mistakes that editors later corrected are in the default list.

    corrections.py SLIPS.json FOLDER [--missed]

SLIPS.json lists versions of dictionaries: `dictionary`, `file` (in FOLDER, as it was before), and `slips`,
each with its `kind`, its `lines`, the `start` and `end` of its entry in characters, and the entry as
`corrected`. A slip is found if a finding lies on its lines and its entry has fewer findings once corrected,
so that to flag everything finds nothing. Each kind's figure is the mean over dictionaries.
"""

import argparse
import json
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import mean

from lexlint.engine.checking import Options, check_paths
from lexlint.findings import Finding
from lexlint.xml import edits


def findings_by_line(text: str, name: str) -> list[tuple[int, Finding]]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, name)
        path.write_bytes(text.encode())
        return [(finding.position()[0], finding) for finding in check_paths([path], Options()).findings]


def between(found: list[tuple[int, Finding]], first: int, last: int) -> list[Finding]:
    return [finding for line, finding in found if first <= line <= last]


def lines_of(text: str, start: int, end: int) -> tuple[int, int]:
    return text.count("\n", 0, start) + 1, text.count("\n", 0, end) + 1


def flat(entry: str) -> str:
    return " ".join(entry.split()).replace("> <", "><")


def outcomes(version: dict, text: str) -> Iterator[tuple[dict, bool, bool]]:
    """Each slip, whether it is found, and whether a first fix is the editors' own."""
    corrected, spans, done = "", [], 0
    for slip in version["slips"]:
        corrected += text[done : slip["start"]] + slip["corrected"]
        spans.append(lines_of(corrected, len(corrected) - len(slip["corrected"]), len(corrected)))
        done = slip["end"]
    before, after = (findings_by_line(each, version["file"]) for each in (text, corrected + text[done:]))
    for slip, span in zip(version["slips"], spans, strict=True):
        here, left = between(before, *slip["lines"]), between(after, *span) if slip["corrected"] else []
        is_found = bool(here) and len(left) < len(
            between(before, *lines_of(text, slip["start"], slip["end"]))
        )
        fixed = (edits.apply(each.entry.data, each.fixes[0].edits).decode() for each in here if each.fixes)
        yield slip, is_found, flat(slip["corrected"]) in map(flat, fixed)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("slips", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--missed", action="store_true")
    args = parser.parse_args()
    found: dict[str, dict[str, list[bool]]] = defaultdict(lambda: defaultdict(list))
    same: dict[str, list[bool]] = defaultdict(list)
    for version in json.loads(args.slips.read_text("utf-8")):
        for slip, is_found, is_same in outcomes(
            version, (args.folder / version["file"]).read_bytes().decode()
        ):
            found[slip["kind"]][version["dictionary"]].append(is_found)
            same[slip["kind"]] += [is_same] * is_found
            if args.missed and not is_found:
                print(f"missed {slip['kind']} {version['file']}:{slip['lines'][0]} {slip['edit']}")
    for kind, by_dictionary in sorted(found.items()):
        print(
            f"{kind:9} {sum(map(len, by_dictionary.values())):4} in {len(by_dictionary):2} dictionaries: "
            f"found {mean(map(mean, by_dictionary.values())):.2f}; "
            f"the first fix is the editors' in {sum(same[kind])} of {len(same[kind])}"
        )
