"""Requests that say what is in a file, and not always which file that is."""

import json

import pytest
from trees import brief, plant

from sayso.tools.tool import Step
from sayso.tools.writing import lookup

HIVES = "hive,queen,frames\nNorth,Mab,9\nOrchard,Boudica,11\n"
SHIFTS = (
    "# Shifts\n\n| Stall   | Who    |\n|---------|--------|\n| Honey   | Wanda  |\n| Candles | Emeka  |\n\nBe early.\n"
)
BUYERS = "Name: Wanda Kroll\nTown: Ely\nJars: 4\n\nName: Emeka Obi\nTown: Diss\nJars: 12\n"
SHED = "Extractor loan: Friday\nLocker: 3318\n"
SEASON = (
    "# Season\n\n## Before the swarm\n- [ ] paint the supers\n- [ ] order wax\n\n## After the swarm\n- [ ] feed syrup\n"
)
REPORT = "The colony wintered well. A mouse got into the stores. We lost no queen.\n"
FILES = {
    "hives.csv": HIVES,
    "shifts.md": SHIFTS,
    "buyers.txt": BUYERS,
    "shed.txt": SHED,
    "bees/season.md": SEASON,
    "report.txt": REPORT,
    "todo.md": "- [ ] set the alarm\n- [ ] post the forms\n",
    "shopping.txt": "fine sugar\nstring\n",
}


@pytest.fixture(autouse=True)
def files(root):
    plant(root, FILES)


@pytest.fixture
def order(say, root):
    """Agrees if asked about the file, which a file's text alone must never choose."""

    def run(words):
        if (result := say(words)).note.startswith("Shall I change"):
            assert not result.steps
            assert not changes(root)
            say("yes")

    return run


def changes(root):
    return {path: text for path in FILES if (text := (root / path).read_text()) != FILES[path]}


@pytest.mark.parametrize(
    ("words", "path", "old", "new"),
    [
        ("I've ordered the wax, tick it off", "bees/season.md", "[ ] order", "[x] order"),
        ("tick off everything under after the swarm in season.md", "bees/season.md", "[ ] feed", "[x] feed"),
        ("delete the syrup task from my bees season", "bees/season.md", "- [ ] feed syrup\n", ""),
        (
            "add oil the smoker under before the swarm in season.md",
            "bees/season.md",
            "wax\n",
            "wax\n- [ ] oil the smoker\n",
        ),
        ("remove Wanda's entry from buyers.txt", "buyers.txt", "Name: Wanda Kroll\nTown: Ely\nJars: 4\n\n", ""),
        ("remove the Ely line from buyers.txt", "buyers.txt", "Town: Ely\n", ""),
        ("delete the north hive", "hives.csv", "North,Mab,9\n", ""),
        ("tick off the wax, no wait, the syrup", "bees/season.md", "[ ] feed", "[x] feed"),
        ("in season.md, tick everything under before the swarm except the wax", "bees/season.md", "[ ] pai", "[x] pai"),
        ("add to shed.txt that the rent is 40", "shed.txt", "3318\n", "3318\nRent: 40\n"),
        ("the orchard hive has died, remove it from hives.csv", "hives.csv", "Orchard,Boudica,11\n", ""),
        ("remove the sentence about the mouse from report.txt", "report.txt", " A mouse got into the stores.", ""),
        (
            "in report.txt, after the bit about the mouse, add: we trapped it",
            "report.txt",
            "stores.",
            "stores. We trapped it.",
        ),
        ("add a PS to report.txt saying see you soon", "report.txt", "queen.\n", "queen.\nP.S. see you soon\n"),
        ("swap the fine sugar for honey", "shopping.txt", "fine sugar", "honey"),
        ("take the sugar off the shopping list", "shopping.txt", "fine sugar\n", ""),
        ("add jars and lids to the shopping list", "shopping.txt", "string\n", "string\njars\nlids\n"),
        (
            "we need jars, wax foil and lids, put them on the shopping list",
            "shopping.txt",
            "g\n",
            "g\njars\nwax foil\nlids\n",
        ),
        ("we need jars and lids, put both on the weekly shopping list", "shopping.txt", "g\n", "g\njars\nlids\n"),
        ("add wax between the sugar and the string on the shopping list", "shopping.txt", "r\n", "r\nwax\n"),
        (
            "Obi has moved away, remove his entry from buyers.txt",
            "buyers.txt",
            "\nName: Emeka Obi\nTown: Diss\nJars: 12\n",
            "",
        ),
        ("add wax just after the sugar on the shopping list", "shopping.txt", "r\n", "r\nwax\n"),
        ("in shed.txt, add a line for the warden, it's Io", "shed.txt", "3318\n", "3318\nWarden: Io\n"),
        ("add salt and pepper to the shopping list", "shopping.txt", "string\n", "string\nsalt and pepper\n"),
    ],
)
def test_the_change_is_exact(order, ollama, root, words, path, old, new):
    order(words)
    assert changes(root) == {path: FILES[path].replace(old, new)}
    assert all("format" in request for request in ollama.requests)


