"""Applies the corrections that people make as they speak: "to drafts, no, to archive"."""

import re
from dataclasses import replace
from itertools import pairwise

from sayso.wording import vocabulary as v
from sayso.wording.clause import Clause
from sayso.wording.dictation import ADDING, before_link, dictation_start
from sayso.wording.file_types import LANGUAGE_PHRASES
from sayso.wording.mentions import Mention
from sayso.wording.naming import CALLED, SAVING

_GIVING_UP = (
    r"never ?mind(?: that)?|forget (?:it|that|about it|i said \S+)|cancel(?: that| it)?|(?:scratch|scrap|strike) that"
    r"|don't bother|ignore (?:that|me)|on second thoughts?|(?:i've |i )?changed my mind"
)
_MARKER = (
    rf"{_GIVING_UP}|i meant?|or rather|hang on|hold on|not that(?: one| file)?|wrong (?:one|file|name)|my bad"
    r"|correction|make that|or make it|(?:i )?tell a lie|what am i saying|(?:i )?beg your pardon|pardon(?: me)?"
    r"|excuse me|(?<=or )you know what|i should say|no|nope|wait|sorry|actually|oops|whoops"
    r"|nah|oh dear|my mistake|well(?= not?)"
)
_NEEDS_NO_PAUSE = (
    r"(?:no|wait|oh|sorry|actually|uh|um) (?:no|wait|sorry|actually|make that)|i meant?|or rather"
    r"|(?:scratch|scrap) that|never ?mind|on second thoughts?|no(?= (?:make|call|name) (?:it|that))|well no"
    r"|(?:uh|um|er|erm|hmm|or) make that|cancel that$|strike that|(?:wait|no) stop"
    r"|(?:actually|wait) (?:don't|forget|cancel|leave|make (?:it|that)|call it|name it)"
)
# These are ordinary words too, so they count only where no text is being given.
_MAY_NEED_NO_PAUSE = (
    r"oops|whoops|beg your pardon|(?:hang|hold) on(?! to)|no not|sorry(?= (?:an?|the|my|in|into|not) )"
    r"|or no(?= just)|actually (?:skip|drop|just|(?:that|it) (?:belongs|goes|should go))"
)
_WITHDRAWN = (
    r"(?:don't|do not)(?! save)|leave (?:it|that|them)|keep (?:it|that|them)(?! (?:in|as|short))|stop|not (?:yet|now)"
    r"|i(?:'ll| will| can) (?:do|keep)|i (?:still )?need (?:it|that)|better not|let's not"
)
_RESTATING = (
    rf"(?:{CALLED})|(?:make|do|write) (?:it|that)|it should be|use|i said|rather|better(?! not)"
    r"|it's(?= (?:the|an?|my) )"
)
_BELONGS = r"(?:that|it) (?:belongs|goes|should go|should be)(?= (?:in|on|into|to) )|i want (?:it|that)(?= (?:in|on) )"
_ASIDE = r"(?:i|we|she|he|they|it|that)(?:'\S+| (?:do|does|don't|doesn't|is|am|are|have|has|can't|won't))"
_LEAVING_OUT = r"(?:leave (?:out|off)|skip|drop|forget|without|minus|not|no|keep|spare)(?: the| my)?"
_REASON = r"i|i'\S+|we|we'\S+|it's|that's|there's|they\S*|because|already|too"
_MARKED_AFTERWARDS = re.compile(r"(?i), ((?:[^\s,]+ ){0,3}[^\s,]+),? (?:I should say|I meant?|rather)(?=,|\.?$)")
_LANGUAGE = "|".join([*LANGUAGE_PHRASES, "go"])
# Speech that goes on this long after a "no" is a story being told, not a slip.
LONGEST_REPAIRED_WORDS = 45


def repaired(clause: Clause) -> Clause | None:
    """The request as it was finally meant, or None if it was taken back."""
    start, said = 1, _MARKED_AFTERWARDS.search(clause.text)
    if said and not Clause(said[1], clause.context).find(_MARKER) and dictation_start(clause) is None:
        clause = Clause(_MARKED_AFTERWARDS.sub(r", I mean \1", clause.text), clause.context)
    while len(clause) <= LONGEST_REPAIRED_WORDS and (marker := _marker(clause, start)):
        slip, fix = clause.part(0, marker.start), _only_the_place(clause.part(marker.stop))
        firm = clause.part(marker.start, marker.stop).find(rf"{_GIVING_UP}|no|nope|wait|hang on|hold on")
        afresh = clause.part(marker.start, marker.stop).find(_GIVING_UP)
        withdrawn = fix.at(_WITHDRAWN, fix.opening())
        if afresh and fix.at(_REASON, fix.opening()) and not fix.find("want|like|need") and not _goes_back(slip, fix):
            withdrawn = withdrawn or range(0)
        if shorter := _without_item(slip, clause.part(marker.start)):
            return shorter
        if (restart := _restart(fix, withdrawn)) is not None:
            fix, withdrawn = fix.part(restart), None
        if withdrawn is not None or (firm and fix.opening() >= len(fix)):
            return None
        fix = _without_asides(fix)
        denied = clause.key(marker.stop - 1) if clause.key(marker.stop - 2) == "not" else ""
        if (
            denied in slip.keys[-3:]
            and not fix.mentions
            and not any(found.stop > len(slip) - 2 for found in slip.mentions)
        ):
            place = max(place for place, key in enumerate(slip.keys) if key == denied)
            return Clause(f"{slip.said(0, place)} {fix.text}", clause.context)
        mended = _mend(slip, fix, afresh=bool(afresh), firm=bool(firm))
        clause, start = (mended, 1) if mended else (clause, marker.stop + 1)
    return clause


