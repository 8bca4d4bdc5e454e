"""The window that gets the models, tests the microphone and picks the workspace."""

import itertools
import shutil
from concurrent.futures import Future
from contextlib import closing, suppress
from functools import partial

import psutil
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QDialog, QFrame, QLayout

from sayso.cancel import Cancel
from sayso.desktop.settings_form import SettingsForm
from sayso.desktop.widgets import STRETCH, Bar, GuiThread, Label, button, column, row
from sayso.desktop.window import SUGGESTIONS
from sayso.errors import SaysoError, explain
from sayso.hearing.microphone import record
from sayso.hearing.sound import level
from sayso.settings import DEFAULT_LLM, Settings, load_settings, save_settings

TEST_FRAMES = 250
AUDIBLE_LEVEL = 0.3


def recommendation() -> str:
    gigabytes, gpu = round(psutil.virtual_memory().total / 2**30), shutil.which("nvidia-smi")
    if gigabytes < 7:
        models = "llama3.2:1b and openai/whisper-base"
    else:
        models = f"{DEFAULT_LLM} and {'openai/whisper-large-v3-turbo' if gpu else 'Whisper small'}"
    return f"With {gigabytes} GB of memory and {'an' if gpu else 'no'} NVIDIA GPU, we recommend {models}."


class FirstRun(QDialog):
    got_models = Signal()

    def __init__(self, settings: Settings, gui: GuiThread) -> None:
        super().__init__()
        self.setWindowTitle("Set up")
        self._gui, self._open, self._getting = gui, Cancel(), Cancel()
        self._forms = [
            SettingsForm(settings, names, gui) for names in (("llm", "whisper"), ("microphone",), ("workspace",))
        ]
        self.models_status, self._progress = (
            Label("Models are downloaded once, then Sayso needs no internet."),
            Bar("Download"),
        )
        self.microphone_status, self._meter = (
            Label("Press Test and say a few words."),
            Bar("Microphone level"),
        )
        self.get = button("&Get models", self.get_models)
        self._stop = button("&Stop", lambda: self._getting.cancel())
        self.test = button("&Test", self._test_microphone)
        models = column(
            self._forms[0],
            Label(recommendation(), "muted"),
            self._progress,
            row(self.models_status, self.get, self._stop),
        )
        self.setLayout(
            column(
                Label("Welcome to Sayso", "title"),
                _card(models),
                _card(column(self._forms[1], self._meter, row(self.microphone_status, self.test))),
                _card(
                    column(
                        self._forms[2],
                        Label("Sayso reads and changes this folder only, and always asks first.", "muted"),
                    )
                ),
                Label("Click the tray icon and try saying", "strong"),
                Label("\n".join(f"“{words}”" for words in SUGGESTIONS)),
                STRETCH,
                row(STRETCH, button("&Done", lambda: self.accept() if self._save() else None, "primary")),
                margin=16,
                spacing=10,
            )
        )
        self._stop.hide()
        self.resize(580, 620)
        self.finished.connect(self._open.cancel)
        self.rejected.connect(self._remember_shown)

    def get_models(self) -> None:
        def get(cancel: Cancel) -> None:
            from sayso.models.setup import set_up

            set_up(load_settings(), lambda *step: self._gui.post(partial(self._show_progress, *step)), cancel)

        if self._save():
            self._getting = Cancel(self._open)
            self.get.hide()
            self._stop.show()
            self._show_progress("Checking", None)
            self._gui.background(partial(get, self._getting), self._got_models)

    def _remember_shown(self) -> None:
        """The window comes up by itself only while there is no settings file."""
        with suppress(SaysoError, OSError):
            save_settings({})

    def _save(self) -> bool:
        try:
            save_settings({name: value for form in self._forms for name, value in form.changes().items()})
        except Exception as error:
            self.models_status.show_text(explain(error), "problem")
            return False
        return True

    def _show_progress(self, label: str, fraction: float | None) -> None:
        self.models_status.show_text(label, "")
        self._progress.show_fraction(fraction)

    def _got_models(self, outcome: Future[None]) -> None:
        error = outcome.exception()
        self._show_progress(
            "Stopped. It will go on from there." if error else "The models are ready.", 0 if error else 1
        )
        if isinstance(error, Exception):
            self.models_status.show_text(explain(error), "problem")
        self._stop.hide()
        self.get.show()
        if not error:
            self.got_models.emit()

    def _test_microphone(self) -> None:
        wanted = self._forms[1].editors["microphone"].currentText()

        def listen() -> str:
            names, loudest = list[str](), 0.0
            with closing(record(wanted, names.append)) as frames:
                for frame in itertools.islice(frames, TEST_FRAMES):
                    self._open.check()
                    loudest = max(loudest, now := level(frame))
                    self._gui.post(partial(self._meter.show_fraction, now))
            return (
                f"“{names[-1]}” works."
                if loudest > AUDIBLE_LEVEL
                else f"“{names[-1]}” heard nothing; unmute it or choose another."
            )

        def conclude(outcome: Future[str]) -> None:
            error = outcome.exception()
            self.microphone_status.setText(
                explain(error) if isinstance(error, Exception) else "" if error else outcome.result()
            )
            self._meter.show_fraction(0)
            self.test.setEnabled(True)

        self.test.setEnabled(False)
        self.microphone_status.setText("Listening…")
        self._gui.background(listen, conclude)


def _card(contents: QLayout) -> QFrame:
    card = QFrame()
    card.setObjectName("card")
    card.setLayout(column(contents, margin=12))
    return card
