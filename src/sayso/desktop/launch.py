"""Starts the one tray app, or passes a word to the one that is running."""

import os
import signal
import socket
import time
from argparse import Namespace
from collections.abc import Callable

from PySide6.QtCore import QLockFile, QObject, QSocketNotifier
from PySide6.QtNetwork import QLocalServer, QLocalSocket

from sayso import system
from sayso.errors import SaysoError
from sayso.settings import state_dir

SHOW, TALK, DICTATE = b"s", b"t", b"d"


def launch(options: Namespace) -> int:
    if not system.has_display():
        raise SaysoError("There is no display for the tray app; use `sayso run`, or start Sayso from a desktop.")
    lock = QLockFile(str(state_dir() / "app.lock"))
    lock.setStaleLockTime(0)
    if not lock.tryLock(0):
        _send(SHOW, patience_seconds=5)
        return 0

    from PySide6.QtWidgets import QApplication

    from sayso.desktop.tray import Tray

    application = QApplication(["sayso"])
    application.setApplicationDisplayName("Sayso")
    application.setQuitOnLastWindowClosed(False)
    application.setDesktopFileName("sayso")
    # The icon comes first; the rest takes a while to import.
    tray = Tray()
    application.processEvents()

    from sayso.desktop.controller import Controller

    controller = Controller(tray)
    _serve({SHOW: controller.window.bring_up, TALK: controller.talk, DICTATE: controller.dictate}, application)
    wakeups = _quit_on_signals(application.exit, application)
    code = application.exec()
    controller.close()
    lock.unlock()
    del wakeups
    # Python's own shutdown would tear PortAudio and Qt down under threads that are still in them.
    os._exit(code)


def toggle(options: Namespace) -> int:
    _send(DICTATE if options.dictate else TALK, patience_seconds=0)
    return 0


def _send(word: bytes, patience_seconds: float) -> None:
    connection, deadline = QLocalSocket(), time.monotonic() + patience_seconds
    while True:
        connection.connectToServer(system.socket_name(state_dir()))
        if connection.waitForConnected(1000):
            break
        if time.monotonic() > deadline:
            raise SaysoError("The Sayso app is not running; start it with `sayso`.")
        time.sleep(0.1)
    connection.write(word)
    connection.waitForBytesWritten(1000)


def _serve(actions: dict[bytes, Callable[[], None]], parent: QObject) -> None:
    server = QLocalServer(parent)
    server.setSocketOptions(QLocalServer.SocketOption.UserAccessOption)
    QLocalServer.removeServer(name := system.socket_name(state_dir()))  # left by a crash, since we hold the lock
    server.listen(name)

    def accept() -> None:
        connection = server.nextPendingConnection()
        connection.readyRead.connect(lambda: actions.get(bytes(connection.read(1).data()), lambda: None)())
        connection.disconnected.connect(connection.deleteLater)

    server.newConnection.connect(accept)


def _quit_on_signals(quit_app: Callable[[], None], parent: QObject) -> tuple[socket.socket, socket.socket]:
    """Python sees a signal only while it runs, so the signal wakes Qt through a socket instead of by polling."""
    reader, writer = socket.socketpair()
    writer.setblocking(False)
    signal.set_wakeup_fd(writer.fileno())
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: None)
    QSocketNotifier(reader.fileno(), QSocketNotifier.Type.Read, parent).activated.connect(lambda: quit_app())
    return reader, writer
