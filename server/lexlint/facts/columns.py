"""The texts and attribute values of a block, gathered by field."""

from dataclasses import dataclass
from enum import Enum
from functools import cached_property, lru_cache
from itertools import pairwise

import numpy as np

from lexlint.arrays import (
    ODD,
    Bools,
    Hashes,
    Ints,
    gather,
    group,
    hash_joined,
    hash_spans,
    hash_texts,
    mix,
    narrowed,
    padded,
    repeated,
    sums,
)
from lexlint.facts.distinct import Distinct
from lexlint.facts.scan import NONE, Scan
from lexlint.formats.dialect import Dialect, Purpose
from lexlint.xml import markup
from lexlint.xml.tokens import language_of, name_of, start_tag

_IS_LETTER = bytes(code > 127 or chr(code).isalpha() for code in range(256))
_PLURALS: dict[Purpose | None, str] = {
    "headword": "headwords", "form": "forms", "pronunciation": "pronunciations", "label": "labels",
    "part-of-speech": "parts of speech", "grammar": "grammatical labels", "translation": "translations",
    "definition": "definitions", "example": "examples", "example-translation": "translations of examples",
    "note": "notes", "etymology": "etymologies", "source": "sources", "name": "names",
}  # fmt: skip


class Role(Enum):
    TEXT = "text"  # All that an element holds, or an attribute that the dialect calls text.
    PROSE = "prose"  # A run of text between inline elements.
    VALUE = "value"
    ID = "id"
    REFERENCE = "reference"


@dataclass(frozen=True)
class Field:
    """A place for values that are expected to be alike."""

    key: str
    role: Role
    # The tokens that name the place, outermost first.
    path: tuple[str, ...]
    attribute: str
    language: str
    purpose: Purpose | None

    def __hash__(self) -> int:
        return hash(self.key)

    def __str__(self) -> str:
        tags = "".join(map(start_tag, self.path))
        named = f'{tags[:-1]} {self.attribute}="…">' if self.attribute else tags
        return named if self.language in named else f"{named} ({self.language})"

    @property
    def plural(self) -> str:
        """What a reader calls its values."""
        return _PLURALS.get(self.purpose, "values")


@dataclass
class Column:
    field: Field
    nodes: Ints
    # Where each value is written in its entry, and in how many bytes. Both are `narrowed`.
    offsets: Ints
    sizes: Ints
    # The values, unescaped, each followed by NUL.
    data: bytes
    bounds: Ints
    hashes: Hashes

    @cached_property
    def distinct(self) -> Distinct:
        """For a column of few values."""
        return Distinct.of(self.data, (self.bounds, self.hashes))

    def __len__(self) -> int:
        return len(self.nodes)

    @property
    def is_filled(self) -> Bools:
        """For each row, whether its value is not empty."""
        return np.diff(self.bounds) > 1

    def rows_at(self, offsets: Ints | list[int]) -> Ints:
        """The row that holds each offset in `data`."""
        return self.bounds.searchsorted(offsets, "right") - 1

    def rows_with(self, *texts: bytes, any_case: bool = False) -> list[int]:
        """Those that hold one of the texts. `any_case` is for ASCII, and takes them in small letters."""
        data, rows = self.data.lower() if any_case else self.data, set[int]()
        for text in texts:
            # A search for one byte is many times quicker, and often enough.
            at = data.find(text) if text[0] in data else -1
            while at >= 0:
                rows.add(row := int(self.bounds.searchsorted(np.int32(at), "right")) - 1)
                at = data.find(text, self.bounds[row + 1])
        return sorted(rows)

    def span(self, row: int) -> tuple[int, int]:
        """Where the value is written in its entry."""
        start: int = self.offsets.item(row)
        return start, start + self.sizes.item(row)

    def value(self, row: int) -> str:
        return self.data[self.bounds.item(row) : self.bounds.item(row + 1) - 1].decode()

    def values_at(self, rows: Ints) -> list[str]:
        spans = zip(self.bounds[rows].tolist(), self.bounds[1:][rows].tolist(), strict=True)
        return [self.data[start : end - 1].decode() for start, end in spans]

    def values(self) -> list[str]:
        return self.data.decode().split("\0")[:-1]

    def words(self) -> tuple[Ints, Ints]:
        """Where in `data` each run of letters starts and ends. Any non-ASCII byte counts as a letter."""
        is_letter = np.frombuffer((b"\0" + self.data).translate(_IS_LETTER), bool)
        edges = (is_letter[1:] != is_letter[:-1]).nonzero()[0]
        return edges[::2], edges[1::2]


