"""Spells out requests that lean on the last one, or come in another form or order than plain commands."""

import re
from itertools import pairwise

from sayso.wording import vocabulary as v
from sayso.wording.clause import Clause
from sayso.wording.dictation import ADDING, SAYING, before_link, dictation_start
from sayso.wording.file_types import is_code
from sayso.wording.interruptions import MARKER
from sayso.wording.mentions import Mention

ANOTHER_PIECE = r"(?:another|a second|one)(?: one| more)?(?= (?:about|for|on|that) )"
_IRREGULAR = {"made": "make", "written": "write", "shown": "show", "found": "find", "taken": "take", "got": "get"}
_BEFORE_INFLECTED = r"(?:after|once|when) you(?:'ve| have)|after|(?:start|begin)(?: off)? by"
_WISH = r"(?:i|we)(?:'d| would)? (?:like|want|need)|(?:can|could) (?:i|we) (?:have|get)"
_ANNOUNCING = r"(?:two|three|four|a few|a couple of) (?:things|jobs|tasks)(?: for you| please)?"
_NEXT_THING = (
    r"(?:and )?(?:(?:in|inside) it )?an?"
    r"(?= (?:\S+ ){0,2}(?:(?:folder|file|script|program|page|poem|letter|speech|essay|story)(?! of )"
    r"|summary|\S+\.\w+)\b)"
)
_THERE_TOO = r"(?:(?:(?:can|should) go|goes) (?:in )?there )?(?:too|as well)(?: please)?$"
_THE_SAME_PLACE = (
    r"(?:in|to|into|under) (?:th(?:at|e) same|that) (?:section|heading|part|group|category)"
    r"|(?:in )?there(?= (?:too|as well)$)|(?:just|right|straight) (?:after|below|under) (?:it|that)$"
)
_A_SECTION = r"(?:in|to|into|under) (?:the )?(?:(?!(?:to|in|on) )\S+ ){1,2}section|under (?:the )?\S+"
_BETWEEN_ITEMS = frozenset("oh and also too please a an some of".split())
_THE_FILE_CALLED = (
    r"(?:the|my|that|a) (?:(?:text|markdown|csv|python) )?(?:file|one|document|script|folder) (?:called|named)$"
)
_TAKES_AN_OLD_FILE = r"(?:summari[sz]e|move|rename|.* (?:summary|name) of)$"
_WITH_A_FILE = r"with(?= (?:an?|two|three) (?:(?:new|empty|blank) )*(?:(?:\S+ )?files?|subfolder|\S+\.\w+))"


def as_commands(clause: Clause) -> Clause:
    clause = _plainly_named(clause)
    clause = _things_listed(clause) or _second_file(clause) or _moved_too(clause) or clause
    clause = _second_list(clause) or _more_items(clause) or clause
    return _folder_then_contents(clause) or _verbs_first(clause) or _verb_repeated(clause) or _uninflected(clause)


def _plainly_named(clause: Clause) -> Clause:
    """In "move the file called lease", the "called" gives no new name."""
    text, dictated = clause.text, dictation_start(clause) or len(clause)
    for found in reversed([found for found in clause.mentions if found.matches]):
        lead = clause.part(0, found.start).find(_THE_FILE_CALLED) if found.link in ("called", "named") else None
        if not lead or found.start >= dictated:
            continue
        before = clause.part(clause.opening(), lead.start)
        is_an_item = before.at("add|append|jot", 0) and before.key(len(before) - 1) not in v.PREPOSITIONS
        if not is_an_item and (clause.key(lead.start) in v.DEFINITE or before.at(_TAKES_AN_OLD_FILE, 0)):
            name = found.said if found.path else f"the {found.said} {clause.said(lead.start + 1, lead.stop - 1)}"
            text = text[: clause.words[lead.start].start] + name + text[clause.words[found.stop - 1].end :]
    return clause if text == clause.text else Clause(text, clause.context)


def _things_listed(clause: Clause) -> Clause | None:
    """ "Two things: a folder called x, and a poem in it" has no verbs at all."""
    first = clause.at(
        rf"(?:{_ANNOUNCING} )?(?:(?:{_WISH}) )?(?:an? )?(?:new )?folder(?= (?:{v.CALLED}) )", clause.opening()
    )
    if not first or dictation_start(rest := clause.part(first.stop)) is not None:
        return None
    items = [
        item for place in range(len(rest)) if rest.pause_before(place) == "," and (item := rest.at(_NEXT_THING, place))
    ]
    text = rest.text
    for item in reversed(items):
        where = rest.said(item.start + (rest.key(item.start) == "and"), item.stop - 1)
        text = f"{text[: rest.words[item.start].start]}then {where} make {text[rest.words[item.stop - 1].start :]}"
    return Clause(" ".join(f"make a folder {text}".split()), clause.context) if items else None


