"""Names of people and files: comparing them, and making them safe on every system."""

import re
import unicodedata
from collections.abc import Iterable
from pathlib import PurePosixPath

_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)
_NOT_IN_FILE_NAMES = re.compile(r'[\x00-\x1f<>:"/\\|?*]')
# Longer names are compared as written, so that the work stays linear in their length.
_MOST_WORDS = 12


def nfc(text: str) -> str:
    return unicodedata.normalize("NFC", text)


def fold(text: str) -> str:
    """What a disk that ignores case and normal form would see. Windows compares upper case."""
    return nfc(nfc(text).upper().casefold())


def words(text: str) -> list[str]:
    return "".join(c if _is_letter(c) else " " for c in nfc(text.casefold())).split()


def spellings(name: str) -> set[str]:
    """Forms in which "Ada Sample", "Sample, Ada" and Canvas's "sampleada" meet."""
    parts = words(name)
    return {"".join(parts[i:] + parts[:i]) for i in range(min(len(parts), _MOST_WORDS))}


def student_id(text: str) -> str:
    """A folder name that needs no escaping in a path, a URL, a glob or a spreadsheet."""
    kept = "".join(c if _is_letter(c) or c in "-_.@" else " " for c in nfc(text))
    return _portable(_cut(nfc("_".join(kept.split())), 120).strip("-_.@")) or "student"


def file_name(text: str) -> str:
    name = PurePosixPath(_NOT_IN_FILE_NAMES.sub("_", text).rstrip(". ") or "_")
    return _portable(_cut(name.stem, 200) + _cut(name.suffix, 30))


def some(names: Iterable[str], most: int = 20) -> str:
    """A list for a message."""
    listed = list(names)
    rest = f" and {len(listed) - most} more" if len(listed) > most else ""
    return ", ".join(listed[:most]) + rest


def _is_letter(character: str) -> bool:
    # Unlike \w, this keeps the vowel signs of Indic scripts and Thai.
    return unicodedata.category(character)[0] in "LMN"


def _cut(text: str, size: int) -> str:
    return text.encode()[:size].decode(errors="ignore")


def _portable(name: str) -> str:
    return f"_{name}" if _DEVICE.fullmatch(name) else name


class Namespace:
    """Hands out names that differ from each other even where case is ignored."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        self._last_number = {fold(name): 1 for name in taken}

    def __contains__(self, name: str) -> bool:
        return fold(name) in self._last_number

    def claim(self, stem: str, suffix: str = "") -> str:
        name = stem + suffix
        wanted = fold(name)
        while name in self:
            self._last_number[wanted] += 1
            name = f"{stem}-{self._last_number[wanted]}{suffix}"
        self._last_number[fold(name)] = 1
        return name
