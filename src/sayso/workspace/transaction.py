"""Applies a turn's changes completely or not at all.

New content is written to a staging folder inside the workspace, and whatever is displaced moves there, so
every step is one atomic rename. Each rename is journalled first. The journal lies in the pending undo record,
and giving that record its final name is the commit. Until then, recovery reverses the renames.
"""

import contextlib
import hashlib
import json
import os
import shutil
from collections.abc import Iterator, Sequence
from pathlib import Path

from filelock import FileLock, Timeout

from sayso.cancel import Cancel
from sayso.errors import SaysoError
from sayso.system import sync
from sayso.workspace.changes import Change, Content, Folder, Move, Put, Remove, Stale
from sayso.workspace.confinement import STAGING_PREFIX, confine
from sayso.workspace.draft import Draft
from sayso.workspace.undo import Record, UndoStore, remove_tree, write_record

BUSY_SECONDS = 60


class Workspace:
    def __init__(self, root: Path, state: Path) -> None:
        self.root = Path(os.path.realpath(root))
        self._stores = state / "undo"
        key = hashlib.sha256(os.fsencode(self.root)).hexdigest()[:16]
        self.undo = UndoStore(self._stores / key)
        self._pending = self.undo.folder / "pending"
        self._journal = self._pending / "journal"
        # Named after the store, so that a Sayso with another state folder never clears it away.
        self._staging = f"{STAGING_PREFIX}-{hashlib.sha256(os.fsencode(self.undo.folder)).hexdigest()[:8]}"
        self._disk = Draft(self.root)

    def open(self) -> None:
        """Make sure that the workspace exists and holds no half-applied turn."""
        if os.path.lexists(self.root) and not self.root.is_dir():
            raise SaysoError(f"The workspace {self.root} is not a folder; choose another.")
        self.root.mkdir(parents=True, exist_ok=True)
        if self._pending.exists() or self._disk.exists(self._staging):
            with _locked(self.undo):
                self._recover()

    def prune_undo(self) -> None:
        for store in map(UndoStore, self._stores.glob("*")):
            with _locked(store):
                store.prune()

    def purge_undo(self) -> None:
        """Forget the undo data of every workspace."""
        for store in map(UndoStore, self._stores.glob("*")):
            with _locked(store):
                for record_id in store.ids():
                    store.forget(record_id)

    def apply(self, changes: Sequence[Change], cancel: Cancel, undone: Sequence[Record] = ()) -> str:
        """Returns the id of the undo record. `undone` are the records that `changes` reverse."""
        self._stores.mkdir(mode=0o700, parents=True, exist_ok=True)
        with _locked(self.undo):
            self._recover()
            try:
                self._pending.mkdir()
                self._make_staging()
                inverse = [self._apply(change, number, cancel) for number, change in enumerate(changes)]
                write_record(self._pending, inverse[::-1], is_undo=any(not record.is_undo for record in undone))
                record_id = self.undo.new_id()
                self._pending.rename(self.undo.folder / record_id)
            except BaseException:
                self._recover()
                raise
            # The turn is committed; a failure to tidy up must not report it as failed.
            with contextlib.suppress(OSError):
                sync(self.undo.folder)
                for record in undone:
                    self.undo.forget(record.id)
                self._recover()
                self.undo.prune()
            return record_id

    def _make_staging(self) -> None:
        try:
            (self.root / self._staging).mkdir()
        except OSError as error:
            error.filename = str(self.root)
            raise

    def _apply(self, change: Change, number: int, cancel: Cancel) -> Change:
        """Returns the change that reverses it."""
        cancel.check()
        for path in (change.path, change.source) if isinstance(change, Move) else (change.path,):
            if confine(self.root, path, follow=False) != path:
                raise Stale(path)
        if isinstance(change, Move):
            if not self._disk.exists(change.source):
                raise Stale(change.source)
            self._rename(change.source, change.path)
            return Move(change.source, change.path)

        new, old, saved = (
            f"{self._staging}/new-{number}",
            f"{self._staging}/old-{number}",
            self._pending / str(number),
        )
        written = None
        if isinstance(change, Put):
            _write(self.root / new, change.content, cancel, like=self.root / change.path)
            written = self._disk.fingerprint(new)
        if change.expected is not None:
            # Otherwise a file that is known to be stale would vanish for a moment, and others could take it for gone.
            rewrites = isinstance(change, Put) and isinstance(change.content, bytes)
            if not self._disk.exists(change.path) or (
                rewrites and self._disk.fingerprint(change.path) != change.expected
            ):
                raise Stale(change.path)
            # Checked after the rename, when nothing else can still open the file by its name.
            self._rename(change.path, old)
            if self._disk.fingerprint(old) != change.expected:
                raise Stale(change.path)
            _write(saved, self.root / old, cancel)
        if written:
            self._rename(new, change.path, written)
        return Remove(change.path, written) if change.expected is None else Put(change.path, saved, written)

    def _rename(self, source: str, target: str, written: str | None = None) -> None:
        if self._disk.exists(target) or not (self.root / target).parent.is_dir():
            raise Stale(target)
        with self._journal.open("ab") as journal:
            journal.write(json.dumps([source, target, written]).encode() + b"\n")
            journal.flush()
            os.fsync(journal.fileno())
        sync(self._pending)
        try:
            os.rename(self.root / source, self.root / target)
        except OSError as error:
            error.filename = target if written else source
            raise
        sync((self.root / target).parent)

    def _recover(self) -> None:
        """Reverse the journal, last line first. Shortening it as it goes makes this safe to interrupt too."""
        lines = self._journal.read_bytes().splitlines(keepends=True) if self._journal.exists() else []
        while lines:
            if (line := lines.pop()).endswith(b"\n"):
                self._reverse(*json.loads(line))
            os.truncate(self._journal, sum(map(len, lines)))
        remove_tree(self.root / self._staging)
        remove_tree(self._pending)

    def _reverse(self, source: str, target: str, written: str | None) -> None:
        """Whatever the user saved between the crash and now stays where it is."""
        if not self._disk.exists(target):
            return
        if target.startswith(self._staging):
            source = self._disk.free_name(source)
        elif self._disk.exists(source) or (written and self._disk.fingerprint(target) != written):
            return
        (self.root / source).parent.mkdir(parents=True, exist_ok=True)
        os.rename(self.root / target, self.root / source)


@contextlib.contextmanager
def _locked(store: UndoStore) -> Iterator[None]:
    try:
        with FileLock(store.folder / "lock", timeout=BUSY_SECONDS):
            yield
    except Timeout:
        raise SaysoError("Another Sayso is still changing this workspace; try again when it is done.") from None


def _write(target: Path, content: Content, cancel: Cancel, like: Path | None = None) -> None:
    def copy(source: str, destination: str) -> None:
        cancel.check()
        shutil.copy2(source, destination, follow_symlinks=False)

    if content is Folder.EMPTY:
        target.mkdir()
    elif isinstance(content, bytes):
        with target.open("xb") as file:
            if like and like.is_file():
                original = like.stat()
                with contextlib.suppress(PermissionError, AttributeError):
                    shutil.chown(target, original.st_uid, original.st_gid)
                shutil.copymode(like, target)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
    elif content.is_dir() and not content.is_symlink():
        try:
            shutil.copytree(content, target, symlinks=True, copy_function=copy)
        except shutil.Error as error:
            cause = error.args[0][0][2]
            raise SaysoError(f"Sayso could not keep a copy for undo ({cause}), so nothing was changed.") from None
    else:
        copy(str(content), str(target))
        if not target.is_symlink():
            sync(target)
