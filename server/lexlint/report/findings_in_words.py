"""Messages and patterns for readers who never see the XML: each tag becomes its field's everyday name."""

import re
import sys
from collections import Counter
from collections.abc import Iterable
from functools import cache, lru_cache

from lexlint.engine.questions import Question
from lexlint.findings import Finding
from lexlint.formats.dialect import Dialect
from lexlint.formats.names import field_name
from lexlint.formats.tags_in_words import QUOTED, attribute_in_words, in_words, name_at, tokens_in
from lexlint.wording import character
from lexlint.xml.tokens import name_of

_TOKEN = r"[^\W\d][\w-]*(?:\[[^\s\[\]=]+=[^\s\[\]]*\])*"
_IN_PATTERN = re.compile(
    rf"""{QUOTED}|(?<!\w)(?P<quote>['"])(?P<value>.*?)(?P=quote)(?!\w)|U\+(?P<code>[0-9A-F]{{4,6}})\b"""
    rf"|#(?P<word>text|top|start|end|upward)\b|(?P<path>{_TOKEN}(?:/{_TOKEN})*)(?:/#\w+)?(?:@(?P<attribute>[\w:-]+))?"
)
_SAMPLED = 12
_NUMBER = re.compile(r"\d[\d,]*")
_BEFORE_A_FIELD = re.compile(r"(?:^|\b(?:in|of|for|no|with|without|and|to|from) )$")
# What the patterns call by a name of their own.
_INNER = {"top": "the dictionary", "upward": "no link to a broader meaning"}
_CHECKS = {"wrong-element": "Wrong kind of field", "wrong-attribute": "Wrong type of field"}


def problem_and_fixes(finding: Finding) -> list[str]:
    """The tags stay for a syntax error, which can only be mended in the XML."""
    dialect, texts = finding.entry.document.dialect, [finding.reason, *(fix.title for fix in finding.fixes)]
    return (
        texts if finding.family == "syntax" else [in_words(dialect, each, finding.tokens) for each in texts]
    )


def question_in_words(question: Question, asked: Iterable[Question]) -> str:
    """With its fields, if another that is `asked` differs from it in no more than its numbers."""
    words = in_words(question.dictionary.dialect, question.message, question.places[0].tokens)
    wordings = [_NUMBER.sub("", each.message) for each in asked if each.dictionary is question.dictionary]
    if wordings.count(_NUMBER.sub("", question.message)) < 2:
        return words
    # A place's field takes a parse of its entry.
    sample = question.places[:: len(question.places) // _SAMPLED + 1]
    fields = [name for name, _ in Counter(map(field_of, sample)).most_common()]
    return f"{', '.join(fields[:2])}{' and others' if fields[2:] else ''}: {words}"


def field_of(finding: Finding) -> str:
    return field_name(finding.entry.document.dialect, place) if (place := finding.tokens) else ""


def pattern_in_words(dialect: Dialect, pattern: str, message: str = "") -> str:
    check, _, rest = pattern.partition(": ")
    mistake = rest if check == "syntax-error" else mistake_in_words(dialect, pattern, message)
    return f"{check_in_words(check)}: {mistake}"


@lru_cache(maxsize=1 << 12)
def mistake_in_words(dialect: Dialect, pattern: str, message: str = "") -> str:
    """Patterns are keys that decisions name, so they are written with paths and never reworded.

    A word that a finding's `message` quotes is the user's, though it may look like an element's name.
    """

    def named(found: re.Match[str]) -> str:
        if found["quote"]:
            return f"“{found['value']}”"
        if found["code"] and int(found["code"], 16) <= sys.maxunicode:
            return character(chr(int(found["code"], 16)))
        if found["path"]:
            path, word = tuple(found["path"].split("/")), found[0]
            is_tagged = f"<{word}" in message
            if not is_tagged and word.isalnum() and word != "in" and f"“{word}”" in message:
                return f"“{word}”"
            if f" @{word}" in message:
                return attribute_in_words(dialect, tokens_in(message)[:1], word)
            # A bare `text` or `label` may be the English word.
            is_field = is_tagged or word != path[0] or _BEFORE_A_FIELD.search(found.string, 0, found.start())
            is_known = name_of(path[0]) in _elements(dialect) and word != "text" and is_field
            if not dialect.has_tags:  # Its markers are such as `a` and `or`.
                is_known = is_tagged or word != path[0] or (is_known and len(word) > 2)
            if is_known or found["attribute"] or "[" in word:
                return name_at(dialect, path, found["attribute"] or "")
        return _INNER.get(found["word"], found["word"] or found[0])

    return _IN_PATTERN.sub(named, in_words(dialect, pattern.partition(": ")[2]))


@cache
def _elements(dialect: Dialect) -> set[str]:
    return {name_of(step) for ending in dialect.names for step in ending.partition("@")[0].split("/")}


def check_in_words(name: str) -> str:
    words = name.replace("element", "field").replace("attribute", "value").replace("-", " ")
    return _CHECKS.get(name, words.capitalize())
