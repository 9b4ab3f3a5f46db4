"""Fills the templates: the pages before and after the list, and what a served report has above its list."""

from collections.abc import Callable
from datetime import datetime
from pathlib import Path
from urllib.parse import quote

import msgspec
from flask import Flask, render_template
from markupsafe import Markup

from lexlint.dictionary.round_trip import exporter_of
from lexlint.formats.archive import is_archive
from lexlint.report import html_report
from lexlint.report.page_data import GUID
from lexlint.review import saved
from lexlint.web.open_review import OpenReview
from lexlint.wording import counted, printable


class Pages:
    def __init__(self, review: OpenReview) -> None:
        self._review = review
        # A page loads again when the edition of its view is no longer its own.
        self.editions: dict[str, Callable[[], object]] = {
            "list": lambda: (review.checks, bool(review.choices)),
            "corrections": lambda: (review.state, review.outcome() is None),
            "still": lambda: (),
        }

    def state(self, view: str) -> dict[str, object]:
        review = self._review
        progress = {"stage": review.stage, "share": review.share}
        return progress | {
            "edition": str(self.editions[view]()),
            "saves": review.saves,
            "answers": review.answers,
        }

    def fill(self, template: str, view: str, **values: object) -> bytes:
        review, first = self._review, self._review.dictionary.documents[0]
        checked, program = review.checked, exporter_of(first)
        state = self.state(view) | {
            "view": view,
            "saved": {"format": saved.FORMAT, "version": saved.VERSION},
            "remembered": review.remembered,
            "new": sorted(checked.since.new) if checked and checked.since else [],
        }
        return render_template(
            f"{template}.html",
            review=review,
            checked=checked,
            name="lexlint" if review.choices else printable(Path(review.dictionary.name).name),
            program=program,
            project=review.remembered.get("project", first.path.stem) if program == "FLEx" else None,
            is_zipped=is_archive(first.path),
            state=Markup(msgspec.json.encode(state).decode().replace("<", "\\u003c")),
            script=Markup(html_report.script_of(["working"])),
            style=Markup(html_report.style()),
            **values,
        ).encode(errors="replace")


def prepare_templates(app: Flask) -> None:
    templates = app.jinja_env
    templates.trim_blocks = templates.lstrip_blocks = True
    templates.globals |= {"counted": counted, "flex_link": _flex_link}
    templates.filters |= {"readable": printable, "moment": _moment}


def _moment(seconds: float) -> str:
    return f"{datetime.fromtimestamp(seconds):%d %B %Y, %H:%M}".lstrip("0")


def _flex_link(project: str | None, key: str) -> str:
    """As in report/page/card.js."""
    query = quote(f"database={project}&tool=lexiconEdit&guid={key}&tag=", safe="", errors="replace")
    return f"silfw://localhost/link?{query}" if project is not None and GUID.fullmatch(key) else ""
