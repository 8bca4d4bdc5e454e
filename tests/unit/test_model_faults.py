import threading

import pytest
from fakes import FakeOllama, ScriptedView
from trees import eventually, snapshot

from sayso.cancel import Cancel, in_thread
from sayso.errors import SaysoError
from sayso.llm import client
from sayso.llm.server import loopback_url
from sayso.turn import run_turn

WRITE = "write a function and save it as f.py"


def cut_off(link):
    link.begin()
    link.words("x = 1", done=True, done_reason="length")


def looping(link):
    link.begin()
    link.words("x = 1\n" * 30)


def killed(link):
    link.send_response(200)
    link.send_header("Content-Length", "9999")
    link.end_headers()
    link.words("x = 1")


def failing(link):
    link.begin()
    link.line(error="out of memory")


def garbled(link):
    link.begin()
    link.wfile.write(b"<html>\n")


def overflowing(link):
    link.begin(400)
    link.line(error="the input length exceeds the context length")


def hung(link):
    link.begin()
    link.words("x")
    link.rfile.read(1)


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        (cut_off, "cut off"),
        (looping, "cut off"),
        (killed, "middle of its answer"),
        (failing, "out of memory"),
        (garbled, "did not answer as Ollama does"),
        (overflowing, "more than the model can read"),
        (hung, "stopped answering"),
        ("", "wrote nothing"),
    ],
)
def test_a_bad_reply_is_one_message_and_the_next_turn_works(say, ollama, root, monkeypatch, fault, cause):
    ollama.replies = [fault, "x = 1"]
    with monkeypatch.context() as impatient:
        impatient.setattr(client, "STALLED_SECONDS", 1)
        result = say(WRITE, view := ScriptedView())
    assert (result.status, view.proposals, snapshot(root)) == ("failed", [], {})
    assert cause in result.note
    assert say(WRITE).status == "done"


@pytest.mark.parametrize("reply", ['"format_disk"', '"create_fi', "{}"])
def test_an_invalid_plan_is_an_error_not_a_guess(say, ollama, make_assistant, reply):
    ollama.replies = [reply]
    result = say("create a.txt", using=make_assistant(plan_shortcut=False))
    assert (result.status, result.steps) == ("failed", ())
    assert "not valid" in result.note


def test_a_thinking_models_thoughts_are_never_shown(say, ollama):
    ollama.replies = ["<think>secret</think>\nBlue."]
    assert say("why is the sky blue?", view := ScriptedView()).reply == "Blue."
    assert "secret" not in str(view.events)


def test_nothing_may_be_dropped_from_the_context_and_the_prefix_never_changes(say, ollama):
    ollama.replies = ["Blue.", "x = 1"]
    say("why is the sky blue?")
    say(WRITE)
    chat, code = ollama.requests
    assert (chat["truncate"], chat["shift"], chat["think"], chat["options"]["num_ctx"]) == (False, False, False, 4096)
    assert chat["messages"][:-1] == code["messages"][:-1]


def test_with_ollama_down_plain_commands_still_work(say, ollama):
    ollama.shutdown()
    ollama.server_close()
    assert "Ollama is not running" in say("why is the sky blue?").note
    assert say("create a.txt").status == "done"


@pytest.mark.parametrize(
    ("models", "wanted", "cause"),
    [
        ([], "mistral", "no local model called mistral"),
        ([{"name": "big:cloud"}], "big:cloud", "runs in a cloud"),
        ([{"name": "alias:latest", "remote_host": "https://example.com"}], "alias", "no local model"),
    ],
)
def test_missing_and_cloud_models_get_no_prompt(say, ollama, make_assistant, models, wanted, cause):
    ollama.models = models
    assert cause in say("why is the sky blue?", using=make_assistant(llm=wanted)).note
    assert ollama.requests == []


@pytest.mark.parametrize(
    "url",
    [
        "http://192.0.2.1:11434",
        "example.com",
        "http://127.0.0.1.example.com",
        "http://127.0.0.1@example.com",
        "0.0.0.0",
    ],
)
def test_only_loopback_is_accepted(url):
    with pytest.raises(SaysoError, match="this machine"):
        loopback_url(url)
    assert loopback_url("localhost") == "http://127.0.0.1:11434"


def test_proxies_keys_and_redirects_never_reroute_a_prompt(say, ollama, monkeypatch):
    with FakeOllama() as listener:
        for name in ("HTTP_PROXY", "http_proxy", "ALL_PROXY", "OLLAMA_HOST"):
            monkeypatch.setenv(name, listener.url)
        for name in ("NO_PROXY", "no_proxy"):
            monkeypatch.delenv(name, raising=False)
        monkeypatch.setenv("OLLAMA_API_KEY", "key")

        def redirect(link):
            link.send_response(307)
            link.send_header("Location", f"{listener.url}/api/chat")
            link.end_headers()

        ollama.replies = ["Blue.", redirect]
        assert [say("why is the sky blue?").status for _ in range(2)] == ["done", "failed"]
        assert listener.requests == listener.headers == []
        assert "Authorization" not in ollama.headers[0]
        listener.shutdown()


def test_stop_closes_the_connection(assistant, ollama):
    closed, cancel = threading.Event(), Cancel()
    ollama.replies = [lambda link: (link.rfile.read(1), closed.set())]
    turn = in_thread(lambda: run_turn(assistant, WRITE, ScriptedView(), cancel))
    eventually(lambda: ollama.requests)
    cancel.cancel()
    assert turn.result(30).status == "declined"
    assert closed.wait(30)
