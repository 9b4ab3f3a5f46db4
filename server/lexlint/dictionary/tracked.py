"""Which files belong to a git repository."""

import os
import subprocess
from pathlib import Path

from lexlint import storage
from lexlint.errors import LexlintError


def tracked_files() -> set[Path]:
    """Those that the next commit would hold, as resolved paths."""
    try:
        listing = subprocess.run(["git", "ls-files", "-z", "--recurse-submodules", ":/"], capture_output=True)
    except OSError as error:
        raise LexlintError(f"--tracked needs git, which cannot be run: {error.strerror}.") from error
    if listing.returncode:
        cause = os.fsdecode(listing.stderr).strip().partition("\n")[0]
        raise LexlintError(f"--tracked works only inside a git repository ({cause}).")
    return {storage.resolved(Path(os.fsdecode(name))) for name in listing.stdout.split(b"\0") if name}
