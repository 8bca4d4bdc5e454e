"""Which existing file or folder a request is about."""

import os
from dataclasses import replace

from sayso.errors import Refused
from sayso.phrasebook import either, say
from sayso.wording import vocabulary as v
from sayso.wording.clause import Clause
from sayso.wording.lists import listed_with
from sayso.wording.mentions import Mention, inside
from sayso.wording.sparing import MANY, spared, unspared
from sayso.workspace.draft import is_within, parent_of, suffix_of

MOST_OPTIONS = 5
_JUST_MADE = r"(?:that )?(?:you|i|we)(?:'ve)? (?:just )?(?:wrote|written|made|created|saved)"
_NOT_KEPT = r"(?<!keep )(?<!leave )(?<!not )"
_REFERS_BACK = (
    r"it|its|them|(?:him|her)(?= (?:to|in|into) )|the same$|(?:that|this)(?: one| file| folder)?"
    r"|the (?:same |last |new |whole |entire |updated |full )?(?:file(?:'s)?|folder|list|thing)"
    r"|the (?:original|result|code|contents?|(?:new|updated) version)|the one (?:that )?(?:i|you|we)|there|again"
    r"|what(?:'s| is) left|what remains"
)


def refuse_outside(clause: Clause, mention: Mention | None = None) -> None:
    for found in [mention] if mention else clause.mentions:
        if found.outside:
            raise Refused(say(clause.context.language, "outside", name=found.said, root=clause.context.index.root))


def refuse_if_elsewhere(clause: Clause, mention: Mention | None) -> None:
    """ "The lease in my home folder" is not the workspace's lease."""
    if mention and (
        link := clause.at(r"(?:that's |that is |which is )?(?:in|inside|under|on)|that's|is", mention.stop)
    ):
        place = clause.skip(v.DEFINITE, link.stop)
        for found in clause.mentions:
            if found.start == place:
                refuse_outside(clause, found)


def refers_back(clause: Clause) -> bool:
    return clause.find(_REFERS_BACK) is not None


def best(mentions: list[Mention]) -> Mention | None:
    """A spelled name beats a described one, which beats a bare word; among equals, the first."""
    return max(
        mentions,
        key=lambda found: (bool(found.path), found.firm, bool(found.matches), not found.qualifies),
        default=None,
    )


def resolve(clause: Clause, mention: Mention | None, *, folders: bool = False, implied: bool = False) -> str:
    """The path that `mention` means. With no mention, the last file if the clause refers back or `implied`."""
    context, language = clause.context, clause.context.language
    refuse_if_elsewhere(clause, mention)
    if mention is None or not (mention.firm or mention.matches):
        if context.last_source and clause.find(f"{_NOT_KEPT}the original"):
            return context.last_source
        saved_summary = context.last_tool == "summarize" and context.last_path != context.last_source
        if saved_summary and context.last_path in context.made and clause.find("the summary"):
            return str(context.last_path)
        means_folder = clause.find("(?<!to )(?<!in )(?:that|this|the) (?:same )?folder")
        if context.last_path and means_folder and suffix_of(context.last_path):
            return parent_of(context.last_path) or ask_which(clause)
        if context.earlier_path and context.last_path:
            if clause.find(f"{_NOT_KEPT}the (?:first|other|former)(?: one| file| of| i .*|$)"):
                return context.earlier_path
            if clause.find(f"{_NOT_KEPT}the (?:second|latter)(?: one| file| of|$)"):
                return context.last_path
        # Otherwise "the first one" or "the other one" is a choice that "it" cannot settle.
        is_an_item = implied and context.last_tool == "read" and clause.find("off|out")
        chooses = clause.find(f"{_NOT_KEPT}the (?:first|other|second) one") and not is_an_item
        if context.last_path and (implied or refers_back(clause)) and not chooses:
            means_a_file = not folders or (
                context.last_tool == "list" and clause.find("(?:that|only) (?:one|file|thing)")
            )
            is_a_folder = context.index.is_folder(context.last_path)
            within = context.index.files_in(context.last_path) if means_a_file and is_a_folder else []
            return within[0] if len(within) == 1 else context.last_path
        if mention is None:
            return ask_which(clause)
    refuse_outside(clause, mention if mention.matches else None)
    folders &= clause.key(mention.stop - 1) != "file"  # "the photos file" is never the whole folder
    options = mention.matches or mention.near
    if not folders and options and all(map(context.index.is_folder, options)):
        options = tuple(path for folder in options for path in context.index.files_in(folder))
    elif not folders:
        options = tuple(path for path in options if not context.index.is_folder(path))
    if context.last_path in options and clause.key(mention.start - 1) in ("that", "this"):
        options = (str(context.last_path),)
    options = inside(
        options,
        [path for other in clause.mentions if other.folder and other.link != "to" for path in other.matches],
    )
    # Whisper misspells names; a person who typed one meant it.
    sure = bool(mention.matches) or context.heard
    options = tuple(dict.fromkeys(context.moved.get(path, path) for path in options))
    if sure and len(options) == 1:
        return options[0]
    is_recent = context.last_path in context.made or clause.at(_JUST_MADE, mention.stop)
    if sure and context.last_path in options and is_recent:
        return str(context.last_path)
    if mention.path and not options and os.path.exists(context.index.root / mention.path):
        return mention.path  # in a folder that the index leaves out
    shown = options[:MOST_OPTIONS]
    if not shown:
        return clause.ask("file", say(language, "not_found", name=mention.said))
    wording = "which_of" if mention.matches else "did_you_mean"
    return clause.ask("file", say(language, wording, name=mention.said, options=either(language, shown)), shown)


