"""Every word that no list knows, however likely it is to be right. A check itself never asks for them."""

import math
from collections.abc import Iterator

import numpy as np

from lexlint.checks.spelling import misspelt_word
from lexlint.checks.spelling.mending import finding_of
from lexlint.checks.spelling.packed import fold
from lexlint.checks.spelling.places import Page, pages
from lexlint.checks.spelling.suspects import judged, weigh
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
    tokens, language = page.tokens, page.speller.language
    for verdicts, numbers in judged(page):
        for place in page.places(np.flatnonzero(((numbers >= 0) & ~page.is_known)[tokens.labels])):
            if place.is_a_plain_word and not page.speller.accepts(word := fold(place.text)):
                suspect = weigh(place, verdicts, int(numbers[tokens.labels[place.first]]), -math.inf)
                evidence = suspect.evidence if suspect else Evidence("unknown-word")
                reason = f"{quoted(place.text)} is not in the word list for {language.name}."
                texts = suspect.texts(context) if suspect else []
                yield place.offer_as_right(
                    finding_of(place, evidence, f"{word} ({language.tag})", reason, texts)
                )
