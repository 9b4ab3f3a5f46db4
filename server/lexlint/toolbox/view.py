"""A Toolbox text as XML, and back. Nothing is lost on the way, and each line stays the same line.

    \\lx babi        <Record><lx>babi</lx>
    \\ge mist        <Sense><ge>mist</ge></Sense>
    \\nt             <?_ \\nt?></Record>

What no check should see, such as the header and empty fields, is held in processing instructions.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice, pairwise

from rapidfuzz.distance import Levenshtein

from lexlint.formats.markers import GROUPS, element_of, fields_in, marker_of
from lexlint.toolbox.nesting import groups_in
from lexlint.toolbox.scheme import Scheme
from lexlint.xml import edits, markup
from lexlint.xml.edits import Edit

OPENING, CLOSING = b"<_toolbox>", b"</_toolbox>"
# XML holds no control character, so each is shown as its picture: ␚.
_ESCAPES = {b"&": b"&amp;", b"<": b"&lt;", b">": b"&gt;"}
_ESCAPES |= {bytes([code]): b"&#x24%02X;" % code for code in range(32) if code not in b"\t\r\n"}
_ESCAPES |= {"\ufffe".encode(): b"&#x0FFFD;", "\uffff".encode(): b"&#x00FFFD;"}
_UNESCAPES = {escape: plain for plain, escape in _ESCAPES.items()}
_SPECIAL = re.compile(rb"[&<>\0-\x08\x0b\x0c\x0e-\x1f]|\xef\xbf[\xbe\xbf]")
_STYLE = re.compile(
    rb"\|([A-Za-z]\w*)\{([^{}]*)\}"
    rb"|(?<![^\s(\[\"'])(f[venrsbi]|u[cbi]|sc):((?:[\w*=-]|\xe2[^\x80]|[\x80-\xe1\xe3-\xff])+)"
)
_GROUP = "|".join(GROUPS).encode()
_TOKEN = re.compile(rb"(?:</[^>]*>|<\?_ |\?>|<[^>]*>|&[^;]*;)")
_FIELD = re.compile(rb"<(?!(?:%b)\b)([\w.-]+)(\s?)(?:/>|>(.*?)</\1>)" % _GROUP, re.DOTALL)
_BETWEEN_FIELDS = re.compile(rb"(?:\s|</?(?:%b)/?>|<\?_ [^>]*>)*+" % _GROUP)
_FIELD_START = re.compile(rb"<(?!(?:%b|Style|StyledWord)[ />])[\w.-]" % _GROUP)
_NO_CONTENT = re.compile(rb"<(?!/?Style)|[\r\n]\\")
_LONGEST_SLIP, _NEIGHBOURS = 2, 3
_LINE_END = re.compile(rb"\r\n|\r|\n")


def _escaped(text: bytes) -> bytes:
    return _SPECIAL.sub(lambda found: _ESCAPES[found[0]], text)


def _styled(found: re.Match[bytes]) -> bytes:
    name, code, text = (b"Style", *found.group(1, 2)) if found[1] else (b"StyledWord", *found.group(3, 4))
    return b'<%b type="%b">%b</%b>' % (name, code, text, name)


class Presenter:
    def __init__(self, scheme: Scheme) -> None:
        self._scheme, self.starts = scheme, {each.encode() for each in scheme.starts}
        # Most records have the markers of some other.
        self._template = lru_cache(maxsize=1 << 14)(self._template_of)

    def tree_of(self, text: bytes) -> bytes:
        """Of whole records, and what stands before the first. The root's tags are left to the caller."""
        head, markers, bodies = fields_in(text)
        cuts = [n for n, marker in enumerate(markers) if marker in self.starts]
        first = cuts[0] if cuts else len(markers)
        head += b"".join(b"\\" + markers[n] + bodies[n] for n in range(first))
        if _SPECIAL.search(text):
            bodies = list(map(_escaped, bodies))
        values = list(map(bytes.rstrip, bodies))
        tails = [body[len(value) :] for body, value in zip(bodies, values, strict=True)]
        if _STYLE.search(text):
            # Twice, for a style inside another.
            values = [_STYLE.sub(_styled, _STYLE.sub(_styled, value)) for value in values]
        # The blank after a marker goes into its tag, unless it is the usual one.
        blanks = [value[:1] if value[:1] in b" \t" else b"\n" for value in values]
        values = [
            value[1:] if blank in b" \t" else value for value, blank in zip(values, blanks, strict=True)
        ]
        pieces = [b"<?_ %b?>" % _escaped(head) if head.strip(b" \t\r\n") else head]
        for start, end in pairwise([*cuts, len(markers)]):
            slots = [b""] * (2 * (end - start))
            slots[::2], slots[1::2] = values[start:end], tails[start:end]
            pieces.append(self._template(tuple(markers[start:end]), tuple(blanks[start:end])) % tuple(slots))
        return b"".join(pieces)

    def _template_of(self, written: tuple[bytes, ...], blanks: tuple[bytes, ...]) -> bytes:
        markers = [each.decode(errors="replace") for each in written]
        are_shown = [
            marker[:1] != "_" and (bool(blank) or not place or self._scheme.is_stray(marker))
            for place, (marker, blank) in enumerate(zip(markers, blanks, strict=True))
        ]
        opened, closed = [b""] * len(markers), [b""] * len(markers)
        for group, first, last in groups_in(markers, are_shown, self._scheme):
            opened[first] += b"<%b>" % group.encode()
            closed[last] = b"</%b>" % group.encode() + closed[last]
        pieces = []
        for place, (marker, blank) in enumerate(zip(markers, blanks, strict=True)):
            if are_shown[place]:
                name = element_of(marker).encode()
                field = b"<%b%b>%%b</%b>" % (name, {b" ": b"", b"\t": b"\t"}.get(blank, b" "), name)
            else:
                field = b"<?_ \\%b%b%%b?>" % (
                    _escaped(written[place]).replace(b"%", b"%%"),
                    blank.strip(b"\n"),
                )
            pieces += [opened[place], field, closed[place], b"%b"]
        return b"".join(pieces)


