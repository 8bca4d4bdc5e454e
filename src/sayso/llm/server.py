"""Finding an Ollama server on this machine, or starting one."""

import hashlib
import ipaddress
import os
import socket
import subprocess
import sys
import time
import uuid
from urllib.parse import urlsplit

import httpx
import platformdirs
from filelock import BaseFileLock, FileLock

from sayso import installed
from sayso.errors import SaysoError
from sayso.llm import keeper
from sayso.settings import Settings

USUAL_PORT = 11434
START_SECONDS = 30


def loopback_url(url: str) -> str:
    """`url` in full, if it can only reach this machine. No name is ever resolved."""
    try:
        parts = urlsplit(url if "//" in url else f"http://{url}")
        address = ipaddress.ip_address("127.0.0.1" if parts.hostname == "localhost" else parts.hostname or "")
        if address.is_loopback and parts.scheme == "http":
            host = f"[{address}]" if address.version == 6 else address
            return f"http://{host}:{parts.port or USUAL_PORT}"
    except ValueError:
        pass
    raise SaysoError(f"Sayso only talks to Ollama on this machine; change {url} to http://127.0.0.1:PORT.")


def is_running(url: str) -> bool:
    try:
        return httpx.get(f"{url}/api/version", trust_env=False, verify=False, timeout=2).is_success
    except httpx.HTTPError:
        return False


class Server:
    def __init__(self, settings: Settings, *, own_only: bool = False) -> None:
        self._settings, self._own_only = settings, own_only
        store = hashlib.sha256(os.fsencode(installed.ollama_store(settings))).hexdigest()[:12]
        self._folder = platformdirs.user_cache_path("sayso") / f"ollama-{store}"
        self._membership: BaseFileLock | None = None
        self.started_here = False

    def external_url(self) -> str | None:
        """The server that somebody else runs, if there is one."""
        if self._settings.ollama_url:
            return loopback_url(self._settings.ollama_url)
        usual = f"http://127.0.0.1:{USUAL_PORT}"
        return usual if not self._own_only and is_running(usual) else None

    def url(self) -> str:
        return self.external_url() or self._own_url()

    def _own_url(self) -> str:
        (self._folder / "users").mkdir(mode=0o700, parents=True, exist_ok=True)
        with keeper.joining_lock(self._folder):
            if self._membership is None:
                self._membership = FileLock(self._folder / "users" / uuid.uuid4().hex, thread_local=False)
                self._membership.acquire()
            address = self._folder / "url"
            if address.exists() and (url := address.read_text()) and is_running(loopback_url(url)):
                return url
            address.write_text(url := self._start())
            self.started_here = True
            return url

    def leave(self) -> None:
        if self._membership:
            self._membership.release()
            self._membership = None

    def _start(self) -> str:
        program = installed.ollama_program(self._settings)
        if program is None:
            raise SaysoError("Ollama is not installed; run `sayso setup`.")
        with socket.create_server(("127.0.0.1", 0)) as probe:
            url = f"http://127.0.0.1:{probe.getsockname()[1]}"
        # OLLAMA_DEBUG and its relatives would log prompts, and others would change the address.
        environment = {name: value for name, value in os.environ.items() if not name.startswith("OLLAMA_")} | {
            "OLLAMA_HOST": url,
            "OLLAMA_MODELS": str(installed.ollama_store(self._settings)),
            "OLLAMA_NO_CLOUD": "1",
            keeper.MARK: url,
        }
        quiet = subprocess.DEVNULL
        subprocess.Popen(
            [sys.executable, "-P", "-m", keeper.__name__, program, self._folder],
            env=environment,
            stdin=quiet,
            stdout=quiet,
            stderr=quiet,
            # Out of reach of Ctrl+C, but in this session: Linux compares priorities only within one.
            process_group=0,
        )
        deadline = time.monotonic() + START_SECONDS
        while not is_running(url):
            if time.monotonic() > deadline:
                raise SaysoError(f"Ollama did not start; run `{program} serve` to see why.")
            time.sleep(0.05)
        return url
