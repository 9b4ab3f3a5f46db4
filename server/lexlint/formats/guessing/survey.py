"""Finds the entries in XML of an unknown kind, and gathers what stands in their fields."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from lxml import etree

Element = etree._Element
# So many of one child in each element make it a section and not an entry.
_A_LIST = 8


@dataclass
class Field:
    """The text, or one attribute, of the elements that have one name and one parent."""

    steps: tuple[str, ...]
    attribute: str
    values: list[str] = field(default_factory=list)
    # By the number of the entry: its first value, and how many texts come before that.
    firsts: dict[int, tuple[str, int]] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return self.attribute or self.steps[-1]

    @property
    def path(self) -> str:
        return "/".join(self.steps) + (f"@{self.attribute}" if self.attribute else "")

    @property
    def ending(self) -> str:
        return self.path.rpartition("/")[2]

    def share(self, test: Callable[[str], object]) -> float:
        return sum(bool(test(value)) for value in self.values) / len(self.values)


def name_of(element: Element) -> str:
    return str(element.tag).rpartition("}")[2].rpartition(":")[2]


def children_of(element: Element) -> Iterator[Element]:
    return element.iterchildren(etree.Element)


def text_of(element: Element) -> str:
    return " ".join("".join(element.itertext(etree.Element)).split())


def is_wordlike(value: str) -> bool:
    """As a headword is, and an id, a date, an address or a sentence is not."""
    signs = sum(character.isdigit() or character in "._/:@" for character in value.rstrip("0123456789."))
    return not signs and len(value.split()) <= 4 and any(map(str.isalpha, value))


def is_running_text(entry: Element) -> bool:
    return sum(bool((each.tail or "").strip()) for each in entry) > 1


def find_entries(roots: Sequence[Element], is_named_as_entry: Callable[[str], bool]) -> list[Element]:
    """Goes down through what holds most of the text, for as long as that only wraps or lists entries."""
    entries = level = list(roots)
    while len(level) == 1 or not is_named_as_entry(name_of(level[0])):
        sizes = Counter[str]()
        for child in (child for each in level for child in children_of(each)):
            sizes[name_of(child)] += _size(child)
        if not sizes:
            break
        name, size = sizes.most_common(1)[0]
        inner = [child for each in level for child in children_of(each) if name_of(child) == name]
        is_list = len(level) == 1 or len(inner) >= _A_LIST * len(level) or is_named_as_entry(name)
        if not (is_list or (size >= 0.9 * sum(map(_size, level)) and _begin_with(level, inner))):
            break
        if len(inner) > 1.05 * len(entries) or is_named_as_entry(name):
            entries = inner
        level = inner
    return entries


def _size(element: Element) -> int:
    """Of its own attributes, only those of an empty element count: they are its content."""
    return sum(
        len((each.text or "").strip() or ("" if len(each) else "".join(each.attrib.values())))
        + len((each.tail or "").strip())
        for each in element.iter(etree.Element)
    )


def _begin_with(outer: list[Element], inner: list[Element]) -> bool:
    """Whether the outer elements have no headword of their own, before the inner or in an attribute."""
    names = {value for each in outer for value in each.attrib.values() if is_wordlike(value) and value[1:]}
    leading = sum(each.getprevious() is None and (len(each) > 0 or not each.text) for each in inner)
    return leading >= 0.8 * len(outer) and len(names) < len(outer) / 2


def fields_of(entries: Sequence[Element]) -> list[Field]:
    """In the order in which they first come."""
    fields: dict[tuple[tuple[str, ...], str], Field] = {}
    for number, entry in enumerate(entries):
        place = 0
        for element in entry.iter(etree.Element):
            parent = element.getparent()
            is_deep = parent is not None and entry not in (element, parent)
            steps = (
                (name_of(parent), name_of(element)) if parent is not None and is_deep else (name_of(element),)
            )
            values = {name.rpartition("}")[2]: value for name, value in element.attrib.items() if value}
            if element is not entry and (element.text or "").strip():
                values = {"": text_of(element), **values}
            for attribute, value in values.items():
                found = fields.setdefault((steps, attribute), Field(steps, attribute))
                found.values.append(value)
                found.firsts.setdefault(number, (value, place))
            place += any(map(str.isalpha, values.get("", "")))
    return list(fields.values())


def groups_in(entries: Sequence[Element]) -> dict[str, list[Element]]:
    """By name, the children and grandchildren of the entries that hold elements in turn."""
    groups = defaultdict(list)
    for child in (child for entry in entries for child in children_of(entry)):
        for each in (child, *children_of(child)):
            if len(each):
                groups[name_of(each)].append(each)
    return groups
