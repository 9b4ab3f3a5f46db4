"""Serves a review on the loopback address, to whoever has its secret, for as long as it is used."""

import logging
import secrets
import socket
from collections.abc import Callable, Iterable
from threading import Lock, Thread
from typing import Any
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask, Response, abort, redirect, request
from flask.typing import ResponseReturnValue as Answer
from waitress.server import create_server

from lexlint.web.example_routes import example_routes
from lexlint.web.open_review import OpenReview
from lexlint.web.pages import Pages, prepare_templates
from lexlint.web.routes import routes_of

HOST = "127.0.0.1"
LOOK_SECONDS = 0.5
# In seconds: how long it waits for a first page, for another after the last was closed, and for word from
# one that is open. A browser puts pages to sleep while their user works in another program.
_FIRST, _CLOSED, _ASLEEP = 900, 20, 4 * 3600
_MOST_BYTES = 200_000_000
_HEADERS = {
    "Cache-Control": "no-store",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; "
    "connect-src 'self'; form-action 'self'; frame-ancestors 'none'",
}


class Visitors:
    """The pages that are open. Only seconds of waiting count, so a long check or a closed lid does not."""

    def __init__(self) -> None:
        self._open, self._gone, self._patience, self._lock = set[str](), set[str](), float(_FIRST), Lock()

    def hear(self, page: str | None, is_leaving: bool) -> None:
        with self._lock:
            if page is None:
                self._patience = max(self._patience, _CLOSED)
                return
            # A page's last two requests may arrive in either order.
            (self._gone if is_leaving else self._open).add(page)
            self._patience = _ASLEEP if self._open - self._gone else _CLOSED

    def are_gone_after(self, seconds: float) -> bool:
        with self._lock:
            self._patience -= seconds
            return self._patience <= 0


def app_of(review: OpenReview, visitors: Visitors, secret: str, ticket: str) -> Flask:
    """The `ticket` leads to the secret once. Other users can read the browser's command line."""
    app, tickets = Flask(__name__, static_folder=None), [ticket]
    prepare_templates(app)
    pages = Pages(review)
    for routes in (routes_of, example_routes):
        app.register_blueprint(routes(review, pages), url_prefix=f"/{secret}")
    answer = app.wsgi_app

    def one_at_a_time(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        with review.lock:
            return answer(environ, start_response)

    app.wsgi_app = one_at_a_time  # type: ignore[method-assign]

    @app.before_request
    def guard() -> Answer | None:
        host, given = f"{HOST}:{request.environ['SERVER_PORT']}", request.path.split("/")[1].encode()
        is_foreign = request.headers.get("Origin", f"http://{host}") != f"http://{host}"
        if request.headers.get("Host") != host or is_foreign:
            abort(403)
        if tickets and secrets.compare_digest(given, ticket.encode()):
            tickets.clear()
            return redirect(f"/{secret}/", 303)
        if not secrets.compare_digest(given, secret.encode()):
            abort(
                403, "This address is not, or no longer, that of a review. Use the one that lexlint printed."
            )
        visitors.hear(request.args.get("page"), is_leaving="leaving" in request.args)
        return ("", 204) if "leaving" in request.args else None

    @app.after_request
    def keep_to_itself(response: Response) -> Response:
        response.headers.update(_HEADERS)
        return response

    return app


def serve(review: OpenReview, announce: Callable[[str, str], None]) -> None:
    """`announce` is given the address, and another that opens it once."""
    visitors, secret, ticket = Visitors(), secrets.token_urlsafe(18), secrets.token_urlsafe(18)
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    # With buffers this large, none of the dictionary is spooled to a temporary file.
    buffers: dict[str, Any] = dict.fromkeys(
        ("max_request_body_size", "inbuf_overflow", "outbuf_overflow"), _MOST_BYTES
    )
    listener = socket.create_server((HOST, 0))
    server = create_server(app_of(review, visitors, secret, ticket), sockets=[listener], **buffers)
    Thread(target=server.run, daemon=True).start()
    announce(*(f"http://{HOST}:{listener.getsockname()[1]}/{each}/" for each in (secret, ticket)))
    try:
        while True:
            review.is_needed.clear()
            review.catch_up()
            if not review.is_needed.wait(LOOK_SECONDS) and visitors.are_gone_after(LOOK_SECONDS):
                return
    finally:
        with review.lock:  # A write that has begun is finished.
            pass
