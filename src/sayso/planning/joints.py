"""The places where one request could end and the next begin."""

from itertools import zip_longest
from typing import NamedTuple

from sayso.wording import vocabulary as v
from sayso.wording.clause import Clause
from sayso.wording.dictation import SAYING, dictation_start

MOST_JOINTS = 24
_VERBLESS_STARTS = v.QUESTION_WORDS | {"a", "an", "another", "in", "inside", "within"}
_THEN = (
    r"(?:and )?(?:(?:once|when|after) (?:that's|that is|you're|it's|you've|you have) "
    r"(?:done|finished|written|ready|told me|answered)"
    r"(?: that)?|while (?:that's|that is|it's|it is) \S+ing"
    r"|then|followed by|follow (?:that|it)(?: up)? with|after you|after (?:that|this|which)"
    r"|(?<=and )next thing|separately(?= (?:i|i'm|i'd|can|could|please|make|create|write|add|open|how|wh\S+) )"
    r"|afterwards|thereafter|in the meantime|meanwhile|finally"
    r"|secondly|lastly|(?<!the )(?:second|third|last) thing|second(?= you)|while you're (?:at it|there)"
    r"|(?:(?<=and )(?:after|last(?: you)?)|next)"
    r"(?= (?:write|make|create|add|put|move|open|give|read|show|tell|list|delete|summari[sz]e) )"
    r"|(?<=and )one (?:more|other|last) thing(?= \S)"
    r"|next(?= an? ))"
)
_NEW_QUESTION = r"(?:and )?(?:separate|unrelated|another|different) question"
_AND = rf"{_THEN}|{_NEW_QUESTION}|(?:oh )?and(?: also)?|also|plus|along with(?= an? )"
ANOTHER = r"(?:write|create|make|draft|generate|compose|build|code) (?:me )?(?:a|an|one|another|some|the|tests?|unit)"
ANOTHER_THING = (
    r"(?:(?:(?:an?|one|another)(?: new| empty)?|new) (?:file|folder)|another(?: one)?)"
    r" (?:called|named|with (?:the )?name)"
)
MAKING_A_THING = rf"(?:make|create|set up|start|i (?:also )?(?:need|want)|i'd (?:also )?like) {ANOTHER_THING}"
# Only a question in its own word order: "an essay on tides, and why they turn" goes on describing the essay.
QUESTION = (
    r"(?:what|why|how|when|where|who|which)(?: long| far| old| (?:much|many)(?: \S+)?)?"
    r"(?:'s| is| are| was| were| do| does| did| can| should)|tell me (?:what|why|how|when|where|who)"
    r"|who \S+ed|do you (?:happen to )?know|any idea|is it true|(?:is|are|does) (?!it |that |this |there |you )\S+"
)
REACHING_OUT = (
    r"e-?mail|send|upload|download|(?:un)?install|play|pause|book|phone|ring|text|message|remind|google|schedule"
    r"|post|tweet|push|commit|deploy|restart|reboot|shut down|mute|dim|wake me|call (?!it |that |the |this |them )\S+"
    r"|turn (?:the \S+ )?(?:on|off|up|down)|start an? (?:\S+ ){0,3}(?:timer|alarm)|look up (?:\S+ ){1,8}online"
    r"|check (?:the|my) (?:weather|forecast|news|traffic|inbox|e-?mails?|mail|calendar)|tell me an? (?:joke|riddle)"
)
OTHER_JOBS = rf"{REACHING_OUT}|run|set|order|share|explain"
"""How the jobs begin that no tool does."""
_NOT_AN_OBJECT = r"(?: \S+){0,2} (?:is|are|was|were|has|have|needs|of)\b"
OF_THE_WORKSPACE = r"clipboard|workspace|my files|every file"
_IN_THERE = r"(?:in|inside|within)(?: of)?(?: it| there| th(?:at|is)(?: folder| one)?)?"
_WHERE_ONE_IS = r"where(?: \S+){1,3} (?:is|are|lives)$"
_ABRUPT = r"open|move|delete|rename|read|summari[sz]e"
# After one of these, a verb is a part of what is being said.
_LEADS_TO_A_VERB = r"to|you|i|we|not|cannot|never|\S+n't|should|must|will|might"


class Joint(NamedTuple):
    end: int
    start: int
    usual: bool
    """What follows opens as Sayso's own commands do."""
    words: frozenset[str]
    linked: bool
    """By "and", "also" or "then", rather than by a pause alone."""
    in_order: bool
    bare: bool = False
    """Only a pause and a link show it: what follows opens as no command does."""


