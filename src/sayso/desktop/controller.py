"""Turns the user's clicks and keys into calls on a session, and makes a new session when the settings change."""

import contextlib
import gc
import sys
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QFileSystemWatcher, Qt, QTimer
from PySide6.QtGui import QGuiApplication, QIcon
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QMessageBox, QSystemTrayIcon

from sayso import installed, system
from sayso.desktop.confirmation import ConfirmationDialog
from sayso.desktop.first_run import FirstRun
from sayso.desktop.keyboard import Keyboard, typeable
from sayso.desktop.overlay import Overlay
from sayso.desktop.presenter import Presenter
from sayso.desktop.settings_dialog import SettingsDialog
from sayso.desktop.theme import apply_theme
from sayso.desktop.tray import Tray
from sayso.desktop.turn_card import TurnActions
from sayso.desktop.widgets import GuiThread
from sayso.desktop.window import TurnList, Window
from sayso.errors import explain
from sayso.events import Finished, Status
from sayso.hearing.sound import AUDIO_SUFFIXES
from sayso.history.store import Entry
from sayso.session.session import Session
from sayso.session.signals import Dictated, Notice
from sayso.settings import Settings, load_settings, settings_file
from sayso.tools.open import is_safe_to_launch
from sayso.tools.tool import Step
from sayso.workspace.draft import Draft, parent_of

LISTED_TURNS = 12


