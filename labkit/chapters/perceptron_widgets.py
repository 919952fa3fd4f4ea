"""The widgets of chapter 1: weights by hand, training replayed, and birds never seen."""

from functools import cache
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from labkit.chapters.perceptron_plane import RING, Boundary, Points, line_ends, penguin_plane, plane
from labkit.chapters.perceptron_problems import GATES, UPDATES, gate, penguins, split
from labkit.figures import new_figure
from labkit.recorded import recording
from labkit.scene import Scene, choice, slider, steps, widget
from labkit.style import BLUE, GREY, INK, RED
from labkit.unfinished import Function, attempt


def _legend(figure: Figure, handles: list[Any]) -> None:
    figure.legend(handles=handles, loc="outside right center", frameon=False, labelspacing=1.1)


def _numbers(values: Any) -> str:
    # Adding 0 turns a negative zero into a plain one.
    return ", ".join(f"{value + 0:.3g}" for value in np.ravel(values)).replace("-", "−")


def _missed(predict: Function, w: Any, b: float, X: np.ndarray, Y: np.ndarray) -> np.ndarray:
    """The columns of X to which the student's `predict` gives the wrong label."""
    return X[:, np.reshape(predict(w, b, X.copy()), Y.size) != Y[0]]


@widget("The four inputs of a logic gate, and the boundary that the chosen weights and bias give.")
def by_hand(predict: Function) -> Scene:
    figure, ax = new_figure(size=(6, 3.7))
    plane(ax, -1, 2)
    boundary, points = Boundary(ax, arrow_scale=0.3), Points(ax, ms=10)
    [rings] = ax.plot([], [], ms=19, label="wrong", **RING)
    _legend(figure, [*points.artists, boundary.shade, boundary.line, rings])

    def update(name: str, w1: float, w2: float, b: float) -> str:
        (X, Y), w = gate(name), np.array([[w1], [w2]])
        boundary.place(w, b)
        points.place(X, Y)
        missed, problem = attempt(lambda: _missed(predict, w, b, X, Y), [predict])
        rings.set_data(*(X[:, :0] if problem else missed))
        shape = (
            "The arrow points along w."
            if w.any()
            else "With w = 0 there is no line: every score is b."
        )
        verdict = problem or f"Your `predict` gets **{4 - missed.shape[1]} of 4** right for {name}."
        return f"{verdict} {shape}"

    controls = {
        "w1": slider("w₁", -3, 3, 1, 0.25),
        "w2": slider("w₂", -3, 3, 0.5, 0.25),
        "b": slider("b", -3, 3, -0.25, 0.25),
        "name": choice("gate", list(GATES)),
    }
    return Scene(figure, [*boundary.artists, *points.artists, rings], update, controls)


