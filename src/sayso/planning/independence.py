"""Recognises two requests that each make sense alone, whatever their verbs."""

from collections.abc import Callable

from sayso.planning.joints import (
    ANOTHER,
    MAKING_A_THING,
    OF_THE_WORKSPACE,
    QUESTION,
    REACHING_OUT,
    Joint,
    is_another_job,
    names_a_file,
    opens_a_command,
    place_then_verb,
)
from sayso.tools import has_arguments
from sayso.wording import vocabulary as v
from sayso.wording.clause import Clause, Context
from sayso.wording.dictation import dictation_start
from sayso.wording.naming import called, language_suffix, saved_as

Chances = Callable[[Clause], dict[str, float]]
"""The tools, most likely first."""

CLEAR = 0.8
WRITERS = ("write_code", "write_text")
DESTROYING = ("delete", "move", "undo")
_FINDERS = ("list", "search")
_FOR_THE_SPEAKER = (
    r"(?:set|start)(?: me)? an? (?:\S+ ){0,3}(?:timer|alarm|reminder)|(?:remind|wake) me|play (?:me|some)"
    r"|tell me an? joke"
)
POINTS_BACK = (
    r"it|them|those|these|there|same|^\S+ (?:that|this)|the (?:result|summary|answer|output|(?:recap|gist)(?! of))"
)
_OWN_DETAILS = r"and|that|which|so|about|saying|containing|before|when"
# After "a script to ..." or "that should ...", further commands are the script's.
AWAITS_COMMANDS = (
    r"(?:script|program|function|code|tool|class|app|something)(?: \S+){0,3} to|will|would|should|can|must"
)
_A_NEW_PIECE = r"\S+(?: me| us| up| together)? an?"


def are_independent(left: Clause, joint: Joint, right: Clause, chances: Chances) -> bool:
    if right.context.language != "en":
        return False  # only the classifier can tell, and it reads English
    right = on_its_own(right)
    details = right.find(_OWN_DETAILS, 2)
    if right.part(0, details.start if details else None).find(POINTS_BACK) and not is_another_job(right, 0):
        return False
    # The right side is short, and usually settles it.
    second = clear_tool(right, chances)
    pause = left.words[-1].pause
    is_a_whole_question = pause == "." and right.key(0) in v.QUESTION_WORDS and right.text.endswith("?")
    asks = second == "chat" and (is_a_whole_question or right.at(QUESTION, 0))
    if second is None or not (asks or _is_a_request(right, second)):
        return False
    first = clear_tool(left, chances)
    if first is None or first == "chat" or not _is_a_request(left, first):
        return False
    dictates = ends_in_dictation(left, first)
    if first == "summarize" and (dictates or not is_anchored(left, first)):
        return False  # the words that follow are the text to summarize
    set_apart = joint.in_order or (joint.linked and (bool(pause) or "also" in joint.words))
    if second == "chat" and not asks:
        # A job that no tool does gets an answer that says so, unless it may only qualify the request before it.
        may_qualify = first == "summarize" and not joint.in_order and not right.at(REACHING_OUT, 0)
        is_open_ended = dictates or first in (*WRITERS, "edit") or may_qualify
        is_open_ended |= first == "create_file" and bool(left.find("with")) and _ends_in_text(left)
        if right.at(_FOR_THE_SPEAKER, 0) and (pause == "." if dictates else first == "write_text"):
            is_open_ended = False
        if first in WRITERS and not dictates and joint.in_order and saved_as(left):
            is_open_ended = False
        is_a_job = is_another_job(right, 0) or (joint.in_order and right.key(1) in ("me", "us"))
        return joint.linked and is_a_job and not is_open_ended
    if asks:
        dictates_questions = dictates and (left.find("ask|questions?") or v.QUESTION_WORDS & set(left.keys))
        is_closed = not dictates and first not in (*WRITERS, *_FINDERS, "edit", "summarize", "read")
        set_apart |= joint.linked and len(joint.words) > 1  # "and, by the way, who ..."
        return (set_apart or (is_a_whole_question and is_closed)) and not dictates_questions
    if right.key(0) in v.QUESTION_WORDS and not pause:
        return False
    if dictates:
        # Whisper often leaves out the comma before an "and".
        adds_elsewhere = right.context.heard and joint.linked and second == "append"
        return _ends_dictation(right, second, pause, set_apart=set_apart or adds_elsewhere)
    if first == "write_code" and left.find(AWAITS_COMMANDS):
        return False
    if second == "create_file" and first in (*WRITERS, "summarize"):
        # Any other file is where the text goes.
        return names_a_file(right) and bool(right.find("empty|blank") or dictation_start(right))
    if second not in WRITERS:
        return is_anchored(right, second) or (second == "create_folder" and (set_apart or first != "write_code"))
    if not right.at(_A_NEW_PIECE, 0):
        return False
    if first == "create_file":
        return "also" in joint.words
    if first == second == "write_code":
        return right.key(0) in v.VERBS and language_suffix(right) not in (None, "css", "sql", language_suffix(left))
    return set_apart or first not in (second, "edit")


