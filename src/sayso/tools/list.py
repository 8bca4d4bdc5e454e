from sayso.errors import SaysoError
from sayso.phrasebook import say
from sayso.tools.offers import LISTED_ENTRIES
from sayso.tools.tool import Job, Kind, Outcome, Step, Tool
from sayso.wording.clause import Clause
from sayso.wording.lists import listed_with
from sayso.wording.naming import folder_for
from sayso.wording.targets import best, refuse_outside, resolve
from sayso.workspace.draft import name_of


def bind(clause: Clause) -> list[Step]:
    refuse_outside(clause)
    whole_workspace = clause.find("workspace|(?:main|top|root|current|output|whole) (?:level )?(?:folder|directory)")
    if folder := best([found for found in clause.mentions if found.folder and (found.matches or not whole_workspace)]):
        folders = listed_with(clause, folder, clause.mentions)
        return [Step("list", resolve(clause, found, folders=True)) for found in folders if found.folder]
    files = [found for found in clause.mentions if found.firm and len(found.matches) == 1]
    if files and not clause.find("files|folders"):
        return [Step("read", files[0].matches[0])]
    return [Step("list", folder_for(clause, made_here=False) or None)]


def prepare(step: Step, job: Job) -> Outcome:
    folder = step.path or ""
    if not job.draft.is_folder(folder):
        raise SaysoError(f"There is no folder {folder} in the workspace; check the name.")
    paths = [path for path in job.draft.children(folder) if not name_of(path).startswith(".")]
    if not paths:
        return Outcome(note=say(job.language, "empty", path=folder or job.draft.root.name))
    names = [name_of(path) + "/" * job.draft.is_folder(path) for path in paths[:LISTED_ENTRIES]]
    hidden = len(paths) - len(names)
    return Outcome("\n".join(names), verbatim=True, note=say(job.language, "more", count=hidden) if hidden else "")


TOOL = Tool("list", Kind.SHOWS, "name the files in a folder", ("which files are under taxes?",), bind, prepare)
