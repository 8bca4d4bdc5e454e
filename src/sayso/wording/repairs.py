"""Applies the corrections that people make as they speak: "to drafts, no, to archive"."""

import re
from itertools import pairwise

from sayso.wording import vocabulary as v
from sayso.wording.clause import Clause
from sayso.wording.dictation import dictation_start
from sayso.wording.interruptions import GIVING_UP, MARKER, first_marker
from sayso.wording.lists import listed_with
from sayso.wording.splicing import RESTATING, goes_back, spliced

_WITHDRAWN = (
    r"(?:don't|do not)(?! save)|leave (?:it|that|them)|keep (?:it|that|them)(?! (?:in|as|short))|stop|not (?:yet|now)"
    r"|i(?:'ll| will| can) (?:do|keep)|i (?:still )?need (?:it|that)|(?:better|best|let's|i'd rather) not"
    r"|(?:maybe |perhaps )?not$|not (?:required|needed|necessary|bother)|no need|hold off|nothing$"
    r"|skip (?:it|that)|(?:skip|forget) the (?:code|script|program)"
    r"|leave (?:\S+ ){1,3}(?:alone|as it is)|need to \S+ (?:it|that)(?= just )"
)
_LEAVING_IT = (
    r"(?:(?:leave|keep) (?:it|them)(?: be| alone)?|(?:it's|they're) (?:fine|okay|ok))"
    r"(?: (?:where|as) (?:it is|they are))?$|don't$"
)
_NOT_FOR_NOW = (
    r"(?:but |just )?not (?:just )?yet(?! sure| \S+ed)|hold off|disregard"
    r"|leave (?:it|that) to me|let's leave (?:it|that)"
    r"|i(?:'ll| will| can|'d rather) (?:do|handle|manage|move|rename|delete) (?:it|that)(?: \S+){0,3} myself"
    r"|i might (?:still )?(?:need|want) it"
)
# An edit can have a condition of its own, but Sayso cannot wait for one.
_ON_A_CONDITION = r"(?:but |well |that's )?only (?:if|once|after|when)|that's (?:for )?if"
_BELONGS = r"(?:that|it) (?:belongs|goes|should go|should be)(?= (?:in|on|into|to) )|i want (?:it|that)(?= (?:in|on) )"
_ASIDE = r"(?:i|we|she|he|they|it|that)(?:'\S+| (?:do|does|don't|doesn't|is|am|are|have|has|can't|won't))"
_LEAVING_OUT = r"(?:leave (?:out|off)|skip|drop|forget|without|minus|not|no|keep|spare)(?: the| my)?"
_REASON = (
    r"i|i'\S+|we|we'\S+|it's|that's|there's|they\S*|my \S+(?:'s| is)|s?he(?:'s)?|because|already|too"
    r"|the (?:old |current )?name(?:'s| is) (?:fine|okay|ok|good)"
)
_MARKED_AFTERWARDS = re.compile(
    r"(?i)(?:,| u[hm],?| erm?,?) (?!or )((?:[^\s,]+ ){0,3}?[^\s,]+),? "
    r"(?:I should say|(?:is what )?I meant?|rather)(?=,|[.?]?$)"
)
# Speech that goes on this long after a "no" is a story being told, not a slip.
LONGEST_REPAIRED_WORDS = 45


def repaired(clause: Clause) -> Clause | None:
    """The request as it was finally meant, or None if it was taken back."""
    verb = clause.key(clause.opening())
    ban = verb in v.VERBS and clause.find(rf"(?:don't|do not) {verb} (?:it|that)$")
    if ban and clause.pause_before(ban.start) and not clause.find("and|then"):
        return None
    if _ends_by_leaving_it(clause) or _is_not_for_now(clause):
        return None
    clause = _with_last_word_marked(clause)
    start, said = 1, _MARKED_AFTERWARDS.search(clause.text)
    if said and not Clause(said[1], clause.context).find(MARKER) and dictation_start(clause) is None:
        clause = Clause(_MARKED_AFTERWARDS.sub(r", I mean \1", clause.text), clause.context)
    while len(clause) <= LONGEST_REPAIRED_WORDS and (marker := first_marker(clause, start)):
        slip, fix = clause.part(0, marker.start), _only_the_place(clause.part(marker.stop))
        firm = clause.part(marker.start, marker.stop).find(rf"{GIVING_UP}|no|nope|wait|hang on|hold on")
        afresh = clause.part(marker.start, marker.stop).find(GIVING_UP)
        withdrawn = fix.at(_WITHDRAWN, fix.opening())
        # "never mind, I did it myself" gives a reason in place of a correction.
        reason = afresh and fix.at(_REASON, fix.opening())
        if reason and not withdrawn and not fix.find("want|like|need") and not goes_back(slip, fix):
            withdrawn = reason
        if changed := _contrasted(slip, fix) or _narrowed(slip, fix) or _without_item(slip, clause.part(marker.start)):
            return changed
        if (restart := _restart(fix, withdrawn)) is not None:
            fix, withdrawn = fix.part(restart), None
        if withdrawn is not None or _ends_by_giving_up(fix) or (firm and fix.opening() >= len(fix)):
            return None
        fix = _without_asides(slip, fix)
        denied = clause.key(marker.stop - 1) if clause.part(0, marker.stop).find(r"not(?: an?)? \S+$") else ""
        if swapped := _in_place_of(denied, slip, fix):
            return swapped
        mended = spliced(slip, fix, afresh=bool(afresh), firm=bool(firm))
        clause, start = (mended, 1) if mended else (clause, marker.stop + 1)
    return clause


