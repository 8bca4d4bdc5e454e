"""One connection to Ollama."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, TypeVar

import ollama

from sayso.cancel import POLL_SECONDS, Cancel

T = TypeVar("T")
Message = dict[str, str]
_WHOLE_PROMPT = {"truncate": False, "shift": False}


class Connection(ollama.AsyncClient):
    """The official client, kept on loopback and forbidden to drop any of the prompt."""

    def __init__(self, url: str) -> None:
        # Plain HTTP needs no certificates, and loading them takes 20 ms.
        super().__init__(url, trust_env=False, follow_redirects=False, verify=False)
        self._client.headers.pop("authorization", None)

    async def _request(self, *arguments: Any, **options: Any) -> Any:
        if arguments[-1] in ("/api/chat", "/api/generate"):
            options["json"] |= _WHOLE_PROMPT
        return await super()._request(*arguments, **options)

    async def local_models(self) -> list[str]:
        """`list()` does not say which names forward to a cloud."""
        listed = (await self._json("GET", "/api/tags"))["models"]
        return [model["name"].removesuffix(":latest") for model in listed if not model.get("remote_host")]

    async def is_loaded(self, name: str) -> bool:
        return any((model.name or "").removesuffix(":latest") == name for model in (await self.ps()).models)

    async def rendered(self, messages: Sequence[Message], request: dict[str, Any]) -> str:
        """The prompt that the model's template makes of `messages`, or nothing if this Ollama will not tell."""
        asked = {"messages": messages, "think": False, "stream": False, "_debug_render_only": True}
        answer = await self._json("POST", "/api/chat", json=request | asked | _WHOLE_PROMPT)
        return str(answer.get("_debug_info", {}).get("rendered_template", ""))

    async def _json(self, *arguments: str, **options: Any) -> Any:
        return (await self._request_raw(*arguments, **options)).json()  # type: ignore[no-untyped-call]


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
