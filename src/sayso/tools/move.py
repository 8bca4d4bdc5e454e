from sayso.phrasebook import say
from sayso.tools import edit
from sayso.tools.offers import Action, Offer
from sayso.tools.tool import Job, Kind, Outcome, Step, Tool
from sayso.wording import vocabulary as v
from sayso.wording.clause import Clause
from sayso.wording.mentions import Mention
from sayso.wording.naming import NEXT_TO, TOP_FOLDER, called, folder_for, name_at
from sayso.wording.roles import at_stake, is_an_owner, is_compared_with
from sayso.wording.selection import taken
from sayso.wording.sparing import unspared
from sayso.wording.targets import refers_back, refuse_outside, resolve
from sayso.workspace.draft import is_within, join, name_of, parent_of, suffix_of

_RENAMING = r"rename|renamed|renaming|(?<!keep the )(?<!keep its )(?<!same )name|named|call|called|retitle"
_BESIDE = rf"(?:{NEXT_TO}|in with|(?<=it )with|(?:to )?where(?:ver)?)(?: the| my| our)?(?: \S+'s)?$"
_UP = (
    r"(?:up (?:one|a) (?:level|folder)|one (?:level|folder) up|(?:up )?(?:to|into) (?:the|its) parent \S+)"
    r"(?: please)?$"
)
_TOP = r"(?:top|main|root)(?: level| folder| directory)|(?:the|my) (?:root|top|workspace)|out of"


def bind(clause: Clause) -> list[Step]:
    if steps := _one_level_up(clause):
        return steps
    refuse_outside(clause)
    if clause.at(v.COPYING, clause.opening()):
        return [Step("chat")]  # no tool copies, and a move would take the original away
    if halves := _two_moves(clause):
        return [step for half in halves for step in bind(half)]
    if beside := _neighbour(clause):
        folder, request = parent_of(resolve(clause, beside[0])), beside[1]
        sources = taken(request, at_stake(request, request.mentions))
        return [Step("move", join(folder, name_of(source)), source) for source in sources]
    goal = _goal(clause)
    others = [
        found
        for found in clause.mentions
        if found is not goal
        and not (goal and goal.path and not goal.folder and found.folder and found.link in ("to", "into"))
    ]
    if clause.find(_RENAMING):
        # What comes after "to" is the new name even if another file has it.
        others = [found for found in others if found.link not in v.NAMING - {"name"} | {"to"}] or others[:-1]
    # In "put a preface into the lease in photos", the folder only says where the lease is.
    if goal and goal.matches and not goal.folder and goal.link == "into" and not clause.find(_RENAMING):
        others = [found for found in others if not (found.folder and found.link == "in" and found.start > goal.start)]
        if not others and not refers_back(clause):
            return edit.bind(clause)
    sources = taken(clause, at_stake(clause, others))
    return [Step("move", _new_path(clause, goal, source), source) for source in sources]


def _one_level_up(clause: Clause) -> list[Step]:
    """That leaves the workspace only for something that lies at its top."""
    up = clause.find(_UP) if clause.at("move|put|shift", clause.opening()) else None
    if not up:
        return []
    request = clause.part(0, up.start)
    refuse_outside(request)
    sources = taken(request, at_stake(request, request.mentions))
    steps = [Step("move", join(parent_of(parent_of(source)), name_of(source)), source) for source in sources]
    return steps if all(map(parent_of, sources)) else []


def _neighbour(clause: Clause) -> tuple[Mention, Clause] | None:
    """The file in "next to the lease", when only that says where something goes, and the words before it."""
    places = (found for found in clause.mentions if found.folder and not is_an_owner(clause, found))
    if clause.find(_RENAMING) or any(found.link in v.INTO for found in places):
        return None
    for found in clause.mentions:
        if found.matches and not found.folder and (cue := clause.lead_to(found.start).find(_BESIDE)):
            return found, clause.part(0, found.start - len(cue))
    return None


def _two_moves(clause: Clause) -> list[Clause]:
    """ "move a to b and c to d" leaves out its second verb."""
    if len(clause.mentions) != 4:
        return []
    _, place, second, other_place = clause.mentions
    if clause.key(place.stop) != "and" or second.link or not {place.link, other_place.link} <= v.INTO | v.NAMING:
        return []
    verb = "rename" if clause.find(_RENAMING) else "move"
    return [
        clause.part(0, place.stop),
        Clause(f"{verb} {clause.said(place.stop + 1, other_place.stop)}", clause.context),
    ]


def _goal(clause: Clause) -> Mention | None:
    mentions = unspared(clause, clause.mentions)
    linked = [found for found in mentions if found.link in ("to", "into", "onto") or found.link in v.NAMING]
    folders = [found for found in mentions if found.link in v.INTO and found.folder]
    linked = [found for found in linked if not is_compared_with(clause, found)] or folders or linked
    new = [found for found in mentions if found.path and not found.matches and not found.folder]
    # In a list of things to move, a name that nearly exists was misheard.
    new = [found for found in new if not (found.near and clause.key(found.start - 1) == "and")]
    if len(mentions) > 1 and new and (new[-1] is not mentions[0] or clause.find("name for")):
        return new[-1]
    if linked:
        return linked[-1]
    if len(mentions) > 1:
        return next((found for found in reversed(mentions) if found.folder and found.link != "from"), None)
    return new[0] if new and clause.context.last_path else None


def _new_path(clause: Clause, goal: Mention | None, source: str) -> str:
    index = clause.context.index
    renaming = clause.find(_RENAMING) and not clause.find("(?:folder|directory) (?:called|named)")
    folder = "" if renaming and goal and goal.folder and not clause.find("move|put") else folder_for(clause)
    if goal and goal.path and not goal.folder:
        stays = parent_of(source) if renaming or not folder else ""
        return goal.path if "/" in goal.path else join(folder or stays, goal.path)
    if renaming and (name := called(clause, v.CALLED) or called(clause, "to|as|into")):
        keeps = "" if suffix_of(name) or index.is_folder(source) else suffix_of(source)
        place = parent_of(source) if folder in ("", name) else folder
        return join("" if "/" in name else place, name + keeps)
    if folder and folder == parent_of(source):  # that only says where it is now
        places = [found.matches[0] for found in clause.mentions if found.folder and found.matches]
        folder = next((place for place in places if not is_within(source, place)), folder)
        if folder == parent_of(source) and not clause.find("to|into|put|place|stick"):
            folder, goal = "", None
    if not folder and goal and goal.folder and goal.matches:
        folder = goal.matches[0]
    if (folder and not clause.find(TOP_FOLDER)) or (parent_of(source) and clause.find(_TOP)):
        return join("" if clause.find(TOP_FOLDER) else folder, name_of(source))
    to = clause.find(r"(?:to|into)(?: the| my)?", goal.start - 2 if goal and goal.start > 1 else 1)
    question = say(clause.context.language, "what_name" if renaming else "where_to")
    name = (to and name_at(clause, to.stop)) or clause.ask("name" if renaming else "place", question)
    if renaming or suffix_of(name):
        return join(parent_of(source), name + ("" if suffix_of(name) else suffix_of(source)))
    return join(name, name_of(source))


def prepare(step: Step, job: Job) -> Outcome:
    return Outcome(offer=Offer(Action.MOVE, step.path or "", source=step.source))


TOOL = Tool(
    "move",
    Kind.CHANGES,
    "move or rename a file or folder",
    ("file the lease under home", "rename it to journal dot txt"),
    bind,
    prepare,
)
