"""Small parts that every window uses. Text put in them is only ever text."""

import re
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import (
    QBoxLayout,
    QHBoxLayout,
    QLabel,
    QLayout,
    QProgressBar,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)
from shiboken6 import isValid

from sayso.cancel import in_thread

T = TypeVar("T")
Box = TypeVar("Box", bound=QBoxLayout)
STRETCH = None
_NAME_PART = re.compile(r".{1,24}?[_/-]|.{1,24}")


class Label(QLabel):
    def __init__(self, text: str = "", style: str = "", *, wraps: bool = True) -> None:
        super().__init__()
        self.setObjectName(style)
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setWordWrap(wraps)
        if wraps:
            policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
            policy.setHeightForWidth(True)
            self.setSizePolicy(policy)
        self.setText(text)

    def setText(self, text: str) -> None:
        """Long names get invisible places to break."""
        super().setText(re.sub(r"\S{25,}", lambda name: "\u200b".join(_NAME_PART.findall(name[0])), text))

    def show_text(self, text: str, style: str | None = None) -> None:
        """Hidden while empty."""
        if style is not None and style != self.objectName():
            self.setObjectName(style)
            self.style().polish(self)
        self.setText(text)
        self.setVisible(bool(text))


class Bar(QProgressBar):
    def __init__(self, name: str) -> None:
        super().__init__(textVisible=False)
        self.setAccessibleName(name)
        self.show_fraction(0)

    def show_fraction(self, fraction: float | None) -> None:
        """None keeps it moving."""
        self.setMaximum(0 if fraction is None else 100)
        self.setValue(round(100 * (fraction or 0)))


class Scroller(QScrollArea):
    def __init__(self, contents: QLayout) -> None:
        super().__init__(widgetResizable=True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        holder = QWidget()
        holder.setLayout(contents)
        self.setWidget(holder)


def button(text: str, action: Callable[[], object], style: str = "") -> QPushButton:
    """Never a default button, so a stray Enter presses nothing."""
    made = QPushButton(text, autoDefault=False)
    made.setObjectName(style)
    made.clicked.connect(lambda: action())
    return made


def _filled(box: Box, items: tuple[QWidget | QLayout | None, ...], margin: int, spacing: int) -> Box:
    box.setContentsMargins(margin, margin, margin, margin)
    box.setSpacing(spacing)
    for item in items:
        if item is STRETCH:
            box.addStretch()
        elif isinstance(item, QLayout):
            box.addLayout(item)
        else:
            box.addWidget(item, int(isinstance(item, Label) and item.wordWrap() and isinstance(box, QHBoxLayout)))
    return box


def row(*items: QWidget | QLayout | None, margin: int = 0, spacing: int = 8) -> QHBoxLayout:
    return _filled(QHBoxLayout(), items, margin, spacing)


def column(*items: QWidget | QLayout | None, margin: int = 0, spacing: int = 8) -> QVBoxLayout:
    return _filled(QVBoxLayout(), items, margin, spacing)


class GuiThread(QObject):
    """Hands work from any thread to the GUI's. Create it there."""

    _posted = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._waiting: deque[Callable[[], object]] = deque()
        # One piece of work for each pass of the event loop, so that a burst of them holds up no click.
        self._next = QTimer(self, singleShot=True, interval=0)
        self._next.timeout.connect(self._run_one)
        self._posted.connect(self._queue, Qt.ConnectionType.QueuedConnection)

    def post(self, work: Callable[[], object]) -> None:
        if isValid(self):
            self._posted.emit(work)

    def background(self, work: Callable[[], T], then: Callable[[Future[T]], object]) -> None:
        in_thread(work).add_done_callback(lambda done: self.post(lambda: then(done)))

    def _queue(self, work: Callable[[], object]) -> None:
        self._waiting.append(work)
        if not self._next.isActive():
            self._next.start()

    def _run_one(self) -> None:
        if len(self._waiting) > 1:
            self._next.start()
        self._waiting.popleft()()
