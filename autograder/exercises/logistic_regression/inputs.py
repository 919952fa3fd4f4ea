"""Inputs for chapter 5. |z| stays under 5, where every honest formula agrees with the reference."""

from collections.abc import Callable

from autograder.authoring.declare import Args, Draw, Loop

Sized = Callable[[Draw, int, int], Args]  # given n_x and m


def model(draw: Draw, n_x: int, m: int) -> Args:
    """w, b, X"""
    reach = min(1, 2 / n_x)
    return draw.numbers(n_x, 1, low=-reach, high=reach), draw.number(-1, 1), draw.numbers(n_x, m)


def labelled(draw: Draw, n_x: int, m: int) -> Args:
    """w, b, X, Y"""
    return (*model(draw, n_x, m), draw.labels(m))


def any_shape(inputs: Sized) -> Callable[[Draw], Args]:
    """The last case is square, where a wrong product broadcasts without an error."""

    def case(draw: Draw) -> Args:
        n_x, m = draw.sizes(2)
        return inputs(draw, m if draw.index == 2 else n_x, m)

    return case


def loops(inputs: Sized, examples: bool = False, features: bool = False) -> list[Loop]:
    """The rules that want a loop over what is named, and forbid one over what is not."""
    return [
        Loop("examples", lambda draw, m: inputs(draw, 2, m), examples),
        Loop("features", lambda draw, n_x: inputs(draw, n_x, 3), features),
    ]
