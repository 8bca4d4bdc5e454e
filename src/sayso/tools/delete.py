from sayso.errors import SaysoError
from sayso.phrasebook import say
from sayso.tools.offers import Action, Offer
from sayso.tools.tool import Job, Kind, Outcome, Step, Tool
from sayso.wording.clause import Clause
from sayso.wording.targets import refuse_outside, resolve, targets
from sayso.workspace.draft import is_within


def bind(clause: Clause) -> list[Step]:
    refuse_outside(clause)
    spared = clause.find("but|except|not|keep|leave", 1)
    named = [found for found in clause.mentions if not spared or found.start < spared.start] or clause.mentions
    # What something goes "into" is never what is to go.
    named = [found for found in named if found.link not in ("into", "onto")]
    only = named[0] if len(named) == 1 else None
    if only and only.link in ("in", "from", "inside", "off"):
        # Something inside is meant, so the whole must not go.
        if not only.folder:
            return [Step("edit", resolve(clause, only))]
        if not clause.find("(?:everything|all|all the files|all files) (?:in|inside|from)") or spared:
            # In "put it away in the drafts", the folder is where it should go.
            path = resolve(clause, None)
            if not any(is_within(path, folder) for folder in only.matches):
                path = clause.ask("file", say(clause.context.language, "which_file"))
            return [Step("delete", path)]
        folder = resolve(clause, only, folders=True)
        if not (files := clause.context.index.files_in(folder)):
            raise SaysoError(f"{folder} has no files to delete; name the folder itself to delete that.")
        return [Step("delete", path) for path in files]
    return [Step("delete", path) for path in targets(clause, named, folders=True)]


def prepare(step: Step, job: Job) -> Outcome:
    return Outcome(offer=Offer(Action.DELETE, step.path or ""))


TOOL = Tool("delete", Kind.CHANGES, "delete a whole file or folder", ("bin the old invoice",), bind, prepare)
