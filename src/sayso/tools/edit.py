import re
import textwrap
from collections import Counter
from dataclasses import replace

from sayso.decoding import lines_of
from sayso.errors import SaysoError
from sayso.llm.client import user
from sayso.tools import write_code
from sayso.tools.offers import Action, Offer
from sayso.tools.tool import PREVIOUS, Job, Kind, Outcome, Step, Tool
from sayso.tools.writing.entries import entries, entries_with
from sayso.tools.writing.fields import with_values_changed
from sayso.tools.writing.file_content import fenced, syntax_error, write_content
from sayso.tools.writing.literal_edits import literal_edit
from sayso.tools.writing.material import material
from sayso.tools.writing.ticking import ticking_verb
from sayso.wording import vocabulary as v
from sayso.wording.clause import Clause
from sayso.wording.file_types import LANGUAGES, is_a_program, is_code
from sayso.wording.lists import listed_with
from sayso.wording.naming import SAVING_A_COPY, copy_cue, destination, language_suffix
from sayso.wording.repairs import repaired
from sayso.wording.roles import to_be_edited
from sayso.wording.selection import means_contents
from sayso.wording.targets import ask_which, best, refers_back, refuse_outside, resolve, to_do_list
from sayso.workspace.documents import PACKED_SUFFIXES, read_text_file
from sayso.workspace.draft import name_of, suffix_of
from sayso.workspace.index import stem_of, words_in

# The model must read the text and write all of it again within one context.
REWRITTEN_CHARACTERS = 4000
_SHRINKS = (
    r"\b(short|remov|delet|cut|trim|condens|concise|simplif|drop|rid|strip|take"
    r"|scrap|ditch|eras|trash|cross|clear|brief|(?:keep|leave) (?:\w+ )?only|only (?:keep|leave|the)"
    r"|lose|strike|dedup|merg|combin|summar|kürz|entfern|acort|quit)"
)
_SAVING_IT = rf"(?i)(?:[,.]| and| then)+ (?:{SAVING_A_COPY} (?!.*{SAVING_A_COPY} ).*|save(?: it| the \w+)?\W*$)"
_ONLY_REMOVES = rf"(?i)(?:{v.REMOVING}) (?!.*\b(?:and|then|with)\b).* (?:off|from) "
_INSERTS = r"(?i)\b(?:add|put|insert)\b.*\b(?:above|below|after|before|between)\b"
_PROGRAM = r"(?m)^(?:import \w+$|def \w+\()|\bopen\("
_ELISION = r"(?i)(rest of (the )?(code|file|text)|remains? (the same|unchanged)|existing code)"


def bind(clause: Clause) -> list[Step]:
    cue = copy_cue(clause)
    if not cue and _is_to_another_format(clause):
        return write_code.bind(clause)
    if not cue or not cue.start:
        return _in_place(clause)
    return [_as_a_copy(step, clause, cue) for step in _in_place(clause.part(0, cue.start))]


def _is_to_another_format(clause: Clause) -> bool:
    """JSON does not belong in a file called tax.csv."""
    file = next((found for found in clause.mentions if found.firm and len(found.matches) == 1), None)
    if not file or not clause.at(v.CONVERTING, clause.opening()) or not clause.at("to|into", file.stop):
        return False
    goal = clause.part(file.stop + 1, file.stop + 4)
    suffix = None if goal.find(r"use|\S+ing") else language_suffix(goal)
    return suffix is not None and LANGUAGES[suffix] != LANGUAGES.get(suffix_of(file.matches[0])[1:])


def _as_a_copy(step: Step, clause: Clause, cue: range) -> Step:
    """The changed text goes to another file, and the original stays."""
    original = step.path or "text"
    suffix = "txt" if suffix_of(original) in ("", *PACKED_SUFFIXES) else suffix_of(original)[1:]
    copy = destination(clause.part(cue.start), suffix, always=True, stem=f"{stem_of(original)}_edited") or ""
    # In "make the scraper fetch the page and save it as page.html", the code is to do the saving.
    is_the_codes = is_code(original) and suffix_of(copy) != suffix_of(original)
    if copy in (original, name_of(original)) or (is_the_codes and not clause.at(v.CONVERTING, clause.opening())):
        return step
    return replace(step, path=copy, source=step.source or step.path)


