"""No message takes the server down, and every request gets the answer that LSP 3.17 prescribes."""

import json
import random
import subprocess
import sys

import pytest

import dictionaries


class Wire:
    def __init__(self, process):
        self.process = process

    def send(self, body):
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        self.process.stdin.flush()

    def tell(self, method, params=None, **more):
        self.send(json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode())

    def answer(self):
        while True:
            length = int(self.process.stdout.readline().split()[1])
            message = json.loads(self.process.stdout.read(length + 2))
            if "method" not in message:
                return message

    def ask(self, method, params=None):
        """The error's code, or else the result."""
        self.tell(method, params, id=1)
        answer = self.answer()
        return answer["error"]["code"] if "error" in answer else answer["result"]


@pytest.fixture
def wire(tmp_path):
    with (
        (tmp_path / "log").open("wb") as log,
        subprocess.Popen(
            [sys.executable, "-m", "lexlint", "serve"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=log,
        ) as process,
    ):
        yield Wire(process)


def test_the_life_cycle(wire):
    assert wire.ask("textDocument/hover", {}) == -32002
    assert wire.ask("initialize", {"capabilities": {}})["capabilities"]["positionEncoding"] == "utf-16"
    assert wire.ask("initialize", {"capabilities": {}}) == -32600
    assert wire.ask("no/such", {"a b": 1}) == wire.ask("$/no") == -32601
    assert wire.ask("textDocument/hover", {"position": "here"}) == -32602
    assert wire.ask("workspace/executeCommand", {"command": "lexlint.status", "arguments": [7]}) == -32602
    assert wire.ask("workspace/executeCommand", {"command": "other"}) == -32803
    for body, code in [(b"{", -32700), (b"\xff\xfe{", -32700), (b"[]", -32600), (b"[" * 100_000, -32700)]:
        wire.send(body)
        assert wire.answer()["error"]["code"] == code
    assert wire.ask("shutdown") is None
    assert wire.ask("textDocument/hover", {}) == -32600
    wire.tell("exit")
    assert wire.process.wait() == 0


def test_libraries_can_neither_wait_on_the_protocols_input_nor_write_into_its_output():
    script = """
import os
from lexlint.lsp.streams import private_streams
given, taken = private_streams()
os.write(1, b"stray" + os.read(0, 9))
taken.write(given.read())
taken.flush()
"""
    run = subprocess.run([sys.executable, "-c", script], input=b"a\r\n\x1ab\n", capture_output=True)
    assert (run.stdout, run.stderr) == (b"a\r\n\x1ab\n", b"stray")


def test_exit_without_shutdown_is_a_failure(wire):
    wire.tell("exit")
    assert wire.process.wait() == 1


def test_requests_anywhere_in_a_mangled_text_get_an_answer(wire, tmp_path):
    rng, text = random.Random(0), dictionaries.tei(60).replace("fern", "f\U0001d11ern")
    name = {"uri": (tmp_path / "never saved.tei").as_uri()}
    wire.ask("initialize", {"capabilities": {"general": {"positionEncodings": ["utf-8"]}}})
    wire.tell(
        "textDocument/didOpen", {"textDocument": name | {"languageId": "xml", "version": 1, "text": text}}
    )
    wire.tell("$/cancelRequest", {"id": 99})
    wire.tell(
        "textDocument/didChange", {"textDocument": {"uri": "file:///%00", "version": 1}, "contentChanges": []}
    )

    def position(line):
        return {"line": line, "character": rng.choice([rng.randrange(50), rng.randrange(12), 2**31 - 1])}

    for version in range(2, 200):
        line = rng.randrange(3, 950)
        place = {"start": position(line), "end": position(line + rng.choice([0, 0, 0, 1]))}
        change = {
            "range": place,
            "text": rng.choice(["<", "\ud800", "\0", "<!--", "</entry>", '"', "", "<a>"]),
        }
        wire.tell(
            "textDocument/didChange",
            {"textDocument": name | {"version": version}, "contentChanges": [change]},
        )
        for method in ("hover", "completion", "definition", "codeAction", "documentSymbol"):
            params = {"textDocument": name, "position": position(line + rng.randrange(3)), "range": place}
            params |= {"context": {"diagnostics": [], "triggerKind": 1}}
            assert not isinstance(wire.ask(f"textDocument/{method}", params), int)
    assert wire.ask("workspace/executeCommand", {"command": "lexlint.findings"})
    for uri in ("untitled:1", "file:///%00", "", "file://[", "git:/a.tei?ref=HEAD"):
        assert wire.ask("textDocument/hover", {"textDocument": {"uri": uri}, "position": position(0)}) is None
    assert "Traceback" not in (tmp_path / "log").read_text()
