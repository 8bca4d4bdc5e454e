"""Offers the file for a change that only says what is in it, as in "change the locker code to 4471"."""

import re

from sayso.cancel import Cancel
from sayso.phrasebook import say
from sayso.planning.planner import Plan, Planner
from sayso.tools.tool import Step
from sayso.tools.writing.entries import LABELLED, entries, entries_told_of, entries_with
from sayso.tools.writing.lookup import Hit, hits, notes_with
from sayso.tools.writing.outline import item_text, stems
from sayso.tools.writing.ticking import points_back, ticking_verb, to_be_ticked
from sayso.wording import vocabulary as v
from sayso.wording.clause import Clause, Context, Unclear
from sayso.wording.dictation import dictation_start
from sayso.wording.file_types import is_code
from sayso.wording.repairs import repaired
from sayso.workspace.confinement import confine
from sayso.workspace.draft import Draft

_CHANGING = (
    r"(?i)(?:(?:change|update|correct|switch|set|push|bump|raise|lower) (?P<to>.+?)(?: up| down| back| over)? to "
    r"|(?:swap|replace) (?P<swap>.+?) (?:for|with) |mark (?P<mark>.+?) as |put (?P<by>.+?) (?:up|down) (?:to|by) )"
)
# People say "the gate code" of a line that only says "Gate: 4471".
_UNWRITTEN = stems("code number time date day price amount name contact value line entry row bill phone")
_NEWS = (
    r"update|change|correct|amend|switch|fix (?:it|that)|instead|actually|(?:is|are|\S+'s)(?: \S+){0,4} now|any ?more"
    r"|(?:has|got) a new|changed|moved|gone (?:up|down)|should be|put \S+ down as|take (?:\S+ ){1,2}(?:off|out)"
    r"|add (?:it|that) to"
)
_KEY = "the file that holds it"


def plan_or_offer(planner: Planner, words: str, context: Context, cancel: Cancel) -> Plan:
    """Raises `Unclear` in place of a plan that would miss the one file which has what is to change.

    A file's text must never add or redirect a step, so it only leads to a question, and the user's answer to the step.
    """
    if path := context.answers.get(_KEY):
        return Plan((Step("edit", confine(context.index.root, path), request=words),))
    try:
        plan = planner.plan(words, context, cancel)
    except Unclear as unclear:
        if unclear.topic == "file" and not unclear.options:
            _offer(Clause(words, context), None, cancel)
        raise
    step = plan.steps[0]
    if len(plan.steps) == 1 and step.tool in ("chat", "edit") and step.request:
        _offer(Clause(words, context), step.path, cancel)
    return plan


def _offer(clause: Clause, planned: str | None, cancel: Cancel) -> None:
    context = clause.context
    is_about_the_reply = context.text_is_latest and context.last_tool != "chat"
    if context.language != "en" or context.answers or is_about_the_reply or is_code(planned or context.last_path or ""):
        return
    named = [found for found in clause.mentions if found.said.lower() != "list"]
    if any(found.path or found.outside or (found.firm and found.link) for found in named) or dictation_start(clause):
        return
    meant = None if clause.only_forbids() or clause.find("then") else repaired(clause)
    paths = _holders(meant, Draft(context.index.root, cancel)) if meant else []
    if len(paths) == 1 and paths[0] != planned:
        raise Unclear("file", _KEY, say(context.language, "shall_i_change", path=paths[0]), paths)


def _holders(clause: Clause, draft: Draft) -> list[str]:
    if (verb := ticking_verb(clause)) is not None:
        is_an_order = verb == clause.opening() or clause.pause_before(verb) or clause.key(verb - 1) in v.FILLERS
        said = to_be_ticked(clause, verb, "")
        return _with_the_item(said, clause.said(0, verb), "] ", clause, draft) if is_an_order else []
    if strike := re.search(rf"(?i)\b(?:{v.REMOVING}|get|get rid of) (.+?) (?:off|from) the list\b", clause.text):
        return _with_the_item(strike[1], clause.text[: strike.start()], "", clause, draft)
    return _with_the_value(clause, draft) or _with_the_news(clause, draft)


def _with_the_news(clause: Clause, draft: Draft) -> list[str]:
    """The files where one entry has most of the words of "Ann's rent is 400 now", and at least two."""
    is_a_question = "?" in clause.text and not clause.find("(?:can|could|would|will) you")
    if is_a_question or clause.key(clause.opening()) in v.QUESTION_WORDS or not clause.find(_NEWS):
        return []
    found = [hit for hit in hits(clause.text, notes_with(clause.text, draft, clause.context.index)) if _is_a_fact(hit)]
    counts = [sum(not stem.isdigit() for stem in hit.words) + len(hit.own) / 10 for hit in found]
    most = max([2, *counts])
    return list({hit.note.path for hit, count in zip(found, counts, strict=True) if count == most})


def _with_the_value(clause: Clause, draft: Draft) -> list[str]:
    """The files where one entry has every word of what is to change."""
    change = re.match(_CHANGING, clause.part(clause.opening()).text)
    said = next(filter(None, change.groups())) if change else ""
    wanted = stems(said) - _UNWRITTEN
    if not wanted or all(stem.isdigit() for stem in wanted):
        return []
    found = hits(said, notes_with(said, draft, clause.context.index))
    return list({hit.note.path for hit in found if wanted <= hit.words and _is_a_fact(hit)})


def _is_a_fact(hit: Hit) -> bool:
    """A to-do that reads "set the alarm" is not what "set the alarm to seven" is about."""
    line = hit.note.lines[hit.entry.places.start]
    first = "" if LABELLED.match(line) else item_text(line).partition(" ")[0].lower()
    return bool(hit.own) and first not in v.VERBS | {"switch", "turn"}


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
