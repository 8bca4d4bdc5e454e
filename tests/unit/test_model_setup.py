import hashlib
import os
import subprocess
import sys
import threading
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, HTTPServer

import httpx
import numpy as np
import pytest
from huggingface_hub.errors import HfHubHTTPError

from sayso import installed
from sayso.cancel import Cancel
from sayso.errors import SaysoError
from sayso.hearing import whisper
from sayso.hearing.sound import Transcript
from sayso.models import download, setup

CONTENT = bytes(range(256)) * 20_000


@pytest.fixture
def hub(monkeypatch):
    class Handler(BaseHTTPRequestHandler):
        def do_HEAD(self):
            self.send_response(200)
            self.send_header("Content-Length", str(len(CONTENT)))
            self.send_header("ETag", hashlib.sha256(CONTENT).hexdigest())
            self.end_headers()

        def do_GET(self):
            server.starts.append(start := int(self.headers["Range"].removeprefix("bytes=").rstrip("-")))
            self.send_response(206)
            self.send_header("Content-Length", str(len(CONTENT) - start))
            self.end_headers()
            self.wfile.write((server.bodies.pop(0) if server.bodies else CONTENT)[start:])

        def log_message(self, *arguments):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.starts, server.bodies = [], []
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setattr(download, "hf_hub_url", lambda *_: f"http://127.0.0.1:{server.server_port}/")
        monkeypatch.setattr(setup, "list_repo_files", lambda _: ["model.bin"])
        yield server
        server.shutdown()


@pytest.mark.parametrize(
    ("first_try", "resumes"), [(CONTENT[:3_000_000], True), (CONTENT[::-1], False)], ids=["cut", "damaged"]
)
def test_half_a_model_is_never_in_place_and_set_up_goes_on_from_there(
    hub, ollama, settings, tmp_path, first_try, resumes
):
    settings = replace(settings, models_dir=tmp_path / "models", ollama_url=ollama.url)
    hub.bodies = [first_try]
    with pytest.raises(SaysoError, match="sayso setup"):
        setup.set_up(settings, lambda *_: None, Cancel())
    assert not installed.whisper_folder(settings).exists()
    setup.set_up(settings, lambda *_: None, Cancel())
    assert (hub.starts[1] > 0) == resumes
    assert (installed.whisper_folder(settings) / "model.bin").read_bytes() == CONTENT
    hub.starts.clear()
    setup.set_up(settings, lambda *_: None, Cancel())
    assert hub.starts == []


def test_a_mirror_with_an_endless_timeout_is_downloaded_from(hub, tmp_path):
    """The hub's client reads its variables on import, hence the new process."""
    mirror = {"HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}", "HF_HUB_ETAG_TIMEOUT": "1500000000"}
    program = """
import pathlib, sayso.cancel, sayso.models.download
sayso.models.download.download("some/model", ["model.bin"], pathlib.Path(), print, sayso.cancel.Cancel())
"""
    subprocess.run([sys.executable, "-c", program], env=os.environ | mirror, cwd=tmp_path, check=True)
    assert (tmp_path / "model.bin").read_bytes() == CONTENT


@pytest.mark.parametrize(
    ("language", "present", "on_hub", "used"),
    [
        ("en", [], ["small.en", "small"], "small.en"),
        ("en", [], ["small"], "small"),
        ("en", ["small"], ["small.en", "small"], "small"),
        ("en", ["small.en", "small"], [], "small.en"),
        ("de", ["small.en"], ["small.en", "small"], "small"),
    ],
)
def test_the_default_speech_model_fits_the_language_and_what_can_be_had(
    hub, ollama, settings, tmp_path, monkeypatch, language, present, on_hub, used
):
    def list_repo_files(name):
        if name.removeprefix("openai/whisper-") not in on_hub:
            raise HfHubHTTPError("403", response=httpx.Response(403, request=httpx.Request("GET", "http://hub")))
        return ["model.bin"]

    monkeypatch.setattr(setup, "list_repo_files", list_repo_files)
    settings = replace(settings, models_dir=tmp_path / "models", ollama_url=ollama.url, whisper="", language=language)
    for edition in present:
        (settings.models_dir / f"whisper/openai--whisper-{edition}").mkdir(parents=True)
    setup.set_up(settings, lambda *_: None, Cancel())
    assert installed.whisper_name(settings) == f"openai/whisper-{used}"
    assert installed.whisper_folder(settings).is_dir()


@pytest.mark.parametrize("fails_at", ["first use", "a later one"])
def test_a_gpu_that_fails_hands_over_to_the_cpu_and_says_why(settings, monkeypatch, fails_at):
    def load(self, device):
        if device == "cuda" and fails_at == "first use":
            raise RuntimeError("libcublas.so.12 is not found")
        self.loaded_on = device

    def transcribe(self, *_):
        if self.loaded_on == "cuda":
            raise RuntimeError("CUDA failed with error out of memory")
        return Transcript("heard")

    monkeypatch.setattr(whisper.ctranslate2, "get_cuda_device_count", lambda: 1)
    monkeypatch.setattr(whisper.Whisper, "_load", load)
    monkeypatch.setattr(whisper.Whisper, "_transcribe", transcribe)
    model = whisper.Whisper(installed.whisper_folder(settings), try_gpu=True)
    assert model.transcribe(np.ones(100, np.int16), "en", "").text == "heard"
    assert model.device().startswith("CPU, because the GPU failed")
