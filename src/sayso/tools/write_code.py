import ast
import re
import sys

from sayso.decoding import lines_of
from sayso.llm.client import user
from sayso.tools.offers import Action, Offer
from sayso.tools.tool import PREVIOUS, Job, Kind, Outcome, Step, Tool
from sayso.tools.writing.file_content import write_content
from sayso.tools.writing.material import text_of, with_background
from sayso.wording import vocabulary as v
from sayso.wording.clause import Clause
from sayso.wording.file_types import LANGUAGES, SUFFIXES, is_code
from sayso.wording.naming import destination, invented_stem, language_suffix, saved_as
from sayso.wording.spelling import rhymes
from sayso.workspace.draft import join, name_of, parent_of, suffix_of
from sayso.workspace.index import stem_of

_NAMED_AS_CLASSES = ("java", "cs", "kt")
_BUILDS_ON = (
    r"the same|same thing|again|(?:for|of|port|convert|translate|rewrite|do"
    r"|test) (?:it|that|this)|^(?:and |now )+in|version"
)


def bind(clause: Clause) -> list[Step]:
    context, into = clause.context, saved_as(clause)
    code = [found for found in clause.mentions if found is not into and found.firm and len(found.matches) == 1]
    code = [
        found
        for found in code
        if (is_code(found.matches[0]) and (found.path or found.link in ("for", "of", "in", "from")))
        or (not found.folder and clause.at(v.CONVERTING, clause.opening()) and found.start <= clause.opening() + 2)
    ]
    if not into and code and code[-1].path and code[-1].link in v.INTO and not clause.find("for|tests?"):
        into = code.pop()
    source = code[0].matches[0] if code else None
    if not source and clause.find(_BUILDS_ON) and context.last_tool:
        if context.last_path and is_code(context.last_path):
            source = context.last_path
        elif context.has_text:
            source = PREVIOUS

    stem = invented_stem(clause) or "script"
    inherited = suffix_of(source or "")[1:]
    suffix = language_suffix(clause) or inherited or "py"
    if source and inherited and clause.find("tests?|pytest"):
        stem = f"test_{stem_of(source)}"
    elif source and inherited and suffix != inherited:
        stem = stem_of(source)
    if suffix == "py" and stem in sys.stdlib_module_names:
        stem = f"my_{stem}"  # it would shadow the module for every script beside it
    if suffix in _NAMED_AS_CLASSES:
        stem = _class_name(stem)
    path = destination(clause, suffix, always=True, found=into, stem=stem) or ""
    if context.heard and language_suffix(clause) and suffix_of(path) and suffix_of(path)[1:] not in SUFFIXES:
        path = f"{path.rpartition('.')[0]}.{suffix}"  # the language was heard better than the suffix
    if context.heard and source and inherited and _is_a_misheard_port(path, source):
        path = join(parent_of(path), stem_of(source) + suffix_of(path))
    if context.heard and into and not into.matches and suffix_of(path)[1:] in _NAMED_AS_CLASSES:
        path = join(parent_of(path), _class_name(stem_of(path)) + suffix_of(path))
    return [Step("write_code", path, source)]


def _is_a_misheard_port(path: str, source: str) -> bool:
    """After heap.py, "a Ruby version, keep.rb" is heap.rb."""
    return suffix_of(path) != suffix_of(source) and rhymes(stem_of(path), stem_of(source))


def _class_name(stem: str) -> str:
    return "".join(word[:1].upper() + word[1:] for word in stem.split("_"))


def prepare(step: Step, job: Job) -> Outcome:
    path = step.path or ""
    language = LANGUAGES.get(suffix_of(path)[1:], name_of(path))
    converts = bool(step.source_path and re.match(rf"(?i)(?:\S+ ){{0,3}}(?:{v.CONVERTING}) ", step.request))
    request = with_background(step, job, converts=converts)
    code = write_content(job, [user(f"{request}\n{language} code only.")], path)
    if suffix_of(path) == ".py":
        code = _with_imports(code, _defined_in(step, job), stem_of(step.source_path or ""))
    return Outcome(offer=Offer(Action.CREATE, path, code))


def _defined_in(step: Step, job: Job) -> set[str]:
    """The functions and classes of the Python file that the new code is written for."""
    source = step.source_path or ""
    if suffix_of(source) != ".py" or not stem_of(source).isidentifier() or source == step.path:
        return set()
    return set(re.findall(r"(?m)^(?:async def|def|class) (\w+)", text_of(source, job)))


def _with_imports(code: str, defined: set[str], module: str) -> str:
    """Small models write `time.sleep` and forget `import time`, or to import what they test from `module`."""
    nodes = list(ast.walk(tree := ast.parse(code)))
    used = {node.value.id for node in nodes if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name)}
    bound = {node.id for node in nodes if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load)}
    bound |= {str(getattr(node, field, "")).partition(".")[0] for node in nodes for field in ("name", "asname", "arg")}
    missing = [f"import {name}\n" for name in sorted((used & sys.stdlib_module_names) - bound)]
    if names := sorted(({node.id for node in nodes if isinstance(node, ast.Name)} & defined) - bound):
        missing.append(f"from {module} import {', '.join(names)}\n")
    if not missing or "__future__" in code or "import *" in code:
        return code
    lines = lines_of(code)
    head = tree.body[0].end_lineno if ast.get_docstring(tree) else int(code.startswith("#!"))
    gap = [] if "".join(lines[head:]).startswith(("import", "from", "\n")) else ["\n"]
    return "".join([*lines[:head], *missing, *gap, *lines[head:]])


TOOL = Tool(
    "write_code",
    Kind.COMPOSES,
    "generate a program, script, query, web page or configuration",
    ("I could use a Lua stopwatch", "write a retry function and save it as retry dot pie"),
    bind,
    prepare,
)
