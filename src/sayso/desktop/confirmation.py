"""The one dialog that shows all of a turn's changes before any is made."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QDialog

from sayso.desktop.change_card import ChangeCard
from sayso.desktop.widgets import Bar, GuiThread, Label, Scroller, button, column, row
from sayso.events import Decision, Proposal, describe
from sayso.tools.offers import Offer
from sayso.tools.tool import Step


class ConfirmationDialog(QDialog):
    decided = Signal(Decision)
    abandoned = Signal()
    """Closed before there was anything to decide."""
    edited = Signal(object)

    def __init__(self, gui: GuiThread) -> None:
        super().__init__()
        self.setWindowTitle("Approve changes")
        self.setWindowFlag(Qt.WindowType.WindowStaysOnTopHint)
        self._gui = gui
        self._complete = False
        self.cards: dict[int, ChangeCard] = {}
        self._request, self._overview = Label(style="title"), Label(style="muted")
        self._notice, self.hint = Label(style="problem"), Label(style="muted")
        self._list, self._working = column(), Bar("Writing")
        scroller = Scroller(self._list)
        self.decline = button("&Decline", self.reject)
        self.approve = button("&Approve", lambda: self._decide(approved=True), "primary")
        footer = row(self.hint, self.decline, self.approve)
        header = column(self._request, self._overview, self._notice, spacing=4)
        self.setLayout(column(header, scroller, self._working, footer, margin=16, spacing=10))

    def expect(self, transcript: str, steps: Sequence[Step]) -> None:
        """Lay out the changes that are about to be written."""
        self._request.setText(f"“{transcript[:160]}{'…' * (len(transcript) > 160)}”")
        self._overview.hide()
        self._notice.hide()
        self._keep_only(set())
        for number, step in enumerate(steps):
            if step.path:
                self._card(number, step.summary, step.path)
        self._set_complete(False)

    def stream(self, step: int, text: str) -> None:
        if step in self.cards:
            self._set_complete(False)
            self.cards[step].stream(text)
            self._arrange()

    def propose(self, proposal: Proposal, language: str) -> None:
        self._keep_only(set(proposal.previews))
        # A name that was refused is the only thing to put right; edits to the content stay.
        for number, preview in proposal.previews.items():
            card = self._card(number, "", preview.path)
            if not (proposal.notice and card.shows(preview)):
                card.show_preview(preview, language)
        self._notice.show_text(proposal.notice)
        # The cards may not all fit, and none must be approved unnoticed.
        changes = [describe(preview, language, "will") for preview in proposal.previews.values() if preview.destroys]
        count = len(proposal.previews)
        self._overview.show_text(" · ".join([f"{count} changes", *changes])[:240] if count > 1 else "")
        self.approve.setObjectName(
            "destructive" if any(shown.destroys for shown in proposal.previews.values()) else "primary"
        )
        self.approve.style().polish(self.approve)
        self._set_complete(True)
        self._arrange()
        self._note_edits()

    def present(self) -> None:
        if not self.isVisible():
            tall = any(card.has_body for card in self.cards.values())
            self.resize(640, min(680, (400 if tall else 110) + 120 * len(self.cards)))
            self.show()
            # Keys meant for another window land on nothing that acts.
            self.setFocus()
            self.activateWindow()

    def dismiss(self) -> None:
        self._complete = False
        self.hide()
        self._keep_only(set())

    def reject(self) -> None:
        self.hide()
        if self._complete:
            self.decided.emit(Decision(False))
        else:
            self.abandoned.emit()

    def _card(self, number: int, heading: str, path: str) -> ChangeCard:
        if number not in self.cards:
            card = self.cards[number] = ChangeCard(self._gui, heading, path)
            card.edited.connect(self._note_edits)
            card.clash_chosen.connect(lambda: self._decide(approved=False) if self._revisions() else None)
            self._list.insertWidget(sorted(self.cards).index(number), card)
        return self.cards[number]

    def _keep_only(self, numbers: set[int]) -> None:
        for number in self.cards.keys() - numbers:
            card = self.cards.pop(number)
            self._list.removeWidget(card)
            card.hide()
            card.deleteLater()

    def _arrange(self) -> None:
        for card in self.cards.values():
            self._list.setStretchFactor(card, card.sizeHint().height() * card.has_body)
            self._list.setAlignment(card, Qt.AlignmentFlag(0) if card.has_body else Qt.AlignmentFlag.AlignTop)

    def _revisions(self) -> dict[int, Offer]:
        return {number: offer for number, card in self.cards.items() if (offer := card.revision())}

    def _note_edits(self) -> None:
        if self._complete:
            self.edited.emit(self._revisions())

    def _decide(self, *, approved: bool) -> None:
        if self._complete:
            decision = Decision(approved, self._revisions())
            self._set_complete(False)
            self.decided.emit(decision)

    def _set_complete(self, complete: bool) -> None:
        self._complete = complete
        if self.approve.hasFocus():
            self.setFocus()
        self.approve.setEnabled(complete)
        self._working.show_fraction(0 if complete else None)
        self._working.setVisible(not complete)
        self.hint.setText("Nothing is changed until you approve." if complete else "Working…")
