"""Judging models on pictures that they did not train on: choose_rate and evaluate."""

import numpy as np

from autograder.authoring.declare import Args, Draw, Exercise, Group, Mistake, body, swap
from autograder.reference import image_classifier as reference

_RATES = [0.0001, 0.0003, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1.0]

# Each run's training and validation costs. Every wrong rule picks another of them than the first.
_RUNS = np.array(
    [
        [[0.6, 0.5, 0.4, 0.3], [0.62, 0.56, 0.5, 0.4]],  # ends lowest on validation
        [[0.3, 0.2, 0.15, 0.1], [0.45, 0.42, 0.44, 0.5]],  # overfits
        [[0.68, 0.66, 0.64, 0.62], [0.68, 0.67, 0.65, 0.63]],  # crawls, with the smallest gap
        [[0.9, 0.25, 0.8, 0.6], [1.1, 0.3, 1.2, 0.9]],  # bounces, once to the lowest of all
        [[0.9, 1.2, 1.4, 1.5], [1.1, 1.5, 1.9, 2.2]],  # diverges
    ]
)


def _table(draw: Draw, runs: list[int], best_at: int) -> Args:
    """The first of `runs` goes in row `best_at`, and the others around it."""
    rows = runs[1 : best_at + 1] + runs[:1] + runs[best_at + 1 :]
    costs = (_RUNS[rows, :, draw.index == 0 :] + draw.number(0, 0.05)).round(2)
    first = draw.rng.randint(2) + draw.hidden
    return _RATES[first : first + len(rows)], costs[:, 0].copy(), costs[:, 1].copy()


def _clear_winner(draw: Draw) -> Args:
    return _table(draw, [0, 2, 1, 3, 4], [1, 3, 0][draw.index % 3])


def _tie_or_nan(draw: Draw) -> Args:
    rates, train_costs, val_costs = _table(draw, [0, 2, 1, 4, 3], [1, 3, 0][draw.index % 3])
    if draw.index == 0:
        val_costs[-1, -1] = val_costs[1, -1]
    else:
        blown_up = 0 if draw.index == 1 else -1
        train_costs[blown_up, -2:] = val_costs[blown_up, -2:] = np.nan
    return rates[::-1] if draw.index == 0 else rates, train_costs, val_costs


CHOOSE_RATE = Exercise(
    reference.choose_rate,
    returns="rate",
    groups=[Group("a clear winner", 1, _clear_winner), Group("ties and NaN", 1, _tie_or_nan)],
    mistakes=[
        Mistake(
            "chosen on the training cost",
            "That run is best at the pictures that it has seen. Which table speaks for new ones?",
            swap("val_costs", "train_costs"),
        ),
        Mistake(
            "the highest cost",
            "You chose the worst run. For a cost, lower is better.",
            swap("nanargmin", "nanargmax"),
        ),
        Mistake(
            "the smallest gap",
            "A model that learns nothing has no gap between its curves either. What counts is how "
            "well it does on new pictures.",
            swap("val_costs", "(val_costs - train_costs)"),
        ),
        Mistake(
            "judged before the end",
            "That run was ahead for a while, but the model that `fit` returns is the one after "
            "the last epoch.",
            swap("val_costs[:, -1]", "val_costs.min(axis=1)"),
        ),
        Mistake(
            "a position, not a rate",
            "You found the right row. Which rate does it belong to?",
            body("return np.nanargmin(val_costs[:, -1])"),
        ),
        Mistake(
            "a cost, not a rate",
            "This is the lowest cost. The task asks for the rate that reached it.",
            body("return np.nanmin(val_costs[:, -1])"),
        ),
        Mistake(
            "NaN wins",
            "You picked a run that blew up. `np.argmin` takes NaN for the smallest entry, and "
            "`np.nan_to_num` makes it 0 unless told otherwise.",
            swap("nanargmin", "argmin"),
        ),
        Mistake(
            "positions shifted",
            "Dropping the NaN entries moves the later ones up, so their positions no longer match "
            "`rates`.",
            body("""
                final = val_costs[:, -1]
                return rates[np.argmin(final[~np.isnan(final)])]
            """),
        ),
        Mistake(
            "NaN overwritten in the caller's table",
            "A slice is a view of the same numbers, so writing to it changes `val_costs`. Copy it "
            "first.",
            body("""
                final = val_costs[:, -1]
                final[np.isnan(final)] = np.inf
                return rates[np.argmin(final)]
            """),
        ),
        Mistake(
            "NaN is never beaten",
            "No number is less than NaN, so a search that starts from one never leaves it.",
            body("return rates[min(range(len(rates)), key=lambda i: val_costs[i, -1])]"),
        ),
        Mistake(
            "a tie goes to the later run",
            "Two runs end level, and the one that comes first in the list should win, whether its "
            "rate is larger or smaller.",
            body("return rates[::-1][np.nanargmin(val_costs[::-1, -1])]"),
        ),
    ],
    right_ways=[
        body("""
            best, lowest = None, np.inf
            for rate, curve in zip(rates, val_costs):
                if curve[-1] < lowest:
                    best, lowest = rate, curve[-1]
            return best
        """),
        body("""
            final = np.where(np.isnan(val_costs[:, -1]), np.inf, val_costs[:, -1])
            return np.array(rates)[final == final.min()][:1]
        """),
    ],
)