@widget(
    "Training, one update at a time. One plot shows the examples and the boundary before and after "
    "the update; the other, how many examples are wrong after each update."
)
def training(update: Function) -> Scene:
    runs = recording("01_perceptron", "training")
    figure, (left, right) = new_figure(2, (9, 3.5))
    plane(left, -2.1, 2.1, title="The boundary")
    right.set(xlim=(-1, UPDATES + 1), ylim=(-0.5, 10.5), title="Examples on the wrong side")
    right.set(xlabel="updates so far", ylabel="examples wrong")
    boundary, points = Boundary(left), Points(left, ms=7)
    [previous] = left.plot([], [], ":", color=GREY, label="one update ago")
    [own] = left.plot([], [], "--", color=RED, lw=2.5, label="your update")
    [ring] = left.plot([], [], ms=15, label="the mistake", **RING)
    [history] = right.plot([], [], color=BLUE, lw=1.5)
    [now] = right.plot([], [], "o", color=INK)
    _legend(figure, [*points.artists, boundary.shade, boundary.line, previous, own, ring])

    def draw_own(before: np.ndarray, x: np.ndarray, y: float, after: np.ndarray) -> str:
        w, b = update(before[:2, None].copy(), float(before[2]), x.copy(), y, 1.0)
        theirs = np.append(w, b).astype(float).reshape(3)
        own.set_data(*line_ends(theirs[:2], theirs[2]).T)
        if np.allclose(theirs, after):
            return "Your `update` agrees."
        return f"Your `update` gives w = ({_numbers(w)}) and b = {_numbers(b)}."

    def show(name: str, step: int) -> str:
        run = runs[name]
        X, Y, models, wrong = run["X"], run["Y"], run["models"], run["wrong"]
        k = min(step, len(models) - 1)
        points.place(X, Y)
        boundary.place(models[k, :2], models[k, 2])
        history.set_data(np.arange(k + 1), wrong[: k + 1])
        now.set_data([k], [wrong[k]])
        for artist in (previous, own, ring):
            artist.set_data([], [])
        if k == 0:
            return "**Start.** With w = 0 and b = 0 every score is a tie, and every prediction +1."
        i, before = run["examples"][k - 1], models[k - 1]
        x, y = X[:, [i]], float(Y[0, i])
        previous.set_data(*line_ends(before[:2], before[2]).T)
        ring.set_data(*x)
        remark, problem = attempt(lambda: draw_own(before, x, y, models[k]), [update])
        state = (
            f"{wrong[k]} of {Y.size} are wrong" if wrong[k] else "**all are right, so it stops**"
        )
        flat = "" if models[k, :2].any() else "With w = 0 there is no line. "
        return (
            f"**Update {k}**, in epoch {run['epochs'][k - 1]}, "
            f"{'adds' if y > 0 else 'subtracts'} the ringed example. Now w = "
            f"({_numbers(models[k, :2])}) and b = {_numbers(models[k, 2])}, and {state}. "
            f"{flat}{remark or problem}"
        )

    controls = {"name": choice("data", list(runs)), "step": slider("update", 0, UPDATES, 1, 1, 560)}
    moving = [*boundary.artists, previous, own, *points.artists, ring, history, now]
    return Scene(figure, moving, show, controls)


@widget(
    "The boundary learned from a few penguins, among all the others. Rings mark the unseen birds "
    "that it gets wrong."
)
def unseen(train: Function, predict: Function) -> Scene:
    X, Y = penguins()
    figure, ax = new_figure(size=(7.6, 3.9))
    penguin_plane(ax)
    others = Points(ax, ("Gentoo, unseen", "Adélie, unseen"), ms=4, alpha=0.45, mew=0)
    others.place(X, Y)
    chosen = Points(ax, ("Gentoo, in training", "Adélie, in training"), ms=8, mec=INK)
    boundary = Boundary(ax)
    [rings] = ax.plot([], [], ms=8, label="wrong", **RING | {"mew": 1.2})
    _legend(figure, [*chosen.artists, *others.artists, boundary.shade, rings])

    @cache
    def learn(size: int, sample: int) -> tuple[Any, float]:
        seen, _ = split(size, sample)
        w, b, _ = train(X[:, seen], Y[:, seen], 1.0, 20)
        return w, np.ravel(b).item()

    def update(size: int, sample: int) -> str:
        (seen, rest), (w, b) = split(size, sample), learn(size, sample)
        old, new = (_missed(predict, w, b, X[:, part], Y[:, part]) for part in (seen, rest))
        boundary.place(w, b)
        chosen.place(X[:, seen], Y[:, seen])
        rings.set_data(*np.hstack([old, new]))
        return (
            f"Your perceptron is wrong about **{old.shape[1]} of the {size}** birds that it was "
            f"trained on, and **{new.shape[1]} of the {rest.size}** that it has never seen."
        )

    controls = {
        "size": steps("training birds", [2, 4, 8, 16, 32, 64], 2, 350),
        "sample": slider("random sample", 1, 5, 1, 1),
    }
    return Scene(figure, [*boundary.artists, *chosen.artists, rings], update, controls)
