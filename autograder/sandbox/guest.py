"""The student's process: it runs cells and calls functions when asked, and knows no answers."""

import json
import pickle
import random
import sys
from collections.abc import Callable
from types import FunctionType, ModuleType
from typing import IO, Any

import numpy as np

from autograder.sandbox import wire
from autograder.sandbox.shell import Shell, run_cell
from labkit.marking.calling import Trial, names_used, replaced, run_trials
from labkit.marking.loops import watched
from labkit.marking.plain import decode, encode

_COMPARING_MODULES = ("math", "numpy", "numpy.testing")
_WARM_UP = [
    """import numpy as np
def sample(X, rest):
    Z = np.where(X >= 0, 1, np.exp(-np.abs(X.T @ X + 1))) / np.sum(X, axis=0, keepdims=True)
    return np.log(np.maximum(Z, 1) * X - Z).mean(), np.zeros((2, 1)), [Z[0, 0] ** 2]""",
    "print(np.arange(2), np.eye(2) / 3)\nnp.eye(2) / 3",
    "undefined",
]


class Guest:
    """Made in the warm process, before the fork, so that no student pays for it."""

    def __init__(self, shell: Shell) -> None:
        self._shell, self._token = shell, ""
        self._last_seen: dict[str, dict[str, Any]] = {}
        modules = [sys.modules[name] for name in _COMPARING_MODULES if name in sys.modules]
        self._pristine = [(vars(module), vars(module).copy()) for module in modules]

    def warm_up(self) -> None:
        """Whatever Python, numpy and IPython set up on first use is set up once, here."""
        before = dict(self._shell.user_ns)
        trials = pickle.dumps([Trial((np.eye(3), [1.0]), (np.eye(2), [1.0]))] * 10)
        for source in _WARM_UP * 10:
            self.cell(source, "all", 100)
        json.dumps(self.trials("sample", trials, []))
        self._shell.user_ns.clear()
        self._shell.user_ns.update(before)
        self._last_seen.clear()
        # The same submission always gets the same score, even if it draws random numbers.
        np.random.seed(0)
        vars(np.random.bit_generator)["randbits"] = random.Random(0).getrandbits

    def serve(self, requests: IO[bytes], replies: IO[bytes]) -> None:
        self._requests, self._replies = requests, replies
        random.seed(0)  # a fork has just reseeded it
        self._send({})
        while True:
            self._token, verb, args = self._receive()
            self._send(getattr(self, verb)(*args))

    def _send(self, reply: dict[str, Any]) -> None:
        wire.send(self._replies, json.dumps(reply | {"token": self._token}).encode())

    def _receive(self) -> Any:
        return pickle.loads(wire.receive(self._requests))

    def cell(self, source: str, mode: str, characters: int) -> dict[str, Any]:
        if mode == "test":  # undo any replacing of `np.allclose` and its like
            for module, pristine in self._pristine:
                module.update(pristine)
        return run_cell(self._shell, source, mode == "definitions", characters)

    def _relied_on(self, name: str) -> dict[str, Any]:
        namespace = self._shell.user_ns
        return {n: namespace[n] for n in {name, *names_used(name, namespace)} & namespace.keys()}

    def unchanged(self, names: list[str]) -> dict[str, Any]:
        def same(now: dict[str, Any], before: dict[str, Any]) -> bool:
            settled = (value is before.get(n) and _is_settled(value) for n, value in now.items())
            return now.keys() == before.keys() and all(settled)

        seen = self._last_seen
        return {name: same(self._relied_on(name), seen[name]) for name in names if name in seen}

    def trials(self, name: str, trials: bytes, put_right: list[str]) -> dict[str, Any]:
        namespace = self._shell.user_ns
        self._last_seen[name] = self._relied_on(name)
        with replaced(namespace, {need: self._stand_in(need) for need in put_right}):
            outcomes = run_trials(namespace, name, pickle.loads(trials))
        return {"outcomes": outcomes}

    def _stand_in(self, name: str) -> Callable[..., Any]:
        """Asks the trusted process for the reference's result, so that its code stays there."""

        def call(*args: Any, **kwargs: Any) -> Any:
            functions: list[Callable[..., Any]] = []

            def lend(function: Callable[..., Any]) -> Any:
                functions.append(function)
                return {"function": len(functions) - 1}

            self._send({"call": name, "args": encode([args, kwargs], lend)})
            while True:
                match self._receive():
                    case ("result", value):
                        return watched(decode(value, {})) if sys.gettrace() else decode(value, {})
                    case ("error", message):
                        raise ValueError(message)
                    case ("call", index, inputs):
                        try:
                            self._send({"value": encode(functions[index](*decode(inputs, {})))})
                        except Exception:
                            self._send({})

        return call


def _is_settled(value: Any) -> bool:
    """Whether being the same object means behaving in the same way."""
    if isinstance(value, FunctionType):
        return not value.__closure__
    return isinstance(value, ModuleType | int | float | str)
