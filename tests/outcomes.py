"""Reading findings in tests."""

from lexlint.xml import edits


def summary(findings):
    """Each finding's check, the number of its entry, and the text that it marks."""
    return [(f.check, f.entry.serial, f.entry.data[f.start : f.end].decode()) for f in findings]


def fixed(finding, choice=0):
    """The whole file after one of the finding's fixes."""
    moved = [edit.moved(finding.entry.start) for edit in finding.fixes[choice].edits]
    return edits.apply(bytes(finding.entry.document.data), moved).decode()
