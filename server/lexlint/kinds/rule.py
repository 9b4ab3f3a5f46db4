"""What a check is, what its rules may look at, and what they must do."""

import textwrap
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import dropwhile, takewhile
from typing import TypeVar

from lexlint.dictionary.opening import Dictionary
from lexlint.facts.block import Block
from lexlint.facts.characters import CharacterModel, models_by_language
from lexlint.facts.columns import Field
from lexlint.facts.fields import FieldProfile
from lexlint.facts.index import Index
from lexlint.facts.learned import Model
from lexlint.facts.notation import Notation, Notations
from lexlint.facts.witnesses import Witnesses
from lexlint.findings import Family, Finding, Harm
from lexlint.formats.ranges import Ranges
from lexlint.kinds.counts import NO_CASES, Norm, norms_in, stored_names
from lexlint.scoring import Evidence
from lexlint.workers import Memo, Progress, silent

T = TypeVar("T")


@dataclass(eq=False)
class Context:
    """All that is known of one dictionary. While rules learn, the model has no habits yet."""

    dictionary: Dictionary
    model: Model
    index: Index
    ranges: Ranges
    witnesses: Witnesses
    # Findings that would score less need not be worked out.
    floor: float
    # Those that the dictionary has, by key.
    fields: dict[str, Field] = field(default_factory=dict)
    # Of the search under way, for a rule that has something large to prepare.
    progress: Progress = silent
    _shared: Memo = field(default_factory=Memo)

    def shared(self, make: Callable[["Context"], T]) -> T:
        """What several rules need, made once for the dictionary."""
        return self._shared.get(make, lambda: make(self))

    def notation(self, of: Field) -> Notation:
        return self._notations[of]

    @cached_property
    def language_models(self) -> dict[str, CharacterModel]:
        return models_by_language(self.model.fields.values())

    @cached_property
    def _notations(self) -> Notations:
        return Notations(self.dictionary, self.model.fields)


@dataclass(frozen=True)
class Guideline:
    """A convention that the dictionary follows, for `lexlint rules`."""

    # The same in every run, and short enough to type.
    name: str
    words: str
    support: int
    exceptions: int
    # XPath with no namespace prefixes. Both are empty unless the convention is about one entry.
    context: str = ""
    assertion: str = ""


class Rule:
    """One way to find a check's mistakes. There is one object for each dictionary.

    The engine calls `survey`, then `study` and `learn` unless the model has this rule's habits, then `find`.
    Blocks may come on several threads at once, and in the editor a block may be a single entry.
    """

    # Names the rule's habits in a model. When what `learn` counts changes, so must this.
    key = ""
    # Whether it is silent in a dictionary that is too small to learn from.
    needs_norm = True
    # It loads something large, such as a word list. An editor shows the other rules' findings first.
    is_slow = False

    def __init__(self, context: Context) -> None:
        self.context, self.dialect = context, context.dictionary.dialect

    @cached_property
    def habits(self) -> Counter[str]:
        """What `learn` counted, added up over the dictionary or read from a stored model."""
        return Counter(self.context.model.habits.get(self.key, {}))

    def norm(self, *names: str | Field) -> Norm:
        """The outcomes that were added to `Counts` under these names."""
        return self._norms.get(stored_names(names), NO_CASES)

    def norms(self, table: str) -> dict[tuple[str, ...], Norm]:
        """All those whose first name is `table`, by their other names."""
        return {names[1:]: norm for names, norm in self._norms.items() if names[:1] == (table,)}

    @cached_property
    def _norms(self) -> dict[tuple[str, ...], Norm]:
        return norms_in(self.habits)

    def profile(self, of: Field) -> FieldProfile:
        return self.context.model.profile(of.key)

    def is_wanted(self, evidence: Evidence) -> bool:
        return evidence.reaches(self.context.floor)

    def survey(self, blocks: Sequence[Block]) -> None:
        """Indexes the whole dictionary, for findings that depend on other entries. It keeps no block."""

    def follow(self, old: Sequence[Block], new: Sequence[Block]) -> Iterable[int]:
        """Brings the survey up to date with edited entries. Gives the owners of others to examine again."""
        return ()

    def study(self, blocks: Sequence[Block]) -> Mapping[str, int]:
        """Habits that take all the blocks at once, such as a sample first and counts after."""
        return {}

    def learn(self, block: Block) -> Mapping[str, int]:
        return {}

    def find(self, block: Block) -> Iterable[Finding]:
        raise NotImplementedError

    def notes(self) -> Iterable[str]:
        """For the summary: what was assumed, and what could not be judged."""
        return ()

    def details(self) -> Iterable[str]:
        """Notes that every check has, on how the rule went about its work."""
        return ()

    def guidelines(self) -> Iterable[Guideline]:
        return ()


@dataclass(frozen=True)
class Check:
    """What users select, ignore and read about. Its page in the manual is its module's docstring."""

    name: str
    family: Family
    docstring: str | None
    rules: tuple[Callable[[Context], Rule], ...] = ()
    # These two hold unless a finding says otherwise.
    harm: Harm = Harm.ORDINARY
    # All that it knows is that the rest does otherwise. So a large pattern is one question.
    rests_on_counts: bool = False

    @property
    def page(self) -> str:
        return (self.docstring or "").strip()

    @property
    def summary(self) -> str:
        return self.page.partition("\n")[0]

    @property
    def example(self) -> str:
        """The first indented lines of the page. A test puts them in a dictionary and expects a finding."""
        lines = dropwhile(lambda line: not line.startswith("    "), self.page.splitlines())
        return textwrap.dedent("\n".join(takewhile(lambda line: line.startswith("    "), lines)))

    def sign(self, findings: Iterable[Finding]) -> Iterator[Finding]:
        for finding in findings:
            finding.check, finding.family = self.name, self.family
            finding.pattern = f"{self.name}: {finding.pattern}"
            finding.variant = finding.variant and f"{self.name}: {finding.variant}"
            if finding.harm is None:
                finding.harm = self.harm
            if finding.rests_on_counts is None:
                finding.rests_on_counts = self.rests_on_counts
            yield finding
