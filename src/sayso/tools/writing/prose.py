"""Finds one sentence in running text."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from sayso.tools.writing.entries import shared
from sayso.tools.writing.outline import LIST_MARKER, stems
from sayso.tools.writing.passages import SENTENCE_END


class Sentence(NamedTuple):
    place: int
    """The line that it is in."""
    before: str
    words: str
    after: str

    @property
    def is_the_line(self) -> bool:
        return not (self.before + self.after).strip()

    @property
    def without_it(self) -> str:
        return self.before + self.after if self.before else self.after.lstrip(" ")


def sentence_about(lines: Sequence[str], words: str) -> Sentence | None:
    """The only one with all these words, unless it runs on from or into another line."""
    wanted = stems(words) - stems("being how")
    found = []
    for place, line in enumerate(lines):
        if wanted and shared(wanted, line) == wanted:
            parts = SENTENCE_END.split(text := line.rstrip("\n"))
            fitting = [number for number, part in enumerate(parts) if shared(wanted, part) == wanted]
            found += [(place, parts, number, line[len(text) :]) for number in fitting[:2]]
    if len(found) != 1:
        return None
    place, parts, number, ending = found[0]
    runs_on = not number and place and re.search(r"[\w,]\s*$", lines[place - 1]) and lines[place - 1][0] != "#"
    if runs_on or not re.search(r"[.!?][\"”]?\s*$", parts[number]) or LIST_MARKER.match(lines[place]):
        return None
    return Sentence(place, "".join(parts[:number]), parts[number], "".join(parts[number + 1 :]) + ending)
