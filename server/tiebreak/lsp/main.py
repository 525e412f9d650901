"""Puts the server together, and runs it."""

import asyncio
import gc
import logging
import sys

from pygls.io_ import StdoutWriter

from tiebreak.engine.failures import start_logging
from tiebreak.engine.registry import all_rules
from tiebreak.lsp.handlers import (
    background,
    documents,
    execute_command,
    lifecycle,
    model_trial,
    views,
)
from tiebreak.lsp.server import Server
from tiebreak.lsp.wire import is_worth_logging, listen

# At the default, each keystroke would collect several times. Edited sections outlive a collection
# or two, so the older generations are searched sooner, or their remains would pile up.
_COLLECTIONS = 5000, 2, 2


def serve() -> None:
    """Returns when the editor closes our input, as the system does for an editor that dies."""
    start_logging()
    logging.getLogger("pygls.protocol.json_rpc").addFilter(is_worth_logging)
    server = Server()
    for group in (lifecycle, documents, views, execute_command, model_trial, background):
        group.register(server)
    server.protocol.set_writer(StdoutWriter(sys.stdout.buffer))
    sys.stdout = sys.stderr  # a stray print would corrupt the protocol
    all_rules()
    gc.freeze()  # what is loaded by now lives for ever, and need not be scanned between keystrokes
    gc.set_threshold(*_COLLECTIONS)
    listening = listen(sys.stdin.fileno(), server.protocol, on_idle=server.refresh)
    asyncio.run(server.run_during(listening))
