"""One mistake costs once (marking rule 5), for both engines."""

from collections.abc import Callable, Collection
from dataclasses import dataclass

from labkit.marking.calling import Outcome
from labkit.marking.judge import Verdict, judge
from labkit.marking.sheet import Sheet


@dataclass(frozen=True)
class Judgement:
    verdict: Verdict
    put_right: tuple[str, ...] = ()


def judge_fairly(
    sheet: Sheet, call: Callable[[tuple[str, ...]], list[Outcome]], wrong: Collection[str]
) -> Judgement:
    """`call` runs the cases with the named exercises put right; `wrong` names those that failed."""
    verdict = judge(sheet, call(()))
    if verdict.state != "failed":
        return Judgement(verdict)
    put_right = tuple(need for need in sheet.needs if need in wrong)
    # After `cost = cost(w, b, X, Y)` in a scratch cell, an exercise that passed is a number.
    if any("not callable" in outcome.message for outcome in verdict.outcomes):
        put_right = sheet.needs
    if put_right:
        again = judge(sheet, call(put_right))
        if again.points >= verdict.points:
            return Judgement(again, put_right)
    return Judgement(verdict)


def note_outcome(wrong: set[str], name: str, judgement: Judgement) -> None:
    """Keep `wrong` up to date. A function that passed only with help is not to be relied on."""
    if judgement.verdict.state == "passed" and not judgement.put_right:
        wrong.discard(name)
    else:
        wrong.add(name)
