"""Takes off the courtesies around a request, which would end up in a name, a search or a dictated line."""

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
    return clause
