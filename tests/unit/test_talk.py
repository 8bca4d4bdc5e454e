"""Requests that stand beside talk, or beside another request that is put as a wish."""

import pytest
from trees import brief, plant


@pytest.fixture(autouse=True)
def files(root):
    plant(
        root, dict.fromkeys(["packing_list.txt", "lease.md", "rota.csv", "src/parser.py", "boats/yawl.txt"], "text\n")
    )


@pytest.mark.parametrize(
    ("words", "plan"),
    [
        ("I've had enough of rota.csv. Open the lease.", "open lease.md"),
        ("Delete rota.csv. I'm going to walk the dog.", "delete rota.csv"),
        ("Delete rota.csv, and the lease has to stay.", "delete rota.csv"),
        ("Delete rota.csv. Oh, Ann is using that. Delete the lease instead.", "delete lease.md"),
        ("Delete rota.csv, and leave the lease where it is.", "delete rota.csv"),
        ("Write a tokenizer in lexer.py. I'll connect it to parser.py tonight.", "write_code lexer.py"),
        ("Search for anchor. My train is at six.", "search anchor"),
        ("Put rope on the packing list, only if it fits.", "append packing_list.txt rope"),
        ("Write a script that moves the player in player.gd", "write_code player.gd"),
        ("Search for Dr. Lee", "search Dr Lee"),
        ("Search for anchor, whenever you get a chance.", "search anchor"),
        ("Sorry to pester you, make a folder called oars.", "create_folder oars"),
        ("Make a.txt saying lock up. That's all for today.", "create_file a.txt lock up"),
        ("Make a.txt saying ring me, no rush", "create_file a.txt ring me, no rush"),
        ("Make a.txt saying, that's all", "create_file a.txt that's all"),
    ],
)
def test_talk_is_no_part_of_the_request(say, words, plan):
    assert brief(say(words, dry_run=True)) == plan


@pytest.mark.parametrize(
    ("words", "plan"),
    [
        ("Open the lease, and rota.csv belongs in boats.", "open lease.md; move rota.csv boats/rota.csv"),
        ("Write an ode in ode.txt. Also, could I have a blank log.md?", "write_text ode.txt; create_file log.md"),
        ("Read the lease. Plus flares for the packing list.", "read lease.md; append packing_list.txt flares"),
        ("Add rope to the packing list. Oh, and pegs.", "append packing_list.txt rope, pegs"),
        ("Read yawl.txt. Oh, and it's in the boats folder.", "read boats/yawl.txt"),
        ("Write a script called log.py that asks for a line, then adds it to lease.md.", "write_code log.py"),
        (
            "Write lexer.py to split words, and keep the layout the same as parser.py.",
            "write_code src/parser.py lexer.py",
        ),
        ("Write tool.py with start and clean commands for a boat", "write_code tool.py"),
        ("Draft a note to Ann, and tell her to move the lease into boats.", "write_text"),
    ],
)
def test_a_later_clause_is_a_request_only_if_it_stands_alone(say, words, plan):
    assert brief(say(words, dry_run=True)) == plan


@pytest.mark.parametrize(
    "words",
    [
        "Delete the receipts for my old boat.",
        "parser.py needs its last comment taken out.",
        "Make a folder called oars. Plus keep it empty for now.",
        "Delete rota.csv. I might want it, though.",
        "Delete rota.csv, but not yet.",
        "Delete rota.csv. Oh, I'll do it myself.",
        "Delete rota.csv, but only if Ann agrees.",
        "It was like a play. Delete rota.csv. We all laughed.",
        "Ann told me off. Delete rota.csv. That was her advice.",
    ],
)
def test_no_deletion_is_proposed_for_what_is_only_spoken_of(say, words):
    assert "delete" not in [step.tool for step in say(words, dry_run=True).steps]


@pytest.mark.parametrize(
    ("words", "plan"),
    [
        ("Make a folder called tide underscore, uh, tables", "create_folder tide_tables"),
        ("Rename the lease to old, um, underscore lease dot m, er, d", "move lease.md old_lease.md"),
        ("Add fix, um, rope to the, the packing, er, list", "append packing_list.txt fix rope"),
        ("Add buy, um, rope to the packing list", "append packing_list.txt buy rope"),
        ("Add oats, um, figs and rice to the packing list", "append packing_list.txt oats, figs and rice"),
        ("Move the lease to boats, er, to src", "move lease.md src/lease.md"),
        ("Make a.txt saying never say um in a speech", "create_file a.txt never say um in a speech"),
        ("Delete the lease, scratch that, cat rota.csv", "read rota.csv"),
    ],
)
def test_a_hesitation_cuts_nothing_in_two(say, words, plan):
    assert brief(say(words, dry_run=True)) == plan


@pytest.mark.parametrize(
    "frame",
    [
        "Would it be possible for you to {}?",
        "I was wondering if you could {}.",
        "Okay, can I ask you to {}?",
        "What I'd like you to do is {}.",
        "Why don't you {}?",
        "Read the packing list, and is there any chance you could {}?",
    ],
)
def test_a_request_may_be_put_politely(say, frame):
    assert brief(say(frame.format("rename the lease to deed.md"), dry_run=True)).endswith("move lease.md deed.md")


@pytest.mark.parametrize(
    ("words", "plan"),
    [
        ("Rename the file called lease.md to deed.md", "move lease.md deed.md"),
        ("Rename that lease file to deed.md", "move lease.md deed.md"),
        ("Move the one named rota to boats", "move rota.csv boats/rota.csv"),
        ("Summarize a file called lease.md", "summarize lease.md"),
        ("In the folder called boats, make a folder called oars", "create_folder boats/oars"),
        ("Write an ode and save it as ode.md next to yawl.txt", "write_text boats/ode.md"),
        ("Make a blank log.txt in the same folder as parser.py", "create_file src/log.txt"),
        ("Create a file called lease.md", "create_file lease.md"),
        ("Add a line to yawl.txt in boats saying mend the sail", "append boats/yawl.txt mend the sail"),
    ],
)
def test_words_that_say_which_file_give_no_new_name_or_text(say, words, plan):
    assert brief(say(words, dry_run=True)) == plan


@pytest.mark.parametrize(
    "words",
    [
        "Write a script that logs its errors to lease.md",
        "Write an introduction to lease.md",
        "Write an ode and save it as ode.md, not in lease.md",
        "Summarize rota.csv as well as lease.md",
    ],
)
def test_a_file_that_is_only_spoken_of_is_not_written_over(say, words):
    steps = say(words, dry_run=True).steps
    assert steps
    assert "lease.md" not in [step.path for step in steps]


def test_up_one_level_is_refused_only_at_the_top(say):
    assert brief(say("Move yawl.txt up one level", dry_run=True)) == "move boats/yawl.txt yawl.txt"
    assert say("Move the lease up one level", dry_run=True).status == "refused"


def test_talk_can_spare_a_file_from_a_folders_contents(say, root):
    plant(root, {"boats/ketch.txt": ""})
    steps = say("I still need yawl.txt. Delete everything in boats.", dry_run=True).steps
    assert [step.path for step in steps] == ["boats/ketch.txt"]
