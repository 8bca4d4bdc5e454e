from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from trees import brief, plant

from sayso import tools
from sayso.cancel import Cancel
from sayso.errors import SaysoError
from sayso.planning.classifier import WEIGHTS_FILE
from sayso.wording import vocabulary
from sayso.wording.clause import Clause, Context, Unclear
from sayso.wording.mishearing import mended
from sayso.wording.rephrasing import as_commands
from sayso.wording.spoken_names import written

FILES = [
    "packing_list.txt",
    "lease.md",
    "letters/Aunt Mary.txt",
    "src/parser.py",
    "photos/cat.txt",
    "tax_2023.csv",
    "tax_2024.csv",
]


@pytest.fixture(autouse=True)
def files(root):
    plant(root, dict.fromkeys(FILES, "text\n"))


@pytest.mark.parametrize(
    ("spoken", "path"),
    [
        ("utils dot p y", "utils.py"),
        ("my underscore script dot pie", "my_script.py"),
        ("docs slash read me dot m d", "docs/readme.md"),
        ("a p i dot jason", "api.json"),
        ("sign dash up dot h t m l", "sign-up.html"),
        ("dot dot slash up dot text", "../up.txt"),
        ("Retry.Pi", "Retry.py"),
        ("home slash gas bill dot txt", "home/gas_bill.txt"),
        ("d n s underscore check dot s h", "dns_check.sh"),
        ("plan underscore twenty twenty nine dot m d", "plan_2029.md"),
        ("room dash one zero four", "room-104"),
        ("kit minus list point m d", "kit-list.md"),
        ("tide, full stop, C S V", "tide.csv"),
        ("j s config dot json", "jsconfig.json"),
        ("dunder main dot py", "__main__.py"),
        ("h two underscore plans", "h2_plans"),
        ("photos slash cars slash dot docker ignore", "photos/cars/.dockerignore"),
        ("saved as beam dot m", "saved as beam.m"),
        ("it's slash home slash ann", "it's /home/ann"),
        ("at this point, CSV will do", "at this point, CSV will do"),
        ("plot the nearest point x y", "plot the nearest point x y"),
        ("my point is five minus two", "my point is five minus two"),
        ("put game.js on top", "put game.js on top"),
        ("run the 100 metre dash to the park. Go now", "run the 100 metre dash to the park. Go now"),
    ],
)
def test_spoken_names_become_paths(assistant, spoken, path):
    assert written(spoken, assistant.index) == path


@pytest.mark.parametrize("folder", ["bin", "out", "file"])
def test_a_spoken_path_may_start_with_a_folder_whose_name_is_an_ordinary_word(say, root, folder):
    plant(root, {f"{folder}/run.sh": "text\n"})
    assert brief(say(f"read {folder} slash run dot s h", dry_run=True)) == f"read {folder}/run.sh"


