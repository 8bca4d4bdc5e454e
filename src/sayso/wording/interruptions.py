"""Finds where a speaker breaks off to correct themselves: "oh wait, no"."""

from itertools import pairwise

from sayso.wording import vocabulary as v
from sayso.wording.clause import Clause
from sayso.wording.dictation import ADDING, dictation_start

GIVING_UP = (
    r"never ?mind(?: that)?|forget (?:it|that|this$|about it|i said \S+|i asked|everything|the whole thing"
    r"|\S+ing (?:it|that))"
    r"|cancel(?: that| it| this$|(?! (?:the|my|our|an?) ))|(?:just|only) (?:kidding|joking)|i take (?:that|it) back"
    r"|(?:scratch|scrap|strike|belay) that(?: name)?|don't bother|ignore (?:that|me)|skip (?:it|that)$"
    r"|on (?:second thoughts?|reflection)|(?:i've |i )?changed my mind"
)
MARKER = (
    rf"{GIVING_UP}|i (?:wanted|meant) to say|(?:(?:and )?by that )?i (?:really |actually )?meant?|or rather"
    r"|rather(?= just)|hang (?:on|about)|hold on"
    r"|not (?:that|those)(?: ones?| file)?|wrong (?:one|file|name)"
    r"|(?:(?<=no )|(?<=oh )|(?<=ah )|(?<=sorry )|(?<=hang on )|(?<=wait ))wrong \S+"
    r"|(?<=no )mistake|(?<=no )that's (?:silly|daft|stupid)"
    r"|my bad|correction|make that|or make it|(?:i )?tell a lie|what am i (?:saying|on about|talking about|thinking)"
    r"|(?<=or )more to the point|(?:god|heavens|hell|lord) no|nay|(?:i )?beg your pardon|pardon(?: me)?"
    r"|excuse me|(?<=or |no )you know what|you know what(?= (?:no|just|forget|never|actually|leave) )"
    r"|(?<=no )change that to"
    r"|i should say|no|nope|wait|sorry|actually|oops|whoops"
    r"|(?<=no )(?:better(?: idea| still| yet|(?= just))|the opposite|the other way a?round)|change of plans?"
    r"|nah|oh (?:my |good )?(?:dear|gosh|goodness|god|heavens|lord)(?= no )|oh dear"
    r"|(?<=no )(?:gosh|goodness)|my mistake|silly me|well(?= (?:not?|don't))|(?:well|or) let's say"
    r"|(?<=\b(?:er|um|uh) )let's say"
    r"|i said (?:it |that )?wrong"
    r"|i misspoke|let me (?:(?:rephrase|correct)(?: that)?|(?:try|start)(?: that)? again)|who am i kidding"
    r"|(?:why )?did i (?:just )?say(?: \S+){1,3}?(?= (?:i meant?|no|sorry) )"
    r"|that's (?:wrong|not right|not it)|(?<=or )better(?: still| yet)?|(?<=or no )better|leave it(?= not? )"
    r"|(?:(?<=\b(?:mm|uh|um|er) )|(?<=hmm ))make it(?= \S+\.\w)|make it(?= \S+\.\w+ instead)"
)
_NEEDS_NO_PAUSE = (
    rf"(?:no|wait|sorry|actually|{'|'.join(v.HESITATIONS)}) (?:no|nah|wait|sorry|actually|make that)"
    r"|i meant?|or rather|or wait(?= (?:it|call|name|make) )"
    r"|(?:scratch|scrap) that|never ?mind|on second thoughts?|well no|or you know what"
    r"|no(?= (?:make|call|name|keep|leave|cancel|forget) (?:it|that))"
    r"|(?:uh|um|er|erm|hmm|or) make that|(?:uh|um|er|erm) not (?:that|those)|(?:uh|um|er|oh) forget it"
    r"|cancel that$|strike that|(?:wait|no) stop"
    r"|(?:actually|wait) (?:don't|forget|cancel|leave|make (?:it|that)|call it|name it)"
)
# These are ordinary words too, so they count only where no text is being given.
_MAY_NEED_NO_PAUSE = (
    r"oops|whoops|beg your pardon|(?:hang|hold) on(?! to)|no not|sorry(?= (?:an?|the|my|in|into|not) )"
    r"|no(?= (?:don't|do not) )|or no(?= better| just| let's| call| make)"
    r"|actually (?:not|skip|drop|just|(?:that|it) (?:belongs|goes|should go))"
)
# In "a folder called taxes, no spaces", the "no" corrects nothing.
_LACKING = (
    r"(?:rush|hurry|worrie|problem|extension|underscore|hyphen|dash|space|capital|cap|number|dot|subfolder|file)e?s?"
    r"|\S+ing"
)