def _second_file(clause: Clause) -> Clause | None:
    """ "Make gate.txt saying shut it, and tap.txt saying turn it off" leaves out its second verb."""
    new = [found for found in clause.mentions if found.path and not found.matches and not found.folder]
    later = [found.start for found in new[1:] if clause.key(found.start - 1) == "and" and clause.at(SAYING, found.stop)]
    if not later or not new[0].start <= (dictation_start(clause) or 0) < later[0]:
        return None
    parts = (clause.part(start, stop).text for start, stop in pairwise([0, *later, len(clause)]))
    return Clause(" then create ".join(parts), clause.context)


def _moved_too(clause: Clause) -> Clause | None:
    """ "Move the lease to photos, and the rota too" names its second file last."""
    if (there := clause.find(r"(?:in )?there and")) and clause.lead_to(there.start).find("move|shift"):
        added = next((found for found in clause.mentions if 0 <= found.start - there.stop <= 1), None)
        if added and added.matches and clause.at(_THERE_TOO, added.stop):
            both = f"{clause.said(0, there.start)} {clause.said(there.stop - 1, added.stop)}"
            return Clause(f"{both} in there", clause.context)
    if len(clause.mentions) != 3 or not clause.at("move|put|shift|stick", clause.opening()):
        return None
    first, place, last = clause.mentions
    is_added = clause.at("and(?: the| my)?", place.stop) and clause.at(_THERE_TOO, last.stop)
    if not (is_added and first.matches and last.matches and place.folder) or last.link or last.start > place.stop + 2:
        return None
    return Clause(
        f"{clause.said(0, first.stop)} {clause.said(place.stop, last.stop)} {clause.said(first.stop, place.stop)}",
        clause.context,
    )


def _second_list(clause: Clause) -> Clause | None:
    """ "Take rope off the packing list and mop off the rota" leaves out its second verb."""
    verb = clause.at("take|remove|delete|cross|strike|tick|check|change|replace", clause.opening())
    lists = [found for found in clause.mentions if found.firm and found.matches and found.link in ("off", "from", "in")]
    if not verb or len(lists) != 2 or any(found.folder for found in lists) or clause.key(lists[0].stop) != "and":
        return None
    item = clause.part(lists[0].stop + 1, lists[1].start)
    is_a_request = item.key(item.opening()) in v.VERBS - v.CHORES - {"call"} or item.at(v.DELETING, item.opening())
    if is_a_request or not set(item.keys) - v.FUNCTION_WORDS or item.find("then|it|that"):
        return None
    rest = clause.part(lists[0].stop + 1).text
    return Clause(f"{clause.said(0, lists[0].stop)}, then {clause.keys[verb.start]} {rest}", clause.context)


def _more_items(clause: Clause) -> Clause | None:
    """ "Add rope to the packing list. Oh, and pegs" names its second item last."""
    verb, into = clause.at("add|put|stick|pop", clause.opening()), clause.mentions[0] if clause.mentions else None
    if not verb or not into or clause.mentions[1:] or not into.matches or not into.said.lower().endswith("list"):
        return None
    stop, more = before_link(clause, into), clause.part(into.stop)
    are_things = not set(more.keys) & (v.VERBS | v.FUNCTION_WORDS - _BETWEEN_ITEMS) and not more.find(f"{MARKER}|hurry")
    if stop <= verb.stop or into.link not in v.INTO or not (are_things and more.at("(?:oh )?(?:and|plus|also)", 0)):
        return None
    items = [item for item in re.split(r"(?i)[,.?]|\b(?:oh|and|plus|also|too|please)\b", more.text) if item.strip()]
    added = "".join(f", {item.strip()}" for item in items)
    return Clause(f"{clause.said(0, stop)}{added} {clause.said(stop, into.stop)}", clause.context)


