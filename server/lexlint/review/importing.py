"""Stores the decisions that come back from reviewers: a sheet, or a file saved from the HTML report."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path, PurePath

from lexlint import storage
from lexlint.dictionary.opening import decision_files
from lexlint.dictionary.settings import DECISIONS_FILE, project_folder
from lexlint.engine import verdicts
from lexlint.engine.checking import Report
from lexlint.engine.verdicts import Decision, Place
from lexlint.errors import LexlintError
from lexlint.review import saved, sheets
from lexlint.review.sheets import Row
from lexlint.wording import counted, quoted
from lexlint.xml.encoding import Encoding, head_of

MOST_BYTES = 500_000_000


@dataclass(frozen=True)
class Imported:
    """What an import did to one file of decisions."""

    store: Path
    new: int
    changed: int
    unchanged: int
    withdrawn: int


def import_decisions(
    files: Iterable[Path], here: Path, dictionary: Path | None = None, known: Sequence[Path] = ()
) -> list[Imported]:
    """Where two files disagree the later holds. If any is unclear, nothing is stored.

    Unless `dictionary` names it, a dictionary is looked for from the folder `here`, from the folder of
    the imported file, and by its name among the `known` files.
    """
    rows: dict[tuple[Path, ...], list[Row]] = defaultdict(list)
    for path in files:
        homes: dict[str, tuple[Path, ...]] = {}
        for row in _read(path):
            if row.file not in homes:
                homes[row.file] = tuple(stores_of(dictionary or _find(row, (here, path.parent), known), here))
            rows[homes[row.file]].append(row)
    earlier = {stores: {each.place: each for each in verdicts.load(*stores)} for stores in rows}
    return [_store(stores, rows[stores], earlier[stores]) for stores in rows]


def summary(imported: Sequence[Imported]) -> str:
    lines = (
        f"Stored {counted(each.new + each.changed + each.unchanged, 'decision')} in {each.store}: "
        f"{each.new:,} new, {each.changed:,} changed."
        + (f" Withdrew {each.withdrawn:,} that the reviewer took back." if each.withdrawn else "")
        for each in imported
    )
    return "\n".join(lines) or "No decisions were found. In a sheet, write them in the decision column."


def store_of(dictionary: Path, here: Path) -> Path:
    """A project's first decisions go in the folder `here`, where they hold for every export below it."""
    if not dictionary.exists():
        raise LexlintError(f"{dictionary}: there is no such file or folder.")
    folder, here = map(storage.resolved, (dictionary if dictionary.is_dir() else dictionary.parent, here))
    return (project_folder(folder) or (here if folder.is_relative_to(here) else folder)) / DECISIONS_FILE


def stores_of(dictionary: Path, here: Path) -> list[Path]:
    """All whose decisions hold there. The last is the one for new decisions."""
    folder = storage.resolved(dictionary if dictionary.is_dir() else dictionary.parent)
    return decision_files([folder], store_of(dictionary, here))


def require_imported(path: Path, report: Report) -> None:
    """Writing a report over an old one must not cost a reviewer's work."""
    head = head_of(path, 100_000) if path.is_file() else b""
    is_markup = head.startswith(b"<")
    is_saved = saved.FORMAT.encode() in head[:100]
    if is_markup or not (is_saved or sheets.has_keys(head)):
        return
    stores = {store for dictionary in report.dictionaries for store in dictionary.decision_files}
    stored = {(each.place, each.verdict) for store in stores for each in verdicts.load(store)}
    for row in _read(path):
        if ((row.decision.place, row.decision.verdict) in stored) == row.is_withdrawn:
            raise LexlintError(
                f"{row.where}: a decision here has not been imported, so the file is not overwritten. "
                "Run `lexlint decisions import` on it, or name another file."
            )


def _read(path: Path) -> list[Row]:
    raw = storage.read_bytes(path, MOST_BYTES + 1)
    if len(raw) > MOST_BYTES:
        raise LexlintError(f"{path}: the file is larger than the limit of {MOST_BYTES // 10**6} MB.")
    if raw.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0")):
        raise LexlintError(f"{path}: this is a workbook. In the spreadsheet program, save it as CSV.")
    encoding = Encoding.of(raw)
    text = raw.removeprefix(encoding.mark).decode(encoding.name, "replace")
    start = text[:1000].lstrip().lower()
    if start.startswith("<!doctype html"):
        raise LexlintError(
            f"{path}: this is the report itself, which holds no decisions. Open it in the browser in which "
            "they were made, press Save, and import the file that this gives."
        )
    if not start.startswith("{"):
        return sheets.read(path, text)
    if text.count("\ufffd") > raw.count("\ufffd".encode(encoding.name)):
        raise LexlintError(f"{path}: the file is no longer UTF-8. Press Save in the report again.")
    return saved.read(path, text)


def _find(row: Row, folders: Sequence[Path], known: Sequence[Path]) -> Path:
    written = PurePath(row.file.replace("\\", "/"))
    for folder in folders:
        if (folder / written).is_file():
            return folder / written
    namesakes = [each for each in known if each.name == written.name]
    likely = [each for each in namesakes if each.parts[-len(written.parts) :] == written.parts] or namesakes
    if len({store_of(each, folders[0]) for each in likely}) == 1:
        return likely[0]
    cause = "could be any of several files" if likely else "is not found from here"
    raise LexlintError(
        f"{row.where}: the dictionary {quoted(row.file, 200)} {cause}. Name it with --dictionary, or put "
        "this file in the folder in which the report was made. Nothing was imported."
    )


def _store(stores: tuple[Path, ...], rows: list[Row], earlier: dict[Place, Decision]) -> Imported:
    added: dict[Place, Decision] = {}
    withdrawn: set[Place] = set()
    for row in rows:
        place = row.decision.place
        current = added.get(place) or earlier.get(place)
        if not row.is_withdrawn:
            added[place] = row.decision
        elif current and current.verdict == row.decision.verdict:
            added.pop(place, None)
            withdrawn.add(place)
    withdrawn = (withdrawn & earlier.keys()) - added.keys()
    *inner, store = stores
    for each in inner if withdrawn else ():
        verdicts.update(each, withdraw=withdrawn)
    if added or (withdrawn and store.exists()):
        verdicts.update(store, added.values(), withdrawn)
    kept = [earlier[place].verdict == each.verdict for place, each in added.items() if place in earlier]
    return Imported(store, len(added) - len(kept), kept.count(False), kept.count(True), len(withdrawn))
