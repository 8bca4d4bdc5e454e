"""One turn in the window: what was heard, the plan, the action and the result."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFrame, QGridLayout, QLineEdit, QWidget

from sayso.desktop.text_views import AnswerView
from sayso.desktop.widgets import STRETCH, Bar, Label, button, column, row
from sayso.events import Finished, Planned, Status

SHOWN_TRANSCRIPT = 600
_ENDINGS = {
    Status.DECLINED: "Declined or stopped",
    Status.REFUSED: "Refused",
    Status.QUESTION: "Asked you",
    Status.FAILED: "Failed",
}


@dataclass(frozen=True)
class TurnActions:
    run: Callable[[str], None]
    undo: Callable[[str], None]
    reveal: Callable[[str], None]


class TurnCard(QFrame):
    def __init__(self, actions: TurnActions) -> None:
        super().__init__()
        self.setObjectName("card")
        self._actions = actions
        self._result = Finished(Status.PLANNED)
        self._transcript = ""
        self.heard, self.plan, self.action, self.note = Label(style="strong"), Label(), Label(), Label()
        self.correction, self.answer, self._bar = QLineEdit(), AnswerView(), Bar("Progress")
        self.correction.setAccessibleName("Corrected words; Enter runs them")
        self.correction.returnPressed.connect(self._run_correction)
        self.buttons = {
            "copy": button("Copy", lambda: QGuiApplication.clipboard().setText(self._result.reply), "link"),
            "correct": button("Correct", self._correct, "link"),
            "open": button("Show file", lambda: actions.reveal(self._result.changed[-1]), "link"),
            "undo": button("Undo", lambda: actions.undo(self._result.undo_id or ""), "link"),
        }
        grid = QGridLayout(self)
        grid.setContentsMargins(14, 12, 14, 10)
        grid.setHorizontalSpacing(12)
        grid.setColumnStretch(1, 1)
        self._stages: dict[str, tuple[QWidget, QWidget]] = {}
        stages = {
            "Heard": (self.heard, self.correction),
            "Plan": (self.plan,),
            "Action": (self.action, self._bar),
            "Result": (self.answer, self.note),
        }
        for place, (name, parts) in enumerate(stages.items()):
            caption, body = Label(name, "muted", wraps=False), QWidget()
            caption.setMinimumWidth(caption.fontMetrics().horizontalAdvance("Action "))
            body.setLayout(column(*parts, spacing=6))
            grid.addWidget(caption, place, 0, Qt.AlignmentFlag.AlignTop)
            grid.addWidget(body, place, 1)
            self._stages[name] = caption, body
        grid.addLayout(row(STRETCH, *self.buttons.values(), spacing=2), len(stages), 0, 1, 2)
        for part in (self.correction, *self.buttons.values()):
            part.hide()
        self.show_heard("")

    def show_heard(self, text: str) -> None:
        self._transcript = text
        self.heard.setText(text[:SHOWN_TRANSCRIPT] + "…" * (len(text) > SHOWN_TRANSCRIPT) or "…")
        for name in ("Plan", "Action", "Result"):
            self._show_stage(name, visible=False)
        self.answer.hide()
        self.note.hide()

    def show_plan(self, planned: Planned) -> None:
        self.plan.setText("\n".join(step.summary for step in planned.steps))
        self._show_stage("Plan")
        self.show_action("Working", None)

    def show_action(self, label: str, fraction: float | None = None, *, working: bool = True) -> None:
        self.action.setText(label)
        self._bar.show_fraction(fraction if working else 0)
        self._bar.setVisible(working)
        self._show_stage("Action", visible=bool(label))

    def show_answer(self, text: str, *, verbatim: bool = False) -> None:
        self.answer.show_answer(text, verbatim=verbatim)
        self.answer.setVisible(bool(text))
        self._show_stage("Result")

    def show_result(self, result: Finished) -> None:
        self._result, self._transcript = result, result.transcript or self._transcript
        self._show_stage("Heard", visible=bool(self._transcript))
        done = "Changes applied" if result.undo_id else "No files changed"
        self.show_action(_ENDINGS.get(result.status, done) if result.steps else "", working=False)
        texts = [answer.text for answer in result.answers]
        self.show_answer("\n\n".join(texts), verbatim=any(answer.verbatim for answer in result.answers))
        self.note.show_text(
            result.note,
            "problem" if result.status in (Status.FAILED, Status.REFUSED) else "muted" if texts else "",
        )
        wanted = {"copy": texts, "correct": self._transcript, "open": result.changed, "undo": result.undo_id}
        for name, made in self.buttons.items():
            made.setVisible(bool(wanted[name]))

    def _show_stage(self, name: str, *, visible: bool = True) -> None:
        for part in self._stages[name]:
            part.setVisible(visible)

    def _correct(self) -> None:
        self.heard.hide()
        self.correction.setText(self._transcript)
        self.correction.show()
        self.correction.setFocus()

    def _run_correction(self) -> None:
        self.correction.hide()
        self.heard.show()
        if text := self.correction.text().strip():
            self._actions.run(text)