@pytest.mark.parametrize(
    ("words", "plan"),
    [
        ("Write a retry function and save it as retry dot pie", "write_code retry.py"),
        ("make a file called maps no sorry not a file a folder", "create_folder maps"),
        ("add call Ann to the packing list, or rather, email Ann", "append packing_list.txt email Ann"),
        ("change the rent in the lease, hold on, no, it is right, leave it", "chat"),
        ("make a folder called maps, sorry, wrong word, charts", "create_folder charts"),
        ("create a.txt, it should only say gone out", "create_file a.txt gone out"),
        ("create a file called log book, all one word, dot m d", "create_file logbook.md"),
        ("change the rent to 800 in the lease, no, sorry, to 850", "edit lease.md"),
        ("summarize what I last copied", "summarize clipboard"),
        ("no code, what is a slice in Go?", "chat"),
        ("write a ring buffer in Rust", "write_code ring_buffer.rs"),
        ("write a queue in Python", "write_code my_queue.py"),
        ("translate the lease into French and save it as bail.md", "edit lease.md bail.md"),
        ("translate the lease into French as bail.md", "edit lease.md bail.md"),
        ("fix the typos in the lease. Save it in photos as clean.md", "edit lease.md photos/clean.md"),
        ("fix the typos in the lease and save it as lease.md", "edit lease.md"),
        ("update parser.py to fetch the page and save it to page.html", "edit src/parser.py"),
        ("bin the lease. Why did I say lease? I meant the packing list", "delete packing_list.txt"),
        ("move the lease into photos. No, move parser.py there", "move src/parser.py photos/parser.py"),
        ("add to the packing list, er, skip it", "chat"),
        ("two folders please north and south", "create_folder north; create_folder south"),
        ("one folder each for the cats, tom and kit", "create_folder tom; create_folder kit"),
        ("write an ode about rain in a.md, and another about snow in b.md", "write_text a.md; write_text b.md"),
        ("write an ode about rain in a.md and one about snow in b.md", "write_text a.md; write_text b.md"),
        ("a folder called maps, or no, better, charts", "create_folder charts"),
        ("create a.txt, oh, wrong letter, b.txt", "create_file b.txt"),
        ("put error handling into parser.py in the src folder", "edit src/parser.py"),
        ("write a script that counts the cats in a photo", "write_code counts_cats.py"),
        ("write a parser using shell quoting. Use Python", "write_code parser_quoting.py"),
        ("write tests for parser.py", "write_code src/parser.py test_parser.py"),
        ("write a script to scan a folder and delete empty files", "write_code scan.py"),
        ("write a retry function and summarize how it works", "write_code retry.py; summarize previous"),
        ("summarize lease.md and save it to summary.txt", "summarize lease.md summary.txt"),
        ("summarize the clipboard", "summarize clipboard"),
        ("write a poem about otters", "write_text"),
        ("write a poem about otters and save it in the letters folder", "write_text letters/poem_otters.md"),
        (
            "create gate.txt saying move the bins, then delete the rota",
            "create_file gate.txt move the bins, then delete the rota",
        ),
        ("create a file called trip plan dot m d", "create_file trip_plan.md"),
        ("make a folder called bills and move the lease into it", "create_folder bills; move lease.md bills/lease.md"),
        ("create folders called red, green and blue", "create_folder red; create_folder green; create_folder blue"),
        ("add salt and pepper to my packing list", "append packing_list.txt salt and pepper"),
        ("add a torch, no sorry, a lantern to the packing list", "append packing_list.txt a lantern"),
        ("add a docstring to parser dot pie", "edit src/parser.py"),
        ("remove socks from the packing list", "edit packing_list.txt"),
        ("read me the aunt mary file", "read letters/Aunt Mary.txt"),
        ("rename parser.py to lexer.py", "move src/parser.py src/lexer.py"),
        ("rename the lease to contract", "move lease.md contract.md"),
        ("move the lease to photos, no wait, to letters", "move lease.md letters/lease.md"),
        ("delete lease.md and the packing list", "delete lease.md; delete packing_list.txt"),
        ("delete the photos folder", "delete photos"),
        ("make a new folder and name it bills", "create_folder bills"),
        ("delete the lease, but read it to me first", "read lease.md; delete lease.md"),
        ("open the lease open the packing list", "open lease.md; open packing_list.txt"),
        ("rename lease.md to a.md and parser.py to b.py", "move lease.md a.md; move src/parser.py src/b.py"),
        ("move the lease to photos and then open the lease", "move lease.md photos/lease.md; open photos/lease.md"),
        ("read the lease and open parser.py, I mean, open the lease", "read lease.md; open lease.md"),
        ("list what's in photos, er, letters", "list letters"),
        (
            "add socks, hats and gloves to the packing list, actually skip the hats",
            "append packing_list.txt socks, and gloves",
        ),
        ("add rope to the lease. Actually, that belongs on the packing list", "append packing_list.txt rope"),
        ("add rope to the packing list oh never mind we have some", "chat"),
        ("write a function that answers yes or no in ask.py", "write_code ask.py"),
        ("create sign.txt saying please hold on while we check", "create_file sign.txt please hold on while we check"),
        ("add sorry the lift is broken to the lease", "append lease.md sorry the lift is broken"),
        ("when you have opened the lease, bin the packing list", "open lease.md; delete packing_list.txt"),
        ("would you mind opening the lease and then reading it to me", "open lease.md; read lease.md"),
        ("open the lease together with the packing list", "open lease.md; open packing_list.txt"),
        ("make a folder called bills with a file called gas.txt", "create_folder bills; create_file bills/gas.txt"),
        ("create a folder and name it as bills", "create_folder bills"),
        ("fix the typos in the lease and show me the result", "edit lease.md; read lease.md"),
        ("tidy up the packing list, then put rope on the end", "edit packing_list.txt; append packing_list.txt rope"),
        ("create key.txt saying top shelf no bottom shelf", "create_file key.txt bottom shelf"),
        ("create sign.txt saying no pain no gain", "create_file sign.txt no pain no gain"),
        (
            "create a.txt saying thanks for waiting sorry for that",
            "create_file a.txt thanks for waiting sorry for that",
        ),
        ("add thank Ann to the lease. Sorry, not Ann, Tom", "append lease.md thank Tom"),
        ("don't delete parser.py, the letters depend on it", "chat"),
        ("make a folder called bills thank you", "create_folder bills"),
        ("create a.txt saying hello, and add rope to lease.md", "create_file a.txt hello; append lease.md rope"),
        ("add to lease.md call the agent, no, call the owner", "append lease.md call the owner"),
        ("create crew.txt with the names Ann and Tom", "create_file crew.txt the names Ann and Tom"),
        ("delete the lease, no, better idea, open it", "open lease.md"),
        ("write a stack in stack.py and then show me the code", "write_code stack.py; read stack.py"),
        ("bin the lease um no don't bin it just open it", "open lease.md"),
        ("bin the lease no stop", "chat"),
        ("I might delete the lease some day", "chat"),
        ("delete the lease, wait, no", "chat"),
        ("don't delete lease.md", "chat"),
        ("how do I create a file in bash?", "chat"),
        ("never mind", "chat"),
        ("before you delete lease.md read it, and then delete it", "read lease.md; delete lease.md"),
        ("make a folder called bills real quick", "create_folder bills"),
        ("list photos uh letters i mean", "list letters"),
        ("open the tax files er not those the lease", "open lease.md"),
        ("tell me a joke and then make a folder called fun", "chat; create_folder fun"),
        ("open lease.md make a folder called bills", "open lease.md; create_folder bills"),
        ("make a folder called home with the lease moved into it", "create_folder home; move lease.md home/lease.md"),
        ("lucky that I never binned the lease", "chat"),
        ("make two folders, one called in_tray and the other called done", "create_folder in_tray; create_folder done"),
        ("we need socks on the packing list, no wait, towels", "append packing_list.txt towels"),
        ("delete the lease, well, don't delete it, just open it", "open lease.md"),
        ("open the lease, and when you're done you can go ahead and bin it", "open lease.md; delete lease.md"),
        (
            "make a folder called toys, and in it, write a stack in stack.py",
            "create_folder toys; write_code toys/stack.py",
        ),
        ("create a.txt, well, let's say b.txt", "create_file b.txt"),
        ("rope is missing from the packing list", "append packing_list.txt rope"),
        ("Make a folder called toys. In it, create a.txt", "create_folder toys; create_file toys/a.txt"),
        ("I'd like the lease opened and the packing list deleted", "open lease.md; delete packing_list.txt"),
        ("open the lease, and the packing list, just bin that", "open lease.md; delete packing_list.txt"),
        (
            "lease.md goes into photos, and cat.txt can be deleted",
            "move lease.md photos/lease.md; delete photos/cat.txt",
        ),
        ("write a stack in stack.py and a heap in heap.py", "write_code stack.py; write_code heap.py"),
        ("leave the lease alone but move parser.py to photos", "move src/parser.py photos/parser.py"),
        ("bin the lease, no, gosh, not the lease, the packing list", "delete packing_list.txt"),
        ("open the lease, sorry, what a day, the packing list", "open packing_list.txt"),
        ("add rope, sorry, twine, to the packing list", "append packing_list.txt twine"),
        ("add figs and oats to the lease. Actually, rice instead of figs", "append lease.md rice and oats"),
        ("create a.txt saying all is well, hmm, don't create it", "chat"),
        ("bin the lease, scratch that, my packing list", "delete packing_list.txt"),
        ("add ring Tom or wait a day to the lease", "append lease.md ring Tom or wait a day"),
        ("create a.txt uh a.md", "create_file a.md"),
        ("make a folder called spring sorry summer", "create_folder summer"),
        ("change lease.md's name to deed.md", "move lease.md deed.md"),
        ("rename parser.py to old lease dot md", "move src/parser.py src/old_lease.md"),
        ("create a.txt in the main folder", "create_file a.txt"),
        ("create a.txt with text back at noon", "create_file a.txt back at noon"),
        ("summarize the lease and make a blank file called a.md", "summarize lease.md; create_file a.md"),
        ("make a folder called toys. Condense the lease.", "create_folder toys; summarize lease.md"),
        ("create a.txt saying gone out, make a folder called toys", "create_file a.txt gone out; create_folder toys"),
        ("open the lease, and while it's opening, what is a deposit?", "open lease.md; chat"),
        ("write a haiku, then show me which files are in photos", "write_text; list photos"),
        ("write a haiku. In lease.md add two keys", "write_text; append lease.md two keys"),
        ("write a Go server in a.go. Serve a simple HTML page.", "write_code a.go"),
        ("Write tests in a.py. Cover the main function in parser.py.", "write_code src/parser.py a.py"),
        ("create dot slash toys slash a dot txt", "create_file toys/a.txt"),
        ("add rope to the lease no forget it we have some", "chat"),
        ("add rope to the lease and set an alarm for six", "append lease.md rope; chat"),
        ("open the lease, and by the way, why is rent so high?", "open lease.md; chat"),
        ("make a folder called toys, and do you know if Lego floats?", "create_folder toys; chat"),
        ("make gate.txt saying shut it, then tell me a joke", "create_file gate.txt shut it; chat"),
        ("do a heap in heap.c and a trie in trie.py", "write_code heap.c; write_code trie.py"),
        ("write a ring buffer, sorry, no program, just explain how one works", "chat"),
        ("add rope to the packing list, no wait, Ann has some, forget this", "chat"),
        ("make a file gate.txt and inside the words shut it", "create_file gate.txt shut it"),
        ("write a heap in C and, out of interest, who was Turing?", "write_code heap.c; chat"),
        ("make two folders, one is named toys and other is named games", "create_folder toys; create_folder games"),
        ("write a poem about moles, and set an alarm for six", "write_text; chat"),
        ("short summary of lease.md, and what is a sublet?", "summarize lease.md; chat"),
        ("the photos folder needs an empty index.md", "create_file photos/index.md"),
        ("What is a sonnet? And when you've answered, write a haiku.", "chat; write_text"),
        ("open the lease, then add a line to that file saying two keys", "open lease.md; append lease.md two keys"),
        ("make a folder entitled Toys", "create_folder Toys"),
        ("open the lease, then tell me a riddle", "open lease.md; chat"),
        ("Open the lease. Unrelated question, who founded Rome?", "open lease.md; chat"),
        ("What is a sonnet? And write me a haiku.", "chat; write_text"),
        ("write an essay on tides, and why they turn", "write_text"),
        ("create a.txt saying who came, and who is late", "create_file a.txt who came, and who is late"),
        ("create a.txt saying sweep up, delete lease.md", "create_file a.txt sweep up, delete lease.md"),
        ("write a Lua clock, plus a Perl script that sorts words", "write_code clock.lua; write_code sorts_words.pl"),
        ("open the lease, and remind me, what's a deposit?", "open lease.md; chat"),
        ("open the lease, and then perhaps you'd explain what rent is", "open lease.md; chat"),
        ("add rope to the lease and play us a waltz", "append lease.md rope; chat"),
        ("What's a sonnet and write me a haiku?", "chat; write_text"),
        ("tell me who won, and set up a folder called toys", "chat; create_folder toys"),
        ("write a clock in a.py, along with a new toys folder", "write_code a.py; create_folder toys"),
        ("create a.txt saying gone out, and next thing, open the lease", "create_file a.txt gone out; open lease.md"),
        ("Write a Lua script. Read the lease and count its words.", "write_code lease_count_words.lua"),
        ("Refactor parser.py. Write a comment for every class.", "edit src/parser.py"),
        ("cross rope off the packing list and then read what's left", "edit packing_list.txt; read packing_list.txt"),
        ("make two folders, one called up2 and the other down2", "create_folder up2; create_folder down2"),
        ("make a folder, and the name should be Toys", "create_folder Toys"),
        ("create a new file, gate.txt should say shut it tight", "create_file gate.txt shut it tight"),
        ("create a.txt with the words reading taken today", "create_file a.txt reading taken today"),
        ("add rope to the lease, if you'd be so kind", "append lease.md rope"),
        ("add 5 mm screws to the packing list", "append packing_list.txt 5 mm screws"),
        ("I have no hope of reading all of lease.md tonight, so give me the gist", "summarize lease.md"),
        ("bin the lease, ooh, no, best not", "chat"),
        ("bin the lease, actually, maybe not", "chat"),
        ("read the lease or no, better just summarize it", "summarize lease.md"),
        ("rename lease.md to a.md, mm, make it b.md instead", "move lease.md b.md"),
        ("would you be so kind as to create gate.txt", "create_file gate.txt"),
        ("using Go, write a clock", "write_code clock.go"),
        ("make a file named a.txt, inside write back at noon", "create_file a.txt back at noon"),
        ("the key is under the mat put that in a new file called a.txt", "create_file a.txt the key is under the mat"),
        ("Add rope to the lease. What rhymes with rope?", "append lease.md rope; chat"),
        ("write a clock in a.py, and an empty b.md too", "write_code a.py; create_file b.md"),
        ("create a.txt saying gone out, and write me a haiku", "create_file a.txt gone out; write_text"),
        (
            "Three things: a folder called toys, an empty a.txt in it, and a summary of the lease",
            "create_folder toys; create_file toys/a.txt; summarize lease.md",
        ),
        ("write a Lua script that sorts my downloads", "write_code sorts.lua"),
        ("write a.py to delete old files in my downloads folder", "write_code a.py"),
        ("would you be so kind as to summarize Aunt Mary.txt in the letters folder", "summarize letters/Aunt Mary.txt"),
        ("Make a folder called toys. Separately, how far is Rome?", "create_folder toys; chat"),
        ("Add rope to the lease. Also, is hemp stronger than nylon?", "append lease.md rope; chat"),
        ("rename the lease to a.md, never mind, the name's fine", "chat"),
        ("write a script that, no, forget the script, just explain what a loop is", "chat"),
        ("read cat.txt in the photos folder", "read photos/cat.txt"),
        ("fix the parser in the src folder", "edit src/parser.py"),
        ("copy lease.md to photos", "chat"),
        ("put a copy of the lease in photos", "chat"),
        ("I need a folder called toys, a new one", "create_folder toys"),
        ("search for try", "search try"),
        (
            "in photos, make a folder called north and another one called south",
            "create_folder photos/north; create_folder photos/south",
        ),
        (
            "Summarize the following and save it as a.txt. The gate sticks in wet weather and needs a firm push",
            "summarize spoken a.txt The gate sticks in wet weather and needs a firm push",
        ),
        ("set up two folders, one called north and one called south", "create_folder north; create_folder south"),
        ("two new folders please, north and south", "create_folder north; create_folder south"),
        ("create a subfolder of photos called pets", "create_folder photos/pets"),
        ("write an XML reader in Java, hmm, actually do it in Go", "write_code reader.go"),
        (
            "move lease.md into photos, and parser.py as well",
            "move lease.md photos/lease.md; move src/parser.py photos/parser.py",
        ),
        ("read the lease first and the packing list second", "read lease.md; read packing_list.txt"),
        ("create plan underscore v two dot m d", "create_file plan_v2.md"),
        ("write a Makefile that builds every file in the lib directory", "write_code Makefile"),
        ("open the lease no dont open it just read it to me", "read lease.md"),
        ("make a file called toys, sorry, not a file, a folder", "create_folder toys"),
        ("a new entry for the packing list, cancel the milk", "append packing_list.txt cancel the milk"),
        ("we've used the last of the twine, so the packing list needs that", "append packing_list.txt twine"),
        ("create a blank sources.bib", "create_file sources.bib"),
        ("write a poem as a.txt and a toast as b.txt", "write_text a.txt; write_text b.txt"),
        (
            "write a Lua clock in a.lua, then a timer in b.py, and open the script",
            "write_code a.lua; write_code b.py; open b.py",
        ),
        (
            "make a folder called kit with an empty a.md in it and an empty b.md as well",
            "create_folder kit; create_file kit/a.md; create_file kit/b.md",
        ),
        ("add rope to the packing list oh wait we have some cancel that", "chat"),
    ],
)
def test_plans(say, words, plan):
    assert brief(say(words, dry_run=True)) == plan