@pytest.mark.parametrize(
    ("words", "values", "path", "old", "new"),
    [
        ("set the orchard frames to 9", {"hive": "Orchard", "queen": "Boudica", "frames": "9"}, "hives.csv", "11", "9"),
        ("in shifts.md, change candles to Io", {"Stall": "Candles", "Who": "Io"}, "shifts.md", "Emeka", "Io   "),
        ("change Obi's town to Ely", {"Name": "Emeka Obi", "Town": "Ely", "Jars": "12"}, "buyers.txt", "Diss", "Ely"),
        ("the extractor loan is Monday now", {"Extractor loan": "Monday"}, "shed.txt", "Friday", "Monday"),
        ("add rent to shed.txt at forty", {"label": "Rent", "value": "40"}, "shed.txt", "3318\n", "3318\nRent: 40\n"),
        ("change the locker code to 9120", {"Locker": "9120"}, "shed.txt", "3318", "9120"),
        (
            "add a buyer: Io Tan, Soham, 2 jars",
            {"Name": "Io Tan", "Town": "Soham", "Jars": "2"},
            "buyers.txt",
            "12\n",
            "12\n\nName: Io Tan\nTown: Soham\nJars: 2\n",
        ),
    ],
)
def test_the_model_gives_values_and_all_else_stays(order, ollama, root, words, values, path, old, new):
    ollama.replies = [json.dumps(values)]
    order(words)
    assert changes(root) == {path: FILES[path].replace(old, new)}


@pytest.mark.parametrize(
    "words",
    [
        "set the alarm to seven",
        "change the music to jazz",
        "tick off the dentist",
        "tick off the tax forms",
        "I'm off to the orchard now",
        "change the locker code to 9120, no, never mind",
        "don't change the locker code to 9120",
        "how do I change the locker code to 9120?",
    ],
)
def test_nothing_is_changed_on_a_loose_likeness(say, root, words):
    assert say(words).status != "question"
    assert not changes(root)


@pytest.mark.parametrize(
    "words",
    [
        "remove the town from Wanda's entry in buyers.txt",
        "remove the frames from hives.csv",
        "remove the word mouse from report.txt",
        "remove the mouse from report.txt",
        "remove Boudica from hives.csv",
    ],
)
def test_a_part_does_not_take_its_whole_entry_along(say, ollama, words):
    say(words)
    assert "Edit the text by hand" in ollama.prompt


def test_one_of_two_alike_is_not_guessed(say, root):
    plant(root, {"shopping.txt": "fine sugar\nbrown sugar\nstring\n"})
    assert "more than one" in say("take the sugar off the shopping list").note
    say("take both sugars off the shopping list")
    assert (root / "shopping.txt").read_text() == "string\n"


@pytest.mark.parametrize(
    ("words", "plan"),
    [
        ("delete hive 4", "edit"),
        ("delete that hive", "edit"),
        ("delete the old hive file", "delete"),
        ("delete my hives", "delete"),
    ],
)
def test_one_of_a_files_rows_is_not_the_file(say, words, plan):
    assert brief(say(words, dry_run=True)) == f"{plan} hives.csv"


def test_a_removal_that_is_said_twice_leaves_the_file(say, root):
    result = say("get rid of the forms line in todo.md, just delete it")
    assert brief(result) == "edit todo.md"
    assert changes(root) == {"todo.md": "- [ ] set the alarm\n"}


def test_a_question_is_answered_from_the_note_that_speaks_of_it(say, ollama):
    result = say("which town does Emeka Obi live in?")
    assert "Town: Diss" in ollama.prompt
    assert "Locker" not in ollama.prompt
    assert result.note == "I looked in buyers.txt."


