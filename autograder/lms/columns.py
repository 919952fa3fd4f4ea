"""Finding the column of a platform's sheet that takes a chapter's grades, and its maximum."""

import re
from dataclasses import dataclass

from autograder.errors import UserError
from autograder.lms.names import some, words
from autograder.lms.rosters import CANVAS_ASSIGNMENT, Roster, moodle_grade_column
from autograder.lms.tables import number

_BRIGHTSPACE_ITEM = re.compile(r"(.*?)\spoints\sgrade\s*(?:<.*>)?", re.IGNORECASE | re.DOTALL)
_MAX_POINTS = re.compile(r"Max\s?Points:\s?([^\s>]+)", re.IGNORECASE)
_FILLER = {"assignment", "chapter", "homework", "hw", "lab", "notebook", "week"}


@dataclass(frozen=True)
class GradeColumn:
    index: int
    title: str
    maximum: float | None
    decimal_mark: str


def grade_column(roster: Roster, chapter: str, wanted: str | None) -> GradeColumn:
    if roster.platform == "moodle" and wanted is None:
        index = moodle_grade_column(roster.header, roster.body)
        if index is None:
            raise UserError(
                f"The grade column of {roster.table.name} is not clear; name it with --column. "
                f"The columns are: {some(map(repr, roster.header.record.cells))}."
            )
    else:
        index = _choose(roster, chapter, wanted)
    title, written = roster.header.record.cell(index), _maximum(roster, index)
    maximum = number(written)
    if written and maximum is None:
        raise UserError(
            f"{roster.table.name} gives {title!r} a maximum of {written[:40]!r}, which is not "
            "a plain number of points such as 100 or 12.5."
        )
    examples = [written, *(row.record.cell(index) for row in roster.rows)]
    comma = any(re.fullmatch(r"[0-9.\s]+,[0-9]+", example) for example in examples)
    return GradeColumn(index, title, maximum, "," if comma else ".")


def _choose(roster: Roster, chapter: str, wanted: str | None) -> int:
    patterns = {"canvas": CANVAS_ASSIGNMENT, "brightspace": _BRIGHTSPACE_ITEM}
    pattern = patterns.get(roster.platform, re.compile("(.+)"))
    headers = [cell.strip() for cell in roster.header.record.cells]
    items = {i: found for i, text in enumerate(headers) if (found := pattern.fullmatch(text))}
    if not items:
        raise UserError(
            f"{roster.table.name} has no column for an assignment's points; "
            "create the assignment on the platform and download the sheet again."
        )
    if wanted is not None:
        # The whole header, the title alone or Canvas's number for the assignment.
        fitting = [
            i for i, it in items.items() if words(wanted) in map(words, (it[0], *it.groups()))
        ]
    else:
        fitting = [i for i, it in items.items() if len(items) == 1 or _is_about(it[1], chapter)]
    if len(fitting) != 1:
        raise UserError(
            f"{'Several columns' if fitting else 'No column'} of {roster.table.name} "
            f"{'fit' if fitting else 'fits'} {wanted or chapter!r}; choose with --column from: "
            f"{', '.join(repr(headers[index]) for index in fitting or items)}."
        )
    return fitting[0]


def _is_about(title: str, chapter: str) -> bool:
    """Whether a title such as "Lab 2: One neuron" says no more and no less than 02_one_neuron."""
    (title_number, title_words), (chapter_number, chapter_words) = _split(title), _split(chapter)
    if title_number and chapter_number and title_number != chapter_number:
        return False
    return title_words == chapter_words and bool(title_words or title_number)


def _split(title: str) -> tuple[list[str], list[str]]:
    parts = words(re.sub(r"([0-9]+)", r" \1 ", title))
    numbers = [part.lstrip("0") for part in parts if part.isdigit()]
    return numbers, [part for part in parts if not part.isdigit() and part not in _FILLER]


def _maximum(roster: Roster, index: int) -> str:
    if roster.platform == "brightspace":
        found = _MAX_POINTS.search(roster.header.record.cell(index))
        return found[1] if found else ""
    if roster.platform == "moodle":
        return roster.rows[0].record.cell(roster.header.find("maximumgrade") or index + 1)
    # Canvas's row of maximum points has a translated label, but no student and no other numbers.
    students = {row.record.line for row in roster.rows}
    cells = (record.cell(index) for record in roster.body if record.line not in students)
    return next((cell for cell in cells if cell[:1].isdigit()), "")
