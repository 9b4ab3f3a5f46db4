"""Helpers for the tests of stated rules."""

import json

from click.testing import CliRunner

from lexlint.cli import lexlint


def rule(context, assertion, name="ours", message="Keep our rule.", **more):
    keys = {"name": name, "message": message, "context": context, "assert": assertion} | more
    lines = (f"{key} = {json.dumps(value, ensure_ascii=False)}\n" for key, value in keys.items())
    return "[[rule]]\n" + "".join(lines)


def tei(*entries, head=""):
    return f'{head}<TEI xmlns="http://www.tei-c.org/ns/1.0"><text><body>\n{"".join(entries)}\n</body></text></TEI>'


def marked(finding):
    return finding.entry.data[finding.start : finding.end].decode()


def run(*arguments, code=0):
    result = CliRunner().invoke(lexlint, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == code, result.output
    return result
