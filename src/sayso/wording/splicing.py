"""Puts a correction in the place of the words that it corrects."""

import re
from dataclasses import replace
from itertools import pairwise

from sayso.wording import vocabulary as v
from sayso.wording.clause import Clause
from sayso.wording.dictation import ADDING, before_link, dictation_start
from sayso.wording.file_types import LANGUAGE_PHRASES
from sayso.wording.interruptions import says_again
from sayso.wording.mentions import Mention

RESTATING = (
    rf"(?:{v.CALLED})|(?:make|do|write) (?:it|that)|it should be|use|i (?:said|wanted)(?! to)|rather|better(?! not)"
    r"|it's(?= (?:the|an?|my) )|do(?= (?:the|my) )"
)
_ONLY_A_SUMMARY = (
    r"(?:only )?(?:an?|the) (?:short |quick |brief )?(?:summary|gist)(?= (?:will|would|is|instead|please)\b|$)"
)
_REWORKING = r"make (?:it|that) (?:a (?:bit|little) )?(?:more|less|sound|(?:short|long|nic|simpl|clear|\S+i)er)"
_OPENS_A_REQUEST = v.VERBS | v.QUESTION_WORDS | {"i", "i'd", "i'll", "is", "mkdir"}
_TERSE = r"(?:cat|rm|ls|touch|new (?:file|folder)) \S+"
_LANGUAGE = "|".join([*LANGUAGE_PHRASES, "go"])


def spliced(slip: Clause, fix: Clause, *, afresh: bool, firm: bool) -> Clause | None:
    first = fix.opening()
    files = [found for found in slip.mentions if found.firm or found.folder]
    if files and slip.at("read|open|show", slip.opening()) and fix.at(_ONLY_A_SUMMARY, first):
        return Clause(f"summarize {slip.said(files[0].start)}", slip.context)
    edits_instead = slip.at(rf"{v.DELETING}|read|open|move", slip.opening()) and fix.at(_REWORKING, first)
    restating = None if edits_instead or _repeats_item(slip, fix, first) else fix.at(RESTATING, first)
    placing = fix.at(v.SAVING, first) if not files or files[-1].link in v.INTO | v.NAMING else None
    if lead := restating or placing:
        first = lead.stop
    elif first >= len(fix):
        return None
    elif _is_a_request(slip, fix, first) or (
        afresh and (len(fix) > 3 or fix.at(_TERSE, first)) and not _only_amends(slip, fix)
    ):
        if (
            not firm
            and not afresh
            and fix.key(first) not in v.VERBS | {slip.key(slip.opening())} | (v.QUESTION_WORDS & set(slip.keys))
        ):
            return None
        # Of several requests, only the last is replaced.
        verbs = [place for place in range(2, len(slip)) if slip.keys[place] == fix.key(first)]
        if verbs and not afresh and slip.key(verbs[-1] - 1) in ("and", "then"):
            return Clause(f"{slip.said(0, verbs[-1])} {fix.part(first).text}", slip.context)
        existing = (found for found in files if found.matches and not slip.keys[found.stop - 1].endswith("'s"))
        named = next((found.matches[0] for found in existing), slip.context.last_path)
        return Clause(_with_the_place(slip, fix), replace(slip.context, last_path=named))

    first = fix.skip(v.HESITATIONS, first)
    meant = next((found for found in fix.mentions if found.matches and found.firm), None)
    # "that one's fine, it's the other that needs it", or any lead that Whisper garbled.
    garbled = firm and meant and meant.start > first + 1 and not meant.link and meant.stop == len(fix)
    if meant and (garbled or fix.at(r"that\S*|it's|it", first)):
        fix, first = fix.part(meant.start, meant.stop), 0
    rest = fix.part(first)
    if contrast := rest.find(r"instead|not \S+(?: \S+)?$|(?:is|would be|sounds) (?:better|best|nicer)$", 1):
        rest = Clause(f"{rest.said(0, contrast.start)} {rest.part(contrast.stop).text}", rest.context)
    renaming = bool(restating and fix.at(v.CALLED, restating.start))
    span = _slipped_words(slip, rest, renaming=renaming)
    if span is None and firm and files and not rest.mentions and slip.at(v.DELETING, slip.opening()):
        text = "delete a file"  # the file was disowned, so Sayso asks which
    elif span is None:
        # Nothing is replaced, so "call it x" or "make it shorter" only adds to the request.
        text = f"{slip.said(0)}, {fix.text}"
    elif span.stop < len(slip):
        text = f"{slip.said(0, span.start)} {rest.said(0)} {slip.part(span.stop).text}"
    else:
        text = f"{slip.said(0, span.start)} {rest.text}"
    return Clause(text.strip(), slip.context)


def _with_the_place(slip: Clause, fix: Clause) -> str:
    """In "move the lease to photos, no, move the rota there", only the slip says where."""
    place = next((found for found in reversed(slip.mentions) if found.folder and found.link in v.INTO), None)
    there = fix.find("(?:(?:in|into|over) )?there(?: instead)?$")
    return (
        f"{fix.said(0, there.start)} {slip.said(before_link(slip, place), place.stop)}" if place and there else fix.text
    )


