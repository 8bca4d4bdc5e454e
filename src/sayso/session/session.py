"""Runs one thing at a time: a turn or a dictation. Every public method returns at once."""

import contextlib
import time
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from pathlib import Path

from sayso.assistant import Assistant
from sayso.cancel import Cancel, Cancelled, in_thread
from sayso.encoder import EncoderInChild
from sayso.errors import SaysoError, explain
from sayso.events import Decision, Finished, Status
from sayso.hearing.hints import Hints
from sayso.hearing.listening import Closed, Listening, MicrophoneEvent, Opened, Pause, Signal
from sayso.hearing.microphone import OpenMicrophone, record
from sayso.hearing.playback import play_cue
from sayso.hearing.sound import Transcript
from sayso.phrasebook import say
from sayso.session.residency import Residency
from sayso.session.signals import Began, Dictated, Notice, Settled, State
from sayso.session.turn_view import TurnView
from sayso.settings import Settings
from sayso.speaking.speaker import Speaker
from sayso.tools.offers import Offer
from sayso.tools.tool import Step
from sayso.turn import Speech, run_turn

HOLD_SECONDS = 0.6
ANSWER_PAUSE_SECONDS = 0.9
ANSWER_WAIT_SECONDS = 6
DICTATION_WAIT_SECONDS = 30


