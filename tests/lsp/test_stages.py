"""What the editor does first, and what it defers. It runs in this process, so that work can be held up."""

import asyncio
import random
import threading
from collections import Counter

import pytest

import dictionaries
from lexlint.dictionary.opening import dictionary_around
from lexlint.editing import deciding, first_look, loading
from lexlint.editing.workspace import Workspace
from lexlint.engine import catalogue
from lexlint.engine.checking import Examination, Options
from lexlint.findings import Finding
from lexlint.kinds.rule import Check, Rule
from lexlint.scoring import Evidence


class Listener:
    def __init__(self):
        self.failures = []

    def changed(self, paths):
        pass

    def failed(self, message):
        self.failures.append(message)


@pytest.fixture
def gate(monkeypatch):
    """Adds a slow rule that waits for the gate. It reports “zzz” wherever more than one entry has it."""
    opened = threading.Event()

    def holders(blocks):
        entries = (block.entry(n) for block in blocks for n in range(len(block)))
        return Counter(entry.owner for entry in entries if b"zzz" in entry.data)

    evidence = Evidence("certain")

    class Slow(Rule):
        is_slow = True

        def survey(self, blocks):
            opened.wait(30)
            self.holders = holders(blocks)

        def follow(self, old, new):
            self.holders = self.holders - holders(old) + holders(new)
            return list(self.holders)

        def find(self, block):
            opened.wait(30)
            for entry in map(block.entry, range(len(block))):
                if (at := entry.data.find(b"zzz")) >= 0 and len(self.holders) > 1:
                    yield Finding(entry, at, at + 3, evidence, "zzz", "Asleep.")

    monkeypatch.setitem(catalogue.CHECKS, "asleep", Check("asleep", "text", "", (Slow,)))
    yield opened
    opened.set()


@pytest.fixture
async def workspace():
    made = Workspace(Listener())
    yield made
    assert made.listener.failures == []


def replace(workspace, path, old, new, after):
    buffer = workspace.buffers[path]
    start = buffer.data.index(old.encode(), buffer.data.index(after.encode()))
    workspace.edit(buffer, start, start + len(old), new.encode())


async def checks_in(workspace, path):
    file = await workspace.ready(path)
    return Counter(each.check for each in file.live.findings_in(file.document))


async def assert_ends_as_cold(workspace, path):
    def described(findings):
        return sorted((each.entry.start + each.start, each.pattern, each.score) for each in findings)

    await asyncio.wait_for(workspace.finished(), 60)
    file = workspace.files[path]
    cold = dictionary_around(path, {path: bytes(file.document.data)})
    expected = Examination(cold, Options(), model=file.live.context.model).findings()
    assert described(each for row in file.live.patterns() for each in row) == described(expected)
    assert workspace.activity() == ""


async def test_a_slow_rule_holds_up_neither_the_first_findings_nor_a_keystroke(
    workspace, gate, tmp_path, unwrapped
):
    path, asleep = tmp_path / "a.tei", ("<def>a ", "<def>a zzz ")
    workspace.open(path, dictionaries.tei(changes={3: asleep, 4: asleep, 5: asleep, 7: unwrapped}).encode())
    assert await checks_in(workspace, path) == {"misplaced-element": 1}
    replace(workspace, path, "<def>", "<def>& ", after='id="e4"')
    assert await checks_in(workspace, path) == {"misplaced-element": 1, "syntax-error": 1}
    assert workspace.activity(path) == "checking the spelling"
    gate.set()
    await assert_ends_as_cold(workspace, path)
    assert (await checks_in(workspace, path))["asleep"] == 2

    gate.clear()
    replace(workspace, path, "<def>", "<def>& ", after='id="e9"')
    replace(workspace, path, "zzz ", "", after='id="e5"')
    assert (await checks_in(workspace, path))["syntax-error"] == 2
    gate.set()
    await assert_ends_as_cold(workspace, path)
    assert (await checks_in(workspace, path))["asleep"] == 0


