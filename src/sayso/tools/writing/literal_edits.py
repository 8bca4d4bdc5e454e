"""Edits that need no model, and so are exact and work in a file of any length."""

import re

from sayso.decoding import lines_of
from sayso.errors import SaysoError
from sayso.wording import vocabulary as v
from sayso.wording.clause import Clause
from sayso.workspace.draft import suffix_of

_RANKS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth".split()
_COUNT = rf"\d{{1,9}}|{'|'.join(v.COUNTS)}"
_UNIT = r"(?P<unit>line|row|item|entry|task|bullet)s?"
_REMOVING = rf"(?:{v.DELETING}|take|cut|drop|scrap|ditch|cross|strike)"
_BY_NUMBER = rf"{_REMOVING} {_UNIT} (?:number )?(?P<first>{_COUNT})(?: (?:to|through) (?P<last>{_COUNT}))?"
_BY_RANK = rf"{_REMOVING} (?:(?P<rank>{'|'.join(_RANKS)})|(?P<end>first|last) (?P<count>{_COUNT})|last) {_UNIT}"
_NO_PART_OF_IT = (v.FILLERS - {"and", "then"}) | v.DEFINITE | set("of from in on off out it file list".split())
LIST_MARKER = re.compile(r"(\s*)(?:([-*+•] )(\[[ xX]\] )?|(\d+)([.)] ))")


def literal_edit(text: str, request: Clause, path: str) -> str | None:
    """The changed text, or None if the request is of another kind."""
    without_lines = _without_lines(text, request, path)
    return _with_words_changed(text, request.text) if without_lines is None else without_lines


def _with_words_changed(text: str, request: str) -> str | None:
    """Swaps given words, or strikes a list item."""
    words = r"(?:the word |every )?[\"“']?(.+?)[\"”']?"
    if swap := re.search(rf"(?i)\breplace {words} with {words}(?: in (?:the |my )?\S+(?: \w+)?)?[.!]?$", request):
        if not re.match(r"(?i)(a|an|the|all|something) ", swap[1] + " ") and not re.match(
            r"(?i)(a|an|something) ", swap[2]
        ):
            changed = re.sub(rf"(?<!\w){re.escape(swap[1])}(?!\w)", lambda _: swap[2], text)
            return changed if changed != text else None
    if strike := re.search(rf"(?i)\b(?:remove|delete|take|cross) {words} (?:from|off|out of)\b", request):
        item = re.escape(strike[1].removeprefix("the "))
        changed = re.sub(rf"(?im)^[ \t]*(?:[-*+•] (?:\[.\] )?)?{item}[ \t]*(?:\n|\Z)", "", text)
        return changed if changed != text else None
    return None


def _without_lines(text: str, request: Clause, path: str) -> str | None:
    """A small model cannot count, so "delete line six" and "remove the last two items" are done here."""
    name = {place for found in request.mentions if path in found.matches for place in range(found.start, found.stop)}
    start = request.opening()
    asked = " ".join(
        key for place, key in enumerate(request.keys[start:], start) if place not in name and key not in _NO_PART_OF_IT
    )
    asked = re.sub(r"\bhead(?:er|ing) row$", "first row", asked)
    if not (which := re.fullmatch(_BY_NUMBER, asked) or re.fullmatch(_BY_RANK, asked)):
        return None
    lines, said = lines_of(text), which.groupdict()
    if not (counted := _counted(lines, said["unit"], path)):
        return None
    first, last = _span(said, len(counted))
    if not 1 <= first <= last <= len(counted):
        raise SaysoError(f"{path} has no such {said['unit']}; it has {len(counted):,}.")
    gone = set(counted[first - 1 : last])
    return "".join(line for place, line in enumerate(lines) if place not in gone)


def _counted(lines: list[str], unit: str, path: str) -> list[int]:
    """The places of the lines that count as `unit`. Empty if one may run over several lines."""
    filled = [place for place, line in enumerate(lines) if line.strip()]
    if unit == "line":  # as an editor numbers them, less any blank ones at the end
        return list(range(filled[-1] + 1)) if filled else []
    if any(lines[place][0].isspace() or lines[place].count('"') % 2 for place in filled):
        return []
    if suffix_of(path) in (".csv", ".tsv"):  # a spreadsheet counts its heading as row 1
        return filled if unit == "row" else []
    items = [place for place in filled if LIST_MARKER.match(lines[place])]
    return [] if unit == "row" else items or [place for place in filled if lines[place][0] != "#"]


def _span(said: dict[str, str], total: int) -> tuple[int, int]:
    """The first and the last one that are meant, counting from 1."""
    if first := said.get("first"):
        return _number(first), _number(said["last"] or first)
    if said["rank"]:
        rank = _RANKS.index(said["rank"]) + 1
        return rank, rank
    count = _number(said["count"] or "one")
    return (1, count) if said["end"] == "first" else (total - count + 1, total)


def _number(word: str) -> int:
    return v.COUNTS.index(word) + 1 if word in v.COUNTS else int(word)
