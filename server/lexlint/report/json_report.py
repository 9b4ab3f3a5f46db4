"""The JSON form of a report."""

import msgspec

from lexlint.engine.checking import Report
from lexlint.review.records import results_of


def render(report: Report) -> bytes:
    return msgspec.json.encode(results_of(report)) + b"\n"
