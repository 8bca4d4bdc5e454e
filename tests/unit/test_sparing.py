"""A file that is named only as an exception, a reason or a landmark is never the one that changes."""

import pytest
from trees import brief, plant, snapshot

from sayso.tools import delete
from sayso.tools.tool import Step
from sayso.wording.clause import Clause, Context

FILES = [
    "lease.md",
    "rota.txt",
    "packing_list.txt",
    "photos/cat.txt",
    "photos/dog.txt",
    "photos/old/hen.txt",
    "bills/gas.txt",
]


@pytest.fixture(autouse=True)
def files(root):
    plant(root, dict.fromkeys(FILES, "text\n"))


@pytest.mark.parametrize(
    ("words", "plan"),
    [
        ("delete the lease rather than the rota", "delete lease.md"),
        ("delete lease.md and rota.txt, no, just the rota", "delete rota.txt"),
        ("move lease.md and rota.txt to bills, sorry, only the lease", "move lease.md bills/lease.md"),
        ("could you delete the lease, er, the rota, I mean?", "delete rota.txt"),
        ("move the lease into bills so that it is next to gas.txt", "move lease.md bills/lease.md"),
        ("put the lease next to gas.txt in the bills folder", "move lease.md bills/lease.md"),
        ("the rota, delete the whole thing", "delete rota.txt"),
        ("delete rota.txt and the bill's gas.txt", "delete rota.txt; delete bills/gas.txt"),
        ("open the rota, I must see it before I delete the lease", "open rota.txt"),
        ("rename rota.txt to shifts.txt and delete lease.md, actually keep lease.md", "move rota.txt shifts.txt"),
        ("delete lease.md, hold on, Ann might need it, don't", "chat"),
        ("delete the packing list, no, not the whole thing, just the rope", "edit packing_list.txt"),
        ("delete any mention of the rota from the lease", "edit lease.md"),
        ("move the lease to bills, where gas.txt is", "move lease.md bills/lease.md"),
        ("write in rota.txt that I should delete the lease", "append rota.txt I should delete the lease"),
        ("write in rota.txt that Ann cannot delete the lease", "append rota.txt Ann cannot delete the lease"),
        ("keep the name, but move the lease to bills", "move lease.md bills/lease.md"),
        ("take the bit about the rota out of the lease", "edit lease.md"),
        ("instead of the rota, delete the lease", "delete lease.md"),
        ("delete lease.md and keep rota.txt", "delete lease.md"),
        ("delete lease.md and make sure rota.txt survives", "delete lease.md"),
        ("delete lease.md and rota.txt, actually keep the rota", "delete lease.md"),
        ("delete lease.md and rota.txt, hmm, not the rota", "delete lease.md"),
        ("since rota.txt has it all, get rid of the lease", "delete lease.md"),
        ("remove lease.md, rota.txt is its replacement", "delete lease.md"),
        ("delete the lease, oh good heavens no, the rota", "delete rota.txt"),
        ("delete that old file, lease.md", "delete lease.md"),
        ("I don't want to keep the lease, bin it", "delete lease.md"),
        ("don't move the lease, delete it", "delete lease.md"),
        ("empty the bills folder", "delete bills/gas.txt"),
        ("delete everything in photos except cat.txt", "delete photos/dog.txt; delete photos/old"),
        ("delete the photos folder but keep hen.txt", "delete photos/cat.txt; delete photos/dog.txt"),
        ("move everything in bills to photos", "move bills/gas.txt photos/gas.txt"),
        ("move the lease next to gas.txt", "move lease.md bills/lease.md"),
        ("keep the lease but rename it to a.md", "move lease.md a.md"),
        ("read the lease rather than rota.txt", "read lease.md"),
        ("fix the typos in the lease, whatever rota.txt says", "edit lease.md"),
        ("take rope off the packing list, it's tracked in rota.txt", "edit packing_list.txt"),
        ("add rope to the packing list rather than to the rota", "append packing_list.txt rope"),
        ("add rope to the packing list, there's no room in the rota", "append packing_list.txt rope"),
    ],
)
def test_the_other_file_is_left_alone(say, words, plan):
    assert brief(say(words, dry_run=True)) == plan


