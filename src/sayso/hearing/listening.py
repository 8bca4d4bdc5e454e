"""Listens to one utterance, and starts work on it at every pause in case that pause is the end."""

import re
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import closing
from dataclasses import dataclass, field

import numpy as np

from sayso.cancel import Cancel, in_thread
from sayso.errors import SaysoError
from sayso.hearing.endpointer import SPEECH_FRAMES, Edge, Endpointer
from sayso.hearing.microphone import OpenMicrophone
from sayso.hearing.sound import (
    FRAME_SAMPLES,
    FRAME_SECONDS,
    LONGEST_PIECE_SECONDS,
    Samples,
    Transcript,
    level,
    quietest_moment,
)

LONGEST_COMMAND_SECONDS = 300
# Audio before a pause this far in is transcribed for good, so that the wait at the end stays short.
COMMAND_PIECE_SECONDS = 18
DICTATION_PIECE_SECONDS = 6
DRAIN_FRAMES = 10
# Kept from before the first word, whose soft start the endpointer may miss.
LEAD_FRAMES = 50
_UNFINISHED = re.compile(
    r"(?i)(?:\b(?:and|then|or|but|as|to|into|the|a|my|called|named|with|saying|says|dot|underscore|slash|uh|um"
    r"|und|dann|als|namens|punkt|y|luego|como|llamado|punto)[.,]?|\.\.\.|…|,)$"
)


@dataclass(frozen=True)
class Opened:
    """Frames are arriving."""

    device: str


@dataclass(frozen=True)
class Signal:
    """They are no longer all zeros, as a Bluetooth headset's first ones are."""


@dataclass(frozen=True)
class Level:
    fraction: float


@dataclass(frozen=True)
class Resumed:
    """What was made of the words so far is void."""


@dataclass(frozen=True)
class Closed:
    pass


MicrophoneEvent = Opened | Signal | Level | Resumed | Closed


@dataclass(frozen=True)
class Pause:
    """The utterance, if it ends here. `cancel` fires if it does not."""

    cancel: Cancel
    heard: Future[Transcript]
    final: Future[None] = field(default_factory=Future)

    def transcript(self) -> Transcript:
        transcript = self.cancel.result(self.heard)
        if not transcript.text or _UNFINISHED.search(transcript.text):
            self.settle()
        return transcript

    def settle(self) -> None:
        self.cancel.result(self.final)


@dataclass
class Listening:
    microphone: OpenMicrophone
    transcribe: Callable[[Samples, Cancel], Transcript]
    emit: Callable[[MicrophoneEvent], None]
    pause_seconds: float
    wait_seconds: float = 8
    """For the first word."""
    dictating: bool = False
    held: bool = False
    """While the shortcut is down, no pause is the end."""
    device: str = ""
    has_signal: bool = False
    _finishing: bool = False

    def finish(self) -> None:
        self._finishing = True

    def run(self, cancel: Cancel, on_pause: Callable[[Pause], None]) -> Pause:
        """Returns the pause that was the end, once the microphone is closed."""
        recording = _Recording(self, cancel, on_pause)
        try:
            with closing(self.microphone(lambda name: setattr(self, "device", name))) as frames:
                for count, frame in enumerate(frames):
                    cancel.check()
                    if count == 0:
                        self.emit(Opened(self.device))
                    if count % 3 == 0:
                        self.emit(Level(level(frame)))
                    if not self.has_signal and frame.any():
                        self.has_signal = True
                        self.emit(Signal())
                    recording.add(frame)
                    if recording.has_ended(count * FRAME_SECONDS, finishing=self._finishing):
                        break
        except SaysoError:
            if not (self.dictating and self.has_signal):  # what was dictated before it failed is kept
                recording.drop()
                raise
        finally:
            self.emit(Closed())
        pause = recording.pause or recording.begin_pause()
        pause.final.set_result(None)
        return pause


class _Recording:
    def __init__(self, listening: Listening, cancel: Cancel, on_pause: Callable[[Pause], None]) -> None:
        self._listening, self._cancel, self._on_pause = listening, cancel, on_pause
        self._endpointer = Endpointer()
        self._frames: list[Samples] = []
        self._earlier: Future[Transcript] | None = None
        self._drained = 0
        self._has_spoken = False
        self.pause: Pause | None = None

    def add(self, frame: Samples) -> None:
        if not self._listening.has_signal:
            return
        self._frames.append(frame)
        edge = self._endpointer.feed(frame)
        if edge is Edge.SPEECH and not self._has_spoken:
            self._has_spoken = True
            del self._frames[:-LEAD_FRAMES]
        elif edge is Edge.SPEECH and self.pause:
            self.drop()
            self._listening.emit(Resumed())
        elif edge is Edge.PAUSE:
            piece = DICTATION_PIECE_SECONDS if self._listening.dictating else COMMAND_PIECE_SECONDS
            if self._seconds() >= piece:
                self._commit(len(self._frames))
            if not self._listening.dictating:
                self.begin_pause()
        if self._seconds() >= LONGEST_PIECE_SECONDS:
            self._commit(quietest_moment(np.concatenate(self._frames)) // FRAME_SAMPLES)

    def has_ended(self, elapsed: float, *, finishing: bool) -> bool:
        listening, silent = self._listening, self._endpointer.silent_seconds
        if finishing:
            # The last word may still be on its way through the sound system.
            self._drained += 1
            return self._drained >= DRAIN_FRAMES
        if not listening.dictating and elapsed > LONGEST_COMMAND_SECONDS:
            raise SaysoError(f"A command can last {LONGEST_COMMAND_SECONDS // 60} minutes; use dictation for more.")
        if listening.held or self._endpointer.speaking:
            return False
        heard = self.pause.heard if self.pause else None
        if heard and not heard.done():
            return False
        if heard and (heard.exception() or heard.result().text):
            unfinished = not heard.exception() and _UNFINISHED.search(heard.result().text)
            patience = listening.pause_seconds * (2.5 if unfinished else 1)
            return silent >= patience + SPEECH_FRAMES * FRAME_SECONDS
        quiet = silent if listening.dictating and listening.has_signal else elapsed
        return quiet >= listening.wait_seconds

    def begin_pause(self) -> Pause:
        cancel = Cancel(self._cancel)
        self.pause = Pause(cancel, self._transcribe(self._frames, cancel))
        self._on_pause(self.pause)
        return self.pause

    def drop(self) -> None:
        if self.pause:
            self.pause.cancel.cancel()
            self.pause = None

    def _seconds(self) -> float:
        return len(self._frames) * FRAME_SECONDS

    def _commit(self, count: int) -> None:
        self._earlier = self._transcribe(self._frames[:count], self._cancel)
        del self._frames[:count]
        if self._listening.dictating:
            self._on_pause(Pause(self._cancel, self._earlier))

    def _transcribe(self, frames: list[Samples], cancel: Cancel) -> Future[Transcript]:
        earlier, samples = self._earlier, np.concatenate(frames) if frames else None

        def work() -> Transcript:
            before = cancel.result(earlier) if earlier else Transcript()
            return before if samples is None else before + self._listening.transcribe(samples, cancel)

        return in_thread(work)
