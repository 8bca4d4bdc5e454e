"""The workspace as it would be after some proposed changes. Nothing here writes."""

import hashlib
import itertools
import os
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from sayso.cancel import Cancel
from sayso.errors import SaysoError
from sayso.workspace.changes import Change, Content, Folder, Move, Put, Remove

MEGABYTE = 1_000_000
# Whatever is deleted or replaced is first copied for undo.
LARGEST_UNDOABLE_BYTES = 1000 * MEGABYTE


def is_within(path: str, folder: str) -> bool:
    return path == folder or path.startswith(f"{folder}/")


def join(folder: str, name: str) -> str:
    return f"{folder}/{name}" if folder else name


def parent_of(path: str) -> str:
    return path.rpartition("/")[0]


def name_of(path: str) -> str:
    return path.rpartition("/")[2]


def suffix_of(path: str) -> str:
    return PurePosixPath(path).suffix.lower()


class Draft:
    def __init__(self, root: Path, cancel: Cancel | None = None) -> None:
        self.root = root
        self.changes: list[Change] = []
        self._cancel = cancel or Cancel()

    def copy(self) -> "Draft":
        twin = Draft(self.root, self._cancel)
        twin.changes = list(self.changes)
        return twin

    def locate(self, path: str) -> Content | None:
        """What `path` would hold."""
        base = self.root
        for change in reversed(self.changes):
            if is_within(path, change.path):
                rest = path[len(change.path) :]
                if isinstance(change, Move):
                    path = change.source + rest
                elif isinstance(change, Remove):
                    return None
                elif isinstance(change.content, Path):
                    base, path = change.content, rest.lstrip("/")
                    break
                else:
                    return None if rest else change.content
            elif isinstance(change, Move) and is_within(path, change.source):
                return None
        return base / path if os.path.lexists(base / path) else None

    def exists(self, path: str) -> bool:
        return self.locate(path) is not None

    def is_folder(self, path: str) -> bool:
        found = self.locate(path)
        return found is Folder.EMPTY or (
            isinstance(found, Path) and found.is_dir() and not (path and found.is_symlink())
        )

    def children(self, folder: str) -> list[str]:
        found = self.locate(folder)
        names = set(os.listdir(found) if isinstance(found, Path) else [])
        proposed = {name_of(change.path) for change in self.changes}
        proposed |= {name_of(change.source) for change in self.changes if isinstance(change, Move)}
        names = (names - proposed) | {name for name in proposed if self.exists(join(folder, name))}
        return [join(folder, name) for name in sorted(names, key=lambda name: (name.casefold(), name))]

    def walk(self, path: str) -> Iterator[str]:
        """`path` and everything in it, without following links."""
        self._cancel.check()
        yield path
        for child in self.children(path) if self.is_folder(path) else []:
            yield from self.walk(child)

    def size(self, path: str) -> int:
        found = self.locate(path)
        return found.lstat().st_size if isinstance(found, Path) else len(found) if isinstance(found, bytes) else 0

    def read(self, path: str, most_bytes: int) -> bytes:
        found = self.locate(path)
        if found is None:
            raise SaysoError(f"There is no {path} in the workspace; check the name.")
        if found is Folder.EMPTY or (isinstance(found, Path) and not found.is_file()):
            raise SaysoError(f"{path or 'The workspace'} is not a file; name a file instead.")
        if self.size(path) > most_bytes:
            raise SaysoError(f"{path} is over {most_bytes // MEGABYTE} MB, the most Sayso reads; split it first.")
        return found if isinstance(found, bytes) else found.read_bytes()

    def fingerprint(self, path: str) -> str | None:
        """Changes whenever the content does, a folder's included."""
        if not self.exists(path):
            return None
        digest = hashlib.sha256()
        for entry in self.walk(path):
            digest.update(os.fsencode(entry[len(path) :]) + b"\0" + self._digest(entry))
        return digest.hexdigest()

    def free_name(self, path: str) -> str:
        """`path`, or the first of "name_2.txt", "name_3.txt" that is not taken. Python can still import those."""
        suffix = "" if self.is_folder(path) else PurePosixPath(path).suffix
        numbered = (f"{path.removesuffix(suffix)}_{number}{suffix}" for number in itertools.count(2))
        return next(name for name in itertools.chain([path], numbered) if not self.exists(name))

    def put(self, path: str, content: Content) -> None:
        self._make_parents(path)
        self.changes.append(Put(path, content, self._fingerprint_for_undo(path)))

    def remove(self, path: str) -> None:
        self.changes.append(Remove(path, self._fingerprint_for_undo(path)))

    def move(self, source: str, path: str) -> None:
        if is_within(path, source):
            raise SaysoError(f"{source} cannot be moved into itself; choose another place.")
        self._make_parents(path)
        self.changes.append(Move(path, source))

    def _make_parents(self, path: str) -> None:
        folder = parent_of(path)
        if folder and not self.is_folder(folder):
            if self.exists(folder):
                raise SaysoError(f"{folder} is a file, so nothing can go inside it; choose another place.")
            self.put(folder, Folder.EMPTY)

    def _fingerprint_for_undo(self, path: str) -> str | None:
        if not path:
            raise SaysoError("Sayso does not delete or replace the workspace itself; name something in it.")
        if any(total > LARGEST_UNDOABLE_BYTES for total in itertools.accumulate(map(self.size, self.walk(path)))):
            limit = LARGEST_UNDOABLE_BYTES // MEGABYTE
            raise SaysoError(f"{path} is over {limit} MB, too large to undo; use your file manager for it.")
        return self.fingerprint(path)

    def _digest(self, path: str) -> bytes:
        found = self.locate(path)
        if isinstance(found, bytes):
            return hashlib.sha256(found).digest()
        if isinstance(found, Path) and found.is_symlink():
            return b"link" + os.fsencode(os.readlink(found))
        if self.size(path) > LARGEST_UNDOABLE_BYTES:
            return b"too large"  # no change can expect or displace it, so reading it would only delay the refusal
        if isinstance(found, Path) and found.is_file():
            with found.open("rb") as file:
                return hashlib.file_digest(file, "sha256").digest()
        return b"folder"
