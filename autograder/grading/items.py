"""From what happened in a run to the points and words for each graded cell."""

from collections.abc import Iterator

from autograder.grading.master import Master, Slot, defined_names
from autograder.grading.repair import Step
from autograder.grading.result import Item
from autograder.grading.run import Judged, NotebookRun
from autograder.sandbox.replies import CellRun
from labkit.marking.diagnosis import Diagnosis, group_results
from labkit.marking.sheet import Sheet

_MOST_TEXT = 20_000


def items_of(
    master: Master, steps: list[Step], run: NotebookRun, sheets: dict[str, Sheet]
) -> Iterator[Item]:
    for position, step in enumerate(steps):
        slot, ran = step.slot, run.cells.get(position, CellRun())
        if slot is None:
            continue
        if slot.exercise and slot.role == "test":
            cells = [
                (each.text, run.cells[i])
                for i, each in enumerate(steps)
                if i in run.cells and _is_answer_to(slot.exercise, each)
            ]
            yield _exercise(
                master, slot, sheets[slot.exercise], run.exercises[slot.exercise], cells
            )
        elif slot.role == "test":
            yield _test(master, slot, ran)
        elif slot.role in ("answer", "task") and not slot.exercise:
            blank = slot.role == "answer" and step.text == slot.text and not step.unsure
            yield Item(
                "by_hand" if slot.by_hand else "answer",
                master.name,
                slot.grade_id,
                slot.grade_id,
                0.0 if blank and slot.by_hand else None,
                slot.points or 0,
                (step.text if slot.role == "answer" else slot.text)[:_MOST_TEXT],
                blank,
                diagnosis=vars(_raised(ran)) if ran.error and not blank else None,
            )


def not_sent(master: Master) -> Iterator[Item]:
    for slot in master.slots:
        if slot.points is not None:
            name = slot.grade_id
            yield Item(
                "by_hand" if slot.by_hand else "test",
                master.name,
                name,
                name,
                0.0,
                slot.points,
                blank=True,
            )


def _is_answer_to(name: str, step: Step) -> bool:
    return step.slot.exercise == name if step.slot else name in defined_names(step.text)


def _raised(run: CellRun) -> Diagnosis:
    seen = run.message if run.error == "Stopped" else f"This cell raised {run.error}: {run.message}"
    return Diagnosis(seen[:300], line=run.line)


def _exercise(
    master: Master, slot: Slot, sheet: Sheet, judged: Judged, cells: list[tuple[str, CellRun]]
) -> Item:
    verdict, diagnosis, remarks = judged.judgement.verdict, judged.diagnosis, []
    if verdict.state == "blank" and (failed := [run for _, run in cells if run.error]):
        diagnosis = _raised(failed[-1])  # as when a syntax error kept it from being defined
    if put_right := judged.judgement.put_right:
        names = ", ".join(f"`{name}`" for name in put_right)
        remarks.append(f"Judged with {names} put right, so that one mistake costs only once.")
    if judged.at_end:
        remarks.append("Judged as it stands after your last cell, where it does better.")
    return Item(
        "exercise",
        master.name,
        slot.grade_id,
        slot.exercise,
        verdict.points,
        sheet.points,
        "\n\n".join(dict.fromkeys(text for text, _ in cells))[:_MOST_TEXT],
        verdict.state == "blank" and not diagnosis,
        group_results(sheet, verdict),
        vars(diagnosis) if diagnosis else None,
        remarks,
    )


def _test(master: Master, slot: Slot, run: CellRun) -> Item:
    most, diagnosis = slot.points or 0, None
    points = most if run.score is None else run.score
    if run.error:
        points, diagnosis = 0, _raised(run)
        if run.error != "Stopped" and slot.solved.strip("\n") != slot.text:
            # The message and the line could quote a hidden test.
            visible = run.line in map(str.strip, slot.text.splitlines())
            where = "This test" if visible else "A hidden test"
            diagnosis = Diagnosis(f"{where} failed with {run.error[:40]}.", line=run.line * visible)
    elif not 0 <= points <= most:
        points, diagnosis = 0, Diagnosis(f"The test's result is not a score from 0 to {most:g}.")
    elif points < most:
        diagnosis = Diagnosis(
            "The test gave partial credit." if points else "The test gave no credit."
        )
    return Item(
        "test",
        master.name,
        slot.grade_id,
        slot.grade_id,
        float(points),
        most,
        slot.text,
        run.error == "NotImplementedError",
        diagnosis=vars(diagnosis) if diagnosis else None,
    )
