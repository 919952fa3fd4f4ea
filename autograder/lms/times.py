"""Times of submission: as platforms write them, and as nbgrader's timestamp.txt."""

import re
from datetime import UTC, datetime, tzinfo
from pathlib import Path
from zoneinfo import ZoneInfo

TIMESTAMP = "timestamp.txt"


def read_time(text: str, zone: tzinfo, *formats: str) -> datetime | None:
    for form in formats:
        try:
            return datetime.strptime(text, form).replace(tzinfo=zone).astimezone(UTC)
        except (ValueError, OverflowError):
            continue
    return None


def read_timestamp(content: bytes, home: tzinfo) -> datetime | None:
    """`home` explains abbreviations such as EDT. nbgrader's own reader takes +0100 for 100 s."""
    try:
        parts = content.decode().split()
        zone = parts.pop() if parts[-1][0].isalpha() else "UTC"
        time = datetime.fromisoformat(re.sub(" (?=[+-])", "", " ".join(parts)))
        named = home if time.replace(tzinfo=home).tzname() == zone else ZoneInfo(zone)
        return time.replace(tzinfo=time.tzinfo or named).astimezone(UTC)
    except (ValueError, LookupError, OverflowError, OSError):
        return None


def stored_time(folder: Path, home: tzinfo) -> datetime | None:
    """When the work in `folder` was handed in, if its timestamp.txt says."""
    stamp = folder / TIMESTAMP
    return read_timestamp(stamp.read_bytes(), home) if stamp.is_file() else None


def timestamp(time: datetime) -> str:
    return f"{time.replace(tzinfo=None).isoformat(' ', 'microseconds')} UTC"
