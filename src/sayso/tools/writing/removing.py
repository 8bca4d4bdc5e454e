"""Takes out the items, rows, records or sentence that a request names."""

import re
from collections.abc import Iterable

from sayso.errors import SaysoError
from sayso.tools.writing.entries import Entry, entries, entries_told_of, entries_with, listed, stands_alone
from sayso.tools.writing.line_numbers import bare_request
from sayso.tools.writing.outline import LIST_MARKER, item_end, item_text, items_called, rebuilt, section_among, stems
from sayso.tools.writing.prose import sentence_about
from sayso.wording import vocabulary as v
from sayso.wording.clause import Clause
from sayso.wording.file_types import is_code
from sayso.workspace.index import stem_of, words_in

SOME_WORDS = r"(?:the word |every )?[\"“']?(.+?)[\"”']?"
AND_MORE = (
    r"(?:and|then) (?:sort|number|reorder|tidy|replace|change|move|put|add|make|fix|swap) (?:it|them|the rest|that)"
)
SHORT_ITEM_WORDS = 3
_ENDINGS = (r" (?:from|off|out of|on(?= the| my))\b", r" (?:in(?= the| my| \S+\.\w)|out\b)", r"(?:,? please)?\W*$")
_A_WHOLE = (
    r"(?i)\b(?:whole|entire|line|row|entry|record|item|task|job|step|one"
    r"|(?:and )?all (?:of )?(?:his|her|their|its) details)\b"
)
_POINTING_BACK = (
    r"(?i)it|him|her|that|this|those|both|them(?: both)?"
    r"|(?:that|this|his|her|its|their)(?: whole)? (?:one|row|entry|record|item|task|job)(?: altogether)?"
)
_PROSE = r"(?i)\b(?:sentence|line|bit)\b(?: (?:where|that) (?:i |it )?(?:says?|mentions?))?"


def without_entries(lines: list[str], request: Clause, path: str) -> str | None:
    verb = rf"(?i)\b(?:{v.REMOVING}|get(?= (?:it|them|those) ))(?: off| out)?"
    strike = next(filter(None, (re.search(f"{verb} {SOME_WORDS}{ending}", request.text) for ending in _ENDINGS)), None)
    return _struck(lines, request, strike, path) if strike and not request.find(AND_MORE) else None


def without(lines: list[str], items: Iterable[int]) -> str:
    """An item goes with whatever is indented under it."""
    gone = set[int]()
    for item in sorted(items):
        if item not in gone:
            gone.update(range(item, item_end(lines, item) if LIST_MARKER.match(lines[item]) else item + 1))
    return rebuilt(lines, gone=gone)


def _struck(lines: list[str], request: Clause, strike: re.Match[str], path: str) -> str | None:
    said, rest = strike[1], request.text[strike.end() :]
    # The same item may stand under two headings.
    section = section_among(lines, rest) or range(0)
    called = [items_called(lines, said)]
    if all(called := called if called[0] else [items_called(lines, item) for item in listed(said)]):
        return without(lines, (at for one in called for at in [at for at in one if at in section] or one))
    # "The date from the rent row" and "the word urgent" are only a part of a line.
    place = stems(bare_request(Clause(re.split(r"[,;]|\. | and ", rest)[0], request.context), path))
    is_a_part = place - stems(f"{path} altogether completely {''.join(lines[at] for at in section[:1])}")
    if is_code(path) or (is_a_part and not place <= stems("sheet chart notes")) or re.search("the word", strike[0]):
        return None
    if re.search(_PROSE, said) and (span := sentence_about(lines, re.sub(_PROSE, "", said))) and not span.is_the_line:
        return "".join([*lines[: span.place], span.without_it, *lines[span.place + 1 :]])
    # An invoice is an entry of invoices.csv.
    if (noun := words_in(stem_of(path))[-1:]) and noun[0].endswith("s"):
        said = re.sub(rf"(?i)\b{re.escape(noun[0][:-1])}\b", "entry", said)
    among = [entry for entry in entries(lines, path) if not section or entry.places.start in section]
    if re.fullmatch(_POINTING_BACK, said):
        among = [entry for entry in among if stands_alone(lines, entry)]
        found = entries_told_of(lines, among, request.text[: strike.start()], said)
    else:
        each = [_described(lines, among, said)]
        each = each if each[0] else [_described(lines, among, item) for item in listed(said)]
        if any(one[1:] for one in each) and not re.search(r"(?i)\b(?:both|all|every)\b", strike[0]):
            raise SaysoError(f"{path} has more than one “{said}”; say which, or say “every”.")
        found = [entry for one in each for entry in one] if all(each) else []
    return without(lines, (at for entry in found for at in _with_its_gap(lines, entry))) if found else None


def _described(lines: list[str], among: list[Entry], said: str) -> list[Entry]:
    """The entries that the words mean as a whole, and not only a value or a word in them."""
    unit = re.search(_A_WHOLE, said) or re.search(_PROSE, said)
    words = re.sub(r"(?i)^both(?: kinds)?", "", re.sub(_A_WHOLE, "", re.sub(_PROSE, "", said)))
    if "line" in said.lower().split():
        among = [entry for entry in among if not entry.is_a_record] + [
            Entry(range(at, at + 1)) for entry in among if entry.is_a_record for at in entry.places
        ]
    fitting = entries_with(lines, among, words)
    if "sentence" in said.lower():
        return fitting if (span := sentence_about(lines, words)) and span.is_the_line else []
    is_whole = all(_is_called(lines, entry, stems(words)) for entry in fitting) or (unit and not fitting[1:])
    is_only_a_number = all(stem.isdigit() for stem in stems(words))
    if is_only_a_number:
        return [row for row in fitting if unit and row.header is not None and _is_called(lines, row, stems(words))]
    return fitting if is_whole else []


def _is_called(lines: list[str], entry: Entry, words: frozenset[str]) -> bool:
    """A row goes by its first cell, a record by its first line, and a short item by any of its words."""
    first = lines[entry.places.start]
    if entry.header is not None or entry.is_a_record:
        columns = lines[entry.header] if entry.header is not None else re.sub(":.*", "", entry.text(lines))
        name = stems(re.split(r"[,;\t|]", first.lstrip("| "))[0])
        return bool(words & name) and not words & stems(columns) - name
    others = [stem for stem in stems(item_text(first)) - words if not stem.isdigit()]
    return stands_alone(lines, entry) and len(others) < SHORT_ITEM_WORDS and "," not in first


def _with_its_gap(lines: list[str], entry: Entry) -> range:
    """An entry between blank lines takes one of them along."""
    start, stop = entry.places.start, entry.places.stop
    if "".join([*lines[max(0, start - 1) : start], *lines[stop : stop + 1]]).strip():
        return entry.places
    return range(start, stop + 1) if stop < len(lines) else range(max(0, start - 1), stop)
