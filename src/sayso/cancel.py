"""Stopping slow work from another thread."""

import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager
from typing import TypeVar

T = TypeVar("T")
POLL_SECONDS = 0.02


class Cancelled(BaseException):
    """Not an `Exception`, so that no error handler mistakes Stop for a failure."""


class Cancel:
    """A token that slow work checks. Cancelling a token cancels those made from it."""

    def __init__(self, parent: "Cancel | None" = None) -> None:
        self._parent = parent
        self._cancelled = False

    def cancel(self) -> None:
        self._cancelled = True

    @property
    def cancelled(self) -> bool:
        return self._cancelled or (self._parent is not None and self._parent.cancelled)

    def check(self) -> None:
        if self.cancelled:
            raise Cancelled

    def sleep(self, seconds: float) -> None:
        for _ in range(round(seconds / POLL_SECONDS)):
            self.check()
            time.sleep(POLL_SECONDS)

    @contextmanager
    def holding(self, lock: threading.Lock) -> Iterator[None]:
        while not lock.acquire(timeout=POLL_SECONDS):
            self.check()
        try:
            yield
        finally:
            lock.release()

    def result(self, future: Future[T]) -> T:
        """Wait for `future`, unless cancelled first."""
        self.check()
        while not wait([future], POLL_SECONDS).done:
            self.check()
        return future.result()


def in_thread(work: Callable[[], T]) -> Future[T]:
    """Run `work` in a thread that, unlike an executor's, never holds up quitting."""
    future: Future[T] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return future
