"""Takes the standard streams for the protocol alone."""

import os
import sys
from pathlib import Path
from typing import BinaryIO


def private_streams() -> tuple[BinaryIO, BinaryIO]:
    """Afterwards standard input is empty, and standard output goes to the log.

    On Windows, a library such as OpenBLAS looks at standard input while it is being loaded, and there
    waits behind the thread that is reading the pipe. And a stray print must not land in the protocol.
    """
    private = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    with Path(os.devnull).open("rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return private
