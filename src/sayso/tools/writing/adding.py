"""Adds to a text in the place and the form that it calls for."""

import re
import time
from typing import Any

from pydantic import Field, TypeAdapter, create_model

from sayso.decoding import lines_of
from sayso.errors import SaysoError
from sayso.llm.client import user
from sayso.tools.offers import ended
from sayso.tools.tool import Job
from sayso.tools.writing.file_content import fenced
from sayso.tools.writing.outline import LIST_MARKER, item_text, rebuilt, stems
from sayso.tools.writing.placing import Place, in_its_form, is_a_list, items_in, place_for
from sayso.tools.writing.tables import Table, table_at
from sayso.wording.clause import Clause, Context
from sayso.wording.dictation import dictation_start

MOST_COLUMNS = 12
SHOWN_LINES = 3
SHOWN_CHARACTERS = 300
_A_VALUE = r"\b(?:is|it's|costs?) (\W?\d.*)"
_A_PRICE = r"[$€£]\d+(?:[.,]\d+)*"
_STANDS_FOR = {"today's date": "%Y-%m-%d", "the date": "%Y-%m-%d"}


def with_words(text: str, words: str, request: str, path: str, job: Job) -> str:
    clause, lines = Clause(request, Context(job.index, job.language)), lines_of(ended(text))
    verbatim = dictation_start(clause) is not None
    name, details = _name_and_what_follows(clause, path)
    place = place_for(lines, words, request.replace(words, ",", 1), name, verbatim=verbatim)
    if not verbatim and words.lower() in _STANDS_FOR:
        place = place._replace(words=time.strftime(_STANDS_FOR[words.lower()]))
    details = details.replace(words, "")
    if "\n" not in words and (table := table_at(lines, place.like, path)):
        place = place._replace(at=max(place.at, lines.index(table.heading) + 1 + (table.delimiter == "|")))
        added = [_row(table, lines, place, bool(stems(details)), request, job)]
    elif (value := re.search(_A_VALUE, details)) and (mark := _after_the_labels(lines, place)):
        added = in_its_form(lines, place, [place.words + mark + value[1]])
    elif price := re.search(_A_PRICE, details):
        added = in_its_form(lines, place, [f"{place.words} {price[0]}"])
    else:
        added = in_its_form(lines, place, items_in(place.words) if is_a_list(lines, place) else [place.words])
    return rebuilt(lines, at=place.at, added=added)


def with_passage(text: str, passage: str, request: str, path: str, job: Job) -> str:
    """A list joins a list as more items. Anything else goes at the end as it is."""
    lines = lines_of(ended(text))
    name, _ = _name_and_what_follows(Clause(request, Context(job.index, job.language)), path)
    place = place_for(lines, "", request.rpartition(" and ")[2], name, verbatim=True)
    new = [line for line in lines_of(passage) if line.strip()]
    is_flat = all((marker := LIST_MARKER.match(line)) and not (marker["indent"] or marker["box"]) for line in new)
    if is_flat and is_a_list(lines, place):
        return rebuilt(lines, at=place.at, added=in_its_form(lines, place, [item_text(line) for line in new]))
    return ended(text) + ended(passage)


def _name_and_what_follows(clause: Clause, path: str) -> tuple[str, str]:
    named = next((found for found in reversed(clause.mentions) if path in found.matches), None)
    return (named.said, clause.said(named.stop)) if named else ("", "")


def _after_the_labels(lines: list[str], place: Place) -> str | None:
    """The colon or dash in an address book's "Ann: 555 0100"."""
    marks = [re.search(r"(?<=[\w)])(?::| -) ", line) for line in lines[max(0, place.like - 1) : place.like + 1]]
    return marks[0][0] if marks and marks[0] and all(marks) else None


def _row(table: Table, lines: list[str], place: Place, has_details: bool, request: str, job: Job) -> str:
    if cells := table.cells_said(re.sub(r"^(?:for|with) ", "", place.words)):
        return table.row(cells)
    if not has_details and not re.search(r"[\d,]", place.words) and len(place.words.split()) <= 4:
        return table.row([place.words])
    if len(table.columns) > MOST_COLUMNS or len(set(table.columns)) < len(table.columns):
        raise SaysoError(f"That table has {len(table.columns):,} columns; say a value for each, in their order.")
    return table.row(_fields(table.columns, _shown(lines, place, table.heading), request, job))


def _shown(lines: list[str], place: Place, heading: str) -> str:
    others = [line for line in lines[max(0, place.like + 1 - SHOWN_LINES) : place.like + 1] if line != heading]
    return "".join(ended(line[:SHOWN_CHARACTERS]) for line in [heading, *others])


def _fields(names: list[str], shown: str, request: str, job: Job) -> list[str]:
    """The new entry's values, which the model picks out of the request."""
    fields: dict[str, Any] = {f"field{place}": (str, Field(alias=name)) for place, name in enumerate(names)}
    prompt = (
        f"{fenced(shown)}\nRequest: {request}\nGive the new entry as JSON, with values in the style of those above."
    )
    job.progress("Filling in the entry", None)
    entry = job.model.choose([user(prompt)], TypeAdapter(create_model("Entry", **fields)), job.cancel)
    return [" ".join(value.lstrip(":").split()) for value in entry.model_dump().values()]
