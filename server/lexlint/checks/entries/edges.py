"""How the values of a field begin and end."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from lexlint.facts.block import Block
from lexlint.facts.columns import Column
from lexlint.facts.folding import composed, plain_letter
from lexlint.facts.letters import CharacterTable, letters_of
from lexlint.facts.notation import Notation
from lexlint.facts.samples import FieldValues
from lexlint.findings import Finding
from lexlint.kinds import xpaths
from lexlint.kinds.conventions import CASES, Case, Cases, FieldConvention, FieldHabit
from lexlint.kinds.counts import Counts, Norm, Tally
from lexlint.kinds.rule import Guideline
from lexlint.kinds.spots import Spot, is_in_running_text
from lexlint.scoring import Evidence
from lexlint.wording import quoted

_SAMPLE, _COMMON_WORDS, _MANY_WORDS, _OFTEN = 5000, 100, 8, 3.0
STOPS = ".!?…。！？।॥۔؟።։;"
# Any other character, such as a bracket or a quotation mark, says nothing about the style.
_OUTCOMES = ["", "capital", "small", "letter", "stop", "stop-dot", "-", "/"]


# Such as DNA, pH and X-ray, and a label before a sentence.
_OWN_CASE = r"\S\S*?[A-Z\d]|\S[^\w\s']|[a-z]+: [A-Z]"
# As e.g., qn/qc. and кого-л. are, and the Latin abbreviations that many languages use.
_CUT_SHORT = re.compile(r"\.|[-/]\w{1,2}\Z|\A(?:etc|viz|cf|vs|spp?)\Z")


class _Style(NamedTuple):
    signal: str
    breaches: tuple[str, ...]
    # What values do that follow it.
    words: str


# By the edge, and what usually stands there.
_STYLES = {
    ("start", "capital"): _Style("lacks-capital", ("small",), "begin with a capital"),
    ("start", "small"): _Style("capital", ("capital",), "begin with a small letter"),
    ("start", "-"): _Style("lacks-mark", ("capital", "small", "letter"), "begin with a hyphen"),
    ("start", "/"): _Style("lacks-mark", ("capital", "small", "letter"), "begin with a slash"),
    ("end", "stop"): _Style("lacks-stop", ("letter",), "end in a full stop or the like"),
    ("end", "letter"): _Style("stop", ("stop-dot",), "end without a full stop"),
    ("end", "-"): _Style("lacks-mark", ("letter",), "end in a hyphen"),
    ("end", "/"): _Style("lacks-mark", ("letter",), "end in a slash"),
}


@cache
def _outcome(edge: str, char: str) -> str:
    if char in "-/":
        return char
    if edge == "end" and char in STOPS:
        return "stop-dot" if char == "." else "stop"
    if edge == "start" and char.upper() != char.lower():
        return "small" if char.islower() else "capital"
    is_accent = edge == "end" and unicodedata.combining(char)  # It may be written apart from its letter.
    return "letter" if plain_letter(char) or is_accent else ""


def _number(edge: str, char: str) -> int:
    return _OUTCOMES.index(_outcome(edge, char))


_NUMBERS = {edge: CharacterTable(partial(_number, edge)) for edge in ("start", "end")}


def _word_at(edge: str, value: str) -> str:
    """As it would be in either style."""
    words = value.split(None, 1)[:1] if edge == "start" else value.rsplit(None, 1)[-1:]
    return words[0].lower().rstrip(".,;") if words else ""


def _style(edge: str, norm: Norm) -> tuple[_Style, Tally] | None:
    if not (style := _STYLES.get((edge, norm.usual))):
        return None
    broken = sum(norm[outcome] for outcome in style.breaches)
    return (style, Tally(norm.support, broken)) if norm.support >= 10 * max(broken, 2) else None


def _unlike(habit: FieldHabit) -> str:
    words = _STYLES[habit.context[0], habit.usual].words
    return f"values of {habit.field} are unlike the {habit.support:,} that {words}"


class Edges(FieldConvention):
    key, notations = "house-style/edges", (Notation.WORDS, Notation.IPA)

    def observe(self, block: Block, column: Column) -> Iterator[Cases]:
        letters, is_whole = letters_of(block, column), ~is_in_running_text(block, column)
        for edge, ids in (("start", letters.firsts), ("end", letters.lasts)):
            numbers = _NUMBERS[edge](letters).astype(np.int8)[ids] * is_whole
            for number in np.bincount(numbers).nonzero()[0].tolist():
                rows = (numbers == number).nonzero()[0]
                yield Cases(_OUTCOMES[number], rows, (edge,))
                if _OUTCOMES[number] == "stop-dot":  # It counts twice, as only it may be one too many.
                    yield Cases("stop", rows, (edge,))

    def learn_field(self, values: FieldValues) -> Counts:
        """Also how often the words at the edge of the exceptions, and the commonest, are in each style."""
        counts = super().learn_field(values)
        for edge, at in (("start", 0), ("end", -1)):
            norm = counts.norm(CASES, values.field, edge)
            found = _style(edge, norm)
            if found and found[0].signal in ("capital", "stop") and 0 < found[1].broken < _SAMPLE:
                broken = Counter(
                    _word_at(edge, value)
                    for block, column in values.parts
                    for cases in self.observed(block, column)
                    if cases.context == (edge,) and cases.outcome in found[0].breaches
                    for value in column.values_at(cases.places)
                )
                sample = list(filter(None, values.sample(_SAMPLE)))
                usual = {char for char in {each[at] for each in sample} if _outcome(edge, char) == norm.usual}
                kept = Counter([_word_at(edge, each) for each in sample if each[at] in usual])
                words = kept.keys() & {*broken, *dict(kept.most_common(_COMMON_WORDS))}
                counts.add(("kept", values.field, edge), {word: kept[word] for word in words})
                counts.add(("broken", values.field, edge), {word: n for word, n in broken.items() if n > 1})
        return counts

    def weigh(self, habit: FieldHabit) -> Evidence | None:
        """For a long value whose word the others often have in the usual style."""
        found = _style(habit.context[0], habit.norm)
        if not found or habit.outcome not in found[0].breaches:
            return None
        style, tally = found
        return Evidence(
            f"style/{style.signal}",
            rarity=tally.rarity(),
            # Thousands of exceptions are the style of another source.
            many=math.log1p(tally.broken / 100),
            sole=tally.broken <= 1,
            words=math.log(_MANY_WORDS),
            usual_word=_OFTEN if style.signal in ("capital", "stop") else 0,
        )

    def question(self, habit: FieldHabit) -> str:
        """So that an answer on many stops covers them all. Any other doubtful edge is mostly right."""
        return _unlike(habit) if habit.outcome == "stop-dot" else ""

    def word(self, case: Case) -> Finding | None:
        (edge,), usual, text = case.habit.context, case.habit.usual, case.text
        style, at = _STYLES[edge, usual], 0 if edge == "start" else len(text) - 1
        features = self._features(case, edge, style.signal)
        if features is None or not self.is_wanted(case.evidence.plus(**features)):
            return None
        if usual == "capital":
            put, title = text[at].title(), "Begin with a capital"
        elif usual == "small":
            put, title = text[at].lower(), "Begin with a small letter"
            features["name"] = any(word[0].isupper() for word in case.headword.split())
        elif usual == "letter":
            put, title, features["name"] = "", "Remove the full stop", case.headword.endswith(".")
        elif usual == "stop" and text[at] == "ǃ":
            put, title = "!", "Write an exclamation mark for the click letter"
        else:
            characters = Counter(self.profile(case.field).characters)
            mark = max(STOPS[0] + STOPS[4:-1], key=characters.__getitem__) if usual == "stop" else usual
            put, title = (mark + text[at] if edge == "start" else text[at] + mark), f"Add {quoted(mark)}"
        shown = text if edge == "start" or len(text) <= 50 else "…" + text[-49:]
        reason = (
            f"{case.habit.support:,} other values of {case.field} {style.words}, but not {quoted(shown)}."
        )
        is_sure = usual != "stop" and not features.get("short")
        spot = Spot(at, at + 1, reason, put, title, is_sure=is_sure)
        finding = case.report(spot, f"unusual {edge} of {case.field.key}", **features)
        finding.of_many = _unlike(case.habit)
        return finding

    def _features(self, case: Case, edge: str, signal: str) -> dict[str, float] | None:
        text, purpose = case.text, case.field.purpose
        word, words = _word_at(edge, text), text.split()
        ends_in_letter = composed(word).rstrip(")")[-1:].isalpha()
        if signal == "stop" and (text.endswith("..") or _CUT_SHORT.search(word) or not ends_in_letter):
            return None
        if signal in ("capital", "lacks-capital") and re.match(_OWN_CASE, text):
            return None
        # Notes are often jottings, which nobody edits for style.
        features = {"words": math.log(min(len(words), _MANY_WORDS)), "note": purpose in ("note", None)}
        if signal in ("capital", "stop"):
            # Whether other values have the same word in the usual style, or as this one has it.
            kept, broken = (self.norm(table, case.field, edge)[word] for table in ("kept", "broken"))
            features["usual_word"] = min(math.log1p(kept), _OFTEN)
            features["own_word"] = min(math.log(max(broken, 1) / (kept + 1) + 1), 3)
            features["form"] = purpose in ("headword", "form")
            features["sole"] = case.evidence.features["sole"] and (
                kept > 0 or (signal == "stop" and len(word) > 4)
            )
        if signal == "stop":
            features |= {"short": len(word) <= 4, "more": ". " in text or words[-1][0].isupper()}
            features["sentence"] = next(filter(str.isalpha, text), "").isupper() and len(words) > 1
        elif signal == "capital":
            features["more"] = any(each[0].isupper() for each in words[1:3]) or text[-1] in "?!"
            features["maybe_name"] = not kept and len(words) <= 2
        elif signal != "lacks-mark":
            features["phrase"] = text[0].islower() and text[-1] not in STOPS
            # Among translations that are names, a phrase is a description.
            features["description"] = features["phrase"] and purpose == "translation" and len(words) > 1
        return features

    def describe(self, habit: FieldHabit) -> Guideline | None:
        (edge,), field = habit.context, habit.field
        if not (found := _style(edge, habit.norm)) or not self.is_held(habit, found[0].breaches[0]):
            return None
        (style, tally), value, known = found, xpaths.value(field), "".join(self.profile(field).characters)
        breaking = sorted(
            each for each in {".", *known, *known.swapcase()} if _outcome(edge, each) in style.breaches
        )
        char = f"substring({value}, {'1' if edge == 'start' else f'string-length({value})'}, 1)"
        return Guideline(
            xpaths.guideline_name(field, edge, {"-": "hyphen", "/": "slash"}.get(habit.usual, habit.usual)),
            f"The values of {field} {style.words}.",
            *tally,
            xpaths.whole_values(field, self.dialect),
            f"{value} = '' or not(contains({xpaths.literal(''.join(breaking))}, {char}))",
        )
