"""Takes off the courtesies around a request, which would end up in a name, a search or a dictated line."""

from sayso.wording import vocabulary as v
from sayso.wording.clause import Clause
from sayso.wording.dictation import dictation_start

_SIGNING_OFF = (
    r"(?:and )?that(?:'s| is|'ll be| will be| should be| would be) (?:all|it|everything)(?: for (?:now|today))?"
    r"|(?:i )?hope (?:that|this) makes sense|if that makes sense|thank(?:s| you) (?:a \S+|in advance|kindly)"
)
_DEFERRING = (
    r"(?:when(?:ever)?|if) you(?: get| have|'ve got) (?:an? (?:second|sec|moment|minute|chance)|(?:the )?time)"
    r"|when(?:ever)? you(?:'re ready| can)|no (?:rush|hurry)|if (?:possible|you (?:can|could|don't mind))"
    r"|if (?:it|that)(?:'s| is)(?: not too much trouble| okay| ok| all ?right)|much (?:appreciated|obliged)"
)
_LEADING_IN = (
    rf"{_DEFERRING}|sorry to (?:bother|trouble|pester|interrupt)(?: you)?(?: again)?|where (?:was i|were we)"
    r"|(?:one (?:last|final)|an? quick|quick|last) (?:job|thing|one|favou?r|request)(?: for you)?(?: (?:for )?today)?"
    r"|(?:hang|hold) on(?: yes)?|before i forget|i (?:nearly|almost) forgot|good (?:morning|afternoon|evening)"
)
# These lead up to talk as well, so they count only before a command that names something.
_SUGGESTING = (
    r"why don't (?:you|we)|how about (?:you|we)|i think (?:we|you) should|(?:it's )?time to|feel free to|help me"
    r"|don't forget to|try (?:to|and)"
)


def without_courtesies(clause: Clause) -> Clause:
    """Each must be set off by a pause. After "saying", a "no rush" may be for whoever reads the note."""
    while (lead := clause.at(_LEADING_IN, clause.opening())) and clause.pause_before(lead.stop):
        if lead.stop == len(clause):
            return clause
        clause = clause.part(lead.stop)
    closing = f"{_SIGNING_OFF}|{_DEFERRING}" if dictation_start(clause) is None else _SIGNING_OFF
    while (tail := clause.find(f"(?:{closing})$", 1)) and clause.pause_before(tail.start):
        if tail.start == dictation_start(clause):
            break
        clause = clause.part(0, tail.start)
    return _as_an_order(clause)


def _as_an_order(clause: Clause) -> Clause:
    """The "to" of "would you be able to" would read as a goal, and the whole as a question about Sayso."""
    start = clause.opening()
    if (lead := clause.at(_SUGGESTING, start)) and clause.key(lead.stop) in v.VERBS:
        command = clause.part(lead.stop)
        is_asked = any(found.firm and (found.path or found.matches) for found in command.mentions)
    else:
        command, is_asked = clause.part(start), bool(clause.part(0, start).find(v.ASKING_YOU))
    return Clause(command.text.removesuffix("?"), clause.context) if is_asked and command else clause
