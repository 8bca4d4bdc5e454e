from sayso.tools import move, write_code
from sayso.tools.offers import Action, Offer, ended
from sayso.tools.tool import CLIPBOARD, PREVIOUS, Job, Kind, Outcome, Step, Tool
from sayso.tools.writing.file_content import unfenced
from sayso.tools.writing.material import material
from sayso.wording import vocabulary as v
from sayso.wording.clause import Clause
from sayso.wording.file_types import is_code
from sayso.wording.naming import destination, folder_for, invented_stem, kind_suffix, saved_as
from sayso.wording.targets import refuse_outside

_DESCRIBES_CODE = r"an? (?:\S+ ){0,3}(?:function|script|class|program|query|component) (?:to|that|for|which)"
_STORING = r"save|store|copy|keep|answer|summary|clipboard|copied"


def bind(clause: Clause) -> list[Step]:
    refuse_outside(clause)
    into = saved_as(clause) or next((found for found in clause.mentions if found.path and not found.folder), None)
    if into and is_code(into.said) and clause.part(0, into.start).find(_DESCRIBES_CODE) and not clause.context.has_text:
        return write_code.bind(clause)
    means_a_file = clause.find("th(?:at|e) file|file (?:it|that) away") or not (
        clause.context.text_is_latest or clause.find(_STORING)
    )
    if clause.context.last_path and means_a_file and not into and folder_for(clause):
        return move.bind(clause)
    stem = invented_stem(Clause(clause.context.last_request, clause.context)) or "saved"
    path = destination(clause, kind_suffix(clause) or "md", always=True, found=into, stem=stem)
    return [Step("save", path, CLIPBOARD if clause.find(v.CLIPBOARD) else PREVIOUS)]


def prepare(step: Step, job: Job) -> Outcome:
    path, text = step.path or "", material(step, job)
    return Outcome(offer=Offer(Action.CREATE, path, ended(unfenced(text)[0] if is_code(path) else text)))


TOOL = Tool("save", Kind.CHANGES, "store the last answer in a file", ("save that as ideas.md",), bind, prepare)