def asks_and_goes_on(left: Clause, joint: Joint, right: Clause) -> bool:
    """Talk before a request is its reason, unless it is a question or a job of its own."""
    start, pause = left.opening(), left.words[-1].pause
    if is_another_job(left, start) and not left.at("explain", start):
        # In "remind me to tidy up and delete the lease", the rest may be the message.
        carries_a_message = left.find(r"that|saying|(?:me|him|her|them) to") and not (pause and joint.in_order)
        is_apart = joint.linked or (pause == "," and left.at("an?|the|my", start + 1))
        return bool(is_apart and not carries_a_message and right.key(1) not in v.PRONOUNS and _is_a_job(right))
    is_a_question = pause == "?" or left.key(start) in v.QUESTION_WORDS or left.at(QUESTION, start)
    asks = is_a_question or left.at("tell|explain|describe|define", start)
    # In "how do I open the lease and delete the rota?", the question runs on.
    runs_on = left.find(r"how (?:\S+ )?(?:i|you|to)|if|(?:is|does) (?:\S+ ){1,4}to") and pause != "?"
    has_ended = joint.in_order or is_a_question
    return bool(asks and not runs_on and joint.linked and (_is_a_job(right) or (has_ended and right.at(ANOTHER, 0))))


def _is_a_job(clause: Clause) -> bool:
    return names_a_file(clause) or bool(clause.at(MAKING_A_THING, 0) or clause.find(OF_THE_WORKSPACE))


def on_its_own(clause: Clause) -> Clause:
    """With nothing earlier to refer back to."""
    context = clause.context
    return Clause(clause.text, Context(context.index, context.language, context.heard))


def clear_tool(clause: Clause, chances: Chances) -> str | None:
    """The likeliest tool, if it has its arguments and the words are clearly talk or clearly not."""
    by_tool = chances(clause)
    name = next(iter(by_tool))
    chance = by_tool[name] if name == "chat" else sum(by_tool.values()) - by_tool.get("chat", 0)
    is_clear = chance >= CLEAR or (name == "chat" and is_another_job(clause, clause.opening()))
    return name if is_clear and has_arguments(name, clause) else None


def _is_a_request(clause: Clause, tool: str) -> bool:
    start = clause.opening()
    if clause.key(start) in v.QUESTION_WORDS:
        return tool in _FINDERS and is_anchored(clause, tool)
    # "Use the budget" and "see the lease" only tell a writer where to look.
    if tool in ("read", "open", "edit", "delete", "move", *_FINDERS) and not clause.find("my files for"):
        return clause.key(place_then_verb(clause, start) or start) in v.VERBS
    return opens_a_command(clause, start) or (tool == "summarize" and bool(clause.find("(?:summary|gist|recap) of")))


def _ends_dictation(right: Clause, tool: str, pause: str, *, set_apart: bool) -> bool:
    """Words that may be dictated never come to delete, move or undo anything."""
    if tool in DESTROYING:
        return False
    is_a_job = (
        is_anchored(right, tool)
        or (tool == "write_code" and language_suffix(right))
        or (tool in WRITERS and right.find(r"^\S+ me an?|(?:too|as well)$"))
    )
    makes_another = tool.startswith("create") and (pause or dictation_start(right))
    return bool(is_a_job and (set_apart or pause == "." or makes_another))


def ends_in_dictation(clause: Clause, tool: str) -> bool:
    return dictation_start(clause) is not None or (tool == "append" and _ends_in_text(clause))


def _ends_in_text(clause: Clause) -> bool:
    return not clause.mentions or clause.mentions[-1].stop < len(clause)


def is_anchored(clause: Clause, tool: str) -> bool:
    """It names something of the user's, which a description or a dictated note seldom does."""
    return names_a_file(clause) or bool(clause.find(OF_THE_WORKSPACE) or (tool == "create_folder" and called(clause)))
