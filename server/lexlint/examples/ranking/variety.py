"""The global rules: of one headword's good sentences, keep a varied few and no near-duplicates."""

import heapq
import re
from collections import Counter
from collections.abc import Sequence

from rapidfuzz import fuzz, process

from lexlint.examples.ranking.example import Example
from lexlint.examples.ranking.senses import Senses
from lexlint.examples.rules.rule_set import Spread

LAST_RESORT = "No sentence is good enough to keep. This is the best, and may need editing."
_COMPARED_LENGTH = 500
_YEAR = re.compile(r"(?<!\d)(\d{4})(?:\d{4})?(?!\d)")


def select(examples: Sequence[Example], spread: Spread, senses: Senses | None) -> None:
    """Takes examples best first, with `keep` set on each that is good enough, and narrows `keep`.

    If none is good enough, the best is marked as the last resort.
    """
    candidates = [example for example in examples if example.keep]
    if len(candidates) > 1:
        _keep_varied(candidates, spread, senses if len(candidates) > spread.best else None)
    elif not candidates and (
        best := next((e for e in examples if e.decision is None and e.has_headword), None)
    ):
        best.last_resort, best.note = True, LAST_RESORT


def _keep_varied(candidates: list[Example], spread: Spread, senses: Senses | None) -> None:
    kept: list[str] = []
    seen: Counter[tuple[str, object]] = Counter()
    topics: set[str] = set()
    contents: dict[int, frozenset[str]] = {}

    def own_worth(example: Example) -> float:
        # A sentence of no known sense may repeat one, so the first of each sense goes before it.
        return example.score - spread.sense * (example.sense is None) + 2 * bool(example.decision)

    def worth(place: int) -> float:
        example = candidates[place]
        if senses and place not in contents:
            contents[place] = senses.content(example.sentence.text)
        repeats = sum(getattr(spread, kind) * seen[kind, value] for kind, value in _kinds(example, spread))
        shared = len(topics & contents.get(place, set()))
        return own_worth(example) - repeats - spread.context * min(3, shared)

    for example in candidates:
        example.keep = False
        example.note = example.note or f"Not among the {spread.best} chosen for score and variety."
    # Worth only falls as sentences are kept, so a sentence is weighed again only when it comes first.
    queue = [(-own_worth(example), at) for at, example in enumerate(candidates)]
    heapq.heapify(queue)
    while queue and (len(kept) < spread.best or candidates[queue[0][1]].decision):
        believed, place = heapq.heappop(queue)
        example = candidates[place]
        text = example.sentence.text[:_COMPARED_LENGTH].lower()
        if not example.decision:
            if len(candidates) > spread.best and (actual := -worth(place)) > believed:
                heapq.heappush(queue, (actual, place))
                continue
            if process.extractOne(text, kept, scorer=fuzz.ratio, score_cutoff=100 * spread.duplicate):
                example.note = "Nearly the same as a sentence that is kept."
                continue
            example.note = ""
        example.keep = True
        kept.append(text)
        seen.update(_kinds(example, spread))
        topics.update(contents.get(place, ()))


def _kinds(example: Example, spread: Spread) -> list[tuple[str, object]]:
    sentence = example.sentence
    year = _YEAR.search(sentence.date)
    kinds = {
        "genre": sentence.genre.lower(),
        "source": (sentence.source or sentence.file).lower(),
        "period": int(year[1]) // spread.period_years if year else sentence.date,
        "sense": example.sense,
    }
    return [(kind, value) for kind, value in kinds.items() if value not in ("", None)]
