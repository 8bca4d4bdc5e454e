from fakes import ScriptedView

from sayso.assistant import Assistant
from sayso.cancel import Cancel
from sayso.turn import run_turn


def test_the_model_edits_a_table_and_writes_no_program_for_it(settings, root):
    (root / "fares.csv").write_text("route,price\nferry,12\ntram,3\n")
    assistant = Assistant(settings)
    try:
        run_turn(assistant, "change the ferry price to 15 in fares.csv", ScriptedView(), Cancel())
    finally:
        assistant.close()
    assert (root / "fares.csv").read_text() == "route,price\nferry,15\ntram,3\n"


def test_the_model_writes_a_short_note_and_names_no_tool(settings, root):
    assistant = Assistant(settings)
    try:
        run_turn(assistant, "write a two-line thank you note to Ann and save it as ann.txt", ScriptedView(), Cancel())
    finally:
        assistant.close()
    assert "thank" in (root / "ann.txt").read_text().lower()
    assert "`" not in (root / "ann.txt").read_text()


def test_the_model_answers_from_a_note_that_is_not_named(settings, root):
    (root / "shed.txt").write_text("Ladder: on loan to Wanda\nLocker: 3318\n")
    assistant = Assistant(settings)
    try:
        result = run_turn(assistant, "what's the locker code?", ScriptedView(), Cancel())
    finally:
        assistant.close()
    assert "3318" in result.reply