def first_marker(clause: Clause, start: int) -> range | None:
    """The first run of words such as "oh wait, no" that interrupts the request."""
    dictated = dictation_start(clause)
    while first := clause.find(MARKER, start) or _stumble(clause, start):
        begin, stop = first.start, first.stop
        while clause.key(begin - 1) in v.HESITATIONS | {"or"}:
            begin -= 1
        while more := clause.at(MARKER, after := clause.skip(v.HESITATIONS, stop)) or _denial(clause, after):
            stop = more.stop
        denials = (_denial(clause, place) for place in range(begin - 5, begin - 1))
        begin = next((denial.start for denial in denials if denial and denial.stop == begin), begin)
        strong = any(clause.at(_NEEDS_NO_PAUSE, place) for place in range(begin, stop))
        gives_text = dictated is not None or (
            clause.at(ADDING, clause.opening()) and not clause.part(0, begin).mentions
        )
        strong |= not gives_text and any(clause.at(_MAY_NEED_NO_PAUSE, place) for place in range(begin, stop))
        after_a_new_name = clause.part(0, begin).find(r"(?:folder|directory|called|named) (?!called|named)\S+$")
        is_another_name = clause.pause_before(begin) and clause.pause_before(stop + 1) and not clause.at(_LACKING, stop)
        renames = clause.keys[first.start] == "sorry" or (clause.context.heard and is_another_name)
        strong |= bool(not gives_text and after_a_new_name and renames)
        # Whisper leaves out the second comma of "add tea to the list, no, coffee".
        is_another_item = clause.at(ADDING, clause.opening()) and clause.pause_before(begin) and stop == len(clause) - 1
        strong |= bool(clause.context.heard and is_another_item and not gives_text and not clause.at(_LACKING, stop))
        names_follow = any(
            (found.firm or found.folder) and 0 <= found.start - stop <= 1 + (found.stop == len(clause))
            for found in clause.mentions
        )
        set_off = clause.pause_before(begin) and (
            clause.pause_before(stop) or stop == len(clause) or clause.keys[first.start] != "no"
        )
        after_a_name = any(found.stop == begin for found in clause.mentions) and (
            names_follow or clause.key(stop) in v.INTO
        )
        # Dictated words may hold a "sorry" of their own; a correction goes back over what was said.
        goes_back = clause.key(stop) in set(clause.keys[(dictated or 1) - 1 : begin]) - {"i", "we", "you"}
        swaps_a_word = _are_alike(clause, begin - 1, stop) or _echoes(clause, begin, stop)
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
    names = all(word[0].isupper() and word.lower() not in v.FUNCTION_WORDS | v.VERBS for word in words)
    one_sentence = not any(word.pause in (".", "!", "?") for word in clause.words[slip:fix])
    of_a_kind = any({word.lower() for word in words} <= kind for kind in v.ALIKE)
    return of_a_kind or (one_sentence and (names or all(word[0].isdigit() for word in words)))


def _echoes(clause: Clause, begin: int, stop: int) -> bool:
    """The same short phrase on both sides of a marker, with one word changed: "top shelf no bottom shelf"."""
    before, after = clause.keys[max(1, begin - 3) : begin], clause.keys[stop : stop + 3]
    if len(after) == 3 and after[1] not in v.FUNCTION_WORDS and after == clause.keys[max(0, begin - 4) : begin - 1]:
        return True
    if says_again(clause.keys[1:begin], clause.keys[stop:]):
        return True
    # "sorry for", "sorry to" and "no more" are sentences of their own.
    if len(after) < 2 or after[0] in v.DETERMINERS | v.PRONOUNS | {"for", "to", "about", "more", "i", "we", "you"}:
        return False
    ends_alike = before[-1:] == after[1:2] and after[1] not in v.FUNCTION_WORDS
    return "no" not in before and (ends_alike or after[0] in before[:-1])


def says_again(slip: list[str], fix: list[str]) -> bool:
    """All of `fix` repeats how `slip` ends, but for its first word: "top left shelf", then "bottom left shelf"."""
    return len(slip) >= len(fix) > 2 and slip[1 - len(fix) :] == fix[1:]


def _stumble(clause: Clause, start: int) -> range | None:
    """A correction with no word for it: "in photos, er, letters" and "the lease, not the lease, the rota"."""
    for old, new in pairwise(clause.mentions):
        between = set(clause.keys[old.stop : new.start])
        hesitates = between & v.HESITATIONS and between <= v.HESITATIONS | v.DEFINITE | {old.link}
        if (
            old.stop >= start
            and (old.matches or (old.path and new.path and not new.matches))
            and hesitates
            and old.folder == new.folder
            and not clause.find("and", new.stop)
        ):
            return range(old.stop, clause.skip(v.HESITATIONS, old.stop))
        # A lone strange word between two names is an "oops" or a "my bad" that Whisper garbled.
        is_lone = new.start == old.stop + 1 and clause.pause_before(old.stop) == clause.pause_before(new.start) == ","
        is_strange = clause.context.heard and not between & (v.FUNCTION_WORDS | v.VERBS | {"plus"})
        if old.stop >= start and is_lone and is_strange and old.path and new.path and new.stop == len(clause):
            return range(old.stop, new.start)
    return next(filter(None, (_denial(clause, place) for place in range(start, len(clause)))), None)


def _denial(clause: Clause, place: int) -> range | None:
    """ "not drafts," where drafts was just said."""
    denial = clause.at(r"not(?: the| my| an?)? \S+", place) if place > 0 else None
    if denial and (named := next((found for found in clause.mentions if found.start == denial.stop - 1), None)):
        denial = range(place, named.stop)
    repeats = denial and any(key.startswith(clause.keys[denial.stop - 1]) for key in clause.keys[:place])
    set_off = denial and (clause.pause_before(denial.stop) or clause.key(denial.start - 1) in ("no", "sorry"))
    return denial if denial and repeats and set_off and denial.stop < len(clause) else None
