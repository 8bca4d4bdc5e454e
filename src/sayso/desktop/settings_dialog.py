"""Every setting that has a label."""

from dataclasses import fields

from PySide6.QtWidgets import QDialog

from sayso.desktop.settings_form import SettingsForm
from sayso.desktop.widgets import STRETCH, GuiThread, Label, Scroller, button, column, row
from sayso.errors import explain
from sayso.settings import Settings, save_settings

WAYLAND_HINT = (
    "On Wayland, bind the commands “sayso toggle” and “sayso toggle --dictate” in your desktop's keyboard settings."
)


class SettingsDialog(QDialog):
    def __init__(self, settings: Settings, gui: GuiThread) -> None:
        super().__init__()
        self.setWindowTitle("Settings")
        self.form = SettingsForm(settings, [each.name for each in fields(Settings) if each.metadata["label"]], gui)
        self._problem, scroller = Label(style="problem"), Scroller(self.form)
        buttons = row(STRETCH, button("&Cancel", self.reject), button("&Save", self.save, "primary"))
        self.setLayout(column(scroller, Label(WAYLAND_HINT, "muted"), self._problem, buttons, margin=16, spacing=10))
        self._problem.hide()
        self.resize(560, min(730, self.screen().availableGeometry().height() - 40))

    def save(self) -> None:
        try:
            save_settings(self.form.changes())
        except Exception as error:
            self._problem.show_text(explain(error))
        else:
            self.accept()
