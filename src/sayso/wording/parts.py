"""Tells the removal of a line or an item from the deletion of its file."""

from sayso.wording import vocabulary as v
from sayso.wording.clause import Clause
from sayso.wording.mentions import Mention
from sayso.wording.roles import command_of, is_an_owner
from sayso.wording.sparing import unspared
from sayso.workspace.index import stem_of, words_in

_PARTS = (
    r"(?:line|row|column|paragraph|sentence|word|section|item|bullet|heading|header|footer|title|bit|part|task|comment"
    r"|function|mention)s?|entry|entries"
)
_A_WHOLE = r"file|doc|document|list|folder|thing|lot|copy|backup|duplicate|version"
_OF_THE_FILE = frozenset("old whole entire empty other original duplicate useless stupid".split())
_FROM_A_LIST = r"(?:from|off) (?:the|my|our) (?:\S+ )?(?:list|checklist|table)(?! folder)"
_TO_LOSE = r"(?:needs|should have|wants) (?:its|the|that|an?|all|some) (?:\S+ ){1,6}(?:taken|removed|deleted|cut)"
_NARROWED = rf"(?<!not )(?:only|just) the (?:\S+ ){{0,3}}(?:{_PARTS})$|not the whole (?:thing|file|list)"


def takes_only_a_part(clause: Clause) -> bool:
    """ "Delete line two of the lease" and "delete the rope from it" leave the file itself."""
    files = [found for found in unspared(clause, clause.mentions) if found.firm and found.matches]
    command = command_of(clause, v.TAKING)
    if (command and clause.find(_FROM_A_LIST, command.verb.stop)) or (files and clause.at(_TO_LOSE, files[0].stop)):
        return True
    if not command or any(found.folder for found in files):
        return False
    verb = command.verb
    first = clause.skip(v.DETERMINERS | {"all", "any", "every", "of"}, verb.stop)
    stop = next((place for place in range(first, command.stop) if clause.keys[place] in v.FUNCTION_WORDS), command.stop)
    taken = range(first, stop)
    if _names_a_part(clause, taken, files) or clause.find(_NARROWED):
        return True
    named = [found for found in clause.mentions if found.matches and found.start >= first]
    if len(named) == 1 and _is_one_of_its_items(clause, named[0], first):
        return True
    if not files:
        last = clause.context.last_path
        is_from_it = taken and clause.at("(?:from|off|out of) it", stop)
        return bool(is_from_it and last and not clause.context.index.is_folder(last))
    if clause.at("(?:everything|anything|all) on", verb.stop):
        return True
    if len(files) > 1:
        return False
    is_all_it_says = files[0].start == first and clause.skip(v.FILLERS, files[0].stop) == len(clause)
    if is_all_it_says and len(verb) == 1 and clause.at("empty|clear", verb.start):
        return True
    if files[0].start > verb.start:
        return files[0].start == first and is_an_owner(clause, files[0]) and not clause.at(_A_WHOLE, stop - 1)
    if files[0].stop == verb.start and not files[0].link:  # "the rota, delete night shifts"
        return bool(taken) and not clause.at(rf"{_A_WHOLE}|\S+ly|forever", stop - 1)
    return _points_into(clause, files[0], verb)


def _names_a_part(clause: Clause, taken: range, files: list[Mention]) -> bool:
    """In "the word list", and where a file is called tasks.md, such a noun means a whole file."""
    part = clause.part(0, taken.stop).find(_PARTS, taken.start)
    if not part or clause.at(_A_WHOLE, part.stop):
        return False
    return not any(found.start <= part.start < found.stop for found in files)


def _is_one_of_its_items(clause: Clause, file: Mention, first: int) -> bool:
    """ "The job about the roof", "the roof job", "job 4" and "that job" are each one of those in jobs.md."""
    name, noun = words_in(stem_of(file.matches[0])), file.said.lower()
    if file.path or file.folder or not name or name[-1] not in (f"{noun}s", f"{noun}es"):
        return False
    follows = clause.at(r"about|for|on|that|with|to|number|\d+", file.stop) and not clause.pause_before(file.stop)
    is_described = set(clause.keys[first : file.start]) - set(name) - _OF_THE_FILE
    points = clause.key(first - 1) == "that" and clause.context.last_path not in file.matches
    is_the_object = first <= file.start and not set(clause.keys[first : file.start]) & v.FUNCTION_WORDS
    return is_the_object and bool(follows or is_described or points)


def _points_into(clause: Clause, file: Mention, verb: range) -> bool:
    """ "There are old shifts on the rota, bin them" and "the last line in the rota is wrong, bin it"."""
    if file.link not in ("on", "in"):
        return False
    is_one_part = clause.at("it|that", verb.stop) and clause.lead_to(file.start).find(rf"(?:{_PARTS}) (?:on|in)")
    return bool(is_one_part or clause.at("them|those", verb.stop))