@lru_cache(maxsize=1 << 12)
def _plain(token: bytes) -> bytes:
    if token.startswith(b"&"):
        return _UNESCAPES.get(token) or markup.unescape(token).encode()
    if style := re.fullmatch(rb'<(\w+) type="(\w+)">', token):
        return (b"|%b{" if style[1] == b"Style" else b"%b:") % style[2]
    field = re.fullmatch(rb"<(?!(?:%b|_toolbox)>)([\w.-]+)(\s?)>" % _GROUP, token)
    if field:
        return b"\\" + marker_of(field[1]) + {b"": b" ", b" ": b""}.get(field[2], field[2])
    return b"}" if token == b"</Style>" else b""


def text_of(tree: bytes | bytearray) -> bytes:
    """What a stretch of the tree stands for. It must not begin or end inside a tag."""
    return _TOKEN.sub(lambda found: _plain(found[0]), bytes(tree))


def text_offset(line: bytes, offset: int) -> int:
    """From an offset in a line of the tree to one in that line of the text."""
    shift = 0
    for token in _TOKEN.finditer(line):
        if token.end() > offset:
            inside = min(max(offset - token.start(), 0), len(_plain(token[0])))
            return min(offset, token.start()) + shift + inside
        shift += len(_plain(token[0])) - len(token[0])
    return offset + shift


def tree_offset(line: bytes, offset: int) -> int:
    """The other way. A marker stands for its field's own tag, and the end of a text for just that."""
    shift = 0
    for token in _TOKEN.finditer(line):
        start, size = token.start() - shift, len(_plain(token[0]))
        if offset < start + size or (offset == start and token[0].startswith(b"</")):
            return min(offset + shift, token.end() - 1)
        shift += len(token[0]) - size
    return offset + shift


def _fields(tree: bytes) -> list[re.Match[bytes]] | None:
    """None if the tree holds what no text could say, such as a field inside another."""
    fields = list(_FIELD.finditer(tree))
    is_flat = _BETWEEN_FIELDS.fullmatch(_FIELD.sub(b"", tree)) is not None
    return fields if is_flat and not any(_NO_CONTENT.search(each[3] or b"") for each in fields) else None


def _written(field: re.Match[bytes]) -> bytes:
    marker, text = marker_of(field[1]), text_of(field[3] or b"")
    is_bare = not text or (field[2] == b" " and re.match(rb"\s|\xc2\xa0", text))
    return b"\\" + marker + (b"" if is_bare else field[2].strip(b" ") or b" ") + text


def _around(tree: bytes, start: int, end: int) -> tuple[int, int]:
    """The stretch with a few whole fields on each side. A record may be far longer."""
    for _ in range(_NEIGHBOURS):
        while start and not _FIELD_START.match(tree, start := max(tree.rfind(b"<", 0, start), 0)):
            pass
    beyond = next(islice(_FIELD_START.finditer(tree, end), _NEIGHBOURS, None), None)
    return start, beyond.start() if beyond else len(tree)


