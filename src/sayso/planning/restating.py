"""Has the model say a roundabout request again as plain commands, which the wording rules can read."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Annotated, Any

from pydantic import Field, StringConstraints, TypeAdapter

from sayso.cancel import Cancel
from sayso.errors import Refused, SaysoError
from sayso.llm.client import LanguageModel
from sayso.planning import prompt
from sayso.planning.doubts import has_a_made_up_name, left_over
from sayso.planning.referents import after
from sayso.tools import all_tools
from sayso.tools.tool import Kind, Step
from sayso.wording import vocabulary as v
from sayso.wording.clause import Clause, Unclear
from sayso.wording.interruptions import MARKER
from sayso.workspace.draft import parent_of

MOST_COMMANDS = 4
# A longer request is mostly text that it carries, and would take the model too long to repeat.
LONGEST_RESTATED_WORDS = 32
_VERBS = "create file|create folder|add|write|edit|summarize|read|open|list|search for|move|rename|save"
_LINKS = ("to", "in", "the", "a", "saying", "and save it as")


def can_be_restated(clause: Clause) -> bool:
    """Once the user has answered a question, that answer belongs to the words as they were said."""
    context = clause.context
    return context.language == "en" and not context.answers and len(clause) <= LONGEST_RESTATED_WORDS


def restated(
    clause: Clause,
    first: Sequence[Step],
    model: LanguageModel,
    read: Callable[[Clause], Sequence[Step]],
    cancel: Cancel,
) -> Sequence[Step]:
    """The steps for the model's plain version of `clause`. The `first` reading stands if those cannot be trusted."""
    context, steps = clause.context, list[Step]()
    try:
        shape = _commands_in_the_words_of(clause, _VERBS + "|delete" * any(step.tool == "delete" for step in first))
        for command in model.choose(prompt.as_plain_commands(clause.text), shape, cancel):
            for step in read(Clause(command, context)):
                steps.append(step)
                context = after(context, step, same_turn=True)
    except Refused:
        raise
    except (Unclear, SaysoError):
        return first
    # The words as they were said keep the details: where an item goes, or what to write.
    steps = [next((old for old in first if replace(step, request=old.request) == old), step) for step in steps]
    gave_up = any(step.tool == "chat" for step in steps)
    lost_a_name = left_over(clause, steps) - left_over(clause, first) and not clause.find(MARKER)
    if gave_up or lost_a_name or not all(step in first or _is_believable(step, clause, context.made) for step in steps):
        return first
    if len(steps) == 1 and (steps[0].tool == "edit" or all_tools()[steps[0].tool].kind is Kind.COMPOSES):
        return [replace(steps[0], request=clause.text)]
    return steps


def _is_believable(step: Step, clause: Clause, made: Sequence[str]) -> bool:
    """Held to the user's words, a small model may string them together in a way of its own."""
    path, context = step.path or "", clause.context
    if step.tool in ("create_file", "write_code", "write_text"):
        is_taken = step.tool == "create_file" and (context.index.root / path).exists()
        return not has_a_made_up_name(step, clause) and not is_taken
    if step.tool == "move":
        return path != step.source and (parent_of(path) in ("", *made) or context.index.is_folder(parent_of(path)))
    if step.tool == "append" and step.text:
        return bool(set(Clause(step.text, context).keys) - v.FUNCTION_WORDS)
    # It may confirm a deletion, but must never be what finds a file to delete.
    return step.tool not in ("undo", "delete")


def _commands_in_the_words_of(clause: Clause, verbs: str) -> TypeAdapter[list[str]]:
    """The model can pick and order the user's words but bring in none, so it invents no name and rewords no note."""
    said = (form for word in clause.words for form in (word.text, word.key) if re.fullmatch(r"[\w./'+#~-]+", form))
    word = "|".join(re.sub(r"[.+]", r"[\g<0>]", form) for form in dict.fromkeys([*said, *_LINKS]))
    command: Any = Annotated[str, StringConstraints(pattern=rf"^(chat|({verbs})( ({word}))+)$")]
    commands: Any = Annotated[list[command], Field(min_length=1, max_length=MOST_COMMANDS)]
    return TypeAdapter[list[str]](commands)
