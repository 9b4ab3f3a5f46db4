"""A language code is very rare in its field.

    <gloss lang="dtr"><text>a kind of monkey</text></gloss>    (glosses are en or ms)

The wrong keyboard or column was probably active, or the code is misspelt. A language that is rare in
the whole dictionary counts only where it stands in place of the usual one, not beside it. Etymologies
and words in running text may be in any language.

Fix: change it to a usual language of the field that the neighbours do not already have.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import partial

from lexlint.checks import Context
from lexlint.dictionary.entry import Entry
from lexlint.facts.block import Block
from lexlint.findings import Finding, Fix
from lexlint.rules.traits import score_by_rate
from lexlint.wording import counted
from lexlint.xml.markup import local
from lexlint.xml.tokens import attributes_of, language_of, make_token, name_of, start_tag

# A field with more rare languages than this is open to any.
_FEW = 3


def _without_language(token: str) -> str:
    return make_token(name_of(token), [pair for pair in attributes_of(token) if local(pair[0]) != "lang"])


def _usage(context: Context) -> tuple[dict[tuple[str, str], Counter[str]], Counter[str]]:
    """The tokens with a language at each place, and how common each language is overall."""
    places: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    overall = Counter[str]()
    for (parent, token), count in context.model.usage.pairs.items():
        if language := language_of(token):
            places[parent, _without_language(token)][token] += count
            overall[language] += count
    return dict(places), overall


def find(block: Block, context: Context) -> Iterator[Finding]:
    places, overall = context.remember((__name__, "usage"), partial(_usage, context))
    for parent, token in sorted(
        {(event.parent, event.child) for event in block.events if language_of(event.child)}
    ):
        usual, language = places.get((parent, _without_language(token)), Counter()), language_of(token)
        count, total = max(usual[token], 1), usual.total()
        score = score_by_rate(count, total, 0.015, 5.0)
        if score < (context.floor - 0.7) or name_of(parent).lower().startswith("etym"):
            continue
        is_common = overall[language] >= max(20 * count, context.model.counts.entries / 4)
        others = [other for other, times in usual.most_common(3) if times > 10 * count]
        listed = ", ".join(f"{language_of(other)} in {usual[other]:,}" for other in others)
        reason = (
            f"{start_tag(_without_language(token))} in {start_tag(parent)} has the language {language} in "
            f"{counted(count, 'entry', 'entries')}, against {listed}."
        )
        for node in (block.token == block.tokens.index(token)).nonzero()[0].tolist():
            if block.token_of(block.parent[node]) == parent and not block.contents.is_inline[node]:
                entry, start, end = block.start_tag(node)
                siblings = {each.token for each in (entry.root.at(start).parent or entry.root).children}
                free = [other for other in others if other not in siblings]
                if is_common or (bool(free) and len(usual) - len(others) <= _FEW):
                    fixes = partial(_fixes, entry, start, free)
                    yield Finding(entry, start, end, score, f"{token} in {parent}", reason, fixes)


def _fixes(entry: Entry, start: int, tokens: list[str]) -> Iterator[Fix]:
    for token in tokens:
        edits = entry.splicer.retoken(entry.root.at(start), token)
        yield Fix(f"Change the language to {language_of(token)}", tuple(edits))
