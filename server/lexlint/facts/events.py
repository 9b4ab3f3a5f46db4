"""The steps along each element's children, of which the structure model is made."""

from typing import NamedTuple

import numpy as np

from lexlint.arrays import ODD, Ints, distinct, group
from lexlint.facts.scan import NONE, Scan

# Stand-ins for a token: above a record, before the first child, after the last, and a run of text.
TOP, START, END, TEXT = "#top", "#start", "#end", "#text"

# An Event as a plain tuple, which is equal to it and quicker to make.
Step = tuple[str, str, str, str, bool]


class Event(NamedTuple):
    grandparent: str
    parent: str
    previous: str
    child: str
    after_text: bool


def read_events(found: Scan, token: Ints, tokens: list[str], entry: Ints) -> tuple[dict[Event, Ints], Ints]:
    """Each event with the entries that have it; and two rows with the numbers of each node's events.

    A node gives two events: its place in its parent, and its end.
    `token` and `entry` have a number for each node.
    """

    def token_of(nodes: Ints, stand_in: str) -> Ints:
        return np.append(token, np.int32(tokens.index(stand_in))).take(nodes)

    parent = token_of(found.parent, TOP)
    columns = [
        np.concatenate([token_of(np.concatenate([found.parent, [NONE]])[found.parent], TOP), parent]),
        np.concatenate([parent, token]),
        np.concatenate([token_of(found.previous, START), token_of(found.last_child, START)]),
        np.concatenate([token, np.full_like(token, tokens.index(END))]),
        np.concatenate([found.text_before, found.text_at_end]),
    ]
    # The five parts of an event are the digits of one number, so equal events can be grouped at once.
    keys = columns[0].astype(np.uint64)
    for column in columns[1:]:
        keys *= np.uint64(len(tokens) | 1)
        keys += column.astype(np.uint64)
    labels, firsts = group(keys * ODD)
    rows = zip(*(column[firsts].tolist() for column in columns), strict=True)
    events = [Event(tokens[a], tokens[b], tokens[c], tokens[d], text) for a, b, c, d, text in rows]

    # Each (event, entry) as one number: sorted and without repeats, they list each event's entries.
    size = int(entry[-1]) + 1
    pairs = distinct(labels * size + np.concatenate([entry, entry]))
    entries = (pairs % size).astype(np.min_scalar_type(size))
    bounds = pairs.searchsorted(np.arange(len(events) + 1) * size).tolist()
    holders = {event: entries[bounds[n] : bounds[n + 1]] for n, event in enumerate(events)}
    return holders, labels.astype(np.min_scalar_type(len(events))).reshape(2, -1)
