"""Gets a file's content out of the model: no fences, no chatter, and parsed where Python can parse it."""

import ast
import json
import re
import tomllib
import warnings
from collections.abc import Callable, Sequence

from sayso.errors import SaysoError
from sayso.llm.client import assistant, user
from sayso.llm.connection import Message
from sayso.tools.tool import Job
from sayso.tools.writing.slips import WROTE_NOTHING
from sayso.workspace.draft import suffix_of

MOST_TOKENS = 1600
NOW_THE_CONTENTS = "Now write the contents, in a code block."
_PARSERS: dict[str, Callable[[str], object]] = {".py": ast.parse, ".json": json.loads, ".toml": tomllib.loads}
_OPENING = re.compile(r"^[ \t]*(`{3,})[^`\n]*\n", re.M)


def fenced(text: str, label: str = "") -> str:
    """In a fence longer than any inside it."""
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall(r"`{3,}", text))])
    return f"{fence}{label}\n{text.rstrip()}\n{fence}"


def unfenced(reply: str) -> tuple[str, bool]:
    """The first fenced block of a reply, or all of it if it has none, and whether that block is closed."""
    opening = _OPENING.search(reply)
    if not opening:
        return "" if reply.lstrip().startswith("`") else reply, False
    depth = 1  # a docstring may hold a fenced example of its own
    for fence in re.compile(rf"^{opening[1]}`*[ \t]*(\w*)[ \t]*(\n|\Z)", re.M).finditer(reply, opening.end()):
        if not (depth := depth + (1 if fence[1] else -1)):
            return reply[opening.end() : fence.start()], bool(fence[2])  # a label could still follow
    return reply[opening.end() :].rstrip("`"), False


def syntax_error(path: str, content: str) -> str | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            _PARSERS.get(suffix_of(path), str)(content)
    except (SyntaxError, ValueError, RecursionError) as error:
        return str(error).replace("<unknown>, ", "")
    return None


def write_content(
    job: Job,
    messages: Sequence[Message],
    path: str,
    *,
    whole: Callable[[str], str] = lambda part: part,
    has_fences: bool = False,
    parses: bool = True,
) -> str:
    """`whole` makes the file from the part that the model writes. With `has_fences`, that part holds some."""

    def part_of(reply: str) -> tuple[str, bool]:
        if not has_fences:
            return unfenced(reply)
        wrapped = re.fullmatch(r"\s*`{3,}[^`\n]*\n(.*)\n`{3,}\s*", reply, re.S)
        return wrapped[1] if wrapped else reply, False

    for _ in range(2):
        reply = job.write(
            messages,
            MOST_TOKENS,
            shown=lambda so_far: part_of(so_far)[0],
            is_complete=lambda so_far: part_of(so_far)[1],
            again=NOW_THE_CONTENTS,
        )
        part = part_of(reply)[0].strip("\n").rstrip()
        if not part:
            raise SaysoError(WROTE_NOTHING)
        content = whole(f"{part}\n")
        if not (problem := parses and syntax_error(path, content)):
            return content
        job.progress("Repairing a syntax error", None)
        messages = [
            *messages,
            assistant(reply),
            user(f"That does not parse: {problem}. Write it again, corrected."),
        ]
    raise SaysoError(f"The model's {path} does not parse ({problem}), even after a repair; say it another way.")
