import os
import re
import subprocess
import sys

import numpy as np
import psutil
import pytest
from trees import eventually, plant, snapshot

from sayso.cancel import Cancel
from sayso.hearing.hints import Hints
from sayso.hearing.transcriber import Transcriber
from sayso.history.store import History

DIALOG = "^Approve changes"
SAYSO = [sys.executable, "-m", "sayso"]


@pytest.fixture
def turns(root, tmp_path):
    return lambda: History(tmp_path / "state", root, enabled=True).search()


def say_when_listening(desktop, recording):
    eventually(desktop.is_listening)
    desktop.say(recording)
    eventually(lambda: not desktop.is_listening())


def toggle(desktop, *options):
    subprocess.run([*SAYSO, "toggle", *options], env=os.environ | desktop.environment, check=True)


def test_click_speak_approve_and_find_the_file(desktop, launch, recording, root, turns):
    launch(voice=False)
    assert not desktop.is_listening()
    desktop.click_tray()
    say_when_listening(desktop, recording("Write a retry function and save it as retry dot pie."))
    eventually(desktop.is_listening, 300)  # for a spoken answer, so the preview is complete
    assert snapshot(root) == {}
    desktop.press(DIALOG, "alt+a")
    eventually(turns)
    code = (root / "retry.py").read_text()
    compile(code, "retry.py", "exec")
    assert "def " in code

    before = snapshot(root)
    eventually(lambda: not desktop.is_listening())
    desktop.click_tray()
    say_when_listening(desktop, recording("Create a folder called travel."))
    eventually(lambda: desktop.windows(DIALOG))
    desktop.press(DIALOG, "Return")
    desktop.press(DIALOG, "alt+d")
    eventually(lambda: len(turns()) == 2)
    assert (turns()[0].status, snapshot(root)) == ("declined", before)


def test_a_whole_turn_without_the_mouse_and_with_only_loopback(
    desktop, launch, recording, root, turns, settings, tmp_path, monkeypatch
):
    """Shortcut, command, "yes", file and spoken reply, with Sayso's own Ollama, where nothing else can be reached."""
    monkeypatch.delenv("SAYSO_OLLAMA_URL")
    plant(root, {"plan.txt": "The trip starts on Monday. We take the early train to Leeds.\n"})
    trace = tmp_path / "trace"
    namespace = [
        "unshare",
        "--net",
        *["--map-root-user"] * (os.geteuid() != 0),
        "sh",
        "-c",
        'ip link set lo up && exec "$@"',
        "-",
    ]
    tracer = [
        "strace",
        "-f",
        "--seccomp-bpf",
        "-qq",
        "-e",
        "trace=connect,sendto,sendmsg,sendmmsg,execve",
        "-s",
        "0",
        "-o",
        trace,
    ]
    app = launch(*namespace, *tracer, sounds=False, keep_llm_loaded=False)
    desktop.run("xdotool", "key", "ctrl+alt+space")
    say_when_listening(desktop, recording("Summarize the plan and save it as short dot text."))
    eventually(desktop.is_speaking, 400)
    eventually(desktop.is_listening)
    with (tmp_path / "speaker.raw").open("wb") as heard:
        listen = [
            "parec",
            "-d",
            "speaker.monitor",
            "--rate=16000",
            "--channels=1",
            "--format=s16le",
            "--latency-msec=50",
        ]
        recorder = subprocess.Popen(listen, env=os.environ | desktop.environment, stdout=heard)
        desktop.say(recording("Yes, please."))
        eventually(turns)
        eventually(desktop.is_speaking)
        eventually(lambda: not desktop.is_speaking())
        recorder.terminate()
        recorder.wait()
    assert re.search("Monday|Leeds|train|trip", (root / "short.txt").read_text())

    # Killed outright, the app leaves no child behind: strace ends only when the last one has.
    family = app.children(recursive=True)
    assert any(process.name() == "ollama" for process in family)
    app.children()[0].kill()
    app.wait(30)
    calls = trace.read_text()
    assert set(re.findall(r'(?:inet_addr\(|AF_INET6, )"([^"]+)"', calls)) <= {"127.0.0.1", "::1"}
    assert 'inet_addr("127.0.0.1")' in calls
    assert not re.search(r"htons\(53\)|systemd/resolve|avahi", calls)

    transcriber = Transcriber(settings)
    reply = transcriber.transcribe(np.fromfile(tmp_path / "speaker.raw", np.int16), Hints(), Cancel())
    transcriber.unload()
    assert re.search("(?i)creat|short", reply.text)  # "Created short.txt", said a little differently each time


