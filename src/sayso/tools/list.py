from sayso.errors import SaysoError
from sayso.phrasebook import say
from sayso.tools.offers import LISTED_ENTRIES
from sayso.tools.tool import Job, Kind, Outcome, Step, Tool
from sayso.wording.clause import Clause
from sayso.wording.file_types import KINDS, SUFFIXES
from sayso.wording.lists import listed_with
from sayso.wording.naming import folder_for
from sayso.wording.targets import best, refuse_outside, resolve
from sayso.workspace.draft import is_within, name_of, suffix_of

_ALSO_WORDS = frozenset("old log doc go bat zip c h r ex".split())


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
    if suffixes := _kind_asked_for(job.clause(step.request)):
        deeper = (path for path in job.index.files() if not folder or is_within(path, folder))
        paths = sorted(path for path in {*paths, *deeper} if suffix_of(path) in suffixes and job.draft.exists(path))
        if not paths:
            return Outcome(note=say(job.language, "no_match", term=", ".join(f"*{suffix}" for suffix in suffixes)))
    if not paths:
        return Outcome(note=say(job.language, "empty", path=folder or job.draft.root.name))
    names = [path.removeprefix(f"{folder}/") + "/" * job.draft.is_folder(path) for path in paths[:LISTED_ENTRIES]]
    hidden = len(paths) - len(names)
    return Outcome("\n".join(names), verbatim=True, note=say(job.language, "more", count=hidden) if hidden else "")


def _kind_asked_for(request: Clause) -> tuple[str, ...]:
    """The suffixes of "the Python files" or "my PDFs"."""
    in_a_name = {place for found in request.mentions if found.folder for place in range(found.start, found.stop)}
    for place, key in enumerate(request.keys):
        kind = key.lstrip(".") if request.key(place + 1) == "files" else key[:-1] if key.endswith("s") else ""
        if place not in in_a_name and (KINDS.get(kind) or (kind in SUFFIXES and kind not in _ALSO_WORDS)):
            return KINDS.get(kind) or (f".{kind}",)
    return ()


TOOL = Tool("list", Kind.SHOWS, "name the files in a folder", ("which files are under taxes?",), bind, prepare)
