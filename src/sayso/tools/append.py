import re
from dataclasses import replace

from sayso.phrasebook import say
from sayso.tools import edit
from sayso.tools.offers import Action, Offer
from sayso.tools.tool import CLIPBOARD, PREVIOUS, Job, Kind, Outcome, Step, Tool
from sayso.tools.writing.adding import goes_within_an_entry, with_passage, with_words
from sayso.tools.writing.material import material
from sayso.wording import vocabulary as v
from sayso.wording.clause import Clause
from sayso.wording.dictation import ADDING, GOES, added_words, before_link, dictation_start
from sayso.wording.file_types import is_code
from sayso.wording.mentions import Mention
from sayso.wording.roles import AN_ASIDE
from sayso.wording.sparing import spared
from sayso.wording.targets import best, refuse_if_elsewhere, resolve, shopping_list
from sayso.workspace.documents import read_text_file

_THE_ANSWER = r"(?:it|that|this|them|those|(?:the|that|your) (?:last )?(?:summary|answer|result|poem|reply))"
_TELLS = r"is|are|\S+'s|already"
_THE_SAME = r"it|that|them|those|(?:the|that) same(?: \S+)?|that (?:line|item|one)"
_DESCRIBED = (
    r"(?:an?|some) (?:\S+ )?(?:title|heading|section|paragraph|intro(?:duction)?|conclusion|sign-off|table of contents)"
    r"(?:$| (?:on|about|for|of|that|\S+ing) .*)|(?:one|two|three|four|five|a few|a couple|some) more"
    r"|the .* (?:up|down) to \W?\d\S*|(?:start|make|create) an? (?:\S+ ){1,2}section"
)
_THINKING_UP = (
    r"suggest|brainstorm|think (?:of|up)|come up with|(?:give me|name|list) (?:\d+|three|four|five|six|ten|some)"
)


def bind(clause: Clause) -> list[Step]:
    clause = _without_the_other_list(clause)
    into = _list_meant(clause)
    # "and eggs to the other list" after a complete request is a second one.
    firsts = [
        found
        for found in clause.mentions
        if into and found.stop < into.start and found.link in v.INTO and found.matches and found.firm
    ]
    if firsts and (link := clause.at("(?:please )?(?:and|plus)", firsts[0].stop)):
        rest = clause.part(link.stop)
        steps = bind(clause.part(0, firsts[0].stop))
        if into and set(clause.keys[link.stop : into.start]) <= v.INTO | v.DEFINITE | {"also"}:
            return [*steps, replace(steps[-1], path=resolve(clause, into))]
        return steps + bind(
            rest if rest.find(f"{ADDING}|{GOES} (?:on|in|into|onto)") else Clause(f"add {rest.text}", clause.context)
        )
    refuse_if_elsewhere(clause, into)
    new_name = into.path if into and not into.matches and not into.near and not into.outside else None
    path = new_name or (not into and shopping_list(clause)) or resolve(clause, into, implied=True)
    text = added_words(clause, into)
    if clause.context.last_tool == "append" and clause.find(rf"(?:{ADDING}) (?:{_THE_SAME}) (?:to|in|into|on|onto)"):
        last = Clause(clause.context.last_command, clause.context)
        text = added_words(last, _list_meant(last)) if not text or re.fullmatch(_THE_SAME, text) else text
    if into and into.link in ("from", "off") and clause.find("drop"):
        return [Step("edit", path)]
    if is_code(path) and not new_name and dictation_start(clause) is None and not clause.find(_THE_ANSWER + " to"):
        return [Step("edit", path)]  # "add a docstring" describes code; it does not dictate it
    is_within_prose = clause.find(r"(?:after|before) the (?:\S+ )?(?:sentence|paragraph)")
    reorders = clause.at("move", clause.opening()) and not clause.find(ADDING)
    if (
        not new_name
        and dictation_start(clause) is None
        and (reorders or is_within_prose or re.fullmatch(_DESCRIBED, text, re.I))
    ):
        return [Step("edit", path)]
    if clause.at(_THINKING_UP, clause.opening()) and clause.find(rf"(?:and|then) (?:{ADDING}) (?:them|those)"):
        return [Step("write_text"), Step("append", path, PREVIOUS)]
    if other := _file_to_add(clause, into):
        return [Step("append", path, other)]
    if clause.find(rf"(?:{ADDING}) (?:the |my |what's on the )?clipboard|what i (?:just )?copied"):
        return [Step("append", path, CLIPBOARD)]
    if (
        clause.context.has_text
        and (not text or re.fullmatch(_THE_ANSWER, text))
        and clause.find(rf"(?:{ADDING}) {_THE_ANSWER}")
    ):
        return [Step("append", path, PREVIOUS)]
    guesses = [run for run in clause.runs(12) if not Clause(run, clause.context).at(ADDING, 0)]
    return [
        Step(
            "append",
            path,
            text=text or clause.ask("text", say(clause.context.language, "what_words"), guesses=guesses),
        )
    ]


