"""A space is missing between two words.

    <def>a small fern nearthe lantern</def>

Reported: a word that is not known, and reads far better as several known words; and a capital in
mid-word, where the field seldom has one or the parts are words. It counts against a split if the language
makes such compounds, or if a part is a usual prefix or suffix. Where a file has lost many spaces, each
further one is likelier, and they are one pattern.

Also reported, where the field seldom has it:

    TRAITS

Fix: insert the spaces. The fix is sure if no other reading comes near it.
"""

import math
from collections.abc import Iterator
from itertools import accumulate, pairwise

from lexlint.arrays import Ints, distinct
from lexlint.checks import Check, Rule
from lexlint.facts.block import Block
from lexlint.findings import Finding
from lexlint.rules.traits import page_with_traits, traits_of
from lexlint.scoring import Evidence
from lexlint.spelling.mending import finding_of, written
from lexlint.spelling.packed import fold, hash_words
from lexlint.spelling.places import Page, Place, pages
from lexlint.spelling.splits import Splits
from lexlint.spelling.suspects import suspects
from lexlint.spelling.tokens import Tokens, spelt_columns
from lexlint.spelling.vocabulary import CountsWords
from lexlint.wording import quoted

# From so many plain cases on, lost spaces are one mistake of the file and not one of each word.
_MANY = 10


class RunTogether(CountsWords):
    def find(self, block: Block) -> Iterator[Finding]:
        for suspect in suspects(block, self.context):
            if isinstance(splits := suspect.readings, Splits):
                place, speller = suspect.place, suspect.place.page.speller
                texts = [written(meant, place, self.context) for meant in suspect.meant]
                reason = f"{quoted(place.text)} is no known word, and looks like {quoted(texts[0])}."
                if splits.phrases >= _MANY:
                    reason += f" At least {splits.phrases:,} words in {speller.language.name} are like it."
                name = "lost spaces" if splits.phrases >= _MANY else place.text
                pattern = f"{name} in {place.page.column.field.key}"
                is_sure = suspect.is_clear and splits.is_clear[suspect.row]
                yield place.offer_as_right(
                    finding_of(place, suspect.evidence, pattern, reason, texts, is_sure, self.context)
                )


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
        for page in pages(block, self.context):
            found = page.tokens.places(_with_a_capital(page.tokens))
            places = [Place(page, token, token, *where) for token, *where in found]
            if places := [place for place in places if place.is_whole]:
                yield from self._find_at(places, page)

    def _find_at(self, places: list[Place], page: Page) -> Iterator[Finding]:
        lexicon, key = page.speller.lexicon, page.column.field.key
        verdicts = page.speller.verdicts_on(sorted({fold(place.text) for place in places}))
        splits = verdicts.splits
        phrases = {
            verdicts.words.words[word]: text for word, text in zip(splits.word, splits.meant, strict=True)
        }
        profile = self.context.model.fields.get(key)
        rarity = math.log((profile.count if profile else 1) / max(self.habits[key], 1) + 1)
        for place in places:
            text = place.text
            cuts = [at for at in range(1, len(text)) if text[at].isupper() and not text[at - 1].isupper()]
            meant = " ".join(text[start:end] for start, end in pairwise([0, *cuts, len(text)]))
            if fold(text) in phrases:
                phrase = written(phrases[fold(text)], place, self.context)
                meant = phrase if set(cuts) <= set(accumulate(map(len, phrase.split()))) else meant
            parts, whole = hash_words(fold(meant).split()), hash_words([fold(text)])
            evidence = Evidence(
                "capital",
                rarity=min(rarity, 7),
                parts=bool((lexicon.commonness(parts) > 0).all()),
                known=bool(lexicon.is_listed(whole)[0]),
                attested=max(float(lexicon.attestation(whole)[0]) - lexicon.rarest, 0),
                repeats=math.log(max(lexicon.uses[whole][0], 1)),
                # As in McLeod and kiSwahili.
                prefix=cuts[0] < 3,
                family=splits.family,
                unlisted=not lexicon.main,
                **place.evidence(),
            )
            if evidence.score >= self.context.floor and not page.speller.accepts(text):
                reason = f"{quoted(text)} has a capital inside it, and looks like {quoted(meant)}."
                pattern, is_sure = f"a capital inside a word in {key}", bool(evidence.features["parts"])
                yield place.offer_as_right(
                    finding_of(place, evidence, pattern, reason, [meant], is_sure, self.context)
                )


CHECK = Check(
    "glued-words",
    "text",
    page_with_traits("glued-words", __doc__),
    (RunTogether, InnerCapitals, *traits_of("glued-words")),
)
