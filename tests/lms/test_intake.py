import io
import stat
import struct
import zipfile
from pathlib import Path

import pytest

from autograder.errors import UserError
from autograder.lms.people import flagged_late, load_people
from tests.lms.desk import NOTEBOOK, ONE, TWO, files_in, make_desk
from tests.lms.samples import canvas_zip, moodle_sheet, moodle_zip, zipped

STAMP = b"2024-09-20 20:35:00.000000 UTC"  # 22:35 in Paris


def test_canvas(desk):
    notices = desk.take(
        {
            "sampleada_1001_9001_01_neuron-2.ipynb": b"A",
            "sampleada_1001_9002_part-1.csv": b"data",
            "samplebob_LATE_1002_9003_mine.ipynb": b"old",
            "samplebob_LATE_1002_9004_mine-1.ipynb": b"B",
            "例明_1003_9005_scan.pdf": b"C",
            "sampledee_1004_text.html": b"D",
            "LATE_anon_aB3xZ_9006_x.ipynb": b"E",
            "notes.txt": b"",
            "__MACOSX/._notes.txt": b"",
        }
    )
    assert desk.submitted() == {
        "sampleada": {NOTEBOOK: b"A", "part-1.csv": b"data"},
        "samplebob": {"mine.ipynb": b"B"},
        "例明": {"scan.pdf": b"C"},
        "sampledee": {"text.html": b"D"},
        "anon_aB3xZ": {"x.ipynb": b"E"},
    }
    assert flagged_late(desk.course, ONE) == {"samplebob", "anon_aB3xZ"}
    assert "Not placed with any student: 'notes.txt'" in notices
    assert "MACOSX" not in notices


@pytest.mark.parametrize("joint", ["/", "_/", "_"])
def test_moodle(desk, joint):
    desk.take(
        {
            f"Jose\u0301 O'Sample_501_assignsubmission_file{joint}my_work.ipynb": b"A",
            f"Bob Sample_502_assignsubmission_onlinetext{joint}onlinetext.html": b"B",
        },
        moodle_sheet(["José O'Sample", "Bob Sample"]),
    )
    assert desk.submitted() == {
        "josé_o_sample": {"my_work.ipynb": b"A", "timestamp.txt": STAMP},
        "bob_sample": {"onlinetext.html": b"B", "timestamp.txt": STAMP},
    }


def test_blackboard(desk):
    receipt = b"Name: Ada Sample (a_sample)\r\nAssignment: Lab_1\r\n"
    desk.take(
        {
            "Lab_1_a_sample_attempt_2024-09-19-10-00-00_first.ipynb": b"old",
            "Lab_1_a_sample_attempt_2024-09-20-22-35-00_x.ipynb": b"A",
            "Lab_1_a_sample_attempt_2024-09-20-22-35-00.txt": receipt,
            "Lab_1_b_sample_attempt_2024-09-20-22-35-00_x.ipynb": b"B",
        }
    )
    assert desk.submitted() == {
        "a_sample": {"x.ipynb": b"A", "blackboard_receipt.txt": receipt, "timestamp.txt": STAMP},
        "b_sample": {"x.ipynb": b"B", "timestamp.txt": STAMP},
    }
    assert load_people(desk.course)["a_sample"].name == "Ada Sample"


@pytest.mark.parametrize("joint", ["/", " - "])
def test_brightspace(desk, joint):
    desk.take(
        {
            f"11-70 - Ada Sample-Test - Sep 20, 2024 935 PM{joint}x.ipynb": b"old",
            f"11-70 - Ada Sample-Test - Sep 20, 2024 1035 PM{joint}y - z.ipynb": b"A",
            "index.html": b"",
        }
    )
    assert desk.submitted() == {"ada_sample-test": {"y - z.ipynb": b"A", "timestamp.txt": STAMP}}


