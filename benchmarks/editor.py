"""Times `lexlint serve` through the protocol, as an editor would see it.

    python benchmarks/editor.py [DICTIONARY...] [--edits N]

With no file it generates TEI dictionaries of 1, 5 and 50 MB. All times are wall time, from writing a message
to having parsed the answer. A keystroke's time is until its diagnostics, less the debounce. Memory is the
server's resident set, on Linux.
"""

import argparse
import json
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from bisect import bisect_right
from itertools import count
from pathlib import Path

from lexlint.editing.workspace import DEBOUNCE

sys.path.append(str(Path(__file__).parents[1] / "tests"))
import dictionaries

SAMPLES = 60
RECORD_END = re.compile(r"</(?:entry|LexicalEntry|Synset)>")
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
        self.await_diagnostics()

    def position(self, offset):
        line = bisect_right(self.line_starts, offset) - 1
        return {"line": line, "character": offset - self.line_starts[line]}

    def edit(self, start, removed, text):
        self.version += 1
        place = {"start": start, "end": start | {"character": start["character"] + removed}}
        name = self.name | {"version": self.version}
        self.tell(
            "textDocument/didChange",
            {"textDocument": name, "contentChanges": [{"range": place, "text": text}]},
        )

    def at(self, method, position):
        return self.ask(f"textDocument/{method}", {"textDocument": self.name, "position": position})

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


def measure(path, edits):
    editor, rng = Editor(path), random.Random(0)
    ends = [found.span() for found in RECORD_END.finditer(editor.text)]
    chosen = [rng.choice(ends) for _ in range(SAMPLES)]
    in_text = [
        editor.position(max(editor.text.rfind(mark, 0, start) for mark in ("</", '"'))) for start, _ in chosen
    ]
    on_tags = [editor.position(editor.text.rfind("<", 0, start) + 1) for start, _ in chosen]
    print(f"{path.name}: {path.stat().st_size / 1e6:.1f} MB, {len(ends):,} entries")
    print(f"  first squiggles {milliseconds(editor.open):.0f} ms ({len(editor.diagnostics)} published)")
    start = time.perf_counter()
    while "still being" in editor.at("hover", on_tags[0])["contents"]["value"]:
        pass
    print(f"  hover figures {1000 * (time.perf_counter() - start):.0f} ms later")

    show("keystroke in an entry", keystrokes(editor, in_text, "x"))
    show("keystroke that breaks it", keystrokes(editor, in_text[:20], "<"))
    show(
        "keystroke between entries", keystrokes(editor, [editor.position(end) for _, end in chosen[:20]], "<")
    )
    for method, places in (("hover", on_tags), ("completion", on_tags), ("definition", in_text)):
        show(method, [milliseconds(editor.at, method, place) for place in places])
    requests(editor, on_tags)

    retraining, times = editor.send("workspace/executeCommand", {"command": "lexlint.retrain"}), []
    start = time.perf_counter()
    while retraining not in editor.answers:
        times.append(milliseconds(editor.at, "hover", rng.choice(on_tags)))
        time.sleep(0.01)
    show(f"hover while retraining ({time.perf_counter() - start:.1f} s)", times)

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
    editor.process.stdin.close()
    editor.process.wait()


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
        "status": (editor.command, "status", editor.name),
        "rank examples": (editor.command, "rankExamples", editor.name | {"range": ranges[0]}),
    }
    for label, call in slow_at_first.items():
        first = milliseconds(*call)
        show(f"{label} (first {first:.0f} ms)", [milliseconds(*call) for _ in range(5)])


def generated(folder, megabytes):
    """One entry in fifty has a stray ampersand, a doubled word or a dangling reference."""
    entries = round(megabytes * 1e6 / len(dictionaries.tei(1000)) * 1000)
    faults = [("<def>", "<def>& "), ("<def>a ", "<def>a the the "), ('target="#e', 'target="#x')]
    path = Path(folder, str(megabytes), f"generated-{megabytes}.tei")
    path.parent.mkdir()
    path.write_text(dictionaries.tei(entries, {n: faults[n % 3] for n in range(7, entries, 50)}), "utf-8")
    return path


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("paths", nargs="*", type=Path)
    parser.add_argument("--edits", type=int, default=10_000)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        for each in options.paths or (generated(scratch, size) for size in (1, 5, 50)):
            measure(each, options.edits)
