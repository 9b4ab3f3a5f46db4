"""The rules of the first stage, as data: a TOML file over the defaults, or a GDEX configuration."""

import math
import tomllib
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
import regex

from lexlint.errors import LexlintError
from lexlint.examples.files.sentence_files import read_settings_text
from lexlint.examples.rules.gdex import Formula, read_formula
from lexlint.examples.text.language import language_code, settings_in

Share = Annotated[float, msgspec.Meta(ge=0, le=1)]
Count = Annotated[float, msgspec.Meta(ge=0, le=1e6)]
Measure = Literal[
    "words",
    "first-word",
    "later-words",
    "lemmas",
    "tags",
    "features",
    "relations",
    "rare-words",
    "length",
    "lower-case-start",
    "no-end-mark",
    "unpaired-marks",
    "no-headword",
    "loose-headword",
    "guessed-headword",
    "capital-headword",
    "sequence",
    "opening-name",
    "rarity",
    "once-in-corpus",
    "local-names",
    "repeats",
    "awkwardness",
    "strangeness",
    "untypical",
]
# These depend on the corpus, and not on the sentence alone.
CORPUS_MEASURES = ("opening-name", "local-names", "once-in-corpus", "awkwardness", "strangeness", "untypical")


class Rule(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Breaks where its measure is outside `min`..`max`. Each unit outside costs the `penalty`.

    With neither bound given, `max` is 0.
    """

    measure: Measure
    reason: str
    list: tuple[str, ...] = ()
    pattern: str = ""
    rarer_than: Count = 3
    commoner_than: Count = 0
    min: Count = 0
    max: Count | None = None
    penalty: Share = 0
    hard: bool = False
    # It orders the sentences, but is not held against keeping one.
    preference: bool = False
    # The reason is given from this value up, and the praise, if there is one, up to that value.
    reason_from: Count = 0
    praise: str = ""
    praise_up_to: Count = 0
    praise_unless: tuple[str, ...] = ()  # The rules whose reasons it would contradict.

    @property
    def ceiling(self) -> float:
        return self.max if self.max is not None else math.inf if self.min else 0

    def __post_init__(self) -> None:
        if self.min > self.ceiling:
            raise ValueError("`min` is above `max`")
        try:
            regex.compile(self.pattern)
        except (regex.error, RecursionError) as error:
            raise ValueError(f"the pattern {self.pattern!r} is broken: {error}") from error


class Spread(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The global rules: what a sentence loses for each kept sentence that it resembles."""

    best: Annotated[int, msgspec.Meta(ge=1)] = 15
    duplicate: Share = 0.85
    genre: Share = 0.04
    period: Share = 0.03
    source: Share = 0.04
    sense: Share = 0.2
    context: Share = 0.08
    period_years: Annotated[int, msgspec.Meta(ge=1)] = 10


class Rules(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    version: Literal[1] = 1
    keep_above: Share = 0.5
    rules: dict[str, Rule] = {}
    spread: Spread = Spread()
    gdex: Formula | None = None


@cache
def default_rules(lang: str | None) -> Rules:
    return msgspec.convert(_defaults(lang), Rules)


def load_rules(path: Path, lang: str | None = None) -> Rules:
    """A `.toml` file changes the language's defaults. Any other file is a GDEX configuration."""
    if path.suffix.lower() != ".toml":
        return Rules(rules={"headword": default_rules(lang).rules["headword"]}, gdex=read_formula(path))
    try:
        changes = tomllib.loads(read_settings_text(path))
        return msgspec.convert(_merged(_defaults(lang), changes), Rules, strict=False)
    except (tomllib.TOMLDecodeError, msgspec.ValidationError, RecursionError) as error:
        raise LexlintError(f"{path}: these rules cannot be used: {error}.") from error


def are_applied(rules: Rules, trained: Rules, lang: str) -> bool:
    """Whether a model's rules have what the user has changed. The defaults may have changed since."""

    def holds(own: Any, default: Any, stored: Any) -> bool:
        if isinstance(own, dict) and isinstance(default, dict) and own != default:
            return isinstance(stored, dict) and all(holds(own[k], default.get(k), stored.get(k)) for k in own)
        return own in (default, stored)

    return holds(*map(msgspec.to_builtins, (rules, default_rules(lang), trained)))


def _defaults(lang: str | None) -> Any:
    return _merged(*settings_in("lexlint.examples.rules", "defaults", language_code(lang)))


def _merged(base: Any, changes: Any) -> Any:
    if isinstance(base, dict) and isinstance(changes, dict):
        return base | {key: _merged(base.get(key), value) for key, value in changes.items()}
    return changes
