"""Any archive, file name or sheet gives a result or a UserError. FUZZ_EXAMPLES sets how many."""

import os
import re
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path
from unicodedata import is_normalized

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from autograder.errors import UserError
from autograder.lms.people import enrol
from tests.lms import samples
from tests.lms.desk import ONE, files_in, make_desk, standing

fuzz = settings(
    max_examples=int(os.environ.get("FUZZ_EXAMPLES", "50")),
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)

CLASS = {"Ada Sample": b"A", "Bob Sample": b"B"}
SHEETS = {
    "canvas": samples.canvas_sheet(CLASS),
    "moodle": samples.moodle_sheet(CLASS),
    "brightspace": samples.brightspace_sheet(CLASS),
}
FORMS = [
    "{}_1001_9001_{}",
    "{}_LATE_1002_9002_{}.zip",
    "{}_501_assignsubmission_file/{}",
    "{}_502_assignsubmission_file_{}.zip",
    "L_{}_attempt_2024-09-20-22-35-00_{}",
    "{}_{}_attempt_0001-01-01-00-00-00.txt",
    "1-2 - {} - Sep 20, 2024 935 PM/{}",
    f"{{}}/{ONE}/{{}}",
    "{}/{}",
    "{}{}.ipynb",
    "{}{}.zip",
]
TRAPS = ["ada", "ADA", "timestamp.txt", "x.ipynb", ONE, ".", "..", " ", "nul", "é" * 200, "a/b", ""]
pieces = st.sampled_from(TRAPS) | st.text(st.characters(codec="utf-8"), max_size=8)
names = st.builds(str.format, st.sampled_from(FORMS), pieces, pieces)
archives = st.recursive(
    st.binary(max_size=8),
    lambda inner: st.dictionaries(names, inner, min_size=1, max_size=5).map(samples.zipped),
    max_leaves=8,
)


@st.composite
def damaged(draw, originals):
    content = bytearray(draw(originals))
    scraps = st.binary(max_size=4) | st.sampled_from([b",", b";", b'"', b"\n", b"\r", b"0", b"{"])
    for _ in range(draw(st.integers(0, 4))):
        start, scrap = draw(st.integers(0, len(content))), draw(scraps)
        content[start : start + draw(st.sampled_from([0, len(scrap), 12]))] = scrap
    return bytes(content)


@contextmanager
def scratch_desk():
    with tempfile.TemporaryDirectory() as folder, suppress(UserError):
        yield make_desk(Path(folder))


@fuzz
@given(archives | damaged(archives))
def test_archives(download):
    with scratch_desk() as desk:
        desk.take(download)
        students = desk.submitted()
        assert students
        assert len({student.casefold() for student in students}) == len(students)
        for student in students:
            assert is_normalized("NFC", student)
            assert not re.search(r"""[\s/\\'"<>&+*?\[\]#%:|]|^[-.@=]""", student)
        before = files_in(desk.course.root.parent)
        assert all(path.startswith(("course/", "download.zip")) for path in before)
        desk.take(download)
        assert files_in(desk.course.root.parent) == before


cells = pieces | st.sampled_from(
    ["ID", "Name", "Identifier", "Grade", "Section", "L (1)", "Username", "Participant 501", "1,5"]
)
tables = st.lists(st.lists(cells, max_size=8), max_size=5).map(samples.sheet)


@fuzz
@given(st.sampled_from(sorted(SHEETS)), st.data())
def test_sheets(platform, data):
    sheet = data.draw(damaged(st.just(SHEETS[platform])) | tables | st.binary())
    with scratch_desk() as desk:
        desk.take((samples.moodle_zip if platform == "moodle" else samples.canvas_zip)(CLASS))
        enrol(desk.course, ONE, desk.save("roster.csv", sheet))
        standings = [standing(student, 7.5) for student in desk.submitted()]
        assert desk.fill(platform, sheet, [])[0] == sheet
        filled, _ = desk.fill(platform, sheet, standings)
        assert desk.fill(platform, filled, standings)[0] == filled
