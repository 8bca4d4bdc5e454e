"""The history database."""

import json
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from sayso.errors import SaysoError
from sayso.events import Finished
from sayso.history.conversation import Conversation

STORED_REPLY_CHARACTERS = 20_000
# Only ever appended to; a database's `user_version` counts those that it has had.
MIGRATIONS = (
    (
        """CREATE TABLE turns (
            id INTEGER PRIMARY KEY AUTOINCREMENT, workspace TEXT NOT NULL, time REAL NOT NULL,
            transcript TEXT NOT NULL, status TEXT NOT NULL, reply TEXT NOT NULL, undo_id TEXT)""",
        "CREATE TABLE conversations (workspace TEXT PRIMARY KEY, state TEXT NOT NULL)",
    ),
)


@dataclass(frozen=True)
class Entry:
    id: int
    time: float
    transcript: str
    status: str
    reply: str
    undo_id: str | None


class History:
    """One workspace's turns. Turned off, it stores nothing and keeps the conversation in memory."""

    def __init__(self, state: Path, workspace: Path, *, enabled: bool) -> None:
        self._file = state / "history.db"
        self._workspace = str(workspace)
        self._enabled = enabled
        self._unstored = Conversation()

    def conversation(self) -> Conversation:
        if not self._enabled:
            return replace(self._unstored)
        with self._open() as database:
            row = database.execute("SELECT state FROM conversations WHERE workspace = ?", [self._workspace]).fetchone()
            return Conversation(**json.loads(row[0])) if row else Conversation()

    def record(self, turn: Finished, conversation: Conversation) -> None:
        if not self._enabled:
            self._unstored = conversation
            return
        reply = turn.reply[:STORED_REPLY_CHARACTERS].encode(errors="replace").decode()
        with self._open() as database:
            database.execute(
                "INSERT INTO turns VALUES (NULL, ?, ?, ?, ?, ?, ?)",
                [self._workspace, time.time(), turn.transcript, turn.status, reply, turn.undo_id],
            )
            database.execute(
                "REPLACE INTO conversations VALUES (?, ?)",
                [self._workspace, json.dumps(asdict(conversation))],
            )

    def search(self, text: str = "", limit: int = 50) -> list[Entry]:
        """Newest first."""
        if not self._file.exists():
            return []
        with self._open() as database:
            database.create_function("folded", 1, str.casefold)
            rows = database.execute(
                "SELECT id, time, transcript, status, reply, undo_id FROM turns"
                " WHERE workspace = ? AND instr(folded(transcript || ' ' || reply), ?) ORDER BY id DESC LIMIT ?",
                [self._workspace, text.casefold(), limit],
            )
            return [Entry(*row) for row in rows]

    def undo_id_of(self, turn_id: int) -> str | None:
        with self._open() as database:
            query = "SELECT undo_id FROM turns WHERE id = ? AND workspace = ?"
            row = database.execute(query, [turn_id, self._workspace]).fetchone()
            return str(row[0]) if row and row[0] else None

    def delete(self) -> None:
        """Every workspace's history. SQLite overwrites the rows, then the files go."""
        self._unstored = Conversation()
        if self._file.exists():
            with suppress(SaysoError), self._open() as database:
                database.execute("DELETE FROM turns")
                database.execute("DELETE FROM conversations")
        for file in self._file.parent.glob("history*.db*"):
            file.unlink()

    @contextmanager
    def _open(self) -> Iterator[sqlite3.Connection]:
        self._file.touch(mode=0o600)
        try:
            with closing(sqlite3.connect(self._file, timeout=10)) as database, database:
                database.execute("PRAGMA secure_delete = ON")
                self._migrate(database)
                yield database
        except sqlite3.OperationalError as error:
            raise SaysoError(
                f"The history could not be used ({error}); check the disk that holds {self._file}."
            ) from None
        except (sqlite3.DatabaseError, json.JSONDecodeError):
            kept = self._file.rename(self._file.with_name(f"history-damaged-{time.time_ns()}.db"))
            raise SaysoError(
                f"The history was damaged, so Sayso kept it as {kept} and began a new one; ask again."
            ) from None

    def _migrate(self, database: sqlite3.Connection) -> None:
        if database.execute("PRAGMA user_version").fetchone()[0] == len(MIGRATIONS):
            return
        database.execute("BEGIN IMMEDIATE")
        version = database.execute("PRAGMA user_version").fetchone()[0]
        if version > len(MIGRATIONS):
            raise SaysoError("A newer Sayso wrote this history; upgrade Sayso, or turn history off.")
        for migration in MIGRATIONS[version:]:
            for statement in migration:
                database.execute(statement)
        database.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")
        database.commit()