@pytest.mark.parametrize(
    "words",
    [
        "create ../up.txt",
        "create dot slash slash up dot txt",
        "write a poem and keep it at ~/p.txt",
        "delete the log two directories up",
        "delete /var/log/syslog",
        "move the lease to my desktop",
        "write a poem and save it as ~/p.txt",
        "add rope to the packing list in my home folder",
        "add rope to rota.txt that's outside the workspace",
        "write a script that counts words and put it on my desktop",
        "write a script that counts words, in my home folder",
        "write a script that counts words in the parent folder",
    ],
)
def test_leaving_the_workspace_is_refused_with_the_reason(say, words):
    result = say(words)
    assert (result.status, result.steps) == ("refused", ())
    assert "outside the workspace" in result.note


@pytest.mark.parametrize(
    ("first", "words", "plan"),
    [
        ("search for rope", "try twine this time", "search twine"),
        ("search for rope", "give twine a try", "search twine"),
        ("read the lease", "add to it two keys were handed over", "append lease.md two keys were handed over"),
        ("read the lease", "cross off the last line, take it out of there", "edit lease.md"),
        ("make a folder called toys", "make another folder next to it called games", "create_folder games"),
        ("list the photos folder", "open that one", "open photos/cat.txt"),
        ("create a.txt", "add this to it, the gate is stiff", "append a.txt the gate is stiff"),
        ("create a.txt", "add a line to it, the gate is stiff", "append a.txt the gate is stiff"),
        ("create keys.txt", "write in it, the spare key is out", "append keys.txt the spare key is out"),
        ("create a.py", "stick that script in src", "move a.py src/a.py"),
        ("search for rope", "search for time sheet", "search time sheet"),
        ("read the lease", "save that, the name is copy.md", "save previous copy.md"),
        ("read the lease", "delete it and the packing list", "delete lease.md; delete packing_list.txt"),
        ("read the lease", "make it more formal and save it as brief.md", "edit lease.md brief.md"),
        ("add rope to the lease", "undo that and open it", "undo; open lease.md"),
        ("rename the lease to a.md", "undo that and open it", ""),
    ],
)
def test_follow_ups(say, first, words, plan):
    say(first)
    assert brief(say(words, dry_run=True)) == plan


