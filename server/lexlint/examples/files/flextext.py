"""Reads interlinear texts as FLEx, ELAN and SayMore export them, a phrase at a time."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from sys import intern
from typing import Any, NamedTuple

import regex
from lxml import etree

from lexlint.errors import LexlintError
from lexlint.examples.sentences import Morph, Parse
from lexlint.examples.text import language
from lexlint.facts.folding import composed
from lexlint.workers import Progress

# FLEx's usual abbreviations. A project's own label gets no universal tag, so nothing is concluded from it.
_UNIVERSAL = re.compile(
    r"(?P<PROPN>nprop|propn|proper)|(?P<NOUN>n\b|noun)|(?P<AUX>aux|cop)|(?P<VERB>v[a-z]{0,2}\b|verb)|(?P<ADJ>adj)"
    r"|(?P<ADV>adv)|(?P<PRON>pro\b|pron)|(?P<DET>de[mt]|art)|(?P<ADP>adp|prep|post)|(?P<NUM>\w*num)"
    r"|(?P<SCONJ>subordconn)|(?P<CCONJ>\w*con[nj])|(?P<PART>prt|part\b)|(?P<INTJ>interj|intj)"
)
_CLOSES = regex.compile(rf"[{language.END_MARKS}\p{{Terminal_Punctuation}}\p{{Pe}}\p{{Pf}}…]|-$").match
_OPENS = regex.compile(r"(?:.*[\p{Ps}\p{Pi}¿¡]|-)$").match
# SayMore's mark for a stretch of the recording that is not to be transcribed.
_IGNORED = "%ignore%"

# For each type of item, its text in each writing system.
_Items = dict[str, dict[str, str]]


class _Word(NamedTuple):
    items: _Items
    morphs: tuple[Morph, ...]
    roots: list[_Items]


def read_flextext(path: Path, progress: Progress) -> Iterator[tuple[int, dict[str, Any]]]:
    wanted, about = ("phrase", "phrases", "interlinear-text"), None
    try:
        with path.open("rb") as file:
            size = path.stat().st_size
            events = etree.iterparse(file, tag=wanted, resolve_entities=False)
            for count, (_, element) in enumerate(events):
                if count % 200 == 0:
                    progress("Reading", file.tell() / size)
                # Some versions of FLEx call a phrase <word>.
                for phrase in [element] if element.tag == "phrase" else element.iterchildren("word"):
                    text = next(phrase.iterancestors("interlinear-text"), phrase)
                    about = _items(text) if about is None else about
                    if fields := _phrase(phrase, about):
                        yield phrase.sourceline or 1, fields
                about = None if element.tag == "interlinear-text" else about
                element.clear()
    except etree.XMLSyntaxError as error:
        raise LexlintError(f"{path}:{error.lineno or 1}: is not well-formed XML: {error.msg}.") from error
    except OSError as error:
        raise LexlintError(f"{path}: cannot be read: {error.strerror}.") from error


def _items(element: etree._Element) -> _Items:
    found: _Items = defaultdict(dict)
    for item in element.iterchildren("item"):
        # A string in several styles or writing systems is made of runs.
        text = "".join(run.text or "" for run in item.iterchildren("run")) if len(item) else item.text
        if text := (text or "").strip():
            found[item.get("type", "")].setdefault(item.get("lang", ""), composed(text))
    return found


def _first(items: _Items, *types: str) -> str:
    return next((text for name in types for text in items[name].values()), "")


def _word(element: etree._Element) -> _Word:
    morphs, roots = [], []
    for group in element.iterchildren("morphemes"):
        is_guess = group.get("analysisStatus", "").startswith("guess")
        for morph in group.iterchildren("morph"):
            items = _items(morph)
            names, glosses = tuple(items["cf"].values()), tuple(items["gls"].values())
            morphs.append(Morph(_first(items, "txt"), names, _first(items, "hn"), glosses, is_guess))
            if not re.search("fix|clitic", morph.get("type", "")):
                roots.append(items)
    items = _items(element)
    if not morphs and items["gls"]:  # It was glossed as a whole.
        morphs = [Morph(_first(items, "txt"), (), "", tuple(items["gls"].values()), True)]
    return _Word(items, tuple(morphs), roots)


def _phrase(phrase: etree._Element, about: _Items) -> dict[str, Any] | None:
    items = _items(phrase)
    words = [_word(word) for group in phrase.iterchildren("words") for word in group.iterchildren("word")]
    words = [word for word in words if word.items["txt"] or word.items["punct"]]
    # The text was typed in one writing system. The others may have some words only.
    systems = [*items["txt"], *(system for word in words for system in word.items["txt"])]
    spelt = [word.items["txt"] for word in words if word.items["txt"]]
    system = max(dict.fromkeys(systems), key=lambda each: sum(each in word for word in spelt), default="")
    forms = [word.items["txt"].get(system) or _first(word.items, "txt", "punct") for word in words]
    text = items["txt"].get(system) or _joined(forms)
    if not spelt and text in ("", _IGNORED, _joined(forms)):
        return None
    title = _first(about, "title-abbreviation", "title", "source")
    return {
        "text": text,
        # As FLEx refers to a sentence that it has made an example of.
        "source": title and f"{title} {_first(items, 'segnum')}".strip(),
        "genre": _first(about, "genre"),
        "translations": items["gls"],
        "writing_system": system,
        "parse": _parse(forms, words) if any(word.morphs for word in words) else None,
    }


def _parse(forms: Sequence[str], words: Sequence[_Word]) -> Parse:
    lemmas, native, tags = [], [], []
    for word in words:
        root = word.roots[0] if len(word.roots) == 1 else defaultdict(dict)
        lemmas.append(_first(root, "cf"))
        native.append(label := intern(_first(word.items, "pos") or _first(root, "msa")))
        known = _UNIVERSAL.match(label.lower())
        tags.append((known.lastgroup or "") if known else "" if word.items["txt"] else "PUNCT")
    blank, morphs = ("",) * len(words), tuple(word.morphs for word in words)
    heads = (-1,) * len(words)
    return Parse(tuple(forms), tuple(lemmas), tuple(tags), tuple(native), blank, heads, blank, (), morphs)


def _joined(tokens: Sequence[str]) -> str:
    """An export has lost the spaces. Straight quotation marks open and close by turns."""
    text, is_tight, is_quoting = "", True, False
    for at, token in enumerate(tokens, 1):
        is_mark = not any(map(str.isalnum, token))
        closes = _CLOSES(token) or (is_mark and token[0] in "\"'" and (is_quoting or at == len(tokens)))
        is_unspaced = language.is_unspaced(token) and not text[-1:].isascii()
        text += token if is_tight or closes or is_unspaced else " " + token
        is_quoting ^= is_mark and sum(map(token.count, "\"'")) % 2 == 1
        is_tight = is_mark and (bool(_OPENS(token)) or (is_quoting and token[-1] in "\"'"))
    return text
