"""What a new file or folder is called, and where it goes."""

import re

from sayso.wording import vocabulary as v
from sayso.wording.clause import Clause
from sayso.wording.dictation import before_link
from sayso.wording.file_types import KINDS, LANGUAGE_PHRASES, LANGUAGE_WORDS, SUFFIXES, is_code
from sayso.wording.mentions import LONGEST_NAME_WORDS, Mention, locates
from sayso.wording.sparing import spared
from sayso.wording.targets import refuse_outside, resolve
from sayso.workspace.draft import join, parent_of, suffix_of

SAVING_A_COPY = (
    rf"(?:(?:save|store|put|write) (?:the \S+(?: version)?|an? (?:\S+ )?copy)|{v.SAVING}|save) (?:as|to|in|into|under)"
)
_ASKS_TO_SAVE = (
    rf"(?:save|store) (?:{v.THE_RESULT}|as|to|in|under|the \S+$)|(?:and|then) save|saved"
    r"|(?:to|in|into|as) (?:a|an) (?:\S+ ){0,2}(?:file|document)|(?:create|make) (?:me )?(?:a|an) (?:\S+ ){0,2}file"
    rf"|keep a copy|to disk|{v.SAVING} (?:in|into|under)(?= (?:\S+ ){{0,3}}folder)"
)
_DECLINES_TO_SAVE = (
    r"(?:don't|do not|no need to|without|not|skip|forget) (?:\S+ ){0,2}(?:save|saving|store)(?!.* save )"
)
_ONLY_REFERRED_TO = (
    r"(?:(?:reply|response|answer|respond|sequel|rebuttal|follow-up|similar|alternative|introduction|guide|changes"
    r"|companion(?: piece)?|according|compared|refer\S*|relat\S+) to|such as|same (?:\S+ )?as|as \S+ as)(?: the| my)?$"
)
_WHAT_THE_CODE_DOES = (
    rf"an? (?:\S+ ){{0,2}}(?:script|program|function) (?:that|which|to)(?!.* (?:{v.SAVING}|saved?|{v.CALLED}) )"
)
_WORKING_ON_FILES = r"(?:that|which) .* files? in(?: the| my)?$"
_OF_A_CAREER = r"(?:developer|programmer|engineer)s?|role|meetup|conference"
_IN_NEED_OF = r"needs?|wants|should have|could (?:really )?(?:use|do with)|missing|lacks|(?:crying out|asking) for"
NEXT_TO = (
    r"next to|beside|alongside|(?:in|into|to) (?:the )?(?:same )?(?:place|folder|directory)"
    r" (?:as|like|with|where|(?:that|which) (?:has|holds|contains))"
)
_FROM_HERE = r"workspace|sandbox|parent|outside|up|above|higher"
TOP_FOLDER = r"(?:main|top|root|workspace) folder|(?:current|working) (?:folder|directory)"
_GENERIC = v.FUNCTION_WORDS | v.VERBS | frozenset(KINDS) | v.FOLDER_WORDS | frozenset(
    "function class method simple small quick little short basic given takes take returns return checks "
"finds prints computes calculates something thing way help using use two empty blank same version "
"works know somewhere fine whatever mind anything going gonna time things piece".split()
)  # fmt: skip
_NOT_TELLING = (_GENERIC - {"sort", "search", "list", "toss", "strike"}) | LANGUAGE_WORDS | {"shell"}


def language_suffix(clause: Clause) -> str | None:
    """The suffix of the programming language named. "in Go" outranks what the code merely deals with."""
    found = [(span, suffix) for phrase, suffix in LANGUAGE_PHRASES.items() if (span := clause.find(phrase))]
    found = [(span, suffix) for span, suffix in found if not clause.at(_OF_A_CAREER, span.stop)]
    # In "using Ruby gems, in Go" the first one only describes the noun after it.
    alone = v.FUNCTION_WORDS | {""}
    ranked = sorted(
        found, key=lambda pair: not (clause.pause_before(pair[0].stop) or clause.key(pair[0].stop) in alone)
    )
    stated = [
        suffix
        for span, suffix in ranked
        if clause.key(span.start - 1) in ("in", "using", "use") and suffix not in ("csv", "json")
    ]
    if clause.find(r"function|script|program|class|parser|scraper|converter"):
        found = [
            (span, suffix)
            for span, suffix in found
            if suffix not in ("html", "csv", "json", "yaml", "toml", "xml", "css")
        ]
    return next(iter(stated + [suffix for _, suffix in found]), None)


