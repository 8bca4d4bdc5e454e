"""One change in the confirmation dialog, with what the user may alter in it."""

from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QLineEdit, QRadioButton

from sayso.desktop.text_views import ContentView
from sayso.desktop.widgets import STRETCH, GuiThread, Label, button, column, row
from sayso.events import describe
from sayso.tools.offers import Action, Clash, Offer, Preview

EDITABLE_CHARACTERS = 100_000


class ChangeCard(QFrame):
    edited = Signal()
    clash_chosen = Signal()

    def __init__(self, gui: GuiThread, heading: str, path: str) -> None:
        super().__init__()
        self.setObjectName("card")
        self._preview: Preview | None = None
        self._heading = Label(heading, "strong")
        self.name = QLineEdit(path, readOnly=True)
        self.name.setAccessibleName("File name")
        self.name.textEdited.connect(self.edited)
        self._taken = Label(style="muted")
        self.clashes = {clash: QRadioButton(clash.capitalize()) for clash in Clash}
        self.content, self._summary = ContentView(gui), ContentView(gui)
        for view, name in ((self.content, "Content"), (self._summary, "What changes")):
            view.setAccessibleName(name)
            view.setReadOnly(True)
        self._edit = button("Edit the content", self._show_content, "link")
        self.setLayout(
            column(
                row(self._heading, self._edit),
                self.name,
                self._taken,
                row(*self.clashes.values(), STRETCH, spacing=16),
                self._summary,
                self.content,
                margin=12,
            )
        )
        for choice in self.clashes.values():
            choice.clicked.connect(self.clash_chosen)
        for part in (self._taken, self._summary, self._edit, *self.clashes.values()):
            part.hide()
        self.content.document().modificationChanged.connect(self.edited)
        self.content.textChanged.connect(self.edited)

    def stream(self, text: str) -> None:
        self.content.show_content(text, self.name.text())
        self.content.verticalScrollBar().setValue(self.content.verticalScrollBar().maximum())

    def show_preview(self, preview: Preview, language: str) -> None:
        offer, self._preview = preview.offer, preview
        self._heading.show_text(describe(preview, language, "will"), "problem" if preview.destroys else "strong")
        self.name.setText(offer.path)
        self.name.setReadOnly(False)
        self.name.setVisible(offer.action in (Action.CREATE, Action.FOLDER, Action.MOVE))
        self._taken.show_text(f"{offer.path} already exists." if preview.clashes else "")
        for clash, choice in self.clashes.items():
            choice.setVisible(clash in preview.clashes)
            choice.setChecked(clash is offer.clash)
        editable = offer.content is not None and len(offer.content) <= EDITABLE_CHARACTERS
        summary = preview.diff or preview.detail or ("" if editable else offer.content or "")
        self.content.show_content(offer.content or "" if editable else "", offer.path)
        self.content.document().setModified(False)
        self.content.setReadOnly(not editable)
        self.content.setPlaceholderText("An empty file")
        self.content.setVisible(editable and not summary)
        self.content.verticalScrollBar().setValue(0)
        self._summary.show_content(summary[:EDITABLE_CHARACTERS], "change.diff" if preview.diff else "")
        self._summary.setVisible(bool(summary))
        self._edit.setVisible(editable and bool(summary))

    def shows(self, preview: Preview) -> bool:
        return self._preview == preview

    @property
    def has_body(self) -> bool:
        return not (self.content.isHidden() and self._summary.isHidden())

    def revision(self) -> Offer | None:
        if not self._preview:
            return None
        offer = self._preview.offer
        chosen = next((clash for clash, choice in self.clashes.items() if choice.isChecked()), offer.clash)
        # "Replace" was chosen for the old name, not for whatever has the new one.
        renamed = self.name.text() != offer.path
        revised = (
            replace(offer, path=self.name.text().strip(), clash=Clash.KEEP_BOTH)
            if renamed
            else replace(offer, clash=chosen)
        )
        if self.content.document().isModified():
            # Unlike toPlainText, this keeps non-breaking spaces.
            revised = replace(
                revised,
                content=self.content.document().toRawText().replace("\u2029", "\n").replace("\u2028", "\n"),
            )
        return revised if revised != offer else None

    def _show_content(self) -> None:
        for part in (self._summary, self._edit):
            part.hide()
        self.content.show()
        self.content.setFocus()
