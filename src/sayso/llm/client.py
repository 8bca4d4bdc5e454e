"""Asking the language model, behind one unchanging prompt prefix that Ollama keeps cached."""

import asyncio
import contextlib
import threading
import time
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

import httpx
import ollama
from pydantic import TypeAdapter, ValidationError

from sayso.cancel import Cancel, in_thread
from sayso.errors import SaysoError
from sayso.llm.connection import Connection, Message, talk_to
from sayso.llm.reading import INSTALMENT_COST, Reader
from sayso.llm.server import Server
from sayso.settings import DEFAULT_LLM, Settings

T = TypeVar("T")

FALLBACK_LLM = "smollm2-1.7b"
CONTEXT_TOKENS = 4096
# On two cores this reads a little faster than Ollama's default.
BATCH_TOKENS = 32
# Long enough for a slow CPU to read a full context before its first word.
SILENT_SECONDS = 300.0
STALLED_SECONDS = 30.0
CHARACTERS_PER_TOKEN = 4.5


class CutOff(SaysoError):
    pass


@dataclass(frozen=True)
class Prefix:
    """What every request begins with, in this order."""

    system: Sequence[Message] = ()
    planning: Sequence[Message] = ()
    talk: Sequence[Message] = ()


def user(text: str) -> Message:
    return {"role": "user", "content": text}


def assistant(text: str) -> Message:
    return {"role": "assistant", "content": text}


def refuse_cloud(name: str) -> None:
    if name.lower().endswith((":cloud", "-cloud")):
        raise SaysoError(f"{name} runs in a cloud, and Sayso sends nothing there; choose a local model.")


