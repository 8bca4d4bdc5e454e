"""Finds what the user's notes say about some words, when no file is named."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from sayso.decoding import lines_of
from sayso.errors import SaysoError
from sayso.tools.tool import Job
from sayso.tools.writing.entries import Entry, entries, shared
from sayso.tools.writing.outline import stems
from sayso.tools.writing.passages import GAP
from sayso.wording.file_types import TABLE_SUFFIXES
from sayso.workspace.confinement import confine
from sayso.workspace.documents import read_text_file
from sayso.workspace.draft import MEGABYTE, Draft, suffix_of
from sayso.workspace.index import FileIndex, stem_of, words_in

# Every question may come here, so looking must cost far less than the model's first word.
MOST_NOTES = 400
LARGEST_NOTE_BYTES = MEGABYTE // 10
MOST_BYTES = MEGABYTE
NOTE_SUFFIXES = (".txt", ".md", ".rst", *TABLE_SUFFIXES)
# What a word counts for when it is only in the heading, the column names or the file's name.
BY_CONTEXT = 0.7
MOST_COMPARED = 12
# An entry's fit is its closeness in meaning, plus this much for having all of the question's words.
BY_WORDS = 0.2
FITTING = 0.49
AS_GOOD = 0.06
SHOWN_CHARACTERS = 800


class Note(NamedTuple):
    path: str
    lines: list[str]


class Hit(NamedTuple):
    note: Note
    entry: Entry
    own: frozenset[str]
    """The stems that are in the entry itself."""
    words: frozenset[str]

    @property
    def in_context(self) -> str:
        lines = self.note.lines
        above = "".join(lines[place] for place in self.entry.above)
        return f"{' '.join(words_in(stem_of(self.note.path)))}. {above}{self.entry.text(lines)}"


def notes_with(words: str, draft: Draft, index: FileIndex) -> Iterator[Note]:
    """The plain text files that have any of these words, out of those named after one and the latest others."""
    wanted, room = stems(words), MOST_BYTES
    named = [path for word in words_in(words) for path in sorted(index.containing([word]))[:MOST_NOTES]]
    likely = dict.fromkeys([*(path for path in named if shared(wanted, path)), *index.likely_files(MOST_NOTES)])
    for path in [path for path in likely if suffix_of(path) in NOTE_SUFFIXES and "/." not in f"/{path}"][:MOST_NOTES]:
        try:
            if (size := draft.size(confine(draft.root, path))) > min(room, LARGEST_NOTE_BYTES):
                continue
            text, room = read_text_file(draft, path).text, room - size
        except (SaysoError, OSError):
            continue  # not text after all, or a link that leads out
        folded = f"{path}\n{text}".casefold()
        if any(stem in folded for stem in wanted):
            yield Note(path, lines_of(text))


def hits(words: str, notes: Iterable[Note]) -> list[Hit]:
    """The entries that speak of these words, best first. A word that few files have counts for more."""
    wanted, found, spread = stems(words), [], Counter[str]()
    for note in notes:
        named, seen = shared(wanted, f"{note.path} {next(iter(note.lines), '')[:80]}"), set[str]()
        above: dict[int, frozenset[str]] = {}
        for entry in entries(note.lines, note.path):
            above |= {place: shared(wanted, note.lines[place]) for place in entry.above if place not in above}
            own, near = shared(wanted, entry.text(note.lines)), named.union(*(above[place] for place in entry.above))
            if own or near:
                found.append(Hit(note, entry, own, own | near))
                seen |= own | near
        spread.update(seen)
    worth = {stem: 1 / math.sqrt(count) for stem, count in spread.items()}
    return sorted(
        found, key=lambda hit: -sum(worth[stem] * (1 if stem in hit.own else BY_CONTEXT) for stem in hit.words)
    )


def notes_answering(question: str, job: Job) -> dict[str, str]:
    """What one or two files say about it, by their paths. A shared word is not enough: the sense must be close too."""
    if not (found := hits(question, notes_with(question, job.draft, job.index))):
        return {}
    wanted, asked = stems(question), job.encoder.encode(question)
    compared, fits = Counter[str](), dict[str, float]()
    for hit in found:
        if compared.total() < MOST_COMPARED and compared[hit.note.path] < MOST_COMPARED // 3:
            compared[hit.note.path] += 1
            fit = float(asked @ job.encoder.encode(hit.in_context)) + BY_WORDS * len(hit.words) / len(wanted)
            fits[hit.note.path] = max(fit, fits.get(hit.note.path, 0))
    least = max([FITTING, *(fit - AS_GOOD for fit in fits.values())])
    paths = [path for path in sorted(fits, key=lambda path: -fits[path]) if fits[path] >= least][:2]
    return {path: extract([hit for hit in found if hit.note.path == path], SHOWN_CHARACTERS) for path in paths}


def extract(found: list[Hit], budget: int) -> str:
    """All of a short note, since a question may count or compare. Of a longer one, the best entries."""
    lines = found[0].note.lines
    if sum(map(len, lines)) <= budget:
        return "".join(lines).strip()
    chosen, room = set[int](), budget
    for hit in found:
        new = {*hit.entry.above, *hit.entry.places} - chosen
        if (room := room - sum(len(lines[place]) for place in new)) < 0 and chosen:
            break
        chosen |= new
    shown = (GAP[1:] * (place > 0 and place - 1 not in chosen) + lines[place] for place in sorted(chosen))
    return ("".join(shown) + GAP[1:] * (len(lines) - 1 not in chosen)).strip()
