"""The command line's shape, from which its reference is also written."""

import argparse
from pathlib import Path
from typing import NoReturn

from sayso.errors import SaysoError


class UsageError(SaysoError):
    pass


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message}; see `{self.prog} --help`.")


def parsers() -> dict[str, argparse.ArgumentParser]:
    """By command; "" is `sayso` itself."""
    top = _Parser(prog="sayso", description="A fully local voice assistant. With no command, the tray app starts.")
    commands = top.add_subparsers(dest="command", metavar="COMMAND")

    def command(name: str, about: str, *, in_workspace: bool = False) -> argparse.ArgumentParser:
        parser = commands.add_parser(name, help=about, description=about)
        if in_workspace:
            parser.add_argument("--workspace", type=Path, metavar="DIR", help="work in this folder")
            parser.add_argument("--json", action="store_true", help="print one JSON object")
        return parser

    run = command("run", "Carry out one command.", in_workspace=True)
    run.add_argument("text", nargs="*", metavar="TEXT", help="the command, typed")
    run.add_argument("--audio", type=Path, metavar="FILE", help="the command, as a recording")
    approval = run.add_mutually_exclusive_group()
    approval.add_argument("--yes", action="store_true", help="approve without asking; a taken name keeps both")
    approval.add_argument("--dry-run", action="store_true", help="stop at the plan")

    undo = command("undo", "Take back the last change, or that of a turn in the history.", in_workspace=True)
    undo.add_argument("turn", nargs="?", type=int, metavar="TURN", help="a number from `sayso history`")
    undo.add_argument("--yes", action="store_true", help="approve without asking")

    history = command("history", "Show, search or delete the history.", in_workspace=True)
    history.add_argument("text", nargs="*", metavar="TEXT", help="only turns with these words")
    history.add_argument("--limit", type=int, default=20, metavar="N", help="how many turns (20)")
    history.add_argument("--delete", action="store_true", help="delete all history and undo data for good")
    history.add_argument("--yes", action="store_true", help="delete without asking")

    transcribe = command("transcribe", "Print one line of text for each audio file.")
    transcribe.add_argument("files", nargs="+", type=Path, metavar="FILE", help="audio or video")

    toggle = command("toggle", "Start or end listening in the running app.")
    toggle.add_argument("--dictate", action="store_true", help="type what is said into the focused application")

    carrying = command("setup", "Get Ollama and the models.").add_mutually_exclusive_group()
    carrying.add_argument("--export", type=Path, metavar="DIR", help="gather them for a machine with no network")
    carrying.add_argument("--from", type=Path, dest="source", metavar="DIR", help="set up from such a folder")

    command("doctor", "Check everything that Sayso needs, and give the fix for what fails.")
    return {"": top, **commands.choices}
