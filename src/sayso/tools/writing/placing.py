"""Where in a text new items go, and in which form."""

import re
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from sayso.tools.writing.entries import entries, entries_with, listed
from sayso.tools.writing.line_numbers import COUNT, RANKS, number_of
from sayso.tools.writing.outline import LIST_MARKER, SECTION, item_about, item_end, section_among, sections

_RANK = "|".join(RANKS)
_FROM_THE_TOP = (
    rf"(?i)\b(?:at|to|on) the (?:very )?(?:top|start|beginning)\b|\bas the ({_RANK}) \w+"
    rf"|\b({_RANK})(?: thing (?:in|under)\b| from the top\b)"
)
_AT_AN_END = (
    r"(?i),? (?:right )?(?:(?:at|to|on) the (?:very )?(?:top|start|beginning|end|bottom)"
    rf"|(?P<rank>as the (?:{_RANK}|last) (?:item|thing|line|entry|task|step|row|one)))"
    r"(?: (?:of|in|under) (?P<part>.+))?$"
)
_BESIDE = (
    r"(?i)\s*\b(?:just |right |directly )?"
    r"(?:(after|below|under(?:neath)?|between|following|next to)|before|above|ahead of) ([^,.]+)"
)
_AT_A_NUMBER = rf"(?i)\s*\b(?:in )?(?:at|as) number ({COUNT})\b"
_LEADS_TO_THE_LIST = r"(?i)\b(?:on)?to\b(?![- ]do\b)"
_FINISHED = r"(?i)done|completed?|finished|archived?|bought"
_A_REMARK = r"(?i)(?:i|we|it|that|he|she|they|so|but|because)\b"
_OF_GOODS = r"(?i)shopping|grocer|order|to.?buy|packing"
_SOLD_AS_ONE = (
    r" and [A-Z]|(?i:\b(?:salt and (?:pepper|vinegar)|mac(?:aroni)? and cheese|fish and chips|half and half"
    r"|(?:sweet|hot) and (?:sour|spicy|salty)|cheese and onion|fruit and nut|gin and tonic|head and shoulders"
    r"|(?:black|red|blue) and white|nuts and bolts|needle and thread|dustpan and brush)\b|\S+ and \S+ (?:pie|soup"
    r"|sauce|crisps|tea|set|sandwich|yog\S+|juice|cake|mix)$)"
)
MOST_CUES = 8


class Place(NamedTuple):
    at: int
    """The line that the new ones go before."""
    like: int
    """The line whose form they take, or -1."""
    words: str
    """What is to be added, without any words that only said where."""


def place_for(lines: Sequence[str], words: str, frame: str, name: str, path: str, *, verbatim: bool) -> Place:
    """`frame` is the request without `words`, and `name` the file in it. With no place given, they go at the end."""
    if not verbatim and re.search(r"(?i)\b(?:put|stick) , on\b", frame):
        words = re.sub(" first$", " as the first item", words)
    if not verbatim and (end := re.search(_AT_AN_END, words)) and _is_a_place(lines, end, frame):
        words, frame = words[: end.start()], f"{frame}, {end[0]}"
    cues = re.finditer(
        r"(?i)\s(?:just|right|directly|after|below|under|before|above|between|next|at|as|in|to|into|for)\b", words
    )
    for start in [] if verbatim else [cue.start() for cue in cues][-MOST_CUES:]:
        if place := _said_last(lines, words[:start], words[start:], frame, path):
            return place
    section = section_among(lines, frame.replace(name, ""))
    beside = re.search(
        _BESIDE, re.sub(rf"(?:(?:on|in|to) (?:the |my )?)?{re.escape(name)}", ",", frame) if name else frame
    )
    if beside and (place := _beside(lines, words, beside) or _beside_an_entry(lines, words, beside, section, path)):
        return place
    if (number := re.search(_AT_A_NUMBER, frame)) and (place := _at_a_number(lines, words, number[1])):
        return place
    if (rank := _rank_in(frame)) is not None:
        return _in(lines, section or range(len(lines)), re.sub(" (?:right|straight)$", "", words), rank)
    is_a_table = sum(line.startswith("|") for line in lines) > sum(line != "\n" for line in lines) / 2
    if section is not None or (is_a_table and not re.search(r"(?i)\b(?:note|end|bottom|say(?:s|ing))\b", frame)):
        return _in(lines, section or range(len(lines)), words)
    means_the_list = "list" if re.search(r"(?i)\b(?:end|bottom)\b", frame) else "list|to-?do|tasks"
    if not re.search(means_the_list, frame, re.I):
        return _after_the_last_line(lines, range(len(lines)), words)
    # Nothing new belongs among what is done.
    done = [span.start for title, span in sections(lines) if span.stop == len(lines) and re.fullmatch(_FINISHED, title)]
    return _in(lines, range(done[0] if done and done[0] else len(lines)), words)


def _is_a_place(lines: Sequence[str], end: re.Match[str], frame: str) -> bool:
    """In "add dust the shelf at the top to my list", it is not."""
    if end["part"]:
        return section_among(lines, end["part"], exactly=True) is not None
    return bool(end["rank"]) or not (re.search(_LEADS_TO_THE_LIST, frame) or end[0].startswith((" to ", " on ")))


