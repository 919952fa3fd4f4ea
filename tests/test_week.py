"""The instructor's week, with formgrader in a real browser."""

import json
import re
import zipfile

import pytest
from playwright.sync_api import expect

from tests import browser
from tests.courses import CHAPTER, FULL, cell, mistake, solved
from tests.faults.rows import insert
from tests.lms import samples

pytestmark = pytest.mark.browser

QUESTIONS = ("why_vectorized_is_faster", "rate_and_scale")
LOOSER_TEST = """
from dataclasses import replace
from autograder.exercises.logistic_regression import PREDICT

values, ties, loops = PREDICT.groups
PREDICT = replace(PREDICT, groups=[replace(values, points=1.5), loops], mistakes=PREDICT.mistakes[1:])
"""


def open_in_formgrader(page, address, course, student):
    [(notebook,)] = course.sql(
        "select n.id from submitted_notebook n join submitted_assignment a"
        " on a.id = n.assignment_id where a.student_id = ?",
        student,
    )
    page.goto(f"{address}/lab?token={browser.TOKEN}", wait_until="commit")  # signs in
    page.goto(f"{address}/formgrader/submissions/{notebook}/")
    expect(page.locator("#test_forward")).to_have_attribute("placeholder", re.compile(r"\d"))


def fill(page, selector, text, saved_at):
    with page.expect_response(lambda r: saved_at in r.url and r.request.method == "PUT"):
        page.fill(selector, text)
        page.locator(selector).blur()


@pytest.mark.parametrize("platform", ["canvas", "moodle"])
def test_from_the_download_to_grades_and_feedback(course, tmp_path, platform):
    notebooks = {
        "Sample Right": solved(),
        "Sample Tie": solved(predict=mistake("predict", "a tie gives 0")),
        "Sample Unmarked": solved(),
    }
    sent = {name: json.dumps(notebook).encode() for name, notebook in notebooks.items()}
    sent["Sample Held"] = b"%PDF-1.7"
    (course.root / "download.zip").write_bytes(getattr(samples, f"{platform}_zip")(sent))
    sheet = getattr(samples, f"{platform}_sheet")([*sent, "Sample Missing"], maximum=22)
    (course.root / "sheet.csv").write_bytes(sheet)

    assert "3 awaiting marking, 1 held, 1 missing" in course.grade(
        "download.zip", "--roster", "sheet.csv"
    )
    [right, tie] = (next(s for s in course.export() if word in s) for word in ("right", "tie"))
    with browser.jupyterlab(course.root, tmp_path) as address, browser.chromium() as page:
        for student in (right, tie):
            open_in_formgrader(page, address, course, student)
            for question, points in zip(QUESTIONS, ("2", "1.5"), strict=True):
                fill(page, f"#{question}", points, "/api/grade/")
            fill(page, f"#{QUESTIONS[1]}-comment", "Say what you would do.", "/api/comment/")

        # With formgrader still open, ties stop being marked.
        (course.root / "exercises").mkdir()
        (course.root / "exercises/logistic_regression.py").write_text(LOOSER_TEST)
        printed = course.grade("download.zip")
        assert re.findall("Moved: .*", printed) == [f"Moved: {tie}: 17.5 → 18 (+0.5)"]
        assert "ran 0 of 4" in course.grade()

    course.run("export", CHAPTER, "--to", platform, "--roster", "sheet.csv", "-o", "filled.csv")
    column = "Grade" if platform == "moodle" else "Sample lab (77)"
    before, after = (
        samples.read_sheet(s)[-5:] for s in (sheet, (course.root / "filled.csv").read_bytes())
    )
    assert [row[column] and float(row[column]) for row in after] == [
        FULL + 3.5,
        FULL + 3.5,
        "",
        "",
        "",
    ]
    assert [row | {column: ""} for row in after] == before

    course.run("feedback", CHAPTER, "--to", platform, "-o", "back.zip")
    with zipfile.ZipFile(course.root / "back.zip") as back:
        prefix = "Sample Tie_502_assignsubmission_file" if platform == "moodle" else tie
        [page] = [back.read(name).decode() for name in back.namelist() if name.startswith(prefix)]
    assert "<b>21.5</b> of 22" in page
    assert "Say what you would do." in page


SCRIPT = "<img src=x onerror='window.ran=1'><script>window.ran=1</script>"


def test_script_from_students_never_runs_and_the_autograde_button_is_ours(course, tmp_path):
    notebook = insert(
        solved(
            forward=lambda _: f"raise ValueError({SCRIPT!r})", cost=lambda _: f"return {SCRIPT!r}"
        ),
        "setup",
        f"from IPython.display import *\ndisplay(HTML({SCRIPT!r}), Javascript('window.ran=1'))",
        f"display(Markdown({SCRIPT!r}), SVG('<svg onload=\"window.ran=1\"/>'))\nprint({SCRIPT!r})",
    )
    cell(notebook, QUESTIONS[0])["source"] = f"{SCRIPT}\n\n$a<b$ [link](javascript:window.ran=1)"
    notebook["cells"].append(
        {"cell_type": "raw", "metadata": {"format": "text/html"}, "source": SCRIPT}
    )
    name = "<img src=x onerror=window.ran=1> Sample"
    (course.root / "download.zip").write_bytes(
        samples.moodle_zip({name: json.dumps(notebook).encode()})
    )
    course.submit('"><img src=x onerror=window.ran=1>', notebook, f"{SCRIPT[:34]}.ipynb")
    course.grade("download.zip")
    students = [student for (student,) in course.sql("select student_id from submitted_assignment")]
    assert len(students) == 2

    with browser.jupyterlab(course.root, tmp_path) as address, browser.chromium() as page:
        for student in students:
            open_in_formgrader(page, address, course, student)
            assert "onerror" in page.inner_text("body")
            assert "$a< b$" in page.inner_text("body")
            assert page.locator("a[href^=javascript]").count() == 0
            assert page.evaluate("window.ran") is None
        for path in (
            "manage_students",
            f"gradebook/{CHAPTER}/{CHAPTER}",
            f"manage_submissions/{CHAPTER}",
        ):
            page.goto(f"{address}/formgrader/{path}")
            expect(page.locator("tbody tr").nth(1)).to_be_attached()
            assert page.evaluate("window.ran") is None

        course.submit("newcomer", solved())
        page.reload()
        page.locator("tr", has_text="newcomer").locator("td.autograde a").click()
        expect(page.locator(".modal")).to_contain_text("ran 1 of 3 submissions")

        for path in [*course.root.glob("feedback/*/*/*.html"), *course.root.glob("reports/*.html")]:
            page.goto(path.as_uri())
            assert page.locator("script, img").count() == 0
            assert "newcomer" in str(path) or "onerror" in page.locator("body").text_content()
