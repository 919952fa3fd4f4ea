"""From pictures to features: to_grey, flatten and standardise."""

import numpy as np

from autograder.authoring.declare import Args, Draw, Exercise, Group, Mistake, body, swap
from autograder.reference import image_classifier as reference

# (m, u, v). A side of 3 lets a wrong axis keep the right shape, so only the last case has one.
_VISIBLE, _HIDDEN = [(2, 1, 4), (4, 2, 1), (2, 3, 3)], [(5, 2, 4), (2, 5, 1), (3, 3, 3)]


def _images(draw: Draw, low: int = 0, high: int = 256) -> Args:
    shape = (_HIDDEN if draw.hidden else _VISIBLE)[draw.index % 3]
    return (draw.rng.randint(low, high, (*shape, 3)).astype(np.uint8),)


def _one_image(draw: Draw) -> Args:
    u, v = [(2, 2), (2, 4), (4, 3), (2, 5)][draw.index % 2 + 2 * draw.hidden]
    return (draw.rng.randint(0, 256, (1, u, v, 3)).astype(np.uint8),)


_CHANNELS = "R, G, B = images[..., 0], images[..., 1], images[..., 2]\n"

TO_GREY = Exercise(
    reference.to_grey,
    returns="grey",
    groups=[
        Group("dark pictures", 0.5, lambda draw: _images(draw, high=85)),
        Group("bright pictures", 0.5, lambda draw: _images(draw, low=90)),
    ],
    mistakes=[
        Mistake(
            "the uint8 sum wraps round",
            "Dark pixels are right and bright ones come out dark. What is the largest total that "
            "a uint8 can hold? Converting after the addition is too late.",
            body(_CHANNELS + "return (R + G + B) / 3"),
        ),
        Mistake(
            "fractions dropped",
            "These are the means rounded down. `//` and a conversion to integers both lose the "
            "fraction.",
            swap("(axis=3)", "(axis=3).astype(np.uint8)"),
        ),
        Mistake(
            "mean over the wrong axis",
            "Axis 2 holds the colours of *one* picture. In a batch the first axis numbers the "
            "pictures, and the others move along.",
            swap("axis=3", "axis=2"),
        ),
        Mistake(
            "one number for everything",
            "With no axis, a mean runs over the whole array. Each pixel needs its own.",
            swap("axis=3", ""),
        ),
        Mistake(
            "colours added, not averaged",
            "White comes out as 765. A grey value has the same range as each colour.",
            swap("mean", "sum"),
        ),
        Mistake(
            "the colour axis kept",
            "The values are right, but an axis of length 1 is left where the colours were.",
            swap("axis=3", "axis=3, keepdims=True"),
        ),
        Mistake(
            "scaled to 0–1",
            "You divided by 255. That comes in the next exercise; here white stays 255.",
            swap("(axis=3)", "(axis=3) / 255"),
        ),
        Mistake(
            "weighted for the eye",
            "Those weights suit human eyes, which are most sensitive to green. Here the three "
            "colours count equally.",
            body("return images @ np.array([0.299, 0.587, 0.114])"),
        ),
    ],
    right_ways=[
        body(_CHANNELS + "return R / 3 + G / 3 + B / 3"),
        body("return images.astype(np.float32) @ np.full(3, 1 / 3, np.float32)"),
        body("return np.array([image.sum(axis=2) / 3 for image in images])"),
    ],
)

FLATTEN = Exercise(
    reference.flatten,
    returns="X",
    groups=[Group("one picture", 1, _one_image, cases=2), Group("several pictures", 1, _images)],
    mistakes=[
        Mistake(
            "colours interleaved",
            "Your column runs R, G, B, R, G, B. `reshape` reads the last axis fastest, so which "
            "axis has to come earlier before you reshape?",
            swap(".transpose(0, 3, 1, 2)", ""),
        ),
        Mistake(
            "pictures mixed together",
            "The shape is right, but each column holds pieces of several pictures. `reshape` "
            "fills row by row, so it can only put a whole picture in a *row*.",
            swap("(len(images), -1).T", "(-1, len(images))"),
        ),
        Mistake(
            "reshaped straight to (n_x, m)",
            "`reshape` changes the shape but never the order of the numbers. In `images` they run "
            "picture by picture and pixel by pixel, and neither is what a column needs.",
            body("return images.reshape(-1, len(images)) / 255"),
        ),
        Mistake(
            "planes read downwards",
            "The planes are in order, but each is read column by column. Moving the colour axis "
            "is not the same as swapping it with another.",
            swap(".transpose(0, 3, 1, 2)", ".swapaxes(1, 3)"),
        ),
        Mistake(
            "examples as rows",
            "Each picture is a row. In this course an example is a column.",
            swap(".T /", " /"),
        ),
        Mistake(
            "not scaled",
            "The order is right, but the values still run up to 255.",
            swap(" / 255", ""),
        ),
        Mistake(
            "divided by 256",
            "A uint8 has 256 values, but the largest is one less, and white should become 1.",
            swap("255", "256"),
        ),
        Mistake(
            "whole-number division",
            "Almost everything became 0. `//` rounds down, and so does storing in a uint8 array.",
            swap("/ 255", "// 255"),
        ),
    ],
    right_ways=[
        body("""
            m = len(images)
            return np.vstack([images[..., c].reshape(m, -1).T for c in range(3)]) / 255.0
        """),
        body("""
            columns = [np.moveaxis(image, -1, 0).ravel() for image in images]
            return np.stack(columns, axis=1).astype(np.float32) / 255
        """),
        body("return (images / 255).transpose(3, 1, 2, 0).reshape(-1, images.shape[0])"),
    ],
)


