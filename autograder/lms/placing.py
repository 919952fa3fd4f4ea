"""Writing one attempt into submitted/ without losing the one that was there."""

import hashlib
import json
import math
import shutil
from collections import defaultdict
from dataclasses import dataclass, field, replace
from datetime import datetime
from itertools import count
from pathlib import Path, PurePosixPath
from typing import Any, Literal

from autograder.course import Course
from autograder.errors import UserError
from autograder.files import write_whole
from autograder.lms import store
from autograder.lms.archives import Entry, Parts, Room, read_folder
from autograder.lms.attempts import Attempt
from autograder.lms.names import Namespace, file_name
from autograder.lms.times import TIMESTAMP, stored_time, timestamp

Outcome = Literal["new", "replaced", "unchanged", "older"]


@dataclass(frozen=True)
class Receipt:
    """What was last imported for a student."""

    digest: str = ""
    modified: str | None = None
    serial: int | None = None
    late: bool = False
    folder: str = ""
    earlier: list[str] = field(default_factory=list)  # digests of the attempts it replaced


def load_receipts(course: Course, chapter: str) -> dict[str, Receipt]:
    stored = store.load(course, f"attempts/{chapter}")
    return {student: Receipt(**fields) for student, fields in stored.items()}


def save_receipts(course: Course, chapter: str, receipts: dict[str, Receipt]) -> None:
    store.save(course, f"attempts/{chapter}", {s: vars(each) for s, each in receipts.items()})


def replaced_folder(course: Course, chapter: str) -> Path:
    return course.state / "replaced" / chapter


def place(
    course: Course, chapter: str, student: str, attempt: Attempt, before: Receipt
) -> tuple[Outcome, Receipt]:
    folder = course.folder("submitted", chapter, student)
    files = _with_safe_paths(attempt.files)
    digest = _digest(files)
    earlier = sorted({*before.earlier, before.digest} - {digest, ""})
    receipt = Receipt(
        digest, attempt.modified, attempt.serial, attempt.late, attempt.folder, earlier
    )
    if not folder.exists():
        _write(folder, files, attempt.time).rename(folder)
        return "new", receipt

    time = stored_time(folder, course.zone)
    # By the receipt first, so that a file which the instructor has mended since is left alone.
    same = digest == before.digest or _holds(folder, digest)
    if _is_older(attempt, digest, before, time):
        return ("unchanged" if same else "older"), before
    if same:
        if attempt.time and attempt.time != time:
            write_whole(folder / TIMESTAMP, timestamp(attempt.time))
        return "unchanged", replace(receipt, folder=receipt.folder or before.folder)

    ready = _write(folder, files, attempt.time)
    kept = replaced_folder(course, chapter) / student
    kept.mkdir(parents=True, exist_ok=True)
    shutil.move(folder, next(kept / str(n) for n in count(1) if not (kept / str(n)).exists()))
    ready.rename(folder)
    return "replaced", receipt


def _is_older(attempt: Attempt, digest: str, before: Receipt, time: datetime | None) -> bool:
    """Decided by the best evidence that tells the two attempts apart."""
    evidence: list[tuple[Any, Any]] = [
        (attempt.time, time),
        (attempt.serial, before.serial),
        (digest not in before.earlier, True),
        (attempt.modified, before.modified),
    ]
    return next(
        (new < old for new, old in evidence if None not in (new, old) and new != old), False
    )


def _with_safe_paths(files: list[Entry]) -> list[Entry]:
    """Paths that any disk can hold side by side. A student's own timestamp.txt is renamed."""
    names: dict[Parts, Namespace] = defaultdict(Namespace, {(): Namespace([TIMESTAMP])})
    folders: dict[tuple[Parts, str], Parts] = {}
    safe = []
    for entry in files:
        parent: Parts = ()
        for part in entry.path[:-1]:
            if (parent, part) not in folders:
                folders[parent, part] = (*parent, names[parent].claim(file_name(part)))
            parent = folders[parent, part]
        name = PurePosixPath(file_name(entry.name))
        safe.append(entry.at(*parent, names[parent].claim(name.stem, name.suffix)))
    return safe


def _digest(files: list[Entry]) -> str:
    listing = sorted((entry.path, entry.digest) for entry in files if entry.path != (TIMESTAMP,))
    return hashlib.sha256(json.dumps(listing).encode()).hexdigest()


def _holds(folder: Path, digest: str) -> bool:
    try:
        return _digest(read_folder(folder, Room(math.inf, math.inf))) == digest
    except UserError:
        return False  # It holds a link or the like, which no import writes.


def _write(folder: Path, files: list[Entry], time: datetime | None) -> Path:
    """A hidden folder beside `folder`, to be renamed once it is whole."""
    partial = folder.with_name(f".{folder.name}.partial")
    shutil.rmtree(partial, ignore_errors=True)
    partial.mkdir(parents=True)
    for entry in files:
        target = partial.joinpath(*entry.path)
        if len(entry.path) > 1:
            target.parent.mkdir(parents=True, exist_ok=True)
        with entry.open() as source, target.open("wb") as copy:
            shutil.copyfileobj(source, copy)
    if time:
        (partial / TIMESTAMP).write_text(timestamp(time))
    return partial
