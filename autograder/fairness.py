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
    best = Judgement(judge(sheet, call(())))
    failing = tuple(need for need in sheet.needs if need in wrong)
    if best.verdict.state == "failed" and failing:
        again = judge(sheet, call(failing))
        if again.points >= best.verdict.points:  # on a tie, its diagnosis is of this function alone
            best = Judgement(again, failing)
    # An exercise that passed can still trip its caller: it may return a list for an array, or have
    # been overwritten by `cost = cost(w, b, X, Y)` in a scratch cell.
    tripped = any(o.error not in ("", "Stopped") for o in best.verdict.outcomes)
    if best.verdict.state == "failed" and tripped and failing != sheet.needs:
        again = judge(sheet, call(sheet.needs))
        if again.points > best.verdict.points:
            best = Judgement(again, sheet.needs)
    return best


def note_outcome(wrong: set[str], name: str, judgement: Judgement) -> None:
    """Keep `wrong` up to date. A function that passed only with help is not to be relied on."""
    if judgement.verdict.state == "passed" and not judgement.put_right:
        wrong.discard(name)
    else:
        wrong.add(name)