def _restart(fix: Clause, withdrawn: range | None) -> int | None:
    """Where the new request begins in "don't bin it, move it" or "that's too long, just summarize it"."""
    if withdrawn is not None:
        later = [
            place
            for place in range(withdrawn.stop + (fix.key(withdrawn.stop - 1) not in v.PRONOUNS), len(fix) - 1)
            if fix.keys[place] in v.VERBS
        ]
        begins = [place for place in later if fix.pause_before(place) or fix.key(place - 1) in v.PRONOUNS | {"just"}]
        return next((place for place in begins if not fix.at(_WITHDRAWN, place)), None)
    starts = fix.request_starts() or [
        place for place, key in enumerate(fix.keys) if key in v.VERBS and fix.key(place - 1) == "just"
    ]
    aside = fix.at(r"not|that|that\S+|it's|it|i|i'\S+|we\S*", fix.opening())
    return starts[0] if starts and aside and not fix.at(_RESTATING, starts[0]) else None


def _only_the_place(fix: Clause) -> Clause:
    """ "that belongs in the diary" corrects only where something goes."""
    belongs = fix.at(_BELONGS, fix.opening())
    place = belongs and next((found for found in fix.mentions if found.start > belongs.stop), None)
    return Clause(fix.said(belongs.stop, place.stop), fix.context) if belongs and place else fix


def _without_asides(fix: Clause) -> Clause:
    """The correction without the remarks around it: "no, she's away, ring Tom" and "figs, I hate dates"."""
    edges = [place for place in range(len(fix)) if not place or fix.pause_before(place)]
    parts = [fix.part(start, stop) for start, stop in pairwise([*edges, len(fix)])]
    kept = [part for part in parts if part.mentions or not part.find(rf"^(?:{_ASIDE})|would be \S+$|^isn't it")]
    return Clause(" ".join(part.text for part in kept), fix.context) if kept and dictation_start(fix) is None else fix


def _without_item(slip: Clause, fix: Clause) -> Clause | None:
    """ "oats, figs and rice, actually skip the figs" drops one of several things."""
    cue = fix.find(rf"{_LEAVING_OUT}(?! (?:{_MARKER}|{_LEAVING_OUT}) )")
    if not cue or cue.start > 4 or not (item := fix.key(cue.stop)) or item in v.FUNCTION_WORDS | v.VERBS:
        return None
    after = cue.stop + 1
    if item not in slip.keys or not (
        after >= len(fix) or fix.at(rf"just|only|{_REASON}", fix.skip(v.HESITATIONS, after))
    ):
        return None
    place = slip.keys.index(item)
    start = place - (slip.key(place - 1) in v.DEFINITE)
    if slip.key(start - 1) == "and":
        kept = f"{slip.said(0, start - 1)} {slip.said(place + 1)}"
    elif slip.key(place + 1) == "and" or (slip.pause_before(place + 1) == "," and slip.find("and", place)):
        joined = slip.key(place + 1) == "and" and slip.key(start - 1) in v.VERBS
        kept = f"{slip.part(0, start).text} {slip.said(place + 1 + joined)}"
    else:
        return None
    return Clause(kept.strip(), slip.context)


