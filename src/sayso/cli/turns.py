"""`sayso run`, `sayso undo` and `sayso history`."""

import contextlib
import json
import time
from argparse import Namespace
from collections.abc import Iterator
from dataclasses import asdict, replace

from sayso.assistant import Assistant
from sayso.cancel import Cancel
from sayso.cli.arguments import UsageError
from sayso.cli.terminal import ask, write
from sayso.cli.terminal_view import TerminalView
from sayso.errors import SaysoError
from sayso.events import Status
from sayso.settings import load_settings
from sayso.tools.tool import Step
from sayso.turn import Request, run_turn

_EXIT_CODES = {Status.PLANNED: 0, Status.DONE: 0, Status.FAILED: 1}
NOTHING_DONE = 3


def run(options: Namespace) -> int:
    if bool(options.text) == bool(options.audio):
        raise UsageError("Give either a command's text or --audio FILE; see `sayso run --help`.")
    with _assistant(options) as assistant:
        assistant.get_ready()
        if options.audio:
            assistant.transcriber.load(Cancel())
        return _turn(assistant, options.audio or " ".join(options.text), options, dry_run=options.dry_run)


def undo(options: Namespace) -> int:
    with _assistant(options) as assistant:
        record_id = None if options.turn is None else assistant.history.undo_id_of(options.turn)
        if options.turn is not None and not record_id:
            raise SaysoError(f"Turn {options.turn} changed nothing in this workspace; see `sayso history`.")
        return _turn(assistant, Step("undo", text=record_id, request="Undo"), options, dry_run=False)


def history(options: Namespace) -> int:
    with _assistant(options) as assistant:
        if options.delete:
            if options.text:
                raise UsageError("--delete removes all history, so it takes no words to search for.")
            deleting = options.yes or ask("Delete all history and undo data for good? [y/N]") in ("y", "yes")
            if deleting:
                assistant.delete_history()
            message = "Deleted all history and undo data." if deleting else "Nothing was deleted."
            write(json.dumps({"deleted": deleting}) if options.json else message)
            return 0 if deleting else NOTHING_DONE
        entries = assistant.history.search(" ".join(options.text), options.limit)[::-1]
        undoable = set(assistant.workspace.undo.ids())
    if options.json:
        turns = [asdict(entry) for entry in entries]
        for turn in turns:
            turn["undoable"] = turn.pop("undo_id") in undoable
        print(json.dumps({"turns": turns}))
        return 0
    for entry in entries:
        when = time.strftime("%Y-%m-%d %H:%M", time.localtime(entry.time))
        write(f"{entry.id:>4}  {when}  {entry.transcript}{'  [can be undone]' * (entry.undo_id in undoable)}")
        write(f"{'':24}{' '.join(entry.reply.split())[:200]}")
    return 0


@contextlib.contextmanager
def _assistant(options: Namespace) -> Iterator[Assistant]:
    settings = load_settings()
    if options.workspace:
        settings = replace(settings, workspace=options.workspace.expanduser().absolute())
    with contextlib.closing(Assistant(settings, one_turn=True)) as assistant:
        assistant.workspace.prune_undo()
        yield assistant


def _turn(assistant: Assistant, request: Request, options: Namespace, *, dry_run: bool) -> int:
    view = TerminalView(assistant.settings.language, approves=options.yes, quiet=options.json)
    result = run_turn(assistant, request, view, Cancel(), dry_run=dry_run)
    if options.json:
        steps = [
            {"tool": step.tool, "source": step.source, "path": step.path, "text": step.text} for step in result.steps
        ]
        report = {
            "transcript": result.transcript,
            "status": result.status,
            "steps": steps,
            "reply": result.reply,
        }
        print(json.dumps(report | {"timings_ms": result.timings_ms, "asked_model": result.asked_model}))
    else:
        view.conclude(result)
    return _EXIT_CODES.get(result.status, NOTHING_DONE)
