"""What was listed when a dictionary was last reviewed, to tell what has been fixed since and what is new.

A later export is known by its entries' GUIDs, whatever it is called and wherever it is saved.
"""

import os
import re
from dataclasses import dataclass
from hashlib import sha256
from heapq import nsmallest
from pathlib import Path
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from lexlint import storage
from lexlint.dictionary.opening import Dictionary
from lexlint.engine import verdicts
from lexlint.engine.changes import digest
from lexlint.engine.checking import Report
from lexlint.facts.entry_lookup import entries_with
from lexlint.review import keeping, new_examples
from lexlint.review.comparison import Listing, differences
from lexlint.review.writing import is_export

_GUID = re.compile(rb"""guid\s*=\s*["']([0-9a-fA-F-]{36})""")
_SAMPLE = 64


class Listed(Struct, array_like=True):
    """A finding in words."""

    name: str
    title: str
    variant: str


class _Version(Struct):
    digest: bytes
    # When its file was last changed, in seconds.
    changed: float
    # What was asked for. A check that was left out has not had its findings fixed.
    scope: str
    listing: Listing
    listed: list[Listed]


class _Record(Struct):
    version: Literal[1]
    sample: set[bytes]
    latest: _Version | None = None
    previous: _Version | None = None
    # The files of decisions that were in use since the latest version, each with its name for the dictionary.
    stores: dict[bytes, str] = {}
    # What a report would keep in the browser, such as the name of the FLEx project.
    remembered: dict[str, str] = {}


@dataclass(frozen=True)
class Since:
    changed: float
    fixed: list[Listed]
    # Indexes into what is listed now.
    new: set[int]


class History:
    def __init__(self, dictionary: Dictionary) -> None:
        self._dictionary, content = dictionary, sha256()
        for document in dictionary.documents:
            content.update(document.data)
        self._digest, self._changed = content.digest(), max(map(os.path.getmtime, dictionary.paths))
        guids = _GUID.findall(dictionary.documents[0].data) if is_export(dictionary) else []
        sample = set(nsmallest(_SAMPLE, (sha256(each).digest()[:8] for each in guids)))
        name = digest(repr(sorted(sample)) if sample else str(storage.resolved(dictionary.paths[0])), size=16)
        self._path = keeping.folder() / f"{name}.listed"
        self._record = keeping.read(self._path, _Record) or _Record(1, sample)
        for path in sorted(keeping.folder().glob("*.listed")) if sample and not self._record.latest else ():
            if (other := keeping.read(path, _Record)) and 2 * len(other.sample & sample) > len(sample):
                self._path, self._record = path, replace(other, sample=sample)
        latest = self._record.latest
        self._is_changed = latest is not None and latest.digest != self._digest
        self.has_earlier = self._is_changed or self._record.previous is not None
        # An old export may be opened again, whereas a dictionary may be restored.
        self._is_older = bool(sample and self._is_changed and latest and self._changed < latest.changed)

    def bring_decisions(self) -> int:
        """Those on earlier exports that would not hold here, in another folder or under another name."""
        dictionary, brought = self._dictionary, dict[verdicts.Place, verdicts.Decision]()
        if not (self._record.sample and self._is_changed) or self._is_older:
            return 0
        for store, name in self._record.stores.items():
            earlier = verdicts.load(Path(os.fsdecode(store)))
            keys = {each.entry for each in earlier if each.entry}
            present = {None, *(each.key for each in entries_with(keys, dictionary.documents[0]))}
            for each in (each for each in earlier if each.entry in present and each.dictionary in ("", name)):
                renamed = replace(each, dictionary=each.dictionary and verdicts.name_of(dictionary))
                brought[renamed.place] = renamed
        for each in verdicts.held_by(dictionary):
            brought.pop(each.place, None)
        if brought:
            verdicts.update(dictionary.settings.decisions_path, brought.values(), made_from=dictionary.paths)
        folders = {Path(os.fsdecode(store)).parent for store in self._record.stores}
        folders.discard(dictionary.settings.folder)
        return len(brought) + sum(new_examples.bring_from(folder, dictionary) for folder in sorted(folders))

    @property
    def remembered(self) -> dict[str, str]:
        return self._record.remembered

    def remember(self, values: dict[str, str]) -> None:
        self._record.remembered |= values
        keeping.keep(self._path, self._record, self._dictionary.paths)

    def add(self, report: Report, listed: list[Listed], scope: str, is_a_step: bool) -> Since | None:
        """A change that `is_a_step` of the work in hand is compared with what that work began from."""
        record, dictionary, listing = self._record, self._dictionary, Listing.of(report)
        if self._is_older:
            return None
        if self._is_changed:
            record.previous, record.stores = (is_a_step and record.previous) or record.latest, {}
        record.latest = _Version(self._digest, self._changed, scope, listing, listed)
        for store in dictionary.decision_files:
            record.stores[os.fsencode(store)] = verdicts.name_of(dictionary)
        keeping.keep(self._path, record, dictionary.paths)
        if record.previous is None or record.previous.scope != scope:
            return None
        old = record.previous
        new, gone, _ = differences(old.listing, listing, report)
        decided = verdicts.held_by(dictionary)
        intended = {(each.pattern, each.entry) for each in decided if each.verdict == "intended"}

        def is_fixed(index: int) -> bool:
            (pattern, key, _), variant = old.listing.places[index], old.listed[index].variant
            return intended.isdisjoint([(pattern, key), (pattern, None), (variant, None)])

        return Since(old.changed, [old.listed[index] for index in sorted(gone) if is_fixed(index)], new)
