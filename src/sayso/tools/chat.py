import re
import time
from collections.abc import Sequence

from sayso.llm.client import user
from sayso.llm.connection import Message
from sayso.phrasebook import say
from sayso.tools.tool import Job, Kind, Outcome, Step, Tool
from sayso.tools.writing.material import with_background
from sayso.wording import vocabulary as v
from sayso.wording.clause import Clause

MOST_TOKENS = 700
SAME_SUBJECT = 0.15
_LEANS_BACK = re.compile(
    r"(?i)^(and|but|so|now|what about|how about)\b|\b(it|its|that|this|these|those|they|them|their|he|she|him|her|his"
    r"|there|then|one|ones|again|more|else|another|same|instead|earlier|before"
    r"|last|first|second|said|say|just|my|i|we)\b"
)


def bind(clause: Clause) -> list[Step]:
    """A question about what a file says is answered from that file."""
    asks = clause.key(clause.opening()) in v.QUESTION_WORDS and not clause.find("how (?:do|can|would|should) (?:i|you)")
    files = [
        found.matches[0]
        for found in clause.mentions
        if found.firm
        and not found.folder
        and len(found.matches) == 1
        and (found.path or found.link in ("in", "to", "from", "on"))
    ]
    return [Step("chat", source=files[0] if asks and files else None)]


def prepare(step: Step, job: Job) -> Outcome:
    if not step.request:  # it was taken back
        return Outcome(note=say(job.language, "declined"))
    question = with_background(step, job)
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
