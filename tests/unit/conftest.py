from dataclasses import replace

import pytest
from fakes import FakeOllama, ScriptedView

from sayso import installed
from sayso.assistant import Assistant
from sayso.cancel import Cancel
from sayso.encoder import OnnxEncoder
from sayso.turn import run_turn


@pytest.fixture
def ollama(monkeypatch):
    with FakeOllama() as server:
        monkeypatch.setenv("SAYSO_OLLAMA_URL", server.url)
        yield server
        server.shutdown()


@pytest.fixture(scope="session")
def loaded_encoder(machine):
    encoder = OnnxEncoder(installed.encoder_folder(machine))
    encoder.encode("")
    return encoder


@pytest.fixture
def make_assistant(settings, ollama, loaded_encoder):
    def make(**changed):
        assistant = Assistant(replace(settings, ollama_url=ollama.url, **changed))
        assistant.encoder._loaded = loaded_encoder._loaded
        return assistant

    return make


@pytest.fixture
def assistant(make_assistant):
    return make_assistant()


@pytest.fixture
def say(assistant):
    def run(request, view=None, *, using=assistant, **options):
        return run_turn(using, request, view or ScriptedView(), Cancel(), **options)

    return run
