"""The undo store: for each applied turn, the changes that reverse it and whatever it displaced."""

import json
import os
import shutil
import time
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from pathlib import Path

from sayso.errors import SaysoError
from sayso.workspace.changes import Change, Move, Put, Remove
from sayso.workspace.confinement import confine
from sayso.workspace.draft import LARGEST_UNDOABLE_BYTES, Draft

FORMAT_VERSION = 1
KEPT_DAYS = 30
KEPT_TURNS = 200
KEPT_BYTES = 2 * LARGEST_UNDOABLE_BYTES
RECORD_FILE = "record.json"
_KINDS: dict[str, type[Change]] = {"put": Put, "remove": Remove, "move": Move}


@dataclass(frozen=True)
class Record:
    id: str
    inverse: list[Change]
    is_undo: bool
    """It reversed another turn, so "undo" passes over it on the way further back."""

    def stage(self, draft: Draft) -> list[str]:
        """Add the reversal to `draft`, and return the paths left as they are because they changed since."""
        kept = []
        for change in self.inverse:
            path = confine(draft.root, change.path, follow=False)
            if isinstance(change, Move):
                if draft.exists(source := confine(draft.root, change.source, follow=False)):
                    draft.move(source, draft.free_name(path))
                continue
            edited = draft.fingerprint(path) not in (change.expected, None)
            if edited:
                kept.append(path)
            if isinstance(change, Put):
                draft.put(draft.free_name(path) if edited else path, change.content)
            elif draft.exists(path) and not edited:
                draft.remove(path)
        return kept


def write_record(folder: Path, inverse: list[Change], *, is_undo: bool) -> None:
    names = {kind: name for name, kind in _KINDS.items()}
    record = {
        "version": FORMAT_VERSION,
        "is_undo": is_undo,
        "bytes": sum(path.lstat().st_size for path in folder.rglob("*")),
        "inverse": [{"kind": names[type(change)], **asdict(change)} for change in inverse],
    }
    with (folder / RECORD_FILE).open("w", encoding="utf-8") as file:
        json.dump(record, file, default=lambda saved: saved.name)
        file.flush()
        os.fsync(file.fileno())


def remove_tree(folder: Path) -> None:
    """Also where a deleted folder was read-only."""
    for parent, children, files in os.walk(folder):
        for name in children + (files if os.name == "nt" else []):
            if not (path := Path(parent, name)).is_symlink():
                path.chmod(0o700)
    shutil.rmtree(folder, ignore_errors=True)


class UndoStore:
    """One workspace's records, each in a folder named by the time it was made."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def ids(self) -> list[str]:
        """Newest first."""
        return sorted((path.parent.name for path in self.folder.glob(f"[0-9]*/{RECORD_FILE}")), reverse=True)

    def new_id(self) -> str:
        return str(max([time.time_ns(), *(int(newest) + 1 for newest in self.ids()[:1])]))

    def get(self, record_id: str) -> Record | None:
        if record_id not in self.ids():
            return None
        folder = self.folder / record_id
        try:
            stored = json.loads((folder / RECORD_FILE).read_bytes())
            if stored["version"] > FORMAT_VERSION:
                raise SaysoError("A newer Sayso made that change; upgrade Sayso to undo it.")
            for change in stored["inverse"]:
                if "content" in change:
                    change["content"] = folder / change["content"]
            inverse = [_KINDS[change.pop("kind")](**change) for change in stored["inverse"]]
            return Record(record_id, inverse, stored["is_undo"])
        except (ValueError, KeyError, TypeError):
            raise SaysoError(f"That turn's undo data is damaged; look in {folder} for the old files.") from None

    def undoable(self) -> Iterator[Record]:
        return (record for record in map(self.get, self.ids()) if record and not record.is_undo)

    def forget(self, record_id: str) -> None:
        (self.folder / record_id / RECORD_FILE).unlink(missing_ok=True)
        remove_tree(self.folder / record_id)

    def prune(self) -> None:
        oldest, total = time.time_ns() - KEPT_DAYS * 86_400 * 10**9, 0
        for place, folder in enumerate(sorted(self.folder.glob("[0-9]*"), reverse=True)):
            try:
                total += json.loads((folder / RECORD_FILE).read_bytes())["bytes"]
            except FileNotFoundError:
                self.forget(folder.name)
            except (ValueError, KeyError):
                pass
            if int(folder.name) < oldest or place >= KEPT_TURNS or (place and total > KEPT_BYTES):
                self.forget(folder.name)