class LanguageModel:
    def __init__(
        self, settings: Settings, prefix: Prefix, server: Server | None = None, *, one_turn: bool = False
    ) -> None:
        self._settings = settings
        self._prefix, self._one_turn = prefix, one_turn
        self._server = server or Server(settings)
        self._found: tuple[str, str] | None = None
        self._has_planned = False
        self._finding = threading.Lock()
        self.loading_seconds = 0.0
        """Spent so far on loading the model and its first prompt, which a turn's timings leave out."""
        self._reader, self._one_at_a_time = Reader(settings.models_dir / "reading-speeds.json"), threading.Lock()

    def models(self, cancel: Cancel) -> list[str]:
        return self._list(self._server.url(), cancel)

    def name(self, cancel: Cancel) -> str:
        return self._find(cancel)[1]

    def warm(self, cancel: Cancel, messages: Sequence[Message] = ()) -> None:
        """Load the model and have it read the prefix and `messages`, so that the next request need not."""
        with contextlib.suppress(CutOff):
            self.write([*messages, user("Hi")], cancel, max_tokens=1)

    def choose(self, messages: Sequence[Message], shape: TypeAdapter[T], cancel: Cancel) -> T:
        """A reply under `shape`'s JSON schema. Ollama ignores parts of a schema, so it is validated too."""
        reply = self.write(messages, cancel, max_tokens=200, schema=shape.json_schema())
        try:
            return shape.validate_json(reply)
        except ValidationError:
            raise SaysoError("The model's plan was not valid; say it another way, or try another model.") from None

    def write(
        self,
        messages: Sequence[Message],
        cancel: Cancel,
        *,
        max_tokens: int,
        on_text: Callable[[str], None] = lambda _: None,
        on_reading: Callable[[float], None] = lambda _: None,
        is_complete: Callable[[str], bool] = lambda _: False,
        schema: dict[str, Any] | None = None,
    ) -> str:
        """`on_text` gets the whole reply so far. The model is stopped once `is_complete` says so."""
        url, name = self._find(cancel)
        self._has_planned |= schema is not None
        messages, pieces = [*self._opening(), *messages], list[str]()

        async def stream(connection: Connection) -> ollama.ChatResponse | None:
            part, began = None, time.perf_counter()
            async with asyncio.timeout(SILENT_SECONDS) as patience:

                def allow(seconds: float) -> None:
                    patience.reschedule(asyncio.get_running_loop().time() + seconds)

                def has_read(share: float) -> None:
                    allow(SILENT_SECONDS)
                    on_reading(share)

                is_loaded = await connection.is_loaded(name)
                await self._reader.read_most_of(
                    messages, connection, self._request(name, 1), has_read, is_loaded=is_loaded
                )
                async for part in await connection.chat(
                    messages=messages, stream=True, think=False, format=schema, **self._request(name, max_tokens)
                ):
                    allow(STALLED_SECONDS)
                    if not is_loaded:
                        self.loading_seconds, is_loaded = self.loading_seconds + time.perf_counter() - began, True
                    if part.message.content:
                        pieces.append(part.message.content)
                        on_text(text := _without_thoughts("".join(pieces)))
                        if is_complete(text):
                            return part.model_copy(update={"done_reason": "stop"})
            return part

        # Two prompts read by turns would keep evicting each other.
        with cancel.holding(self._one_at_a_time):
            last = self._talk(url, stream, cancel)
            self._reader.note_reply(name, assistant("".join(pieces)), last)
        if last is None or last.done_reason != "stop":
            raise CutOff("The model's reply was cut off before it was complete; ask for something smaller.")
        return _without_thoughts("".join(pieces))

    def characters_per_second(self, cancel: Cancel) -> float:
        """How fast the model reads on this machine."""
        return self._reader.tokens_per_second(self.name(cancel)) * CHARACTERS_PER_TOKEN / INSTALMENT_COST

    def unload(self, cancel: Cancel) -> None:
        url, name = self._find(cancel)
        with cancel.holding(self._one_at_a_time):  # or the next instalment would load it again
            self._talk(url, lambda connection: connection.generate(name, keep_alive=0), cancel)

    def close(self) -> None:
        self._server.leave()

    def _opening(self) -> list[Message]:
        # A cache that will soon be gone is not worth filling with what only planning needs.
        is_passing = self._server.started_here and (self._one_turn or not self._settings.keep_llm_loaded)
        with_planning = self._has_planned or not is_passing
        return [*self._prefix.system, *(self._prefix.planning if with_planning else ()), *self._prefix.talk]

    def _request(self, name: str, max_tokens: int) -> dict[str, Any]:
        # A penalty on repeats breaks code, and makes an edit drift from its original.
        sampling = {"temperature": 0, "repeat_penalty": 1.0, "num_predict": max_tokens}
        return {
            "model": name,
            "keep_alive": -1 if self._settings.keep_llm_loaded else "5m",
            "options": sampling | {"num_ctx": CONTEXT_TOKENS, "num_batch": BATCH_TOKENS},
        }

    def _find(self, cancel: Cancel) -> tuple[str, str]:
        """The server's address and the model's name there."""

        def find() -> tuple[str, str]:
            with self._finding:
                wanted = self._settings.llm.removesuffix(":latest")
                refuse_cloud(wanted)
                url = self._server.url()
                present = {name.lower(): name for name in self._list(url, cancel)}
                for name in [wanted, FALLBACK_LLM] if wanted == DEFAULT_LLM else [wanted]:
                    if name.lower() in present:
                        return url, present[name.lower()]
                raise SaysoError(f"Ollama has no local model called {wanted}; run `sayso setup`.")

        found = self._found = self._found or cancel.result(in_thread(find))
        return found

    def _list(self, url: str, cancel: Cancel) -> list[str]:
        return self._talk(url, lambda link: asyncio.wait_for(link.local_models(), STALLED_SECONDS), cancel)

    def _talk(self, url: str, work: Callable[[Connection], Awaitable[T]], cancel: Cancel) -> T:
        try:
            return talk_to(url, work, cancel)
        except (ConnectionError, httpx.ConnectError):
            problem = f"Ollama is not running at {url}; start it and try again."
        except httpx.HTTPError:
            problem = "Ollama stopped in the middle of its answer; try again."
        except TimeoutError:
            problem = "Ollama has stopped answering; restart it and try again."
        except ollama.ResponseError as error:
            if "context" in error.error and error.status_code == 400:
                raise SaysoError("That is more than the model can read at once; ask for less.") from None
            problem = f"Ollama reported a problem ({error.error.strip()[:200]}); run `sayso doctor`."
        except (ValueError, KeyError):
            problem = f"The server at {url} did not answer as Ollama does; restart it and try again."
        self._found = None  # the next request looks again, and restarts Sayso's own server
        raise SaysoError(problem)


def _without_thoughts(text: str) -> str:
    """Some models think aloud in their reply whatever they are told."""
    start = text.lstrip()
    return start.partition("</think>")[2].lstrip() if "<think>".startswith(start[:7]) else text
