"""What the summary says of the languages that were assumed."""

from collections import defaultdict
from collections.abc import Iterator

from lexlint.checks.spelling.built_in import code_of
from lexlint.checks.spelling.column_words import is_letter
from lexlint.checks.spelling.identify import UNKNOWN
from lexlint.checks.spelling.speller import Speller, Spellers
from lexlint.facts.columns import Field
from lexlint.kinds.rule import Context
from lexlint.wording import counted, quoted

_MOST_NAMED = 2
_FEWEST_WORDS = 10


def details(context: Context) -> Iterator[str]:
    spellers = context.shared(Spellers)
    fields: dict[str, list[str]] = defaultdict(list)
    for field, speller in _larger_fields(spellers):
        fields[_how(speller)].append(str(field))
    parts = [f"{how} in {_some(names)}" for how, names in sorted(fields.items())]
    if parts:
        yield f"spelling was checked {'; '.join(parts)}."


def notes(context: Context) -> Iterator[str]:
    spellers, settings = context.shared(Spellers), context.dictionary.settings.spelling
    letters = {char for each in context.model.fields.values() for char in each.characters if char.isalpha()}
    if sum(not is_letter(char) for char in letters) > _FEWEST_WORDS:
        yield "spelling was not checked in scripts that are written without spaces."
    lacking = {
        each.language.name
        for _, each in _larger_fields(spellers)
        if each.language.has_list and each.language.traits.extra and not each.lexicon.is_vetted
    }
    if lacking:
        names = " and ".join(sorted(lacking))
        yield f"there is no spelling checker's list for {names}. To find more, install lexlint[spelling]."
    languages = spellers.languages.values()
    tags = sorted({*settings.lists, *settings.languages})
    if unused := [quoted(tag) for tag in tags if not any(each.is_called(tag) for each in languages)]:
        yield f"no field is in {' or '.join(unused)}, so that part of [spelling] in lexlint.toml did nothing."


def _larger_fields(spellers: Spellers) -> Iterator[tuple[Field, Speller]]:
    least = max(max(spellers.sizes.values(), default=0) / 50, _FEWEST_WORDS)
    for field in spellers.languages:
        if spellers.sizes[field] >= least and (speller := spellers.of(field)):
            yield field, speller


def _how(speller: Speller) -> str:
    language = speller.language
    if speller.lexicon.main:
        return f"as {language.name}"
    if language.tag == UNKNOWN:
        return "with no word list"
    # A built-in list goes unused where it knows too few of the words.
    return f"with no word list {'that fits' if code_of(language.tag) else 'for'} {language.name}"


def _some(names: list[str]) -> str:
    more = len(names) - _MOST_NAMED
    named = ", ".join(names[:_MOST_NAMED])
    return f"{named} and {counted(more, 'more field')}" if more > 0 else named
