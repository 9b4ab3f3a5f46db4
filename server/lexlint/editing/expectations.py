"""What the models say of one place in an entry: how surprising it is, and what usually stands there."""

import re
from collections import Counter
from dataclasses import dataclass

from lexlint.checks.paper.tiers import RANKINGS, Ranking, Scored, Words, sentences_of
from lexlint.dictionary.entry import entry_around
from lexlint.editing.loaded import LoadedFile
from lexlint.facts.events import END, START, TEXT, TOP
from lexlint.xml import markup, tree
from lexlint.xml.tokens import name_of
from lexlint.xml.tree import Node

_BEING_TYPED = re.compile(rb"(<?)[^\s<>/!?]{0,80}\Z")
_BROKEN_ASIDE = re.compile(rb"<[!?]")


@dataclass(frozen=True)
class ChildSlot:
    """A place for a child, in tokens."""

    grandparent: str
    parent: str
    previous: str


@dataclass(frozen=True)
class SentenceFigures:
    tier: str
    words: Words
    scored: Scored
    # Which word the node is.
    place: int
    percentiles: dict[Ranking, float]


@dataclass(frozen=True)
class NodeFigures:
    node: Node
    # The tag that was asked about.
    span: tuple[int, int]
    # A sense or form is a word of one sentence and the head of another. None until they are worked out.
    sentences: list[SentenceFigures] | None
    slot: ChildSlot
    usual: Counter[str]


@dataclass(frozen=True)
class Suggestion:
    token: str
    count: int
    # Those that it needs besides the token's.
    attributes: list[str]
    is_empty: bool


@dataclass(frozen=True)
class Completion:
    """The suggestions take the place of the text from `start` to `end`."""

    start: int
    end: int
    prefix: str
    suggestions: list[Suggestion]


def figures_at(file: LoadedFile, offset: int) -> NodeFigures | None:
    entry, models = entry_around(file.document, offset), file.loaded.figures
    if entry is None or entry.is_broken:
        return None
    base = entry.start
    node = entry.root.at(offset - base)
    if node.content_start <= offset - base < node.content_end:
        return None
    start, end = (
        (node.start, node.content_start)
        if offset - base < node.content_start
        else (node.content_end, node.end)
    )
    sentences = []
    for each in sentences_of(entry):
        if models and node in each.nodes and (scored := models.score(each.tier, each.words)):
            percentiles = {ranking: models.percentile(each.tier, ranking, scored) for ranking in RANKINGS}
            sentences.append(
                SentenceFigures(each.tier, each.words, scored, each.nodes.index(node), percentiles)
            )
    slot = ChildSlot(TOP, TOP, START)
    if parent := node.parent:
        before = [START, *(each.token for each in parent.children if each.start < node.start)]
        slot = ChildSlot(parent.parent.token if parent.parent else TOP, parent.token, before[-1])
    return NodeFigures(
        node, (base + start, base + end), sentences if models else None, slot, _usual(file, slot)
    )


def completion_at(file: LoadedFile, offset: int) -> Completion | None:
    """It reads only the tags before the offset, since an entry that is being typed does not parse."""
    document, structure = file.document, file.live.context.model.usage
    if not document.dialect.has_tags:
        return None
    entry = entry_around(document, offset - 1)
    base = entry.start if entry else max(offset - 200, 0)
    before = markup.mask(bytes(document.data[base:offset]), document.dialect.layout)
    typed = _BEING_TYPED.search(before, max(len(before) - 81, 0))
    assert typed, "the pattern matches an empty end"
    before = before[: typed.start()]
    if before.rfind(b"<") > before.rfind(b">") or (entry and _BROKEN_ASIDE.search(before)):
        return None
    if not entry and not (
        len(document) and document.spans[0, 0] - 200 < offset < document.spans[-1, 1] + 200
    ):
        return None
    # Each open element, with its last child so far.
    path, prefix = [[TOP, START], [TOP, START]], ""
    for tag in markup.TAG.finditer(before) if entry else ():
        if not tag[1]:
            node = tree.read_tag(before, *tag.span(), document.dialect.in_token, document.surroundings.entity)
            path[-1][1], prefix = node.token, node.prefix
            path += [] if tag[3].endswith(b"/") else [[node.token, START]]
        elif len(path) > 2:
            path.pop()
    slot = ChildSlot(path[-2][0], path[-1][0], path[-1][1] if len(path) > 2 else START)
    # Enter takes a suggestion, so where words may be typed there is none until a tag is begun.
    is_blank = not (typed[0] or before[before.rfind(b">") + 1 :].strip())
    if not typed[1] and (not is_blank or TEXT in structure.usual_children(slot.parent)):
        return None
    usual = _usual(file, slot) or Counter(structure.usual_children(slot.parent))
    suggestions = [
        Suggestion(
            token, count, structure.needed_attributes(name_of(token)), not structure.usual_children(token)
        )
        for token, count in usual.most_common()
        # What one entry alone has here may be a mistake.
        if not token.startswith("#") and (count > 1 or usual.total() - usual[END] < 10)
    ]
    closes = bool(typed[1]) and document.data[offset : offset + 1] == b">"
    return Completion(base + typed.start(), offset + closes, prefix, suggestions)


def _usual(file: LoadedFile, slot: ChildSlot) -> Counter[str]:
    return file.live.context.model.usage.following(slot.grandparent, slot.parent, slot.previous)
