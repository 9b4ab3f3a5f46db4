"""The lists of allowed values that FLEx writes beside a LIFT export, or into its header."""

from pathlib import Path

from lexlint.formats import archive
from lexlint.xml.syntax import lenient_tree

# For each range, the ids of its elements.
Ranges = dict[str, frozenset[str]]
# After the name of a range, it gives the abbreviations of its elements.
ABBREVIATED = "/abbrev"


def ranges_path(lift: Path) -> Path:
    """A header's `href` is never followed: it names a place on the exporter's machine."""
    return lift.with_suffix(".lift-ranges")


def read_ranges(lift: Path, frame: bytes) -> Ranges:
    roots = [lenient_tree(frame)] if b"<range-element" in frame else []
    if archive.is_archive(lift):
        if (data := archive.read_ranges(lift)) is not None:
            roots.append(archive.parsed_beside(lift / "*.lift-ranges", data))
    elif ranges_path(lift).is_file():
        roots.append(archive.parsed_beside(ranges_path(lift)))
    ranges: Ranges = {}
    for element in (found for root in roots if root is not None for found in root.iter("range")):
        ids = frozenset(inner.get("id", "") for inner in element.iter("range-element"))
        short = frozenset(text.text or "" for text in element.iterfind(".//abbrev//text"))
        for name, values in ((element.get("id", ""), ids), (element.get("id", "") + ABBREVIATED, short)):
            if values:
                ranges[name] = ranges.get(name, frozenset()) | values
    return ranges
