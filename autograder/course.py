"""A course folder and its settings, read without importing nbgrader, which takes seconds."""

import glob
import re
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Literal
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from traitlets.config import Config
from traitlets.config.loader import PyFileConfigLoader

from autograder.errors import UserError

SETTINGS = "nbgrader_config.py"
MB = 1024 * 1024

Step = Literal["source", "release", "submitted", "autograded", "feedback"]


@dataclass(frozen=True)
class Limits:
    """Set in the settings file as `c.Limits.<name>`, where each is explained."""

    seconds: float = 5
    memory_mb: int = 2048
    output_kb: int = 64
    scratch_mb: int = 256
    notebook_mb: int = 128
    cells: int = 5000
    archive_mb: int = 4096
    archive_files: int = 100_000
    archive_depth: int = 3


@dataclass(frozen=True)
class Course:
    root: Path
    config: Config
    limits: Limits
    zone: ZoneInfo

    @property
    def state(self) -> Path:
        """Where we keep what nbgrader's own formats have no place for."""
        return self.root / ".autograder"

    @property
    def db_url(self) -> str:
        return self.setting("db_url", f"sqlite:///{self.root / 'gradebook.db'}")

    def setting(self, name: str, default: str) -> str:
        return str(self.config.CourseDirectory.get(name, default))

    def folder(self, step: Step, chapter: str, student: str = ".") -> Path:
        """One of nbgrader's folders, such as submitted/<student>/<chapter>."""
        layout = self.setting("directory_structure", "{nbgrader_step}/{student_id}/{assignment_id}")
        return self.root / layout.format(
            nbgrader_step=self.setting(f"{step}_directory", step),
            student_id=student,
            assignment_id=chapter,
        )

    def students(self, step: Step, chapter: str) -> list[str]:
        """Everyone who has a folder for this chapter at this step."""
        return _fill(self.folder(step, chapter, "\0"))

    def chapters(self) -> list[str]:
        return _fill(self.folder("source", "\0"))

    def chapter(self, name: str) -> str:
        """The chapter that the user means by its name, its folder or its number."""
        chapters, name = self.chapters(), Path(name).name
        if name in chapters:
            return name
        numbered = [each for each in chapters if each.startswith(f"{name.zfill(2)}_")]
        if len(numbered) == 1:
            return numbered[0]
        known = ", ".join(chapters) or "none yet; run `autograder build`"
        raise UserError(f"There is no chapter {name!r} in source/. The chapters are: {known}.")


def _fill(pattern: Path) -> list[str]:
    """The names that make an existing folder when put in place of the NUL in `pattern`."""
    before, after = str(pattern).split("\0")
    found = glob.glob(f"{glob.escape(before)}*{glob.escape(after)}")  # noqa: PTH207
    name = re.compile(f"{re.escape(before)}(.*){re.escape(after)}", re.DOTALL)
    return sorted(m[1] for path in found if Path(path).is_dir() and (m := name.fullmatch(path)))


def open_course(root: Path) -> Course:
    root = root.resolve()
    if not (root / SETTINGS).is_file():
        raise UserError(
            f"There is no {SETTINGS} in {root}. Go to the course folder, "
            "or make one with `autograder init DIR`."
        )
    try:
        config = PyFileConfigLoader(SETTINGS, path=str(root)).load_config()
    except Exception as error:
        raise UserError(f"{SETTINGS} could not be read: {error!r}.") from error
    return Course(root, config, _limits(config), _zone(config))


def _limits(config: Config) -> Limits:
    names = [field.name for field in fields(Limits)]
    for name, value in config.Limits.items():
        if name not in names:
            raise UserError(f"{SETTINGS}: there is no c.Limits.{name}; try {', '.join(names)}.")
        if not isinstance(value, int | float) or not value > 0:
            raise UserError(f"{SETTINGS}: c.Limits.{name} must be a number above 0, not {value!r}.")
    return Limits(**config.Limits)


def _zone(config: Config) -> ZoneInfo:
    name = config.NbGraderAPI.get("timezone", "UTC")
    try:
        return ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError) as error:
        raise UserError(f"{SETTINGS}: {name!r} is not a time zone like 'Europe/Paris'.") from error
