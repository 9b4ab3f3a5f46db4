"""Writes the vetted word lists in server/lexlint/checks/spelling/vetted from Debian's packages.

    vet_words.py [CODE...]

It needs the package hunspell, and those that are named in that folder's README.
"""

import gzip
import re
import subprocess
import sys
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

from spylls.hunspell import Dictionary

from lexlint.checks.spelling import built_in, vetted
from lexlint.checks.spelling.team_lists import forms_of

SHARE = Path("/usr/share")
HUNSPELL = {
    "da": "da_DK",
    "el": "el_GR",
    "es": "es_ES",
    "fr": "fr_FR",
    "hbs": "hr_HR sr_Latn_RS sr_RS",
    "hu": "hu_HU",
    "id": "id_ID",
    "lt": "lt_LT",
    "nl": "nl",
    "pl": "pl_PL",
    "pt": "pt_BR pt_PT",
    "ro": "ro_RO",
    "ru": "ru_RU",
    "sv": "sv_SE",
    "sw": "sw_TZ",
    "tr": "tr_TR",
}
# A dictionary whose affixes make more forms gives its stems, and the forms that texts use.
MOST_FORMS = 1_600_000
# SCOWL's sizes. A spelling checker has the first; the second has the words of unabridged dictionaries.
USUAL, RARE = 60, 80


def from_hunspell(code: str) -> Iterator[str]:
    counted = [word for _, band in built_in.counted(code, "best") for word in band if word.isalpha()]
    for name in HUNSPELL[code].split():
        dictionary = Dictionary.from_files(str(SHARE / "hunspell" / name))
        forms = list(islice(forms_of(dictionary), MOST_FORMS))
        yield from forms if len(forms) < MOST_FORMS else forms[: len(dictionary.dic.words)]
        yield from accepted(name, counted)


def accepted(name: str, words: list[str]) -> set[str]:
    command = ["hunspell", "-G", "-i", "utf-8", "-d", name]
    run = subprocess.run(command, input="\n".join(words).encode(), capture_output=True, check=True)
    # Hunspell cuts a word at a letter that its language lacks.
    return set(run.stdout.decode(errors="ignore").split()).intersection(words)


def from_scowl(is_rare: bool) -> Iterator[str]:
    for path in (SHARE / "dict/scowl").iterdir():
        size, is_variant = int(path.suffix[1:]), bool(re.search("variant_[23]", path.name))
        if size <= RARE and (size > USUAL or is_variant) == is_rare and "abbreviations" not in path.name:
            text = path.read_text("utf-8")
            # English may leave out a loanword's accents.
            plain = unicodedata.normalize("NFD", text).encode("ascii", "ignore").decode()
            yield from (word for word in f"{text} {plain}".split() if "'" not in word)
    if is_rare:
        yield from forms_of(Dictionary.from_files(str(SHARE / "hunspell/en_GB")))


def from_tanglet() -> Iterator[str]:
    """A line has the word as on dice, and then its spellings if they differ. None shows its case."""
    with gzip.open(SHARE / "tanglet/gamedata/de/words", "rt", encoding="utf-8") as lines:
        words = [word.lower() for line in map(str.split, lines) for word in line[1:] or line]
    titles = [word.title() for word in words]
    known = {*built_in.gathered("de")}
    known |= accepted("de_DE", [word for word in words + titles if word not in known])
    return (
        title if title in known and word not in known else word
        for word, title in zip(words, titles, strict=True)
    )


def source(name: str) -> Iterable[str]:
    if name in HUNSPELL:
        return from_hunspell(name)
    if name == "de":
        return from_tanglet()
    return (
        set(from_scowl(is_rare=True)) - set(from_scowl(is_rare=False))
        if name == "en-rare"
        else from_scowl(is_rare=False)
    )


if __name__ == "__main__":
    for name in sys.argv[1:] or ["de", "en", "en-rare", *HUNSPELL]:
        parts = (part for form in source(name) for part in re.split("[-'’ ]", form))
        words = {unicodedata.normalize("NFC", part) for part in parts if part.isalpha()}
        size = vetted.path_of(name).write_bytes(vetted.packed(word for word in words if not word.isupper()))
        print(f"{name}: {len(words):,} words, {size:,} bytes", flush=True)
