"""Draws findings at random as cards that show no score, and records the labels given to them.

    sample_findings.py draw DECK.tsv DICTIONARY... [--select NAME,...] [--each 20]
    sample_findings.py record DECK.tsv ANSWERS.txt     a line for each card: its id, then y or n
    sample_findings.py refresh AREA DICTIONARY... [--select NAME,...]

`draw` prints the cards. It takes patterns at random, half from the default list and half from under
the threshold, and passes over places that have a label. Answer y if the dictionary's editor would
correct the place, and n if not or if in doubt. After a rule's features have changed, `refresh` measures
them anew for the labelled places in these dictionaries, and drops those that are no longer suspects.
"""

import argparse
import random
import re
from collections import defaultdict
from itertools import chain, zip_longest
from pathlib import Path

import labelled
from labelled import Label, Place

from lexlint import scoring
from lexlint.dictionary.entry import Entry
from lexlint.findings import Finding, by_pattern
from lexlint.scoring import THRESHOLD


def excerpt(entry: Entry, start: int = 0, end: int = 0, reach: int = 220) -> str:
    data = entry.data or bytes(entry.document.data[: end + 2000])
    before, marked, after = (
        re.sub(
            r"\s*\n\s*",
            " ",
            re.sub(r' (?:TEIform|opt|date\w+|guid)="[^"]*"', "", part.decode(errors="ignore")),
        )
        for part in (data[max(start - 2000, 0) : start], data[start:end], data[end : end + 2000])
    )
    shown = (
        before[-reach:] + (f"⟦{marked[: 2 * reach]}⟧" if end else "") + after[: reach if end else 2 * reach]
    )
    return shown.replace("> <", "><")


def card(place: Place, finding: Finding, alike: int) -> str:
    lines = [
        f"#{place.card} {place.file}:{place.line} “{finding.entry.headword}” {finding.check} ({alike} alike)",
        f"  {finding.reason}" + (f" FIX: {finding.fixes[0].title}" if finding.fixes else ""),
        f"  {excerpt(finding.entry, finding.start, finding.end)}",
    ]
    return "\n".join(lines + ([f"  BESIDE {excerpt(finding.twin)}"] if finding.twin else []))


def draw(deck: Path, paths: list[Path], select: list[str], each: int, lowest: float, seed: int) -> None:
    known = {label.place for file in labelled.LABELS.glob("*.tsv") for label in labelled.read(file)}
    rng, drawn = random.Random(seed), []
    for path in paths:
        found, cards = labelled.examined(path, select, lowest).findings(), []
        found = [finding for finding in found if scoring.area_of(finding.evidence.signal) != "given"]
        for is_listed in (True, False):
            by_check = defaultdict(list)
            for group in by_pattern(f for f in found if (f.score >= THRESHOLD) == is_listed):
                # A large pattern gives a few cards, as its findings need not all be alike.
                picks = rng.sample(group, 1 + len(group).bit_length() // 3)
                by_check[group[0].check] += [(finding, len(group)) for finding in picks]
            # Checks take turns, so that one with thousands of suspects does not fill the deck.
            piles = [
                rng.sample(pile, len(pile)) for pile in rng.sample(list(by_check.values()), len(by_check))
            ]
            fresh = (p for p in chain(*zip_longest(*piles)) if p and Place.of(path, p[0]) not in known)
            cards += [pair for _, pair in zip(range(each // 2), fresh, strict=False)]
        for finding, alike in rng.sample(cards, len(cards)):
            drawn.append(Label.of(path, finding, False, "model"))
            print(card(drawn[-1].place, finding, alike))
    labelled.write(deck, drawn)


def answers(path: Path) -> dict[str, bool]:
    pairs = re.findall(r"\b([0-9a-f]{7})\s+([yn])\b", path.read_text("utf-8"))
    return {name: answer == "y" for name, answer in pairs}


def record(deck: Path, answered: dict[str, bool]) -> None:
    cards = list(labelled.read(deck))
    done = [each._replace(is_real=answered[each.place.card]) for each in cards if each.place.card in answered]
    labelled.add(done)
    print(f"Recorded {len(done)} of {len(cards)} cards, {sum(each.is_real for each in done)} real.")


def refresh(area: str, paths: list[Path], select: list[str]) -> None:
    labels = {label.place: label for label in labelled.stored(area)}
    for path in paths:
        names = {file.name for file in path.rglob("*")} if path.is_dir() else {path.name}
        old = {
            place: label
            for place, label in labels.items()
            if place.file in names and label.source != "planted"
        }
        if not old:
            continue
        checks, lines = {place.check for place in old}, {place.line for place in old}
        for finding in labelled.examined(path, select or checks, -20).candidates():
            if finding.check in checks and finding.position()[0] in lines:
                label = old.pop(Place.of(path, finding), None)
                if label:
                    labels[label.place] = Label.of(path, finding, label.is_real, label.source)
        for place in old:
            del labels[place]
        print(f"{path.name}: dropped {len(old)}, {sum(each.is_real for each in old.values())} of them real")
    labelled.write(labelled.LABELS / f"{area}.tsv", labels.values())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("action", choices=["draw", "record", "refresh"])
    parser.add_argument("name", help="the deck, or for refresh the area")
    parser.add_argument("paths", nargs="+", type=Path)
    parser.add_argument("--select", type=lambda text: text.split(","), default=[])
    parser.add_argument("--each", type=int, default=20, help="cards from each dictionary")
    parser.add_argument("--lowest", type=float, default=2.0, help="the lowest score that is drawn")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    if args.action == "draw":
        draw(Path(args.name), args.paths, args.select, args.each, args.lowest, args.seed)
    elif args.action == "record":
        record(Path(args.name), answers(args.paths[0]))
    else:
        refresh(args.name, args.paths, args.select)
