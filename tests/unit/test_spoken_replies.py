import pytest

from sayso.desktop.keyboard import typeable
from sayso.events import Decision, Proposal, describe
from sayso.hearing.sound import Transcript
from sayso.session.spoken_decision import decide
from sayso.speaking.speakable import sentences
from sayso.tools.offers import Action, Clash, Offer, Preview
from sayso.wording.clause import Context
from sayso.workspace.index import FileIndex

CREATE = Preview(Offer(Action.CREATE, "src/retry.py", "x"), Action.CREATE, "src/retry.py")
TAKEN = Preview(CREATE.offer, Action.CREATE, "src/retry_2.py", tuple(Clash))
REPLACE = Preview(Offer(Action.CREATE, "a.py", "x", clash=Clash.REPLACE), Action.REPLACE, "a.py", tuple(Clash))
DELETE = Preview(Offer(Action.DELETE, "yes.txt"), Action.DELETE, "yes.txt")


@pytest.fixture
def hear(root):
    def hear(words, preview, language="en", doubtful=False):
        return decide(Transcript(words, doubtful), Proposal({0: preview}), {}, Context(FileIndex(root), language))

    return hear


@pytest.mark.parametrize(
    ("words", "preview", "language"),
    [
        ("Yes.", CREATE, "en"),
        ("Yeah, go ahead, please.", CREATE, "en"),
        ("Keep both.", TAKEN, "en"),
        ("Yes, delete it.", DELETE, "en"),
        ("Yes, replace it.", REPLACE, "en"),
        ("Ja, bitte.", CREATE, "de"),
        ("Ja, löschen.", DELETE, "de"),
        ("Sí.", CREATE, "es"),
    ],
)
def test_a_clear_yes_approves(hear, words, preview, language):
    assert hear(words, preview, language) == Decision(True)


@pytest.mark.parametrize("preview", [CREATE, TAKEN, REPLACE, DELETE])
@pytest.mark.parametrize(
    "words",
    [
        "",
        "Yes, but...",
        "Yes, but shorter.",
        "Yes?",
        "Thank you.",
        "Okay.",
        "Let's do it!",
        "Yes, no.",
        "Yes, don't delete it",
        "He said yes",
    ],
)
def test_nothing_else_does(hear, words, preview):
    for heard in (
        hear(words, preview),
        hear(describe(preview, "en", "will"), preview),
        hear("Yes", preview, doubtful=True),
    ):
        assert not getattr(heard, "approved", False)


def test_destroying_needs_the_word_itself(hear):
    assert [hear("Yes.", DELETE), hear("Yes.", REPLACE), hear("Yes, replace it.", DELETE)] == [
        "delete",
        "replace",
        None,
    ]


def test_revisions_are_shown_again_before_anything_is_approved(hear):
    renamed, replaced = hear("Yes, but call it backoff dot pie.", CREATE), hear("Replace it.", TAKEN)
    assert (renamed.approved, renamed.revised[0].path) == (False, "src/backoff.py")
    assert (replaced.approved, replaced.revised[0].clash) == (False, Clash.REPLACE)
    assert hear("No thanks.", CREATE) == Decision(False)


def test_code_and_marks_are_not_read_aloud():
    reply = (
        "# Steps\n\n1. Open **my_notes.txt**. See [this](https://example.com).\n\n```sh\nrm -r "
        "x\n```\n\n- Call `f(x)` now\n\n```py\nunfinished"
    )
    assert sentences(reply) == ["Steps", "Open my notes dot txt.", "See this.", "Call  now"]


def test_dictation_types_no_control_key():
    assert typeable("rm x\n\tnow\r\x1b[A\u2028é") == "rm x now [A é"
