"""train, the choice of a learning rate, and the runs that the sweep shows."""

from functools import cache
from typing import Any

import numpy as np

from autograder.authoring.declare import Args, Draw, Exercise, Group, Mistake, body, swap
from autograder.reference import logistic_regression as reference
from labkit.chapters.penguin_descent import RATES, STEPS, penguins, regime

from .gradients import GRADIENTS, GRADIENTS_LOOP, GRADIENTS_ONE_LOOP
from .model import COST


def _training(draw: Draw, iterations: int) -> Args:
    """An odd m, so that the classes are unequal and b moves from the first step."""
    n_x, m = draw.sizes(2)
    m |= 1
    return draw.numbers(n_x, m), draw.labels(m), draw.number(0.1, 0.5), iterations


TRAIN = Exercise(
    reference.train,
    returns="w, b, costs",
    needs=[GRADIENTS, GRADIENTS_LOOP, GRADIENTS_ONE_LOOP, COST],
    groups=[
        Group("the first step", 1, lambda draw: _training(draw, 1), cases=2, rtol=1e-4),
        Group(
            "many steps",
            2,
            lambda draw: _training(draw, 2 + 2 * draw.index + 2 * draw.hidden),
            rtol=1e-4,
        ),
    ],
    mistakes=[
        Mistake(
            "b never updated",
            "`b` is still 0. It is a parameter like the weights, and takes a step when they do.",
            swap("\n    b = b - learning_rate * db", ""),
        ),
        Mistake(
            "climbing the cost",
            "Your steps go uphill. The gradient points to where the cost grows fastest.",
            swap("- learning_rate", "+ learning_rate"),
        ),
        Mistake(
            "`range(m)` for the iterations",
            "You took one step for each example. Every step uses all the examples; how many steps "
            "to take is a separate choice.",
            swap("range(iterations)", "range(X.shape[1])"),
        ),
        Mistake(
            "learning rate ignored",
            "You stepped by the whole gradient. What sets the length of a step?",
            swap("learning_rate * ", ""),
        ),
        Mistake(
            "cost recorded after the step",
            "`costs[0]` is the cost at the start, where every probability is 0.5: that is ln 2.",
            swap(
                "    costs.append(cost(w, b, X, Y))\n",
                "",
                "\nreturn",
                "\n    costs.append(cost(w, b, X, Y))\nreturn",
            ),
        ),
        Mistake(
            "one cost too many",
            "`costs` has one entry for each step, taken before it. There is none after the last.",
            swap("return w, b, costs", "return w, b, [*costs, cost(w, b, X, Y)]"),
        ),
        Mistake(
            "gradient computed only once",
            "Every step repeats the first. The slope changes as you move, so measure it each time.",
            swap("gradients(w, b,", "gradients(0 * w, 0,"),
        ),
        Mistake(
            "b updated from the new w",
            "You computed the gradient again after moving `w`. Take `dw` and `db` at the same "
            "point, then move both.",
            swap("* db", "* gradients(w, b, X, Y)[1]"),
        ),
        Mistake(
            "divided by m twice",
            "`gradients` already returns a mean, so the update needs no further 1/m.",
            swap("learning_rate *", "learning_rate / X.shape[1] *"),
        ),
        Mistake(
            "`return` inside the loop",
            "You stopped after one step. Check the indentation of your `return`.",
            swap("\nreturn", "\n    return"),
        ),
        Mistake(
            "a variable named after a function",
            "After `cost = cost(...)` the name means your variable throughout `train`, and the "
            "function is out of reach. Give the variable another name.",
            swap(
                "costs.append(cost(w, b, X, Y))", "cost = cost(w, b, X, Y)\n    costs.append(cost)"
            ),
        ),
        Mistake(
            "an array stored as a number",
            "One entry of an array can hold only a number. If your `cost` or your `db` is a (1, 1) "
            "array, take the number out with `.item()`.",
            swap(
                "0.0, []",
                "0.0, np.zeros(iterations)",
                "costs.append(cost(w, b, X, Y))",
                # Two entries, because older versions of numpy only warn about one.
                "costs[_] = np.full((1, 2), cost(w, b, X, Y))",
            ),
        ),
    ],
    right_ways=[
        body("""
            w, b, costs = np.zeros((len(X), 1)), 0, np.empty(iterations)
            for k in range(iterations):
                dw, db = gradients(w, b, X, Y)
                costs[k] = cost(w, b, X, Y)
                w -= learning_rate * dw
                b -= learning_rate * db
            return w, b, costs
        """),
        body("""
            ones = np.vstack([X, np.ones_like(Y)])
            theta, costs = np.zeros((len(ones), 1)), []
            while len(costs) < iterations:
                A = sigmoid(theta.T @ ones)
                costs.append(-np.log(np.where(Y, A, 1 - A)).mean())
                theta -= learning_rate * ones @ (A - Y).T / Y.size
            return theta[:-1], theta[-1], costs
        """),
    ],
)

