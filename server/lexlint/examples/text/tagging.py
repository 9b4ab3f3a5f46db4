"""Lemmas, tags and parses from spaCy, which is an optional extra."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import msgspec

from lexlint.errors import LexlintError
from lexlint.examples.sentences import Parse, Sentence


def tag(sentences: Sequence[Sentence], spacy_model: str) -> list[Sentence]:
    """Gives a parse to each sentence that has none. The model is a package name or a folder."""
    documents = _pipeline(spacy_model).pipe(" ".join(s.text.split()) for s in sentences if not s.parse)
    return [s if s.parse else msgspec.structs.replace(s, parse=_parse(next(documents))) for s in sentences]


@lru_cache(2)
def _pipeline(name: str) -> Any:
    try:
        import spacy
    except ImportError as error:
        raise LexlintError("spaCy is not installed. Install lexlint with its `spacy` extra.") from error
    try:
        return spacy.load(name, exclude=["ner"])
    except OSError as error:
        raise LexlintError(
            f"The spaCy model {name!r} is not installed. Get it with: python -m spacy download {name}"
        ) from error


def _parse(document: Any) -> Parse | None:
    rows = [
        (t.text, t.lemma_, t.pos_, t.tag_, str(t.morph), 0 if t.head.i == t.i else t.head.i + 1, t.dep_)
        for t in document
    ]
    return Parse(*zip(*rows, strict=True)) if rows else None