def _in_place(clause: Clause) -> list[Step]:
    context = clause.context
    named = to_be_edited(clause, clause.mentions)
    files = [found for found in named if found.matches or found.path or found.outside]
    if context.last_tool:
        # In "make the report part shorter" after another turn, a loose word is not a change of file.
        files = [found for found in files if found.firm]
    if named and means_contents(clause, named[0]) and clause.at(v.DELETING, clause.opening()):
        return [Step("edit", ask_which(clause))]  # what is in a folder is files, not the text of one
    is_named = any(found.path or (found.firm and found.link in v.INTO | {"off", "from"}) for found in files)
    is_in_view = context.last_path and context.last_tool in ("read", "append", "edit", "open")
    if ticking_verb(clause) is not None and not is_named and not is_in_view and (tasks := to_do_list(clause)):
        return [Step("edit", tasks)]
    if not named and any(found.firm for found in clause.mentions) and not refers_back(clause):
        return [Step("edit", ask_which(clause))]
    if (
        not files
        and context.has_text
        and context.text_is_latest
        and (context.last_tool != "chat" or not context.last_path)
    ):
        return [Step("write_text", source=PREVIOUS)]
    # In "add check the parser to my list", the parser is only spoken of.
    added_to = [found for found in files if found.link == "to" and clause.at("add", clause.opening())]
    sources = [found for found in files if found.link == "from" and clause.at(v.TAKING, clause.opening())]
    likely = [found for found in added_to or sources or files if not found.folder and found.link != "about"]
    first = best(likely) or best(files)
    if first is None:
        missing = [found for found in named if found.firm or not context.last_path]
        return [Step("edit", resolve(clause, best(missing), implied=True))]
    refuse_outside(clause, first)
    return [Step("edit", resolve(clause, found)) for found in listed_with(clause, first, files)]


def prepare(step: Step, job: Job) -> Outcome:
    path, original = step.path or "", step.source or step.path or ""
    change = re.sub(_SAVING_IT, "", step.request)
    old = material(step, job) if step.source else read_text_file(job.draft, path).text
    new = literal_edit(old, repaired(job.clause(change)) or job.clause(change), original)
    if new is None:
        new = with_values_changed(old, change, original, job)
    if new is None:
        new = _model_edit(old, change if step.source else step.request, original, job)
        if re.match(_ONLY_REMOVES, change) and _has_gained_words(new, old, original):
            raise SaysoError(f"The model added to {original} and should only remove; say more exactly what is to go.")
    if new == old:
        raise SaysoError(f"The model found nothing to change in {original}; say more exactly what you want.")
    return Outcome(offer=Offer(Action.CREATE if step.source else Action.CHANGE, path, new))


def _has_gained_words(new: str, old: str, path: str) -> bool:
    """Told to take off what is not there, a small model may add it. Prose and code may need words to close a gap."""
    if is_code(path) or re.search(r"[a-z][.!?]\s", old):
        return new != old and new.startswith(old)
    return any(map(str.isalpha, Counter(words_in(new)) - Counter(words_in(old))))


def _model_edit(text: str, request: str, path: str, job: Job) -> str:
    start, stop = _record_meant(text, request, path) or (0, len(text))
    if stop - start > REWRITTEN_CHARACTERS:
        start, stop = _part_meant(text, request, path)
    part = text[start:stop].rstrip("\n")
    bare = textwrap.dedent(part)
    indent = part[: len(part.partition("\n")[0]) - len(bare.partition("\n")[0])]

    def whole(new: str) -> str:
        is_short = len(new) < 0.6 * len(bare) or (not is_a_program(path) and _drops_lines(new, bare, request))
        lost = is_short and not re.search(_SHRINKS, request, re.I)
        if lost or (re.search(_ELISION, new) and not re.search(_ELISION, part)):
            raise SaysoError(f"The model left out part of {path}, so nothing was changed; say it another way.")
        if not is_a_program(path) and _is_a_program_in_place_of(new, bare):
            raise SaysoError(f"The model wrote a program for {path}, so nothing was changed; say it another way.")
        title = re.match(r"# .*\n+", bare) if not is_code(path) else None
        if title and new[0] != "#" and _is_dropped_unasked(title[0], new, bare, request):
            new = title[0] + new
        return text[:start] + textwrap.indent(new.rstrip("\n"), indent) + (text[start + len(part) :] if text else "\n")

    prompt = user(_prompt(bare, request, path))
    parses = syntax_error(path, text) is None or (start, stop) == (0, len(text))
    return write_content(job, [prompt], path, whole=whole, has_fences="```" in part, parses=parses)


