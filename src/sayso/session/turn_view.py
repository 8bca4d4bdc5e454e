"""The running app's side of one turn: it passes events on, speaks the reply, and takes a spoken decision."""

import contextlib
from collections.abc import Callable, Mapping
from concurrent.futures import Future, InvalidStateError
from pathlib import Path
from typing import Protocol

from sayso import system
from sayso.assistant import Assistant
from sayso.cancel import Cancel, in_thread
from sayso.errors import SaysoError
from sayso.events import Decision, Event, Finished, Planned, Proposal, Streamed, describe
from sayso.hearing.sound import Transcript
from sayso.phrasebook import say
from sayso.session.signals import Notice, State
from sayso.session.spoken_decision import decide
from sayso.speaking.speakable import sentences
from sayso.speaking.speaker import Speaker
from sayso.tools.offers import Offer
from sayso.tools.tool import Step
from sayso.wording.clause import Context
from sayso.wording.file_types import is_code

# The room, and a Bluetooth speaker, still hold Sayso's voice for a moment after it ends.
ECHO_SECONDS = 0.35
SPOKEN_TRIES = 3
SPOKEN_CHANGES = 4


class Host(Protocol):
    assistant: Assistant
    speaker: Speaker
    emit: Callable[[object], None]
    clipboard: Callable[[], str]

    def enter(self, state: State) -> None: ...

    def hear_answer(self, cancel: Cancel) -> Transcript: ...


class TurnView:
    def __init__(self, host: Host, cancel: Cancel, settle: Callable[[], None] | None = None) -> None:
        """`settle` is given for a spoken command."""
        self._host, self._cancel = host, cancel
        self._spoken = settle is not None
        self._language = host.assistant.settings.language
        self._steps: list[Step] = []
        self._streamed: dict[int, str] = {}
        self._said: dict[int, int] = {}
        self._decision: Future[Decision] = Future()
        self._asking: tuple[Proposal, Cancel, Future[None] | None] | None = None
        self.reply = host.speaker.begin(cancel, settle or (lambda: None))
        self.edits: Mapping[int, Offer] = {}

    def emit(self, event: Event) -> None:
        if self._cancel.cancelled:
            return
        self._host.emit(event)
        if isinstance(event, Planned):
            self._steps = list(event.steps)
        elif isinstance(event, Streamed) and not self._steps[event.step].path:
            self._streamed[event.step] = event.text
            self._say(event.step, sentences(event.text)[:-1])

    def approve(self, proposal: Proposal, cancel: Cancel) -> Decision:
        self._decision, self.edits, waiting = Future(), {}, Cancel(cancel)
        self._asking = proposal, waiting, None
        self._host.emit(proposal)
        self._host.enter(State.CONFIRMING)
        if self._spoken:
            self.ask_aloud()
        try:
            return cancel.result(self._decision)
        finally:
            waiting.cancel()
            self.reply.hush()
            if asking := self._asking[2]:
                asking.exception()  # the microphone is closed before anything more is said
            self._asking, self.reply = None, self._host.speaker.begin(cancel)
            self._host.enter(State.THINKING)

    def decide(self, decision: Decision) -> None:
        with contextlib.suppress(InvalidStateError):  # a click and a word at once: the first counts
            self._decision.set_result(decision)

    def ask_aloud(self) -> None:
        if (asking := self._asking) and not (asking[2] and not asking[2].done()):
            proposal, cancel, _ = asking
            self._asking = proposal, cancel, in_thread(lambda: self._ask_aloud(proposal, cancel))

    def open(self, path: Path) -> bool:
        return system.open_with_application(path)

    def clipboard(self) -> str:
        return self._host.clipboard()

    def conclude(self, result: Finished) -> None:
        """Say what has not been said yet."""
        for step, text in self._streamed.items():
            if result.answers:
                self._say(step, sentences(text))
        if not any(is_code(step.path or "") for step in result.steps):
            self.reply.add(
                sentence for answer in result.answers if answer.verbatim for sentence in sentences(answer.text)
            )
        self.reply.add(sentences(result.note))

    def _say(self, step: int, so_far: list[str]) -> None:
        self.reply.add(so_far[self._said.get(step, 0) :])
        self._said[step] = max(len(so_far), self._said.get(step, 0))

    def _ask_aloud(self, proposal: Proposal, cancel: Cancel) -> None:
        changes = [describe(preview, self._language, "will") for preview in proposal.previews.values()]
        if len(changes) > SPOKEN_CHANGES:
            changes[SPOKEN_CHANGES:] = [say(self._language, "more", count=len(changes) - SPOKEN_CHANGES)]
        taken = [say(self._language, "already", path=p.offer.path) for p in proposal.previews.values() if p.clashes]
        prompt = " ".join([proposal.notice, *taken, ", ".join(changes) + "?"])
        for _ in range(SPOKEN_TRIES):
            self.reply.finish()
            self.reply = self._host.speaker.begin(cancel)
            self.reply.add(sentences(prompt))
            spoke = self.reply.is_speaking
            self.reply.finish()
            if spoke:
                cancel.sleep(ECHO_SECONDS)
            try:
                heard = self._host.hear_answer(cancel)
            except SaysoError as error:
                return self._host.emit(Notice(str(error)))
            answer = decide(
                heard, proposal, self.edits, Context(self._host.assistant.index, self._language, heard=True)
            )
            if isinstance(answer, Decision):
                return self.decide(answer)
            if not heard.text:
                break
            prompt = say(self._language, "say_the_word", word=say(self._language, f"word_{answer}")) if answer else ""
        return None
