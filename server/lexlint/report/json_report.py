"""The JSON form of a report."""

import msgspec

from lexlint.project.checking import Report
from lexlint.project.records import results_of


def render(report: Report) -> bytes:
    return msgspec.json.encode(results_of(report)) + b"\n"
