"""What the summary says of the languages that were assumed."""

from collections import defaultdict
from collections.abc import Iterator

from lexlint.checks.spelling.speller import Spellers
from lexlint.checks.spelling.tokens import is_letter
from lexlint.kinds.rule import Context
from lexlint.wording import counted, quoted

_MOST_NAMED = 2
_FEWEST_WORDS = 10


def notes(context: Context) -> Iterator[str]:
    spellers, settings = context.shared(Spellers), context.dictionary.settings.spelling
    least = max(max(spellers.sizes.values(), default=0) / 50, _FEWEST_WORDS)
    fields: dict[str, list[str]] = defaultdict(list)
    for field, language in spellers.languages.items():
        if spellers.sizes[field] >= least and (speller := spellers.of(field)):
            fields[f"as {language.name}" if speller.lexicon.main else "with no word list"].append(str(field))
    parts = [f"{how} in {_some(names)}" for how, names in sorted(fields.items())]
    letters = {char for each in context.model.fields.values() for char in each.characters if char.isalpha()}
    if sum(not is_letter(char) for char in letters) > _FEWEST_WORDS:
        parts.append("in no script that is written without spaces")
    if parts:
        yield f"spelling was checked {'; '.join(parts)}."
    languages = spellers.languages.values()
    tags = sorted({*settings.lists, *settings.languages})
    if unused := [quoted(tag) for tag in tags if not any(each.is_called(tag) for each in languages)]:
        yield f"no field is in {' or '.join(unused)}, so that part of [spelling] in lexlint.toml did nothing."


def _some(names: list[str]) -> str:
    more = len(names) - _MOST_NAMED
    return ", ".join(names[:_MOST_NAMED]) + f" and {counted(more, 'more field')}" * (more > 0)
