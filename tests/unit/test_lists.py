"""What becomes of a list or a table, from the words to the bytes."""

import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from trees import brief, plant

from sayso.tools.tool import Step
from sayso.tools.writing.outline import rebuilt, stems

TODO = (
    "# Jobs\n\n## Home\n\n- [ ] mop\n  - buy a bucket\n\n## Work\n\n- [ ] send the invoice\n\n## Done\n\n- [x] dust\n"
)
KIT = "# Kit\n\n1. rope\n2. tent\n3. map\n\nLock the door.\n"
FARES = "route;price;day\nferry;12;Monday\n"
CREW = "| name | job |\n| --- | --- |\n| Ann | cook |\n\nAll aboard.\n"


@pytest.fixture(autouse=True)
def files(root):
    plant(root, {"todo.md": TODO, "kit.md": KIT, "fares.csv": FARES, "crew.md": CREW, "groceries.txt": "oats\nfigs\n"})


@pytest.mark.parametrize(
    ("words", "path", "old", "new"),
    [
        ("add ring Ann to my todo list", "todo.md", "invoice\n", "invoice\n- [ ] ring Ann\n"),
        ("add iron under Home in todo.md", "todo.md", "bucket\n", "bucket\n- [ ] iron\n"),
        ("add iron to my todo list under home", "todo.md", "bucket\n", "bucket\n- [ ] iron\n"),
        ("under home on my todo list, add fix the tap", "todo.md", "bucket\n", "bucket\n- [ ] fix the tap\n"),
        ("add drive to work to my todo list", "todo.md", "invoice\n", "invoice\n- [ ] drive to work\n"),
        ("add nap after lunch to my todo list", "todo.md", "invoice\n", "invoice\n- [ ] nap after lunch\n"),
        ("add finish reading Emma to my todo list", "todo.md", "invoice\n", "invoice\n- [ ] finish reading Emma\n"),
        ("add iron at the end of the Home section in todo.md", "todo.md", "bucket\n", "bucket\n- [ ] iron\n"),
        ("add iron under Work at the top in todo.md", "todo.md", "- [ ] send", "- [ ] iron\n- [ ] send"),
        ("add oil the lock at the top to the kit list", "kit.md", "map\n", "map\n4. oil the lock at the top\n"),
        ("add stove as the third item on the kit list", "kit.md", "3. map", "3. stove\n4. map"),
        ("add stove as the ninth item on the kit list", "kit.md", "map\n", "map\n4. stove\n"),
        ("add stove next to tent on the kit list", "kit.md", "3. map", "3. stove\n4. map"),
        ("put tea first on the grocery list", "groceries.txt", "oats", "tea\noats"),
        ("Ann is bringing Bo Lee on Friday, add him to the kit list", "kit.md", "map\n", "map\n4. Bo Lee\n"),
        ("add stove to the kit list", "kit.md", "map\n", "map\n4. stove\n"),
        ("add stove after rope in kit.md", "kit.md", "2. tent\n3.", "2. stove\n3. tent\n4."),
        ("add stove to the top of kit.md", "kit.md", "1. rope\n2. tent\n3.", "1. stove\n2. rope\n3. tent\n4."),
        ("add a line saying tent before rope to kit.md", "kit.md", "door.\n", "door.\ntent before rope\n"),
        ("add another line to kit.md, wave goodbye", "kit.md", "door.\n", "door.\nwave goodbye\n"),
        ("add rice, tea and salt to the grocery list", "groceries.txt", "figs\n", "figs\nrice\ntea\nsalt\n"),
        ("add night bus 3 Friday to fares.csv", "fares.csv", "Monday\n", "Monday\nnight bus;3;Friday\n"),
        ("add jet 1,200 Friday to fares.csv", "fares.csv", "Monday\n", "Monday\njet;1200;Friday\n"),
        ("add a line saying iron to the end of todo.md", "todo.md", "dust\n", "dust\n- [ ] iron\n"),
        ("add tram to fares.csv", "fares.csv", "Monday\n", "Monday\ntram;;\n"),
        ("add Bo as pilot to the crew list", "crew.md", "cook |\n", "cook |\n| Bo | pilot |\n"),
        ("append groceries.txt to kit.md", "kit.md", "door.\n", "door.\noats\nfigs\n"),
        ("tick off the invoice", "todo.md", "[ ] send", "[x] send"),
        ("mark mop as done in todo.md", "todo.md", "[ ] mop", "[x] mop"),
        ("untick dust on my todo list", "todo.md", "[x] dust", "[ ] dust"),
        ("remove the done items from todo.md", "todo.md", "- [x] dust\n", ""),
        ("remove mop from todo.md", "todo.md", "- [ ] mop\n  - buy a bucket\n", ""),
        ("remove rope and map from kit.md", "kit.md", "1. rope\n2. tent\n3. map", "1. tent"),
        ("delete the second item in kit.md", "kit.md", "2. tent\n3.", "2."),
        ("delete the last thing on the kit list", "kit.md", "3. map\n", ""),
        ("delete from line five on in kit.md", "kit.md", "3. map\n\nLock the door.\n", ""),
        ("delete everything after line 6 in kit.md", "kit.md", "Lock the door.\n", ""),
        ("delete lines one and two of kit.md", "kit.md", "# Kit\n\n", ""),
        ("take Ann off the crew list", "crew.md", "| Ann | cook |\n", ""),
        ("remove the ferry row from fares.csv", "fares.csv", "ferry;12;Monday\n", ""),
        ("we don't need the map, take it off the kit list", "kit.md", "3. map\n", ""),
        ("replace Ann with Cy everywhere in the crew list", "crew.md", "Ann", "Cy"),
        ("take step two out of kit.md and renumber it", "kit.md", "2. tent\n3.", "2."),
        ("on the kit list, just after rope, add stove", "kit.md", "2. tent\n3.", "2. stove\n3. tent\n4."),
        ("in todo.md under home, add iron", "todo.md", "bucket\n", "bucket\n- [ ] iron\n"),
        ("add stove to the kit list, £20", "kit.md", "map\n", "map\n4. stove £20\n"),
        ("clear the kit list", "kit.md", "1. rope\n2. tent\n3. map\n", ""),
        ("empty groceries.txt", "groceries.txt", "oats\nfigs\n", ""),
        ("replace ann with Cy in crew.md", "crew.md", "Ann", "Cy"),
    ],
)
def test_the_change_is_exact_and_the_model_writes_nothing(say, ollama, root, words, path, old, new):
    before = (root / path).read_text()
    say(words)
    assert old in before
    assert (root / path).read_text() == before.replace(old, new)
    assert all("format" in request for request in ollama.requests)


