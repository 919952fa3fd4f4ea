"""Chapter 6's experiments. Each runs the functions that it is given, and returns plain numbers."""

from typing import Any, NamedTuple

import numpy as np

from labkit.data.pictures import Split
from labkit.unfinished import Function

Numbers = dict[str, Any]

EPOCHS, BATCH_SIZE = 50, 64
# Much larger rates make the runs chaotic, and each machine would record them differently.
RATES = [0.00001, 0.00003, 0.0001, 0.0003, 0.001, 0.003, 0.01, 0.03, 0.06]
PENALTIES, PENALTY_RATE, PENALTY_EPOCHS = [0, 0.03, 0.1, 0.3, 1, 3], 0.01, 150
THRESHOLDS = [k / 20 for k in range(21)]
RATE, LAM = 0.003, 0.1  # where the notebook's own choices start
TRAINING, VALIDATION, TEST = range(3)


class Model(NamedTuple):
    w: np.ndarray
    b: float
    costs: np.ndarray  # (2, epochs): training, then validation


class Sets:
    """The three sets of pictures as the student's functions prepare them."""

    def __init__(self, split: Split, flatten: Function, standardise: Function) -> None:
        self.split = split
        flat = [np.asarray(flatten(part.images.copy()), float) for part in split]
        # A mini-batch picks whole columns, which is far quicker when each lies together in memory.
        self.X = [
            np.asfortranarray(standardise(flat[TRAINING].copy(), X.copy()), float) for X in flat
        ]
        self.Y = [part.Y.copy() for part in split]

    def train(self, fit: Function, rate: float, lam: float, epochs: int = EPOCHS) -> Model:
        rng, X, Y = np.random.RandomState(0), self.X, self.Y
        orders = np.array([rng.permutation(Y[TRAINING].size) for _ in range(epochs)])
        w, b, *costs = fit(
            X[TRAINING], Y[TRAINING], X[VALIDATION], Y[VALIDATION], orders, BATCH_SIZE, rate, lam
        )
        column = np.array(w, float).reshape(len(X[TRAINING]), 1)
        return Model(column, np.ravel(b).item(), np.array(costs, float).reshape(2, epochs))

    def probabilities(self, model: Model, part: int, forward: Function) -> np.ndarray:
        return np.reshape(forward(model.w, model.b, self.X[part]), self.Y[part].shape)

    def score(
        self, A: np.ndarray, part: int, evaluate: Function, threshold: float = 0.5
    ) -> tuple[np.ndarray, float, float]:
        Y, Y_train = self.Y[part].astype(int), self.Y[TRAINING].astype(int)
        counts, accuracy, baseline = evaluate(A.copy(), Y, Y_train, threshold)
        counts = np.array(counts, int).reshape(2, 2)
        return counts, float(np.ravel(accuracy).item()), float(np.ravel(baseline).item())


def as_picture(column: np.ndarray, shape: tuple[int, ...]) -> np.ndarray:
    """A column of features, put back where its pixels came from."""
    return np.dstack([plane.reshape(shape[:2]) for plane in np.split(np.ravel(column), 3)])


def weight_picture(sets: Sets, model: Model) -> np.ndarray:
    """Mid-grey for a weight of 0, and black or white for the largest."""
    w = np.nan_to_num(as_picture(model.w, sets.split[TRAINING].images.shape[1:]))
    return np.round(128 + 127 * w / (np.abs(w).max() or 1)).astype(np.uint8)


def over_rates(sets: Sets, fit: Function, choose_rate: Function) -> Numbers:
    costs = np.array([sets.train(fit, rate, 0).costs for rate in RATES])
    chosen = choose_rate(list(RATES), costs[:, 0].copy(), costs[:, 1].copy())
    return {"costs": costs, "chosen": RATES.index(np.ravel(chosen).item())}


def over_penalties(sets: Sets, fit: Function) -> Numbers:
    models = [sets.train(fit, PENALTY_RATE, lam, PENALTY_EPOCHS) for lam in PENALTIES]
    return {
        "pictures": np.array([weight_picture(sets, model) for model in models]),
        "lengths": np.array([np.linalg.norm(model.w) for model in models]),
        "costs": np.array([model.costs[:, -1] for model in models]),
    }


def over_thresholds(
    sets: Sets, fit: Function, forward: Function, evaluate: Function, rate: float, lam: float
) -> Numbers:
    A = sets.probabilities(sets.train(fit, rate, lam), VALIDATION, forward)
    counts, accuracies, baselines = zip(
        *(sets.score(A, VALIDATION, evaluate, threshold) for threshold in THRESHOLDS), strict=True
    )
    return {
        "A": A[0],
        "counts": np.array(counts),
        "accuracies": np.array(accuracies),
        "baseline": baselines[0],
    }
