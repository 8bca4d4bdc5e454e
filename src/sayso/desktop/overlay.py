"""A small panel that never takes focus: live feedback during a turn, and the notification after it."""

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFrame, QLabel

from sayso.desktop.tray import LOOKS, icon_for
from sayso.desktop.turn_card import TurnActions
from sayso.desktop.widgets import Bar, Label, button, column, row
from sayso.events import Finished, Status
from sayso.session.signals import State

WIDTH = 380
SHOWN_CHARACTERS = 170
LINGER_MS = 8000


class Overlay(QFrame):
    def __init__(self, actions: TurnActions) -> None:
        flags = Qt.WindowType
        super().__init__(None, flags.ToolTip | flags.WindowDoesNotAcceptFocus | flags.WindowStaysOnTopHint)
        self.setWindowTitle("Sayso status")
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setObjectName("card")
        self.setStyleSheet("QFrame#card { border-radius: 0; }")
        self._result = Finished(Status.DONE)
        self._icon, self._state, self.words = QLabel(), Label(style="strong"), Label()
        self.meter = Bar("Microphone level")
        self.reveal = button("Show file", lambda: actions.reveal(self._result.changed[-1]), "link")
        self.undo = button("Undo", lambda: actions.undo(self._result.undo_id or ""), "link")
        self.setLayout(column(row(self._icon, self._state, self.reveal, self.undo), self.words, self.meter, margin=12))
        self._lingering = QTimer(self, singleShot=True, interval=LINGER_MS)
        self._lingering.timeout.connect(self.hide)
        self.clear()

    def clear(self) -> None:
        self._lingering.stop()
        for part in (self, self.words, self.meter, self.reveal, self.undo):
            part.hide()

    def show_state(self, state: State, *, wanted: bool) -> None:
        if self._lingering.isActive():
            return
        self._head(state, LOOKS[state][1])
        self.meter.setVisible(state is State.LISTENING)
        self.setVisible(wanted and state in (State.LISTENING, State.THINKING))
        self._place()

    def show_words(self, text: str) -> None:
        """The end of them, which is what was just said."""
        self.words.show_text("…" * (len(text) > SHOWN_CHARACTERS) + text[-SHOWN_CHARACTERS:])
        self._place()

    def notify(self, result: Finished) -> None:
        self._result = result
        self._head(State.IDLE, "Done" if result.undo_id else "Sayso")
        self.meter.hide()
        self.reveal.setVisible(bool(result.changed))
        self.undo.setVisible(bool(result.undo_id))
        self.show_words(result.note)
        self.show()
        self._lingering.start()

    def _head(self, state: State, title: str) -> None:
        self._icon.setPixmap(icon_for(state).pixmap(QSize(22, 22)))
        self._state.setText(title)

    def _place(self) -> None:
        if layout := self.layout():
            layout.activate()
            self.setFixedSize(WIDTH, layout.totalHeightForWidth(WIDTH))
        screen = QGuiApplication.primaryScreen().availableGeometry()
        self.move(screen.right() - WIDTH - 16, screen.bottom() - self.height() - 16)
