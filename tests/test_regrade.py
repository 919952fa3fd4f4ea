"""Grading again: only what changed runs, and nothing done by hand is lost."""

import re

from tests.courses import CHAPTER, FULL, SAMPLES, cell, mistake, solved

QUESTION = "rate_and_scale"


def test_only_a_changed_submission_runs_and_a_reworded_answer_is_marked_again(course):
    for student in ("same", "fixed", "spoilt"):
        course.submit(student, solved(cost=mistake("cost", "missing 1/m")))
    course.grade()
    for student in ("same", "fixed", "spoilt"):
        course.mark(student, QUESTION, 1, "Half way.")
        course.mark(student, "why_vectorized_is_faster", 2)
    fixed = solved()
    cell(fixed, QUESTION)["source"] = "A better answer."
    course.submit("fixed", fixed)
    course.submit("spoilt", b"")
    printed = course.grade()
    assert "ran 2 of 3" in printed
    assert "Moved: fixed: 16 → 18 (+2)" in printed
    assert f"mark again: fixed ({QUESTION})" in printed
    rows = {s: (row["status"], row["score"]) for s, row in course.export().items()}
    assert rows == {
        "same": ("graded", "19"),
        "fixed": ("needs_marking", "21"),
        "spoilt": ("held", ""),
    }
    assert "Half way." in course.feedback("fixed")


def test_cells_can_be_removed_and_added_after_marking(course):
    course.submit("sample", solved())
    course.grade()
    course.mark("sample", QUESTION, 1.5, "Nearly.")
    course.mark("sample", "why_vectorized_is_faster", 2)
    lesson = course.root / "notebooks" / f"{CHAPTER}.md"
    whole = lesson.read_text()

    fewer = re.sub(rf'<!-- #region question="{QUESTION}".*?#endregion -->', "", whole, flags=re.S)
    lesson.write_text(fewer.replace("```python\n%exercise predict\n```", ""))
    course.run("build", CHAPTER)
    assert "2 marks or comments belong to cells that were removed" in course.grade()
    row = course.export()["sample"]
    assert (row["status"], row["score"], row["max_score"]) == ("graded", "18", "18")
    assert "test_predict" not in row

    lesson.write_text(whole)
    course.run("build", CHAPTER)
    course.grade()
    row = course.export()["sample"]
    assert (row["status"], row["score"], row[QUESTION]) == ("graded", f"{FULL + 3.5}", "1.5")
    assert "Nearly." in course.feedback("sample")


def test_lateness_follows_the_due_date_and_extensions_in_the_courses_zone(course):
    course.configure(
        'c.NbGraderAPI.timezone = "America/New_York"\nc.LateSubmissionPlugin.penalty_method = "zero"'
    )
    for student in ("late", "excused"):
        course.submit(student, solved())
        course.submit(student, b"2027-01-15 05:30:00.000000 UTC", "timestamp.txt")
    course.grade()
    course.nbgrader(
        "db", "assignment", "add", CHAPTER, "--duedate=2027-01-14 23:59:00 America/New_York"
    )
    course.sql(
        "update submitted_assignment set extension = '1970-01-02 00:00:00.000000' where student_id = 'excused'"
    )
    course.grade()
    rows = course.export()
    assert (rows["late"]["score"], rows["excused"]["score"]) == ("0", f"{FULL}")
    assert (
        rows["late"]["note"]
        == "Late by 31 min: handed in 2027-01-15 00:30 EST, due 2027-01-14 23:59 EST."
    )
    assert "That cost 18 points" in course.feedback("late")

    course.nbgrader("export", "--to", "stock.csv")
    assert ",18.0,18.0,0.0,22.0" in (course.root / "stock.csv").read_text()
    course.sql("update assignment set duedate = '2027-01-16 00:00:00.000000'")
    assert course.export()["late"]["score"] == f"{FULL}"


def test_the_report_counts_mistakes_and_groups_the_unrecognised(course):
    for i in range(3):
        course.submit(f"mean-{i}", solved(gradients=mistake("gradients", "missing 1/m")))
    for i in range(2):
        course.submit(
            f"odd-{i}", solved(cost=lambda right: right.replace("return", "return 0.1 +"))
        )
    course.submit("=blank", SAMPLES.untouched())
    course.grade()
    report = re.sub(
        r"\s+", " ", re.sub("<[^>]+>", " ", (course.root / f"reports/{CHAPTER}.html").read_text())
    )
    assert "3 of 6 gradients missing 1/m" in report
    assert re.search(r"2 in cost : J is .* odd-0, odd-1", report)
    assert "=blank graded 0 of 18 automatic points" in report
    assert "'=blank" in course.export()


def test_users_errors_are_one_sentence(course, tmp_path):
    assert "There is no chapter 'nine'" in course.run("grade", "nine", ok=False)
    assert "nothing to grade" in course.run("grade", "5", ok=False)
    assert "has not been graded" in course.run("export", "5", ok=False)
    assert "--to needs --roster" in course.run("export", "5", "--to", "canvas", ok=False)
    assert "not an empty folder" in course.run("init", course.root, ok=False)
    course.configure("c.Limits.second = 3")
    assert "there is no c.Limits.second" in course.run("grade", "5", ok=False)
    course.root = tmp_path
    assert "autograder init" in course.run("grade", "5", ok=False)