@pytest.mark.parametrize("top", ["", "class/", f"term/{ONE}/"])
@pytest.mark.parametrize(
    "name", ["{}.ipynb", f"{{}}_{NOTEBOOK}", f"{{}}/{NOTEBOOK}", f"{{}}/{ONE}/{NOTEBOOK}"]
)
@pytest.mark.parametrize("students", [["ada"], ["ada", "bob"]])
@pytest.mark.parametrize("as_zip", [True, False])
def test_plain(desk, top, name, students, as_zip):
    files = {top + name.format(student): student.encode() for student in students}
    if not as_zip:
        for path, content in files.items():
            desk.save(f"download/{path}", content)
    desk.take(files if as_zip else desk.course.root.parent / "download")
    found = {student: list(own.values()) for student, own in desk.submitted().items()}
    assert found == {student: [student.encode()] for student in students}


def test_plain_oddities(desk):
    names = ["Ada.ipynb", "ada.ipynb", "=<b>&.ipynb", "con.ipynb", "pdf only.pdf", "हिंदी.ipynb"]
    desk.take(dict.fromkeys([*names, "x_2024_10_a.ipynb", "y_2024_10_a.ipynb"], b"x"))
    expected = {"Ada", "ada-2", "b", "_con", "pdf_only", "हिंदी", "x_2024_10_a", "y_2024_10_a"}
    assert set(desk.submitted()) == expected


def test_one_notebook(desk):
    desk.take(desk.save("ada.ipynb", b"A"))
    assert desk.submitted() == {"ada": {"ada.ipynb": b"A"}}


def test_download_inside_a_zip(desk):
    desk.take({"submissions.zip": canvas_zip({"Ada Sample": b"A", "Bob Sample": b"B"})})
    assert list(desk.submitted()) == ["sampleada", "samplebob"]


def test_nbgrader_layout(desk):
    notices = desk.take(
        {
            f"submitted/ada/{ONE}/{NOTEBOOK}": b"A",
            f"submitted/ada/{ONE}/timestamp.txt": b"2024-09-20 22:35:00.000000 Europe/Paris",
            f"submitted/bob/{TWO}/{TWO}.ipynb": b"B",
        }
    )
    assert desk.submitted() == {"ada": {NOTEBOOK: b"A", "timestamp.txt": STAMP}}
    assert f"bob/{TWO}" in notices


def test_students_zips(tmp_path):
    desk = make_desk(tmp_path, notebook_mb=1, archive_depth=2)
    sent = {
        "Ada": zipped({"work/x.ipynb": b"A", "timestamp.txt": b"2001", "a": b"1", "A/b": b"2"}),
        "Bob": zipped({"../x.ipynb": b"B"}),
        "Cy": zipped({"big": bytes(2_000_000)}),
        "Dee": b"not a zip",
        "Eve": zipped({"inner.zip": zipped({"x": b"E"})}),
    }
    notices = desk.take(moodle_zip(sent, "work.zip"))
    assert desk.submitted() == {
        "ada": {"work/x.ipynb": b"A", "timestamp-2.txt": b"2001", "a-2": b"1", "A/b": b"2"},
        **{name.lower(): {"work.zip": sent[name]} for name in ("Bob", "Cy", "Dee")},
        "eve": {"inner.zip": zipped({"x": b"E"})},
    }
    for cause in ("'../x.ipynb' points outside", "notebook_mb", "not a whole zip", "archive_depth"):
        assert cause in notices


def with_link():
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        info = zipfile.ZipInfo("ada.ipynb")
        info.external_attr = stat.S_IFLNK << 16
        archive.writestr(info, "elsewhere")
    return content.getvalue()


def with_false_size():
    size = struct.pack("<I", 3_000_000)
    return zipped({"ada.ipynb": bytes(3_000_000)}).replace(size, struct.pack("<I", 10))


