"""Adds to a text in the place and the form that it calls for."""

import re
import time

from sayso.decoding import lines_of
from sayso.errors import SaysoError
from sayso.llm.client import user
from sayso.tools.offers import ended
from sayso.tools.tool import Job
from sayso.tools.writing.file_content import fenced, write_content
from sayso.tools.writing.outline import LIST_MARKER, item_text, rebuilt, stems
from sayso.tools.writing.placing import Place, in_its_form, is_a_list, items_in, place_for
from sayso.tools.writing.tables import Table, table_at
from sayso.wording.clause import Clause, Context
from sayso.wording.dictation import dictation_start

SHOWN_LINES = 3
SHOWN_CHARACTERS = 300
_STANDS_FOR = {"today's date": "%Y-%m-%d", "the date": "%Y-%m-%d"}


def with_words(text: str, words: str, request: str, path: str, job: Job) -> str:
    clause, lines = Clause(request, Context(job.index, job.language)), lines_of(ended(text))
    verbatim = dictation_start(clause) is not None
    place = place_for(lines, words, request.replace(words, ",", 1), verbatim=verbatim)
    if not verbatim and words.lower() in _STANDS_FOR:
        place = place._replace(words=time.strftime(_STANDS_FOR[words.lower()]))
    details = _after_the_name(clause, path).replace(words, "")
    if table := table_at(lines, place.like, path):
        place = place._replace(at=max(place.at, lines.index(table.heading) + 1 + (table.delimiter == "|")))
        added = [_row(table, lines, place, bool(stems(details)), request, job)]
    elif re.search(r"\b(?:is|it's|costs?) \W?\d", details) and _are_labelled(lines, place):
        added = [_line_like_the_others(lines, place, "", request, job) + "\n"]
    else:
        added = in_its_form(lines, place, items_in(place.words) if is_a_list(lines, place) else [place.words])
    return rebuilt(lines, at=place.at, added=added)


def with_passage(text: str, passage: str, request: str) -> str:
    """A list joins a list as more items. Anything else goes at the end as it is."""
    lines = lines_of(ended(text))
    place, new = place_for(lines, "", request, verbatim=True), [line for line in lines_of(passage) if line.strip()]
    is_flat = all((marker := LIST_MARKER.match(line)) and not (marker["indent"] or marker["box"]) for line in new)
    if is_flat and is_a_list(lines, place):
        return rebuilt(lines, at=place.at, added=in_its_form(lines, place, [item_text(line) for line in new]))
    return ended(text) + ended(passage)


def _after_the_name(clause: Clause, path: str) -> str:
    named = next((found for found in reversed(clause.mentions) if path in found.matches), None)
    return clause.said(named.stop) if named else ""


def _are_labelled(lines: list[str], place: Place) -> bool:
    """As in an address book: "Ann: 555 0100"."""
    return place.like > 0 and all(re.search(r"\w\)?(?::| -) ", line) for line in lines[place.like - 1 : place.like + 1])


def _row(table: Table, lines: list[str], place: Place, has_details: bool, request: str, job: Job) -> str:
    if cells := table.cells_said(re.sub(r"^(?:for|with) ", "", place.words)):
        return table.row(cells)
    if not has_details and not re.search(r"[\d,]", place.words):
        return table.row([place.words])
    cells = table.cells(_line_like_the_others(lines, place, table.heading, request, job))
    if len(cells) != len(table.columns):
        raise SaysoError(f"That table's columns are {', '.join(table.columns)}; say a value for each, in that order.")
    return table.row(cells)


def _line_like_the_others(lines: list[str], place: Place, heading: str, request: str, job: Job) -> str:
    others = [line for line in lines[max(0, place.like + 1 - SHOWN_LINES) : place.like + 1] if line != heading]
    shown = "".join(ended(line[:SHOWN_CHARACTERS]) for line in [heading, *others])
    prompt = f"Text:\n{fenced(shown)}\nRequest: {request}\nReply with only the one new line, in a fenced block."
    new = [line for line in write_content(job, [user(prompt)], "").splitlines() if f"{line}\n" not in shown]
    if len(new) != 1:
        raise SaysoError("The model did not make one line of that; say the line as it should be written.")
    return new[0]
