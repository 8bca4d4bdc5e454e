"""Where `sayso` starts. Each command imports only what it needs, so that the tray icon appears at once."""

import io
import json
import logging
import logging.handlers
import pkgutil
import sys
from collections.abc import Sequence

from sayso.cli.arguments import UsageError, parsers
from sayso.cli.terminal import write
from sayso.errors import explain
from sayso.settings import state_dir

_COMMANDS = {
    None: "sayso.desktop.launch:launch",
    "toggle": "sayso.desktop.launch:toggle",
    "run": "sayso.cli.turns:run",
    "undo": "sayso.cli.turns:undo",
    "history": "sayso.cli.turns:history",
    "transcribe": "sayso.cli.models:transcribe",
    "setup": "sayso.cli.models:setup",
    "doctor": "sayso.cli.doctor:doctor",
}


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a terminal that lacks a letter must not hide what was done
    try:
        options = parsers()[""].parse_args(arguments)
        _start_log()
        return int(pkgutil.resolve_name(_COMMANDS[options.command])(options))
    except (Exception, KeyboardInterrupt) as error:
        message = explain(error) if isinstance(error, Exception) else "Stopped."
        if "--json" in arguments:
            print(json.dumps({"transcript": "", "status": "failed", "steps": [], "reply": message, "timings_ms": {}}))
        else:
            write(message, sys.stderr)
        return 2 if isinstance(error, UsageError) else 1 if isinstance(error, Exception) else 130


def _start_log() -> None:
    """Only Sayso's own logger is written, and it is never given a transcript or a file's content."""
    file = logging.handlers.RotatingFileHandler(state_dir() / "sayso.log", maxBytes=200_000, backupCount=1, delay=True)
    logging.basicConfig(handlers=[logging.NullHandler()])
    file.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
    logging.getLogger("sayso").handlers = [file]