@dataclass
class Contents:
    """What each node holds, itself or below it. Ids and bookkeeping do not count."""

    has_text: Bools
    has_values: Bools
    # The node stands among text, or has children among its own text.
    is_inline: Bools
    # The nodes whose content stands more than once in their entry, and the hashes of that content.
    twins: Ints
    twin_hashes: Hashes
    entry_hashes: Hashes


@lru_cache(maxsize=1 << 14)
def _field(
    dialect: Dialect, lineage: tuple[str, ...], attribute: str, is_prose: bool, language: str
) -> Field:
    """`lineage` is the node's token and those of the two above it."""
    name = markup.local(attribute)
    if not attribute:
        role = Role.PROSE if is_prose else Role.TEXT
    elif name in dialect.ids or name in dialect.references:
        role = Role.ID if name in dialect.ids else Role.REFERENCE
    else:
        role = Role.TEXT if name in dialect.texts else Role.VALUE
    named = [token for token in lineage if not token.startswith("#")]
    depth = 2 if role is Role.TEXT else 1
    if name_of(named[0]) in dialect.carriers:
        depth = next((n for n, token in enumerate(named, 1) if name_of(token) not in dialect.carriers), 3)
    elif depth == 2 and len({dialect.purpose_of(named[:n][::-1], attribute) for n in (2, 3)}) > 1:
        depth = 3  # As in the <form><orth> of a translation.
    path = tuple(token for token in reversed(named[:depth]) if token not in dialect.carriers) or (named[0],)
    if role in (Role.TEXT, Role.PROSE):
        language = next(filter(None, map(language_of, named)), language)
    else:
        language = ""
    key = "/".join(path) + (f"@{attribute}" if attribute else "/#prose" if is_prose else "")
    if language and language not in map(language_of, path):
        key += f" ({language})"
    return Field(key, role, path, attribute, language, dialect.purpose_of(path, attribute))


def read_columns(
    data: bytes, found: Scan, token: Ints, tokens: list[str], dialect: Dialect, entities: markup.Entities
) -> tuple[list[Column], list[Column], Contents]:
    """The columns of content, those of the dialect's bookkeeping attributes, and what each node holds."""
    buffer = padded(data)
    names = ["", *found.attribute_names]
    unread = dialect.in_token
    is_read = np.array([markup.local(n) not in unread and not n.startswith("xmlns") for n in names[1:]], bool)
    attribute = is_read[found.attribute_name].nonzero()[0]
    before, at_end = found.text_before.nonzero()[0], found.text_at_end.nonzero()[0]
    nodes = np.concatenate([found.parent[before], at_end, found.attribute_node[attribute]])
    starts = np.concatenate(
        [found.gap_before[before], found.gap_at_end[at_end], found.attribute_start[attribute]]
    )
    ends = np.concatenate([found.start[before], found.content_end[at_end], found.attribute_end[attribute]])
    # From here on there is one row for each value: texts before a tag, texts before an end tag, attributes.
    texts = len(before) + len(at_end)
    name = np.concatenate([np.zeros(texts, np.int64), found.attribute_name[attribute] + 1])
    is_prose = (found.last_child[nodes] != NONE) & (name == 0)

    or_top, parents = np.concatenate([token, [len(tokens) - 1]]), np.concatenate([found.parent, [NONE]])
    lineage = [token[nodes], or_top[parents[nodes]], or_top[parents[parents[nodes]]]]
    language = _sibling_languages(buffer, found.parent, nodes, starts, ends, lineage[0], tokens, dialect)
    # Rows with the same three tokens, attribute and language have one field, worked out from the first.
    size = len(tokens)
    key = ((lineage[0].astype(np.int64) * size + lineage[1]) * size + lineage[2]) * 2 + is_prose
    labels, firsts = group(mix(key * len(names) + name, language[1]))
    fields: dict[Field, int] = {}
    numbers = []
    samples = zip(*(array[firsts].tolist() for array in [*lineage, name, is_prose, language[0]]), strict=True)
    for own, parent, grandparent, attribute_name, prose, slot in samples:
        code = markup.unescape(data[starts[slot] : ends[slot]], entities) if slot != NONE else ""
        field = _field(
            dialect, (tokens[own], tokens[parent], tokens[grandparent]), names[attribute_name], prose, code
        )
        numbers.append(fields.setdefault(field, len(fields)))

    field_of = np.array(numbers, np.int64)[labels]
    # By field, then by place. One gather copies every value, and the byte after it, which becomes its NUL.
    order = (field_of << 32 | starts).argsort()
    nodes, starts, ends, field_of = nodes[order], starts[order], ends[order], field_of[order]
    lengths = ends - starts + 1
    gathered, places = gather(buffer, starts, lengths), np.append(0, lengths.cumsum())
    gathered[places[1:] - 1] = 0
    cuts = field_of.searchsorted(np.arange(len(fields) + 1)).tolist()
    datas = [_unescaped(gathered[a:b].tobytes(), entities) for a, b in pairwise(places[cuts].tolist())]
    bounds, hashes = hash_joined(b"".join(datas))
    hashes.flags.writeable = False  # All rules share them.

    is_root = found.parent == NONE
    bases = found.start[is_root][is_root.cumsum() - 1]
    nodes, offsets, sizes = nodes.astype(np.int32), narrowed(starts - bases[nodes]), narrowed(lengths - 1)
    columns: list[Column] = []
    bookkeeping: list[Column] = []
    for field, values, (first, last) in zip(fields, datas, pairwise(cuts), strict=True):
        rows, inner = slice(first, last), (bounds[first : last + 1] - bounds[first]).astype(np.int32)
        column = Column(field, nodes[rows], offsets[rows], sizes[rows], values, inner, hashes[rows])
        if markup.local(field.attribute) in dialect.bookkeeping:
            bookkeeping.append(column)
        else:
            columns.append(column)
    return columns, bookkeeping, _contents(found, hash_texts(tokens)[token], columns)


