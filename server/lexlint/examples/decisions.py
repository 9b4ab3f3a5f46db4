"""An editor's accept and reject decisions, in a JSON Lines file that only grows."""

from collections.abc import Iterable
from pathlib import Path

import msgspec

from lexlint import storage
from lexlint.errors import LexlintError
from lexlint.examples import language
from lexlint.examples.reading import READERS, read_records, to_sentence
from lexlint.examples.sentences import MAX_SENTENCE_LENGTH, Decision, Sentence

_VERDICTS = {
    **dict.fromkeys(("true", "yes", "y", "1", "accept", "good", "wahr", "ja"), True),
    **dict.fromkeys(("false", "no", "n", "0", "reject", "bad", "falsch", "nein"), False),
}


def decision_key(sentence: Sentence) -> tuple[str, str]:
    return language.fold(sentence.headword), language.fold(" ".join(sentence.text.split()))


def record_decisions(path: Path, decisions: Iterable[Decision]) -> None:
    """Adds rows and leaves the earlier ones unread, so that a damaged row costs no new decision."""
    if READERS.get(path.suffix.lower()) not in (None, READERS[".jsonl"]):
        raise LexlintError(f"{path}: decisions are stored as JSON Lines. Name a .jsonl file.")
    rows = []
    for decision in decisions:
        if not 0 < len(decision.sentence.text.strip()) <= len(decision.sentence.text) <= MAX_SENTENCE_LENGTH:
            raise LexlintError(f"{path}: a sentence must have 1 to {MAX_SENTENCE_LENGTH:,} characters.")
        row = {"version": 1, "good": decision.good, **msgspec.to_builtins(decision.sentence)}
        rows.append(msgspec.json.encode(row) + b"\n")
    with storage.locked(path):
        earlier = storage.read_bytes(path) if path.exists() else b""
        if earlier and not earlier.endswith(b"\n"):
            earlier += b"\n"
        storage.write_atomically(path, earlier + b"".join(rows))


def load_decisions(path: Path) -> list[Decision]:
    """The latest decision on each sentence. A table's rows with an empty `good` cell are undecided."""
    latest = {}
    for number, fields in read_records(path):
        verdict = str(fields.get("good")).lower()
        if verdict:
            if verdict not in _VERDICTS:
                raise LexlintError(f'{path}:{number}: a decision needs "good": true or false.')
            sentence = to_sentence(path, (number, fields))
            latest[decision_key(sentence)] = Decision(sentence, _VERDICTS[verdict])
    return list(latest.values())
