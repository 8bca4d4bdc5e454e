import re
import time
from collections.abc import Sequence

from sayso.decoding import lines_of
from sayso.hearing.sound import AUDIO_SUFFIXES
from sayso.llm.client import user
from sayso.llm.connection import Message
from sayso.phrasebook import say
from sayso.tools.tool import Job, Kind, Outcome, Step, Tool
from sayso.tools.writing.entries import entries
from sayso.tools.writing.lookup import notes_answering
from sayso.tools.writing.material import BACKGROUND_CHARACTERS, as_background, text_of, with_background
from sayso.tools.writing.outline import LIST_MARKER
from sayso.tools.writing.passages import GAP
from sayso.wording import vocabulary as v
from sayso.wording.clause import Clause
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
    r"|(?:do|did|have) (?:i|we)|any|read|when's|how's"
)
_NOT_ABOUT_ITS_TEXT = rf"how (?:do|can|would|should) (?:i|you)|(?:you|i) (?:\S+ )?(?:{v.DELETING}|move|rename|undo)"
_OF_THE_WORLD = (
    r"(?:what's|what is) (?:an? \S+|the (?:date|time|difference))|time is it|(?:explain|describe) (?!my|our)\S+|how to"
)
_OF_TODAY = r"(?i)\b(time is|the time|date|what day|what year|today|tomorrow|uhr|datum|heute|hora|fecha|hoy)\b"
_THE_LAST_FILE = r"th(?:at|is) (?:file|script|code|document)|what does (?:it|that) do|explain (?:it|that)$"


def bind(clause: Clause) -> list[Step]:
    """A question about what a file says is answered from that file."""
    context = clause.context
    is_out_of_mind = context.last_tool in ("open", "move", "append", "create_file") and suffix_of(
        context.last_path or ""
    )
    last = context.last_path if is_out_of_mind and clause.find(_THE_LAST_FILE) else None
    return [Step("chat", source=next(iter(_files_asked_about(clause)), last))]


def _asks_for_a_fact(clause: Clause) -> bool:
    openings = (clause.opening(place) for place in range(len(clause)) if not place or clause.pause_before(place))
    asks = any(clause.key(place) in v.QUESTION_WORDS or clause.at(_ASKS, place) for place in openings)
    return asks and not clause.find(_NOT_ABOUT_ITS_TEXT)


def _files_asked_about(clause: Clause) -> list[str]:
    if not _asks_for_a_fact(clause):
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
    clause = job.clause(step.request)
    has_a_file = any(found.firm and found.matches for found in clause.mentions)
    # To "don't delete the lease", a small model answers that it cannot delete files.
    if not step.request or (has_a_file and clause.only_forbids() and "?" not in step.request):
        return Outcome(note=say(job.language, "declined"))
    if has_a_file and clause.at(v.COPYING, clause.opening()):
        return Outcome(note=say(job.language, "cannot_copy"))
    others = [path for path in _files_asked_about(clause)[1:2] if path != step.source]
    question = with_background(step, job, also=[confine(job.draft.root, path) for path in others])
    can_be_noted = job.language == "en" and _asks_for_a_fact(clause) and not clause.find(_OF_THE_WORLD)
    notes = notes_answering(step.request, job) if can_be_noted and not step.source else {}
    for path, text in reversed(notes.items()):
        question = as_background(path, text, BACKGROUND_CHARACTERS // len(notes), step.request, job) + question
    if clause.find("how many"):
        question += "".join(_counted(path, job) for path in filter(None, [step.source_path, *notes]))
    if re.search(_OF_TODAY, step.request):
        question += time.strftime("\n(It is now %H:%M on %A, %d %B %Y.)")
    answer = job.write([*_relevant(job, step.request), user(question)], MOST_TOKENS).strip()
    read = (
        say(job.language, "looked_in_part" if GAP.strip() in text else "looked_in", path=path)
        for path, text in notes.items()
    )
    return Outcome(answer, note=" ".join(read))


def _counted(path: str, job: Job) -> str:
    """A small model cannot count the rows of a table or the items of a list."""
    lines = [] if suffix_of(path) in AUDIO_SUFFIXES else lines_of(text_of(path, job))
    kept = [
        entry
        for entry in entries(lines, path)
        if entry.header is not None or entry.is_a_record or LIST_MARKER.match(lines[entry.places.start])
    ]
    return f"\n({path} has {len(kept)} entries in all.)" if len({entry.heading for entry in kept}) == 1 else ""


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
