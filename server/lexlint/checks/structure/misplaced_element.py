"""An element stands at the wrong level, or in the wrong part of its entry.

    <entry><form>…</form><sense>…</sense><def>a small boat</def></entry>

In other entries it is inside another element, or outside the one it is in here. The usual causes
are a wrapper that was forgotten, and an end tag that came too early or too late.

A sense or another part of an entry that stands between the entries is reported too.

Fix: wrap it, move the neighbour's start or end tag past it, or move it to where it is missing.
"""

from collections.abc import Iterator, Sequence

from lexlint.checks.structure.likelihood import StructureModel
from lexlint.checks.structure.oddities import RepairKind
from lexlint.checks.structure.phrases import in_entries, seldom_in, shown
from lexlint.checks.structure.repair import REACH, Repair, Site, element_at
from lexlint.checks.structure.shapes import Shape
from lexlint.facts.events import START, TEXT, TOP
from lexlint.xml.edits import Edit
from lexlint.xml.splices import Item, Splicer
from lexlint.xml.tokens import name_of
from lexlint.xml.tree import Node

# So many entries do nothing by a slip.
_A_HABIT = 30


class Move(Repair):
    """`moved` goes from an element with the token `source` into one with the token `target`."""

    kind: RepairKind = "move"
    moved: Shape
    source: str
    target: str
    advice = "Move it there."

    def _moving(self, moved: Sequence[Shape], source: str, target: str) -> None:
        self.moved = next((item for item in moved if not item.is_text), moved[0])
        self.source, self.target = source, target
        self.check = "stray-text" if self.moved.is_text else "misplaced-element"

    def culprit(self, parent: Node) -> Item:
        return parent.items[self.moved.index]

    def pattern(self) -> str:
        return f"{self.moved.token} in {self.source}, not in {self.target}"

    def reason(self) -> str:
        token = self.moved.token
        here, there = self.model.pairs[self.source, token], self.model.pairs[self.target, token]
        subject = "Text" if self.moved.is_text else shown(token)
        source, target = shown(self.source), shown(self.target)
        if not there:
            return f"{subject} is out of place in {source}, and would fit in {target}. {self.advice}"
        if self.source == self.target:
            return f"{subject} is out of place in this {source}, and would fit in another. Move it there."
        found = f"{subject} stands at an unusual place in {source}."
        if here * 5 < there:
            found = seldom_in(self.source, token, self.model)
        return f"{found} In {in_entries(there)} it is inside {target}. {self.advice}"


class _Wrap(Move):
    """The items go into a new element; with two tokens, into one inside another."""

    advice = "Put that around it."

    def __init__(self, site: Site, parent: Shape, first: int, last: int, *tokens: str) -> None:
        items = parent.items[first:last]
        self._moving(items, parent.token, tokens[-1])
        for token in reversed(tokens):
            items = (Shape(token, items),)
        super().__init__(site, parent, first, last, items)
        self._tokens, self.cost = tokens, 2.0 * len(tokens)
        # Text beside elements may be anything.
        is_all_it_has = len(parent.items) == 1
        self.loses_nothing = not self.moved.is_text or is_all_it_has or bool(parent.lacks(site.model))

    @property
    def needs_input(self) -> bool:
        return any(self.site.with_blanks(token) != token for token in self._tokens)

    def bears_out(self, site: Site) -> set[str]:
        was_lacking = self.parent.lacks_one_named(name_of(self._tokens[0]), self.model)
        return super().bears_out(site) | ({"unwrapped"} if was_lacking else set())

    def title(self) -> str:
        return f"Wrap in {''.join(map(shown, self._tokens))}"

    def edits(self, splicer: Splicer, parent: Node) -> list[Edit]:
        tokens = map(self.site.with_blanks, self._tokens)
        return splicer.wrap(parent, parent.items[self.first : self.last], *tokens)


