"""A form made from the settings' own declarations."""

import os
from collections.abc import Collection, Sequence
from concurrent.futures import Future
from contextlib import closing
from dataclasses import Field, fields
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDoubleSpinBox,
    QFileDialog,
    QFormLayout,
    QKeySequenceEdit,
    QLineEdit,
    QWidget,
)
from shiboken6 import isValid

from sayso import installed
from sayso.cancel import Cancel
from sayso.desktop.widgets import GuiThread, Label, button, row
from sayso.hearing.devices import microphone_names
from sayso.llm.client import LanguageModel, Prefix
from sayso.phrasebook import LANGUAGE_NAMES
from sayso.settings import Settings, variable_for

_WHISPERS = [f"openai/whisper-{size}" for size in ("base", "small", "small.en", "large-v3-turbo")]
_CHOICE_NAMES = {**LANGUAGE_NAMES, "auto": "GPU if one works", "cpu": "CPU"}
_UNITS = {"pause_seconds": " s", "unload_minutes": " min"}
_WHEN_EMPTY = {
    "microphone": "The system's default",
    "whisper": "Whisper small for the language",
    "voice_model": "One for the language",
    "vocabulary": "Names and terms, with commas",
}


class SettingsForm(QFormLayout):
    def __init__(self, settings: Settings, names: Collection[str], gui: GuiThread) -> None:
        super().__init__()
        self.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self.setHorizontalSpacing(14)
        self.setVerticalSpacing(7)
        self._settings = settings
        self.editors: dict[str, Any] = {}
        for setting in fields(Settings):
            if setting.name in names:
                self._add(setting, getattr(settings, setting.name))
        self._suggest("whisper", _WHISPERS)
        self._suggest("voice_model", list(installed.VOICES.values()))
        for name, find in (("microphone", microphone_names), ("llm", self._models_in_ollama)):
            gui.background(find, partial(self._suggest_found, name))

    def changes(self) -> dict[str, object]:
        values = {name: _value(editor) for name, editor in self.editors.items()}
        return {name: value for name, value in values.items() if str(value) != str(getattr(self._settings, name))}

    def _add(self, setting: Field[Any], value: Any) -> None:
        label, editor = setting.metadata["label"], _editor(setting, value)
        self.editors[setting.name] = editor
        editor.setAccessibleName(label)
        about = setting.metadata["about"].replace("`", "")
        if os.environ.get(variable := variable_for(setting.name)):
            editor.setEnabled(False)
            about = f"Set by {variable}."
        editor.setToolTip(about)
        editor.setAccessibleDescription(about)
        caption = Label("" if setting.type is bool else label, wraps=False)
        caption.setMinimumHeight(editor.sizeHint().height())
        if isinstance(editor, QLineEdit) and setting.type is Path:
            browse = button("Choose…", lambda: _browse(editor))
            browse.setEnabled(editor.isEnabled())
            self.addRow(caption, row(editor, browse))
        else:
            self.addRow(caption, editor)

    def _models_in_ollama(self) -> list[str]:
        with closing(LanguageModel(self._settings, Prefix())) as model:
            return model.models(Cancel())

    def _suggest_found(self, name: str, found: Future[list[str]]) -> None:
        if isValid(self) and not found.exception():
            self._suggest(name, found.result())

    def _suggest(self, name: str, options: Sequence[str]) -> None:
        if editor := self.editors.get(name):
            text = editor.currentText()
            editor.addItems(options)
            editor.setCurrentText(text)


def _editor(setting: Field[Any], value: Any) -> QWidget:
    if setting.type is bool:
        check = QCheckBox(str(setting.metadata["label"]))
        check.setChecked(value)
        return check
    if setting.type is float:
        low, high = setting.metadata["between"]
        return QDoubleSpinBox(
            decimals=1, minimum=low, maximum=high, singleStep=0.5, value=value, suffix=_UNITS[setting.name]
        )
    if setting.name.endswith("shortcut"):
        return QKeySequenceEdit(QKeySequence(value), maximumSequenceLength=1, clearButtonEnabled=True)
    if choices := setting.metadata.get("choices"):
        box = QComboBox()
        for choice in choices:
            box.addItem(_CHOICE_NAMES.get(choice, choice.capitalize()), choice)
        box.setCurrentIndex(choices.index(value))
        return box
    line = QLineEdit(str(value), placeholderText=_WHEN_EMPTY.get(setting.name, ""))
    if setting.name in ("workspace", "vocabulary"):
        return line
    box = QComboBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    box.setLineEdit(line)
    box.setCurrentText(value)
    return box


def _value(editor: QWidget) -> object:
    if isinstance(editor, QCheckBox):
        return editor.isChecked()
    if isinstance(editor, QDoubleSpinBox):
        return editor.value()
    if isinstance(editor, QKeySequenceEdit):
        return editor.keySequence().toString().lower()
    if isinstance(editor, QComboBox):
        return editor.currentText().strip() if editor.isEditable() else editor.currentData()
    assert isinstance(editor, QLineEdit)
    return editor.text().strip()


def _browse(editor: QLineEdit) -> None:
    editor.setText(QFileDialog.getExistingDirectory(editor, "Choose the workspace", editor.text()) or editor.text())
