"""Entries as lxml trees for XPath to run on, with the measures that bound its cost."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, reduce
from itertools import pairwise
from typing import Any

import numpy as np
from lxml import etree

from lexlint.arrays import Bools, Ints, by_value, group
from lexlint.checks.stated.cost import Extent, Size, allowance
from lexlint.facts.scan import NONE, scan
from lexlint.xml import markup
from lexlint.xml.syntax import Surroundings

# Each entry stands alone in an element of this name, and so has no siblings.
WRAPPER = "_"
# One call of XPath for many entries is quicker, but some of its steps are quadratic in what they find.
_TREE_BYTES = 32_000
_ENTITY = re.compile(
    rb"<!\[CDATA\[.*?]]>|<!--.*?-->|<\?.*?\?>|&(?!#|(?:amp|lt|gt|quot|apos);)([^\s;&]+);", re.S
)
_NAMESPACED = re.compile(rb"<[^\s<>/:]++:|xmlns\s*=")


class Batch:
    """Well-formed entries of one file, known by their numbers here. Elements lose their namespaces."""

    def __init__(self, texts: Sequence[bytes], surroundings: Surroundings) -> None:
        self._surroundings, self._trees = surroundings, dict[tuple[int, ...], etree._Element]()
        self._texts = [_ENTITY.sub(self._expanded, text) if b"&" in text else text for text in texts]
        self.sizes: Ints = np.array(list(map(len, self._texts)))
        # Entries with the same number make one tree.
        self._run: Ints = self.sizes.cumsum() // _TREE_BYTES
        self._masked = markup.mask(b"".join(self._texts), frozenset())
        self._found = found = scan(self._masked, lambda name: False)
        self._roots = (found.parent == NONE).nonzero()[0]
        self._entry = (found.parent == NONE).cumsum() - 1
        self._found_by: dict[tuple[tuple[int, ...], str], list[etree._Element]] = {}
        self._extents: dict[str, np.ndarray] = {}
        # On layout elements too, which no block tells of.
        self.prefixed = frozenset(markup.local(name) for name in found.attribute_names if ":" in name)

    def _expanded(self, found: re.Match[bytes]) -> bytes:
        if not found[1]:
            return found[0]
        return (
            markup.escape(self._surroundings.entity(found[1].decode()), '"').replace("'", "&apos;").encode()
        )

    def having(self, names: Sequence[str]) -> Bools:
        """For each entry, whether it has elements of all these names."""
        has: Bools = reduce(np.minimum, [self._extent(name)[0] for name in names or [""]]) > 0
        return has

    def largest(self, entries: Ints) -> Size:
        """No smaller, in any respect, than any of these."""
        nodes, depth, children, attributes = self._shapes[:, entries].max(axis=1).tolist()
        extents: dict[str, Extent] = {}

        def extent(name: str) -> Extent:
            if name not in extents:
                extents[name] = Extent(*self._extent(name)[:, entries].max(axis=1).tolist())
            return extents[name]

        return Size(nodes, depth, children, attributes, extent)

    @cached_property
    def classes(self) -> list[tuple[Ints, tuple[int, ...], float]]:
        """Entries of about one size, with their measures rounded up and the least work that any may take."""
        classes = []
        for _, entries in by_value(np.log2(self.sizes).astype(int)):
            sizes = self.sizes[entries]
            most = [*self._shapes[:, entries].max(axis=1).tolist(), sizes.max()]
            classes.append(
                (entries, tuple(1 << int(each).bit_length() for each in most), allowance(sizes.min()))
            )
        return classes

    @cached_property
    def _shapes(self) -> np.ndarray:
        found, size = self._found, len(self._entry)
        depth = np.arange(1, size + 1) - np.sort(found.end).searchsorted(found.start, "right")
        children = np.bincount(found.parent + 1, minlength=size + 1)[1:]
        attributes = np.bincount(found.attribute_node, minlength=size)
        # A text may stand before, between and after the children.
        most = np.maximum.reduceat([depth + 1, 2 * children + 1, attributes], self._roots, axis=1)
        return np.vstack([self._extent("")[0], most])

    @cached_property
    def _names(self) -> dict[str, list[Ints]]:
        labels, firsts = group(self._found.signature)
        names: dict[str, list[Ints]] = {}
        for label, nodes in by_value(labels):
            tag = markup.TAG.match(self._masked, int(self._found.start[firsts[label]]))
            assert tag
            names.setdefault(markup.local(tag[2].decode()), []).append(nodes)
        return names

    def _extent(self, name: str) -> np.ndarray:
        """An `Extent` for each entry, as three rows."""
        if name not in self._extents:
            found = self._found
            if name == "@":
                nodes, lengths = found.attribute_node, found.attribute_end - found.attribute_start
            else:
                chosen = [np.arange(0), *self._names.get(name, [])] if name else [np.arange(len(self._entry))]
                nodes = np.concatenate(chosen)
                lengths = (found.end - found.start)[nodes]
            entries, rows = self._entry[nodes], np.zeros((3, len(self.sizes)))
            rows[0], rows[2] = (np.bincount(entries, each, len(self.sizes)) for each in (None, lengths))
            np.maximum.at(rows[1], entries, lengths.astype(float))
            if not name:
                rows[0] = 3 * rows[0] + self._extent("@")[0]
                rows[2] += self.sizes
            self._extents[name] = rows
        return self._extents[name]

    def groups(self, is_chosen: Bools) -> Iterator[tuple[int, ...]]:
        """The chosen entries, in the runs that make one tree each."""
        entries = is_chosen.nonzero()[0]
        cuts = [0, *self._run[entries].searchsorted(np.arange(self._run[-1] + 1), "right").tolist()]
        return (tuple(entries[first:end].tolist()) for first, end in pairwise(cuts) if first < end)

    def with_neighbours(self, is_chosen: Bools) -> Bools:
        """All of each run that has a chosen entry, so that rules can share its tree."""
        has_one: Bools = np.bincount(self._run, is_chosen) > 0
        return has_one[self._run]

    def tree(self, entries: tuple[int, ...]) -> etree._Element:
        if entries not in self._trees:
            name = WRAPPER.encode()
            text = b"".join(b"<%b>%b</%b>" % (name, self._texts[each], name) for each in entries)
            declared = b"".join(b' xmlns:%b="urn:%b"' % (each, each) for each in self._surroundings.prefixes)
            parser = etree.XMLParser(
                encoding="utf-8",
                no_network=True,
                resolve_entities=False,
                remove_comments=True,
                remove_pis=True,
                # Ids may repeat, and the wrappers add to the depth.
                collect_ids=False,
                huge_tree=True,
                recover=True,
            )
            root = etree.fromstring(b"<%b%b>%b</%b>" % (name, declared, text, name), parser)
            for element in root.iter() if _NAMESPACED.search(text) else ():
                element.tag = str(element.tag).rpartition("}")[2]
            self._trees[entries] = root
        return self._trees[entries]

    def found(self, entries: tuple[int, ...], path: str, find: Callable[..., Any]) -> list[etree._Element]:
        """What the path finds in that tree. Many rules have one context."""
        if (entries, path) not in self._found_by:
            self._found_by[entries, path] = find(self.tree(entries))
        return self._found_by[entries, path]

    def places(self, entries: tuple[int, ...], elements: list[etree._Element]) -> Iterator[tuple[int, int]]:
        """Of elements of that tree: the entry, and how many elements come before it there."""
        root, by_wrapper = self.tree(entries), dict[etree._Element, set[etree._Element]]()
        for element in elements:
            by_wrapper.setdefault([*element.iterancestors()][-2], set()).add(element)
        for wrapper, wanted in by_wrapper.items():
            entry = entries[root.index(wrapper)]
            yield from ((entry, n) for n, each in enumerate(wrapper.iterdescendants()) if each in wanted)
