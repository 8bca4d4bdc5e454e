"""The words that a request wants written down, apart from the request itself."""

import re

from sayso.wording import vocabulary as v
from sayso.wording.clause import Clause
from sayso.wording.mentions import Mention

UNIT = r"(?:words?|text|line|sentence|phrase|contents?|message|note|item|entry|bullet(?: point)?|row|task|reminder)"
# Anywhere else, "reading" is as likely a word of the item: "finish reading Emma".
_AFTER_A_TEXT = "|".join(
    f"(?<={word} )" for word in r"file line note item entry row bullet sentence \bit \bone \.\w\w \.\w\w\w".split()
)
SAYING = (
    rf"(?:that|which|it) (?:should )?(?:just |only |simply )?(?:says?|reads?(?! (?:it|them|me)\b))"
    r"|saying|to say"
    rf"|(?:{_AFTER_A_TEXT})reading"
    r"(?! (?:it|me|them|that|out|my|all|through|the whole)\b)"
    r"|(?:and )?(?:have|make|let) it (?:say|read)"
    rf"|(?:with|containing|contains?|has|holding) (?:just |only |nothing but )?(?:the|this|these)"
    rf"(?: following| single)? {UNIT}"
    r"|(?:and )?(?:inside|in it) (?:just|only) (?:the|these) words"
    r"|(?:containing|(?:that|which) contains)(?! (?:the|my|this) workspace)|with the following"
    r"|(?:and )?(?:(?:the|its) (?:text|contents?|words|matter|body)(?: inside| in it)?"
    r"|(?:the )?(?:first|only) (?:line|thing) in it) (?:should|will|must) be"
    r"|(?:and )?(?:the|its) (?:text|contents?|words|wording) (?:is|are|to be) as follows"
    r"|and (?:the|its) (?:exact )?(?:text|contents?|wording)(?: inside| in it)? is"
    r"|(?:and )?(?:inside|in it) (?:it )?(?:(?:is|should be) written|(?:the|these) (?:words|text|sentence))"
)
ADDING = (
    r"(?:jot|note|write|put|take) down|make a note(?: of)?|tack on(?= an? | to )|add|append|put|stick|write|jot"
    r"|note|tack|throw|pop|chuck|shove|insert|include|log|record|type|slap|toss|drop|save|adding|bung|whack|plonk|scribble"
)
_POINTS_BACK = (
    r"(?:in|into|inside|to|on|onto) "
    r"(?:it|there|(?:that|this|the)(?: same| new| last| previous)? (?:file|list|one)(?: from (?:before|earlier))?)"
)
_AT_THE_END = r"(?:at|to|in|on|onto) the (?:very )?(?:end|bottom)(?: of(?: it)?)?"
_LEAD_IN = (
    r"(?:(?:a|an|one|another|this|the) )(?:(?:new|more|following|exact"
    rf"|quick) )?{UNIT}(?: (?:at|to) the (?:end|bottom))?(?: (?:{SAYING}|that|for|about|to(?! (?:the|my))))?"
    rf"|an? (?:{UNIT}|step) called|an? step to|{SAYING}|the following"
    r"|one more(?: thing)?(?: on (?:there|it))?|that(?= \S+ \S+)"
)
_TAIL = (
    r"(?:please|too|also|as well|for me|thank(?:s| you)(?: (?:very|(?:ever )?so) much| a lot)?"
    rf"|would you|will you|can you|could you|okay|then|and|down|mate|cheers|while (?:you|we)'re at it|{_AT_THE_END}"
    r"|(?:while|before) i (?:think of it|remember|forget)|(?:(?<=^it )|(?<=^them )|(?<=^that ))on"
    r"|written|as (?:its|the) contents?|if you(?:'d| would| could| can|(?: don't| wouldn't) mind)(?: be so \S+)?"
    rf"|{_POINTS_BACK}|(?:in|into|inside|to|on|onto) that|inside)$"
)
_NEED = (
    r"(?:(?:we're|we are|i'm|i am|we've|i've|we|i) (?:\S+ )?(?:out of|low on|ran out of|run out of)"
    r"|(?:used|finished|eaten|had)(?: up)? (?:the last of|all)(?: the| our| my)?|no(?: more)?(?= (?:\S+ ){1,2}left)"
    r"|(?:finished off|used up|r[au]n out of)(?: the)?"
    r"|(?:we|i)'ll (?:need|want)(?: to| more| some)?|(?:we|i) promised to"
    r"|(?:we|i) (?:also |still |really )?(?:need|have|must|should)(?: to| more"
    r"| some)?|(?:remind me|remember|forget) to|(?:it's|it is|that's|we're) missing|it (?:also )?needs)"
)

