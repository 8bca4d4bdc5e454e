"""The tray icon. Each state has its own shape as well as its own colour."""

from functools import cache

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QMenu, QSystemTrayIcon

from sayso.session.signals import State

_MICROPHONE = '<path d="M32 21v10" stroke-width="14"/><path d="M19 31a13 13 0 0 0 26 0M32 44v6"/>'
_QUESTION = '<path d="M23 25a9 9 0 1 1 13 8c-3 2-4 3-4 6M32 48h.1" stroke-width="6"/>'
_SPEAKER = '<path d="M17 27h6l9-8v26l-9-8h-6z" fill="#fff"/><path d="M41 25a10 10 0 0 1 0 14M47 19a19 19 0 0 1 0 26"/>'
LOOKS = {
    State.STARTING: ("#7b8194", "Starting", _MICROPHONE),
    State.IDLE: ("#4f5bd5", "Ready", _MICROPHONE),
    State.LISTENING: ("#dc3545", "Listening", '<path d="M16 29v6M24 22v20M32 15v34M40 22v20M48 29v6"/>'),
    State.THINKING: ("#c97a00", "Thinking", '<path d="M19 32h.1M32 32h.1M45 32h.1" stroke-width="9"/>'),
    State.CONFIRMING: ("#0b8a9e", "Waiting for your approval", _QUESTION),
    State.SPEAKING: ("#1f9254", "Speaking", _SPEAKER),
}


@cache
def icon_for(state: State) -> QIcon:
    colour, _, shape = LOOKS[state]
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 64 64">'
        f'<circle cx="32" cy="32" r="30" fill="{colour}"/>'
        f'<g fill="none" stroke="#fff" stroke-width="4" stroke-linecap="round" stroke-linejoin="round">'
        f"{shape}</g></svg>"
    )
    icon = QIcon()
    for size in (22, 32, 44, 64, 128):
        pixmap = QPixmap(size, size)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            QSvgRenderer(QByteArray(svg.encode())).render(painter)
        icon.addPixmap(pixmap)
    return icon


class Tray(QSystemTrayIcon):
    def __init__(self) -> None:
        super().__init__()
        self.menu = QMenu()
        self.setContextMenu(self.menu)
        self.show_state(State.STARTING)
        self.show()

    def show_state(self, state: State) -> None:
        self.setIcon(icon_for(state))
        self.setToolTip(f"Sayso: {LOOKS[state][1]}")
