import os
from pathlib import Path

from sayso.errors import SaysoError
from sayso.hearing.sound import AUDIO_SUFFIXES
from sayso.tools import read
from sayso.tools.tool import Job, Kind, Outcome, Step, Tool
from sayso.wording.clause import Clause
from sayso.wording.targets import targets
from sayso.workspace.draft import Draft, suffix_of

# Only these go to another application. Anything else might be run by it: scripts, web pages, launchers.
DOCUMENTS = AUDIO_SUFFIXES | frozenset(
    ".txt .md .rst .log .csv .tsv .pdf .docx .odt .xlsx .pptx .png .jpg .jpeg .gif".split()
)


def is_safe_to_launch(draft: Draft, path: str) -> bool:
    if draft.is_folder(path):
        return not suffix_of(path)  # on macOS, Name.app is a folder and a program
    found = draft.locate(path)
    if suffix_of(path) not in DOCUMENTS:
        return False
    if isinstance(found, Path) and found.is_file() and os.access(found, os.X_OK):
        with found.open("rb") as file:  # some drives mark every file executable
            return not file.read(4).startswith((b"#!", b"\x7fELF", b"MZ"))
    return True


def bind(clause: Clause) -> list[Step]:
    if not clause.mentions and clause.find("workspace|output folder"):
        return [Step("open", ".")]
    # In "open it in the spreadsheet app", what follows is how, not what.
    how = clause.find(r"(?:in|with) (?:the|my|a|an|its) (?:\S+ ){0,2}(?:app|application|program|editor|viewer)")
    named = [found for found in clause.mentions if not how or found.start < how.start]
    return [Step("open", path) for path in targets(clause, named, folders=True)]


def prepare(step: Step, job: Job) -> Outcome:
    path = step.path or ""
    if not job.draft.exists(path):
        raise SaysoError(f"There is no {path} in the workspace; check the name.")
    return Outcome(opens=path) if is_safe_to_launch(job.draft, path) else read.prepare(step, job)


TOOL = Tool("open", Kind.SHOWS, "open a file or folder in its application", ("open the lease",), bind, prepare)