@pytest.mark.parametrize("seed", range(4))
async def test_edits_made_while_slow_rules_run_end_as_a_cold_check(workspace, gate, tmp_path, seed):
    path, rng = tmp_path / "a.tei", random.Random(seed)
    workspace.open(path, dictionaries.tei(80, dict.fromkeys([1, 2], ("<def>", "<def>zzz "))).encode())
    await workspace.ready(path)
    for _ in range(40):
        buffer = workspace.buffers[path]
        start, end = rng.choice(buffer.file.document.spans.tolist())
        old = bytes(buffer.data[start:end])
        new = [b"", old + old, old.replace(b"<def>", b"<def>zzz "), old.replace(b"zzz ", b"")]
        workspace.edit(buffer, start, end, rng.choice(new))
        rng.choice([gate.set, gate.clear, workspace.refresh, workspace.refresh])()
        await asyncio.sleep(rng.choice([0, 0.01]))
    gate.set()
    await assert_ends_as_cold(workspace, path)


async def test_a_paste_is_examined_a_slice_at_a_time_without_reading_the_rest_again(
    workspace, tmp_path, unwrapped
):
    path, whole = tmp_path / "a.tei", dictionaries.tei(1200, dict.fromkeys([300, 1100], unwrapped))
    start, end = whole.index('<entry xml:id="e200"'), whole.index("</body>")
    workspace.open(path, (whole[:start] + whole[end:]).encode())
    file = await workspace.ready(path)
    workspace.edit(workspace.buffers[path], start, start, whole[start:end].encode())
    workspace.refresh()
    assert workspace.activity(path) == "checking"
    assert [
        each.entry.key for each in file.live.findings_in(file.document) if each.family == "structure"
    ] == ["e300"]
    await assert_ends_as_cold(workspace, path)
    assert workspace.files[path] is file


async def test_the_findings_of_a_large_file_come_in_from_the_top(workspace, tmp_path, unwrapped):
    path, counts = tmp_path / "a.tei", []
    workspace.listener.changed = lambda paths: counts.extend(
        workspace.files[each].live.count_in(workspace.files[each].document) for each in paths
    )
    workspace.open(path, dictionaries.tei(3000, {7: unwrapped, 2990: ("<def>", "<def>& ")}).encode() + b"<")
    await assert_ends_as_cold(workspace, path)
    assert (counts[0], counts[-1]) == (2, 3)


async def test_a_part_of_a_large_dictionary_is_shown_before_the_others_are_read(
    workspace, tmp_path, unwrapped, monkeypatch
):
    whole, others_read = dictionaries.tei(400, {7: unwrapped, 9: ("#e14", "#gone")}), threading.Event()
    first, middle, last = whole.index("<entry"), whole.index('<entry xml:id="e200"'), whole.index("</body>")
    path = tmp_path / "a.tei"
    path.write_text(whole[:middle] + whole[last:])
    (tmp_path / "b.tei").write_text(whole[:first] + whole[middle:])
    monkeypatch.setattr(first_look, "_MUCH_BYTES", 20_000)
    monkeypatch.setattr(
        loading,
        "dictionary_around",
        lambda *given: others_read.wait(30) and dictionary_around(*given),
    )
    workspace.open(path, path.read_bytes())
    # References into the other part are not taken for dangling.
    assert await checks_in(workspace, path) == {"misplaced-element": 1}
    assert workspace.activity(path) == "reading the other files"
    replace(workspace, path, "<def>", "<def>& ", after='id="e4"')
    assert (await checks_in(workspace, path))["syntax-error"] == 1
    others_read.set()
    await assert_ends_as_cold(workspace, path)
    assert await checks_in(workspace, path) == {
        "misplaced-element": 1,
        "syntax-error": 1,
        "dangling-reference": 1,
    }
    assert workspace.files[path].live.context.model.counts.entries == 400


async def test_a_decision_counts_what_it_hid_though_the_dictionary_is_read_again(
    workspace, tmp_path, unwrapped, monkeypatch
):
    (path := tmp_path / "a.tei").write_text(dictionaries.tei(900, dict.fromkeys([7, 8], unwrapped)), "utf-8")
    workspace.open(path, path.read_bytes())
    await workspace.ready(path)
    await asyncio.wait_for(workspace.finished(), 60)
    file = workspace.files[path]
    # A dictionary that has given way to a new reading is not told of changes.
    monkeypatch.setattr(workspace.loader, "follow_project_files", lambda: None)
    finding = file.live.findings_in(file.document)[0]
    step = await deciding.decide(workspace, file, finding, "intended-everywhere")
    assert step.message.startswith("Hid 2 findings.")