def _joint(clause: Clause, end: int, start: int, *, usual: bool) -> Joint:
    linked, in_order = (any(clause.at(link, place) for place in range(end, start)) for link in (_AND, _THEN))
    return Joint(end, start, usual, frozenset(clause.keys[end:start]), linked, in_order)


def find_joints(clause: Clause) -> list[Joint]:
    joints, place = list[Joint](), clause.opening() + 1
    dictated = dictation_start(clause)
    while place < len(clause) and len(joints) < MOST_JOINTS:
        link = clause.at(_AND, place)
        start = clause.opening(link.stop if link else place)
        names_next = any(
            found.matches and found.firm and found.start in (start, start + 1) for found in clause.mentions
        )
        verbless = link and (
            (names_next and clause.pause_before(place) in (".", ";"))
            or clause.key(start) in _VERBLESS_STARTS
            or clause.at(rf"do the same|same|one about|one for(?= .* \S+\.\w+$)|{MAKING_A_THING}", start)
            or place_then_verb(clause, start)
            or clause.at(f"{_THEN}|plus", place)
        )
        # In "open the lease open the rota" nothing stands between the two.
        is_a_command = clause.at(_ABRUPT, place) and not clause.at(_LEADS_TO_A_VERB, place - 1)
        abrupt = is_a_command and any(
            (found.start in (place + 1, place + 2) and found.firm)
            or (found.stop == place and found.path and clause.key(place + 1) == "it")
            for found in clause.mentions
        )
        abrupt = abrupt or (
            clause.at(MAKING_A_THING, place) and any(found.stop == place and found.path for found in clause.mentions)
        )
        # The comma in "inside it, write ..." ends nothing.
        where = clause.at(_IN_THERE, start)
        asks_there = where and clause.key(where.stop) in v.VERBS | {"a", "an"}
        verbless = verbless or (asks_there and clause.pause_before(place) == ".")
        says_where = not link and clause.pause_before(place) == "," and clause.at(_WHERE_ONE_IS, place)
        set_off = (link or clause.pause_before(place) or abrupt) and place != dictated and not says_where
        if set_off and (clause.key(start) in v.VERBS or verbless) and start < len(clause):
            joints.append(_joint(clause, place, start, usual=True))
            place = where.stop if where else place_then_verb(clause, start) or start
        elif set_off and (
            opens_a_command(clause, start) or clause.key(start) in v.QUESTION_WORDS or clause.at(QUESTION, start)
        ):
            joints.append(_joint(clause, place, start, usual=False))
            place = start
        elif set_off and link and clause.pause_before(place) and start < len(clause) and not clause.at(SAYING, place):
            joints.append(_joint(clause, place, start, usual=False)._replace(bare=True))
            place = start - 1
        place += 1
    # In "open the lease, play some jazz, and read the rota", the comma stands for an "and".
    return [
        joint._replace(linked=True)
        if following and following.linked and clause.pause_before(joint.end) == "," and _is_talk(clause, joint.start)
        else joint
        for joint, following in zip_longest(joints, joints[1:])
    ]


def _is_talk(clause: Clause, start: int) -> bool:
    return bool(clause.at(QUESTION, start)) or is_another_job(clause, start)


def place_then_verb(clause: Clause, start: int) -> int | None:
    """Where the verb is in "on the rota, write ..."."""
    lead = clause.at("(?:in|on|to|into|onto)(?: the| my)?", start)
    named = lead and next((found for found in clause.mentions if found.start == lead.stop and found.matches), None)
    return named.stop if named and clause.key(named.stop) in v.VERBS else None


def names_a_file(clause: Clause) -> bool:
    return any(found.path or (found.matches and (found.firm or found.folder)) for found in clause.mentions)


def opens_a_command(clause: Clause, start: int) -> bool:
    """Any word counts as a verb if an object follows it: "abridge the lease"."""
    if clause.key(start) in v.VERBS or place_then_verb(clause, start) or clause.at("do (?:me|us) an?", start):
        return True
    if is_another_job(clause, start):
        return True
    return clause.key(start) not in v.FUNCTION_WORDS and bool(clause.at("an?|the|my|me|us|some", start + 1))


def is_another_job(clause: Clause, start: int) -> bool:
    """ "Book a table", but not "book club is at six" nor "work and play"."""
    job = clause.at(rf"(?:{OTHER_JOBS})(?!{_NOT_AN_OBJECT})", start)
    return bool(job and (len(job) > 1 or clause.key(job.stop) not in ("", "and")))
