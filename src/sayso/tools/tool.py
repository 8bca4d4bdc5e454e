"""What a tool is, what it is given, and what it gives back."""

import textwrap
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path

from sayso.cancel import Cancel
from sayso.encoder import Encoder
from sayso.errors import SaysoError
from sayso.llm.client import LanguageModel, assistant, user
from sayso.llm.connection import Message
from sayso.tools.offers import Offer
from sayso.tools.writing.slips import WROTE_NOTHING, is_astray, is_looping, may_go_astray
from sayso.wording.clause import Clause, Context
from sayso.workspace.draft import Draft
from sayso.workspace.index import FileIndex
from sayso.workspace.undo import UndoStore

SPOKEN, CLIPBOARD, PREVIOUS = "spoken", "clipboard", "previous"
NOT_PATHS = (SPOKEN, CLIPBOARD, PREVIOUS)


@dataclass(frozen=True)
class Step:
    tool: str
    path: str | None = None
    source: str | None = None
    """A path, or one of `NOT_PATHS`."""
    text: str | None = None
    request: str = ""
    """The user's words for this step."""

    @property
    def source_path(self) -> str | None:
        return None if self.source in NOT_PATHS else self.source

    @property
    def summary(self) -> str:
        words = f"“{textwrap.shorten(self.text, 60, placeholder='…')}”" if self.text and self.tool != "undo" else None
        flow = " → ".join(filter(None, [self.source_path or words or self.source, self.path]))
        return f"{self.tool.replace('_', ' ').capitalize()} {flow}".strip()


@dataclass(frozen=True)
class Job:
    draft: Draft
    """The workspace with the earlier steps' changes in it."""
    index: FileIndex
    undo: UndoStore
    model: LanguageModel
    encoder: Encoder
    cancel: Cancel
    language: str
    conversation: Sequence[Message]
    previous: str
    """The text of the last step or turn that made any."""
    show: Callable[[str], None]
    """Takes the whole text so far."""
    progress: Callable[[str, float | None], None]
    clipboard: Callable[[], str]
    transcribe: Callable[[Path], str]
    tool_names: Collection[str]

    def clause(self, request: str) -> Clause:
        """A step's words again, for what only the file's text can settle."""
        return Clause(request, Context(self.index, self.language))

    def write(
        self,
        messages: Sequence[Message],
        max_tokens: int,
        *,
        shown: Callable[[str], str] = str,
        is_complete: Callable[[str], bool] = lambda _: False,
        again: str = "Name no tool. Answer me yourself, in plain words.",
    ) -> str:
        """The model's reply, with its reading and its writing shown as they go. `again` follows a stray one."""
        tools, prompt = self.tool_names, "\n".join(message["content"] for message in messages)
        for _ in range(2):
            reply = self.model.write(
                messages,
                self.cancel,
                max_tokens=max_tokens,
                on_text=lambda so_far: self.show("" if may_go_astray(so_far, tools) else shown(so_far)),
                on_reading=lambda share: self.progress("Reading", share),
                is_complete=lambda so_far: (
                    is_complete(so_far) or is_astray(so_far, tools, ended=False) or is_looping(so_far, prompt)
                ),
            )
            if is_looping(reply, prompt):
                raise SaysoError("The model began to repeat itself; say it another way.")
            if not is_astray(reply, tools, ended=True):
                return reply
            messages = [*messages, assistant(reply), user(again)]
        raise SaysoError(WROTE_NOTHING)


@dataclass(frozen=True)
class Outcome:
    answer: str = ""
    """Shown to the user, and passed on to later steps."""
    verbatim: bool = False
    """The answer is a file's text or names, not Markdown."""
    note: str = ""
    offer: Offer | None = None
    opens: str | None = None


class Kind(Enum):
    """Decides how the words after a request are taken: as more of it, or as the next one."""

    COMPOSES = auto()
    DICTATES = auto()
    CHANGES = auto()
    SHOWS = auto()


@dataclass(frozen=True)
class Tool:
    name: str
    kind: Kind
    description: str
    examples: tuple[str, ...]
    """For the manual and the classifier; the first is in the prompt too."""
    bind: Callable[[Clause], list[Step]]
    """The steps if the clause means this tool. Raises `Unclear` when the words lack an argument."""
    prepare: Callable[[Step, Job], Outcome]
    """Reads and proposes, never writes."""