def _verbs_first(clause: Clause) -> Clause | None:
    """Several requests that each name their file before the verb: "I'd like the lease opened and the rota read"."""
    if dictation_start(clause) is not None or clause.find(r"no|not|never|\S+n't"):
        return None
    text, found_second = clause.text, False
    asks = bool(clause.request_starts() or clause.find(_WISH))
    for found in reversed(clause.mentions):
        if not found.matches or not found.firm or found.link or not (late := _late_verb(clause, found.stop)):
            continue
        (verb, link, stop), start = late, found.start - (clause.key(found.start - 1) in v.DEFINITE)
        command = f"{verb} {clause.said(start, found.stop)} {link}".strip()
        if clause.key(start - 1) == "and" and (clause.pause_before(start - 1) or not clause.pause_before(found.stop)):
            command, found_second = f"then {command}", True
        elif wish := clause.part(0, start).find(rf"(?:{_WISH})$"):
            start = wish.start
        elif start > clause.opening() and not clause.pause_before(start):
            continue
        else:
            asks = True
        text = text[: clause.words[start].start] + command + text[clause.words[stop - 1].end :]
    return Clause(text, clause.context) if found_second and asks else None


def _late_verb(clause: Clause, place: int) -> tuple[str, str, int] | None:
    """What the words after a name ask for: a verb, the word that links its goal, and where those words end."""
    goes = clause.at("(?:goes|should go|can go) (?:in|into|to)", place)
    if goes and any(found.folder and found.start - goes.stop in (0, 1) for found in clause.mentions):
        return "move", "into", goes.stop
    if clause.key(place) == "becomes":
        return "rename", "to", place + 1
    inflected = clause.at(r"(?:(?:can|should|must|needs to) be|needs) \S+", place) or (
        clause.find(_WISH) and clause.at(r"\S+ed|read|put", place)
    )
    if inflected and (verb := _base_form(clause.key(inflected.stop - 1))):
        return verb, "", inflected.stop
    again = clause.opening(place)  # "the rota, just bin that"
    if clause.pause_before(place) == "," and clause.key(again) in v.VERBS and clause.key(again + 1) in ("it", "that"):
        return clause.keys[again], "", again + 2
    return None


def _verb_repeated(clause: Clause) -> Clause | None:
    """ "Write a stack in stack.py and a queue in queue.py" leaves out its second verb."""
    asks_for_one = clause.at(rf"do(?! (?:i|you|we) )|(?:{_WISH})(?= an? (?!empty|blank))", clause.opening())
    verb = "write" if asks_for_one else clause.key(clause.opening())
    for first, second in pairwise(found for found in clause.mentions if _is_written(found, verb)):
        link = clause.at("and(?: also)?|plus", first.stop)
        is_another = link and first.link == "in" and clause.at(ANOTHER_PIECE, link.stop) and not is_code(first.said)
        if link and verb in v.VERBS and first.link and first.link == second.link and not is_another:
            between = set(clause.keys[link.stop : second.start])
            if between - v.FUNCTION_WORDS and not between & (v.VERBS - {"sort", "search", "list"} | {"then"}):
                rest = clause.part(link.stop).text
                return Clause(f"{clause.said(0, first.stop)}, then {verb} {rest}", clause.context)
    return None


def _is_written(found: Mention, verb: str) -> bool:
    is_new_prose = verb in ("write", "draft", "compose") and not found.matches and found.link in ("as", "in")
    return bool(found.path and (is_code(found.path) or is_new_prose))


def _folder_then_contents(clause: Clause) -> Clause | None:
    """ "A folder with a file" is two requests."""
    folder = clause.find(r"folder|directory")
    if not folder or any(found.start <= folder.start for found in clause.mentions):
        return None
    if moved := clause.find(r"with (?:\S+ ){1,3}(?:moved|put) (?:in|into|inside) it", folder.stop):
        things = clause.said(moved.start + 1, moved.stop - 3)
        rest = clause.part(moved.stop - 2).text
        return Clause(f"{clause.said(0, moved.start)}, then move {things} {rest}", clause.context)
    holding = clause.find(_WITH_A_FILE, folder.stop)
    if not holding or holding.start > folder.stop + 4 or (dictation_start(clause) or len(clause)) <= holding.stop:
        return None
    contents = clause.said(holding.stop)
    if not clause.find(rf"(?:and|then) (?:{v.ANY_VERB})", holding.stop):
        contents = re.sub(r"(?<=\w) (?:in it|inside(?: it)?)(?=,? and an? )", "", contents)  # it would end the list
    return Clause(f"{clause.said(0, holding.start)}, then in it create {contents}", clause.context)


