"""Something that a finished dictionary needs is lacking. It is listed only on request.

    <sense><gloss lang="en"><text>heron</text></gloss></sense>    (no part of speech)

The other checks learn what is normal, so they pass a dictionary that has no part of speech at all.
For each format there is a list of what is needed, and the report shows how much of it is there.
`--require part-of-speech,gloss:en` lists what is lacking for those, and so does `require` in
lexlint.toml. `--select unmet-demand` alone lists it for all.

Fix: none.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from lexlint.checks.stated import readiness
from lexlint.errors import LexlintError
from lexlint.facts.block import Block
from lexlint.findings import Finding
from lexlint.kinds.rule import Check, Context, Rule
from lexlint.scoring import Evidence

ALL = "all"


class _Required(Rule):
    key, needs_norm = "unmet-demand/languages", False

    def __init__(self, names: Sequence[str], context: Context) -> None:
        super().__init__(context)
        self._names, dictionary = names, context.dictionary
        # A project may hold several formats, and so may name a demand that only another has.
        known = {each.name: each for dialect in dictionary.settings.dialects for each in dialect.readiness}
        known |= {each.name: each for each in dictionary.dialect.readiness}
        for name in names:
            stem, _, language = name.partition(":")
            if name != ALL and (stem not in known or (language and not known[stem].in_each_language)):
                raise LexlintError(f"{name!r} cannot be required. {self._choices()}")

    def _choices(self) -> str:
        demands = self.context.dictionary.dialect.readiness
        names = [
            f"{each.name}, {each.name}:LANGUAGE" if each.in_each_language else each.name for each in demands
        ]
        return f"This format has: {', '.join([*names, ALL])}."

    def study(self, blocks: Sequence[Block]) -> Counter[str]:
        return readiness.tally(self.dialect, blocks)

    def find(self, block: Block) -> Iterator[Finding]:
        places, certain = readiness.Places(block), Evidence("certain")
        for demand in block.dialect.readiness:
            usual = readiness.languages_of(demand, self.habits)
            spelt = {language.lower(): language for language in usual}
            named = [name.partition(":")[2] for name in self._names if name.startswith(f"{demand.name}:")]
            languages = [spelt.get(each.lower(), each) for each in named]
            languages += usual if {ALL, demand.name}.intersection(self._names) else []
            for language in dict.fromkeys(languages):
                holders, name = places.holders(demand), readiness.name_in(demand, language)
                reason = f"This {demand.every} lacks {readiness.wanted_in(demand, language)}. Add one."
                for node in holders[~places.are_met(demand, holders, language)].tolist():
                    yield Finding(*block.start_tag(node), certain, name, reason, is_demanded=True)

    def notes(self) -> Iterator[str]:
        own = {ALL, *(each.name for each in self.context.dictionary.dialect.readiness)}
        for name in (each for each in self._names if each.partition(":")[0] not in own):
            yield f"{name} is required, and was not checked. {self._choices()}"


def requiring(names: Sequence[str]) -> Check:
    return replace(CHECK, rules=(partial(_Required, names),))


# As it stands it has no rule: `requiring` gives it one.
CHECK = Check("unmet-demand", "value", __doc__)
