"""Settings: declared here once, stored as TOML, overridden by SAYSO_* variables."""

import os
from collections.abc import Mapping
from dataclasses import Field, dataclass, field, fields
from pathlib import Path
from typing import Any, TypeVar

import platformdirs
import tomlkit
from tomlkit.exceptions import TOMLKitError

from sayso.decoding import decode
from sayso.errors import SaysoError

T = TypeVar("T")
DEFAULT_LLM = "llama3.2:3b"
_CHECKOUT = Path(__file__).parents[2]
_IN_CHECKOUT = (_CHECKOUT / "pyproject.toml").exists() and (_CHECKOUT / "src" / "sayso").is_dir()
_TRUTH = {
    "true": True,
    "yes": True,
    "on": True,
    "1": True,
    "false": False,
    "no": False,
    "off": False,
    "0": False,
}


def _setting(default: T, label: str, about: str, **rules: Any) -> T:
    return field(default=default, metadata={"label": label, "about": about, **rules})


@dataclass(frozen=True)
class Settings:
    workspace: Path = _setting(
        _CHECKOUT / "output" if _IN_CHECKOUT else platformdirs.user_documents_path() / "Sayso",
        "Workspace",
        "The only folder that Sayso reads and changes.",
        shown_default="`output/` in a checkout, else `Sayso` in your documents folder",
    )
    microphone: str = _setting("", "Microphone", "The device's name. Empty means the system's default.")
    language: str = _setting("en", "Language", "The language that you speak.", choices=("en", "de", "es"))
    vocabulary: str = _setting("", "Vocabulary", "Names and terms that Whisper should expect, with commas.")
    pause_seconds: float = _setting(
        1.5, "Pause length", "How long you can pause and still go on with a command.", between=(0.5, 5)
    )
    voice: bool = _setting(True, "Spoken replies", "Read replies aloud. Needs the `voice` extra.")
    voice_model: str = _setting(
        "", "Voice", "A Piper voice, such as `en_GB-cori-high`. Empty picks one for the language."
    )
    sounds: bool = _setting(True, "Listening sounds", "Mark the start and end of listening with a sound.")
    talk_shortcut: str = _setting("ctrl+alt+space", "Talk shortcut", "Tap or hold to talk. Empty turns it off.")
    dictate_shortcut: str = _setting(
        "ctrl+alt+h", "Dictation shortcut", "Types what you say into the focused application."
    )
    llm: str = _setting(DEFAULT_LLM, "Language model", "Any local Ollama model.")
    whisper: str = _setting(
        "", "Speech model", "A Whisper repository, or a CTranslate2 folder. Empty picks Whisper small for the language."
    )
    device: str = _setting(
        "auto", "Run Whisper on", "`auto` uses an NVIDIA GPU when one works.", choices=("auto", "cpu")
    )
    unload_minutes: float = _setting(
        10.0,
        "Unload Whisper after",
        "Idle minutes before Whisper's memory is freed; 0 is never.",
        between=(0, 1440),
    )
    keep_llm_loaded: bool = _setting(
        True, "Keep the language model loaded", "Off frees its memory after five idle minutes."
    )
    history: bool = _setting(True, "Keep history", "Off, the conversation is forgotten when Sayso ends.")
    theme: str = _setting("system", "Theme", "The windows' colours.", choices=("system", "light", "dark"))
    start_at_login: bool = _setting(False, "Start at login", "Start Sayso when you log in.")
    plan_shortcut: bool = _setting(True, "", "Skip the language model when the classifier leaves only one plan.")
    ollama_url: str = _setting("", "", "An Ollama server on this machine. Empty finds or starts one.")
    models_dir: Path = _setting(
        _CHECKOUT / "models" if _IN_CHECKOUT else platformdirs.user_data_path("sayso") / "models",
        "",
        "Where models are kept.",
        shown_default="`models/` in a checkout, else `sayso/models` in your data folder",
    )


def state_dir() -> Path:
    """The private folder for history, undo data and the log."""
    folder = Path(os.environ.get("SAYSO_STATE_DIR") or platformdirs.user_state_path("sayso")).absolute()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def settings_file() -> Path:
    folder = os.environ.get("SAYSO_STATE_DIR") or platformdirs.user_config_path("sayso")
    return Path(folder, "settings.toml").absolute()


def variable_for(name: str) -> str:
    return f"SAYSO_{name.upper()}"


def load_settings() -> Settings:
    values = _read_file()[1]
    for setting in fields(Settings):
        if text := os.environ.get(variable := variable_for(setting.name)):
            values[setting.name] = _checked(setting, text, variable, Path.cwd())
    return Settings(**values)


def save_settings(changed: Mapping[str, object]) -> None:
    """Store `changed`, keeping the file's other lines. A file with a mistake in it is left alone."""
    document = _read_file()[0]
    for setting in fields(Settings):
        if setting.name in changed:
            _checked(setting, changed[setting.name], setting.metadata["label"], Path())
    document.update({name: str(value) if isinstance(value, Path) else value for name, value in changed.items()})
    path = settings_file().resolve()
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    draft = path.with_suffix(".new")
    draft.write_text(tomlkit.dumps(document), encoding="utf-8")
    draft.replace(path)


def _read_file() -> tuple[tomlkit.TOMLDocument, dict[str, Any]]:
    path = settings_file()
    text = decode(path.read_bytes(), str(path)).text if path.exists() else ""
    try:
        document = tomlkit.parse(text)
    except TOMLKitError as error:
        raise SaysoError(f"{path} has a mistake ({error}); correct that line.") from None
    declared = {setting.name: setting for setting in fields(Settings)}
    values = {}
    for name, value in document.unwrap().items():
        lines = (line.lstrip(" \t[\"'") for line in text.split("\n"))
        number = next((number for number, line in enumerate(lines, 1) if line.startswith(name)), 1)
        place = f"{path}, line {number}: {name}"
        if name not in declared:
            raise SaysoError(f"{place} is not a setting; correct or remove that line.")
        values[name] = _checked(declared[name], value, place, path.parent)
    return document, values


def _checked(setting: Field[Any], value: object, place: str, folder: Path) -> object:
    text = (", ".join(map(str, value)) if isinstance(value, list) else str(value)).replace("\xa0", " ").strip()
    if setting.type is bool:
        if text.lower() not in _TRUTH:
            raise SaysoError(f"{place} must be true or false, not “{text}”.")
        return _TRUTH[text.lower()]
    if setting.type is float:
        low, high = setting.metadata["between"]
        if not text.replace(".", "", 1).isdecimal() or not low <= float(text) <= high:
            raise SaysoError(f"{place} must be a number from {low} to {high}, not “{text}”.")
        return float(text)
    if any(letter < " " for letter in text):
        raise SaysoError(f"{place} holds a control character; put text with backslashes in 'single quotes'.")
    if choices := setting.metadata.get("choices"):
        if text.lower() not in choices:
            raise SaysoError(f"{place} must be one of {', '.join(choices)}, not “{text}”.")
        return text.lower()
    if not text and setting.name in ("workspace", "models_dir", "llm"):
        return setting.default
    return folder / Path(text).expanduser() if setting.type is Path else text
