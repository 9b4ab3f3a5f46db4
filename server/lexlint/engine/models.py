"""Models from files: lexlint's own, and the n-gram models of other tools."""

import os
from collections.abc import Sequence
from pathlib import Path

from lexlint.checks.paper.kenlm_scorer import KenlmScorer
from lexlint.checks.paper.tiers import TierModels, count_sentences
from lexlint.dictionary.opening import Dictionary
from lexlint.engine import store
from lexlint.engine.store import StoredModel
from lexlint.errors import LexlintError
from lexlint.facts.block import Block

is_own = store.is_stored_model
_RETRAINED = f".retrained{store.SUFFIX}"


def path_for(dictionary: Dictionary) -> Path | None:
    """The model that judges it: one retrained in an editor, or else the one that the settings name."""
    settings, retrained = dictionary.settings, retrained_path(dictionary)
    if retrained.is_file():
        return retrained
    return settings.folder / settings.model if settings.model else None


def retrained_path(dictionary: Dictionary) -> Path:
    """Beside one of its files. It is not the model in the settings, which may be another dictionary's."""
    names = [f"{document.path}{_RETRAINED}" for document in dictionary.documents]
    return Path(next(filter(os.path.isfile, names), names[0]))


def is_retrained(path: Path) -> bool:
    return path.name.endswith(_RETRAINED)


def load_for(dictionary: Dictionary, path: Path) -> StoredModel:
    if not is_own(path):
        raise LexlintError(
            f"{path}: not a model from `lexlint train`. "
            "An ARPA or binary n-gram model needs --method logprob, ppw or ppwet."
        )
    stored = store.load(path)
    if stored.model.format != dictionary.dialect.name:
        raise LexlintError(
            f"{path}: the model is of a {stored.model.format} dictionary, "
            f"but {dictionary.name} is {dictionary.dialect.name}."
        )
    return stored


def tier_models(dictionary: Dictionary, blocks: Sequence[Block], path: Path | None, order: int) -> TierModels:
    """`path` may be a stored model, one n-gram file for all tiers, or a folder with a file for each."""
    own = count_sentences(blocks)
    if path is None or is_own(path):
        return TierModels.trained(load_for(dictionary, path).tiers if path else own, own, order)
    if not path.is_dir():
        return TierModels(dict.fromkeys(own, KenlmScorer(path)), own)
    scorers = {
        file.name.partition(".")[0]: file
        for file in sorted(path.iterdir())
        if file.name.partition(".")[0] in own and file.suffix != ".txt"
    }
    if not scorers:
        raise LexlintError(f"{path}: the folder holds no model named after a tier, such as entry.arpa.")
    return TierModels({tier: KenlmScorer(file) for tier, file in scorers.items()}, own)
