"""The XML is not well-formed here.

    <def>salt & pepper</def>

An entry with a syntax error is left out of all other checks; every other entry is still checked.
The first error of each entry is reported, and the first outside the entries. A comment, CDATA section
or processing instruction that is not closed is reported where it begins.

Fix: a bare `&` or `<` is escaped, a mistyped tag is corrected, and an open comment is closed, where
that mends the entry. What may be a mistyped tag or entity, as in `< hi>`, is never escaped unasked.
"""

import html.entities
import re
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import islice

from lexlint.dictionary.document import Document
from lexlint.dictionary.entry import Entry
from lexlint.dictionary.layout import STAND_IN
from lexlint.findings import Finding, Fix, Harm
from lexlint.kinds.rule import Check
from lexlint.scoring import Evidence
from lexlint.xml import asides, edits, markup
from lexlint.xml.edits import Edit
from lexlint.xml.syntax import first_problem

# It has no rule, since a broken entry is in no block: the engine asks for `problems`.
CHECK = Check("syntax-error", "syntax", __doc__, harm=Harm.GRAVE)
_BARE = re.compile(rb"<!--.*?-->|<!\[CDATA\[.*?]]>|(&(?!#?[\w.:-]+;)|<(?=[\s\d=]))", re.DOTALL)
# What follows the sign is no more than words, and not the rest of a tag or an entity.
_SURELY_TEXT = re.compile(rb"""<\s++(?![/!?])(?![^<]*?(?:[>/]|=\s*["']))|&\s++(?!#)(?P<name>[\w.-]+;)?""")
_SPACED_TAG = re.compile(rb"<(\s+)(/?)(\s*)[^\s\d<>=/]" + markup.IN_TAG + rb">")
_PLAIN_WORDS = [
    (
        r"xmlParseEntityRef: no name|EntityRef: expecting ';'",
        "An & that begins no entity. Write it as &amp;.",
    ),
    (r"StartTag: invalid element name", "A < that begins no tag. Write it as &lt;."),
    (r"Opening and ending tag mismatch: (\S+) and _$", r"<\1> is not closed."),
    (r"Opening and ending tag mismatch: (\S+) and (\S+)", r"</\2> comes while <\1> is still open."),
    (r"AttValue: .* expected", "The value of an attribute lacks a quotation mark."),
    (r"Premature end of data in tag (\S+)", r"The file ends before <\1> is closed."),
    (r"Invalid bytes in character encoding|Input is not proper UTF-8", "These bytes are not UTF-8."),
]


def problems(document: Document, serials: Iterable[int]) -> Iterator[Finding]:
    for serial in serials:
        if problem := document.problems.get(serial):
            index = document.index_of(serial)
            entry = Entry.frame_of(document) if index is None else Entry.at(document, index)
            if unclosed := _unclosed_aside(entry, problem.offset):
                yield unclosed
                continue
            text = entry.data or document.data
            # libxml2 stops just after what it could not read.
            end = min(problem.offset, len(text))
            tag = text.rfind(b"</", max(end - 200, 0), end) if "mismatch" in problem.message else -1
            if "EntityRef" in problem.message:
                tag = text.rfind(b"&", max(end - 200, 0), end)
            start = tag if tag >= 0 else max(end - 1, 0)
            while start and text[start] & 0xC0 == 0x80:
                start -= 1
            reason = _in_plain_words(problem.message)
            if "StartTag" in problem.message and _SPACED_TAG.match(text, start):
                reason = "A space follows this <. Remove it if this is a tag, or else write the < as &lt;."
            if entry.data and "not closed" in reason and entry.start + end >= len(document.data.rstrip()):
                reason += " The file ends here: it may have been cut off."
            if b"<<<<<<< " in text[max(start - 8, 0) : start + 9]:
                reason = "A git merge marker. Keep one of the two versions, and delete the marker lines."
            fixes = partial(_fixes, entry, problem.message, start, end)
            yield Finding(entry, start, end, Evidence("certain"), reason, reason, fixes)


def _unclosed_aside(entry: Entry, noticed: int) -> Finding | None:
    """The parser notices only at the end of the text, or at the next comment."""
    document = entry.document
    text = entry.data or document.frame
    found = asides.first_unclosed(text)
    if found is None:
        return None
    start = found.start() if entry.data else document.from_frame([found.start()])[0]
    if start > noticed:
        return None
    name, closer = asides.KINDS[found[0]]
    reason = f"This {name} is not closed, so it hides all that follows. End it with {closer.decode()}."

    def fixes() -> Iterator[Fix]:
        parse = document.surroundings.first_problem if entry.data else first_problem
        for end, where in asides.likely_ends(text, found.end(), b"" if entry.data else STAND_IN):
            closing = closer.decode() if closer == b"]]>" else f" {closer.decode()}"
            if parse(edits.apply(text, [Edit(end, end, closing)])) is None:
                at = start + end - found.start()
                yield Fix(f"Close the {name} {where}", (Edit(at, at, closing),))

    return Finding(entry, start, start + len(found[0]), Evidence("certain"), reason, reason, fixes)


def _in_plain_words(message: str) -> str:
    for sign, words in _PLAIN_WORDS:
        if found := re.match(sign, message):
            return found.expand(words)
    return message.rstrip(" .") + "."


def _fixes(entry: Entry, message: str, start: int, end: int) -> Iterator[Fix]:
    bare = [found for found in _BARE.finditer(entry.data) if found[1]]
    escapes = tuple(Edit(*found.span(), "&amp;" if found[1] == b"&" else "&lt;") for found in bare)
    tags = filter(None, (_SPACED_TAG.match(entry.data, found.start()) for found in bare))
    spaces = tuple(Edit(*tag.span(n), "") for tag in tags for n in (1, 3) if tag[n])
    is_safe = all(_is_surely_text(entry, found.start()) for found in bare)
    yield from _mending(entry, [Fix("Remove the space in the tag", spaces)])
    candidates = [Fix("Escape the & or <", escapes, is_safe)]
    if found := re.search(r"mismatch: (\S+) and", message):
        closing = f"</{found[1]}>"
        last = len(entry.data.rstrip())
        candidates += [
            Fix(f"Change to {closing}", (Edit(start, end, closing),)),
            Fix(f"Insert {closing}", (Edit(start, start, closing),)),
            Fix(f"Insert {closing}", (Edit(last, last, closing),)),
        ]
    yield from islice(_mending(entry, candidates), 1)


def _mending(entry: Entry, fixes: Iterable[Fix]) -> Iterator[Fix]:
    for fix in fixes if entry.data else ():
        if entry.document.surroundings.first_problem(edits.apply(entry.data, fix.edits)) is None:
            yield fix


def _is_surely_text(entry: Entry, offset: int) -> bool:
    found = _SURELY_TEXT.match(entry.data, offset)
    name = (found["name"] or b"").decode() if found else ""
    is_entity = name in html.entities.html5 or name[:-1] in entry.document.surroundings.internal_entities
    return found is not None and not is_entity
