"""How the values of a field begin and end."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from lexlint.checks.entries.mining import (
    Miner,
    Parts,
    column_named,
    commonest,
    fields_of,
    habit,
    is_listed,
    profile_of,
    rarity,
    sample,
    values_at,
)
from lexlint.checks.entries.scopes import headword_at
from lexlint.checks.entries.styles import (
    OUTCOMES,
    STOPS,
    STYLES,
    Style,
    edge_word,
    outcome_of,
    outcomes_at,
    rows_with,
)
from lexlint.facts.block import Block
from lexlint.facts.columns import Column, Field, Role
from lexlint.facts.notation import Notation
from lexlint.findings import Finding
from lexlint.kinds import xpaths
from lexlint.kinds.rule import Guideline
from lexlint.kinds.spots import Spot, finding_at
from lexlint.scoring import Evidence
from lexlint.wording import quoted

_SAMPLE, _COMMON_WORDS, _MANY_WORDS, _OFTEN = 5000, 100, 8, 3.0


def _counted(counts: Counter[str]) -> dict[str, float]:
    return {
        "rarity": rarity(counts["kept"], counts["broken"]),
        # Thousands of exceptions are the style of another source.
        "many": math.log1p(counts["broken"] / 100),
        "sole": counts["broken"] <= 1,
    }


def _at_best(edge: str, usual: str, counts: Counter[str]) -> Evidence:
    """For a long value whose word the others often have in the usual style."""
    signal = f"style/{STYLES[edge, usual].signal}"
    return Evidence(signal, words=math.log(_MANY_WORDS), usual_word=_OFTEN, **_counted(counts))


class Edges(Miner):
    key = "house-style/edges"

    def _has_style(self, field: Field) -> bool:
        return field.role is Role.TEXT and self.context.notation(field) in (Notation.WORDS, Notation.IPA)

    def study(self, blocks: Sequence[Block]) -> Counter[str]:
        counts = Counter[str]()
        for field, parts in fields_of(blocks, self._has_style).items():
            values = list[str]()
            for edge in ("start", "end"):
                tally = sum(np.bincount(outcomes_at(*part, edge), minlength=len(OUTCOMES)) for part in parts)
                outcomes = Counter(dict(zip(OUTCOMES, np.asarray(tally).tolist(), strict=True)))
                outcomes["stop"] += outcomes["dot"]
                usual = commonest(outcomes - Counter(dot=outcomes["dot"]))
                style = STYLES.get((edge, usual))
                breaches = sum(outcomes[name] for name in style.breaches) if style else 0
                if not style or outcomes[usual] < 10 * max(breaches, 2):
                    continue
                counts[habit("edges", field.key, edge, usual, "kept")] = outcomes[usual]
                counts[habit("edges", field.key, edge, usual, "broken")] = breaches
                if 0 < breaches < _SAMPLE and style.signal in ("capital", "stop"):
                    values = values or sample(parts, _SAMPLE)
                    counts.update(_edge_words(parts, values, edge, usual))
        return counts

    def find(self, block: Block) -> Iterator[Finding]:
        for (name, edge, usual), counts in self.table("edges").items():
            column = column_named(block, name)
            if column and self._has_style(column.field) and self.is_wanted(_at_best(edge, usual, counts)):
                rows = rows_with(block, column, edge, STYLES[edge, usual].breaches)
                for row, value in zip(rows.tolist(), values_at(column, rows), strict=True):
                    evidence = self._evidence(column.field, edge, usual, counts, value)
                    if evidence and self.is_wanted(evidence):
                        yield self._finding(block, column, row, (edge, usual), counts["kept"], evidence)

    def _evidence(
        self, field: Field, edge: str, usual: str, counts: Counter[str], value: str
    ) -> Evidence | None:
        signal, word = STYLES[edge, usual].signal, edge_word(value, edge)
        if signal == "stop" and (value.endswith("..") or "." in word or not word.rstrip(")")[-1:].isalpha()):
            return None
        if signal in ("capital", "lacks-capital") and re.match(r"\S\S*?[A-Z\d]|\S[^\w\s']", value):
            return None  # Such as DNA, pH and X-ray.
        kept, broken = (self.row(table, field.key, edge)[word] for table in ("kept", "broken"))
        words = value.split()
        features = _counted(counts) | {"words": math.log(min(len(words), _MANY_WORDS))}
        # Notes are often jottings, which nobody edits for style.
        features["note"] = field.purpose in ("note", None)
        if signal in ("capital", "stop"):
            features |= {
                # Whether other values have the same word in the usual style, or as this one has it.
                "usual_word": min(math.log1p(kept), _OFTEN),
                "own_word": min(math.log(max(broken, 1) / (kept + 1) + 1), 3),
                "form": field.purpose in ("headword", "form"),
            }
        if signal == "stop":
            features["sole"] *= len(word) > 4 or kept > 0
            features |= {"short": len(word) <= 4, "more": ". " in value or words[-1][0].isupper()}
            features["sentence"] = next(filter(str.isalpha, value), "").isupper() and len(words) > 1
        elif signal == "capital":
            features["sole"] *= kept > 0
            features["more"] = any(each[0].isupper() for each in words[1:3])
        elif signal != "lacks-mark":
            features["phrase"] = value[0].islower() and value[-1] not in STOPS
        return Evidence(f"style/{signal}", **features)

    def _finding(
        self, block: Block, column: Column, row: int, style: tuple[str, str], support: int, evidence: Evidence
    ) -> Finding:
        value, (edge, usual) = column.value(row), style
        start = 0 if edge == "start" else len(value) - 1
        char, headword = value[start], headword_at(block, column.nodes[row])
        if usual in ("capital", "small"):
            put, title = (
                (char.title(), "Begin with a capital")
                if char.islower()
                else (char.lower(), "Begin with a small letter")
            )
            evidence = evidence.plus(name=usual == "small" and headword[:1].isupper())
        elif usual == "letter":
            put, title = "", "Remove the full stop"
            evidence = evidence.plus(name=headword.endswith("."))
        else:
            characters = profile_of(self.context.model, column.field.key).characters
            mark = (
                usual
                if usual != "stop"
                else max(STOPS[0] + STOPS[4:-1], key=lambda stop: characters.get(stop, 0))
            )
            put, title = (mark + char if edge == "start" else char + mark), f"Add {quoted(mark)}"
        shown = value if edge == "start" or len(value) <= 50 else "…" + value[-49:]
        reason = f"{support:,} other {column.field} {STYLES[style].words}, but not {quoted(shown)}."
        spot = Spot(start, start + 1, reason, put, title, is_sure=usual != "stop")
        pattern = f"unusual {edge} of {column.field.key}"
        return finding_at(block, column, row, spot, evidence, pattern)

    def guidelines(self) -> Iterator[Guideline]:
        for (name, edge, usual), counts in self.table("edges").items():
            field, style = self.fields.get(name), STYLES[edge, usual]
            if field and is_listed(_at_best(edge, usual, counts)):
                yield Guideline(
                    xpaths.guideline_name(field, edge, {"-": "hyphen", "/": "slash"}.get(usual, usual)),
                    f"The values of {field} {style.words}.",
                    counts["kept"],
                    counts["broken"],
                    xpaths.whole_values(field, self.context.dictionary.dialect),
                    self._assertion(field, edge, style),
                )

    def _assertion(self, field: Field, edge: str, style: Style) -> str:
        value, profile = xpaths.value(field), profile_of(self.context.model, field.key)
        char = f"substring({value}, {'1' if edge == 'start' else f'string-length({value})'}, 1)"
        known = {".", *profile.characters, *"".join(profile.characters).swapcase()}
        breaking = "".join(
            sorted(each for each in known if OUTCOMES[outcome_of(edge, each)] in style.breaches)
        )
        breaking = xpaths.literal(breaking)
        return f"{value} = '' or not(contains({breaking}, {char}))"


def _edge_words(parts: Parts, values: list[str], edge: str, usual: str) -> dict[str, int]:
    """How often the words at the edge of the exceptions, and the commonest, are in each style."""
    breaches, name = STYLES[edge, usual].breaches, parts[0][1].field.key
    broken = Counter(
        edge_word(value, edge)
        for block, column in parts
        for value in values_at(column, rows_with(block, column, edge, breaches))
    )
    number, at = OUTCOMES.index(usual), 0 if edge == "start" else -1
    kept = Counter[str]()
    written = (
        [value.partition(" ")[0] for value in values]
        if edge == "start"
        else [value.rpartition(" ")[2] for value in values]
    )
    for word, count in Counter(written).items():
        if word and outcome_of(edge, word[at]) == number:
            kept[edge_word(word, edge)] += count
    words = {*broken, *(word for word, _ in kept.most_common(_COMMON_WORDS))}
    return {habit("kept", name, edge, word): kept[word] for word in words if kept[word]} | {
        habit("broken", name, edge, word): count for word, count in broken.items() if count > 1
    }
