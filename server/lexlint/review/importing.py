"""Stores the decisions that come back from reviewers: a sheet, or a file saved from the HTML report."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path, PurePath

from lexlint import storage
from lexlint.dictionary.opening import decision_files
from lexlint.dictionary.settings import DECISIONS_FILE, project_folder
from lexlint.engine import verdicts
from lexlint.engine.verdicts import Decision, Place
from lexlint.errors import LexlintError
from lexlint.review import saved, sheets
from lexlint.review.sheets import Row
from lexlint.wording import counted, quoted
from lexlint.xml.encoding import Encoding, head_of

MOST_BYTES = 500_000_000
_WORKBOOKS = b"PK\3\4", b"\xd0\xcf\x11\xe0"
# The files of decisions that hold for a dictionary.
_Stores = tuple[Path, ...]


@dataclass(frozen=True)
class Imported:
    """What an import did to one file of decisions."""

    store: Path
    new: int
    changed: int
    unchanged: int
    withdrawn: int
    approved: int
    # How many of the decisions hold beyond one place, by the words for how far.
    reaches: dict[str, int]


def import_decisions(
    files: Iterable[Path], here: Path, dictionary: Path | None = None, known: Sequence[Path] = ()
) -> list[Imported]:
    """Where two files disagree the later holds. If any is unclear, nothing is stored.

    Unless `dictionary` names it, a dictionary is looked for from the folder `here`, from the folder of
    the imported file, and by its name among the `known` files.
    """
    rows: dict[_Stores, list[Row]] = defaultdict(list)
    sources: dict[_Stores, set[Path]] = defaultdict(set)
    for path in files:
        read, earlier_rows = _read(path), dict[tuple[_Stores, Place], Row]()
        found = _dictionaries(read, (here, path.parent), dictionary, known)
        homes = {name: tuple(stores_of(each, here)) for name, each in found.items()}
        for row in read:
            stores = homes[row.file]
            rows[stores].append(row)
            sources[stores].add(found[row.file])
            if not row.is_withdrawn:
                _require_agreement(row, earlier_rows.setdefault((stores, row.decision.place), row))
    earlier = {stores: {each.place: each for each in verdicts.load(*stores)} for stores in rows}
    return [_store(stores, rows[stores], earlier[stores], sources[stores]) for stores in rows]


def store_rows(stores: Sequence[Path], rows: list[Row], made_from: Iterable[Path]) -> Imported:
    """For a dictionary that is known, whatever file the rows name."""
    return _store(tuple(stores), rows, {each.place: each for each in verdicts.load(*stores)}, set(made_from))


def _require_agreement(row: Row, other: Row) -> None:
    if _answer(row.decision) != _answer(other.decision):
        line = other.where.rpartition(":")[2]
        rival = f"line {line}" if line.isdigit() else "another decision"
        subject = "pattern" if row.decision.entry is None else "place"
        raise LexlintError(
            f"{row.where}: this contradicts {rival}, on the same {subject} in the same project. "
            "Nothing was imported."
        )


def _answer(decision: Decision) -> object:
    return decision.verdict, decision.approval


def summary(imported: Sequence[Imported]) -> str:
    lines = []
    for each in imported:
        stored = counted(each.new + each.changed + each.unchanged, "decision")
        words = [f"Stored {stored} in {each.store}: {each.new:,} new, {each.changed:,} changed."]
        words += (f"{counted(count, 'holds', 'hold')} {reach}." for reach, count in each.reaches.items())
        if each.withdrawn:
            words.append(f"Withdrew {each.withdrawn:,} that the reviewer took back.")
        if each.approved:
            approved = counted(each.approved, "correction is", "corrections are")
            words.append(f"{approved} approved, for `lexlint review` or `lexlint fix --confirmed` to write.")
        lines.append(" ".join(words))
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


def refuse_to_replace_a_review(path: Path) -> None:
    """Even after an import it is a reviewer's work, and may hold their notes."""
    head = head_of(path, 100_000) if path.is_file() else b""
    is_workbook = bool(head) and storage.read_bytes(path, 4) in _WORKBOOKS
    is_review = saved.FORMAT.encode() in head[:100] or (sheets.has_keys(head) and not head.startswith(b"<"))
    try:
        is_filled_in = is_workbook or (is_review and bool(_read(path)))
    except LexlintError:  # What cannot be understood was written by someone.
        is_filled_in = True
    if is_filled_in:
        raise LexlintError(
            f"{path}: this holds a reviewer's work, and is not overwritten. Name another file."
        )


def _read(path: Path) -> list[Row]:
    raw = storage.read_bytes(path, MOST_BYTES + 1)
    if len(raw) > MOST_BYTES:
        raise LexlintError(f"{path}: the file is larger than the limit of {MOST_BYTES // 10**6} MB.")
    if raw.startswith(_WORKBOOKS):
        raise LexlintError(f"{path}: this is a workbook. In the spreadsheet program, save it as CSV.")
    encoding = Encoding.of(raw)
    text = raw.removeprefix(encoding.mark).decode(encoding.name, "replace")
    is_whole = text.count("\ufffd") <= raw.count("\ufffd".encode(encoding.name))
    start = text[:1000].lstrip().lower()
    if start.startswith("<!doctype html"):
        raise LexlintError(
            f"{path}: this is the report itself, which holds no decisions. Open it in the browser in which "
            "they were made, press Save, and import the file that this gives."
        )
    if not start.startswith("{"):
        return sheets.read(path, text, is_unicode=bool(encoding.mark) or (is_whole and not raw.isascii()))
    if not is_whole:
        raise LexlintError(f"{path}: the file is no longer UTF-8. Press Save in the report again.")
    return saved.read(path, text)


def _dictionaries(
    rows: list[Row], folders: Sequence[Path], named: Path | None, known: Sequence[Path]
) -> dict[str, Path]:
    """By their names in the rows. Of several, the `named` one stands only for those that are not found."""
    firsts, found = {row.file: row for row in reversed(rows)}, {}
    for name, row in firsts.items():
        try:
            found[name] = named if named and len(firsts) == 1 else _find(row, folders, known)
        except LexlintError:
            if named is None:
                raise
            found[name] = named
    return found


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


def _store(stores: _Stores, rows: list[Row], earlier: dict[Place, Decision], sources: set[Path]) -> Imported:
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
        verdicts.update(store, added.values(), withdrawn, made_from=sources)
    kept = [_answer(earlier[place]) == _answer(each) for place, each in added.items() if place in earlier]
    counts = len(added) - len(kept), kept.count(False), kept.count(True), len(withdrawn)
    approved = sum(each.approval is not None for each in added.values())
    reaches = Counter(each.reach(store) for each in added.values() if each.entry is None)
    return Imported(store, *counts, approved, reaches)