def text_edits(tree: bytes, made: Sequence[Edit], starts: set[bytes], line_end: bytes) -> list[Edit]:
    """What gives the text of a record the fields of its edited tree; nothing, if nothing can.

    The offsets are those of the old tree, and the texts are the file's. What is between fields stays.
    """
    if not (made := edits.joined(made)):
        return []
    low, high = _around(tree, made[0].start, made[-1].end)
    old, new = tree[low:high], edits.apply(tree[low:high], [each.moved(-low) for each in made])
    before, after = _fields(old), _fields(new)
    if not before or after is None or (after and not low and marker_of(after[0][1]) not in starts):
        return []
    written = _field_edits(before, after, line_end) if after else [Edit(0, len(old), "")]
    return [each.moved(low) for each in written]


def _field_edits(before: list[re.Match[bytes]], after: list[re.Match[bytes]], line_end: bytes) -> list[Edit]:
    old, new = before[0].string, after[0].string
    made = list[tuple[int, int, bytes]]()
    for step in Levenshtein.editops([each[0] for each in before], [each[0] for each in after]):
        if step.tag == "replace":
            was, will_be = _written(before[step.src_pos]).split(), _written(after[step.dest_pos]).split()
            # A long marker may have swallowed the first word, which a new one would drop.
            may_lose_a_word = was[1:] == will_be[1:] and len(was[0]) > len(will_be[0]) + _LONGEST_SLIP
            if may_lose_a_word or (was == will_be and _is_aligned(before, step.src_pos)):
                return []
            made += _changes(before[step.src_pos], after[step.dest_pos])
        elif not step.src_pos:
            return []
        elif step.tag == "insert":
            # It stays on its side of the empty fields.
            gap = new[after[step.dest_pos - 1].end() : after[step.dest_pos].start()]
            follows_blanks = b"<?" in gap and step.src_pos < len(before)
            at = _end_of_line(old, before[step.src_pos - 1].end())
            at = _end_of_last_line(old, before[step.src_pos].start()) if follows_blanks else at
            at = max(at, made[-1][1]) if made else at
            made.append((at, at, line_end + _written(after[step.dest_pos])))
        else:
            field = before[step.src_pos]
            made.append((_end_of_last_line(old, field.start()), _end_of_line(old, field.end()), b""))
    return [Edit(start, end, text.decode()) for start, end, text in made]


def _is_aligned(fields: list[re.Match[bytes]], place: int) -> bool:
    """Whether its words stand in columns with a neighbour's, as in an interlinear example.

    Toolbox counts those in bytes, and people in letters.
    """

    def columns(field: re.Match[bytes], codec: str) -> set[int]:
        value = _written(field).decode(codec).partition(" ")[2]
        return {word.start() for word in re.finditer(r"(?<= )[^ ]", value)}

    neighbours = fields[max(place - 1, 0) : place] + fields[place + 1 : place + 2]
    pairs = (
        (columns(fields[place], codec), columns(each, codec))
        for each in neighbours
        for codec in ("latin-1", "utf-8")
    )
    return any(own and other and (own <= other or other <= own) for own, other in pairs)


def _end_of_line(tree: bytes, offset: int) -> int:
    found = _LINE_END.search(tree, offset)
    return found.start() if found else len(tree)


def _end_of_last_line(tree: bytes, offset: int) -> int:
    end = max(tree.rfind(b"\n", 0, offset), tree.rfind(b"\r", 0, offset))
    return end - (tree[end - 1 : end + 1] == b"\r\n")


def _changes(old: re.Match[bytes], new: re.Match[bytes]) -> Iterator[tuple[int, int, bytes]]:
    """The least stretch of the one field that makes it the other."""
    text, pieces = _written(new), list(re.finditer(rb"(?s)%b|\r\n|.[\x80-\xbf]*" % _TOKEN.pattern, old[0]))
    first, last = 0, len(pieces) - 1
    while first < last and text.startswith(plain := text_of(pieces[first][0])):
        first, text = first + 1, text[len(plain) :]
    while first < last and text.endswith(plain := text_of(pieces[last - 1][0])):
        last, text = last - 1, text[: len(text) - len(plain)]
    yield old.start() + pieces[first].start(), old.start() + pieces[last].start(), text