def _marker(clause: Clause, start: int) -> range | None:
    """The first run of words such as "oh wait, no" that interrupts the request."""
    dictated = dictation_start(clause)
    while first := clause.find(_MARKER, start) or _stumble(clause, start):
        begin, stop = first.start, first.stop
        while clause.key(begin - 1) in v.HESITATIONS | {"or"}:
            begin -= 1
        while more := clause.at(_MARKER, clause.skip(v.HESITATIONS, stop)) or _denial(clause, stop):
            stop = more.stop
        if (denial := _denial(clause, begin - 2)) and denial.stop == begin:
            begin = denial.start
        strong = any(clause.at(_NEEDS_NO_PAUSE, place) for place in range(begin, stop))
        gives_text = dictated is not None or (
            clause.at(ADDING, clause.opening()) and not clause.part(0, begin).mentions
        )
        strong |= not gives_text and any(clause.at(_MAY_NEED_NO_PAUSE, place) for place in range(begin, stop))
        names_follow = any(
            (found.firm or found.folder) and found.start in (stop, stop + 1) for found in clause.mentions
        )
        set_off = clause.pause_before(begin) and (
            clause.pause_before(stop) or stop == len(clause) or clause.keys[first.start] != "no"
        )
        after_a_name = any(found.stop == begin for found in clause.mentions) and (
            names_follow or clause.key(stop) in v.INTO
        )
        # Dictated words may hold a "sorry" of their own; a correction goes back over what was said.
        goes_back = clause.key(stop) in set(clause.keys[dictated or 0 : begin]) - {"i", "we", "you"}
        swaps_a_word = _are_alike(clause, begin - 1, stop)
        strong |= bool(clause.part(first.start, stop).find("i meant?"))
        is_repair = goes_back or swaps_a_word or strong
        in_dictation = dictated is not None and begin >= dictated and (begin == dictated or not is_repair)
        if (strong or set_off or after_a_name or swaps_a_word) and not in_dictation and clause.opening() < begin:
            return range(begin, stop)
        start = stop
    return None


def _are_alike(clause: Clause, slip: int, fix: int) -> bool:
    """Two days, numbers or people's names."""
    if slip < 1 or fix >= len(clause):
        return False
    words = [clause.words[place].text for place in (slip, fix)]
    names = all(word.istitle() and word.lower() not in v.FUNCTION_WORDS | v.VERBS for word in words)
    one_sentence = not any(word.pause in (".", "!", "?") for word in clause.words[slip:fix])
    of_a_kind = any({word.lower() for word in words} <= kind for kind in v.ALIKE)
    return of_a_kind or (one_sentence and (names or all(word[0].isdigit() for word in words)))


def _stumble(clause: Clause, start: int) -> range | None:
    """A correction with no word for it: "in photos, er, letters" and "the lease, not the lease, the rota"."""
    for old, new in pairwise(clause.mentions):
        between = set(clause.keys[old.stop : new.start])
        hesitates = between & v.HESITATIONS and between <= v.HESITATIONS | v.DEFINITE
        if (
            old.stop >= start
            and old.matches
            and hesitates
            and old.folder == new.folder
            and not clause.find("and", new.stop)
        ):
            return range(old.stop, clause.skip(v.HESITATIONS, old.stop))
    return next(filter(None, (_denial(clause, place) for place in range(start, len(clause)))), None)


def _denial(clause: Clause, place: int) -> range | None:
    """ "not drafts," where drafts was just said."""
    denial = clause.at(r"not(?: the| my)? \S+", place) if place > 0 else None
    repeats = denial and any(key.startswith(clause.keys[denial.stop - 1]) for key in clause.keys[:place])
    set_off = denial and (clause.pause_before(denial.stop) or clause.key(denial.start - 1) == "no")
    return denial if denial and repeats and set_off and denial.stop < len(clause) else None


def _mend(slip: Clause, fix: Clause, *, afresh: bool, firm: bool) -> Clause | None:
    first = fix.opening()
    files = [found for found in slip.mentions if found.firm or found.folder]
    restating = fix.at(_RESTATING, first)
    placing = fix.at(SAVING, first) if not files or files[-1].link in v.INTO | v.NAMING else None
    if lead := restating or placing:
        first = lead.stop
    elif first >= len(fix):
        return None
    elif _is_a_request(slip, fix, first) or (afresh and len(fix) > 3 and not _goes_back(slip, fix)):
        if not firm and not afresh and fix.key(first) not in v.VERBS | {slip.key(slip.opening())}:
            return None
        # Of several requests, only the last is replaced.
        verbs = [place for place in range(2, len(slip)) if slip.keys[place] == fix.key(first)]
        if verbs and not afresh and slip.key(verbs[-1] - 1) in ("and", "then"):
            return Clause(f"{slip.said(0, verbs[-1])} {fix.part(first).text}", slip.context)
        named = next((found.matches[0] for found in files if found.matches), slip.context.last_path)
        return Clause(fix.text, replace(slip.context, last_path=named))

    first = fix.skip(v.HESITATIONS, first)
    if fix.at(r"that\S*|it's|it", first) and (
        meant := next((found for found in fix.mentions if found.matches and found.firm), None)
    ):
        fix, first = fix.part(meant.start, meant.stop), 0  # "that one's fine, it's the other that needs it"
    rest = fix.part(first)
    if contrast := rest.find(r"instead|not \S+(?: \S+)?$", 1):
        rest = Clause(f"{rest.said(0, contrast.start)} {rest.part(contrast.stop).text}", rest.context)
    renaming = bool(restating and fix.at(CALLED, restating.start))
    span = _slipped_words(slip, rest, renaming=renaming)
    if span is None:
        # Nothing is replaced, so "call it x" or "make it shorter" only adds to the request.
        text = f"{slip.said(0)}, {fix.text}"
    elif span.stop < len(slip):
        text = f"{slip.said(0, span.start)} {rest.said(0)} {slip.part(span.stop).text}"
    else:
        text = f"{slip.said(0, span.start)} {rest.text}"
    return Clause(text.strip(), slip.context)


