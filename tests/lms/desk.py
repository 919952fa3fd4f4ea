"""A scratch course, and short ways to hand it downloads and sheets."""

from dataclasses import dataclass
from pathlib import Path
from zoneinfo import ZoneInfo

from traitlets.config import Config

from autograder.course import Course, Limits
from autograder.lms.export import fill_sheet
from autograder.lms.intake import import_download
from autograder.standing import Standing
from tests.lms.samples import zipped

ONE, TWO = "01_neuron", "02_cost"
NOTEBOOK = f"{ONE}.ipynb"


@dataclass(frozen=True)
class Desk:
    course: Course

    def save(self, name, content):
        path = self.course.root.parent / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def take(self, download, roster=None, chapter=ONE):
        if not isinstance(download, Path):
            content = zipped(download) if isinstance(download, dict) else download
            download = self.save("download.zip", content)
        roster = self.save("roster.csv", roster) if roster else None
        return "\n".join(import_download(self.course, chapter, download, roster))

    def fill(self, platform, sheet, standings, chapter=ONE, **options):
        roster = self.save("roster.csv", sheet)
        content, messages = fill_sheet(self.course, chapter, platform, roster, standings, **options)
        return content, "\n".join(messages)

    def submitted(self, chapter=ONE):
        return {
            student: files_in(self.course.folder("submitted", chapter, student))
            for student in self.course.students("submitted", chapter)
        }


def make_desk(folder, **limits):
    root = folder / "course"
    for chapter in (ONE, TWO):
        (root / "source" / chapter).mkdir(parents=True)
        (root / "source" / chapter / f"{chapter}.ipynb").touch()
    return Desk(Course(root, Config(), Limits(**limits), ZoneInfo("Europe/Paris")))


def files_in(folder):
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def standing(student, score, status="graded", automatic=None, **rest):
    return Standing(student, student, status, score, automatic, 10, **rest)
