"""Where in its entry a finding stands, told by content, so that the place is found again after edits."""

import unicodedata
from collections import defaultdict
from difflib import SequenceMatcher
from functools import lru_cache
from typing import NamedTuple, Self

from msgspec import Struct

from lexlint.dictionary.entry import Entry
from lexlint.engine.changes import digest, same_at_start
from lexlint.facts.entry_lookup import namesakes
from lexlint.facts.folding import composed
from lexlint.findings import Finding
from lexlint.xml.tree import Node, Text

# In letters: how much is kept of what is marked, of what stands on either side, and of a broken place.
_MARKED, _CONTEXT, _BROKEN = 40, 12, 100
# An edited field is still the same one if so much of it is.
_SIMILAR = 0.7
_EDGE = "\n"


def letters(text: str) -> str:
    """What no safe fix and no reformatting changes. Places in a text are counted in these."""
    return "".join(unicodedata.normalize("NFD", text).split())


def runs_in(node: Node) -> list[Text]:
    runs = (item for inner in node.walk() for item in inner.items if isinstance(item, Text))
    return sorted(runs, key=lambda run: run.start)


def subject_of(entry: Entry, node: Node) -> str:
    """The start of what the node says. For an entry's own tag, only its attributes."""
    texts = [entry.text(run.start, run.end) for run in runs_in(node)] if node.parent else []
    return _evened(" ".join([*entry.content_values(node), *texts]))[:80]


class Rank(Struct, frozen=True, array_like=True):
    """One of several: a digest of it, its place among them all, and its place among those that read alike."""

    digest: str
    position: int
    count: int
    position_alike: int
    count_alike: int

    def __post_init__(self) -> None:
        if not (0 <= self.position < self.count and 0 <= self.position_alike < self.count_alike):
            raise ValueError("a position lies outside its count")

    @classmethod
    def of(cls, digests: list[str], position: int) -> Self:
        own = digests[position]
        return cls(own, position, len(digests), digests[:position].count(own), digests.count(own))

    def among(self, digests: list[str]) -> tuple[list[int], bool]:
        """Which of these it may now be, and whether that is beyond doubt."""
        alike = [position for position, each in enumerate(digests) if each == self.digest]
        are_as_many = len(digests) == self.count
        if len(alike) == self.count_alike:
            # Among as many as before, it may have moved, or a correction may have given another its text.
            position = alike[self.position_alike]
            return [position], position == self.position or not are_as_many
        return ([self.position], True) if are_as_many else (alike, False)