_STAND_INS = v.PRONOUNS | {"him", "her", "those", "these", "both", "some", "some more", "they", "which"}
GOES = (
    r"(?:(?:should|must|can|needs? to|wants? to|ha(?:s|ve) to|had better|ought to) )?(?:also )?(?:go|goes|belongs?|be)"
)
_IS_MISSING = r"(?:is|are) (?:still )?missing from(?: the| my| our)?$"
_WHICH_FILE = r"file|draft|document|(?:that's |that is )?(?:in|from|under)(?: the| my| our)? \S+(?: folder)?"
_IS_ONE_MORE = r"is (?:an?|another|one more)(?: new)? (?:one|item|thing|job|task)$"
_WANTED_ADDED = r"(?:get|have|want|like|need) (?!.* (?:get|have|want|like|need) ).+ added$"
_IS_LACKING = r"(?i)(?!the |my |our )(\w+(?: \w+)??)(?:'s| is| are) (?:missing|running (?:low|out)|all gone)(?:,|\.|$)"
_LACKS = (
    r"(?:also |still )?(?:needs(?! to know)|is missing|lacks)|(?:i'd like|i want)(?! to | you )"
    r"|(?:should|ought to|has to) (?:also )?(?:have|say|include|mention)"
)
ONE_MORE = (
    rf"(?:(?:one more|another)(?: {UNIT}| thing| one)?|(?:next|new) {UNIT})(?: for (?:it|th\S+ (?:file|list)))?"
    r"|(?:under|underneath|below) that"
)
_ANNOUNCED = (
    r"(?:an?|another|one more)(?: new| last| final| extra)? "
    rf"(?:{UNIT}|sub-?(?:task|item)|step|point|thing|rule|idea|question)"
)
_AS_WELL = r"^(?:oh )?(?:and|also|plus)|(?:too|as well)(?:$| while| please)"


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
        # In "two jobs: open the plan and ...", the colon only brings in the commands.
        introduces = (
            (word.key in v.VERBS or "." in word.key)
            and not clause.part(0, place).find(rf"{ADDING}|file|list|summ\S+|this|\S+\.\w+")
            if clause.pause_before(place) == ":"
            else False
        )
        if (clause.pause_before(place) == ":" and not introduces) or quoted:
            places.append(place)
    return min(places, default=None)


def trimmed(clause: Clause, start: int, stop: int) -> str:
    """Words `start` to `stop` without "a line saying" before them and "please" after."""
    part = clause.part(start, stop)
    cued = start == dictation_start(clause)
    first = part.skip(v.HESITATIONS | (set() if cued else {"please", "just", "also"}), 0)
    leads_in = clause.pause_before(start) != ":" and not (cued and part.key(first) == "reading")
    if leads_in and (lead := part.at(_LEAD_IN, first)):
        first = lead.stop
    # After "saying" every word counts, so only politeness behind a comma is dropped.
    verbatim = dictation_start(clause.part(0, start + first + 1)) is not None
    while tail := part.find(_TAIL, first):
        if verbatim and not part.pause_before(tail.start) and part.keys[-1] not in ("it", "inside", "and"):
            break
        part = part.part(0, tail.start)
    text = part.said(first)
    if clause.context.heard:  # the file names that Whisper is given as hints make it join other words too
        text = re.sub(r"\b\w+\b(?![./]\w)", lambda word: word[0].replace("_", " "), text)
    ending = part.words[-1].pause if text and verbatim and part.words[-1].pause in "?!" else ""
    return text + ending


def before_link(clause: Clause, mention: Mention) -> int:
    """Where "to the end of my" begins, before a mention."""
    lead = clause.part(0, mention.start).find(
        r"(?:(?:as a (?:new )?(?:line|row|item|bullet) )?(?:to|at|in|on|onto) the (?:very )?(?:end"
        r"|bottom|top) of|on to|to|in|into|on|onto|inside|under|as|(?:(?:in )?with|for)(?= the| my| our))"
        r"(?: (?:the|my|our|that|this|a|an|new|text|file|note|called|named|uh|um|old|other))*$"
    )
    # In "to the weekly rota", a word that is not in the file's name stands before it.
    if not lead and not mention.link:
        lead = clause.part(0, mention.start).find(r"(?:to|on|onto|in|into) (?:the|my|our) \S+$")
    return lead.start if lead else mention.start


