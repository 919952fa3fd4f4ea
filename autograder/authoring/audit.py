"""The catalogue tests the tests. A build stops on anything found here."""

from collections.abc import Iterator

import numpy as np

from autograder.authoring.declare import Exercise
from autograder.authoring.record import try_out
from labkit.marking.calling import Outcome
from labkit.marking.judge import judge, recognise
from labkit.marking.sheet import Sheet


def audit(exercise: Exercise, visible: Sheet, hidden: Sheet) -> Iterator[str]:
    """A sentence for each way in which the exercise would mark unfairly."""
    if len({group.name for group in visible.groups}) < len(visible.groups):
        yield "two groups share a name"
    for i, rewrite in enumerate([str, *exercise.right_ways]):
        for sheet in (visible, hidden):
            if faults := try_out(exercise, rewrite, sheet).faults:
                which = f"right way {i}" if i else "the reference"
                yield f"{which} loses points: {faults[min(faults)].seen}"
                break
    for mistake in exercise.mistakes:
        seen = try_out(exercise, mistake.rewrite, visible)
        marked = try_out(exercise, mistake.rewrite, hidden)
        named = recognise(visible, seen)
        if seen.won != marked.won:
            yield f"{mistake.name!r} wins groups {seen.won} when checked, {marked.won} when graded"
        elif marked.state == "passed":
            yield f"{mistake.name!r} loses no points"
        elif named is None or named.name != mistake.name:
            yield f"{mistake.name!r} is diagnosed as {named and named.name!r}"
    yield from _won_by_a_constant(exercise, hidden)


def _won_by_a_constant(exercise: Exercise, sheet: Sheet) -> Iterator[str]:
    """Try the right answer to each group's first case on all of them, and then zeros."""
    if not sheet.parameters:
        return  # the task is to find a constant
    cases = [case for _, case in sheet.cases]
    zeros = judge(sheet, [Outcome(_zeros(case.expected)) for case in cases])
    for i, group in enumerate(sheet.groups):
        args = group.cases[0].args
        constant = exercise.reference(*args) if group.accept else group.cases[0].expected
        repeats = len(group.cases) > 1 and judge(sheet, [Outcome(constant)] * len(cases)).won[i]
        if zeros.won[i] or repeats:
            yield f"a constant or zeros would win the group {group.name!r}"


def _zeros(value: object) -> object:
    if isinstance(value, list | tuple):
        return [_zeros(part) for part in value]
    if isinstance(value, dict):
        return {key: _zeros(part) for key, part in value.items()}
    return value * 0 if isinstance(value, np.ndarray | int | float) else value
