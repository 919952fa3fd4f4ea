"""The error of a gradient check against its step h: recorded curves, the student's over them."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from labkit.figures import new_figure
from labkit.recorded import recording
from labkit.scene import Scene, choice, steps, widget
from labkit.style import BLUE, GREY, INK, ORANGE, RED
from labkit.unfinished import attempt

STEP_SIZES = [float(f"{digit}e{power}") for power in range(-15, 0) for digit in (1, 3)] + [1.0]
_FLOOR = 1e-16  # an error of exactly 0 has no place on a logarithmic axis


def _cube(t: Any) -> Any:
    return t[0] * t[0] * t[0]


# A function, a point and a claimed slope. Only basic arithmetic is used, because it rounds alike on
# every machine, and rounding is what the curves show.
CLAIMS = {
    "t³ at 2.1, right slope": (_cube, 2.1, 13.23),
    "t³ at 2.1, slope 1% too large": (_cube, 2.1, 13.3623),
    "|t| at −0.001, right slope": (lambda t: abs(t[0]), -0.001, -1.0),
}


def errors(gradient_check: Callable[..., Any], claim: str) -> np.ndarray:
    """What `gradient_check` reports for the claim at each of the step sizes."""
    f, at, slope = CLAIMS[claim]
    found = [gradient_check(f, np.array([at]), np.array([slope]), h)[1] for h in STEP_SIZES]
    return np.array(found, float).reshape(len(STEP_SIZES))


@widget("Relative error against the step h, on logarithmic axes, for both kinds of difference.")
def step_size(gradient_check: Callable[..., Any]) -> Scene:
    curves = recording("04_computation_graph", "errors")
    own = {
        claim: attempt(partial(errors, gradient_check, claim), [gradient_check]) for claim in CLAIMS
    }
    figure, ax = new_figure(size=(8, 3.6))
    ax.set(xscale="log", yscale="log", xlim=(5e-16, 2), ylim=(_FLOOR / 4, 4))
    ax.set(xlabel="step h", ylabel="relative error")
    ax.set(xticks=np.logspace(-15, 0, 6), yticks=np.logspace(-16, 0, 5))
    ax.axhline(1e-7, color=INK, lw=0.8, ls=":", label="pass mark, $10^{-7}$")
    here = ax.axvline(1, color=GREY, lw=1.5)
    [one_sided] = ax.plot([], [], "--", color=ORANGE, label="one-sided")
    [central] = ax.plot([], [], color=BLUE, label="central")
    [theirs] = ax.plot([], [], "x", color=RED, mew=1.5, label="your gradient_check")
    figure.legend(loc="outside upper center", ncols=4, frameon=False)

    def update(h: float, claim: str) -> str:
        i, recorded, (found, problem) = STEP_SIZES.index(h), curves[claim], own[claim]
        here.set_xdata([h, h])
        one_sided.set_data(STEP_SIZES, np.maximum(recorded["one-sided"], _FLOOR))
        central.set_data(STEP_SIZES, np.maximum(recorded["central"], _FLOOR))
        theirs.set_data(([], []) if problem else (STEP_SIZES, np.maximum(found, _FLOOR)))
        error = recorded["central"][i]
        return (
            f"At h = {h:g} the central difference has an error of {error:.1e}, so the claimed slope "
            f"**{'passes' if error < 1e-7 else 'fails'}**. The one-sided error is "
            f"{recorded['one-sided'][i]:.1e}. {problem}"
        )

    controls = {"h": steps("step h", STEP_SIZES, 0.1), "claim": choice("claim", [*CLAIMS], 300)}
    return Scene(figure, [here, one_sided, central, theirs], update, controls)
