"""No output takes the place of a file that a dictionary's checks read, or might."""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from lexlint import formats, storage
from lexlint.dictionary.opening import Dictionary
from lexlint.dictionary.settings import DECISIONS_FILE, SETTINGS_FILE
from lexlint.engine import models
from lexlint.errors import LexlintError
from lexlint.formats.archive import is_archive
from lexlint.xml.encoding import head_of

# A line of decisions, on findings or on example sentences.
_DECISION = re.compile(rb'(?m)^{.*"(?:verdict":\s*"(?:intended|mistake)"|good":\s*(?:true|false))')
# The only markup that lexlint writes: a report, and Schematron.
_OWN_ROOTS = ("html", "schema")


def require_harmless(
    output: Path, dictionaries: Sequence[Dictionary], named: Iterable[Path] = (), is_model: bool = False
) -> None:
    """`named` are the job's other files. An output that `is_model` may replace the dictionary's model."""
    inputs = [*named, *(path for each in dictionaries for path in _files_of(each, is_model))]
    if storage.is_among(output, inputs) or _is_source_material(output):
        raise LexlintError(
            f"{output}: this is a dictionary or another file that lexlint reads, and is not overwritten. "
            "Name another file."
        )


def _files_of(dictionary: Dictionary, without_models: bool) -> Iterator[Path]:
    settings = dictionary.settings
    yield from dictionary.paths
    yield from dictionary.decision_files
    yield settings.folder / SETTINGS_FILE
    yield from settings.word_list_paths
    yield from settings.folder.glob("lexlint-examples.*")
    if settings.examples.rules:
        yield settings.folder / settings.examples.rules
    if settings.examples.corpus:
        from lexlint.examples.corpus.searching import corpus_files

        yield from corpus_files(settings.folder / settings.examples.corpus)
    if not without_models:
        yield models.retrained_path(dictionary)
        yield from models.files_at(settings.folder / settings.model) if settings.model else ()


def _is_source_material(path: Path) -> bool:
    """By its own look, for what belongs to another dictionary or was passed over in a folder."""
    if storage.resolved(path).name.lower() in (DECISIONS_FILE, SETTINGS_FILE):
        return True
    if not path.is_file():
        return False
    head = head_of(path, 100_000)
    is_others_markup = head.lstrip().startswith(b"<") and formats.root_name(head) not in _OWN_ROOTS
    is_toolbox = head.lstrip().startswith(b"\\")
    return is_others_markup or is_toolbox or is_archive(path) or bool(_DECISION.search(head))
