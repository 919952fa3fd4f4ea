"""A warm process that forks once for each submission. It never holds the reference or anyone's work.

Unconfined, it does not fork: it runs a single submission itself, over standard input and output.
"""

import gc
import importlib
import json
import os
import shutil
import socket
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from autograder.sandbox import wire
from autograder.sandbox.guest import Guest
from autograder.sandbox.shell import run_cell, start_shell


def _warm_up(settings: dict[str, Any]) -> Guest:
    shell = start_shell(settings["home"], settings["draw"])
    for module in ["numpy.random", "labkit", *settings["preload"]]:
        with suppress(Exception):  # the rehearsal reports what is missing
            importlib.import_module(module)
    if "matplotlib.pyplot" in sys.modules:
        run_cell(shell, "__import__('matplotlib.pyplot').pyplot.plot([0, 1]);", False, 100)
    guest = Guest(shell)
    guest.warm_up()
    os.environ["HOME"] = os.environ["TMPDIR"] = settings["scratch"]
    return guest


def _serve(guest: Guest, requests: int, replies: int, scratch: str) -> None:
    sys.path.insert(0, scratch)
    with suppress(EOFError):
        guest.serve(os.fdopen(requests, "rb"), os.fdopen(replies, "wb"))


def _silence() -> None:
    nowhere = os.open(os.devnull, os.O_RDWR)
    for standard in (0, 1, 2):
        os.dup2(nowhere, standard)
    os.close(nowhere)


def _run_unconfined(settings: dict[str, Any]) -> None:
    requests, replies = os.dup(0), os.dup(1)
    _silence()
    guest = _warm_up(settings)
    if sys.platform == "linux":
        from autograder.sandbox import confine

        confine.end_with_parent()
        confine.limit_resources(settings["memory"], settings["file_size"])
    os.chdir(settings["scratch"])
    _serve(guest, requests, replies, settings["scratch"])


def _run_forks(settings: dict[str, Any]) -> None:
    from autograder.sandbox import confine

    control, scratch = socket.socket(fileno=os.dup(0)), settings["scratch"]
    _silence()
    gc.disable()
    walls: confine.Walls | Exception
    try:
        secrets = [*map(Path, settings["secrets"])]
        walls = confine.build_walls(Path(scratch), secrets, settings["mode"] == "unprivileged")
    except Exception as error:
        walls = error
    guest = _warm_up(settings)
    gc.enable()
    gc.freeze()  # or each fork's first collection would copy every page
    child = 0
    with suppress(OSError):
        while pipes := socket.recv_fds(control, 1, 2)[1]:
            if child:  # only now, so that its id was not reused while it could still be killed
                os.waitpid(child, 0)
            if (child := os.fork()) == 0:
                try:
                    control.close()
                    _become_guest(guest, walls, pipes, settings)
                finally:
                    os._exit(0)
            for pipe in pipes:
                os.close(pipe)
            control.send(child.to_bytes(4))
    if child:
        os.kill(child, 9)
        os.waitpid(child, 0)
    shutil.rmtree(settings["home"], ignore_errors=True)  # in case the grader was killed


def _become_guest(guest: Guest, walls: Any, pipes: list[int], settings: dict[str, Any]) -> None:
    from autograder.sandbox import confine

    try:
        if isinstance(walls, Exception):
            raise walls
        os.chdir(settings["scratch"])
        confine.limit_resources(settings["memory"], settings["file_size"])
        confine.enter(walls)
    except Exception as error:
        wire.send(os.fdopen(pipes[1], "wb"), json.dumps({"unconfined": str(error)}).encode())
        return
    _serve(guest, pipes[0], pipes[1], settings["scratch"])


if __name__ == "__main__":
    _settings = json.loads(sys.argv.pop())
    (_run_unconfined if _settings["mode"] == "unconfined" else _run_forks)(_settings)
    os._exit(0)
