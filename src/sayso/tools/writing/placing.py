"""Where in a text new items go, and in which form."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from sayso.tools.writing.line_numbers import COUNT, number_of
from sayso.tools.writing.outline import LIST_MARKER, SECTION, item_about, item_end, section_among, sections

_THE_TOP = r"(?i)\b(?:at|to|on) the (?:very )?(?:top|start|beginning)\b|\bas the first \w+"
_BESIDE = r"(?i)\s*\b(?:just |right |directly )?(?:(after|below|under)|before|above) ([^,.]+)"
_AT_A_NUMBER = rf"(?i)\s*\b(?:in )?(?:at|as) number ({COUNT})\b"
_FINISHED = r"(?i)done|completed?|finished|archived?|bought"
MOST_CUES = 8


class Place(NamedTuple):
    at: int
    """The line that the new ones go before."""
    like: int
    """The line whose form they take, or -1."""
    words: str
    """What is to be added, without any words that only said where."""


def place_for(lines: Sequence[str], words: str, frame: str, name: str, *, verbatim: bool) -> Place:
    """`frame` is the request without `words`, and `name` the file in it. With no place given, they go at the end."""
    cues = re.finditer(r"(?i)\s(?:just|right|directly|after|below|under|before|above|at|as|in|to|into)\b", words)
    for start in [] if verbatim else [cue.start() for cue in cues][-MOST_CUES:]:
        if place := _said_last(lines, words[:start], words[start:], frame):
            return place
    if (beside := re.search(_BESIDE, frame)) and (place := _beside(lines, words, beside)):
        return place
    if (number := re.search(_AT_A_NUMBER, frame)) and (place := _at_a_number(lines, words, number[1])):
        return place
    section = section_among(lines, frame.replace(name, ""))
    if section is not None or re.search(_THE_TOP, frame):
        return _in(lines, section or range(len(lines)), words, at_the_top=bool(re.search(_THE_TOP, frame)))
    means_the_list = "list" if re.search(r"(?i)\b(?:end|bottom)\b", frame) else "list|to-?do|tasks"
    if not re.search(means_the_list, frame, re.I):
        return _after_the_last_line(lines, range(len(lines)), words)
    # Nothing new belongs among what is done.
    done = [span.start for title, span in sections(lines) if span.stop == len(lines) and re.fullmatch(_FINISHED, title)]
    return _in(lines, range(done[0] if done and done[0] else len(lines)), words, at_the_top=False)


def _said_last(lines: Sequence[str], words: str, tail: str, frame: str) -> Place | None:
    """The "under Work" of "ring Ann under Work" is a place only if the text has such a line."""
    # In "add walk to the park to my list", the list is what the "to" of the request leads to.
    is_a_goal = re.match(r"(?i) (?:in)?to ", tail) and not re.search(r"(?i)\b(?:on)?to\b", frame)
    if is_a_goal or re.match(rf"(?i) under | (?:in|to|into) .* (?:{SECTION})\b", tail):
        if section := section_among(lines, tail, exactly=True):
            return _in(lines, section, words, at_the_top=False)
    if beside := re.fullmatch(_BESIDE, tail):
        return _beside(lines, words, beside)
    if number := re.fullmatch(_AT_A_NUMBER, tail):
        return _at_a_number(lines, words, number[1])
    return None


def _beside(lines: Sequence[str], words: str, cue: re.Match[str]) -> Place | None:
    if section_among(lines, cue[2], exactly=True) or (other := item_about(lines, cue[2].strip())) is None:
        return None
    return Place(item_end(lines, other) if cue[1] else other, other, words)


def _at_a_number(lines: Sequence[str], words: str, said: str) -> Place | None:
    number = str(number_of(said.lower()))
    found = [at for at, line in enumerate(lines) if (marker := LIST_MARKER.match(line)) and marker["number"] == number]
    return Place(found[0], found[0], words) if len(found) == 1 else None


def _in(lines: Sequence[str], span: range, words: str, *, at_the_top: bool) -> Place:
    items = [place for place in span if (marker := LIST_MARKER.match(lines[place])) and not marker["indent"]]
    if at_the_top:
        body = (place for place in span if lines[place].strip() and not re.match(r"#+ |.*:$", lines[place]))
        first = items[0] if items else next(body, span.stop)
        return Place(first, first if first < len(lines) else -1, words)
    items = items or [place for place in span if lines[place].startswith("|")]
    return Place(item_end(lines, items[-1]), items[-1], words) if items else _after_the_last_line(lines, span, words)


def _after_the_last_line(lines: Sequence[str], span: range, words: str) -> Place:
    """A list goes on directly under its last item, whatever blank lines follow."""
    last = next((place for place in reversed(span) if lines[place].strip()), span.start - 1)
    return Place(last + 1, last, words)


def is_a_list(lines: Sequence[str], place: Place) -> bool:
    near = lines[max(0, place.like - 7) : place.like + 1]
    is_terse = all(len(line.split()) <= 4 and not line.rstrip().endswith(".") for line in near)
    return bool(near and (LIST_MARKER.match(near[-1]) or is_terse))


def items_in(words: str) -> list[str]:
    """ "oats, figs and rice" is three things, but "salt and pepper" one."""
    parts = re.split(r",\s*(?:and )?", words)
    parts[-1:] = parts[-1].split(" and ") if len(parts) > 1 else parts[-1:]
    return parts if all(0 < len(part.split()) <= 3 for part in parts) else [words]


def in_its_form(lines: Sequence[str], place: Place, items: Sequence[str]) -> list[str]:
    if place.like < 0 or not (marker := LIST_MARKER.match(lines[place.like])):
        return [f"{item}\n" for item in items]
    first, box = int(marker["number"] or 0) + (place.at > place.like), "[ ] " * bool(marker["box"])
    return [
        f"{marker['indent']}{marker['bullet'] or str(number) + marker['dot']}{box}{item}\n"
        for number, item in enumerate(items, first)
    ]
