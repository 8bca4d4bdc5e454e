"""What a session tells the desktop, besides a turn's own events."""

from dataclasses import dataclass
from enum import StrEnum


class State(StrEnum):
    STARTING = "starting"
    IDLE = "idle"
    LISTENING = "listening"
    THINKING = "thinking"
    CONFIRMING = "confirming"
    SPEAKING = "speaking"


@dataclass(frozen=True)
class Began:
    """A turn has begun."""


@dataclass(frozen=True)
class Settled:
    """Speech can no longer resume, so a dialog may open."""


@dataclass(frozen=True)
class Dictated:
    text: str
    complete: bool


@dataclass(frozen=True)
class Notice:
    """Something to know that belongs to no turn. Empty clears it."""

    text: str
