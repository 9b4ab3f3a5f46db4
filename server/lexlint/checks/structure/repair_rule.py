"""The rule behind the structure checks: from the repair search to findings."""

from collections.abc import Iterator, Mapping
from functools import partial

from lexlint.checks.structure import needs
from lexlint.checks.structure.mislabelled import consider_the_language
from lexlint.checks.structure.oddities import Oddities
from lexlint.checks.structure.phrases import shown
from lexlint.checks.structure.search import Diagnosis, diagnose
from lexlint.checks.structure.shapes import Shape
from lexlint.checks.structure.sites import Sites
from lexlint.dictionary.document import Document
from lexlint.dictionary.entry import Entry
from lexlint.facts.block import Block
from lexlint.facts.events import TOP
from lexlint.findings import Finding, Fix
from lexlint.kinds.rule import Context, Rule
from lexlint.wording import quoted
from lexlint.xml.edits import Edit
from lexlint.xml.tree import Node

_MOST_SHAPES = 5000
# The share of a normal entry's tags that the entry at hand must have too.
_LIKENESS = 0.6
# With one of these signs, a mistake is one however often it is made.
_BEYOND_COUNTS = {"misspelt", "restart", "wordless", "essential", "unwrapped"}


class RepairRule(Rule):
    """One search serves all structure checks; each reports the mistakes that its repairs won."""

    key = needs.KEY

    def __init__(self, check: str, context: Context) -> None:
        super().__init__(context)
        self._check = check

    def learn(self, block: Block) -> Mapping[str, int]:
        return needs.count_children(block)

    def find(self, block: Block) -> Iterator[Finding]:
        search = self.context.shared(_Search)
        for number, diagnosis in block.remember(search, lambda: list(search.diagnoses(block))):
            if diagnosis.repairs[0].check == self._check:
                entry = block.entry(number)
                if not (_hiding_entities(entry.document, entry.data) or _moves_a_date(entry, diagnosis)):
                    yield search.finding(entry, diagnosis)

    def notes(self) -> Iterator[str]:
        documents = self.context.dictionary.documents
        if used := sorted({name for each in documents for name in _hiding_entities(each, each.data)}):
            yield (
                f"the structure of entries with an entity that holds elements, such as {used[0].decode()}, "
                "went unchecked. Write the elements out to have it checked."
            )


def _moves_a_date(entry: Entry, diagnosis: Diagnosis) -> bool:
    """Toolbox stamps a record at its end, and people type on below that. It means the same anywhere."""
    best, dialect = diagnosis.repairs[0], entry.document.dialect
    if dialect.has_tags or best.kind not in ("order", "move", "relocate"):
        return False
    touched, culprit = best.parent.items[best.first : best.last], best.culprit(best.parent.node_in(entry))
    tokens = [each.token for each in touched] if best.kind == "order" and len(touched) == 2 else []
    tokens += [culprit.token] if isinstance(culprit, Node) else []
    return any(dialect.purpose_of([token]) == "bookkeeping" for token in tokens)


def _hiding_entities(document: Document, data: bytes | bytearray) -> list[bytes]:
    """They may hold the very elements that seem to be missing."""
    return [name for name in document.surroundings.markup_entities if name in data]


class _Search:
    def __init__(self, context: Context) -> None:
        self._context, self._oddities = context, context.shared(Oddities)
        self._by_shape: dict[int, list[Diagnosis]] = {}

    def diagnoses(self, block: Block) -> Iterator[tuple[int, Diagnosis]]:
        """With the number of the entry. Entries of one shape are searched once."""
        floor = self._context.floor
        sites = Sites(block, self._oddities, floor)
        for number, shape in zip(sites.entries, block.shapes[sites.entries].tolist(), strict=True):
            if (found := self._by_shape.get(shape)) is None:
                if len(self._by_shape) > _MOST_SHAPES:
                    self._by_shape = {}
                found = list(diagnose(sites.of(number)))
                found = [each for each in found if each.evidence.score >= floor or each.may_be_wordless]
                self._by_shape[shape] = found
            for diagnosis in found:
                yield number, diagnosis

    def finding(self, entry: Entry, diagnosis: Diagnosis) -> Finding:
        best, evidence = diagnosis.repairs[0], diagnosis.evidence
        parent = best.parent.node_in(entry)
        culprit, touched = best.culprit(parent), parent.items[best.first : best.last]
        end = culprit.content_start if isinstance(culprit, Node) else culprit.end
        words = entry.text_of(culprit) if best.kind == "surplus" and isinstance(culprit, Node) else ""
        if diagnosis.may_be_wordless and words and not any(map(str.isalnum, words)):
            evidence = evidence.plus(wordless=1.0)
        finding = Finding(entry, culprit.start, end, evidence, best.pattern(), best.reason())
        finding.rests_on_counts = not evidence.features.keys() & _BEYOND_COUNTS
        finding.propose, finding.harm = partial(_fixes, entry, diagnosis), best.harm
        if isinstance(culprit, Node) or any(map(str.isalnum, text := entry.text(culprit.start, end))):
            finding.normal = self._normal(entry, diagnosis)
            if words:
                finding.reason += f" It holds {quoted(words)}."
        elif not best.model.is_for_text(holder := entry.root.at(culprit.start).token):
            finding.reason = f"{quoted(text)} stands loose in {shown(holder)}, amid elements. Delete it."
            finding.propose = lambda: [Fix("Delete it", (Edit(culprit.start, end, ""),))]
        if touched and best.items:
            # What its parent seems to lack at its start is explained too.
            start = parent.start if best.first == 0 and best.kind == "move" else touched[0].start
            finding.reach = range(start, touched[-1].end)
        if best.kind == "order":
            consider_the_language(finding, touched[0], touched[-1], self._context)
        return finding

    def _normal(self, entry: Entry, diagnosis: Diagnosis) -> Entry | None:
        """An entry of the same kind that has the repaired form and not the odd one, amid little else."""
        if not diagnosis.usual or not (normal := self._context.witnesses.of(diagnosis.usual, entry)):
            return None
        steps = set(Shape.of(normal.root).all_steps(TOP))
        theirs, ours = ({node.token for node in each.root.walk()} for each in (normal, entry))
        ours.update(diagnosis.usual[1:4])
        is_alike = normal.root.token in ours and len(theirs & ours) >= _LIKENESS * len(theirs)
        is_right = diagnosis.oddity.step not in steps
        return normal if is_alike and is_right and len(normal.data) < 3 * len(entry.data) + 500 else None


def _fixes(entry: Entry, diagnosis: Diagnosis) -> Iterator[Fix]:
    titles = set[str]()
    for repair in diagnosis.repairs:
        edits = () if repair.title() in titles else repair.edits(entry.splicer, repair.parent.node_in(entry))
        if edits:
            titles.add(repair.title())
            is_sure = diagnosis.is_clear and repair.loses_nothing and not repair.needs_input
            yield Fix(repair.title(), tuple(edits), needs_input=repair.needs_input, is_sure=is_sure)
