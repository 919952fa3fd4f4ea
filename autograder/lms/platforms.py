"""Reading who sent each file, and when, from the names that learning platforms give to files."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from zoneinfo import ZoneInfo

from autograder.lms.archives import Entry, Parts
from autograder.lms.identity import Identity, within
from autograder.lms.times import read_time

_CANVAS = re.compile(
    r"(?:(?P<anon_late>LATE_)?anon_(?P<anon>[A-Za-z0-9]+)"
    r"|(?P<name>[^\s.A-Z]*?)_(?P<late>LATE_|late_)?(?P<user>[1-9][0-9]*))"
    r"_(?:(?P<attachment>[1-9][0-9]{0,19})_(?P<file>.+)|(?P<page>text\.html|link\.html))"
)
_RESUBMITTED = re.compile(r"-[0-9]+(?=\.[^.]+$)")
_MOODLE = re.compile(
    r"(?P<name>.*?)_(?P<number>[0-9]+)_assignsubmission_(?P<plugin>[a-z0-9]+)(?:_(?P<file>.*))?"
)
_BLACKBOARD = re.compile(
    r"(?P<prefix>.+?_.+?)_attempt_(?P<time>[0-9]{4}(?:-[0-9]{2}){5})(?:_(?P<file>.+)|\.txt)"
)
_RECEIPT = re.compile(r"[^:\n]+: *(?P<name>[^\n]*) \((?P<login>[^()\n]+)\)\s*$", re.MULTILINE)
_BRIGHTSPACE = re.compile(
    r"(?P<user>[0-9]+)-[0-9]+ - (?P<name>.+?) ?- (?P<day>[^-]+ [0-9]{4}) "
    r"(?P<hour>[0-9]{1,2})[_:]?(?P<minute>[0-9]{2})(?:\s?(?P<half>[AP]M))?(?: - (?P<file>.+))?"
)


@dataclass(frozen=True)
class Assignment:
    """What is known of the chapter whose download is being read."""

    chapter: str
    chapters: frozenset[str]
    files: frozenset[str]  # the names of the files that students were given
    zone: ZoneInfo


@dataclass(frozen=True)
class Sent:
    """One file of a download, traced to a student."""

    who: Identity
    entry: Entry
    path: Parts  # within the student's own folder
    time: datetime | None = None
    serial: int | None = None  # Canvas numbers uploads in order
    late: bool = False
    folder: str = ""  # Moodle's name for the student's folder
    superseded: bool = False
    warning: str = ""


def canvas(entries: list[Entry], assignment: Assignment) -> list[Sent]:
    by_user = defaultdict(list)
    for entry in entries:
        if found := _CANVAS.fullmatch(entry.name):
            if anon := found["anon"]:
                keys = {within(assignment.chapter, "anonymous"): anon}
                who = Identity(keys, handle=f"anon_{anon}")
            else:
                who = Identity({"canvas": found["user"]}, found["name"])
            serial = int(found["attachment"]) if found["attachment"] else None
            late = bool(found["late"] or found["anon_late"])
            sent = Sent(who, entry, (found["file"] or found["page"],), serial=serial, late=late)
            by_user[anon, found["user"]].append(sent)
    if not all(map(_from_one_user, by_user.values())):
        return []
    return [sent for files in by_user.values() for sent in _without_suffixes(files, assignment)]


def _from_one_user(files: list[Sent]) -> bool:
    """False for look-alikes, such as ada_2024_10_lab.ipynb beside bob_2024_10_lab.ipynb."""
    serials = [sent.serial for sent in files if sent.entry.name.endswith(".ipynb")]
    return len({sent.who.name for sent in files}) == 1 and len(set(serials)) == len(serials)


def _without_suffixes(files: list[Sent], assignment: Assignment) -> Iterator[Sent]:
    """Undo the -1 that Canvas adds to a name used before, but leave part-1.ipynb alone."""
    originals = assignment.files | {sent.path[0] for sent in files}
    seen = set()
    for sent in sorted(files, key=lambda sent: sent.serial or 0, reverse=True):
        bare = _RESUBMITTED.sub("", sent.path[0])
        name = bare if bare in originals else sent.path[0]
        yield replace(sent, path=(name,), superseded=name in seen)
        seen.add(name)


def moodle(entries: list[Entry], assignment: Assignment) -> list[Sent]:
    files = []
    for entry, found, path in _named(entries, _MOODLE):
        name = "" if found["name"] == "Participant" else found["name"]
        keys = {within(assignment.chapter, "moodle"): found["number"]}
        who = Identity(keys, name, handle="" if name else f"participant_{found['number']}")
        folder = found[0] if found["plugin"] == "file" and not found["file"] else ""
        files.append(Sent(who, entry, path or (found["plugin"],), folder=folder))
    return files


def blackboard(entries: list[Entry], assignment: Assignment) -> list[Sent]:
    named = list(_named(entries, _BLACKBOARD))
    receipts = {}
    for entry, found, path in named:
        receipt = None if path else _RECEIPT.match(entry.read(1000).decode(errors="replace"))
        if receipt and found["prefix"].endswith(f"_{receipt['login']}"):
            receipts[found["prefix"]] = receipt
    # Both the title and the username may hold "_", and only a receipt says where they meet.
    titles = {prefix.removesuffix(receipt["login"]) for prefix, receipt in receipts.items()}
    title = titles.pop() if len(titles) == 1 else _shared_title([f["prefix"] for _, f, _ in named])
    files = []
    for entry, found, path in named:
        receipt = receipts.get(found["prefix"])
        login = receipt["login"] if receipt else found["prefix"].removeprefix(title)
        who = Identity({"login": login.lower()}, receipt["name"] if receipt else "", handle=login)
        time = read_time(found["time"], assignment.zone, "%Y-%m-%d-%H-%M-%S")
        if time:
            files.append(Sent(who, entry, path or ("blackboard_receipt.txt",), time))
    return files


def _shared_title(prefixes: list[str]) -> str:
    title = prefixes[0][: prefixes[0].rfind("_") + 1] if prefixes else ""
    for prefix in prefixes:
        while not prefix.startswith(title):
            title = title[: title.rfind("_", 0, -1) + 1]
    return title


def brightspace(entries: list[Entry], assignment: Assignment) -> list[Sent]:
    files = []
    for entry, found, path in _named(entries, _BRIGHTSPACE):
        day = found["day"].replace(",", "").replace(".", "").replace("Sept ", "Sep ")
        text = f"{day} {found['hour']}:{found['minute']}{found['half'] or ''}"
        clock = "%I:%M%p" if found["half"] else "%H:%M"
        days = ("%b %d %Y", "%B %d %Y", "%d %b %Y", "%d %B %Y")
        time = read_time(text, assignment.zone, *(f"{each} {clock}" for each in days))
        # Without its time, an attempt cannot be ranked among the student's others.
        if time and path:
            who = Identity({"brightspace": found["user"]}, found["name"])
            files.append(Sent(who, entry, path, time))
    return files


def _named(
    entries: list[Entry], pattern: re.Pattern[str]
) -> Iterator[tuple[Entry, re.Match[str], Parts]]:
    """Files with a name or a folder that fits, and their path from there on."""
    for entry in entries:
        for index, part in enumerate(entry.path):
            if found := pattern.fullmatch(part):
                start = (found["file"],) if found["file"] else ()
                yield entry, found, start + entry.path[index + 1 :]
                break


PLATFORMS: dict[str, Callable[[list[Entry], Assignment], list[Sent]]] = {
    "Moodle": moodle,
    "Blackboard": blackboard,
    "Brightspace": brightspace,
    "Canvas": canvas,
}
