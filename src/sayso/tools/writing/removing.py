"""Takes out the items, rows, records or sentence that a request names."""

import re
from collections.abc import Iterable

from sayso.tools.writing.entries import Entry, entries, entries_told_of, entries_with, listed
from sayso.tools.writing.line_numbers import bare_request
from sayso.tools.writing.outline import LIST_MARKER, item_end, item_text, items_called, rebuilt, section_among, stems
from sayso.tools.writing.prose import sentence_about
from sayso.wording import vocabulary as v
from sayso.wording.clause import Clause
from sayso.wording.file_types import is_code

SOME_WORDS = r"(?:the word |every )?[\"“']?(.+?)[\"”']?"
AND_MORE = (
    r"(?:and|then) (?:sort|number|reorder|tidy|replace|change|move|put|add|make|fix|swap) (?:it|them|the rest|that)"
)
SHORT_ITEM_WORDS = 3
_ENDINGS = (r" (?:from|off|out of|on(?= the| my))\b", r" (?:in(?= the| my| \S+\.\w)|out\b)", r"(?:,? please)?\W*$")
_A_WHOLE = (
    r"(?i)\b(?:whole|entire|line|row|entry|record|item|task|job|one"
    r"|(?:and )?all (?:of )?(?:his|her|their|its) details)\b"
)
_PROSE = r"(?i)\b(?:sentence|line|bit)\b(?: (?:where|that) (?:i |it )?(?:says?|mentions?))?"


def without_entries(lines: list[str], request: Clause, path: str) -> str | None:
    verb = rf"(?i)\b(?:{v.REMOVING}|get(?= (?:it|them) ))(?: off| out)?"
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
    among = [entry for entry in entries(lines, path) if not section or entry.places.start in section]
    if said.lower() in v.PRONOUNS | {"him", "her", "both", "them both"}:
        among = [entry for entry in among if _stands_alone(lines, entry)]
        found = entries_told_of(lines, among, request.text[: strike.start()], said)
    else:
        each = [_described(lines, among, said)]
        each = each if each[0] else [_described(lines, among, item) for item in listed(said)]
        found = [entry for entry in each if entry] if all(each) else []
    return without(lines, (at for entry in found for at in _with_its_gap(lines, entry))) if found else None


def _described(lines: list[str], among: list[Entry], said: str) -> Entry | None:
    """The one entry that the words mean as a whole, and not only a value or a word in it."""
    words = re.sub(_A_WHOLE, "", re.sub(_PROSE, "", said))
    fitting = entries_with(lines, among, words)
    if len(fitting) != 1 or all(stem.isdigit() for stem in stems(words)):
        return None
    entry, first = fitting[0], lines[fitting[0].places.start]
    if "sentence" in said.lower():
        return entry if (span := sentence_about(lines, words)) and span.is_the_line else None
    if entry.is_a_record and "line" in said.lower().split():
        return _described(lines, [Entry(range(at, at + 1)) for at in entry.places], said)
    if words != said:
        return entry
    if entry.header is not None or entry.is_a_record:
        columns = lines[entry.header] if entry.header is not None else re.sub(":.*", "", entry.text(lines))
        name = re.split(r"[,;\t|]", first.lstrip("| "))[0]
        return entry if stems(words) & stems(name) and not stems(words) & stems(columns) - stems(name) else None
    others = [stem for stem in stems(item_text(first)) - stems(words) if not stem.isdigit()]
    return entry if _stands_alone(lines, entry) and len(others) < SHORT_ITEM_WORDS else None


def _stands_alone(lines: list[str], entry: Entry) -> bool:
    """A paragraph says more than one thing."""
    line = lines[entry.places.start]
    return entry.header is not None or bool(LIST_MARKER.match(line)) or not re.search(r"[.!?]\s*$|[.!?] [A-Z]", line)


def _with_its_gap(lines: list[str], entry: Entry) -> range:
    """An entry between blank lines takes one of them along."""
    start, stop = entry.places.start, entry.places.stop
    if "".join([*lines[max(0, start - 1) : start], *lines[stop : stop + 1]]).strip():
        return entry.places
    return range(start, stop + 1) if stop < len(lines) else range(max(0, start - 1), stop)