def _prompt(text: str, request: str, path: str) -> str:
    shown = fenced(text, suffix_of(path)[1:])
    if is_a_program(path):
        return f"{shown}\n{request}\nReply with all of the above, changed as asked, in one code block."
    # A file's name, or the word "code", makes a small model write a program that would do the edit.
    if suffix_of(path):
        request = re.sub(rf"(?i)(?<!\S)(?:\S*/)?{re.escape(name_of(path))}", "the text", request)
    return f"Text:\n{shown}\nEdit the text by hand: {request}\nReply with only the edited text, in a fenced block."


def _drops_lines(new: str, old: str, request: str) -> bool:
    """A small model may stop after its change, or write a new line over its neighbour."""
    before, after = ([line for line in text.splitlines() if line.strip()] for text in (old, new))
    words = set(words_in(new))
    gone = [line for line in before if len(set(words_in(line)) - words) > len(words_in(line)) / 2]
    if re.search(_INSERTS, request) and not re.search(r"(?i)\b(?:instead|replac|change|swap|in place|rewr)", request):
        return any(word.isalpha() and word not in words for word in words_in(old))
    return len(after) < len(before) and len(gone) > 1 and len(set(before) & set(after)) >= len(after) / 2


def _is_dropped_unasked(title: str, new: str, old: str, request: str) -> bool:
    """A small model may take a title for the text's label, and begin at the line after it."""
    is_spoken_of = re.search(r"(?i)title|head|first|top|line|markdown|plain|only|just|keep|everything", request)
    begins_after_it = new.partition("\n")[0] == old.removeprefix(title).partition("\n")[0]
    return begins_after_it and not is_spoken_of


def _is_a_program_in_place_of(new: str, old: str) -> bool:
    keeps_a_line = set(filter(str.strip, old.splitlines())) & set(new.splitlines())
    return bool(re.search(_PROGRAM, new) and not re.search(_PROGRAM, old) and not keeps_a_line)


def _record_meant(text: str, request: str, path: str) -> tuple[int, int] | None:
    """Asked to change "Ann's entry", a small model writes that one alone."""
    if is_code(path) or not (
        whose := re.search(r"(\w+)['’]s (?:entry|record|details|notes)|[Aa]dd .*? for ([A-Z]\w+)", request)
    ):
        return None
    lines = lines_of(text)
    found = entries_with(lines, [entry for entry in entries(lines, path) if entry.is_a_record], whose[1] or whose[2])
    if len(found) != 1 or re.search(r"(?i)\b(?:move|sort|copy|duplicate|all|every)\b", request):
        return None
    start = sum(map(len, lines[: found[0].places.start]))
    return start, start + len(found[0].text(lines))


def _part_meant(text: str, request: str, path: str) -> tuple[int, int]:
    """The one function, section or paragraph that the request names."""
    asked = set(words_in(request)) - v.FUNCTION_WORDS - set(words_in(path)) - {"function", "section", "paragraph"}
    if is_code(path):
        pattern = r"(?m)(?<=\n\n)(?=\S| {2,4}(?:@|def |async |public |private |fn ))"
    else:
        pattern = (
            r"(?m)^(?=#{1,6} )"
            if re.search(r"(?m)^#{1,6} ", text) and "paragraph" not in request
            else r"(?<=\n\n)(?=\S)"
        )
    starts = sorted({0, *(found.start() for found in re.finditer(pattern, text))})
    blocks = list(zip(starts, [*starts[1:], len(text)], strict=True))
    if end := re.search(r"(?i)\b(first|last) (paragraph|section|function)", request):
        chosen = [blocks[0 if end[1].lower() == "first" else -1]]
    else:
        titles = [
            asked & set(words_in(re.sub(r"(?m)^\s*@.*\n", "", text[a:b]).partition("\n")[0].partition("(")[0]))
            for a, b in blocks
        ]
        spread = Counter(word for title in titles for word in title)
        scores = [sum(1 / spread[word] for word in title) if title - v.VERBS else 0 for title in titles]
        top = max(scores)
        names_a_part = re.search(
            r"(?i)\b(function|method|class|section|paragraph|chapter|part|heading)\b|\w_\w", request
        )
        chosen = [block for block, score in zip(blocks, scores, strict=True) if score == top > 0 and names_a_part]
    if len(chosen) != 1 or chosen[0][1] - chosen[0][0] > REWRITTEN_CHARACTERS:
        raise SaysoError(f"{path} is too long for the model to rewrite whole; name one short function or section.")
    return chosen[0]


TOOL = Tool(
    "edit",
    Kind.CHANGES,
    "fix, rewrite or extend what is inside an existing file",
    ("tighten the wording in my speech", "add type hints to utils dot pie"),
    bind,
    prepare,
)
