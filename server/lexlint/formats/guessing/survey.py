"""Finds the entries in XML of an unknown kind, and gathers what stands in their fields."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import islice
from statistics import mode

from lxml import etree

from lexlint.formats.paths import OPENING_TEXT
from lexlint.xml.syntax import lenient_tree

Element = etree._Element
# So many of one child in each element make it a section and not an entry.
_A_LIST = 8
# Fewer elements than this that begin as the entries do may be entries whose name is misspelt.
_SEVERAL = 3
# Attributes that only hold their element's content.
_CONTENT = ("value", "val", "v", "text")


@dataclass(eq=False)
class Field:
    """The text, or one attribute, of the elements that have one name and one parent."""

    # Empty for the text that stands loose in the entry.
    steps: tuple[str, ...]
    attribute: str
    # What its maker calls it: its attribute, its element or that element's type.
    name: str
    values: list[str] = field(default_factory=list)
    # By the number of the entry: its first value, and how many texts come before that.
    firsts: dict[int, tuple[str, int]] = field(default_factory=dict)

    @property
    def path(self) -> str:
        return "/".join(self.steps) + (f"@{self.attribute}" if self.attribute else "")

    @property
    def ending(self) -> str:
        return self.path.rpartition("/")[2]

    @property
    def has_words(self) -> bool:
        return self.share(lambda value: any(map(str.isalpha, value))) > 0.5

    def share(self, test: Callable[[str], object]) -> float:
        return sum(bool(test(value)) for value in self.values) / len(self.values)


def read_sample(sample: bytes) -> Element | None:
    """Only elements and text. An entity reads as its name, which in JMdict is the label itself."""
    root = lenient_tree(sample.decode(errors="ignore").encode())
    if root is not None:
        for entity in root.iter(etree.Entity):
            entity.tail = (entity.text or "").strip("&;") + (entity.tail or "")
        etree.strip_tags(root, etree.Entity, etree.Comment, etree.ProcessingInstruction)
    return root


def name_of(element: Element) -> str:
    return str(element.tag).rpartition("}")[2].rpartition(":")[2]


def _text_of(element: Element) -> str:
    """Nothing unless some of it stands directly in the element."""
    has_own = (element.text or "").strip() or any(map(str.isalpha, "".join(e.tail or "" for e in element)))
    return " ".join("".join(element.itertext()).split()) if has_own else ""


def _opening_of(entry: Element) -> str:
    """The text before the first element, if it is all that stands loose in the entry."""
    is_alone = len(entry) and not any(map(str.isalpha, "".join(each.tail or "" for each in entry)))
    return " ".join((entry.text or "").split()) if is_alone else ""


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
        for child in (child for each in level for child in each):
            sizes[name_of(child)] += _size(child)
        if not sizes:
            break
        name, size = sizes.most_common(1)[0]
        inner = [child for each in level for child in each if name_of(child) == name]
        is_list = len(level) == 1 or len(inner) >= _A_LIST * len(level) or is_named_as_entry(name)
        if not (is_list or (size >= 0.9 * sum(map(_size, level)) and _begin_with(level, inner))):
            break
        if len(inner) > 1.05 * len(entries) or is_named_as_entry(name):
            entries = inner
        level = inner
    return _with_their_like(entries)


def _with_their_like(entries: list[Element]) -> list[Element]:
    """Entries may go by several names, as those of a root and of its compounds do. All begin alike."""

    def start(element: Element) -> tuple[str, ...]:
        return tuple(map(name_of, islice(element.iterdescendants(), 2)))

    usual, parents = mode(map(start, entries)), dict.fromkeys(each.getparent() for each in entries)
    beside = [each for parent in parents if parent is not None for each in parent]
    alike = Counter(name_of(each) for each in beside if usual and start(each) == usual)
    names = {name for name, count in alike.items() if count >= _SEVERAL} - {name_of(entries[0])}
    return entries + [each for each in beside if name_of(each) in names]


def _size(element: Element) -> int:
    """Of its own attributes, only those of an empty element count: they are its content."""
    return sum(
        len((each.text or "").strip() or ("" if len(each) else "".join(each.attrib.values())))
        + len((each.tail or "").strip())
        for each in element.iter()
    )


def _begin_with(outer: list[Element], inner: list[Element]) -> bool:
    """Whether the outer elements have no headword of their own, before the inner or in an attribute."""
    names = {value for each in outer for value in each.attrib.values() if is_wordlike(value) and value[1:]}
    leading = sum(each.getprevious() is None and (len(each) > 0 or not each.text) for each in inner)
    return leading >= 0.8 * len(outer) and len(names) < len(outer) / 2


def fields_of(entries: Sequence[Element], is_telling: Callable[[str], object]) -> list[Field]:
    """In the order in which they first come. A type that `is_telling` makes a field of its own."""
    fields: dict[tuple[tuple[str, ...], str], Field] = {}
    for number, entry in enumerate(entries):
        place, opening = 0, _opening_of(entry)
        for element in entry.iter():
            parent, kind, text = element.getparent(), element.get("type", ""), _text_of(element)
            is_opening = element is entry and bool(opening)
            text = opening if is_opening else text
            step = own = name_of(element)
            if element is not entry and is_telling(kind):
                step, own = f"{own}[type={kind}]", kind
            above = () if parent is None or entry in (element, parent) else (name_of(parent),)
            values = {"": text} | {name.rpartition("}")[2]: value for name, value in element.attrib.items()}
            for attribute in filter(values.get, values):
                steps = () if element is entry and not attribute else (*above, step)
                name = own if attribute in ("", *_CONTENT) else attribute
                if is_opening and not attribute:
                    steps = (OPENING_TEXT,)
                found = fields.setdefault((steps, attribute), Field(steps, attribute, name))
                found.values.append(values[attribute])
                found.firsts.setdefault(number, (values[attribute], place))
            place += (element is not entry or bool(opening)) and any(map(str.isalpha, text))
    return list(fields.values())


def groups_in(entries: Sequence[Element]) -> dict[str, list[Element]]:
    """By name, the children and grandchildren of the entries that hold elements in turn."""
    groups = defaultdict(list)
    for child in (child for entry in entries for child in entry):
        for each in (child, *child):
            if len(each):
                groups[name_of(each)].append(each)
    return groups