def added_words(clause: Clause, mention: Mention | None) -> str:
    """What is to be added to `mention`. Empty when the words take no form that says so."""
    stop = before_link(clause, mention) if mention else len(clause)
    starts = [place for place in clause.request_starts() if clause.at(ADDING, place) and place < stop]
    # In "I need to write the toast, so put that on my list", the first verb is the item's.
    starts = [
        place for place in starts if clause.key(place - 1) == "so" and clause.key(place + 1) in v.PRONOUNS
    ] or starts
    verb = clause.at(ADDING, starts[0]) if starts else clause.find(ADDING)
    if verb and not mention:
        cue = clause.find(rf"{_POINTS_BACK} (?:{SAYING})", verb.stop) or clause.at(_POINTS_BACK, verb.stop)
        ahead = clause.at(rf"(?:this|these|(?:an?|another)(?: new)? {UNIT}) (?:{_POINTS_BACK})", verb.stop)
        if ahead and clause.pause_before(ahead.stop) and ahead.stop < len(clause):
            cue = ahead
        if cue:
            return trimmed(clause, cue.stop, len(clause))
        where = clause.find(_POINTS_BACK, verb.stop)
        if where and clause.at(r"(?:too|as well) (?:i|we|they|it)\S*", where.stop):
            stop = where.stop
        elif where and clause.pause_before(where.stop) in (",", ".") and dictation_start(clause) is None:
            if clause.at(r"(?:i|we|it|that|she|he|they)(?:'\S+)?|because|so|the \S+(?: \S+)? is", where.stop):
                stop = where.stop
    if verb and verb.stop <= stop:
        before = re.sub(r" as an? (?:new )?\w+$", "", trimmed(clause, verb.stop, stop))
        if mention and not before and (cue := clause.at(rf"(?:{_WHICH_FILE}) (?:{SAYING})", mention.stop)):
            return trimmed(clause, cue.stop, len(clause))
        if mention and before.lower() in ("a", "an", "another", "a new"):  # "add a todo, ring the vet"
            return trimmed(clause, mention.stop, len(clause))
        if mention and re.match(rf"(?i){_ANNOUNCED} (?:under|after|before)\b", before):
            return (clause.pause_before(mention.stop) and trimmed(clause, mention.stop, len(clause))) or before
        if mention and re.fullmatch(_ANNOUNCED, before, re.I):
            start = mention.stop + (not clause.pause_before(mention.stop))
            return (clause.pause_before(start) and trimmed(clause, start, len(clause))) or before
        if mention and re.fullmatch(r"(?i)a (?:p\.? ?s\.?|postscript)", before):
            postscript = trimmed(clause, mention.stop, len(clause))
            return postscript and f"P.S. {postscript}"
        if before.lower() in _STAND_INS or clause.at(
            r"(?:it|that|them) (?:under|at the top|in the \S+ (?:bit|part|section))", verb.stop
        ):
            points_ahead = mention and (before.lower() in ("this", "these") or clause.pause_before(mention.stop) == ":")
            follows = trimmed(clause, mention.stop, len(clause)) if mention and points_ahead else ""
            lead = clause.part(0, verb.start)
            return follows or (before in ("him", "her") and _last_person(lead)) or _needed(lead, whole=True)
        if before:  # in "write a reply and put it in x", the words describe text to compose
            return "" if clause.part(verb.stop, stop).find(r"and \S+ (?:it|that)$") else before
    elif saying := clause.find(SAYING, mention.stop if mention else 0):
        return trimmed(clause, saying.stop, len(clause))
    elif wanted := clause.part(0, stop).find(_WANTED_ADDED):
        return trimmed(clause, wanted.start + 1, wanted.stop - 1)
    elif goes := clause.part(0, stop).find(f"{GOES}$|{_IS_MISSING}|{_IS_ONE_MORE}"):
        subject = clause.part(_sentence_start(clause, goes.start), goes.start)
        if subject.key(len(subject) - 1) in _STAND_INS:
            return _needed(clause.part(0, goes.start - 1), whole=True)
        return trimmed(subject, subject.opening(), len(subject))
    if mention is None:
        if more := clause.at(ONE_MORE, clause.opening()):
            return trimmed(clause, more.stop, len(clause))
        elliptic = not verb and clause.context.last_tool == "append" and clause.find(_AS_WELL)
        return _needed(clause) or (
            trimmed(clause, clause.skip(v.FILLERS | {"plus"}, 0), len(clause)) if elliptic else ""
        )
    start = clause.opening(mention.stop) if clause.pause_before(mention.stop) != ":" else mention.stop
    if (where := clause.at(_AT_THE_END, start)) and clause.at(ADDING, clause.opening(where.stop)):
        start = clause.opening(where.stop)
    if (aside := clause.at("for (?:the|my) list", start)) and clause.pause_before(aside.stop):
        start = aside.stop
    start = _past_the_place(clause, start) if clause.pause_before(mention.stop) != ":" else start
    later_verb = clause.at(rf"{ADDING}|{_LACKS}", start) if not verb or verb.start >= start else None
    lead = clause.part(clause.opening(), stop)
    announces = lead.at(r"(?:a |one )?(?:new|another|more) \S+(?: for(?: the| my)?)?$", 0)
    if verb or later_verb or clause.pause_before(start) or announces or clause.key(start) == "that":
        if after := trimmed(clause, later_verb.stop if later_verb else start, len(clause)):
            return _needed(clause.part(0, mention.start)) if after.lower() in _STAND_INS else after
    is_for_a_list = mention.link == "for" and clause.key(mention.stop - 1) == "list"
    joining = {"and", "some", "a", "of", "the"} if is_for_a_list else {"and", "some", "a", "of"}
    only_items = (mention.link in v.INTO or is_for_a_list) and not set(lead.keys) & (v.FUNCTION_WORDS - joining)
    needed = _needed(clause.part(0, stop)) if mention.link in v.INTO else ""
    return needed or _needed(clause) or (lead.said(0) if only_items and not verb else "")


