"""Ways to spoil the markup around one element. A fault that does not apply there changes nothing."""

from collections.abc import Callable
from random import Random

from lxml import etree

Element = etree._Element
# Given the element, a source of chance, and elements from all over the dictionary.
Fault = Callable[[Element, Random, list[Element]], None]
FAULTS: dict[str, Fault] = {}
_SHAPING = {"type", "subtype", "lang", "name", "att", "level"}


def fault(function: Fault) -> Fault:
    FAULTS[function.__name__.replace("_", "-")] = function
    return function


def _taken(node: Element) -> Element:
    """Out of its parent, leaving behind the text that follows it."""
    parent, previous, tail = node.getparent(), node.getprevious(), node.tail or ""
    if previous is None:
        parent.text = (parent.text or "") + tail
    else:
        previous.tail = (previous.tail or "") + tail
    node.tail = None
    parent.remove(node)
    return node


def _put_after(place: Element, node: Element) -> None:
    node.tail, place.tail = (node.tail or "") + (place.tail or ""), None
    place.addnext(node)


def _wrap(node: Element, tag: str, attributes: dict[str, str]) -> None:
    wrapper = etree.Element(tag, attributes)
    _put_after(node, wrapper)
    wrapper.append(node)


def _strip(*nodes: Element) -> None:
    root = [nodes[0], *nodes[0].iterancestors()][-1]
    for node in nodes:
        node.tag = "stripped"
    etree.strip_tags(root, "stripped")


def _above(node: Element) -> list[Element]:
    """The ancestors, nearest first, up to and with the entry."""
    return [each for each in node.iterancestors() if each.tag != "_"]


def _shaping(node: Element) -> list[str]:
    return [key for key in node.attrib if etree.QName(key).localname in _SHAPING]


@fault
def closed_early(node, rng, others):
    if len(_above(node)) > 1:
        parent = node.getparent()
        for each in reversed([node, *node.itersiblings()]):
            _put_after(parent, each)


@fault
def closed_late(node, rng, others):
    if len(node) and node.getnext() is not None and not (node.tail or "").strip():
        node.append(node.getnext())


@fault
def opened_late(node, rng, others):
    if len(_above(node)) > 1 and node.getprevious() is None and not (node.getparent().text or "").strip():
        node.getparent().addprevious(node)


@fault
def hoisted_twice(node, rng, others):
    if len(above := _above(node)) > 2:
        _put_after(above[1], _taken(node))


@fault
def sunk_twice(node, rng, others):
    if (previous := node.getprevious()) is not None and len(previous) and len(previous[-1]):
        previous[-1].append(_taken(node))


@fault
def moved_far(node, rng, others):
    inside = set(node.iter())
    hosts = [each for each in _above(node)[-1].iter() if len(each) and each not in inside]
    host = rng.choice(hosts)
    host.insert(rng.randint(0, len(host)), _taken(node))


@fault
def swapped(node, rng, others):
    if node.getnext() is not None:
        _put_after(node.getnext(), _taken(node))


@fault
def wrapper_twice(node, rng, others):
    _wrap(node, node.tag, {key: node.get(key) for key in _shaping(node)})


@fault
def alien_wrapper(node, rng, others):
    _wrap(node, rng.choice(["div", "span", "p", "group", "font"]), rng.choice([{}, {}, {"class": "c1"}]))


@fault
def known_wrapper(node, rng, others):
    other = rng.choice(others)
    _wrap(node, other.tag, {key: other.get(key) for key in _shaping(other)})


@fault
def unwrapped(node, rng, others):
    if len(node) or (node.text or "").strip():
        _strip(node)


@fault
def unwrapped_twice(node, rng, others):
    if len(node) == 1 and (len(node[0]) or (node[0].text or "").strip()):
        _strip(node, node[0])


@fault
def inside_out(node, rng, others):
    if len(node) == 1:
        inner, outer = [(each.tag, dict(each.attrib)) for each in (node[0], node)]
        for each, (tag, attributes) in ((node, inner), (node[0], outer)):
            each.tag = tag
            each.attrib.clear()
            each.attrib.update(attributes)


@fault
def split(node, rng, others):
    if len(node) > 1:
        second = etree.Element(node.tag, {key: node.get(key) for key in _shaping(node)})
        second.extend(node[rng.randrange(1, len(node)) :])
        _put_after(node, second)


@fault
def merged(node, rng, others):
    second = node.getnext()
    if second is not None and second.tag == node.tag and len(node) and len(second):
        node.append(second)
        _strip(second)


@fault
def text_left_outside(node, rng, others):
    if not len(node) and (node.text or "").strip():
        node.text, node.tail = None, node.text + (node.tail or "")


@fault
def text_left_before(node, rng, others):
    if not len(node) and (node.text or "").strip():
        bare = etree.Element("bare")
        bare.text, node.text = node.text, None
        node.addprevious(bare)
        _strip(bare)


@fault
def renamed(node, rng, others):
    node.tag = rng.choice(others).tag


@fault
def misspelt_name(node, rng, others):
    name = etree.QName(node).localname
    at = rng.randrange(len(name))
    node.tag = rng.choice([name.swapcase(), name[: at + 1] + name[at:], name[:at] + name[at:].capitalize()])


@fault
def dropped(node, rng, others):
    _taken(node)


@fault
def attribute_lost(node, rng, others):
    if keys := _shaping(node):
        del node.attrib[rng.choice(keys)]


@fault
def attribute_misnamed(node, rng, others):
    if keys := _shaping(node):
        key = rng.choice(keys)
        node.set(etree.QName(key).localname[:-1], node.attrib.pop(key))


@fault
def attribute_on_child(node, rng, others):
    if len(node) and (keys := [key for key in _shaping(node) if key not in node[0].attrib]):
        key = rng.choice(keys)
        node[0].set(key, node.attrib.pop(key))


@fault
def values_swapped(node, rng, others):
    if (keys := _shaping(node)) and len(node.attrib) > 1:
        one = rng.choice(keys)
        other = rng.choice([key for key in node.attrib if key != one])
        node.attrib.update({one: node.get(other), other: node.get(one)})


@fault
def value_misspelt(node, rng, others):
    if keys := [key for key in _shaping(node) if len(node.get(key)) > 1]:
        key = rng.choice(keys)
        value = node.get(key)
        at = rng.randrange(len(value))
        node.set(key, rng.choice([value.swapcase(), value[: at + 1] + value[at:]]))
