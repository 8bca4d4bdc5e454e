"""Adds to a text in the place and the form that it calls for."""

import re
import time
from collections.abc import Iterable
from itertools import zip_longest

from sayso.decoding import lines_of
from sayso.errors import SaysoError
from sayso.tools.offers import ended
from sayso.tools.tool import Job
from sayso.tools.writing.entries import LABELLED, entries, entry_told_of, is_a_form
from sayso.tools.writing.fields import can_be_filled, in_its_currency, new_values
from sayso.tools.writing.outline import LIST_MARKER, item_text, rebuilt, section_among, stems
from sayso.tools.writing.placing import Place, in_its_form, is_a_list, items_in, place_for
from sayso.tools.writing.prose import sentence_about
from sayso.tools.writing.tables import Table, table_at
from sayso.wording import vocabulary as v
from sayso.wording.clause import Clause
from sayso.wording.dictation import SAYING, dictation_start

SHOWN_LINES = 3
SHOWN_CHARACTERS = 300
_A_VALUE = r"\b(?:is|it's|costs?) (\W?\d.*)"
_A_FACT = r"(?i)(?:the|my|our) ((?:\w+ ){0,2}\w+)(?: is| are|, it's) (.+)"
_AN_AMOUNT = r"(?i)^(?:at|for|as|with) (?!me\b|well\b)"
_A_PRICE = r"[$€£]\d+(?:[.,]\d+)*"
_BESIDE_A_SENTENCE = r"(?i)\b(?:(after)|before) the (?:sentence|bit|part) (?:about|on|that says) ([^,.]+)"
_STANDS_FOR = {"today's date": "%Y-%m-%d", "the date": "%Y-%m-%d"}


def with_words(text: str, words: str, request: str, path: str, job: Job) -> str:
    clause, lines = job.clause(request), lines_of(ended(text))
    verbatim = dictation_start(clause) is not None
    name, details = _name_and_what_follows(clause, path)
    frame = request.replace(words, ",", 1)
    if changed := _in_a_paragraph(lines, words, frame):
        return changed
    place = place_for(lines, words, frame, name, path, verbatim=verbatim)
    if not verbatim and words.lower() in _STANDS_FOR:
        place = place._replace(words=time.strftime(_STANDS_FOR[words.lower()]))
    details = details.replace(words, "")
    if "\n" not in words and (table := table_at(lines, place.like, path)):
        place = place._replace(at=max(place.at, lines.index(table.heading) + 1 + (table.delimiter == "|")))
        added = [_row(table, lines, place, bool(stems(details)), request, job)]
    elif (
        lines
        and re.search(r"[\d,]", words + details)
        and not clause.find(SAYING)
        and (record := _record(lines, place, request, path, job))
    ):
        added = record
    elif (value := re.search(_A_VALUE, details)) and (mark := _after_the_labels(lines, place)):
        added = in_its_form(lines, place, [place.words + mark + value[1]])
    elif (fact := re.fullmatch(_A_FACT, place.words)) and not verbatim and is_a_form(lines):
        added = in_its_form(lines, place, [f"{fact[1][0].upper()}{fact[1][1:]}: {fact[2]}"])
    elif re.search(_AN_AMOUNT, details) and is_a_form(lines):
        shown = _shown(lines, range(max(0, place.like + 1 - SHOWN_LINES), place.like + 1))
        added = in_its_form(lines, place, [": ".join(new_values(["label", "value"], shown, request, job))])
    elif price := re.search(_A_PRICE, details):
        added = in_its_form(lines, place, [f"{place.words} {price[0]}"])
    else:
        added = in_its_form(lines, place, items_in(place.words, path) if is_a_list(lines, place) else [place.words])
    return rebuilt(lines, at=place.at, added=added)