def kind_suffix(clause: Clause) -> str | None:
    """The suffix for "a markdown file" or "as CSV"."""
    if dotted := clause.find(r"\.(?:txt|md|csv|json|py|js|html)"):
        return clause.keys[dotted.start][1:]
    if clause.find("markdown"):
        return "md"
    if clause.find("(?:text|txt) (?:file|document)|plain text"):
        return "txt"
    return (
        language_suffix(clause)
        if clause.find(
            r"(?:a|an|empty|blank|new) \S+ file|(?:empty|blank) (?:csv|style ?sheet|web ?page)|as (?:json|csv|html)"
        )
        else None
    )


def name_at(clause: Clause, start: int) -> str | None:
    """The name that begins at `start`: "tax returns please" gives tax_returns."""
    start = stop = clause.skip(v.HESITATIONS | {"just", "maybe"}, start)
    while stop < min(len(clause), start + LONGEST_NAME_WORDS):
        key = clause.keys[stop]
        leads_a_name = stop == start and key in ("my", "new", "to", "about", "a") and clause.key(stop + 1) not in KINDS
        if (key in v.FUNCTION_WORDS and not leads_a_name) or key in v.FOLDER_WORDS or key == "file":
            break
        next_request = key in v.VERBS and any(found.start in (stop + 1, stop + 2) for found in clause.mentions)
        if clause.at("(?<=folder )more|next to|beside|alongside", stop):
            break
        if stop > start and (
            next_request or clause.at(rf"(?:one|another) (?:{v.CALLED})|real quick|(?:we|you|they)'\S+", stop)
        ):
            break
        stop += 1
        if clause.pause_before(stop):
            break
    words = [word.text for word in clause.words[start:stop]]
    if (
        not words
        or (words[0].lower() == "a" and len(words) > 1)
        or words[0].lower() in ("whatever", "anything", "something")
    ):
        return None
    name = ("" if len(words) > 2 and all(len(word) == 1 for word in words) else "_").join(words)
    return name.lower() if clause.context.heard else name


def called(clause: Clause, cue: str = v.CALLED) -> str | None:
    """The name after the last "called" or "call it"."""
    name, start = None, 0
    while span := clause.find(cue, start):
        name, start = name_at(clause, span.stop) or name, span.stop
    return name


