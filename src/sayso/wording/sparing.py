"""Finds what a request says to leave as it is: "everything but the lease", "keep the rota"."""

from functools import lru_cache
from itertools import dropwhile

from sayso.wording import vocabulary as v
from sayso.wording.clause import Clause
from sayso.wording.lists import lists_of
from sayso.wording.mentions import Mention

MANY = r"everything|anything|all|both|every\S*|the rest|the others"
_EXCEPT = r"except(?: for)?|(?:with )?the exception of|excluding|(?:apart|aside) from|other than|besides"
_NOT_THIS = (
    rf"(?:{_EXCEPT}|rather than|instead of|not)(?: with| for| to| in| on| from)?|without touching|hands off"
    r"|leav(?:e|ing) out|(?:that|which) isn't"
)
_BANNED = rf"(?:don't|do not|never) (?:touch|change|{v.TAKING})"
_KEEP = r"keep(?:ing)?|leav(?:e|ing)|spare|(?:hang|hold) (?:on to|onto)"
# Each of these can begin a request of its own, so it spares only beside one that takes something.
_WANTED = rf"{_KEEP}|save|still (?:need|want|use)"
_DOUBTED = rf"(?:no|not|never|why|\S+n't|stop) (?:\S+ ){{0,3}}(?:{_WANTED})"
_TO_THE_NAME = r"(?: (?:only|just|own|the|my|our|that|this|file|\S+'s))*$"
_AS_IT_IS = r"alone|where (?:it|they)\S*|as it is|untouched"
_STAYS = (
    r"stays?|survives|keeps its|doesn't need (?:to )?\S*(?:chang|touch|mov)\S+|(?:is )?still (?:useful|needed|in use)"
    r"|(?:can|should|must|(?:needs|has|is) to|had better) (?:stay|remain|be left alone)"
)
_DOES_SOMETHING_ELSE = rf"(?:{v.ANY_VERB}) (?:it|them)"


@lru_cache(maxsize=4)  # every tool asks, several times
def spared(clause: Clause) -> frozenset[Mention]:
    return frozenset(
        found
        for listed in lists_of(clause, clause.mentions)
        for found in dropwhile(lambda found: not _is_spared(clause, found), listed)
    )


def unspared(clause: Clause, among: list[Mention]) -> list[Mention]:
    return [found for found in among if found not in spared(clause)]


def makes_an_exception(clause: Clause) -> bool:
    """Whether or not it is clear for which file."""
    return bool(clause.find(rf"{_EXCEPT}|{_KEEP}|but|not|save|bar|minus|unless"))


def only_spares(clause: Clause) -> bool:
    """ "Keep the lease" is a part of the request beside it; "keep the lease in photos" is one of its own."""
    if len(clause.mentions) == 1 and not clause.request_starts() and clause.at(_STAYS, clause.mentions[0].stop):
        return True
    keep = clause.at(rf"{_KEEP}|make sure(?= .* (?:{_STAYS}))", clause.opening())
    if not keep or not clause.mentions or not clause.mentions[0].matches or clause.mentions[0].link:
        return False
    has_a_goal = any(found.link in v.INTO | v.NAMING for found in clause.mentions)
    return not has_a_goal and not clause.find(v.TAKING, keep.stop)


def _is_spared(clause: Clause, mention: Mention) -> bool:
    lead = clause.lead_to(mention.start)

    def follows(cue: str) -> bool:
        return bool(lead.find(rf"(?:{cue}){_TO_THE_NAME}"))

    if follows(_NOT_THIS) or (clause.at(_STAYS, mention.stop) and not mention.link):
        return True
    if follows("but|bar|minus|save for"):
        return bool(clause.part(0, mention.start).find(MANY))
    if follows(_BANNED):  # "don't move the lease, bin it" is about the lease after all
        return not clause.find(_DOES_SOMETHING_ELSE, mention.stop)
    if not follows(rf"{_WANTED}|let") or lead.find(_DOUBTED):
        return False
    if clause.at(_AS_IT_IS, mention.stop):
        return not clause.find(rf"(?:but|just) (?:{_DOES_SOMETHING_ELSE})", mention.stop)
    goes_on = clause.find(_DOES_SOMETHING_ELSE, mention.stop) and not clause.find(v.DELETING)
    return bool(clause.find(v.TAKING) and not goes_on and not follows("let"))
