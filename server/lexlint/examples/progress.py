"""How long work reports its progress and is stopped."""

from collections.abc import Callable

from lexlint.errors import LexlintError

Progress = Callable[[float], None]
"""Is called with the share of the work that is done, from 0 to 1."""

StopCheck = Callable[[], bool]


class Stopped(LexlintError):
    """The stop check returned true. Nothing was written."""


def checkpoint(progress: Progress | None, should_stop: StopCheck | None) -> Progress:
    """One callback that reports progress, and raises `Stopped` once a stop is asked for."""

    def reached(share: float) -> None:
        if should_stop and should_stop():
            raise Stopped("Stopped. Nothing was changed.")
        if progress:
            progress(share)

    return reached
