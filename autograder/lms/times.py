"""Times of submission: as platforms write them, and as nbgrader's timestamp.txt."""

from datetime import UTC, datetime, tzinfo
from zoneinfo import ZoneInfo

TIMESTAMP = "timestamp.txt"


def read_time(text: str, zone: tzinfo, *formats: str) -> datetime | None:
    for form in formats:
        try:
            return datetime.strptime(text, form).replace(tzinfo=zone).astimezone(UTC)
        except (ValueError, OverflowError):
            continue
    return None


def read_timestamp(content: bytes) -> datetime | None:
    try:
        day, clock, *zone = content.decode().split()
        time = datetime.fromisoformat(f"{day} {clock}")
        named = ZoneInfo(zone[0]) if zone else UTC
        return time.replace(tzinfo=time.tzinfo or named).astimezone(UTC)
    except (ValueError, KeyError, OverflowError, OSError):
        return None


def timestamp(time: datetime) -> str:
    return f"{time.replace(tzinfo=None).isoformat(' ', 'microseconds')} UTC"
