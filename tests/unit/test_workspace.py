import contextlib
import errno
import os
import random
import signal
import sys
import tempfile
import time
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from trees import plant, snapshot

from sayso.cancel import Cancel
from sayso.errors import Refused, SaysoError
from sayso.tools.offers import Action, Clash, Offer, stage
from sayso.workspace import draft as draft_module
from sayso.workspace import undo
from sayso.workspace.changes import Stale
from sayso.workspace.confinement import confine
from sayso.workspace.draft import Draft
from sayso.workspace.index import FileIndex
from sayso.workspace.transaction import Workspace

TREE = {"a.txt": "one\r\n", "b.txt": b"caf\xe9\n", "d/a.txt": "two\n", "d/e/b.txt": "three"}
paths = st.lists(st.sampled_from(["a.txt", "b.txt", "d", "e", "link"]), min_size=1, max_size=3).map("/".join)
offers = st.builds(
    Offer,
    st.sampled_from([Action.CREATE, Action.FOLDER, Action.CHANGE, Action.MOVE, Action.DELETE]),
    paths,
    st.text("xy\n", max_size=5),
    paths,
    st.sampled_from(Clash),
)


def open_workspace(base):
    workspace = Workspace(base / "workspace", base / "state")
    workspace.open()
    return workspace


def apply(workspace, *offers):
    draft = Draft(workspace.root)
    for offer in offers:
        stage(offer, draft)
    return workspace.apply(draft.changes, Cancel())


def undo_last(workspace):
    record, draft = next(workspace.undo.undoable()), Draft(workspace.root)
    kept = record.stage(draft)
    workspace.apply(draft.changes, Cancel(), [record])
    return kept


@pytest.fixture
def workspace(tmp_path, root):
    plant(root, TREE)
    return open_workspace(tmp_path)


BIG_TURN = (
    Offer(Action.CHANGE, "a.txt", "new\n"),
    Offer(Action.CREATE, "x/y/z.txt", "deep\n"),
    Offer(Action.MOVE, "x/b.txt", source="b.txt"),
    Offer(Action.DELETE, "d"),
    Offer(Action.CHANGE, "x/y/z.txt", "deeper\n"),
)


@settings(max_examples=120)
@given(st.lists(st.lists(offers, min_size=1, max_size=6), min_size=1, max_size=5))
def test_any_turns_undo_to_the_same_bytes(turns):
    with tempfile.TemporaryDirectory() as scratch:
        workspace = open_workspace(Path(scratch))
        plant(workspace.root, TREE)
        (workspace.root / "a.txt").chmod(0o751)
        (workspace.root / "d/link").symlink_to("a.txt")
        trees = []
        for turn in turns:
            draft, before = Draft(workspace.root), snapshot(workspace.root)
            for offer in turn:
                count = len(draft.changes)
                try:
                    stage(offer, draft)
                except SaysoError:
                    del draft.changes[count:]
            try:
                workspace.apply(draft.changes, Cancel())
                trees.append(before)
            except SaysoError:
                assert snapshot(workspace.root) == before
        for before in reversed(trees):
            assert undo_last(open_workspace(Path(scratch))) == []
            assert snapshot(workspace.root) == before


SPELLINGS = [
    "..",
    ".",
    "",
    "d",
    "out",
    "in",
    "loop",
    "dangling",
    "~",
    "C:",
    "secret.txt",
    "outside",
    "workspace",
    "..\\",
    "\0",
]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(SPELLINGS), min_size=1, max_size=5), st.booleans(), offers)
def test_no_path_leaves_the_workspace(parts, absolute, offer):
    with tempfile.TemporaryDirectory() as scratch:
        base = Path(scratch, "one/two/three/four/five")
        workspace = open_workspace(base)
        plant(base, {"outside/secret.txt": "secret", "workspace/a.txt": "a", "workspace/d/a.txt": "a"})
        for name, target in {
            "out": "../outside",
            "in": "d",
            "loop": "loop",
            "dangling": "../outside/new",
            "d/out": base,
        }.items():
            (workspace.root / name).symlink_to(target)

        def beyond():
            return {
                name: held
                for name, held in snapshot(scratch).items()
                if not (Path(scratch) / name).is_relative_to(workspace.root) and "state" not in name
            }

        before, path = beyond(), f"{base}/" * absolute + "/".join(parts)
        with contextlib.suppress(SaysoError):
            assert Path(os.path.realpath(workspace.root / confine(workspace.root, path))).is_relative_to(workspace.root)
        for target, source in ((path, "a.txt"), ("taken", path)):
            with contextlib.suppress(SaysoError):
                apply(workspace, Offer(offer.action, target, "x", source, offer.clash))
        assert beyond() == before


def test_a_link_made_after_the_preview_is_not_followed(workspace, root, tmp_path):
    draft = Draft(root)
    stage(Offer(Action.CREATE, "d/e/new.txt", "x"), draft)
    (root / "d/e").rename(tmp_path / "elsewhere")
    (root / "d/e").symlink_to(tmp_path / "elsewhere")
    with pytest.raises(Refused):
        workspace.apply(draft.changes, Cancel())
    assert not (tmp_path / "elsewhere/new.txt").exists()


def die_after(calls, work):
    """Run `work` in a child that is killed at its nth call into C; true if it got that far."""
    if (child := os.fork()) == 0:
        left = [calls]

        def count(frame, event, argument):
            left[0] -= event == "c_return" and getattr(argument, "__module__", "") in ("posix", "io", None)
            if left[0] == 0:
                os.kill(os.getpid(), signal.SIGKILL)

        sys.setprofile(count)
        try:
            work()
        finally:
            os._exit(0)
    return os.waitpid(child, 0)[1] != 0


