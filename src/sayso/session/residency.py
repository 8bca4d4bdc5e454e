"""Keeps the models loaded and warm while they are wanted, and frees them when they are not."""

import contextlib
import threading
from collections.abc import Callable

from sayso import system
from sayso.assistant import Assistant
from sayso.cancel import Cancel, in_thread
from sayso.errors import SaysoError, explain
from sayso.hearing.devices import portaudio
from sayso.session.signals import Notice
from sayso.speaking.speaker import Speaker


class Residency:
    def __init__(self, assistant: Assistant, speaker: Speaker, emit: Callable[[object], None]) -> None:
        self._assistant, self._speaker, self._emit = assistant, speaker, emit
        self._open = Cancel()
        self._reading_ahead = Cancel()
        self._timer: threading.Timer | None = None
        self._keeps_llm_warm = False

    def load(self, on_ready: Callable[[], None]) -> None:
        """`on_ready` comes before the language model, since plain commands work without it."""
        assistant, notice = self._assistant, ""
        try:
            try:
                with contextlib.suppress(SaysoError), portaudio():  # typing works without it
                    pass
                assistant.get_ready()
                assistant.workspace.prune_undo()
                if "because" in (device := assistant.transcriber.load(self._open)):
                    notice = f"Whisper runs on the {device}."
            finally:
                on_ready()
            self.rest(self._open)
            if assistant.settings.keep_llm_loaded:
                self._emit(Notice("Loading the language model. Plain commands already work."))
                assistant.model.warm(self._open)
                self._keeps_llm_warm = True
        except Exception as error:
            notice = explain(error)
        self._emit(Notice(notice))

    def wake(self, *, for_speech: bool) -> None:
        """Whatever was unloaded comes back while the user speaks."""
        if self._timer:
            self._timer.cancel()
        if for_speech:
            in_thread(lambda: self._assistant.transcriber.load(self._open))
            in_thread(self._assistant.get_ready)

    def rest(self, last_turn: Cancel) -> None:
        """Reading ahead belongs to the last turn, so Stop and the next turn both end it."""
        self.wake(for_speech=False)
        self._reading_ahead = reading_ahead = Cancel(last_turn)
        if self._keeps_llm_warm:
            in_thread(lambda: self._read_conversation(reading_ahead))
        if minutes := self._assistant.settings.unload_minutes:
            self._timer = threading.Timer(60 * minutes, self._unload)
            self._timer.daemon = True
            self._timer.start()

    def free_llm(self) -> None:
        self._keeps_llm_warm = False
        self._reading_ahead.cancel()
        try:
            self._assistant.model.unload(self._open)
            self._emit(Notice("The language model is unloaded until it is next needed."))
        except SaysoError as error:
            self._emit(Notice(str(error)))

    def close(self) -> None:
        self._open.cancel()
        self.wake(for_speech=False)
        self._speaker.unload()
        self._assistant.close()

    def _read_conversation(self, cancel: Cancel) -> None:
        """Idle time is free: the next chat answer then starts without reading the earlier turns."""
        if messages := self._assistant.history.conversation().messages():
            self._assistant.model.warm(cancel, messages)

    def _unload(self) -> None:
        self._assistant.transcriber.unload()
        self._assistant.encoder.unload()
        self._speaker.unload()
        system.return_freed_memory()
