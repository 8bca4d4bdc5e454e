"""What the model is asked, and what is kept of its reply."""

import pytest
from fakes import ScriptedView
from trees import brief, plant

from sayso.events import Streamed

LOOP = "".join(f"build/generated_{name}/\n" for name in ("sources", "objects", "reports", "caches"))


@pytest.mark.parametrize(
    "reply",
    [
        "Rain falls.",
        "Here is a poem about rain:\n\nRain falls.",
        "```text\nRain falls.\n```\nI hope you like it!",
        "Sure, here it is:\n```\nRain falls.\n```",
        "Rain falls.\n</text>",
        "Rain falls.\n\n```text\nRain falls.\n```",
    ],
)
def test_a_text_file_holds_only_the_writing(say, ollama, root, reply):
    ollama.replies = [reply]
    say("write a poem about rain and save it as rain.txt")
    assert (root / "rain.txt").read_text() == "Rain falls.\n"


def test_writing_keeps_the_code_blocks_inside_it(say, ollama):
    guide = "Run:\n\n```\nmake\n```\n\nThen rest."
    ollama.replies = [f"```markdown\n{guide}\n```", guide]
    assert [say("write an article about make").reply for _ in range(2)] == [guide, guide]


@pytest.mark.parametrize(
    ("words", "task"),
    [
        ("write a poem about rain and save it as rain.txt", "write a poem about rain"),
        ("write a poem about rain in rain.txt, and keep it short", "write a poem about rain, and keep it short"),
        ("create a file called rain.md with a poem about rain", "Write a poem about rain"),
        ("write a story about a whale and how they save it from a net", "a whale and how they save it from a net"),
        ("write a reply to offer.txt that turns it down", "write a reply to the text above that turns it down"),
    ],
)
def test_the_writer_is_told_nothing_of_files(say, ollama, root, words, task):
    plant(root, {"offer.txt": "Will you sell?\n"})
    say(words)
    assert f"{task}\n" in ollama.prompt


@pytest.mark.parametrize("words", ["write a poem about rain", "why is the sky blue?", "summarize a.txt"])
def test_a_tools_name_is_never_shown_as_the_answer(say, ollama, root, words):
    plant(root, {"a.txt": "Rain falls on the hills.\n"})
    ollama.replies, view = ['"write_text" is the tool for that.', "Light scatters."], ScriptedView()
    assert say(words, view).reply == "Light scatters."
    assert not any('"' in event.text for event in view.events if isinstance(event, Streamed))


def test_a_quoted_word_is_an_answer(say, ollama):
    ollama.replies = ['"append" means to add.']
    assert say("what does the word append mean?").reply == '"append" means to add.'


def test_a_reply_that_loops_is_stopped(say, ollama):
    ollama.replies = [f"```\n{LOOP * 50}```"]
    assert "repeat itself" in say("write a bash script that tidies up").note


def test_an_edit_may_repeat_what_its_file_repeats(say, ollama, root):
    plant(root, {"a.txt": f"teh\n{LOOP * 6}"})
    ollama.replies = [f"the\n{LOOP * 6}"]
    say("fix the spelling in a.txt")
    assert (root / "a.txt").read_text() == f"the\n{LOOP * 6}"


def test_tests_import_what_they_test(say, ollama, root):
    plant(root, {"sums.py": "def total(a):\n    return a\n"})
    ollama.replies = ["def test_total():\n    assert total(1) == 1"]
    say("write tests for sums.py")
    assert (root / "test_sums.py").read_text().startswith("from sums import total\n\ndef test_total")


def test_a_conversion_goes_to_a_file_of_the_new_format(say, root):
    plant(root, {"a.csv": "item\nrope\n"})
    assert brief(say("convert a.csv to JSON", dry_run=True)) == "write_code a.csv a.json"


@pytest.mark.parametrize("words", ["explain what sums.py does", "is there a bug in sums.py?"])
def test_a_question_about_a_file_is_answered_from_it(say, ollama, root, words):
    plant(root, {"sums.py": "def total(a): ...\n"})
    say(words)
    assert "def total" in ollama.prompt


def test_a_comparison_reads_both_files(say, ollama, root):
    plant(root, {"a.txt": "rope\n", "b.txt": "tent\n"})
    say("compare a.txt and b.txt")
    assert "rope" in ollama.prompt
    assert "tent" in ollama.prompt


@pytest.mark.parametrize(
    ("words", "note"), [("don't delete a.txt", "Nothing was"), ("copy a.txt to b.txt", "can't copy")]
)
def test_sayso_says_itself_what_it_did_not_do(say, ollama, root, words, note):
    plant(root, {"a.txt": "rope\n"})
    assert note in say(words).note
    assert all("format" in request for request in ollama.requests)


def test_the_other_file_was_meant(say, root):
    plant(root, {"a.txt": "rope\n", "rota.txt": "tent\n"})
    say("summarize a.txt")
    assert brief(say("no, I meant the rota", dry_run=True)) == "summarize rota.txt"


def test_all_files_of_a_kind_are_taken_only_from_one_folder(say, root):
    plant(root, {"a.csv": "", "b.csv": "", "c.txt": "", "old/d.txt": "", "old/e.txt": ""})
    assert brief(say("move all the csv files into old", dry_run=True)) == "move a.csv old/a.csv; move b.csv old/b.csv"
    assert brief(say("delete all the text files in old", dry_run=True)) == "delete old/d.txt; delete old/e.txt"
    assert say("delete all the text files").status == "question"
    assert say("delete all the csv files from last year").status == "question"
