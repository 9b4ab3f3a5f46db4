"""Which trees of a dictionary its editors changed between two versions."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache

from rapidfuzz import fuzz, process

from lexlint.checks.paper.tiers import Sentence, sentences_of
from lexlint.dictionary.document import FRAME, Document
from lexlint.dictionary.entry import Entry
from lexlint.dictionary.opening import Dictionary
from lexlint.errors import LexlintError
from lexlint.review.comparison import pair_up, require_versions, unindented
from lexlint.xml.tree import Node, Text

# An entry whose key has changed is looked for so far from its old place, and must be so alike.
_REACH = 25
_LIKENESS = 70

# An entry, by its file and its index there.
_Place = tuple[Document, int]


@dataclass
class Correction:
    entry: Entry
    # The places, among the entry's tag sentences, of those that were changed or removed.
    trees: set[int]


def corrections(before: Dictionary, after: Dictionary, counts_text: bool) -> list[Correction]:
    """A tree has changed if its tag sentence has; with `counts_text`, also if its words or values have.

    Every tree of an entry has changed if the entry was removed, or no longer parses.
    """
    require_versions(before, after)
    for document in after.documents:
        if FRAME in document.problems:
            raise LexlintError(
                f"{document.path}: it has a syntax error outside its entries, so changes cannot be told. "
                "`lexlint check --select syntax` shows it."
            )
    old, new = (
        [(file, index) for file, indexes in each.parts() for index in indexes.tolist()]
        for each in (before, after)
    )
    # Most entries are unchanged, as their texts show. Only the others are parsed.
    entry_at = cache(lambda place: Entry.at(*place))
    pairs = pair_up(
        old,
        new,
        lambda place: hash(_text_at(place)),
        lambda place: unindented(entry_at(place).data),
        lambda place: _keyed_content(entry_at(place)),
        lambda place: entry_at(place).key,
    )
    _pair_renamed(old, new, pairs, cache(lambda place: _all_words(entry_at(place))))
    if len(pairs) * 4 < len(old):
        raise LexlintError(
            f"{before.name} and {after.name} have only {len(pairs):,} entries in common. "
            "Name two versions of one dictionary."
        )
    found = []
    for index, place in enumerate(old):
        partner = new[pairs[index]] if index in pairs else None
        if partner is None or _text_at(partner) != _text_at(place):
            entry = entry_at(place)
            found.append(Correction(entry, _changed_trees(entry, partner and entry_at(partner), counts_text)))
    return [correction for correction in found if correction.trees]


def _text_at(place: _Place) -> bytes:
    document, index = place
    return document.entry_text(index).data


def _keyed_content(entry: Entry) -> Hashable:
    return entry.key, entry.text_of(entry.root).replace(" ", "")


def _pair_renamed(
    old: list[_Place], new: list[_Place], pairs: dict[int, int], words_at: Callable[[_Place], str]
) -> None:
    taken, place = set(pairs.values()), 0
    for index, entry in enumerate(old):
        if index not in pairs:
            nearby = range(max(place - _REACH, 0), min(place + _REACH, len(new)))
            texts = {n: words_at(new[n]) for n in nearby if n not in taken}
            if best := process.extractOne(words_at(entry), texts, scorer=fuzz.ratio, score_cutoff=_LIKENESS):
                pairs[index] = best[2]
                taken.add(best[2])
        place = pairs.get(index, place)


def _all_words(entry: Entry) -> str:
    return " ".join(_words(entry, entry.root.walk()))[:2000]


def _words(entry: Entry, nodes: Iterable[Node]) -> Iterator[str]:
    for node in nodes:
        yield from entry.content_values(node)
        for item in node.items:
            if isinstance(item, Text):
                yield from entry.text(item.start, item.end).split()


def _changed_trees(entry: Entry, partner: Entry | None, counts_text: bool) -> set[int]:
    """Of several trees with one tag sentence, those whose words are also gone are the changed ones."""
    old, new = _trees(entry), _trees(partner) if partner else []
    pairs = pair_up(old, new, lambda tree: tree, *([] if counts_text else [lambda tree: tree[:2]]))
    return set(range(len(old))) - pairs.keys()


def _trees(entry: Entry) -> list[tuple[Hashable, ...]]:
    return [(each.tier, each.words, tuple(_words(entry, nodes))) for each, nodes in _own_nodes(entry)]


def _own_nodes(entry: Entry) -> Iterator[tuple[Sentence, list[Node]]]:
    """Each tag sentence, with its nodes less those that stand for other trees."""
    sentences = sentences_of(entry)
    heads = {sentence.nodes[0] for sentence in sentences}
    for sentence in sentences:
        yield sentence, [sentence.nodes[0], *(node for node in sentence.nodes if node not in heads)]
