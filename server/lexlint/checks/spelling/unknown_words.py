"""Every word that no list knows, however likely it is to be right. A check itself never asks for them."""

import math
from collections.abc import Iterator

from lexlint.checks.spelling import misspelt_word
from lexlint.checks.spelling.mending import finding_of
from lexlint.checks.spelling.packed import fold
from lexlint.checks.spelling.passages import doubted_on
from lexlint.checks.spelling.suspects import weigh
from lexlint.checks.spelling.word_places import Page, pages
from lexlint.facts.block import Block
from lexlint.findings import Finding
from lexlint.kinds.rule import Context
from lexlint.scoring import Evidence
from lexlint.wording import quoted


def unknown_words(block: Block, context: Context) -> Iterator[Finding]:
    """In the languages that have a list. Each is in the form of a finding, so that it can be decided."""
    for page in pages(block, context):
        if page.lexicon.main:
            yield from misspelt_word.CHECK.sign(_on(page, context))


def _on(page: Page, context: Context) -> Iterator[Finding]:
    for doubted in doubted_on([page]):
        own, language = doubted.page, doubted.page.speller.language
        is_unknown = ~own.is_known[own.tokens.labels[doubted.tokens]]
        places = own.places(doubted.tokens[is_unknown])
        for place, number in zip(places, doubted.words[is_unknown].tolist(), strict=True):
            if place.is_a_plain_word and not own.speller.accepts(word := fold(place.text)):
                reason = f"{quoted(place.text)} is not in the word list for {language.name}."
                evidence, texts, has_best = Evidence("unknown-word"), list[str](), False
                if suspect := weigh(place, doubted.verdicts, number, -math.inf):
                    evidence, texts, has_best = suspect.evidence, suspect.texts(context), suspect.has_best
                finding = finding_of(place, evidence, f"{word} ({language.tag})", reason, texts, has_best)
                yield place.offer_as_right(finding)
