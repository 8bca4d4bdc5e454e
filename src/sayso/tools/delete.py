from sayso.tools import edit
from sayso.tools.offers import Action, Offer
from sayso.tools.tool import Job, Kind, Outcome, Step, Tool
from sayso.wording.clause import Clause
from sayso.wording.lists import listed_with
from sayso.wording.parts import takes_only_a_part
from sayso.wording.roles import at_stake
from sayso.wording.selection import means_contents, taken
from sayso.wording.sparing import only_spares
from sayso.wording.targets import ask_which, refuse_outside, resolve
from sayso.workspace.draft import is_within

# In "delete the invoices for my shed project", the folder called projects is not what is to go.
_FOR_SOMETHING = r"(?!folder |directory )\S+ for(?: the| my| our| an?)?(?: \S+)?$"


def bind(clause: Clause) -> list[Step]:
    refuse_outside(clause)
    if only_spares(clause):
        return [Step("chat")]
    if takes_only_a_part(clause):
        return edit.bind(clause)
    # What something goes "into" is never what is to go.
    named = at_stake(clause, [found for found in clause.mentions if found.link not in ("into", "onto")])
    if named and named[0].folder and clause.lead_to(named[0].start).find(_FOR_SOMETHING):
        return [Step("delete", ask_which(clause))]
    first = named[0] if named else None
    is_inside = first and (
        first.link in ("in", "from", "inside", "off") or clause.lead_to(first.start).find("contents? of(?: the| my)?$")
    )
    # Something inside is meant, so the whole must not go.
    if first and is_inside and not first.folder:
        return [Step("edit", resolve(clause, found)) for found in listed_with(clause, first, named)]
    if first and is_inside and len(named) == 1 and not means_contents(clause, first):
        # In "put it away in the drafts", the folder is where it should go.
        path = resolve(clause, None)
        if not any(is_within(path, folder) for folder in first.matches):
            path = ask_which(clause)
        return [Step("delete", path)]
    return [Step("delete", path) for path in taken(clause, named)]


def prepare(step: Step, job: Job) -> Outcome:
    return Outcome(offer=Offer(Action.DELETE, step.path or ""))


TOOL = Tool("delete", Kind.CHANGES, "delete a whole file or folder", ("bin the old invoice",), bind, prepare)
