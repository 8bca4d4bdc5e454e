import re
import time

from sayso.llm.client import user
from sayso.phrasebook import say
from sayso.tools.tool import Job, Kind, Outcome, Step, Tool
from sayso.tools.writing.material import with_background
from sayso.wording import vocabulary as v
from sayso.wording.clause import Clause

MOST_TOKENS = 700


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
    answer = job.model.write([*job.conversation, user(question)], job.cancel, max_tokens=MOST_TOKENS, on_text=job.show)
    return Outcome(answer.strip())


TOOL = Tool(
    "chat",
    Kind.SHOWS,
    "questions, talk, things not to do, and whatever no other tool does",
    ("is it safe to erase a cache?", "why is the sky blue?"),
    bind,
    prepare,
)
