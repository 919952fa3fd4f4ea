"""The walls, on Linux: Landlock for files, seccomp for all else, and resource limits."""

import ctypes
import errno
import os
import resource
import signal
import site
import sys
import sysconfig
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import py_landlock as landlock
from py_landlock import AccessFs
from py_landlock.abi import get_supported_fs, get_supported_scope

import autograder
import labkit

NOBODY = 65534
_OLDEST_LANDLOCK = 3  # before it, truncating a file could not be forbidden
_libc = ctypes.CDLL(None, use_errno=True)

_SYSTEM = "/lib /lib64 /usr/lib /usr/lib64 /usr/local/lib /usr/share/fonts /usr/share/zoneinfo"
_SYSTEM += " /etc/ld.so.cache /etc/localtime /etc/mime.types /dev/urandom"

# Anything not named here fails, so a system call that is new to Linux is safe too.
_ALLOWED = """
    read write readv writev pread64 pwrite64 lseek open openat close close_range dup dup2 dup3
    stat fstat lstat newfstatat statx statfs fstatfs access faccessat faccessat2 readlink readlinkat
    getdents64 getcwd chdir fchdir rmdir unlink unlinkat rename renameat renameat2 ftruncate fsync
    fdatasync pipe pipe2 poll ppoll select pselect6 epoll_create1 epoll_ctl epoll_wait epoll_pwait
    brk mmap mprotect munmap mremap madvise msync futex set_robust_list set_tid_address rseq
    rt_sigaction rt_sigprocmask rt_sigreturn sigaltstack restart_syscall alarm setitimer getitimer
    pause nanosleep clock_nanosleep clock_gettime clock_getres gettimeofday time times getrusage
    getpid getppid gettid getuid geteuid getgid getegid getgroups getrlimit uname sysinfo getrandom
    sched_yield sched_getaffinity exit exit_group
"""
_CLONE_THREAD, _FIOCLEX, _F_SETLKW, _F_DUPFD_CLOEXEC = 0x10000, 0x5451, 7, 1030
_PR_SET_PDEATHSIG, _PR_SET_SECCOMP, _PR_SET_NO_NEW_PRIVS = 1, 22, 38


@dataclass(frozen=True)
class Walls:
    """Built once in the warm process, so that each fork has only to step inside."""

    files: Any  # a Landlock ruleset; None where a change of user does its job
    calls: bytes  # a seccomp program


def _beneath(root: Path, secrets: list[Path]) -> Iterator[Path]:
    """Landlock can only allow, so a folder with a secret in it is allowed entry by entry."""
    if root in secrets or not root.exists():
        return
    if not any(secret.is_relative_to(root) for secret in secrets):
        yield root
        return
    for entry in root.iterdir():
        if not entry.is_symlink():  # a link's target is allowed, or not, where it lies
            yield from _beneath(entry, secrets)


def _file_rules(scratch: Path, course: list[Path]) -> Any:
    abi = landlock.get_abi_version()
    if abi < _OLDEST_LANDLOCK:
        raise OSError(f"this kernel has Landlock version {abi}, and Linux 6.2 or later is needed")
    packages = [Path(p).resolve() for p in (*site.getsitepackages(), site.getusersitepackages())]
    python = [sysconfig.get_path("stdlib"), f"{sys.base_prefix}/lib", labkit.__path__[0]]
    roots = {*packages, *(Path(path).resolve() for path in (*python, *_SYSTEM.split()))}
    # Another Python on this machine may have the answers installed as well.
    copies = [copy for root in roots for copy in root.glob("python3*/*-packages/autograder")]
    secrets = [Path(autograder.__path__[0]), Path(tempfile.gettempdir()), *course, *copies]
    secrets = [path.resolve() for path in (*secrets, *(p / "autograder" for p in packages))]
    secrets = [path for path in secrets if path.exists()]

    read = AccessFs.READ_FILE | AccessFs.READ_DIR
    write = AccessFs.WRITE_FILE | AccessFs.TRUNCATE
    arrange = AccessFs.MAKE_REG | AccessFs.MAKE_DIR | AccessFs.REMOVE_FILE | AccessFs.REMOVE_DIR
    rules = {
        path: read if path.is_dir() else AccessFs.READ_FILE
        for root in roots
        for path in _beneath(root, secrets)
    }
    listed = [path for path in (*packages, Path(python[0]).resolve()) if path.exists()]
    rules = dict.fromkeys(listed, AccessFs.READ_DIR) | rules  # imports list these folders
    rules[Path(os.devnull)] = AccessFs.READ_FILE | write
    rules[scratch] = read | write | arrange | AccessFs.REFER

    handled = landlock.RulesetAttr()
    handled.handled_access_fs, handled.scoped = get_supported_fs(abi), get_supported_scope(abi)
    ruleset = landlock.create_ruleset(handled)
    for path, access in rules.items():
        rule = landlock.PathBeneathAttr()
        rule.allowed_access, rule.parent_fd = access, os.open(path, os.O_PATH)
        landlock.add_rule(ruleset, rule)
        os.close(rule.parent_fd)
    return ruleset


