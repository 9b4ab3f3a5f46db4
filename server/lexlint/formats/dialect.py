"""What lexlint needs to know about a kind of dictionary file. All names are local names."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import chain
from typing import Literal, TypeVar

import msgspec

from lexlint.formats.link_markup import LinkMarkup
from lexlint.formats.paths import ends_in, names_in, require_paths
from lexlint.xml.markup import TAG, local
from lexlint.xml.syntax import Surroundings
from lexlint.xml.tokens import name_of

Names = frozenset[str]
Key = TypeVar("Key", bound=str)
# What a field is for. A `form` is any form but the headword; a `link` is the text of a cross-reference.
# A `number` is that of the sense or the homograph in which it stands.
Purpose = Literal[
    "headword", "form", "pronunciation", "part-of-speech", "grammar", "label", "translation", "definition",
    "example", "example-translation", "note", "etymology", "link", "source", "name", "file", "bookkeeping",
    "number",
]  # fmt: skip
# These may be marked up just as a headword is.
OF_OTHER_WORDS = ("translation", "etymology")
USUALLY_IN_TOKEN = frozenset({"type", "subtype", "level", "lang"})


class ExampleMarkup(msgspec.Struct, frozen=True, forbid_unknown_fields=True, rename="kebab"):
    """How the dialect writes example sentences, and what else the example filter reads in an entry."""

    # Elements with {text}, {source}, {lang}, {translation} and {translation-lang}. A new example takes the
    # one that the dictionary uses most, and likewise of the values `a|b` of a `type`.
    written: tuple[str, ...] = ()
    # A root element that needs another, and that one.
    written_under: tuple[tuple[str, str], ...] = ()
    # Paths from an example to its sentence and its source, best first. Each step is a child.
    text: tuple[str, ...] = ()
    source: tuple[str, ...] = ()
    # Elements that may be given an example, and the children that it must come before.
    holders: Names = frozenset()
    before: Names = frozenset()
    # Paths to the entry's other forms, and from a sense to what it means.
    variants: tuple[str, ...] = ()
    glosses: tuple[str, ...] = ()
    # Elements, besides senses and records, whose forms and examples are not the entry's own.
    nested: Names = frozenset()
    # The attribute by which a sense names a record that has its meaning and examples.
    link: str = ""
    # An empty element that stands for the headword.
    headword_mark: str = ""

    @property
    def templates(self) -> list[str]:
        return [*self.written, *(template for _, template in self.written_under)]

    def __post_init__(self) -> None:
        require_paths(self.text + self.source + self.variants + self.glosses)
        for template in self.templates:
            text = template.encode()
            if not TAG.match(text) or Surroundings(prefixes=frozenset({b"dc"})).first_problem(text):
                raise ValueError(f"{template!r} is not an XML element")


class Export(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A program that keeps the dictionary itself, so that a file from it is only a copy."""

    program: str = ""
    # A regular expression that the start of its files holds.
    sign: str = ""
    # The ends of paths, without carriers, to the fields whose text its import overwrites.
    replaced: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        require_paths(self.replaced)


class Requirement(msgspec.Struct, frozen=True, forbid_unknown_fields=True, rename="kebab"):
    """What a finished dictionary has: "Every `every` has `has`". Paths are endings of one or two steps."""

    name: str
    every: str
    has: str
    # The elements that need it. Of several inside each other, the innermost does.
    of: tuple[str, ...]
    # The fields that give it, by purpose and by path. One that is empty does not.
    purposes: tuple[Purpose, ...] = ()
    at: tuple[str, ...] = ()
    # Elements whose fields are their own, and those whose fields hold for all inside them.
    apart: tuple[str, ...] = ()
    inherited_from: tuple[str, ...] = ()
    in_each_language: bool = False

    def __post_init__(self) -> None:
        require_paths(self.of + self.at + self.apart + self.inherited_from)


