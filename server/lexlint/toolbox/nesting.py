"""Where a record's subentries, senses and examples begin and end. The file marks no ends.

A group runs to the last field that may belong to it. A field from elsewhere that stands in its midst stays
there, so that the checks see one field out of place, and not a group in two halves.
"""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from lexlint.toolbox.project import Level
from lexlint.toolbox.scheme import Scheme

# So many other fields may come between two of one example.
_LONGEST_GAP = 2
# No field says anything of one that is farther away.
_FARTHEST = 30


class _Field(NamedTuple):
    place: int
    marker: str
    role: str
    level: Level
    is_meaning: bool
    is_filled: bool


# Its element, and the places of its first and last fields.
Group = tuple[str, int, int]


def groups_in(markers: list[str], are_filled: list[bool], scheme: Scheme) -> Iterator[Group]:
    """Each before those inside it. An empty field is in none by itself, but may part two."""
    fields = list[_Field]()
    for place, (marker, following) in enumerate(pairwise([*markers, scheme.record])):
        is_filled = are_filled[place]
        if place and scheme.is_stray(marker):
            marker = scheme.stand_in(fields[-1].marker if fields else markers[0], marker, following)
        role, level = scheme.roles.get(marker, ""), scheme.levels.get(marker, "any")
        if place and (is_filled or role in ("sn", "xv")):
            is_meaning = level == "sense" and scheme.is_meaning(marker)
            fields.append(_Field(place, marker, role, level, is_meaning, is_filled))
    yield "Record", 0, len(markers) - 1
    cuts, is_in_subentry = [0], False
    for number, field in enumerate(fields):
        if field.role == "se" or (
            field.role == "sn" and field.is_filled and is_in_subentry and scheme.is_alternate
        ):
            cuts.append(number)
            is_in_subentry = field.role == "se"
    for start, end in pairwise([*cuts, len(fields)]):
        part = _trimmed(fields[start:end], ("record",))
        if part and part[0].role == "se":
            yield "Subentry", part[0].place, part[-1].place
            part = part[1:]
        yield from _senses(part, scheme)


def _trimmed(fields: list[_Field], outer: tuple[Level, ...]) -> list[_Field]:
    """Without the fields at its end that belong further out, and those of no level that follow them."""
    end = len(fields)
    for number in reversed(range(len(fields))):
        if fields[number].level in outer or (not fields[number].is_filled and end == number + 1):
            end = number
        elif fields[number].level != "any" and fields[number].is_filled:
            break
    return fields[:end]


def _senses(fields: list[_Field], scheme: Scheme) -> Iterator[Group]:
    """One begins at its number; failing that, at an empty number or a second part of speech."""
    senses: list[list[_Field]] = [[]]
    has_meaning = has_class = False
    for number, field in enumerate(fields):
        is_cut = field.role == "sn" and field.is_filled
        if not is_cut and has_meaning and (field.role == "sn" or (field.role == "ps" and has_class)):
            ahead = fields[number + 1 : number + _FARTHEST]
            telling = (each for each in ahead if each.is_meaning or (each.role == "sn" and each.is_filled))
            is_cut = next(telling, field).is_meaning
        if is_cut:
            senses.append([])
            has_meaning, has_class = False, has_class and scheme.levels.get("ps") == "entry"
        senses[-1].append(field)
        has_meaning, has_class = has_meaning or field.is_meaning, has_class or field.role == "ps"
    for sense in senses:
        opening = (
            n
            for n, each in enumerate(sense)
            if each.is_filled and (each.level in ("sense", "example") or each.role == "sn")
        )
        own = _trimmed(sense[next(opening, len(sense)) :], ("record", "entry"))
        # What stands before the first number is no sense of its own unless it has a meaning.
        if own and (sense is not senses[0] or len(senses) == 1 or any(each.is_meaning for each in own)):
            yield "Sense", own[0].place, own[-1].place
        yield from _examples(own, scheme)


def _has_words(field: _Field) -> bool:
    """A source or a recording by itself may be that of the word, and is no example."""
    return field.role not in ("rf", "so", "sf", "pc")


def _is_wrapped(example: list[_Field]) -> bool:
    """An interlinear sentence goes on after its morphemes and their glosses, until it is translated."""
    tiers = {each.marker for each in example if each.role in ("", "xg")}
    return len(tiers) > 1 and {each.role for each in example} - {"", "xg"} == {"xv"}


def _examples(fields: list[_Field], scheme: Scheme) -> Iterator[Group]:
    examples, gap = list[list[_Field]](), _LONGEST_GAP + 1
    for field in fields:
        if field.level != "example":
            gap += field.is_filled
            continue
        last = examples[-1][-_FARTHEST:] if examples else []
        is_repeat = any(each.marker == field.marker for each in last)
        begun = [each for each in last if each.marker not in scheme.leaders]
        if field.marker in scheme.leaders:
            is_new = is_repeat or bool(begun)
        elif field.role == "xv":
            is_new = (is_repeat or any(each.role != "xv" for each in begun)) and not _is_wrapped(begun)
        else:
            is_new = is_repeat and gap > 0
        if is_new or gap > _LONGEST_GAP * any(map(_has_words, last)):
            examples.append([])
        examples[-1].append(field)
        gap = 0
    for earlier, later in pairwise(examples):
        # A translation that has strayed to just before its sentence still belongs to it.
        stray, markers = earlier[-1], [each.marker for each in earlier]
        has_no_sentence = all(each.role != "xv" for each in earlier)
        is_spare = has_no_sentence or markers.count(stray.marker) > 1
        is_needed = later[0].place == stray.place + 1 and all(each.marker != stray.marker for each in later)
        if is_spare and is_needed and stray.role in ("xe", "xn", "xr"):
            cut = 0 if has_no_sentence else -1
            later[:0], earlier[cut:] = earlier[cut:], []
    for example in examples:
        if any(each.is_filled and _has_words(each) for each in example):
            places = [each.place for each in example if each.is_filled]
            yield "Example", places[0], places[-1]