def _call_rules() -> bytes:
    import pyseccomp as seccomp  # raises where libseccomp is not installed

    arg, equal, has_bits = seccomp.Arg, seccomp.EQ, seccomp.MASKED_EQ
    rules = seccomp.SyscallFilter(seccomp.ERRNO(errno.EPERM))
    for name in _ALLOWED.split():
        rules.add_rule(seccomp.ALLOW, name)
    for name, condition in [
        ("clone", arg(0, has_bits, _CLONE_THREAD, _CLONE_THREAD)),  # threads, but no processes
        ("prlimit64", arg(0, equal, 0)),  # its own limits only
        ("ioctl", arg(1, equal, _FIOCLEX)),
        ("fcntl", arg(1, seccomp.LE, _F_SETLKW)),  # not F_SETOWN, which aims signals
        ("fcntl", arg(1, equal, _F_DUPFD_CLOEXEC)),
        ("mkdir", arg(1, has_bits, 0o700, 0o700)),  # no folder that we could not measure or remove
        ("mkdirat", arg(2, has_bits, 0o700, 0o700)),
    ]:
        rules.add_rule(seccomp.ALLOW, name, condition)
    rules.add_rule(seccomp.ERRNO(errno.ENOSYS), "clone3")  # makes the C library use clone
    with tempfile.TemporaryFile() as program:
        rules.export_bpf(program)
        program.seek(0)
        return program.read()


def build_walls(scratch: Path, course: list[Path], by_user: bool) -> Walls:
    return Walls(None if by_user else _file_rules(scratch, course), _call_rules())


def _checked(result: int) -> None:
    if result:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))


def _prctl(*args: int) -> None:
    _checked(_libc.prctl(*map(ctypes.c_ulong, (*args, 0, 0, 0, 0)[:5])))


def end_with_parent() -> None:
    _prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)


def limit_resources(memory: int, file_size: int) -> None:
    """`memory` is in addition to what Python and its libraries have mapped so far."""
    mapped = int(Path("/proc/self/statm").read_bytes().split()[0]) * resource.getpagesize()
    for kind, most in [
        (resource.RLIMIT_AS, mapped + memory),
        (resource.RLIMIT_FSIZE, file_size),
        (resource.RLIMIT_NOFILE, 256),
        (resource.RLIMIT_CORE, 0),
    ]:
        ceiling = resource.getrlimit(kind)[1]
        limit = most if ceiling == resource.RLIM_INFINITY else min(most, ceiling)
        resource.setrlimit(kind, (limit, limit))


def enter(walls: Walls) -> None:
    """Confine this process for good. It must have only one thread."""
    _prctl(_PR_SET_NO_NEW_PRIVS, 1)
    if walls.files is None:
        os.chown(".", NOBODY, NOBODY)
        os.setgroups([])
        os.setgid(NOBODY)
        os.setuid(NOBODY)
    else:
        landlock.restrict_self(walls.files, None)
        os.close(walls.files)
        # Root keeps only the right to read what Landlock allows, whoever owns it.
        read_any = 1 << 2 if os.geteuid() == 0 else 0
        header, data = (ctypes.c_uint32 * 2)(0x20080522, 0), (ctypes.c_uint32 * 6)()
        _checked(_libc.capget(header, data))
        kept = data[1] & read_any
        _checked(_libc.capset(header, (ctypes.c_uint32 * 6)(kept, kept)))
    end_with_parent()  # only now, because a change of user clears it
    program = ctypes.create_string_buffer(walls.calls)
    described = (ctypes.c_ulong * 2)(len(walls.calls) // 8, ctypes.addressof(program))
    _prctl(_PR_SET_SECCOMP, 2, ctypes.addressof(described))
    _probe()


def _probe() -> None:
    try:
        Path(autograder.__path__[0], "reference", "__init__.py").read_bytes()
    except PermissionError:
        return
    raise OSError("the reference solutions can still be read")
