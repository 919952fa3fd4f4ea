"""Running a rebuilt notebook, and judging each exercise at its check cell and again at the end."""

import re
from dataclasses import dataclass

from autograder.fairness import Judgement, judge_fairly, note_outcome
from autograder.grading.master import Master, defined_names
from autograder.grading.plan import Paper, Plan
from autograder.grading.repair import Step
from autograder.sandbox.replies import CellRun
from autograder.sandbox.session import Session
from labkit.marking.calling import Outcome
from labkit.marking.diagnosis import Diagnosis, diagnose
from labkit.marking.judge import judge

_SUSPECT = 0.08  # of the time limit, for a step that uses a function that has hung before
_HIDDEN_ONLY = Diagnosis(
    "Your function passes the examples in the notebook, but not others of the same kinds.",
    "fits only the visible examples",
    "Does it rely on particular sizes or values, or on a variable outside the function?",
)


@dataclass(frozen=True)
class Judged:
    judgement: Judgement
    diagnosis: Diagnosis | None
    at_end: bool


class NotebookRun:
    def __init__(self, plan: Plan, master: Master, session: Session) -> None:
        self.cells: dict[int, CellRun] = {}  # by the step's position
        self.exercises: dict[str, Judged] = {}
        self._plan, self._master, self._session = plan, master, session
        self._wrong: set[str] = set()
        self._uses: dict[str, set[str]] = {}  # the words in each of the student's functions
        self._hung: set[str] = set()

    def run(self, steps: list[Step]) -> None:
        for position, step in enumerate(steps):
            if step.slot and step.slot.exercise and step.slot.role == "check":
                self._judge(step.slot.exercise, at_end=False)
            elif step.how != "skip" and not (step.slot and step.slot.exercise and step.slot.fixed):
                self.cells[position] = self._run_cell(step)
        short = [n for n in self._master.exercises if self.exercises[n].judgement.verdict.faults]
        unchanged = self._session.unchanged(short) if short else []
        for name in short:
            if name not in unchanged:
                self._judge(name, at_end=True)

    def _run_cell(self, step: Step) -> CellRun:
        assert step.how != "skip"
        words = set(re.findall(r"\w+", step.text))
        defined = defined_names(step.text)
        called = set(re.findall(r"(?<!def )\b(\w+)\(", step.text))
        seconds = self._seconds(called - set(defined), self._hung)
        run = self._session.run_cell(step.text, step.how, seconds)
        self._uses |= dict.fromkeys(defined, words)
        if run.error == "Stopped":
            self._hung |= called & self._uses.keys()
        elif run.error and self._master.exercises:
            self._session.run_cell(step.text, "definitions", seconds)
        return run

    def _seconds(self, names: set[str], suspects: set[str], but: tuple[str, ...] = ()) -> float:
        """One endless loop must not be waited out again by everything that calls it."""
        reached: set[str] = set()
        while suspects and (names := names - reached - set(but)):
            reached |= names
            names = set().union(*(self._uses.get(name, ()) for name in names))
        return self._plan.brief.limits.seconds * (_SUSPECT if reached & suspects else 1)

    def _call(self, paper: Paper, put_right: tuple[str, ...]) -> tuple[list[Outcome], set[str]]:
        name, count = paper.sheet.name, len(paper.sheet.cases)
        references = {need: self._plan.references[need] for need in put_right}
        # A wrong need has been put right, with the full time, in an attempt before this one.
        suspects = self._hung | self._wrong.intersection(paper.sheet.needs)
        seconds = self._seconds({name}, suspects, but=put_right)
        outcomes, called = self._session.call(name, paper.trials, count, references, seconds)
        if outcomes[0].error == "Stopped":
            self._hung.add(name)
        return outcomes, called

    def _judge(self, name: str, at_end: bool) -> None:
        hidden = self._plan.hidden[name]
        judgement = judge_fairly(hidden.sheet, lambda right: self._call(hidden, right), self._wrong)
        note_outcome(self._wrong, name, judgement)
        before = self.exercises.get(name)
        if before is None or _rank(judgement) > _rank(before.judgement):
            self.exercises[name] = Judged(judgement, self._diagnose(name, judgement), at_end)

    def _diagnose(self, name: str, judgement: Judgement) -> Diagnosis | None:
        """From the visible examples, so that feedback gives no hidden case away."""
        verdict, visible = judgement.verdict, self._plan.visible[name]
        if verdict.state != "failed":
            return None
        if verdict.outcomes[0].error == "Stopped":
            return Diagnosis(verdict.outcomes[0].message, "hangs or crashes")
        shown = judge(visible.sheet, self._call(visible, judgement.put_right)[0])
        return diagnose(visible.sheet, shown) if shown.state == "failed" else _HIDDEN_ONLY


def _rank(judgement: Judgement) -> tuple[float, bool]:
    return judgement.verdict.points, judgement.verdict.state != "blank"
