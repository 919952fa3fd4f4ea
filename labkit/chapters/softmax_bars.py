"""Three scores and their softmax: recorded bars, with the student's own results marked on them."""

from collections.abc import Callable
from typing import Any

import numpy as np

from labkit.chapters.activation_targets import CHAPTER
from labkit.figures import new_figure
from labkit.recorded import recording
from labkit.scene import Scene, steps, widget
from labkit.style import BLUE, GREY, RED, SKY
from labkit.unfinished import attempt

CLASSES = ["cat", "dog", "bird"]
CAT_SCORES = [half / 2 for half in range(-6, 7)]
FACTORS = [0, 0.25, 0.5, 1, 1.5, 2, 3, 4]
_SHIFTS = [-999, -100, -5, -2, -1, 0, 1, 2, 5, 100, 999]


def scores(cat: float, factor: float) -> np.ndarray:
    """One example's column of scores."""
    return factor * np.array([[cat], [1.0], [-1.0]])


@widget("Bars for the scores of cat, dog and bird, beside bars for their softmax probabilities.")
def softmax_bars(softmax: Callable[..., Any]) -> Scene:
    recorded = recording(CHAPTER, "probabilities")
    figure, (left, right) = new_figure(2, (8, 3.2), gridspec_kw={"wspace": 0.1})
    score_bars = left.bar(CLASSES, 0, color=SKY, width=0.6)
    left.axhline(0, color=GREY, lw=0.8)
    left.set(ylim=(-13, 13), xlabel="class", ylabel="score z", title="Scores")
    bars = right.bar(CLASSES, 0, color=BLUE, width=0.6, label="target")
    right.set(ylim=(0, 1.05), xlabel="class", ylabel="probability a", title="After softmax")
    [own] = right.plot([], [], "D", color=RED, mec="white", ms=9, label="yours", clip_on=False)
    own.set_in_layout(False)
    figure.legend(handles=[bars, own], loc="outside right center", frameon=False)

    def update(cat: float, factor: float, shift: float) -> str:
        Z = scores(cat, factor) + shift
        wanted = recorded[FACTORS.index(factor), CAT_SCORES.index(cat)]
        for bar, height in zip([*score_bars, *bars], [*Z[:, 0], *wanted], strict=True):
            bar.set_height(height)
        found, remark = attempt(lambda: np.array(softmax(Z.copy()), float).reshape(3), [softmax])
        own.set_data(*(([], []) if remark else (range(3), found)))
        if not remark and np.isnan(found).any():
            remark = "Your `softmax` gives **NaN** here."
        listed = ", ".join(f"{z:g}" for z in Z[:, 0])
        beyond = " (off the chart)" * bool(np.abs(Z).max() > 13)
        shares = ", ".join(f"{name} **{a:.3f}**" for name, a in zip(CLASSES, wanted, strict=True))
        return f"The scores {listed}{beyond} give {shares}. {remark}"

    controls = {
        "cat": steps("cat's score", CAT_SCORES, 2, 270),
        "factor": steps("multiply all by", FACTORS, 1, 290),
        "shift": steps("then add to all", _SHIFTS, 0, 290),
    }
    return Scene(figure, [*score_bars, *bars, own], update, controls)
