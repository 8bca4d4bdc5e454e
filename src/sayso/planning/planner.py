"""One planner with a shortcut.

The words decide each tool's arguments. The classifier narrows the tools, and when it leaves only one plan
there is nothing to ask. Otherwise the model picks under a schema that allows only what is left.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from pydantic import TypeAdapter

from sayso.cancel import Cancel
from sayso.errors import SaysoError
from sayso.llm.client import LanguageModel
from sayso.llm.connection import Message
from sayso.planning import prompt
from sayso.planning.classifier import Classifier
from sayso.planning.independence import DESTROYING, WRITERS, clear_tool
from sayso.planning.referents import after
from sayso.planning.small_talk import command_among_talk, is_reported
from sayso.planning.splitting import first_request
from sayso.tools import all_tools, has_arguments
from sayso.tools.tool import Step
from sayso.wording import vocabulary as v
from sayso.wording.clause import Clause, Context, Unclear
from sayso.wording.courtesies import without_courtesies
from sayso.wording.dictation import dictation_start
from sayso.wording.hesitations import without_hesitations, without_stumbles
from sayso.wording.mishearing import mended
from sayso.wording.naming import copy_cue, saved_as
from sayso.wording.quoting import with_dictation_set_off
from sayso.wording.repairs import repaired
from sayso.wording.rephrasing import added_to_its_kind, as_commands, completed, in_order
from sayso.wording.spoken_names import written
from sayso.workspace.confinement import confine

MOST_WORDS = 1000
MOST_STEPS = 20
# Above this, a 3B model overrules more right choices than wrong ones.
SURE = 0.75
PLAIN = 0.9
PLAUSIBLE = 0.12
UNLIKELY = 0.02
NEGLIGIBLE = 0.005
LACKING = 0.25
_ACT_ON_A_FILE = ("delete", "move", "undo", "open", "read", "edit")
_ASKS_FOR_REMOVAL = rf"{v.TAKING}|deleted|removed|erased|binned|go|goes|gone|too|as well|either|same|any ?more"
_NOT_ASKED_OF_SAYSO = r"(?<!before i )(?<!before we )(?<!going to )(?<!\.(?:py|sh|js) to )"
_VERB_TOOLS = {
    "write": "write_text",
    "create": "create_folder",
    "add": "append",
    "show": "read",
    "rename": "move",
    "fix": "edit",
}


@dataclass(frozen=True)
class Plan:
    steps: tuple[Step, ...]
    asked_model: bool = False


class Planner:
    def __init__(self, model: LanguageModel, classifier: Classifier, *, shortcut: bool) -> None:
        self._model, self._classifier, self._shortcut = model, classifier, shortcut

    def plan(self, utterance: str, context: Context, cancel: Cancel) -> Plan:
        """Raises `Unclear` when the user must be asked, and `Refused` for a path outside the workspace."""
        if len(utterance.split()) > MOST_WORDS or len(utterance) > 12 * MOST_WORDS:
            raise SaysoError(f"That is over {MOST_WORDS:,} words; put long text in a file or on the clipboard.")
        said = without_stumbles(utterance) if context.language == "en" else utterance
        said = mended(said, context.index) if context.heard else written(said, context.index)
        rest = repaired(in_order(as_commands(completed(without_courtesies(Clause(said, context))))))
        if not rest:
            return Plan((Step("chat"),))
        rest = without_hesitations(rest) if context.language == "en" else rest
        steps, asked_model = list[Step](), False
        while rest:
            cancel.check()
            clause, rest = first_request(with_dictation_set_off(rest), self._chances)
            chosen = self._plan_clause(clause, cancel)
            asked_model |= chosen.asked_model
            context = clause.context
            for step in chosen.steps:
                # Alone, a step gets the words as they were said: the model follows corrections itself.
                whole = not steps and not rest and (step.tool == "chat" or not step.text)
                request = (utterance if step.tool == "chat" else said) if whole else clause.text
                if (
                    steps
                    and step.path
                    and (_is_said_again(steps[-1], step) or _only_follows_a_deletion(steps[-1], step, clause))
                ):
                    continue
                steps.append(_confined(replace(step, request=request), context))
                context = after(context, steps[-1], same_turn=True)
            if len(steps) > MOST_STEPS:
                raise SaysoError(f"That comes to over {MOST_STEPS} steps; ask for fewer at a time.")
            rest = rest and completed(Clause(rest.text, context))
        return Plan(tuple(steps), asked_model)

    def _plan_clause(self, clause: Clause, cancel: Cancel) -> Plan:
        clause = self._without_talk(added_to_its_kind(clause))
        candidates = self._candidates(clause)
        asked_model = len(candidates) > 1 or not self._shortcut
        name = self._pick(prompt.which_tool(clause), candidates, cancel) if asked_model else candidates[0]
        while True:
            try:
                return Plan(tuple(all_tools()[name].bind(clause)), asked_model)
            except Unclear as unclear:
                if not unclear.guesses:
                    raise
                words = self._pick(prompt.which_words(clause, name, unclear.topic), unclear.guesses, cancel)
                answers = {**clause.context.answers, unclear.key: words}
                clause, asked_model = Clause(clause.text, replace(clause.context, answers=answers)), True

    def _candidates(self, clause: Clause) -> list[str]:
        """The tools that the words allow, most likely first."""
        if clause.context.language != "en":
            return [name for name in all_tools() if has_arguments(name, clause)]
        if clause.only_forbids() or clause.asks_about_others():
            return ["chat"]
        chances = self._chances(clause)
        top = next(iter(chances))
        if top in DESTROYING and is_reported(clause):
            return ["chat"]
        # The likeliest tool may ask for what it lacks, though lacking it counts against it. Others must have it all.
        weights = {
            name: chance * (1 if chance < NEGLIGIBLE or has_arguments(name, clause) else LACKING * (name == top))
            for name, chance in chances.items()
        }
        ranked, total = sorted(weights, key=lambda name: -weights[name]), sum(weights.values())
        untrained = [name for name in all_tools() if name not in chances and has_arguments(name, clause)]
        if self._shortcut and not untrained and weights[ranked[0]] >= SURE * total:
            return ranked[:1]
        least = PLAUSIBLE if weights[ranked[0]] < SURE * total else UNLIKELY
        likely = [name for name in ranked if weights[name] >= least * total]
        # Offered a deletion that no word asks for, a small model may take it.
        asking = rf"{_NOT_ASKED_OF_SAYSO}(?:{_ASKS_FOR_REMOVAL}|need|want|rm|away|out)"
        keeps = clause.at("(?:keep|leave) it", clause.opening()) and not clause.find(v.DELETING)
        if weights.get("delete", 0) < SURE * total and (keeps or not clause.find(asking)):
            likely = [name for name in likely if name != "delete"] or ["chat"]
        # Beside a lone tool, the model can always choose to change nothing.
        return list(dict.fromkeys([*likely, *untrained, *["chat"] * (len(likely) == 1)]))

    def _chances(self, clause: Clause) -> dict[str, float]:
        """Most likely first. Outside English there is only a guess from the verb, to tell where a request ends."""
        if clause.context.language == "en":
            return {name: chance for name, chance in self._classified(clause).items() if name in all_tools()}
        verb = clause.key(clause.opening())
        if verb == "create" and not clause.find("folder"):
            return {"create_file": 1}
        return {verb if verb in all_tools() else _VERB_TOOLS.get(verb, "chat"): 1}

    def _classified(self, clause: Clause) -> dict[str, float]:
        """Dictated words may read as an order, but "make a file saying ..." has already chosen the tool."""
        chances = self._classifier.chances(clause)
        if next(iter(chances)) in _ACT_ON_A_FILE and (start := dictation_start(clause)):
            frame = self._classifier.chances(clause.part(0, start))
            if frame["create_file"] + frame["append"] >= SURE:
                return frame
        # A closing "save it as ..." would pass for a renaming.
        if next(iter(chances)) in ("move", "save", "edit") and (cue := copy_cue(clause)) and cue.start:
            frame = self._classifier.chances(clause.part(0, cue.start))
            if frame["edit"] >= SURE:
                return frame
        if talk := command_among_talk(clause):
            alone = self._classifier.chances(talk.command)
            name = next(iter(alone))
            # A remark after a command may qualify it or take it back.
            if alone[name] >= PLAIN and (not talk.after or (next(iter(chances)) == "chat" and name not in DESTROYING)):
                return alone
        return chances

    def _without_talk(self, clause: Clause) -> Clause:
        """In "I'm done with the rota. Open the lease", the rota would pass for the file to open."""
        talk = command_among_talk(clause) if clause.context.language == "en" else None
        if not talk or not talk.is_beside_the_point():
            return clause
        name = clear_tool(talk.command, self._chances)
        # For anything that is to be written, the talk may say what.
        takes_the_talk = name in ("chat", "append", "create_file") or (name in WRITERS and not saved_as(talk.command))
        # A command within a story is not made an order by taking the story away.
        is_a_story = name in DESTROYING and next(iter(self._chances(clause))) == "chat" and not talk.goes_on_to_act()
        return talk.command if name and not takes_the_talk and not is_a_story else clause

    def _pick(self, question: list[Message], options: Sequence[str], cancel: Cancel) -> str:
        one_of: Any = Literal[tuple(options)]
        return self._model.choose(question, TypeAdapter[str](one_of), cancel)


def _is_said_again(last: Step, step: Step) -> bool:
    repeats = step.tool in ("read", "open", "list", "delete", "move") and (last.tool, last.path) == (
        step.tool,
        step.path,
    )
    return repeats and step.source in (last.source, last.path)


def _only_follows_a_deletion(last: Step, step: Step, clause: Clause) -> bool:
    """In "bin the lease, and see that the rota survives", nothing asks for the rota to go.

    Nor does "cut the line on rent from the lease, just delete it" ask for the lease to.
    """
    if (last.tool, step.tool, last.path) == ("edit", "delete", step.path):
        return not clause.mentions and not clause.find("file|whole|then|afterwards")
    if not last.tool == step.tool == "delete" or clause.context.language != "en" or not clause.mentions:
        return False
    return clause.skip(v.FILLERS, clause.mentions[-1].stop) < len(clause) and not clause.find(_ASKS_FOR_REMOVAL)


def _confined(step: Step, context: Context) -> Step:
    root, follow = context.index.root, step.tool not in ("move", "delete")
    return replace(
        step,
        path=step.path and confine(root, step.path, follow=follow),
        source=confine(root, step.source_path, follow=follow) if step.source_path else step.source,
    )