def test_with_the_speaker_routed_into_the_microphone_nothing_is_approved(desktop, launch, recording, root, turns):
    plant(root, {"yes.txt": "keep"})
    loop = desktop.run(
        "pactl", "load-module", "module-loopback", "source=speaker.monitor", "sink=mic", "latency_msec=100"
    )
    try:
        launch()
        toggle(desktop)
        say_when_listening(desktop, recording("Delete the file yes dot text."))
        eventually(lambda: desktop.windows(DIALOG) and desktop.is_speaking())
        eventually(desktop.is_listening)
        eventually(lambda: not desktop.is_listening())
        assert desktop.windows(DIALOG)
        desktop.run("xdotool", "key", "Escape")
        eventually(lambda: not desktop.windows(DIALOG))
        assert (root / "yes.txt").exists()
    finally:
        desktop.run("pactl", "unload-module", loop.strip())


def test_a_microphone_that_is_removed_and_restored(desktop, launch, recording, root, turns):
    plant(root, {"plan.txt": ""})
    launch(voice=False)
    toggle(desktop)
    eventually(desktop.is_listening)
    before = len(desktop.windows("^Sayso$"))
    desktop.unplug_sound()
    try:
        eventually(lambda: len(desktop.windows("^Sayso$")) > before)  # the window tells of it
    finally:
        desktop.plug_in_sound()
    toggle(desktop)
    say_when_listening(desktop, recording("List my files."))
    assert eventually(turns)[0].reply == "plan.txt"


def test_dictation_types_into_the_focused_application_after_whisper_was_unloaded(desktop, launch, recording):
    app = launch(unload_minutes=0.02, sounds=False)
    eventually(lambda: not any(child.status() != psutil.STATUS_ZOMBIE for child in app.children()))
    editor = (
        "from PySide6.QtWidgets import *; app = QApplication([]); line = QLineEdit(windowTitle='Editor'); line.show();"
        "line.textChanged.connect(lambda text: text.endswith('.') and (print(text), app.exit())); app.exec()"
    )
    with subprocess.Popen(
        [sys.executable, "-c", editor], env=os.environ | desktop.environment, stdout=subprocess.PIPE, text=True
    ) as typed:
        try:
            desktop.run("xdotool", "windowactivate", "--sync", eventually(lambda: desktop.windows("^Editor"))[0])
            desktop.run("xdotool", "keydown", "ctrl+alt+h")
            eventually(desktop.is_listening)
            desktop.say(recording("The train leaves in the morning."))
            desktop.run("xdotool", "keyup", "ctrl+alt", "sleep", 0.3, "keyup", "h")  # the repeating h must not be typed
            assert typed.communicate(timeout=60)[0] == "The train leaves in the morning.\n"
        finally:
            typed.kill()


def test_a_second_launch_raises_the_window_and_quitting_ends_everything(desktop, launch):
    app = launch()
    before = len(desktop.windows("^Sayso$"))
    subprocess.run(SAYSO, env=os.environ | desktop.environment, check=True, timeout=60)
    eventually(lambda: len(desktop.windows("^Sayso$")) > before)
    toggle(desktop)
    eventually(desktop.is_listening)
    children = app.children()
    app.terminate()
    assert app.wait(30) == 0
    assert psutil.wait_procs(children, 30)[1] == []
