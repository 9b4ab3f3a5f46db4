"""After any edits, the findings that depend on other entries are those of a cold check."""

import os
import random
import re

import numpy as np
import pytest

import wordnets
from dictionaries import headword, lift, tei
from lexlint.checks.links.catalogue import CHECKS
from lexlint.dictionary.document import Document
from lexlint.dictionary.opening import Dictionary
from lexlint.dictionary.settings import load_settings
from lexlint.editing.live import LiveDictionary
from lexlint.engine.checking import Examination, Options
from lexlint.facts import tables

SEEDS = range(int(os.environ.get("LEXLINT_FUZZ_SEEDS", "3")))
RECORD = re.compile(r"<(entry|LexicalEntry|Synset)\b.*?</\1>\n", re.DOTALL)
RELATION = re.compile(r"<(?:relation|SynsetRelation) [^>]*>|<xr.*?</xr>")
# Values that may take each other's place.
ALIKE = [
    r'(?:target|synset|ref|id)="#?([^"]*)',
    r'(?:target|ref)="#?([^"]*)',
    r'(?:relType|relation type)="([^"]*)',
    r'(?:partOfSpeech="|info value="|<pos>)(\w+)',
    r'(?:writtenForm="|"qaa"><text>|<orth>|<ref[^>]*>)(\w+)',
    r'(?:<Definition>|<quote>|<gloss lang="en"><text>)([^<]*)',
    r'ili="([^"]*)',
]


def ordered_lift():
    def related(n):
        steps = [("Whole", n // 2)] * (n > 0) + [("Part", k) for k in (2 * n, 2 * n + 1) if 0 < k < 60]
        written = "".join(f'<relation type="{kind}" ref="s{to}"/>' for kind, to in steps)
        return lambda text: re.sub(r'(gloss lang="en"><text>)[^<]*', rf"\1{'abc'[n % 3]}", text).replace(
            "</sense>", f"{written}</sense>"
        )

    return lift(60, {n: related(n) for n in range(60)})


def linked_tei():
    def linked(n):
        links = (
            f'<ref target="#e{n ^ 1}">{headword(n ^ 1)}</ref></xr><xr type="ant"><ref>{headword(n ^ 2)}</ref>'
        )
        return lambda text: re.sub("<ref.*</ref>", links, text)

    return tei(120, {n: linked(n) for n in range(120)})


def edited(rng, text):
    def some(pattern, group=0):
        return rng.choice([each.span(group) for each in re.finditer(pattern, text)] or [(0, 0)])

    kind = rng.randrange(10)
    if kind < 6:
        pattern = rng.choice([each for each in ALIKE if re.search(each, text)])
        return *some(pattern, 1), text[slice(*some(pattern, 1))] + rng.choice(["", "", "", "'", "<"])
    pattern = RELATION if kind < 8 else RECORD
    start, end = some(pattern)
    copy = text[slice(*some(pattern))].replace("</text>", rng.choice(["", "'"]) + "</text>", 1)
    return (start, end, "") if kind % 2 else (end, end, copy)


def described(findings):
    return sorted(
        (
            f.entry.document.path.name,
            f.entry.start + f.start,
            f.pattern,
            f.score,
            f.reason,
            f.twin.data if f.twin else b"",
        )
        for f in findings
    )


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(
    ("make", "name"), [(lambda: wordnets.tree(60), "wn-lmf"), (ordered_lift, "lift"), (linked_tei, "tei")]
)
def test_edits_give_the_findings_of_a_cold_check(tmp_path, monkeypatch, make, name, seed):
    monkeypatch.setattr(tables, "_MOST_RECENT", 25)
    (tmp_path / "lexlint.toml").write_text(
        f"select = {[each.name for each in CHECKS]}\nthreshold = 4", "utf-8"
    )
    settings, rng, whole = load_settings(tmp_path), random.Random(f"{name} {seed}"), make()
    dialect = next(each for each in settings.dialects if each.name == name)
    records, texts = list(RECORD.finditer(whole)), [whole]
    if seed % 2:  # Two files, which share a record.
        first, middle, last = records[0].start(), records[20], records[-1].end()
        texts = [whole[: middle.end()] + whole[last:], whole[:first] + whole[middle.start() :]]

    def read():
        documents = [Document(tmp_path / f"{n}.xml", text.encode(), dialect) for n, text in enumerate(texts)]
        for document in documents:
            document.check_syntax(is_well_formed=False)
        return Dictionary(documents, settings)

    live, undo, seen = LiveDictionary(read()), [], set()
    for _ in range(50):
        if undo and rng.random() < 0.3:
            number, start, end, new = undo.pop()
        else:
            number = rng.randrange(len(texts))
            start, end, new = edited(rng, texts[number])
            undo.append((number, start, start + len(new), texts[number][start:end]))
        texts[number] = texts[number][:start] + new + texts[number][end:]
        live.replace(live.dictionary.documents[number], start, end, new.encode())
        if rng.random() < 0.6:
            live.refresh()
            found = [each for document in live.dictionary.documents for each in live.findings_in(document)]
            assert described(found) == described(
                Examination(read(), Options(), model=live.context.model).findings()
            )
            seen |= {each.check for each in found}
    assert len(seen) > 2


def test_a_table_finds_keys_that_crowd_together():
    keys = np.array([*range(50), 7, 2**64 - 2], np.uint64)
    table = tables.Table(lambda block: {}, lambda: {"key": keys, "owner": np.arange(len(keys))})
    asked = np.array([7, 49, 50, 2**64 - 2, 2**64 - 1], np.uint64)
    assert table.counts(asked).tolist() == [2, 1, 0, 1, 0]
    assert table.owners(asked) == {7, 49, 50, 51}
