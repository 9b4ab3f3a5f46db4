"""Adds the examples that were accepted on the review page, and keeps those decisions true to the text."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from lexlint.dictionary.entry import Entry
from lexlint.dictionary.opening import Dictionary
from lexlint.engine.checking import index_of
from lexlint.errors import LexlintError
from lexlint.examples.entries.insertion import insertion
from lexlint.examples.entries.lexemes import Lexeme, lexeme_keyed
from lexlint.examples.entries.undoing import amended
from lexlint.examples.files.verdict_log import LOG_FILE, decision_key, logged_in, record_decisions
from lexlint.examples.sentences import Decision
from lexlint.facts.entry_lookup import entries_with
from lexlint.review.fixing import Revision
from lexlint.xml.edits import Edit


class NewExample(NamedTuple):
    decision: Decision
    # Its entry's. A decision whose entry is gone gives its headword.
    name: str
    # Why it cannot be added.
    problem: str = ""


def accepted_on_the_page(dictionary: Dictionary) -> list[Decision]:
    return [each for each in logged_in(dictionary.settings.folder) if each.into_sense and not each.undone]


def record(dictionary: Dictionary, decisions: Iterable[Decision], **changes: object) -> None:
    if rows := [replace(each, **changes) for each in decisions]:
        record_decisions(dictionary.settings.folder / LOG_FILE, rows, dictionary.paths)


def bring_from(folder: Path, export: Dictionary) -> int:
    """Copies the decisions on its entries that were made beside an earlier export, and counts them."""
    held = {(each.entry, decision_key(each.sentence)) for each in logged_in(export.settings.folder)}
    new = [each for each in logged_in(folder) if (each.entry, decision_key(each.sentence)) not in held]
    keys = {each.entry for each in new if not each.undone}
    present = {entry.key for entry in entries_with(keys, export.documents[0])} if keys else set()
    brought = [each for each in new if each.entry in present and not each.undone]
    record(export, brought)
    return len(brought)


def reopen(dictionary: Dictionary) -> None:
    """After a write was undone, its examples wait again. Those of other dictionaries stay written."""
    files = {path.name for path in dictionary.paths}
    own = (each for each in accepted_on_the_page(dictionary) if each.inserted_in in files)
    record(dictionary, own, is_due=True)


def add_examples(revision: Revision) -> list[NewExample]:
    """One that has been seen in its entry is not added again, so whoever deletes it has the last word."""
    dictionary, accepted = revision.dictionary, accepted_on_the_page(revision.dictionary)
    if not accepted:
        return []
    index, files = index_of(dictionary), {path.name for path in dictionary.paths}
    added, settled = list[NewExample](), list[Decision]()
    entries, made = dict[int, Entry](), defaultdict[int, list[Edit]](list)
    for decision in accepted:
        lexeme, headword = lexeme_keyed(dictionary, index, decision.entry), decision.sentence.headword
        if lexeme is None or lexeme.headword != headword:
            if decision.is_due and decision.inserted_in in files:
                added.append(NewExample(decision, headword, "Its entry has changed, or is gone."))
        elif change := amended(decision, lexeme):
            # An export gets its examples by way of another program, and an older one never does.
            settled += [change] if decision.is_due or decision.inserted_in in files else []
        elif decision.is_due:
            try:
                entry, edits = insertion(lexeme, _sense(lexeme, decision), decision.sentence, revision.usage)
                if any(
                    one.start < other.end and other.start < one.end
                    for one in edits
                    for other in made[entry.owner]
                ):
                    raise LexlintError(
                        "Its sense gets another example first. Write once more to add this one."
                    )
                entries[entry.owner] = entry
                made[entry.owner] += edits
                added.append(NewExample(decision, lexeme.name))
            except LexlintError as error:
                added.append(NewExample(decision, lexeme.name, str(error)))
    record(dictionary, settled)
    revision.rewrite([(entry, made[owner]) for owner, entry in entries.items()])
    return added


def _sense(lexeme: Lexeme, decision: Decision) -> int:
    """Senses may have been put in another order since."""
    number, _, gloss = decision.into_sense.partition("\t")
    alike = [n for n, each in enumerate(lexeme.senses) if each.gloss == gloss]
    fitting = [n for n in alike if len(alike) == 1 or lexeme.senses[n].number == number]
    if not fitting:
        raise LexlintError("The entry's senses have changed since you accepted it.")
    return fitting[0]
