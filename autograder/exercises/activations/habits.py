"""Mistakes that come from treating an array as one number, whichever the activation."""

from autograder.authoring.declare import Mistake, body


def one_decision(code: str) -> Mistake:
    return Mistake(
        "one decision for the whole array",
        "Python's `if`, `and`, `max` and `min` need one yes or no, but comparing an array gives "
        "one for each entry. Look for the numpy function that decides entry by entry.",
        body(code),
    )


def overwrites(code: str) -> Mistake:
    return Mistake(
        "z overwritten",
        "`a = z` makes a second name for the same array, not a second array, so writing into "
        "either destroys the caller's pre-activations. Build a new array, or work on a copy.",
        body(code),
    )


def math_exp(expression: str) -> Mistake:
    return Mistake(
        "the `math` module on an array",
        "The functions in `math` take one number at a time. numpy has its own, which work on "
        "every entry.",
        body(f"import math\nreturn {expression}"),
    )
