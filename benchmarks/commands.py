"""Times every dictionary command, as a whole process, beside a bare lxml parse, jing and `wn validate`.

    python benchmarks/commands.py [--real DICTIONARY...] [--wordnet FILE] [--huge] [--only WORD]

Inputs are generated, apart from those named. Each figure is the best of three runs. A peer that is
not installed is left out. `editor.py` times the language server, and `example_filter.py` the examples.
"""

import argparse
import os
import random
import re
import shutil
import subprocess
import sys
import tempfile
import time
from importlib.util import find_spec
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
from dictionaries import NOUNS, headword, tei, wordnet

LEXLINT = [sys.executable, "-m", "lexlint"]
PARSE = "import sys, pathlib, lxml.etree as e; p = pathlib.Path(sys.argv[1]); "
PARSE += "[e.parse(f) for f in (p.iterdir() if p.is_dir() else [p])]"
ENTRIES_IN_A_MEGABYTE = 2600
SLIPS = [('"trans"', '"trnas"'), ("<def>", "<def> "), ("<orth>", "<orth>("), ('"#e', '"#x')]
SCHEMA = """default namespace = "http://www.tei-c.org/ns/1.0"
start = element TEI { element teiHeader { any }, element text { element body { entry+ } } }
any = (element * { any } | attribute * { text } | text)*
attributes = attribute * { text }*
entry = element entry {
  attribute xml:id { text }, element form { attributes, element orth { text } },
  element gramGrp { element pos { text } },
  element sense {
    element cit { attributes, element quote { text } }, element def { text },
    element xr { element ref { attributes, text } } } }
"""
WORDNET_DOCTYPE = '<!DOCTYPE LexicalResource SYSTEM "http://globalwordnet.github.io/schemas/WN-LMF-1.0.dtd">'


def regular(megabytes):
    count = round(megabytes * ENTRIES_IN_A_MEGABYTE)
    return tei(count, {n: SLIPS[n // 400 % len(SLIPS)] for n in range(0, count, 400)})


def mixed(megabytes):
    """Running text with inline elements, so that nearly every entry has a shape of its own."""
    rng = random.Random(1)
    inline = ["foreign", "gloss", "ref", "emph", "bibl", "usg", "hi", "etym"]

    def prose():
        names = rng.choices(inline, [30, 20, 40, 8, 4, 2, 1, 0.3], k=rng.randint(2, 9))
        return "".join(f"{' '.join(rng.sample(NOUNS, 3))} <{n}>{rng.choice(NOUNS)}</{n}>, " for n in names)

    def entry(number):
        senses = "".join(f"\n  <sense>{prose()}etc.</sense>" for _ in range(rng.randint(1, 5)))
        return f"<entry><form><orth>{headword(number)}</orth></form>{senses}\n</entry>\n"

    return f"<TEI><text><body>\n{''.join(map(entry, range(megabytes * 1200)))}</body></text></TEI>"


def without_outside_relations(text):
    """`wn validate` fails on a reference to outside the file."""
    ids = set(re.findall(r' id="([^"]*)"', text))
    kept = re.sub(r'<\w+Relation [^>]*target="([^"]*)"[^>]*/>', lambda m: m[0] * (m[1] in ids), text)
    return re.sub(r"<!DOCTYPE[^>]*>", "", kept).replace("?>\n", f"?>\n{WORDNET_DOCTYPE}\n", 1)


def generate(folder, arguments):
    texts = {f"{size} MB": regular(size) for size in (1, 5, 50, *[500] * arguments.huge)}
    texts |= {"mixed 5 MB": mixed(5), "mixed 50 MB": mixed(50)}
    source = arguments.wordnet.read_text("utf-8") if arguments.wordnet else wordnet(15_000)
    texts["wordnet"] = without_outside_relations(source)
    for name, text in texts.items():
        (folder / f"{name}.xml").write_text(text, "utf-8")
    (folder / "14,000 files").mkdir()
    for n, entry in enumerate(
        re.findall(r"<entry.*?</entry>", regular(14_000 / ENTRIES_IN_A_MEGABYTE), re.S)
    ):
        (folder / "14,000 files" / f"{n}.xml").write_text(f"<TEI><text><body>{entry}</body></text></TEI>")
    (folder / "schema.rnc").write_text(SCHEMA)


def measure(command, folder):
    """Seconds and megabytes."""
    runs = []
    for _ in range(3):
        start = time.perf_counter()
        child = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, cwd=folder)
        _, status, usage = os.wait4(child.pid, 0)
        if os.waitstatus_to_exitcode(status) not in (0, 1):
            sys.exit(f"failed: {command}")
        runs.append((time.perf_counter() - start, usage.ru_maxrss / 1024))
    return min(runs)


def commands_for(path, is_generated):
    commands = {
        "lxml parse": [sys.executable, "-c", PARSE, path],
        "check --select structure": [*LEXLINT, "check", path, "--select", "structure"],
        "check": [*LEXLINT, "check", path],
    }
    if path.stem == "wordnet" and find_spec("wn"):
        commands["wn validate"] = [sys.executable, "-m", "wn", "--dir", ".", "validate", path]
    if is_generated and path.stem in ("1 MB", "5 MB", "50 MB"):
        if shutil.which("jing"):
            commands["jing"] = ["jing", "-c", "schema.rnc", path]
        for form in ("json", "sarif", "csv", "html"):
            commands[f"check --format {form}"] = [*LEXLINT, "check", path, "--format", form]
        commands["check --method logprob"] = [*LEXLINT, "check", path, "--method", "logprob"]
        commands["train"] = [*LEXLINT, "train", path, "--output", "m.lexmodel"]
        commands["check --model"] = [*LEXLINT, "check", path, "--model", "m.lexmodel"]
        commands |= {name: [*LEXLINT, name, path] for name in ("fix", "inventory")}
        commands |= {name: [*LEXLINT, name, path, path] for name in ("compare", "evaluate")}
        commands["Python api.check"] = [
            sys.executable,
            "-c",
            f"from lexlint import api; api.check({str(path)!r})",
        ]
    return commands


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--real", nargs="*", type=Path, default=[])
    parser.add_argument("--wordnet", type=Path)
    parser.add_argument("--huge", action="store_true", help="add a 500 MB dictionary")
    parser.add_argument("--only", default="", help="only the inputs with this in their name")
    parser.add_argument("--generate-into", type=Path, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.generate_into:
        return generate(arguments.generate_into, arguments)
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        # In a process of its own, since a child's peak memory starts from its parent's.
        subprocess.run([sys.executable, *sys.argv, "--generate-into", folder], check=True)
        generated = sorted(path for path in folder.iterdir() if path.suffix != ".rnc")
        for words in ("--help", "explain", "decisions list"):
            print(f"{words:45} {measure([*LEXLINT, *words.split()], folder)[0]:6.2f} s", flush=True)
        for path in [*generated, *map(Path.resolve, arguments.real)]:
            floor = None
            for name, command in (
                commands_for(path, path in generated).items() if arguments.only in path.name else ()
            ):
                seconds, megabytes = measure(command, folder)
                floor = floor or seconds
                print(
                    f"{path.stem:18} {name:26} {seconds:6.2f} s {megabytes:6.0f} MB {seconds / floor:5.1f} x",
                    flush=True,
                )


if __name__ == "__main__":
    main()
