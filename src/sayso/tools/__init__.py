"""One file a tool. Any module here that defines `TOOL` is in the prompt, the schema and the manual."""

import importlib
import pkgutil
from functools import cache

from sayso.errors import SaysoError
from sayso.tools.tool import Tool
from sayso.wording.clause import Clause, Unclear


@cache
def all_tools() -> dict[str, Tool]:
    found = [module.name for module in pkgutil.iter_modules(__path__) if not module.ispkg]
    modules = [importlib.import_module(f"{__name__}.{name}") for name in found]
    return {module.TOOL.name: module.TOOL for module in modules if hasattr(module, "TOOL")}


def has_arguments(name: str, clause: Clause) -> bool:
    """Whether the words say enough for that tool, with at most a choice left to make."""
    if name == "save" and not clause.context.has_text:
        return False
    try:
        all_tools()[name].bind(clause)
    except Unclear as unclear:
        # In other languages the rules find few arguments, so the model is trusted to pick them out.
        return bool(unclear.options or (unclear.guesses and clause.context.language != "en"))
    except SaysoError:
        pass  # it has them, and will be refused for what they are
    return True
