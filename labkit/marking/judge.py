"""From outcomes to a verdict: points by group, and the name of the mistake."""

import copy
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal

import numpy as np

from labkit.marking.calling import Outcome
from labkit.marking.compare import Tolerance, as_numbers, difference
from labkit.marking.loops import GROWS
from labkit.marking.plain import Formula, Opaque, size
from labkit.marking.sheet import Case, CaseGroup, Fault, KnownMistake, Sheet

_LARGEST_ANSWER = 3000  # numbers, where many answers are right


@dataclass(frozen=True)
class Verdict:
    state: Literal["blank", "passed", "failed"]
    won: tuple[bool, ...]  # for each group
    points: float
    faults: dict[int, Fault]
    outcomes: Sequence[Outcome]


def judge(sheet: Sheet, outcomes: Sequence[Outcome]) -> Verdict:
    cases = sheet.cases
    faults = {
        i: fault
        for i, ((group, case), outcome) in enumerate(zip(cases, outcomes, strict=True))
        if (fault := _fault(sheet, group, case, outcome))
    }
    lost = {cases[i][0].name for i in faults}
    won = tuple(group.name not in lost for group in sheet.groups)
    points = float(sum(group.points for group in sheet.groups if group.name not in lost))
    blank = all(o.error == "NotImplementedError" and o.inside in (sheet.name, "") for o in outcomes)
    state: Any = "blank" if blank else "failed" if faults else "passed"
    return Verdict(state, won, points, faults, outcomes)


def _fault(sheet: Sheet, group: CaseGroup, case: Case, outcome: Outcome) -> Fault | None:
    if outcome.error:
        return _error(outcome)
    if 0 <= outcome.changed < len(sheet.parameters):
        name = sheet.parameters[outcome.changed]
        seen = (
            f"Your function changed its input `{name}`, so the caller's own `{name}` changed too."
        )
        return Fault(f"changed {name}", seen)
    if outcome.value is None:
        return Fault("nothing", "Your function returned None. Does every path end in `return`?")
    if group.accept:
        complaint = _complaint(group, case, outcome.value)
        return Fault(f"property {complaint}", complaint) if complaint else None
    if differs := _difference(sheet, group, outcome.value, case.expected):
        return Fault("value", differs, outcome.value)
    if case.loop and (outcome.growth >= GROWS) != case.loop.wanted:
        over = case.loop.over
        seen = (
            f"The values are right, but there is no Python loop over the {over}."
            if case.loop.wanted
            else f"The values are right, but Python goes through the {over} one at a time."
        )
        return Fault(f"loop {over}", seen)
    return None


def _difference(
    sheet: Sheet, group: CaseGroup, actual: Any, expected: Any, nan_matches: bool = False
) -> str | None:
    tolerance = Tolerance(group.rtol, group.atol, nan_matches)
    if len(sheet.returns) == 1:
        return difference(actual, expected, f"`{sheet.returns[0]}`", tolerance)
    return difference(actual, expected, "The result", tolerance, sheet.returns)


def _error(outcome: Outcome) -> Fault:
    if outcome.error == "Stopped":
        return Fault("stopped", outcome.message)
    if outcome.error == "NotImplementedError":
        return Fault("unfinished", f"Your function calls `{outcome.inside}`, which is not written.")
    # The rest of the wording changes between versions of Python and numpy.
    first_word = outcome.message.partition(" ")[0]
    details = re.findall(r"\(\d+,[\d, ]*\)|size \d+|^name '\w+'", outcome.message)
    kind = " ".join(["error", outcome.error, first_word, *details])
    return Fault(kind, f"Your code raised {outcome.error}: {outcome.message}")


@cache
def _property(source: str) -> Callable[..., str | None]:
    defined: dict[str, Any] = {}
    exec(source, {"np": np}, defined)
    [function] = defined.values()
    return function


def _complaint(group: CaseGroup, case: Case, value: Any) -> str | None:
    if size(value) > _LARGEST_ANSWER:  # a property may broadcast it, in the trusted process
        return "The result is far larger than the task needs."
    if not _finite(value):
        return "The result holds NaN, an infinity, or something that is not plain data."
    try:
        with np.errstate(all="ignore"):
            return _property(group.accept)(value, *copy.deepcopy(case.args), **group.facts)
    except Exception:
        return "The result does not have the form that the docstring asks for."


def _finite(value: Any) -> bool:
    """NaN fails every comparison, so it would slip past a property that looks for a violation."""
    if isinstance(value, dict | list | tuple | set):
        return all(map(_finite, value.values() if isinstance(value, dict) else value))
    numbers = as_numbers(value)
    if numbers is None:
        return not isinstance(value, Opaque | Formula)
    return bool(np.isfinite(numbers).all())


def recognise(sheet: Sheet, verdict: Verdict) -> KnownMistake | None:
    """The known mistake that explains the first fault and has none that the student lacks."""
    if verdict.state != "failed":
        return None
    first, cases = min(verdict.faults), sheet.cases

    def shared(i: int, known: Fault) -> bool:
        fault = verdict.faults.get(i)
        if fault is None or fault.kind != known.kind:
            return False
        return not _difference(sheet, cases[i][0], fault.value, known.value, nan_matches=True)

    matches = [
        mistake
        for mistake in sheet.mistakes
        if first in mistake.faults and all(shared(*each) for each in mistake.faults.items())
    ]
    return max(matches, key=lambda mistake: len(mistake.faults), default=None)
