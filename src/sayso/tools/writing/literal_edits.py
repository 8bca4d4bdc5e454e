"""Edits that need no model, and so are exact and work in a file of any length."""

import re

from sayso.decoding import lines_of
from sayso.errors import SaysoError
from sayso.tools.writing.line_numbers import bare_request, lines_meant
from sayso.tools.writing.outline import LIST_MARKER, item_text, items_called, rebuilt, stems
from sayso.tools.writing.removing import AND_MORE, SOME_WORDS, without, without_entries
from sayso.tools.writing.ticking import DONE, ticked
from sayso.wording import vocabulary as v
from sayso.wording.clause import Clause
from sayso.wording.dictation import before_link
from sayso.wording.file_types import TABLE_SUFFIXES, is_code
from sayso.workspace.draft import suffix_of

_THINGS = r"(?:item|task|one|thing|entrie|line|job|todo|stuff|everything)s?"
_THAT_ARE = r"(?: (?:i|we|i've|we've|have|that's|is|are))+"
_EVERYWHERE = r"(?:,? (?:everywhere|throughout|all the way through|please|thanks|for me))*"


def literal_edit(text: str, request: Clause, path: str) -> str | None:
    """The changed text, or None if the request is of another kind."""
    lines = lines_of(text)
    edits = (_without_lines, _cleared, _with_words_swapped, _with_an_item_swapped, without_entries, ticked)
    return next((changed for edit in edits if (changed := edit(lines, request, path)) is not None), None)


def _without_lines(lines: list[str], request: Clause, path: str) -> str | None:
    if (places := lines_meant(lines, request, path, v.REMOVING)) is None:
        return None
    gone = set(places)
    if request.find("lines?"):
        return "".join(line for place, line in enumerate(lines) if place not in gone)
    return rebuilt(lines, gone=gone)


def _cleared(lines: list[str], request: Clause, path: str) -> str | None:
    """Empties the file, or takes all the items or the ticked ones from a list."""
    asked = bare_request(request, path)
    items = {place: marker for place, line in enumerate(lines) if (marker := LIST_MARKER.match(line))}
    the_done = rf"(?:{v.REMOVING}|clear)(?: all| every)?(?: (?:{DONE}) {_THINGS}|(?: {_THINGS})?{_THAT_ARE} (?:{DONE}))"
    if re.fullmatch(the_done, asked):
        done = [place for place, marker in items.items() if "x" in (marker["box"] or "").lower()]
        has_boxes = any(marker["box"] for marker in items.values())
        if has_boxes and not done:
            raise SaysoError(f"Nothing in {path} is ticked off.")
        return without(lines, done) if done else None
    if not re.fullmatch(rf"empty|clear|(?:{v.REMOVING}|clear) (?:everything|(?:all )?(?:contents?|text))", asked):
        return None
    if not lines:
        raise SaysoError(f"{path} is empty already.")
    if suffix_of(path) in TABLE_SUFFIXES and asked == "clear":
        return lines[0]
    return without(lines, list(items)) if items and request.find("list") else ""


def _with_words_swapped(lines: list[str], request: Clause, path: str) -> str | None:
    swap = re.search(
        rf"(?i)\breplace {SOME_WORDS} with {SOME_WORDS}{_EVERYWHERE}"
        rf"(?: in (?:the |my )?\S+(?: \w+)?)?{_EVERYWHERE}[.!]?$",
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


def _with_an_item_swapped(lines: list[str], request: Clause, path: str) -> str | None:
    """ "Change rope to long rope" gives the whole item, but "change rope to 20 metres" only describes it."""
    name = next((found for found in request.mentions if path in found.matches and found.link in ("on", "in")), None)
    verb = request.find("swap|switch|change")
    if not verb or request.find(AND_MORE) or is_code(path):
        return None
    stop = before_link(request, name) if name and name.start > verb.start else len(request)
    swap = re.fullmatch(rf"(?i)(.+?) (for|to) ([^,.]+?){_EVERYWHERE}", request.said(verb.stop, stop))
    places = (
        items_called(lines, swap[1])
        if swap and (not name or name.start < verb.start or name.stop == len(request))
        else []
    )
    if not swap or len(places) != 1 or (swap[2] == "to" and not stems(swap[1]) & stems(swap[3])):
        return None
    if re.search(r"(?i)\b(?:an?|and|something|some)\b", swap[3]):
        return None
    old = item_text(line := lines[places[0]])
    new = swap[3][0].upper() + swap[3][1:] if old[0].isupper() else swap[3]
    return "".join([*lines[: places[0]], new.join(line.rsplit(old, 1)), *lines[places[0] + 1 :]])