def _uninflected(clause: Clause) -> Clause:
    """ "Once you've read it, bin it" and "do you mind reading it and binning it", with their verbs as commands."""
    first = clause.opening()
    lead = clause.at(_BEFORE_INFLECTED, first)
    start = lead.stop if lead else first
    if not (verb := _base_form(clause.key(start))) or not (lead or clause.key(first - 1) == "mind"):
        return clause
    if dictation_start(clause) is not None:
        return clause
    for place in range(start + 2, len(clause)):
        joint = clause.at(r"(?:(?:and|then) )+(?:(?:finish|end)(?: up| off)? by )?\S+ing", place)
        if joint and (second := _base_form(clause.key(joint.stop - 1))):
            rest = f"{second} {clause.part(joint.stop).text}"
        elif lead and clause.pause_before(place) and clause.key(clause.opening(place)) in v.VERBS:
            rest = clause.part(place).text
        elif lead and clause.pause_before(place) and clause.key(place) == "next":
            rest = clause.part(place + 1).text
        else:
            continue
        return Clause(f"{verb} {clause.said(start + 1, place)}, then {rest}", clause.context)
    return clause


def _base_form(word: str) -> str | None:
    stem = _IRREGULAR.get(word) or re.sub("(?:ed|ing)$", "", word)
    return next((form for form in (stem, f"{stem}e", stem[:-1] * (stem[-1:] == stem[-2:-1])) if form in v.VERBS), None)


def in_order(clause: Clause) -> Clause:
    """ "Delete it, but read it first" and "before you delete it, read it", in the order that they are to be done."""
    first = clause.opening()
    if later := clause.at("before you", first):
        after_names = [found.stop for found in clause.mentions if found.path and clause.key(found.stop) in v.VERBS]
        turn = min((place for place in clause.request_starts() + after_names if place > later.stop + 1), default=None)
        if turn and clause.key(later.stop) in v.VERBS and clause.part(later.stop, turn).mentions:
            # A closing "then delete it" says the later request again, and its "it" must not mean anything newer.
            again = clause.find(rf"(?:(?:and|then|go|ahead) )+{clause.key(later.stop)} it$", turn)
            return _swapped(clause.part(later.stop, turn), clause.part(turn, again.start if again else None))
    elif (but := clause.find("but(?= first )|but(?= .* first$)")) and clause.key(first) in v.VERBS:
        sooner = clause.part(clause.opening(but.stop), len(clause) - (clause.keys[-1] == "first"))
        if sooner.key(0) in v.VERBS and dictation_start(clause) is None:
            return _swapped(clause.part(first, but.start), sooner)
    elif (sooner_one := clause.find("(?<!and )after you", first + 2)) and clause.key(first) in v.VERBS:
        is_one_sentence = not clause.pause_before(sooner_one.start) and not clause.find("then")
        if is_one_sentence and clause.key(sooner_one.stop) in v.VERBS and dictation_start(clause) is None:
            leading = clause.part(first, sooner_one.start)
            if leading.mentions and leading.mentions[-1].stop == len(leading) and not leading.at(ADDING, 0):
                return _swapped(leading, clause.part(sooner_one.stop))
    elif (last := clause.find("and(?!.* (?:and|then) ) .* afterwards$")) and dictation_start(clause) is None:
        return Clause(
            f"{clause.said(0, last.start)}, then {clause.said(last.start + 1, last.stop - 1)}", clause.context
        )
    return clause


def _swapped(later: Clause, sooner: Clause) -> Clause:
    words, pronoun = sooner.said(0), sooner.find("it")
    if pronoun and later.mentions:
        words = f"{sooner.said(0, pronoun.start)} the {later.mentions[0].said} {sooner.said(pronoun.stop)}".strip()
    return Clause(f"{words}, then {later.said(0)}", later.context)