@pytest.mark.parametrize(
    ("change", "plan"),
    [
        ("delete the lease", "read lease.md"),
        ("rename the lease to a.md", "read lease.md"),
        ("add rope to the lease", "read lease.md"),
        ("create a.txt", ""),
        ("delete the lease and the packing list", ""),
    ],
)
def test_after_an_undo_it_means_the_one_file_that_came_back(say, change, plan):
    for words in (change, "read parser.py", "undo"):
        assert say(words).status == "done"
    assert brief(say("read it", dry_run=True)) == plan


@pytest.mark.parametrize("answer", ["the second one", "tax 2024", "tax_2024.csv"])
def test_when_two_fit_it_asks_and_the_next_utterance_answers(say, make_assistant, answer):
    asked = say("delete the tax file")
    assert (asked.status, asked.note) == ("question", "Which one: tax_2023.csv or tax_2024.csv?")
    assert brief(say(answer, using=make_assistant())) == "delete tax_2024.csv"


def test_a_name_that_fits_nothing_never_falls_back_to_the_last_file(say):
    say("read the lease")
    assert say("delete the invoices file").status == "question"
    assert brief(say("list my files")) == "list"


def test_a_typed_near_miss_asks_but_a_heard_one_is_matched_by_sound(say, assistant):
    assert "Do you mean lease.md?" in say("read leese.md").note
    plan = assistant.planner.plan("read leese.md", Context(assistant.index, heard=True), Cancel())
    assert plan.steps[0].path == "lease.md"
    assert mended("openlease.md, then save as x1.tzt", assistant.index) == "open lease.md, then save as x1.txt"