def _past_the_place(clause: Clause, start: int) -> int:
    """Where the verb is in "on the rota, under nights, add Ann" and "in the closing steps, add sweep"."""
    verb = next((place for place in range(start + 1, len(clause)) if clause.pause_before(place) == ","), start)
    says_where = clause.at(
        r"(?:(?:just|right|straight) )?(?:under|after|before|below|above|between|in|from|that's in|at the top)"
        r"|\S+ section",
        start,
    )
    ends_the_name = verb == start + 1 and not clause.pause_before(start)
    is_the_only_verb = clause.at("add|put|insert", verb) and not clause.part(0, verb).find(ADDING)
    return verb if is_the_only_verb and (says_where or ends_the_name) else start


def _sentence_start(clause: Clause, place: int) -> int:
    return max((start for start in range(1, place) if clause.pause_before(start) in (".", "!", "?", ":")), default=0)


def _last_person(lead: Clause) -> str:
    """The "him" of "Ann is bringing Tom Lee, add him". With a number in it, more than a name is to be written."""
    names = [name.removesuffix("'s") for name in re.findall(r"\b[A-Z][\w'-]+(?: [A-Z][\w'-]+)*", lead.text)]
    names = [name for name in names if name.lower() not in v.FUNCTION_WORDS | v.DAYS | v.MONTHS]
    return names[-1] if names and not re.search(r"\d", lead.text) else ""


def _needed(clause: Clause, *, whole: bool = False) -> str:
    """The X of "we're out of X". With `whole`, failing that, the sentence that "add that" points at."""
    if need := clause.find(_NEED):
        ends = (
            place
            for place in range(need.stop + 1, len(clause))
            if (clause.pause_before(place) and not (whole and _goes_on_listing(clause, place)))
            or clause.at(r"left|so|again|can|could|please|and (?:it|i|we)\S*", place)
        )
        return trimmed(clause, need.stop, next(ends, len(clause)))
    if whole and (lacking := re.match(_IS_LACKING, clause.part(clause.opening()).text)):
        return lacking[1]
    stop = len(clause)
    while clause.key(stop - 1) in v.FILLERS | {"can", "could", "you"}:
        stop -= 1
    return trimmed(clause, clause.opening(_sentence_start(clause, stop)), stop) if whole else ""


def _goes_on_listing(clause: Clause, place: int) -> bool:
    """After the first comma of "figs, tea and rice"."""
    is_an_item = clause.pause_before(place) == "," and clause.key(place) not in v.FUNCTION_WORDS - {"and", "a", "some"}
    return is_an_item and clause.at(r"(?:\S+ ){0,9}and (?!it|i |we)\S+", place) is not None
