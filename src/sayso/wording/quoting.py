"""Sets off dictated words that would read as an order, with the colon that speech lacks."""

from sayso.wording import vocabulary as v
from sayso.wording.clause import Clause
from sayso.wording.dictation import ADDING, ONE_MORE, UNIT, before_link, dictation_start
from sayso.wording.file_types import is_code
from sayso.wording.mentions import Mention

_AN_ORDER = rf"(?:(?:never|always|don't|do not) )?(?:{v.ANY_VERB}|{v.TAKING})"
# After "write" or "save", the words may as well describe something to compose.
_LISTING = r"add|append|put|stick|pop|(?:jot|note|write) down|jot"
_ANNOUNCING = rf"(?:{ADDING}) (?:the following|an?(?: \S+)? {UNIT}|(?:two|three|a few) things)|{ONE_MORE}|{_LISTING}"
_LINK = rf"(?:{'|'.join(sorted(v.INTO))}|for)(?: the| my| our)?"
_POINTING_AHEAD = rf"(?:{ADDING}) (?:this|these)(?: down)?"


def with_dictation_set_off(clause: Clause) -> Clause:
    lists = [
        found
        for found in clause.mentions
        if found.matches and ((found.firm and found.link in v.INTO | {"for"}) or _is_one_entry(clause, found))
        if not found.folder and not is_code(found.matches[0])
    ]
    if not lists or dictation_start(clause) is not None:
        return clause
    text = _order_before_the_list(clause, lists) or _order_after_the_list(clause, lists[0])
    return Clause(text, clause.context) if text else clause


def _is_one_entry(clause: Clause, list_named: Mention) -> bool:
    """ "Add a to-do" names the list by what it holds."""
    lead = clause.at(rf"(?:{_LISTING}) (?:an?|another)(?: new)?", clause.opening())
    return bool(lead and lead.stop == list_named.start and clause.at("todo|to-do", lead.stop))


def _order_before_the_list(clause: Clause, lists: list[Mention]) -> str | None:
    """ "Add fix the date in the lease to my list"."""
    verb, last = clause.at(_LISTING, clause.opening()), lists[-1]
    if not verb or not clause.at(_AN_ORDER, verb.stop) or last.link not in ("to", "on", "onto"):
        return None
    item = clause.part(verb.stop, before_link(clause, last))
    rest = clause.part(last.stop)
    goes_on = rest.at("(?:and )?then", 0)
    if len(item) < 2 or item.find("and|then") or not (goes_on or rest.opening() == len(rest)):
        return None
    return f"add to the {last.said}: {item.said(0)}" + (f", {rest.text}" if goes_on else "")


def _order_after_the_list(clause: Clause, into: Mention) -> str | None:
    """ "On my list, put delete the lease" and "jot this down in my notes, delete the lease"."""
    lead = clause.part(clause.opening(), into.start)
    verb = clause.at(ADDING, into.stop)
    if verb and not lead.find(v.ANY_VERB) and clause.at(_AN_ORDER, verb.stop):
        section = clause.said(clause.opening(), before_link(clause, into)) if lead.key(0) == "under" else ""
        return f"{section} add to the {into.said}: {clause.part(verb.stop).text}".lstrip()
    # With an earlier answer, "this" may be that answer, and what follows a request of its own.
    cues = _ANNOUNCING if clause.context.has_text else f"{_ANNOUNCING}|{_POINTING_AHEAD}"
    is_announced = lead.at(rf"(?:{cues}) {_LINK}$", 0) or _is_one_entry(clause, into)
    announces = is_announced and clause.pause_before(into.stop) and not verb
    rest = clause.part(into.stop)
    # In "add a line to the lease, make it polite", the rest only describes that line.
    if announces and not rest.opening() and rest.find(_AN_ORDER) and rest.key(1) not in v.PRONOUNS:
        return f"add to the {into.said}: {rest.text}"
    return None