@pytest.mark.parametrize(
    ("heard", "meant"),
    [
        ("a file, gate.txt at says shut it", "a file, gate.txt that says shut it"),
        ("Implement a heap and go.", "Implement a heap in Go"),
        ("Createrota.txt", "create rota.txt"),
        ("We write the lease in plain words", "Rewrite the lease in plain words"),
        ("Move the lease, know the rota, to photos", "Move the lease, no, the rota, to photos"),
        ("Make a.txt and put this in it. Open the gate", "Make a.txt and put this in it: Open the gate"),
        ("an empty setup duck YAML", "an empty setup.yaml"),
        ("Read it, then I'd ring Ann to my packing list", "Read it, then add ring Ann to my packing list"),
        ("a sorter, filenameorder.py", "a sorter, file name order.py"),
        ("call it a.md, nowaitrota.md", "call it a.md, no wait rota.md"),
        ("save it in/var/log", "save it in /var/log"),
        ("a file called filenames_seen.txt", "a file called filenames_seen.txt"),
        ("and then_open_packing_list.txt", "and then open packing_list.txt"),
        ("Printmelease.md", "print me lease.md"),
        ("Skimlease.md for me", "skim lease.md for me"),
        ("save it as rota.ind", "save it as rota.md"),
        ("open rota dot and D", "open rota.md"),
        ("open lease.wurble", "open lease.md"),
        ("call it site.cdss", "call it site.css"),
        ("list photo/2020", "list photos/2020"),
        ("open a.md or know, lease.md", "open a.md, oh no, lease.md"),
        ("Make gate.txt same shut it", "Make gate.txt saying shut it"),
        ("make a folder call, toys", "make a folder called toys"),
        ("open lease doc MD", "open lease.md"),
        ("open lease dot Wurble", "open lease.md"),
        ("open a.md are no sorry, lease.md", "open a.md, uh, no sorry, lease.md"),
        ("And pack the tent to my packing list", "add pack the tent to my packing list"),
        ("A pant sun hat to packing_list.txt", "Append sun hat to packing_list.txt"),
        ("add by rope to the list", "add buy rope to the list"),
        ("Write, we've moved, so make a folder", "Right, we've moved, so make a folder"),
        ("Watch the size of Peru", "what's the size of Peru"),
        ("a timer, call its clock.py", "a timer, call it clock.py"),
        ("make a folder name bills", "make a folder named bills"),
        ("open the rota or know the lease", "open the rota, oh no, the lease"),
        ("save it as a.md, no don't say that", "save it as a.md, no don't save that"),
        ("read the file/etc/motd.txt", "read the file /etc/motd.txt"),
        ("new folder call bills", "new folder called bills"),
        ("save it in their as gas.md", "save it in there as gas.md"),
        ("a new file, gas bill.md", "a new file, gas_bill.md"),
        ("start an empty gas bill.md", "start an empty gas_bill.md"),
        ("a page called about us.html", "a page called about_us.html"),
        ("rename lease.md to signedlease.md", "rename lease.md to signed_lease.md"),
        ("put the tests in testparser.py", "put the tests in test_parser.py"),
        ("a converter for it inconvert.py", "a converter for it in convert.py"),
        ("call it timer dot juniors", "call it timer.js"),
        ("open the rota are not the rota, the lease", "open the rota, uh, not the rota, the lease"),
        ("open a.md or lease.md rather", "open a.md, uh, lease.md rather"),
        ("bin a.md. Now sorry, lease.md", "bin a.md, no, sorry, lease.md"),
        ("make a file named cats.md-photos", "make a file named cats.md in photos"),
        ("write a poem and put by rope on the list", "write a poem and put buy rope on the list"),
        ("And remove the weeds to lease.md", "add remove the weeds to lease.md"),
        ("start my rent book dot CSB", "start my rent book.csv"),
        ("call it rota dot TDXD", "call it rota.txt"),
        ("add ropeno wait twine", "add rope, no wait twine"),
        ("Pre-ate a folder", "Create a folder"),
        ("a folder called pets_under_photos", "a folder called pets under photos"),
        ("a folder called petsnext to the lease", "a folder called pets next to the lease"),
        ("Inleese.md fix the date", "in leese.md fix the date"),
        ("read the rota or nolease.md", "read the rota or no lease.md"),
        ("a clock in JavaScript, call it clock dot DNS", "a clock in JavaScript, call it clock.js"),
        ("a poem about Python, call it snake dot TVXD", "a poem about Python, call it snake.txt"),
        ("save it as q.md", "save it as queue.md"),
        ("a new file, main rota dot TXT", "a new file named rota.txt"),
        ("open the lease file unknown, the rota", "open the lease file, uh, no, the rota"),
        ("Some this up", "Sum this up"),
        ("a clock in typed script", "a clock in TypeScript"),
        ("open lease.md. Know the rota", "open lease.md, no, the rota"),
        ("list photos or letters rather", "list photos, uh, letters rather"),
        ("save it as dot slash slash gas bill dot TXT", "save it as ../gas_bill.txt"),
        ("open_leese.md", "open leese.md"),
        ("save it to decolon/work", "save it to D:/work"),
        ("delete lease.md, actually know better not", "delete lease.md, actually, no, better not"),
    ],
)
def test_what_whisper_nearly_got_is_mended(assistant, heard, meant):
    assistant.index.refresh()
    assert mended(heard, assistant.index) == meant


