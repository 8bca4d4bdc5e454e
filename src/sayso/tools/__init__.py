"""One file a tool. Any module here that defines `TOOL` is in the prompt, the schema and the manual."""

import importlib
import pkgutil
from functools import cache

from sayso.tools.tool import Tool


@cache
def all_tools() -> dict[str, Tool]:
    found = [module.name for module in pkgutil.iter_modules(__path__) if not module.ispkg]
    modules = [importlib.import_module(f"{__name__}.{name}") for name in found]
    return {module.TOOL.name: module.TOOL for module in modules if hasattr(module, "TOOL")}
