"""Tells the files that a change is about from those that it names as a reason or a landmark."""

from typing import NamedTuple

from sayso.wording import vocabulary as v
from sayso.wording.clause import Clause
from sayso.wording.lists import listed_with
from sayso.wording.mentions import Mention, locates
from sayso.wording.sparing import unspared
from sayso.workspace.draft import is_within

_CHANGING = rf"(?!keep |let )(?:{v.ANY_VERB})"
_UNKNOWN_VERB = r"(?!\S+ing |(?:un)?like |between |given |\S+ever |leave |keep |spare )\S+(?= (?:the|my|it|\S+\.\w+) )"
_BEFORE_A_COMMAND = frozenset({"so", "but", "then", "and"})
AN_ASIDE = r"because|since|so|but|though|whereas|whatever|there'?s|(?:i|we)(?:'\S+| (?:am|are|have|will|can|don't))"
_PREDICATE = (
    r"(?:(?:already|still|never|now|only|just) )?"
    r"(?:is|are|was|were|has|have|had|being|does|will|can|should|\S+n't|\S+s(?= (?:it|that|them|the|all|everything)\b))"
)
_IS_TO_GO = (
    r"(?:can|should|must|(?:ought|needs|has) to) (?:go|live|be (?:called|(?:re)?named|moved|deleted|removed))"
    r"|goes|belongs"
)
_PRONOUN = r"it|them|those|(?:that|this)(?: one| file| folder)?(?! \S+ (?:file|list))"
_THE_LAST = r"th(?:at|is) (?:new|last|latest) one|th(?:at|e) (?:file|one) (?:that )?(?:you|i|we) just"
_OF_THE_LAST = r"(?:that|it)(?:'s| is| was)"
_SAME_THING = r"the (?:\S+ )?(?:file|folder|thing|lot)|both"
_ANOTHER_FILE = r"the (?:\S+ (?:one|file)(?! (?:in|of|from) )|other|older|newer)"
_COMPARING = (
    r"next to|beside|alongside|between(?: \S+){0,4}|above|below|right under|near|(?:un)?like|than"
    r"|(?:same|much) (?:\S+ ){0,2}as|using|based on|according to"
    r"|compared (?:with|to)|to match|the way|whatever"
)
_COMPARES_NOTHING = (
    rf"(?:i|we|\S+'[dm]|\S+'re|am|are|would|not|\S+n't|stop)(?: \S+)? (?:like|using)|(?:{v.TAKING}) like|by the way"
)
_THE = r"(?: the \S+ (?:in|of))?(?: the| my| our)?$"


class Command(NamedTuple):
    """The verb, and the words after it that say what it acts on."""

    verb: range
    stop: int


def at_stake(clause: Clause, among: list[Mention]) -> list[Mention]:
    """Those that a deletion or a move can be about: in "the rota has it all, so bin the lease", only the lease."""
    starts = {found.start for found in among}
    # In "the album's cat.txt", the folder only says which file.
    among = [found for found in unspared(clause, among) if not (found.stop in starts and is_an_owner(clause, found))]
    among = [found for found in among if not is_compared_with(clause, found)] or among
    subjects = [
        next((thing for thing in among if locates(found, thing)), found)
        for found in among
        if clause.at(_IS_TO_GO, found.stop)
    ]
    going = [listed_with(clause, found, among) for found in subjects]
    if not (command := command_of(clause, v.TAKING) or (not going and command_of(clause, _UNKNOWN_VERB))):
        return going[0] if len(going) == 1 else among
    earlier, within, later = _around(command, among)
    if clause.at(_THE_LAST, command.verb.stop) and clause.context.last_path:
        return []
    if _has_a_pronoun(clause, command, within):
        beside = [found for found in within if found.link in ("in", "from", "off") or _is_added(clause, found)]
        return beside or _antecedents(clause, earlier, later)
    if first := next((found for found in within if found.firm or found.matches), None):
        # Run together with its reason, "bin my old scan the lease has it all" names nothing that is to go.
        is_a_reason = first.start > command.verb.stop + 2 and _is_a_subject(clause, first) and not first.link
        return [] if is_a_reason else _with_its_like(clause, first, within + later)
    if clause.key(command.verb.stop) == "the" and not clause.at(_SAME_THING, command.verb.stop):
        return [found for found in later if _is_an_afterthought(clause, found)]  # "the old one" is none of the others
    contrast = clause.part(0, command.verb.start).find("but(?!.* but )")
    return [found for found in among if not contrast or found.start > contrast.start]


