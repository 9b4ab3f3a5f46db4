"""What a format demands of references, relations and repeats. All else about them is learned."""

import re

import msgspec

from lexlint.formats.paths import require_paths


class Reference(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """What a reference at a path may point at. A path that stands twice may point at either."""

    path: str
    to: frozenset[str]
    # The types of relation allowed between the two. None listed means any.
    types: frozenset[str] = frozenset()

    def allows(self, relation: str) -> bool:
        return not self.types or relation in self.types


class Demand(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A child that a record must have, or must not, while an attribute of it has certain values."""

    record: str
    needs: str = ""
    forbids: str = ""
    attribute: str = ""
    # With `among`, the demand holds for these values of the attribute. Without, for all but `unless`.
    among: frozenset[str] = frozenset()
    unless: frozenset[str] = frozenset()

    @property
    def key(self) -> str:
        return f"{self.record} needs {self.needs}" if self.needs else f"{self.record} forbids {self.forbids}"


class LinkMarkup(msgspec.Struct, frozen=True, forbid_unknown_fields=True, rename="kebab"):
    # Paths to a relation's type, where that is not in its token.
    type: tuple[str, ...] = ()
    # The path to the attribute that alone tells apart two relations of one type between the same ends.
    subtype: str = ""
    references: tuple[Reference, ...] = ()
    # The reference by which a sense names the record that has its meaning.
    meaning: str = ""
    # Paths with `=value` that mark such a record as one that no word need name.
    wordless: tuple[str, ...] = ()
    # Types of relation. Each of a pair needs the other, pointing back.
    inverses: tuple[tuple[str, str], ...] = ()
    # Those that lead to a more general concept, and others that can never lead back to their start.
    upward: frozenset[str] = frozenset()
    acyclic: frozenset[str] = frozenset()
    # Those that join words of one part of speech, and values that count as another part of speech.
    alike: frozenset[str] = frozenset()
    counts_as: dict[str, str] = {}
    # Those that mostly join like with like and go both ways, in lower case. How far they do is learned.
    peers: frozenset[str] = frozenset()
    # Paths to values that no two records may share, and values that are only a mark.
    unique: tuple[str, ...] = ()
    shared: frozenset[str] = frozenset()
    demands: tuple[Demand, ...] = ()
    # Paths to attributes that the format leaves free, but that no record may lack where most have them.
    all_or_none: tuple[str, ...] = ()
    # Elements outside the records whose ids no other element of the file may have.
    outside_ids: frozenset[str] = frozenset()
    # Those of them that hold a lexicon. What must be unique, but for ids, is so within each.
    lexicons: frozenset[str] = frozenset()
    # Elements that must hold text.
    filled: frozenset[str] = frozenset()
    # Elements that hold the translations of one sense, in markup that has no element for a sense.
    groups: frozenset[str] = frozenset()
    # The path to what says whether a headword is a stem, an affix or a phrase.
    morph_type: str = ""
    # A second spelling is entered as a variant, never as a second entry with a meaning of its own.
    has_variants: bool = False
    # Records that may go on in another file, under the same id and headword.
    continued: frozenset[str] = frozenset()
    # Signs that a file is one of several: a regular expression for what is outside its entries,
    # and paths to the value by which the whole is divided into files.
    part_sign: str = ""
    division: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        require_paths(self.type + self.wordless + self.unique + self.division + self.all_or_none)
        require_paths([self.meaning, self.subtype, self.morph_type, *(each.path for each in self.references)])
        try:
            re.compile(self.part_sign.encode())
        except re.error as error:
            raise ValueError(f"part-sign is no regular expression: {error}") from None
