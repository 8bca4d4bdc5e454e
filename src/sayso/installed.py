"""Where each model lies once it is set up. A folder exists only when its model is complete."""

import importlib.util
import shutil
from pathlib import Path

from sayso.errors import SaysoError
from sayso.settings import Settings
from sayso.system import OLLAMA_IN_PREFIX

WHISPER = "openai/whisper-small"
VOICES = {"en": "en_US-ljspeech-medium", "de": "de_DE-thorsten-medium", "es": "es_ES-davefx-medium"}


def whisper_choices(settings: Settings) -> list[str]:
    """Best first: Whisper's English edition is as fast as the one for all languages, and mishears less."""
    if settings.whisper:
        return [settings.whisper]
    return [f"{WHISPER}.en", WHISPER] if settings.language == "en" else [WHISPER]


def whisper_name(settings: Settings) -> str:
    """The best choice that is set up, if any is."""
    choices = whisper_choices(settings)
    return next((name for name in choices if _whisper_at(name, settings).exists()), choices[0])


def whisper_folder(settings: Settings) -> Path:
    return _whisper_at(whisper_name(settings), settings)


def _whisper_at(name: str, settings: Settings) -> Path:
    named = Path(name).expanduser()
    if named.is_absolute() or (named / "model.bin").exists():
        return named.absolute()
    return settings.models_dir / "whisper" / name.replace("/", "--")


def encoder_folder(settings: Settings) -> Path:
    return settings.models_dir / "encoder"


def voice_folder(settings: Settings) -> Path:
    return settings.models_dir / "voices" / (settings.voice_model or VOICES[settings.language])


def wants_voice(settings: Settings) -> bool:
    return settings.voice and importlib.util.find_spec("piper_tts") is not None


def needs_set_up(before: Settings, now: Settings) -> bool:
    folders = [whisper_folder(now), *[voice_folder(now)] * wants_voice(now)]
    return now.llm != before.llm or not all(folder.exists() for folder in folders)


def ollama_prefix(settings: Settings) -> Path:
    return settings.models_dir / "ollama-program"


def ollama_store(settings: Settings) -> Path:
    return settings.models_dir / "ollama"


def ollama_program(settings: Settings) -> str | None:
    return shutil.which("ollama") or shutil.which(ollama_prefix(settings) / OLLAMA_IN_PREFIX)


def require(folder: Path, what: str, *names: str) -> None:
    if missing := [name for name in names if not (folder / name).is_file()]:
        raise SaysoError(f"The {what} is not set up ({folder / missing[0]} is missing); run `sayso setup`.")


def damaged(folder: Path, what: str) -> SaysoError:
    return SaysoError(f"The {what} is damaged; delete {folder} and run `sayso setup`.")