_problem = cache(penguins)


def _costs_at(points: np.ndarray) -> np.ndarray:
    """The cost at each (w, b), in the form that stays finite far from the minimum."""
    X, Y = _problem()
    Z = points[..., :1] * X[0] + points[..., 1:]
    costs: np.ndarray = np.logaddexp(0, (1 - 2 * Y[0]) * Z).mean(axis=-1)
    return costs


def run(rate: float, steps: int = STEPS) -> tuple[np.ndarray, np.ndarray]:
    """The path (w, b) and its costs on the sweep's penguins, from the start to the end."""
    path = np.zeros((steps + 1, 2))
    for k in range(steps):
        dw, db = reference.gradients(path[k, :1, None], path[k, 1], *_problem())
        path[k + 1] = path[k] - rate * np.array([dw.item(), db])
    return path, _costs_at(path)


@cache
def lowest() -> tuple[np.ndarray, float]:
    path, costs = run(5, 100)
    return path[-1], float(costs[-1])


@cache
def _edges() -> dict[str, float]:
    """The rates between which 50 steps converge."""

    def edge(inside: float, outside: float) -> float:
        for _ in range(12):
            middle = (inside * outside) ** 0.5
            converges = regime(*run(middle), lowest()[1]) == "converging"
            inside, outside = (middle, outside) if converges else (inside, middle)
        return inside

    return {"low": edge(1, 0.7), "high": edge(11, 14)}


def _sweep() -> dict[str, Any]:
    paths, costs = zip(*map(run, RATES), strict=True)
    w, b = np.linspace(-1, 6, 36), np.linspace(-5, 2, 36)
    surface = _costs_at(np.stack(np.meshgrid(w, b), axis=-1))
    best, least = lowest()
    grid = {"w": w, "b": b, "surface": surface}
    return {
        "paths": np.array(paths),
        "costs": np.array(costs),
        "best": best,
        "lowest": least,
    } | grid


RECORDINGS = {"sweep": _sweep}


def _crawls(rates: Any, low: float, high: float) -> str | None:
    """The first rate lies below those that converge."""
    crawls, _, _ = np.ravel(rates)
    if crawls < 0.001:
        return "Your first rate is below 0.001, so it would hardly move, or would climb."
    if crawls > high:
        return "Your first rate overshoots: it is too large to crawl."
    return "Your first rate does reach the lowest cost in 50 steps." if crawls >= low else None


def _converges(rates: Any, low: float, high: float) -> str | None:
    """The second rate reaches the lowest cost."""
    _, converges, _ = np.ravel(rates)
    if converges < low:
        return "Your second rate is still on its way down after 50 steps."
    return "Your second rate overshoots and does not settle." if converges > high else None


def _never_settles(rates: Any, low: float, high: float) -> str | None:
    """The third rate lies above those that converge."""
    _, _, never_settles = np.ravel(rates)
    if never_settles > 100:
        return "Your third rate is above 100, the largest that is allowed."
    return (
        "Your third rate is not large enough to keep bouncing." if never_settles <= high else None
    )


CHOOSE_RATES = Exercise(
    reference.choose_rates,
    returns="crawls, converges, never_settles",
    groups=[
        Group("crawls", 0.5, accept=_crawls, facts=_edges),
        Group("converges", 1, accept=_converges, facts=_edges),
        Group("never settles", 0.5, accept=_never_settles, facts=_edges),
    ],
    mistakes=[
        Mistake(
            "a rate that does not descend",
            "Crawling is still progress. A rate of 0 stands still, and a negative one goes uphill.",
            swap("0.04", "0"),
        ),
        Mistake(
            "rates in the wrong order",
            "The order is: crawls, converges, never settles. Which of those is the smallest?",
            swap("0.04, 3.3, 27.0", "27.0, 3.3, 0.04"),
        ),
        Mistake(
            "too timid to converge",
            "Going downhill is not the same as arriving. Find the flat floor of the third panel.",
            swap("3.3", "0.1"),
        ),
        Mistake(
            "too bold to converge",
            "Past a certain rate every step jumps over the minimum. Watch for the path to zigzag.",
            swap("3.3", "20"),
        ),
        Mistake(
            "a large rate that still settles",
            "No number is large in itself: it depends on how sharply this cost curves. Keep "
            "sliding until the cost stops falling.",
            swap("27.0", "5"),
        ),
    ],
    right_ways=[body("return [0.5, 1, 15]"), body("return np.array([0.001, 10, 100])")],
)