@pytest.mark.parametrize(
    "heard",
    [
        "create makeshift.py",
        "Write I'm sorry in lease.md",
        "I'd like to add rope to my packing list",
        "create test_parser.py",
        "rename it to draft_lease.md",
        "delete photo_lease.md",
        "delete draft_lease.md",
        "write a function that turns it on/off using os.path and requests.post",
        "make a file main_loop.py",
        "make a file called slides.pptx",
        "make a folder called build_output",
        "Write I love you in lease.md",
        "note down let me know, sorry for the delay",
        "add put by some money to the packing list",
        "open a.md or lease.md rather than the rota",
        "add a quick board meeting to lease.md",
        "create a.txt, same for b.txt",
        "open the design doc PDF file",
        "open the docs PDF",
        "add polka dot pj to lease.md",
        "a vector class with dot and cross products",
        "And export it to lease.md",
        "And move the rota to lease.md",
        "And the rota to photos",
        "add by Friday pay rent to lease.md",
        "create an empty Python main.py",
        "make a file, call it gas.md",
        "create sublease.md",
        "Predate an invoice",
        "create b.txt and c.txt",
        "call it plan b.md",
        "a file with the main points",
        "add a black file to the packing list",
        "Prep for the exam",
        "a scene with a tight script",
        "a guide to C in c.md",
        "a folder called log_in_page",
        "read the file main menu.py",
        "add piano wait list to lease.md",
        "A pen and a map to the packing list",
        "an inventory tracker called inventory.py",
    ],
)
def test_what_whisper_got_right_is_left_alone(assistant, heard):
    assistant.index.refresh()
    assert mended(heard, assistant.index) == heard


def heard_plan(assistant, words):
    assistant.index.refresh()
    return brief(assistant.planner.plan(words, Context(assistant.index, heard=True), Cancel()))


def test_a_heard_name_of_two_words_is_written_as_its_kind_of_file_expects(assistant):
    assert heard_plan(assistant, "Create gas bill dot TXT") == "create_file gas_bill.txt"
    assert heard_plan(assistant, "Create blank bill dot TXT") == "create_file bill.txt"
    assert heard_plan(assistant, "Write a clock, call it wall clock dot Java") == "write_code WallClock.java"
    assert heard_plan(assistant, "Create an empty set list dot TXT") == "create_file set_list.txt"


@pytest.mark.parametrize(("heard", "path"), [("barser", "parser.rb"), ("reader", "reader.rb")])
def test_a_port_keeps_the_name_that_its_heard_name_sounds_like(assistant, heard, path):
    assert heard_plan(assistant, f"Port parser.py to Ruby as {heard}.rb") == f"write_code src/parser.py {path}"


