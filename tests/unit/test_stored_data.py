"""Settings, history and the log."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from trees import plant, snapshot

from sayso.cli.main import main
from sayso.errors import SaysoError
from sayso.settings import load_settings, save_settings, settings_file

FORMATS = Path(__file__).parents[1] / "formats"


def write_settings(content):
    plant(settings_file().parent, {"settings.toml": content})


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_settings_read_alike_however_they_were_saved(encoding):
    write_settings('# mine\r\nvocabulary = "Zoë, Renée"\r\nhistory = false\r\n'.encode(encoding))
    assert (load_settings().vocabulary, load_settings().history) == ("Zoë, Renée", False)


@pytest.mark.parametrize(
    "line", ["pause_seconds = 99", "histroy = false", "language = klingon", 'language = "fr"', 'llm = "a\\tb"']
)
def test_a_bad_settings_file_names_the_line_and_is_not_overwritten(line):
    write_settings(content := f"voice = false\n\n{line}\n")
    for action in (load_settings, lambda: save_settings({"voice": True})):
        with pytest.raises(SaysoError, match="line 3"):
            action()
    assert settings_file().read_text() == content


def test_saving_keeps_comments_and_variables_override(monkeypatch):
    write_settings("# mine\nlanguage = 'de'\n")
    save_settings({"pause_seconds": 2.0})
    monkeypatch.setenv("SAYSO_LANGUAGE", "es")
    assert settings_file().read_text() == "# mine\nlanguage = 'de'\npause_seconds = 2.0\n"
    assert (load_settings().language, load_settings().pause_seconds) == ("es", 2)


def test_history_is_private_searchable_and_deleted_for_good_with_the_undo_data(say, assistant, root, tmp_path):
    say("create a.txt saying 100% Zürich")
    say("delete a.txt")
    state = tmp_path / "state"
    assert [path.stat().st_mode & 0o077 for path in (state, state / "history.db")] == [0, 0]
    assert [entry.transcript for entry in assistant.history.search("% ZÜR")] == ["create a.txt saying 100% Zürich"]
    assert assistant.history.search("' OR 1=1 --") == []
    assistant.delete_history()
    assert not any(b"a.txt" in held or b"rich" in held for _, held in snapshot(state).values() if held)


def test_a_damaged_history_is_set_aside_and_the_next_turn_works(say, tmp_path):
    plant(tmp_path, {"state/history.db": b"not a database" * 100})
    assert "history was damaged" in say("create a.txt").note
    assert say("create a.txt").status == "done"
    assert len(list(tmp_path.glob("state/history-damaged-*"))) == 1


def test_a_newer_history_is_left_alone(say, tmp_path):
    with closing(sqlite3.connect(tmp_path / "state/history.db")) as database:
        database.execute("PRAGMA user_version = 99")
    assert "newer Sayso" in say("create a.txt").note


def test_version_1_of_everything_stored_still_opens(say, make_assistant, root, tmp_path):
    assistant = make_assistant()
    plant(root, {"chores.txt": "dust\nmop\n"})
    shutil.copy(FORMATS / "1/settings.toml", settings_file())
    shutil.copytree(FORMATS / "1/undo", assistant.workspace.undo.folder / "4000000000000000000")
    with closing(sqlite3.connect(tmp_path / "state/history.db")) as database:
        database.executescript((FORMATS / "1/history.sql").read_text().replace("WORKSPACE", str(root)))
    assert (load_settings().talk_shortcut, load_settings().unload_minutes) == ("ctrl+f9", 3)
    assert assistant.history.search()[0].reply == "Changed chores.txt."
    assert say("read it", using=assistant).reply == "dust\nmop"
    say("undo", using=assistant)
    assert (root / "chores.txt").read_text() == "dust\n"


def test_the_log_holds_no_words_of_the_users(ollama, root, tmp_path, monkeypatch, capsys):
    def broken(self, utterance, *_):
        raise RuntimeError(utterance)

    monkeypatch.setattr("sayso.planning.planner.Planner.plan", broken)
    assert main(["run", "--json", "my diagnosis"]) == 1
    assert "unexpected RuntimeError" in json.loads(capsys.readouterr().out)["reply"]
    log = (tmp_path / "state/sayso.log").read_text()
    assert "RuntimeError" in log
    assert "diagnosis" not in log