@pytest.mark.parametrize(
    ("download", "cause"),
    [
        ({"ada.ipynb": b"", "../bob.ipynb": b""}, "'../bob.ipynb' points outside"),
        ({"/ada.ipynb": b""}, "'/ada.ipynb' points outside"),
        ({"C:/ada.ipynb": b""}, "points outside"),
        (with_link(), "'ada.ipynb' is a link"),
        (with_false_size(), "ada.ipynb' cannot be read"),
        ({"ada.ipynb": bytes(2_000_000)}, "'ada.ipynb' goes past the limit c.Limits.archive_mb"),
        ({f"{n}.ipynb": b"" for n in range(6)}, "'5.ipynb' goes past .*archive_files"),
        (zipped({"ada.ipynb": b"A"})[:-30], "not a whole zip"),
        ({"notes.txt": b""}, "No submissions.*'notes.txt'"),
    ],
    ids=range(9),
)
def test_refused_with_nothing_written(tmp_path, download, cause):
    desk = make_desk(tmp_path, archive_mb=1, archive_files=5)
    with pytest.raises(UserError, match=cause):
        desk.take(download)
    assert [path.name for path in desk.course.root.iterdir()] == ["source"]


def test_link_in_a_folder(desk):
    folder = desk.save("download/ada.ipynb", b"A").parent
    (folder / "bob.ipynb").symlink_to(folder / "ada.ipynb")
    with pytest.raises(UserError, match=r"bob.ipynb' is a link"):
        desk.take(folder)


@pytest.mark.parametrize(
    ("old", "new", "days"),
    [
        ("ada_1_10_x.ipynb", "ada_1_11_x.ipynb", (22, 21)),
        ("L_ada_attempt_2024-09-19-10-00-00_x", "L_ada_attempt_2024-09-20-10-00-00_x", (22, 21)),
        ("Ada_5_assignsubmission_file/x", "Ada_5_assignsubmission_file/x", (21, 22)),
    ],
)
@pytest.mark.parametrize("in_order", [True, False])
def test_importing_again_loses_nothing(desk, old, new, days, in_order):
    old, new = zipped({old: b"old"}, days[0]), zipped({new: b"new"}, days[1])
    if in_order:
        desk.take(old)
    desk.take(new)
    before = files_in(desk.course.root)
    assert "1 unchanged" in desk.take(new)
    assert "holds a newer attempt: ada" in desk.take(old)
    assert files_in(desk.course.root) == before
    assert b"new" in desk.submitted()["ada"].values()
    assert (b"old" in files_in(desk.course.state).values()) == in_order


def test_a_mended_file_survives_the_same_download(desk):
    desk.take({"ada.ipynb": b"broken"})
    (desk.course.folder("submitted", ONE, "ada") / "ada.ipynb").write_bytes(b"mended")
    desk.take({"ada.ipynb": b"broken"})
    assert desk.submitted() == {"ada": {"ada.ipynb": b"mended"}}


@pytest.mark.parametrize("steps", range(4))
def test_an_interrupted_import_is_finished_by_another(desk, monkeypatch, steps):
    desk.take(canvas_zip({"Ada": b"old"}))
    second = canvas_zip({"Ada": b"A", "Bob": b"B"}, late=["Bob"], first_upload=90011)
    left = iter(range(steps))

    def fragile(move):
        def step(self, target):
            if next(left, None) is None:
                raise KeyboardInterrupt
            return move(self, target)

        return step

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Path, "rename", fragile(Path.rename))
        patch.setattr(Path, "replace", fragile(Path.replace))
        desk.take(second)
    desk.take(second)
    assert files_in(desk.course.root / "submitted") == {
        f"ada/{ONE}/notebook.ipynb": b"A",
        f"bob/{ONE}/notebook.ipynb": b"B",
    }
    assert files_in(desk.course.state / "replaced") == {f"{ONE}/ada/1/notebook.ipynb": b"old"}
    assert flagged_late(desk.course, ONE) == {"bob"}
