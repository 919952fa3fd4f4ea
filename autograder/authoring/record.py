"""Running the reference and each known mistake on an exercise's cases, to make its sheet."""

import copy
import inspect
import zlib
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from autograder.authoring.declare import Args, Draw, Exercise, Group, Rewrite
from autograder.authoring.listing import listing, rewritten
from labkit.marking.calling import call_here
from labkit.marking.judge import Verdict, judge
from labkit.marking.loops import LARGE, SMALL
from labkit.marking.plain import TRUSTED, decode, encode
from labkit.marking.sheet import Case, CaseGroup, KnownMistake, LoopRule, Sheet


def hidden_sheet(exercise: Exercise) -> Sheet:
    return _sheet(exercise, hidden=True)


def visible_sheet(exercise: Exercise) -> Sheet:
    sheet = _sheet(exercise, hidden=False)
    mistakes = [
        KnownMistake(mistake.name, mistake.advice, try_out(exercise, mistake.rewrite, sheet).faults)
        for mistake in exercise.mistakes
    ]
    return replace(sheet, mistakes=tuple(mistakes))


def try_out(exercise: Exercise, rewrite: Rewrite, sheet: Sheet) -> Verdict:
    """The verdict on one of our own ways, right or wrong, of writing the function."""
    return judge(sheet, call_here(rewritten(exercise.reference, rewrite))(sheet))


def _sheet(exercise: Exercise, hidden: bool) -> Sheet:
    groups = [
        CaseGroup(
            group.name,
            group.points,
            tuple(_cases(exercise, group, hidden)),
            group.rtol,
            group.atol,
            listing(group.accept).text() if group.accept else "",
            _plain(group.facts()),
        )
        for group in exercise.groups
    ]
    parameters = tuple(inspect.signature(exercise.reference).parameters)
    returns = tuple(name.strip() for name in exercise.returns.split(","))
    return Sheet(exercise.name, parameters, returns, exercise.all_needs, tuple(groups))


def _plain(value: Any) -> Any:
    return decode(encode(value), TRUSTED)


def _cases(exercise: Exercise, group: Group, hidden: bool) -> Iterator[Case]:
    def draw(index: int) -> Draw:
        seed = zlib.crc32(f"{exercise.name} {group.name} {index} {hidden}".encode())
        return Draw(np.random.RandomState(seed), index, hidden)

    def case(args: Args, loop: LoopRule | None = None) -> Case:
        args = _plain(args)
        with np.errstate(all="ignore"):
            expected = None if group.accept else exercise.reference(*copy.deepcopy(args))
        return Case(args, _plain(expected), loop)

    if group.inputs:
        yield from (case(group.inputs(draw(i))) for i in range(group.cases))
    elif not group.loops:
        yield case(())
    for i, loop in enumerate(group.loops, start=group.cases):
        smaller = _plain(loop.inputs(draw(i), SMALL))
        yield case(loop.inputs(draw(i), LARGE), LoopRule(loop.over, loop.wanted, smaller))
