"""Has the model write a text again with a change, and refuses a result that loses or invents parts of it."""

import re
import textwrap
from collections import Counter

from sayso.decoding import lines_of
from sayso.errors import SaysoError
from sayso.llm.client import user
from sayso.tools.tool import Job
from sayso.tools.writing.entries import entries, entries_with
from sayso.tools.writing.file_content import fenced, syntax_error, write_content
from sayso.wording import vocabulary as v
from sayso.wording.file_types import is_a_program, is_code
from sayso.workspace.draft import name_of, suffix_of
from sayso.workspace.index import words_in

# The model must read the text and write all of it again within one context.
REWRITTEN_CHARACTERS = 4000
_SHRINKS = (
    r"\b(short|remov|delet|cut|trim|condens|concise|simplif|drop|rid|strip|take"
    r"|scrap|ditch|eras|trash|cross|clear|brief|(?:keep|leave) (?:\w+ )?only|only (?:keep|leave|the)"
    r"|lose|strike|dedup|merg|combin|summar|kürz|entfern|acort|quit)"
)
_ONLY_REMOVES = rf"(?i)(?:{v.REMOVING}) (?!.*\b(?:and|then|with)\b).* (?:off|from) "
_INSERTS = r"(?i)\b(?:add|put|insert)\b.*\b(?:above|below|after|before|between)\b"
_PROGRAM = r"(?m)^(?:import \w+$|def \w+\()|\bopen\("
_ELISION = r"(?i)(rest of (the )?(code|file|text)|remains? (the same|unchanged)|existing code)"


def rewritten(text: str, request: str, path: str, job: Job) -> str:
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


def refuse_additions_to_a_removal(new: str, old: str, change: str, path: str) -> None:
    """`change` is the request without a closing "and save it"."""
    if re.match(_ONLY_REMOVES, change) and _has_gained_words(new, old, path):
        raise SaysoError(f"The model added to {path} and should only remove; say more exactly what is to go.")


def _prompt(text: str, request: str, path: str) -> str:
    shown = fenced(text, suffix_of(path)[1:])
    if is_a_program(path):
        return f"{shown}\n{request}\nReply with all of the above, changed as asked, in one code block."
    # A file's name, or the word "code", makes a small model write a program that would do the edit.
    if suffix_of(path):
        request = re.sub(rf"(?i)(?<!\S)(?:\S*/)?{re.escape(name_of(path))}", "the text", request)
    return f"Text:\n{shown}\nEdit the text by hand: {request}\nReply with only the edited text, in a fenced block."


def _has_gained_words(new: str, old: str, path: str) -> bool:
    """Told to take off what is not there, a small model may add it. Prose and code may need words to close a gap."""
    if is_code(path) or re.search(r"[a-z][.!?]\s", old):
        return new != old and new.startswith(old)
    return any(map(str.isalpha, Counter(words_in(new)) - Counter(words_in(old))))


def _drops_lines(new: str, old: str, request: str) -> bool:
    """A small model may stop after its change, or write a new line over its neighbour."""
    words = set(words_in(new))
    if re.search(_INSERTS, request) and not re.search(r"(?i)\b(?:instead|replac|change|swap|in place|rewr)", request):
        return any(word.isalpha() and word not in words for word in words_in(old))
    before, after = ([line for line in text.splitlines() if line.strip()] for text in (old, new))
    gone = [line for line in before if len(set(words_in(line)) - words) > len(words_in(line)) / 2]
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
    whose = re.search(r"(\w+)['’]s (?:entry|record|details|notes)|[Aa]dd .*? for ([A-Z]\w+)", request)
    if is_code(path) or not whose or re.search(r"(?i)\b(?:move|sort|copy|duplicate|all|every)\b", request):
        return None
    lines = lines_of(text)
    found = entries_with(lines, [entry for entry in entries(lines, path) if entry.is_a_record], whose[1] or whose[2])
    if len(found) != 1:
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
