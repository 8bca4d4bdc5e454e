import re

from sayso.tools.offers import Action, Offer, ended
from sayso.tools.tool import Job, Kind, Outcome, Step, Tool
from sayso.tools.writing.placing import items_in
from sayso.wording import vocabulary as v
from sayso.wording.clause import Clause
from sayso.wording.dictation import ADDING, added_words, before_link, dictation_start, trimmed
from sayso.wording.lists import listed_with
from sayso.wording.naming import destination, kind_suffix
from sayso.wording.targets import refuse_outside

_AFTER_THE_NAME = (
    r"(?:contents?|text|body)(?: is)?(?= \S+ \S+)|(?:should|must|(?:needs|has|is) to) (?:say|read)"
    r"|listing|that lists|(?:and )?(?:the|its) (?:words are|(?:text|wording) is|first line (?:is|should be))"
    r"|(?:just )?(?:put|write|type)(?! (?:it|that|this|an?|me) )(?= \S+ \S+)"
)
_LINE_BY_LINE = r"(?:one )?(?:on each|per) line|each on (?:its own|a new|a separate) line|on separate lines"


def bind(clause: Clause) -> list[Step]:
    frame, text = _frame_and_text(clause)
    refuse_outside(frame)
    suffix = kind_suffix(frame) or "txt"
    named = [found for found in frame.mentions if found.path and not found.folder]
    if not named:
        unnamed = not frame.find(
            rf"{v.CALLED}|as|for|about|(?:a|an|empty|blank) (?!(?:new|empty|blank|text"
            r"|quick) (?:file|note|text|empty))\S+ (?:file|list)"
        )
        return [
            Step(
                "create_file",
                destination(frame, suffix, always=True, stem="note" if unnamed else ""),
                text=text,
            )
        ]
    first = next((found for found in named if not found.matches), named[0])
    return [
        Step("create_file", destination(frame, suffix, always=True, found=found), text=text)
        for found in listed_with(frame, first, named)
    ]


def _frame_and_text(clause: Clause) -> tuple[Clause, str | None]:
    """The request without its dictated words, and those words."""
    named = next((found for found in clause.mentions if found.path and not found.folder), None)
    start = dictation_start(clause)
    if start is None:
        loose = clause.find(
            rf"(?:and|then) (?:in it |inside |inside it )?(?:just )?(?:{ADDING})(?! (?:it|that|this) )"
            r"(?: in it| in there| inside(?: it)?)?|(?:inside(?: it)?|in it) (?:just )?(?:write|put|type)(?! an? )"
            r"|(?<!do )with(?! (?:the name|name|no|nothing)\b)(?: (?:text|contents?)(?= \S))?"
        )
        if loose and (not named or loose.start >= named.stop or clause.find(r"in it|inside", loose.stop)):
            start = loose.stop
        elif (verb := clause.at(ADDING, clause.opening())) and not clause.at(
            r"(?:a|an|another|the(?! (?:exact |following )?(?:words|sentence|line|text|phrase) )|me)\b.*", verb.stop
        ):
            into = clause.find(r"(?:in|into|to) (?:a|an) (?:\S+ ){0,2}(?:file|note)", verb.stop)
            text = trimmed(clause, verb.stop, into.start) if into else added_words(clause, named)
            return clause.part(
                into.start if into else before_link(clause, named) if named else 0,
                None if into or named else verb.stop,
            ), text or None
        elif cue := clause.find(r"note(?: down)? that|note to self|note to(?= \S+)") or (
            named and clause.at(_AFTER_THE_NAME, named.stop)
        ):
            start = cue.stop
        elif filing := _filing_after_text(clause):
            return clause.part(filing), trimmed(clause, clause.opening(), filing) or None
        else:
            return clause, None
    naming = clause.find(
        rf"(?:and |then )*(?:(?:call|name) (?:it|the file)|(?:{v.SAVING}|save) (?:as|in|to)|(?:in|to) a (?:new )?file)",
        start + 1,
    )
    stop = naming.start if naming else len(clause)
    if named and named.start > start and named.link and named.stop >= len(clause) - 1:
        stop = min(stop, before_link(clause, named))
    frame = Clause(f"{clause.said(0, start)}, {clause.said(stop)}", clause.context)
    return frame, trimmed(clause, start, stop) or None


def _filing_after_text(clause: Clause) -> int | None:
    """Where the request begins in "the key is under the mat, put that in a new file"."""
    filing = clause.find(rf"(?:{v.SAVING}|i want (?:it|that)) (?:in|into|to) an?", clause.opening() + 2)
    if not filing or clause.context.has_text or clause.part(0, filing.start).request_starts():
        return None
    return filing.start


def prepare(step: Step, job: Job) -> Outcome:
    text = step.text or ""
    items = re.sub(rf"(?i),? (?:{_LINE_BY_LINE})$", "", text)
    if re.search(
        rf"(?i)\ban? (?:\w+ )?list\b|\blist(?:s|ing)\b|\blines\b|{_LINE_BY_LINE}", step.request.replace(items, "")
    ):
        text = "\n".join(items_in(items, step.path or ""))
    return Outcome(offer=Offer(Action.CREATE, step.path or "", ended(text)))


TOOL = Tool(
    "create_file",
    Kind.DICTATES,
    "a new file, empty or holding dictated words",
    ("start a blank diary.md", "make gate.txt saying the code is 4471"),
    bind,
    prepare,
)
