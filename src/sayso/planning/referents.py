"""Carries what can be referred back to from one step to the next."""

from collections.abc import Sequence
from dataclasses import replace

from sayso.tools import all_tools
from sayso.tools.tool import Kind, Step
from sayso.wording.clause import Context
from sayso.workspace.draft import parent_of


def after(context: Context, step: Step, *, same_turn: bool) -> Context:
    """What "it" and "that" mean once `step` is done."""
    tool = all_tools()[step.tool]
    path = step.path or (step.source_path if step.tool != "chat" else None)
    makes_text = tool.kind is Kind.COMPOSES or step.tool in ("chat", "read", "list", "search")
    # Only an undo of new text is sure to leave the last file where it was.
    is_gone = step.tool == "delete" or (step.tool == "undo" and context.last_tool not in ("append", "edit"))
    return replace(
        context,
        last_tool=step.tool,
        last_command=step.request,
        last_source=step.source_path if step.tool != "move" else None,
        last_folder=_folder_of(step) or context.last_folder,
        last_request=step.request if makes_text else context.last_request,
        last_path=None if is_gone else path or context.last_path,
        earlier_path=context.last_path if step.tool == context.last_tool and path != context.last_path else None,
        moved={**context.moved, step.source or "": path or ""} if same_turn and step.tool == "move" else context.moved,
        has_text=context.has_text or makes_text,
        text_is_latest=makes_text and (not step.path or (same_turn and tool.kind is Kind.COMPOSES)),
        made=(*context.made, step.path) if same_turn and step.path and step.tool != "delete" else context.made,
    )


def after_undo(context: Context, restored: Sequence[str]) -> Context:
    """The file that "it" meant before may be gone, or not the one that came back."""
    return replace(context, last_path=restored[0] if len(restored) == 1 else None)


def _folder_of(step: Step) -> str | None:
    return step.path if step.tool in ("create_folder", "list") else parent_of(step.path or "")
