"""One notebook's run, seen from the trusted side.

A step that hangs, crashes or breaks a limit costs only itself: its process is ended, and the next
step gets a new one in which the earlier cells have been run again.
"""

import pickle
import secrets
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Literal, TypeVar

from autograder.course import Limits
from autograder.errors import Held
from autograder.sandbox import stand_in, wire
from autograder.sandbox.launch import Launcher
from autograder.sandbox.replies import CellRun, read_cell_run, read_outcomes, read_reply
from autograder.sandbox.watchdog import Watchdog
from labkit.marking.calling import Outcome
from labkit.marking.plain import decode, encode

CellMode = Literal["all", "definitions", "test"]
References = Mapping[str, Callable[..., Any]]
T = TypeVar("T")

_WHOLE_NOTEBOOK = 30  # times the limit for one step
_MOST_RESTARTS = 100


class _Stopped(BaseException):
    """Not an Exception, so that it passes through a reference function that is being served."""


@dataclass(frozen=True)
class _Cell:
    source: str
    mode: CellMode


class _Conversation:
    """Requests to one process. Whatever goes wrong in it raises _Stopped."""

    def __init__(self, launcher: Launcher, files: Mapping[str, bytes], limits: Limits) -> None:
        self._child = launcher.start(files)
        self.watchdog = Watchdog(self._child, limits, sum(map(len, files.values())))
        self._token = ""
        self.served: set[str] = set()  # the references called during the latest request

    def close(self) -> None:
        self.watchdog.close()
        self._child.close()

    def _exchange(self, message: object) -> dict[str, Any]:
        self.watchdog.serving = False
        try:
            wire.send(self._child.requests, pickle.dumps(message))
            return read_reply(wire.receive(self._child.replies), self._token)
        except (OSError, EOFError, ValueError):
            raise _Stopped(self.watchdog.reason or "crashed or ended the Python process") from None
        finally:
            self.watchdog.serving = True

    def ask(self, verb: str, args: Any, seconds: float, references: References) -> dict[str, Any]:
        self._token = secrets.token_hex(8)
        self.served.clear()
        with self.watchdog.step(seconds):
            reply = self._exchange((self._token, verb, args))
            for _ in range(stand_in.MOST_CALLS):
                if "call" not in reply:
                    break
                reply = self._exchange(self._serve(reply, references))
            else:
                raise _Stopped("called an earlier exercise thousands of times")
        if self.watchdog.reason:
            raise _Stopped(self.watchdog.reason)
        return reply

    def _serve(self, reply: dict[str, Any], references: References) -> tuple[str, Any]:
        def borrowed(index: Any) -> Callable[..., Any]:
            def call(*args: Any) -> Any:
                value = self._exchange(("call", index, encode(args)))["value"]
                return stand_in.bounded(decode(value, {}))

            return call

        if (reference := references.get(str(reply["call"]))) is None:
            raise ValueError("not an exercise that was put right")
        self.served.add(reply["call"])
        started = time.thread_time()
        inputs = decode(reply.get("args"), {"function": borrowed})
        answer = stand_in.answer(reference, inputs, self.watchdog.left)
        self.watchdog.left -= time.thread_time() - started
        return answer


class Session:
    def __init__(self, launcher: Launcher, files: Mapping[str, bytes], limits: Limits) -> None:
        self.longest_step = 0.0  # in seconds, as the watchdog counts them
        self._launcher, self._files, self._limits = launcher, files, limits
        self._characters = int(limits.output_kb * 1024)
        self._history: list[_Cell] = []
        self._talk: _Conversation | None = None
        self._spent, self._starts = 0.0, 0

    def close(self) -> None:
        if self._talk:
            self._talk.close()
        self._talk = None

    def run_cell(self, source: str, mode: CellMode, seconds: float) -> CellRun:
        cell = _Cell(source, mode)
        try:
            self._revive()
            run = self._run(cell, seconds)
        except _Stopped as stop:
            self._keep_what_is_safe(cell, len(self._history))
            return CellRun(error="Stopped", message=f"This cell {stop}.")
        self._history.append(cell)
        return run

    def call(
        self, name: str, trials: bytes, count: int, put_right: References, seconds: float
    ) -> tuple[list[Outcome], set[str]]:
        """The outcomes, and which of `put_right` were called."""

        def read(reply: dict[str, Any]) -> tuple[list[Outcome], set[str]]:
            assert self._talk
            outcomes = read_outcomes(reply, count)
            self._stop_if_out_of_memory(*(outcome.error for outcome in outcomes))
            return outcomes, set(self._talk.served)

        try:
            self._revive()
            return self._step("trials", (name, trials, [*put_right]), seconds, read, put_right)
        except _Stopped as stop:
            stopped = Outcome(error="Stopped", message=f"Your function {stop}.")
            return [stopped] * count, set(put_right)

    def unchanged(self, names: list[str]) -> list[str]:
        """Which functions are just as they were when last called. A lie costs only the liar."""

        def read(reply: dict[str, Any]) -> list[str]:
            return [name for name in names if reply.get(name) is True]

        try:
            self._revive()
            return self._step("unchanged", (names,), self._limits.seconds, read, {})
        except _Stopped:
            return []

    def _run(self, cell: _Cell, seconds: float) -> CellRun:
        def read(reply: dict[str, Any]) -> CellRun:
            run = read_cell_run(reply, self._characters)
            self._stop_if_out_of_memory(run.error)
            return run

        return self._step("cell", (cell.source, cell.mode, self._characters), seconds, read, {})

    def _stop_if_out_of_memory(self, *errors: str) -> None:
        if "MemoryError" in errors:  # what it allocated may still be there, and starve the rest
            raise _Stopped(f"needed more than the limit of {self._limits.memory_mb} MB of memory")

    def _step(
        self, verb: str, args: Any, seconds: float, read: Callable[[Any], T], put_right: References
    ) -> T:
        assert self._talk
        watchdog, spent = self._talk.watchdog, self._talk.watchdog.spent
        try:
            return read(self._talk.ask(verb, args, seconds, put_right))
        except (_Stopped, ValueError) as problem:
            self.close()
            raise _Stopped(
                problem if isinstance(problem, _Stopped) else "disturbed the grader"
            ) from None
        finally:
            self.longest_step = max(self.longest_step, seconds - watchdog.left)
            self._spent += max(watchdog.spent - spent, seconds - watchdog.left)

    def _keep_what_is_safe(self, stopped: _Cell, position: int) -> None:
        """A cell may define a good function and then misuse it. Its definitions still count."""
        safe = [_Cell(stopped.source, "definitions")] if stopped.mode == "all" else []
        self._history[position : position + 1] = safe

    def _revive(self) -> None:
        allowed = _WHOLE_NOTEBOOK * self._limits.seconds
        while True:
            if self._spent > allowed:
                raise Held(f"its cells ran for more than {allowed:g} s in all")
            if self._talk:
                return
            if self._starts > _MOST_RESTARTS:
                raise Held(f"its cells crashed Python more than {_MOST_RESTARTS} times")
            self._starts += 1
            self._talk = _Conversation(self._launcher, self._files, self._limits)
            for position, cell in enumerate(self._history):
                try:
                    self._run(cell, self._limits.seconds)
                except _Stopped:
                    self._keep_what_is_safe(cell, position)
                    break
