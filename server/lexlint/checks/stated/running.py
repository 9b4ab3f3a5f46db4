"""Runs a context and an assertion on entries, as far as that can be done in bounded time."""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache, reduce
from operator import or_
from typing import Any

import numpy as np
from lxml import etree

from lexlint.arrays import Bools
from lexlint.checks.stated import cost
from lexlint.checks.stated.batches import WRAPPER, Batch
from lexlint.checks.stated.xpath_parser import regular_expression
from lexlint.checks.stated.xpath_tree import Expression, Path, Step, calls, choices_of
from lexlint.checks.stated.xpath_writer import Writer, is_positional

# Of processor time for matches(), in one entry. After so many entries have run out of it, no more are tried.
MATCHING_SECONDS, MOST_TIMEOUTS = 0.1, 10
# lxml takes quadratic time to pass a list of elements to XPath.
_ELEMENTS_AT_ONCE = 200
_INSIDE = f"[not(self::{WRAPPER})]"


@dataclass
class Outcome:
    # How many elements the context found.
    tested: int = 0
    # The entry, and how many elements come before the one that fails.
    failures: list[tuple[int, int]] = field(default_factory=list)
    unchecked: list[int] = field(default_factory=list)


class Test:
    def __init__(self, context: Expression, assertion: Expression) -> None:
        self.context, self.assertion = context, assertion
        # For each of the context's paths, the elements without which it finds nothing.
        self.needs = [[step.name for step in path.steps if step.name] for path in choices_of(context)]
        self._uses_current, self._timeouts = calls(assertion, "current"), 0

    def run(self, batch: Batch, among: Bools | bool = True) -> Outcome:
        applies = reduce(or_, map(batch.having, self.needs)) & among
        if not applies.any():
            return Outcome()
        # Entries that it does not apply to come along for the sake of a shared tree, unless they are costly.
        is_costly = self._costly(batch)
        outcome = Outcome(unchecked=(is_costly & applies).nonzero()[0].tolist())
        matcher = _MATCHER
        context, assertion = _written(self.context, self.assertion, batch.prefixed)
        fails = f"self::*[not({assertion})]"
        # current() is a variable, which has to be set for each element.
        failing = matcher.compiled(f"$found[{fails}]")
        find, step = matcher.compiled(context), 1 if self._uses_current else _ELEMENTS_AT_ONCE
        waiting = list(batch.groups(batch.with_neighbours(applies) & ~is_costly & among))[::-1]
        while waiting:
            entries, matcher.seconds = waiting.pop(), MATCHING_SECONDS
            if self._timeouts >= MOST_TIMEOUTS:
                outcome.unchecked += [each for each in entries if applies[each]]
                continue
            try:
                tree, found = batch.tree(entries), batch.found(entries, context, find)
                parts = (found[first : first + step] for first in range(0, len(found), step))
                failed = [each for part in parts for each in failing(tree, found=part, current=part[0])]
                outcome.tested += len(found)
                outcome.failures += batch.places(entries, failed)
            except (TimeoutError, MemoryError):
                if len(entries) > 1:
                    waiting += [(each,) for each in reversed(entries) if applies[each]]
                else:
                    self._timeouts += 1
                    outcome.unchecked += entries
        return outcome

    def _costly(self, batch: Batch) -> Bools:
        """Entries of a size are tried together first. What holds for the largest holds for each."""
        is_costly = np.zeros(len(batch.sizes), bool)
        waiting = [
            entries
            for entries, roughly, allowed in batch.classes
            if _rough_work(self.context, self.assertion, roughly) > allowed
        ]
        while waiting:
            entries = waiting.pop()
            work = cost.work(self.context, self.assertion, batch.largest(entries))
            if work > cost.allowance(batch.sizes[entries].min()):
                if len(entries) > 1:
                    waiting += np.array_split(entries, min(len(entries), 8))
                else:
                    is_costly[entries] = True
        return is_costly


# The same rough sizes come with every keystroke. The exact cost of 100 rules would double its time.
_rough_work = lru_cache(maxsize=1 << 14)(cost.rough_work)


@lru_cache(maxsize=1024)
def _written(context: Expression, assertion: Expression, prefixed: frozenset[str]) -> tuple[str, str]:
    writer = Writer(prefixed, upward=f"{_INSIDE}[..]", is_inner=bool, current="$current")
    paths = []
    for path in choices_of(context):
        first, *others = path.steps
        rest = f"/{writer.write(Path(tuple(others)))}" if others else ""
        if is_positional(first):
            paths.append(f"descendant::*/{writer.step(first)}{rest}")
        elif first.name:
            paths.append(writer.step(Step("descendant", first.test, first.predicates)) + rest)
        else:
            paths.append(f"*/{writer.step(Step('descendant', first.test, first.predicates))}{rest}")
    return " | ".join(paths), writer.write(assertion)


class _Matcher(threading.local):
    """Gives XPath its one extension, matches(), which may take so many seconds more."""

    def __init__(self) -> None:
        self.seconds, self.compiled = MATCHING_SECONDS, lru_cache(maxsize=1024)(self._compiled)

    def _compiled(self, xpath: str) -> Callable[..., Any]:
        extensions: Any = {(None, "matches"): self._matches}
        return etree.XPath(xpath, extensions=extensions, regexp=False, smart_strings=False)

    def _matches(self, _: object, text: str, *pattern: str) -> bool:
        if self.seconds <= 0:
            raise TimeoutError
        expression, started = regular_expression(*pattern), time.thread_time()
        found = expression.search(text, timeout=self.seconds)
        self.seconds -= time.thread_time() - started
        return found is not None


_MATCHER = _Matcher()
