"""Times `lexlint serve` through the protocol, as an editor would see it.

    python benchmarks/editor.py DICTIONARY... [--edits N] [--only-opening] [--pinned N]

Each file must have a finding. It is opened where it lies, so with the other parts of its dictionary, and
nothing is written. Times are wall time, from writing a message to having parsed the answer. A keystroke's
time is until its diagnostics, less the debounce. The paste puts back a megabyte of entries that was cut
from the file. CPU time and memory are the server's, on Linux.
"""

import argparse
import json
import os
import random
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from bisect import bisect_right
from itertools import count, cycle
from pathlib import Path

from lexlint.dictionary.opening import dictionary_around
from lexlint.editing.refreshing import DEBOUNCE
from lexlint.engine.guide import guide_of

SAMPLES, PASTE_BYTES = 60, 1_000_000
RECORD_END = re.compile(r"</(?:entry|entryFree|LexicalEntry|Synset)>")
CAPABILITIES = {
    "general": {"positionEncodings": ["utf-32"]},
    "textDocument": {
        "publishDiagnostics": {"relatedInformation": True},
        "documentSymbol": {"hierarchicalDocumentSymbolSupport": True},
        "codeAction": {
            "codeActionLiteralSupport": {"codeActionKind": {"valueSet": []}},
            "resolveSupport": {"properties": ["edit"]},
        },
    },
}


