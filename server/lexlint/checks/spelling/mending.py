"""From a folded reading to the text that replaces a word, in the word's own case and encoding."""

import unicodedata
from collections.abc import Iterator
from itertools import accumulate, pairwise

from lexlint.checks.spelling.packed import fold, hash_words
from lexlint.checks.spelling.word_list import CAPITAL, LISTED
from lexlint.checks.spelling.word_places import Place
from lexlint.findings import Finding, Fix
from lexlint.kinds.rule import Context
from lexlint.kinds.spots import Spot, finding_at, replacement
from lexlint.scoring import Evidence
from lexlint.wording import quoted


def cut_like(phrase: str, text: str) -> str:
    """The text with the spaces of its folded reading, and else unchanged."""
    lengths = set(accumulate(map(len, phrase.split()[:-1])))
    cuts = {len(fold(text[:at])): at for at in range(1, len(text)) if len(fold(text[:at])) in lengths}
    return " ".join(text[start:end] for start, end in pairwise([0, *cuts.values(), len(text)]))


def written(meant: str, place: Place, context: Context) -> str:
    text, lexicon = unicodedata.normalize("NFC", place.text), place.page.lexicon
    if " " in meant:
        return cut_like(meant, place.text)
    if text[0].isupper() or lexicon.entries(hash_words([meant]))[0] & LISTED == CAPITAL:
        meant = (
            text[0] if text[0].lower()[0] == meant[0] and text[0].isupper() else meant[0].title()
        ) + meant[1:]
    profile = context.model.fields.get(place.page.column.field.key)
    is_usual = profile is not None and profile.has_accents_apart
    is_apart = text != place.text or (is_usual and unicodedata.is_normalized("NFD", text))
    return unicodedata.normalize("NFD", meant) if is_apart else meant


def finding_of(
    place: Place, evidence: Evidence, pattern: str, reason: str, texts: list[str], has_best: bool = False
) -> Finding:
    """With a fix for each of the texts. One that is the best, or has no rival, is sure."""
    page, titles = place.page, [f"Change to {quoted(text)}" for text in texts]
    is_sure = has_best or len(texts) == 1
    spot = Spot(place.start, place.end, reason, next(iter(texts), None), "".join(titles[:1]), is_sure=is_sure)
    finding = finding_at(page.block, page.column, place.row, spot, evidence, pattern)
    # Any entry at all would be shown as the normal one, and teach nothing about the word.
    finding.normal = None
    first = finding.propose

    def propose() -> Iterator[Fix]:
        for fix in first():
            yield fix
            # Letters need no escaping, whatever the quotes around them.
            for text, title in zip(texts[1:], titles[1:], strict=True):
                yield from replacement(finding.start, finding.end, text, "", title)

    finding.propose = propose
    return finding
