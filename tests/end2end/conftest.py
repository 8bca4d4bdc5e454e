"""Real Whisper, real Ollama and real Qt."""

import contextlib
import os
import subprocess
import sys

import psutil
import pytest
from synthetic_speech import save, speak
from trees import eventually
from virtual_desktop import VirtualDesktop

from sayso.llm.server import Server
from sayso.settings import save_settings


@pytest.fixture(scope="session")
def ollama_url(machine):
    server = Server(machine)
    yield server.url()
    server.leave()


@pytest.fixture(autouse=True)
def shared_ollama(isolated, ollama_url, machine, monkeypatch):
    """One server for all tests, so that the model and its prompt are loaded once."""
    monkeypatch.setenv("SAYSO_OLLAMA_URL", ollama_url)
    monkeypatch.setenv("SAYSO_LLM", machine.llm)


@pytest.fixture
def recording(machine, tmp_path):
    return lambda words: save(speak(words, machine.models_dir), tmp_path / f"{abs(hash(words))}.wav")


@pytest.fixture(scope="session")
def desktop():
    with VirtualDesktop() as desktop:
        yield desktop


def is_whisper(process):
    with contextlib.suppress(psutil.Error):
        return "sayso.child" in process.cmdline() and any("ctranslate2" in part.path for part in process.memory_maps())


@pytest.fixture
def launch(desktop, root):
    started = []

    def launch(*wrapper, **settings):
        save_settings(settings)
        command = [*wrapper, sys.executable, "-m", "sayso"]
        started.append(
            app := psutil.Popen(command, env=os.environ | desktop.environment, stderr=subprocess.PIPE, text=True)
        )
        eventually(desktop.tray_icon)
        # Whisper's process starts once the app is taking commands.
        eventually(lambda: any(map(is_whisper, app.children(recursive=True))))
        return app

    yield launch
    for app in started:
        if app.poll() is None:
            for process in [app, *app.children()]:
                process.terminate()
        try:
            assert "Traceback" not in app.communicate(timeout=30)[1]
        finally:
            if app.poll() is None:
                app.kill()
    eventually(lambda: not desktop.tray_icon())
