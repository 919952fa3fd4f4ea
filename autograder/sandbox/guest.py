"""The student's process: it runs cells and calls functions when asked, and knows no answers."""

import json
import pickle
import random
import sys
from collections.abc import Callable
from typing import IO, Any

import numpy as np

from autograder.sandbox import wire
from autograder.sandbox.shell import Shell, run_cell
from labkit.marking.calling import Trial, replaced, run_trials
from labkit.marking.loops import watched
from labkit.marking.plain import decode, encode

_COMPARING_MODULES = ("math", "numpy", "numpy.testing")


class Guest:
    def __init__(self, shell: Shell, requests: IO[bytes], replies: IO[bytes]) -> None:
        self._shell, self._requests, self._replies = shell, requests, replies
        self._token = ""
        modules = [sys.modules[name] for name in _COMPARING_MODULES if name in sys.modules]
        self._pristine = [(vars(module), vars(module).copy()) for module in modules]

    def serve(self) -> None:
        _seed()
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

    def trials(self, name: str, trials: list[Trial], put_right: list[str]) -> dict[str, Any]:
        namespace = self._shell.user_ns
        with replaced(namespace, {need: self._stand_in(need) for need in put_right}):
            outcomes = run_trials(namespace, name, trials)
        return {"outcomes": [[*vars(outcome).values()] for outcome in outcomes]}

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


def _seed() -> None:
    """The same submission always gets the same score, even if it draws random numbers."""
    random.seed(0)
    np.random.seed(0)
    vars(np.random.bit_generator)["randbits"] = random.Random(0).getrandbits
