"""Feedback pages, packed for return."""

import io
import zipfile
from pathlib import Path

from autograder.course import Course
from autograder.errors import UserError
from autograder.files import write_whole
from autograder.lms.identity import within
from autograder.lms.names import file_name, some
from autograder.lms.people import load_identities
from autograder.lms.placing import load_receipts


def pack_feedback(course: Course, chapter: str, platform: str | None, output: Path) -> list[str]:
    """Zip the pages in a folder for each student, named for Moodle if asked. Returns messages."""
    pages = {
        student: found
        for student in course.students("feedback", chapter)
        if (found := sorted(course.folder("feedback", chapter, student).glob("*.html")))
    }
    if not pages:
        raise UserError(f"There is no feedback for {chapter}; run `autograder grade` first.")
    folders = _moodle_folders(course, chapter) if platform == "moodle" else {s: s for s in pages}
    packed = [student for student in pages if student in folders]
    if not packed:
        raise UserError(
            f"No student's Moodle number for {chapter} is known; "
            "run `autograder grade` with Moodle's download, or its worksheet as --roster."
        )
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for student in packed:
            for page in pages[student]:
                archive.write(page, f"{folders[student]}/{page.name}")
    try:
        write_whole(output, content.getvalue())
    except OSError as error:
        raise UserError(f"{output} could not be written: {error.strerror}.") from error
    messages = [f"Packed the feedback of {len(packed)} of {len(pages)} students in {output}."]
    if left_out := [student for student in pages if student not in folders]:
        messages.append(f"Left out, having no Moodle number for {chapter}: {some(left_out)}.")
    return messages


def _moodle_folders(course: Course, chapter: str) -> dict[str, str]:
    kind, receipts = within(chapter, "moodle"), load_receipts(course, chapter)
    folders = {}
    for student, who in load_identities(course).items():
        if student in receipts and receipts[student].folder:
            folders[student] = receipts[student].folder
        elif kind in who.keys:
            # Moodle splits the name at "_", and needs the last one before version 4.1.
            name = file_name(who.name or "Participant").replace("_", " ")
            folders[student] = f"{name}_{who.keys[kind]}_assignsubmission_file_"
    return folders
