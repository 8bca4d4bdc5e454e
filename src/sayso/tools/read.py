from sayso.phrasebook import say
from sayso.tools.tool import Job, Kind, Outcome, Step, Tool
from sayso.tools.writing.material import text_of
from sayso.wording.clause import Clause
from sayso.wording.targets import shopping_list, targets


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
    return Outcome(text, verbatim=True)


TOOL = Tool("read", Kind.SHOWS, "show what one file says", ("what does my itinerary say?",), bind, prepare)