@pytest.mark.parametrize(
    ("words", "plan"),
    [
        ("Open the lease, or rather, read it out", "read lease.md"),
        (
            "Make a.txt saying top shelf by the door, correction, low shelf by the door",
            "create_file a.txt low shelf by the door",
        ),
        ("Make a folder called old maps, all one word", "create_folder oldmaps"),
        ("Write an ode for Ann in ann.txt and one for Tom in tom.txt", "write_text ann.txt; write_text tom.txt"),
        ("Delete lease.md, wait, rather just rename it to old.md", "move lease.md old.md"),
        ("Read the lease, no, the gist will do", "summarize lease.md"),
        ("I'd prefer you didn't delete lease.md", "chat"),
        ("The photos folder needs a pets folder in it", "create_folder photos/pets"),
        ("Make a.txt saying shut it, and b.txt saying lock it", "create_file a.txt shut it; create_file b.txt lock it"),
        ("Make a blank a.txt and write me a limerick", "create_file a.txt; write_text"),
        ("Summarize the lease into a.md and open the summary", "summarize lease.md a.md; open a.md"),
        ("Summarize the lease and email Ann my address", "summarize lease.md; chat"),
        ("On my packing list, replace the tent with a tarp", "edit packing_list.txt"),
        ("In the lease, at the end, put keys returned", "append lease.md keys returned"),
        (
            "Rope goes on the packing list and no pets goes in the lease",
            "append packing_list.txt Rope; append lease.md no pets",
        ),
        ("Folder called holiday snaps", "create_folder holiday_snaps"),
        ("Do owls sleep? Oh, and open the lease", "chat; open lease.md"),
        ("How do I open the lease and delete tax_2023.csv?", "chat"),
        ("Why did you move the lease and delete tax_2023.csv?", "chat"),
        ("Make folders called rest, post and play", "create_folder rest; create_folder post; create_folder play"),
        ("Write a script to zip logs and email them", "write_code zip_logs.py"),
        ("I can't find my hat anywhere. Read the lease", "read lease.md"),
        ("Open the lease, I want to be sure that nothing is missing", "open lease.md"),
        ("My landlord said, delete the lease. Can you believe it?", "chat"),
        ("Rename src/parser.py to lexer.py in the same folder", "move src/parser.py src/lexer.py"),
        ("Read lease period md", "read lease.md"),
        ("Delete the lease, no, only read it", "read lease.md"),
        ("Write a haiku as a.txt, scratch that, don't save it, just show me", "write_text"),
        ("Make a.txt saying shut it, thanks a lot", "create_file a.txt shut it"),
        ("Mute the speakers and read the lease", "chat; read lease.md"),
        ("Read the lease, play some jazz, and open the packing list", "read lease.md; chat; open packing_list.txt"),
        ("Open the lease and post it to Ann", "open lease.md; chat"),
        ("Book club is on Monday, add wine to the packing list", "append packing_list.txt wine"),
        ("Open the packing list after you add rope to it", "append packing_list.txt rope; open packing_list.txt"),
        ("Read the list for my packing", "read packing_list.txt"),
        ("Delete the lease. Only joking", "chat"),
        ("Delete the lease, no, make it friendlier", "edit lease.md"),
        ("List the files in photos, um, in letters", "list letters"),
        ("Make a folder called stuff. Ugh. Call it bills", "create_folder bills"),
        ("Make a.txt saying photos are late, no, change that to photos are in", "create_file a.txt photos are in"),
        ("Summarize the lease and save it as, no, don't save it, just tell me", "summarize lease.md"),
        ("The cat file in photos can be deleted.", "delete photos/cat.txt"),
        ("Make a folder called photos stroke old underscore cars", "create_folder photos/old_cars"),
        ("Open the lease, well, no need to open it, just read it out.", "read lease.md"),
        ("I want a folder spelled g p s", "create_folder gps"),
        ("Open the lease, hang about, the packing list.", "open packing_list.txt"),
        ("Write a function that draws fog, fog.gd.", "write_code fog.gd"),
        ("Write a Python quicksort for the names in os.environ", "write_code quicksort_names_os.py"),
        ("Create an empty dot editor config", "create_file .editorconfig"),
        ("Move the lease next to the src's parser.py", "move lease.md src/lease.md"),
        (
            "Put the lease in photos, and the packing list can go there too.",
            "move lease.md photos/lease.md; move packing_list.txt photos/packing_list.txt",
        ),
        (
            "Make a shed folder with two blank files, paint.txt and tools.txt.",
            "create_folder shed; create_file shed/paint.txt; create_file shed/tools.txt",
        ),
        ("Write a MATLAB function that draws fog", "write_code draws_fog.m"),
        ("Write a poem for Julia", "write_text"),
        ("Make an empty LICENSE file", "create_file license.txt"),
        ("Make a blank stylesheet called site", "create_file site.css"),
        ("Make an empty file, map underscore v 3 dot md", "create_file map_v3.md"),
        ("Create an empty file called log book dot txt, log book is one word", "create_file logbook.txt"),
        ("Make a folder, it's spelled g, p, s", "create_folder gps"),
        ("Make a folder and give it the name bills", "create_folder bills"),
        ("New directory, shed. In it, an empty tools.txt.", "create_folder shed; create_file shed/tools.txt"),
        ("Make gate.txt containing nothing but the words lift it", "create_file gate.txt lift it"),
        ("Write a limerick as a.txt and pop it open", "write_text a.txt; open a.txt"),
        ("Summarize the lease and keep the gist in a.md", "summarize lease.md a.md"),
        ("Open the lease, um, the packing list is what I meant", "open packing_list.txt"),
        ("Read the lease. Oh, I know that one. Do the packing list instead.", "read packing_list.txt"),
        ("Read the lease. Actually forget the lease, open the packing list.", "open packing_list.txt"),
        ("Do landlords ever fix leases?", "chat"),
        (
            "Leave the packing list where it is, but move the lease to photos and delete tax_2023.csv",
            "move lease.md photos/lease.md; delete tax_2023.csv",
        ),
    ],
)
def test_every_part_of_a_request_counts(say, words, plan):
    assert brief(say(words, dry_run=True)) == plan


def test_a_spoken_slash_after_the_word_file_starts_a_path(say):
    assert say("read the file slash etc slash motd dot t x t").status == "refused"


def test_two_heard_requests_need_no_comma_between_them(assistant):
    assert heard_plan(assistant, "Create gate.txt saying shut it and add a torch to my packing list") == (
        "create_file gate.txt shut it; append packing_list.txt a torch"
    )


@pytest.mark.parametrize(
    ("heard", "plan"),
    [
        ("Make a folder called Read, that's R-E-I-D.", "create_folder reid"),
        ("Create gate dot TXT, spelled G A I T dot TXT", "create_file gait.txt"),
        ("Create gate.txt spelt G-A-I-T saying walk tall", "create_file gait.txt walk tall"),
        ("Add to lease.md: call Filipa, that's P H I L I double P A", "append lease.md call Philippa"),
        ("Add to lease.md: the gate code, that's X-Q-Z", "append lease.md the gate code, that's X-Q-Z"),
    ],
)
def test_spelled_letters_replace_the_word_that_they_spell(assistant, heard, plan):
    assert heard_plan(assistant, heard) == plan


def test_misheard_names_find_their_files(assistant, root):
    assert heard_plan(assistant, "read cap.txt") == "read photos/cat.txt"
    assert heard_plan(assistant, "move cat.txt and leese.md into src") == (
        "move photos/cat.txt src/cat.txt; move lease.md src/lease.md"
    )
    plant(root, {"bills/gas.md": ""})
    assert heard_plan(assistant, "create dills/rent.md") == "create_file bills/rent.md"
    assert heard_plan(assistant, "delete cat.txt and photos") == "delete photos/cat.txt"
    plant(root, {"old lease.md": "", "old lease.txt": ""})
    assert heard_plan(assistant, "delete old lease.tzt") == "delete old lease.txt"
    with pytest.raises(Unclear):
        heard_plan(assistant, "delete hat.txt")


@pytest.mark.parametrize(
    "remark", ["I'd like a break and the lease goes into detail", "it's late and the lease needs fixing"]
)
def test_a_remark_about_a_file_does_not_become_a_command(assistant, remark):
    assistant.index.refresh()
    assert as_commands(Clause(remark, Context(assistant.index))).text == remark


