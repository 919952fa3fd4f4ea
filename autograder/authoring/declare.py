"""The words in which an exercise is declared. docs/exercises.md shows them at work."""

import textwrap
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from labkit.marking.plain import Formula

__all__ = ["Draw", "Exercise", "Formula", "Group", "Loop", "Mistake", "body", "swap"]

Args = tuple[Any, ...]
Rewrite = Callable[[str], str]  # from the reference's body to another body


@dataclass(frozen=True)
class Draw:
    """Seeded random inputs for one case. Numbers are rounded, to read well on a card."""

    rng: np.random.RandomState  # its streams, unlike Generator's, never change
    index: int  # the case's position in its group
    hidden: bool

    def sizes(self, count: int) -> list[int]:
        """Sizes that all differ and exceed 1. The first visible case gets the smallest."""
        if self.index == 0 and not self.hidden:
            return list(range(2, 2 + count))
        low = 3 if self.hidden else 2
        return [int(size) for size in self.rng.permutation(count + 3)[:count] + low]

    def numbers(self, *shape: int, low: float = -2, high: float = 2) -> np.ndarray:
        """Floats with one decimal, or two in a narrow range. None is zero."""
        digits = 1 if high - low > 1.5 else 2
        values = self.rng.uniform(low, high, shape).round(digits)
        return np.where(values == 0, 10.0**-digits * (1 if high > 0 else -1), values)

    def number(self, low: float = -2, high: float = 2) -> float:
        return float(self.numbers(low=low, high=high))

    def labels(self, m: int, classes: Sequence[float] = (0.0, 1.0)) -> np.ndarray:
        """A (1, m) row in which every class occurs, as far as m allows."""
        row = [*classes, *self.rng.choice(classes, m)][:m]
        return self.rng.permutation(row).reshape(1, m)


@dataclass(frozen=True)
class Loop:
    """A rule on whether Python-level work grows with `size`. The values must be right as well."""

    over: str  # a plural: "examples"
    inputs: Callable[[Draw, int], Args]  # given the size
    wanted: bool = False


@dataclass(frozen=True)
class Group:
    """Cases that earn their points together. Students see the name."""

    name: str
    points: float
    inputs: Callable[[Draw], Args] | None = None  # called once a case
    loops: Sequence[Loop] = ()
    cases: int = 3  # visible, and as many hidden
    rtol: float = 1e-5
    atol: float = 1e-6
    # Where many answers are right: `accept(result, *inputs, **facts())` returns a complaint, or
    # None. Students get its source, so it may use only `np` and must not hold the answer.
    accept: Callable[..., str | None] | None = None
    facts: Callable[[], dict[str, Any]] = dict


@dataclass(frozen=True)
class Mistake:
    name: str  # completes "Likely mistake: …", and heads a row of the class report
    advice: str  # points at the idea without giving the line
    rewrite: Rewrite


@dataclass(frozen=True)
class Exercise:
    reference: Callable[..., Any]
    returns: str  # names for the result: "A", or "dw, db" for a tuple
    groups: Sequence[Group]
    mistakes: Sequence[Mistake] = ()
    right_ways: Sequence[Rewrite] = ()
    # Earlier exercises that an answer may call. Never one that computes the same thing.
    needs: Sequence["Exercise"] = field(default=(), repr=False)

    @property
    def name(self) -> str:
        return self.reference.__name__

    @property
    def all_needs(self) -> tuple[str, ...]:
        """Direct and indirect needs, each after its own."""
        return tuple(dict.fromkeys(n for need in self.needs for n in (*need.all_needs, need.name)))


def swap(*old_and_new: str) -> Rewrite:
    """The reference with each old text replaced, everywhere, by the new one that follows it."""

    def rewrite(code: str) -> str:
        for old, new in zip(old_and_new[::2], old_and_new[1::2], strict=True):
            if old not in code:
                raise ValueError(f"the reference has no {old!r} to swap")
            code = code.replace(old, new)
        return code

    return rewrite


def body(code: str) -> Rewrite:
    """A whole other body for the function."""
    return lambda reference: textwrap.dedent(code).strip("\n").rstrip()