def _goes_back(slip: Clause, fix: Clause) -> bool:
    """Whether `fix` starts by saying dictated words again."""
    dictated = dictation_start(slip)
    return dictated is not None and (fix.key(0), fix.key(1)) in pairwise(slip.keys[dictated:])


def _is_a_request(slip: Clause, fix: Clause, first: int) -> bool:
    if fix.mentions and fix.mentions[0].start == first:
        return False
    # In "add call mum, no, call dad to my list" the verb belongs to the item.
    item = (
        slip.at(ADDING, slip.opening()) and not slip.mentions and not fix.at(ADDING, first) and fix.find("to|on", first)
    )
    return not item and fix.key(first) in v.VERBS | v.QUESTION_WORDS | {"i", "i'd", "i'll", "is"}


def _slipped_words(slip: Clause, rest: Clause, *, renaming: bool) -> range | None:
    """The words of `slip` that `rest` takes the place of: those of the same kind."""
    head = rest.skip(v.PREPOSITIONS | v.DETERMINERS, 0)
    link = rest.key(0) if rest.key(0) in v.PREPOSITIONS else ""
    named = rest.mentions[0] if rest.mentions and rest.mentions[0].start <= head + 1 else None
    if named and (old := _same_kind(slip, named, link, renaming=renaming)):
        start = before_link(slip, old) if link else old.start - (slip.key(old.start - 1) in v.DEFINITE)
        goes_on = rest.key(named.stop) in v.INTO and old.link == ""
        return range(start, len(slip) if goes_on else old.stop)
    if rest.at(_LANGUAGE, head) and (language := slip.find(_LANGUAGE)):
        return range(
            language.start - (head and slip.key(language.start - 1) in v.PREPOSITIONS | v.DETERMINERS),
            language.stop,
        )
    cue = slip.find(rf"{CALLED}|as")
    adding, dictated = slip.at(ADDING, slip.opening()), dictation_start(slip)
    if cue and not link and (renaming or (not head and (dictated is None or dictated < cue.start))):
        return range(cue.stop, len(slip))
    if renaming:
        return None
    if dictated is None and adding and not link and not slip.at("write", adding.start):
        into = [found for found in slip.mentions if found.link in v.INTO]
        leads = into and before_link(slip, into[0]) <= adding.stop
        stop = before_link(slip, into[-1]) if into and not leads and not rest.mentions else len(slip)
        start = into[0].stop if leads else adding.stop
        again = [place for place in range(start, stop) if slip.keys[place] == rest.key(0)]
        # One word in place of a long item corrects its last word.
        single = stop - start > 2 and (len(rest) == 1 or rest.key(1) in v.INTO)
        return range(again[-1] if again else stop - 1 if single else start, stop)
    same = {"a", "an"} if rest.key(0) in ("a", "an") else {rest.key(0)}
    if repeats := [place for place, key in enumerate(slip.keys) if key in same and place]:
        start = repeats[0 if rest.key(0) in ("a", "an") else -1]
        # "a file called x, no, a folder" keeps its name, and "a poem about x, no, a haiku" its subject.
        kept = slip.find(rf"{CALLED}|about|that|for", start + 1)
        return range(
            start, kept.start if kept and len(rest) <= 3 and slip.keys[kept.start] not in rest.keys else len(slip)
        )
    if named or link:
        return None
    # "red wine, no, white wine" ends on the word that it repeats.
    if 0 < (echo := rest.keys.index(slip.keys[-1]) if slip.keys[-1] in rest.keys else 0) < min(3, len(slip) - 1):
        return range(len(slip) - 1 - echo, len(slip))
    return range(len(slip) - 1, len(slip))


def _same_kind(slip: Clause, new: Mention, link: str, *, renaming: bool) -> Mention | None:
    olds = [old for old in slip.mentions if old.firm or old.folder or not renaming]
    if link:
        olds = [old for old in olds if old.link in v.INTO | v.NAMING or old.link == link]
    elif renaming or (new.path and not new.matches):
        olds = [old for old in olds if old.path] or ([] if renaming else olds)
    else:
        olds = [old for old in olds if old.folder == new.folder] or olds
        olds = [old for old in olds if old.matches] or olds
    return olds[-1] if olds else None
