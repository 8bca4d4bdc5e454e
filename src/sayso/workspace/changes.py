"""The three things that can happen to a path. Paths are relative to the workspace.

`expected` is the fingerprint of what the path held when the change was proposed, or None for nothing.
"""

from dataclasses import dataclass
from enum import Enum
from pathlib import Path

from sayso.errors import SaysoError


class Folder(Enum):
    EMPTY = "an empty folder"


Content = bytes | Folder | Path
"""A file's bytes, a new folder, or a copy of something on disk."""


@dataclass(frozen=True)
class Put:
    path: str
    content: Content
    expected: str | None


@dataclass(frozen=True)
class Remove:
    path: str
    expected: str | None


@dataclass(frozen=True)
class Move:
    path: str
    source: str


Change = Put | Remove | Move


class Stale(SaysoError):
    def __init__(self, path: str) -> None:
        super().__init__(f"{path} changed after the preview, so nothing was done; ask again.")
        self.path = path
