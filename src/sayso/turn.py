"""Runs a turn: transcript, plan, proposal, approval, change, history."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from sayso.assistant import Assistant
from sayso.cancel import Cancel, Cancelled
from sayso.errors import Refused, SaysoError, explain
from sayso.events import (
    Answer,
    Finished,
    Heard,
    Planned,
    Progress,
    Proposal,
    Status,
    Streamed,
    View,
    describe,
)
from sayso.hearing.hints import Hints
from sayso.hearing.sound import Transcript
from sayso.history.conversation import Conversation
from sayso.phrasebook import say
from sayso.planning.answers import Question, answer_to
from sayso.planning.planner import Plan
from sayso.planning.referents import after, after_undo
from sayso.planning.unnamed import plan_or_offer
from sayso.preparation import Preparation, Prepared
from sayso.tools import all_tools
from sayso.tools.offers import Action
from sayso.tools.tool import Job, Step
from sayso.tools.writing.material import text_of
from sayso.wording.clause import Context, Unclear
from sayso.workspace.changes import Stale
from sayso.workspace.draft import Draft

_REFERENTS = (
    "last_tool last_command last_request last_path earlier_path last_source last_folder has_text text_is_latest".split()
)


@dataclass(frozen=True)
class Speech:
    """Words that are still being heard."""

    transcript: Callable[[], Transcript]
    settle: Callable[[], None]
    """Returns once speech can no longer resume. Until then a turn only reads."""


Request = str | Path | Speech | Step
"""Typed words, an audio file, the microphone, or a step chosen with a button."""


def run_turn(assistant: Assistant, request: Request, view: View, cancel: Cancel, *, dry_run: bool = False) -> Finished:
    """Never raises: a failure or Stop is a result too."""
    return _Turn(assistant, view, cancel).run(request, dry_run=dry_run)


class _Turn:
    def __init__(self, assistant: Assistant, view: View, cancel: Cancel) -> None:
        self.assistant, self.view, self.cancel = assistant, view, cancel
        self.language = assistant.settings.language
        self.result = Finished(Status.FAILED)
        self.timings: dict[str, int] = {}
        self.conversation: Conversation | None = None
        self.settle: Callable[[], None] = lambda: None

    def run(self, request: Request, *, dry_run: bool) -> Finished:
        if isinstance(request, Speech):
            self.settle = request.settle
        try:
            with self._timed("total"):
                self._attempt(request, dry_run=dry_run)
            if not self.result.undo_id:
                self.settle()
        except Cancelled:
            if not self.result.undo_id:
                return replace(self.result, status=Status.DECLINED, note=say(self.language, "declined"))
        try:
            if self.conversation and not dry_run:
                self.assistant.history.record(self.result, self.conversation)
        except (SaysoError, OSError):
            self._end(self.result.status, f"{self.result.note} This turn could not be saved to the history.".strip())
        return replace(self.result, timings_ms=self.timings)

    def _attempt(self, request: Request, *, dry_run: bool) -> None:
        try:
            self.assistant.workspace.open()
            transcript = self._hear(request)
            if not transcript.text:
                return self._end(Status.UNHEARD, say(self.language, "unheard"))
            if transcript.doubtful:
                return self._end(Status.QUESTION, say(self.language, "doubtful"))
            with self._timed("plan"):
                conversation = self.conversation = self.assistant.history.conversation()
                context = self._plan(request, transcript.text, conversation)
            if dry_run:
                return self._end(Status.PLANNED, "")
            return self._carry_out(context, conversation)
        except Unclear as unclear:
            self._end(Status.QUESTION, unclear.question)
        except Refused as refusal:
            self.result = replace(self.result, steps=())
            self._end(Status.REFUSED, str(refusal))
        except Exception as error:
            applied = self.result.undo_id
            self._end(Status.DONE if applied else Status.FAILED, f"{self.result.note} {explain(error)}".strip())

    def _hear(self, request: Request) -> Transcript:
        with self._timed("transcribe"):
            if isinstance(request, Speech):
                transcript = request.transcript()
            elif isinstance(request, Path):
                transcript = self._transcribe(request, self.assistant.hints())
            else:
                typed = request.request if isinstance(request, Step) else request
                transcript = Transcript(typed.encode(errors="replace").decode().strip("\ufeff \t\r\n"))
        self.result = replace(self.result, transcript=transcript.text)
        self.view.emit(Heard(transcript.text))
        return transcript

    def _plan(self, request: Request, text: str, conversation: Conversation) -> Context:
        index = self.assistant.index
        index.refresh()
        context = Context(index, self.language, isinstance(request, Speech | Path), **conversation.referents)
        pending, conversation.question = conversation.question and Question(**conversation.question), None
        if pending and not isinstance(request, Step) and (answer := answer_to(pending, text, context)):
            text = pending.request
            context = replace(context, heard=pending.heard, answers={**pending.answers, pending.key: answer})
        try:
            if isinstance(request, Step):
                plan = Plan((request,))
            else:
                plan = plan_or_offer(self.assistant.planner, text, context, self.cancel)
        except Unclear as unclear:
            asked = Question(text, context.heard, unclear.topic, unclear.key, unclear.options, context.answers)
            conversation.question = asdict(asked)
            raise
        self.result = replace(self.result, steps=plan.steps, asked_model=plan.asked_model)
        self.view.emit(Planned(plan.steps))
        return context

    def _carry_out(self, context: Context, conversation: Conversation) -> None:
        preparation = Preparation(self.result.steps, lambda step: self._job(step, conversation))
        proposed = preparation.run()
        self.settle()
        if not (prepared := self._approve_and_apply(preparation, proposed)):
            return self._end(Status.DECLINED, say(self.language, "declined"))
        changed = [
            preview.path for preview in prepared.previews.values() if preview.action not in (Action.DELETE, Action.UNDO)
        ]
        answers = [Answer(outcome.answer, outcome.verbatim) for outcome in prepared.outcomes if outcome.answer]
        self.result = replace(self.result, steps=prepared.steps, answers=answers, changed=changed)
        self._end(Status.DONE, " ".join(self._notes(prepared)))
        for number, step in enumerate(prepared.steps):
            context = after(context, step, same_turn=False)
            if (preview := prepared.previews.get(number)) and preview.action is Action.UNDO:
                context = after_undo(context, preview.restored)
        conversation.referents = {name: getattr(context, name) for name in _REFERENTS}
        if prepared.text:
            conversation.remember(self.result.transcript, prepared.text)
        return self._open([outcome.opens for outcome in prepared.outcomes if outcome.opens is not None], conversation)

    def _approve_and_apply(self, preparation: Preparation, prepared: Prepared) -> Prepared | None:
        notice = ""
        while prepared.draft.changes:
            shown = {step: preview for step, preview in prepared.previews.items() if step not in prepared.idle}
            decision, notice = self.view.approve(Proposal(shown, notice), self.cancel), ""
            if not decision.approved and not decision.revised:
                return None
            if decision.revised:
                try:
                    before, prepared = prepared, preparation.run(decision.revised)
                except SaysoError as error:
                    notice = str(error)
                    continue
                if not decision.approved or not prepared.holds_no_surprise_after(before, decision.revised):
                    continue
            undone = [preview.offer.record for preview in prepared.previews.values() if preview.offer.record]
            try:
                undo_id = self.assistant.workspace.apply(prepared.draft.changes, self.cancel, undone)
            except Stale as stale:
                prepared, notice = (
                    preparation.run(),
                    f"{stale.path} changed after the preview. This is the new one.",
                )
            else:
                self.result = replace(self.result, undo_id=undo_id)
                break
        return prepared

    def _notes(self, prepared: Prepared) -> Iterator[str]:
        """What Sayso says that it did comes from the changes, never from the model."""
        for step, outcome in enumerate(prepared.outcomes):
            if preview := prepared.previews.get(step):
                if step not in prepared.idle:
                    yield describe(preview, self.language, "did")
                elif not preview.kept:
                    yield say(self.language, "already" if preview.path else "nothing_to_undo", path=preview.path)
                yield from (say(self.language, "kept_edits", path=path) for path in preview.kept)
            if outcome.note:
                yield outcome.note

    def _open(self, paths: Sequence[str], conversation: Conversation) -> None:
        root = self.assistant.workspace.root
        for path in paths:
            if self.view.open(root / path):
                self._end(
                    Status.DONE,
                    f"{self.result.note} {say(self.language, 'opened', path=path or root.name)}".strip(),
                )
            else:
                job = self._job(0, conversation)
                text = "\n".join(job.draft.children(path)) if job.draft.is_folder(path) else text_of(path, job)
                self.result = replace(self.result, answers=[*self.result.answers, Answer(text, verbatim=True)])

    def _job(self, step: int, conversation: Conversation) -> Job:
        assistant, emit = self.assistant, self.view.emit
        return Job(
            draft=Draft(assistant.workspace.root, self.cancel),
            index=assistant.index,
            undo=assistant.workspace.undo,
            model=assistant.model,
            encoder=assistant.encoder,
            cancel=self.cancel,
            language=self.language,
            conversation=conversation.messages(),
            previous=conversation.previous,
            show=lambda text: emit(Streamed(step, text)),
            progress=lambda label, fraction: emit(Progress(label, fraction)),
            clipboard=self.view.clipboard,
            transcribe=lambda path: self._transcribe(path, Hints(assistant.settings.vocabulary)).text,
            tool_names=all_tools().keys(),
        )

    def _transcribe(self, path: Path, hints: Hints) -> Transcript:
        return self.assistant.transcriber.transcribe_file(
            path, hints, self.cancel, lambda done: self.view.emit(Progress("Transcribing", done or None))
        )

    def _end(self, status: Status, note: str) -> None:
        self.result = replace(self.result, status=status, note=note)

    @contextmanager
    def _timed(self, stage: str) -> Iterator[None]:
        start = time.perf_counter() - self.assistant.model.loading_seconds
        try:
            yield
        finally:
            self.timings[stage] = max(
                0, round(1000 * (time.perf_counter() - self.assistant.model.loading_seconds - start))
            )