class Session:
    def __init__(
        self,
        settings: Settings,
        emit: Callable[[object], None],
        clipboard: Callable[[], str],
        microphone: OpenMicrophone | None = None,
    ) -> None:
        self.emit, self.clipboard = emit, clipboard
        self.assistant, self.speaker = Assistant(settings, EncoderInChild), Speaker(settings)
        self.state = State.STARTING
        self._settings = settings
        self._microphone = microphone or partial(record, settings.microphone)
        self._residency = Residency(self.assistant, self.speaker, emit)
        self._cancel = Cancel()
        self._running: Future[None] | None = None
        self._listening: Listening | None = None
        self._view: TurnView | None = None
        self._pressed_at: float | None = None

    @property
    def is_busy(self) -> bool:
        return bool(self._running and not self._running.done() and not self._cancel.cancelled)

    def start(self) -> Future[None]:
        def ready() -> None:
            if self.state is State.STARTING:
                self.enter(State.IDLE)

        return in_thread(lambda: self._residency.load(ready))

    def toggle(self, *, dictate: bool = False, held: bool = False) -> None:
        """A click: start listening, end it, or cut Sayso short."""
        if not self.is_busy:
            listening = self._new_listening(self._settings.pause_seconds, dictate=dictate, hinted=True)
            listening.held, self._pressed_at = held, time.monotonic() if held else None
            self._begin(partial(self._dictate if dictate else self._spoken_turn, listening), for_speech=True)
            self._listening = listening
        elif self._listening:
            self._listening.finish()
        elif self._view and self._view.reply.is_speaking:
            self._view.reply.hush()
        elif self._view and self.state is State.CONFIRMING:
            self._view.ask_aloud()

    def release(self) -> None:
        """The shortcut came up. After a hold that is the end; after a tap, silence will be."""
        if (listening := self._listening) and self._pressed_at:
            listening.held = False
            if time.monotonic() - self._pressed_at > HOLD_SECONDS:
                listening.finish()
        self._pressed_at = None

    def submit(self, request: str | Path | Step) -> None:
        self._begin(partial(self._given_turn, request), for_speech=isinstance(request, Path))

    def decide(self, decision: Decision) -> None:
        if self._view:
            self._view.decide(decision)

    def note_edits(self, edits: Mapping[int, Offer]) -> None:
        """So that a spoken yes approves what is on screen."""
        if self._view:
            self._view.edits = edits

    def stop(self) -> None:
        self._cancel.cancel()

    def free_llm(self) -> None:
        in_thread(self._residency.free_llm)

    def close(self) -> None:
        """Waits only for a change that is being applied to finish or roll back."""
        self.stop()
        if self._running:
            with contextlib.suppress(TimeoutError):
                self._running.exception(timeout=5)
        self._residency.close()

    def enter(self, state: State) -> None:
        self.state = state
        self.emit(state)

    def hear_answer(self, cancel: Cancel) -> Transcript:
        # No hints: silence can come back as the hints.
        self._listening = listening = self._new_listening(ANSWER_PAUSE_SECONDS, dictate=False, hinted=False)
        listening.wait_seconds = ANSWER_WAIT_SECONDS
        return listening.run(cancel, lambda _: None).transcript()

    def _begin(self, work: Callable[[Cancel], None], *, for_speech: bool) -> None:
        self.stop()
        earlier, cancel = self._running, Cancel()

        def run() -> None:
            if earlier:
                earlier.exception()
            self._residency.wake(for_speech=for_speech)
            try:
                work(cancel)
            finally:
                self._view = None
                self._residency.rest(cancel)
                self.enter(State.IDLE)

        self._cancel, self._running, self._listening = cancel, in_thread(run), None

    def _new_listening(self, pause_seconds: float, *, dictate: bool, hinted: bool) -> Listening:
        assistant = self.assistant
        vocabulary = self._settings.vocabulary if hinted else ""
        hints = in_thread(assistant.hints if hinted and not dictate else lambda: Hints(vocabulary))

        def relay(event: MicrophoneEvent) -> None:
            if isinstance(event, Closed) and self._listening is listening:
                self._listening = None
            self.emit(event)
            if isinstance(event, Opened | Closed) and self.state is not State.CONFIRMING:
                self.enter(State.LISTENING if isinstance(event, Opened) else State.THINKING)
            if isinstance(event, Signal | Closed) and self._settings.sounds:
                in_thread(partial(play_cue, starting=isinstance(event, Signal)))

        listening = Listening(
            self._microphone,
            lambda samples, cancel: assistant.transcriber.transcribe(samples, hints.result(), cancel),
            relay,
            pause_seconds,
            dictating=dictate,
        )
        if dictate:
            listening.wait_seconds = DICTATION_WAIT_SECONDS
        return listening

    def _given_turn(self, request: str | Path | Step, cancel: Cancel) -> None:
        self._view = view = TurnView(self, cancel)
        self.emit(Began())
        self.emit(Settled())
        self.enter(State.THINKING)
        self._conclude(view, run_turn(self.assistant, request, view, cancel))

    def _spoken_turn(self, listening: Listening, cancel: Cancel) -> None:
        attempts: list[Future[Finished]] = []
        settled: Future[None] = Future()

        def attempt(pause: Pause) -> None:
            def settle() -> None:
                pause.settle()
                pause.cancel.result(settled)

            self._view = view = TurnView(self, pause.cancel, settle)
            speech = Speech(pause.transcript, settle)
            attempts.append(in_thread(lambda: run_turn(self.assistant, speech, view, pause.cancel)))

        self.emit(Began())
        try:
            listening.run(cancel, attempt)
            self.emit(Settled())
            settled.set_result(None)
            result = attempts[-1].result()
        except Cancelled:
            return self.emit(Finished(Status.DECLINED, note=say(self._settings.language, "declined")))
        except Exception as error:
            cancel.cancel()
            return self.emit(Finished(Status.FAILED, note=explain(error)))
        if result.status is Status.UNHEARD:
            result = replace(result, note=self._unheard(listening))
        assert self._view
        return self._conclude(self._view, result)

    def _conclude(self, view: TurnView, result: Finished) -> None:
        self.emit(result)
        view.conclude(result)
        if view.reply.is_speaking:
            self.enter(State.SPEAKING)
        if isinstance(problem := view.reply.finish(), SaysoError):
            self.emit(Notice(str(problem)))

    def _dictate(self, listening: Listening, cancel: Cancel) -> None:
        so_far = ""

        def show(heard: Future[Transcript]) -> None:
            nonlocal so_far
            if not heard.exception() and not cancel.cancelled:
                self.emit(Dictated(so_far := heard.result().text, complete=False))

        try:
            so_far = listening.run(cancel, lambda pause: pause.heard.add_done_callback(show)).transcript().text
            if not so_far:
                self.emit(Notice(self._unheard(listening)))
        except Cancelled:
            return
        except Exception as error:
            self.emit(Notice(explain(error)))
        if so_far:
            self.emit(Dictated(so_far, complete=True))

    def _unheard(self, listening: Listening) -> str:
        language = self._settings.language
        dead = "" if listening.has_signal else say(language, "no_signal", device=listening.device)
        return f"{say(language, 'unheard')} {dead}".strip()
