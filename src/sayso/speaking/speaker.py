"""Speaks sentences in order, making the next while one plays."""

import threading
from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from functools import partial

from sayso import installed
from sayso.cancel import POLL_SECONDS, Cancel, in_thread
from sayso.child import Child
from sayso.hearing.playback import play
from sayso.settings import Settings


class Speaker:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._child = Child("The voice", "sayso.speaking.piper_voice:Voice", installed.voice_folder(settings))

    def begin(self, cancel: Cancel, may_start: Callable[[], None] = lambda: None) -> "Reply":
        """`may_start` returns once the microphone is closed."""
        available = installed.wants_voice(self._settings) and installed.voice_folder(self._settings).exists()
        return Reply(self._child if available else None, Cancel(cancel), may_start)

    def check(self) -> None:
        self._child.call(Cancel(), "synthesize", "Hello")

    def unload(self) -> None:
        self._child.stop()


class Reply:
    """Can be added to while it is being spoken, and cut off."""

    def __init__(self, child: Child | None, cancel: Cancel, may_start: Callable[[], None]) -> None:
        self._child, self._cancel, self._may_start = child, cancel, may_start
        self._unsaid: deque[str] = deque()
        self._complete = threading.Event()
        self._speaking: Future[None] | None = None

    @property
    def is_speaking(self) -> bool:
        return bool(self._speaking and not self._speaking.done())

    def add(self, sentences: Iterable[str]) -> None:
        self._unsaid.extend(sentences)
        if self._child and self._unsaid and not self._speaking:
            self._speaking = in_thread(partial(self._speak, self._child))

    def finish(self) -> BaseException | None:
        """Wait until the speaker is quiet. Returns what cut the reply short, if anything did."""
        self._complete.set()
        return self._speaking.exception() if self._speaking else None

    def hush(self) -> None:
        self._cancel.cancel()

    def _speak(self, child: Child) -> None:
        playing: Future[None] | None = None
        self._may_start()
        try:
            while not self._complete.wait(0 if self._unsaid else POLL_SECONDS) or self._unsaid:
                self._cancel.check()
                if self._unsaid:
                    samples, rate = child.call(self._cancel, "synthesize", self._unsaid.popleft())
                    if playing:
                        playing.result()
                    playing = in_thread(partial(play, samples, rate, self._cancel))
        finally:
            if playing:
                playing.result()
