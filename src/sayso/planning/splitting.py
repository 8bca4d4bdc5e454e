"""Finds where the first request of a compound command ends."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache

from sayso.errors import SaysoError
from sayso.planning.independence import AWAITS_COMMANDS, Chances, are_independent, asks_and_goes_on
from sayso.planning.joints import (
    ANOTHER,
    ANOTHER_THING,
    MAKING_A_THING,
    Joint,
    find_joints,
    names_a_file,
    place_then_verb,
)
from sayso.planning.referents import after
from sayso.planning.wishes import are_both_whole
from sayso.tools import all_tools, has_arguments
from sayso.tools.tool import Kind, Step, Tool
from sayso.wording import vocabulary as v
from sayso.wording.clause import Clause, Unclear
from sayso.wording.dictation import dictation_start
from sayso.wording.naming import copy_cue, invented_stem, language_suffix, saved_as
from sayso.wording.rephrasing import ANOTHER_PIECE, completed
from sayso.wording.sparing import only_spares

Guess = Callable[[Clause], str]

_A_PROGRAM = r"(?:write|create|make|build) (?:me )?an? (?:\S+ )?(?:script|program|function)$"
_WHAT_IT_DOES = rf"(?:it )?(?!notes |lists |drafts )(?:{v.ANY_VERB}|copie|count|load|ask|log|return)s"
_A_DETAIL = (
    r"(?:(?:it|that)(?:'s| is| lives)(?: the one)?|i mean the one) (?:in|under|inside)|i don't mean"
    r"|(?:i|we|it)'ll(?! need| want| have an? )(?!.* (?:then|also|and) )"
    r"|(?:keep|leave) it (?:empty|blank)(?: for now)?$"
    r"|(?:it (?:should|must|needs to|has to)(?! be | go )|have it)(?!.* (?:then|also) )"
)
_TAKING_UP = r"take|grab|get(?! rid)|pick|(?:go|look|read|run) (?:through|over)|(?:have a |take a )?look at"
_MORE_OF_THE_SAME = rf"{v.SAVING}(?! open)|save|(?:call|name) (?:it|the|that)|let me (?:see|know)"
_KEEPING_THE_CHANGE = (
    r"(?:update|save|overwrite) (?:it|the file|the changes)$|keep (?:it that way|it like that|the same (?:file|name))"
)
_SHOWING = r"tell me the summary|(?:show|display|print) (?:it|me|that)(?! (?:the|my|what|which|all|every\S*))"
_SHOWING_THE_FILE = r"(?:show|display)(?: me)? (?:it|its contents?|the (?:code|contents?))"
_ABOUT_THE_RESULT = (
    r"(?:open|launch|read|summari[sz]e|sum|explain|pull|bring|email|send|run|print) (?:it|that|them|how it"
    r"|what it|the (?:file|result|summary(?! of)))|summary|summari[sz]e|pop it open"
    r"|(?:move|rename) (?:it|that|the file)|(?:read|show) me the (?:whole )?(?:file|list)$"
)


def first_request(clause: Clause, chances: Chances) -> tuple[Clause, Clause | None]:
    """The first request, and the words after it if they ask for something else."""
    joints, chances = find_joints(clause), cache(chances)
    for place, joint in enumerate(joints):
        left, start = clause.part(0, joint.end), joint.start
        if left.at(_A_PROGRAM, left.opening()) and not invented_stem(left) and not joint.in_order:
            return clause, None  # after "write a script.", the commands that follow are the script's
        if _is_one_remark(left, joint, clause, chances) or _only_completes(left, clause.part(start)):
            continue
        # The next request is judged alone, up to where a third might begin.
        thirds = [third for third in joints[place + 1 :] if not clause.at(rf"{v.SAVING}|(?:call|name) it", third.start)]
        right = clause.part(start, next((third.end for third in thirds if third.usual), None))
        spares_from_a_change = only_spares(right) and left.find(rf"{v.TAKING}|{v.REWORDING}")
        if (only_spares(left) and right.at(v.TAKING, 0)) or spares_from_a_change:
            continue
        linked_end = next((third.end for third in thirds if third.linked and clause.pause_before(third.end)), None)
        if are_both_whole(left, joint, clause.part(start, linked_end), chances):
            return left, clause.part(start)
        if joint.bare:
            continue
        thirds = [third for third in thirds if not third.bare]
        separate = joint.usual and _are_separate(left, joint, right, lambda words: next(iter(chances(words))))
        if separate or are_independent(left, joint, clause.part(start, thirds[0].end if thirds else None), chances):
            return left, clause.part(start)
    return clause, None


def _only_completes(left: Clause, rest: Clause) -> bool:
    """ "... a new folder, and name it bills" and "a script that reads it, then saves it" are one request each."""
    names_it = rest.at("(?:call|name) it", 0) and left.find(r"an? (?:\S+ ){0,2}(?:folder|directory|file)$")
    makes_it = rest.at("(?:make|create) (?:it|that)(?: please| now)?$", 0) and not left.request_starts()
    tells_what_it_does = rest.at(_WHAT_IT_DOES, 0) and left.find(r"(?:that|which|it) \S+s")
    is_the_message = rest.at("(?:tell|ask|remind) (?:him|her|them)", 0) and left.find(r"(?:write|draft) an? .* to")
    is_a_detail = rest.at(_A_DETAIL, 0) or (rest.at("make sure", 0) and not rest.mentions)
    # In "a tool with start and clean commands", the verbs only name its features.
    is_a_feature = rest.at(r"(?:clean|start|run) \S+s", 0) and left.find(r"with(?: \S+){1,3}$")
    return bool(is_a_feature or names_it or makes_it or tells_what_it_does or is_the_message or is_a_detail)


def _is_one_remark(left: Clause, joint: Joint, whole: Clause, chances: Chances) -> bool:
    """After "why did you open the lease", an "and delete it" is more of the question."""
    verb = next((place for place in range(left.opening() + 1, len(left)) if left.keys[place] in v.VERBS), None)
    asks = left.request_starts() or left.find(rf"(?:could|can|would|will) you|please|but (?:{v.ANY_VERB})")
    if verb is None or asks or not joint.words <= {"and", "then"}:
        return False
    has_ended = any(word.pause in (".", "?", "!") for word in left.words[verb:])
    return not has_ended and next(iter(chances(whole))) == "chat"


def _are_separate(left: Clause, joint: Joint, right: Clause, guess: Guess) -> bool:
    linked, in_order = joint.linked, joint.in_order
    tool = all_tools()[guess(left)]
    if tool.name == "chat":
        return right.key(0) in v.VERBS and asks_and_goes_on(left, joint, right) and guess(right) != "chat"
    if (
        left.at(_TAKING_UP, left.opening())
        and not left.find("and|out|off")
        and ((left.mentions and left.mentions[-1].stop == len(left)) or left.find("(?:copied|clipboard)(?: text)?$"))
        and (right.key(1) in v.PRONOUNS | {"him", "her"} or not names_a_file(right))
    ):
        return False  # "take the lease and move it" only names what the next verb acts on
    if tool.name == "edit" and left.opening() == len(left) - 1:
        return False  # "check and fix the lease" is one change
    asks_for_one = left.find(
        rf"(?:file|folder|directory) (?:{v.CALLED})|^new (?:folder|directory)"
        r"|(?:need|want|like) an? (?:\S+ ){0,2}folder$"
    )
    if not linked and not left.request_starts() and not asks_for_one:
        return False
    try:
        step = tool.bind(left)[-1]
    except Unclear as unclear:
        if not (left.mentions or in_order) or unclear.topic != "file":
            return False
        step = Step(tool.name)
    except SaysoError:
        return True
    right = Clause(right.text, after(right.context, replace(step, request=left.text), same_turn=True))
    if (
        linked
        and (right.find("same") or (right.at(ANOTHER_PIECE, 0) and saved_as(left)))
        and completed(right) is not right
    ):
        return True
    following = all_tools()[guess(right)]
    pair = _Pair(left, step, tool, joint, right, following)
    if pair.dictation_runs_on() or pair.says_where_it_goes() or pair.lists_another():
        return False
    if following.name == "chat":
        addressed = right.at(r"tell me|explain|(?:email|send|run|print|upload) (?:it|that|them)", 0)
        stands_alone = right.key(0) in v.QUESTION_WORDS or (
            right.key(0) in v.VERBS and (in_order or right.key(1) == "it")
        )
        if tool.name == "write_code" and left.find(AWAITS_COMMANDS) and not (in_order or saved_as(left)):
            return False
        return linked and bool(addressed or (stands_alone and tool.kind is not Kind.COMPOSES))
    return pair.follows_composing() if tool.kind is Kind.COMPOSES else pair.follows_an_action()


@dataclass(frozen=True)
class _Pair:
    """A complete request, and the words after it."""

    left: Clause
    step: Step
    tool: Tool
    joint: Joint
    right: Clause
    following: Tool

    @property
    def adds_a_thing(self) -> bool:
        return bool(self.joint.words & {"also", "plus"} and self.right.at("an?", 0))

    @property
    def about_result(self) -> bool:
        summarizes_it = self.following.name == "summarize" and self.right.find("it|that|summary")
        return bool(summarizes_it or self.right.at(_ABOUT_THE_RESULT, 0) or self.shows_the_file)

    @property
    def shows_the_file(self) -> bool:
        return bool(saved_as(self.left) and self.right.at(_SHOWING_THE_FILE, 0))

    def dictation_runs_on(self) -> bool:
        """Dictated words reach to the end, whatever verbs they hold."""
        text, has_file = self.step.text, names_a_file(self.right)
        if not text or self.tool.name == "search" or not self.left.said(0).endswith(text.rstrip("?!")[-12:]):
            return False
        set_apart = self.left.words[-1].pause == "." or self.following.name == "append"
        if (
            self.tool.kind is Kind.DICTATES
            and self.joint.linked
            and (
                self.about_result
                or self.right.at(ANOTHER_THING, 0)
                or (self.joint.in_order and (has_file or self.following.name in ("list", "search")))
                or (set_apart and any(found.path for found in self.right.mentions))
                or (self.left.words[-1].pause == "." and has_file)
                or place_then_verb(self.right, 0)
                or (self.joint.in_order and self.left.words[-1].pause and self.right.at("tell me|explain to me", 0))
            )
        ):
            return False
        return dictation_start(self.left) is not None or self.tool.kind is Kind.COMPOSES or not has_file

    def says_where_it_goes(self) -> bool:
        """ "... and save it as x", or "make a file and write a poem in it"."""
        right, tool = self.right, self.tool
        if tool.kind is Kind.COMPOSES or tool.name in ("create_file", "save"):
            shows_anyway = tool.name != "create_file" and right.at(_SHOWING, 0) and not self.shows_the_file
            if right.at(_MORE_OF_THE_SAME, 0) or shows_anyway:
                return True
        if tool.name == "edit" and right.at(_KEEPING_THE_CHANGE, 0):
            return True
        if self.step.tool == "edit" and (cue := copy_cue(right)) and not cue.start:
            return True
        if tool.name.startswith(("create", "save")) and right.at(rf"(?:the )?(?:{v.CALLED})", 0):
            return True
        if tool.name == "create_file" and not self.step.text and self.following.name != "create_folder":
            another = any(found.firm and found.path != self.step.path for found in right.mentions)
            another |= bool(self.left.find("empty|blank") and right.at(r"\S+ (?:me|us)(?!.* (?:it|there|inside)\b)", 0))
            return bool(right.at(r"write|put|add|generate|implement|code|in|inside", 0)) and not another
        return tool.name == "move" and self.following.name == "move" and not self.left.find("to|into|in|as|under|there")

    def lists_another(self) -> bool:
        """In "in it create an empty a.md and an empty b.md", both go to the same place."""
        if self.tool.name == "create_folder" and self.joint.words == {"and"}:
            return bool(self.right.at(r"another(?: one)? (?:called|named) \S+$", 0))
        ends_in_a_name = self.left.mentions and self.left.mentions[-1].stop == len(self.left)
        is_bare = self.right.at(r"an? (?:(?:new|empty|blank) )*\S+\.\w+(?: inside| in it| too| as well)?$", 0)
        is_empty = self.tool.name == "create_file" and not self.step.text
        return bool(is_empty and ends_in_a_name and is_bare and self.joint.words == {"and"})

    def follows_composing(self) -> bool:
        """What follows usually goes on describing the thing: "... to read a folder and delete duplicates"."""
        right, following, saved = self.right, self.following, saved_as(self.left)
        if self.about_result or (saved and following.kind is Kind.COMPOSES and saved_as(right)):
            return True
        has_verb = right.key(0) in v.VERBS
        if following.kind is Kind.COMPOSES:
            another = (right.at(ANOTHER, 0) and (self.joint.linked or saved)) or (
                self.adds_a_thing
                and (following is not self.tool or language_suffix(right) not in (None, language_suffix(self.left)))
            )
            return bool(
                another or self.joint.in_order or (following.name == "summarize" and names_a_file(right) and has_verb)
            )
        is_empty = following.name == "create_folder" or (following.name == "create_file" and right.find("empty|blank"))
        if saved and saved.stop == len(self.left) and self.joint.linked and is_empty:
            return has_arguments(following.name, right)
        if not has_verb or not has_arguments(following.name, right):
            return (self.joint.in_order or self.adds_a_thing) and names_a_file(right)
        if following.name in ("edit", "create_file"):
            return names_a_file(right) and (bool(saved) or self.joint.in_order or not saved_as(right))
        summarized = self.tool.name == "summarize"  # which has no description to go on with
        return names_a_file(right) or self.joint.in_order or bool((saved or summarized) and self.joint.linked)

    def follows_an_action(self) -> bool:
        name, following, has_file = self.tool.name, self.following.name, names_a_file(self.right)
        if self.right.key(0) not in v.VERBS:
            asks_too = self.joint.linked and self.right.key(0) in v.QUESTION_WORDS
            new_sentence = (asks_too or self.left.words[-1].pause in (".", ";")) and has_file
            return (
                self.joint.in_order
                or new_sentence
                or bool(self.right.at(MAKING_A_THING, 0) or place_then_verb(self.right, 0))
                or (name.startswith("create") and following.startswith(("create", "write")))
            )
        describes = following == "write_code" or (following == "write_text" and self.right.find("for (?:each|every)"))
        if name == "edit" and describes and not (self.joint.linked or has_file or language_suffix(self.right)):
            return False  # "Tidy the parser. Write a comment for each step" is one change
        restates = not self.joint.linked and self.left.words[-1].pause == "," and self.right.key(1) in v.PRONOUNS
        if restates and name in ("read", "open", "edit") and not (has_file or names_a_file(self.left)):
            return False  # "cross that off, take it out" says one thing twice
        if following == name or {name, following} == {"edit", "append"}:
            return (
                has_file
                or (self.joint.in_order and following != name)
                or (self.joint.linked and name.startswith("create"))
            )
        return self.joint.linked or has_file or self.about_result or self.left.words[-1].pause in ".,"