@pytest.mark.filterwarnings("ignore:.*fork")
def test_killed_at_200_points_leaves_the_old_tree_or_the_new(tmp_path):
    def fresh(name):
        plant(tmp_path / name / "workspace", TREE)
        workspace = open_workspace(tmp_path / name)
        draft = Draft(workspace.root)
        for offer in BIG_TURN:
            stage(offer, draft)
        return workspace, lambda: workspace.apply(draft.changes, Cancel())

    workspace, work = fresh("whole")
    old = snapshot(workspace.root)
    work()
    new, span = snapshot(workspace.root), 256
    while die_after(span, fresh(f"probe{span}")[1]):
        span = span * 3 // 2
    chance, outcomes, attempt = random.Random(0), [], 0
    while len(outcomes) < 200:
        workspace, work = fresh(str(attempt := attempt + 1))
        if die_after(chance.randrange(1, span), work):
            die_after(chance.randrange(1, span // 4), workspace.open)  # recovery can be killed too
            workspace.open()
            outcomes.append(snapshot(workspace.root) == new)
            if outcomes[-1]:
                undo_last(workspace)
            assert snapshot(workspace.root) == old
    assert True in outcomes
    assert False in outcomes


def test_a_full_disk_at_any_point_changes_nothing(workspace, root, monkeypatch):
    before, fsync = snapshot(root), os.fsync
    for allowed in range(100):
        calls = iter(range(allowed))

        def filling(descriptor, calls=calls):
            if next(calls, None) is None:
                raise OSError(errno.ENOSPC, "No space left on device")
            fsync(descriptor)

        monkeypatch.setattr(os, "fsync", filling)
        try:
            apply(workspace, *BIG_TURN)
            break
        except OSError:
            assert snapshot(root) == before
    assert allowed > 10
    assert (root / "x/y/z.txt").read_text() == "deeper\n"


def test_recovery_keeps_what_was_saved_after_the_crash(workspace, root, monkeypatch):
    with monkeypatch.context() as crash:
        crash.setattr(Workspace, "_recover", lambda self: None)
        crash.setattr("sayso.workspace.transaction.write_record", lambda *_, **__: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            apply(workspace, Offer(Action.CHANGE, "a.txt", "new\n"))
    (root / "a.txt").write_text("mine")
    workspace.open()
    assert (root / "a.txt").read_text() == "mine"
    assert (root / "a_2.txt").read_bytes() == b"one\r\n"


@pytest.mark.parametrize("touched", ["a.txt", "d/e/added.txt", "x/y/z.txt"])
def test_a_target_that_changed_after_the_preview_stops_the_whole_turn(workspace, root, touched):
    draft = Draft(root)
    for offer in BIG_TURN:
        stage(offer, draft)
    plant(root, {touched: "mine"})
    before = snapshot(root)
    with pytest.raises(Stale):
        workspace.apply(draft.changes, Cancel())
    assert snapshot(root) == before


def test_undo_keeps_edits_made_since(workspace, root):
    apply(workspace, Offer(Action.CHANGE, "a.txt", "new\n"), Offer(Action.CREATE, "n/new.txt", "x"))
    plant(root, {"a.txt": "mine", "n/new.txt": "mine too"})
    assert set(undo_last(workspace)) == {"a.txt", "n/new.txt", "n"}
    assert [(root / name).read_bytes() for name in ("a.txt", "n/new.txt", "a_2.txt")] == [
        b"mine",
        b"mine too",
        b"one\r\n",
    ]


def test_undo_data_is_bounded_in_count_and_age(workspace, monkeypatch):
    monkeypatch.setattr(undo, "KEPT_TURNS", 2)
    ids = [apply(workspace, Offer(Action.CREATE, "n.txt", "")) for _ in range(3)]
    assert workspace.undo.ids() == ids[:0:-1]
    later = time.time_ns() + (undo.KEPT_DAYS + 1) * 86_400 * 10**9
    monkeypatch.setattr(time, "time_ns", lambda: later)
    workspace.prune_undo()
    assert workspace.undo.ids() == []


def test_what_is_too_large_to_undo_is_not_deleted(root):
    with (root / "huge.bin").open("wb") as file:
        file.truncate(draft_module.LARGEST_UNDOABLE_BYTES + 1)
    with pytest.raises(SaysoError, match="too large to undo"):
        stage(Offer(Action.DELETE, "huge.bin"), Draft(root))


def test_an_undo_leaves_a_file_that_has_grown_huge_without_reading_it(workspace, root, monkeypatch):
    apply(workspace, Offer(Action.CREATE, "run.log", "started"))
    with (root / "run.log").open("ab") as file:
        file.truncate(draft_module.LARGEST_UNDOABLE_BYTES + 1)
    monkeypatch.delattr(draft_module.hashlib, "file_digest")
    draft = Draft(root)
    assert next(workspace.undo.undoable()).stage(draft) == ["run.log"]
    assert draft.changes == []


def test_the_index_follows_the_disk(workspace, root):
    index = FileIndex(root)
    index.refresh()
    assert sorted(index.named("B")) == ["b.txt", "d/e/b.txt"]
    apply(workspace, Offer(Action.DELETE, "d"), Offer(Action.CREATE, "tripPlan_2.md", ""))
    index.refresh()
    assert index.named("b") == ["b.txt"]
    assert index.containing(["trip", ".md"]) == {"tripPlan_2.md"}
