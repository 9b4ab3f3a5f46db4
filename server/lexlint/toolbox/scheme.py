"""What each marker of a file is for, and to which part of a record it belongs.

The settings come first, then what the file clearly shows, then its .typ file, and then MDF.
"""

import re
import tomllib
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from pathlib import Path

import msgspec
from rapidfuzz.distance import OSA

from lexlint.errors import LexlintError
from lexlint.formats.dialect import Dialect
from lexlint.formats.markers import element_of, fields_in
from lexlint.toolbox.project import DatabaseType, Level, ToolboxSettings

_MDF = tomllib.loads(Path(__file__).with_name("markers.toml").read_text("utf-8"))
_LEVELS: dict[str, Level] = {marker: level for level, markers in _MDF["levels"].items() for marker in markers}
# FLEx exports `\g_Eng`; others write `\d_en` or `\ge.fr`.
_WITH_LANGUAGE = re.compile(r"(.+?)[_.-][A-Za-z]{2,3}(?:[_-]\w+)?")
_FILE_NAME = re.compile(rb"(?i)\.(?:wav|mp[34]|m4a|ogg|wma|jpe?g|png|gif|bmp|tiff?)\b")
# The text and morphemes of interlinear texts, and the verses of scripture.
_OF_TEXTS = {"tx", "mb", "t", "m", "v", "ELANBegin"}
# So many cases settle a question.
_ENOUGH = 5
_SAMPLE = 50
# How much likelier a stray marker is a slip for one that it nearly is.
_NEARLY = 30.0


def _like(words: str) -> str:
    return next((role for role, others in _MDF["like"].items() if re.fullmatch(others, words.lower())), "")


def _stem(marker: str) -> str:
    return found[1] if (found := _WITH_LANGUAGE.fullmatch(marker)) else marker


