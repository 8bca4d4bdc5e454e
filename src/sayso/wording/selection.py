"""The paths that a deletion or a move takes. In doubt the user is asked."""

from collections.abc import Iterator

from sayso.errors import SaysoError
from sayso.phrasebook import either, say
from sayso.wording import vocabulary as v
from sayso.wording.clause import Clause
from sayso.wording.file_types import KINDS
from sayso.wording.lists import listed_with
from sayso.wording.mentions import Mention
from sayso.wording.roles import is_an_owner, is_compared_with, words_before
from sayso.wording.sparing import makes_an_exception, spared
from sayso.wording.targets import ask_which, resolve, targets
from sayso.workspace.draft import is_within, parent_of
from sayso.workspace.index import FileIndex, stem_of, words_in

_THE = r"(?: (?:the|my|our|that|this))?(?: folder)?$"
_CONTENTS = (
    r"(?:everything|all(?! of )|(?:all (?:of )?)?(?:the|my) (?:other )?(?:files|contents?|stuff|rest)|all files"
    r"|every (?:other )?file|whatever|what)(?: else)?(?:'s| is| that's| that is| that are)?"
    rf" (?:in|inside|from|of|out of|under){_THE}"
    rf"|(?<!the )(?<!my )(?<!that )(?<!this )(?<!now )(?:empty(?: out)?|clear(?: out)?|clean out){_THE}"
)
_A_RELATIVE = r"\S+ (?:that|which|who|where|mentioning|containing|holding)(?:'s)?|whichever|folder with"
_NO_OTHER_THING = KINDS.keys() | v.FUNCTION_WORDS | v.FOLDER_WORDS | {"rid", "whole", "both", "name", "contents"}


def taken(clause: Clause, among: list[Mention]) -> list[str]:
    """What a deletion or a move takes. `among` are the mentions that are `at_stake`."""
    first = among[0] if among else None
    if first and means_contents(clause, first) and len(among) == 1:
        return _contents(clause, resolve(clause, first, folders=True))
    if first and (every := _every_one(clause, first, among)):
        return every
    if first and (relation := _relation_to(clause, first)) is not None:
        return [_related_file(clause, first, relation)]
    if len(options := _rivals(clause, among)) > 1:
        language = clause.context.language
        return [clause.ask("file", say(language, "which_of", options=either(language, options)), options)]
    kept = [path for found in spared(clause) for path in found.matches]
    return [
        path
        for whole in targets(clause, among, folders=True)
        for path in (_contents(clause, whole) if any(_holds(whole, other) for other in kept) else [whole])
    ]


def means_contents(clause: Clause, mention: Mention) -> bool:
    """ "Everything in photos" and "empty photos" leave the folder itself."""
    return mention.folder and bool(clause.lead_to(mention.start).find(_CONTENTS))


def _every_one(clause: Clause, kind: Mention, among: list[Mention]) -> list[str]:
    """ "All the CSV files", if they lie in one folder and nothing else is said of them."""
    words = set(clause.keys[kind.start : kind.stop])
    if not clause.lead_to(kind.start).find("all(?: of)? (?:the|my)$") or "files" not in words or words - KINDS.keys():
        return []
    places = [found for found in clause.mentions if found.link in ("in", "from") and clause.find(v.DELETING)]
    places += [found for found in among if found is not kind]
    is_plain = all(found.folder and found.matches and found.link in ("in", "from") for found in places)
    rest = set(clause.keys[kind.stop :]) - {
        key for found in clause.mentions for key in clause.keys[found.start : found.stop]
    }
    if not is_plain or rest - v.INTO - v.DEFINITE - v.FILLERS - {"from", "folder"} or makes_an_exception(clause):
        return []
    folders = {path for found in places for path in found.matches}
    paths = [path for path in kind.matches if not folders or parent_of(path) in folders]
    return paths if len(set(map(parent_of, paths))) == 1 else []


def _rivals(clause: Clause, among: list[Mention]) -> list[str]:
    """Files that are named apart, with nothing to say which of them is to go."""
    named = [found for found in among if found.firm and len(found.matches) == 1 and not found.folder]
    if not named or set(named) <= set(listed_with(clause, named[0], among)):
        return []
    return list(dict.fromkeys(found.matches[0] for found in named))


def _relation_to(clause: Clause, landmark: Mention) -> list[str] | None:
    """The "copy" of "the copy of the lease", which is not the lease. No words, for "the file next to the lease"."""
    lead = words_before(clause, landmark)
    if lead is not None and not landmark.folder and is_an_owner(clause, landmark):
        return [clause.key(landmark.stop)]
    is_named = landmark.link in v.NAMING or (lead and lead.find("(?:that|which) is$"))
    if is_compared_with(clause, landmark) or (lead and lead.find(_A_RELATIVE) and not is_named):
        return []
    # In "the scan from before my lease", a phrase of its own has begun.
    is_a_second_phrase = lead and lead.find(r"(?:the|my|\S+'s)(?: \S+)+ (?:the|my)$") and not landmark.link
    if lead and is_a_second_phrase and not lead.find("and"):
        return []
    noun = lead and lead.find(rf"\S+ (?:of|for){_THE}")
    if not lead or not noun or lead.keys[noun.start] in _NO_OTHER_THING:
        return None
    return [key for key in lead.keys[: noun.start + 1] if key not in v.FUNCTION_WORDS | {"version"}]


def _related_file(clause: Clause, landmark: Mention, relation: list[str]) -> str:
    """The one file whose name has both, such as lease_copy.md."""
    name = words_in(stem_of(landmark.matches[0])) if landmark.matches else []
    forms = {form for word in relation for form in (word, word.removesuffix("s"))}
    related = {path for form in forms for path in clause.context.index.containing([form, *name])}
    return related.pop() if name and len(related) == 1 else ask_which(clause)


def _contents(clause: Clause, folder: str) -> list[str]:
    kept = [resolve(clause, found, folders=True) for found in clause.mentions if found in spared(clause)]
    if not kept and makes_an_exception(clause):
        return [ask_which(clause)]
    index, only_files = clause.context.index, clause.find("files|every file")
    paths = [path for path in _entries_without(folder, kept, index) if not (only_files and index.is_folder(path))]
    if not paths:
        raise SaysoError(f"{folder} has no {'other ' * bool(kept)}files; name the folder itself if you mean that.")
    return paths


def _entries_without(folder: str, kept: list[str], index: FileIndex) -> Iterator[str]:
    for path in index.entries_in(folder):
        if any(_holds(path, other) for other in kept):
            yield from _entries_without(path, kept, index)
        elif path not in kept:
            yield path


def _holds(folder: str, path: str) -> bool:
    return path != folder and is_within(path, folder)
