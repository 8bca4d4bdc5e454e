"""What a turn tells its view, and what it asks of it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path
from typing import Protocol

from sayso.cancel import Cancel
from sayso.phrasebook import say
from sayso.tools.offers import Action, Offer, Preview
from sayso.tools.tool import Step


class Status(StrEnum):
    PLANNED = "planned"
    DONE = "done"
    DECLINED = "declined"
    REFUSED = "refused"
    QUESTION = "question"
    UNHEARD = "unheard"
    FAILED = "failed"


@dataclass(frozen=True)
class Heard:
    """Comes again, longer, when speech resumes; whatever followed the earlier one is void."""

    text: str


@dataclass(frozen=True)
class Planned:
    steps: Sequence[Step]


@dataclass(frozen=True)
class Streamed:
    step: int
    text: str
    """All of it so far."""


@dataclass(frozen=True)
class Progress:
    label: str
    fraction: float | None = None


@dataclass(frozen=True)
class Answer:
    text: str
    verbatim: bool = False


@dataclass(frozen=True)
class Finished:
    status: Status
    transcript: str = ""
    steps: Sequence[Step] = ()
    answers: Sequence[Answer] = ()
    note: str = ""
    """Sayso's own words: what was changed, a question, or what went wrong."""
    changed: Sequence[str] = ()
    undo_id: str | None = None
    asked_model: bool = False
    timings_ms: Mapping[str, int] = field(default_factory=dict)

    @property
    def reply(self) -> str:
        return "\n\n".join(filter(None, [*(answer.text.rstrip() for answer in self.answers), self.note]))


Event = Heard | Planned | Streamed | Progress | Finished


@dataclass(frozen=True)
class Proposal:
    previews: Mapping[int, Preview]
    """By step."""
    notice: str = ""


@dataclass(frozen=True)
class Decision:
    """Without approval, revisions ask for a new preview, and none declines."""

    approved: bool
    revised: Mapping[int, Offer] = field(default_factory=dict)


class View(Protocol):
    def emit(self, event: Event) -> None: ...

    def approve(self, proposal: Proposal, cancel: Cancel) -> Decision: ...

    def open(self, path: Path) -> bool:
        """False if there is no application to open it with."""

    def clipboard(self) -> str: ...


def describe(preview: Preview, language: str, tense: str) -> str:
    """`tense` is "will" or "did"."""
    action = (
        Action.REPLACE if tense == "will" and preview.destroys and preview.action is Action.MOVE else preview.action
    )
    return say(language, f"{tense}_{action}", path=preview.path, source=preview.offer.source)