class Mark(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What is marked in a node: letters of its text or of an attribute, or else its tag."""

    marked: str = ""
    attribute: str = ""
    # How many letters precede it. None for a tag or a whole attribute.
    at: int | None = None
    before: str = ""
    after: str = ""

    @classmethod
    def of(cls, finding: Finding) -> Self:
        entry, start = finding.entry, finding.start
        if entry.is_broken:
            text = (entry.data or entry.document.data)[start : start + 10 * _BROKEN]
            return cls(letters(text.decode(errors="ignore"))[:_BROKEN])
        node = entry.root.at(start)
        name, first, last = "", node.content_start, node.content_end
        for each in node.attributes:
            if each.start <= start <= each.value_end:
                name, first, last = each.name, each.value_start, each.value_end
        if not first <= start <= last:
            values = entry.text(first, last) if name else "".join(entry.content_values(node))
            # An element without content is no more than its attributes.
            return cls(letters(values)[:_MARKED] if name or not node.items else "", name)
        before, rest = letters(entry.text(first, start)), letters(entry.text(start, last))
        marked = letters(entry.text(start, min(finding.end, last)))[:_MARKED]
        after = rest[len(marked) :] + _EDGE
        return cls(marked, name, len(before), (_EDGE + before)[-_CONTEXT:], after[:_CONTEXT])

    def is_now(self, other: "Mark", text: str) -> bool:
        """Whether, in the edited text, its letters stand nowhere else in surroundings more like its own."""
        if self.at is None or other.at is None:
            return self.at == other.at
        text = _EDGE + letters(text) + _EDGE

        def likeness(start: int) -> float:
            end = start + len(self.marked)
            before, after = text[max(start - _CONTEXT, 0) : start], text[end : end + _CONTEXT]
            return _share(self.before[::-1], before[::-1]) + _share(self.after, after)

        own = likeness(other.at + 1)
        return all(likeness(n) <= own for n in range(1, len(text)) if text.startswith(self.marked, n))


class Located(NamedTuple):
    """Several nodes only where nothing tells them apart any more."""

    nodes: list[Node]
    # There is one, and it reads as it did.
    is_exact: bool


class Anchor(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A place in a broken entry, or outside the entries, has a mark alone."""

    mark: Mark
    # The id of the sense or other part around the node, and the tags of its field.
    field: str = ""
    # Among the nodes of that field.
    node: Rank | None = None
    # For an entry without an id: among the entries of its headword.
    namesake: Rank | None = None

    @classmethod
    def of(cls, finding: Finding) -> Self:
        entry, mark = finding.entry, Mark.of(finding)
        if entry.is_broken:
            return cls(mark)
        node, namesake = entry.root.at(finding.start), None
        if not _id_of(entry, entry.root):
            others = namesakes(entry) or [entry]
            namesake = Rank.of([_whole_digest(each, each.root) for each in others], others.index(entry))
        field = _field_of(entry, node)
        peers, digests = _peers(entry, entry.root, field)
        return cls(mark, field, Rank.of(digests, peers.index(node)), namesake)

    @property
    def name(self) -> str:
        """It leaves out what edits elsewhere change, so that deciding a place again replaces the decision."""
        node = self.node and (self.node.digest, self.node.position_alike, self.node.count_alike)
        namesake = self.namesake and (self.namesake.position, self.namesake.count)
        if self.namesake and self.namesake.count == 1:
            namesake = None
        mark = self.mark
        return digest(self.field, mark.marked, mark.attribute, f"{mark.at} {node} {namesake}")

    def locate(self, entry: Entry, subject: str, is_same_word: bool) -> Located:
        """`subject` is what the node said. Under another headword, a position alone proves nothing."""
        if self.node is None or entry.is_broken:
            return Located([], False)
        is_certain = True
        if self.namesake:
            others = namesakes(entry)
            wholes = [_whole_digest(each, each.root) for each in others or [entry]]
            found, is_certain = self.namesake.among(wholes)
            is_in_a_crowd = not others and wholes != [self.namesake.digest]
            if is_in_a_crowd or (found and others and others.index(entry) not in found):
                return Located([], False)
            is_same_word = is_same_word and bool(found)
        peers, digests = _peers(entry, entry.root, self.field)
        found, is_clear = self.node.among(digests)
        reads_the_same = bool(found) and digests[found[0]] == self.node.digest
        if reads_the_same or (found and is_same_word):
            return Located([peers[each] for each in found], reads_the_same and is_clear and is_certain)
        if not peers:  # As when an export has made new ids.
            return Located([each for each in entry.root.walk() if subject_of(entry, each) == subject], False)
        ratios = [SequenceMatcher(None, subject, subject_of(entry, each)).ratio() for each in peers]
        best = max(*ratios, _SIMILAR)
        return Located([each for each, ratio in zip(peers, ratios, strict=True) if ratio == best], False)

    def text_in(self, entry: Entry, node: Node) -> str:
        """That in which the mark stands."""
        if self.mark.attribute:
            return next((each.value for each in node.attributes if each.name == self.mark.attribute), "")
        return entry.text(node.content_start, node.content_end)


def _share(wanted: str, found: str) -> float:
    return same_at_start(wanted, found) / max(len(wanted), 1)


def _evened(text: str) -> str:
    return composed(" ".join(text.split()))


def _id_of(entry: Entry, node: Node) -> str:
    return next(filter(None, map(node.get, entry.document.dialect.ids)), "")


def _field_of(entry: Entry, node: Node) -> str:
    """It names no element above the field, so that it holds when the field is wrapped or unwrapped."""
    tokens, outer = [node.token], node
    while outer.parent and outer.name in entry.document.dialect.carriers:
        outer = outer.parent
        tokens.insert(0, outer.token)
    while outer.parent and not _id_of(entry, outer):
        outer = outer.parent
    holder = [_evened(_id_of(entry, outer))] if outer.parent else []
    return "/".join([*holder, *tokens]) if node.parent else ""


@lru_cache(maxsize=1)
def _by_token(root: Node) -> dict[str, list[Node]]:
    """Kept for the entry in hand, which may have thousands of findings. It may have been parsed anew."""
    nodes = defaultdict(list)
    for node in root.walk():
        nodes[node.token].append(node)
    return nodes


@lru_cache(maxsize=8)
def _fields(entry: Entry, root: Node, token: str) -> dict[str, list[Node]]:
    fields = defaultdict(list)
    for node in _by_token(root)[token]:
        fields[_field_of(entry, node)].append(node)
    return fields


@lru_cache(maxsize=8)
def _peers(entry: Entry, root: Node, field: str) -> tuple[list[Node], list[str]]:
    if not field:
        return [root], [_whole_digest(entry, root)]
    tokens = filter(field.endswith, _by_token(root))
    nodes = [node for token in tokens for node in _fields(entry, root, token).get(field, [])]
    return nodes, [_digest(entry, each) for each in nodes]


def _digest(entry: Entry, node: Node) -> str:
    """Of all that the node says, with its tags."""
    parts = []
    for inner in node.walk():
        parts += [inner.token, *entry.content_values(inner), "/"]
        parts += (entry.text(each.start, each.end) if isinstance(each, Text) else "/" for each in inner.items)
    # As `digest` of each part evened, at a fraction of the cost.
    return digest(_evened("\0".join(parts)).replace(" \0", "\0").replace("\0 ", "\0"))


_whole_digest = lru_cache(maxsize=8)(_digest)
