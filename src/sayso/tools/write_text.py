from sayso.llm.client import user
from sayso.tools import write_code
from sayso.tools.offers import Action, Offer, ended
from sayso.tools.tool import PREVIOUS, Job, Kind, Outcome, Step, Tool
from sayso.tools.writing.file_content import MOST_TOKENS, unfenced
from sayso.tools.writing.material import with_background
from sayso.wording.clause import Clause
from sayso.wording.file_types import is_code
from sayso.wording.naming import destination, kind_suffix, saved_as

_BUILDS_ON = r"another|the same|again|one more|(?:about|from|on|for|turn|make|rewrite) (?:it|that|this)"


def bind(clause: Clause) -> list[Step]:
    into = saved_as(clause)
    if into and into.path and is_code(into.path):
        return write_code.bind(clause)  # prose would not parse there
    files = [
        found.matches[0]
        for found in clause.mentions
        if found is not into and found.firm and not found.folder and len(found.matches) == 1
        if found.path or clause.find(r"based on|from|using|according to")
    ]
    builds_on = clause.context.has_text and (span := clause.find(_BUILDS_ON)) and span.start < 7
    source = files[0] if files else PREVIOUS if builds_on and not clause.find(r"\S+ \S+ \S+ (?:and )?make it") else None
    return [Step("write_text", destination(clause, kind_suffix(clause) or "md", always=False), source)]


def prepare(step: Step, job: Job) -> Outcome:
    prompt = f"{with_background(step, job)}\nReply with that text only; saving is not your job."
    reply = job.write([user(prompt)], MOST_TOKENS).strip()
    text = unfenced(reply)[0].strip() if reply.startswith("```") and reply.endswith("```") else reply
    return Outcome(offer=Offer(Action.CREATE, step.path, ended(text))) if step.path else Outcome(text)


TOOL = Tool(
    "write_text",
    Kind.COMPOSES,
    "compose an article, letter, email, poem or other prose",
    ("compose a toast for Ana's wedding", "write a limerick about otters and save it"),
    bind,
    prepare,
)
