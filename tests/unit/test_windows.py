import pytest
from PySide6.QtCore import QMimeData, QPoint, Qt, QUrl
from PySide6.QtGui import QDropEvent, QGuiApplication, QImage, QTextDocument
from PySide6.QtWidgets import QAbstractButton, QLabel, QWidget
from trees import plant, snapshot

from sayso.desktop.controller import Controller
from sayso.desktop.text_views import AnswerView
from sayso.desktop.tray import Tray, icon_for
from sayso.hearing.transcriber import Transcriber
from sayso.session.signals import Dictated, State
from sayso.settings import save_settings, settings_file
from sayso.tools.offers import Clash


@pytest.fixture
def start(qtbot, ollama, root, monkeypatch):
    monkeypatch.delenv("DISPLAY", raising=False)
    monkeypatch.setattr(Transcriber, "load", lambda *_: "CPU")
    monkeypatch.setenv("SAYSO_VOICE", "false")
    started = []

    def start():
        started.append(Controller(Tray()))
        return started[-1]

    yield start
    for app in started:
        app.close()
        for window in (app.window, app.dialog, app.overlay, app.panel):
            if window:
                window.hide()


@pytest.fixture
def app(start, qtbot):
    save_settings({})
    app = start()
    wait_for(qtbot, app, State.IDLE)
    return app


def wait_for(qtbot, app, state):
    qtbot.waitUntil(
        lambda: app.presenter.state is state and (state is not State.IDLE or not app.session.is_busy), timeout=30_000
    )


def command(qtbot, app, words, until=State.CONFIRMING):
    app.window.entry.setText(words)
    qtbot.keyClick(app.window.entry, Qt.Key.Key_Return)
    qtbot.waitUntil(lambda: bool(app.window.turns.cards) and words[:20] in app.window.turns.cards[-1].heard.text())
    wait_for(qtbot, app, until)
    return app.window.turns.cards[-1]


def test_with_no_tray_the_window_opens(app):
    assert app.window.isVisible()


def test_a_stray_enter_or_closing_approves_nothing(app, qtbot, root):
    command(qtbot, app, "create a.txt saying hello")
    for widget in (app.dialog, app.dialog.cards[0].name, app.dialog.approve):
        widget.setFocus()
        qtbot.keyClick(widget, Qt.Key.Key_Return)
    assert app.dialog.approve.isEnabled()
    app.dialog.close()
    wait_for(qtbot, app, State.IDLE)
    assert snapshot(root) == {}


def test_approve_waits_for_complete_content_and_declining_stops_the_model(app, qtbot, ollama, root):
    ollama.replies = [lambda link: (link.begin(), link.words("x = 1"), link.rfile.read(1))]
    command(qtbot, app, "write a function and save it as f.py", until=State.THINKING)
    qtbot.waitUntil(
        lambda: 0 in app.dialog.cards and app.dialog.cards[0].content.toPlainText() == "x = 1", timeout=30_000
    )
    assert app.dialog.isVisible()
    assert not app.dialog.approve.isEnabled()
    app.dialog.decline.click()
    wait_for(qtbot, app, State.IDLE)
    assert snapshot(root) == {}


def test_name_and_content_are_editable_and_the_notification_undoes(app, qtbot, root):
    command(qtbot, app, "create a.txt saying hello")
    app.dialog.cards[0].name.setText("b/c.txt")
    qtbot.keyClicks(app.dialog.cards[0].content, "oh ")
    app.dialog.approve.click()
    wait_for(qtbot, app, State.IDLE)
    assert (root / "b/c.txt").read_text() == "oh hello\n"
    assert app.overlay.isVisible()
    app.overlay.undo.click()
    wait_for(qtbot, app, State.CONFIRMING)
    app.dialog.approve.click()
    wait_for(qtbot, app, State.IDLE)
    assert snapshot(root) == {}


def test_a_file_is_replaced_only_when_that_is_picked(app, qtbot, root):
    plant(root, {"a.txt": "old\n"})
    command(qtbot, app, "create a.txt saying hello")
    assert app.dialog.cards[0].clashes[Clash.KEEP_BOTH].isChecked()
    app.dialog.cards[0].clashes[Clash.REPLACE].click()
    qtbot.waitUntil(app.dialog.approve.isEnabled)
    app.dialog.approve.click()
    wait_for(qtbot, app, State.IDLE)
    assert [held for _, held in snapshot(root).values()] == [b"hello\n"]


