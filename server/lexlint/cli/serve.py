"""`lexlint serve`."""

import gc
import logging
import os
import sys

import click


@click.command("serve")
@click.option("--stdio", is_flag=True, hidden=True, expose_value=False, help="Some editors always pass this.")
def command() -> None:
    """Run the language server on standard input and output."""
    from lexlint.lsp.server import create_server
    from lexlint.lsp.streams import private_streams

    logging.basicConfig(level=logging.WARNING, format="%(levelname)s %(name)s: %(message)s")
    # A request changes threads several times, and waits this long each time while the worker is busy.
    sys.setswitchinterval(0.0002)
    # Shorter pauses than those of a batch run.
    gc.set_threshold(10_000)
    server = create_server()
    server.start_io(*private_streams())
    sys.stderr.flush()
    # Nobody waits for work that is still running, and every write is atomic.
    os._exit(0 if server.protocol.is_shut_down else 1)
