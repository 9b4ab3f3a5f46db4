"""The lists of allowed values that FLEx writes beside a LIFT export, or into its header."""

from pathlib import Path

from lxml import etree

from lexlint import limits, storage
from lexlint.errors import LexlintError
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
    roots = []
    parser = etree.XMLParser(resolve_entities=False, no_network=True, remove_comments=True)
    if b"<range-element" in frame:
        roots.append(lenient_tree(frame))
    if archive.is_archive(lift):
        path, data = lift / "*.lift-ranges", archive.read_ranges(lift)
    elif (path := ranges_path(lift)).is_file():
        storage.require_small(path, path.stat().st_size, limits.FILE_BYTES)
        data = storage.read_bytes(path)
    else:
        data = None
    if data is not None:
        try:
            roots.append(etree.fromstring(data, parser))
        except etree.XMLSyntaxError as error:
            raise LexlintError(
                f"{path}:{error.lineno}: not well-formed: {error.msg}. Export it again."
            ) from None
    ranges: Ranges = {}
    for element in (found for root in roots if root is not None for found in root.iter("range")):
        ids = frozenset(inner.get("id", "") for inner in element.iter("range-element"))
        short = frozenset(text.text or "" for text in element.iterfind(".//abbrev//text"))
        for name, values in ((element.get("id", ""), ids), (element.get("id", "") + ABBREVIATED, short)):
            if values:
                ranges[name] = ranges.get(name, frozenset()) | values
    return ranges
