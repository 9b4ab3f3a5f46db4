"""What a check is, and what it may look at."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from types import ModuleType
from typing import Any, TypeVar

from lexlint.findings import Family, Finding
from lexlint.formats.ranges import Ranges
from lexlint.index import Index
from lexlint.model.learned import Model
from lexlint.model.witnesses import Witnesses
from lexlint.reading.block import Block

T = TypeVar("T")


@dataclass
class Context:
    model: Model
    index: Index
    ranges: Ranges
    witnesses: Witnesses
    # Findings that would score less need not be worked out.
    floor: float
    _memo: dict[Hashable, Any] = field(default_factory=dict)

    def habits(self, module_name: str) -> Mapping[str, int]:
        """What the check's own `learn` counted."""
        return self.remember(
            (Context, module_name), lambda: Counter(self.model.habits.get(check_name(module_name), {}))
        )

    def remember(self, key: Hashable, compute: Callable[[], T]) -> T:
        """For what follows from the model alone."""
        result: T | None = self._memo.get(key)
        if result is None:
            if len(self._memo) > 50_000:
                self._memo.clear()
            result = self._memo[key] = compute()
        return result


def check_name(module_name: str) -> str:
    return module_name.rpartition(".")[2].replace("_", "-")


@dataclass(frozen=True)
class Check:
    """A module in the folder of its family. Its docstring is its page in the manual.

    It has `find(block, context)`. It may have `learn(block, index)`, which gives counts that are added up
    over the dictionary, and `NEEDS_NO_NORM = True`, if it also holds in a tiny dictionary.
    """

    name: str
    family: Family
    module: ModuleType

    @property
    def page(self) -> str:
        return (self.module.__doc__ or "").strip()

    @property
    def summary(self) -> str:
        return self.page.partition("\n")[0]

    def learn(self, block: Block, index: Index) -> Mapping[str, int]:
        return self.module.learn(block, index) if hasattr(self.module, "learn") else {}

    def find(self, block: Block, context: Context) -> Iterator[Finding]:
        if hasattr(self.module, "find") and (
            hasattr(self.module, "NEEDS_NO_NORM") or not context.model.is_too_small
        ):
            yield from self.sign(
                each for each in self.module.find(block, context) if each.score >= context.floor
            )

    def sign(self, findings: Iterable[Finding]) -> Iterator[Finding]:
        for finding in findings:
            finding.check, finding.family = self.name, self.family
            finding.pattern = f"{self.name}: {finding.pattern}"
            yield finding
