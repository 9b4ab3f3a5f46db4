"""The table of words, of the text as it is now."""

import asyncio
import re
from collections.abc import Iterable

from lexlint.dictionary.document import Document
from lexlint.dictionary.entry import Entry
from lexlint.editing.loaded import LoadedDictionary
from lexlint.editing.pacing import TextChanged, giving_way
from lexlint.engine.approvals import Approval, excerpt_of
from lexlint.engine.word_table import Word, cased_like, likely_slips
from lexlint.errors import LexlintError
from lexlint.facts.block import blocks_of_entries
from lexlint.findings import Finding


async def table_of(loaded: LoadedDictionary) -> tuple[list[Word], list[Word]]:
    """The likely slips, and the other words that no list knows."""
    return await _words_in(loaded, [(each, index) for each in loaded.files for index in range(len(each))])


def spellings_of(word: Word) -> list[str]:
    """As they are written in the file, so that the word can be found again after any edits."""
    return list(dict.fromkeys(each.entry.data[each.start : each.end].decode() for each in word.places))


async def word_named(loaded: LoadedDictionary, variant: str, spellings: list[str], is_likely: bool) -> Word:
    """A word may be a likely slip at some places only, and then has a row in both parts of the table."""
    written = re.compile(b"|".join(re.escape(each.encode()) for each in spellings))
    having = [
        (document, index)
        for document in loaded.files
        for index in dict.fromkeys(
            document.index_at(each.start()) for each in written.finditer(document.data)
        )
        if index is not None
    ]
    likely, others = await _words_in(loaded, having)
    places = [
        each for word in (likely if is_likely else others) for each in word.places if each.variant == variant
    ]
    if not places:
        raise LexlintError("That word has been corrected or decided already.")
    return Word(places)


def approvals_of(word: Word, seen: str, text: str) -> list[tuple[Finding, Approval | None]]:
    """Of the text in place of the word, which the user has `seen` in one of its spellings.

    None for a place at which it is not clear where the text would go.
    """
    approvals = []
    for place in word.places:
        own, excerpt = Word([place]).text, excerpt_of(place)
        try:
            approval = excerpt and Approval.of_word(excerpt.passage, own, cased_like(own, seen, text))
        except ValueError as error:
            raise LexlintError(f"{str(error).capitalize()}.") from None
        approvals.append((place, approval or None))
    return approvals


async def _words_in(
    loaded: LoadedDictionary, indexes: Iterable[tuple[Document, int]]
) -> tuple[list[Word], list[Word]]:
    live, revision = loaded.live, loaded.live.revision
    listed = [finding for document in loaded.files for finding in live.findings_in(document)]
    entries = [Entry.at(*each) async for each in giving_way(indexes, [live])]
    others = await asyncio.to_thread(
        lambda: live.examination.other_words(listed, blocks_of_entries(entries, True))
    )
    if live.revision != revision:
        raise TextChanged
    return likely_slips(listed), others