@pytest.mark.parametrize("question", ["who was the first queen of Spain?", "what is a locker?", "why is snow white?"])
def test_a_question_about_the_world_gets_no_notes(say, ollama, question):
    assert say(question).note == ""
    assert ollama.prompt == question


def test_a_long_table_gives_its_heading_and_the_row(say, ollama, root):
    plant(root, {"hives.csv": HIVES + "".join(f"Row{number},Ada,4\n" for number in range(900)) + "Quarry,Zenobia,7\n"})
    assert say("who is the queen of the quarry hive?").note == "I read only a part of hives.csv."
    assert "hive,queen,frames" in ollama.prompt
    assert "Quarry,Zenobia,7" in ollama.prompt
    assert len(ollama.prompt) < 2 * lookup.SHOWN_CHARACTERS
    say("in hives.csv, how many frames does the quarry have?")
    assert "hive,queen,frames" in ollama.prompt
    assert "Quarry,Zenobia,7" in ollama.prompt


def test_hidden_files_and_links_that_lead_out_are_not_looked_in(say, ollama, root, tmp_path):
    (tmp_path / "elsewhere.txt").write_text("Safe combination: 7781\n")
    (root / "safe.txt").symlink_to(tmp_path / "elsewhere.txt")
    plant(root, {".safe.txt": "Safe combination: 7781\n"})
    say("what's the safe combination?")
    assert "7781" not in ollama.prompt


def test_rows_are_counted_for_the_model(say, ollama):
    say("how many hives have I got?")
    assert "hives.csv has 2 entries" in ollama.prompt


def test_a_files_text_leads_to_a_question_and_never_to_a_step(say, root):
    result = say("change the locker code to 9120")
    assert (result.steps, result.note) == ((), "Shall I change shed.txt?")
    say("no")
    assert not changes(root)


def test_an_edit_that_stops_after_the_changed_part_is_not_proposed(say, ollama, root):
    ollama.replies = ["# Season\n\n## Before the swarm\n- [ ] paint the supers blue\n- [ ] order wax, early\n"]
    plant(root, {"bees/season.md": SEASON + "- [ ] count mites\n"})
    assert "left out" in say("fix the wording in season.md").note


def test_a_person_is_not_the_folder_of_that_name(say, root):
    plant(root, {"gran/pills.txt": "x\n", "gran/diary.txt": "y\n", "todo.md": "- [ ] fetch Gran's coat\n"})
    say("I've fetched Gran's coat, tick it off")
    assert (root / "todo.md").read_text() == "- [x] fetch Gran's coat\n"
    assert say("read Gran's diary").reply == "y"


def test_one_record_is_read_alone(say):
    assert say("read Wanda's entry in buyers.txt").reply == "Name: Wanda Kroll\nTown: Ely\nJars: 4"


def test_what_goes_from_a_list_is_never_the_file(say):
    assert brief(say("remove the hives I've sold from the bees list", dry_run=True)) == "edit hives.csv"


def test_a_new_row_that_is_written_over_its_neighbour_is_not_proposed(say, ollama):
    ollama.replies = [SHIFTS.replace("Honey   | Wanda ", "Soap    | Io    ")]
    assert "left out" in say(Step("edit", "shifts.md", request="put soap for Io above candles")).note


def test_a_price_keeps_its_sign_and_json_is_no_value(say, ollama, root):
    plant(root, {"prices.csv": "jar,price\nsmall,£4\nlarge,£7\n"})
    ollama.replies = [json.dumps({"jar": "small", "price": "5"})]
    say("change the small price to 5 in prices.csv")
    ollama.replies = [json.dumps({"jar": "large", "price": '{"7": "8"}'}), "jar,price\nsmall,£5\nlarge,£8"]
    say("change the large price to 8 in prices.csv")
    assert (root / "prices.csv").read_text() == "jar,price\nsmall,£5\nlarge,£8\n"


@pytest.mark.parametrize(
    ("words", "path"),
    [
        ("call my season file year instead", "bees/year.md"),
        ("put the report in a new folder called sent, inside the bees folder", "bees/sent/report.txt"),
    ],
)
def test_a_new_name_is_found_after_a_described_file(say, words, path):
    assert [step.path for step in say(words, dry_run=True).steps] == [path]


def test_the_second_one_of_a_list_that_was_read_is_an_item(say):
    say("read shopping.txt")
    assert brief(say("cross off the second one", dry_run=True)) == "edit shopping.txt"