def _two_sets(draw: Draw) -> Args:
    """The last case is square, where statistics along the wrong axis broadcast without an error."""
    n_x, k, m = draw.sizes(3)
    if draw.index == 2:
        n_x = k = m = max(m, 3)
    X_train = draw.numbers(n_x, m, low=0, high=2)
    X_train[:, 0] = X_train[:, 1] + 1  # a spread so wide that an epsilon does not show
    return X_train, draw.numbers(n_x, k, low=0, high=3)


def _with_a_constant(draw: Draw) -> Args:
    """Constants whose mean is exact, so that every way of testing for no spread agrees."""
    X_train, X = _two_sets(draw)
    X_train[draw.rng.randint(len(X))] = [0.25, 1.0, 0.5][draw.index % 2 + draw.hidden]
    return X_train, X


_GUARD = "spread[spread < 1e-12] = 1"

STANDARDISE = Exercise(
    reference.standardise,
    returns="scaled",
    groups=[
        Group("right values", 1.5, _two_sets, rtol=2e-4, atol=1e-5),
        Group("a feature that never varies", 0.5, _with_a_constant, cases=2, rtol=2e-4, atol=1e-5),
    ],
    mistakes=[
        Mistake(
            "statistics of the new data",
            "You scaled `X` by its own mean and spread. The model learnt its weights in the "
            "training set's units, and new pictures must be put in the same ones.",
            swap("X_train.", "X."),
        ),
        Mistake(
            "statistics of both sets",
            "You pooled the two sets, so the held-out pictures have a say in training. Which set "
            "alone may be measured?",
            swap("X_train.", "np.hstack([X_train, X])."),
        ),
        Mistake(
            "spread of the new data",
            "The mean comes from the training set, but the standard deviation does not.",
            swap("X_train.std", "X.std"),
        ),
        Mistake(
            "statistics of each picture",
            "You averaged down the columns, which gives a mean for each picture. A feature is a "
            "row.",
            swap("axis=1", "axis=0"),
        ),
        Mistake(
            "one mean for all features",
            "You took one mean and one spread over the whole table. Each feature has its own.",
            swap("axis=1, ", ""),
        ),
        Mistake(
            "statistics are not columns",
            "Shape (n_x,) is lined up with the *last* axis of `X`, the examples. What shape would "
            "repeat along each row?",
            swap(", keepdims=True", ""),
        ),
        Mistake(
            "divided by the variance",
            "The variance is in squared units. The spread is its square root.",
            swap(".std(", ".var("),
        ),
        Mistake(
            "m − 1 in the spread",
            "That is the statistician's estimate for a population. Here we want the spread of "
            "these very examples.",
            swap(".std(", ".std(ddof=1, "),
        ),
        Mistake(
            "brackets missing",
            "Only the mean was divided. Division binds more tightly than subtraction.",
            swap("(X - mean)", "X - mean"),
        ),
        Mistake(
            "division by zero",
            "One feature is the same in every training picture, so its spread is 0. The docstring "
            "says what to divide it by.",
            swap(_GUARD, ""),
        ),
        Mistake(
            "one `if` for all the spreads",
            "An `if` makes one decision, and each feature needs its own. A mask or `np.where` "
            "decides entry by entry.",
            swap(_GUARD, "spread = 1 if spread == 0 else spread"),
        ),
        Mistake(
            "small spreads raised to 1",
            "`np.maximum` replaces every spread below 1. Only a feature that never varies is "
            "divided by 1.",
            swap(_GUARD, "spread = np.maximum(spread, 1)"),
        ),
        Mistake(
            "an epsilon for a spread of 0",
            "That avoids the division by zero, but a new picture that differs in that feature is "
            "now millions of units out. The docstring says what to divide it by.",
            swap(_GUARD, "spread += 1e-8"),
        ),
        Mistake(
            "`X` overwritten",
            "`-=` and `/=` change the caller's array. Make a new one.",
            swap("return (X - mean) / spread", "X -= mean\nreturn X / spread"),
        ),
    ],
    right_ways=[
        body("""
            mean, spread = X_train.mean(1), X_train.std(1)
            return ((X.T - mean) / np.where(spread == 0, 1, spread + 1e-7)).T
        """),
        body("""
            rows = []
            for seen, new in zip(X_train, X):
                variance = np.mean((seen - seen.mean()) ** 2)
                rows.append((new - seen.mean()) / (variance**0.5 if np.ptp(seen) else 1))
            return np.array(rows, np.float32)
        """),
    ],
)