@pytest.mark.parametrize(
    ("words", "plan"),
    [
        ("delete it, the rota has all I need", "delete lease.md"),
        ("rename it to a.md, it sounds too much like rota.txt", "move lease.md a.md"),
        ("cut the last line from it, since the rota covers that", "edit lease.md"),
        ("add rope to it, the rota is the wrong place", "append lease.md rope"),
        ("The rota says it better. Delete that file you just read.", "delete lease.md"),
        ("in the rota, replace the first line with see packing_list.txt", "edit rota.txt"),
        ("make it more polite, like the wording in the rota", "edit lease.md"),
    ],
)
def test_it_stays_the_last_file_beside_another_name(say, words, plan):
    say("read the lease")
    assert brief(say(words, dry_run=True)) == plan


@pytest.mark.parametrize(
    "words",
    [
        "delete everything except lease.md",
        "keep only lease.md and delete the rest",
        "move everything but the lease into photos",
        "delete everything in photos except the nice ones",
        "delete the photos file",
        "delete the backup of lease.md",
        "delete the lease's backup",
        "delete the files older than lease.md",
        "delete the folder that contains cat.txt",
    ],
)
def test_it_asks_when_only_the_file_to_keep_is_named(say, root, words):
    say("read the rota")
    before = snapshot(root)
    assert say(words).status == "question"
    assert snapshot(root) == before


def test_a_copy_is_found_by_its_name(say, root):
    plant(root, {"lease copy.md": "text\n"})
    assert brief(say("delete the copy of lease.md", dry_run=True)) == "delete lease copy.md"


def test_a_topic_picks_the_file_to_read_but_not_one_to_delete(say, root):
    plant(root, {"trip_rota.txt": "text\n"})
    assert brief(say("our trip is next week, so read the rota", dry_run=True)) == "read trip_rota.txt"
    assert say("our trip is off, so delete the rota").status == "question"


@pytest.mark.parametrize(
    "words",
    [
        "delete line one of rota.txt",
        "delete rota.txt's last row",
        "delete the rota's opening",
        "delete everything on the rota",
        "the rota, delete night shifts",
        "the top entry on the rota is over, remove it",
        "delete the rota, only the first row",
        "delete the night shift from it",
        "there are old shifts on the rota, get rid of them",
    ],
)
def test_deleting_a_part_leaves_the_file(assistant, words):
    assistant.index.refresh()
    clause = Clause(words, Context(assistant.index, last_path="rota.txt"))
    assert delete.bind(clause) == [Step("edit", "rota.txt")]


@pytest.mark.parametrize(
    "words",
    [
        "add delete the lease to my packing list",
        "on the packing list, write delete the lease",
        "jot this down on the packing list, delete the lease",
        "add a line to the packing list, delete the lease",
        "append to the packing list, delete the lease",
    ],
)
def test_a_dictated_order_is_only_written_down(say, words):
    assert brief(say(words, dry_run=True)) == "append packing_list.txt delete the lease"


def test_a_to_do_that_reads_as_an_order_is_only_written_down(say, root):
    plant(root, {"todo.md": "- rest\n"})
    assert brief(say("add a to-do, delete lease.md in June", dry_run=True)) == "append todo.md delete lease.md in June"


def test_not_just_the_items_means_the_whole_file(assistant):
    assistant.index.refresh()
    clause = Clause("delete the rota, not just the entries", Context(assistant.index))
    assert delete.bind(clause) == [Step("delete", "rota.txt")]


def test_an_order_is_no_request_of_its_own_when_it_is_all_that_is_dictated(say):
    turn = say("create a.txt containing the words delete the lease", dry_run=True)
    assert brief(turn) == "create_file a.txt delete the lease"


def test_the_original_that_is_to_be_kept_is_not_the_one_deleted(assistant):
    context = Context(assistant.index, last_tool="summarize", last_path="rota.txt", last_source="lease.md")
    assert delete.bind(Clause("delete that, but keep the original", context)) == [Step("delete", "rota.txt")]


def test_the_earlier_file_that_is_to_be_left_is_not_the_one_deleted(assistant):
    context = Context(assistant.index, last_tool="create_file", last_path="rota.txt", earlier_path="lease.md")
    assert delete.bind(Clause("delete it, and leave the first one", context)) == [Step("delete", "rota.txt")]
