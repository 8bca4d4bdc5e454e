"""Runs Sayso's own Ollama for as long as any Sayso process is using it.

Each user holds a lock on a file in the `users` folder. The system drops that lock however the user ends, so
the server never outlives the last one, and the app and the command line can share it.
"""

import contextlib
import os
import sys
import time
from pathlib import Path

import psutil
from filelock import FileLock, Timeout

from sayso.system import start_bound_to_this_process, yield_to_the_desktop

CHECK_SECONDS = 1.5
MARK = "SAYSO_KEPT_SERVER"


def joining_lock(folder: Path) -> FileLock:
    """Held to join or to shut down, so that nobody joins a server that is ending."""
    return FileLock(folder / "joining.lock")


def _in_use(folder: Path) -> bool:
    for user in (folder / "users").iterdir():
        try:
            with FileLock(user, timeout=0):
                pass
        except Timeout:
            return True
        user.unlink(missing_ok=True)
    return False


def _keep(program: str, folder: Path) -> None:
    yield_to_the_desktop()
    server = start_bound_to_this_process([program, "serve"], dict(os.environ))
    try:
        while server.poll() is None:
            time.sleep(CHECK_SECONDS)
            with joining_lock(folder):
                if not _in_use(folder):
                    (folder / "url").unlink(missing_ok=True)
                    return
    finally:
        _kill_server_and_runners()


def _kill_server_and_runners() -> None:
    """A runner outlives a server that was killed, so each is found by the mark that it inherited."""
    for process in psutil.process_iter(["name"]):
        with contextlib.suppress(psutil.Error):
            if "ollama" in process.info["name"] and process.environ().get(MARK) == os.environ[MARK]:
                process.kill()


if __name__ == "__main__":
    _keep(sys.argv[1], Path(sys.argv[2]))
