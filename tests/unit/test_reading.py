import itertools

import pytest

from sayso.cancel import Cancel, Cancelled
from sayso.llm import reading
from sayso.llm.client import assistant, user

LONG = " ".join(f"Row {number} is fine." for number in range(60))


@pytest.fixture
def ask(make_assistant):
    model = make_assistant().model

    def ask(*messages, cancel=None, **options):
        return model.write(messages, cancel or Cancel(), max_tokens=9, **options)

    return ask


def test_a_long_prompt_is_read_in_small_steps_that_leave_the_prefix_cached(ask, ollama):
    shares = []
    ask(user(LONG), on_reading=shares.append)
    assert "[Row 0" in ollama.instalments[0]
    assert "Row 54" in ollama.instalments[-1]
    for earlier, later in itertools.pairwise(ollama.instalments):
        assert later.startswith(earlier)
        assert len(later) - len(earlier) < 200
    assert shares == sorted(set(shares))
    assert ollama.prompt == LONG


def test_what_is_short_or_cached_costs_no_extra_request(ask, ollama):
    ask(user("Why?"))
    assert ollama.instalments == []
    answer = ask(user(LONG))
    ollama.instalments.clear()
    ask(user(LONG), assistant(answer), user("And then?"))
    assert ollama.instalments == []


def test_an_unloaded_model_reads_the_prefix_in_steps_too(ask, ollama):
    ask(user("Why?"))
    ollama.models = []
    ask(user("Why?"))
    assert len(ollama.instalments[0]) < 200


def test_after_stop_nothing_more_is_sent_and_a_retry_goes_on_from_there(ask, ollama):
    cancel = Cancel()

    def stop_a_third_in(share):
        if share > 0.3:
            cancel.cancel()
            cancel.check()

    with pytest.raises(Cancelled):
        ask(user(LONG), cancel=cancel, on_reading=stop_a_third_in)
    assert ollama.requests == []
    sent = len(ollama.instalments)
    ask(user(LONG))
    assert 0 < len(ollama.instalments[sent]) - len(ollama.instalments[sent - 1]) < 200


def test_steps_that_do_not_get_cached_are_given_up(ask, ollama, monkeypatch):
    monkeypatch.setattr(reading, "INSTALMENT_SECONDS", 0)
    assert ask(user(LONG)) == "An answer."
    assert len(ollama.instalments) == 2


def test_a_slow_machine_is_not_taken_for_a_lost_cache(ask, ollama, monkeypatch):
    monkeypatch.setattr(reading, "INSTALMENT_SECONDS", 0)
    ask(user("Why?"))
    ollama.models = []
    ask(user(LONG))
    assert "Row 58" in ollama.instalments[-1]


@pytest.mark.parametrize("kept", [True, False])
def test_planning_examples_are_read_ahead_only_by_a_model_that_stays_loaded(make_assistant, ollama, kept):
    model = make_assistant(keep_llm_loaded=kept).model
    model._server.started_here = True
    model.write([user("Why?")], Cancel(), max_tokens=9)
    assert ("Which tool" in str(ollama.requests[-1])) == kept


@pytest.mark.parametrize(("renders", "text"), [(False, LONG), (True, LONG * 20)], ids=["no rendering", "overflow"])
def test_a_prompt_goes_whole_where_steps_cannot_help(ask, ollama, renders, text):
    ollama.renders = renders
    ask(user(text))
    assert (ollama.instalments, ollama.prompt) == ([], text)
