"""Ending a step that uses too much time, disk or threads, however busy the machine is.

A step is charged for the processor time it uses and for the time it sleeps, but not for the time it
waits its turn. So a loaded machine gives the same scores as an idle one.
"""

import os
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import psutil

from autograder.course import MB, Limits
from autograder.sandbox.launch import Child

_TICK = 0.05
_PATIENCE = 20  # times the limit, by the clock: for systems that do not say when a process sleeps
_MOST_FILES = 10_000
_MOST_THREADS = 256  # they use up process ids, which the other workers need


class Watchdog:
    def __init__(self, child: Child, limits: Limits, files_given: int) -> None:
        self.reason = ""  # why it ended the process
        self.left = 0.0  # seconds, in the current step
        self.spent = 0.0  # and in all steps so far
        self.serving = False  # true while the child waits for us
        self._child, self._limits = child, limits
        self._room = limits.scratch_mb * MB + files_given
        self._deadline: float | None = None
        self._done = threading.Event()
        threading.Thread(target=self._watch, daemon=True).start()

    def close(self) -> None:
        self._done.set()

    @contextmanager
    def step(self, seconds: float) -> Iterator[None]:
        started = time.monotonic()
        self.left, self._deadline = seconds, started + _PATIENCE * max(seconds, 1)
        try:
            yield
        finally:
            self._deadline = None
        # Measure now what a long step wrote, or the next would take the blame.
        if time.monotonic() - started > _TICK / 5:
            self._check_disk()

    def _watch(self) -> None:
        process, used, last = self._child.process, 0.0, None
        with suppress(psutil.Error):
            while not self._done.wait(_TICK):
                with process.oneshot():
                    before, used = used, sum(process.cpu_times()[:2])
                    asleep = process.status() == psutil.STATUS_SLEEPING and not self.serving
                    if process.num_threads() > _MOST_THREADS:
                        self._end(f"started more than {_MOST_THREADS} threads")
                deadline, same_step = self._deadline, self._deadline == last
                last = deadline
                charge = max(used - before, _TICK * asleep) if deadline else 0
                self.spent += charge
                if deadline is None or not same_step:
                    continue
                self.left -= charge
                if self.left < 0 or time.monotonic() > deadline:
                    self._end("did not finish in time. Look for a loop that never ends")
                self._check_disk()

    def _check_disk(self) -> None:
        if self._disk_used() > self._room:
            self._end(f"wrote more than the limit of {self._limits.scratch_mb} MB of files")

    def _disk_used(self) -> float:
        size, count, folders = 0, 0, [str(self._child.scratch)]
        while folders:
            try:
                with os.scandir(folders.pop()) as entries:
                    for entry in entries:
                        size, count = size + entry.stat(follow_symlinks=False).st_size, count + 1
                        folders += [entry.path] * entry.is_dir(follow_symlinks=False)
                        if count > _MOST_FILES:
                            return float("inf")
            except FileNotFoundError:
                continue
            except OSError:  # nested too deeply to name
                return float("inf")
        with suppress(psutil.Error, AttributeError):  # Linux also counts files that were unlinked
            size = max(size, self._child.process.io_counters().write_chars)
        return size

    def _end(self, reason: str) -> None:
        self.reason = self.reason or reason
        self._child.kill()
