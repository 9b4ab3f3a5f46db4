"""Words with a capital between small letters, as when a space before a name is lost."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import pairwise

from lexlint.arrays import Ints, distinct
from lexlint.checks.spelling.column_words import Tokens, spelt_columns
from lexlint.checks.spelling.mending import cut_like, finding_of
from lexlint.checks.spelling.packed import fold, hash_words
from lexlint.checks.spelling.speller import Speller
from lexlint.checks.spelling.word_list import CAPITAL, LISTED, SMALL
from lexlint.checks.spelling.word_places import Place, pages
from lexlint.facts.block import Block
from lexlint.findings import Finding
from lexlint.kinds.rule import Rule
from lexlint.scoring import EVEN_ODDS, Evidence
from lexlint.wording import quoted


def _with_a_capital(tokens: Tokens) -> Ints:
    """The tokens with a capital between small letters."""
    letters = tokens.letters
    capitals, is_small = letters.positions(str.isupper), letters.table(str.islower)
    inside = capitals[is_small[letters.ids[capitals - 1]] & is_small[letters.ids[capitals + 1]]]
    return distinct(tokens.starts.searchsorted(inside, "right") - 1)


class InnerCapitals(Rule):
    key, is_slow = "inner-capitals", True

    def learn(self, block: Block) -> dict[str, int]:
        return {
            each.column.field.key: len(_with_a_capital(each)) for each in spelt_columns(block, self.context)
        }

    def find(self, block: Block) -> Iterator[Finding]:
        by_speller = defaultdict[Speller, list[Place]](list)
        for page in pages(block, self.context):
            by_speller[page.speller] += (
                each for each in page.places(_with_a_capital(page.tokens)) if each.is_whole
            )
        for speller, places in by_speller.items():
            phrases = _phrases([part for place in places for part in _parts(place.text)], speller)
            yield from filter(None, (self._finding(place, phrases) for place in places))

    def _finding(self, place: Place, phrases: Mapping[str, str]) -> Finding | None:
        text, speller, key = place.text, place.page.speller, place.page.column.field.key
        parts, lexicon, profile = _parts(text), speller.lexicon, self.context.model.fields.get(key)
        meant = " ".join(cut_like(phrases.get(fold(part), ""), part) for part in parts)
        zipfs, whole = lexicon.commonness(hash_words(fold(meant).split())), hash_words([fold(text)])
        listing = int(lexicon.entries(whole)[0]) & LISTED
        evidence = Evidence(
            "capital",
            rarity=min(math.log((profile.count if profile else 1) / max(self.habits[key], 1) + 1), 7),
            parts=bool(zipfs.all()),
            commonest=max(float(zipfs.max()) - 4, 0),
            known=bool(listing & CAPITAL),
            small=listing == SMALL,
            attested=max(float(lexicon.attestation(whole)[0]) - lexicon.rarest, 0),
            repeats=math.log(max(lexicon.uses[whole][0], 1)),
            # As in McLeod and kiSwahili.
            prefix=len(parts[0]) < 3,
            after_a_word=bool(zipfs.all()) and len(parts[0]) > 2 and parts[0].islower(),
            # Such a capital is seldom the start of a name, and often a converter's slip.
            accented=not parts[1][0].isascii() and parts[0].islower(),
            family=speller.verdicts.splits.census.family,
            unlisted=not lexicon.main,
            **place.evidence(),
        )
        if not self.is_wanted(evidence) or speller.accepts(text):
            return None
        is_cased = len(parts[0]) > 2 and (listing == SMALL or (bool(lexicon.main) and not zipfs.any()))
        texts = [text[0] + text[1:].lower(), meant] if is_cased else [meant]
        reason = f"{quoted(text)} has a capital inside it, and looks like {quoted(texts[0])}."
        pattern = f"a capital inside a word in {key}"
        return place.offer_as_right(finding_of(place, evidence, pattern, reason, texts))


def _parts(text: str) -> list[str]:
    cuts = [at for at in range(1, len(text)) if text[at].isupper() and not text[at - 1].isupper()]
    return [text[start:end] for start, end in pairwise([0, *cuts, len(text)])]


def _phrases(parts: list[str], speller: Speller) -> dict[str, str]:
    """The reading of each part that has lost spaces of its own. Beside one lost space, another is likely."""
    if not parts or not speller.verdicts.splits.census.count:
        return {}
    verdicts = speller.verdicts_on(sorted(set(map(fold, parts))))
    words, splits = verdicts.words, verdicts.splits
    rows = zip(splits.word.tolist(), splits.meant, splits.scores.tolist(), strict=True)
    return {words.words[word]: meant for word, meant, score in rows if score > EVEN_ODDS - 1}