def to_be_edited(clause: Clause, among: list[Mention]) -> list[Mention]:
    """In "make it shorter, like the lease", the lease is only a model."""
    among = [found for found in unspared(clause, among) if not is_compared_with(clause, found)]
    if not (command := command_of(clause, _CHANGING) or command_of(clause, _UNKNOWN_VERB)):
        return among
    earlier, within, later = _around(command, among)
    if named := [found for found in within if found.firm]:
        if any(found.firm and not found.folder and _is_fronted(clause, found) for found in earlier):
            return earlier
        says_where = any(found.link in ("in", "from") or found.path for found in named)
        remark = clause.find("(?:that|it)'s", named[0].stop)
        return [
            *([] if says_where else earlier),
            *(found for found in within if not remark or found.start < remark.start),
            *(found for found in _with_its_like(clause, named[-1], among) if found in later),
        ]
    if clause.at(_ANOTHER_FILE, command.verb.stop):
        return []
    has_antecedent = clause.context.last_path or any(found.firm for found in earlier)
    if has_antecedent and clause.part(command.verb.stop, command.stop).find(
        "^(?:them|this|that)|it|(?:of|off|to) that"
    ):
        return [*earlier, *within, *(found for found in later if _is_an_afterthought(clause, found))]
    # "Fix the typo, I think it's in the lease" names its file late, but "bin the scans, I have the lease" does not.
    aside = clause.at(v.DELETING, command.verb.start) and clause.find(AN_ASIDE, command.stop)
    return [found for found in among if not aside or found.start < aside.start]


def is_an_owner(clause: Clause, mention: Mention) -> bool:
    """ "The lease's last clause"."""
    owned = clause.key(mention.stop) not in v.FUNCTION_WORDS | {""} and not clause.pause_before(mention.stop)
    return owned and clause.part(mention.start, mention.stop).text.endswith(("'s", "’s"))


def is_compared_with(clause: Clause, mention: Mention) -> bool:
    lead = clause.lead_to(mention.start)
    return bool(lead.find(rf"(?:{_COMPARING}){_THE}") and not lead.find(rf"(?:{_COMPARES_NOTHING}){_THE}"))


def words_before(clause: Clause, mention: Mention) -> Clause | None:
    """What stands between a verb that takes and `mention`, if that is in its reach."""
    command = command_of(clause, v.TAKING)
    is_within_reach = command and command.verb.stop <= mention.start < command.stop
    return clause.part(command.verb.stop, mention.start) if command and is_within_reach else None


def command_of(clause: Clause, verbs: str) -> Command | None:
    named = {place for found in clause.mentions if found.firm for place in range(found.start, found.stop)}
    begins = (
        place
        for place in range(len(clause))
        if not place or clause.pause_before(place) or clause.key(place - 1) in _BEFORE_A_COMMAND
    )
    openings = [clause.opening(place) for place in begins]
    # Speech may run on without a pause, but only a verb that takes a file is telling enough there.
    others = [place for place in range(len(clause)) if verbs is v.TAKING and _may_be_an_order(clause, place)]
    verb = next((span for place in openings + others if place not in named and (span := clause.at(verbs, place))), None)
    if not verb or (
        verbs is _UNKNOWN_VERB and (clause.key(verb.start) in v.FUNCTION_WORDS or clause.pause_before(verb.stop))
    ):
        return None
    ends = (
        place
        for place in range(verb.stop + 1, len(clause))
        if (clause.pause_before(place) and not set(clause.keys[verb.stop : place]) <= v.HESITATIONS | v.DEFINITE)
        or clause.at(AN_ASIDE, place)
    )
    return Command(verb, next(ends, len(clause)))


