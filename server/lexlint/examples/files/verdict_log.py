"""An editor's accept and reject decisions, in a JSON Lines file that only grows."""

from collections.abc import Iterable
from pathlib import Path

import msgspec

from lexlint import storage
from lexlint.errors import LexlintError
from lexlint.examples.files.sentence_files import READERS, read_records, to_sentence
from lexlint.examples.sentences import CIRCUMSTANCES, MAX_SENTENCE_LENGTH, Decision, Sentence, tidied
from lexlint.examples.text import language

LOG_FILE = "lexlint-examples.jsonl"
_VERDICTS = {
    **dict.fromkeys(("true", "yes", "y", "1", "accept", "good", "wahr", "ja"), True),
    **dict.fromkeys(("false", "no", "n", "0", "reject", "bad", "falsch", "nein"), False),
}


def decision_key(sentence: Sentence) -> tuple[str, str]:
    return language.fold(sentence.headword), language.fold(tidied(sentence.text))


def record_decisions(path: Path, decisions: Iterable[Decision], made_from: Iterable[Path] = ()) -> None:
    """Adds rows and leaves the earlier ones unread, so that a damaged row costs no new decision."""
    if READERS.get(path.suffix.lower()) not in (None, READERS[".jsonl"]):
        raise LexlintError(f"{path}: decisions are stored as JSON Lines. Name a .jsonl file.")
    rows = []
    for decision in decisions:
        if not 0 < len(decision.sentence.text.strip()) <= len(decision.sentence.text) <= MAX_SENTENCE_LENGTH:
            raise LexlintError(f"{path}: a sentence must have 1 to {MAX_SENTENCE_LENGTH:,} characters.")
        row: dict[str, object] = {"version": 1, "good": "" if decision.undone else decision.good}
        row |= msgspec.to_builtins(msgspec.structs.replace(decision.sentence, file=""))
        row |= {name: value for name in CIRCUMSTANCES if (value := getattr(decision, name))}
        rows.append(msgspec.json.encode(row) + b"\n")
    with storage.locked(path):
        earlier = storage.read_bytes(path) if path.exists() else b""
        if earlier and not earlier.endswith(b"\n"):
            earlier += b"\n"
        storage.write_atomically(path, earlier + b"".join(rows), made_from)


def load_decisions(path: Path) -> list[Decision]:
    """The decisions that stand."""
    return [decision for decision in latest_decisions(path) if not decision.undone]


def logged_in(folder: Path) -> list[Decision]:
    """A project's latest decisions, with those that were taken back."""
    return latest_decisions(folder / LOG_FILE) if (folder / LOG_FILE).exists() else []


def latest_decisions(path: Path) -> list[Decision]:
    """The last on each entry and sentence, oldest first. A row with an empty `good` cell is undecided."""
    latest: dict[tuple[object, str, str], Decision] = {}
    for number, fields in read_records(path):
        undone = fields.get("undone") is True
        verdict = "true" if undone else str(fields.get("good")).lower()
        if verdict:
            if verdict not in _VERDICTS:
                raise LexlintError(f'{path}:{number}: a decision needs "good": true or false.')
            sentence = to_sentence(path, (number, fields))
            row = {name: fields[name] for name in CIRCUMSTANCES if fields.get(name)}
            try:
                decision = msgspec.convert(row | {"sentence": sentence, "good": _VERDICTS[verdict]}, Decision)
            except msgspec.ValidationError as error:
                raise LexlintError(f"{path}:{number}: {error}.") from error
            key = (decision_key(sentence), sentence.headword), decision.entry, decision.taste
            latest.pop(key, None)
            latest[key] = decision
    # A verdict that names its entry replaces an older one that named none.
    kept, named = list[Decision](), set[object]()
    for (sentence_key, entry, _), decision in reversed(latest.items()):
        if entry or sentence_key not in named:
            kept.append(decision)
        named.add(sentence_key)
    return kept[::-1]
