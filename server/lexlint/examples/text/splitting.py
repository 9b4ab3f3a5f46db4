"""Splits running text into sentences, in any script that has marks for their ends."""

from collections.abc import Iterator

import regex

from lexlint.examples.text import language
from lexlint.examples.text.grammar import grammar_of

_CLOSERS = r"""["'\p{Pi}\p{Pf}\p{Pe}]"""
_END = regex.compile(
    # These need a space after them. Greek asks with a semicolon.
    rf"(?P<spaced>(?<![.!?…])[.!?…]++|(?<=\p{{Greek}})[;\u037e])(?:{_CLOSERS}| »|\[\d+])*+ "
    # Other scripts' marks need none. But ၊ is a comma, Tibetan repeats its mark after the space, and a
    # Japanese particle carries on after a quotation.
    rf"""|(?![.!?၊]|(?<=\d)．\d)[{language.END_MARKS}]++(?: [།༎]+)*+[\p{{Pf}}\p{{Pe}}"']*+"""
    r"(?!(?<=\p{Pe})\p{Hiragana})"
    # Chinese and Japanese may borrow these two. Thai has no mark, but its polite particles come last.
    r"|(?<=[\p{Han}\p{Hiragana}])[!?]++(?=\p{Han})|(?<=ครับ|ค่ะ|นะคะ) "
)
_LAST_WORD = regex.compile(r"(?r)[\w.]*")
_NEXT_WORD = regex.compile(r"[^\w,;:.!?]{0,4}(\w*)")
# In any language, "Dr" and "St" are no words. "J" and "U.S" may well end a sentence.
_NO_VOWEL = regex.compile(r"[B-DF-HJ-NP-TV-XZ][b-df-hj-np-tv-xz]{1,2}")
_INITIALS = regex.compile(r"\p{Lu}|(?:\p{L}\.)+\p{L}")
_LONGEST_WORD = 30


def split(text: str, lang: str) -> Iterator[str]:
    text, start = " ".join(text.split()), 0
    # Many orthographies never write a capital.
    has_capitals = not text.islower()
    for end in _END.finditer(text):
        if not end["spaced"] or not has_capitals or _ends_sentence(end, lang):
            yield text[start : end.end()].strip()
            start = end.end()
    if rest := text[start:].strip():
        yield rest


def _ends_sentence(end: regex.Match[str], lang: str) -> bool:
    settings = grammar_of(lang).settings
    before = _LAST_WORD.match(end.string, max(end.start() - _LONGEST_WORD, 0), end.start())
    after = _NEXT_WORD.match(end.string, end.end())
    assert before and after
    last, following = before[0], after[1]
    if language.starts_in_lower_case(following):
        return False
    if end[0] != ". ":
        return True
    if last in settings.titles.split():
        return False
    is_ordinal = settings.ordinals_have_stops and last.isdigit() and len(last) < 3
    is_short = last.lower() in settings.abbreviations.split() or _INITIALS.fullmatch(last)
    if is_ordinal or is_short or _NO_VOWEL.fullmatch(last):
        # A function word has a capital only where a sentence begins.
        frequency = language.frequencies(lang).get(following.lower(), 0)
        return frequency > language.FUNCTION_WORD_FREQUENCY and not end.string.startswith(".", after.end())
    return True
