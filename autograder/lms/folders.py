"""Downloads from no platform: a notebook or a folder for each student, or nbgrader's submitted/."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import PurePosixPath

from autograder.lms.archives import Entry, Parts
from autograder.lms.identity import Identity
from autograder.lms.names import words
from autograder.lms.platforms import Assignment, Sent
from autograder.lms.times import TIMESTAMP, read_timestamp

_WORK = re.compile(r"(.+?)\.(ipynb(\.json|\.txt)?|zip)", re.IGNORECASE | re.DOTALL)
_SENT_INSTEAD = (".pdf", ".py", ".docx", ".html")


def is_work(name: str) -> bool:
    """Whether a file is named like a notebook, or like a zip that may hold one."""
    return bool(_WORK.fullmatch(name))


def plain(entries: list[Entry], assignment: Assignment) -> list[Sent]:
    depth, entries = _unwrap(entries, assignment)
    loose = [entry for entry in entries if len(entry.path) == depth + 1]
    folders = defaultdict(list)
    for entry in entries:
        if len(entry.path) > depth + 1:
            folders[entry.path[depth]].append((entry, entry.path[depth + 1 :]))
    by_chapter = any(path[0] == assignment.chapter for own in folders.values() for _, path in own)
    files = list(_loose_files(loose, assignment))
    for label, own in folders.items():
        if by_chapter:
            files += _this_chapter(_who(label), own, assignment)
        else:
            files += [Sent(_who(label), entry, path) for entry, path in own]
    return files


def _unwrap(entries: list[Entry], assignment: Assignment) -> tuple[int, list[Entry]]:
    """How many folders lie around the students, and what is inside them."""
    depth = 0
    while True:
        inside = [entry for entry in entries if len(entry.path) > depth + 1]
        beside = [entry for entry in entries if len(entry.path) == depth + 1]
        if (
            len({entry.path[depth] for entry in inside}) != 1
            or any(is_work(entry.name) for entry in beside)
            or _one_students([entry.path[depth + 1 :] for entry in inside], assignment)
        ):
            return depth, entries
        depth, entries = depth + 1, inside


def _one_students(paths: list[Parts], assignment: Assignment) -> bool:
    """Whether a folder holds one student's work: its notebooks are not named after anyone."""
    if all(path[0] in assignment.chapters for path in paths):
        paths = [path[1:] for path in paths if path[0] == assignment.chapter and path[1:]]
    work = [path for path in paths if is_work(path[-1])]
    if (TIMESTAMP,) in paths:
        return True
    if not work or any(len(path) > 1 for path in work):
        return False
    if len(work) == 1:
        return work[0][0].startswith(assignment.chapter) or work[0][0] in assignment.files
    return all(path[0] in assignment.files for path in work)


def _loose_files(entries: list[Entry], assignment: Assignment) -> Iterator[Sent]:
    labels = [_label(entry.name, assignment) for entry in entries]
    senders = {label for label, entry in zip(labels, entries, strict=True) if is_work(entry.name)}
    for label, entry in zip(labels, entries, strict=True):
        # Among notebooks named after students, bob.pdf is Bob's submission too.
        if label in senders or (senders and entry.name.lower().endswith(_SENT_INSTEAD)):
            yield Sent(_who(label), entry, (entry.name,))


def _label(name: str, assignment: Assignment) -> str:
    """The student in a file name, less the chapter, which would differ next week."""
    stem = found[1] if (found := _WORK.fullmatch(name)) else PurePosixPath(name).stem
    rest = stem.replace(assignment.chapter, "").strip(" -_")
    return rest if len("".join(words(rest))) > 1 else stem


def _this_chapter(
    who: Identity, own: list[tuple[Entry, Parts]], assignment: Assignment
) -> list[Sent]:
    files, stamp = [], None
    for entry, path in own:
        if path == (assignment.chapter, TIMESTAMP):
            stamp = entry
        elif len(path) > 1 and path[0] == assignment.chapter:
            files.append(Sent(who, entry, path[1:]))
        elif path[0] not in assignment.chapters:
            files.append(Sent(who, entry, path))
    if stamp is None:
        return files
    time = read_timestamp(stamp.read(200), assignment.zone)
    warning = "" if time else f"{'/'.join(stamp.path)!r} holds no time, so lateness is unknown."
    files.append(Sent(who, stamp, (), warning=warning))
    return [replace(sent, time=time) for sent in files]


def _who(label: str) -> Identity:
    return Identity({"label": label}, handle=label)