def _with_last_word_marked(clause: Clause) -> Clause:
    """In "Read the lease. Oh, I know that one. Do the rota instead", only the last sentence shows a correction."""
    starts = clause.later_sentences()
    if not starts or clause.find(MARKER) or dictation_start(clause) is not None:
        return clause
    remarks, last = clause.part(starts[0], starts[-1]), clause.part(clause.opening(starts[-1]))
    corrects = last.at(rf"(?:do (?:the|my)|{re.escape(clause.key(clause.opening()))}) .* instead$", 0)
    corrects = corrects or (last.at(r"do it in \S+(?: instead)?$", 0) if remarks else None)
    if not corrects or remarks.request_starts():
        return clause
    return Clause(f"{clause.said(0, starts[0])}, no, {last.text}", clause.context)


def _ends_by_leaving_it(clause: Clause) -> bool:
    """After a "no", that takes back a change to a file, whatever was said in between."""
    last = clause.find(_LEAVING_IT)
    doubt = last and clause.part(0, last.start).find("no|wait|actually|(?:hang|hold) on", clause.opening() + 2)
    changes = clause.at(rf"{v.TAKING}|{v.REWORDING}", clause.opening())
    return bool(doubt and changes and dictation_start(clause) is None)


def _is_not_for_now(clause: Clause) -> bool:
    """ "Bin the lease, but not yet" and "... I'll do it myself" need no "no"."""
    takes = clause.at(rf"{v.DELETING}|move|rename", clause.opening())
    if not (takes or clause.at(v.REWORDING, clause.opening())) or dictation_start(clause) is not None:
        return False
    cues = f"{_NOT_FOR_NOW}|{_ON_A_CONDITION}" if takes else _NOT_FOR_NOW
    starts = (clause.skip(v.FILLERS, place) for place in range(2, len(clause)) if clause.pause_before(place))
    cue = next(filter(None, (clause.at(cues, start) for start in starts)), None)
    if not cue or clause.part(0, cue.start).find("and|then"):
        return False
    rest = clause.part(cue.stop)
    return not (rest.request_starts() or any(found.firm for found in rest.mentions))


def _ends_by_giving_up(fix: Clause) -> bool:
    """A remark needs no pause before its "cancel that", unless that is what someone is to do."""
    if not (last := fix.find(rf"(?:{GIVING_UP})$")):
        return False
    is_a_deed = fix.find("to|must|should|will|can|can't|don't|won't|and", max(0, last.start - 1))
    return bool(fix.pause_before(last.start) or (fix.at(_REASON, fix.opening()) and not is_a_deed))


def _contrasted(slip: Clause, fix: Clause) -> Clause | None:
    """ "Ann, not Tom" names the word to replace last."""
    denial = fix.find(r"(?:not|instead of) \S+$")
    if not denial or not 0 < denial.start <= 2 or fix.key(0) in v.FUNCTION_WORDS | v.VERBS:
        return None
    return _in_place_of(fix.keys[-1], slip, fix.part(0, denial.start))


def _narrowed(slip: Clause, fix: Clause) -> Clause | None:
    """ "the lease and the rota, no, just the rota" keeps one of several files."""
    only = fix.mentions[0] if len(fix.mentions) == 1 else None
    if not only or not only.matches or set(fix.keys[: only.start]) - v.FILLERS - v.DEFINITE - {"only"}:
        return None
    same = next((found for found in slip.mentions if found.matches == only.matches), None)
    if not same or not fix.find("just|only") or len(listed := listed_with(slip, same, slip.mentions)) < 2:
        return None
    kept = f"{slip.said(0, listed[0].start)} {same.said} {slip.said(listed[-1].stop)}"
    return Clause(f"{kept.strip()} {fix.part(only.stop).text}".strip(), slip.context)


