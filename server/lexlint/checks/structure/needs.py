"""The children that an element nearly always has, wherever among the others they stand.

The steps from child to child say little in running text, where anything may come next.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping

import numpy as np

from lexlint.arrays import Ints, count_pairs, distinct
from lexlint.facts.block import Block, once_per_block
from lexlint.facts.events import Step

KEY = "children-by-name"
# In the place of the previous child, it makes a step that says: the parent has no child of this name.
LACKS = "#lacks"
_NEARLY_ALL, _ENOUGH = 0.9, 20


@once_per_block
def count_children(block: Block) -> dict[str, int]:
    """For `token name`, the elements with the token that have such a child; for `token`, all of them."""
    names, name = block.names[0], block.names[1].take(block.token)
    inner = (block.parent >= 0).nonzero()[0]
    parents, children = np.divmod(distinct(block.parent[inner].astype(np.int64) << 20 | name[inner]), 1 << 20)
    pairs = count_pairs(block.token[parents], children)
    return dict(zip(block.tokens, np.bincount(block.token).tolist(), strict=False)) | {
        f"{block.tokens[token]} {names[child]}": count for (token, child), count in pairs.items()
    }


class Needs:
    def __init__(self, counts: Mapping[str, int]) -> None:
        self._counts = Counter(counts)
        self._needed: dict[str, list[str]] = defaultdict(list)
        for key, count in sorted(counts.items()):
            token, _, name = key.partition(" ")
            if name and count >= max(_NEARLY_ALL * counts[token], _ENOUGH):
                self._needed[token].append(name)

    def of(self, token: str) -> list[str]:
        return self._needed.get(token, [])

    def having(self, token: str, name: str) -> tuple[int, int]:
        """How many elements with the token have such a child, and how many do not."""
        having = self._counts[f"{token} {name}"]
        return having, self._counts[token] - having

    def lacking(self, block: Block, is_wanted: Callable[[Step], bool]) -> Iterator[tuple[Step, Ints]]:
        """Each wanted lack that the block has, with the nodes that have it."""
        counts = count_children(block)
        for number, token in enumerate(block.tokens):
            for name in self.of(token):
                step = "", token, LACKS, name, False
                if counts.get(f"{token} {name}", 0) < counts[token] and is_wanted(step):
                    is_lacking = np.append(block.token == number, False)
                    is_lacking[block.parent[block.named([name])]] = False
                    yield step, is_lacking.nonzero()[0]
