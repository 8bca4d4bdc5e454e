"""The main window: the turns, the level meter, and a place to type."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QLabel, QLineEdit, QMenu, QStackedWidget, QWidget

from sayso.desktop.tray import LOOKS, icon_for
from sayso.desktop.turn_card import TurnActions, TurnCard
from sayso.desktop.widgets import STRETCH, Bar, Label, Scroller, button, column, row
from sayso.events import Answer, Finished, Status
from sayso.history.store import Entry
from sayso.session.signals import State

KEPT_CARDS = 20
SUGGESTIONS = (
    "Write a retry function and save it as retry dot pie",
    "Make a shopping list file with the words oat milk",
    "Explain how a hash table works",
)


class TurnList(Scroller):
    def __init__(self, actions: TurnActions, when_empty: str) -> None:
        empty = Label(when_empty, "muted")
        super().__init__(cards := column(empty, STRETCH, spacing=10))
        self._empty, self._column = empty, cards
        self._actions = actions
        self.cards: list[TurnCard] = []
        self._empty.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._empty.setContentsMargins(24, 90, 24, 0)
        # It follows new text unless the user has scrolled back.
        self._following, bar = True, self.verticalScrollBar()
        bar.actionTriggered.connect(lambda: setattr(self, "_following", bar.sliderPosition() >= bar.maximum()))
        bar.rangeChanged.connect(lambda _, end: bar.setValue(end) if self._following else None)

    def add(self) -> TurnCard:
        self._trim(KEPT_CARDS - 1)
        self.cards.append(card := TurnCard(self._actions))
        self._column.insertWidget(self._column.count() - 1, card)
        self._empty.hide()
        self._following = True
        return card

    def show_entries(self, entries: Sequence[Entry]) -> None:
        self._trim(0)
        self._empty.show()
        for entry in reversed(entries):
            answered = entry.status == Status.DONE and not entry.undo_id
            answers, note = ([Answer(entry.reply, verbatim=True)], "") if answered else ([], entry.reply)
            card = self.add()
            card.show_heard(entry.transcript)
            card.show_result(Finished(Status(entry.status), entry.transcript, (), answers, note, undo_id=entry.undo_id))

    def _trim(self, count: int) -> None:
        while len(self.cards) > count:
            self._column.removeWidget(card := self.cards.pop(0))
            card.hide()
            card.deleteLater()


class Window(QWidget):
    submitted = Signal(object)
    """Typed words, or the path of an audio file."""
    talk_clicked = Signal()
    stop_clicked = Signal()

    def __init__(self, actions: TurnActions, menu: QMenu) -> None:
        super().__init__(windowTitle="Sayso", acceptDrops=True)
        self.resize(470, 620)
        self.setMinimumSize(380, 360)
        self._icon, self._state = QLabel(), Label(style="title")
        self.notice, self.device, self.meter = (
            Label(style="muted"),
            Label(style="muted"),
            Bar("Microphone level"),
        )
        self.search = QLineEdit(placeholderText="Search history", clearButtonEnabled=True)
        self.search.setAccessibleName("Search history")
        self.search.setFixedWidth(150)
        more = button("&Menu", lambda: menu.popup(more.mapToGlobal(more.rect().bottomLeft())))
        welcome = "Click Talk and say something like\n\n" + "\n\n".join(f"“{words}”" for words in SUGGESTIONS)
        self.turns, self.found = (
            TurnList(actions, welcome),
            TurnList(actions, "Nothing in the history matches."),
        )
        self._pages = QStackedWidget()
        self._pages.addWidget(self.turns)
        self._pages.addWidget(self.found)
        self.search.textChanged.connect(lambda text: self._pages.setCurrentWidget(self.found if text else self.turns))
        self.entry = QLineEdit(placeholderText="Type a command", maxLength=100_000)
        self.entry.setAcceptDrops(False)
        self.entry.setAccessibleName("Command")
        self.entry.returnPressed.connect(self._submit)
        self.stop = button("&Stop", self.stop_clicked.emit)
        self.talk = button("&Talk", self.talk_clicked.emit, "primary")
        header, footer = (
            row(self._icon, self._state, self.search, more),
            row(self.entry, self.stop, self.talk),
        )
        self.setLayout(column(header, self.notice, self._pages, self.device, self.meter, footer, margin=14, spacing=10))
        QShortcut(QKeySequence.StandardKey.Cancel, self, self.stop_clicked.emit)
        QShortcut(QKeySequence.StandardKey.Find, self, self.search.setFocus)
        self.notice.hide()
        self.entry.setFocus()
        self.show_microphone(None)
        self.show_state(State.STARTING)

    def show_state(self, state: State) -> None:
        self._icon.setPixmap(icon_for(state).pixmap(QSize(28, 28)))
        self._state.setText(LOOKS[state][1].split()[0])
        self.stop.setVisible(state not in (State.STARTING, State.IDLE))

    def show_microphone(self, device: str | None) -> None:
        self.device.show_text(f"Microphone: {device}" if device else "")
        self.meter.setVisible(device is not None)
        self.talk.setText("&Talk" if device is None else "&Done")

    def bring_up(self) -> None:
        self.showNormal()
        self.raise_()
        self.activateWindow()

    def show_quietly(self) -> None:
        """Without taking the keyboard from what the user is doing."""
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.showNormal()
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating, False)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(any(url.isLocalFile() for url in event.mimeData().urls()))

    def dropEvent(self, event: QDropEvent) -> None:
        self.submitted.emit(next(Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()))

    def _submit(self) -> None:
        if text := self.entry.text().strip():
            self.entry.clear()
            self.submitted.emit(text)
