"""Starting and ending a student's process, with a clean environment and an empty scratch folder."""

import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import weakref
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Literal

import psutil

from autograder.course import MB, Limits
from autograder.errors import UserError
from autograder.sandbox import wire

Mode = Literal["confined", "unprivileged", "unconfined"]

_INHERITED = "HOME USERPROFILE SYSTEMROOT PYTHONPATH PYTHONUSERBASE LD_LIBRARY_PATH MPLCONFIGDIR"
_INHERITED += " OPENBLAS_CORETYPE OPENBLAS_L2_SIZE"
_ENVIRONMENT = {
    "NBGRADER_EXECUTION": "autograde",
    "MPLBACKEND": "module://matplotlib_inline.backend_inline",
    "PATH": os.defpath,
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    **dict.fromkeys(["OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"], "1"),
}


class NoConfinement(UserError):
    @classmethod
    def because(cls, cause: str) -> "NoConfinement":
        return cls(
            f"Students' code cannot be confined here: {cause}. Grade on Linux, in WSL2 or in "
            "Docker, or pass --unconfined to run it with all of your own rights."
        )


@dataclass(frozen=True)
class Setup:
    mode: Mode
    limits: Limits
    secrets: tuple[str, ...] = ()  # folders that students' code must not read
    preload: tuple[str, ...] = ()  # modules to import before forking
    draw: bool = True  # whether to keep the pictures that students' cells make


@dataclass(frozen=True)
class Child:
    process: psutil.Process
    requests: IO[bytes]
    replies: IO[bytes]
    scratch: Path
    popen: subprocess.Popen[bytes] | None = None  # if unconfined, when it may have started others

    def kill(self) -> None:
        with suppress(psutil.Error):
            for member in [*(self.process.children(True) if self.popen else []), self.process]:
                with suppress(psutil.Error):
                    member.kill()

    def close(self) -> None:
        self.kill()
        with suppress(OSError):
            self.requests.close()
        self.replies.close()
        if self.popen:
            self.popen.wait()


class Launcher:
    """Makes one student's process at a time. Confined, it starts warming up at once."""

    def __init__(self, setup: Setup) -> None:
        mode, limits = setup.mode, setup.limits
        if mode != "unconfined" and sys.platform != "linux":
            raise NoConfinement.because("that needs Linux")
        self._home = Path(tempfile.mkdtemp(prefix="autograder-")).resolve()
        weakref.finalize(self, shutil.rmtree, self._home, ignore_errors=True)
        self._scratch = self._home / "scratch"
        self._scratch.mkdir()
        if mode == "unprivileged":
            self._home.chmod(0o711)
        settings = {
            **vars(setup),
            "limits": None,
            "home": str(self._home),
            "scratch": str(self._scratch),
            "memory": int(limits.memory_mb * MB),
            "file_size": int(limits.scratch_mb * MB / 2),
        }
        self._command = [
            sys.executable,
            "-P",
            "-m",
            "autograder.sandbox.zygote",
            json.dumps(settings),
        ]
        self._control: socket.socket | None = None
        if mode != "unconfined":
            self._control, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
            with theirs:
                self._zygote = self._popen(theirs.fileno(), subprocess.DEVNULL)

    def _popen(self, stdin: int, stdout: int) -> subprocess.Popen[bytes]:
        inherited = {name: os.environ[name] for name in _INHERITED.split() if name in os.environ}
        # In a session of its own, Ctrl-C does not reach it; it ends when we do.
        return subprocess.Popen(
            self._command,
            stdin=stdin,
            stdout=stdout,
            cwd=self._home,
            env=inherited | _ENVIRONMENT,
            start_new_session=True,
        )

    def start(self, files: Mapping[str, bytes]) -> Child:
        """A new process, ready for requests, whose scratch folder holds just `files`."""
        child = self._spawn() if self._control is None else self._fork(self._control)
        greeting = json.loads(wire.receive(child.replies))  # no student's code has run yet
        if "unconfined" in greeting:
            child.close()
            raise NoConfinement.because(greeting["unconfined"])
        self._empty_scratch()
        for name, content in files.items():
            with suppress(OSError):  # a student's file may clash with a folder of the course's
                (self._scratch / name).parent.mkdir(parents=True, exist_ok=True)
                (self._scratch / name).write_bytes(content)
        return child

    def _spawn(self) -> Child:
        popen = self._popen(subprocess.PIPE, subprocess.PIPE)
        assert popen.stdin and popen.stdout
        return Child(psutil.Process(popen.pid), popen.stdin, popen.stdout, self._scratch, popen)

    def _fork(self, control: socket.socket) -> Child:
        (their_requests, requests), (replies, their_replies) = os.pipe(), os.pipe()
        socket.send_fds(control, [b"f"], [their_requests, their_replies])
        os.close(their_requests)
        os.close(their_replies)
        if not (pid := int.from_bytes(control.recv(4))):
            raise RuntimeError("the process that runs students' code has ended")
        pipes = os.fdopen(requests, "wb"), os.fdopen(replies, "rb")
        return Child(psutil.Process(pid), *pipes, self._scratch)

    def _empty_scratch(self) -> None:
        for entry in self._scratch.iterdir():
            if entry.is_symlink() or not entry.is_dir():
                entry.unlink()
            elif os.name == "posix":  # rmtree recurses, and folders can be nested without end
                subprocess.run(["rm", "-rf", "--", entry], check=True)
            else:
                shutil.rmtree(entry)