class Controller:
    def __init__(self, tray: Tray) -> None:
        # The GUI takes the interpreter's lock anew after each call into Qt, and by default may wait 5 ms each time.
        sys.setswitchinterval(0.0005)
        self.gui = GuiThread()
        self.session: Session | None = None
        self.settings: Settings | None = None
        self.panel: QDialog | None = None
        self._keyboard: Keyboard | None = None
        QGuiApplication.setWindowIcon(QIcon(str(system.ICON)))
        actions = TurnActions(self.submit, self.undo, self._reveal)
        self.window, self.overlay, self.dialog = (
            Window(actions, tray.menu),
            Overlay(actions),
            ConfirmationDialog(self.gui),
        )
        self.presenter = Presenter(tray, self.window, self.overlay, self.dialog)
        self._connect(tray)
        first_run = not settings_file().exists()
        self.reload()
        if self.settings and (first_run or not installed.whisper_folder(self.settings).exists()):
            self._set_up()
        if not QSystemTrayIcon.isSystemTrayAvailable():
            self.window.bring_up()

    def talk(self, *, dictate: bool = False, held: bool = False) -> None:
        self._with_session(lambda session: session.toggle(dictate=dictate, held=held))

    def dictate(self) -> None:
        self.talk(dictate=True)

    def submit(self, request: str | Path | Step) -> None:
        self._with_session(lambda session: session.submit(request))

    def undo(self, record_id: str | None = None) -> None:
        self.submit(Step("undo", text=record_id, request="Undo"))

    def stop(self) -> None:
        if self.session:
            self.session.stop()

    def reload(self, *, force: bool = False) -> None:
        """With a mistake in the file nothing runs on guessed settings: the last good ones stay, or none."""
        if settings_file().exists():
            if not self._watcher.files():  # saving by rename drops the watch
                self._watcher.addPath(str(settings_file()))
        try:
            settings = load_settings()
        except Exception as error:
            if not self.settings:
                apply_theme("system")
            self._report(error)
            return
        self.window.notice.show_text("", "muted")
        if settings == self.settings and not force:
            return
        first, old = self.settings is None, self.session
        self.settings, self.presenter.language = settings, settings.language
        apply_theme(settings.theme)
        self.stop()
        self.session = session = Session(
            settings, lambda event: self.gui.post(lambda: self._show(session, event)), self._clipboard
        )
        started = session.start()
        if old:
            # Only then, so that an Ollama of our own stays up with its model loaded.
            started.add_done_callback(lambda _: old.close())
            self.presenter.abandon()
        if first:
            # A full collection stops every thread while it walks the libraries' objects, which never die.
            started.add_done_callback(lambda _: gc.freeze())
            self._list_history(self.window.turns, "")
        self.gui.background(partial(self._join_desktop, settings), self._report_failure)

    def close(self) -> None:
        if self._keyboard:
            self._keyboard.close()
        if self.session:
            self.session.close()

    def _connect(self, tray: Tray) -> None:
        window, dialog = self.window, self.dialog
        for group in (
            {
                "&Talk": self.talk,
                "&Dictate": self.dictate,
                "Sto&p": self.stop,
                "&Undo the last change": self.undo,
            },
            {
                "Show the &window": window.bring_up,
                "Run an &audio file…": self._choose_audio,
                "&Open the workspace": lambda: self._reveal(""),
            },
            {"&Settings…": self._edit_settings, "Set up &models…": self._set_up},
            {
                "&Free the language model": lambda: self._with_session(Session.free_llm),
                "Delete the &history…": self._delete_history,
            },
            {"&Quit": QApplication.exit},
        ):
            for text, action in group.items():
                tray.menu.addAction(text).triggered.connect(lambda _=False, action=action: action())
            tray.menu.addSeparator()
        tray.activated.connect(self._tray_clicked)
        window.talk_clicked.connect(self.talk)
        window.stop_clicked.connect(self.stop)
        window.submitted.connect(self.submit)
        searching = QTimer(window, singleShot=True, interval=200)
        searching.timeout.connect(lambda: self._list_history(window.found, window.search.text()))
        window.search.textChanged.connect(lambda: searching.start())
        dialog.decided.connect(lambda decision: self._with_session(lambda session: session.decide(decision)))
        dialog.edited.connect(lambda edits: self._with_session(lambda session: session.note_edits(edits)))
        dialog.abandoned.connect(self.stop)
        # An editor may save in several writes, so the file is read once they have stopped.
        settling = QTimer(window, singleShot=True, interval=300)
        settling.timeout.connect(self.reload)
        self._watcher = QFileSystemWatcher(window)
        self._watcher.fileChanged.connect(lambda: settling.start())
        QGuiApplication.styleHints().colorSchemeChanged.connect(
            lambda: apply_theme((self.settings or Settings()).theme)
        )

    def _with_session(self, action: Callable[[Session], object]) -> None:
        if self.session:
            action(self.session)
        else:
            self.window.bring_up()

    def _tray_clicked(self, reason: QSystemTrayIcon.ActivationReason) -> None:
        if reason in (QSystemTrayIcon.ActivationReason.Trigger, QSystemTrayIcon.ActivationReason.DoubleClick):
            self.talk()
            self.window.show_quietly()

    def _show(self, session: Session, event: object) -> None:
        if session is self.session:
            self.presenter.show(event)
            if isinstance(event, Dictated) and event.complete:
                self._deliver(event.text)

    def _deliver(self, text: str) -> None:
        def copy() -> None:
            QGuiApplication.clipboard().setText(typeable(text))
            self.overlay.notify(Finished(Status.DONE, note="Copied what you said; paste it where you want it."))

        if self._keyboard:
            self.gui.background(partial(self._keyboard.type, text), lambda typed: copy() if typed.exception() else None)
        else:
            copy()

    def _clipboard(self) -> str:
        text: Future[str] = Future()
        self.gui.post(lambda: text.set_result(QGuiApplication.clipboard().text()))
        return text.result(timeout=10)

    def _join_desktop(self, settings: Settings) -> None:
        with contextlib.suppress(OSError):
            system.install_launcher(at_login=settings.start_at_login)
        if self._keyboard:
            self._keyboard.close()
            self._keyboard = None
        if system.allows_global_keys():
            post = self.gui.post
            shortcuts = {
                settings.talk_shortcut: partial(post, partial(self.talk, held=True)),
                settings.dictate_shortcut: partial(post, partial(self.talk, dictate=True, held=True)),
            }
            self._keyboard = Keyboard(shortcuts, partial(post, lambda: self._with_session(Session.release)), self.stop)

    def _list_history(self, turns: TurnList, text: str) -> None:
        def show(found: Future[list[Entry]]) -> None:
            if not self._report_failure(found) and (text or not turns.cards):
                turns.show_entries(found.result())

        if self.session:
            self.gui.background(partial(self.session.assistant.history.search, text, LISTED_TURNS), show)

    def _delete_history(self) -> None:
        buttons = QMessageBox.StandardButton
        box = QMessageBox(
            QMessageBox.Icon.NoIcon,
            "Delete the history",
            "Delete all history and undo data for good?",
            buttons.Cancel,
        )
        box.setTextFormat(Qt.TextFormat.PlainText)
        delete = box.addButton("&Delete", QMessageBox.ButtonRole.DestructiveRole)
        box.setDefaultButton(buttons.Cancel)
        delete.clicked.connect(lambda: self._with_session(self._forget))
        self._show_panel(box)

    def _forget(self, session: Session) -> None:
        session.stop()
        self.presenter.abandon()
        for turns in (self.window.turns, self.window.found):
            turns.show_entries([])
        self.gui.background(session.assistant.delete_history, self._report_failure)

    def _reveal(self, path: str) -> None:
        """A script is shown by its folder, so that nothing can run it."""
        if self.settings:
            root = self.settings.workspace
            if not system.open_with_application(
                root / (path if is_safe_to_launch(Draft(root), path) else parent_of(path))
            ):
                self.presenter.show(Notice(f"There is no application to open {root / path} with; install xdg-utils."))
                self.window.bring_up()

    def _choose_audio(self) -> None:
        patterns = " ".join(f"*{suffix}" for suffix in sorted(AUDIO_SUFFIXES))
        if name := QFileDialog.getOpenFileName(
            self.window, "Run an audio file", "", f"Audio ({patterns});;All files (*)"
        )[0]:
            self.window.bring_up()
            self.submit(Path(name))

    def _edit_settings(self) -> None:
        def saved() -> None:
            before = self.settings
            self.reload()
            if before and (now := self.settings) and installed.needs_set_up(before, now):
                self._set_up().get_models()

        if self.settings:
            self._show_panel(dialog := SettingsDialog(self.settings, self.gui))
            dialog.accepted.connect(saved)
        else:
            self.window.bring_up()

    def _set_up(self) -> FirstRun:
        self._show_panel(dialog := FirstRun(self.settings or Settings(), self.gui))
        dialog.got_models.connect(lambda: self.reload(force=True))
        dialog.finished.connect(lambda: self.reload())
        return dialog

    def _show_panel(self, dialog: QDialog) -> None:
        if self.panel:
            self.panel.close()
        self.panel = dialog
        dialog.show()
        dialog.activateWindow()

    def _report_failure(self, outcome: Future[Any]) -> bool:
        if isinstance(error := outcome.exception(), Exception):
            self._report(error)
        return error is not None

    def _report(self, error: Exception) -> None:
        self.window.notice.show_text(explain(error), "problem")
        self.window.bring_up()
