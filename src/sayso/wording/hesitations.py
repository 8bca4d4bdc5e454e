"""Takes out the "um" and the "the, the" of English speech, which would cut a name or a phrase in two."""

import re

from sayso.wording import vocabulary as v
from sayso.wording.clause import Clause
from sayso.wording.interruptions import MARKER
from sayso.wording.spoken_names import SPOKEN_MARK

# Without its comma it may be the word itself, as in "take every um out of the speech".
_HESITATION = re.compile(r"(?<=\w),? (?:um+|uh+m?|erm?), (?=\w)")
_STUTTER = re.compile(r"(?i)\b((?:the|my|an|and|into|called)(?=,? )|(?:to|(?<=\w\w )a)(?=, )),? \1(?= (?!do\b)\w)")
_CANNOT_END = (v.DETERMINERS | v.PREPOSITIONS) - {"this", "that", "these", "those", "off", "on", "about"}


def without_stumbles(text: str) -> str:
    """Only where the sentence plainly goes on. Between two names, an "er" is all that shows a correction."""

    def closed_up(gap: re.Match[str]) -> str:
        before, after = text[: gap.start()].rpartition(" ")[2].lower(), text[gap.end() :]
        is_in_a_name = re.fullmatch(rf"{SPOKEN_MARK}|[b-z]", before) or re.match(rf"(?i){SPOKEN_MARK}\b", after)
        corrects = re.match(rf"(?i)(?:{MARKER}|or|not)\b", after)
        return " " if (is_in_a_name or before in _CANNOT_END) and not corrects else gap[0]

    return _STUTTER.sub(r"\1", _HESITATION.sub(closed_up, text))


def without_hesitations(clause: Clause) -> Clause:
    """For once corrections are made. A comma stays wherever one could have been meant."""

    def closed_up(gap: re.Match[str]) -> str:
        left, right = clause.text[: gap.start()].rpartition(" ")[2], clause.text[gap.end() :].partition(" ")[0]
        pair = Clause(f"{left} {right}", clause.context)
        is_one_name = any(found.matches and found.stop - found.start == 2 for found in pair.mentions)
        goes_on = pair.key(0) in v.VERBS - {"list", "note"} | {"buy"} or pair.key(1) in v.PREPOSITIONS
        return " " if is_one_name or goes_on else ", "

    text = _HESITATION.sub(closed_up, clause.text)
    return clause if text == clause.text else Clause(text, clause.context)
