"""Lateness and its penalty, worked out afresh from nbgrader's due date, extensions and plugin."""

import math
from collections.abc import Callable
from datetime import UTC, datetime, timedelta

from traitlets.utils.importstring import import_item

from autograder.course import Course
from autograder.course_code import importing_from
from autograder.gradebook.rows import Row

# From a student, a notebook's score and the seconds late, to the points lost.
Rule = Callable[[str, float, float], float]


def seconds_late(submission: Row, due: datetime | None) -> float:
    if due is None or submission["timestamp"] is None:
        return 0
    late: timedelta = submission["timestamp"] - due - (submission["extension"] or timedelta())
    return max(0, late.total_seconds())


def shown(course: Course, time: datetime) -> str:
    return f"{time.replace(tzinfo=UTC).astimezone(course.zone):%Y-%m-%d %H:%M %Z}"


def sentence(course: Course, submission: Row, seconds: float) -> str:
    handed_in, minutes = submission["timestamp"], math.ceil(seconds / 60)
    due = shown(course, handed_in - timedelta(seconds=seconds))
    parts = {"d": minutes // 1440, "h": minutes // 60 % 24, "min": minutes % 60}
    length = " ".join(f"{count} {unit}" for unit, count in parts.items() if count)
    return f"Late by {length}: handed in {shown(course, handed_in)}, due {due}."


def penalty_rule(course: Course) -> Rule:
    name = course.config.AssignLatePenalties.get(
        "plugin_class", "nbgrader.plugins.LateSubmissionPlugin"
    )
    with importing_from(course.root):
        plugin = (import_item(name) if isinstance(name, str) else name)(config=course.config)

    def penalty(student: str, score: float, seconds: float) -> float:
        return float(
            max(0, min(plugin.late_submission_penalty(student, score, seconds) or 0, score))
        )

    return penalty
