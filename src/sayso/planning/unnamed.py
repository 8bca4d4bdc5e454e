"""Settles the file of a request that only says what is in it, as in "change the locker code to 4471"."""

import re
from collections.abc import Sequence

from sayso.cancel import Cancel
from sayso.phrasebook import say
from sayso.tools.tool import Step
from sayso.tools.writing.entries import entries, entries_told_of, entries_with
from sayso.tools.writing.lookup import Note, hits, notes_with
from sayso.tools.writing.outline import LIST_MARKER, stems
from sayso.tools.writing.ticking import points_back, ticking_verb, to_be_ticked
from sayso.wording import vocabulary as v
from sayso.wording.clause import Clause, Context, Unclear
from sayso.wording.dictation import dictation_start
from sayso.wording.file_types import is_code
from sayso.wording.mentions import Mention
from sayso.workspace.draft import Draft

_CHANGING = (
    r"(?i)(?:(?:change|update|correct|switch|set|push|bump|raise|lower) (?P<to>.+?)(?: up| down| back| over)? to "
    r"|(?:swap|replace) (?P<swap>.+?) (?:for|with) |mark (?P<mark>.+?) as |put (?P<by>.+?) (?:up|down) (?:to|by) )"
)
# People say "the gate code" of a line that only says "Gate: 4471".
_UNWRITTEN = stems("code number time date day price amount name contact value line entry row bill phone")
_KEY = "the file that holds it"
_A_NEW_ONE = r"(?i)(?:add (?:an?|another)(?: new)?|new) (\w+)[,:] (.+)"


def with_its_file(clause: Clause) -> Clause:
    """The request with the file that the user has agreed to, or that is named after what is added."""
    if not (path := clause.context.answers.get(_KEY)):
        return _added_to_its_kind(clause) or clause
    if any_list := _any_list(clause):
        return Clause(f'{clause.said(0, any_list.start)} "{path}" {clause.part(any_list.stop).text}', clause.context)
    return Clause(f'In "{path}", {clause.text}', clause.context)


def ask_about_its_file(steps: Sequence[Step], context: Context, cancel: Cancel) -> None:
    """Raises `Unclear` if one other file has what is to change.

    A file's text must never add or redirect a step, so it only leads to a question, and the user's answer to the step.
    """
    if len(steps) == 1 and steps[0].tool in ("chat", "edit") and not context.answers:
        paths = _holders(Clause(steps[0].request, context), cancel)
        if len(paths) == 1 and paths[0] != steps[0].path:
            raise Unclear("file", _KEY, say(context.language, "is_it_in", path=paths[0]), paths)


def _any_list(clause: Clause) -> Mention | None:
    return next((found for found in clause.mentions if found.said.lower() == "list"), None)


def _holders(clause: Clause, cancel: Cancel) -> list[str]:
    context = clause.context
    is_about_the_reply = context.text_is_latest and context.last_tool != "chat"
    if context.language != "en" or is_about_the_reply or is_code(context.last_path or "") or clause.only_forbids():
        return []
    named = [found for found in clause.mentions if found is not _any_list(clause)]
    if any(found.path or found.outside or (found.firm and found.link) for found in named) or dictation_start(clause):
        return []
    draft = Draft(context.index.root, cancel)
    if (verb := ticking_verb(clause)) is not None:
        is_an_order = verb == clause.opening() or clause.pause_before(verb) or clause.key(verb - 1) in v.FILLERS
        said = to_be_ticked(clause, verb, "")
        return _with_the_item(said, clause.said(0, verb), "] ", clause, draft) if is_an_order else []
    if strike := re.search(rf"(?i)\b(?:{v.REMOVING}|get) (.+?) (?:off|from) the list\b", clause.text):
        return _with_the_item(strike[1], clause.text[: strike.start()], "", clause, draft)
    return _with_the_value(clause, draft)


def _added_to_its_kind(clause: Clause) -> Clause | None:
    """ "New pupil: Rosa, grade 4" goes to pupils.csv."""
    if not (new := re.fullmatch(_A_NEW_ONE, clause.part(clause.opening()).text)):
        return None
    index = clause.context.index
    paths = [path for ending in ("s", "es") for path in index.named(new[1] + ending) if not index.is_folder(path)]
    return Clause(f'Add to "{paths[0]}": {new[2]}', clause.context) if len(paths) == 1 else None


def _with_the_value(clause: Clause, draft: Draft) -> list[str]:
    """The files where one entry has every word of what is to change."""
    change = re.match(_CHANGING, clause.part(clause.opening()).text)
    said = next(filter(None, change.groups())) if change else ""
    wanted = stems(said) - _UNWRITTEN
    if not wanted or all(stem.isdigit() for stem in wanted):
        return []
    found = hits(said, notes_with(said, draft, clause.context.index))
    return list(
        {
            hit.note.path
            for hit in found
            if wanted <= hit.words and hit.own and _is_a_fact(hit.note, hit.entry.places.start)
        }
    )


def _is_a_fact(note: Note, place: int) -> bool:
    """A to-do that reads "set the alarm" is not what "set the alarm to seven" is about."""
    line = note.lines[place]
    marker = LIST_MARKER.match(line)
    return line[marker.end() if marker else 0 :].partition(" ")[0].lower() not in v.VERBS | {"switch", "turn"}


def _with_the_item(said: str, remark: str, mark: str, clause: Clause, draft: Draft) -> list[str]:
    """The lists that best have the item, on a line with `mark`. The remark before the request says what "it" is."""
    words, counts = remark if points_back(said) else said, {}
    for path, lines in notes_with(words, draft, clause.context.index):
        items = [entry for entry in entries(lines, path, nested=True) if mark in lines[entry.places.start]]
        found = entries_told_of(lines, items, remark, said) if points_back(said) else entries_with(lines, items, said)
        if found:
            counts[path] = len(stems(words) & stems("".join(entry.text(lines) for entry in found)))
    most = max(counts.values(), default=0)
    return [path for path, count in counts.items() if count == most]
