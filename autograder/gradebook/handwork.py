"""Looking after what markers did by hand, where nbgrader's tables have no place for it."""

import json
import zlib
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from autograder.course import Course
from autograder.files import read_json, write_json
from autograder.gradebook.rows import Place, Rows
from autograder.grading.result import Item

GRADE_FIELDS, COMMENT_FIELDS = ("manual_score", "extra_credit"), ("manual_comment",)


class Handwork:
    """Marks on cells that were removed, and which wording of each answer the markers have seen."""

    def __init__(self, course: Course, chapter: str) -> None:
        self.path: Path = course.state / "handwork" / f"{chapter}.json"
        stored = read_json(self.path, {"format": 1, "removed": {}, "answers": {}})
        self._stored: dict[str, Any] = stored

    def save(self) -> None:
        write_json(self.path, self._stored)

    def set_aside(self, rows: Rows, cells: Iterable[tuple[str, str]]) -> int:
        """Keep the marks on all but `cells`, given as (notebook, grade_id). Returns how many."""
        staying, count = set(cells), 0
        for table, fields in ((rows.grades, GRADE_FIELDS), (rows.comments, COMMENT_FIELDS)):
            for place, row in table.items():
                if place[1:] not in staying and any(row[name] is not None for name in fields):
                    kept = self._stored["removed"].setdefault(json.dumps(place), {})
                    kept.update({name: row[name] for name in fields})
                    count += 1
        if count:
            self.save()  # before the gradebook lets go of them
        return count

    def take_back(self, place: Place, fields: tuple[str, ...]) -> dict[str, Any]:
        """The marks that this cell had when it was removed, if it ever was."""
        removed = self._stored["removed"]
        kept = removed.get(json.dumps(place), {}) if removed else {}
        return {name: kept.pop(name, None) for name in fields}

    def is_reworded(self, student: str, item: Item) -> bool:
        answers, wording = (
            self._stored["answers"].setdefault(student, {}),
            zlib.crc32(item.text.encode()),
        )
        key = f"{item.notebook}/{item.grade_id}"
        before, answers[key] = answers.get(key, wording), wording
        return bool(before != wording)
