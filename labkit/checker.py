"""`check`: judging a student's function on the visible examples, inside their notebook."""

import _thread
import linecache
import os
import re
import sys
import threading
import time
from functools import cached_property
from typing import Any

from labkit import cards, recorded
from labkit.marking.calling import Outcome, call_here, names_used
from labkit.marking.diagnosis import Diagnosis, diagnose
from labkit.marking.judge import Verdict, judge
from labkit.marking.sheet import Sheet, sheet_from_json

_SECONDS = 5


def being_graded() -> bool:
    """Nobody sees cards or widgets during grading, so there they do nothing."""
    return os.environ.get("NBGRADER_EXECUTION") == "autograde"


class Checker:
    """`check = Checker("05_logistic_regression")`, and then `check(gradients)`."""

    def __init__(self, chapter: str) -> None:
        self.chapter = chapter

    @cached_property
    def sheets(self) -> dict[str, Sheet]:
        sheets = map(sheet_from_json, recorded.load(self.chapter)["sheets"])
        return {sheet.name: sheet for sheet in sheets}

    def __call__(self, function: Any) -> None:
        """Show whether `function` is right and, if not, what the mistake is likely to be."""
        if being_graded():
            return
        caller = sys._getframe(1)
        # The name in the call is surer than `__name__`, which an alias or a wrapper changes.
        line = linecache.getline(caller.f_code.co_filename, caller.f_lineno)
        names = [*re.findall(r"\((\w+)\)", line), getattr(function, "__name__", "")]
        name = next((name for name in names if name in self.sheets), None)
        if name is None:
            known = ", ".join(f"`{name}`" for name in self.sheets)
            cards.show(cards.note(f"That is not one of this chapter's exercises: {known}."))
            return
        sheet, verdict = self.sheets[name], self._judge(name, {name: function})
        diagnosis = self._diagnose(sheet, verdict, caller.f_globals)
        cards.show(cards.exercise(sheet, verdict, diagnosis))

    def score(self) -> None:
        """Show the points so far, for every exercise as it now stands."""
        if not being_graded():
            namespace = sys._getframe(1).f_globals
            rows = [(sheet, self._judge(name, namespace)) for name, sheet in self.sheets.items()]
            cards.show(cards.score(rows))

    def graded(self, name: str) -> None:
        """Do nothing, except under nbgrader's Validate, which only notices an exception."""
        if os.environ.get("NBGRADER_EXECUTION") == "validate":
            verdict = self._judge(name, sys._getframe(1).f_globals)
            if verdict.state != "passed":
                raise AssertionError(f"`{name}` does not pass its check yet.")

    def _judge(self, name: str, namespace: dict[str, Any]) -> Verdict:
        sheet = self.sheets[name]
        # An endless loop must not stop Run All, so we press the stop button ourselves.
        alarm, started = threading.Timer(_SECONDS, _thread.interrupt_main), time.monotonic()
        alarm.start()
        try:
            return judge(sheet, call_here(namespace)(sheet))
        except KeyboardInterrupt:
            if time.monotonic() - started < _SECONDS:
                raise
            message = f"Your function ran for {_SECONDS} s. Look for a loop that never ends."
            return judge(sheet, [Outcome(error="Stopped", message=message)] * len(sheet.cases))
        finally:
            alarm.cancel()

    def _diagnose(
        self, sheet: Sheet, verdict: Verdict, namespace: dict[str, Any]
    ) -> Diagnosis | None:
        if verdict.state != "failed":
            return None
        diagnosis = diagnose(sheet, verdict)
        for name in sheet.needs:
            if name in names_used(sheet.name, namespace) and self._judge(name, namespace).faults:
                advice = (
                    f"It relies on `{name}`, which does not pass its own check. Mend that first. "
                    "When you are graded, one mistake costs only once."
                )
                return Diagnosis(diagnosis.seen, "an earlier exercise", advice)
        return diagnosis
