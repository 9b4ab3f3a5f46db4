"""`lexlint.toml`: the settings that a team shares."""

import re
import tomllib
from collections.abc import Iterable
from itertools import chain
from pathlib import Path
from typing import Any, Literal, get_args

import msgspec

from lexlint import formats, storage
from lexlint.errors import LexlintError
from lexlint.formats.dialect import Dialect, Purpose
from lexlint.formats.paths import require_paths
from lexlint.scoring import THRESHOLD
from lexlint.toolbox.project import ToolboxSettings
from lexlint.xml.markup import PROLOG

SETTINGS_FILE = "lexlint.toml"
DECISIONS_FILE = "lexlint-decisions.jsonl"
VERSION = 1
# What names a dictionary in its own XML: an attribute of its root, or the element of XDXF or StarDict.
_OWN_TITLE = (
    rf"""\A{PROLOG.pattern.decode()}<[^>]*?\s(?:id|name|title)\s*=\s*["']([^"']*)"""
    "|<(?:full_name|full_title|bookname)>([^<]*)"
)
_NotationName = Literal[
    "words", "running-text", "ipa", "transliteration", "value", "list", "names", "code", "bookkeeping"
]


class ExampleSettings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    corpus: str = ""
    language: str = ""
    rules: str = ""


class SpellingSettings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    # By language tag: paths to the fields in that language, and the files of its word lists.
    languages: dict[str, list[str]] = {}
    lists: dict[str, list[str]] = {}

    def __post_init__(self) -> None:
        require_paths(chain(*self.languages.values()), " under [spelling.languages]")


class DictionarySettings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    files: list[str]


class _Written(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    version: int = VERSION
    select: list[str] = []
    ignore: list[str] = []
    threshold: float = THRESHOLD
    model: str = ""
    exclude: list[str] = []
    # What this publication leaves out gets no findings.
    publication: str = ""
    dictionary: list[DictionarySettings] = []
    examples: ExampleSettings = ExampleSettings()
    spelling: SpellingSettings = SpellingSettings()
    format: dict[str, Any] = {}
    toolbox: ToolboxSettings = ToolboxSettings()
    # The dialect's requirements that are to be findings, and the team's own rules.
    require: list[str] = []
    rule: list[dict[str, Any]] = []
    # Paths to the fields whose notation is not left to be learned.
    notation: dict[_NotationName, list[str]] = {}

    def __post_init__(self) -> None:
        require_paths(chain(*self.notation.values()), " under [notation]")


class Settings(_Written, frozen=True):
    """Paths in the settings are relative to `folder`, which also holds the decisions."""

    folder: Path = Path()
    dialects: tuple[Dialect, ...] = ()
    # Whether the folder has a file of settings, and so is known to be a project's.
    is_written: bool = False

    @property
    def decisions_path(self) -> Path:
        return self.folder / DECISIONS_FILE

    @property
    def word_list_paths(self) -> list[Path]:
        """With the file of affixes that belongs to each Hunspell dictionary."""
        paths = [self.folder / name for name in chain(*self.spelling.lists.values())]
        return paths + [path.with_suffix(".aff") for path in paths if path.suffix.lower() == ".dic"]


def project_folder(start: Path) -> Path | None:
    """The nearest folder, from `start` upward, with settings; failing that, with decisions."""
    for name in (SETTINGS_FILE, DECISIONS_FILE):
        for folder in (start, *start.parents):
            if (folder / name).is_file():
                return folder
    return None


def load_settings(start: Path) -> Settings:
    """The settings that hold in the folder `start`."""
    start = storage.resolved(start)
    folder = project_folder(start) or start
    path = folder / SETTINGS_FILE
    try:
        table = tomllib.loads(storage.read_bytes(path).decode("utf-8-sig")) if path.is_file() else {}
        if isinstance(table.get("version"), int) and table["version"] != VERSION:
            raise LexlintError(f"{path}: version {table['version']} is not known here. Upgrade lexlint.")
        if isinstance(table.get("rule"), dict) or "rules" in table:
            raise ValueError("each rule begins with the line [[rule]]")
        written = msgspec.convert(table, _Written)
        return Settings(
            **msgspec.structs.asdict(written),
            folder=folder,
            dialects=_dialects(written.format),
            is_written=path.is_file(),
        )
    except UnicodeDecodeError:
        raise LexlintError(f"{path}: the file is not UTF-8. Save it as UTF-8.") from None
    except (ValueError, re.error, RecursionError, msgspec.ValidationError) as error:
        raise LexlintError(f"{path}: {_in_plain_words(str(error).replace('`$.', '`'))}") from None


def _in_plain_words(problem: str) -> str:
    """For the commonest of msgspec's messages."""
    if found := re.fullmatch(r"Object contains unknown field (`.*?`)(?: - at `(.*)`)?", problem):
        where = f" of `{found[2]}`" if found[2] else ""
        return f"{found[1]} is no setting{where}. Check its spelling, and the heading that it stands under."
    if found := re.fullmatch(r"Invalid enum value '(.*)' - at `key` in `(notation|purposes)`", problem):
        choices = get_args(_NotationName if found[2] == "notation" else Purpose)
        return f"`{found[2]}` has no `{found[1]}`, only {', '.join(choices)}."
    if found := re.fullmatch(r"Expected `array`, got `str` - at (`.*`)", problem):
        return f"{found[1]} must be a list, in square brackets."
    return problem


def _dialects(table: dict[str, Any]) -> tuple[Dialect, ...]:
    """The user's own dialect, if any, goes before the built-in ones."""
    return (own_dialect(table), *formats.built_in()) if table else formats.built_in()


def own_dialect(table: dict[str, Any]) -> Dialect:
    bases = {dialect.name: msgspec.to_builtins(dialect) for dialect in formats.built_in()}
    own = dict(table)
    base = own.pop("extends", "")
    if base not in ("", *bases):
        raise ValueError(f"format.extends must be one of {', '.join(sorted(bases))}")
    dialect = msgspec.convert(bases.get(base, {"name": "custom", "title": _OWN_TITLE}) | own, Dialect)
    if base:
        dialect = msgspec.structs.replace(dialect, names=bases[base]["names"] | dialect.names)
    if not dialect.records or not all(dialect.records):
        raise ValueError("format.records must name the element of an entry")
    naming = [dialect.unpublished, *dialect.homograph, *dialect.sense_number, *dialect.names]
    require_paths(chain(dialect.headword, dialect.reviewed, naming, *dialect.purposes.values()))
    for expression in (dialect.sign, dialect.title):
        re.compile(expression.encode())
    if not dialect.roots and not dialect.sign:
        dialect = msgspec.structs.replace(dialect, sign=sign_of(dialect.records))
    return dialect


def sign_of(records: Iterable[str]) -> str:
    return rf"<(?:[\w.-]+:)?(?:{'|'.join(map(re.escape, sorted(records)))})[\s/>]"
