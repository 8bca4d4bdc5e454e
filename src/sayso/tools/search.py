import re
from itertools import islice

from sayso.errors import SaysoError
from sayso.phrasebook import say
from sayso.tools.tool import Job, Kind, Outcome, Step, Tool
from sayso.wording import vocabulary as v
from sayso.wording.clause import Clause
from sayso.wording.file_types import KINDS
from sayso.wording.mentions import Mention
from sayso.wording.roles import AN_ASIDE
from sayso.wording.targets import refuse_outside
from sayso.workspace.confinement import confine
from sayso.workspace.documents import read_document
from sayso.workspace.draft import is_within, suffix_of
from sayso.workspace.index import squashed

MOST_HITS = 40
_CUE = (
    r"(?:for|containing|contains?|mentions?|mentioning|mentioned|about|called|named"
    r"|says?|with)(?: the (?:word|phrase|text|term))?"
)
_ANYWHERE = r"(?<=\S )(?:in|across|through) (?:all )?(?:my|the|our) (?:code|notes|scripts|stuff|things)$"
_A_REASON = rf"{AN_ASIDE}|i|my|it's"
_GENERIC = v.FUNCTION_WORDS | v.FOLDER_WORDS | frozenset(
    "search find look locate grep show tell see check file files documents document anything everything "
"something anywhere somewhere name names word words mention mentions mentioned contain contains put "
"wrote write written saved save stored workspace talk talks remember can't "
"get got ones one appear appears occurrences".split()
)  # fmt: skip
_RETRYING = frozenset(
    "try give go whirl crack take luck joy nothing hits results turns comes pops let's change swap keyword narrow "
    "same run different next time once forget many might perhaps".split()
)  # fmt: skip


def bind(clause: Clause) -> list[Step]:
    refuse_outside(clause)
    cue = clause.find(_CUE)
    scope = next(
        (
            found
            for found in clause.mentions
            if found.folder and found.matches and (found.link in v.INTO or (cue and found.stop <= cue.start))
        ),
        None,
    )
    scope = scope or _one_file(clause, cue)
    where = range(scope.start, scope.stop) if scope else clause.find(_ANYWHERE) or ()
    places = [place for place, key in enumerate(clause.keys) if key not in _GENERIC and place not in where]
    if cue and (first := next((place for place in places if place >= cue.stop), None)):
        stop = _end_of_the_term(clause, first)
        places = [place for place in places if place < stop]
    retrying = clause.context.last_tool == "search" or clause.key(clause.opening()) == "try"
    terms = (
        [place for place in places if cue and place >= cue.stop]
        or [place for place in places if retrying and clause.keys[place] not in _RETRYING]
        or places
    )
    text = " ".join(clause.words[place].text for place in terms) or clause.ask(
        "text", say(clause.context.language, "what_term")
    )
    return [Step("search", scope.matches[0] if scope else None, text=text)]


def _end_of_the_term(clause: Clause, first: int) -> int:
    """What follows "look for rent" after a full stop or a "because" is a remark."""
    for place in range(first + 1, len(clause)):
        pause = clause.pause_before(place)
        is_a_title = re.fullmatch(r"[A-Z]\w{0,2}|Prof", clause.words[place - 1].text)  # "Dr. Lee"
        if (pause in (".", "?", "!") and not is_a_title) or clause.at(
            _A_REASON if pause else "because|i'm|i've|i'll", place
        ):
            return place
    return len(clause)


def _one_file(clause: Clause, cue: range | None) -> Mention | None:
    """The file in "find the rent in the lease" and "search lease.md for rent"."""
    files = (found for found in clause.mentions if found.firm and len(found.matches) == 1 and not found.folder)
    for found in files:
        is_searched = found.path and cue and found.stop == cue.start and clause.key(cue.start) == "for"
        has_a_term = set(clause.keys[: found.start] + clause.keys[found.stop :]) - _GENERIC
        # "My notes" may be all of them.
        is_one = found.path or clause.key(found.start - 1) != "my" or clause.key(found.stop - 1) == "list"
        if (is_searched or found.link in ("in", "inside", "on")) and has_a_term and is_one:
            return found
    return None


def prepare(step: Step, job: Job) -> Outcome:
    term = step.text or ""
    words, suffixes = term.casefold().split(), KINDS.get(term.casefold().removesuffix("s"), ())
    if step.path and job.draft.exists(step.path) and not job.draft.is_folder(step.path):
        return _shown(_best_lines(words, step.path, job), term, job)
    paths = [path for path in job.index.files() if not step.path or is_within(path, step.path)]
    name = squashed(term)
    hits = [path for path in paths if (name and name in squashed(path)) or suffix_of(path) in suffixes]
    for count, path in enumerate(paths):
        job.cancel.check()
        if len(hits) > MOST_HITS:
            break
        if count % 200 == 0:
            job.progress("Searching", count / len(paths))
        if line := _line_with(words, path, job):
            hits = [hit for hit in hits if hit != path] + [f"{path}: {line}"]
    return _shown(hits, term, job)


def _shown(hits: list[str], term: str, job: Job) -> Outcome:
    if not hits:
        return Outcome(note=say(job.language, "no_match", term=term))
    return Outcome("\n".join(hits[:MOST_HITS] + ["…"] * (len(hits) > MOST_HITS)), verbatim=True)


def _best_lines(words: list[str], path: str, job: Job) -> list[str]:
    """In one file, every line that has as many of the words as any."""
    lines = read_document(job.draft, path, job.cancel).splitlines()
    counts = [_count(words, line) for line in lines]
    most = max([1, *counts])
    best = (line for line, count in zip(lines, counts, strict=True) if count == most)
    return [f"{path}: {_around(words, line)}" for line in islice(best, MOST_HITS + 1)]


def _line_with(words: list[str], path: str, job: Job) -> str | None:
    """The line that has most of the words, in a file that has them all."""
    try:
        text = read_document(job.draft, confine(job.draft.root, path), job.cancel)
    except (SaysoError, OSError):
        return None  # a picture, or a link that leads out
    folded = text.casefold()
    if not all(word in folded for word in words):
        return None
    return _around(words, max(text.splitlines(), key=lambda line: _count(words, line)))


def _count(words: list[str], line: str) -> int:
    return sum(word in line.casefold() for word in words)


def _around(words: list[str], line: str) -> str:
    start = max(0, line.casefold().find(words[0]) - 60)
    return re.sub(r"\s+", " ", line[start : start + 160]).strip()


TOOL = Tool(
    "search",
    Kind.SHOWS,
    "find files by name or content",
    ("which file mentions the plumber?",),
    bind,
    prepare,
)