def test_an_item_goes_only_from_the_section_that_is_named(say, root):
    plant(root, {"bags.md": "## Ann\n- socks\n## Tom\n- socks\n"})
    say("remove socks from the Tom section of bags.md")
    assert (root / "bags.md").read_text() == "## Ann\n- socks\n## Tom\n"


def test_a_heading_that_echoes_the_files_name_is_no_place(say, root):
    plant(root, {"trip.md": "## Trip\nBy train.\n## Costs\nLow.\n"})
    say("add bring cash to trip.md")
    assert (root / "trip.md").read_text().endswith("Low.\nbring cash\n")


def test_one_of_a_files_items_is_not_the_file(say, root):
    plant(root, {"jobs.md": "- mend the roof\n"})
    assert brief(say("remove the job about the roof", dry_run=True)) == "edit jobs.md"


def test_an_item_that_is_to_go_is_never_added(say, ollama, root):
    ollama.replies = ["oats\nfigs\nrice"]
    assert "should only remove" in say("take rice off the grocery list").note


def test_one_request_takes_from_two_lists(say, root):
    say("take oats off the grocery list and rope off the kit list")
    assert (root / "groceries.txt").read_text() == "figs\n"
    assert "rope" not in (root / "kit.md").read_text()


def test_the_model_fills_a_row_from_details_under_the_tables_own_columns(say, ollama, root):
    ollama.replies = ['{"route": "tram; red", "price": "3", "day": "Sunday"}']
    say(Step("append", "fares.csv", text="the tram", request="add the tram to fares.csv, it's 3 on Sundays"))
    assert ollama.requests[-1]["format"]["required"] == ["route", "price", "day"]
    assert (root / "fares.csv").read_text() == FARES + '"tram; red";3;Sunday\n'


def test_a_number_said_after_the_list_is_kept(say, root):
    plant(root, {"contacts.txt": "Ann: 555 0100\nBo: 555 0101\n"})
    say("add Cy to my contacts, his number is 555 0102")
    assert (root / "contacts.txt").read_text().endswith("\nCy: 555 0102\n")