def folder_for(clause: Clause, *, made_here: bool = True) -> str:
    """The folder that something new should go in, or "" for the top of the workspace."""
    new = clause.find(
        r"(?:in|into|to|inside|under) (?:a|the) (?:new )?(?:top.level )?(?:sub)?(?:folder|directory) (?:called|named)"
    )
    name = name_at(clause, new.stop) if made_here and new else None
    if new and name:
        parents = [found for found in clause.mentions if found.start > new.stop and found.folder and found.matches]
        if parents and parents[0].link in ("in", "inside", "under"):
            return join(resolve(clause, parents[0], folders=True), name)
    holder = folder_in_need(clause)
    # In "the tools folder under work", the one that lies deeper is meant.
    for found in sorted(clause.mentions, key=lambda found: (-"".join(found.matches[:1]).count("/"), -found.start)):
        if holder and locates(found, holder):
            continue
        is_worked_on = not found.matches and clause.part(0, found.start).find(_WORKING_ON_FILES)
        if (found.outside or is_worked_on) and _is_only_spoken_of(clause, found):
            continue
        if (
            not found.outside
            and clause.key(found.start - 1) in ("a", "an", "any")
            and clause.key(found.stop - 1) not in v.FOLDER_WORDS
        ):
            continue  # "the files in a project" speaks of no folder here
        if found.folder and found.matches and clause.lead_to(found.start).find(r"sub\S+ of(?: the| my)?$"):
            return resolve(clause, found, folders=True)
        if (found.folder and found.link in v.INTO | {"called", "named"}) or (found.outside and not found.path):
            refuse_outside(clause, found)
            if found.link in v.INTO and (found.matches or (found.near and clause.context.heard)):
                return resolve(clause, found, folders=True)
            if found.link in v.INTO and clause.at(TOP_FOLDER, found.start):
                return ""
            if found.link in v.INTO and found.firm:
                return found.path or name_at(clause, found.start) or ""
    if made_here and new:
        return name or ""
    if made_here and (new := clause.find(r"(?:in|into|to|inside|under) (?:a|an)(?: new)?(?= (?:\S+ ){1,2}folder)")):
        return name_at(clause, new.stop) or ""
    if holder:
        return resolve(clause, holder, folders=True)
    if neighbour := next((found for found in clause.mentions if is_a_neighbour(clause, found)), None):
        return parent_of(resolve(clause, neighbour))
    last, last_folder = clause.context.last_path, clause.context.last_folder
    if last_folder and clause.find("the new folder|the folder (?:that )?(?:you|i|we)|(?:give|gets?) it a subfolder"):
        return last_folder
    if last and clause.find("(?:next to|beside|alongside) (?:it|that)"):
        return parent_of(last)
    if last and suffix_of(last) and clause.find(r"(?:that|the same) (?:same )?(?:folder|directory)|the folder$"):
        return parent_of(last) or last_folder
    if (
        last
        and last_folder
        and parent_of(last) == last_folder
        and clause.find(
            "(?:in|into) there|also in(?:side)? it|(?:there|in it|into it) (?:too|as well)"
            "|it (?:contains|holds)|what's in(?: it|side)"
        )
    ):
        return last_folder
    if (
        last
        and not suffix_of(last)
        and clause.find(
            r"(?:in|into|inside|to|under|within) (?:it|there|that|this|the folder|the same$)|inside|there|in$|^give it"
            r"|in(?= to \S+ (?:it|them) )"
        )
    ):
        return last
    return ""


def folder_in_need(clause: Clause) -> Mention | None:
    """The folder in "give photos a readme" and in "the photos folder needs a pets folder"."""
    first = next((found for found in clause.mentions if found.folder and found.matches), None)
    if not first or first.link or clause.at("this project", first.start - 1):
        return None
    is_given = clause.part(0, first.start).find("give(?: the| my)?$") and clause.at("an?", first.stop)
    needs = clause.find(rf"(?:{_IN_NEED_OF}) (?:an?|its own)", first.stop)
    return first if is_given or needs else None


def is_a_neighbour(clause: Clause, file: Mention) -> bool:
    """ "Next to the lease" only says which folder."""
    is_a_file = file.firm and file.matches and not file.folder
    return bool(is_a_file and clause.lead_to(file.start).find(f"(?:{NEXT_TO})(?: the| my| our)?$"))


def _is_only_spoken_of(clause: Clause, place: Mention) -> bool:
    """In "a script that sorts my downloads", the place is what the code works on, not where it goes."""
    before = clause.part(0, place.start)
    if before.find(rf"{v.SAVING}|saved?|stored?|^put") or clause.part(place.start, place.stop).find(_FROM_HERE):
        return False
    if place.link not in v.INTO | v.NAMING:
        return True
    link = before_link(clause, place)
    if clause.pause_before(link) or any(found.path and found.stop == link for found in clause.mentions):
        return False
    return bool(before.find(r"that|which|to(?= \S+ \S+)|about|for"))


