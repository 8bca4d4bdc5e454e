import numpy as np
import pytest
from trees import plant

from sayso.cancel import Cancel
from sayso.hearing.hints import Hints
from sayso.hearing.sound import SAMPLE_RATE, Transcript
from sayso.hearing.transcriber import Transcriber

UNSURE = Transcript("first", surprise=5)
COMMAND = Hints("a", "b")


@pytest.mark.parametrize(
    ("first", "hints", "seconds", "text"),
    [
        (UNSURE, COMMAND, 3, "second"),
        (Transcript("first", surprise=0.5), COMMAND, 3, "first"),
        (Transcript("first", doubtful=True, surprise=5), COMMAND, 3, "first"),
        (Transcript("open waterrates.md"), COMMAND, 3, "second"),
        (Transcript("open waterrates.md"), Hints("WaterRates.md", "b"), 3, "open waterrates.md"),
        (Transcript("openrota.md"), COMMAND, 3, "second"),
        (Transcript("a folder called pets_under_photos"), COMMAND, 3, "second"),
        (UNSURE, Hints("a"), 3, "first"),
        (UNSURE, COMMAND, 20, "first"),
    ],
)
def test_only_a_short_unsure_command_is_heard_again(settings, monkeypatch, first, hints, seconds, text):
    answers = {"transcribe": first, "hear_again": Transcript("second")}
    monkeypatch.setattr(Transcriber, "_call", lambda _self, _cancel, method, *_: answers[method])
    assert Transcriber(settings).transcribe(np.ones(seconds * SAMPLE_RATE, np.int16), hints, Cancel()).text == text


def test_both_hearings_expect_the_workspaces_files_and_folders(assistant, root):
    plant(root, {"invoices/gas_bill.txt": "", ".hidden": ""})
    assistant.index.refresh()
    hints = assistant.hints()
    assert "invoices, gas_bill.txt." in hints.first
    assert "invoices, gas bill dot TXT." in hints.second
    assert "hidden" not in hints.first + hints.second
