"""Signs that a plan leaves some of the words unexplained, so that the shortcut should not be trusted."""

from collections.abc import Iterator, Sequence

from sayso.planning.joints import find_joints, names_a_file
from sayso.tools import all_tools
from sayso.tools.tool import Kind, Step
from sayso.wording import vocabulary as v
from sayso.wording.clause import Clause
from sayso.wording.dictation import ADDING, dictation_start
from sayso.wording.interruptions import MARKER
from sayso.wording.mentions import Mention
from sayso.wording.naming import CALLED
from sayso.wording.sparing import spared
from sayso.workspace.draft import is_within, name_of
from sayso.workspace.index import squashed, stem_of

CLEARLY_TALK = 0.99
# More than "for me please" after the name of a file that is to be empty.
SPARE_WORDS = 3


def may_hide_a_request(clause: Clause, chance_of_talk: float) -> bool:
    """Talk that names a file, and neither asks a question nor forbids anything."""
    asks = "?" in clause.text or clause.key(clause.opening()) in v.QUESTION_WORDS
    is_about_files = names_a_file(clause) or clause.find("folder|directory|clipboard")
    return bool(is_about_files and chance_of_talk < CLEARLY_TALK and not asks and not clause.find(r"not|never|\S+n't"))


def is_in_doubt(clause: Clause, steps: Sequence[Step], *, was_unsure: bool) -> bool:
    """Asking the model takes seconds, so it needs one strong sign or two weak ones. `clause` has been repaired."""
    # Any words can be part of a description, and the model would only shorten it.
    if any(all_tools()[step.tool].kind is Kind.COMPOSES for step in steps):
        return False
    return any(_strong_signs(clause, steps)) or was_unsure + sum(_weak_signs(clause, steps)) > 1


def _strong_signs(clause: Clause, steps: Sequence[Step]) -> Iterator[bool]:
    """Something is left over: a file, a correction, a request, or words to write down."""
    tools = {step.tool for step in steps}
    if "edit" not in tools:
        yield bool(left_over(clause, steps))
        yield sum(joint.linked for joint in find_joints(clause)) >= len(steps)
    yield any(clause.at(MARKER, place) for place in _pauses(clause))
    for step in steps:
        if step.tool == "create_file" and has_a_made_up_name(step, clause):
            yield any(found.path for found in clause.mentions)
        if step.tool == "append" and step.text and dictation_start(clause) is None:
            yield Clause(step.text, clause.context).key(0) in v.FUNCTION_WORDS - v.DETERMINERS
        if step.tool == "create_file" and not step.text and not clause.find("empty|blank|touch"):
            ends = [found.stop for found in clause.mentions if found.path]
            yield len(clause) - max(ends, default=0) > SPARE_WORDS and not clause.find(CALLED, max(ends, default=0))


def _weak_signs(clause: Clause, steps: Sequence[Step]) -> Iterator[bool]:
    """The usual cue for an argument is missing, or the speaker rambles."""
    tools = {step.tool for step in steps}
    is_wordy = any(step.tool == "append" and len((step.text or "").split()) > 2 for step in steps)
    yield is_wordy and clause.context.last_tool != "append" and not clause.find(ADDING)
    yield "create_folder" in tools and not clause.find(CALLED)
    yield bool(tools & {"append", "create_file", "create_folder"}) and len(_pauses(clause)) > 1
    yield len(steps) > 1 and not clause.find("and|then|also|plus")


def _pauses(clause: Clause) -> list[int]:
    return [place for place in range(clause.opening() + 1, len(clause)) if clause.pause_before(place)]


def has_a_made_up_name(step: Step, clause: Clause) -> bool:
    return squashed(stem_of(step.path or "")) not in squashed(clause.text)


def left_over(clause: Clause, steps: Sequence[Step]) -> set[Mention]:
    """The files and folders that were named, and that no step has to do with."""
    return {found for found in clause.mentions if _is_left_over(found, clause, steps)}


def _is_left_over(found: Mention, clause: Clause, steps: Sequence[Step]) -> bool:
    is_a_place = found.folder and found.link in v.INTO
    if not (found.path or (found.matches and (found.firm or is_a_place))) or found in spared(clause):
        return False
    if any(found.said.lower() in (step.text or "").lower() for step in steps):
        return False
    used = [path for step in steps for path in (step.path, step.source_path) if path]
    is_spelled = found.path and name_of(found.path).lower() in {name_of(path).lower() for path in used}
    return not is_spelled and not any(is_within(path, meant) for path in used for meant in found.matches + found.near)
