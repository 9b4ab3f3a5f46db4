"""What the browser can ask for. No request names a file."""

from pathlib import Path

import msgspec
from flask import Blueprint, Response, abort, redirect, request
from flask.typing import ResponseReturnValue as Answer

from lexlint.engine import verdicts
from lexlint.errors import LexlintError
from lexlint.report.findings_in_words import pattern_in_words
from lexlint.report.html_report import WORKING_SLOT
from lexlint.review import new_examples, saved, writing
from lexlint.review.sheets import Row
from lexlint.web.open_review import OpenReview
from lexlint.web.pages import Pages


class _Sync(msgspec.Struct):
    """What every open page sends, again and again. See report/page/working.js."""

    view: str
    saves: int
    # As the file that Save gives.
    decided: msgspec.Raw = msgspec.Raw()
    remembered: dict[str, str] = {}


def routes_of(review: OpenReview, pages: Pages) -> Blueprint:
    """Each runs with the review's lock held."""
    routes, last_written = Blueprint("review", __name__), dict[str, object]()

    def copies() -> writing.Copies | None:
        return writing.copies_of(review.dictionary) if writing.is_export(review.dictionary) else None

    def undoable() -> writing.Undoable | None:
        return writing.undoable(review.dictionary)

    @routes.get("/")
    def show_list() -> Answer:
        if review.checked is None or review.problem:
            return pages.fill("waiting", "list")
        return review.checked.page.replace(WORKING_SLOT, pages.fill("above_list", "list"), 1)

    @routes.post("/sync")
    def sync() -> Answer:
        try:
            sent = msgspec.json.decode(request.get_data(), type=_Sync)
        except msgspec.DecodeError:
            abort(400)
        if sent.view not in pages.editions:
            abort(400)
        is_behind = sent.saves != review.saves
        try:
            if sent.decided:
                review.store(saved.read(Path("page"), bytes(sent.decided).decode(errors="replace")))
            review.remember(sent.remembered)
        except LexlintError as error:
            return {"problem": str(error)}
        state = pages.state(sent.view) | ({} if is_behind else {"answers": None})
        return Response(msgspec.json.encode(state), mimetype="application/json")

    @routes.get("/details")
    def send_details() -> Answer:
        """The instalments that the page does not have, with the place that it is waiting for."""
        if review.checked is None or request.args["edition"] != str(pages.editions["list"]()):
            abort(409)
        data = review.checked.data
        try:
            if wanted := request.args.getlist("place", type=int):
                data.describe(wanted)
        except IndexError:
            abort(400)
        instalments = data.instalments[request.args.get("from", 0, type=int) :]
        return Response(b"[%b]" % b",".join(instalments), mimetype="application/json")

    @routes.post("/choose/<int:number>")
    def choose(number: int) -> Answer:
        review.choose(number)
        return redirect("../", 303)

    @routes.post("/check")
    def check_again() -> Answer:
        review.check_again()
        return redirect("./", 303)

    @routes.post("/require")
    def require() -> Answer:
        measured = review.checked.report.readiness.values() if review.checked else abort(409)
        names = {each.name for own in measured for each in own}.intersection(request.form.getlist("name"))
        review.remember({"require": " ".join(sorted(names))})
        review.check_again()
        return redirect("./#check=unmet-demand" if names else "./", 303)

    @routes.route("/intended", methods=["GET", "POST"])
    def show_intended() -> Answer:
        dictionary, store = review.dictionary, review.dictionary.settings.decisions_path
        intended = [each for each in verdicts.held_by(dictionary) if each.verdict == "intended"]
        if request.method == "POST":
            review.store([Row("", "", each, True) for each in intended if each.id == request.form["id"]])
            return check_again()
        intended.sort(key=lambda each: (each.entry is not None, each.headword.casefold()))
        rows = [
            (each, pattern_in_words(dictionary.dialect, each.pattern), each.reach(store)) for each in intended
        ]
        return pages.fill("intended", "still", intended=rows)

    @routes.get("/corrections")
    def show_corrections() -> Answer:
        if (outcome := review.outcome()) is None:
            return pages.fill("waiting", "corrections")
        return pages.fill("corrections", "corrections", outcome=outcome, copies=copies(), undoable=undoable())

    @routes.post("/write")
    def write() -> Answer:
        outcome, dictionary, targets = review.outcome(), review.dictionary, copies()
        if outcome is None or request.form.get("state") != review.state:
            raise LexlintError(
                "The file or the decisions have changed since you looked. Nothing was written."
            )
        if targets:
            to_do = pages.fill("to_do", "still", outcome=outcome) if outcome.to_do else None
            writing.write_copies(dictionary, targets, outcome.changes, to_do)
        else:
            writing.write_in_place(dictionary, outcome.changes)
            new_examples.record(dictionary, outcome.examples, is_due=False)
            review.check_again()
        last_written.update(outcome=outcome, copies=targets)
        return redirect("written", 303)

    @routes.get("/written")
    def show_written() -> Answer:
        if not last_written:
            return redirect("corrections", 303)
        return pages.fill("written", "still", undoable=undoable(), **last_written)

    @routes.post("/undo")
    def undo() -> Answer:
        if (last := undoable()) and request.form.get("written") != str(last.time):
            raise LexlintError("More has been written since you looked. Nothing was undone.")
        writing.undo(review.dictionary)
        last_written.clear()
        if not writing.is_export(review.dictionary):
            new_examples.reopen(review.dictionary)
            review.check_again()
        return redirect("corrections?undone", 303)

    @routes.errorhandler(LexlintError)
    def refuse(error: LexlintError) -> Answer:
        return pages.fill("refused", "still", error=error), 409

    return routes
