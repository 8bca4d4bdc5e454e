import re
import time
from collections.abc import Sequence

from sayso.llm.client import user
from sayso.llm.connection import Message
from sayso.phrasebook import say
from sayso.tools.tool import Job, Kind, Outcome, Step, Tool
from sayso.tools.writing.material import with_background
from sayso.wording import vocabulary as v
from sayso.wording.clause import Clause, Context
from sayso.workspace.confinement import confine
from sayso.workspace.draft import suffix_of

MOST_TOKENS = 700
SAME_SUBJECT = 0.15
_LEANS_BACK = re.compile(
    r"(?i)^(and|but|so|now|what about|how about)\b|\b(it|its|that|this|these|those|they|them|their|he|she|him|her|his"
    r"|there|then|one|ones|again|more|else|another|same|instead|earlier|before"
    r"|last|first|second|said|say|just|my|i|we)\b"
)
_ASKS = (
    r"is|are|was|does|did|has|explain|describe|compare|review|check|count|tell me|walk me|talk me|according to"
    r"|(?:do|have) (?:i|we)|any|read"
)
_NOT_ABOUT_ITS_TEXT = rf"how (?:do|can|would|should) (?:i|you)|(?:you|i) (?:\S+ )?(?:{v.DELETING}|move|rename|undo)"
_THE_LAST_FILE = r"th(?:at|is) (?:file|script|code|document)|what does (?:it|that) do|explain (?:it|that)$"


def bind(clause: Clause) -> list[Step]:
    """A question about what a file says is answered from that file."""
    context = clause.context
    is_out_of_mind = context.last_tool in ("open", "move", "append", "create_file") and suffix_of(
        context.last_path or ""
    )
    last = context.last_path if is_out_of_mind and clause.find(_THE_LAST_FILE) else None
    return [Step("chat", source=next(iter(_files_asked_about(clause)), last))]


def _files_asked_about(clause: Clause) -> list[str]:
    openings = (clause.opening(place) for place in range(len(clause)) if not place or clause.pause_before(place))
    asks = any(clause.key(place) in v.QUESTION_WORDS or clause.at(_ASKS, place) for place in openings)
    if not asks or clause.find(_NOT_ABOUT_ITS_TEXT):
        return []
    return [
        found.matches[0]
        for found in clause.mentions
        if found.firm
        and not found.folder
        and len(found.matches) == 1
        and (found.path or found.link in ("in", "to", "from", "on", "for") or clause.key(found.start - 1) == "my")
    ]


def prepare(step: Step, job: Job) -> Outcome:
    clause = Clause(step.request, Context(job.index, job.language))
    has_a_file = any(found.firm and found.matches for found in clause.mentions)
    # To "don't delete the lease", a small model answers that it cannot delete files.
    if not step.request or (has_a_file and clause.only_forbids() and "?" not in step.request):
        return Outcome(note=say(job.language, "declined"))
    if has_a_file and clause.at(v.COPYING, clause.opening()):
        return Outcome(note=say(job.language, "cannot_copy"))
    others = [path for path in _files_asked_about(clause)[1:2] if path != step.source]
    question = with_background(step, job, also=[confine(job.draft.root, path) for path in others])
    if re.search(
        r"\b(time is|the time|date|what day|what year|today|tomorrow|uhr|datum|heute|hora|fecha|hoy)\b",
        question,
        re.I,
    ):
        question += time.strftime("\n(It is now %H:%M on %A, %d %B %Y.)")
    return Outcome(job.write([*_relevant(job, step.request), user(question)], MOST_TOKENS).strip())


def _relevant(job: Job, request: str) -> Sequence[Message]:
    """The earlier turns, unless this is plainly a new subject: reading them again can take many seconds."""
    if not job.conversation or job.language != "en" or len(request.split()) < 4 or _LEANS_BACK.search(request):
        return job.conversation
    asked = job.encoder.encode(request)
    closest = max(asked @ job.encoder.encode(message["content"]) for message in job.conversation)
    return job.conversation if closest > SAME_SUBJECT else []


TOOL = Tool(
    "chat",
    Kind.SHOWS,
    "questions, talk, things not to do, and whatever no other tool does",
    ("is it safe to erase a cache?", "why is the sky blue?"),
    bind,
    prepare,
)
