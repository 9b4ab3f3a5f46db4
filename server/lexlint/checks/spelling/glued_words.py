"""A space is missing between two words.

    <def>a small fern nearthe lantern</def>

Reported: a word that is not known, and reads far better as several known words; and a capital in
mid-word, where the field seldom has one or the parts are words. It counts against a split if the language
makes such compounds, or if a part is a name or a usual affix. Where a file has lost many spaces, each
further one is likelier, and they are one pattern.

A space is also missed between a number and a common word ("20inches"), and beside an element that nearly
always has one, as in `a reed;<ref>fern</ref>`. Also reported, where the field seldom has it:

    TRAITS

Fix: insert the spaces, or in an English compound a hyphen.
"""

from collections.abc import Iterator

from lexlint.checks.spelling.after_numbers import AfterNumbers
from lexlint.checks.spelling.inner_capitals import InnerCapitals
from lexlint.checks.spelling.mending import finding_of
from lexlint.checks.spelling.splits import Splits
from lexlint.checks.spelling.suspects import suspects
from lexlint.checks.spelling.vocabulary import CountsWords
from lexlint.facts.block import Block
from lexlint.findings import Finding
from lexlint.kinds.rule import Check
from lexlint.kinds.seams import LostSpaces
from lexlint.kinds.traits import page_with_traits, traits_of
from lexlint.wording import quoted


class RunTogether(CountsWords):
    def find(self, block: Block) -> Iterator[Finding]:
        for suspect in suspects(block, self.context):
            if isinstance(splits := suspect.readings, Splits):
                place, speller = suspect.place, suspect.place.page.speller
                features = suspect.evidence.features
                texts = suspect.texts(self.context)
                standing = "is not in the standard spelling" if features.get("listed") else "is no known word"
                reason = f"{quoted(place.text)} {standing}, and looks like {quoted(texts[0])}."
                if splits.census.are_many:
                    reason += (
                        f" At least {splits.census.count:,} words in {speller.language.name} lack a space."
                    )
                name = "lost spaces" if splits.census.are_many else place.text
                pattern = f"{name} in {place.page.column.field.key}"
                has_best = suspect.has_best
                if speller.language.tag == "en" and splits.is_compound[suspect.row] and " " in texts[0]:
                    texts.insert(1, texts[0].replace(" ", "-"))
                    has_best = False
                finding = finding_of(place, suspect.evidence, pattern, reason, texts, has_best)
                yield place.offer_as_right(finding)


CHECK = Check(
    "glued-words",
    "text",
    page_with_traits("glued-words", __doc__),
    (RunTogether, InnerCapitals, AfterNumbers, LostSpaces, *traits_of("glued-words")),
)
