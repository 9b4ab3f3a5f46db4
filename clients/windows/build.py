"""Builds lexlint for a Windows computer that has no Python, from any system.

    python clients/windows/build.py            dist/lexlint-windows.zip and dist/lexlint-windows.vsix
    python clients/windows/build.py --no-vsix  the zip alone, which needs no Node.js

It needs `micromamba` and the extra `dev`. The Python inside has the version of the one that runs this, which
can therefore compile its bytecode.
"""

import argparse
import compileall
import io
import json
import os
import shutil
import subprocess
import sys
import zipfile
from importlib import resources
from pathlib import Path
from py_compile import PycInvalidationMode
from tempfile import TemporaryDirectory

HERE = Path(__file__).resolve().parent
PROJECT = HERE.parents[1]
VERSION = f"{sys.version_info.major}.{sys.version_info.minor}"
LARGEST_ZIP = 130_000_000
UNUSED = shutil.ignore_patterns(
    *"site-packages test tests __pycache__ ensurepip idlelib lib2to3 pydoc_data tkinter turtle* venv".split(),
    *"_test* _tkinter* xxlimited* tcl* tk8* api-ms-* vcamp* vccorlib* vcomp* *.pyi *.h *.pxd *.lib".split(),
    *"_ctypes_test* f2py jieba_zh_orig.txt".split(),
)


def add_python(python: Path, scratch: Path) -> None:
    source = scratch / "conda"
    channel = ["--channel", "conda-forge", "--override-channels", "--platform", "win-64"]
    run("micromamba", "create", "--yes", "--quiet", "--prefix", source, *channel, f"python={VERSION}")
    for name in ("Lib", "DLLs"):
        shutil.copytree(source / name, python / name, ignore=UNUSED)
    # Beside the program, Windows finds them with no entry in PATH.
    programs = [source / "python.exe", *source.glob("*.dll"), *source.glob("Library/bin/*.dll")]
    for path in programs:
        if not UNUSED("", [path.name]):
            shutil.copy(path, python)
    # With this file, Python heeds neither the environment nor another Python on the computer.
    (python / "python._pth").write_text("Lib\nDLLs\nLib/site-packages\n")
    for record in source.glob("conda-meta/*.json"):
        package = json.loads(record.read_text("utf-8"))
        if (licences := Path(package["extracted_package_dir"], "info", "licenses")).is_dir():
            shutil.copytree(licences, python / "licences" / package["name"])


def add_lexlint(python: Path, scratch: Path) -> None:
    target = ["--target", str(scratch / "wheels"), "--platform", "win_amd64", "--only-binary", ":all:"]
    # pip chooses dependencies for the system that it runs on, so it would leave out colorama.
    run(sys.executable, "-m", "pip", "install", "--quiet", "--no-compile", *target, PROJECT, "colorama")
    shutil.rmtree(scratch / "wheels" / "bin")
    for receipt in (scratch / "wheels").glob("*.dist-info/direct_url.json"):
        receipt.unlink()  # It names a folder of the computer that builds.
    shutil.copytree(scratch / "wheels", python / "Lib" / "site-packages", ignore=UNUSED)
    # Unzipping changes the files' dates, and the folder may be one that Python cannot write in.
    compileall.compile_dir(
        python / "Lib", quiet=1, stripdir=python, invalidation_mode=PycInvalidationMode.UNCHECKED_HASH
    )


def launcher(script: str) -> bytes:
    """A program like those that pip makes. A batch file would take an `&` in a file's name for a command."""
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as zipped:
        zipped.writestr("__main__.py", script)
    program = resources.files("distlib").joinpath("t64.exe").read_bytes()
    return program + b"#!<launcher_dir>\\python\\python.exe\r\n" + archive.getvalue()


def add_to_zip(archive: Path, folder: Path, inside: str) -> None:
    with zipfile.ZipFile(archive, "a", zipfile.ZIP_DEFLATED, strict_timestamps=False) as zipped:
        for path in sorted(folder.rglob("*")):
            if path.is_file():
                zipped.write(path, f"{inside}/{path.relative_to(folder).as_posix()}")


def publish(archive: Path) -> None:
    size = archive.stat().st_size
    if size > LARGEST_ZIP:
        sys.exit(f"{archive.name} has {size / 1e6:.0f} MB: too much for a poor connection.")
    print(f"{archive.replace(PROJECT / 'dist' / archive.name)}: {size / 1e6:.0f} MB")


def run(program: str, *arguments: str | Path) -> None:
    found = shutil.which(program) or sys.exit(f"{program} is needed, and is not on the PATH.")
    subprocess.run([found, *arguments], check=True, cwd=PROJECT, env=os.environ | {"PYTHON": sys.executable})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--no-vsix", action="store_true")
    with_vsix = not parser.parse_args().no_vsix
    (PROJECT / "dist").mkdir(exist_ok=True)
    with TemporaryDirectory(dir=PROJECT / "dist") as name:
        scratch = Path(name)
        folder = scratch / "lexlint"
        add_python(folder / "python", scratch)
        add_lexlint(folder / "python", scratch)
        (folder / "Review a dictionary.exe").write_bytes(launcher((HERE / "review.py").read_text("utf-8")))
        (folder / "lexlint.exe").write_bytes(launcher("import lexlint.__main__"))
        (folder / "Read me.txt").write_text(
            (HERE / "read-me.txt").read_text("utf-8"), "utf-8", newline="\r\n"
        )
        shutil.copy(PROJECT / "LICENSE", folder / "python" / "licences" / "lexlint.txt")
        add_to_zip(scratch / "lexlint-windows.zip", folder, "lexlint")
        publish(scratch / "lexlint-windows.zip")
        if with_vsix:
            run("npm", "run", "--silent", "package", "--", scratch / "lexlint-windows.vsix", "win32-x64")
            add_to_zip(scratch / "lexlint-windows.vsix", folder / "python", "extension/python")
            publish(scratch / "lexlint-windows.vsix")


if __name__ == "__main__":
    main()
