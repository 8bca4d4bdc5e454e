"""Asking the language model, behind one unchanging prompt prefix that Ollama keeps cached."""

import asyncio
import contextlib
import json
import threading
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

import httpx
import ollama
from pydantic import TypeAdapter, ValidationError

from sayso.cancel import POLL_SECONDS, Cancel, in_thread
from sayso.errors import SaysoError
from sayso.llm.server import Server
from sayso.settings import DEFAULT_LLM, Settings

T = TypeVar("T")
Message = dict[str, str]

FALLBACK_LLM = "smollm2-1.7b"
CONTEXT_TOKENS = 4096
# Ollama notices a closed connection only between batches, so a small batch is what makes Stop free the CPU.
BATCH_TOKENS = 32
# Long enough for a slow CPU to read a full context before its first word.
SILENT_SECONDS = 300.0
STALLED_SECONDS = 30.0
CHARACTERS_PER_TOKEN = 4.5
USUAL_TOKENS_PER_SECOND = 26.0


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


class Connection(ollama.AsyncClient):
    """The official client, kept on loopback and forbidden to drop any of the prompt."""

    def __init__(self, url: str) -> None:
        # Plain HTTP needs no certificates, and loading them takes 20 ms.
        super().__init__(url, trust_env=False, follow_redirects=False, verify=False)
        self._client.headers.pop("authorization", None)

    async def _request(self, *arguments: Any, **options: Any) -> Any:
        if arguments[-1] == "/api/chat":
            options["json"] |= {"truncate": False, "shift": False}
        return await super()._request(*arguments, **options)

    async def local_models(self) -> list[str]:
        """`list()` does not say which names forward to a cloud."""
        listed = (await self._request_raw("GET", "/api/tags")).json()["models"]  # type: ignore[no-untyped-call]
        return [model["name"].removesuffix(":latest") for model in listed if not model.get("remote_host")]


def talk_to(url: str, work: Callable[[Connection], Awaitable[T]], cancel: Cancel) -> T:
    """Run `work`; cancelling closes the connection, which is how Ollama is stopped."""

    async def run() -> T:
        async with Connection(url) as connection:
            task = asyncio.ensure_future(work(connection))
            try:
                while not (await asyncio.wait([task], timeout=POLL_SECONDS))[0]:
                    cancel.check()
            finally:
                task.cancel()
            return task.result()

    cancel.check()
    return asyncio.run(run())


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
        self._speeds_file = settings.models_dir / "reading-speeds.json"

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
        is_complete: Callable[[str], bool] = lambda _: False,
        schema: dict[str, Any] | None = None,
    ) -> str:
        """`on_text` gets the whole reply so far. The model is stopped once `is_complete` says so."""
        url, name = self._find(cancel)
        # A server that will end with this turn has no cache worth filling with what only planning needs.
        cached_for_later = not (self._one_turn and self._server.started_here)
        self._has_planned |= schema is not None
        prefix, pieces = self._prefix, list[str]()
        opening = [*prefix.system, *(prefix.planning if cached_for_later or self._has_planned else ()), *prefix.talk]

        async def stream(connection: Connection) -> ollama.ChatResponse | None:
            part = None
            async with asyncio.timeout(SILENT_SECONDS) as patience:
                async for part in await connection.chat(
                    name,
                    [*opening, *messages],
                    stream=True,
                    think=False,
                    format=schema,
                    keep_alive=-1 if self._settings.keep_llm_loaded else "5m",
                    options={
                        "temperature": 0,
                        "num_predict": max_tokens,
                        "num_ctx": CONTEXT_TOKENS,
                        "num_batch": BATCH_TOKENS,
                        # A penalty on repeats breaks code, and makes an edit drift from its original.
                        "repeat_penalty": 1.0,
                    },
                ):
                    patience.reschedule(asyncio.get_running_loop().time() + STALLED_SECONDS)
                    if part.message.content:
                        pieces.append(part.message.content)
                        on_text(text := _without_thoughts("".join(pieces)))
                        if is_complete(text):
                            return part.model_copy(update={"done_reason": "stop"})
            return part

        last = self._talk(url, stream, cancel)
        if last:
            self._note_speed(name, last)
        if last is None or last.done_reason != "stop":
            raise CutOff("The model's reply was cut off before it was complete; ask for something smaller.")
        return _without_thoughts("".join(pieces))

    def characters_per_second(self, cancel: Cancel) -> float:
        """How fast the model reads on this machine."""
        return self._speeds().get(self.name(cancel), USUAL_TOKENS_PER_SECOND) * CHARACTERS_PER_TOKEN

    def unload(self, cancel: Cancel) -> None:
        url, name = self._find(cancel)
        self._talk(url, lambda connection: connection.generate(name, keep_alive=0), cancel)

    def close(self) -> None:
        self._server.leave()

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

    def _speeds(self) -> dict[str, float]:
        try:
            return dict(json.loads(self._speeds_file.read_text()))
        except (OSError, ValueError):
            return {}

    def _note_speed(self, name: str, reply: ollama.ChatResponse) -> None:
        """The count includes cached tokens, so only a prompt that was read whole shows the speed."""
        just_loaded = (reply.load_duration or 0) > 0.5e9
        if just_loaded and reply.prompt_eval_count and reply.prompt_eval_duration:
            self.loading_seconds += ((reply.load_duration or 0) + reply.prompt_eval_duration) / 1e9
            speed = reply.prompt_eval_count / reply.prompt_eval_duration * 1e9
            with contextlib.suppress(OSError):
                self._speeds_file.write_text(json.dumps(self._speeds() | {name: round(speed, 1)}))


def _without_thoughts(text: str) -> str:
    """Some models think aloud in their reply whatever they are told."""
    start = text.lstrip()
    return start.partition("</think>")[2].lstrip() if "<think>".startswith(start[:7]) else text
