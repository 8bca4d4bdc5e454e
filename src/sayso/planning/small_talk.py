"""Finds the plain command among small talk, which would outweigh it: "Morning! Before I go, read me the rota"."""

from sayso.planning.joints import OF_THE_WORKSPACE, names_a_file
from sayso.wording import vocabulary as v
from sayso.wording.clause import Clause
from sayso.wording.dictation import dictation_start

# Beside these, a command may be someone else's, or only supposed.
_REPORTING = (
    r"sa(?:id|ys?|ying)|told|tell(?:s|ing)?|(?:go(?:es|ing)|went|like)$|wr(?:ote|ites|itten)|reads"
    r"|ask(?:s|ed|ing)|(?:shout|yell|suggest|insist|advi[cs]|recommend|comment|instruct|order)\S*|imagine|suppose|if"
    r"|whether|example|steps?|quote|motto|rule|phrase|sentence|command|means?|thought|thinking|plan|tomorrow|later"
)
_OF_THE_RESULT = r"save|store|keep|call|name|put (?:it|that)"
_A_REMARK = r"(?:and |so )?(?:i|we|it|that|she|he|they|there)(?:'\S+)?|because|as|since|and be|my \S+"


def command_among_talk(clause: Clause) -> Clause | None:
    """The one command that stands beside talk of the speaker's own, if it says which file it means."""
    after_so = [place + 1 for place, key in enumerate(clause.keys) if key == "so" and clause.key(place + 1) in v.VERBS]
    start = min(clause.request_starts() + after_so, default=None)
    if start is None or clause.at(_OF_THE_RESULT, start) or dictation_start(clause) is not None:
        return None
    ends = (place for place in range(start + 2, len(clause)) if clause.pause_before(place))
    stop = next((place for place in ends if clause.at(_A_REMARK, place)), len(clause))
    command, before, after = clause.part(start, stop), clause.part(0, start), clause.part(stop)
    has_talk = before.opening() < len(before) or len(after)
    is_doubted = "?" in after.text or (command.text.endswith("?") and not clause.find("(?:could|can|would|will) you"))
    if not has_talk or is_doubted or before.find(_REPORTING) or after.find(_REPORTING) or before.text.endswith("..."):
        return None
    points_back = clause.context.last_path and (
        command.at("th(?:at|is) file", 1) or (command.key(1) == "it" and start == clause.opening())
    )
    return command if names_a_file(command) or command.find(OF_THE_WORKSPACE) or points_back else None


def is_reported(clause: Clause) -> bool:
    """ "My landlord said, bin the lease", with no wish of the speaker's own."""
    said = clause.find(r"(?<!\bi )(?<!\bwe )(?:said|says|told me|shouted)")
    only_command = said and clause.request_starts() == [clause.opening(said.stop)]
    return bool(only_command and not clause.find("please|so|go ahead|do (?:it|that)"))
