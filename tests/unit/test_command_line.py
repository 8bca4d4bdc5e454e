import json
import os
import pty
import resource
import subprocess
import sys
import zipfile

import pytest
from trees import plant, snapshot

from sayso.cli.main import main
from sayso.errors import SaysoError
from sayso.workspace import index

SAYSO = [sys.executable, "-m", "sayso"]


@pytest.fixture
def run(ollama, root, capsys):
    def run(*arguments):
        code = main([*arguments, "--json"])
        return code, json.loads(capsys.readouterr().out)

    return run


def test_a_dry_run_reports_the_name_as_asked_and_stores_nothing(run, root):
    plant(root, {"a.txt": "old"})
    code, report = run("run", "--dry-run", "create a.txt saying hi there")
    assert (code, report["status"]) == (0, "planned")
    assert report["steps"] == [{"tool": "create_file", "source": None, "path": "a.txt", "text": "hi there"}]
    assert set(report["timings_ms"]) == {"transcribe", "plan", "total"}
    assert run("history")[1] == {"turns": []}


def test_with_no_terminal_and_no_yes_it_declines(run, root):
    code, report = run("run", "create a.txt")
    assert (code, report["status"], snapshot(root)) == (3, "declined", {})


@pytest.mark.parametrize(
    "arguments", [[], ["--bogus"], ["--yes", "--dry-run", "hi"], ["--workspace", "/dev/null", "hi"]]
)
def test_errors_are_json_too(run, arguments):
    code, report = run("run", *arguments)
    assert code in (1, 2)
    assert report["status"] == "failed"
    assert "unexpected" not in report["reply"]


def test_any_turn_in_the_history_can_be_undone(run, root):
    for name in "ab":
        run("run", "--yes", f"create {name}.txt")
    first = run("history", "a.txt")[1]["turns"][0]
    assert first["undoable"]
    assert run("undo", str(first["id"]), "--yes")[0] == 0
    assert list(snapshot(root)) == ["b.txt"]


@pytest.mark.parametrize(("keys", "expected"), [("\n", "old\x1b[2J\n"), ("r\ny\n", "new words\n")])
def test_on_a_terminal_it_previews_and_asks(ollama, root, keys, expected):
    plant(root, {"a.txt": "old\x1b[2J\n"})
    terminal, keyboard = pty.openpty()
    os.write(terminal, keys.encode())
    done = subprocess.run(
        [*SAYSO, "run", "create a.txt saying new words"], stdin=keyboard, capture_output=True, text=True
    )
    assert "new words\nApply?" in done.stderr
    assert "\x1b" not in done.stderr
    assert (root / "a.txt").read_text() == expected


def test_several_processes_at_once_lose_no_change(ollama, root):
    plant(root, {"chores.txt": ""})
    items = ["dust", "mop", "iron", "sweep"]
    runs = [subprocess.Popen([*SAYSO, "run", "--yes", "--json", f"add {item} to chores.txt"]) for item in items]
    assert [run.wait() for run in runs] == [0] * len(items)
    assert sorted((root / "chores.txt").read_text().split()) == sorted(items)


def test_a_read_only_workspace_says_so(ollama, root):
    root.chmod(0o555)
    # Root ignores permissions unless it gives up that right.
    humble = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    done = subprocess.run([*humble, *SAYSO, "run", "--yes", "create a.txt"], capture_output=True, text=True)
    assert f"not allowed to use {root};" in done.stderr
    assert snapshot(root) == {}


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("word " * 1001, "over 1,000 words"),
        ("create " + ", ".join(f"f{number}.txt" for number in range(21)), "over 20 steps"),
        ("summarize huge.txt", "over 20 MB"),
        ("summarize huge.pdf", "over 200 MB"),
        ("summarize packed.docx", "unpacks to over 200 MB"),
    ],
    ids=["utterance", "steps", "text", "pdf", "docx"],
)
def test_past_a_limit_it_refuses_under_a_memory_cap(ollama, root, words, cause):
    for name in ("huge.txt", "huge.pdf"):
        with (root / name).open("wb") as file:
            file.truncate(4 * 10**9)
    if "docx" in words:
        with zipfile.ZipFile(root / "packed.docx", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as packed:
            packed.writestr("word/document.xml", bytes(201 * 10**6))

    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (500 * 2**20,) * 2)

    done = subprocess.run([*SAYSO, "run", "--json", words], capture_output=True, preexec_fn=cap)
    assert cause in json.loads(done.stdout)["reply"]


def test_a_workspace_past_the_limit_is_refused(root, monkeypatch):
    monkeypatch.setattr(index, "MOST_ENTRIES", 3)
    plant(root, {"a/b": "", "a/c": "", "d": ""})
    with pytest.raises(SaysoError, match="choose a smaller one"):
        index.FileIndex(root).refresh()
