import re
from dataclasses import replace

from sayso.errors import SaysoError
from sayso.llm.client import user
from sayso.tools import write_code
from sayso.tools.offers import Action, Offer, ended
from sayso.tools.tool import PREVIOUS, Job, Kind, Outcome, Step, Tool
from sayso.tools.writing.file_content import MOST_TOKENS, NOW_THE_CONTENTS
from sayso.tools.writing.material import with_background
from sayso.tools.writing.slips import WROTE_NOTHING
from sayso.wording import vocabulary as v
from sayso.wording.clause import Clause
from sayso.wording.dictation import before_link
from sayso.wording.file_types import is_code
from sayso.wording.naming import destination, is_a_neighbour, kind_suffix, saved_as
from sayso.wording.sparing import unspared
from sayso.workspace.draft import name_of

_BUILDS_ON = r"another|the same|again|one more|(?:about|from|on|for|turn|make|rewrite) (?:it|that|this)"
_HOW = "Do the writing yourself, in full. Put the result in a ```text block."
# Having written the piece bare, a small model writes it again in the block.
_STARTING_OVER = re.compile(r"(?s)(([^`\n]{4,30}).*?)\n```(?:text|markdown)\n\2")
_FILING_IT = (
    rf"(?i)(?:[,.]| and| then)+ (?:(?:{v.SAVING}|(?:add|append) (?:it|them|those))(?= (?:in|into|to|on|as)\b)"
    r"(?:(?!, | and )[^.])*|(?:call|name) it a file|saved?(?: it)?(?: in a file)?(?=\W*$))| in a file\b"
)
_A_FILE_WITH = r"(?i)^.{0,30}\b(?:create|make|start) (?:me )?(?:an? (?:\w+ ){0,2}file,? )+(?:with|containing) "


def bind(clause: Clause) -> list[Step]:
    into = saved_as(clause)
    if into and into.path and is_code(into.path):
        return write_code.bind(clause)  # prose would not parse there
    files = [
        found.matches[0]
        for found in unspared(clause, clause.mentions)
        if found is not into and found.firm and not found.folder and len(found.matches) == 1
        if not is_a_neighbour(clause, found)
        if found.path or clause.find(r"based on|from|using|according to|(?:reply|respond|response|answer) to")
    ]
    builds_on = clause.context.has_text and (span := clause.find(_BUILDS_ON)) and span.start < 7
    source = files[0] if files else PREVIOUS if builds_on and not clause.find(r"\S+ \S+ \S+ (?:and )?make it") else None
    return [Step("write_text", destination(clause, kind_suffix(clause) or "md", always=False), source)]


def prepare(step: Step, job: Job) -> Outcome:
    task = f"Writing task: {_without_files(job.clause(step.request), step)}"
    # Given a bare request, a small model often answers with this tool's name.
    prompt = f"{with_background(replace(step, request=task), job)}\n{_HOW}"
    reply = job.write(
        [user(prompt)],
        MOST_TOKENS,
        shown=_piece,
        is_complete=lambda so_far: bool(_STARTING_OVER.match(so_far)),
        again=NOW_THE_CONTENTS,
    )
    if not (text := _piece(reply)):
        raise SaysoError(WROTE_NOTHING)
    return Outcome(offer=Offer(Action.CREATE, step.path, ended(text))) if step.path else Outcome(text)


def _without_files(clause: Clause, step: Step) -> str:
    """Told of a file, a small model says that it cannot save, or explains how to."""
    text = clause.text
    for found in reversed(clause.mentions):
        if step.source_path in found.matches:
            start = found.start - (clause.key(found.start - 1) in v.DEFINITE)
            words = "the text above"
        elif found.path and step.path and name_of(found.path) == name_of(step.path):
            start, words = before_link(clause, found), "a file"
            words = f"in {words}" if clause.key(start) in v.INTO | {"as"} else words
            start -= clause.key(start - 1) in ("called", "named")
        else:
            continue
        text = text[: clause.words[start].start] + words + text[clause.words[found.stop - 1].end :]
    return re.sub(_A_FILE_WITH, "Write ", re.sub(_FILING_IT, "", text)).strip() or clause.text


def _piece(reply: str) -> str:
    """The writing, without the model's remarks and marks around it. It may hold fences of its own."""
    reply = re.sub(r"\A\s*(?:Here(?: is|'s| are)|Sure)\b[^\n]*:\n", "", reply).strip()
    if twice := _STARTING_OVER.match(reply):
        return twice[1].strip()
    if opening := re.match(r"(`{3,})[^`\n]*\n|`+\w*\Z", reply):
        body = reply[opening.end() :]
        fences = list(re.finditer(r"(?m)^`{3,}", body))
        reply = body[: fences[-1].start()] if len(fences) % 2 else body
    return re.sub(r"\A\s*<text>|</text>\s*\Z", "", reply).strip()


TOOL = Tool(
    "write_text",
    Kind.COMPOSES,
    "compose an article, letter, email, poem or other prose",
    ("compose a toast for a wedding", "write a limerick about otters and save it"),
    bind,
    prepare,
)