class Editor:
    def __init__(self, path):
        self.process = subprocess.Popen(
            [sys.executable, "-m", "lexlint", "serve"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        self.text, self.name = path.read_text("utf-8-sig"), {"uri": path.resolve().as_uri()}
        self.line_starts = [0, *(found.end() for found in re.finditer("\n", self.text))]
        self.ids, self.version, self.answers, self.diagnostics = count(1), 1, {}, []
        options = {"views": True, "examplePanel": True}
        self.ask("initialize", {"capabilities": CAPABILITIES, "initializationOptions": options})
        self.tell("initialized", {})

    def tell(self, method, params, **more):
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        self.process.stdin.flush()

    def read(self):
        length = int(self.process.stdout.readline().split()[1])
        message = json.loads(self.process.stdout.read(length + 2))
        if message.get("method") == "window/showMessage" and message["params"]["type"] == 1:
            sys.exit(message["params"]["message"])
        if "method" not in message:
            self.answers[message["id"]] = message
        return message

    def send(self, method, params):
        self.tell(method, params, id=(number := next(self.ids)))
        return number

    def ask(self, method, params):
        number = self.send(method, params)
        while number not in self.answers:
            self.read()
        answer = self.answers.pop(number)
        assert "error" not in answer, answer
        return answer["result"]

    def command(self, name, argument):
        return self.ask("workspace/executeCommand", {"command": f"lexlint.{name}", "arguments": [argument]})

    def await_diagnostics(self):
        while (params := self.read().get("params", {})).get("version") != self.version:
            pass
        self.diagnostics = params["diagnostics"]

    def open(self):
        item = self.name | {"languageId": "xml", "version": 1, "text": self.text}
        self.tell("textDocument/didOpen", {"textDocument": item})
        while not self.diagnostics:  # Findings may come in from the top of the file down.
            self.await_diagnostics()

    def wait_while(self, *activities):
        """With none named, until every finding is in."""
        while (now := self.command("summary", {})["activity"]) and (now in activities or not activities):
            time.sleep(0.02)

    def position(self, offset):
        line = bisect_right(self.line_starts, offset) - 1
        return {"line": line, "character": offset - self.line_starts[line]}

    def edit(self, start, removed, text):
        self.replace({"start": start, "end": start | {"character": start["character"] + removed}}, text)

    def replace(self, place, text):
        self.version += 1
        name = self.name | {"version": self.version}
        self.tell(
            "textDocument/didChange",
            {"textDocument": name, "contentChanges": [{"range": place, "text": text}]},
        )

    def at(self, method, position):
        return self.ask(f"textDocument/{method}", {"textDocument": self.name, "position": position})

    def cpu_seconds(self):
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().split()
        return (int(fields[13]) + int(fields[14])) / os.sysconf("SC_CLK_TCK")

    def close(self):
        self.process.stdin.close()
        self.process.wait()

    def megabytes(self):
        return (
            int(re.search(r"VmRSS:\s*(\d+)", Path(f"/proc/{self.process.pid}/status").read_text())[1]) / 1024
        )


def milliseconds(work, *arguments):
    start = time.perf_counter()
    work(*arguments)
    return 1000 * (time.perf_counter() - start)


def show(label, times):
    times = sorted(times)
    median, p95 = statistics.median(times), times[int(0.95 * (len(times) - 1))]
    print(f"  {label:32} median {median:7.1f}  p95 {p95:7.1f} ms")


def keystrokes(editor, places, typed):
    """Each is typed and then deleted, so the text is as it was."""
    for place in places:
        for removed, text in ((0, typed), (1, "")):
            start = time.perf_counter()
            editor.edit(place, removed, text)
            editor.await_diagnostics()
            yield 1000 * (time.perf_counter() - start - DEBOUNCE)
            editor.wait_while()


def stages(editor, *steps):
    """Each is timed from the start of the first."""
    start, cpu = time.perf_counter(), editor.cpu_seconds()
    for label, step in steps:
        step()
        print(f"  {label:32} {time.perf_counter() - start:6.2f} s  (CPU {editor.cpu_seconds() - cpu:.2f} s)")


def paste(editor, ends):
    start, length = ends[len(ends) // 4][1], PASTE_BYTES * len(editor.text) / len(editor.text.encode())
    end = next((end for _, end in ends if end - start >= length), ends[-1][1])
    text, first = editor.text[start:end], editor.position(start)
    editor.replace({"start": first, "end": editor.position(end)}, "")
    editor.await_diagnostics()
    editor.wait_while()
    stages(
        editor,
        (f"paste of {len(text.encode()) / 1e6:.1f} MB: sent", lambda: editor.edit(first, 0, text)),
        ("  first squiggles", editor.await_diagnostics),
        ("  all but spelling", lambda: editor.wait_while("reading", "checking")),
        ("  all findings", editor.wait_while),
    )


def measure(path, edits, only_opening):
    editor, rng = Editor(path), random.Random(0)
    ends = [found.span() for found in RECORD_END.finditer(editor.text)]
    chosen = [rng.choice(ends) for _ in range(SAMPLES)]
    in_text = [
        editor.position(max(editor.text.rfind(mark, 0, start) for mark in ("</", '"'))) for start, _ in chosen
    ]
    on_tags = [editor.position(editor.text.rfind("<", 0, start) + 1) for start, _ in chosen]
    print(f"{path.name}: {path.stat().st_size / 1e6:.1f} MB, {len(ends):,} entries")

    def await_figures():
        while "still being" in editor.at("hover", on_tags[0])["contents"]["value"]:
            pass

    stages(
        editor,
        ("first squiggles", editor.open),
        ("all but spelling", lambda: editor.wait_while("reading", "reading the other files", "checking")),
        ("all findings", editor.wait_while),
        ("the hover's figures", await_figures),
    )
    print(f"  {editor.command('summary', {})['findings']:,} findings")
    paste(editor, ends)
    if only_opening:
        return editor.close()

    cpu = editor.cpu_seconds()
    show("keystroke in an entry", keystrokes(editor, in_text, "x"))
    print(f"  {'  its CPU time':32} mean   {500 * (editor.cpu_seconds() - cpu) / SAMPLES:7.1f} ms")
    show("keystroke that breaks it", keystrokes(editor, in_text[:20], "<"))
    show(
        "keystroke between entries", keystrokes(editor, [editor.position(end) for _, end in chosen[:20]], "<")
    )
    for method, places in (("hover", on_tags), ("completion", on_tags), ("definition", in_text)):
        show(method, [milliseconds(editor.at, method, place) for place in places])
    requests(editor, on_tags)

    checking, times = editor.send("workspace/executeCommand", {"command": "lexlint.checkWorkspace"}), []
    start = time.perf_counter()
    while checking not in editor.answers:
        times.append(milliseconds(editor.at, "hover", rng.choice(on_tags)))
        time.sleep(0.01)
    show(f"hover while reading anew ({time.perf_counter() - start:.1f} s)", times)

    memory = []
    for number in range(edits // 2):
        if number % max(edits // 10, 1) == 0:
            memory.append(editor.megabytes())
        place = editor.position(editor.text.rfind("<", 0, rng.choice(ends)[0]))
        for removed, text in ((0, rng.choice("<xé ")), (1, "")):
            editor.edit(place, removed, text)
            editor.at("hover", place)  # A request does not wait for the debounce.
    sizes = ", ".join(f"{each:.0f}" for each in [*memory, editor.megabytes()])
    print(f"  memory over {edits:,} edits: {sizes} MB")
    editor.close()


def requests(editor, places):
    actions = []

    def code_actions(place):
        params = {"textDocument": editor.name, "range": place, "context": {"diagnostics": []}}
        actions.extend(editor.ask("textDocument/codeAction", params))

    ranges = [{"start": place, "end": place} for place in places]
    found = [each["range"] for each in editor.diagnostics[:SAMPLES]]
    show("code actions", [milliseconds(code_actions, place) for place in found or ranges])
    for scope in ("here", "everywhere"):
        if repairs := [each for each in actions if each.get("data", {}).get("scope") == scope][:10]:
            show(
                f"repair {scope}", [milliseconds(editor.ask, "codeAction/resolve", each) for each in repairs]
            )
    slow_at_first = {
        "outline": (editor.ask, "textDocument/documentSymbol", {"textDocument": editor.name}),
        "findings": (editor.command, "findings", {}),
        "next finding": (editor.command, "nextFinding", {}),
        "status": (editor.command, "status", editor.name),
        "rank examples": (editor.command, "rankExamples", editor.name | {"range": ranges[0]}),
    }
    for label, call in slow_at_first.items():
        first = milliseconds(*call)
        show(f"{label} (first {first:.0f} ms)", [milliseconds(*call) for _ in range(5)])


def with_pinned_rules(path, number, folder):
    """A copy, with the rules of its own guide. If it has too few, they are repeated in other words."""
    dictionary = dictionary_around(path, {})
    for each in [*dictionary.paths, *path.parent.glob("lexlint.toml"), *path.parent.glob("*.lift-ranges")]:
        shutil.copyfile(each, folder / each.name)
    rules = [line.guideline for line in guide_of(dictionary).lines if line.rule]
    with (folder / "lexlint.toml").open("a", encoding="utf-8") as settings:
        for n, rule in zip(range(number), cycle(rules)):
            assertion = rule.assertion + " or false()" * (n // len(rules))
            table = {"name": f"rule-{n}", "message": rule.words, "context": rule.context, "assert": assertion}
            lines = (f"{key} = {json.dumps(value, ensure_ascii=False)}\n" for key, value in table.items())
            settings.write("\n[[rule]]\n" + "".join(lines))
    print(f"{number} pinned rules, {min(number, len(rules))} of them different")
    return folder / path.name


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("paths", nargs="+", type=Path)
    parser.add_argument("--edits", type=int, default=1_000)
    parser.add_argument("--only-opening", action="store_true", help="and the paste")
    parser.add_argument("--pinned", type=int, default=0, metavar="N", help="pin so many rules, in a copy")
    options = parser.parse_args()
    for each in options.paths:
        with tempfile.TemporaryDirectory() as scratch:
            opened = with_pinned_rules(each, options.pinned, Path(scratch)) if options.pinned else each
            measure(opened, options.edits, options.only_opening)