def saved_as(clause: Clause) -> Mention | None:
    """The file that content should be written to, as against one that it is made from."""
    # In "a script called log.py that adds a line to lease.md", the lease is only what it works on.
    has_a_name = any(found.path and not found.matches and found.link in v.NAMING | {"in"} for found in clause.mentions)
    for found in reversed(clause.mentions):
        if found.folder or _is_no_destination(clause, found):
            continue
        after_saving = clause.part(max(0, found.start - 7), found.start).find(
            rf"(?:{v.SAVING}|save) (?:to|in|into|as|on|under)"
        )
        if (found.link in v.NAMING and found.path) or (after_saving and found.link in v.INTO | v.NAMING and found.firm):
            return found
        if found.outside and found.link in v.INTO | {"at"}:
            if not _is_only_spoken_of(clause, found):
                return found
        elif found.path and found.link in ("to", "into") and not (found.matches and has_a_name):
            return found
        if found.path and not found.matches and not found.outside and found.link not in ("of", "for", "from", "about"):
            return found
    return None


def _is_no_destination(clause: Clause, file: Mention) -> bool:
    """A mere "to" or "as" before a file must not lead to its being written over."""
    if file.matches and (file in spared(clause) or clause.lead_to(file.start).find(_ONLY_REFERRED_TO)):
        return True
    is_data = suffix_of(file.said)[1:] in SUFFIXES and not is_code(file.said) and not file.outside
    deeds = clause.part(0, file.stop).find(_WHAT_THE_CODE_DOES) if is_data else None
    is_worked_on = deeds and not any(word.pause for word in clause.words[deeds.start : file.start])
    return bool(is_worked_on or is_a_neighbour(clause, file))


def copy_cue(clause: Clause) -> range | None:
    """The "save it as" of "translate the lease and save it as pacht.md", if a file of its own follows."""
    start, cue = 0, clause.find(r"as(?= \S+\.\w+$)") if clause.at(v.CONVERTING, clause.opening()) else None
    while later := clause.find(SAVING_A_COPY, start):
        start, cue = later.stop, later
    if not cue:
        return None
    place = clause.part(cue.stop)
    is_new = any(found.path and not found.folder and not found.matches for found in place.mentions)
    is_named = clause.at(r"(?:save|store) (?:\S+ ){0,3}as(?! it is| is| well)", cue.start)
    return cue if is_new or is_named or place.at(r"an? (?:\S+ ){0,2}file", 0) else None


def destination(
    clause: Clause, suffix: str, *, always: bool, found: Mention | None = None, stem: str = ""
) -> str | None:
    """Where to write. Unless `always`, only if the words ask for a file. `stem` serves if they give no name."""
    if clause.find(_DECLINES_TO_SAVE) and not always:
        return None
    found = found or saved_as(clause)
    for place in clause.mentions:
        if place.outside and clause.lead_to(place.start).find(rf"{v.SAVING} (?:to|in|into|under|at)$"):
            refuse_outside(clause, place)
    if found:
        refuse_outside(clause, found)
    asked = (
        always
        or found
        or clause.find(_ASKS_TO_SAVE)
        or (clause.find(rf"{v.SAVING} (?:in|into)") and folder_for(clause))
    )
    if not asked:
        return None
    folder = folder_for(clause)
    if found and found.path:
        return found.path if "/" in found.path else join(folder, found.path)
    if found and found.matches and found.link not in v.NAMING:
        return resolve(clause, found)
    name = called(clause, rf"{v.CALLED}|(?:{v.SAVING}|save) (?:\S+ ){{0,3}}?as")
    if name is None or name == folder or name.lower() in KINDS.keys() - {"notes", "list"}:
        name = stem or invented_stem(clause) or "untitled"
    return join(folder, name if suffix_of(name) else f"{name}.{suffix}")


def invented_stem(clause: Clause) -> str:
    """Up to three telling words of the request from its verb on."""
    verb = clause.find(r"write|create|make|generate|build|draft|compose|code|need|want|like|give")
    folders = {place for found in clause.mentions if found.folder for place in range(found.start, found.stop)}
    telling = [
        word
        for place in range(verb.stop if verb else 0, len(clause))
        if place not in folders and clause.keys[place] not in _NOT_TELLING
        for word in re.findall(r"[^\W_]{2,}", clause.keys[place])[:1]
    ]
    return "_".join(list(dict.fromkeys(telling))[:3])[:60]
