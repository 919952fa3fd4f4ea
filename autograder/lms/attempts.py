"""From the files of a download to each student's latest attempt."""

from collections import defaultdict
from dataclasses import dataclass, replace
from datetime import datetime

from autograder.course import MB, Limits
from autograder.errors import UserError
from autograder.lms.archives import Entry, Room, unzip
from autograder.lms.folders import is_work, plain
from autograder.lms.identity import Identity
from autograder.lms.names import some, words
from autograder.lms.platforms import PLATFORMS, Assignment, Sent


@dataclass(frozen=True)
class Attempt:
    who: Identity
    files: list[Entry]  # with paths within the student's folder
    modified: str
    time: datetime | None
    serial: int | None
    late: bool
    folder: str


@dataclass(frozen=True)
class Download:
    layout: str
    attempts: list[Attempt]
    notices: list[str]


def sort_download(entries: list[Entry], assignment: Assignment, limits: Limits) -> Download:
    layout, files = _recognise(entries, assignment)
    if layout not in PLATFORMS and (opened := _class_inside(entries, assignment, limits)):
        return sort_download(opened, assignment, limits)

    by_student = defaultdict(list)
    for sent in files:
        by_student[_sender(sent)].append(sent)
    attempts, repeated = [], []
    for own in by_student.values():
        newest = max((sent.time for sent in own if sent.time), default=None)
        latest = [sent for sent in own if sent.time in (newest, None) and not sent.superseded]
        attempts.append(_attempt(latest, newest))
        if len(latest) < len(own):
            repeated.append(own[0].who.shown)

    placed = {id(sent.entry) for sent in files}
    notices = [sent.warning for sent in files if sent.warning]
    if repeated:
        notices.append(f"Only the latest of several attempts was taken for: {some(repeated)}.")
    notices += [
        f"Not placed with any student: {'/'.join(entry.path[1:] or entry.path)!r}"
        for entry in entries
        if id(entry) not in placed
    ]
    return Download(layout, attempts, notices)


def _recognise(entries: list[Entry], assignment: Assignment) -> tuple[str, list[Sent]]:
    """A platform is one whose names fit most of the work, not a stray file in someone's folder."""
    telling = {id(entry) for entry in entries if is_work(entry.name)} or set(map(id, entries))
    for platform, read in PLATFORMS.items():
        files = read(entries, assignment)
        if files and 2 * sum(id(sent.entry) in telling for sent in files) >= len(telling):
            return platform, files
    return "plain", plain(entries, assignment)


def _class_inside(entries: list[Entry], assignment: Assignment, limits: Limits) -> list[Entry]:
    """The files with a lone zip opened, if it is a download and not one student's work."""
    work = [entry for entry in entries if is_work(entry.name)]
    if len(work) != 1 or not work[0].is_zip:
        return []
    (archive,) = work
    room = Room(limits.archive_mb * MB, limits.archive_files)
    try:
        inside = unzip(archive, room, limits, (*archive.path[:-1], archive.name[:-4]))
    except UserError:
        return []  # `unpack` will say why.
    layout, files = _recognise(inside, assignment)
    if layout not in PLATFORMS and len(set(map(_sender, files))) < 2:
        return []
    return inside + [entry for entry in entries if entry is not archive]


def _sender(sent: Sent) -> tuple[str, ...]:
    # With the name, a number that proves not to be personal cannot merge two students.
    return (*sent.who.keys.values(), *words(sent.who.name))


def _attempt(files: list[Sent], time: datetime | None) -> Attempt:
    last = max(files, key=lambda sent: sent.serial or 0)
    return Attempt(
        who=last.who,
        files=[sent.entry.at(*sent.path) for sent in files if sent.path],
        modified=max(sent.entry.modified for sent in files),
        time=time,
        serial=last.serial,
        late=last.late,
        folder=max(sent.folder for sent in files),
    )


def unpack(files: list[Entry], spare: float, limits: Limits) -> tuple[list[Entry], list[str]]:
    """One student's files with their zips opened, and why any zip stayed shut.

    `spare` is how many bytes the download as a whole may still grow by.
    """
    room = Room(spare, limits.archive_files)
    if limits.notebook_mb * MB < spare:
        room = Room(limits.notebook_mb * MB, limits.archive_files, "notebook_mb")
    waiting, unpacked, problems = files[::-1], [], []
    while waiting:
        entry = waiting.pop()
        if entry.is_zip:
            trial = replace(room)
            try:
                waiting += unzip(entry, trial, limits, entry.path[:-1])[::-1]
            except UserError as error:
                problems.append(f"{entry.name!r} was kept as a file, not unpacked: {error}.")
            else:
                room = trial
                continue
        unpacked.append(entry)
    return unpacked, problems