def test_a_transcript_is_corrected_in_place_and_found_in_the_history(app, qtbot, root):
    plant(root, {"a.txt": "Aye", "b.txt": "Bee"})
    card = command(qtbot, app, "read a.txt", until=State.IDLE)
    card.buttons["correct"].click()
    card.correction.setText("read b.txt")
    qtbot.keyClick(card.correction, Qt.Key.Key_Return)
    qtbot.waitUntil(lambda: app.window.turns.cards[-1].answer.toPlainText() == "Bee")
    app.window.turns.cards[-1].buttons["copy"].click()
    assert QGuiApplication.clipboard().text() == "Bee"
    app.window.search.setText("aye")
    qtbot.waitUntil(lambda: [found.heard.text() for found in app.window.found.cards] == ["read a.txt"])


def test_dropping_a_file_runs_it(app, qtbot):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile("/nowhere/a.wav")])
    app.window.submitted.disconnect()
    with qtbot.waitSignal(app.window.submitted) as dropped:
        app.window.dropEvent(
            QDropEvent(
                QPoint(), Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
            )
        )
    assert str(dropped.args[0]) == "/nowhere/a.wav"


def test_where_nothing_can_be_typed_dictation_is_copied(app, qtbot):
    app.session.emit(Dictated("two\nlines", complete=True))
    qtbot.waitUntil(lambda: QGuiApplication.clipboard().text() == "two lines")


def test_settings_apply_without_a_restart(app, qtbot, tmp_path):
    app._edit_settings()
    assert app.panel.form.changes() == {}
    app.panel.form.editors["language"].setCurrentIndex(1)
    app.panel.form.editors["start_at_login"].setChecked(True)
    app.panel.save()
    assert app.session.assistant.settings.language == "de"
    qtbot.waitUntil(lambda: any(tmp_path.glob("config/autostart/sayso.desktop")))
    settings_file().write_text("language = 'es'\n")
    qtbot.waitUntil(lambda: app.session.assistant.settings.language == "es")


def test_with_a_bad_settings_file_nothing_runs_until_it_is_mended(start, qtbot):
    settings_file().parent.mkdir(exist_ok=True)
    settings_file().write_text("\nhistory = maybe\n")
    app = start()
    assert "line 2" in app.window.notice.text()
    assert app.session is None
    settings_file().write_text("history = false\n")
    qtbot.waitUntil(lambda: app.session is not None)


def test_the_first_run_lists_the_models_in_ollama(start, qtbot):
    choice = start().panel._forms[0].editors["llm"]
    qtbot.waitUntil(lambda: choice.itemText(0) == "llama3.2:3b")


def test_text_stays_text_and_every_control_has_a_name(app, qtbot):
    command(qtbot, app, "create a.txt saying <b>hello</b>")
    app._edit_settings()
    for window in (app.window, app.dialog, app.overlay, app.panel):
        assert all(
            label.textFormat() == Qt.TextFormat.PlainText for label in window.findChildren(QLabel) if label.text()
        )
        for control in window.findChildren(QWidget):
            if control.focusPolicy() & Qt.FocusPolicy.TabFocus and control.isVisible():
                assert (
                    control.accessibleName()
                    or control.parent().accessibleName()
                    or (isinstance(control, QAbstractButton) and control.text())
                )


def test_an_answer_loads_no_image(qtbot, tmp_path):
    QImage(300, 300, QImage.Format.Format_RGB32).save(str(tmp_path / "private.png"))
    qtbot.addWidget(view := AnswerView())
    view.show_answer(f"![x]({tmp_path}/private.png) <b>bold</b>", verbatim=False)
    assert (
        view.document().resource(QTextDocument.ResourceType.ImageResource, QUrl(f"{tmp_path}/private.png")).width() == 1
    )
    assert "<b>bold</b>" in view.toPlainText()


def test_a_short_answer_stands_beside_its_caption(app, qtbot, root):
    plant(root, {"gate.txt": "4471"})
    card = command(qtbot, app, "read gate.txt", until=State.IDLE)
    qtbot.waitUntil(lambda: card.answer.isVisible() and card.height() == card.heightForWidth(card.width()))
    assert card.answer.y() == 0


def test_every_state_looks_different(qapp):
    assert len({bytes(icon_for(state).pixmap(22).toImage().constBits()) for state in State}) == len(State)


def test_the_conversation_is_read_ahead_after_a_turn_but_not_after_stop(app, qtbot, ollama):
    def read_ahead():
        return sum(request["options"]["num_predict"] == 1 for request in ollama.requests)

    qtbot.waitUntil(lambda: app.session._residency._keeps_llm_warm)
    command(qtbot, app, "why is the sky blue?", until=State.IDLE)
    qtbot.waitUntil(lambda: read_ahead() == 2)
    command(qtbot, app, "create a.txt")
    app.stop()
    wait_for(qtbot, app, State.IDLE)
    qtbot.wait(200)
    assert read_ahead() == 2
