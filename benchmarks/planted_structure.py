"""Plants structural faults of many kinds in copies of dictionaries, and measures the repairs.

    planted_structure.py DICTIONARY... [--seed 1] [--kinds NAME,...]

One entry in a hundred (10 to 60 a file) gets one fault, which makes a step from one child to the next
that the file does not have. For each kind it prints the share of faults that are listed by default and,
of those found at any score, the share whose first fix restores the entry's tags and words. `sure` is
the same for the fixes that would be applied in bulk.
"""

import argparse
import copy
import random
import re
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from lxml import etree
from structural_faults import FAULTS, Element

from lexlint.dictionary.opening import open_dictionaries
from lexlint.engine.checking import Examination, Options
from lexlint.findings import Finding
from lexlint.formats.dialect import Dialect
from lexlint.scoring import THRESHOLD
from lexlint.xml import edits

_PARSER = etree.XMLParser(collect_ids=False, remove_comments=True, remove_pis=True, resolve_entities=False)


class Planted(NamedTuple):
    kind: str
    original: str
    attributes: set[bytes]


def _token(node: Element, dialect: Dialect) -> str:
    values = sorted((etree.QName(key).localname, value) for key, value in node.items())
    return etree.QName(node).localname + "".join(f" {k}={v}" for k, v in values if k in dialect.in_token)


def outline(node: Element, dialect: Dialect) -> str:
    """Tags and words, without white space. Where the order is free, children are sorted."""
    parts = [outline(child, dialect) + "".join((child.tail or "").split()) for child in node]
    inside = "".join(sorted(parts) if dialect.free_order else parts)
    return f"<{_token(node, dialect)}>{''.join((node.text or '').split())}{inside}</>"


def _steps(record: Element, dialect: Dialect) -> Iterator[tuple[object, ...]]:
    for parent in record.iter():
        row = [("", parent.text), *((_token(child, dialect), child.tail) for child in parent), ("", "")]
        for (one, text), (other, _) in pairwise(row):
            yield _token(parent, dialect), one, other, bool((text or "").strip())


def plant(path: Path, kinds: list[str], seed: int) -> tuple[bytes, dict[int, Planted]]:
    """The new text, and the faults by the number of their entry."""
    document = open_dictionaries([path])[0].documents[0]
    dialect, rng = document.dialect, random.Random(f"{seed} {path.name}")
    texts = map(document.entry_text, document.usable()[:20_000].tolist())
    entries = {each.serial: _parsed(each.data, dialect) for each in texts}
    seen = {step for entry in entries.values() for step in _steps(entry, dialect)}
    others = [node for entry in list(entries.values())[:2000] for node in entry.iterdescendants()]
    planted, changes = dict[int, Planted](), list[edits.Edit]()
    for number in rng.sample(list(entries), len(entries)):
        entry, kind = entries[number], rng.choice(kinds)
        for _ in range(5 if len(entry) else 0):
            trial = copy.deepcopy(entry)
            FAULTS[kind](rng.choice(list(trial.iterdescendants())), rng, others)
            if not seen.issuperset(_steps(trial, dialect)) and outline(trial, dialect) != outline(
                entry, dialect
            ):
                planted[number] = Planted(
                    kind, outline(entry, dialect), _attribute_names(etree.tostring(entry))
                )
                changes.append(edits.Edit(*document.spans[number], etree.tostring(trial, encoding="unicode")))
                break
        if len(planted) == min(60, max(10, len(entries) // 100)):
            break
    return edits.apply(bytes(document.data), changes), planted


def _parsed(data: bytes, dialect: Dialect) -> Element:
    prefixes = " ".join(f'xmlns:{name}="urn:{name}"' for name in ("dc", "tei"))
    entry = etree.fromstring(f"<_ {prefixes}>".encode() + data + b"</_>", _PARSER)[0]
    etree.strip_elements(entry, etree.Entity, *dialect.layout, with_tail=False)
    return entry


def restores(finding: Finding, planted: Planted) -> bool:
    """An element that is inserted has no words yet, so then only the tags count."""
    if not finding.fixes:
        return False
    dialect, fix = finding.entry.document.dialect, finding.fixes[0]
    mended = outline(_parsed(edits.apply(finding.entry.data, fix.edits), dialect), dialect)
    if (
        _attribute_names(edits.apply(finding.entry.data, fix.edits)) - planted.attributes
        and not fix.needs_input
    ):
        return False
    if fix.needs_input:
        return sorted(_tags(mended)) == sorted(_tags(planted.original))
    return mended == planted.original


def _attribute_names(text: bytes) -> set[bytes]:
    return set(re.findall(rb"""\s(?!xmlns)([\w:-]+)\s*=\s*["']""", text))


def _tags(outlined: str) -> list[str]:
    return [part.partition(">")[0] for part in outlined.split("<")]


def best_findings(path: Path, text: bytes) -> dict[int, Finding]:
    with tempfile.TemporaryDirectory() as folder:
        for settings in path.parent.glob("lexlint.toml"):
            Path(folder, settings.name).write_bytes(settings.read_bytes())
        Path(folder, path.name).write_bytes(text)
        dictionary = open_dictionaries([Path(folder, path.name)])[0]
        found = Examination(dictionary, Options(select=["structure"], top=0)).findings()
    return {finding.entry.serial: finding for finding in reversed(found)}


def tally(planted: dict[int, Planted], found: dict[int, Finding], counts: dict[str, Counter[str]]) -> None:
    for number, fault in planted.items():
        marks = Counter(planted=1)
        if finding := found.get(number):
            is_right, is_sure = restores(finding, fault), any(fix.is_sure for fix in finding.fixes[:1])
            is_listed = finding.score >= THRESHOLD
            marks.update(found=1, listed=is_listed, right=is_right, sure=is_sure and is_listed)
            marks.update(sure_right=is_sure and is_listed and is_right)
        for name in (fault.kind, "all"):
            counts[name].update(marks)


def report(counts: dict[str, Counter[str]]) -> None:
    print(f"{'fault':20} planted  listed  first fix  sure: offered  right")
    for kind in [*sorted(counts.keys() - {"all"}), "all"]:
        own = counts[kind]
        print(
            f"{kind:20} {own['planted']:7} {own['listed'] / own['planted']:7.2f} "
            f"{own['right'] / max(own['found'], 1):10.2f} {own['sure']:14} {own['sure_right']:6}"
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("paths", nargs="+", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--kinds", type=lambda text: text.split(","), default=list(FAULTS))
    args, counts = parser.parse_args(), defaultdict[str, Counter[str]](Counter)
    for path in args.paths:
        text, planted = plant(path, args.kinds, args.seed)
        tally(planted, best_findings(path, text), counts)
    report(counts)
