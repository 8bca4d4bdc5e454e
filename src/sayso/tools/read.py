from collections.abc import Iterable

from sayso.decoding import lines_of
from sayso.phrasebook import say
from sayso.tools.tool import Job, Kind, Outcome, Step, Tool
from sayso.tools.writing.entries import entries, entry_told_of
from sayso.tools.writing.line_numbers import lines_meant
from sayso.tools.writing.material import text_of
from sayso.tools.writing.outline import SECTION, section_among
from sayso.wording.clause import Clause
from sayso.wording.targets import shopping_list, targets

_READING = r"read|show|print|display|tell|give|what's|what is|what are"


def bind(clause: Clause) -> list[Step]:
    if (
        clause.mentions
        and all(found.folder and found.matches for found in clause.mentions)
        and not clause.find("read|file|code")
    ):
        return [Step("list", path) for path in targets(clause, clause.mentions, folders=True)]
    if not clause.mentions and (shopping := shopping_list(clause)):
        return [Step("read", shopping)]
    return [Step("read", path) for path in targets(clause, clause.mentions, folders=False)]


def prepare(step: Step, job: Job) -> Outcome:
    text = text_of(step.path or "", job)
    if not text.strip():
        return Outcome(note=say(job.language, "empty", path=step.path))
    request = job.clause(step.request)
    return Outcome(_part_asked_for(lines_of(text), request, step.path or "") or text, verbatim=True)


def _part_asked_for(lines: list[str], request: Clause, path: str) -> str:
    places: Iterable[int] | None = lines_meant(lines, request, path, _READING)
    if places is None and not request.find("whole|everything|all|except|but|skip|without|and"):
        cue = request.find(
            rf"(?:the|my) (?:\S+ ){{1,3}}(?:{SECTION})|(?:just|only) the .*|under .*|(?<=read )(?:out |me )?\S+'s \S+"
        )
        places = section_among(lines, request.said(cue.start, cue.stop)) if cue else None
        if places is None and (one := request.find("entry|record")):
            entry = entry_told_of(lines, entries(lines, path), request.said(max(0, one.start - 2)))
            places = entry and [*([entry.header] if entry.header is not None else []), *entry.places]
    return "".join(lines[place] for place in places or ())


TOOL = Tool("read", Kind.SHOWS, "show what one file says", ("what does my itinerary say?",), bind, prepare)
