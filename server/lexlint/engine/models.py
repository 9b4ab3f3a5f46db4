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


def left_behind(dictionary: Dictionary) -> list[Path]:
    """Retrained models beside it whose own dictionary has been renamed, or is gone."""
    folders = {document.path.parent for document in dictionary.documents}
    beside = (path for folder in folders for path in folder.glob(f"*{_RETRAINED}"))
    return sorted(path for path in beside if not Path(str(path).removesuffix(_RETRAINED)).exists())


def is_retrained(path: Path) -> bool:
    return path.name.endswith(_RETRAINED)


def load_for(dictionary: Dictionary, path: Path) -> StoredModel:
    if not store.is_stored_model(path):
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


def files_at(path: Path) -> list[Path]:
    """Those of a model, which may be a folder of n-gram files with their sentences beside them."""
    return sorted(file for file in path.iterdir() if file.suffix != ".txt") if path.is_dir() else [path]


def tier_models(blocks: Sequence[Block], source: StoredModel | Path | None, order: int) -> TierModels:
    """A path is that of one n-gram file for all tiers, or of a folder with a file for each."""
    own = count_sentences(blocks)
    if not isinstance(source, Path):
        return TierModels.trained(source.tiers if source else own, own, order)
    if not source.is_dir():
        return TierModels(dict.fromkeys(own, KenlmScorer(source)), own)
    files = {tier: file for file in files_at(source) if (tier := file.name.partition(".")[0]) in own}
    if not files:
        raise LexlintError(f"{source}: the folder holds no model named after a tier, such as entry.arpa.")
    return TierModels({tier: KenlmScorer(file) for tier, file in files.items()}, own)
