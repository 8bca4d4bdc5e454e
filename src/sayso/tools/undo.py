from sayso.phrasebook import say
from sayso.tools.offers import Action, Offer
from sayso.tools.tool import Job, Kind, Outcome, Step, Tool
from sayso.wording.clause import Clause


def bind(clause: Clause) -> list[Step]:
    return [Step("undo")]


def prepare(step: Step, job: Job) -> Outcome:
    """`step.text` is the id of a particular record, when the undo comes from the history."""
    record = job.undo.get(step.text) if step.text else next(job.undo.undoable(), None)
    if record is None:
        return Outcome(note=say(job.language, "nothing_to_undo"))
    return Outcome(offer=Offer(Action.UNDO, "", record=record))


TOOL = Tool("undo", Kind.CHANGES, "take back the last change", ("put it back how it was",), bind, prepare)