def completed(clause: Clause) -> Clause:
    """ "The budget too" is the last command again, for another file."""
    context = clause.context
    if context.last_tool in ("write_text", "write_code"):
        return _as_another_piece(clause)
    if context.last_tool == "append":
        return _in_the_same_place(clause) or _as_another_item(clause)
    if context.last_tool in ("read", "open", "summarize", "list") and (other := _the_other_file(clause)):
        return other
    if context.last_tool not in ("move", "delete", "read", "open", "summarize", "edit") or len(clause.mentions) != 1:
        return clause
    named = clause.mentions[0]
    around = set(clause.keys[: named.start] + clause.keys[named.stop :]) - v.FILLERS - v.DEFINITE
    says_again = clause.find(r"^(?:oh )?(?:and|now|also)|too|as well|same|what about|how about")
    if not says_again or around - set("as same do for with to what how about thing treatment likewise".split()):
        return clause
    return _last_command_for(named, clause)


def _the_other_file(clause: Clause) -> Clause | None:
    """ "No, I meant the rota" is the last command again. After a change it would not take that back."""
    named = clause.mentions[0] if len(clause.mentions) == 1 else None
    if not named or clause.skip(v.FILLERS, named.stop) < len(clause):
        return None
    is_meant = clause.at(rf"(?:(?:{MARKER}|oh|um|uh) )+(?:the |my )?{re.escape(clause.keys[named.start])}", 0)
    return _last_command_for(named, clause) if is_meant else None


def _last_command_for(named: Mention, clause: Clause) -> Clause:
    context = clause.context
    last = Clause(context.last_command, context)
    old = next((found for found in last.mentions if found.path or found.firm), None)
    if old is None or not named.matches:
        return clause
    start = old.start - (last.key(old.start - 1) in v.DEFINITE)
    return Clause(f"{last.said(0, start)} the {named.said} {last.said(old.stop)}".strip(), context)


def _in_the_same_place(clause: Clause) -> Clause | None:
    """ "Same list, oil the gate" and "add oil in the same section" lean on the last addition."""
    lead = clause.at("same (?:list|file)(?: again)?", clause.opening())
    if lead and clause.pause_before(lead.stop) and not clause.part(lead.stop).find(f"^(?:{ADDING}|{v.REMOVING})|off"):
        return Clause(f"add to it: {clause.part(lead.stop).text}", clause.context)
    same = clause.find(_THE_SAME_PLACE)
    if not same or dictation_start(clause) is not None or not clause.find(ADDING):
        return None
    last = Clause(clause.context.last_command, clause.context)
    section = last.find(_A_SECTION)
    place = last.said(section.start, section.stop) if section else ""
    return Clause(f"{clause.said(0, same.start)} {place} {clause.said(same.stop)}".strip(), clause.context)


def _as_another_item(clause: Clause) -> Clause:
    """After "add rope to the packing list", "clean the tent to the to-do list" leaves out its "add"."""
    start = clause.opening()
    # "On" may also say where a tool is to work, as in "fix the date on the to-do list".
    links = "to|onto|on" if clause.at(v.ERRANDS, start) else "to|onto" if clause.key(start) in v.CHORES else ""
    place = links and clause.find(
        rf"(?:{links}) (?:the|my|our) (?:\S+ ){{0,2}}(?:list|to-?dos?)(?: please)?$", start + 2
    )
    names_more = place and any(found.path for found in clause.mentions if found.start < place.start)
    if not place or names_more or clause.key(start + 1) in v.PRONOUNS or clause.find("and|then", start):
        return clause
    return Clause(f"add {clause.part(start).text}", clause.context)


def _as_another_piece(clause: Clause) -> Clause:
    """After "write a sonnet about rain", "another about snow in snow.txt" is a sonnet too."""
    another = clause.at(ANOTHER_PIECE, clause.opening())
    last = Clause(clause.context.last_command, clause.context)
    subject = last.find("about|for|on|that", last.opening() + 2)
    if not another or not subject or not any(found.path and not found.matches for found in clause.mentions):
        return clause
    return Clause(f"{last.said(last.opening(), subject.start)} {clause.part(another.stop).text}", clause.context)


def added_to_its_kind(clause: Clause) -> Clause:
    """ "New pupil: Rosa, grade 4" goes to pupils.csv."""
    if not (
        new := re.fullmatch(
            r"(?i)(?:(?:add|log|record) (?:an?|another)(?: new)?|new) (\w+)[,:] (.+)",
            clause.part(clause.opening()).text,
        )
    ):
        return clause
    index = clause.context.index
    paths = [path for ending in ("s", "es") for path in index.named(new[1] + ending) if not index.is_folder(path)]
    return Clause(f'Add to "{paths[0]}": {new[2]}', clause.context) if len(paths) == 1 else clause