def _file_to_add(clause: Clause, into: Mention | None) -> str | None:
    """ "Append a.txt to b.txt" means what a.txt says, where "add a.txt to my list" means its name."""
    first = clause.mentions[0] if clause.mentions else None
    if not first or not into or first is into or not first.firm or first.folder or len(first.matches) != 1:
        return None
    is_its_text = clause.part(0, first.start).find(r"(?:append|(?:contents?|text) of|everything in)(?: the| my)?$")
    return first.matches[0] if is_its_text and before_link(clause, into) == first.stop else None


def _without_the_other_list(clause: Clause) -> Clause:
    """ "Add rope to the rota rather than to the lease" ends at the rota."""
    other = clause.find(r"(?:rather than|instead of|not) (?:to|on|in|onto)")
    is_the_last = other and any(found.start > other.start and found.stop == len(clause) for found in spared(clause))
    says_where = other and clause.part(0, other.start).find(r"(?:to|on|onto) (?:it|that|the|my|\S+\.\w+)")
    return (
        clause.part(0, other.start)
        if other and is_the_last and says_where and dictation_start(clause) is None
        else clause
    )


def _list_meant(clause: Clause) -> Mention | None:
    """The last file that something goes "to", leaving out any that the dictated words speak of."""
    dictated = dictation_start(clause)
    named = [found for found in clause.mentions if found.firm or found.matches]
    if dictated is not None:
        named = [found for found in named if found.start < dictated] or named
    into = [found for found in named if found.link in v.INTO and not (found.folder and not found.outside)]
    verb = clause.find(ADDING)
    if clause.context.last_path and dictated is None and _goes_to_the_last_file(clause, into):
        return None
    if len(into) > 1 and into[0].matches and dictated is None and verb and verb.stop < into[0].start:
        if clause.pause_before(into[0].stop) and clause.at(AN_ASIDE, into[0].stop):
            return into[0]
    if verb and len(into) > 1 and into[-1].matches and clause.part(0, min(verb.start, into[0].start)).find(_TELLS):
        into = into[1:]  # "rope is on the lease already, so put twine on the rota"
    if into and into[0].matches and verb and (into[0].start < verb.start or into[0].start - verb.stop <= 2):
        return into[0]
    if not into and clause.context.last_tool == "append":
        named = [found for found in named if found.path or clause.key(found.stop - 1) == "list"]
    return (
        best(into[::-1])
        or best([found for found in named if found.firm])
        or (None if clause.context.last_path else best(named))
    )


def _goes_to_the_last_file(clause: Clause, into: list[Mention]) -> bool:
    """ "Add rope to it", whatever file the item or a remark after it names."""
    lead = clause.at(rf"(?:{ADDING}) (?:in|into|on|to) (?:it|there)", clause.opening())
    if lead and clause.pause_before(lead.stop) and not into:
        return True
    to_it = clause.find("(?:to|onto) (?:it|that)")
    if not to_it or any(found.link == "to" for found in into):
        return False
    return bool(
        to_it.stop == len(clause) or clause.pause_before(to_it.stop) or clause.at("too|as well|please", to_it.stop)
    )


def prepare(step: Step, job: Job) -> Outcome:
    path = step.path or ""
    exists = job.draft.exists(path)
    old = read_text_file(job.draft, path).text if exists else ""
    if step.source:
        new = with_passage(old, material(step, job), step.request, path, job)
    elif goes_within_an_entry(old, step.text or "", step.request, path):
        return edit.prepare(step, job)
    else:
        new = with_words(old, step.text or "", step.request, path, job)
    return Outcome(offer=Offer(Action.CHANGE if exists else Action.CREATE, path, new))


TOOL = Tool(
    "append",
    Kind.DICTATES,
    "add dictated words or items to an existing file",
    ("sunscreen goes on the packing list", "add oat milk to my shopping list"),
    bind,
    prepare,
)
