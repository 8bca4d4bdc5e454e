"""What the next turn may refer back to."""

import time
from dataclasses import dataclass, field
from typing import Any

from sayso.llm.client import assistant, user
from sayso.llm.connection import Message

REMEMBERED_SECONDS = 3600
REMEMBERED_TURNS = 6
# Every remembered character may have to be read again before a chat answer can start.
REMEMBERED_CHARACTERS = 1100
CHARACTERS_A_TURN = 700


@dataclass
class Conversation:
    referents: dict[str, Any] = field(default_factory=dict)
    """The fields of the planner's context that outlast a turn."""
    previous: str = ""
    exchanges: list[tuple[float, str, str]] = field(default_factory=list)
    question: dict[str, Any] | None = None

    def remember(self, request: str, text: str) -> None:
        self.previous = text
        kept = [*self.exchanges, (time.time(), request[:CHARACTERS_A_TURN], text[:CHARACTERS_A_TURN])][
            -REMEMBERED_TURNS:
        ]
        while len(kept) > 1 and sum(len(asked + answer) for _, asked, answer in kept) > REMEMBERED_CHARACTERS:
            del kept[0]
        self.exchanges = kept

    def messages(self) -> list[Message]:
        recent = [(asked, answer) for when, asked, answer in self.exchanges if time.time() - when < REMEMBERED_SECONDS]
        return [message for asked, answer in recent for message in (user(asked), assistant(answer))]
