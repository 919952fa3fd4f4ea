"""What is to be graded, and how. Unlike the plan, it is quick to make and needs no numpy."""

import re
from dataclasses import dataclass

from autograder.course import Course, Limits
from autograder.grading.folders import Files, supporting_files, tests_fingerprint
from autograder.grading.master import Master, load_masters
from autograder.sandbox.launch import Mode, Setup

# Slow to import, and known to bear being forked afterwards.
_WARMED = {"numpy", "scipy", "pandas", "sklearn", "sympy", "matplotlib", "unittest", "pytest"}


@dataclass(frozen=True)
class Brief:
    chapter: str
    key: str
    masters: tuple[Master, ...]
    files: Files
    editable: tuple[str, ...]  # those of `files` of which the student's own version is used
    setup: Setup

    @property
    def limits(self) -> Limits:
        return self.setup.limits


def _imports(masters: tuple[Master, ...]) -> tuple[str, ...]:
    run = [s for master in masters for s in master.slots if s.kind == "code" and s.role != "figure"]
    code = "\n".join(slot.solved for slot in run)
    modules = re.findall(r"(?m)^\s*(?:from|import) +([\w.]+)", code)
    modules += ["numpy.testing"] * (".testing" in code)
    return tuple(sorted({module for module in modules if module.partition(".")[0] in _WARMED}))


def _needs_pictures(masters: tuple[Master, ...]) -> bool:
    """Drawing a figure takes longer than grading a chapter, where no figure earns a point."""
    return not all(master.exercises for master in masters)


def make_brief(course: Course, chapter: str, mode: Mode) -> Brief:
    masters = load_masters(course, chapter)
    editable = tuple(course.config.Autograde.get("exclude_overwriting", {}).get(chapter, ()))
    files = supporting_files(course, chapter)
    return Brief(
        chapter,
        tests_fingerprint(course, chapter, files, (masters, editable)),
        masters,
        files,
        editable,
        Setup(
            mode, course.limits, (str(course.root),), _imports(masters), _needs_pictures(masters)
        ),
    )
