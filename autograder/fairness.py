"""One mistake costs once (marking rule 5), for both engines."""

from collections.abc import Callable, Collection
from dataclasses import dataclass

from labkit.marking.calling import Outcome
from labkit.marking.judge import Verdict, judge
from labkit.marking.sheet import Sheet

# Runs the cases with the named exercises put right. Also returns those that were in fact called.
CallWith = Callable[[tuple[str, ...]], tuple[list[Outcome], Collection[str]]]


@dataclass(frozen=True)
class Judgement:
    verdict: Verdict
    put_right: tuple[str, ...] = ()


def judge_fairly(sheet: Sheet, call: CallWith, wrong: Collection[str]) -> Judgement:
    """The best of judging the function with and without the `wrong` exercises put right."""

    def attempt(put_right: tuple[str, ...]) -> Judgement:
        outcomes, called = call(put_right)
        return Judgement(judge(sheet, outcomes), tuple(n for n in put_right if n in called))

    def better(other: Judgement) -> Judgement:
        return other if other.verdict.points > best.verdict.points else best

    # With help first: its diagnosis is of this function alone, and no earlier hang is met again.
    failing = tuple(need for need in sheet.needs if need in wrong)
    best = attempt(failing)
    if best.verdict.state == "failed" and best.put_right:
        best = better(attempt(()))
    # An exercise that passed can still trip its caller: it may return a list for an array, or have
    # been overwritten by `cost = cost(w, b, X, Y)` in a scratch cell.
    tripped = any(outcome.error not in ("", "Stopped") for outcome in best.verdict.outcomes)
    if best.verdict.state == "failed" and tripped and failing != sheet.needs:
        best = better(attempt(sheet.needs))
    return best


def note_outcome(wrong: set[str], name: str, judgement: Judgement) -> None:
    """Keep `wrong` up to date. A function that passed only with help is not to be relied on."""
    if judgement.verdict.state == "passed" and not judgement.put_right:
        wrong.discard(name)
    else:
        wrong.add(name)
