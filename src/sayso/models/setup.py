"""Gets whatever is missing. Each model is built beside its folder and moved into place when complete."""

import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

import httpx
import ollama
from filelock import FileLock, Timeout
from huggingface_hub import list_repo_files
from huggingface_hub.errors import HfHubHTTPError

from sayso import encoder, installed
from sayso.cancel import Cancel
from sayso.errors import SaysoError
from sayso.llm.client import LanguageModel, Prefix
from sayso.llm.server import Server
from sayso.models.download import Progress, download
from sayso.models.ollama_setup import get_llm, install_ollama
from sayso.settings import Settings

ENCODER_REPOSITORY = "Xenova/all-MiniLM-L6-v2"
VOICE_REPOSITORY = "rhasspy/piper-voices"


def set_up(settings: Settings, progress: Progress, cancel: Cancel, *, own_server: bool = False) -> None:
    """Uses no network when nothing is missing."""
    settings.models_dir.mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(settings.models_dir / "setup.lock", timeout=0):
            settings = replace(settings, whisper=_whisper_to_get(settings))
            _get_folder(installed.whisper_folder(settings), _whisper, settings, progress, cancel)
            _get_folder(installed.encoder_folder(settings), _encoder, settings, progress, cancel)
            _get_language_model(settings, Server(settings, own_only=own_server), progress, cancel)
            if installed.wants_voice(settings):
                try:
                    _get_folder(installed.voice_folder(settings), _voice, settings, progress, cancel)
                except SaysoError as error:
                    progress(f"Replies will not be spoken. {error}", None)
    except Timeout:
        raise SaysoError("Another Sayso is already getting the models; wait for it to finish.") from None


def _get_folder(
    folder: Path,
    build: Callable[[Settings, Path, Progress, Cancel], Path],
    settings: Settings,
    progress: Progress,
    cancel: Cancel,
) -> None:
    if folder.exists():
        return
    if not folder.is_relative_to(settings.models_dir):
        raise SaysoError(f"There is no model at {folder}; correct the setting.")
    partial = folder.with_name(f"{folder.name}.partial")
    with _online(folder.name):
        build(settings, partial, progress, cancel).rename(folder)
    shutil.rmtree(partial, ignore_errors=True)


@contextmanager
def _online(what: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        # The hub's client brings its own copy of httpx, so network errors are known by their home.
        homes = {kind.__module__.partition(".")[0].rstrip("2") for kind in type(error).__mro__}
        if not homes & {httpx.__name__, ollama.__name__, "huggingface_hub"} and type(error) is not ConnectionError:
            raise
        cause = (str(error).strip() or type(error).__name__).splitlines()[0]
        raise SaysoError(
            f"Sayso could not get {what} ({cause}); check the name and your connection, then run `sayso setup`."
        ) from None


def _whisper_to_get(settings: Settings) -> str:
    """A mirror of the hub may carry only some of Whisper's editions."""
    if installed.whisper_folder(settings).exists():
        return installed.whisper_name(settings)
    *preferred, last = installed.whisper_choices(settings)
    for name in preferred:
        with _online(name), suppress(HfHubHTTPError):
            list_repo_files(name)
            return name
    return last


def _whisper(settings: Settings, folder: Path, progress: Progress, cancel: Cancel) -> Path:
    from sayso.models.whisper_conversion import COPIED_FILES, convert

    names = [name for name in list_repo_files(settings.whisper) if "/" not in name]
    if "model.bin" in names:
        ready = [name for name in names if name.endswith((".bin", ".json", ".txt"))]
        download(settings.whisper, ready, folder, progress, cancel)
        return folder
    weights = [name for name in names if name.endswith(".safetensors") and "fp32" not in name]
    if not weights:
        raise SaysoError(f"{settings.whisper} has neither safetensors nor CTranslate2 weights; name another.")
    needed = ["config.json", "generation_config.json", *COPIED_FILES, *weights]
    download(settings.whisper, needed, folder, progress, cancel)
    progress(f"Converting {settings.whisper}", None)
    convert(folder, folder / "converted")
    return folder / "converted"


def _encoder(settings: Settings, folder: Path, progress: Progress, cancel: Cancel) -> Path:
    download(ENCODER_REPOSITORY, ["tokenizer.json", f"onnx/{encoder.MODEL_FILE}"], folder, progress, cancel)
    return folder


def _voice(settings: Settings, folder: Path, progress: Progress, cancel: Cancel) -> Path:
    name = installed.voice_folder(settings).name
    model = f"{name.partition('_')[0]}/{name.replace('-', '/')}/{name}.onnx"
    download(VOICE_REPOSITORY, [f"{model}.json", model], folder, progress, cancel)
    return folder


def _get_language_model(settings: Settings, server: Server, progress: Progress, cancel: Cancel) -> None:
    model = LanguageModel(settings, Prefix(), server)
    try:
        if not server.external_url() and not installed.ollama_program(settings):
            install_ollama(installed.ollama_prefix(settings), progress, cancel)
        model.models(cancel)  # a server that is down is not a missing model
        try:
            model.name(cancel)
        except SaysoError:
            with _online(settings.llm):
                get_llm(settings, server.url(), progress, cancel)
    finally:
        server.leave()
