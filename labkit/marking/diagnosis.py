"""A verdict put into words, for the card in the notebook and for the feedback page."""

import reprlib
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from labkit.marking.judge import Verdict, recognise
from labkit.marking.plain import Formula, Opaque
from labkit.marking.sheet import Sheet


@dataclass(frozen=True)
class Diagnosis:
    seen: str
    mistake: str = ""  # the known mistake's name, if it is one
    advice: str = ""
    line: str = ""  # the student's line that raised
    inputs: dict[str, str] = field(default_factory=dict)
    expected: str = ""
    actual: str = ""


def group_results(sheet: Sheet, verdict: Verdict) -> list[tuple[str, float, bool]]:
    """Each group's name, its points, and whether it was won."""
    # "✗ no loops" alone would suggest a loop where there is only a wrong value.
    looped = {
        sheet.cases[i][0].name for i, f in verdict.faults.items() if f.kind.startswith("loop")
    }
    results = []
    for group, won in zip(sheet.groups, verdict.won, strict=True):
        by_value = not won and group.name not in looped and all(case.loop for case in group.cases)
        results.append((group.name + " (needs right values)" * by_value, group.points, won))
    return results


def diagnose(sheet: Sheet, verdict: Verdict) -> Diagnosis:
    """Explain a failed verdict by its first failing case."""
    first = min(verdict.faults)
    fault, outcome, (group, case) = (
        verdict.faults[first],
        verdict.outcomes[first],
        sheet.cases[first],
    )
    known = recognise(sheet, verdict)
    mistake, advice = (known.name, known.advice) if known else ("", "")
    if outcome.reads and not known and fault.kind.startswith(("value", "error")):
        mistake = "reads a notebook variable"
        advice = (
            f"Your function reads `{outcome.reads}`, which belongs to the notebook and is not one "
            "of its arguments. It will not follow when the function is given other inputs."
        )
    if fault.kind.startswith(("loop", "unfinished", "stopped")):
        return Diagnosis(fault.seen, mistake, advice)
    return Diagnosis(
        fault.seen,
        mistake,
        advice,
        outcome.line,
        {name: _show(arg) for name, arg in zip(sheet.parameters, case.args, strict=False)},
        "" if group.accept else _show_result(case.expected, sheet.returns),
        "" if outcome.error else _show_result(outcome.value, sheet.returns),
    )


def _show_result(value: Any, names: tuple[str, ...]) -> str:
    if isinstance(value, list | tuple) and len(value) == len(names) > 1:
        parts = zip(names, value, strict=True)
        return "\n".join(_after(f"{name} = ", _show(part)) for name, part in parts)
    return _show(value)


def _after(prefix: str, text: str) -> str:
    return prefix + text.replace("\n", "\n" + " " * len(prefix))


def _show(value: Any) -> str:
    match value:
        case np.ndarray():
            text = np.array2string(value, 60, 4, separator=", ", threshold=60, edgeitems=2)
            unusual = value.dtype not in (float, int, bool)
            return f"{text}  shape {value.shape}" + f", {value.dtype}" * unusual
        case float():
            return f"{value:.6g}"
        case Formula():
            return value.source
        case Opaque():
            return value.description
        case list() | tuple() | dict():
            parts = (
                [_after(f"{_show(key)}: ", _show(item)) for key, item in [*value.items()][:16]]
                if isinstance(value, dict)
                else [_show(item) for item in value[:16]]
            )
            parts += ["…"] * (len(value) > 16)
            left, right = list(repr(type(value)()))
            wide = sum(map(len, parts)) > 60 and max(map(len, parts)) > 12
            return _after(left, (",\n" if wide else ", ").join(parts))[:3000] + right
    return reprlib.repr(value)
