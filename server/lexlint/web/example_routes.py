"""The review's pages of examples. What is accepted there is written with the corrections."""

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue as Answer

from lexlint.errors import LexlintError
from lexlint.web.example_offers import Offers, corpus_of
from lexlint.web.open_review import OpenReview
from lexlint.web.pages import Pages
from lexlint.workers import Progress

_PAGE = 10
_VERDICTS = {"accept": True, "reject": False, "withdraw": None}


class _Search:
    """What the pages have asked for, and what has been found. Its work is done outside the review's lock."""

    def __init__(self, review: OpenReview) -> None:
        self._review = review
        self.offers: Offers | None = None
        self.wanted, self.problem = 0, ""
        # How often it has begun anew, and how often it has found what was wanted.
        self.round = self.done = 0

    def restart(self) -> None:
        self.offers, self.problem = None, ""
        self.round += 1

    @property
    def is_ready(self) -> bool:
        offers = self.offers
        if offers is None or offers.dictionary is not self._review.dictionary:
            return False
        return offers.is_complete or len(offers.found) >= self.wanted

    def catch_up(self, progress: Progress) -> None:
        dictionary = self._review.dictionary
        if self.wanted and not self.is_ready and not self.problem:
            try:
                if self.offers is None or self.offers.dictionary is not dictionary:
                    self.restart()
                    self.offers = Offers(dictionary, corpus_of(dictionary), progress)
                self.offers.extend_to(self.wanted)
            except LexlintError as error:
                self.offers, self.problem = None, str(error)
            if self.is_ready or self.problem:
                self.done += 1
            else:
                self._review.is_needed.set()


def example_routes(review: OpenReview, pages: Pages) -> Blueprint:
    routes, search = Blueprint("examples", __name__), _Search(review)
    review.other_work.append(search.catch_up)
    pages.editions["seeking"] = lambda: (search.done, review.checks)
    pages.editions["examples"] = lambda: (search.round, review.checked is None)

    @routes.get("/examples")
    def show_examples() -> Answer:
        start = max(request.args.get("from", 0, type=int), 0)
        corpus, problem = corpus_of(review.dictionary), search.problem
        if problem or not corpus:
            search.wanted, search.problem = 0, ""
            return pages.fill("no_texts", "still", problem=problem)
        if search.offers and search.offers.corpus != corpus:
            search.restart()
        # One more shows whether there is a next page.
        search.wanted = start + _PAGE + 1
        if review.checked is None or not search.is_ready:
            review.is_needed.set()
            return pages.fill("waiting", "seeking", work="Looking for examples")
        return pages.fill(
            "examples", "examples", offers=search.offers, start=start, size=_PAGE, round=search.round
        )

    @routes.post("/example")
    def decide() -> Answer:
        form, offers = request.form, search.offers
        if not offers or form.get("round") != str(search.round):
            return "The dictionary has changed. Load this page again.", 409
        try:
            offer = offers.found[int(form["offer"])]
            example, sense = offer.examples[int(form["row"])], int(form.get("sense", offer.lacking[0]))
            offers.decide(offer, example, _VERDICTS[form["verdict"]], sense)
        except (LookupError, ValueError):
            abort(400)
        except LexlintError as error:
            return str(error), 409
        review.saves += 1
        return "", 204

    return routes
