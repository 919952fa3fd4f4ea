"""Weights by hand for AND, OR and NAND. Any that give the truth table are right."""

from typing import Any

import numpy as np

from autograder.authoring.declare import Exercise, Group, Mistake, body, swap
from autograder.reference import perceptron as reference
from labkit.chapters.perceptron_problems import GATES


def _fits_the_table(gates: Any, position: int, name: str, table: list[int]) -> str | None:
    """The gate gives the wanted output at each of its four inputs."""
    try:
        w1, w2, b = np.ravel(gates[position]).astype(float)
    except (LookupError, TypeError, ValueError):
        return "The result should be AND, OR and NAND in that order, each a flat (w1, w2, b)."
    corners = np.array([b, w2 + b, w1 + b, w1 + w2 + b])
    # 0.1 + 0.7 - 0.8 is a tie on paper, so it is one here.
    tie = np.abs(corners) <= 1e-12 * np.abs(corners).max()
    true = tie | (corners > 0)
    wrong = true != (np.array(table) > 0)
    if not wrong.any():
        return None
    if wrong.all():
        return f"Your {name} gives the opposite output at every input."
    where = " and ".join(np.array(["(0, 0)", "(0, 1)", "(1, 0)", "(1, 1)"])[wrong])
    if tie[wrong].all():
        return f"Your {name} has a score of exactly 0 at {where}, where it should say −1."
    if true.all() or not true.any():
        return f"Your {name} says {'+1' if true.all() else '−1'} at every input."
    return f"Your {name} is wrong at {where}."


def _group(position: int, name: str) -> Group:
    facts = {"position": position, "name": name, "table": GATES[name]}
    return Group(name, 1, accept=_fits_the_table, facts=lambda: facts)


_AND, _OR, _NAND = "(2, 2, -3)", "(2, 2, -1)", "(-2, -2, 3)"
_THRESHOLD = "The score at (0, 0) is the bias alone. A threshold to be passed is a *negative* bias."

GATE_WEIGHTS = Exercise(
    reference.gate_weights,
    returns="AND, OR, NAND",
    groups=[_group(*each) for each in enumerate(("AND", "OR", "NAND"))],
    mistakes=[
        Mistake("AND's threshold used as its bias", _THRESHOLD, swap(_AND, "(1, 1, 1.5)")),
        Mistake(
            "AND's boundary touches a false input",
            "A tie gives +1, so one input alone must leave the score *below* 0.",
            swap(_AND, "(1, 1, -1)"),
        ),
        Mistake(
            "one input is enough for AND",
            "You have built OR. The bias must outweigh either weight alone, but not the two together.",
            swap(_AND, "(1, 1, -0.5)"),
        ),
        Mistake(
            "OR with no bias",
            "With no bias the boundary passes through (0, 0), and a tie gives +1. Move it away.",
            swap(_OR, "(1, 1, 0)"),
        ),
        Mistake(
            "OR's threshold used as its bias",
            f"OR is false when both inputs are off. {_THRESHOLD}",
            swap(_OR, "(1, 1, 0.5)"),
        ),
        Mistake(
            "NAND's bias too low",
            "NAND is true at (0, 0), where the score is the bias alone. To reverse a decision, the "
            "*whole* score must change sign.",
            swap(_NAND, "(-1, -1, -1.5)"),
        ),
        Mistake(
            "NAND's boundary touches its false input",
            "Changing the sign of a score of 0 leaves it 0, which still gives +1. Keep the boundary "
            "clear of (1, 1).",
            swap(_NAND, "(-1, -1, 2)"),
        ),
        Mistake(
            "NOR in place of NAND",
            "Your gate means “neither”. NAND means “not both”, so one input alone leaves it true.",
            swap(_NAND, "(-1, -1, 0.5)"),
        ),
        Mistake(
            "AND in place of NAND",
            "The line is in the right place, but the weights point to the wrong side of it.",
            swap(_NAND, _AND),
        ),
        Mistake(
            "a gate in the wrong form",
            "Return the three gates with commas between them. Each is one tuple of three numbers, "
            "with no brackets round its weights and no name attached.",
            body("return ((2, 2), -3), ((2, 2), -1), ((-2, -2), 3)"),
        ),
    ],
    right_ways=[
        body("return [1, 1, -2], [1, 1, -1], [-1, -1, 1]"),
        body("AND = np.array([3, 2, -4])\nreturn np.array([AND, [50, 7, -0.01], -AND])"),
        body("return (0.1, 0.7, -0.8), (1e-9, 1e-9, -1e-9), (-0.3, -0.2, 0.3)"),
    ],
)