def targets(clause: Clause, among: list[Mention], *, folders: bool) -> list[str]:
    """Every file in "a and b". What only says where a file is, or is to be left alone, does not count."""
    context, kept = clause.context, spared(clause)
    left_out = {found.matches[0] for found in kept if len(found.matches) == 1}
    among = unspared(clause, among)
    among = [
        replace(found, matches=tuple(path for path in found.matches if path not in left_out) or found.matches)
        for found in among
        if not (found.folder and found.link in ("in", "from", "inside", "under") and len(among) > 1)
    ]
    first = best(among)
    if not first and context.earlier_path and context.last_path and clause.find("both|(?<!of )(?:those|the) two"):
        return [context.earlier_path, context.last_path]
    if not first and clause.find(MANY) and (kept or clause.find(rf"(?:{MANY})(?: \S+)? (?:but|except|else)")):
        return [ask_which(clause)]
    if first is None or (not first.firm and refers_back(clause) and context.last_path):
        paths = [resolve(clause, None, folders=folders)]
    else:
        paths = [resolve(clause, found, folders=folders) for found in listed_with(clause, first, among)]
        if _is_listed_with_it(clause, first):
            paths.insert(0, resolve(clause, None, folders=folders))
    # Whisper writes "and" for "in", and a comma for "'s", so a folder beside its own file only says where that is.
    places = [path for path in paths if any(is_within(other, path) for other in paths if other != path)]
    left_out |= set(places if context.heard else ())
    return [path for path in dict.fromkeys(paths) if path not in left_out] or [ask_which(clause)]


def _is_listed_with_it(clause: Clause, mention: Mention) -> bool:
    """ "Bin it and the lease" takes two files."""
    verb = clause.at(rf"(?:{v.TAKING}|{v.ANY_VERB}) (?:it|that(?: one| file)?) and(?: the| my)?", clause.opening())
    return bool(verb and verb.stop == mention.start and clause.context.last_path)


def ask_which(clause: Clause) -> str:
    return clause.ask("file", say(clause.context.language, "which_file"))


def shopping_list(clause: Clause) -> str | None:
    """Where something that has run out goes, when no list is named and there is only one that fits."""
    index = clause.context.index
    lists = {path for word in ("shopping", "groceries", "grocery") for path in index.containing([word])}
    wanted = clause.find("buy|(?:out of|low on)|shopping|groceries") and clause.context.last_tool != "append"
    means_last_file = clause.context.last_path and clause.find("(?:of|in|to|on) (?:it|there|that file)")
    return lists.pop() if wanted and len(lists) == 1 and not means_last_file else None


def to_do_list(clause: Clause) -> str | None:
    """Where something is ticked off, when no list is named and there is only one that fits."""
    index = clause.context.index
    lists = {
        path for word in ("todo", "todos", "tasks", "jobs") for path in index.containing([word]) if suffix_of(path)
    }
    return lists.pop() if len(lists) == 1 and not clause.find("(?<!todo )(?<!my )(?<!the )list") else None