def test_the_model_is_not_offered_a_deletion_that_no_word_asks_for(assistant, monkeypatch):
    likely = {"delete": 0.6, "list": 0.25, "chat": 0.15}
    monkeypatch.setattr(
        assistant.classifier, "chances", lambda _: likely | dict.fromkeys(tools.all_tools(), 0) | likely
    )
    assistant.get_ready()
    assert assistant.planner._candidates(Clause("the less photos", Context(assistant.index))) == ["list", "chat"]
    assert "delete" in assistant.planner._candidates(Clause("ditch photos", Context(assistant.index)))


def test_a_deletion_whose_correction_is_garbled_asks_which_file(say):
    assert say("Delete lease.md, no wait, to blah.").status == "question"


def test_a_deletion_never_takes_a_disowned_file_or_a_destination(assistant):
    assert heard_plan(assistant, "Delete lease.md, no wait, not fat won cat.txt.") == "delete photos/cat.txt"
    with pytest.raises(Unclear):
        tools.all_tools()["delete"].bind(Clause("remove into photos", Context(assistant.index)))


def test_a_plain_command_skips_the_model_unless_the_shortcut_is_off(say, ollama, make_assistant):
    assert not say("delete lease.md", dry_run=True).asked_model
    assert ollama.requests == []
    assert say("delete lease.md", dry_run=True, using=make_assistant(plan_shortcut=False)).asked_model
    offered = ollama.requests[-1]["format"]["enum"]
    assert offered[0] == "delete"
    assert len(offered) > 1


def test_in_another_language_the_model_picks_the_tool(say, ollama, make_assistant):
    ollama.replies = ['"append"']
    result = say("Füge Sonnencreme zu meiner packing list hinzu", using=make_assistant(language="de"))
    assert brief(result) == "append packing_list.txt Sonnencreme"
    assert result.note == "packing_list.txt wurde geändert."


def test_the_classifier_knows_every_tool():
    assert set(np.load(WEIGHTS_FILE)["tools"]) == set(tools.all_tools()), "run scripts/train-classifier"


def test_a_new_tool_is_one_file(say, ollama, make_assistant, tmp_path, monkeypatch):
    guide = (Path(__file__).parents[2] / "docs/adding-a-tool.md").read_text()
    plant(tmp_path, {"more/count_words.py": guide.split("```python\n")[1].split("```")[0]})
    monkeypatch.setattr(tools, "__path__", [*tools.__path__, str(tmp_path / "more")])
    tools.all_tools.cache_clear()
    try:
        ollama.replies = ['"count_words"']
        assert say("how many words are in the lease?", using=make_assistant()).reply == "lease.md has 1 words."
        assert "count_words: " in str(ollama.requests[-1]["messages"])
    finally:
        monkeypatch.undo()
        tools.all_tools.cache_clear()


WORDS = [
    *sorted(vocabulary.FUNCTION_WORDS | vocabulary.VERBS),
    *FILES,
    *["no,", "wait,", "and", "folder", "dot", "x.py", '"', "it.", "a:"] * 12,
]


@settings(max_examples=250)
@given(st.lists(st.sampled_from(WORDS), max_size=14).map(" ".join), st.booleans())
def test_any_words_give_a_plan_a_question_or_a_message(assistant, words, follows):
    assistant.index.refresh()
    earlier = {"last_tool": "move", "last_command": "move lease.md to src", "last_path": "lease.md", "has_text": True}
    context = Context(assistant.index, heard=follows, **(earlier if follows else {}))
    for tool in tools.all_tools().values():
        try:
            assert tool.bind(Clause(words, context))
        except (Unclear, SaysoError) as stopped:
            assert str(stopped)
    try:
        assert assistant.planner.plan(words, context, Cancel()).steps
    except (Unclear, SaysoError) as stopped:
        assert str(stopped)


def test_an_item_for_a_second_list_may_open_with_a_verb(say, root):
    plant(root, {"todo.md": "- rest\n"})
    for verb, item, link in [("add", "delete old emails", "to"), ("put", "call the ferry office", "on")]:
        turn = say(f"{verb} rope {link} the packing list, and {item} {link} the to-do list", dry_run=True)
        assert [(step.path, step.text) for step in turn.steps] == [("packing_list.txt", "rope"), ("todo.md", item)]
    turn = say("add rope to the packing list, and read the to-do list", dry_run=True)
    assert [step.tool for step in turn.steps] == ["append", "read"]


def test_a_second_request_is_not_written_into_a_list_that_it_names(say):
    assert "open" not in "".join(step.text or "" for step in say("add rope to my kit, then open the list").steps)


@pytest.mark.parametrize("cue", ["the words are", "the wording to be as follows,", "put"])
def test_dictation_can_follow_a_new_name(say, cue):
    steps = say(f"New file gate.txt, {cue} lift the latch.", dry_run=True).steps
    assert [(step.path, step.text) for step in steps] == [("gate.txt", "lift the latch")]


@pytest.mark.parametrize(
    "place", ["Ann's account, slash home slash ann", "the directory which contains this workspace"]
)
def test_a_place_outside_is_refused_however_it_is_put(say, place):
    assert say(f"Create gate.txt in {place}.", dry_run=True).status == "refused"


def test_the_main_points_are_not_a_file_called_main(say, root):
    plant(root, {"main.py": "pass\n"})
    words = "Give me the main points of this. The ferry stops in May, and a bus will run until the pier is mended."
    assert [step.source for step in say(words, dry_run=True).steps] == ["spoken"]


def test_a_new_folders_file_can_have_dictated_words(say):
    steps = say("I need a folder named shed, with a file in it called gate.txt that says lift it.", dry_run=True).steps
    assert [(step.path, step.text) for step in steps] == [("shed", None), ("shed/gate.txt", "lift it")]
