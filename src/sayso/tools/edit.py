import re
from dataclasses import replace

from sayso.errors import SaysoError
from sayso.tools import write_code
from sayso.tools.offers import Action, Offer
from sayso.tools.tool import PREVIOUS, Job, Kind, Outcome, Step, Tool
from sayso.tools.writing.fields import with_values_changed
from sayso.tools.writing.literal_edits import literal_edit
from sayso.tools.writing.material import material
from sayso.tools.writing.rewriting import refuse_additions_to_a_removal, rewritten
from sayso.tools.writing.ticking import ticking_verb
from sayso.wording import vocabulary as v
from sayso.wording.clause import Clause
from sayso.wording.file_types import LANGUAGES, is_code
from sayso.wording.lists import listed_with
from sayso.wording.naming import SAVING_A_COPY, copy_cue, destination, language_suffix
from sayso.wording.repairs import repaired
from sayso.wording.roles import to_be_edited
from sayso.wording.selection import means_contents
from sayso.wording.targets import ask_which, best, refers_back, refuse_outside, resolve, to_do_list
from sayso.workspace.documents import PACKED_SUFFIXES, read_text_file
from sayso.workspace.draft import name_of, suffix_of
from sayso.workspace.index import stem_of

_SAVING_IT = rf"(?i)(?:[,.]| and| then)+ (?:{SAVING_A_COPY} (?!.*{SAVING_A_COPY} ).*|save(?: it| the \w+)?\W*$)"


def bind(clause: Clause) -> list[Step]:
    cue = copy_cue(clause)
    if not cue and _is_to_another_format(clause):
        return write_code.bind(clause)
    if not cue or not cue.start:
        return _in_place(clause)
    return [_as_a_copy(step, clause, cue) for step in _in_place(clause.part(0, cue.start))]


def _is_to_another_format(clause: Clause) -> bool:
    """JSON does not belong in a file called tax.csv."""
    file = next((found for found in clause.mentions if found.firm and len(found.matches) == 1), None)
    if not file or not clause.at(v.CONVERTING, clause.opening()) or not clause.at("to|into", file.stop):
        return False
    goal = clause.part(file.stop + 1, file.stop + 4)
    suffix = None if goal.find(r"use|\S+ing") else language_suffix(goal)
    return suffix is not None and LANGUAGES[suffix] != LANGUAGES.get(suffix_of(file.matches[0])[1:])


def _as_a_copy(step: Step, clause: Clause, cue: range) -> Step:
    """The changed text goes to another file, and the original stays."""
    original = step.path or "text"
    suffix = "txt" if suffix_of(original) in ("", *PACKED_SUFFIXES) else suffix_of(original)[1:]
    copy = destination(clause.part(cue.start), suffix, always=True, stem=f"{stem_of(original)}_edited") or ""
    # In "make the scraper fetch the page and save it as page.html", the code is to do the saving.
    is_the_codes = is_code(original) and suffix_of(copy) != suffix_of(original)
    if copy in (original, name_of(original)) or (is_the_codes and not clause.at(v.CONVERTING, clause.opening())):
        return step
    return replace(step, path=copy, source=step.source or step.path)


def _in_place(clause: Clause) -> list[Step]:
    context = clause.context
    named = to_be_edited(clause, clause.mentions)
    files = [found for found in named if found.matches or found.path or found.outside]
    if context.last_tool:
        # In "make the report part shorter" after another turn, a loose word is not a change of file.
        files = [found for found in files if found.firm]
    if named and means_contents(clause, named[0]) and clause.at(v.DELETING, clause.opening()):
        return [Step("edit", ask_which(clause))]  # what is in a folder is files, not the text of one
    is_named = any(
        found.path or ((found.firm or found.stop == len(clause)) and found.link in v.INTO | {"off", "from"})
        for found in files
    )
    is_in_view = context.last_path and context.last_tool in ("read", "append", "edit", "open")
    if ticking_verb(clause) is not None and not is_named and not is_in_view and (tasks := to_do_list(clause)):
        return [Step("edit", tasks)]
    if not named and any(found.firm for found in clause.mentions) and not refers_back(clause):
        return [Step("edit", ask_which(clause))]
    if (
        not files
        and context.has_text
        and context.text_is_latest
        and (context.last_tool != "chat" or not context.last_path)
    ):
        return [Step("write_text", source=PREVIOUS)]
    # In "add check the parser to my list", the parser is only spoken of.
    added_to = [found for found in files if found.link == "to" and clause.at("add", clause.opening())]
    sources = [found for found in files if found.link == "from" and clause.at(v.TAKING, clause.opening())]
    likely = [found for found in added_to or sources or files if not found.folder and found.link != "about"]
    first = best(likely) or best(files)
    if first is None:
        missing = [found for found in named if found.firm or not context.last_path]
        return [Step("edit", resolve(clause, best(missing), implied=True))]
    refuse_outside(clause, first)
    return [Step("edit", resolve(clause, found)) for found in listed_with(clause, first, files)]


def prepare(step: Step, job: Job) -> Outcome:
    path, original = step.path or "", step.source or step.path or ""
    change = re.sub(_SAVING_IT, "", step.request)
    old = material(step, job) if step.source else read_text_file(job.draft, path).text
    new = literal_edit(old, repaired(job.clause(change)) or job.clause(change), original)
    if new is None:
        new = with_values_changed(old, change, original, job)
    if new is None:
        new = rewritten(old, change if step.source else step.request, original, job)
        refuse_additions_to_a_removal(new, old, change, original)
    if new == old:
        raise SaysoError(f"The model found nothing to change in {original}; say more exactly what you want.")
    return Outcome(offer=Offer(Action.CREATE if step.source else Action.CHANGE, path, new))


TOOL = Tool(
    "edit",
    Kind.CHANGES,
    "fix, rewrite or extend what is inside an existing file",
    ("tighten the wording in my speech", "add type hints to utils dot pie"),
    bind,
    prepare,
)
