from sayso.phrasebook import say
from sayso.tools.offers import Action, Offer
from sayso.tools.tool import Job, Kind, Outcome, Step, Tool
from sayso.wording import vocabulary as v
from sayso.wording.clause import Clause
from sayso.wording.naming import called, folder_for, folder_in_need, name_at
from sayso.wording.targets import refuse_outside
from sayso.workspace.draft import join

_FOLDER = "|".join(v.FOLDER_WORDS | {"mkdir", "subfolders"})


def bind(clause: Clause) -> list[Step]:
    refuse_outside(clause)
    parent = folder_for(clause, made_here=False)
    if holder := folder_in_need(clause):
        clause = clause.part(holder.stop)
    names = _names(clause) or [
        clause.ask("name", say(clause.context.language, "what_name"), guesses=_guesses(clause)).replace(" ", "_")
    ]
    return [Step("create_folder", name if "/" in name else join(parent, name)) for name in names]


def _names(clause: Clause) -> list[str]:
    if spelled := [found.path for found in clause.mentions if found.path and found.folder and found.link not in v.INTO]:
        return spelled
    cues = (
        v.CALLED,
        r"(?:a|an|another|new|the)(?: new| empty| separate| fresh)*(?= (?!(?:new|empty|fresh"
        rf"|separate|sub) )(?:\S+ ){{1,3}}(?:{_FOLDER}))",
        rf"(?:{_FOLDER}|another(?: one)?)(?: (?:in|inside|under) \S+)? for(?! me| us)(?: all)?(?: my| the| our)?",
        rf"(?:{_FOLDER})(?: for (?:me|us))?",
    )
    renames = clause.find("(?:called|named) .* (?:call|name) it") and not clause.find("folders|another|and|one")
    if renames and (last := called(clause)):
        return [last]
    if not clause.find(v.CALLED) and (names := _after_the_request(clause)):
        return names
    for cue in cues:
        start = 0
        while span := clause.find(cue, start):
            start = span.stop
            inside_another = clause.key(span.start - 1) in v.INTO and cue is not v.CALLED
            if (
                not inside_another
                and (names := _listed(clause, start))
                and (cue is v.CALLED or names[0] not in v.VERBS - {"draft", "build"})
            ):
                return names
    return []


def _after_the_request(clause: Clause) -> list[str]:
    """ "Two folders please, north and south" gives the names last."""
    request = clause.find(
        rf"(?:folders|directories)(?: for me)? please|folders for|folder (?:for )?each|(?:{_FOLDER}) please"
    )
    if not request:
        return []
    if clause.key(request.stop - 1) == "please":
        first = clause.at(r"(?:(?:the )?first|one)(?: one)? (?:is|called|named)", request.stop)
        if first or clause.key(request.stop) not in v.FUNCTION_WORDS | v.VERBS:
            return _listed(clause, first.stop if first else request.stop)
    pauses = (place for place in range(request.stop, len(clause)) if clause.pause_before(place) in (",", ":", "."))
    start = clause.skip(frozenset({"please"}), next(pauses, len(clause)))
    is_bare = not set(clause.keys[start:]) & (v.FUNCTION_WORDS - {"and"} | v.VERBS)
    follows_a_name = clause.key(request.stop - 1) == "for" and start == request.stop + 1
    return _listed(clause, start) if is_bare and not follows_a_name else []


def _listed(clause: Clause, start: int) -> list[str]:
    """ "alpha, beta and gamma"."""
    name = name_at(clause, start)
    if name is None:
        return []
    stop = start + 1
    while stop < len(clause) and len(clause.said(start, stop)) < len(name):
        stop += 1
    more = clause.at(
        r"(?:and )?(?:one|(?:another|(?:the )?other|(?:a|the) second)(?: one| folder)?|a folder)"
        r"(?: is)? (?:called|named|for)"
        r"|and(?: also)?(?: (?:a )?folder| the other(?: one)?(?: is)?| other is)?",
        stop,
    )
    several = clause.find(
        "folders|directories|subfolders|(?:for|folder) each|another|(?:two|three|four) more"
        "|and (?:also )?(?:one|(?:a )?folder)"
    )
    return [
        name,
        *(
            _listed(clause, more.stop if more else stop)
            if several and (more or clause.pause_before(stop) == ",")
            else []
        ),
    ]


def _guesses(clause: Clause) -> list[str]:
    generic = v.FUNCTION_WORDS | v.VERBS | v.FOLDER_WORDS | {"empty", "one", "more", "fresh"}
    generic |= {found.said.lower() for found in clause.mentions if found.folder and found.matches}
    generic |= {key for key in clause.keys if key.partition("'")[0] in v.FUNCTION_WORDS}
    return [run for run in clause.runs(2) if not generic & set(Clause(run, clause.context).keys)]


def prepare(step: Step, job: Job) -> Outcome:
    return Outcome(offer=Offer(Action.FOLDER, step.path or ""))


TOOL = Tool("create_folder", Kind.CHANGES, "a new folder", ("I need a folder named receipts",), bind, prepare)