def goes_within_an_entry(text: str, words: str, request: str, path: str) -> bool:
    """In "add figs to the allergies in mia.txt", the words end in a line or a record, and not in a section."""
    goal = re.search(r"(?i)(?:^| )to (?:the |(?=(?:\S+ )?\S+'s ))(.+)", words)
    goal = goal or re.fullmatch(r"an? (?:e-?mail|phone|number|note|address)(?: \w+)? for (.+)", words)
    if not goal or re.search(r"(?i)\b(?:(?:on)?to|saying|says)\b", request.replace(words, "")):
        return False
    lines = lines_of(text)
    fielded = [
        entry for entry in entries(lines, path) if entry.header is not None or LABELLED.match(lines[entry.places[-1]])
    ]
    return not section_among(lines, goal[1]) and entry_told_of(lines, fielded, goal[1]) is not None


def with_passage(text: str, passage: str, request: str, path: str, job: Job) -> str:
    """A list joins a list as more items. Anything else goes at the end as it is."""
    lines = lines_of(ended(text))
    name, _ = _name_and_what_follows(job.clause(request), path)
    place = place_for(lines, "", request.rpartition(" and ")[2], name, path, verbatim=True)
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
    cells = table.cells_said(re.sub(r"^(?:for|with) ", "", place.words))
    if cells and _are_bare_values(cells, table, lines[place.like]):
        return table.row(cells)
    if not has_details and not re.search(r"[\d,]", place.words) and len(place.words.split()) <= 4:
        return table.row([place.words])
    if not can_be_filled(table.columns):
        if cells:
            return table.row(cells)
        raise SaysoError(f"That table has {len(table.columns):,} columns; say a value for each, in their order.")
    near = range(max(0, place.like + 1 - SHOWN_LINES), place.like + 1)
    shown = _shown(lines, sorted({lines.index(table.heading), *near}))
    values = zip_longest(new_values(table.columns, shown, request, job), table.cells(lines[place.like]), fillvalue="")
    return table.row([in_its_currency(*pair) for pair in values][: len(table.columns)])


def _are_bare_values(cells: list[str], table: Table, other_row: str) -> bool:
    """In "from Ely, room 4, not paid", some words only say which column is meant, and a number's column has none."""
    numbers = [
        cell for cell, other in zip(cells, table.cells(other_row), strict=False) if re.fullmatch(r"[\d.:/-]+", other)
    ]
    has_small_words = any(cell.partition(" ")[0].lower() in v.PREPOSITIONS | {"i", "we"} for cell in cells)
    names_a_column = stems(" ".join(cells)) & stems(table.heading)
    return not (has_small_words or names_a_column or any(re.search(r"[^\W\d]", cell) for cell in numbers))


def _record(lines: list[str], place: Place, request: str, path: str, job: Job) -> list[str]:
    """A block like the last of an address book's, or nothing in any other file."""
    is_at_the_end = not "".join(lines[place.at :]).strip()
    last = entries(lines, path)[-1:] if is_at_the_end and LABELLED.match(lines[place.like]) else []
    if not last or not last[0].is_a_record:
        return []
    labels = [field["label"] if (field := LABELLED.match(lines[at])) else "" for at in last[0].places]
    if not can_be_filled(names := [label or "Name" for label in labels]):
        return []
    values = new_values(names, _shown(lines, last[0].places), request, job)
    return ["\n", *(f"{label and f'{label}: '}{value}\n" for label, value in zip(labels, values, strict=True) if value)]


def _shown(lines: list[str], places: Iterable[int]) -> str:
    return "".join(ended(lines[place][:SHOWN_CHARACTERS]) for place in places)


def _in_a_paragraph(lines: list[str], words: str, frame: str) -> str | None:
    cue = re.search(_BESIDE_A_SENTENCE, frame)
    if not cue or not (other := sentence_about(lines, cue[2])) or not words:
        return None
    new, bare = words[0].upper() + words[1:] + "." * (words[-1] not in ".!?"), other.words.lstrip()
    both = other.words.removesuffix(bare) + (f"{bare} {new}" if cue[1] else f"{new} {bare}")
    return "".join([*lines[: other.place], other.before + both + other.after, *lines[other.place + 1 :]])