def _may_be_an_order(clause: Clause, place: int) -> bool:
    before = clause.key(place - 1)
    return before not in v.DETERMINERS | {"not", "never", "is", "say"} and not before.endswith("n't")


def _around(command: Command, among: list[Mention]) -> tuple[list[Mention], list[Mention], list[Mention]]:
    return (
        [found for found in among if found.start < command.verb.stop],
        [found for found in among if command.verb.stop <= found.start < command.stop],
        [found for found in among if found.start >= command.stop],
    )


def _has_a_pronoun(clause: Clause, command: Command, within: list[Mention]) -> bool:
    """The "that" of "that lease" is none."""
    place = command.verb.stop
    leads_a_name = clause.key(place) != "it" and any(found.start - place <= 2 and not found.link for found in within)
    return bool(clause.at(_PRONOUN, place)) and not leads_a_name


def _with_its_like(clause: Clause, first: Mention, among: list[Mention]) -> list[Mention]:
    """`first`, the names that are listed with it or narrow it, and any that may be meant in its place."""
    listed = listed_with(clause, first, among)
    is_described = clause.key(first.stop - 1) == "file" and len(listed) == 2
    if is_described and listed[1].path and _is_an_afterthought(clause, listed[1]):
        return listed[1:]  # "that old file, lease.md"
    return [
        found
        for found in among
        if found is first
        or _says_which(clause, found, first)
        or (found in listed and not _is_a_subject(clause, found))
        or (found.start > first.start and _is_an_afterthought(clause, found))
        or (clause.key(first.stop) == "or" and found.start <= first.stop + 2)
    ]


def _antecedents(clause: Clause, earlier: list[Mention], later: list[Mention]) -> list[Mention]:
    """With none, "it" is the last file, as in "that's all in the lease, so bin it"."""
    named = [found for found in earlier if found.firm or found.matches]
    if named and clause.context.last_path and named[0].link and clause.lead_to(named[0].start).find(_OF_THE_LAST):
        return []
    return named or [found for found in later if _is_an_afterthought(clause, found)]


def _is_an_afterthought(clause: Clause, mention: Mention) -> bool:
    """ "Delete it, the lease" names what "it" is."""
    lead = clause.lead_to(mention.start)
    is_alone = set(lead.keys) <= v.DEFINITE | v.FILLERS | {"only", "i", "mean", "meant"}
    return is_alone and (bool(clause.pause_before(mention.stop)) or clause.skip(v.FILLERS, mention.stop) == len(clause))


def _is_fronted(clause: Clause, mention: Mention) -> bool:
    """ "In the lease, change ..." has already said which file."""
    return mention.link in v.INTO and mention.start <= clause.opening() + 2


def _is_added(clause: Clause, mention: Mention) -> bool:
    return bool(clause.lead_to(mention.start).find("and(?: the| my)?$")) and not _is_a_subject(clause, mention)


def _is_a_subject(clause: Clause, mention: Mention) -> bool:
    return not clause.pause_before(mention.stop) and bool(clause.at(_PREDICATE, mention.stop))


def _says_which(clause: Clause, later: Mention, first: Mention) -> bool:
    """In "the letter, Aunt Mary.txt" and "the src parser", a later name only narrows the first."""
    if _is_a_subject(clause, later) or is_compared_with(clause, later):
        return False
    if not first.matches or not first.firm:
        return (
            later.start == first.stop or _is_an_afterthought(clause, later) or later.link in v.NAMING | {"in", "from"}
        )
    return any(is_within(path, whole) for path in later.matches for whole in first.matches)
