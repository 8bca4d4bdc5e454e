"""Sets or clears the boxes of the items that a request names."""

import re

from sayso.errors import SaysoError
from sayso.tools.writing.entries import entries, entries_told_of, entries_with, entry_told_of, listed, stands_alone
from sayso.tools.writing.outline import LIST_MARKER, items_called, section_among, stems
from sayso.tools.writing.removing import AND_MORE
from sayso.wording import vocabulary as v
from sayso.wording.clause import Clause
from sayso.wording.file_types import is_code

DONE = r"done|finished|completed?|ticked|checked"
_UNTICKING = rf"un-?(?:tick|check|mark)|not (?:{DONE})|undone|unfinished"
_TICKING = rf"(?:tick|check|mark)(?: \S+){{0,8}} off|tick|mark (?:\S+ ){{1,12}}(?:{DONE})|un-?(?:tick|check)"
_AROUND_THE_ITEM = rf"(?i)^(?:un-?)?(?:tick|check|mark)\b|\b(?:off|as|not|{DONE}|item|task|job|one|list|box)\b"
_EXCEPT = r"except(?: for)?|apart from|other than|but not"
_SEVERAL = (
    rf"(?i)\b(?:all|every\w*|rest|others?|first|second|third|last|next|top|bottom|number|\d+|{'|'.join(v.COUNTS)})\b"
)


def ticking_verb(request: Clause) -> int | None:
    """Where "tick off" or "mark as done" begins. In "the tick spray", it is no verb."""
    places = (place for place in range(len(request)) if request.key(place - 1) not in v.DETERMINERS | {"to", "with"})
    return next((place for place in [request.opening(), *places] if request.at(_TICKING, place)), None)


def to_be_ticked(request: Clause, verb: int, path: str) -> str:
    """The words for the items, which may be only "it"."""
    names = (found for found in request.mentions if path in found.matches and found.start > verb and found.link)
    ends = (place for place in range(verb + 2, len(request)) if _ends_the_items(request, place))
    stop = min(next(ends, len(request)), next((name.start for name in names), len(request)))
    said = re.sub(_AROUND_THE_ITEM, "", request.said(verb, stop))
    return re.sub(r"(?i)(?:\s+(?:on|in|from|of|the|my|our))+\s*$", "", said).strip()


def _ends_the_items(request: Clause, place: int) -> bool:
    """After a comma, a row of items goes on to an "and", and a remark does not."""
    if request.at(_EXCEPT, place) or request.key(place) == "but":
        return True
    goes_on = request.key(place) not in v.FUNCTION_WORDS - v.DEFINITE - {"and"} and request.find("and", place)
    return request.pause_before(place) in (".", ";", "!") or bool(request.pause_before(place) and not goes_on)


def points_back(said: str) -> bool:
    return set(said.lower().split()) <= v.PRONOUNS | {"both", "those", "these", "of", "two", "step"}


def ticked(lines: list[str], request: Clause, path: str) -> str | None:
    verb = ticking_verb(request)
    if verb is None or is_code(path) or request.find(AND_MORE, verb):
        return None
    said = to_be_ticked(request, verb, path)
    places = _items_meant(lines, said, request.said(0, verb), path)
    if places[1:] and (but := request.find(_EXCEPT, verb)):
        spared = _items_meant(lines, to_be_ticked(request, but.stop, path), "", path)
        places = [place for place in places if spared and place not in spared]
    if not places:
        # Told to tick what is not there, a small model ticks something else.
        if re.search(_SEVERAL, said) or not any(map(LIST_MARKER.match, lines)):
            return None
        raise SaysoError(f"I can't tell which item of {path} you mean; say it as it is written there.")
    box, changed = "[ ] " if request.find(_UNTICKING) else "[x] ", list(lines)
    for place in places:
        marker = LIST_MARKER.match(lines[place])
        start, stop = (marker.start("box") if marker["box"] else marker.end(), marker.end()) if marker else (0, 0)
        changed[place] = lines[place][:start] + box + lines[place][stop:]
    if "".join(changed).lower() == "".join(lines).lower():
        raise SaysoError(f"That is marked so in {path} already.")
    return "".join(changed)


def _items_meant(lines: list[str], said: str, remark: str, path: str) -> list[int]:
    among = [entry for entry in entries(lines, path, nested=True) if entry.header is None and not entry.is_a_record]
    items = [entry for entry in among if LIST_MARKER.match(lines[entry.places.start])]
    among = items or [entry for entry in among if stands_alone(lines, entry) and lines[entry.places.start][0] != "#"]

    def item(words: str) -> int | None:
        fitting = items_called(lines, words) or [entry.places.start for entry in entries_with(lines, among, words)]
        if fitting or re.search(_SEVERAL, words) or listed(words)[1:]:
            return fitting[0] if len(fitting) == 1 else None
        if not (told := entry_told_of(lines, among, words)):
            return None
        # "The dentist appointment" may be "ring the dentist", but not "vet appointment".
        has = stems("".join(lines[place] for place in (*told.above, *told.places)))
        first = next(filter(None, map(stems, words.split())))
        return told.places.start if first <= has or len(has & stems(words)) > len(stems(words)) / 2 else None

    if points_back(said):
        return [entry.places.start for entry in entries_told_of(lines, among, remark, said)]
    if (whole := item(said)) is not None:
        return [whole]
    if every := re.fullmatch(r"(?i)(?:all|both|everything)\b(?: that's left)?(.*?)(?: tasks| jobs)?", said):
        section = section_among(lines, every[1], exactly=True) or ()
        return [entry.places.start for entry in among if entry.places.start in section]
    each = [item(words) for words in listed(said) if words.strip()]
    return [place for place in each if place is not None] if None not in each else []