class _MoveIn(Move):
    """Siblings go into the host, which stands just before or just after them."""

    def __init__(self, site: Site, parent: Shape, host: Shape, far: int) -> None:
        self._host, self._far, self._comes_after = host, far, far > host.index
        if self._comes_after:
            moved = parent.items[host.index + 1 : far + 1]
            super().__init__(site, parent, host.index, far + 1, [host.holding(host.items + moved)])
        else:
            moved = parent.items[far : host.index]
            super().__init__(site, parent, far, host.index + 1, [host.holding(moved + host.items)])
        self._moving(moved, parent.token, host.token)
        self.cost = 1.0 + _awkwardness(moved, is_at_the_end=self._comes_after or not host.items)
        edges = (host.items[-1:], moved[:1]) if self._comes_after else (moved[-1:], host.items[:1])
        if all(edge and edge[0].is_text for edge in edges):  # Two texts would become one.
            self.cost += 2.0
        self.loses_nothing = not (self.moved.is_text and host.items)

    def title(self) -> str:
        return f"Move into the {shown(self.target)} {'before' if self._comes_after else 'after'} it"

    def edits(self, splicer: Splicer, parent: Node) -> list[Edit]:
        host, far = element_at(parent, self._host.index), parent.items[self._far]
        return splicer.close_after(host, far) if self._comes_after else splicer.open_before(host, far)


class _MoveOut(Move):
    """The host's items from `cut` on go after it; or those up to `cut` go before it."""

    def __init__(self, site: Site, parent: Shape, host: Shape, cut: int, goes_after: bool) -> None:
        self._cut, self._goes_after = cut, goes_after
        head, tail = host.items[:cut], host.items[cut:]
        items = [host.holding(head), *tail] if goes_after else [*head, host.holding(tail)]
        super().__init__(site, parent, host.index, host.index + 1, items)
        moved = tail if goes_after else head
        self._moving(moved, host.token, parent.token)
        self.cost = 1.5 + _awkwardness(moved, is_at_the_end=goes_after)
        self.loses_nothing = not self.moved.is_text

    def bears_out(self, site: Site) -> set[str]:
        """A parent does not lack what it has in a group that is usual there."""
        is_its_content = name_of(self.moved.token) in self.model.needs.of(self.source)
        is_usual = self.model.pairs[self.target, self.source] >= _A_HABIT
        return set() if is_its_content and is_usual else super().bears_out(site)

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
    text = [(parent, item) for item in parent.items[max(site.index - 1, 0) : site.index] if item.is_text]
    for holder, shape in site.inner_neighbours() + text:
        for token, *inner in model.wrappers(holder.token, shape.token):
            if not inner:
                lows, highs = (
                    [shape.index, *_run(model, token, holder, shape.index, step)] for step in (-1, 1)
                )
                for low in _ends(lows):
                    if _could_open(model, token, holder, low):
                        yield from (_Wrap(site, holder, low, high + 1, token) for high in _ends(highs))
            elif shape is not parent:
                yield _Wrap(site, holder, shape.index, shape.index + 1, token, *inner)
        for step in (1, -1):
            beside = holder.items[max(shape.index - step, 0) : shape.index - step + 1]
            for host in (shape, *beside):
                if not host.is_text:
                    yield from (
                        _MoveIn(site, holder, host, far)
                        for far in _ends(_run(model, host.token, holder, host.index, step))
                    )
        if shape is not parent and shape.items:
            yield _MoveOut(site, holder, shape, len(shape.items) - 1, goes_after=True)
    if parent.parent and parent.parent.token != TOP:
        for cut in {max(site.index - 2, 0), max(site.index - 1, 0), site.index}:
            if 0 < len(parent.items) - cut <= REACH:
                yield _MoveOut(site, parent.parent, parent, cut, goes_after=True)
            if 0 < cut + 1 < min(len(parent.items), REACH):
                yield _MoveOut(site, parent.parent, parent, cut + 1, goes_after=False)


def _could_open(model: StructureModel, token: str, holder: Shape, index: int) -> bool:
    """Whether any entry has an element with the token that begins as this one would."""
    first = holder.items[index].token
    return first == TEXT or model.has_seen((holder.token, token, START, first, False))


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