def _said_last(lines: Sequence[str], words: str, tail: str, frame: str, path: str) -> Place | None:
    """The "under Work" of "ring Ann under Work" is a place only if the text has such a line."""
    # In "add walk to the park to my list", the list is what the "to" of the request leads to.
    is_a_goal = re.match(r"(?i) (?:in)?to ", tail) and not re.search(_LEADS_TO_THE_LIST, frame)
    if is_a_goal or re.match(rf"(?i) under | (?:in|to|into) .* (?:{SECTION})\b| for (?-i:[A-Z])", tail):
        if section := section_among(lines, tail, exactly=True):
            return _in(lines, section, words, _rank_in(frame))
    if beside := re.fullmatch(_BESIDE, tail):
        # "Nap after lunch" may be an item, where "nap, just after lunch" says where one goes.
        is_plain = words.endswith(",") or bool(re.match(" (?:just|right|directly) ", tail))
        if beside[1] == "between":
            among = entries(lines, path)
            is_plain = all(entries_with(lines, among, other) for other in listed(beside[2])[:2])
        item = words.rstrip(",")
        return _beside(lines, item, beside) or (_beside_an_entry(lines, item, beside, None, path) if is_plain else None)
    if number := re.fullmatch(_AT_A_NUMBER, tail):
        return _at_a_number(lines, words, number[1])
    return None


def _beside(lines: Sequence[str], words: str, cue: re.Match[str]) -> Place | None:
    if section_among(lines, cue[2], exactly=True) or (other := item_about(lines, cue[2].strip())) is None:
        return None
    stop = item_end(lines, other)
    # "Under" an item that has others under it is among those.
    like = stop - 1 if (cue[1] or "").startswith("under") and LIST_MARKER.match(lines[stop - 1]) else other
    return Place(stop if cue[1] else other, like, re.sub(r" as a sub-?\w+$", "", words))


def _beside_an_entry(
    lines: Sequence[str], words: str, cue: re.Match[str], section: range | None, path: str
) -> Place | None:
    """Words that are plainly a place may name a row, or only a part of a line."""
    among = [entry for entry in entries(lines, path) if not section or entry.places.start in section]
    among = [entry for entry in among if not lines[entry.places.start].startswith("#")]
    other = cue[2].partition(" and ")[0] if cue[1] == "between" else cue[2]
    other = re.sub(r"(?i) (?:one|item|task|row|line|entry)\s*$", "", other)
    if section_among(lines, other, exactly=True) or len(found := entries_with(lines, among, other)) != 1:
        return None
    return Place(found[0].places.stop if cue[1] else found[0].places.start, found[0].places.start, words)


def _at_a_number(lines: Sequence[str], words: str, said: str) -> Place | None:
    number = str(number_of(said.lower()))
    found = [at for at, line in enumerate(lines) if (marker := LIST_MARKER.match(line)) and marker["number"] == number]
    return Place(found[0], found[0], words) if len(found) == 1 else None


def _rank_in(frame: str) -> int | None:
    """How many items are to stand before the new one, if it is counted from the top."""
    said = re.search(_FROM_THE_TOP, frame)
    return RANKS.index((said[1] or said[2] or "first").lower()) if said else None


def _in(lines: Sequence[str], span: range, words: str, rank: int | None = None) -> Place:
    items = [place for place in span if (marker := LIST_MARKER.match(lines[place])) and not marker["indent"]]
    if rank is not None:
        body = (place for place in span if lines[place].strip() and not re.match(r"#+ |.*:$", lines[place]))
        at = next(islice(items or body, rank, None), None if rank else span.stop)
        if at is not None:
            return Place(at, at if at < len(lines) else -1, words)
    items = items or [place for place in span if lines[place].startswith("|")]
    return Place(item_end(lines, items[-1]), items[-1], words) if items else _after_the_last_line(lines, span, words)


def _after_the_last_line(lines: Sequence[str], span: range, words: str) -> Place:
    """A list goes on directly under its last item, whatever blank lines follow."""
    last = next((place for place in reversed(span) if lines[place].strip()), span.start - 1)
    return Place(last + 1, last, words)


def is_a_list(lines: Sequence[str], place: Place) -> bool:
    near = lines[max(0, place.like - 7) : place.like + 1]
    is_terse = all(len(line.split()) <= 5 and not line.rstrip().endswith(".") for line in near)
    return bool(near and (LIST_MARKER.match(near[-1]) or is_terse))


def items_in(words: str, path: str) -> list[str]:
    """ "oats, figs and rice" is three things. "War and Peace" is one, so a lone "and" only parts goods."""
    parts = re.split(r",\s*(?:and )?", words)
    if parts[1:] or (re.search(_OF_GOODS, path) and not re.search(_SOLD_AS_ONE, words)):
        parts[-1:] = parts[-1].split(" and ")
    are_things = all(0 < len(part.split()) <= 3 and not re.match(_A_REMARK, part) for part in parts)
    return parts if are_things else [words]


def in_its_form(lines: Sequence[str], place: Place, items: Sequence[str]) -> list[str]:
    if place.like < 0 or not (marker := LIST_MARKER.match(lines[place.like])):
        return [f"{item}\n" for item in items]
    first, box = int(marker["number"] or 0) + (place.at > place.like), "[ ] " * bool(marker["box"])
    return [
        f"{marker['indent']}{marker['bullet'] or str(number) + marker['dot']}{box}{item}\n"
        for number, item in enumerate(items, first)
    ]
