"""Tells two requests apart where either is a wish, a question or a bare noun: "and the lease belongs in photos"."""

from sayso.planning.independence import (
    AWAITS_COMMANDS,
    DESTROYING,
    POINTS_BACK,
    WRITERS,
    Chances,
    clear_tool,
    ends_in_dictation,
    is_anchored,
    on_its_own,
)
from sayso.planning.joints import Joint
from sayso.wording.clause import Clause
from sayso.wording.dictation import UNIT, dictation_start
from sayso.wording.naming import language_suffix, saved_as

_ITS_OWN_THING = r"an?|another|new|\S+\.\w+"
_MORE_TEXT = rf"(?:an?|another|one more)(?: \S+)? (?:{UNIT}|paragraph|verse|section)"
_OPENING_WORDS = 7


def are_both_whole(left: Clause, joint: Joint, right: Clause, chances: Chances) -> bool:
    """Each side of a pause and a link clearly asks for something, and the first has no use for the second's words."""
    pause = left.words[-1].pause
    if right.context.language != "en" or not (joint.linked and pause) or _points_back(right := on_its_own(right)):
        return False
    first, second = clear_tool(left, chances), clear_tool(right, chances)
    if not first or not second or "chat" in (first, second) or second in ("save", "undo"):
        return False
    starts_anew = joint.in_order or "also" in joint.words or pause in ".?!"
    if _files_of(left) & _files_of(right):
        return False
    if ends_in_dictation(left, first):
        stands_out = _names_its_own(right, second) or (pause != "," and _is_a_new_piece(right, second))
        return starts_anew and stands_out and first != "summarize" and second not in DESTROYING
    if first in (*WRITERS, "summarize"):
        return _ends_the_piece(left, first, right, second, starts_anew=starts_anew)
    if second not in WRITERS:
        return _names_its_own(right, second)
    may_be_its_text = first == "edit" or (first == "create_file" and not (starts_anew and left.find("empty|blank")))
    return saved_as(right) is not None or (_is_a_new_piece(right, second) and not may_be_its_text)


def _ends_the_piece(left: Clause, first: str, right: Clause, second: str, *, starts_anew: bool) -> bool:
    """After something to be written, most words describe it or say where it goes."""
    is_filed = saved_as(left) is not None
    if second in WRITERS:
        language = language_suffix(left)
        differs = second != first or (language and language_suffix(right) not in (None, "css", "sql", language))
        is_set_apart = starts_anew or first == "summarize"
        return bool((is_filed and saved_as(right)) or (is_set_apart and differs and _is_a_new_piece(right, second)))
    if second == "create_file":
        return is_anchored(right, second) and bool(is_filed or right.find("empty|blank") or dictation_start(right))
    if first == "write_code" and (second in DESTROYING or (left.find(AWAITS_COMMANDS) and not is_filed)):
        return False
    return _names_its_own(right, second) and (starts_anew or is_filed or first == "summarize")


def _points_back(clause: Clause) -> bool:
    """The "it" of "a blank rota.md, and leave it there" has its own thing to mean."""
    thing = clause.find(_ITS_OWN_THING)
    own = min([found.start for found in clause.mentions if found.firm] + [thing.start if thing else len(clause)])
    return bool(clause.part(0, own).find(f"{POINTS_BACK}|that one") or clause.at(_MORE_TEXT, 0))


def _names_its_own(clause: Clause, tool: str) -> bool:
    return is_anchored(clause, tool) or (tool == "search" and bool(clause.find("files?|documents?")))


def _files_of(clause: Clause) -> set[str]:
    files = (found for found in clause.mentions if found.firm and not found.folder)
    return {path for found in files for path in found.matches or [found.said]}


def _is_a_new_piece(clause: Clause, tool: str) -> bool:
    return tool in WRITERS and bool(clause.part(0, _OPENING_WORDS).find("an?") or language_suffix(clause))
