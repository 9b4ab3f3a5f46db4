"""The entries that are marked as reviewed, as lessons for a model."""

from collections import Counter
from itertools import cycle

from lexlint.dictionary.entry import Entry
from lexlint.dictionary.opening import Dictionary
from lexlint.errors import LexlintError
from lexlint.formats.paths import PATH
from lexlint.limits import ENOUGH_ENTRIES
from lexlint.wording import counted
from lexlint.xml import edits, markup
from lexlint.xml.edits import Edit

# A value that fewer entries have where the mark stands, such as “reviwed”, is not taught as a state.
_ENTRIES_IN_A_STATE = 3
_MOST_STATES = 4


def reviewed_lessons(dictionary: Dictionary) -> list[Entry]:
    """All of them have the mark, which would make it a convention that every other entry breaks.

    So every second one is given, in turn, no mark or what other entries have in its place, such as “draft”.
    """
    marks = dictionary.dialect.reviewed
    places = list(dict.fromkeys(map(_without_value, marks)))
    reviewed, states = list[Entry](), Counter[str]()
    for document, indexes in dictionary.parts():
        for index in indexes.tolist():
            entry = Entry.at(document, index)
            if any(entry.values_at(marks)):
                reviewed.append(entry)
            else:
                states.update({value for _, value in entry.values_at(places)})
            entry.forget_tree()
    if len(reviewed) < ENOUGH_ENTRIES:
        raise LexlintError(
            f"{dictionary.name}: {counted(len(reviewed), 'entry is', 'entries are')} marked as reviewed, "
            f"and a model needs {ENOUGH_ENTRIES}. The marks looked for are: {', '.join(marks) or 'none'}. "
            "Name your own as `reviewed` under [format] in lexlint.toml."
        )
    usual = [state for state, count in states.most_common(_MOST_STATES) if count >= _ENTRIES_IN_A_STATE]
    reviewed[::2] = map(_in_state, reviewed[::2], cycle([None, *usual]))
    return reviewed


def _without_value(mark: str) -> str:
    found = PATH.fullmatch(mark)
    return mark[: found.start("value") - 1] if found and found["value"] is not None else mark


def _in_state(entry: Entry, state: str | None) -> Entry:
    """A copy that has this value in place of its marks, or none of them."""
    changes = set[Edit]()
    for mark in entry.document.dialect.reviewed:
        name = _without_value(mark).rpartition("]")[2].partition("@")[2]
        for node, _ in entry.values_at([mark]):
            attribute = node.attribute(name)
            holds_more = node.parent is None or (attribute and not node.is_self_closing)
            if attribute and (state or holds_more):
                changes.update(entry.splicer.set_attribute(node, attribute.name, state))
            elif state:
                changes.add(Edit(node.content_start, node.content_end, markup.escape(state)))
            elif not holds_more:
                changes.update(entry.splicer.remove(node))
    entry.forget_tree()
    return Entry(entry.document, entry.serial, edits.apply(entry.data, edits.joined(changes)))
