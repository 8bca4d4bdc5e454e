"""A text as the things that it keeps: rows, records, items and lines, and which of them some words speak of."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby
from typing import NamedTuple

from sayso.tools.writing.outline import LIST_MARKER, item_end, sections, stems
from sayso.wording.file_types import TABLE_SUFFIXES
from sayso.workspace.draft import suffix_of

LABELLED = re.compile(r"(?P<label>[^\W\d][\w '/-]{0,30}): +(?P<value>.*\S)")
RECORD_LINES = range(2, 13)
# A word in one entry alone is worth 1.
CLEAR_LEAD = 0.45
_TABLE_RULE = re.compile(r"\|[ :|-]+\|\s*$")


class Entry(NamedTuple):
    places: range
    heading: int | None = None
    """The line that its section begins with."""
    header: int | None = None
    """The line that names its table's columns."""
    is_a_record: bool = False
    parent: int | None = None
    """The item that it is indented under."""

    def text(self, lines: Sequence[str]) -> str:
        return "".join(lines[self.places.start : self.places.stop])

    @property
    def above(self) -> list[int]:
        """The lines without which it may make no sense."""
        return [place for place in (self.heading, self.header, self.parent) if place is not None]


def entries(lines: Sequence[str], path: str, *, nested: bool = False) -> list[Entry]:
    """What is indented under an item belongs to it, unless `nested` ones are to count by themselves."""
    if suffix_of(path) in TABLE_SUFFIXES:
        rows = list(_rows(lines))
        return [Entry(row, header=rows[0].start) for row in rows[1:]]
    records = {record.start: record for record in _records(lines)}
    headings = {span.start for _, span in sections(lines)}
    found, heading, header, outermost, stop = list[Entry](), None, None, None, 0
    for place, line in enumerate(lines):
        header = (place if header is None else header) if line.startswith("|") else None
        if place in headings and place not in records:
            heading = place
        elif place >= stop and line.strip() and place != header and not _TABLE_RULE.match(line):
            stop = records[place].stop if place in records else place + 1
            stop = item_end(lines, place) if LIST_MARKER.match(line) and not nested else stop
            parent, outermost = (outermost, outermost) if line[0].isspace() else (None, place)
            found.append(Entry(range(place, stop), heading, header, place in records, parent))
    return found


def _rows(lines: Sequence[str]) -> Iterator[range]:
    """A quoted cell may run over several lines."""
    start, is_quoted = 0, False
    for place, line in enumerate(lines):
        if not (is_quoted := is_quoted ^ bool(line.count('"') % 2)):
            if line.strip():
                yield range(start, place + 1)
            start = place + 1


def _records(lines: Sequence[str]) -> list[range]:
    """Blocks of "Phone: ..." lines, perhaps under a name, that share a label with another such block."""
    labels = {}
    for is_filled, run in groupby(range(len(lines)), key=lambda place: bool(lines[place].strip())):
        if is_filled and len(block := list(run)) in RECORD_LINES:
            fields = [LABELLED.match(lines[place]) for place in block]
            if all(fields[1:]):
                labels[range(block[0], block[-1] + 1)] = {field["label"] for field in fields if field}
    uses = Counter(label for own in labels.values() for label in own)
    return [block for block, own in labels.items() if any(uses[label] > 1 for label in own)]


def is_a_form(lines: Sequence[str]) -> bool:
    """Mostly lines such as "Rent: 400", unlike a letter with its one "Subject: ..."."""
    return sum(bool(LABELLED.match(line)) for line in lines) > max(1, sum(bool(line.strip()) for line in lines) / 2)


def stands_alone(lines: Sequence[str], entry: Entry) -> bool:
    """A paragraph says more than one thing."""
    line = lines[entry.places.start]
    return entry.header is not None or bool(LIST_MARKER.match(line)) or not re.search(r"[.!?]\s*$|[.!?] [A-Z]", line)


def shared(words: frozenset[str], text: str) -> frozenset[str]:
    """Those of the stems that the text has. Most texts have none, which is quick to see."""
    folded = text.casefold()
    return words & stems(text) if any(stem in folded for stem in words) else frozenset()


def _sharing(lines: Sequence[str], among: Sequence[Entry], words: str) -> list[tuple[Entry, frozenset[str]]]:
    """The entries that have any of these words, with those that they have in them or above them."""
    wanted = stems(words)
    above = cache(lambda place: shared(wanted, lines[place]))
    found = ((entry, shared(wanted, entry.text(lines))) for entry in among)
    return [(entry, own.union(*map(above, entry.above))) for entry, own in found if own]


def entries_with(lines: Sequence[str], among: Sequence[Entry], words: str) -> list[Entry]:
    """Those that have all these words, some of which may only name a column or the section."""
    wanted = stems(words)
    return [entry for entry, found in _sharing(lines, among, words) if found == wanted]


def entry_told_of(lines: Sequence[str], among: Sequence[Entry], words: str) -> Entry | None:
    """The one that clearly has more of these words than any other, a rare word counting for more."""
    found = _sharing(lines, among, words)
    spread = Counter(stem for _, own in found for stem in own)
    worth = {own: sum(1 / spread[stem] for stem in own) for _, own in found}
    if not found:
        return None
    (best, most), *others = sorted(found, key=lambda pair: -worth[pair[1]])
    return best if all(own < most or worth[most] - worth[own] >= CLEAR_LEAD for _, own in others) else None


def entries_told_of(lines: Sequence[str], among: Sequence[Entry], remark: str, pronoun: str) -> list[Entry]:
    """What "it" or "them" means after a remark such as "I've paid the rent and the gas"."""
    last = re.split(r"(?i)\bbut\b", remark)[-1]
    told = [entry for part in re.split(r",|\. | and | or ", last) if (entry := entry_told_of(lines, among, part))]
    return told if re.search(r"(?i)them|both|those|these", pronoun) else told[-1:]


def listed(words: str) -> list[str]:
    return re.split(r",\s*(?:and )?| and ", words)
