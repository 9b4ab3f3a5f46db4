"""Model files: counts as JSON, with a version and a checksum."""

import zlib
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import msgspec

from lexlint import storage
from lexlint.checks.paper.tiers import TierCounts
from lexlint.engine.migrations import habits_of_version_1, habits_of_version_2
from lexlint.errors import LexlintError
from lexlint.facts.learned import Model

VERSION = 3
SUFFIX = ".lexmodel"


class StoredModel(msgspec.Struct):
    # How the entries were chosen, in words.
    trained_on: str
    model: Model
    # For each tier, how often each tag sentence occurs. N-grams of any order follow from these.
    sentences: dict[str, dict[str, int]]

    @classmethod
    def of(cls, trained_on: str, model: Model, tiers: TierCounts) -> "StoredModel":
        sentences = {
            tier: {" ".join(words): n for words, n in counts.items()} for tier, counts in tiers.items()
        }
        return cls(trained_on=trained_on, model=model, sentences=sentences)

    @property
    def tiers(self) -> TierCounts:
        return {
            tier: Counter({tuple(text.split(" ")): count for text, count in counts.items()})
            for tier, counts in self.sentences.items()
        }


class _Envelope(msgspec.Struct):
    version: int
    checksum: int
    content: msgspec.Raw


def is_stored_model(path: Path) -> bool:
    """As against an ARPA or binary file, or a folder of them."""
    if path.suffix == SUFFIX or not path.exists():
        return True
    return path.is_file() and storage.read_bytes(path, 20).lstrip().startswith(b"{")


def save(stored: StoredModel, path: Path, made_from: Iterable[Path] = ()) -> None:
    content = msgspec.json.encode(stored, order="sorted")
    envelope = _Envelope(VERSION, zlib.crc32(content), msgspec.Raw(content))
    storage.write_atomically(path, msgspec.json.encode(envelope) + b"\n", made_from)


def load(path: Path) -> StoredModel:
    damaged = LexlintError(
        f"{path}: not a lexlint model, or a damaged one. Make it again with `lexlint train`."
    )
    try:
        envelope = msgspec.json.decode(storage.read_bytes(path), type=_Envelope)
        if not 1 <= envelope.version <= VERSION:
            raise LexlintError(
                f"{path}: model version {envelope.version} is not known here. Upgrade lexlint."
            )
        if zlib.crc32(envelope.content) != envelope.checksum:
            raise damaged
        stored = msgspec.json.decode(envelope.content, type=StoredModel)
        if envelope.version == 1:
            stored.model.habits = habits_of_version_1(stored.model.habits)
        if envelope.version <= 2:
            stored.model.habits = habits_of_version_2(stored.model.habits)
        return stored
    except (msgspec.MsgspecError, UnicodeDecodeError, RecursionError):
        raise damaged from None