def goes_back(slip: Clause, fix: Clause) -> bool:
    """Whether `fix` starts by saying dictated words again."""
    dictated = dictation_start(slip)
    return dictated is not None and (fix.key(0), fix.key(1)) in pairwise(slip.keys[dictated:])


def _only_amends(slip: Clause, fix: Clause) -> bool:
    return goes_back(slip, fix) or bool(fix.at("(?:don't|do not|no need to) save", fix.opening()))


def _is_a_request(slip: Clause, fix: Clause, first: int) -> bool:
    if fix.mentions and fix.mentions[0].start == first:
        return False
    # In "add call mum, no, call dad to my list" the verb belongs to the item.
    item = (
        slip.at(ADDING, slip.opening()) and not slip.mentions and not fix.at(ADDING, first) and fix.find("to|on", first)
    )
    return not (item or _repeats_item(slip, fix, first)) and fix.key(first) in _OPENS_A_REQUEST


def _repeats_item(slip: Clause, fix: Clause, first: int) -> bool:
    starts = _item_starts(slip)
    is_another_errand = fix.at(rf"(?:{v.ERRANDS})(?! it| that)", first) and any(
        re.fullmatch(v.ERRANDS, key) for key in starts
    )
    return bool(is_another_errand) or (fix.key(first) in v.VERBS and fix.key(first) in starts)


def _item_starts(slip: Clause) -> list[str]:
    """The words that the item which `slip` adds can begin with: it follows the verb or the list's name."""
    adding = slip.find(ADDING)
    starts = [adding.stop, *(found.stop for found in slip.mentions if found.start > adding.stop)] if adding else []
    return [slip.key(start) for start in starts]


def _slipped_words(slip: Clause, rest: Clause, *, renaming: bool) -> range | None:
    """The words of `slip` that `rest` takes the place of: those of the same kind."""
    head = rest.skip(v.PREPOSITIONS | v.DETERMINERS, 0)
    link = rest.key(0) if rest.key(0) in v.PREPOSITIONS else ""
    named = rest.mentions[0] if rest.mentions and rest.mentions[0].start <= head + 1 else None
    if named and named.start > head and rest.key(0) in _item_starts(slip):
        named = None  # "add find the lease to my list, no, find the rota"
    if named and not named.firm and dictation_start(slip) is not None:
        named = None  # a dictated word that happens to be a name too
    if named and (old := _same_kind(slip, named, link, renaming=renaming)):
        start = before_link(slip, old) if link else old.start - (slip.key(old.start - 1) in v.DEFINITE)
        goes_on = rest.key(named.stop) in v.INTO and old.link == ""
        return range(start, len(slip) if goes_on else old.stop)
    if rest.at(_LANGUAGE, head) and (language := slip.find(rf"(?<=in )(?:{_LANGUAGE})") or slip.find(_LANGUAGE)):
        return range(
            language.start - (head and slip.key(language.start - 1) in v.PREPOSITIONS | v.DETERMINERS),
            language.stop,
        )
    cue = None if _repeats_item(slip, rest, 0) else slip.find(rf"{v.CALLED}|as")
    adding, dictated = slip.at(ADDING, slip.opening()), dictation_start(slip)
    if cue and not link and (renaming or (not head and (dictated is None or dictated < cue.start))):
        return range(cue.stop, len(slip))
    if renaming:
        return None
    if not named and says_again(slip.keys, rest.keys):
        return range(len(slip) - len(rest), len(slip))
    if dictated is None and adding and not link and not slip.at("write", adding.start):
        into = [found for found in slip.mentions if found.link in v.INTO]
        leads = into and before_link(slip, into[0]) <= adding.stop
        says_where = any(found.link in v.INTO for found in rest.mentions)
        stop = before_link(slip, into[-1]) if into and not leads and not says_where else len(slip)
        start = into[0].stop if leads else adding.stop
        again = [place for place in range(start, stop) if slip.keys[place] == rest.key(0)]
        # One word in place of a long item corrects its last word.
        single = stop - start > 2 and (len(rest) == 1 or rest.key(1) in v.INTO)
        return range(again[-1] if again else stop - 1 if single else start, stop)
    same = {"a", "an"} if rest.key(0) in ("a", "an") else {rest.key(0)}
    if repeats := [place for place, key in enumerate(slip.keys) if key in same and place]:
        start = repeats[0 if rest.key(0) in ("a", "an") else -1]
        # "a file called x, no, a folder" keeps its name, and "a poem about x, no, a haiku" its subject.
        kept = slip.find(rf"{v.CALLED}|about|that|for|in (?:the|my|\S+\.\w+)", start + 1)
        return range(
            start, kept.start if kept and len(rest) <= 3 and slip.keys[kept.start] not in rest.keys else len(slip)
        )
    if named or link:
        return None
    # "red wine, no, white wine" ends on the word that it repeats.
    if 0 < (echo := rest.keys.index(slip.keys[-1]) if slip.keys[-1] in rest.keys else 0) < min(3, len(slip) - 1):
        return range(len(slip) - 1 - echo, len(slip))
    # In "we need tea on the list, no, coffee" the item is corrected, not the list.
    need, last = slip.find("need|want"), slip.mentions[-1] if slip.mentions else None
    if need and last and last.matches and last.link == "on" and last.stop == len(slip):
        return range(need.stop, before_link(slip, last))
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
