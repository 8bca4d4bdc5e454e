"""Finds where the first request of a compound command ends."""

from collections.abc import Callable
from dataclasses import replace

from sayso.errors import SaysoError
from sayso.tools import all_tools
from sayso.tools.tool import Kind, Step
from sayso.wording import vocabulary as v
from sayso.wording.clause import Clause, Unclear
from sayso.wording.dictation import dictation_start
from sayso.wording.naming import SAVING, saved_as

Guess = Callable[[Clause], str]

_THEN = r"(?:and )?(?:then|after that|afterwards|finally|once (?:that's|that is|you're|it's) done|when (?:that's|you're) done)"
_AND = rf"{_THEN}|(?:oh )?and(?: also)?|also|plus"
_MORE_OF_THE_SAME = rf"{SAVING}|save|(?:call|name) (?:it|the|that)|(?:show|display|print) (?:it|me|that)(?! (?:the|my|what))|let me (?:see|know)"
_ABOUT_THE_RESULT = r"(?:open|read|summari[sz]e|sum|explain|pull|bring|email|send|run|print) (?:it|that|how it|what it|the (?:file|result))|summary|summari[sz]e"


def first_request(clause: Clause, guess: Guess) -> tuple[Clause, Clause | None]:
    """The first request, and the words after it if they ask for something else."""
    joints = _joints(clause)
    for place, (end, start) in enumerate(joints):
        left = clause.part(0, end)
        # The next request is judged alone, up to where a third might begin.
        right = clause.part(start, joints[place + 1][0] if place + 1 < len(joints) else None)
        if _are_separate(left, clause.part(end, start), right, guess):
            return left, clause.part(start)
    return clause, None


def _joints(clause: Clause) -> list[tuple[int, int]]:
    """Each place where one request could end, and where the next would start."""
    joints, place = list[tuple[int, int]](), clause.opening() + 1
    while place < len(clause) and len(joints) < 12:
        link = clause.at(_AND, place)
        start = clause.opening(link.stop if link else place)
        begins = clause.key(start) in v.VERBS or (
            link
            and (
                clause.key(start) in v.QUESTION_WORDS | {"a", "an", "another", "in", "inside"}
                or clause.at(_THEN, place)
            )
        )
        if (link or clause.pause_before(place)) and begins and start < len(clause):
            joints.append((place, start))
            place = start
        place += 1
    return joints


def _are_separate(left: Clause, joint: Clause, right: Clause, guess: Guess) -> bool:
    linked, in_order = bool(joint.find(_AND)), bool(joint.find(_THEN))
    tool = all_tools()[guess(left)]
    names_a_file = any(found.path or (found.matches and (found.firm or found.folder)) for found in right.mentions)
    if tool.name == "chat":
        # Talk before a request is its reason, unless it is a question of its own.
        own_question = left.key(left.opening()) in v.QUESTION_WORDS | {"tell"} and not left.find(
            r"how (?:\S+ )?(?:i|you|to)|if"
        )
        return own_question and linked and names_a_file and right.key(0) in v.VERBS and guess(right) != "chat"
    if not linked and left.key(left.opening()) not in v.VERBS:
        return False
    try:
        step = tool.bind(left)[-1]
    except Unclear as unclear:
        if not left.mentions or unclear.topic != "file":
            return False
        step = Step(tool.name)
    except SaysoError:
        return True
    right = Clause(right.text, replace(right.context, last_tool=tool.name, last_path=step.path or step.source_path))
    following = all_tools()[guess(right)]
    about_result = bool(
        right.at(_ABOUT_THE_RESULT, 0) or (following.name == "summarize" and right.find("it|that|summary"))
    )

    if step.text and tool.name != "search" and left.said(0).endswith(step.text.rstrip("?!")[-12:]):
        # Dictation runs on to the end, whatever verbs it holds.
        follow_up = tool.kind is Kind.DICTATES and linked and (about_result or (in_order and names_a_file))
        if not follow_up and (dictation_start(left) is not None or tool.kind is Kind.COMPOSES or not names_a_file):
            return False
    if tool.kind is Kind.COMPOSES or tool.name in ("create_file", "save"):
        if right.at(_MORE_OF_THE_SAME, 0) and not (
            tool.name == "create_file" and step.text and right.at("show|display", 0)
        ):
            return False
        if tool.name == "create_file" and not step.text and following.name != "create_folder":
            fills_it = right.at(r"(?:write|put|add|generate|code|in|inside)", 0)
            if fills_it and not any(found.firm and found.path != step.path for found in right.mentions):
                return False
    if following.name == "chat":
        addressed = right.at(r"tell me|explain|(?:email|send|run|print|upload) (?:it|that|them)", 0)
        return linked and bool(addressed or (right.key(0) in v.QUESTION_WORDS and tool.kind is not Kind.COMPOSES))
    if tool.kind is Kind.COMPOSES:
        # What follows usually goes on describing the thing: "... that reads a folder and delete duplicates".
        if following.name == "edit" or (right.key(0) not in v.VERBS and not saved_as(left) and not in_order):
            return names_a_file and right.key(0) in v.VERBS and not saved_as(right)
        another = right.at(
            r"(?:write|create|make|draft|generate|compose) (?:me )?(?:a|an|another|some|the|tests?|unit)", 0
        )
        lists = following.name == "list" and (in_order or saved_as(left))
        return bool(
            about_result
            or (linked and (another or lists or (in_order and following.kind is Kind.COMPOSES)))
            or (names_a_file and (linked or not saved_as(right)))
        )
    if right.key(0) not in v.VERBS:
        return in_order or (
            following.name in ("create_file", "create_folder", "write_code") and tool.name.startswith("create")
        )
    if following.name in (
        tool.name,
        "edit" if tool.name == "append" else "append" if tool.name == "edit" else "",
    ):
        return names_a_file or (linked and tool.name in ("create_folder", "create_file"))
    return linked or names_a_file or about_result or left.words[-1].pause in ".,"
