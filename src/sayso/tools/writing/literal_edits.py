"""Edits that need no model, and so are exact and work in a file of any length."""

import re

from sayso.decoding import lines_of
from sayso.errors import SaysoError
from sayso.tools.writing.line_numbers import bare_request, lines_meant
from sayso.tools.writing.outline import (
    LIST_MARKER,
    item_about,
    item_end,
    item_text,
    items_called,
    rebuilt,
    section_among,
    stems,
)
from sayso.wording import vocabulary as v
from sayso.wording.clause import Clause
from sayso.wording.file_types import TABLE_SUFFIXES, is_code
from sayso.workspace.draft import suffix_of

_REMOVING = rf"{v.DELETING}|take|cut|drop|scrap|ditch|cross|strike"
_DONE = r"done|finished|completed?|ticked|checked"
_UNTICKING = rf"un-?(?:tick|check|mark)|not (?:{_DONE})|undone|unfinished"
_TICKING = rf"(?:tick|check|mark)(?: \S+){{0,8}} off|tick|mark (?:\S+ ){{1,12}}(?:{_DONE})|un-?(?:tick|check)"
_AND_MORE = (
    r"(?:and|then) (?:sort|number|reorder|tidy|replace|change|move|put|add|make|fix|swap) (?:it|them|the rest|that)"
)
_WORDS = r"(?:the word |every )?[\"“']?(.+?)[\"”']?"
_EVERYWHERE = r"(?:,? (?:everywhere|throughout|all the way through|please|thanks|for me))*"
_AROUND_THE_ITEM = rf"(?i)^(?:un-?)?(?:tick|check|mark)\b|\b(?:off|as|not|{_DONE}|item|task|one|list|box)\b"


def literal_edit(text: str, request: Clause, path: str) -> str | None:
    """The changed text, or None if the request is of another kind."""
    lines = lines_of(text)
    edits = (_without_lines, _cleared, _with_words_swapped, _without_items, _ticked)
    return next((changed for edit in edits if (changed := edit(lines, request, path)) is not None), None)


def ticking_verb(request: Clause) -> int | None:
    """Where "tick off" or "mark as done" begins. In "the tick spray", it is no verb."""
    places = (place for place in range(len(request)) if request.key(place - 1) not in v.DETERMINERS | {"to", "with"})
    return next((place for place in [request.opening(), *places] if request.at(_TICKING, place)), None)


def _without_lines(lines: list[str], request: Clause, path: str) -> str | None:
    if (places := lines_meant(lines, request, path, _REMOVING)) is None:
        return None
    gone = set(places)
    if request.find("lines?"):
        return "".join(line for place, line in enumerate(lines) if place not in gone)
    return rebuilt(lines, gone=gone)


def _cleared(lines: list[str], request: Clause, path: str) -> str | None:
    """Empties the file, or takes all the items or the ticked ones from a list."""
    asked = bare_request(request, path)
    items = {place: marker for place, line in enumerate(lines) if (marker := LIST_MARKER.match(line))}
    ticked = rf"(?:{_REMOVING}|clear)(?: all| every)? (?:{_DONE}) (?:item|task|one|thing|entrie|line|job|todo)s?"
    if re.fullmatch(ticked, asked):
        done = [place for place, marker in items.items() if "x" in (marker["box"] or "").lower()]
        has_boxes = any(marker["box"] for marker in items.values())
        if has_boxes and not done:
            raise SaysoError(f"Nothing in {path} is ticked off.")
        return _without(lines, done) if done else None
    if not re.fullmatch(rf"empty|clear|(?:{_REMOVING}|clear) (?:everything|(?:all )?(?:contents?|text))", asked):
        return None
    if not lines:
        raise SaysoError(f"{path} is empty already.")
    if suffix_of(path) in TABLE_SUFFIXES and asked == "clear":
        return lines[0]
    return _without(lines, list(items)) if items and request.find("list") else ""


def _with_words_swapped(lines: list[str], request: Clause, path: str) -> str | None:
    swap = re.search(
        rf"(?i)\breplace {_WORDS} with {_WORDS}{_EVERYWHERE}(?: in (?:the |my )?\S+(?: \w+)?)?{_EVERYWHERE}[.!]?$",
        request.text,
    )
    describes = swap and (
        re.match(r"(?i)(a|an|the|all|something) ", swap[1] + " ") or re.match(r"(?i)(a|an|something) ", swap[2])
    )
    if not swap or describes:
        return None
    text, old = "".join(lines), rf"(?<!\w){re.escape(swap[1])}(?!\w)"
    # Speech has no capitals, but in code they tell names apart.
    flags = re.NOFLAG if is_code(path) or re.search(old, text) else re.I
    changed = re.sub(old, lambda _: swap[2], text, flags=flags)
    return changed if changed != text else None


