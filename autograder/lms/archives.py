"""Listing the files of a zip or a folder, within limits and without writing anything."""

import hashlib
import io
import os
import re
import stat
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import IO

from autograder.course import MB, Limits
from autograder.errors import UserError
from autograder.lms.names import nfc

Parts = tuple[str, ...]

_LITTER = {"__MACOSX", ".DS_Store", ".ipynb_checkpoints", "__pycache__", "Thumbs.db"}
_LONGEST_PATH, _DEEPEST_PATH = 800, 40
_UTF8_FLAG, _PASSWORD_FLAG = 0x800, 0x1
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OSError)


@dataclass(frozen=True)
class Entry:
    path: Parts
    size: int
    modified: str  # by the clock of whoever made the download, as ISO text
    digest: str
    open: Callable[[], IO[bytes]]
    depth: int = 0  # how many zips it lies inside

    @property
    def name(self) -> str:
        return self.path[-1]

    @property
    def is_zip(self) -> bool:
        return self.name.lower().endswith(".zip")

    def at(self, *path: str) -> "Entry":
        return replace(self, path=path)

    def read(self, most: int = -1) -> bytes:
        with self.open() as stream:
            return stream.read(most)


@dataclass
class Room:
    """What may still be unpacked."""

    size: float
    files: float
    size_limit: str = "archive_mb"

    def take(self, name: str, size: int) -> None:
        self.size -= size
        self.files -= 1
        if self.size < 0 or self.files < 0:
            limit = self.size_limit if self.size < 0 else "archive_files"
            raise UserError(f"{name!r} goes past the limit c.Limits.{limit}")


@contextmanager
def open_download(download: Path, limits: Limits) -> Iterator[list[Entry]]:
    """Every file of a download. A zip or folder counts as a top folder of its own name."""
    room = Room(limits.archive_mb * MB, limits.archive_files)
    if not download.exists():
        raise UserError(f"There is no file or folder {download}.")
    download = download.resolve()
    with ExitStack() as stack:
        try:
            if download.is_dir():
                entries = read_folder(download, room, (_from_disk(download.name),))
            elif ".ipynb" in download.name.lower():
                entries = _checked([_on_disk(download, (_from_disk(download.name),), room)])
            else:
                stream = stack.enter_context(download.open("rb"))
                entries = _read_zip(stream, room, (_from_disk(download.stem),), 1)
        except (UserError, OSError) as error:
            raise UserError(f"Nothing was imported from {download.name}: {error}.") from error
        yield entries


def read_folder(folder: Path, room: Room, top: Parts = ()) -> list[Entry]:
    entries, waiting = [], [(folder, top)]
    while waiting:
        parent, parts = waiting.pop()
        for child in parent.iterdir():
            path = (*parts, _from_disk(child.name))
            if _is_litter(path):
                continue
            if stat.S_ISDIR(child.lstat().st_mode):
                waiting.append((child, path))
            else:
                entries.append(_on_disk(child, path, room))
    return _checked(entries)


def unzip(archive: Entry, room: Room, limits: Limits, top: Parts) -> list[Entry]:
    """The files of a zip that came inside the download, as if unpacked in `top`."""
    if archive.depth >= limits.archive_depth:
        raise UserError(f"{archive.name!r} goes past the limit c.Limits.archive_depth")
    # Reading a zip means seeking, which is slow within another zip, so it is held in memory.
    replace(room).take(archive.name, archive.size)
    return _read_zip(io.BytesIO(archive.read()), room, top, archive.depth + 1)


def _read_zip(stream: IO[bytes], room: Room, top: Parts, depth: int) -> list[Entry]:
    try:
        archive = zipfile.ZipFile(stream)
    except _DAMAGE as error:
        raise UserError("it is not a whole zip file") from error
    entries = []
    for info in archive.infolist():
        room.take(info.filename, info.file_size)
        path = _zip_path(info)
        if path and not info.filename.endswith(("/", "\\")) and not _is_litter(path):
            modified = "{:04}-{:02}-{:02}T{:02}:{:02}:{:02}".format(*info.date_time)
            opener = partial(archive.open, info)
            entries.append(Entry((*top, *path), info.file_size, modified, "", opener, depth))
    return _checked(entries)


def _zip_path(info: zipfile.ZipInfo) -> Parts:
    name = info.filename
    parts = [part for part in re.split(r"[/\\]", name) if part not in ("", ".")]
    if ".." in parts or re.match(r"[/\\]|[A-Za-z]:[/\\]", name):
        raise UserError(f"{name!r} points outside the zip")
    if stat.S_ISLNK(info.external_attr >> 16):
        raise UserError(f"{name!r} is a link")
    if info.flag_bits & _PASSWORD_FLAG:
        raise UserError(f"{name!r} needs a password")
    # zipfile puts no bound on the memory that the other methods take.
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise UserError(f"{name!r} is compressed by a method other than deflate")
    # macOS and others write UTF-8 names without setting the flag that says so.
    encoding = "utf-8" if info.flag_bits & _UTF8_FLAG else "cp437"
    return tuple(_text(part.encode(encoding, errors="replace")) for part in parts)


def _on_disk(file: Path, path: Parts, room: Room) -> Entry:
    status = file.lstat()
    if not stat.S_ISREG(status.st_mode):
        raise UserError(f"{'/'.join(path)!r} is a link or a special file")
    room.take("/".join(path), status.st_size)
    modified = datetime.fromtimestamp(status.st_mtime).isoformat(timespec="seconds")
    return Entry(path, status.st_size, modified, "", lambda: file.open("rb"))


def _checked(entries: Iterable[Entry]) -> list[Entry]:
    """Read each file to its end, so that damage shows before anything is written.

    zipfile stops at the declared size and then checks the CRC, so a false size is damage too.
    """
    checked = []
    for entry in sorted(entries, key=lambda entry: entry.path):
        name = "/".join(entry.path)
        if len(entry.path) > _DEEPEST_PATH or len(name.encode()) > _LONGEST_PATH:
            raise UserError(f"the path {name[:80]!r}… is too long")
        digest = hashlib.sha256()
        try:
            with entry.open() as stream:
                while block := stream.read(MB):
                    digest.update(block)
        except _DAMAGE as error:
            raise UserError(f"{name!r} cannot be read ({error})") from error
        checked.append(replace(entry, digest=digest.hexdigest()))
    return checked


def _is_litter(path: Parts) -> bool:
    return not _LITTER.isdisjoint(path) or path[-1].startswith("._")


def _from_disk(name: str) -> str:
    return _text(os.fsencode(name))


def _text(name: bytes) -> str:
    return nfc(name.decode(errors="backslashreplace"))