def _unescaped(data: bytes, entities: markup.Entities) -> bytes:
    is_literal = b"&" not in data and b"<" not in data and b"\r" not in data
    return data if is_literal else markup.unescape(data, entities).encode()


def _sibling_languages(
    buffer: np.ndarray,
    parent: Ints,
    nodes: Ints,
    starts: Ints,
    ends: Ints,
    token: Ints,
    tokens: list[str],
    dialect: Dialect,
) -> tuple[Ints, Hashes]:
    """For each value, the row and the hash of the sibling value that names its language."""
    row_of, hash_of = np.full(len(parent) + 1, NONE), np.zeros(len(parent) + 1, np.uint64)
    holder = np.full(len(nodes), NONE)
    if dialect.language_sibling in tokens:
        is_language = token == tokens.index(dialect.language_sibling)
        rows = is_language.nonzero()[0]
        row_of[parent[nodes[rows]]] = rows
        hash_of[parent[nodes[rows]]] = hash_spans(buffer, starts[rows], ends[rows])
        holder = np.where(is_language, NONE, parent[nodes])
    return row_of[holder], hash_of[holder]


def _contents(found: Scan, own: Hashes, columns: list[Column]) -> Contents:
    """A subtree's nodes are the run from its root to `after_descendants`, so a sum over it is a difference
    of two running sums. That gives "has text below it" and a hash of its content without a walk.
    """
    size = len(own)
    texts, values = np.zeros(size, np.uint64), np.zeros(size, np.uint64)
    own = own + (found.after_descendants - np.arange(size)).astype(np.uint64)
    is_mixed = np.zeros(size + 1, bool)
    salts = hash_texts([column.field.attribute for column in columns])
    for column, salt in zip(columns, salts, strict=False):
        role = column.field.role
        if role is not Role.ID:
            filled = column.nodes[column.is_filled]
            (texts if role in (Role.TEXT, Role.PROSE) else values)[filled] = 1
            np.add.at(own, column.nodes, column.hashes * (salt | np.uint64(1)))
        if role is Role.PROSE:
            is_mixed[column.nodes] = True
    first, after = np.arange(size), found.after_descendants
    has_text, has_values = sums(texts, first, after) > 0, sums(values, first, after) > 0
    # A polynomial over the nodes in order, scaled back so that it does not depend on where they stand.
    powers = np.full(size, ODD).cumprod()
    inverse_powers = np.full(size, np.uint64(pow(int(ODD), -1, 1 << 64))).cumprod()
    content = sums(mix(own) * powers, first, after) * inverse_powers

    is_inline = is_mixed[found.parent]
    candidates = ((has_text | has_values) & ~is_inline & (found.parent != NONE)).nonzero()[0]
    entry = (found.parent == NONE).cumsum()
    keys = content[candidates] + entry[candidates].astype(np.uint64) * ODD
    candidates = candidates[repeated(keys)].astype(np.int32)
    entries = content[found.parent == NONE]
    return Contents(has_text, has_values, is_inline, candidates, content[candidates], entries)