def _without_items(lines: list[str], request: Clause, path: str) -> str | None:
    strike = re.search(
        rf"(?i)\b(?:{_REMOVING})(?: off| out)? {_WORDS} (?:from|off|out of|on(?= the| my))\b", request.text
    )
    if not strike or request.find(_AND_MORE):
        return None
    said = _antecedent(request.text[: strike.start()]) if strike[1].lower() in v.PRONOUNS else strike[1]
    whole = items_called(lines, said) or _row_called(lines, said, path) or _priced(lines, said)
    each = [whole] if whole else [items_called(lines, item) for item in _listed(said)]
    if not all(each):
        return None
    # The same item may stand under two headings.
    section = section_among(lines, request.text[strike.end() :]) or ()
    each = [[place for place in places if place in section] or places for places in each]
    return _without(lines, [place for places in each for place in places])


def _ticked(lines: list[str], request: Clause, path: str) -> str | None:
    verb = ticking_verb(request)
    if verb is None or is_code(path) or request.find(_AND_MORE, verb):
        return None
    name = next((found for found in request.mentions if path in found.matches and found.start > verb), None)
    ends = (
        place
        for place in range(verb + 2, len(request))
        if request.pause_before(place) and request.key(place) in v.FUNCTION_WORDS - v.DEFINITE - {"and"}
    )
    said = re.sub(_AROUND_THE_ITEM, "", request.said(verb, name.start if name else next(ends, len(request))))
    said = re.sub(r"(?i)(?:\s+(?:on|in|from|of|the|my|our))+\s*$", "", said).strip()
    if said.lower() in v.PRONOUNS:
        said = _antecedent(request.said(0, verb))
    whole = item_about(lines, said)
    places = [whole] if whole is not None else [item_about(lines, item) for item in _listed(said)]
    box, changed = "[ ] " if request.find(_UNTICKING) else "[x] ", list(lines)
    for place in places:
        if place is None:
            return None
        marker = LIST_MARKER.match(lines[place])
        start, stop = (marker.start("box") if marker["box"] else marker.end(), marker.end()) if marker else (0, 0)
        changed[place] = lines[place][:start] + box + lines[place][stop:]
    if "".join(changed).lower() == "".join(lines).lower():
        raise SaysoError(f"That is marked so in {path} already.")
    return "".join(changed)


def _row_called(lines: list[str], words: str, path: str) -> list[int]:
    """The one row of a table that begins with these words."""
    name = re.escape(re.sub(r"(?i)^the | (?:row|entry)$", "", words))
    start = rf'"?{name}"?[,;\t]' if suffix_of(path) in TABLE_SUFFIXES else rf"\| *{name} *\|"
    rows = [place for place, line in enumerate(lines) if place and re.match(start, line, re.I)]
    is_a_heading = rows and "---" in "".join(lines[rows[0] + 1 : rows[0] + 2])
    return rows if len(rows) == 1 and not is_a_heading and not lines[rows[0]].count('"') % 2 else []


def _priced(lines: list[str], words: str) -> list[int]:
    """The item that has only a price or an amount besides these words."""
    place = item_about(lines, words)
    if place is None:
        return []
    return [place] if all(stem.isdigit() for stem in stems(item_text(lines[place])) - stems(words)) else []


def _antecedent(remark: str) -> str:
    """The "rent" of "I've paid the rent, tick it off"."""
    return re.sub(r"(?i)^.*\b(?:the|my|our) |\b(?:is|are|so)\b.*|,.*", "", remark).strip(" .")


def _listed(words: str) -> list[str]:
    return re.split(r",\s*(?:and )?| and ", words)


def _without(lines: list[str], items: list[int]) -> str:
    gone = set[int]()
    for item in sorted(items):
        if item not in gone:
            gone.update(range(item, item_end(lines, item) if LIST_MARKER.match(lines[item]) else item + 1))
    return rebuilt(lines, gone=gone)
