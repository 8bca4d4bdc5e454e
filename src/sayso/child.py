"""An object that lives in a supervised child process.

Native inference cannot be interrupted, can crash, and keeps its memory. A child can be killed, and the next
call starts a new one.
"""

import contextlib
import os
import pickle
import pkgutil
import signal
import subprocess
import sys
import threading
from typing import Any

from sayso.cancel import Cancel, Cancelled, in_thread
from sayso.errors import SaysoError, explain

HUNG_SECONDS = 180
# Abandoned work that ends this soon is cheaper to wait for than to load the model again.
GRACE_SECONDS = 1.5


class ChildCrashed(SaysoError):
    pass


class Child:
    def __init__(self, what: str, factory: str, *arguments: object) -> None:
        """`factory` is "module:Class"; the child builds it from `arguments`."""
        self._what = what
        self._factory = factory
        self._arguments = arguments
        self._process: subprocess.Popen[bytes] | None = None
        self._one_at_a_time = threading.Lock()

    def call(self, cancel: Cancel, method: str, *arguments: object) -> Any:
        working = threading.Event()

        def exchange() -> Any:
            with self._one_at_a_time:
                cancel.check()
                process = self._running()
                cancel.check()
                working.set()
                try:
                    return self._ask(process, (method, arguments))
                finally:
                    working.clear()

        try:
            return cancel.result(in_thread(exchange))
        except Cancelled:
            timer = threading.Timer(GRACE_SECONDS, lambda: self.stop() if working.is_set() else None)
            timer.daemon = True
            timer.start()
            raise

    def stop(self) -> None:
        if process := self._process:
            process.kill()
            process.wait()

    def _running(self) -> subprocess.Popen[bytes]:
        if self._process is None or self._process.poll() is not None:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", __name__],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                # numpy's spare threads spin for a tenth of a second after a product, on cores that the model needs.
                env={**os.environ, "HF_HUB_OFFLINE": "1", "OPENBLAS_NUM_THREADS": "1"},
            )
            try:
                self._ask(self._process, (self._factory, self._arguments))
            except SaysoError:
                self.stop()
                raise
        return self._process

    def _ask(self, process: subprocess.Popen[bytes], request: object) -> Any:
        assert process.stdin and process.stdout
        watchdog = threading.Timer(HUNG_SECONDS, process.kill)
        watchdog.daemon = True
        watchdog.start()
        try:
            pickle.dump(request, process.stdin)
            process.stdin.flush()
            answer = pickle.load(process.stdout)
        except (EOFError, OSError, pickle.UnpicklingError):
            self.stop()
            with contextlib.suppress(OSError):
                process.stdin.close()
            raise ChildCrashed(f"{self._what} stopped unexpectedly; try again and it will restart.") from None
        finally:
            watchdog.cancel()
        if isinstance(answer, SaysoError):
            raise answer
        return answer


def _serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Native libraries print to stdout, which would garble the answers.
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    served = None
    with contextlib.suppress(EOFError):
        while True:
            name, arguments = pickle.load(sys.stdin.buffer)
            answer: object = None
            try:
                if served is None:
                    served = pkgutil.resolve_name(name)(*arguments)
                else:
                    answer = getattr(served, name)(*arguments)
            except Exception as error:
                answer = error if isinstance(error, SaysoError) else SaysoError(explain(error))
            pickle.dump(answer, answers)
            answers.flush()


if __name__ == "__main__":
    _serve()
