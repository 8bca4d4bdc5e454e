import json
import os
import shutil
import signal
import subprocess
import sys
from dataclasses import replace
from unittest.mock import Mock

import numpy as np
import psutil
import pytest
from fakes import ScriptedView
from synthetic_speech import save, silence, speak
from trees import eventually, plant

from sayso import installed
from sayso.assistant import Assistant
from sayso.cancel import Cancel, Cancelled, in_thread
from sayso.errors import SaysoError
from sayso.hearing.hints import Hints
from sayso.hearing.sound import Transcript
from sayso.hearing.transcriber import Transcriber
from sayso.llm.server import Server, is_running
from sayso.turn import run_turn


@pytest.fixture(scope="module")
def whisper(machine):
    transcriber = Transcriber(replace(machine, language="en"))
    yield transcriber
    transcriber.unload()


def sayso(*arguments):
    return subprocess.run([sys.executable, "-m", "sayso", *map(str, arguments)], capture_output=True, text=True)


def test_silence_and_noise_give_no_words_not_even_the_hints(whisper):
    hiss = np.random.default_rng(0).normal(0, 3000, 48_000).astype(np.int16)
    hum = (np.sin(np.arange(48_000) / 20) * 9000).astype(np.int16)
    assert [
        whisper.transcribe(sound, Hints("Yes, delete it."), Cancel()).text for sound in (silence(3), hiss, hum)
    ] == [""] * 3


def test_an_english_only_model_refuses_another_language(machine):
    if not (name := installed.whisper_name(machine)).endswith(".en"):
        pytest.skip("The speech model here hears every language.")
    transcriber = Transcriber(replace(machine, whisper=name, language="de"))
    with pytest.raises(SaysoError, match="hears only English"):
        transcriber.transcribe(silence(1) + 1, Hints(), Cancel())
    transcriber.unload()


def test_the_vocabulary_decides_a_spelling(whisper, machine):
    assert (
        "Kathryn"
        in whisper.transcribe(
            speak("Write a letter to Catherine.", machine.models_dir), Hints("Kathryn."), Cancel()
        ).text
    )


def test_a_second_hearing_replaces_the_first_unless_it_stops_short(whisper, machine):
    speech = speak("Open the second folder.", machine.models_dir)

    def again(first):
        return whisper._call(Cancel(), "hear_again", speech, "en", "", Transcript(first)).text

    assert "second folder" in again("Open the sick and fold her.")
    assert again(longer := "Open the second folder, and then tell me what is in it.") == longer


def test_a_crash_of_whisper_costs_nothing_and_stop_ends_its_work(whisper, recording, monkeypatch):
    whisper.load(Cancel())
    os.kill(whisper._child._process.pid, signal.SIGSEGV)
    assert "morning" in whisper.transcribe_file(recording("Good morning."), Hints(), Cancel()).text
    os.kill(stuck := whisper._child._process.pid, signal.SIGSTOP)
    cancel = Cancel()
    monkeypatch.setattr(whisper._child, "_ask", ask := Mock(wraps=whisper._child._ask))
    work = in_thread(lambda: whisper.transcribe(silence(1), Hints(), cancel))
    eventually(lambda: ask.called)  # any sooner, Stop leaves no work to end
    cancel.cancel()
    with pytest.raises(Cancelled):
        work.result(30)
    eventually(lambda: not psutil.pid_exists(stuck))


def test_a_damaged_or_missing_model_says_what_to_do(settings, tmp_path):
    folder = tmp_path / "model"
    with pytest.raises(SaysoError, match="not set up"):
        Transcriber(replace(settings, whisper=str(folder))).load(Cancel())
    shutil.copytree(installed.whisper_folder(settings), folder)
    os.truncate(folder / "model.bin", 1_000_000)
    with pytest.raises(SaysoError, match="damaged; delete"):
        Transcriber(replace(settings, whisper=str(folder))).load(Cancel())


def test_transcribe_prints_a_line_for_each_file(recording, tmp_path):
    plant(tmp_path, {"text.mp3": "not sound"})
    long = save(silence(1), tmp_path / "long.wav")
    with long.open("r+b") as file:  # three hours, without the bytes
        file.seek(40)
        file.write((size := 3 * 3600 * 32_000).to_bytes(4, "little"))
        file.truncate(44 + size)
    files = [
        save(silence(1), tmp_path / "quiet.wav"),
        tmp_path / "text.mp3",
        tmp_path / "absent.wav",
        long,
        recording("Good morning."),
    ]
    done = sayso("transcribe", *files)
    assert done.stdout.lower().replace(".", "").split("\n") == ["", "", "", "", "good morning", ""]
    for cause in ("didn't hear anything", "holds no audio", "No such file", "over 2 hours"):
        assert cause in done.stderr


def test_a_spoken_question_gets_the_models_answer(recording, root):
    report = json.loads(sayso("run", "--json", "--audio", recording("What is the capital of France?")).stdout)
    assert (report["status"], [step["tool"] for step in report["steps"]]) == ("done", ["chat"])
    assert "Paris" in report["reply"]


def test_the_real_model_plans_under_the_schema_and_a_recording_is_a_source(settings, recording, root):
    recording("The garden party has moved to Friday because of the rain.").rename(root / "memo.wav")
    assistant = Assistant(replace(settings, plan_shortcut=False))
    result = run_turn(assistant, "Summarize memo.wav", ScriptedView(), Cancel())
    assistant.close()
    assert (result.asked_model, result.steps[0].tool) == (True, "summarize")
    assert "Friday" in result.reply


def test_an_own_server_is_shared_restarted_when_killed_and_ends_with_its_last_user(settings):
    first, second = (Server(replace(settings, ollama_url=""), own_only=True) for _ in range(2))
    url = first.url()
    assert second.url() == url
    first.leave()
    next(
        child
        for child in psutil.Process().children(recursive=True)
        if child.name() == "ollama" and child.environ()["OLLAMA_HOST"] == url
    ).kill()
    url = second.url()
    assert is_running(url)
    second.leave()
    eventually(lambda: not is_running(url))


def test_doctor_gives_the_fix_for_each_failure(root, monkeypatch, tmp_path):
    monkeypatch.setenv("SAYSO_MODELS_DIR", str(tmp_path / "none"))
    monkeypatch.setenv("SAYSO_LLM", "absent")
    monkeypatch.delenv("DISPLAY", raising=False)
    done = sayso("doctor")
    failures = {line[6:].partition(":")[0]: line for line in done.stdout.splitlines() if line.startswith("FAIL")}
    assert done.returncode == 1
    assert {"Speech model", "Language model", "Tray"} <= failures.keys()
    assert all("; " in line for line in failures.values())
