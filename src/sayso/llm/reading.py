"""Has Ollama read a long prompt in instalments, each of which adds to its cache.

Ollama reads a prompt to the end even after the connection has closed. Given a long one whole, it would keep the CPU
for minutes after Stop.
"""

import contextlib
import json
import re
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import ollama
from rapidfuzz.distance import Prefix

from sayso.llm.connection import Connection, Message

INSTALMENT_SECONDS = 1.5
# Ollama takes a moment over each request, so reading this way takes that many times as long.
INSTALMENT_COST = 1.13
USUAL_TOKENS_PER_SECOND = 26.0
FEWEST_TIMED_TOKENS = 100
# Ollama has no call that counts tokens. This finds a few more than most tokenizers do.
_TOKEN = re.compile(r"<\|\w+\|>| ?[A-Z]?[a-z]{1,8}| ?[A-Z]{1,3}| ?[^\s\d]|\d|\s+")


class Reader:
    """Keeps track of what Ollama has cached, since an instalment that ends inside the cache cuts it short."""

    def __init__(self, speeds_file: Path) -> None:
        self._speeds_file = speeds_file
        self._cached: Sequence[Message] | None = None
        self._stopped_at: int | None = None
        """Where in its prompt the reading of `_cached` got to, if not to the end."""
        self._seconds_from_cold: float | None = None

    def tokens_per_second(self, name: str) -> float:
        return self._speeds().get(name, USUAL_TOKENS_PER_SECOND)

    async def read_most_of(
        self,
        messages: Sequence[Message],
        connection: Connection,
        request: dict[str, Any],
        on_progress: Callable[[float], None],
        *,
        is_loaded: bool,
    ) -> None:
        """Leaves at most one instalment, for the request that follows."""
        self._seconds_from_cold = None if is_loaded else 0
        if not is_loaded or self._cached is None:
            # A model that an earlier Sayso left loaded has most likely read the prefix and the conversation.
            self._cached, self._stopped_at = messages[:-1], None if is_loaded else 0
        size = max(8, int(self.tokens_per_second(request["model"]) * INSTALMENT_SECONDS))
        text = _plain(messages)
        known = Prefix.similarity(text, _plain(self._cached)) if self._stopped_at is None else 0
        # Ollama refuses at once what overflows the context, so that goes to it whole.
        if _tokens(text[known:]) > size and _tokens(text) < request["options"]["num_ctx"]:
            await self._read(messages, connection, request, size, on_progress)
        self._cached, self._stopped_at = messages, None

    def note_reply(self, name: str, reply: Message, last: ollama.ChatResponse | None) -> None:
        """A count includes cached tokens, so only a long prompt that was read from cold shows the speed."""
        self._cached = [*(self._cached or ()), reply]
        count, nanoseconds = (last.prompt_eval_count or 0, last.prompt_eval_duration) if last else (0, 0)
        if self._seconds_from_cold is not None and count >= FEWEST_TIMED_TOKENS and nanoseconds:
            speed = count / (self._seconds_from_cold + nanoseconds / 1e9)
            with contextlib.suppress(OSError):
                self._speeds_file.write_text(json.dumps(self._speeds() | {name: round(speed, 1)}))

    async def _read(
        self,
        messages: Sequence[Message],
        connection: Connection,
        request: dict[str, Any],
        size: int,
        on_progress: Callable[[float], None],
    ) -> None:
        prompt = await connection.rendered(messages, request)
        cached = await connection.rendered(self._cached, request) if prompt and self._cached else ""
        start = Prefix.similarity(prompt, cached[: self._stopped_at])
        ends = [token.start() for token in _TOKEN.finditer(prompt, start)][size::size]
        overruns, usual_seconds = 0, INSTALMENT_SECONDS
        for end in ends:
            self._cached, self._stopped_at, began = messages, end, time.monotonic()
            answer = await connection.generate(prompt=prompt[:end], raw=True, **request)
            seconds = (answer.prompt_eval_duration or 0) / 1e9
            if self._seconds_from_cold is not None:
                self._seconds_from_cold += seconds
            if not start and end == ends[0]:  # no cache could have helped, so this is the machine's own pace
                usual_seconds = max(usual_seconds, seconds)
            on_progress((end - start) / (len(prompt) - start))
            # Some models cache nothing, and another program can evict the cache: each instalment then starts over.
            overruns = overruns + 1 if time.monotonic() - began > 3 * usual_seconds else 0
            if overruns == 2:
                return

    def _speeds(self) -> dict[str, float]:
        try:
            return dict(json.loads(self._speeds_file.read_text()))
        except (OSError, ValueError):
            return {}


def _plain(messages: Sequence[Message]) -> str:
    return "".join(f"{message['role']}:\n{message['content']}\n" for message in messages)


def _tokens(text: str) -> int:
    return len(_TOKEN.findall(text))
