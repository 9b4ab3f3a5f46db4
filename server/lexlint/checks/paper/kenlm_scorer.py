"""Scoring through KenLM, where the extra is installed. It alone reads ARPA and binary files."""

import re
import tempfile
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import Protocol

from lexlint.errors import LexlintError
from lexlint.ngrams import NgramModel
from lexlint.wording import printable


class Scorer(Protocol):
    def scores(self, sentence: Sequence[str]) -> list[float]: ...


class KenlmScorer:
    def __init__(self, path: Path) -> None:
        if find_spec("kenlm") is None:
            raise LexlintError(
                f"{path}: only KenLM reads ARPA and binary models. "
                'Install the extra: pip install ".[kenlm]" in the lexlint folder, on Python 3.11 or 3.12.'
            )
        import kenlm

        config = kenlm.Config()
        config.show_progress = False
        config.arpa_complain = kenlm.ARPALoadComplain.NONE
        try:
            self._model = kenlm.Model(str(path), config)
        except (OSError, UnicodeError) as error:
            # KenLM puts its source file and function in front of the reason.
            reason = printable(re.split(r"threw \w+[^.]*\. ", str(error))[-1])[:200].rstrip(") ")
            raise LexlintError(
                f"{path}: not a lexlint model, nor an ARPA or binary model that KenLM can read: {reason}"
            ) from None

    def scores(self, sentence: Sequence[str]) -> list[float]:
        return [score for score, _, _ in self._model.full_scores(" ".join(sentence))]


def scorer_for(model: NgramModel) -> Scorer:
    """KenLM if it is there; else the estimator's own look-up, which gives the same figures."""
    if find_spec("kenlm") is None:
        return model
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "model.arpa")
        path.write_text(model.arpa(), "utf-8", newline="\n")
        return KenlmScorer(path)
