"""`sayso doctor`: each check returns what it found, or raises the fix."""

import contextlib
import itertools
import os
import subprocess
import sys
import tempfile
import wave
from argparse import Namespace
from collections.abc import Callable
from pathlib import Path

from sayso import installed, system
from sayso.assistant import Assistant
from sayso.cancel import Cancel
from sayso.cli.terminal import write
from sayso.errors import SaysoError, explain
from sayso.hearing.devices import portaudio
from sayso.hearing.hints import Hints
from sayso.hearing.microphone import record
from sayso.hearing.sound import SAMPLE_RATE
from sayso.llm.client import LanguageModel, Prefix
from sayso.settings import Settings, load_settings, settings_file
from sayso.speaking.speaker import Speaker

LISTENED_FRAMES = 75
NO_TRAY = 4
# In its own process, because Qt aborts when a system library is missing.
_QT_PROBE = (
    "from PySide6.QtWidgets import QApplication, QSystemTrayIcon; app = QApplication([]);"
    f"raise SystemExit(0 if QSystemTrayIcon.isSystemTrayAvailable() else {NO_TRAY})"
)


def doctor(options: Namespace) -> int:
    if not _report("Settings", _settings):
        return 1
    settings = load_settings()
    with contextlib.closing(Assistant(settings)) as assistant:
        checks: dict[str, Callable[[], str]] = {
            "Workspace": lambda: _workspace(assistant),
            "Sound library": _sound_library,
            "Microphone": lambda: _microphone(settings),
            "Speech model": lambda: _speech_model(assistant),
            "GPU": lambda: _gpu(assistant),
            "Sentence encoder": lambda: f"{len(assistant.encoder.encode('Hello'))} dimensions",
            "Ollama": lambda: f"has {', '.join(assistant.model.models(Cancel())) or 'no models'}",
            "Language model": lambda: _language_model(settings),
            "Voice": lambda: _voice(settings),
            "Tray": _tray,
            "Shortcuts": lambda: _shortcuts(settings),
        }
        return 0 if all([_report(name, check) for name, check in checks.items()]) else 1  # noqa: C419 (runs them all)


def _report(name: str, check: Callable[[], str]) -> bool:
    try:
        write(f"ok    {name}: {check()}")
    except Exception as error:
        write(f"FAIL  {name}: {explain(error)}")
        return False
    return True


def _settings() -> str:
    load_settings()
    return str(settings_file())


def _workspace(assistant: Assistant) -> str:
    assistant.workspace.open()
    assistant.index.refresh()
    if not os.access(root := assistant.workspace.root, os.W_OK):
        raise SaysoError(f"{root} is read-only; change its permissions or choose another workspace.")
    return str(root)


def _sound_library() -> str:
    with portaudio() as audio:
        return str(audio.get_portaudio_version()[1])


def _microphone(settings: Settings) -> str:
    names: list[str] = []
    with contextlib.closing(record(settings.microphone, names.append)) as frames:
        if not any(frame.any() for frame in itertools.islice(frames, LISTENED_FRAMES)):
            raise SaysoError(f"“{names[-1]}” gives no signal; unmute it, or choose another in the settings.")
    return names[-1]


def _speech_model(assistant: Assistant) -> str:
    """Through a file, so that the audio decoder is checked too."""
    with tempfile.TemporaryDirectory() as folder:
        silence = Path(folder, "silence.wav")
        with wave.open(str(silence), "wb") as file:
            file.setparams((1, 2, SAMPLE_RATE, 0, "NONE", ""))
            file.writeframes(bytes(SAMPLE_RATE))
        assistant.transcriber.transcribe_file(silence, Hints(), Cancel())
    return installed.whisper_name(assistant.settings)


def _gpu(assistant: Assistant) -> str:
    device = assistant.transcriber.load(Cancel())
    if "because" in device:
        raise SaysoError(f"Whisper runs on the {device}; install Sayso's `cuda` extra and a current NVIDIA driver.")
    return f"Whisper runs on the {device}"


def _language_model(settings: Settings) -> str:
    with contextlib.closing(LanguageModel(settings, Prefix())) as model:
        model.warm(Cancel())
        return f"{model.name(Cancel())} answers"


def _voice(settings: Settings) -> str:
    if not installed.wants_voice(settings):
        return "install the `voice` extra for spoken replies" if settings.voice else "turned off"
    speaker = Speaker(settings)
    speaker.check()
    return installed.voice_folder(settings).name


def _tray() -> str:
    if not system.has_display():
        raise SaysoError("There is no display; start Sayso from a desktop, or use `sayso run`.")
    probe = subprocess.run([sys.executable, "-P", "-c", _QT_PROBE], capture_output=True, text=True, timeout=60)
    if probe.returncode == NO_TRAY:
        raise SaysoError(
            "This desktop has no tray, so Sayso shows its window; on GNOME, add the AppIndicator extension."
        )
    if probe.returncode:
        cause = probe.stderr.strip().partition("\n")[0]
        raise SaysoError(f"Qt cannot start ({cause}); install the libraries listed in docs/troubleshooting.md.")
    return "present"


def _shortcuts(settings: Settings) -> str:
    if not system.allows_global_keys():
        return "bind `sayso toggle` and `sayso toggle --dictate` in your desktop's keyboard settings"
    return f"{settings.talk_shortcut or 'none'} to talk, {settings.dictate_shortcut or 'none'} to dictate"
