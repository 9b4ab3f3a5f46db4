"""A word is misspelt.

    <def>a small fern beside the lanetrn</def>

Reported: a word that the language's spelling lists do not have, where a known word is much the likelier.
That is one letter away, or in a longer word two or three. It counts against the word if the dictionary
uses the other spelling often, if the slip is a usual one, such as a swap, a doubled letter or an accent,
and if its field has many other slips. It counts for the word if it reads as a known word with an affix or
as a compound, if it is a headword, a name or a species, if it stands among foreign words, and if many
other words differ from the list in the same way, as in a book with an older spelling. An old spelling
("Telephon") or a slip that many writers make ("succesful") is doubted too, and so is a word that has become
another by losing its accent ("noticias").

In a language with no word list, the dictionary's own words are the list.

In English, "a" is reported before a vowel and "an" before a consonant, and so are a few real words that
stand for others ("in ones hand", "larger then").

A gloss of one word that belongs to another of the dictionary's languages, such as "law" left as the
Portuguese for "law", is asked about. It has no fix.

[Spelling](../spelling.md) tells how to add word lists and how to set a field's language.

Fix: the likeliest word, and up to two others. Where two are close, the message names both. There is no fix
where the likeliest is listed beside the word ("tendencious, tendentious"), as it would then stand twice.
"""

from collections.abc import Iterator

from lexlint.checks.spelling.articles import Articles
from lexlint.checks.spelling.foreign_glosses import ForeignGlosses
from lexlint.checks.spelling.mending import finding_of
from lexlint.checks.spelling.misspellings import MANY_LOST, Misspellings
from lexlint.checks.spelling.mistaken_words import MistakenWords
from lexlint.checks.spelling.notes import details, notes
from lexlint.checks.spelling.packed import fold, hash_words
from lexlint.checks.spelling.suspects import Suspect, suspects
from lexlint.checks.spelling.vocabulary import CountsWords
from lexlint.facts.block import Block
from lexlint.findings import Finding
from lexlint.kinds.rule import Check
from lexlint.wording import how_often, quoted

# From this strength on, the words with one confusion of letters are one pattern.
_ONE_CONFUSION = 1.0


class MisspeltWords(CountsWords):
    def find(self, block: Block) -> Iterator[Finding]:
        for suspect in suspects(block, self.context):
            if isinstance(suspect.readings, Misspellings):
                yield self._finding(suspect, suspect.readings)

    def _finding(self, suspect: Suspect, readings: Misspellings) -> Finding:
        place, features = suspect.place, suspect.evidence.features
        word, lexicon = fold(place.text), place.page.lexicon
        texts = suspect.texts(self.context)
        own, usual = lexicon.uses[hash_words([word, suspect.meant[0]])].tolist()
        reason = f"{quoted(place.text)} looks like a slip for {quoted(texts[0])}"
        if not suspect.has_best:
            reason += f" or {quoted(texts[1])}"
        elif usual > own:
            reason += (
                f", which the dictionary has {how_often(usual)}, and this spelling {how_often(max(own, 1))}"
            )
        reason += "."
        if features.get("listed") or features.get("established"):
            reason += f" Texts in {lexicon.language.name} prefer {quoted(texts[0])}."
        elif lexicon.main:
            reason += f" It is not in the word list for {lexicon.language.name}."
        pattern = f"{word} ({lexicon.language.tag})"
        if features.get("confusion", 0) >= _ONE_CONFUSION:
            old, new, _ = readings.changes[suspect.row]
            reason += f" Many words here have {quoted(chr(old))} for {quoted(chr(new))}."
            pattern = f"{chr(old)} for {chr(new)} ({lexicon.language.tag})"
        if place.is_listed_beside(suspect.meant[0]):
            reason += f" {quoted(texts[0])} stands beside it. Remove this one, unless it is a variant."
            texts = []
        evidence = suspect.evidence
        if features.get("lost_accents", 0) >= MANY_LOST:
            evidence = evidence.or_ask("words lack an accent that would make a far commoner word")
            pattern = f"passing accent ({lexicon.language.tag})"
        finding = finding_of(place, evidence, pattern, reason, texts, suspect.has_best)
        # A word that is written so dozens of times may be the local spelling.
        finding.rests_on_counts = "habitual" in features
        return place.offer_as_right(finding)

    def notes(self) -> Iterator[str]:
        return notes(self.context)

    def details(self) -> Iterator[str]:
        return details(self.context)


CHECK = Check("misspelt-word", "text", __doc__, (MisspeltWords, Articles, MistakenWords, ForeignGlosses))
