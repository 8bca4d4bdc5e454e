"""Writing to the terminal. Results go to stdout and everything else to stderr."""

import re
import sys
from typing import TextIO

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_CLEAR_LINE = "\r\x1b[K"


def write(text: str, stream: TextIO | None = None, end: str = "\n") -> None:
    """Control characters in a file or a reply could otherwise redraw the preview."""
    print(_CONTROL.sub("\ufffd", text), file=stream or sys.stdout, end=end, flush=True)


class ProgressLine:
    """One line that is redrawn on a terminal; elsewhere, each label once."""

    def __init__(self) -> None:
        self._label = ""

    def show(self, label: str, fraction: float | None) -> None:
        if sys.stderr.isatty():
            sys.stderr.write("\n" if self._label not in ("", label) else _CLEAR_LINE)
            write(label if fraction is None else f"{label} {fraction:.0%}", sys.stderr, end="")
        elif label != self._label:
            write(label, sys.stderr)
        self._label = label

    def end(self) -> None:
        if self._label and sys.stderr.isatty():
            sys.stderr.write("\n")
        self._label = ""


def ask(question: str) -> str:
    """Empty when nobody is there to ask."""
    if not sys.stdin or not sys.stdin.isatty():
        return ""
    write(f"{question} ", sys.stderr, end="")
    return sys.stdin.readline().strip().lower()