def test_a_title_that_the_model_drops_unasked_stays(say, ollama, root):
    ollama.replies = ["1. rope\n2. tarp\n3. map\n\nLock the door."]
    say("change the tent to a tarp in kit.md")
    assert (root / "kit.md").read_text() == KIT.replace("tent", "tarp")


def test_suggestions_join_a_list_as_its_items(say, ollama, root):
    ollama.replies = ["Here are two:\n\n- stove\n- torch"]
    say("suggest two things for camping and add them to the kit list")
    assert (root / "kit.md").read_text() == KIT.replace("map\n", "map\n4. stove\n5. torch\n")


def test_the_date_is_written_as_a_date(say, root):
    say("add today's date to groceries.txt")
    assert time.strptime((root / "groceries.txt").read_text().split()[-1], "%Y-%m-%d")


@pytest.mark.parametrize("words", ["add a title to groceries.txt", "add a section on tents to kit.md"])
def test_described_text_is_not_written_down_word_for_word(say, words):
    assert brief(say(words, dry_run=True)).startswith("edit")


@pytest.mark.parametrize(
    ("words", "shown"),
    [
        ("read the last line of kit.md", "Lock the door."),
        ("read me the first two items on the kit list", "1. rope\n2. tent"),
        ("read the work section of todo.md", "## Work\n\n- [ ] send the invoice"),
        ("I'm off to work, read my todo list", TODO.strip()),
        ("search todo.md for invoice", "todo.md: - [ ] send the invoice"),
        ("list the csv files", "fares.csv"),
    ],
)
def test_only_the_part_that_was_asked_for_is_shown(say, words, shown):
    assert say(words).reply == shown


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.integers(1, 9), st.sets(st.integers(0, 8)))
def test_a_numbered_list_goes_on_counting_and_keeps_its_items(count, gone):
    lines = [f"{place + 1}. item{place}\n" for place in range(count)]
    kept = [place for place in range(count) if place not in gone]
    assert rebuilt(lines, gone=gone & set(range(count))) == "".join(
        f"{number}. item{place}\n" for number, place in enumerate(kept, 1)
    )


def test_a_list_that_numbers_every_item_one_stays_so():
    assert rebuilt(["1. a\n", "1. b\n", "1. c\n"], gone={0}) == "1. b\n1. c\n"


@pytest.mark.parametrize("forms", ["tray trays", "cookie cookies", "play playing", "allergy allergies allergic"])
def test_the_forms_of_a_word_are_one_stem(forms):
    assert len(stems(forms)) == 1


def test_a_removal_that_is_to_be_saved_adds_nothing_either(say, ollama):
    ollama.replies = ["oats\nfigs\nrice"]
    step = Step("edit", "groceries.txt", request="take rice off the grocery list and save it")
    assert "should only remove" in say(step).note


@pytest.mark.parametrize("words", ["add sweep in the same section", "add sweep there too", "put sweep right after it"])
def test_an_item_can_join_the_section_of_the_last(say, root, words):
    say("add iron under Home in todo.md")
    say(words)
    assert (root / "todo.md").read_text() == TODO.replace("bucket\n", "bucket\n- [ ] iron\n- [ ] sweep\n")


@pytest.mark.parametrize(
    ("words", "path", "text"),
    [
        ("add a kite for Ida to presents.txt", "presents.txt", "Ida:\n* map\n* a kite\n\nBo:\n* hat\n"),
        ("add Cy to the speaker list", "talk_speakers.txt", "Ann\nCy\n"),
        ("add a line to the notes for the sitter saying lock up", "sitter_notes.txt", "Feed him.\nlock up\n"),
        ("add a note for the sitter that the tap drips", "sitter_notes.txt", "Feed him.\nthe tap drips\n"),
        ("I swept the porch, tick it off in errands", "errands.md", "- [x] sweep the porch\n"),
    ],
)
def test_words_that_say_where_are_not_written_down(say, root, words, path, text):
    plant(root, {"presents.txt": "Ida:\n* map\n\nBo:\n* hat\n", "talk_speakers.txt": "Ann\n"})
    plant(root, {"sitter_notes.txt": "Feed him.\n", "errands.md": "- [ ] sweep the porch\n"})
    say(words)
    assert (root / path).read_text() == text
