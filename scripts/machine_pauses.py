"""Notes when a core runs nothing at all, as when a virtual machine's host takes it away. Linux only.

A bare process on each core sleeps in short steps. Time that it spends waiting behind other processes is not a pause.
"""

import os
import subprocess
import sys
import time
from pathlib import Path

STEP_SECONDS = 0.005
SHORTEST_PAUSE_SECONDS = 0.02


class MachinePauses:
    def __init__(self) -> None:
        self._watchers = [
            subprocess.Popen([sys.executable, "-S", __file__, str(core)], stdout=subprocess.PIPE, text=True)
            for core in os.sched_getaffinity(0)
        ]

    def finish(self) -> list[tuple[float, float]]:
        """The start and end of each pause, by `time.perf_counter`."""
        for watcher in self._watchers:
            watcher.kill()
        lines = [line.split() for watcher in self._watchers for line in watcher.communicate()[0].splitlines()]
        return [(float(start), float(end)) for start, end in lines]


def _seconds_queued() -> float:
    return int(Path("/proc/self/schedstat").read_text().split()[1]) / 1e9


def _watch(core: int) -> None:
    os.sched_setaffinity(0, {core})
    parent, due, queued = os.getppid(), time.perf_counter(), _seconds_queued()
    while os.getppid() == parent:
        time.sleep(STEP_SECONDS)
        now, queued, before = time.perf_counter(), _seconds_queued(), queued
        if (end := now - (queued - before)) - due > SHORTEST_PAUSE_SECONDS:
            print(due, end, flush=True)
        due = now + STEP_SECONDS


if __name__ == "__main__":
    _watch(int(sys.argv[1]))
