"""An element stands one level too high or too low.

    <entry><form>…</form><sense>…</sense><def>a small boat</def></entry>

In other entries it is inside another element, or outside the one it is in here. The usual causes
are a wrapper that was forgotten, and an end tag that came too early or too late.

Fix: wrap it, or move the neighbour's start or end tag past it.
"""

from collections.abc import Iterator, Sequence

from lexlint.facts.events import TOP
from lexlint.structure.model import StructureModel
from lexlint.structure.repair import REACH, Repair, Site, element_at, how_rare, in_entries, shown
from lexlint.structure.shapes import Shape
from lexlint.xml.edits import Edit
from lexlint.xml.splices import Item, Splicer
from lexlint.xml.tree import Node


class _Move(Repair):
    """`moved` goes from an element with the token `source` into one with the token `target`."""

    moved: Shape
    source: str
    target: str

    def _moving(self, moved: Sequence[Shape], source: str, target: str) -> None:
        self.moved = next((item for item in moved if not item.is_text), moved[0])
        self.source, self.target = source, target
        self.check = "stray-text" if self.moved.is_text else "misplaced-element"

    def pattern(self) -> str:
        return f"{self.moved.token} in {self.source}, not in {self.target}"

    def reason(self, model: StructureModel) -> str:
        token = self.moved.token
        here, there = model.pairs[self.source, token], model.pairs[self.target, token]
        subject = "Text" if self.moved.is_text else shown(token)
        if self.source == self.target:
            return (
                f"{subject} stands in the wrong one of two nested {shown(self.source)}, "
                f"to judge by {in_entries(model.entries)}."
            )
        if here * 5 < there:
            return (
                f"{subject} stands directly in {shown(self.source)}, as it does {how_rare(here)}. "
                f"In {in_entries(there)} it is inside {shown(self.target)}."
            )
        return (
            f"{subject} stands in {shown(self.source)} at a place where other entries do not have it. "
            f"In {in_entries(there)} it is inside {shown(self.target)}."
        )


class _Wrap(_Move):
    cost = 2.0

    def __init__(self, site: Site, parent: Shape, first: int, last: int, token: str) -> None:
        super().__init__(parent, first, last, [Shape(token, parent.items[first:last])])
        self._site = site
        self._moving(parent.items[first:last], parent.token, token)

    @property
    def needs_input(self) -> bool:
        return self._site.with_blanks(self.target) != self.target

    def title(self) -> str:
        return f"Wrap in {shown(self.target)}"

    def culprit(self, parent: Node) -> Item:
        return parent.items[self.moved.index]

    def edits(self, splicer: Splicer, parent: Node) -> list[Edit]:
        return splicer.wrap(parent, parent.items[self.first : self.last], self._site.with_blanks(self.target))


class _MoveIn(_Move):
    """Siblings go into the host, which stands just before or just after them."""

    def __init__(self, parent: Shape, host: Shape, far: int) -> None:
        self._host, self._far = host, far
        if far > host.index:
            moved = parent.items[host.index + 1 : far + 1]
            super().__init__(parent, host.index, far + 1, [host.holding(host.items + moved)])
        else:
            moved = parent.items[far : host.index]
            super().__init__(parent, far, host.index + 1, [host.holding(moved + host.items)])
        self._moving(moved, parent.token, host.token)
        self.cost = 1.0 + _awkwardness(moved, is_at_the_end=far > host.index)

    def title(self) -> str:
        return (
            f"Move into the {shown(self.target)} {'before' if self._far > self._host.index else 'after'} it"
        )

    def culprit(self, parent: Node) -> Item:
        return parent.items[self.moved.index]

    def edits(self, splicer: Splicer, parent: Node) -> list[Edit]:
        host, far = element_at(parent, self._host.index), parent.items[self._far]
        return (
            splicer.close_after(host, far) if self._far > self._host.index else splicer.open_before(host, far)
        )


class _MoveOut(_Move):
    """The host's items from `cut` on go after it; or those up to `cut` go before it."""

    def __init__(self, parent: Shape, host: Shape, cut: int, goes_after: bool) -> None:
        self._cut, self._goes_after = cut, goes_after
        head, tail = host.items[:cut], host.items[cut:]
        items = [host.holding(head), *tail] if goes_after else [*head, host.holding(tail)]
        super().__init__(parent, host.index, host.index + 1, items)
        moved = tail if goes_after else head
        self._moving(moved, host.token, parent.token)
        self.cost = 1.5 + _awkwardness(moved, is_at_the_end=goes_after)

    def title(self) -> str:
        return f"Move out of {shown(self.source)}"

    def culprit(self, parent: Node) -> Item:
        return element_at(parent, self.first).items[self.moved.index]

    def edits(self, splicer: Splicer, parent: Node) -> list[Edit]:
        host = element_at(parent, self.first)
        if not self._goes_after:
            return splicer.open_before(host, host.items[self._cut])
        return (
            splicer.close_after(host, host.items[self._cut - 1]) if self._cut else splicer.close_at_once(host)
        )


def _awkwardness(moved: Sequence[Shape], is_at_the_end: bool) -> float:
    """An end tag slips more often than a start tag, and by one element more often than by several."""
    return (len(moved) > 1) + (0.0 if is_at_the_end else 2.0)


def propose(site: Site) -> Iterator[Repair]:
    parent, model = site.parent, site.model
    for shape in site.suspects():
        holder = shape.parent
        if holder is None or holder.token == TOP:
            continue
        for token in model.usual_children(holder.token):
            if model.holds(token, shape.token):
                lows = [shape.index, *_run(model, token, holder, shape.index, -1)]
                highs = [shape.index, *_run(model, token, holder, shape.index, 1)]
                yield from (
                    _Wrap(site, holder, low, high + 1, token) for low in _ends(lows) for high in _ends(highs)
                )
        for step in (1, -1):
            beside = holder.items[max(shape.index - step, 0) : shape.index - step + 1]
            for host in (shape, *beside):
                if not host.is_text:
                    yield from (
                        _MoveIn(holder, host, far)
                        for far in _ends(_run(model, host.token, holder, host.index, step))
                    )
        if shape is not parent and shape.items:
            yield _MoveOut(holder, shape, len(shape.items) - 1, goes_after=True)
    if parent.parent and parent.parent.token != TOP:
        for cut in {max(site.index - 2, 0), max(site.index - 1, 0), site.index}:
            if 0 < len(parent.items) - cut <= REACH:
                yield _MoveOut(parent.parent, parent, cut, goes_after=True)
            if 0 < cut + 1 < min(len(parent.items), REACH):
                yield _MoveOut(parent.parent, parent, cut + 1, goes_after=False)


def _run(model: StructureModel, token: str, holder: Shape, index: int, step: int) -> list[int]:
    """The indexes, going on from `index`, of the siblings that the token could hold."""
    run = list[int]()
    index += step
    while (
        0 <= index < len(holder.items) and len(run) < REACH and model.holds(token, holder.items[index].token)
    ):
        run.append(index)
        index += step
    return run


def _ends(run: list[int]) -> list[int]:
    """Of a long run, only the ways to take a few or nearly all are tried."""
    return run if len(run) <= 5 else run[:3] + run[-2:]
