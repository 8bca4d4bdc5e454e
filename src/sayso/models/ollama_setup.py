"""Installing Ollama, and giving it the language model."""

import asyncio
import shutil
from collections.abc import AsyncIterator
from pathlib import Path

import ollama

from sayso import installed
from sayso.cancel import Cancel, in_thread
from sayso.errors import SaysoError
from sayso.llm.client import FALLBACK_LLM, refuse_cloud
from sayso.llm.connection import Connection, talk_to
from sayso.models.download import Progress, download
from sayso.settings import DEFAULT_LLM, Settings

FALLBACK_REPOSITORY = "HuggingFaceTB/SmolLM2-1.7B-Instruct"
FALLBACK_FILES = (
    "config.json",
    "generation_config.json",
    "special_tokens_map.json",
    "tokenizer.json",
    "tokenizer_config.json",
    "model.safetensors",
)


def install_ollama(prefix: Path, progress: Progress, cancel: Cancel) -> None:
    """Install conda-forge's build, without root. It finds its libraries relative to itself."""
    import rattler

    async def install() -> None:
        machine = rattler.VirtualPackage.detect()
        records = await rattler.solve(["conda-forge"], ["ollama"], virtual_packages=machine)
        await rattler.install(records, partial, show_progress=False, alternative_target_prefix=prefix)

    progress("Installing Ollama from conda-forge", None)
    partial = prefix.with_name(f"{prefix.name}.partial")
    try:
        cancel.result(in_thread(lambda: asyncio.run(install())))
    except Exception as error:  # rattler's errors share no base class
        raise SaysoError(f"Ollama could not be installed ({error}); install it from ollama.com.") from None
    shutil.rmtree(prefix, ignore_errors=True)
    partial.rename(prefix)


def get_llm(settings: Settings, url: str, progress: Progress, cancel: Cancel) -> None:
    refuse_cloud(settings.llm)

    async def report(label: str, updates: AsyncIterator[ollama.ProgressResponse]) -> None:
        async for update in updates:
            progress(label, (update.completed or 0) / update.total if update.total else None)

    async def pull(connection: Connection) -> None:
        await report(f"Pulling {settings.llm}", await connection.pull(settings.llm, stream=True))

    async def import_fallback(connection: Connection) -> None:
        progress(label := f"Importing {FALLBACK_LLM} into Ollama", None)
        files = {name: await connection.create_blob(source / name) for name in FALLBACK_FILES}
        await report(label, await connection.create(FALLBACK_LLM, "q4_K_M", files=files, stream=True))

    try:
        talk_to(url, pull, cancel)
        return
    except ollama.ResponseError as error:
        if settings.llm != DEFAULT_LLM:
            raise SaysoError(f"Ollama could not pull {settings.llm} ({error.error}); check the name.") from None
    progress(f"Ollama's registry cannot be reached, so Sayso uses {FALLBACK_REPOSITORY} instead", None)
    source = installed.ollama_store(settings).with_name(f"{FALLBACK_LLM}.partial")
    download(FALLBACK_REPOSITORY, FALLBACK_FILES, source, progress, cancel)
    talk_to(url, import_fallback, cancel)
    shutil.rmtree(source)