def _predictions(draw: Draw, counts: list[int], ones: int, zeros: int) -> Args:
    """A, Y, Y_train and a threshold that give these counts, read row by row.

    The labels are integers, so that an answer may index `counts` with them.
    """
    threshold = float(draw.rng.choice([0.3, 0.35, 0.65, 0.7]))
    Y, says_one = np.repeat([0, 0, 1, 1], counts), np.repeat([False, True, False, True], counts)
    A = threshold + np.where(says_one, 1, -1) * draw.numbers(len(Y), low=0.02, high=0.14)
    shuffle = draw.rng.permutation(len(Y))
    Y_train = draw.rng.permutation([1] * ones + [0] * zeros)
    return A.round(2)[None, shuffle], Y[None, shuffle], Y_train[None], threshold


def _ordinary(draw: Draw) -> Args:
    """In the first two cases the commoner label of Y is not that of Y_train."""
    counts = [[3, 2, 1, 1], [1, 1, 2, 4], [4, 1, 2, 1]][draw.index % 3]
    ones, zeros = [(3, 2), (2, 4), (1, 3)][draw.index % 3]
    return _predictions(draw, [n + draw.hidden for n in counts], ones, zeros)


def _edges(draw: Draw) -> Args:
    """A probability on the threshold, a tie in Y_train, and a label that never occurs."""
    counts = [[2, 1, 0, 2], [3, 0, 1, 1], [3, 0, 0, 0]][draw.index % 3]
    ones, zeros = [(1, 2), (2, 2), (1, 3)][draw.index % 3]
    A, Y, Y_train, threshold = _predictions(
        draw, [n * (1 + draw.hidden) for n in counts], ones, zeros
    )
    if draw.index == 0:
        A[0, A.argmax()] = threshold
    return A, Y, Y_train, threshold


EVALUATE = Exercise(
    reference.evaluate,
    returns="counts, accuracy, baseline",
    groups=[Group("right values", 2, _ordinary), Group("ties and empty cells", 1, _edges)],
    mistakes=[
        Mistake(
            "rows and columns swapped",
            "Your misses and false alarms have changed places. The row is the *true* label.",
            swap("return counts", "return counts.T"),
        ),
        Mistake(
            "label 1 first",
            "Some books put the hits at the top left. Here the labels are the indices, so label 0 "
            "comes first.",
            swap("return counts", "return counts[::-1, ::-1]"),
        ),
        Mistake(
            "threshold ignored",
            "You compared with 0.5. The caller chooses the threshold.",
            swap("threshold", "0.5"),
        ),
        Mistake(
            "a tie predicts 0",
            "A probability exactly on the threshold went to label 0. Check your comparison.",
            swap("<= A", "< A"),
        ),
        Mistake(
            "accuracy as a percentage",
            "Accuracy is a fraction here, from 0 to 1.",
            swap("np.trace", "100 * np.trace"),
        ),
        Mistake(
            "accuracy as a count",
            "This is how many are right. Out of how many? `len` of a (1, k) array is 1.",
            swap("np.trace(counts) / Y.size", "np.trace(counts)"),
        ),
        Mistake(
            "only the hits count",
            "Saying 0 when the label is 0 is a right answer too.",
            swap("np.trace(counts)", "counts[1, 1]"),
        ),
        Mistake(
            "baseline peeks at the answers",
            "You took the commoner label of `Y`. Like any model, the baseline has to choose "
            "before it sees those labels.",
            swap("Y_train.mean()", "Y.mean()"),
        ),
        Mistake(
            "baseline scored on the training set",
            "The training labels choose the answer, but it is scored on the same examples as the "
            "model.",
            swap("counts[commoner].sum() / Y.size", "np.mean(Y_train == commoner)"),
        ),
        Mistake(
            "`len` of a row",
            "`Y_train` has shape (1, m), so its `len` is 1. Which size counts the labels?",
            swap("Y_train.mean()", "Y_train.sum() / len(Y_train)"),
        ),
        Mistake(
            "a tied baseline answers 0",
            "When the training labels are level the baseline says 1. `round` and `argmax` both "
            "say 0.",
            swap(">= 0.5", "> 0.5"),
        ),
        Mistake(
            "repeats counted once",
            "`counts[rows, columns] += 1` adds only once to a cell, however often it is named.",
            body("""
                predicted, counts = np.where(A >= threshold, 1, 0), np.zeros((2, 2))
                counts[Y, predicted] += 1
                return counts, np.mean(predicted == Y), np.mean(Y == (Y_train.mean() >= 0.5))
            """),
        ),
    ],
    right_ways=[
        body("""
            counts = np.zeros((2, 2))
            for a, y in zip(A[0], Y[0]):
                counts[int(y), int(a >= threshold)] += 1
            guess = 1 if 2 * Y_train.sum() >= Y_train.size else 0
            return counts, np.mean((A >= threshold) == Y), np.mean(Y == guess)
        """),
        body("""
            counts = np.zeros((2, 2), int)
            for a, y in zip(A[0], Y[0]):
                counts[y, int(a >= threshold)] += 1
            guess = 1 - np.bincount(1 - Y_train[0]).argmax()
            return counts, np.trace(counts) / counts.sum(), counts[guess].sum() / counts.sum()
        """),
        body("""
            predicted = A >= threshold
            counts = np.bincount((2 * Y + predicted).ravel(), minlength=4).reshape(2, 2)
            return counts, np.mean(predicted == Y), np.mean(Y == (Y_train.mean() >= 0.5))
        """),
        body("""
            cells = (2 * Y + ~(A < threshold)).astype(int).ravel()
            counts = np.bincount(cells, minlength=4).reshape(2, 2)
            baseline = 1 - Y.mean() if Y_train.mean() < 0.5 else Y.mean()
            return [counts.tolist(), 1 - np.abs(Y - (A >= threshold)).mean(), baseline]
        """),
    ],
)
