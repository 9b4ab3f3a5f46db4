"""Rewrites a regular expression for XPath 2.0, so that it finds something in just the same texts.

The two differ on what `.`, `\\s`, `\\w` and ignoring case mean. So whatever stands for one character is
tried on all characters, and written out as the set that it matched.
"""

import re
from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np
import regex

from lexlint.arrays import Bools
from lexlint.wording import quoted

_PIECE = re.compile(
    r"""(?P<comment>\(\?\#[^)]*\))
    |(?P<open>\((?![?*])|\(\?P?<(?P<name>\w+)>|\(\?(?P<on>[aimsux]*)(?:-(?P<off>[imsx]+))?:)
    |(?P<close>\))|(?P<bar>\|)|(?P<start>\^|\\A)|(?P<end>\$|\\[Zz])
    |(?P<repeat>(?:[*+?]|\{(?:\d+|\d*,\d*)})[?+]?)
    |\\(?P<number>[1-9](?!\d))|\(\?P=(?P<named>\w+)\)
    |(?P<character>\[\^?+]?+(?:\[:[^]]*:]|\\.|[^]])*]
        |\\(?:[pPN]\{[^}]*}|[pP][CLMNPSZ]|x..|u.{4}|U.{8}|0[0-7]{0,2}|[0-7]{3}|[dDsSwWhafnrtv]|[^a-zA-Z\d])
        |(?!\{[\d\s<=+,deis]+[:}])[^\\(])
    |(?P<other>\(\?<?.|\{[^}]*}|..?)""",
    re.VERBOSE | re.DOTALL,
)
_NAMES = {
    **dict.fromkeys(["\\b", "\\B", "\\m", "\\M"], "word boundary"),
    **dict.fromkeys(["(?=", "(?!"], "look-ahead"),
    **dict.fromkeys(["(?<=", "(?<!"], "look-behind"),
}
# Both know these by name. The wider come first.
_CATEGORIES = "L M N P S Z Lu Ll Lt Lm Lo Mn Mc Me Nd Nl No Pc Pd Ps Pe Pi Pf Po Sm Sc Sk So Zs Cf".split()
_FEW_RANGES = 12
_ESCAPES = {"\n": r"\n", "\r": r"\r", "\t": r"\t"} | {char: f"\\{char}" for char in r"\|.?*+(){}-[]^$"}


class Untranslatable(ValueError):
    pass


@dataclass
class _Group:
    flags: str
    # Its number in the new expression, where every group has one.
    number: int
    # How many pieces were written before it.
    start: int = 0
    # Whether a `$` may have been passed before it, and at the end of one of its earlier choices.
    begins_past_end: bool = False
    ends_past_end: bool = False


