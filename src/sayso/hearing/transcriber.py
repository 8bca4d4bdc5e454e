"""Whisper as the rest of Sayso sees it: in a child process that can crash, be stopped and be unloaded."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from sayso import installed
from sayso.cancel import Cancel
from sayso.child import Child, ChildCrashed
from sayso.hearing.hints import Hints
from sayso.hearing.sound import SAMPLE_RATE, Samples, Transcript
from sayso.settings import Settings

# About a quarter of commands are this unsure. Hearing more of them again mends no more plans.
HEAR_AGAIN_ABOVE_SURPRISE = 2.6
# A longer one takes seconds to hear again, and is mostly text that the command carries.
HEAR_AGAIN_UP_TO_SECONDS = 12
# However sure it is, the first hearing runs a new name's words together or guesses at a hyphen between them.
# It also joins a name to the words beside it, and a short command into a single name.
_RUN_TOGETHER = re.compile(r"(?:[^\W\d_]{9,}|\w+-\w+|^\w+)(?=\.[a-z])|\b\w+_\w+_\w+")


class Transcriber:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._child = self._new_child(try_gpu=settings.device == "auto")
        self._known_on_cpu = settings.device == "cpu"

    def load(self, cancel: Cancel) -> str:
        """Returns the device in use, with the reason if a GPU was passed over."""
        device: str = self._call(cancel, "device")
        self._known_on_cpu = device != "GPU"
        return device

    def unload(self) -> None:
        self._child.stop()

    def transcribe(self, samples: Samples, hints: Hints, cancel: Cancel) -> Transcript:
        language = self._settings.language
        transcript: Transcript = self._call(cancel, "transcribe", samples, language, hints.first)
        run_together = any(stem.lower() not in hints.first.lower() for stem in _RUN_TOGETHER.findall(transcript.text))
        unsure = (transcript.surprise > HEAR_AGAIN_ABOVE_SURPRISE or run_together) and not transcript.doubtful
        if unsure and hints.second is not None and len(samples) <= HEAR_AGAIN_UP_TO_SECONDS * SAMPLE_RATE:
            # A call of its own, so that it never starts if speech has resumed.
            transcript = self._call(cancel, "hear_again", samples, language, hints.second, transcript)
        return transcript

    def transcribe_file(
        self, path: Path, hints: Hints, cancel: Cancel, progress: Callable[[float], None] = lambda _: None
    ) -> Transcript:
        pieces: list[Samples] = self._call(cancel, "split_file", path)
        parts: list[Transcript] = []
        for piece in pieces:
            progress(len(parts) / len(pieces))
            parts.append(self.transcribe(piece, hints, cancel))
        return sum(parts, Transcript())

    def _new_child(self, *, try_gpu: bool) -> Child:
        folder = installed.whisper_folder(self._settings)
        return Child("Speech recognition", "sayso.hearing.whisper:Whisper", folder, try_gpu)

    def _call(self, cancel: Cancel, method: str, *arguments: object) -> Any:
        """A crash gets one more try, so that nobody has to repeat themselves; a GPU may have caused it."""
        try:
            return self._child.call(cancel, method, *arguments)
        except ChildCrashed:
            if not self._known_on_cpu:
                self._child, self._known_on_cpu = self._new_child(try_gpu=False), True
            return self._child.call(cancel, method, *arguments)
