"""Finds the plain command among small talk, which would outweigh it: "Morning! Before I go, read me the rota"."""

from typing import NamedTuple

from sayso.planning.joints import OF_THE_WORKSPACE, names_a_file, place_then_verb
from sayso.wording import vocabulary as v
from sayso.wording.clause import Clause
from sayso.wording.dictation import dictation_start
from sayso.wording.interruptions import MARKER
from sayso.wording.sparing import MANY

# Beside these, a command may be someone else's, or only supposed.
_REPORTING = (
    r"sa(?:id|ys?|ying)|told|tell(?:s|ing)?|(?:go(?:es|ing)|went|like)$|wr(?:ote|ites|itten)|reads"
    r"|ask(?:s|ed|ing)|(?:shout|yell|suggest|insist|advi[cs]|recommend|comment|instruct|order)\S*|imagine|suppose|if"
    r"|whether|example|steps?|quote|motto|rule|phrase|sentence|command|means?|thought|thinking|plan|tomorrow|later"
)
_OF_THE_RESULT = r"save|store|keep|call|name|put (?:it|that)"
_A_REMARK = (
    r"(?:and |so |then )?(?:i|we|it|that|she|he|they|there)(?:'\S+)?|because|as|since|and (?:be|leave|don't)|my \S+"
)
_OWN_PLAN = r"(?:and |so |then )?(?:(?:i|we)(?:'ll| will)|(?:i'm|we're) (?:going|off) to)(?! need| want)"
_POINTING = r"(?<!where )it|it's|its|that|that's|this|them|those|there|same"
_SOMEWHERE_SAID = r"there|inside|it$|that$|instead|too|as well"
_ADDING_TO_IT = (
    rf"{MARKER}|{v.CALLED}|need|want|like|should|must|mean|not|but|unless|maybe|might|still|yet|until|saved?"
)


class Talk(NamedTuple):
    before: Clause
    command: Clause
    after: Clause

    def is_beside_the_point(self) -> bool:
        """The command has all that it needs, and the talk neither adds to it nor casts doubt on it."""
        before, command, after = self
        own = min((found.start for found in command.mentions if found.firm), default=len(command))
        if command.part(0, own).find(_POINTING) or command.find(_SOMEWHERE_SAID) or after.find(_ADDING_TO_IT):
            return False
        if before.opening() < len(before) and before.words[-1].pause not in (".", "!", "?"):
            return False
        takes_many = command.find(MANY) or any(found.folder for found in command.mentions[:1])
        if takes_many and command.find(v.TAKING):
            return False  # the talk may spare some
        others = [*before.mentions, *after.mentions]
        if any(found.outside or found.folder or (found.path and not found.matches) for found in others):
            return False
        named = {path for found in command.mentions for path in found.matches}
        goes_on = after.find(_POINTING) or any(named & set(found.matches) for found in after.mentions)
        return not goes_on or bool(after.at(_OWN_PLAN, 0) and not command.find(v.TAKING))

    def goes_on_to_act(self) -> bool:
        """What follows the command takes it as done: "I'll make some tea", "and leave the rota"."""
        return bool(self.after.at(rf"{_OWN_PLAN}|and leave", 0))


def command_among_talk(clause: Clause) -> Talk | None:
    """The one command that stands beside talk of the speaker's own, if it says which file it means."""
    after_so = [place + 1 for place, key in enumerate(clause.keys) if key == "so" and clause.key(place + 1) in v.VERBS]
    fronted = [place for place in [clause.opening(), *clause.later_sentences()] if place_then_verb(clause, place)]
    start = min(clause.request_starts() + after_so + fronted, default=None)
    if start is None or clause.at(_OF_THE_RESULT, start) or dictation_start(clause) is not None:
        return None
    ends = (place for place in range(start + 2, len(clause)) if clause.pause_before(place))
    stop = next((place for place in ends if clause.at(_A_REMARK, place)), len(clause))
    talk = before, command, after = Talk(clause.part(0, start), clause.part(start, stop), clause.part(stop))
    has_talk = before.opening() < len(before) or len(after)
    is_doubted = "?" in after.text or (command.text.endswith("?") and not clause.find("(?:could|can|would|will) you"))
    is_supposed = before.find(_REPORTING) or (after.find(_REPORTING) and not after.at(_OWN_PLAN, 0))
    if not has_talk or is_doubted or is_supposed or before.text.endswith("..."):
        return None
    points_back = clause.context.last_path and (
        command.at("th(?:at|is) file", 1) or (command.key(1) == "it" and start == clause.opening())
    )
    return talk if names_a_file(command) or command.find(OF_THE_WORKSPACE) or points_back else None


def is_reported(clause: Clause) -> bool:
    """ "My landlord said, bin the lease", with no wish of the speaker's own."""
    said = clause.find(r"(?<!\bi )(?<!\bwe )(?:said|says|told me|shouted)")
    only_command = said and clause.request_starts() == [clause.opening(said.stop)]
    return bool(only_command and not clause.find("please|so|go ahead|do (?:it|that)"))
