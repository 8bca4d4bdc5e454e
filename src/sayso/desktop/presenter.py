"""Shows a session's events in the tray, window, overlay and dialog."""

from PySide6.QtCore import QTimer

from sayso.desktop.confirmation import ConfirmationDialog
from sayso.desktop.overlay import Overlay
from sayso.desktop.tray import Tray
from sayso.desktop.turn_card import TurnCard
from sayso.desktop.window import Window
from sayso.events import Finished, Heard, Planned, Progress, Proposal, Status, Streamed
from sayso.hearing.listening import Closed, Level, Opened, Resumed
from sayso.phrasebook import say
from sayso.session.signals import Began, Dictated, Notice, Settled, State
from sayso.tools import all_tools
from sayso.tools.tool import Kind

REDRAW_MS = 60


class Presenter:
    def __init__(self, tray: Tray, window: Window, overlay: Overlay, dialog: ConfirmationDialog) -> None:
        self._tray, self._window, self._overlay, self._dialog = tray, window, overlay, dialog
        self.language = "en"
        self.state = State.STARTING
        self._card: TurnCard | None = None
        self._transcript, self._settled = "", False
        self._planned = Planned([])
        self._streamed: dict[int, str] = {}
        # A GPU writes faster than Markdown can be laid out.
        self._redraw = QTimer(window, singleShot=True, interval=REDRAW_MS)
        self._redraw.timeout.connect(self._show_streamed)

    def show(self, event: object) -> None:
        window, overlay = self._window, self._overlay
        match event:
            case State():
                self.state = event
                self._tray.show_state(event)
                window.show_state(event)
                overlay.show_state(event, wanted=not window.isActiveWindow() and not self._dialog.isVisible())
            case Opened(device):
                window.show_microphone(device)
                if self.state is State.CONFIRMING:
                    self._dialog.hint.setText("Listening: say yes or no.")
                else:
                    overlay.clear()
            case Closed():
                window.show_microphone(None)
                if self.state is State.CONFIRMING:
                    self._dialog.hint.setText("Nothing is changed until you approve.")
            case Level(fraction):
                window.meter.show_fraction(fraction)
                overlay.meter.show_fraction(fraction)
            case Notice(text):
                window.notice.show_text(text)
                if text and self.state is State.THINKING and not self._card:  # a dictation has no card
                    overlay.notify(Finished(Status.FAILED, note=text))
            case Dictated(text):
                overlay.show_words(text)
            case Began():
                overlay.clear()
                window.search.clear()
                self._card, self._settled = window.turns.add(), False
                self._show_heard("")
            case _ if self._card:
                self._show_in_turn(event, self._card)

    def abandon(self) -> None:
        """End the turn on screen, whose own events will not come."""
        if self._card:
            self._finish(Finished(Status.DECLINED, note=say(self.language, "declined")), self._card)
        self._window.show_microphone(None)

    def _show_in_turn(self, event: object, card: TurnCard) -> None:
        match event:
            case Heard(text):
                self._show_heard(text)
            case Resumed() if not self._settled:
                self._show_heard(self._transcript)
            case Planned(steps):
                self._planned = event
                card.show_plan(event)
                self._overlay.show_words(
                    f"{self._transcript[-90:]}\n→ {', '.join(step.summary for step in steps)[:70]}"
                )
                self._dialog.expect(self._transcript, steps)
                self._present_dialog_early()
            case Settled():
                self._settled = True
                self._present_dialog_early()
            case Progress(label, fraction):
                card.show_action(label, fraction)
                self._dialog.hint.setText(f"{label}…")
            case Streamed(step, text):
                first, self._streamed[step] = step not in self._streamed, text
                if not self._redraw.isActive():
                    self._redraw.start(0 if first else REDRAW_MS)
            case Proposal():
                self._redraw.stop()
                card.show_action("Waiting for your approval", working=False)
                self._dialog.propose(event, self.language)
                self._present_dialog()
            case Finished():
                self._finish(event, card)

    def _show_heard(self, text: str) -> None:
        self._transcript, self._planned, self._streamed = text, Planned([]), {}
        self._overlay.show_words(text)
        if self._card:
            self._card.show_heard(text)

    def _present_dialog_early(self) -> None:
        """Content that the model writes is watched as it streams in."""
        steps = self._planned.steps
        if self._settled and any(
            step.path and (all_tools()[step.tool].kind is Kind.COMPOSES or step.tool == "edit") for step in steps
        ):
            self._present_dialog()

    def _present_dialog(self) -> None:
        self._overlay.hide()
        self._dialog.present()

    def _show_streamed(self) -> None:
        steps = self._planned.steps
        answers = [text for step, text in self._streamed.items() if not steps[step].path]
        if self._card and self._streamed:
            self._card.show_action("Writing")
            if answers:
                self._card.show_answer("\n\n".join(answers))
                self._show_window()
            step = max(self._streamed)
            self._dialog.stream(step, self._streamed[step])

    def _finish(self, result: Finished, card: TurnCard) -> None:
        self._card = None
        self._dialog.dismiss()
        card.show_result(result)
        if result.answers or result.status in (Status.FAILED, Status.REFUSED, Status.QUESTION):
            self._show_window()
        if result.undo_id or (result.note and not self._window.isVisible()):
            self._overlay.notify(result)

    def _show_window(self) -> None:
        if not self._window.isVisible() or self._window.isMinimized():
            self._window.show_quietly()
