"""Plain conventions that the model's counts suggest. The guide keeps those that XPath bears out."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from lexlint.facts.columns import Field, Role
from lexlint.facts.events import TEXT, TOP
from lexlint.facts.letters import script_of
from lexlint.facts.notation import Notation
from lexlint.formats.names import attribute_name
from lexlint.kinds import xpaths
from lexlint.kinds.rule import Context, Guideline
from lexlint.wording import quoted
from lexlint.xml.markup import local
from lexlint.xml.tokens import attributes_of, language_of, make_token, name_of, start_tag

# A longer list is no help to a reader, and a larger alphabet is not known whole.
_MOST_VALUES, _SHOWN_VALUES, _MOST_LETTERS = 60, 12, 200
# A value or a language that is seen less often is taken for an exception.
_FEWEST = 3
_WORTH_COUNTING = 0.95


def suggested(context: Context) -> Iterator[Guideline]:
    fields = [context.fields[key] for key in sorted(context.fields.keys() & context.model.fields)]
    yield from _children(context)
    yield from _attributes(context, defaults := _defaults(context, fields))
    yield from _languages(context)
    for field in (each for each in fields if each.attribute not in defaults):
        yield from _closed_set(context, field)
        yield from _script(context, field)


def _guideline(name: Iterable[Field | str], words: str, context: str, assertion: str) -> Guideline:
    return Guideline(xpaths.guideline_name(*name), words, 0, 0, context, assertion)


def _either(words: list[str]) -> str:
    if len(words) > _SHOWN_VALUES + 1:
        words = [*words[:_SHOWN_VALUES], f"one of {len(words) - _SHOWN_VALUES} others"]
    return " or ".join(filter(None, [", ".join(words[:-1]), words[-1]]))


def _children(context: Context) -> Iterator[Guideline]:
    """Each is said of the widest parent, and of the most exact child, of which it holds."""
    usage, dialect = context.model.usage, context.dictionary.dialect
    holders, pairs = Counter[str](), Counter[tuple[str, str]]()
    for (parent, child), count in usage.pairs.items():
        holders.update(dict.fromkeys({child, name_of(child)}, count))
        if parent != TOP and child != TEXT and name_of(child) not in dialect.carriers:
            pairs.update(
                {
                    (one, other): count
                    for one in {parent, name_of(parent)}
                    for other in {child, name_of(child)}
                }
            )
    # A nested element counts once for each kind of parent, and so seems commoner than it is.
    held = {pair for pair, count in pairs.items() if count >= _WORTH_COUNTING * holders[pair[0]]}
    exact = {(parent, name_of(child)) for parent, child in held if attributes_of(child)}
    for parent, child in sorted(held - exact):
        is_said = attributes_of(parent) and (name_of(parent), child) in held
        # Such as a bare `feat`, which says nothing without its attribute.
        is_vague = any("{" in dialect.names.get(each, "") for each in (parent, child))
        if not is_said and not is_vague:
            words = f"Every {start_tag(parent)} has {start_tag(child)}."
            yield _guideline([parent, "has", child], words, xpaths.step(parent), xpaths.step(child))


def _defaults(context: Context, fields: Sequence[Field]) -> set[str]:
    """Attributes of no known purpose that have one value nearly everywhere, as a converter leaves them."""
    values, totals = defaultdict[str, Counter[str]](Counter), Counter[str]()
    for field in (each for each in fields if each.role is Role.VALUE):
        profile = context.model.fields[field.key]
        totals[field.attribute] += profile.count
        values[field.attribute].update({} if field.purpose else profile.values)
    return {
        name
        for name, total in totals.items()
        if max(values[name].values(), default=0) >= _WORTH_COUNTING * total
    }


def _attributes(context: Context, defaults: set[str]) -> Iterator[Guideline]:
    usage, dialect = context.model.usage, context.dictionary.dialect
    for name in sorted(usage.names):
        for attribute in usage.needed_attributes(name):
            is_content = not attribute_name(dialect, (name,), attribute)
            is_kept = (
                local(attribute) in dialect.bookkeeping
                or dialect.purpose_of([name], attribute) == "bookkeeping"
            )
            if not is_content and not is_kept and attribute not in defaults:
                words = f"Every <{name}> has its {attribute_name(dialect, (name,), attribute)} filled in."
                test = f"normalize-space({xpaths.attribute(attribute)})"
                yield _guideline([name, "has", local(attribute)], words, name, test)


def _languages(context: Context) -> Iterator[Guideline]:
    dialect, places = context.dictionary.dialect, defaultdict[tuple[str, str], Counter[str]](Counter)
    for (parent, child), count in context.model.usage.pairs.items():
        if language := language_of(child):
            others = [pair for pair in attributes_of(child) if local(pair[0]) != "lang"]
            # A carrier is known by the field around it.
            above = parent if name_of(child) in dialect.carriers else ""
            places[above, make_token(name_of(child), others)][language] += count
    for (above, token), counts in sorted(places.items()):
        usual = [language for language, count in sorted(counts.items()) if count >= _FEWEST]
        path = list(filter(None, [above, token]))
        if 0 < len(usual) <= _SHOWN_VALUES and dialect.purpose_of(path) not in ("etymology", "bookkeeping"):
            yield _guideline(
                [path[0], "language"],
                f"The language of {''.join(map(start_tag, path))} is {_either(usual)}.",
                "/".join(map(xpaths.step, path)) + "[@lang]",
                xpaths.any_of(f"@lang={xpaths.literal(language)}" for language in usual),
            )


def _closed_set(context: Context, field: Field) -> Iterator[Guideline]:
    is_label = field.purpose in ("part-of-speech", "grammar", "label") or (
        field.role is Role.VALUE and not field.purpose
    )
    if not is_label or context.notation(field) is not Notation.VALUE:
        return
    values = Counter[str]()
    for written, count in context.model.fields[field.key].values.items():
        values[" ".join(filter(None, written.replace("\n", " ").replace("\t", " ").split(" ")))] += count
    listed = sorted(values, key=lambda each: (-values[each], each))
    usual = [each for each in listed if each and values[each] >= _FEWEST]
    if 0 < len(usual) <= _MOST_VALUES and "|" not in "".join(usual):
        value = xpaths.value(field)
        yield _guideline(
            [field, "values"],
            f"{field} is {'always ' if len(usual) == 1 else ''}{_either(list(map(quoted, usual)))}.",
            f"{xpaths.element(field, context.dictionary.dialect)}[{value}]",
            f"contains({xpaths.literal('|'.join(['', *usual, '']))}, concat('|', {value}, '|'))"
            f" and not(contains({value}, '|'))",
        )


def _script(context: Context, field: Field) -> Iterator[Guideline]:
    """Only where the dictionary has several. XPath knows no scripts, so it is given the field's letters."""
    profiles = context.model.fields
    if field.role is not Role.TEXT or context.notation(field) is not Notation.WORDS:
        return
    profile = profiles[field.key]
    letters = {char for char in profile.characters if script_of(char) == profile.script}
    letters |= {char for char in "".join(letters).swapcase() if char.isalpha()}
    scripts = {each.script for each in profiles.values() if each.purpose} - {""}
    is_main = field.purpose in ("headword", "translation", "definition", "example", "example-translation")
    if is_main and len(scripts) > 1 and profile.script and len(letters) <= _MOST_LETTERS:
        value = xpaths.value(field)
        signs = "".join(
            sorted(char for char in profile.characters if not char.isalpha() and char.isprintable())
        )
        yield _guideline(
            [field, "script"],
            f"{field} is written in {profile.script} script.",
            f"{xpaths.element(field, context.dictionary.dialect)}[{value}]",
            f"translate({value}, '{''.join(sorted(letters))}', '') != {value}"
            f" or translate({value}, {xpaths.literal(signs)}, '') = ''",
        )