def in_xpath_syntax(pattern: str, flags: str = "") -> str:
    """Of a valid pattern. The result needs no flags."""
    leading = re.match(r"(?:\(\?[aimsux]+\))*", pattern)
    assert leading
    groups, at = [_Group(flags + re.sub(r"\W", "", leading[0]), 0)], leading.end()
    written: list[str] = []
    # The new numbers of the groups that capture, by number and by name, and those sure to have matched.
    numbers, by_name, matched = list[int](), dict[str, int](), set[int]()
    count, is_past_end, closed = 0, False, groups[0]

    def refuse(what: str) -> Untranslatable:
        return Untranslatable(f"Schematron has no {what}, as in {quoted(pattern)}. Write it another way.")

    while piece := _PIECE.match(pattern, at):
        text, at, group = piece[0], piece.end(), groups[-1]
        if "x" in group.flags and text == "#":
            at = (pattern + "\n").index("\n", at)
        if piece["comment"] or ("x" in group.flags and (text == "#" or text.isspace())):
            continue
        if piece["open"]:
            count += 1
            if piece["name"] in by_name:
                raise refuse("two groups of one name")
            if piece["name"]:
                by_name[piece["name"]] = count
            if piece["on"] is None:
                numbers.append(count)
            own = "".join(
                each for each in group.flags + (piece["on"] or "") if each not in (piece["off"] or "")
            )
            groups.append(_Group(own, count, len(written), is_past_end))
            text = "("
        elif piece["close"]:
            closed = groups.pop()
            is_past_end |= closed.ends_past_end
            if len(groups) == 1:
                matched.add(closed.number)
        elif piece["bar"]:
            group.ends_past_end, is_past_end = group.ends_past_end or is_past_end, group.begins_past_end
            if len(groups) == 1:
                matched.clear()
        elif text in ("^", "$") and "m" in group.flags:
            raise refuse(f"{text} that means the same under the flag m")
        elif piece["start"] or piece["end"]:
            if is_past_end and text != "$":
                raise refuse(f"{text} after $")
            # Here `$` also matches before a last line break. There that break has to be passed.
            is_past_end |= text == "$"
            text = "^" if piece["start"] else r"\n?$" if text == "$" else "$"
        elif piece["repeat"]:
            if text[1:].endswith("+"):
                raise refuse(f"possessive repeat {text}")
            is_group = written[-1] == ")"
            # Saxon gets some of these wrong.
            if {"^", "$", r"\n?$"}.intersection(written[closed.start if is_group else -1 :]):
                raise refuse("sure way to repeat ^ or $")
            if is_group:
                matched.discard(closed.number)
            # Whether there is a match does not depend on whether a repeat is lazy.
            text = (text[0] + text[1:].removesuffix("?")).replace("{,", "{0,")
        elif piece["number"] or piece["named"]:
            number = by_name.get(piece["named"]) or dict(enumerate(numbers, 1)).get(int(piece["number"] or 0))
            if number not in matched or "i" in group.flags or is_past_end:
                raise refuse(f"back-reference {text} that ignores case, or to a group that may be skipped")
            text, count = f"(\\{number})", count + 1
        elif piece["character"]:
            members = _members(text, group.flags.replace("x", ""))
            if is_past_end and members[_all_characters().index("\n")]:
                raise refuse("line break after $")
            text = _as_set(members)
        else:
            raise refuse(f"{_NAMES.get(text, 'construct')} {text}")
        written.append(text)
    return "".join(written)


@cache
def _all_characters() -> str:
    """Those that XML can hold."""
    spans = (0x9, 0xB), (0xD, 0xE), (0x20, 0xD800), (0xE000, 0xFFFE), (0x10000, 0x110000)
    return np.concatenate([np.arange(*span, dtype="<u4") for span in spans]).tobytes().decode("utf-32-le")


@lru_cache(maxsize=64)
def _members(character: str, flags: str = "") -> Bools:
    members = np.zeros(len(_all_characters()), bool)
    for run in regex.finditer(f"(?{flags or 'u'})(?:{character})+", _all_characters()):
        members[run.start() : run.end()] = True
    return members


def _as_set(members: Bools) -> str:
    if members.all() or not members.any():
        return r"[\s\S]" if members.any() else r"[^\s\S]"
    if members.sum() == 1:
        return _listed(members)
    return min(f"[{_listed(members)}]", f"[^{_listed(~members)}]", key=len)


def _listed(members: Bools) -> str:
    names, rest = "", members
    for name in _CATEGORIES if len(_ranges(members)) > _FEW_RANGES else ():
        category = _members(rf"\p{{{name}}}")
        if members[category].all() and rest[category].any():
            names, rest = rf"{names}\p{{{name}}}", rest & ~category
    ends = (
        [_all_characters()[each] for each in dict.fromkeys([start, end - 1])] for start, end in _ranges(rest)
    )
    return names + "".join("-".join(_ESCAPES.get(char, char) for char in pair) for pair in ends)


def _ranges(members: Bools) -> list[list[int]]:
    edges = np.diff(members, prepend=False, append=False).nonzero()[0]
    return list(edges.reshape(-1, 2).tolist())
