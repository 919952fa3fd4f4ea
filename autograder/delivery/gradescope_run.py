"""What the Gradescope zip runs: one submission in, results.json out."""

import os
import sys
from dataclasses import replace
from pathlib import Path
from typing import Any

from autograder.course import open_course
from autograder.errors import Held
from autograder.files import read_json, write_json
from autograder.grading.autograded import summary
from autograder.grading.brief import make_brief
from autograder.grading.folders import read_submission
from autograder.grading.job import grade_files, rehearse
from autograder.grading.plan import make_plan
from autograder.grading.result import Item, Result
from autograder.sandbox.launch import NoConfinement

_MEMORY_MB = 450  # of the 768 that Gradescope gives by default


def _grade(root: Path) -> Result:
    course = open_course(root / "source" / "course")
    limits = replace(course.limits, memory_mb=course.config.Limits.get("memory_mb", _MEMORY_MB))
    chapter = read_json(root / "source" / "chapter.json", "")
    brief = make_brief(replace(course, limits=limits), chapter, "confined")
    plan = make_plan(course.root, brief)
    try:
        rehearse(plan)
    except NoConfinement:
        if os.geteuid() != 0:
            raise
        plan = replace(plan, brief=replace(brief, setup=replace(brief.setup, mode="unprivileged")))
        rehearse(plan)
    try:
        files = read_submission(root / "submission", limits.notebook_mb)
    except Held as reason:
        return Result("unreadable", held=str(reason))
    result = grade_files(plan, files).result
    if not result.key:
        raise RuntimeError(result.held)
    return result


def _test(number: int, item: Item) -> dict[str, Any]:
    found = item.diagnosis or {}
    inputs = "\n".join(f"{name} = {text}" for name, text in found.get("inputs", {}).items())
    parts = {"Your line": found.get("line"), "Input": inputs, "Expected": found.get("expected")}
    example = [
        f"{title}:\n{text}"
        for title, text in (parts | {"Yours": found.get("actual")}).items()
        if text
    ]
    return {
        "name": item.title,
        "number": str(number),
        "score": item.points,
        "max_score": item.max_points,
        "output": "\n\n".join(filter(None, [summary(item), found.get("advice"), *example])),
        "output_format": "text",
        "visibility": "visible",
    }


def _no_score(status: str, message: str) -> dict[str, Any]:
    return {
        "score": 0,
        "output": message,
        "output_format": "text",
        "extra_data": {"status": status},
    }


def results(root: Path) -> dict[str, Any]:
    try:
        result = _grade(root)
    except Exception as error:
        print(error, file=sys.stderr)  # only instructors see this, and it may quote an answer
        advice = "This is not your fault and not your score. Please tell your instructor."
        return _no_score("our_fault", f"The autograder failed. {advice}")
    if result.held:
        return _no_score(
            "held", f"Your submission could not be graded: {result.held}. Please send it again."
        )
    automatic = [item for item in result.items if item.kind in ("exercise", "test")]
    return {
        "tests": [_test(number, item) for number, item in enumerate(automatic, 1)],
        "output": "\n".join(result.notes),
        "output_format": "text",
        "extra_data": {"status": "graded"},
    }


if __name__ == "__main__":
    write_json(Path(sys.argv[1], "results", "results.json"), results(Path(sys.argv[1])))
