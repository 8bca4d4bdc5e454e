"""A turn as the terminal shows it."""

import sys
from dataclasses import replace
from pathlib import Path

import pyperclip

from sayso import system
from sayso.cancel import Cancel
from sayso.cli.terminal import ProgressLine, ask, write
from sayso.errors import SaysoError
from sayso.events import Decision, Event, Finished, Heard, Planned, Progress, Proposal, Streamed, describe
from sayso.tools.offers import Clash
from sayso.tools.tool import Step

_CLASH_KEYS = {"k": Clash.KEEP_BOTH, "a": Clash.APPEND, "r": Clash.REPLACE}


class TerminalView:
    def __init__(self, language: str, *, approves: bool, quiet: bool) -> None:
        self._language, self._approves, self._quiet = language, approves, quiet
        self._progress = ProgressLine()
        self._steps: list[Step] = []
        self._printed: dict[int, str] = {}

    def emit(self, event: Event) -> None:
        if self._quiet and not (isinstance(event, Progress) and sys.stderr.isatty()):
            return
        if isinstance(event, Heard) and event.text:
            self._say(f"> {event.text}")
        elif isinstance(event, Planned):
            self._steps = list(event.steps)
            self._say("\n".join(f"{number}. {step.summary}" for number, step in enumerate(event.steps, 1)))
        elif isinstance(event, Progress):
            self._progress.show(event.label, event.fraction)
        elif isinstance(event, Streamed) and sys.stdout.isatty():
            if self._steps[event.step].path:
                self._progress.show(f"Writing {self._steps[event.step].path}", None)
            else:
                self._progress.end()
                write(event.text.removeprefix(self._printed.get(event.step, "")), end="")
                self._printed[event.step] = event.text

    def conclude(self, result: Finished) -> None:
        self._progress.end()
        streamed = [text.strip() for text in self._printed.values()]
        if streamed:
            write("")
        if rest := replace(result, answers=[answer for answer in result.answers if answer.text not in streamed]).reply:
            write(rest, sys.stdout if result.status in ("done", "planned", "question") else sys.stderr)

    def approve(self, proposal: Proposal, cancel: Cancel) -> Decision:
        previews = proposal.previews
        if not self._quiet or (not self._approves and sys.stdin.isatty()):
            self._say(proposal.notice)
            for preview in previews.values():
                taken = f" ({preview.offer.path} exists)" if preview.clashes else ""
                body = preview.diff or preview.detail or preview.offer.content or ""
                self._say(f"== {describe(preview, self._language, 'will')}{taken}\n{body}".rstrip())
        if self._approves:
            return Decision(True)
        keys = {
            key: clash
            for key, clash in _CLASH_KEYS.items()
            if any(clash in shown.clashes for shown in previews.values())
        }
        answer = ask(f"Apply? [{'/'.join(['y', 'N', *(f'{key}={clash}' for key, clash in keys.items())])}]")
        if answer in keys:
            clashing = {step: shown.offer for step, shown in previews.items() if keys[answer] in shown.clashes}
            return Decision(False, {step: replace(offer, clash=keys[answer]) for step, offer in clashing.items()})
        if not self._quiet and not sys.stdin.isatty():
            self._say("There is no terminal to ask on; pass --yes to approve.")
        return Decision(answer in ("y", "yes"))

    def open(self, path: Path) -> bool:
        return system.open_with_application(path)

    def clipboard(self) -> str:
        try:
            return str(pyperclip.paste())
        except pyperclip.PyperclipException:
            raise SaysoError(
                "The clipboard cannot be read here; it needs a desktop and xclip or wl-clipboard."
            ) from None

    def _say(self, text: str) -> None:
        self._progress.end()
        if text:
            write(text, sys.stderr)
