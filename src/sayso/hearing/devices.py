"""PortAudio, which keeps one list of devices for the whole process."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from sayso import system
from sayso.errors import SaysoError

_lock = threading.Lock()
_users = 0


@contextmanager
def portaudio(*, rescan: bool = False) -> Iterator[Any]:
    """The sounddevice module. Rescanning finds new devices but ends all streams, so it yields to other users."""
    global _users
    with _lock:
        try:
            import sounddevice
        except OSError:
            raise SaysoError(f"The PortAudio library is missing; {system.portaudio_fix()}.") from None
        if rescan and not _users:
            sounddevice._terminate()
            sounddevice._initialize()
        _users += 1
    try:
        yield sounddevice
    finally:
        with _lock:
            _users -= 1


def microphone_names() -> list[str]:
    with portaudio(rescan=True) as audio:
        return [device["name"] for device in audio.query_devices() if device["max_input_channels"]]