class Scheme:
    """A marker's *role* is the MDF marker whose job it does."""

    def __init__(self, text: bytes, settings: ToolboxSettings, typ: DatabaseType, mdf: Dialect) -> None:
        self._settings, self.typ, self._mdf = settings, typ, mdf
        _, markers, bodies = fields_in(text)
        names = {each: each.decode(errors="replace") for each in set(markers)}
        self._counts = Counter(names[each] for each in markers if each[:1] != b"_")
        self._fewest = min(_ENOUGH, self._counts.total() / 200)
        self._filled = [
            (names[each], body) for each, body in zip(markers, bodies, strict=True) if body.strip()
        ]
        self._values: dict[str, list[bytes]] = {marker: [] for marker in names.values()}
        for marker, body in self._filled:
            self._values[marker].append(body)
        self._purposes = {marker: purpose for purpose, own in mdf.purposes.items() for marker in own}
        for marker, role in settings.markers.items():
            if role and role not in self._purposes and role not in _LEVELS:
                hint = f", such as {_like(role) or 'ge'}"
                raise LexlintError(
                    f"lexlint.toml: the job of \\{marker}, “{role}”, must be an MDF marker{hint}."
                )
        self.roles = {marker: self._role(marker) for marker in self._counts}
        # Those that follow a blank line.
        self._spaced = Counter(
            names[each]
            for each, body in zip(markers[1:], bodies, strict=False)
            if body.endswith((b"\n\n", b"\n\r\n", b"\r\r"))
        )
        self.record = settings.record or self._record_marker()
        # A record may begin with its number.
        named = [each for each in self.common if self.roles[each] == "lx"]
        self._headword = named[0] if named and self.roles.get(self.record) != "lx" else self.record
        self.roles |= {self.record: "dt", self._headword: "lx"}
        if "se" in self.roles.values() and self._lists_other_entries():
            self.roles = {marker: "cf" if role == "se" else role for marker, role in self.roles.items()}

    def _role(self, marker: str) -> str:
        if marker in self._settings.markers:
            return self._settings.markers[marker]
        if marker in self._purposes or marker in _LEVELS:
            return marker
        if self.is_stray(marker):
            return ""
        sample = self._values[marker][:_SAMPLE]
        if sum(bool(_FILE_NAME.search(value)) for value in sample) > len(sample) / 2:
            return "sf"
        stem = _stem(marker)
        role = stem if stem in self._purposes else _like(self.typ.names.get(marker, "")) or _like(stem)
        # The headword or the part of speech once more, in another script or language.
        return {"lx": "lc", "ps": "pn"}.get(role, role) if role in self._counts else role

    def is_stray(self, marker: str) -> bool:
        """Whether it is too rare to learn from, and nothing says what it is."""
        if self._counts[marker] >= self._fewest:
            return False
        tables = self._settings.markers, self._settings.levels, self.typ.names, _LEVELS
        return not any(marker in table for table in tables) and _stem(marker) not in self._purposes

    def _record_marker(self) -> str:
        most = max(self._counts.values(), default=0)
        common = [marker for marker, count in self._counts.items() if count * 20 >= most]
        # In a file of Toolbox's own saving, a blank line comes before each record.
        spaced = [each for each in common if self._spaced[each] + 1 >= 0.9 * self._counts[each] > 1]
        first = [each for each in common[:1] if each in spaced]
        named = sorted(
            (each for each in self._counts if self.roles[each] == "lx"), key=lambda each: each != "lx"
        )
        declared = [each for each in self._counts if each and each == self.typ.record]
        return next(iter(declared + first + named + spaced + common), "")

    @property
    def is_dictionary(self) -> bool:
        counts, record = self._counts, self.record
        if record not in counts or len(counts) < 2:
            return False
        if self._settings.record or self._role(record) == "lx":
            return True
        tiers = [each for each in _OF_TEXTS if counts[each] * 2 > counts[record]]
        is_text = len(tiers) > 1 or (bool(tiers) and record in ("id", "ref", "rcrd"))
        has_words = self._headword != record or any(map(self.is_meaning, counts))
        return has_words and counts[record] > 1 and not is_text

    @cached_property
    def starts(self) -> set[str]:
        """The record marker, and its misspellings."""
        return {self.record} | {
            each
            for each in self._spaced
            if self.is_stray(each) and OSA.distance(each.lower(), self.record.lower()) <= 1
        }

    def is_meaning(self, marker: str) -> bool:
        return self._purposes.get(self.roles.get(marker, "")) in ("translation", "definition")

    @cached_property
    def _shapes(self) -> Counter[tuple[str, ...]]:
        """The markers of each record's fields that are not empty."""
        markers = [marker for marker, _ in self._filled]
        cuts = [n for n, marker in enumerate(markers) if marker == self.record]
        return Counter(tuple(markers[a:b]) for a, b in pairwise([*cuts, len(markers)]))

    @cached_property
    def _pairs(self) -> Counter[tuple[str, str]]:
        return Counter(pairwise(marker for marker, _ in self._filled))

    def _lists_other_entries(self) -> bool:
        """FLEx exports subentries as records, and names them again in the main entry."""
        headwords = {value.strip() for value in self._values.get(self.record, ())}
        own = [value for marker, role in self.roles.items() if role == "se" for value in self._values[marker]]
        # A true subentry has a meaning of its own, after that of its record.
        are_true = Counter[bool]()
        for shape, count in self._shapes.items():
            if first := next((n for n, each in enumerate(shape) if self.roles.get(each) == "se"), 0):
                has_both = all(any(map(self.is_meaning, part)) for part in (shape[:first], shape[first:]))
                are_true[has_both] += count
        are_entries = sum(value.strip().rstrip(b"0123456789 ") in headwords for value in own) * 2 > len(own)
        return are_entries and are_true[False] > are_true[True]

    @cached_property
    def is_alternate(self) -> bool:
        """Whether subentries belong to senses, so that the numbers of those run on past them."""
        runs_on, is_after = Counter[bool](), False
        for marker, value in self._filled if "se" in self.roles.values() else ():
            if (role := self.roles.get(marker)) in ("lx", "se", "sn"):
                runs_on[value.strip(b" .)\t\r\n") not in (b"1", b"a")] += is_after and role == "sn"
                is_after = role == "se"
        if self._settings.hierarchy:
            return self._settings.hierarchy == "alternate"
        if runs_on.total() < _ENOUGH and "se" in self.typ.parents:
            return "sn" in self.typ.above("se")
        return runs_on[True] > runs_on[False]

    @cached_property
    def levels(self) -> dict[str, Level]:
        levels = {marker: self._declared_level(marker) for marker in self._counts}
        for marker, level in self._levels_by_numbered_senses():
            if levels[marker] != "example" and self.roles[marker] not in ("sn", "se"):
                levels[marker] = level
        fixed = {"xv", "xe", "xn", "xr", "lx", "se", "sn", "ps"}
        free = [each for each in levels if self.roles[each] not in fixed and not self.is_meaning(each)]
        sentences = [each for each in levels if self.roles[each] == "xv"]
        for marker in free * 3:  # One member of the example may vouch for another.
            if (total := len(self._values[marker])) >= _ENOUGH:
                others = [each for each in levels if levels[each] == "example" and each != marker]
                follows = sum(self._pairs[each, marker] for each in others) / total
                leads = sum(self._pairs[marker, each] for each in others) / total
                is_between = max(follows, leads) > 0.85 and min(follows, leads) > 0.03
                is_tier = sum(self._pairs[each, marker] for each in sentences) > 0.85 * total
                if is_between or is_tier or levels[marker] == "example":
                    levels[marker] = "example" if max(follows, leads) > 0.6 else "any"
        return levels | self._settings.levels

    def _declared_level(self, marker: str) -> Level:
        above = [self.roles.get(each, each) for each in self.typ.above(marker)]
        if "xv" in above or "rf" in above:
            return "example"
        if self.roles[marker] == "ps" and "ps" in self.typ.above("sn"):
            return "entry"
        # Toolbox puts each new marker under the record marker, so that says nothing.
        return _LEVELS.get(self.roles[marker], "sense" if "sn" in above else "any")

    def _levels_by_numbered_senses(self) -> Iterator[tuple[str, Level]]:
        having, before, inner, last = (Counter[str]() for _ in range(4))
        for shape, count in self._shapes.items():
            roles = [self.roles.get(marker) for marker in shape]
            numbers = [n for n, role in enumerate(roles) if role == "sn"]
            if numbers and "se" not in roles[: numbers[0]]:
                end = numbers[-1] if len(numbers) > 1 else len(shape)
                parts = shape, shape[: numbers[0]], shape[numbers[0] : numbers[-1]], shape[end:]
                for counts, part in zip((having, before, inner, last), parts, strict=True):
                    counts.update(dict.fromkeys(part, count))
        for marker, count in having.items():
            if count < _ENOUGH or marker not in self._counts:
                continue
            is_last = last[marker] >= _ENOUGH and inner[marker] * 10 < last[marker]
            is_inside = inner[marker] and before[marker] * 5 < count
            if self.roles[marker] == "ps":
                yield marker, "entry" if before[marker] * 2 > count else "sense"
            elif before[marker] > 0.8 * count:
                yield marker, "entry"
            elif is_last and not self.is_meaning(marker):
                yield marker, "record"
            elif is_inside and self._declared_level(marker) in ("entry", "record"):
                yield marker, "any"

    @cached_property
    def leaders(self) -> set[str]:
        """The fields of an example that stand before its sentence."""
        sentences = [marker for marker, role in self.roles.items() if role == "xv"]
        return {
            marker
            for marker, level in self.levels.items()
            if level == "example"
            and self.roles.get(marker) not in ("xv", "xe", "xn", "xr")
            and sum(self._pairs[marker, each] for each in sentences)
            >= 0.8 * len(self._values.get(marker, ()))
        }

    def stand_in(self, previous: str, stray: str, following: str) -> str:
        """The marker that a stray one is likeliest to stand for. It takes that one's place."""

        def fit(marker: str) -> float:
            pairs = (self._pairs[previous, marker] + 0.1) * (self._pairs[marker, following] + 0.1)
            is_near = OSA.distance(marker.lower(), stray.lower()) <= 1
            # Only a slip is taken to begin a group.
            likeness = _NEARLY if is_near else float(self.roles[marker] not in ("se", "sn", "ps"))
            return likeness * pairs / self._counts[marker]

        return max(self.common, key=fit, default=stray)

    @cached_property
    def common(self) -> list[str]:
        return [each for each in self._counts if not self.is_stray(each) and each != self.record]

    @cached_property
    def dialect(self) -> Dialect:
        """MDF's, with this file's markers in the place of those whose jobs they do."""
        mdf = self._mdf
        roles = {marker: marker for marker in self._purposes} | self.roles

        def own(paths: Sequence[str]) -> tuple[str, ...]:
            found = [marker for path in paths for marker in self.roles if self.roles[marker] == path]
            return (*map(element_of, found), *(path for path in paths if roles.get(path, path) == path))

        names = dict(mdf.names)
        for marker, role in roles.items():
            words = self.typ.names.get(marker) or mdf.names.get(marker) or mdf.names.get(role)
            words = words if role or marker in self.typ.names else ""
            if not self.is_stray(marker):
                names[element_of(marker)] = f"\\{marker} ({words})" if words else f"\\{marker}"
        examples, written = mdf.examples, mdf.examples.written
        for role in ("rf", "xv", "xe"):
            written = tuple(each.replace(f"{role}>", f"{own([role])[0]}>") for each in written if own([role]))
        paths = {key: own(getattr(examples, key)) for key in ("text", "source", "variants", "glosses")}
        return msgspec.structs.replace(
            mdf,
            headword=(element_of(self._headword),),
            homograph=own(mdf.homograph),
            sense_number=own(mdf.sense_number),
            inflections=own(mdf.inflections),
            purposes={purpose: own(paths) for purpose, paths in mdf.purposes.items()},
            names=names,
            examples=msgspec.structs.replace(examples, written=written, **paths),
        )

    def guessed(self) -> list[str]:
        """The markers that do not have their job in MDF, and that the settings do not name."""
        return [
            each for each in self.common if self.roles[each] != each and each not in self._settings.markers
        ]

    def assumptions(self) -> str:
        said = [f"records begin with \\{self.record}"]
        if self.typ.path:
            said.append(f"markers are as {self.typ.path.name} describes them")
        if "se" in self.roles.values():
            said.append(f"subentries belong to {'senses' if self.is_alternate else 'records'}")
        guessed = [each for each in self.guessed() if self.roles[each] != _stem(each)]
        if like := [f"\\{each} is \\{self.roles[each]}" for each in guessed if self.roles[each]]:
            said.append(f"in MDF's terms, {', '.join(like)}")
        if unknown := [f"\\{each}" for each in guessed if not self.roles[each]]:
            said.append(f"no job is known for {', '.join(unknown)}")
        return (
            f"read as a Toolbox file: {'; '.join(said)}. `lexlint init` writes that down, for you to correct."
        )