def _in_place_of(denied: str, slip: Clause, fix: Clause) -> Clause | None:
    """ "not Tom, Ann" names the word to replace. Any file named after that word stays."""
    place = max((place for place, key in enumerate(slip.keys) if key == denied), default=None)
    if place is None or fix.mentions or any(found.start <= place < found.stop for found in slip.mentions):
        return None
    kept = slip.said(0, place - (slip.key(place - 1) == fix.key(0)))
    if slip.at(rf"and|{v.CALLED}", place + 1) or any(found.start > place for found in slip.mentions):
        return Clause(f"{kept} {fix.said(0)} {slip.said(place + 1)}", slip.context)
    return Clause(f"{kept} {fix.text}", slip.context) if place >= len(slip) - 3 else None


def _restart(fix: Clause, withdrawn: range | None) -> int | None:
    """Where the new request begins in "don't bin it, move it" or "that's too long, just summarize it"."""
    if withdrawn is not None:
        later = [
            place
            for place in range(withdrawn.stop + (fix.key(withdrawn.stop - 1) not in v.PRONOUNS), len(fix) - 1)
            if fix.keys[place] in v.VERBS
        ]
        begins = [
            place
            for place in later
            if place in fix.request_starts()
            or fix.key(place - 1) in v.PRONOUNS | {"just", "only"}
            or fix.at("(?:leave|keep) (?:it|that) and", place - 3)
        ]
        return next((place for place in begins if not fix.at(_WITHDRAWN, place)), None)
    starts = fix.request_starts() or [
        place for place, key in enumerate(fix.keys) if key in v.VERBS and fix.key(place - 1) == "just"
    ]
    if talk := fix.find("(?:just|only|simply) (?:tell me (?:what|why|how|about)|explain|describe)"):
        return talk.start if fix.pause_before(talk.start) else None
    aside = fix.at(r"not|that|that\S+|it's|it|i|i'\S+|we\S*|forget (?:about )?(?:the|my)", fix.opening())
    return starts[0] if starts and aside and not fix.at(RESTATING, starts[0]) else None


def _only_the_place(fix: Clause) -> Clause:
    """ "that belongs in the diary" corrects only where something goes."""
    belongs = fix.at(_BELONGS, fix.opening())
    place = belongs and next((found for found in fix.mentions if found.start > belongs.stop), None)
    return Clause(fix.said(belongs.stop, place.stop), fix.context) if belongs and place else fix


def _without_asides(slip: Clause, fix: Clause) -> Clause:
    """The correction without the remarks around it: "no, she's away, ring Tom" and "figs, I hate dates"."""
    edges = [place for place in range(len(fix)) if not place or fix.pause_before(place)]
    parts = [fix.part(start, stop) for start, stop in pairwise([*edges, len(fix)])]
    kept = [part for part in parts if part.mentions or not part.find(rf"^(?:{_ASIDE})|would be \S+$|^isn't it")]
    if not kept or dictation_start(fix) is not None:
        return fix
    *remarks, last = kept
    # Whatever is said between one name and the next that replaces it is a remark too.
    if _ends_in_a_name(slip) and _ends_in_a_name(last) and last.mentions[-1].start <= 2:
        kept = kept if any(part.request_starts() or _ends_in_a_name(part) for part in remarks) else [last]
    return Clause(" ".join(part.text for part in kept), fix.context)


def _ends_in_a_name(clause: Clause) -> bool:
    return any(found.firm and found.matches and found.stop == len(clause) for found in clause.mentions)


def _without_item(slip: Clause, fix: Clause) -> Clause | None:
    """ "oats, figs and rice, actually skip the figs" drops one of several things."""
    cue = fix.find(rf"{_LEAVING_OUT}(?! (?:{MARKER}|{_LEAVING_OUT}) )")
    if not cue or cue.start > 4 or not (item := fix.key(cue.stop)) or item in v.FUNCTION_WORDS | v.VERBS:
        return None
    named = next((found for found in fix.mentions if found.start == cue.stop and found.matches), None)
    same = next((found for found in slip.mentions if named and found.matches == named.matches), None)
    after = named.stop if named and same else cue.stop + 1
    if not (same or item in slip.keys) or not (
        after >= len(fix) or fix.at(rf"just|only|{_REASON}", fix.skip(v.HESITATIONS, after))
    ):
        return None
    place = same.start if same else slip.keys.index(item)
    start, stop = place - (slip.key(place - 1) in v.DEFINITE), same.stop if same else place + 1
    if link := slip.part(0, start).find(rf"and(?: (?:then )?(?:{v.DELETING}))?$"):
        kept = f"{slip.said(0, link.start)} {slip.said(stop)}"
    elif slip.key(stop) == "and" or (slip.pause_before(stop) == "," and slip.find("and", place)):
        joined = slip.key(stop) == "and" and slip.key(start - 1) in v.VERBS
        kept = f"{slip.part(0, start).text} {slip.said(stop + joined)}"
    else:
        return None
    return Clause(kept.strip(), slip.context)