class Dialect(msgspec.Struct, frozen=True, forbid_unknown_fields=True, rename="kebab"):
    name: str
    records: Names
    # Root elements; none means any. The sign is a regular expression that the file must also hold.
    roots: Names = frozenset()
    sign: str = ""
    # The paper's tiers. A record is of the entry tier unless it has a tier of its own.
    senses: Names = frozenset()
    forms: Names = frozenset()
    own_tier: Names = frozenset()
    # Paths to the headword, best first: `form/orth`, `Lemma@writtenForm`, `feat[att=lexeme]@val`.
    headword: tuple[str, ...] = ()
    # Paths to what tells homographs apart, and from a sense to the number that is written in it.
    homograph: tuple[str, ...] = ()
    sense_number: tuple[str, ...] = ()
    # Elements whose records are not the dictionary's, and elements that are page layout.
    skipped: Names = frozenset()
    layout: Names = frozenset()
    # Elements that may be empty, or stand twice with the same content, on purpose.
    marks: Names = frozenset()
    # Elements that only hold a string for the field around them.
    carriers: Names = frozenset()
    free_order: bool = False
    # Elements of which a parent may have only one in each language.
    one_per_language: Names = frozenset()
    # Attributes, by their role. Any other attribute may hold a value from a closed set.
    in_token: Names = USUALLY_IN_TOKEN
    ids: tuple[str, ...] = ("id",)
    references: Names = frozenset()
    # References that may hold several ids. With a prefix, all may.
    reference_lists: Names = frozenset()
    reference_prefix: str = ""
    texts: Names = frozenset()
    bookkeeping: Names = frozenset({"n"})
    deleted: str = ""
    modified: str = ""
    # The token of a sibling whose value gives the language, where there is no `lang` attribute.
    language_sibling: str = ""
    # A regular expression whose group names the dictionary that a file belongs to.
    title: str = ""
    one_file: bool = False
    # Paths, with `=value` where one is needed, that mark an entry as reviewed.
    reviewed: tuple[str, ...] = ()
    # The ends of paths to the fields of each purpose, without carriers: `cit[type=example]/quote`.
    # Where several fit, the longest holds.
    purposes: dict[Purpose, tuple[str, ...]] = {}
    # Those of the forms that follow from the headword. Any other, such as a variant, may differ as it likes.
    inflections: tuple[str, ...] = ()
    links: LinkMarkup = LinkMarkup()
    # What users call the field at each such ending. `{type}` stands for that attribute's value.
    # An attribute with an empty name is its element's content.
    names: dict[str, str] = {}
    # The child of an entry, a sense or an example that names a publication which leaves it out.
    unpublished: str = ""
    examples: ExampleMarkup = ExampleMarkup()
    export: Export = Export()
    readiness: tuple[Requirement, ...] = ()
    # For a file that is not XML, and is only presented as that: the elements that stand for nothing in it.
    implied: Names = frozenset()

    def __hash__(self) -> int:
        return hash((self.name, self.records))

    @property
    def assumptions(self) -> str:
        """In words, what nobody has confirmed of it."""
        return ""

    @property
    def has_tags(self) -> bool:
        return not self.implied

    def fits_root(self, root: str) -> bool:
        return not self.roots or root.casefold() in map(str.casefold, self.roots)

    def vocabulary(self) -> set[str]:
        """The names of the elements and attributes that it gives a role, a purpose or a name."""
        elements = self.records | self.senses | self.forms | self.skipped | self.marks | self.carriers
        attributes = {*self.in_token, *self.ids, *self.references, *self.texts, *self.bookkeeping}
        paths = chain(self.headword, self.homograph, self.names, *self.purposes.values())
        return attributes.union(elements, self.links.groups, *map(names_in, paths))

    def tier_of(self, name: str, is_record: bool = False) -> str:
        """Nothing for an element that is of its parent's tier."""
        if name in self.senses or name in self.forms:
            return "sense" if name in self.senses else "form"
        return "" if not is_record else name.lower() if name in self.own_tier else "entry"

    def purpose_of(self, path: Sequence[str], attribute: str = "") -> Purpose | None:
        """Of the text or an attribute of the last of these tokens."""
        return _purpose_of(self, tuple(path), attribute)

    def is_inflection(self, path: Sequence[str], attribute: str) -> bool:
        return bool(self.best_fit({"form": self.inflections}, path, attribute))

    def best_fit(self, table: Mapping[Key, Sequence[str]], path: Sequence[str], attribute: str) -> Key | None:
        """The key with the longest path that ends at this place."""
        named = [token for token in path if name_of(token) not in self.carriers]
        fitting = [
            (len(ending), key)
            for key, endings in table.items()
            for ending in endings
            if ends_in(named, local(attribute), ending)
        ]
        return max(fitting)[1] if fitting else None


@lru_cache(maxsize=1 << 14)
def _purpose_of(dialect: Dialect, path: tuple[str, ...], attribute: str) -> Purpose | None:
    return dialect.best_fit(dialect.purposes, path, attribute)
