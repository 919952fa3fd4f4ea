import pytest

from autograder.errors import UserError
from autograder.lms.export import plain_csv
from autograder.standing import Mark
from tests.lms.desk import standing
from tests.lms.samples import (
    brightspace_sheet,
    canvas_sheet,
    canvas_zip,
    moodle_sheet,
    moodle_zip,
    read_sheet,
)

ADA = {"Ada Sample": b"A"}
CANVAS = 'Student,ID,Section,Lab (7)\nPoints Possible,,,10\n"Sample, Ada",1001,S,{}\n'


def test_plain_csv():
    marks = {"f": Mark(0.1 + 0.2, 5), "why": Mark(None, 5)}
    standings = [
        standing("ada", 0.3, "needs_marking", marks=marks),
        standing("=bob", None, "held", note="-a, b"),
    ]
    assert plain_csv(standings, ["f", "why"]) == (
        "student,status,score,max_score,note,f,why\n"
        "ada,needs_marking,0.3,10,,0.3,\n"
        "'=bob,held,,10,\"'-a, b\",,\n"
    )


@pytest.mark.parametrize(("automatic_only", "bob"), [(False, ""), (True, "4")])
def test_only_finished_grades_are_sent(desk, automatic_only, bob):
    names = ["Ada", "Bob", "Cy", "Dee", "Eve"]
    desk.take(canvas_zip(dict.fromkeys(["Ada", "Bob", "Cy"], b"x")))
    standings = [
        standing("ada", 0),
        standing("bob", 6, "needs_marking", 4),
        standing("cy", None, "held"),
        standing("dee", None, "missing"),
        standing("zed", 9),
    ]
    sheet = canvas_sheet(names).replace(b"cy,Sample section,", b"cy,Sample section,EX")
    filled, messages = desk.fill("canvas", sheet, standings, automatic_only=automatic_only)
    assert [row["Sample lab (77)"] for row in read_sheet(filled)[1:]] == ["0", bob, "EX", "", ""]
    assert "1 held: Cy" in messages
    assert "2 with no submission" in messages
    assert ("1 awaiting marking" in messages) != automatic_only
    assert "matched no row: zed" in messages


@pytest.mark.parametrize(
    "sheet",
    [
        CANVAS,
        "\ufeff" + CANVAS.replace("\n", "\r\n"),
        CANVAS.upper().rstrip(),
        "Sample grades,,,\n\n" + CANVAS.replace("10\n", "10\n,,,\n"),
        CANVAS.replace("1001", "1001.0"),
        CANVAS.replace(",10\n", ",1.00E+01\n"),
        CANVAS + "---,---,---,---\n---,---,---,---\n",
        CANVAS.replace("1001", '"1,001"'),
        CANVAS.replace(",S,{}", ',"a ""b""\nc","{}"'),
        "Student\tID\tSection\tLab (7)\nSample, Ada\t1001\tS\t{}\n",
        "sep=;\nStudent;ID;Section;Lab (7)\nSample, Ada;1001;S;{}\n",
    ],
)
def test_a_resaved_sheet_changes_in_one_cell(desk, sheet):
    desk.take(canvas_zip(ADA))
    filled, _ = desk.fill("canvas", sheet.format(""), [standing("sampleada", 7.5)])
    assert filled.decode() == sheet.format("7.5")


def test_a_sheet_with_no_maximum_is_pointed_out(desk):
    _, messages = desk.fill("canvas", CANVAS.replace(",10\n", ",\n").format(""), [])
    assert "gives no maximum" in messages


def test_german_moodle_with_another_maximum(desk):
    desk.take(moodle_zip(ADA))
    sheet = (
        "ID,Vollständiger Name,E-Mail-Adresse,Status,Bewertung,Bestwertung,"
        "Bewertung kann geändert werden,Zuletzt geändert (Bewertung)\n"
        'Teilnehmer/in501,Ada Sample,ada@example.org,Abgegeben,{},"25,00",Ja,-\n'
    )
    filled, messages = desk.fill("moodle", sheet.format(""), [standing("ada_sample", 7.5)])
    assert filled.decode() == sheet.format('"18,75"')
    assert "out of 10 were scaled to the sheet's maximum of 25" in messages


def test_moodle_takes_no_extra_credit(desk):
    desk.take(moodle_zip(ADA))
    filled, messages = desk.fill("moodle", moodle_sheet(ADA), [standing("ada_sample", 11)])
    assert read_sheet(filled)[0]["Grade"] == "10"
    assert "Cut 1 to the maximum" in messages


def test_brightspace_does_not_guess_between_namesakes(desk):
    names = ["Ada Sample", "Sam Sample", "Sam Sample"]
    sheet = brightspace_sheet(names, maximum=20)
    folders = (f"{n}-70 - {name} - Sep 20, 2024 1035 PM" for n, name in enumerate(names[:2], 1))
    desk.take({f"{folder}/x.ipynb": b"x" for folder in folders}, sheet)
    filled, messages = desk.fill("brightspace", sheet, [standing(s, 7) for s in desk.submitted()])
    assert filled == sheet.replace(b"Ada,,", b"Ada,14,")
    assert "matched no row: sam_sample" in messages


@pytest.mark.parametrize(
    ("titles", "column", "cells"),
    [
        ("Quiz (1),Lab 1: Neuron (2)", None, ",7"),
        ("Quiz (1),Quiz (2)", "Quiz (1)", "7,"),
        ("Quiz (1),Exam (2)", "exam", ",7"),
        ("Quiz (1),Exam (2)", "2", ",7"),
        ("Neuron quiz (1),Lab 2: Neuron (2)", None, None),
        ("Quiz (1),Quiz (2)", "Quiz", None),
    ],
)
def test_choosing_the_column(desk, titles, column, cells):
    desk.take(canvas_zip(ADA))
    sheet = f"Student,ID,Section,{titles}\nAda,1001,S,{{}}\n"
    arguments = "canvas", sheet.format(","), [standing("sampleada", 7)]
    if cells:
        assert desk.fill(*arguments, column=column)[0].decode() == sheet.format(cells)
    else:
        with pytest.raises(UserError, match=r"--column from: '.* \(1\)', '.* \(2\)'"):
            desk.fill(*arguments, column=column)


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        (CANVAS.replace("Ada", "Adé").encode("cp1252"), "CSV UTF-8"),
        (CANVAS.replace("1001", "1.2E+11"), "rounded"),
        (CANVAS.replace(",10\n", ',"1,000"\n'), "maximum of '1,000'"),
        (CANVAS + "Bob,1001,S,\n", "twice, on lines 3 and 4"),
        (CANVAS + '"Bob,1002,S,\n', "line 4: a quotation mark"),
        (moodle_sheet(ADA), "is a Moodle sheet"),
        ("a,b\n1,2\n", "is not a Canvas, Moodle or Brightspace"),
    ],
)
def test_unusable_sheets(desk, sheet, cause):
    with pytest.raises(UserError, match=cause):
        desk.fill("canvas", sheet, [])
