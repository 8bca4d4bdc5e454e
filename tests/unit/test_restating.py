import json
import re

import pytest
from trees import brief, plant

from sayso.events import Status

MUDDLED = "Set up a garden folder with two blank files in it, seeds.txt and tools.txt."


@pytest.fixture(autouse=True)
def files(root):
    plant(root, dict.fromkeys(["packing_list.txt", "lease.md", "rota.md", "photos/cat.txt"], "text\n"))


@pytest.fixture
def restating(assistant, monkeypatch):
    """Has the model restate any request as `commands`, and take the likeliest tool. Returns the patterns offered."""

    def answer(*commands):
        patterns = []

        def write(messages, cancel, *, schema, **_):
            if "items" not in schema:
                return json.dumps(schema.get("enum", [schema.get("const")])[0])
            patterns.append(schema["items"]["pattern"])
            return json.dumps(commands)

        monkeypatch.setattr(assistant.model, "write", write)
        return patterns

    return answer


def test_words_that_the_plan_leaves_over_are_restated(say, restating):
    restating("create folder garden", "create file seeds.txt in garden", "create file tools.txt in garden")
    result = say(MUDDLED, dry_run=True)
    assert [step.path for step in result.steps] == ["garden", "garden/seeds.txt", "garden/tools.txt"]
    assert result.asked_model


@pytest.mark.parametrize(
    "words",
    ["add rope to the packing list", "make a garden folder", "don't move the lease", "why would I open the lease?"],
)
def test_plain_words_are_not_restated(say, restating, words):
    patterns = restating("open the lease")
    say(words, dry_run=True)
    assert patterns == []


def test_the_model_can_use_only_the_words_that_were_said(say, restating):
    patterns = restating("chat")
    say(MUDDLED, dry_run=True)
    assert re.search(patterns[0], "create file seeds.txt in garden")
    for invented in ("create file seedsXtxt", "create folder shed", "delete seeds.txt"):
        assert not re.search(patterns[0], invented)


@pytest.mark.parametrize("commands", [["chat"], ["create folder shed"], ["open the garden"], []])
def test_the_first_reading_stands_if_the_restatement_is_of_no_use(say, restating, commands):
    restating("chat")
    first = brief(say("the rota has it all, so open the lease", dry_run=True))
    patterns = restating(*commands)
    assert brief(say("the rota has it all, so open the lease", dry_run=True)) == first
    assert first.startswith("open")
    assert patterns


def test_a_restatement_never_picks_another_file_to_delete(say, restating):
    patterns = restating("delete the rota")
    assert brief(say("the rota has it all, so bin the lease", dry_run=True)) == "delete lease.md"
    assert patterns


def test_a_restatement_cannot_leave_the_workspace(say, restating):
    restating("move the lease to ../rota.md")
    assert say("open the lease, ../rota.md has the rest", dry_run=True).status is Status.REFUSED


def test_without_ollama_the_first_reading_stands(say, ollama):
    ollama.replies = [lambda handler: handler.begin(500)]
    assert brief(say("the rota has it all, so bin the lease", dry_run=True)) == "delete lease.md"
    assert ollama.replies == []
