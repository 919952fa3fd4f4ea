import zipfile

import pytest

from autograder.errors import UserError
from autograder.lms.people import Person, enrol, enrolled, load_people
from autograder.lms.returns import pack_feedback
from tests.lms.desk import ONE, TWO, standing
from tests.lms.samples import canvas_sheet, canvas_zip, moodle_sheet, moodle_zip, read_sheet

SAMS = ["Sam Sample", "Sam Sample"]


def sams(first_id, *contents):
    return {
        f"Sam Sample_{number}_assignsubmission_file/x.ipynb": content
        for number, content in enumerate(contents, first_id)
    }


def work(desk, chapter):
    return {student: files["x.ipynb"] for student, files in desk.submitted(chapter).items()}


def test_moodle_numbers_change_and_students_stay(desk):
    desk.take(moodle_zip({"Amy Sample": b"amy", "May Sample": b"may"}, "x.ipynb"))
    desk.take(moodle_zip({"May Sample": b"may", "Amy Sample": b"amy"}, "x.ipynb"), chapter=TWO)
    assert work(desk, ONE) == work(desk, TWO) == {"amy_sample": b"amy", "may_sample": b"may"}


def test_a_roster_follows_namesakes_across_chapters(desk):
    emails = ["a@example.org", "b@example.org"]
    desk.take(sams(501, b"a", b"b"), moodle_sheet(SAMS, emails=emails))
    desk.take(sams(601, b"b", b"a"), moodle_sheet(SAMS, first_id=601, emails=emails[::-1]), TWO)
    assert work(desk, ONE) == work(desk, TWO) == {"sam_sample-501": b"a", "sam_sample-502": b"b"}


def test_without_a_roster_namesakes_stay_apart_and_get_their_own_grades(desk):
    assert "share a name" in desk.take(sams(501, b"a", b"b"))
    assert "share a name" in desk.take(sams(602, b"?"), chapter=TWO)
    assert work(desk, TWO) == {"sam_sample": b"?"}
    sheet = moodle_sheet(SAMS, first_id=601, emails=["a@example.org", "b@example.org"])
    filled, _ = desk.fill("moodle", sheet, [standing("sam_sample", 7)], TWO)
    assert [row["Grade"] for row in read_sheet(filled)] == ["", "7"]


def test_a_number_shared_by_two_names_does_not_merge_them(desk):
    names = {"Ada Sample": b"ada", "Bob Sample": b"bob"}
    files = {f"70-1 - {name} - Sep 20, 2024 935 PM/x.ipynb": nb for name, nb in names.items()}
    desk.take(files)
    assert "2 unchanged" in desk.take(files)
    assert work(desk, ONE) == {"ada_sample": b"ada", "bob_sample": b"bob"}


def test_another_assignments_worksheet_is_refused(desk):
    download, sheet = moodle_zip({"Ada Sample": b"A"}), moodle_sheet(["Ada Sample"], first_id=601)
    with pytest.raises(UserError, match="another Moodle assignment"):
        desk.take(download, sheet)
    desk.take(download)
    with pytest.raises(UserError, match="another Moodle assignment"):
        desk.fill("moodle", sheet, [standing("ada_sample", 7)])


def test_canvas_roster_names_people_and_the_missing(desk):
    desk.take(canvas_zip({"Ada Sample": b"A"}))
    sheet = canvas_sheet(["Ada Sample", "Bob Sample", "Test Student"])
    assert enrol(desk.course, ONE, desk.save("roster.csv", sheet)) == []
    assert enrolled(desk.course, ONE) == {"sampleada", "samplebob"}
    assert enrolled(desk.course, TWO) == set()
    desk.take(canvas_zip({"Ada Sample": b"A"}), chapter=TWO)
    assert load_people(desk.course)["sampleada"] == Person(
        "Ada Sample", "Ada", "Sample", "", "1001"
    )


def test_roster_finds_folders_that_were_never_imported(desk):
    for student in ("s01", "bsample", "cy_sample", "stranger"):
        desk.course.folder("submitted", ONE, student).mkdir(parents=True)
    roster = (
        "id,name,email\ns01,Ada Sample,\ns02,Bob Sample,bsample@example.org\n"
        "s03,Cy Sample,\ns04,Dee Sample,\n"
    )
    notices = enrol(desk.course, ONE, desk.save("roster.csv", roster))
    assert notices == ["Sent work but not on the roster: stranger."]
    assert enrolled(desk.course, ONE) == {"s01", "bsample", "cy_sample", "s04"}
    assert "stranger" not in load_people(desk.course)


def test_numbers_equal_by_chance_do_not_join_two_people(desk):
    roster = "id,name\n1002,Ada Sample\n1001,Bob Sample\n"
    desk.take(canvas_zip({"Ada Sample": b"ada", "Bob Sample": b"bob"}, "x.ipynb"), roster)
    assert work(desk, ONE) == {"1002": b"ada", "1001": b"bob"}


def test_records_of_another_version_are_refused(desk):
    desk.save("course/.autograder/lms/people.json", '{"version": 2, "records": {}}')
    with pytest.raises(UserError, match="another version"):
        load_people(desk.course)


@pytest.mark.parametrize(
    ("platform", "folders"),
    [
        ("moodle", ["Ada_501_assignsubmission_file", "Bob_502_assignsubmission_file_"]),
        (None, ["ada", "bob", "cy"]),
    ],
)
def test_feedback_zip(desk, tmp_path, platform, folders):
    desk.take(moodle_zip({"Ada": b"A"}), moodle_sheet(["Ada", "Bob"]))
    for student in ("ada", "bob", "cy"):
        desk.save(f"course/feedback/{student}/{ONE}/page.html", student)
    messages = pack_feedback(desk.course, ONE, platform, tmp_path / "out.zip")
    with zipfile.ZipFile(tmp_path / "out.zip") as archive:
        assert archive.namelist() == [f"{folder}/page.html" for folder in folders]
        assert archive.read(f"{folders[1]}/page.html") == b"bob"
    assert messages[-1].endswith(": cy.") == (platform == "moodle")
