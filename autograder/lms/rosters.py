"""Finding the students in a platform's grade sheet or in a plain class list."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from autograder.errors import UserError
from autograder.lms.identity import Identity, within
from autograder.lms.names import nfc, words
from autograder.lms.tables import Record, Table, readings

# Headers, in lower case and without spaces or punctuation.
_NAME = ("fullname", "name", "studentname", "student")
_FIRST = ("firstname", "givenname", "first")
_LAST = ("lastname", "surname", "familyname", "last")
_EMAIL = ("email", "emailaddress", "mail")
_LOGIN = ("username", "login", "sisloginid")
_ID = ("id", "studentid", "idnumber", "studentnumber", "userid")

_MOST_TITLE_ROWS = 20
_PARTICIPANT = re.compile(r"([^0-9]{2,})([0-9]+)")
_ROUNDED = re.compile(r"[0-9]([.,][0-9]+)?E\+[0-9]+", re.IGNORECASE)
CANVAS_ASSIGNMENT = re.compile(r"(.*)\(([0-9]+)\)", re.DOTALL)


@dataclass(frozen=True)
class Header:
    record: Record
    names: list[str]

    def find(self, *names: str) -> int | None:
        return next((self.names.index(name) for name in names if name in self.names), None)


@dataclass(frozen=True)
class Row:
    record: Record
    who: Identity
    submitted: str = ""  # Moodle's time of submission, as written
    is_test: bool = False  # Canvas lists its Student View as a student


@dataclass(frozen=True)
class Roster:
    platform: str
    table: Table
    header: Header
    body: list[Record]  # all that is not empty below the header, students or not
    rows: list[Row]


def read_roster(path: Path, chapter: str) -> Roster:
    for table in readings(path):
        records = [record for record in table.records if not record.is_empty]
        headers = [
            Header(record, ["".join(words(cell)) for cell in record.cells])
            for record in records[:_MOST_TITLE_ROWS]
        ]
        for index, header in enumerate(headers):
            if platform := _platform(header, records[index + 1 :]):
                body = [each for each in records[index + 1 :] if each.cells != header.record.cells]
                rows = _READERS[platform](header, body, chapter)
                return _checked(Roster(platform, table, header, body, rows))
    raise UserError(
        f"{path.name} is not a Canvas, Moodle or Brightspace grade sheet, "
        "or a CSV file with id, name or email columns."
    )


def _platform(header: Header, body: list[Record]) -> str | None:
    names = set(header.names)
    if {"identifier", "grade"} <= names:
        return "moodle"
    if {"id", "section"} <= names and (
        names & {"sisuserid", "sisloginid"}
        or any(CANVAS_ASSIGNMENT.fullmatch(cell.strip()) for cell in header.record.cells)
    ):
        return "canvas"
    if names & {"orgdefinedid", "endoflineindicator"} or (
        "username" in names and any("pointsgrade" in name for name in names)
    ):
        return "brightspace"
    if header.find(*_NAME, *_LAST, *_EMAIL, *_LOGIN) is not None:
        return "plain"
    # In any language, Moodle's first column is one word followed by a number.
    labels = {found and found[1] for r in body for found in [_PARTICIPANT.fullmatch(r.cell(0))]}
    if len(names - {""}) >= 6 and len(labels) == 1 and None not in labels:
        return "moodle"
    return "plain" if header.find(*_ID) is not None else None


def _canvas(header: Header, body: list[Record], chapter: str) -> list[Row]:
    rows = []
    for record in body:
        # The rows of maximum points and of posting policies have no ID.
        if record.cell(header.find("id")):
            who = _identity(header, record, canvas=("id",), sis=("sisuserid",), login=_LOGIN)
            # The same folder name as Canvas's download would give.
            handle = "".join(words(f"{who.last_name} {who.first_name}") or words(who.name))
            rows.append(
                Row(record, replace(who, handle=handle), is_test=who.name == "Test Student")
            )
    return rows


def _brightspace(header: Header, body: list[Record], chapter: str) -> list[Row]:
    return [Row(r, _identity(header, r, sis=("orgdefinedid",), login=_LOGIN)) for r in body]


def _plain(header: Header, body: list[Record], chapter: str) -> list[Row]:
    rows = []
    for record in body:
        who = _identity(header, record, id=_ID, login=_LOGIN)
        handle = _digits(record.cell(header.find(*_ID))) or who.keys.get("login", "")
        rows.append(Row(record, replace(who, handle=handle)))
    return rows


def _moodle(header: Header, body: list[Record], chapter: str) -> list[Row]:
    english = header.find("identifier") is not None
    name_column = header.find("fullname")
    # Anonymous marking leaves out the name, and then the second column is the status.
    if not english and moodle_grade_column(header, body) != 2:
        name_column = 1
    rows = []
    for record in body:
        if found := _PARTICIPANT.fullmatch(record.cell(header.find("identifier") or 0)):
            keys = {within(chapter, "moodle"): found[2]}
            cells = (cell.strip().lower() for cell in record.cells)
            if email := next((c for c in cells if re.fullmatch(r"[^\s@]+@[^\s@]+", c)), ""):
                keys["email"] = email
            name = _tidy(record.cell(name_column))
            who = Identity(keys, name, handle="" if name else f"participant_{found[2]}")
            rows.append(Row(record, who, record.cell(header.find("lastmodifiedsubmission"))))
    return rows


def moodle_grade_column(header: Header, body: list[Record]) -> int | None:
    """In any language the grade comes before the maximum: one number throughout, then text."""
    if header.find("grade") is not None:
        return header.find("grade")
    numeric = re.compile(r"[0-9][0-9.,]*").fullmatch
    fitting = [
        index
        for index in range(2, len(header.names) - 2)
        if len({record.cell(index + 1) for record in body}) == 1
        and numeric(body[0].cell(index + 1))
        and all(numeric(record.cell(index) or "0") for record in body)
        and not any(numeric(record.cell(index + 2) or "0") for record in body)
    ]
    return fitting[0] if len(fitting) == 1 else None


def _identity(header: Header, record: Record, **columns: tuple[str, ...]) -> Identity:
    keys = {}
    for kind, names in {**columns, "email": _EMAIL}.items():
        # Brightspace puts "#" before its ids, and spreadsheets drop leading zeros.
        value = _digits(nfc(record.cell(header.find(*names))).lstrip("#'").lower())
        if value:
            keys[kind] = (value.lstrip("0") or "0") if value.isdigit() else value
    rounded = [kind for kind, value in keys.items() if _ROUNDED.fullmatch(value)]
    if rounded and rounded[0] == next(iter(keys)):
        raise UserError(
            f"Line {record.line} of the roster has the id {keys[rounded[0]].upper()}, which a "
            "spreadsheet has rounded; use the file as it was downloaded."
        )
    name, first, last = (_tidy(record.cell(header.find(*each))) for each in (_NAME, _FIRST, _LAST))
    if name.count(",") == 1 and not (first or last):
        last, first = (part.strip() for part in name.split(","))
    name = f"{first} {last}" if first and last else name or first or last
    return Identity({k: v for k, v in keys.items() if k not in rounded}, name, first, last)


def _digits(text: str) -> str:
    """An id that a spreadsheet has dressed as a number (1,001 or 1001.0), as it was."""
    found = re.fullmatch(r"([0-9]{1,3}(?:[.,\s][0-9]{3})+|[0-9]+)(?:[.,]00?)?", text)
    return re.sub(r"[^0-9]", "", found[1]) if found else text


def _tidy(name: str) -> str:
    return " ".join(nfc(name).split())


def _checked(roster: Roster) -> Roster:
    name, lines = roster.table.name, dict[tuple[str, str], int]()
    if not roster.rows:
        raise UserError(f"{name} lists no students.")
    for row in roster.rows:
        line = row.record.line
        if not row.who.shown:
            raise UserError(f"{name}, line {line}: there is no id, name or email.")
        if any(cell.strip() for cell in row.record.cells[len(roster.header.names) :]):
            raise UserError(f"{name}, line {line}: there are more cells than the header has.")
        key = next(iter(row.who.keys.items()), ("name", row.who.name))
        if lines.setdefault(key, line) != line:
            raise UserError(f"{name} lists {key[1]!r} twice, on lines {lines[key]} and {line}.")
    return roster


_READERS: dict[str, Callable[[Header, list[Record], str], list[Row]]] = {
    "canvas": _canvas,
    "moodle": _moodle,
    "brightspace": _brightspace,
    "plain": _plain,
}
