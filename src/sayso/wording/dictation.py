"""The words that a request wants written down, apart from the request itself."""

from sayso.wording import vocabulary as v
from sayso.wording.clause import Clause
from sayso.wording.mentions import Mention

_UNIT = r"(?:words?|text|line|sentence|phrase|contents?|message|note|item|entry|bullet(?: point)?|row|task|reminder)"
SAYING = (
    rf"(?:that|which|it) (?:just |only |simply |should )?(?:says?|reads?)|saying|reading|to say"
    rf"|(?:with|containing|contains?|has|holding) (?:just |only )?(?:the|this|these)(?: following| single)? {_UNIT}"
    r"|containing|(?:that|which) contains|with the following"
)
ADDING = (
    r"(?:jot|note|write|put|take) down|make a note(?: of)?|add|append|put|stick|write|jot|note|tack|throw|pop|chuck"
    r"|shove|insert|include|log|record|type|slap|toss|drop|save"
)
_LEAD_IN = (
    rf"(?:(?:a|an|one|another|this|the) )(?:(?:new|more|following|quick) )?{_UNIT}(?: (?:{SAYING}|that|for|about|to(?! (?:the|my))))?"
    rf"|{SAYING}|the following|one more(?: thing)?|that(?= \S+ \S+)"
)
_TAIL = (
    r"(?:please|too|also|as well|for me|thanks|thank you|would you|will you|can you|could you|okay|then|and|down"
    r"|while you're at it|(?:at|to) the (?:very )?(?:end|bottom)(?: of)?|written|as (?:its|the) contents?"
    r"|(?:in|into|inside|to|on|onto) (?:it|there|that|the (?:same )?(?:file|list))|inside)$"
)
_NEED = (
    r"(?:(?:we're|we are|i'm|i am|we've|i've|we|i) (?:\S+ )?(?:out of|low on|ran out of|run out of)"
    r"|(?:we|i) (?:also |still |really )?(?:need|have|must|should)(?: to| more| some)?|(?:remind me|remember|forget) to)"
)


def dictation_start(clause: Clause) -> int | None:
    """Where words that are only to be written down begin: after "saying", a colon or an opening quote."""
    cue = clause.find(SAYING)
    places = [cue.stop] if cue else []
    for place, word in enumerate(clause.words):
        quoted = (
            word.start
            and clause.text[word.start - 1] in '"“„'
            and clause.text[word.end : word.end + 1] not in ('"', "”")
        )
        if clause.pause_before(place) == ":" or quoted:
            places.append(place)
    return min(places, default=None)


def trimmed(clause: Clause, start: int, stop: int) -> str:
    """Words `start` to `stop` without "a line saying" before them and "please" after."""
    part = clause.part(start, stop)
    first = part.skip(v.HESITATIONS | {"please", "just", "also"}, 0)
    if clause.pause_before(start) != ":" and (lead := part.at(_LEAD_IN, first)):
        first = lead.stop
    # After "saying" every word counts, so only politeness behind a comma is dropped.
    verbatim = dictation_start(clause.part(0, start + first + 1)) is not None
    while tail := part.find(_TAIL, first):
        if verbatim and not part.pause_before(tail.start) and part.keys[-1] not in ("it", "inside", "and"):
            break
        part = part.part(0, tail.start)
    text = part.said(first)
    ending = part.words[-1].pause if text and verbatim and part.words[-1].pause in "?!" else ""
    return text + ending


def before_link(clause: Clause, mention: Mention) -> int:
    """Where "to the end of my" begins, before a mention."""
    lead = clause.part(0, mention.start).find(
        r"(?:(?:to|at|on|onto) the (?:very )?(?:end|bottom|top) of|to|in|into|on|onto|inside|under|as)"
        r"(?: (?:the|my|our|that|this|a|an|new|text|file|note|called|named|uh|um|old))*$"
    )
    return lead.start if lead else mention.start


def added_words(clause: Clause, mention: Mention | None) -> str:
    """The X of "add X to the list", "to the list, add X" and "and X too". Empty when it is none of those."""
    stop = before_link(clause, mention) if mention else len(clause)
    verb = clause.at(ADDING, clause.opening()) or clause.find(ADDING)
    before = trimmed(clause, verb.stop, stop) if verb and verb.stop <= stop else ""
    if before.lower() in v.PRONOUNS | {"those", "these", "some", "some more"}:
        before = ""
        need = clause.find(_NEED)
        if verb and need and need.stop < verb.start:
            ends = (
                place
                for place in range(need.stop + 1, verb.start)
                if clause.pause_before(place) or clause.at("so|can|could|please", place)
            )
            before = trimmed(clause, need.stop, next(ends, verb.start))
    if before or mention is None:
        if (
            not verb
            and clause.context.last_tool == "append"
            and clause.find(r"^(?:oh )?(?:and|also|plus)|(?:too|as well)$")
        ):
            return trimmed(clause, clause.skip(v.FILLERS | {"plus"}, 0), len(clause))
        return before
    start = clause.opening(mention.stop) if clause.words[mention.stop - 1].pause != ":" else mention.stop
    later_verb = (
        clause.at(rf"{ADDING}|needs|should (?:also )?(?:have|say)", start) if not verb or verb.start >= start else None
    )
    if verb or later_verb or clause.pause_before(start):
        return trimmed(clause, later_verb.stop if later_verb else start, len(clause))
    return ""
